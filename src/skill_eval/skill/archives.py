"""Read untrusted zip and tar archives, to disk or into memory, through the same checks.

A `SourceError` from here is a short cause ("it is encrypted") for the caller to put in context.
"""

import bz2
import copy
import gzip
import io
import lzma
import os
import re
import shutil
import stat
import tarfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, Any, Literal, NamedTuple, cast

from skill_eval.errors import SourceError
from skill_eval.skill.limits import MAX_SKILL_BYTES, MAX_SKILL_FILES, MEGABYTE

_CHUNK = 64 * 1024
_MAX_DEPTH = 64
_MAX_LINK_BYTES = 4096
_MAX_LINK_STEPS = 256
_MAX_TAR_HEADER_BYTES = 256 * 1024
_MAX_TAR_HEADER_FIELDS = 64
_UNIX_SYSTEMS = (3, 19)  # Unix and macOS, in a zip's "made by" field.
_ABSOLUTE = re.compile(r"/|[A-Za-z]:")
# A colon names a stream or a drive, and the rest are devices, which reading could wait on.
_NOT_ON_WINDOWS = re.compile(
    r"(?i):|(?:^|/)(?:con|conin\$|conout\$|prn|aux|nul|com\d|lpt\d) *(?:[./]|$)"
)
_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ\0": lzma.open,
}


class OverLimitError(SourceError):
    """The archive passes a limit on its size, or on how much it lists."""


class TooLargeError(OverLimitError):
    """The archive unpacks to more than was allowed."""


class _Member(NamedTuple):
    name: str
    kind: Literal["file", "folder", "symlink", "hardlink"]
    size: int = 0
    """As declared. Good for refusing early, but the real bytes are counted too."""
    chunks: Iterable[bytes] = ()
    """A file's content, to be read before the next member."""
    target: str = ""
    executable: bool | None = False
    """None if the archive records no modes."""


def read_members(data: bytes, *, max_bytes: int, max_files: int) -> list[tuple[str, bytes]]:
    """Return each regular file's name and content. A bare compressed stream is "content"."""
    files: dict[str, bytes] = {}
    members = _members(io.BytesIO(data), max_files, allow_stream=True)
    for member in _Guard(max_bytes, max_files).check(members):
        if member.kind == "file":
            files[member.name] = b"".join(member.chunks)
        elif member.kind == "hardlink":
            files[member.name] = files[member.target]
    return list(files.items())


def unpack(archive: Path, root: Path) -> None:
    """Unpack into the empty folder `root`, which the caller removes if this raises."""
    links: list[_Member] = []
    with archive.open("rb") as file:
        # A dry run first: reading twice costs far less than writing a bomb and removing it.
        for member in _checked_members(file, archive.suffix):
            for _ in member.chunks:
                pass
        for member in _checked_members(file, archive.suffix):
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
        (root / link.name).symlink_to(link.target)


def _checked_members(file: IO[bytes], suffix: str) -> Iterator[_Member]:
    # A file can be a tar and a zip at once. Read what a tool that goes by its name would.
    if suffix.lower() in (".zip", ".skill") and _is_zip(file):
        members = _zip_members(file, MAX_SKILL_FILES)
    else:
        members = _members(file, MAX_SKILL_FILES, allow_stream=False)
    return _Guard(MAX_SKILL_BYTES, MAX_SKILL_FILES).check(members)


def _write_file(path: Path, member: _Member) -> None:
    with path.open("x+b") as file:
        file.writelines(member.chunks)
        file.seek(0)
        executable = file.read(2) == b"#!" if member.executable is None else member.executable
    path.chmod(0o755 if executable else 0o644)


class _Guard:
    """Checks an archive's members against the limits and against each other."""

    def __init__(self, max_bytes: int, max_files: int) -> None:
        self._max_bytes, self._max_files = max_bytes, max_files
        self._bytes = self._files = self._folders = 0
        self._kinds: dict[str, str] = {}
        self._sizes: dict[str, int] = {}
        self._links: dict[str, str] = {}

    def check(self, members: Iterable[_Member]) -> Iterator[_Member]:
        """Yield the members with clean names. Links are sound only once this has ended."""
        for member in members:
            yield self._admit(member._replace(name=_clean_name(member.name)))
        for name in self._links:
            _check_link(name, self._links)

    def _admit(self, member: _Member) -> _Member:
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
            self._links[_fold(member.name)] = target
        return member._replace(target=target)

    def _claim_name(self, member: _Member) -> None:
        key = parent = _fold(member.name)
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
    if "\0" in name or (os.name == "nt" and _NOT_ON_WINDOWS.search(clean)):
        raise SourceError(f"{raw!r} is not a valid file name")
    if len(parts) > _MAX_DEPTH:
        raise SourceError(f"its folders are more than {_MAX_DEPTH} deep")
    return clean


def _fold(name: str) -> str:
    """The name as macOS and Windows compare it, so that an archive fares the same everywhere."""
    return unicodedata.normalize("NFD", name).casefold()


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
            ahead += reversed(_fold(target).split("/"))
        elif part == "..":
            here.pop()
        elif part not in ("", "."):
            here.append(part)
    raise SourceError(f"the link {name!r} never reaches a file")


@contextmanager
def _parsing() -> Iterator[None]:
    """Translate whatever the standard library raises on bytes it cannot make sense of."""
    try:
        yield
    except NotImplementedError as error:
        raise SourceError("it uses a feature that is not supported") from error
    except (
        EOFError,
        IndexError,
        MemoryError,
        OSError,
        OverflowError,
        RecursionError,
        ValueError,
        lzma.LZMAError,
        tarfile.TarError,
        zipfile.BadZipFile,
        zlib.error,
    ) as error:
        raise SourceError("it is corrupt or cut short") from error


def _members(file: IO[bytes], max_files: int, *, allow_stream: bool) -> Iterator[_Member]:
    """Recognise the format by content."""
    with _parsing():
        stream = file if _is_tar(file) else _decompressed(file)
        if _is_tar(stream):
            yield from _tar_members(stream)
        elif stream is file and (_head(file).startswith(b"PK") or _is_zip(file)):
            yield from _zip_members(file, max_files)
        elif stream is not file and allow_stream:
            yield _Member("content", "file", chunks=_chunks(stream))
        else:
            raise SourceError("it is not a zip or tar archive")


def _head(stream: IO[bytes]) -> bytes:
    stream.seek(0)
    head = stream.read(tarfile.BLOCKSIZE)
    stream.seek(0)
    return head


def _is_tar(stream: IO[bytes]) -> bool:
    with suppress(tarfile.HeaderError):
        tarfile.TarInfo.frombuf(_head(stream), "utf-8", "surrogateescape")
        return True
    return False


def _is_zip(file: IO[bytes]) -> bool:
    with _parsing():
        return zipfile.is_zipfile(file)


def _decompressed(file: IO[bytes]) -> IO[bytes]:
    head = _head(file)
    for magic, decompress in _DECOMPRESSORS.items():
        if head.startswith(magic):
            return cast(IO[bytes], decompress(file))
    return file


def _chunks(stream: IO[bytes]) -> Iterator[bytes]:
    with _parsing():
        yield from iter(partial(stream.read, _CHUNK), b"")


class _Rationed:
    """A stream that refuses to read past an allowance.

    `tarfile` and `zipfile` load headers whole, before any member can be checked.
    """

    def __init__(self, stream: IO[bytes], allowance: int, refusal: str) -> None:
        self._stream, self._refusal = stream, refusal
        self.allowance = allowance

    def read(self, size: int = -1) -> bytes:
        data = self._stream.read(size if 0 <= size <= self.allowance else self.allowance + 1)
        self.allowance -= len(data)
        if self.allowance < 0:
            raise OverLimitError(self._refusal)
        return data

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def _tar_members(stream: IO[bytes]) -> Iterator[_Member]:
    rationed = _Rationed(stream, _MAX_TAR_HEADER_BYTES, "its headers are too large")
    # By default tarfile stops silently at a blank or damaged header, where other tools go on.
    with tarfile.open(
        fileobj=cast(IO[bytes], rationed), mode="r|", ignore_zeros=True, encoding="utf-8"
    ) as tar:
        for info in tar:
            if info.size < 0 or len(info.pax_headers) > _MAX_TAR_HEADER_FIELDS:
                raise SourceError("its headers are not valid")
            member = _tar_member(tar, info)
            # Each member earns room for one more ordinary header, and for its own content.
            spare = min(rationed.allowance + 8 * tarfile.BLOCKSIZE, _MAX_TAR_HEADER_BYTES)
            rationed.allowance = spare + member.size
            yield member


def _tar_member(tar: tarfile.TarFile, info: tarfile.TarInfo) -> _Member:
    if info.isdir():
        return _Member(info.name, "folder")
    if info.issym() or info.islnk():
        return _Member(info.name, "symlink" if info.issym() else "hardlink", target=info.linkname)
    content = tar.extractfile(info) if info.isreg() and not info.issparse() else None
    if content is None:
        raise SourceError(f"{info.name!r} is a device or another special file")
    executable = bool(info.mode & 0o111)
    return _Member(info.name, "file", info.size, _chunks(content), executable=executable)


def _zip_members(file: IO[bytes], max_files: int) -> Iterator[_Member]:
    rationed = _Rationed(file, MEGABYTE + 512 * max_files, "its list of files is too long")
    with _parsing(), zipfile.ZipFile(cast(IO[bytes], rationed)) as archive:
        # Honest members are read once each. The slack is for headers that are read again.
        rationed.allowance = file.seek(0, os.SEEK_END) + MEGABYTE
        has_modes = any(_zip_mode(info) for info in archive.infolist())
        for info in archive.infolist():
            yield _zip_member(archive, info, has_modes)


def _zip_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo, has_modes: bool) -> _Member:
    name, mode = _zip_name(info), _zip_mode(info)
    if info.flag_bits & 1:
        raise SourceError("it is encrypted")
    if name.endswith(("/", "\\")) or (stat.S_ISDIR(mode) and not info.file_size):
        return _Member(name, "folder")
    # zipfile expands bzip2 and LZMA members with no bound, so a bomb could not be stopped.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise SourceError("it uses a compression method that is not supported")
    chunks = _zip_chunks(archive, info)
    if stat.S_ISLNK(mode):
        return _Member(name, "symlink", target=next(chunks, b"").decode("utf-8", "replace"))
    if stat.S_IFMT(mode) not in (0, stat.S_IFREG):
        raise SourceError(f"{name!r} is a device or another special file")
    executable = bool(mode & 0o111) if has_modes else None
    return _Member(name, "file", info.file_size, chunks, executable=executable)


def _zip_mode(info: zipfile.ZipInfo) -> int:
    return info.external_attr >> 16 if info.create_system in _UNIX_SYSTEMS else 0


def _zip_name(info: zipfile.ZipInfo) -> str:
    # Many tools write UTF-8 without setting the flag that says so.
    if not info.flag_bits & 0x800:
        with suppress(UnicodeError):
            return info.orig_filename.encode("cp437").decode("utf-8")
    return info.orig_filename


def _zip_chunks(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Iterator[bytes]:
    # zipfile stops at the declared size, and so would miss a tail that other tools unpack.
    probe = copy.copy(info)
    probe.file_size += 1
    size = 0
    with _parsing(), archive.open(probe) as stream:
        for chunk in _chunks(stream):
            size += len(chunk)
            yield chunk
    if size != info.file_size:
        raise SourceError(f"{info.filename!r} is not the size that its header says")
