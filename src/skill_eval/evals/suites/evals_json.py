"""`evals.json`: a plain list of cases, or the object that skill-creator and the spec wrap it in."""

import os
import posixpath
import re
from collections import Counter
from typing import Annotated, Any

from pydantic import BeforeValidator

from skill_eval.base.errors import SkillEvalError
from skill_eval.base.validation import expecting, given
from skill_eval.evals.cases import Case
from skill_eval.evals.checks import Check, Contains, Criterion, parse_assertion
from skill_eval.evals.suites.fields import Fields, Items, Text, Texts, misspellings, within
from skill_eval.evals.suites.files import Reading, add_input
from skill_eval.skill.folder import MANIFEST

# These describe a case to people, and ask for nothing.
_LABEL = re.compile(
    r"[_$].*|(?:\w+_)?(?:id|name)|title|description|notes?|tip|comments?|tags|category|owner|author"
)
_READS_AS_PROSE = re.compile(r"^(?:an?|the|at least|no|any) | (?:or|and) ", re.IGNORECASE)


def _text_of(item: object) -> object:
    return item.get("text", item.get("description")) if isinstance(item, dict) else item


_Assertion = Annotated[
    str, BeforeValidator(_text_of), expecting("text, such as \"contains 'done'\"", str.strip)
]


class _Named(Fields):
    id: Annotated[int | str, expecting("a name or a whole number", lambda name: str(name).strip())]


class _Case(_Named):
    prompt: Text
    expected_output: str = ""
    files: Texts
    assertions: Items[_Assertion]
    expectations: Items[_Assertion]


def read_evals(reading: Reading, path: str, items: list[Any], *, wrapped: bool) -> list[Case]:
    cases, unread = [], Counter[str]()
    for number, item in enumerate(items, 1):
        with within(f"item {number}"):
            case_id = _Named.read(item).id
        notes = misspellings(item, _Case.model_fields)
        with within(f"case `{case_id}`"):
            fields = _Case.read(item)
            checks = _checks(fields, wrapped, notes)
            files = _files(reading, path, fields, wrapped)
        notes += filter(None, map(_doubt, checks))
        notes += [f"{MANIFEST} is an input, so both arms can read it."] * (MANIFEST in files)
        reading.notes += [f"case `{case_id}`: {note}" for note in notes]
        unread.update(key for key in _unread_keys(item) if f"`{key}`" not in "".join(notes))
        cases.append(Case(str(case_id), fields.prompt, checks, files, fields.expected_output))
    if unread:
        named = ", ".join(f"`{key}` ({count})" for key, count in unread.items())
        reading.notes.append(f"these keys are not understood, so nothing checks them: {named}.")
    return cases


def _unread_keys(case: dict[str, Any]) -> list[str]:
    """Of a case, and of those of its checks that are objects."""
    checks = [*(case.get("assertions") or ()), *(case.get("expectations") or ())]
    inner = (key for item in checks if isinstance(item, dict) for key in item if key != "text")
    outer = (key for key in given(case) if key not in _Case.model_fields and case[key] != [])
    return [key for key in dict.fromkeys((*outer, *inner)) if not _LABEL.fullmatch(key)]


def _checks(fields: _Case, wrapped: bool, misspelt: list[str]) -> tuple[Check, ...]:
    checks: list[Check] = []
    for texts, prose in ((fields.assertions, wrapped), (fields.expectations, True)):
        for text in texts:
            check = parse_assertion(text, prose=prose)
            checks += [check] * (check not in checks)
    if checks:
        return tuple(checks)
    if expected := fields.expected_output.strip():
        return (Criterion(f"Agrees with the expected output: {expected}"),)
    hints = "".join(f" {note}" for note in misspelt)
    raise SkillEvalError(f"it has no checks. Add `assertions` or an `expected_output`.{hints}")


def _doubt(check: Check) -> str:
    """A note if unquoted text looks like a description, or like alternatives."""
    if not isinstance(check, Contains) or not check.text.endswith(check.values[0]):
        return ""
    if not _READS_AS_PROSE.search(check.values[0]):
        return ""
    advice = "Quote each text to look for, or start with another word to have a judge decide."
    return f'`{check.text}` looks for the exact words "{check.values[0]}". {advice}'


def _files(reading: Reading, path: str, fields: _Case, wrapped: bool) -> dict[str, bytes]:
    folder = os.path.dirname(os.path.abspath(path))
    # Another skill's evals/evals.json is relative to that skill.
    owner = os.path.dirname(folder) if os.path.basename(folder) == "evals" else reading.skill_root
    bases = [owner, reading.skill_root, folder] if wrapped else [folder]
    files: dict[str, bytes] = {}
    for written in fields.files:
        relative = posixpath.normpath(written.strip().replace("\\", "/"))
        candidates = [os.path.join(base, relative) for base in bases]
        source = next(filter(os.path.lexists, candidates), None)
        with within(f"input `{written}`"):
            if source is None:
                base = "the skill's folder" if wrapped else "the test file's folder"
                raise SkillEvalError(f"it does not exist. The path is relative to {base}.")
            # A prompt that gives the whole path should find the file there.
            is_named = wrapped and relative in fields.prompt and relative[0] not in "./"
            name = relative if is_named else posixpath.basename(relative)
            for name_in_workspace, data in reading.inputs(source, name, [path]):
                add_input(files, name_in_workspace, data)
    return files
