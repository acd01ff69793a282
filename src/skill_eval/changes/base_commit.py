"""A commit beside the work tree: which files differ, and copies of what they were.

Files are compared here, since `git diff` and `git status` run filters and rewrite the index.
"""

import hashlib
import os
import posixpath
import stat
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from skill_eval.changes.git_history import EXECUTABLE, FILE, LINK, SUBMODULE, Repository
from skill_eval.skill.discovery import holds_prompts
from skill_eval.skill.plugin import root_marked_by
from skill_eval.skill.tool_folders import absent_submodules

_LFS_POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:{}\nsize {}\n"
_SHA1_DIGITS = 40


class _File(NamedTuple):
    mode: str
    data: bytes


def folders_above(path: str) -> Iterator[str]:
    """A path in the repository, then each folder above it, down to "" for the top."""
    while path:
        yield path
        path = posixpath.dirname(path)
    yield ""


class BaseCommit:
    """Paths count from the top of the work tree, with forward slashes."""

    def __init__(self, repository: Repository, commit: str | None) -> None:
        """With no commit, every file is new."""
        self.top = repository.top
        self._repository = repository
        self._work, sparse = repository.work_paths()
        self._entries = {
            path: entry
            for path, entry in (repository.tree(commit) if commit else {}).items()
            if {"", ".", ".."}.isdisjoint(path.split("/"))
            and (path not in sparse or os.path.lexists(self.on_disk(path)))
        }
        self.paths = sorted(self._work.union(self._entries))
        self._records_modes = repository.records_modes()
        self._differs: dict[str, bool] = {}

    def __contains__(self, path: str) -> bool:
        return path in self._entries

    def on_disk(self, path: str) -> str:
        return os.path.normpath(os.path.join(self.top, path))

    def path_of(self, on_disk: str) -> str | None:
        """None for a path outside the work tree."""
        if not Path(on_disk).is_relative_to(self.top):
            return None
        return "/".join(Path(on_disk).relative_to(self.top).parts)

    def under(self, folder: str) -> list[str]:
        """The files below a folder in either version, but not those that git ignores."""
        if not folder:
            return self.paths
        after_slash = chr(ord("/") + 1)
        start, end = (bisect_left(self.paths, folder + mark) for mark in ("/", after_slash))
        return self.paths[start:end]

    @cached_property
    def skills(self) -> set[str]:
        """The folders that were skills, by the rule that `find_skills` follows on disk."""
        names = [posixpath.split(path) for path in self._entries if path[-8:].lower() == "skill.md"]
        exact = {folder for folder, name in names if name == "SKILL.md"}
        loose = {folder for folder, name in names if name.lower() == "skill.md"}
        loose = {folder for folder in loose if not holds_prompts(folder)}
        return exact | {folder for folder in loose if exact.isdisjoint(folders_above(folder))}

    @cached_property
    def likely_plugins(self) -> set[str]:
        """Going by the names of files. A restored copy can tell for sure."""
        marked = {root for root in map(root_marked_by, self._entries) if root is not None}
        return {root for root in marked if self.skills.isdisjoint(folders_above(root))}

    def submodule(self, path: str) -> "BaseCommit | None":
        """The submodule at a path, at the commit that this one pins."""
        entry = self._entries.get(path)
        if entry is None or entry.mode != SUBMODULE:
            return None
        return BaseCommit(
            Repository(self.on_disk(path), self._repository.is_trusted), entry.object_id
        )

    def differs(self, path: str) -> bool:
        if path not in self._differs:
            self._differs[path] = self._compare(path)
        return self._differs[path]

    def read(self, path: str) -> bytes:
        object_id = self._entries[path].object_id
        return self._repository.blobs([object_id])[object_id]

    def restore(self, folders: Iterable[str], top: str) -> None:
        """Write the old version of some folders and files below `top`, as a checkout would."""
        below = {path for each in folders for path in (each, *self.under(each)) if path in self}
        submodules = {path for path in below if self._entries[path].mode == SUBMODULE}
        for path in submodules:  # one that went unread before, at the same commit, is no news
            if absent_submodules(self.on_disk(path)) and not self.differs(path):
                os.makedirs(os.path.join(top, path), exist_ok=True)
                below |= self._entries.keys() & {".gitmodules"}
        paths = sorted(below - submodules)
        blobs = self._repository.blobs(
            self._entries[path].object_id for path in paths if self.differs(path)
        )
        # Every folder comes before any link, so that nothing is written through one.
        for path in paths:
            os.makedirs(os.path.dirname(os.path.join(top, path)), exist_ok=True)
        for path in paths:
            with suppress(FileExistsError):  # two names that this file system takes for one
                _write(os.path.join(top, path), self._old_file(path, blobs))

    def _compare(self, path: str) -> bool:
        entry = self._entries.get(path)
        if entry is None:
            return path in self._work and os.path.lexists(self.on_disk(path))
        if entry.mode == SUBMODULE:
            if absent_submodules(self.on_disk(path)):  # so only its pin can tell
                return self._repository.pin(path) != entry.object_id
            return not os.path.isdir(self.on_disk(path))
        file = _read(self.on_disk(path))
        if file is None or (file.mode != entry.mode and self._records_modes):
            return True
        return not any(
            _object_id(data, like=entry.object_id) == entry.object_id
            for data in self._as_committed(path, file.data)
        )

    def _as_committed(self, path: str, data: bytes) -> Iterator[bytes]:
        """The forms in which git might store a file."""
        yield data
        if self._is_converted(path, data):
            yield data.replace(b"\r\n", b"\n")
        yield _LFS_POINTER.format(hashlib.sha256(data).hexdigest(), len(data)).encode()

    def _is_converted(self, path: str, data: bytes) -> bool:
        return b"\r\n" in data and b"\0" not in data and path in self._committed_with_lf

    @cached_property
    def _committed_with_lf(self) -> set[str]:
        return self._repository.committed_with_lf(self.paths)

    def _old_file(self, path: str, blobs: dict[str, bytes]) -> _File:
        mode, object_id = self._entries[path]
        now = _read(self.on_disk(path))
        if now and not self.differs(path):
            return now
        if now and not self._records_modes and LINK not in (mode, now.mode):
            mode = now.mode
        data = blobs[object_id]
        as_crlf = data.replace(b"\n", b"\r\n")
        has_crlf = b"\r\n" in now.data if now else self._new_files_have_crlf
        is_converted = has_crlf and b"\r" not in data and self._is_converted(path, as_crlf)
        return _File(mode, as_crlf if is_converted else data)

    @cached_property
    def _new_files_have_crlf(self) -> bool:
        """A file that is gone from its path is taken to have moved, with its line ends."""
        added = self._work.difference(self._entries)
        return any(
            (file := _read(self.on_disk(path))) and self._is_converted(path, file.data)
            for path in added
        )


def _object_id(data: bytes, like: str) -> str:
    algorithm = "sha1" if len(like) == _SHA1_DIGITS else "sha256"
    digest = hashlib.new(algorithm, b"blob %d\0" % len(data), usedforsecurity=False)
    digest.update(data)
    return digest.hexdigest()


def _read(path: str) -> _File | None:
    """None unless it is a link or a regular file that can be read."""
    with suppress(OSError):
        mode = os.lstat(path).st_mode
        if stat.S_ISLNK(mode):
            return _File(LINK, os.fsencode(os.readlink(path)))
        if stat.S_ISREG(mode):
            return _File(EXECUTABLE if mode & stat.S_IXUSR else FILE, Path(path).read_bytes())
    return None


def _write(path: str, file: _File) -> None:
    if file.mode == LINK:
        try:
            os.symlink(os.fsdecode(file.data), path)
            return
        except OSError:  # Windows may withhold the right, and git then writes the target as text
            if os.name != "nt":
                raise
    with open(path, "xb") as stream:
        stream.write(file.data)
    os.chmod(path, 0o755 if file.mode == EXECUTABLE else 0o644)


def nested_with(folders: set[str], others: Sequence[str]) -> list[str]:
    """The others that are above or below one of some folders."""
    above = {parent for folder in folders for parent in folders_above(folder)}
    return [each for each in others if each in above or not folders.isdisjoint(folders_above(each))]
