from support.shipping import code_blocks

from skill_eval.agents.protocol import Transcript
from skill_eval.evals.checks import Work, register_validator
from skill_eval.evals.suites import read_cases, read_queries


def test_the_examples_in_the_manual_work(make_skill, tmp_path):
    evals, _, queries = code_blocks("docs/cases.md", "json")
    (markdown,) = code_blocks("docs/moving.md", "markdown")
    (upskill,) = code_blocks("docs/moving.md", "json")
    validator = code_blocks("docs/python.md", "python")[-1]
    defined = {}
    exec(validator, defined)
    register_validator("rows")(defined["rows"])
    files = {"evals/evals.json": evals, "evals/eval_queries.json": queries, "tests/a.md": markdown}
    skill = make_skill(files={**files, "upskill.json": upskill, "evals/files/port.csv": ""})

    def checks(path):
        return [
            check
            for case in read_cases(str(skill), str(skill / path)).cases
            for check in case.checks
        ]

    assert [check.kind for check in checks("evals")] == ["contains", "matches", "criterion"]
    assert checks("tests")[0].concepts == ("moon", "sun", "new moon", "neap tide")
    assert len(read_queries(str(skill)).queries) == 2
    (tmp_path / "out.csv").write_text("a\nb\n")
    work = Work(Transcript("7"), tmp_path)
    assert [check.run(work).passed for check in checks("upskill.json")] == [True, True]
