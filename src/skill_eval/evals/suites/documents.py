"""One reader for tests in JSON, JSON Lines and YAML, whichever tool they were written for."""

import csv
import glob
import io
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.checks.actions import as_text
from skill_eval.evals.suites import keys
from skill_eval.evals.suites.case_reader import (
    VARIABLE,
    CaseReader,
    Source,
    Tests,
    note_run_settings,
)
from skill_eval.evals.suites.fields import within, wrong_type
from skill_eval.evals.suites.files import Reading, entries
from skill_eval.evals.suites.keys import NO_MACHINE, NOT_UNDERSTOOD, Keys, as_list
from skill_eval.evals.suites.routing import bare
from skill_eval.evals.suites.shapes import (
    case_objects,
    cases_key,
    flattened,
    holds_only_queries,
    listed,
    lists_queries,
)
from skill_eval.evals.suites.upskill import is_upskill, read_upskill

_NVIDIA = {"question", "ground_truth", "expected_skill", "expected_script"}


def read_tests(
    reading: Reading, tests: Tests, path: str, data: Any, are_queries: bool = False
) -> None:
    """Add the cases and queries of one file to `tests`."""
    if not isinstance(data, list | dict):
        raise wrong_type("the file", data, "a case, or a list of them")
    wrapper = cases_key(data)
    has_head = isinstance(data, dict) and (wrapper or "tasks_from" in data or lists_queries(data))
    top = Keys(data if has_head else {})
    items = listed(top.left.pop(wrapper)) if wrapper else [] if has_head else as_list(data)
    if not isinstance(items, list):
        raise wrong_type(f"`{wrapper}`", items, "a list of cases")
    if is_upskill(items):
        stem = f"{_stem(path)}/" * tests.is_several
        tests.dialect = tests.dialect or "upskill"
        tests.cases += read_upskill(reading, items, stem) if reading.wants_cases else []
        return
    are_queries |= holds_only_queries(data) and not top.has(*keys.CHECKS)
    dialect = "queries" if are_queries else _dialect(top, wrapper, items)
    tests.dialect = tests.dialect or dialect
    folder = os.path.dirname(os.path.abspath(path))
    source = Source(reading, tests, folder, dialect, wrapper, isinstance(data, list))
    _Document(source, path, top, items, is_one_case=not has_head and isinstance(data, dict)).read()


def _dialect(top: Keys, wrapper: str | None, items: list[Any]) -> str:
    used = {key for case in case_objects(items) for key in case.left}
    is_task = any(isinstance(item, dict) and "inputs" in item for item in items)
    if is_task or top.has("tasks_from") or (wrapper == "tasks" and not used - {"task_files"}):
        return "waza"
    if wrapper in ("scenarios", "expects"):
        return "steps" if wrapper == "expects" else "scenarios"
    if used & _NVIDIA:
        return "skill-evaluator"
    if "expectations" in used:
        return "skill-creator"
    return "agentskills" if wrapper else "evals"


def _stem(path: str) -> str:
    return os.path.splitext(os.path.basename(path))[0]


@dataclass
class _Document:
    source: Source
    path: str
    top: Keys  # all but the cases
    items: list[Any]
    is_one_case: bool

    def read(self) -> None:
        source, top, reading = self.source, self.top, self.source.reading
        top.add(top.take_if(dict, "config", "defaults") or {})
        source.variables = {k: as_text(v) for k, v in (top.take_if(dict, "inputs") or {}).items()}
        source.graders = [(key, item) for key in keys.CHECKS for item in as_list(top.find(key)[1])]
        source.timeout = top.take(float, *keys.TIMEOUT)
        source.preloads = top.take(bool, "inject_skill_body") is not False
        source.instruction_files = top.texts("instruction_files")
        shared = {key: top.left.pop(key, None) for key in keys.FOR_EVERY_CASE}
        self._read_names()
        self._read_machine()
        items = [*self._listed_queries(), *self._items()]
        are_queries = source.dialect == "queries"
        if not items and (reading.wants_cases or are_queries):
            raise SkillEvalError(f"it has no {'queries' if are_queries else 'cases'}. Add some.")
        for number, (path, item) in enumerate(items, 1):
            place = "" if path == self.path else f"{os.path.relpath(path, source.folder)}: "
            with within(f"{place}item {number}"):
                case = flattened(item, shared)
                name = self._name(case, number, path)
            with within(f"query {number}" if are_queries else f"{place}case `{name}`"):
                if case.take(bool, "enabled") is False or case.take_if(bool, "skip", "disabled"):
                    reading.notes.append(f"case `{name}` is switched off.")
                else:
                    CaseReader(source, name, path, case).read()
        note_run_settings(reading, top)
        for key in top.unread:
            reading.lacks(NOT_UNDERSTOOD, f"`{key}`")

    def _read_names(self) -> None:
        names, named = self.source.tests.names, self.top.texts(*keys.SKILL)
        if len(named) == 1 and not self.source.tests.is_shared:
            names.others_for_it.add(bare(named[0]))
        labels = (c.left.get(k) for c in case_objects(self.items) for k in keys.EXPECTED_SKILL)
        expected = [label for label in labels if isinstance(label, str)]
        for name in () if self.source.tests.is_shared else sorted(names.former(expected)):
            names.others_for_it.add(name)
            self.source.reading.notes.append(
                f"`{name}` is taken to be this skill, under an older name."
            )

    def _read_machine(self) -> None:
        """The first platform that the file lists fills in its variables."""
        source, reading = self.source, self.source.reading
        resources = self.top.left.get("resources")
        platforms = resources.get("platforms") if isinstance(resources, dict) else None
        platforms = platforms or self.top.left.get("platforms")
        if platforms and isinstance(platforms, dict | list):
            first = next(iter(platforms))
            about = platforms[first] if isinstance(platforms, dict) else None
            modes = as_list(about.get("modes")) if isinstance(about, dict) else []
            source.variables |= {"platform": as_text(first), "repo_root": "."}
            source.variables |= {"mode": as_text(modes[0])} if modes else {}
        needs = [f"`{key}`" for key in self.top.drop(("resources", "platforms", "deploy_mode"))]
        needs += ["`env`"] * bool(self.top.take_if(str, "env"))
        beside = {os.path.basename(path) for path in entries(source.folder)}
        if source.dialect == "skill-evaluator" and reading.wants_cases:
            needs += [f"{name}/" for name in sorted(beside & {"environment", "harbor"})]
            for name in sorted(beside & {"grader.py", "grader.sh"}):
                reading.lacks("these graders are not run", name)
            for name in sorted(beside & {"config.yml", "config.yaml"}):
                with within(name):
                    text = reading.document(os.path.join(source.folder, name)).text
                asked = re.findall(r"(?m)^ +(pre_agent_setup|setup_commands|runtime_env):", text)
                needs += [f"`{key}` in {name}" for key in asked]
                reading.settings[name] = None
        for need in needs if reading.wants_cases else ():
            reading.lacks(NO_MACHINE, need)

    def _listed_queries(self) -> Iterator[tuple[str, Any]]:
        for should_trigger, names in keys.QUERY_LISTS.items():
            for item in self.top.take_if(list, *names) or ():
                given = item if isinstance(item, dict) else {"prompt": item}
                yield self.path, {"should_trigger": should_trigger, **given}

    def _items(self) -> Iterator[tuple[str, Any]]:
        """Each case, with the file that it is in."""
        if table := self.top.take(str, "tasks_from"):
            with within(table):
                yield from self._rows(os.path.join(self.source.folder, table))
            return
        seen: set[str] = set()
        for item in self.items:
            is_listing = isinstance(item, dict) and "task_files" in item
            if not is_listing and not (isinstance(item, str) and self.source.wrapper == "tasks"):
                yield self.path, item
                continue
            for pattern in Keys(item).texts("task_files") if is_listing else [item]:
                if not (paths := _task_files(self.source.folder, pattern)):
                    raise SkillEvalError(f"no task file in the suite's folder matches `{pattern}`.")
                for path in [path for path in paths if path not in seen]:
                    seen.add(path)
                    self.source.tests.private.append(path)
                    with within(os.path.relpath(path, self.source.folder)):
                        tasks = as_list(self.source.reading.data(path))
                    yield from ((path, task) for task in tasks)

    def _rows(self, path: str) -> Iterator[tuple[str, Any]]:
        """A column is a variable if the prompt uses it, and else a key of the case."""
        self.source.tests.private.append(path)
        text = self.source.reading.document(path).text
        delimiter = max(",;\t", key=text.partition("\n")[0].count)
        try:
            rows = list(csv.DictReader(io.StringIO(text), delimiter=delimiter, restkey="extra"))
        except csv.Error as error:
            raise SkillEvalError(f"not valid CSV: {error}.") from None
        span = self.top.find("range")[1] or [1, len(rows)]
        if not isinstance(span, list) or list(map(type, span)) != [int, int]:
            raise wrong_type("`range`", span, "the first and the last row, as in [1, 10]")
        used = {name for row in rows for name in VARIABLE.findall(row.get("prompt") or "")}
        for number, row in enumerate(rows, 1):
            cells = {key: cell for key, cell in row.items() if isinstance(cell, str) and cell}
            if cells and span[0] <= number <= span[1]:
                case: dict[str, Any] = {"id": cells.get("name", f"row-{number}")}
                for key in cells.keys() - used:
                    is_flag = cells[key].lower() in ("true", "false")
                    case[key] = cells[key].lower() == "true" if is_flag else cells[key]
                yield self.path, {**case, "vars": {k: row[k] or "" for k in used & row.keys()}}

    def _name(self, case: Keys, number: int, path: str) -> str:
        key, given = case.find("id", "eval_id", "case_id", "test_id", "scenario_id")
        if given is not None and (type(given) not in (int, str) or not str(given).strip()):
            raise wrong_type(f"`{key}`", given, "a name or a whole number")
        stem = _stem(path)
        is_alone = self.is_one_case or path != self.path
        title = case.take_if(str, "name", "eval_name", "title") or (stem if is_alone else number)
        name = str(title if given is None else given)
        if self.source.tests.is_several and self.source.dialect != "waza" and name != stem:
            name = f"{stem}/{name}"
        is_taken = given is None and any(each.id == name for each in self.source.tests.cases)
        return f"{name} ({number})" if is_taken else name


def _task_files(folder: str, pattern: str) -> list[str]:
    if os.path.isabs(pattern) or ("*" in pattern and ".." in pattern) or "\0" in pattern:
        return []
    found = glob.glob(os.path.join(glob.escape(folder), pattern), recursive=True)
    return sorted(map(os.path.normpath, filter(os.path.isfile, found)))
