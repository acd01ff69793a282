"""Read untrusted zip and tar archives, to disk or into memory, through the same checks.

A `SourceError` from here is a short cause ("it is encrypted") for the caller to put in context.
"""

import io
import os
import re
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

from skill_eval.base.errors import SourceError
from skill_eval.base.local_paths import folded, is_valid_on_windows
from skill_eval.skill.limits import MAX_SKILL_BYTES, MAX_SKILL_FILES, MEGABYTE
from skill_eval.skill.sources.archive_formats import (
    Member,
    OverLimitError,
    any_members,
    is_zip,
    zip_members,
)

_MAX_DEPTH = 64
_MAX_LINK_BYTES = 4096
_MAX_LINK_STEPS = 256
_ABSOLUTE = re.compile(r"/|[A-Za-z]:")
_NO_PRIVILEGE = 1314  # Windows's ERROR_PRIVILEGE_NOT_HELD


class TooLargeError(OverLimitError):
    """The archive unpacks to more than was allowed."""


def read_members(data: bytes, *, max_bytes: int, max_files: int) -> list[tuple[str, bytes]]:
    """Return each regular file's name and content. A bare compressed stream is "content"."""
    files: dict[str, bytes] = {}
    members = any_members(io.BytesIO(data), max_files, allow_stream=True)
    for member in _Guard(max_bytes, max_files).check(members):
        if member.kind == "file":
            files[member.name] = b"".join(member.chunks)
        elif member.kind == "hardlink":
            files[member.name] = files[member.target]
    return list(files.items())


def unpack(
    archive: Path, root: Path, *, max_bytes: int = MAX_SKILL_BYTES, max_files: int = MAX_SKILL_FILES
) -> None:
    """Unpack into the empty folder `root`, which the caller removes if this raises."""
    links: list[Member] = []
    with archive.open("rb") as file:
        # A dry run first: reading twice costs far less than writing a bomb and removing it.
        for member in _checked_members(file, archive.suffix, max_bytes, max_files):
            if os.name == "nt" and not is_valid_on_windows(member.name):
                raise SourceError(f"{member.name!r} is not a valid file name on Windows")
            for _ in member.chunks:
                pass
        for member in _checked_members(file, archive.suffix, max_bytes, max_files):
            path = root / member.name
            (path if member.kind == "folder" else path.parent).mkdir(parents=True, exist_ok=True)
            if member.kind == "file":
                _write_file(path, member)
            elif member.kind == "hardlink":
                shutil.copy(root / member.target, path)
            elif member.kind == "symlink":
                links.append(member)
    # Last, so that nothing is ever written through a link.
    for link in links:
        _write_link(root / link.name, link.target)


def _checked_members(
    file: IO[bytes], suffix: str, max_bytes: int, max_files: int
) -> Iterator[Member]:
    # A file can be a tar and a zip at once. Read what a tool that goes by its name would.
    if suffix.lower() in (".zip", ".skill") and is_zip(file):
        members = zip_members(file, max_files)
    else:
        members = any_members(file, max_files, allow_stream=False)
    return _Guard(max_bytes, max_files).check(members)


def _write_file(path: Path, member: Member) -> None:
    with path.open("x+b") as file:
        file.writelines(member.chunks)
        file.seek(0)
        executable = file.read(2) == b"#!" if member.executable is None else member.executable
    path.chmod(0o755 if executable else 0o644)


def _write_link(path: Path, target: str) -> None:
    target = target.replace("/", os.sep)  # Windows would make the link, but never follow it
    try:
        path.symlink_to(target, target_is_directory=os.path.isdir(path.parent / target))
    except OSError as error:
        if getattr(error, "winerror", None) != _NO_PRIVILEGE:
            raise
        raise SourceError(
            f"{path.name!r} is a link, which Windows makes only in Developer Mode"
        ) from error


class _Guard:
    """Checks an archive's members against the limits and against each other.

    Names are compared folded, so that an archive fares the same on every system.
    """

    def __init__(self, max_bytes: int, max_files: int) -> None:
        self._max_bytes, self._max_files = max_bytes, max_files
        self._bytes = self._files = self._folders = 0
        self._kinds: dict[str, str] = {}
        self._sizes: dict[str, int] = {}
        self._links: dict[str, str] = {}

    def check(self, members: Iterable[Member]) -> Iterator[Member]:
        """Yield the members with clean names. Links are sound only once this has ended."""
        for member in members:
            yield self._admit(member._replace(name=_clean_name(member.name)))
        for name in self._links:
            _check_link(name, self._links)

    def _admit(self, member: Member) -> Member:
        self._claim_name(member)
        if member.kind == "file":
            self._require_room(member.size)
            self._sizes[member.name] = member.size
            return member._replace(chunks=self._counted(member.chunks))
        target = member.target.replace("\\", "/")
        if member.kind == "hardlink":
            target = target.removeprefix("./")
            if target not in self._sizes:
                raise SourceError(f"the hard link {member.name!r} points outside its files")
            self._spend(self._sizes[target])
        elif member.kind == "symlink":
            if not 0 < len(target) <= _MAX_LINK_BYTES or "\0" in target:
                raise SourceError(f"the link {member.name!r} has no valid target")
            self._links[folded(member.name)] = target
        return member._replace(target=target)

    def _claim_name(self, member: Member) -> None:
        key = parent = folded(member.name)
        while parent := parent.rpartition("/")[0]:
            if parent not in self._kinds:
                self._count("folder")
            if self._kinds.setdefault(parent, "folder") != "folder":
                raise SourceError(f"{member.name!r} would be written through a link or a file")
        if not key and member.kind != "folder":
            raise SourceError("it holds a file with no name")
        if key in self._kinds and not self._kinds[key] == member.kind == "folder":
            raise SourceError(f"it holds {member.name!r} twice, and one would hide the other")
        self._kinds[key] = member.kind
        self._count(member.kind)

    def _count(self, kind: str) -> None:
        if kind == "folder":
            self._folders += 1
        else:
            self._files += 1
        if self._files > self._max_files:
            raise OverLimitError(f"it holds more than {self._max_files:,} files")
        if self._folders > MAX_SKILL_FILES:
            raise OverLimitError(f"it holds more than {MAX_SKILL_FILES:,} folders")

    def _counted(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        for chunk in chunks:
            self._spend(len(chunk))
            yield chunk

    def _spend(self, size: int) -> None:
        self._require_room(size)
        self._bytes += size

    def _require_room(self, size: int) -> None:
        if self._bytes + size > self._max_bytes:
            megabytes, rest = divmod(self._max_bytes, MEGABYTE)
            limit = f"{self._max_bytes:,} bytes" if rest else f"{megabytes} MB"
            raise TooLargeError(f"it unpacks to more than {limit}")


def _clean_name(raw: str) -> str:
    name = raw.replace("\\", "/")
    parts = [part for part in name.split("/") if part not in ("", ".")]
    clean = "/".join(parts)
    # Windows drops trailing dots and spaces, so ".. " is as bad as "..".
    if name.startswith("/") or _ABSOLUTE.match(clean) or not all(p.strip(". ") for p in parts):
        raise SourceError(f"{raw!r} would land outside its folder")
    if "\0" in name:
        raise SourceError(f"{raw!r} is not a valid file name")
    if len(parts) > _MAX_DEPTH:
        raise SourceError(f"its folders are more than {_MAX_DEPTH} deep")
    return clean


def _check_link(name: str, links: dict[str, str]) -> None:
    """Follow a link step by step as the system would: `..` after a link is not lexical."""
    *here, last = name.split("/")
    ahead = [last]
    for _ in range(_MAX_LINK_STEPS):
        if not ahead:
            return
        part = ahead.pop()
        target = links.get("/".join([*here, part]))
        if (part == ".." and not here) or (target and _ABSOLUTE.match(target)):
            raise SourceError(f"the link {name!r} points outside its folder")
        if target:
            ahead += reversed(folded(target).split("/"))
        elif part == "..":
            here.pop()
        elif part not in ("", "."):
            here.append(part)
    raise SourceError(f"the link {name!r} never reaches a file")
