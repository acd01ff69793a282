"""Which of a skill's own files a path or a piece of text refers to."""

import posixpath
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple
from urllib.parse import unquote

from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.scan.keywords import Keywords
from skill_eval.skill.folder import Skill

_ROOT_PREFIX = LazyPattern(r"^(?:.*(?:\$\{\w+\}|\$\w+|\{\{?\w+\}?\}|<[\w -]+>)/|@)")
# Matched on reversed text, as a search for a match that ends at a place is quadratic.
_PATH_BACKWARDS = LazyPattern(r"[\w./\\${}<>@~-]*")
_NAME_PART = LazyPattern(r"[\w.-]")
_PATH_AFTER = LazyPattern(r"[\w./*-]*")
_FILE_IN_FOLDER = LazyPattern(r"[^*]*[^*/]")
_UNKNOWN_START = LazyPattern(r"^(?:\.{0,2}/|\$\{\w+\}/|\$\w+/)+")


class Mention(NamedTuple):
    """The name of one of the skill's files or folders in a text, with the path around it."""

    prefix: str
    name: str  # a folder's ends in a slash
    rest: str
    start: int

    @property
    def is_of_a_file(self) -> bool:
        return not self.name.endswith("/") or bool(_FILE_IN_FOLDER.fullmatch(self.rest))

    @property
    def path(self) -> str:
        return self.prefix + unquote(self.name) + self.rest


def tail_of(path: str) -> str:
    """The end of a path, which holds wherever it starts from."""
    tail = _UNKNOWN_START.sub("", posixpath.normpath(path.replace("\\", "/")) + "/")
    return tail.removesuffix("/")


def by_tail(paths: Iterable[str]) -> dict[str, list[str]]:
    """Each path under its name, its name with its folder, and so on up to the whole of it."""
    index: dict[str, list[str]] = {}
    for path in paths:
        tail = path
        while tail:
            index.setdefault(tail, []).append(path)
            tail = tail.partition("/")[2]
    return index


class Reach:
    def __init__(self, skill: Skill) -> None:
        self._skill = skill
        self._resolved: dict[tuple[str, str], str | None] = {}

    @cached_property
    def _by_tail(self) -> dict[str, list[str]]:
        return by_tail(self._skill.files)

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
        if shared := self.shared(path, folder):
            return shared
        if found := next(filter(self._skill.find, self.candidates(path, folder)), None):
            return found
        # After a `cd`, or on a search path, only the end of the path is written.
        matches = self._by_tail.get(posixpath.normpath(_relative(path)), ())
        return matches[0] if len(matches) == 1 else None

    def shared(self, path: str, folder: str) -> str | None:
        """The file that a path names by way of the skill's plugin."""
        if ".." not in path and not folder.startswith(".."):
            return None
        beside, from_root = self.candidates(path, folder)[:2]
        for each in (from_root, beside) if path.startswith("$") else (beside, from_root):
            if found := self._skill.find_shared(each) if each.startswith("../") else None:
                return found
            if self._skill.find(each):
                return None
        return None

    def candidates(self, path: str, folder: str) -> list[str]:
        """What a path means from a folder, from the skill's root, and where it is installed."""
        relative, installed = _relative(path), f"/{self._skill.folder_name}/"
        candidates = [posixpath.join(folder, relative), relative]
        if installed in f"/{relative}":
            candidates.append(f"/{relative}".rpartition(installed)[2])
        return list(map(posixpath.normpath, candidates))

    @cached_property
    def _names(self) -> Keywords:
        folders = {posixpath.basename(folder) + "/" for folder in self._skill.folders}
        names = [name for name in self._by_tail if "/" not in name and name.isprintable()]
        spelt = {name.replace(" ", "%20") for name in names if " " in name}
        return Keywords(sorted({*names, *spelt, *filter(str.isprintable, folders), "\0"}))

    def mentions(self, text: str) -> Iterator[Mention]:
        for name, start in self._names.find(text):
            end = start + len(name)
            before = _PATH_BACKWARDS.match(text[max(start - 120, 0) : start][::-1])
            after = _PATH_AFTER.match(text, end, end + 200)
            prefix, rest = before[0][::-1] if before else "", after[0].rstrip(".") if after else ""
            is_path = "/" in prefix or "\\" in prefix or "." in name or text[end : end + 1] == "`"
            is_named = name.endswith("/") or (is_path and not rest)
            if is_named and not (prefix and _NAME_PART.match(prefix[-1])):
                yield Mention(prefix, name, rest, start)

    def files(self, mention: Mention, near: str, given: set[object]) -> Iterable[str]:
        """Every file that a mention could mean, as one of them could be a decoy for another.

        Files of one name are many and are often named, so `given` keeps them from coming again.
        """
        path, folder = mention.path, posixpath.dirname(near)
        if mention.name.endswith("/") and not self._skill.skipped:
            return ()  # the file's own name is a mention too
        if "/" in path or "\\" in path:
            if found := list(filter(self._skill.find, self.candidates(path, folder))):
                return found
            tail = tail_of(_relative(path))
        else:
            tail = unquote(mention.name)
        if tail in given:
            return ()
        given.add(tail)
        return self._by_tail.get(tail, ())


def _relative(path: str) -> str:
    return _ROOT_PREFIX.sub("", path.replace("\\", "/"))
