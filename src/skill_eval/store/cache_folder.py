"""The user's cache folder: a file for each key, bounded in size, and safe to lose at any moment."""

import hashlib
import os
import re
import stat
import sys
import zlib
from contextlib import suppress

MAX_BYTES = 128 * 1024 * 1024

_DRAWERS = 256  # named by a key's first two digits. Each keeps to its share, so none waits on all.
_BLOCK = 4096  # what even the smallest file takes
_OWN_NAME = r"[0-9a-f]{64}(?:\.[0-9a-f]{16}\.tmp)?"
_CHECKSUM_BYTES = 32


def cache_folder() -> str:
    """It need not exist. It is relative only if the user has no home folder."""
    if not os.path.isabs(parent := os.environ.get("XDG_CACHE_HOME", "")):
        if sys.platform == "win32":
            parent = os.environ.get("LOCALAPPDATA") or os.path.expanduser(r"~\AppData\Local")
        else:
            parent = os.path.expanduser(
                "~/Library/Caches" if sys.platform == "darwin" else "~/.cache"
            )
    return os.path.join(parent, "skill-eval")


def make_private(folder: str) -> bool:
    """Whether it now exists, and nobody else can write to it."""
    try:
        os.makedirs(folder, 0o700, exist_ok=True)
        status = os.stat(folder)
    except OSError:
        return False
    is_shared = status.st_mode & (stat.S_IWGRP | stat.S_IWOTH)
    return sys.platform == "win32" or (status.st_uid == os.geteuid() and not is_shared)


def read_entry(folder: str, key: str) -> bytes | None:
    """None if it is missing or damaged. A key is a SHA-256 digest in hexadecimal."""
    path = os.path.join(folder, key[:2], key)
    if not os.path.isfile(path):  # opening a pipe would hang
        return None
    try:
        with open(path, "rb") as stream:
            stored = stream.read(min(os.path.getsize(path), MAX_BYTES // _DRAWERS))
    except OSError:
        return None
    if stored[:_CHECKSUM_BYTES] != _checksum(key, packed := stored[_CHECKSUM_BYTES:]):
        return None
    with suppress(OSError):
        os.utime(path)  # so that what is in use is the last to go
    return zlib.decompress(packed)


def write_entry(folder: str, key: str, content: bytes) -> None:
    """It is not flushed to the disk, as the checksum shows what a power cut has left half done."""
    drawer, packed = os.path.join(folder, key[:2]), zlib.compress(content, 1)
    temporary = os.path.join(drawer, f"{key}.{os.urandom(8).hex()}.tmp")
    if _CHECKSUM_BYTES + len(packed) > MAX_BYTES // _DRAWERS:
        return
    with suppress(OSError):
        try:
            with suppress(FileExistsError):
                os.mkdir(drawer, 0o700)
            with open(temporary, "xb") as stream:
                stream.write(_checksum(key, packed) + packed)
            os.replace(temporary, os.path.join(drawer, key))
        except BaseException:
            with suppress(OSError):
                os.unlink(temporary)
            raise
        _trim(drawer)


def _checksum(key: str, packed: bytes) -> bytes:
    return hashlib.sha256(key.encode() + packed).digest()


def _trim(drawer: str) -> None:
    """Delete what was used longest ago, which includes what a killed writer left."""
    files = []
    for name in os.listdir(drawer):
        with suppress(OSError):  # another run may be trimming too
            if re.fullmatch(_OWN_NAME, name):
                status = os.lstat(path := os.path.join(drawer, name))
                files.append((status.st_mtime_ns, status.st_size, path))
    room = MAX_BYTES // _DRAWERS
    for _, size, path in sorted(files, reverse=True):
        room -= size + -size % _BLOCK
        if room < 0:
            with suppress(OSError):
                os.unlink(path)
