"""Fixers for file names, shebangs and modes."""

import codecs
import os
import re

from skill_eval.audit.checks.layout import UV_SHEBANG, shebang_for
from skill_eval.audit.fixes.model import FileState, Fixable, Repair, TextEdit, edited
from skill_eval.skill.folder import MANIFEST

# A shebang further down, or a coding comment that would slip past the two lines Python searches.
_NEEDS_ITS_PLACE = re.compile(r"(?:.*\n){0,10}?[ \t]*#[ \t]*![ \t]*/|.*\n[ \t]*#.*coding[:=]")


def rename_manifest(problem: Fixable) -> Repair | None:
    skill = problem.inspection.skill
    namesakes = [name for name in os.listdir(skill.root) if name.lower() == MANIFEST.lower()]
    linked = {os.path.basename(file.link_target or "") for file in skill.files.values()}
    if len(namesakes) > 1 or problem.file.path in linked:
        return None
    return Repair(f"renamed it {MANIFEST}", problem.file._replace(path=MANIFEST), wakes="skill")


def correct_reference(problem: Fixable) -> Repair | None:
    actual = problem.hits[0].subject
    if sum(path.lower() == actual.lower() for path in problem.inspection.skill.files) > 1:
        return None
    edits = set()
    for span in problem.spans:
        written = list(re.finditer(re.escape(actual), span.text, re.IGNORECASE))
        if not written:
            return None
        start, end = written[-1].span()  # a link's target comes after its label
        edits.add(TextEdit(span.start + start, span.start + end, actual))
    file = edited(problem, edits)
    return file and Repair(f"matched the letter case of {actual}", file, enables=actual)


def add_shebang(problem: Fixable) -> Repair | None:
    document = problem.document
    if document.bom or problem.file.data.startswith(codecs.BOM_UTF8):  # it would hide a shebang
        return None
    if misplaced := re.match(r"\s+(?=#!)", document.text):
        summary, edit = "moved the shebang to the first line", TextEdit(0, misplaced.end(), "")
    elif _NEEDS_ITS_PLACE.match(document.text):
        return None
    else:
        shebang = shebang_for(document)
        summary, edit = f"added `{shebang}`", TextEdit(0, 0, shebang + document.newline)
    file = edited(problem, [edit])
    if file and edit.text.startswith(UV_SHEBANG):  # `python FILE` would miss its dependencies
        summary, file = f"{summary}, and made it executable", _executable(file)
    return file and Repair(summary, file, enables=file.path)


def make_executable(problem: Fixable) -> Repair | None:
    file = problem.file
    # With no shebang, a shell would run the lines as its own commands.
    is_shell = file.path.endswith((".sh", ".bash"))
    if not is_shell and not file.data.startswith(b"#!"):
        return None
    return Repair("made it executable", _executable(file), enables=file.path)


def _executable(file: FileState) -> FileState:
    return file._replace(mode=file.mode | (file.mode & 0o444) >> 2)  # for whoever may read it
