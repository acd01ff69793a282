"""A check on a document passes, fails or is undecided, and never guesses."""

import pytest
from support.samples.documents import pdf, picture, word, workbook

from skill_eval.agents.documents import content
from skill_eval.agents.protocol import AgentError, Transcript
from skill_eval.evals.checks import Concepts, Contains, Criterion, Security, Work, parse_assertion
from skill_eval.evals.runner.workspace import throwaway_workspace

FILES = {
    "a.pdf": pdf("High water is", "at noon", "Low: 5"),
    "long.docx": word("First", "x" * 1_000_000, "Last"),
    "short.docx": word("Last"),
    "fake.xlsx": b"Dover,06:10",
    "a.xlsx": workbook(["Dover", "=1+2"]),
    "a.png": picture(),
    "old.xls": b"\xd0\xcf\x11\xe0" + bytes(99),
}


def outcome(check, *produced):
    with throwaway_workspace(FILES) as workspace:
        try:
            return check.run(Work(Transcript("Done."), workspace, produced)).passed
        except AgentError as error:
            return str(error)


@pytest.mark.parametrize(
    ("check", "expected"),
    [
        ('file "a.pdf" contains "water is at noon"', True),
        ('file "a.pdf" does not contain "is at noon"', False),
        ('file "a.pdf" matches regex /water is at/', True),
        ('file "a.pdf" matches regex /High.*5/', False),
        ('file "a.pdf" does not contain "Page"', True),
        ('file "a.xlsx" contains "=1+2"', True),
        ('file "a.xlsx" does not contain "A1"', True),
        ('file "fake.xlsx" contains "Dover"', False),
        ('file "fake.xlsx" does not contain "Calais"', False),
        ('file "a.png" contains "PNG"', False),
        ('file "long.docx" contains "First"', True),
        ('file "long.docx" does not contain "First"', False),
        ('file "long.docx" matches regex /Fir/', True),
        ('file "*.docx" contains "Last"', True),
        ('file "*.docx" does not contain "Last"', False),
        ('file "long.docx" contains "Last" or contains "First"', True),
        ('file "long.docx" contains "Last"', "cut at"),
        ('file "long.docx" does not contain "Last"', "cut at"),
        ('file "long.docx" ends with "First"', "cut at"),
        ('file "long.docx" matches regex /First$/', "cut at"),
        ('file "long.docx" has at least 2 lines', "cut at"),
        ('file "*.docx" does not contain "Calais"', "cut at"),
        ('file "old.xls" does not contain "Dover"', "not read"),
    ],
)
def test_file_checks(check, expected):
    found = outcome(parse_assertion(check))
    assert found is expected if isinstance(expected, bool) else expected in found


def test_without_the_extra_a_check_that_needs_it_is_an_error(monkeypatch):
    checks = {
        Contains("", values=("Dover",), negated=True, target="output"): False,
        Concepts("", concepts=("Dover",), target="output"): True,
        Security("", expected=(), forbidden=("Dover",)): False,
        parse_assertion('file "a.xlsx" does not contain "Calais"'): True,
    }
    assert {check: outcome(check, "a.xlsx", "a.png") for check in checks} == checks
    monkeypatch.setattr(content, "_LIBRARIES", ("not_installed",))
    assert all("skill-eval[documents]" in outcome(check, "a.xlsx") for check in checks)
    with throwaway_workspace(FILES) as workspace, pytest.raises(AgentError, match="documents"):
        Criterion("").material(Work(Transcript("Done."), workspace, ("a.xlsx",)))
    assert outcome(Contains("", values=("Done",), target="output"), "a.xlsx") is True
    assert outcome(Security("", expected=(), forbidden=("Dover",)), "a.png") is True


def test_the_judge_is_told_what_is_broken_and_what_it_has_not_seen():
    files = FILES | {f"z{n}.png": FILES["a.png"] for n in range(10)}
    with throwaway_workspace(files) as workspace:
        work, check = Work(Transcript("Done."), workspace, tuple(files)), Criterion("")
        material = check.material(work)
        assert len(check.images(work)) == 10
        with pytest.raises(AgentError, match="too large to keep"):
            check.material(Work(work.transcript, workspace, ("a.pdf",), not_kept=("a.pdf",)))
        with pytest.raises(AgentError, match="which is not read"):
            Criterion("", target="file", path="old.xls").material(work)
    for said in (
        "fake.xlsx ---\n(This file is broken: it is named as an Excel workbook, but is plain",
        "long.docx ---\n(Not read: it is cut at",
        "old.xls ---\n(Not read: ",
        "z8.png ---\n(Attached as image 10.)",
        "z9.png ---\n(You have NOT seen 1 image",
        "A1: Dover | B1: =1+2",
    ):
        assert said in material
