"""Parse zip and tar files into members, in bounded memory. `archives.py` checks the members."""

import bz2
import copy
import gzip
import lzma
import os
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import IO, Any, Literal, NamedTuple, cast

from skill_eval.base.errors import SourceError
from skill_eval.skill.limits import MEGABYTE

_CHUNK = 64 * 1024
_MAX_TAR_HEADER_BYTES = 256 * 1024
_MAX_TAR_HEADER_FIELDS = 64
_UNIX_SYSTEMS = (3, 19)  # Unix and macOS, in a zip's "made by" field.
_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ\0": lzma.open,
}


class OverLimitError(SourceError):
    """The archive passes a limit on its size, or on how much it lists."""


class Member(NamedTuple):
    name: str
    kind: Literal["file", "folder", "symlink", "hardlink"]
    size: int = 0
    """As declared. Good for refusing early, but the real bytes are counted too."""
    chunks: Iterable[bytes] = ()
    """A file's content, to be read before the next member."""
    target: str = ""
    executable: bool | None = False
    """None if the archive records no modes."""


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


def any_members(file: IO[bytes], max_files: int, *, allow_stream: bool) -> Iterator[Member]:
    """Recognise the format by content."""
    with _parsing():
        stream = file if _is_tar(file) else _decompressed(file)
        if _is_tar(stream):
            yield from _tar_members(stream)
        elif stream is file and (_head(file).startswith(b"PK") or is_zip(file)):
            yield from zip_members(file, max_files)
        elif stream is not file and allow_stream:
            yield Member("content", "file", chunks=_chunks(stream))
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


def is_zip(file: IO[bytes]) -> bool:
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


def _tar_members(stream: IO[bytes]) -> Iterator[Member]:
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


def _tar_member(tar: tarfile.TarFile, info: tarfile.TarInfo) -> Member:
    if info.isdir():
        return Member(info.name, "folder")
    if info.issym() or info.islnk():
        return Member(info.name, "symlink" if info.issym() else "hardlink", target=info.linkname)
    content = tar.extractfile(info) if info.isreg() and not info.issparse() else None
    if content is None:
        raise SourceError(f"{info.name!r} is a device or another special file")
    executable = bool(info.mode & 0o111)
    return Member(info.name, "file", info.size, _chunks(content), executable=executable)


def zip_members(file: IO[bytes], max_files: int) -> Iterator[Member]:
    rationed = _Rationed(file, MEGABYTE + 512 * max_files, "its list of files is too long")
    with _parsing(), zipfile.ZipFile(cast(IO[bytes], rationed)) as archive:
        # Honest members are read once each. The slack is for headers that are read again.
        rationed.allowance = file.seek(0, os.SEEK_END) + MEGABYTE
        has_modes = any(_zip_mode(info) for info in archive.infolist())
        for info in archive.infolist():
            yield _zip_member(archive, info, has_modes)


def _zip_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo, has_modes: bool) -> Member:
    name, mode = _zip_name(info), _zip_mode(info)
    if info.flag_bits & 1:
        raise SourceError("it is encrypted")
    if name.endswith(("/", "\\")) or (stat.S_ISDIR(mode) and not info.file_size):
        return Member(name, "folder")
    # zipfile expands bzip2 and LZMA members with no bound, so a bomb could not be stopped.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise SourceError("it uses a compression method that is not supported")
    chunks = _zip_chunks(archive, info)
    if stat.S_ISLNK(mode):
        return Member(name, "symlink", target=next(chunks, b"").decode("utf-8", "replace"))
    if stat.S_IFMT(mode) not in (0, stat.S_IFREG):
        raise SourceError(f"{name!r} is a device or another special file")
    executable = bool(mode & 0o111) if has_modes else None
    return Member(name, "file", info.file_size, chunks, executable=executable)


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
