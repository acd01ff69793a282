import sys
from types import SimpleNamespace

import pytest

from skill_eval.agents.protocol import AgentError, Transcript
from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.checks import ValidationResult, Validator, Work, register_validator


@pytest.fixture
def work(tmp_path):
    (tmp_path / "workspace").mkdir()
    (tmp_path / "workspace/out.csv").write_text("a\nb\n")
    return Work(Transcript(""), tmp_path / "workspace", ("out.csv",))


@pytest.mark.parametrize("shape", [ValidationResult, dict, SimpleNamespace])
def test_a_validator_gets_the_workspace_and_its_config(work, shape):
    @register_validator("rows")
    def rows(workspace, output_file, wanted):
        count = len((workspace / output_file).read_text().split())
        return shape(
            passed=count >= wanted,
            assertions_passed=count,
            assertions_total=wanted,
            error_message=None if count >= wanted else "too few",
        )

    good, bad = (
        Validator("", name="rows", output_file="out.csv", config={"wanted": n}).run(work)
        for n in (2, 3)
    )
    assert (good.passed, bad.passed) == (True, False)
    assert bad.evidence == "2 of 3 assertions passed: too few"
    with pytest.raises(SkillEvalError, match=r"cannot be called.*wanted"):
        Validator("", name="rows", config={"want": 1}).verify()


@pytest.mark.parametrize(
    ("function", "output_file", "cause"),
    [
        (lambda **_: 1 / 0, "", "ZeroDivisionError"),
        (lambda **_: sys.exit(1), "", "SystemExit"),
        (lambda **_: None, "", "no `passed`"),
        (lambda **_: {"passed": "false"}, "", "no `passed`"),
        (lambda **_: {"passed": True}, "../x", "outside the workspace"),
    ],
)
def test_a_broken_validator_is_an_error_and_not_a_fail(work, function, output_file, cause):
    register_validator("broken")(function)
    with pytest.raises(AgentError, match=cause) as caught:
        Validator("", name="broken", output_file=output_file).run(work)
    assert caught.value.kind == "check"


def test_an_installed_package_adds_validators(work, tmp_path, monkeypatch):
    (tmp_path / "tide_checks.py").write_text("def ebb(**_):\n    return {'passed': True}\n")
    info = tmp_path / "tide_checks-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: tide-checks\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(
        "[skill_eval.validators]\ntide-ebb = tide_checks:ebb\nlost = tide_checks:absent\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    assert Validator("", name="tide-ebb").run(work).passed
    for name, cause in [
        ("tide-eb", "Did you mean `tide-ebb`"),
        ("tide_checks:ebb", "no validator named"),
        ("lost", "failed to load"),
    ]:
        with pytest.raises(SkillEvalError, match=cause):
            Validator("", name=name).verify()
