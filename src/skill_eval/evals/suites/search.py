"""Where tests are kept, and which format each place holds."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple

from skill_eval.base.errors import SkillEvalError
from skill_eval.base.local_paths import is_inside
from skill_eval.evals.suites.files import DATA_SUFFIXES, Reading, entries
from skill_eval.evals.suites.markdown import find_markdown_tests
from skill_eval.evals.suites.plugin_eval import CASE_FILES, find_case_folders, is_case
from skill_eval.evals.suites.shapes import holds_only_queries, holds_tests, lists_tasks
from skill_eval.evals.suites.task_folders import TASK_FILES, is_task
from skill_eval.skill.discovery import is_skill_folder
from skill_eval.skill.tool_folders import is_tool_folder

MARKDOWN_FOLDERS = ("tests", "test", "__tests__")
EVAL_FOLDERS = ("evals", "eval", "evaluations", "evaluation", ".evals")
TEST_FOLDERS = (*EVAL_FOLDERS, *MARKDOWN_FOLDERS, "benchmark", "benchmarks")

_QUERY_FILES = (("eval_queries.json",), ("train_queries.json", "validation_queries.json"))
_SUITE_FILES = ("evals.json", "evals.jsonl", "evals.yaml", "evals.yml", "eval.yaml", "eval.yml")
_TRIGGER_FILES = ("trigger_tests.yaml", "trigger_tests.yml")
_NOT_TESTS = re.compile(
    r"files|fixtures?|inputs?|outputs?|results?|runs|mocks|baselines|lifecycle|snapshots"
    r"|environment|node_modules|iteration-\d+|.*-workspace"
)
_HAS_A_PROMPT = re.compile(r"""(?m)(?:^|[\s{"'-])(?:prompt|question|query)["']?\s*:""")
_MAY_BE_TESTS = re.compile(
    r"(?i)assert|expect|trigger|should|rubric|grade|criteria|check|truth|task"
)
_DEPTH = 3


class Found(NamedTuple):
    form: Literal["documents", "queries", "markdown", "case folders", "task folders"]
    path: str  # the file or folder to name to the user
    members: list[str]  # the files or case folders to read
    is_shared: bool = False  # it is for other skills too


def named_file(path: str) -> Found:
    folder, name = os.path.dirname(path) or os.curdir, os.path.basename(path)
    if name in CASE_FILES and is_case(folder):
        return Found("case folders", folder, [folder])
    if name in TASK_FILES and is_task(folder):
        return Found("task folders", folder, [folder])
    if path.lower().endswith(".md"):
        return Found("markdown", path, [path])
    beside = [os.path.join(folder, each) for each in _TRIGGER_FILES if name.startswith("eval.y")]
    return Found("documents", path, [path, *filter(os.path.lexists, beside)])


def find_tests(reading: Reading, folder: str) -> Iterator[Found]:
    """Each set of tests in a skill or a test folder, the preferred one first."""
    evals, is_skill = os.path.join(folder, "evals"), is_skill_folder(folder)
    for place in (evals, folder):
        for names in _QUERY_FILES:
            if paths := [p for name in names if os.path.lexists(p := os.path.join(place, name))]:
                yield Found("queries", place if paths[1:] else paths[0], paths)
    for place in (evals, folder):
        if os.path.lexists(path := os.path.join(place, "evals.json")):
            yield named_file(path)
    place = evals if is_skill or os.path.isdir(evals) else folder
    if cases := find_case_folders(reading, place):
        yield Found("case folders", place, cases)
    if _may_hold_tests(reading, path := os.path.join(folder, "skill_meta.json")):
        yield named_file(path)
    for place in [*(os.path.join(folder, name) for name in MARKDOWN_FOLDERS), folder]:
        if tests := find_markdown_tests(reading, place, among_documents=is_skill_folder(place)):
            yield Found("markdown", place, tests)
    places = [os.path.join(folder, name) for name in TEST_FOLDERS]
    has_parts = is_skill or folder == reading.skill_root or os.path.isdir(evals)
    for place in places if has_parts else [folder]:
        yield from scan(reading, place)
    for name in _SUITE_FILES[1:4] if is_skill else ():
        if os.path.lexists(path := os.path.join(folder, name)):
            yield named_file(path)


def scan(
    reading: Reading, folder: str, wanted: Callable[[str, Any], bool] = lambda *_: True
) -> Iterator[Found]:
    """The tests in a tree, known by their content. `wanted` is asked of each file and folder."""
    for_evals = not {*EVAL_FOLDERS}.isdisjoint(os.path.abspath(folder).split(os.sep)[-2:])
    surely = not for_evals and folder not in reading.allowed  # which the user named
    groups: dict[Any, list[str]] = {"task folders": [], "documents": [], "queries": []}
    for path in _candidates(reading, folder, wanted, _DEPTH):
        if os.path.isdir(path):
            groups["task folders"].append(path)
            continue
        name, data = os.path.basename(path), None
        if surely and name not in _SUITE_FILES and not _mentions(reading, path, _MAY_BE_TESTS):
            continue  # not worth parsing
        try:
            data = reading.data(path)
            is_test = holds_tests(data, surely=surely and name not in _SUITE_FILES)
        except SkillEvalError:  # reading it as a test will say what is wrong
            is_test = name in _SUITE_FILES or (
                not surely and _mentions(reading, path, _HAS_A_PROMPT)
            )
        if not (is_test or (for_evals and name in _SUITE_FILES)) or not wanted(path, data):
            continue
        if name in _SUITE_FILES or lists_tasks(data):
            yield named_file(path)
        else:
            groups["queries" if holds_only_queries(data) else "documents"].append(path)
    for form, paths in groups.items():
        if paths:
            yield Found(form, folder if paths[1:] else paths[0], paths)


def _candidates(
    reading: Reading, folder: str, wanted: Callable[[str, Any], bool], depth: int
) -> Iterator[str]:
    """Data files, those with a suite's usual name first, and task folders."""
    if not os.path.isdir(folder) or not reading.may_read(folder) or is_case(folder):
        return
    if is_task(folder):
        yield folder
        return
    paths = {os.path.basename(path): path for path in entries(folder)}
    is_waza = not paths.keys().isdisjoint(_SUITE_FILES[-2:])  # the rest are its tasks and inputs
    taken = {name for names in (*_QUERY_FILES, _TRIGGER_FILES * is_waza) for name in names}
    for name in sorted(paths, key=lambda name: (*_SUITE_FILES, name).index(name)):
        path = paths[name]
        if not os.path.isdir(path):
            if name.lower().endswith(DATA_SUFFIXES) and name not in taken:
                yield path
        elif depth and not (is_waza or _NOT_TESTS.fullmatch(name) or os.path.islink(path)):
            is_other = is_tool_folder(path) or is_skill_folder(path)
            if not is_other and wanted(path, None):
                yield from _candidates(reading, path, wanted, depth - 1)


def _mentions(reading: Reading, path: str, words: re.Pattern[str]) -> bool:
    with suppress(SkillEvalError):
        return bool(words.search(reading.document(path).text))
    return False


def _may_hold_tests(reading: Reading, path: str) -> bool:
    """upskill writes this file for every skill, with or without tests."""
    with suppress(SkillEvalError):
        data = reading.data(path)
        return not isinstance(data, dict) or bool(data.get("tests"))
    return os.path.lexists(path)


def sources_of(found: Found, skill_root: str) -> list[str]:
    """A folder that is there for tests is hidden whole, as answers may lie beside them."""
    place = Path(os.path.abspath(found.path))
    inner = [each for each in place.parents if is_inside(str(each), skill_root)]
    folders = [str(each) for each in (place, place.parent, *inner) if each.name in TEST_FOLDERS]
    paths = [folder for folder in folders if not is_inside(skill_root, folder)][:1]
    # A test file may be a link to another file of the skill, which has to be hidden as well.
    paths += [*found.members, *map(os.path.realpath, found.members)]
    return list(dict.fromkeys(map(os.path.abspath, paths)))
