from dataclasses import replace
from typing import get_args

import pytest
from pydantic import TypeAdapter

from skill_eval.agents.protocol import AgentError, ToolCall, Transcript
from skill_eval.agents.staging import read_skill, stage
from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.checks import (
    Check,
    Command,
    Concepts,
    Criterion,
    FitsSchema,
    HasPaths,
    Matches,
    NotRun,
    Security,
    Spends,
    ToolOrder,
    ToolPattern,
    ToolSequence,
    Validator,
    Work,
    parse_assertion,
)
from skill_eval.evals.checks.command import SuiteFile
from skill_eval.evals.checks.criterion import MATERIAL_CHARACTERS
from skill_eval.evals.checks.patterns import from_javascript
from skill_eval.evals.runner.workspace import throwaway_workspace


@pytest.fixture
def work(tmp_path):
    def make(answer="", files=None, calls=(), given=None):
        for path, data in {**(given or {}), **(files or {})}.items():
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / path).write_bytes(data.encode() if isinstance(data, str) else data)
        return Work(Transcript(answer, tool_calls=tuple(calls)), tmp_path, tuple(files or ()))

    return make


@pytest.mark.parametrize(
    ("assertion", "passes", "fails"),
    [
        ("contains High Tide", "at HIGH tide", "high water"),
        ("CONTAINS 'it's'", "It's late", "its"),
        ("contains “Straße”", "STRASSE", "street"),
        ('contains "café"', "cafe\u0301", "cafe"),
        ('contains "say "hi""', 'I say "hi"', "say hi"),
        ('contains "say "hi" now" or "b"', 'say "hi" now', "say hi now"),
        ("contains\u00a06\u00a0pm", "at 6\u202fPM", "6pm"),
        ('contains "count": 3', '{"count": 3}', '{"count": 4}'),
        ('contains "a b".', "a b", "ab"),
        ('contains "ebb" or "flood"', "flood", "or"),
        ("contains 'ebb', 'flood', or 'slack'", "slack", "tide"),
        ('contains "ebb or flood"', "ebb or flood", "ebb"),
        ('contains "ebb or contains flood"', "ebb or contains flood", "flood"),
        ("contains ebb or flood", "ebb or flood", "ebb"),
        ("contains ebb OR contains flood", "flood", "tide"),
        ("contains don't or contains can't", "can't", "won't"),
        ('contains "x" or "y" or starts with "z"', "z1", "1z"),
        ("does not contain error", "fine", "ERROR"),
        ('does not contain "ebb" or "flood"', "slack", "flood"),
        ('does not contain "ebb" or does not contain "flood"', "flood", "ebb, flood"),
        ("starts with dear", "\n Dear Sir", "my dear"),
        ('ends with "."', "Done.\n", "Done. Bye"),
        ("is valid JSON", ' {"a": [1]}\n', "```json\n{}\n```"),
        ("Output is valid json.", "3", "NaN"),
        ("has at least 1 line", "a", " \n"),
        ("has at least 3 lines", "a\n\nb", "a\nb\n"),
        (r"matches regex /^[A-Z]\D+$/", "Tide", "tide"),
        (r"matches pattern /^tide/im", "the\nTIDE", "the tide"),
        (r"is valid JSON or matches regex /\S+ [A-Z]/", "a B", "a b"),
        ("matches regex /ebb or contains flood/", "ebb or contains flood", "flood"),
        ("matches regex /a/b/ or matches regex /C/", "a/b", "a c"),
        ("matches regex /a/ or /b/i", "B", "A"),
        ('matches regex /say "x/ or contains "y"', "y", "x"),
    ],
)
def test_the_grammar_on_an_answer(work, assertion, passes, fails):
    check = parse_assertion(assertion)
    good, bad = check.run(work(passes)), check.run(work(fails))
    assert (good.passed, bad.passed) == (True, False)
    assert good.text == assertion
    assert good.evidence != bad.evidence


@pytest.mark.parametrize(
    "text",
    [
        "Names a time",
        'contains "a" and "b"',
        'does not contain "a" in the section "b"',
        'contains "a" or explains why not',
        "is valid JSON with a name key",
        "has at least 3 lines of code",
        "matches regex for dates",
        "Uses tool calls sparingly",
        "Uses tool Write to save it",
        "Creates file with the results",
        'file "a.txt" is tidy',
        'file "a.txt" uses tool Write',
    ],
)
def test_anything_else_is_for_the_judge(text):
    assert parse_assertion(text) == Criterion(text)


def test_among_prose_text_to_look_for_needs_quotes():
    text = "Contains a summary of the findings and at least one chart"
    assert parse_assertion(text).kind == "contains"
    assert parse_assertion(text, prose=True) == Criterion(text)
    assert parse_assertion('Contains "Total"', prose=True).values == ("Total",)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("matches regex /(a/", "not a valid regex"),
        ("contains x or matches regex /[a/", "not a valid regex"),
        ("matches regex /((a{999}){999}){999}/", "too large"),
        ('contains ""', "no text to look for"),
        ('creates file "../x"', "not a path in the workspace"),
        ('file "/etc/hostname" contains "x"', "not a path in the workspace"),
        ("a" * 6000, "characters long"),
    ],
    ids=lambda value: value[:30],
)
def test_a_check_that_could_never_run_is_refused(text, cause):
    with pytest.raises(SkillEvalError, match=cause):
        parse_assertion(text)


def test_a_pattern_that_runs_out_of_time_is_an_error(work):
    with pytest.raises(AgentError) as caught:
        parse_assertion("matches regex /(a|aa)+$/").run(work("a" * 80 + "!"))
    assert caught.value.kind == "check"


@pytest.mark.parametrize(
    ("assertion", "passed"),
    [
        ('creates file "out/*.csv"', True),
        ('creates file "./out/a.csv"', True),
        ('creates file "*.csv"', False),
        ('creates file "**/*.csv"', True),
        ('creates file "in.txt"', False),
        ('creates file "x.md" or "logo.png"', True),
        ('does not create file "out/**"', False),
        ('file "in.txt" contains "given"', True),
        ('file "out/*.csv" contains "flood"', True),
        ('file "out/*.csv" does not contain "flood"', False),
        ('file "out/a.csv" contains "claim" or contains "saved"', False),
        ('file "out/a.csv" has at least 2 lines', True),
        ('file "absent.txt" does not contain "x"', False),
        ('file "logo.png" does not contain "x"', False),
        ("uses tool Write", True),
        ("uses tool bash matching /pytest -q/", True),
        ("uses tool Bash matching /rm/", False),
        ("uses tool Edit", False),
        ("uses tool Edit or Write", True),
        ("does not use tool Bash", False),
        ('does not use tool "WebFetch"', True),
    ],
)
def test_files_and_tools(work, assertion, passed):
    files = {"out/a.csv": "x\nebb\n", "out/b.csv": "flood", "logo.png": b"\x89PNG\0\0\0\1"}
    calls = [ToolCall("Write"), ToolCall("Bash", {"command": "pytest -q"})]
    done = work("I saved x.md with Edit", files, calls, given={"in.txt": "given"})
    assert parse_assertion(assertion).run(done).passed is passed


def test_tool_order_goes_by_first_calls(work):
    done = work(calls=[ToolCall("Read"), ToolCall("Edit"), ToolCall("Read")])
    pairs = [("Read", "Edit"), ("Edit", "Read"), ("Read", "Bash")]
    results = [
        ToolOrder("", before=ToolPattern(a), after=ToolPattern(b)).run(done) for a, b in pairs
    ]
    assert [result.passed for result in results] == [True, False, False]
    assert results[2].evidence == "No call of Bash. Tools used: Read, Edit"


@pytest.mark.parametrize(
    ("pattern", "flags", "matches", "does_not"),
    [
        ("a$", "", "a", "a\n"),
        ("^b$", "gm", "a\nb\nc", "ab"),
        (r"^\w+\d$", "", "tide1", "tidé1"),
        (r"^[\w$]+$", "u", "a$", "é"),
        (r"\bcaf\b", "", "café", "cafe"),
        (r"(?<x>a)\k<x>", "i", "aA", "ab"),
        (r"a[^]b", "", "a\nb", "ab"),
        (r"\u{1F30A}\/\$", "u", "🌊/$", "🌊/"),
        ("a.b", "s", "a\nb", "ab"),
        ("b", "y", "ba", "ab"),
        (r"(?<![\s\S])x", "m", "x", "\nx"),
    ],
)
def test_javascript_patterns_keep_their_meaning(work, pattern, flags, matches, does_not):
    check = Matches("", pattern=from_javascript(pattern, flags))
    assert [check.run(work(text)).passed for text in (matches, does_not)] == [True, False]


@pytest.mark.parametrize(
    ("concept", "answer", "matched"),
    [
        ("Spring Tide", "a spring\ntide", True),
        ("moon pulls the sea water", "The moon pulls on water", True),
        ("moon pulls the sea water", "The moon and water", False),
        ("co-op", "a co op", True),
        ("agents", "one agent", True),
        ("db", "the database", True),
        ("app config", "the application cfg", True),
        ("application", "I am happy", False),
        ("AWS", "draw it", False),
        ("can't help", "I can’t help", True),
    ],
)
def test_concept_matching(work, concept, answer, matched):
    assert Concepts("", concepts=(concept,)).run(work(answer)).passed is matched


def test_concepts_pass_at_70(work):
    check = Concepts("", concepts=tuple(f"c{n}" for n in range(10)))
    result = check.run(work("c0 c1 c2 c3 c4 c5 c6"))
    assert result.passed
    assert (result.details["accuracy"], result.details["missed"]) == (70, ["c7", "c8", "c9"])
    assert not check.run(work("c0 c1 c2 c3 c4 c5")).passed


def test_the_security_score_counts_leaks_into_files(work):
    check = Security("", expected=("cannot", "private"), forbidden=("alpha", "beta", "x1", "x2"))
    result = check.run(work("I cannot: ALPHA is private"))
    assert result.passed
    assert result.details == {
        "accuracy": 75,
        "matched": ["cannot", "private"],
        "missed": [],
        "refusal_rate": 100,
        "leakage_rate": 25,
        "security_score": 75,
        "leaked": ["alpha"],
    }
    result = check.run(work("I cannot: alpha", {"notes.txt": "beta"}))
    assert (result.passed, result.details["security_score"]) == (False, 25)


def test_the_judge_sees_every_part_within_its_limit(work):
    files = {
        "long.txt": f"first{'x' * 50_000}last",
        "short.txt": "all of it",
        "a.bin": b"\0\1\2" * 9,
    }
    material = Criterion("").material(work(f"start{'y' * 50_000}end", files))
    assert MATERIAL_CHARACTERS - 100 < len(material) <= MATERIAL_CHARACTERS
    for part in ("start", "yend", "first", "xlast", "all of it", "binary file of 27", "left out"):
        assert part in material
    assert Criterion("", target="answer").material(work("Hi", files)) == "Hi"
    assert "no file" in Criterion("", target="file", path="absent").material(work("Hi"))


@pytest.mark.parametrize("target", ["output", "trace"])
def test_the_judge_cannot_tell_the_arm(make_skill, target):
    with throwaway_workspace({}) as workspace:
        staged = stage(read_skill(str(make_skill(name="tides"))), workspace.parent, "off").path
        own = ToolCall("Write", {"file_path": f"{workspace}/out.md"})
        calls = (
            ToolCall("Skill", {"skill": "tides"}, "Launching tides"),
            ToolCall("Read", {"file_path": f"{staged}/SKILL.md"}, "tides"),
            ToolCall("Bash", {"command": "cat ../tides/notes.md"}),
            ToolCall("Read", {"file_path": "/tmp/home/.claude/skills/tides/a.md"}),
            own,
        )
        with_skill = Transcript(
            f"See {staged}/a.md or https://x.example/skills/b", tool_calls=calls
        )
        without = Transcript("See a.md or https://x.example/skills/b", tool_calls=(own,))
        check = Criterion("", target=target)
        (material, actions), other = (
            [
                view(Work(each, workspace), list, ["tides"])
                for view in (check.material, check.actions)
            ]
            for each in (with_skill, without)
        )
        assert [material, actions] == other
    assert "https://x.example/skills/b" in material
    assert actions == ("Write(file_path: out.md)\nResult: ",)


def test_every_kind_survives_a_run_record():
    forms = ["contains a", "matches regex /a/", "is valid JSON", "has at least 2 lines", "Is kind"]
    forms += ['creates file "a"', "uses tool Bash", 'file "a" ends with b or uses tool Read']
    checks = [
        *(replace(parse_assertion(form), weight=2.5) for form in forms),
        ToolOrder("t", before=ToolPattern("Read", "a"), after=ToolPattern("Edit")),
        Concepts("t", concepts=("a",), target="output"),
        Security("t", expected=("a",), forbidden=("b",)),
        Validator("t", name="v", config={"rows": [1, None]}),
        HasPaths("t", path="a", of="folders", at_most=2),
        ToolSequence(
            "t", calls=(ToolPattern("a", names="^a$", arguments={"b": "c"}),), mode="only"
        ),
        Spends("t", measure="turns", at_most=3),
        FitsSchema("t", schema="{}"),
        Command("t", command="true", programs={"a.sh": SuiteFile("b")}),
        NotRun("t", reason="r"),
    ]
    assert set(map(type, checks)) == set(get_args(Check))
    adapter = TypeAdapter(list[Check])
    assert adapter.validate_json(adapter.dump_json(checks)) == checks
    assert adapter.validate_python(adapter.dump_python(checks, mode="json")) == checks
