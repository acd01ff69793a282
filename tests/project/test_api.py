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
