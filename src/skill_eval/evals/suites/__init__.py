"""Read a skill's tests in any format. Every fault is found here, before a model is called."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.cases import Case, Query, Suite
from skill_eval.evals.suites.evals_json import read_evals
from skill_eval.evals.suites.fields import refuse_duplicates, within, wrong_type
from skill_eval.evals.suites.files import Reading
from skill_eval.evals.suites.markdown import markdown_files, read_markdown_test
from skill_eval.evals.suites.plugin_eval import read_case_folders
from skill_eval.evals.suites.queries import distinct, read_query_list
from skill_eval.evals.suites.search import Found, find_cases, find_queries, named_file, sources_of
from skill_eval.evals.suites.upskill import read_upskill
from skill_eval.skill.discovery import is_skill_folder

_MARKDOWN_PLACES = "Markdown tests in tests/, test/, __tests__/ and the folder itself"
_CASE_PLACES = f"evals/evals.json, case folders in evals/, skill_meta.json, and {_MARKDOWN_PLACES}"
_QUERY_PLACES = f"evals/eval_queries.json, other lists of queries in evals/, and {_MARKDOWN_PLACES}"
_ALSO = "{} also holds tests, which are read only if named."


class NoTestsError(SkillEvalError):
    """The skill has no tests of the kind that was asked for."""


def read_cases(skill_root: str, path: str | None = None, *, or_queries: bool = False) -> Suite:
    """At least one case, from a file or folder, or else from wherever the skill keeps them.

    With `or_queries`, Markdown trigger tests alone will do.
    """
    reading = _start(skill_root, path)
    place = path or skill_root
    candidates = list(find_cases(reading, place)) if os.path.isdir(place) else [named_file(place)]
    for index, found in enumerate(candidates):
        reading.notes.clear()
        dialect, cases, queries = _read(reading, found)
        if cases or (or_queries and queries):
            reading.notes += (_ALSO.format(other.path) for other in candidates[index + 1 :])
            return _suite(reading, found, dialect, cases, queries)
    raise _nothing_found("test cases", _CASE_PLACES, skill_root, path, reading.notes)


def read_queries(skill_root: str, path: str | None = None) -> Suite:
    """At least one trigger query, found in the same way."""
    reading = _start(skill_root, path)
    place = path or skill_root
    candidates = find_queries(reading, place) if os.path.isdir(place) else iter([named_file(place)])
    for found in candidates:
        reading.notes.clear()
        dialect, queries = "queries", []
        if found.form == "json":
            for file in found.members:
                with within(file):
                    queries += read_query_list(reading.json(file))
        else:
            dialect, _, queries = _read(reading, found)
        if queries:
            others = (each for each in candidates if not {*each.members} <= {*found.members})
            unread = (each.path for each in others if _holds_queries(reading, each))
            reading.notes += map(_ALSO.format, dict.fromkeys(unread))
            return _suite(reading, found, dialect, [], queries)
    raise _nothing_found("trigger queries", _QUERY_PLACES, skill_root, path, [])


def _holds_queries(reading: Reading, found: Found) -> bool:
    with suppress(SkillEvalError):
        return found.form == "json" or bool(_read(replace(reading, notes=[]), found)[2])
    return False


def every_test_source(skill_root: str) -> tuple[str, ...]:
    """The absolute paths of all that holds a skill's tests, in every format, sound or not."""
    reading = Reading(skill_root, (skill_root,))
    evals = os.path.abspath(os.path.join(skill_root, "evals"))
    sources = [evals] if os.path.lexists(evals) else []
    for find in (find_queries, find_cases):
        with suppress(OSError, ValueError, RecursionError):
            for found in find(reading, skill_root):
                sources += sources_of(found, skill_root)
    return tuple(dict.fromkeys(sources))


def _start(skill_root: str, path: str | None) -> Reading:
    if not path:
        return Reading(skill_root, (skill_root,))
    if not os.path.exists(path):
        raise SkillEvalError(f"{path}: there is no such test file or folder.")
    folder = os.path.abspath(path if os.path.isdir(path) else os.path.dirname(path))
    parent = os.path.dirname(folder)
    owner = [parent] if os.path.basename(folder) == "evals" and is_skill_folder(parent) else []
    return Reading(skill_root, (skill_root, path, folder, *owner))


def _read(reading: Reading, found: Found) -> tuple[str, list[Case], list[Query]]:
    if found.form == "case folders":
        return "plugin-eval", read_case_folders(reading, found.members), []
    if found.form == "json":
        with within(found.path):
            return *_read_json(reading, found.path), []
    cases, queries = [], []
    for file in found.members:
        with within(file):
            test = read_markdown_test(reading, file)
        if isinstance(test, Case):
            cases.append(test)
        else:
            queries += test
    reading.notes += _skipped_documents(found)
    return "skillmark", cases, queries


def _skipped_documents(found: Found) -> Iterator[str]:
    for file in [] if is_skill_folder(found.path) else markdown_files(found.path):
        if file not in found.members:
            yield f"{file} is not read as a test, as it lacks a `name` and a Prompt heading."


def _read_json(reading: Reading, path: str) -> tuple[str, list[Case]]:
    data: Any = reading.json(path)
    keys = data if isinstance(data, dict) else ()
    wrapper = next((key for key in ("evals", "cases", "tests") if key in keys), None)
    items = data[wrapper] if wrapper else data
    if not isinstance(items, list):
        expected = "a list of cases" + ("" if wrapper else ", or an object with one under `evals`")
        raise wrong_type(f"`{wrapper}`" if wrapper else "the file", items, expected)
    if not items:
        raise SkillEvalError("it has no cases. Add some.")
    used = {key for item in items if isinstance(item, dict) for key in item}
    if "should_trigger" in used and not used & {"prompt", "input"}:
        raise SkillEvalError("it holds trigger queries, not cases. Use `skill-eval trigger`.")
    if "prompt" not in used and ("input" in used or wrapper in ("cases", "tests")):
        return "upskill", read_upskill(reading, items)
    dialect = "skill-creator" if "expectations" in used else "agentskills" if wrapper else "evals"
    return dialect, read_evals(reading, path, items, wrapped=bool(wrapper))


def _suite(
    reading: Reading, found: Found, dialect: str, cases: list[Case], queries: list[Query]
) -> Suite:
    with within(found.path):
        refuse_duplicates((case.id for case in cases), "cases are named")
        kept = distinct(queries, reading.notes)
    sources = tuple(sources_of(found, reading.skill_root))
    return Suite(found.path, dialect, tuple(cases), kept, tuple(reading.notes), sources)


def _nothing_found(
    what: str, places: str, skill_root: str, path: str | None, notes: list[str]
) -> SkillEvalError:
    reasons = "".join(f"\n  {note}" for note in notes)
    if path:
        looked = f" Looked for {places}." if os.path.isdir(path) else ""
        return SkillEvalError(f"{path}: it holds no {what} that can be run.{looked}{reasons}")
    advice = f"Run `skill-eval init {skill_root}` to start some."
    return NoTestsError(f"{skill_root}: no {what}. Looked for {places}. {advice}{reasons}")
