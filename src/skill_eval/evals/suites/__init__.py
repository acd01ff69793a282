"""Read a skill's tests in any format. Every fault is found here, before a model is called."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from skill_eval.base.errors import SkillEvalError
from skill_eval.base.local_paths import is_inside
from skill_eval.base.wording import first_few
from skill_eval.evals.cases import Case, Filter, Suite
from skill_eval.evals.suites.case_commands import kept_from_agent
from skill_eval.evals.suites.case_reader import LEFT_OUT, Tests
from skill_eval.evals.suites.documents import read_tests
from skill_eval.evals.suites.fields import refuse_duplicates, within
from skill_eval.evals.suites.files import Reading
from skill_eval.evals.suites.markdown import markdown_files, read_markdown_test
from skill_eval.evals.suites.outside import find_outside, skills_of_test, trees_around
from skill_eval.evals.suites.plugin_eval import read_case_folders
from skill_eval.evals.suites.queries import distinct
from skill_eval.evals.suites.routing import Names
from skill_eval.evals.suites.search import Found, find_tests, named_file, sources_of
from skill_eval.evals.suites.task_folders import TASK_FILES, task_as_case
from skill_eval.skill.discovery import is_skill_folder

_PLACES = (
    "evals/ and tests/ in the skill, its plugin's evals/, "
    "and a folder with its name in the repository's evals/ or tests/"
)


class NoTestsError(SkillEvalError):
    """The skill has no tests of the kind that was asked for."""


def filtered(suite: Suite, wanted: Filter, *, cases: bool) -> Suite:
    """At least one case, or else one query."""
    kept = suite.only(wanted)
    if not (kept.cases if cases else kept.queries):
        names = [each.id for each in suite.cases] if cases else []
        known = f" Its cases are {first_few(names, 8)}." * bool(names)
        raise NoTestsError(f"{suite.path}: no test fits --case and --tag.{known}")
    return kept


def read_cases(skill_root: str, path: str | None = None, *, or_queries: bool = False) -> Suite:
    """At least one case, from a file or folder, or else from wherever the skill keeps them.

    With `or_queries`, Markdown trigger tests alone will do.
    """
    return _first(skill_root, path, wants_cases=True, or_queries=or_queries)


def read_queries(skill_root: str, path: str | None = None) -> Suite:
    """At least one trigger query, found in the same way."""
    return _first(skill_root, path, wants_cases=False, or_queries=True)


def find_suites(skill_root: str, path: str | None = None) -> list[tuple[Reading, Found]]:
    """Each set of tests, the preferred one first, with what it may be read from."""
    if path and not os.path.exists(path):
        raise SkillEvalError(f"{path}: there is no such test file or folder.")
    trees = trees_around(skill_root)
    if path:
        folder = os.path.abspath(path if os.path.isdir(path) else os.path.dirname(path))
        parent = os.path.dirname(folder)
        owner = [parent] if os.path.basename(folder) == "evals" and is_skill_folder(parent) else []
        around = [tree for tree in trees if is_inside(folder, tree)]
        reading = Reading(skill_root, (skill_root, path, folder, *owner, *around))
        listed = find_tests(reading, path) if os.path.isdir(path) else [named_file(path)]
        suites = [(reading, found) for found in listed]
    else:
        reading, names = Reading(skill_root, (skill_root,)), Names(skill_root)
        suites = [(reading, found) for found in find_tests(reading, skill_root)]
        for tree in trees:
            reading = Reading(skill_root, (skill_root, os.path.join(tree, "")))
            suites += [(reading, found) for found in find_outside(reading, names, tree)]
    first = {tuple(found.members): (reading, found) for reading, found in reversed(suites)}
    return [each for each in suites if first[tuple(each[1].members)][1] is each[1]]


def every_test_source(skill_root: str) -> tuple[str, ...]:
    """The absolute paths of all that holds tests in a skill, in every format, sound or not."""
    evals = os.path.abspath(os.path.join(skill_root, "evals"))
    sources = [evals] if os.path.lexists(evals) else []
    with suppress(OSError, ValueError, RecursionError):
        for found in find_tests(Reading(skill_root, (skill_root,)), skill_root):
            sources += sources_of(found, skill_root)
    return tuple(dict.fromkeys(sources))


def _first(skill_root: str, path: str | None, *, wants_cases: bool, or_queries: bool) -> Suite:
    suites = find_suites(skill_root, path)
    lists = [each for each in suites if each[1].form == "queries"]
    others = [each for each in suites if each not in lists]
    if not wants_cases:  # what was written as queries comes before the labels of cases
        lists += [each for each in others if each[1].form == "markdown"]
        others = [each for each in others if each not in lists]
    candidates = others if wants_cases else [*lists, *others]
    passed_over: list[Suite] = []
    for index, (reading, found) in enumerate(candidates):
        suite = _read(reading, found, wants_cases)
        will_do = or_queries and (not wants_cases or found.form == "markdown")
        if (wants_cases and suite.cases) or (will_do and suite.queries):
            rest = [each for each in candidates[index + 1 :] if _holds(*each, wants_cases)]
            notes = [_unread_note(each) for _, each in rest]
            return replace(suite, notes=(*suite.notes, *notes))
        passed_over.append(suite)
    # Advice names only a command that will then work.
    other_kind = [
        found.path for reading, found in suites if _holds(reading, found, not wants_cases, False)
    ]
    raise _nothing_found(skill_root, path, wants_cases, other_kind, passed_over)


def _unread_note(found: Found) -> str:
    """Loose files are named singly, as their folder would lead back to the suite that was read."""
    names = found.members if found.form in ("documents", "queries") else [found.path]
    verb = "hold" if names[1:] else "holds"
    return f"{first_few(names, 8)} also {verb} tests, which are read only if named."


def _holds(reading: Reading, found: Found, cases: bool, if_unsound: bool = True) -> bool:
    with suppress(SkillEvalError):
        suite = _read(reading, found, cases)
        return bool(suite.cases if cases else suite.queries)
    return if_unsound


def _read(blank: Reading, found: Found, wants_cases: bool) -> Suite:
    reading = Reading(blank.skill_root, blank.allowed, wants_cases)
    names = Names(reading.skill_root)
    tests = Tests(names, list(found.members), found.is_shared, is_several=bool(found.members[1:]))
    for owner in filter(is_skill_folder, reading.allowed[1:]):  # whose tests these are
        names.others_for_it |= Names(owner).own
    if found.form == "task folders":
        tests.dialect, tests.is_several = "task-folders", False
        tests.private = [f"{each}/{name}" for each in found.members for name in TASK_FILES]
    if found.form == "markdown":
        _read_markdown(reading, tests, found)
    for path in () if found.form == "markdown" else found.members:
        cases, asked = len(tests.cases), len(tests.queries)
        _read_member(reading, tests, found, path)
        if found.is_shared and names.siblings and not skills_of_test(reading, names, path):
            tests.cases[cases:] = [replace(c, is_for_plugin=True) for c in tests.cases[cases:]]
            tests.queries[asked:] = [
                replace(query, acceptable_skills=tuple(sorted(names.siblings)), is_for_plugin=True)
                for query in tests.queries[asked:]
            ]
    notes = reading.notes if not wants_cases or found.form == "markdown" else []
    with within(found.path):
        refuse_duplicates((case.id for case in tests.cases), "cases are named")
        queries = distinct(tests.queries, notes, of_cases=tests.has_checks)
    if found.is_shared and tests.cases:
        reading.notes.append(f"{found.path} is outside the skill, and may test others too.")
    if reading.settings:
        reading.notes.append(f"flags take the place of these: {', '.join(reading.settings)}.")
    sources = [*sources_of(found, reading.skill_root), *map(os.path.abspath, tests.private)]
    sources += kept_from_agent(reading, sources)
    return Suite(
        found.path,
        tests.dialect,
        tuple(tests.cases),
        queries,
        (*dict.fromkeys(reading.notes), *reading.gaps),
        tuple(dict.fromkeys(sources)),
        tuple(reading.gaps),
        tuple(name.strip("`") for name in reading.lacking.get(LEFT_OUT, ())),
    )


def _read_member(reading: Reading, tests: Tests, found: Found, path: str) -> None:
    if found.form == "case folders":
        read_case_folders(reading, tests, [path])
        return
    with within(path):
        if found.form != "task folders":
            read_tests(reading, tests, path, reading.data(path), found.form == "queries")
        elif reading.wants_cases:
            case = task_as_case(reading, path)
            read_tests(reading, tests, os.path.join(path, TASK_FILES[0]), case)


def _read_markdown(reading: Reading, tests: Tests, found: Found) -> None:
    tests.dialect = "skillmark"
    for file in found.members:
        with within(file):
            test = read_markdown_test(reading, file)
        if isinstance(test, Case):
            tests.cases.append(test)
        else:
            tests.queries += test
    reading.notes += _skipped_documents(found)


def _skipped_documents(found: Found) -> Iterator[str]:
    for file in [] if is_skill_folder(found.path) else markdown_files(found.path):
        if file not in found.members:
            yield f"{file} is not read as a test, as it lacks a `name` and a Prompt heading."


def _nothing_found(
    skill_root: str, path: str | None, wants_cases: bool, other_kind: list[str], read: list[Suite]
) -> SkillEvalError:
    what = "test cases" if wants_cases else "trigger queries"
    reasons = "".join(f"\n  {note}" for suite in read for note in suite.notes)
    unrunnable = [suite.path for suite in read if any(LEFT_OUT in gap for gap in suite.gaps)]
    if unrunnable:
        return SkillEvalError(f"{unrunnable[0]}: it holds no {what} that can be run.{reasons}")
    if other_kind and wants_cases:
        advice = f"{other_kind[0]} holds trigger queries, not cases. Use `skill-eval trigger`, "
        advice += "or add cases with `assertions` to evals/evals.json."
    elif other_kind:
        advice = f"The cases in {other_kind[0]} have no `should_trigger` or `expected_skill`. "
        advice += "Add one to each, or list queries in evals/eval_queries.json."
    elif path:
        advice = ""
    else:
        advice = f"Looked for {_PLACES}. Run `skill-eval init {skill_root}` to start some."
    if path:
        return SkillEvalError(
            f"{path}: it holds no {what} that can be run. {advice}".strip() + reasons
        )
    return NoTestsError(f"{skill_root}: no {what}. {advice}{reasons}")
