"""Which of a skill's own files a path or a piece of text refers to."""

import posixpath
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cached_property
from urllib.parse import unquote

from skill_eval.facts.keywords import Keywords
from skill_eval.facts.patterns import LazyPattern
from skill_eval.skill.folder import Skill
from skill_eval.skill.own_files import is_own_file, is_own_output

_ROOT_PREFIX = LazyPattern(r"^(?:.*(?:\$\{\w+\}|\$\w+|\{\{?\w+\}?\}|<[\w -]+>)/|@)")
# Matched on reversed text, as a search for a match that ends at a place is quadratic.
_PATH_BACKWARDS = LazyPattern(r"[\w./\\${}<>@~-]*")
_NAME_PART = LazyPattern(r"[\w.-]")
_PATH_AFTER = LazyPattern(r"[\w./*-]*")


class Reach:
    def __init__(self, skill: Skill) -> None:
        self._skill = skill
        self._resolved: dict[tuple[str, str], str | None] = {}

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        by_name: dict[str, list[str]] = {}
        for path in self._skill.files:
            by_name.setdefault(posixpath.basename(path), []).append(path)
        return by_name

    @cached_property
    def python_modules(self) -> set[str]:
        """The names of the skill's Python files and packages."""
        paths = (path for path in self._skill.files if path.endswith(".py"))
        return {posixpath.basename(p.removesuffix(".py").removesuffix("/__init__")) for p in paths}

    def resolve(self, path: str, near: str) -> str | None:
        """The shipped file that a path names, from the skill's root or from beside `near`."""
        key = path, posixpath.dirname(near)
        if key not in self._resolved:
            self._resolved[key] = self._resolve(*key)
        return self._resolved[key]

    def _resolve(self, path: str, folder: str) -> str | None:
        relative = _ROOT_PREFIX.sub("", path.replace("\\", "/"))
        installed = f"/{self._skill.folder_name}/"
        candidates = [posixpath.join(folder, relative), relative]
        if installed in f"/{relative}":
            candidates.append(f"/{relative}".rpartition(installed)[2])
        for candidate in map(posixpath.normpath, candidates):
            if self._skill.find(candidate):
                return candidate
        # After a `cd`, or on a search path, only the end of the path is written.
        tail = "/" + posixpath.normpath(relative)
        same_name = self._by_name.get(posixpath.basename(relative), [])[:200]
        matches = [own for own in same_name if own.endswith(tail)]
        return matches[0] if len(matches) == 1 else None

    @cached_property
    def _names(self) -> Keywords:
        folders = {posixpath.basename(folder) + "/" for folder in self._skill.folders}
        names = [name for name in self._by_name if name.isprintable()]
        spelt = {name.replace(" ", "%20") for name in names if " " in name}
        return Keywords(sorted({*names, *spelt, *filter(str.isprintable, folders), "\0"}))

    def mentioned(self, text: str, near: str, folders_count: bool) -> Iterator[str]:
        """Every shipped file that a text names, by path, name, glob or folder."""
        seen = set()
        for name, start in self._names.find(text):
            end = start + len(name)
            before = _PATH_BACKWARDS.match(text[max(start - 120, 0) : start][::-1])
            after = _PATH_AFTER.match(text, end, end + 200)
            prefix, rest = before[0][::-1] if before else "", after[0].rstrip(".") if after else ""
            if (prefix, name, rest) in seen or (prefix and _NAME_PART.match(prefix[-1])):
                continue
            seen.add((prefix, name, rest))
            if name.endswith("/"):
                yield from self._in_folder(prefix + name, rest, near, folders_count)
            elif not rest and ("/" in prefix or "\\" in prefix):
                yield from filter(None, [self.resolve(prefix + unquote(name), near)])
            elif not rest and ("." in name or text[end : end + 1] == "`"):
                yield from self._by_name.get(unquote(name), ())

    def _in_folder(self, folder: str, rest: str, near: str, folders_count: bool) -> Iterator[str]:
        if rest and "*" not in rest:
            # A path into a folder that was not listed, such as node_modules.
            if self._skill.skipped_folders and (path := self.resolve(folder + rest, near)):
                yield path
        elif folders_count:
            relative = _ROOT_PREFIX.sub("", folder)
            for base in {posixpath.dirname(near), ""}:
                wanted = posixpath.normpath(posixpath.join(base, relative)) + "/" + (rest or "*")
                yield from (
                    path
                    for path in self._skill.files
                    if fnmatchcase(path, wanted)
                    and not (is_own_output(path) and is_own_file(self._skill, path))
                )
