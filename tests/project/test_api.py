"""The Python API."""

import re
import subprocess
import sys

import pytest
from support.machine import ROOT

import skill_eval
from skill_eval import SkillEvalError, audit, audit_all
from skill_eval.plugins import register_validator


def test_fixtures_get_their_grades():
    calls = []
    results = audit_all(
        sorted(ROOT.glob("fixtures/*-notes")), on_progress=lambda *counts: calls.append(counts)
    )
    assert [(result.skill_name, result.grade, result.passed) for result in results] == [
        ("hostile-notes", "F", False),
        ("release-notes", "A", True),
        ("sloppy-notes", "F", True),
    ]
    assert calls == [(1, 3), (2, 3), (3, 3)]


def test_audit_is_still_the_function_once_its_package_is_loaded():
    audit(ROOT / "fixtures/release-notes")
    assert skill_eval.audit is audit


def test_audit_wants_exactly_one_skill(tmp_path):
    with pytest.raises(SkillEvalError, match="No skill found"):
        audit(tmp_path)
    with pytest.raises(SkillEvalError, match=r"holds \d+ skills"):
        audit(ROOT / "fixtures")


def test_type_checkers_see_the_api(tmp_path):
    program = "from skill_eval import audit\nreveal_type(audit('.').score)\naudit('.', trust=1.5)\n"
    (tmp_path / "use.py").write_text(program)
    done = subprocess.run(
        [sys.executable, "-m", "mypy", "use.py"], cwd=tmp_path, capture_output=True, text=True
    )
    assert "int" in done.stdout.splitlines()[0]
    assert 'use.py:3: error: Argument "trust"' in done.stdout


def test_documented_example():
    example, *_ = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.S)
    done = subprocess.run([sys.executable, "-c", example], cwd=ROOT, capture_output=True, text=True)
    assert (done.stderr, done.stdout[:7]) == ("", "SEC-019")


@pytest.mark.parametrize("score", [500, -1])
def test_impossible_min_score_is_refused(make_skill, score):
    with pytest.raises(skill_eval.ConfigError, match="0 to 100"):
        audit(make_skill(), min_score=score)


@pytest.mark.parametrize(
    ("function", "given", "message"),
    [
        (audit, {"source": None}, "`source` is None, but should be a string or a path."),
        (audit, {"source": ".", "trust": "no"}, "`trust` is of type str, but should be True or"),
        (audit, {"source": ".", "min_score": "80"}, "should be a whole number or None."),
        (audit, {"source": ".", "ignore": ["SEC-001", 2]}, "`ignore` is of type list[str | int]"),
        (audit, {"source": ".", "untrustd": True}, "unexpected keyword argument 'untrustd'"),
        (audit, {"source": ".", "jobs": 1}, "unexpected keyword argument 'jobs'"),
        (audit_all, {"sources": b"."}, "a string or a path or a list of paths."),
        (audit_all, {"sources": iter([3])}, "`sources` is of type list[int]"),
        (audit_all, {"sources": ".", "on_progress": True}, "should be a function or None."),
        (audit, {"source": ".", "min_score": 80.0}, "`min_score` is of type float, but"),
        (audit, {"source": ".", "min_score": True}, "`min_score` is of type bool, but"),
        (audit, {"source": ".", "untrusted": "1"}, "`untrusted` is of type str, but"),
        (audit, {"source": ".", "trust": ""}, "`trust` is of type str, but"),
        (audit, {"source": ".", "trust": None}, "`trust` is None, but should be True or False."),
        (audit, {"source": ".", "select": False}, "`select` is of type bool, but"),
        (audit, {"source": ".", "ignore": {"STR-001": "a typo"}}, "`ignore` is of type dict, but"),
        (audit_all, {"sources": {".": "mine"}}, "`sources` is of type dict, but"),
        (audit_all, {"sources": ".", "on_progress": False}, "`on_progress` is of type bool, but"),
        (register_validator, {"name": len}, "but should be a string."),
    ],
)
def test_a_wrong_argument_is_named(function, given, message):
    with pytest.raises(skill_eval.ConfigError, match=re.escape(message)):
        function(**given)


def test_any_collection_or_one_string_stands_for_a_list(make_skill):
    skill = make_skill()
    (result,) = audit_all(iter([skill]), select={"SEC-001"}, ignore="STR-001")
    assert result.score == audit(skill).score


def test_list_options_may_be_none(make_skill):
    assert audit(make_skill(), select=None, ignore=None, allowlist=None).score == 100


@pytest.mark.parametrize("order", [1, -1])
def test_real_folder_outranks_a_link_to_it(make_skill, tmp_path, order):
    skill, link = make_skill(), tmp_path / "alias"
    link.symlink_to(skill)
    (result,) = audit_all([skill, link][::order])
    assert (result.skill_path, result.findings) == (str(skill), ())


@pytest.mark.parametrize(
    ("other", "competes"),
    [
        ("Extracts tables and text from PDFs. Use when the user works with PDF documents.", True),
        ("Extract text and tables from Word files. Use when working with Word documents.", False),
        ("Extract text and tables from zip files. Use when working with zip documents.", False),
    ],
)
def test_descriptions_compete_on_the_same_topic(make_skill, tmp_path, other, competes):
    pdf = "Extract text and tables from PDF files. Use when working with PDF documents."
    make_skill(name="one", description=pdf)
    make_skill(name="other", description=other)
    assert bool(audit_all(tmp_path)[0].collection_findings) is competes
