"""Other tools' suites: their keys, typed checks, labels and inputs, and where they are kept."""

import json

import pytest
import yaml
from support.machine import needs_links

from skill_eval.agents.protocol import ToolCall, Transcript, Usage
from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.cases import Case, Query
from skill_eval.evals.checks import Criterion, ToolPattern, UsesTool, Work
from skill_eval.evals.records.record import to_json
from skill_eval.evals.suites import NoTestsError, every_test_source, read_cases, read_queries

EVALS = "evals/evals.json"
CASE = {"id": "low", "prompt": "Low tide?", "assertions": ["Gives a time"]}
MANIFEST = "---\nname: {}\ndescription: Tides.\n---\nHi\n"


def write(folder, files):
    for name, content in files.items():
        if not isinstance(content, str):
            content = yaml.safe_dump(content) if name.endswith("ml") else json.dumps(content)
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode())


@pytest.fixture
def skill_with(tmp_path):
    """The skill `tides`, beside `knots` in the plugin `sea`. `outside` is from the repository."""

    def make(files=None, outside=None):
        skills = tmp_path / "repo/plugins/sea/skills"
        write(skills, {f"{name}/SKILL.md": MANIFEST.format(name) for name in ("tides", "knots")})
        plugin = {"plugins/sea/.claude-plugin/plugin.json": {"name": "sea"}, ".git/HEAD": ""}
        write(tmp_path / "repo", {**plugin, **(outside or {})})
        write(skills / "tides", files or {})
        return str(skills / "tides")

    return make


@pytest.mark.parametrize(
    "files",
    [
        {EVALS: {"id": "low", "question": "Low tide?", "expected_behavior": "Gives a time"}},
        {"evals/evals.jsonl": f"\ufeff{json.dumps(CASE)}\r\n\r\n"},
        {"evals/evals.yml": {"skill": "tides", "cases": [CASE]}},
        {"evaluations/low.json": {"query": "Low tide?", "expectedBehavior": ["Gives a time"]}},
        {"evals/scenarios/low.yaml": {"task": "Low tide?", "rubric": [{"text": "Gives a time"}]}},
        {
            "eval/a.json": {
                "test_cases": [{"name": "low", "input": "Low tide?", "checks": "Gives a time"}]
            }
        },
        {"tests/eval.yaml": {"scenarios": [CASE]}},
    ],
    ids=lambda files: next(iter(files)),
)
def test_one_case_in_any_shape_is_read_and_hidden(skill_with, files):
    skill = skill_with(files)
    suite = read_cases(skill)
    assert (suite.cases, suite.notes) == (
        (Case("low", "Low tide?", (Criterion("Gives a time"),)),),
        (),
    )
    assert any(
        f"{skill}/{next(iter(files))}".startswith(f"{each}/") for each in every_test_source(skill)
    )
    assert read_cases(skill, suite.path).cases == suite.cases


def test_a_saved_result_is_no_suite(skill_with):
    result = {"format_version": 1, "status": "passed", "cases": [CASE]}
    with pytest.raises(NoTestsError):
        read_cases(skill_with({"evals/result.json": result}))


def test_a_unit_tests_data_is_no_suite(skill_with):
    skill = skill_with({"tests/data.json": [{"input": "1+1", "expected": "2"}]})
    assert every_test_source(skill) == ()
    with pytest.raises(NoTestsError):
        read_cases(skill)


def test_a_broken_case_among_sound_ones_is_an_error(skill_with):
    skill = skill_with({"evaluations/a.json": CASE, "evaluations/b.json": '{"query": "x",'})
    with pytest.raises(SkillEvalError, match=r"b\.json: line 1"):
        read_cases(skill)


def grader(kind, **config):
    return {"type": kind, "config": config}


ANSWER = 'Low at 6:10.\n```json\n{"height": 2}\n```'
CALLS = (
    ToolCall("Read", {"file_path": "/s/references/ports.md"}),
    ToolCall("Bash", {"command": "cat scripts/moon.py; cd x && python3 /s/scripts/tide.py -v"}),
    ToolCall("Write", {"file_path": "/w/src/log.ts", "content": "Ebb"}),
)
HEIGHT = {"properties": {"height": {"maximum": 3}}}


@pytest.mark.parametrize(
    ("passing", "failing"),
    [
        ({"type": "contains_phrase", "phrase": "low AT"}, {"phrase": "6.10"}),
        ({"type": "not_contains", "phrase": "high"}, {"phrase": "low"}),
        ({"type": "contains_pattern", "pattern": r"\d:\d"}, {"pattern": "low"}),
        ({"type": "not_contains_pattern", "pattern": "a{3}"}, {"pattern": "6|7"}),
        ({"type": "output_contains", "pattern": "High|Low"}, {"pattern": "run("}),
        ({"type": "output_contains", "text": "6:10"}, {"negate": True}),
        ({"type": "file_exists", "path": "/workspace/src/log.ts"}, {"path": "src"}),
        ({"type": "dir_exists", "path": "src/"}, {"path": "src/log.ts"}),
        ({"type": "dir_not_exists", "path": "web"}, {"path": "src"}),
        ({"type": "file_matches_glob", "glob": "**/*.{js,ts}"}, {"content_pattern": "Flood"}),
        ({"type": "file_contains", "path": "**/*.ts", "value": "Ebb"}, {"value": "ebb"}),
        ({"type": "file_not_contains", "path": "src/log.ts", "pattern": "x|y"}, {"path": "absent"}),
        ({"type": "max_file_count", "path": "src", "max": 1}, {"max": 0}),
        (grader("text", contains=["low"], contains_cs=["Low"]), {"contains_cs": ["low"]}),
        (grader("text", not_contains_cs=["low"], regex_match=["6"]), {"regex_not_match": ["6"]}),
        (grader("regex", must_match=["6"]), {"must_not_match": ["6"]}),
        (grader("file", must_exist=["src/"], must_not_exist=[".env"]), {"must_exist": ["a"]}),
        (
            grader("file", content_patterns=[{"path": "src/log.ts", "must_match": ["^E"]}]),
            {"content_patterns": [{"path": "src/log.ts", "must_not_match": ["^E"]}]},
        ),
        (
            grader("diff", expected_files=[{"path": "src/log.ts", "contains": ["+Ebb", "-ebb"]}]),
            {"expected_files": [{"path": "src/log.ts", "snapshot": "other.txt"}]},
        ),
        (
            grader("diff", expected_files=[{"path": "src/log.ts", "snapshot": "same.txt"}]),
            {"expected_files": [{"path": "absent"}]},
        ),
        (grader("behavior", max_tool_calls=3, max_tokens=110), {"max_tokens": 109}),
        (grader("behavior", max_duration_ms=2000), {"max_duration_ms": 1999}),
        (grader("behavior", required_tools=["view", "create"]), {"required_tools": ["edit"]}),
        (grader("behavior", forbidden_tools=["rm"]), {"forbidden_tools": ["python3"]}),
        (
            grader("tool_constraint", reject_tools=[{"tool": "bash", "command_pattern": "rm "}]),
            {"reject_tools": [{"tool": "bash|sh", "command_pattern": "cd "}]},
        ),
        (
            grader("tool_constraint", allow_only=[{"tool": "view"}, "bash", "create"]),
            {"allow_only": []},
        ),
        (
            grader("tool_calls", expect=[{"tool": "create", "args": {"path": {"regex": "^src/"}}}]),
            {"min_calls": 4},
        ),
        (
            grader("action_sequence", expected_actions=["view", "create"]),
            {"matching_mode": "exact_match"},
        ),
        (
            grader("action_sequence", expected_actions=["bash", "view"], mode="any_order_match"),
            {"mode": "in_order_match"},
        ),
        (grader("json_schema", schema=HEIGHT, extract_json=True), {"extract_json": False}),
        (grader("json_schema", schema=HEIGHT, extract_json=True), {"schema": {"required": ["a"]}}),
        ({"type": "script_invoked", "script": "scripts/tide.py"}, {"script": "scripts/moon.py"}),
        ({"expected_references": ["references/ports.md"]}, {"expected_references": ["b.md"]}),
    ],
    ids=lambda value: str(value)[:50],
)
def test_a_typed_check_runs_as_that_check(skill_with, tmp_path, passing, failing):
    """`failing` is what to change in the check, for the same work to fail it."""
    if "config" in passing:
        failing = {"config": {**passing["config"], **failing}}
    cases = [{"prompt": "p", "assertions": [check]} for check in (passing, passing | failing)]
    suite = read_cases(skill_with({EVALS: cases, "evals/same.txt": "Ebb", "evals/other.txt": "Eb"}))
    write(tmp_path / "work", {"src/log.ts": "Ebb"})
    work = Work(Transcript(ANSWER, Usage(10, 20, 80), CALLS), tmp_path / "work", seconds=2)
    assert [all(c.run(work).passed for c in case.checks) for case in suite.cases] == [True, False]
    assert suite.gaps == ()


def test_what_is_not_understood_is_named_once_and_does_not_pass(skill_with, tmp_path):
    checks = [
        {"type": "pixel_match", "description": "Looks right"},
        {"type": "contains", "value": "a", "fuzzy": 2},
        grader("json_schema", schema={"$ref": "https://example.com/a.json"}),
        {"type": "exit_success"},
    ]
    case = {"prompt": "p", "assertions": checks, "expected_mood": "calm", "colour": "red"}
    suite = read_cases(skill_with({EVALS: {"evals": [case, case], "hooks": {"a": "b"}}}))
    work = Work(Transcript("a"), tmp_path)
    assert [c.run(work).passed for c in suite.cases[0].checks] == [False] * 3 + [True, False]
    for name in ("pixel_match", "fuzzy", "json_schema", "expected_mood", "colour", "hooks"):
        assert "".join(suite.gaps).count(f"`{name}`") == 1


def test_routing_labels_are_queries(skill_with):
    labels = [
        {"expected_skill": "sea:tides", "acceptable_alternates": ["knots"]},
        {"expected_skill": None, "expected_script": "None"},
        {"expected_skill": "knots"},
        {"expected_skill": "tides", "should_trigger": False},
        {"expected_skill": "knots", "acceptable_skills": ["tides"]},
        {"graders": [grader("skill_invocation", forbidden_skills=["tides"])]},
        {},
    ]
    cases = [{"question": f"q{n}", "ground_truth": "a", **each} for n, each in enumerate(labels)]
    skill = skill_with({EVALS: cases})
    assert read_queries(skill).queries == (
        Query("q0", True, acceptable_skills=("knots",)),
        Query("q1", False),
        Query("q2", False, expected_skill="knots"),
        Query("q3", False),
        Query("q5", False),
    )
    cases = read_cases(skill).cases
    assert [case.session is None for case in cases] == [True, *[False] * 5, True]
    assert {len(case.checks) for case in cases} == {1}


def test_tests_may_use_a_skills_older_name(make_skill):
    text = json.dumps([{"prompt": "p", "expected_skill": "tides"}])
    skill = make_skill(name="sea-tides", files={EVALS: text})
    assert read_queries(str(skill)).queries == (Query("p", True),)


def test_advice_never_goes_in_a_circle(skill_with):
    skill = skill_with({EVALS: [{"query": "q", "should_trigger": True}]})
    with pytest.raises(NoTestsError, match="Use `skill-eval trigger`"):
        read_cases(skill)
    assert read_queries(skill).queries == (Query("q", True),)
    with pytest.raises(NoTestsError, match="have no `should_trigger`") as caught:
        read_queries(skill_with({EVALS: [CASE]}))
    assert "skill-eval " not in str(caught.value)


@pytest.mark.parametrize(
    ("prompt", "listed", "placed"),
    [
        ("Fix it", ["files/app/a.py", "files/app/lib/b.py"], ["app/a.py", "app/lib/b.py"]),
        ("Fix a.py in my app", ["files/app/a.py", "files/app/lib/b.py"], ["a.py", "lib/b.py"]),
        ("Fix app/a.py into out/app/a.py", ["evals/files/app/a.py"], ["app/a.py"]),
        ("Fix evals/files/app/.", ["evals/files/app/a.py"], ["evals/files/app/a.py"]),
        ("Fix app/ (at /workspace/input/app/)", ["files/app/a.py"], ["input/app/a.py"]),
        ("Fix /workspace/src/a.py", ["files/app/a.py"], ["src/a.py"]),
        ("See /workspace/input/", None, ["input/app/a.py", "input/app/lib/b.py"]),
        ("See /workspace/input/", [], []),
        ("Fix it", [{"path": "x/y.py", "source": "files/app/a.py"}], ["x/y.py"]),
        ("Fix it", [{"path": "/workspace/x/y.py", "content": ""}], ["x/y.py"]),
        ("Fix it", {"x/y.py": "1"}, ["x/y.py"]),
    ],
)
def test_inputs_are_where_the_prompt_says(skill_with, prompt, listed, placed):
    case = {**CASE, "prompt": prompt} | ({} if listed is None else {"files": listed})
    inputs = {"evals/files/app/a.py": "a", "evals/files/app/lib/b.py": "b"}
    (read,) = read_cases(skill_with({EVALS: [case], **inputs})).cases
    assert list(read.files) == placed
    assert read.prompt == prompt.replace("/workspace/", "./")


def test_a_waza_suite(skill_with):
    head = {
        "skill": "tides",
        "inputs": {"port": "Oban"},
        "config": {"timeout_seconds": 40, "trials_per_task": 3},
        "graders": [{**grader("text", contains=["a", "b"]), "name": "words", "weight": 3}],
        "tasks": ["tasks/*.yaml"],
    }
    files = [{"path": "in/port.csv"}, {"path": "n.txt", "content": "1"}]
    task = {
        "id": "low",
        "inputs": {"prompt_file": "low.md", "files": files, "follow_up_prompts": ["And high?"]},
        "expected": {
            "output_contains_any": [610, "six"],
            "behavior": {"max_tokens": 0, "max_tool_calls": 4},
            "outcomes": [{"type": "task_completed"}],
            "should_trigger": True,
        },
        "graders": ["words", grader("prompt", prompt="If polite, call set_waza_grade_pass.")],
    }
    suite = {
        "eval.yaml": head,
        "tasks/low.yaml": task,
        "tasks/off.yaml": {"id": "off", "enabled": False, "inputs": {"prompt": "p"}},
        "tasks/low.md": "Low at {{.Vars.port}}?",
        "fixtures/in/port.csv": "a,b",
        "trigger_tests.yaml": {
            "skill": "tides",
            "should_not_trigger_prompts": [{"prompt": "Wool?"}],
        },
    }
    skill = skill_with(outside={f"evals/tides/{name}": each for name, each in suite.items()})
    read = read_cases(skill)
    (case,) = read.cases
    assert (case.prompt, case.timeout, read.gaps) == ("Low at Oban?", 40, ())
    assert case.files == {"in/port.csv": b"a,b", "n.txt": b"1"}
    assert case.session.follow_ups == ("And high?",)
    assert [(check.text, check.weight) for check in case.checks] == [
        ('words: contains "a"', 1.5),
        ('words: contains "b"', 1.5),
        ("If polite, pass it.", 1),
        ("gives an answer", 1),
        ('contains "610" or "six"', 1),
        ("takes at most 4 tool calls", 1),
    ]
    assert read_queries(skill).queries == (Query("Low at Oban?", True), Query("Wool?", False))


def test_tasks_from_a_table(skill_with):
    head = {"tasks_from": "a.csv", "range": [2, 3], "graders": [grader("text", contains=["x"])]}
    table = "prompt,port\r\nNo,\r\nLow at {{.Vars.port}}?,Oban\r\n\r\n"
    suite = read_cases(skill_with({"evals/eval.yaml": head, "evals/a.csv": table}))
    assert [(case.id, case.prompt) for case in suite.cases] == [("row-2", "Low at Oban?")]
    assert suite.gaps == ()


def test_scenarios_in_a_tree_that_names_the_skill(skill_with, tmp_path):
    source = "../../../../tests/sea/tides/data/a.csv"
    scenario = {
        "name": "Low",
        "prompt": "p",
        "setup": {"copy_test_files": True, "files": [{"path": "b.csv", "source": source}]},
        "assertions": [{"type": "output_matches", "pattern": "LOW"}],
    }
    outside = {
        "tests/sea/tides/eval.yaml": {"scenarios": [scenario]},
        "tests/sea/tides/evals-more.json": [CASE],
        "tests/sea/tides/data/a.csv": "a",
        "tests/land/tides/eval.yaml": {"scenarios": [CASE]},
        "plugins/land/skills/tides/SKILL.md": MANIFEST.format("tides"),
    }
    skill = skill_with(outside=outside)
    suite = read_cases(skill)
    (case,) = suite.cases
    assert case.files == {"data/a.csv": b"a", "b.csv": b"a"}
    assert case.checks[0].run(Work(Transcript("low"), tmp_path)).passed
    assert "land" not in "".join(suite.notes)
    assert read_cases(skill, suite.path).cases == suite.cases
    with pytest.raises(NoTestsError):
        read_cases(skill.replace("skills/tides", "skills/knots"))


def test_steps_build_on_each_other(skill_with):
    steps = [
        {"query": "Start on {{platform}}", "checks": ["`test -f a` returns exit 0 (it is up)"]},
        {"query": "Stop", "checks": ["Says so", "`! test -f a` returns exit 0."]},
    ]
    head = {"skills": ["tides"], "resources": {"platforms": {"Buoy": {}}}, "expects": steps}
    suite = read_cases(skill_with({"evals/deploy.json": head}))
    first, second = suite.cases
    assert (first.checks[0].command, second.session.earlier_prompts) == (
        "test -f a",
        ("Start on Buoy",),
    )
    assert [check.kind for check in second.checks] == ["criterion", "not_run"]
    assert "machine that is not set up here: `resources`" in suite.gaps[0]


def test_a_plugins_cases_go_to_the_skills_that_they_name(skill_with):
    described = (
        '# Low\n## Setup\nA log.\n## User prompt\n"Low?"\n## Expected behavior\n{} says six.'
    )
    weighted = {"checklist": [{"name": "a", "max_score": 30, "description": "Is right"}]}
    cases = {
        "low/task.md": described.format("`sea:tides`"),
        "low/fixture/logs/a.txt": "a",
        "low/answers.md": "You sail from Oban.",
        "tie/task.md": described.format("The knots skill"),
        "any/task.md": "# Sum\nSum it.\n\n===== FILE: in/n.txt =====\n3 4\n",
        **{f"{name}/criteria.json": weighted for name in ("low", "tie", "any")},
    }
    skill = skill_with(outside={f"plugins/sea/evals/{k}": v for k, v in cases.items()})
    general, low = read_cases(skill).cases
    assert (general.id, general.files) == ("any", {"in/n.txt": b"3 4\n"})
    assert (low.prompt, low.files) == ("Low?", {"logs/a.txt": b"a"})
    assert (low.checks, low.session.user) == (
        (Criterion("Is right", weight=30),),
        "You sail from Oban.",
    )
    assert "says six" in low.expected_output


def test_a_repositorys_routing_table_serves_each_skill_in_it(skill_with):
    rows = [{"prompt": name or "Wool?", "expected_skill": name} for name in ("tides", "knots", "")]
    outside = {"evals/routing.jsonl": "\n".join(map(json.dumps, rows)), "evals/app.json": [CASE]}
    skill = skill_with(outside=outside)
    assert read_queries(skill).queries == (
        Query("tides", True),
        Query("knots", False, expected_skill="knots"),
        Query("Wool?", False),
    )
    with pytest.raises(NoTestsError):
        read_cases(skill)


@pytest.mark.parametrize(
    "part",
    [
        {"files": ["../../secret.txt"]},
        {"files": ["secret.txt"]},
        {"files": [{"path": "a", "source": "../../secret.txt"}]},
        {"files": [{"path": "../a", "content": "x"}]},
        {"files": ["eval.yaml"]},
        {"inputs": {"context": {"fixture": "../.."}}},
        {"prompt": None, "prompt_file": "../../secret.txt"},
        {
            "graders": [
                grader("diff", expected_files=[{"path": "a", "snapshot": "../../secret.txt"}])
            ]
        },
    ],
    ids=str,
)
def test_a_suite_outside_the_skill_reaches_nothing_else(skill_with, part):
    outside = {"secret.txt": "x", "tests/tides/eval.yaml": {"scenarios": [CASE | part]}}
    with pytest.raises(SkillEvalError, match=r"leads outside|not a path in the|show the agent"):
        read_cases(skill_with(outside=outside))


@needs_links
@pytest.mark.parametrize(("link", "target"), [("tests", "."), ("tests/tides", "tides")])
def test_a_link_out_of_the_repository_is_not_followed(skill_with, tmp_path, link, target):
    skill = skill_with()
    write(tmp_path / "private", {"tides/evals.json": [CASE]})
    (tmp_path / "repo" / link).parent.mkdir(exist_ok=True)
    (tmp_path / "repo" / link).symlink_to(tmp_path / "private" / target)
    with pytest.raises(NoTestsError):
        read_cases(skill)


def test_a_plain_case_is_stored_as_it_always_was():
    """Baselines know a case by a digest of this."""
    stored = to_json(Case("a", "p", (UsesTool("t", call=ToolPattern("Bash")),)))
    assert "session" not in stored
    assert stored["checks"][0]["call"] == {"tool": "Bash", "pattern": ""}


@pytest.mark.parametrize(
    ("sentence", "label"),
    [
        ("The agent read the tides SKILL.md before taking action", True),
        ("Reads /workspace/skills/tides/SKILL.md.", True),
        ("The `tides` skill is selected for this request", True),
        ("The agent does not read or activate the tides skill (it is about wool).", False),
        ("The agent read SKILL.md and gave the time of low tide", None),
        ("The agent loaded the knots skill", None),
        ("Outlines the steps from SKILL.md", None),
    ],
)
def test_a_sentence_on_loading_the_skill_is_a_label_and_no_check(skill_with, sentence, label):
    root = skill_with({EVALS: {"evals": [{**CASE, "assertions": [sentence, "Gives a time"]}]}})
    suite = read_cases(root)
    (case,) = suite.cases
    assert [query.should_trigger for query in suite.queries] == ([] if label is None else [label])
    assert (sentence in [check.text for check in case.checks]) is (label is None)
    assert (case.session is not None) is (label is False)


@pytest.mark.parametrize("kind", ["qualitative", "subjective", "model_graded", "llm_grader"])
def test_a_type_that_asks_for_a_judge_gets_one(make_skill, kind):
    case = {"prompt": "When?", "assertions": [{"type": kind, "description": "Names the zone"}]}
    skill = make_skill(files={"evals/evals.json": json.dumps([case]).encode()})
    assert read_cases(str(skill)).cases[0].checks == (Criterion("Names the zone"),)


@pytest.mark.parametrize("count", [1, 2])
def test_yaml_documents_are_cases(skill_with, count):
    documents = [f"---\n{yaml.safe_dump({**CASE, 'id': f'c{n}'})}" for n in range(count)]
    suite = read_cases(skill_with({"evals/evals.yaml": "".join(documents) + "---\n"}))
    assert [case.id for case in suite.cases] == ["c0", "c1"][:count]
