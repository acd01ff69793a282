"""`evals.json`: a plain list of cases, or the object that skill-creator and the spec wrap it in."""

import os
import posixpath
import re
from collections import Counter
from typing import Any

from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.cases import Case
from skill_eval.evals.checks import Check, Contains, Criterion, parse_assertion
from skill_eval.evals.suites.fields import Fields, within, wrong_type
from skill_eval.evals.suites.files import Reading, add_input
from skill_eval.skill.folder import MANIFEST

_KEYS = ("id", "prompt", "expected_output", "files", "assertions", "expectations")
# These describe a case to people, and ask for nothing.
_LABEL = re.compile(
    r"[_$].*|(?:\w+_)?(?:id|name)|title|description|notes?|tip|comments?|tags|category|owner|author"
)
_READS_AS_PROSE = re.compile(r"^(?:an?|the|at least|no|any) | (?:or|and) ", re.IGNORECASE)


def read_evals(reading: Reading, path: str, items: list[Any], *, wrapped: bool) -> list[Case]:
    cases, unread = [], Counter[str]()
    for number, item in enumerate(items, 1):
        with within(f"item {number}"):
            fields = Fields(item)
            case_id = fields.required("id")
            if type(case_id) not in (int, str) or not str(case_id).strip():
                raise wrong_type("`id`", case_id, "a name or a whole number")
        with within(f"case `{case_id}`"):
            prompt = fields.text("prompt", required=True)
            checks = _checks(fields, wrapped)
            files = _files(reading, path, fields, wrapped)
            expected = fields.text("expected_output")
        notes = [*fields.misspellings(_KEYS), *filter(None, map(_doubt, checks))]
        notes += [f"{MANIFEST} is an input, so both arms can read it."] * (MANIFEST in files)
        reading.notes += [f"case `{case_id}`: {note}" for note in notes]
        unread.update(key for key in _unread_keys(fields) if f"`{key}`" not in "".join(notes))
        cases.append(Case(str(case_id), prompt, checks, files, expected))
    if unread:
        named = ", ".join(f"`{key}` ({count})" for key, count in unread.items())
        reading.notes.append(f"these keys are not understood, so nothing checks them: {named}.")
    return cases


def _unread_keys(fields: Fields) -> list[str]:
    """Of a case, and of those of its checks that are objects."""
    checks = [*fields.items("assertions"), *fields.items("expectations")]
    inner = (key for item in checks if isinstance(item, dict) for key in item if key != "text")
    outer = (key for key, value in fields.values.items() if key not in _KEYS and value != [])
    return [key for key in dict.fromkeys((*outer, *inner)) if not _LABEL.fullmatch(key)]


def _checks(fields: Fields, wrapped: bool) -> tuple[Check, ...]:
    checks: list[Check] = []
    for key in ("assertions", "expectations"):
        for item in fields.items(key):
            text = item.get("text", item.get("description")) if isinstance(item, dict) else item
            if not isinstance(text, str) or not text.strip():
                raise wrong_type(f"an item of `{key}`", item, "text, such as \"contains 'done'\"")
            check = parse_assertion(text, prose=wrapped or key == "expectations")
            checks += [check] * (check not in checks)
    if checks:
        return tuple(checks)
    if expected := fields.text("expected_output").strip():
        return (Criterion(f"Agrees with the expected output: {expected}"),)
    hints = "".join(f" {note}" for note in fields.misspellings(_KEYS))
    raise SkillEvalError(f"it has no checks. Add `assertions` or an `expected_output`.{hints}")


def _doubt(check: Check) -> str:
    """A note if unquoted text looks like a description, or like alternatives."""
    if not isinstance(check, Contains) or not check.text.endswith(check.values[0]):
        return ""
    if not _READS_AS_PROSE.search(check.values[0]):
        return ""
    advice = "Quote each text to look for, or start with another word to have a judge decide."
    return f'`{check.text}` looks for the exact words "{check.values[0]}". {advice}'


def _files(reading: Reading, path: str, fields: Fields, wrapped: bool) -> dict[str, bytes]:
    folder = os.path.dirname(os.path.abspath(path))
    # Another skill's evals/evals.json is relative to that skill.
    owner = os.path.dirname(folder) if os.path.basename(folder) == "evals" else reading.skill_root
    bases = [owner, reading.skill_root, folder] if wrapped else [folder]
    files: dict[str, bytes] = {}
    for written in fields.texts("files"):
        relative = posixpath.normpath(written.strip().replace("\\", "/"))
        candidates = [os.path.join(base, relative) for base in bases]
        source = next(filter(os.path.lexists, candidates), None)
        with within(f"input `{written}`"):
            if source is None:
                base = "the skill's folder" if wrapped else "the test file's folder"
                raise SkillEvalError(f"it does not exist. The path is relative to {base}.")
            # A prompt that gives the whole path should find the file there.
            is_named = wrapped and relative in fields.text("prompt") and relative[0] not in "./"
            name = relative if is_named else posixpath.basename(relative)
            for name_in_workspace, data in reading.inputs(source, name, [path]):
                add_input(files, name_in_workspace, data)
    return files
