import json

import pytest
from support.machine import needs_posix

from skill_eval.evals.suites import read_cases, read_queries
from skill_eval.evals.suites.scaffold import scaffold

DESCRIPTION = (
    "Predicts tides for a port. Do not use when inland. Use when the user plans a sailing trip."
)


def test_it_writes_tests_drawn_from_the_skill(cli, make_skill):
    skill = make_skill(name="tide-tables", description=DESCRIPTION)
    done = cli("init", "tide-tables")
    assert done.returncode == 0, done.stderr
    assert "Wrote tide-tables/evals/evals.json (2 cases)" in done.stdout
    assert "skill-eval functional tide-tables" in done.stdout
    cases, queries = read_cases(str(skill)), read_queries(str(skill))
    assert ["Predicts tides for a port" in case.prompt for case in cases.cases] == [True, True]
    assert [check.kind for check in cases.cases[1].checks] == ["any_of", "criterion"]
    assert [query.should_trigger for query in queries.queries] == [True, True, False, False]
    assert "the user plans a sailing trip" in queries.queries[1].text
    assert "tide tables" in queries.queries[2].text
    assert cases.notes == queries.notes == ()


@pytest.mark.parametrize(
    "raw",
    [
        "no frontmatter",
        "---\nname: x\ndescription: '...'\n---\n",
        '---\nname: x\ndescription: >\n  Say "hi" \\ to\n  {them}.\n---\n',
        "---\nname: x\ndescription: 预测潮汐。当用户出海时使用。\n---\n",
        f"---\nname: x\ndescription: Use when {'long ' * 500}\n---\n",
    ],
    ids=["bare", "dots", "quotes", "chinese", "long"],
)
def test_any_description_gives_valid_tests(make_skill, raw):
    skill = str(make_skill(raw=raw))
    scaffold(skill)
    assert [len(case.prompt) < 300 for case in read_cases(skill).cases] == [True, True]
    assert len(read_queries(skill).queries) == 4


def test_a_file_is_never_replaced(cli, make_skill):
    skill = make_skill(files={"evals/evals.json": "mine, and broken"})
    done = cli("init", skill / "SKILL.md")
    assert done.returncode == 0
    assert f"Kept {skill}/evals/evals.json" in done.stdout
    assert (skill / "evals/evals.json").read_text() == "mine, and broken"
    assert len(json.loads((skill / "evals/eval_queries.json").read_text())) == 4


@pytest.mark.parametrize("path", [".", "absent"])
def test_no_skill_is_exit_1(cli, tmp_path, path):
    done = cli("init", path)
    assert (done.returncode, done.stdout) == (1, "")
    assert "no SKILL.md" in done.stderr
    assert list(tmp_path.iterdir()) == []


@needs_posix
def test_nothing_is_written_through_a_link(cli, make_skill, tmp_path):
    outside = tmp_path / "outside"
    outside.mkdir()
    done = cli("init", make_skill(name="a", links={"evals": outside}))
    assert done.returncode == 2
    assert "is a link" in done.stderr
    files = scaffold(str(make_skill(name="b", links={"evals/evals.json": outside / "new.json"})))
    assert [file.written for file in files] == [False, True]
    assert list(outside.iterdir()) == []


def test_it_says_which_tests_it_displaces(make_skill):
    skill = make_skill(files={"tests/a.md": "---\nname: a\n---\n# Prompt\nHi\n# Expected\n- yes\n"})
    assert [file.displaces for file in scaffold(str(skill))] == [str(skill / "tests"), None]
