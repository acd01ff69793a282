import json

import pytest

from skill_eval.agents.protocol import ToolCall, Transcript
from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.cases import Query
from skill_eval.evals.checks import Criterion, Work
from skill_eval.evals.suites import read_cases

CASE_YAML = """\
schema_version: "1.1"
name: log-tides
context: {scaffold_script: setup.sh, add_dirs: [data]}
execution: {prompt: Old prompt, max_turns: 5, timeout_seconds: 40, append_system_prompt: Be brief.}
graders:
  - {name: fired, type: tool_used, tool: Skill}
  - {name: mocked, type: regex, pattern: x, target: mock_calls}
  - {name: own, type: regex, pattern: x, arm: with-only}
  - {name: as-good, type: baseline, baseline_file: good.jsonl, criteria: Is as clear}
"""


def grader(frontmatter, body=""):
    return f"---\n{frontmatter}\n---\n{body}"


def one_case(text):
    return {"evals/a/prompt.md": "Log it", "evals/a/graders/g.md": text}


def test_both_files_make_one_case(make_skill):
    message = {"role": "assistant", "content": "High at six"}
    files = {
        "case.yaml": CASE_YAML,
        "prompt.md": "---\nmax_turns: 7\nruns: 5\n---\n\nLog the tides\n",
        "graders/tone.md": grader("type: llm\nweight: 2", "\nIs polite\n"),
        "data/in/port.csv": "a,b",
        "setup.sh": "true",
        "good.jsonl": json.dumps({"uuid": "1", "message": message}) + "\n",
    }
    skill = make_skill(files={f"evals/group/one/{path}": text for path, text in files.items()})
    suite = read_cases(str(skill))
    (case,) = suite.cases
    assert (suite.dialect, case.id, case.prompt) == ("plugin-eval", "log-tides", "Log the tides")
    assert (case.max_turns, case.timeout, case.system) == (7, 40, "Be brief.")
    assert case.files == {"data/in/port.csv": b"a,b"}
    reference = json.dumps(message, separators=(",", ":"))
    assert case.checks == (
        Criterion("Is as clear", target="trace", reference=reference),
        Criterion("Is polite", target="answer", weight=2),
    )
    assert [note.split("`")[-2] for note in suite.notes] == ["runs", "mocked", "own"]
    assert len(case.session.setup) == 1
    assert suite.queries == (Query("Log the tides", True),)
    for path in ("evals", "evals/group/one", "evals/group/one/prompt.md"):
        assert read_cases(str(skill), str(skill / path)).cases == suite.cases


@pytest.mark.parametrize(
    ("frontmatter", "passed"),
    [
        ("type: regex\npattern: HIGH", False),
        ("type: regex\npattern: HIGH\nflags: i", True),
        ("type: regex\npattern: high\nmatch: not_contains", False),
        ("type: regex\npattern: high\nmatch: 'count:2'", True),
        ("type: regex\npattern: high\nmatch: 'count:1'", False),
        ("type: regex\npattern: '^out/log'\ntarget: files", True),
        ('type: regex\npattern: \'"name":"Bash"\'\ntarget: trace', True),
        ("type: regex\npattern: ebb\ntarget: {source: file, path: out/log.md}", True),
        ("type: regex\npattern: x\nmatch: not_contains\ntarget: {source: file, path: no}", False),
        ("type: tool_used\ntool: Bash\nmin: 2", True),
        ("type: tool_used\ntool: Bash\nmax: 1", False),
        ('type: tool_used\ntool: Bash\nmin: 0\nmax: 0\ninput_match: \'"command":"rm\'', True),
        ("type: tool_order\nbefore: Bash\nafter: Write", True),
        ("type: tool_order\nbefore: {tool: Bash, input_match: test}\nafter: Write", False),
        ("type: file_exists\npath: '**/*.md'", True),
        ("type: file_exists\npath: out/log.md\nexists: false", False),
    ],
)
def test_graders(make_skill, tmp_path, frontmatter, passed):
    (case,) = read_cases(str(make_skill(files=one_case(grader(frontmatter))))).cases
    (tmp_path / "out").mkdir()
    (tmp_path / "out/log.md").write_text("ebb")
    calls = [ToolCall("Bash", {"command": command}) for command in ("ls", "test")]
    transcript = Transcript("high, high", tool_calls=(calls[0], ToolCall("Write"), calls[1]))
    result = case.checks[0].run(Work(transcript, tmp_path, ("out/log.md",)))
    assert (result.text, result.passed) == ("g", passed)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"evals/a/prompt.md": "Log it"}, "evals/a: the case has no graders"),
        (one_case("Is polite"), "evals/a: the case has no graders"),
        (one_case(grader("type: regexp")), "Did you mean `regex`"),
        (one_case(grader("type: regex\npattern: a\nflag: i")), "`flag` is not a known key"),
        (one_case(grader("type: regex\npattern: '(a'")), "not a valid regex"),
        (one_case(grader("type: regex\npattern: a\nflags: x")), "not a regex flag"),
        (one_case(grader('type: regex\npattern: "\\d"')), "line 3: a backslash"),
        (one_case(grader("type: llm", "TODO: describe what a good one is")), "blank template"),
        (one_case(grader("type: llm\nweight: 0", "Is polite")), "`weight` is 0"),
        (one_case(grader("type: file_exists\npath: a\nexists: 'false'")), "true or false"),
        (one_case(grader("type: tool_used\ntool: Read\nmin: 2\nmax: 1")), "never pass"),
        (one_case(grader("type: baseline\nbaseline_file: ../../../x", "Is good")), "leads outside"),
        (one_case(grader("type: tool_used\ntool: Skill")), "trigger queries, not cases"),
        ({"evals/a/case.yaml": "name: [a"}, "case.yaml:1:8: not valid YAML"),
        ({"evals/a/case.yaml": "schema_version: '2.0'"}, "schema_version"),
        ({"evals/a/case.yaml": "name: a"}, "no prompt"),
        (
            {
                **one_case(grader("type: llm", "Ok")),
                "evals/a/case.yaml": "context: {add_dirs: [graders]}",
            },
            "would show the agent the tests",
        ),
    ],
)
def test_a_bad_case_is_named(make_skill, files, cause):
    with pytest.raises(SkillEvalError, match=cause):
        read_cases(str(make_skill(files=files)))


def test_what_the_real_command_loads_is_loaded_and_named(make_skill):
    settings = "disallowed_tools: [Bash]\nartifact_publish: true\ngrowthbook_overrides: {a: 1}"
    files = {
        "prompt.md": grader(settings, "Log it"),
        "case.yaml": "tags: [a]\ntags: [b]\ncolour: red\nexecution: {speed: 2}",
        "graders/notes.md": "For people.",
        "graders/broken.md": grader("type: regex\npattern: '(a'"),
        "graders/idle.md": grader("type: tool_used\ntool: Skill\nmin: 0\nmax: 0"),
        "graders/polite.md": grader("type: llm", "Is polite"),
    }
    suite = read_cases(str(make_skill(files={f"evals/a/{k}": v for k, v in files.items()})))
    (case,) = suite.cases
    assert [check.kind for check in case.checks] == ["not_run", "criterion"]
    assert (case.session.preloads, suite.queries) == (False, (Query("Log it", False),))
    for name in ("disallowed_tools", "artifact_publish", "colour", "speed", "notes", "broken"):
        assert "".join(suite.gaps).count(f"`{name}`") == 1
