"""The JSON formats, and how tests are found."""

import json

import pytest

from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.checks import Criterion, register_validator
from skill_eval.evals.suites import NoTestsError, every_test_source, read_cases, read_queries

EVALS = "evals/evals.json"
QUERIES = "evals/eval_queries.json"
CASE = {"id": "ebb", "prompt": "Marée basse?", "assertions": ["contains 6:10"]}
UPSKILL = {"input": "Low tide?", "expected": {"contains": "6:10"}}
MARKDOWN = "---\nname: a\n---\n# Prompt\nHi\n# Expected\n- yes\n"


@pytest.fixture
def skill_with(make_skill):
    def make(files, **parts):
        texts = {k: v if isinstance(v, str | bytes) else json.dumps(v) for k, v in files.items()}
        data = {k: v if isinstance(v, bytes) else v.encode() for k, v in texts.items()}
        return str(make_skill(files=data, **parts))

    return make


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_list_of_cases_however_it_was_saved(skill_with, encoding):
    case = {**CASE, "files": ["data\\port.csv"], "expected_output": "A time", "owner": "me"}
    text = json.dumps([case], indent=1, ensure_ascii=False).replace("\n", "\r\n")
    suite = read_cases(skill_with({EVALS: text.encode(encoding), "evals/data/port.csv": "a,b"}))
    (read,) = suite.cases
    assert (read.id, read.prompt, read.expected_output) == ("ebb", "Marée basse?", "A time")
    assert read.files == {"data/port.csv": b"a,b"}
    assert read.checks[0].values == ("6:10",)
    assert (suite.dialect, suite.notes) == ("evals", ())


@pytest.mark.parametrize(
    ("key", "dialect"), [("expectations", "skill-creator"), ("assertions", "agentskills")]
)
def test_a_wrapper_has_prose_and_paths_from_the_skill(skill_with, key, dialect):
    case = {
        "id": 0,
        "prompt": "Chart evals/files/b.csv",
        "files": ["evals/files/a.csv", "evals/files/b.csv", "evals/files/more"],
        key: ["Contains a summary and a chart", 'Contains "Total"', {"text": "Is short"}],
    }
    inputs = {f"evals/files/{name}": "x" for name in ("a.csv", "b.csv", "more/c.csv")}
    first = skill_with({EVALS: {"skill_name": "notes", "evals": [case]}, **inputs})
    suite = read_cases(first)
    (read,) = suite.cases
    assert (suite.dialect, read.id) == (dialect, "0")
    assert [check.kind for check in read.checks] == ["criterion", "contains", "criterion"]
    assert list(read.files) == list(inputs)
    assert read_cases(skill_with({}, name="other"), f"{first}/{EVALS}").cases == suite.cases


def test_likely_slips_are_pointed_out(skill_with):
    typo = {"id": 1, "prompt": "p", "expected_output": "A time", "asertions": ["x"]}
    prose = {**CASE, "assertions": ["contains a summary", 'contains "a summary"']}
    suite = read_cases(skill_with({EVALS: [typo, prose]}))
    assert suite.cases[0].checks == (Criterion("Agrees with the expected output: A time"),)
    second, first = suite.notes
    assert first.endswith("nothing checks them: `asertions` (did you mean `assertions`?).")
    assert second.startswith("case `ebb`: `contains a summary` looks for the exact words")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "the file is empty"),
        ([], "it has no cases"),
        ({"evals": {}}, "`evals` is an object, but should be a list"),
        ("7", "the file is 7, but should be a case"),
        ('[{"id": 1},\n]', "a comma follows the last item"),
        ('[\n// mine\n{"id": 1}]', "line 2, column 1: not valid JSON: JSON has no comments"),
        (r'[{"assertions": ["matches regex /\d/"]}]', "Write it twice"),
        ('[{"id": 1, "id": 2}]', "two keys of one object are named `id`"),
        (r'[{"prompt": "\ud800"}]', "half of a pair"),
        ("[" * 100_000, "not valid JSON"),
        (b"\x89PNG\0\0\0\1", "it is not text"),
        (["Low tide?"], "item 1: it is"),
        ([CASE, {"prompt": "p"}], "case `2`: it has no checks"),
        ([{**CASE, "id": True}], "`id` is true"),
        ([{**CASE, "id": 1}, {**CASE, "id": "1"}], "two cases are named `1`"),
        ([{"id": 1, "promt": "p"}], "case `1`: `prompt` is missing. Check the spelling"),
        ([{**CASE, "prompt": " "}], "case `ebb`: `prompt` is empty"),
        ([{**CASE, "prompt": ["p"]}], "`prompt` is a list"),
        ([{**CASE, "assertions": []}], "case `ebb`: it has no checks"),
        ([{**CASE, "assertions": [7]}], "an item of `assertions` is 7"),
        ([{**CASE, "assertions": ["matches regex /(/"]}], "case `ebb`: /(/ is not a valid regex"),
        ([{**CASE, "files": ["absent.csv"]}], "input `absent.csv`: it does not exist"),
        ([{**CASE, "files": ["a/x.csv", {"path": "A/X.csv", "content": ""}]}], "another input is"),
        ([{**CASE, "files": ["../../secret.txt"]}], "leads outside"),
        ([{**CASE, "files": ["out"]}], "leads outside"),
        ([{**CASE, "files": ["linked"]}], "leads outside"),
        ([{**CASE, "files": ["a\0b"]}], "does not exist"),
        ([{**CASE, "files": ["evals.json"]}], "would show the agent the tests"),
        ([{**CASE, "files": ["alias.json"]}], "would show the agent the tests"),
        ([{**CASE, "files": ["."]}], "would show the agent the tests"),
        ([{**CASE, "files": ["huge.bin"]}], "over the limit of 20 MB"),
        ([{**UPSKILL, "validator": "v", "expect": {}}], "case 1: `expect` is not a known key"),
        ([{**UPSKILL, "expected": {"contains": []}}], "case 1: it has no checks"),
        ([{**UPSKILL, "context": {"files": {"a": 7}}}], "case 1: `context.files.a` is 7"),
        ([{**UPSKILL, "validator": "os.system"}], "no validator named `os.system`"),
        ([{**UPSKILL, "validator": "v", "output_file": "../x"}], "not a path in the workspace"),
        ([{**UPSKILL, "context": {"files": {"C:\\x": ""}}}], "not a path in the workspace"),
        ([{**UPSKILL, "context": {"files": {"a": "", "a/b": ""}}}], "another input is a"),
        ([{**UPSKILL, "context": {"files": {".claude/settings.json": ""}}}], "configure the agent"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_file_is_named_with_its_case_and_cause(skill_with, tmp_path, content, cause):
    (tmp_path / "secret.txt").write_text("outside")
    secret = tmp_path / "secret.txt"
    skill = skill_with(
        {EVALS: content, "evals/a/x.csv": ""},
        links={"evals/out": secret, "evals/linked/in": secret, "evals/alias.json": "evals.json"},
        sizes={"evals/huge.bin": 21 * 1024 * 1024},
    )
    with pytest.raises(SkillEvalError) as caught:
        read_cases(skill)
    assert not isinstance(caught.value, NoTestsError)
    assert str(caught.value).startswith(f"{skill}/{EVALS}: ")
    assert cause in str(caught.value)


def test_a_test_file_outside_the_skill_is_read_only_if_named(skill_with, tmp_path):
    (tmp_path / "shared").mkdir()
    (tmp_path / "shared/evals.json").write_text(json.dumps([{**CASE, "files": ["in.txt"]}]))
    (tmp_path / "shared/in.txt").write_text("x")
    skill = skill_with({}, links={"evals": tmp_path / "shared"})
    with pytest.raises(SkillEvalError, match="leads outside"):
        read_cases(skill)
    for path in ("shared", "shared/evals.json"):
        assert read_cases(skill, str(tmp_path / path)).cases[0].files == {"in.txt": b"x"}


@pytest.mark.parametrize(
    ("name", "wrap"),
    [
        (EVALS, lambda cases: cases),
        (EVALS, lambda cases: {"cases": cases}),
        ("skill_meta.json", lambda cases: {"metadata": {}, "tests": cases}),
    ],
)
def test_upskill_cases(skill_with, name, wrap):
    register_validator("rows")(lambda workspace, output_file, least: {"passed": True})
    first = {
        "input": "Sum it",
        "expected": {"contains": ['"a" or "b"', "7"]},
        "context": {"files": {"in/n.md": "```\n3 4\n```"}},
        "validator": None,
    }
    second = {**UPSKILL, "validator": "rows", "output_file": "o.csv"}
    suite = read_cases(
        skill_with({name: wrap([first, {**second, "validator_config": {"least": 2}}])})
    )
    first, second = suite.cases
    assert (suite.dialect, first.id, second.id) == ("upskill", "1", "2")
    assert first.prompt == "Sum it\n\nin/n.md:\n````\n```\n3 4\n```\n````"
    assert list(first.files) == ["in/n.md"]
    assert [check.values for check in first.checks] == [('"a" or "b"',), ("7",)]
    assert [(c.name, c.output_file, c.config) for c in second.checks] == [
        ("rows", "o.csv", {"least": 2})
    ]


def query(text, should_trigger=True):
    return {"query": text, "should_trigger": should_trigger}


@pytest.mark.parametrize("queries", [[query("Ebb?")], {"queries": [query("Ebb?")]}])
def test_queries_in_evals_are_found_under_any_name(skill_with, queries):
    files = {
        "evals/a.json": "{",
        "evals/data.json": [{"query": "x"}],
        "evals/z.json": queries,
    }
    assert [each.text for each in read_queries(skill_with(files)).queries] == ["Ebb?"]


def test_lists_of_queries_under_other_names_are_read_together(skill_with):
    files = {"evals/a.json": {"queries": [query("Rain?")]}, "evals/z.json": [query("Ebb?")]}
    assert [each.text for each in read_queries(skill_with(files)).queries] == ["Rain?", "Ebb?"]


def test_split_query_files_are_read_together(skill_with):
    files = {
        "evals/train_queries.json": [query("Ebb?"), query("Rain?", False)],
        "evals/validation_queries.json": [query("ebb? "), query("Flood?")],
    }
    suite = read_queries(skill_with(files))
    read = [(each.text, each.should_trigger) for each in suite.queries]
    assert read == [("Ebb?", True), ("Rain?", False), ("Flood?", True)]
    assert "is repeated" in suite.notes[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ([], "no queries"),
        ([query("a"), query("b", "false")], 'query 2: `should_trigger` is "false"'),
        ([query("a", 1)], "`should_trigger` is 1"),
        ([query("a", None)], "`should_trigger` is missing"),
        ([query("")], "`query` is empty"),
        ([query("Ebb?"), query(" ebb?", False)], "listed both"),
    ],
)
def test_bad_queries(skill_with, content, cause):
    with pytest.raises(SkillEvalError, match=f"eval_queries.json: .*{cause}"):
        read_queries(skill_with({QUERIES: content}))


@pytest.mark.parametrize("read", [read_cases, read_queries])
def test_no_tests(skill_with, read):
    skill = skill_with({"skill_meta.json": {"metadata": {}, "tests": []}, "tests/test_a.py": ""})
    with pytest.raises(NoTestsError, match=r"Looked for evals/.*skill-eval init"):
        read(skill)
    for path in (f"{skill}/absent.json", f"{skill}/tests"):
        with pytest.raises(SkillEvalError, match=path) as caught:
            read(skill, path)
        assert not isinstance(caught.value, NoTestsError)


def test_every_format_is_kept_from_the_agent(skill_with):
    files = {
        "data/real.json": [CASE],
        "skill_meta.json": "{broken",
        "train_queries.json": [query("a")],
        "tests/a.md": MARKDOWN,
        "__tests__/b.md": "---\ntype: task\n---\n",
        "quiz.md": MARKDOWN,
        "guide.md": "# Prompt\nHow to write one.\n",
        "test/test_a.py": "",
    }
    skill = skill_with(files, links={EVALS: "../data/real.json"})
    tops = {path.removeprefix(f"{skill}/").split("/")[0] for path in every_test_source(skill)}
    assert tops == {name.split("/")[0] for name in files} - {"guide.md", "test"} | {"evals"}
    suite = read_cases(skill)
    assert {f"{skill}/evals", f"{skill}/data/real.json"} <= set(suite.sources)
    assert f"{skill}/tests also holds tests, which are read only if named." in suite.notes
    assert every_test_source(f"{skill}/absent") == ()
