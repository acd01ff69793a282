"""The files that a command reads, worked out from its flags, so that no output replaces one."""

import glob
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Any

from skill_eval.agents.config import read_model_config
from skill_eval.audit.config import find_config
from skill_eval.audit.yaml_file import YamlFile
from skill_eval.base.errors import SkillEvalError
from skill_eval.skill.discovery import enclosing_skill, find_skills
from skill_eval.skill.folder import Skill
from skill_eval.store.markers import HEAD_BYTES, is_own_output, is_report

# By the names of the parameters.
_SOURCES = ("paths", "path", "old", "new", "a", "b", "given", "folder", "source", "rivals", "hub")
_FILES = ("config", "evals", "baseline", "dataset", "task", "trace", "tools", "mcp_config")
_RECORD = ("run.json", "journal.jsonl", "written.json", "files/*", "replaced-*")
# A command may write these in a skill before its report, so they are taken even while absent.
_KEPT = (
    r"(?i)(.+)/evals/(?:evals|eval_queries|(?:lifecycle/)?history|baselines/[^/]+/results)\.json"
)


class _Places:
    """Files, and folders with all that is in them."""

    def __init__(self, paths: list[str]) -> None:
        self._paths = paths
        self._folders = [*filter(os.path.isdir, paths)]
        self._prefixes = tuple(os.path.join(os.path.realpath(each), "") for each in self._folders)

    def __contains__(self, path: str) -> bool:
        is_below = os.path.realpath(path).startswith(self._prefixes)
        return is_below or not self._known.isdisjoint(_identities(path))

    @cached_property
    def _known(self) -> set[tuple[int, int]]:
        below = (os.path.join(each, name) for each in self._folders for name in Skill(each).files)
        return {found for path in (*self._paths, *below) for found in _identities(path)}


class Inputs:
    """Nothing is looked for until a file is in the way. The command reports any that is unsound."""

    def __init__(self, given: Mapping[str, Any]) -> None:
        self._given = given

    def holds(self, path: str) -> bool:
        """Under any name: through a link of either kind, or in another spelling."""
        real = os.path.realpath(path)
        kept = re.fullmatch(_KEPT, Path(real).as_posix())
        if kept and any(_identities(root) & _identities(kept[1]) for root in self._skills):
            return True
        if not os.path.isfile(real):
            return os.path.islink(path) and path in self._folders
        if path in self._files or path in _Places(self._case_folders(real)):
            return True
        return not _is_earlier_report(real) and path in self._folders

    def _named(self, *names: str) -> list[str]:
        values = (self._given.get(name) for name in names)
        listed = (value if isinstance(value, tuple | list) else [value] for value in values)
        return [each for values in listed for each in values if isinstance(each, str)]

    @cached_property
    def _regraded(self) -> tuple[list[str], list[str]]:
        """The skills and the tests that a record names, which `regrade` reads again."""
        if "run" in self._given and "evals" in self._given:
            from skill_eval.evals.kinds.regrade import RESULT_TYPES, find_run
            from skill_eval.evals.records.record import read_run

            with suppress(SkillEvalError):
                folder = find_run(self._given["run"], Path(self._runs_dir), RESULT_TYPES)
                header = read_run(folder).header
                return [each.path for each in header.skills], [*filter(None, [header.tests_path])]
        return [], []

    @cached_property
    def _skills(self) -> list[str]:
        sources = [*self._named(*_SOURCES), *self._regraded[0]]
        if not sources and not self._given.keys().isdisjoint(("paths", "given")):
            sources = [os.curdir]
        roots = []
        for source in sources:
            if os.path.isdir(source):
                roots += find_skills(source, untrusted=bool(self._given.get("untrusted")))
            elif root := enclosing_skill(source):
                roots.append(root)
        return list(dict.fromkeys(roots))

    @cached_property
    def _folders(self) -> _Places:
        """An earlier report in one of these is no input."""
        others = filter(os.path.isdir, (*self._named("dataset"), *self._tests[0]))
        return _Places([*self._skills, *others])

    @cached_property
    def _files(self) -> _Places:
        named = [*self._named(*_SOURCES, *_FILES), *self._regraded[1], *self._tests[0]]
        named += [spec.rpartition("#")[0] for spec in self._named("tools")]
        for folder in self._named("baseline"):
            named += _matches(folder, "**/results.json")
        return _Places([*filter(os.path.isfile, named), *self._configs(), *self._records()])

    def _configs(self) -> Iterator[str]:
        found = map(find_config, (os.getcwd(), *self._skills))
        for path in {*self._named("config"), *filter(None, found)}:
            yield path
            with suppress(SkillEvalError):
                file = YamlFile(path)
                section = file.root.get("audit")
                for name in file.strings(section and section.get("rule_dirs"), "`rule_dirs`"):
                    folder = os.path.join(os.path.dirname(path), name)
                    yield from _matches(folder, "**/*.yaml", "**/*.yml")

    @cached_property
    def _runs_dir(self) -> str:
        root = next(map(os.path.abspath, self._named("path", "a", "source", "paths")), None)
        given: str | None = self._given.get("runs_dir")
        return given or read_model_config(root, self._given.get("config")).runs_dir

    def _records(self) -> Iterator[str]:
        folders = [each for run in self._named("run") for each in (run, os.path.dirname(run))]
        with suppress(SkillEvalError):
            folders += _matches(self._runs_dir, "*") if "runs_dir" in self._given else []
        for folder in folders:
            if os.path.isfile(os.path.join(folder, _RECORD[0])):
                yield from _matches(folder, *_RECORD)

    @cached_property
    def _tests(self) -> tuple[list[str], set[bytes]]:
        """The files and folders that hold the tests, and the content of their input files."""
        if self._given.keys().isdisjoint(("evals", "skip_functional")):
            return [], set()
        from skill_eval.evals.suites import read_cases, read_queries

        path = next(iter(self._named("evals") or self._regraded[1]), None)
        roots = self._skills or [os.path.dirname(path or "") or os.curdir]
        sources, contents = [], set()
        for root, read in product(roots, (read_cases, read_queries)):
            with suppress(SkillEvalError):
                suite = read(root, path)
                around = {os.path.dirname(each) for each in suite.sources}
                sources += [each for each in suite.sources if each not in around]
                contents |= {data for case in suite.cases for data in case.files.values()}
        return sources, contents

    def _case_folders(self, real: str) -> list[str]:
        """A case keeps its inputs by content, so a file is one if it has that and is near it."""
        size = os.path.getsize(real)
        alike = [data for data in self._tests[1] if len(data) == size]
        if not alike or Path(real).read_bytes() not in alike:
            return []
        tests = map(os.path.abspath, [*self._named("evals"), *self._regraded[1], *self._tests[0]])
        folders = [each if os.path.isdir(each) else os.path.dirname(each) for each in tests]
        return [*self._skills, *folders, *filter(None, map(enclosing_skill, folders))]


def _matches(folder: str, *patterns: str) -> list[str]:
    wanted = (os.path.join(glob.escape(folder), pattern) for pattern in patterns)
    return [path for each in wanted for path in glob.glob(each, recursive=True)]


def _is_earlier_report(real: str) -> bool:
    with suppress(OSError), open(real, "rb") as stream:
        head = stream.read(HEAD_BYTES)
        return is_report(head) or is_own_output(os.path.basename(real), head)
    return False


def _identities(path: str) -> set[tuple[int, int]]:
    """Of a file, and of the link that leads to it."""
    found = set()
    with suppress(OSError, ValueError):
        for look in (os.lstat, os.stat):
            status = look(path)
            found.add((status.st_dev, status.st_ino))
    return found
