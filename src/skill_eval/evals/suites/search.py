"""Where tests are kept, and which format each place holds."""

import glob
import os
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from skill_eval.base.errors import SkillEvalError
from skill_eval.base.local_paths import is_inside
from skill_eval.evals.suites.files import Reading
from skill_eval.evals.suites.markdown import find_markdown_tests
from skill_eval.evals.suites.plugin_eval import CASE_FILES, find_case_folders, is_case
from skill_eval.evals.suites.queries import holds_queries
from skill_eval.skill.discovery import is_skill_folder

MARKDOWN_FOLDERS = ("tests", "test", "__tests__")
_QUERY_FILES = (("eval_queries.json",), ("train_queries.json", "validation_queries.json"))


class Found(NamedTuple):
    form: Literal["json", "markdown", "case folders"]
    path: str  # the file or folder to name to the user
    members: list[str]  # the files or case folders to read


def named_file(path: str) -> Found:
    folder = os.path.dirname(path) or os.curdir
    if os.path.basename(path) in CASE_FILES and is_case(folder):
        return Found("case folders", folder, [folder])
    return Found("markdown" if path.lower().endswith(".md") else "json", path, [path])


def find_cases(reading: Reading, folder: str) -> Iterator[Found]:
    """Each set of cases in a skill or a test folder, the preferred one first."""
    evals = os.path.join(folder, "evals")
    for place in (evals, folder):
        if os.path.lexists(path := os.path.join(place, "evals.json")):
            yield Found("json", path, [path])
    place = evals if is_skill_folder(folder) or os.path.isdir(evals) else folder
    if cases := find_case_folders(reading, place):
        yield Found("case folders", place, cases)
    if _may_hold_tests(reading, path := os.path.join(folder, "skill_meta.json")):
        yield Found("json", path, [path])
    yield from _find_markdown(reading, folder)


def find_queries(reading: Reading, folder: str) -> Iterator[Found]:
    for place in (os.path.join(folder, "evals"), folder):
        for names in _QUERY_FILES:
            paths = [os.path.join(place, name) for name in names]
            if paths := list(filter(os.path.lexists, paths)):
                yield Found("json", place if paths[1:] else paths[0], paths)
    yield from _find_markdown(reading, folder)
    # skill-creator sets no name for this file, so its users have many.
    wrapped = []  # a plain list, which is the form that it writes, comes first
    for path in sorted(glob.glob(os.path.join(glob.escape(folder), "evals", "*.json"))):
        if holds_queries(data := _json_or_none(reading, path)):
            if isinstance(data, list):
                yield Found("json", path, [path])
            else:
                wrapped.append(Found("json", path, [path]))
    yield from wrapped


def _json_or_none(reading: Reading, path: str) -> object:
    with suppress(SkillEvalError):
        return reading.json(path)
    return None


def _find_markdown(reading: Reading, folder: str) -> Iterator[Found]:
    for place in [*(os.path.join(folder, name) for name in MARKDOWN_FOLDERS), folder]:
        if tests := find_markdown_tests(reading, place, among_documents=is_skill_folder(place)):
            yield Found("markdown", place, tests)


def _may_hold_tests(reading: Reading, path: str) -> bool:
    """upskill writes this file for every skill, with or without tests."""
    with suppress(SkillEvalError):
        data = reading.json(path)
        return not isinstance(data, dict) or bool(data.get("tests"))
    return os.path.lexists(path)


def sources_of(found: Found, skill_root: str) -> list[str]:
    """A folder that is there for tests is hidden whole, as answers may lie beside them."""
    folder = found.path if os.path.isdir(found.path) else os.path.dirname(found.path)
    is_for_tests = os.path.basename(folder) in ("evals", *MARKDOWN_FOLDERS)
    paths = [folder] if is_for_tests and not is_inside(skill_root, folder) else []
    # A test file may be a link to another file of the skill, which has to be hidden as well.
    paths += [*found.members, *map(os.path.realpath, found.members)]
    return list(dict.fromkeys(map(os.path.abspath, paths)))
