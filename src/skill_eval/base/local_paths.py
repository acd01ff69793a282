"""Paths on this machine, and names that not every system can give a file."""

import os
import re
import stat
import sys
import unicodedata
from contextlib import suppress
from functools import lru_cache

from skill_eval.base import disk

_WINDOWS_DEVICE = re.compile(
    r"(?i)(?:con|conin\$|conout\$|prn|aux|nul|(?:com|lpt)[\d¹²³]) *(?:\.|\Z)"
)


def relative_path(path: str, start: str = os.curdir) -> str:
    """Like `os.path.relpath`, but a path on another Windows drive is left whole."""
    try:
        return os.path.relpath(path, start)
    except ValueError:
        return path


def folded(name: str) -> str:
    """A name as macOS and Windows compare it."""
    return unicodedata.normalize("NFD", name).casefold()


def as_stored(path: str) -> str:
    """The path in the letter case that the disk has, or as it is if that is no different.

    Where case is ignored, `Notes` opens `notes`, but git and a skill's `name` know only one.
    """
    if sys.platform == "win32" and path.startswith("\\\\?\\"):  # a form that takes no `/`
        path = "\\\\" + path[8:] if path[4:8].upper() == "UNC\\" else path[4:]
    if not os.path.lexists(path):
        return path
    folder = typed = os.path.abspath(path)
    names = []
    while (parts := os.path.split(folder))[1]:
        folder, name = parts
        names.append(_stored_name(folder, name))
    stored = os.path.join(folder, *reversed(names))
    return path if stored == typed else stored


def _stored_name(folder: str, name: str) -> str:
    if name == name.swapcase() or not os.path.lexists(os.path.join(folder, name.swapcase())):
        return name
    try:
        names = _listing(folder, os.stat(folder).st_mtime_ns)
    except OSError:
        return name
    if name in names:
        return name
    return next((each for each in names if folded(each) == folded(name)), name)


@lru_cache(maxsize=32)  # a glob or a commit hook names many paths in the same folders
def _listing(folder: str, _modified: int) -> frozenset[str]:
    return frozenset(os.listdir(folder))


def find_program(name: str) -> str | None:
    """A program on PATH. On Windows, `shutil.which` would first try a skill's own folder."""
    import shutil

    if sys.platform == "win32":
        suffixes = (os.environ.get("PATHEXT") or ".EXE").split(os.pathsep)
    else:
        suffixes = [""]
    for folder in filter(None, os.get_exec_path()):
        for suffix in suffixes:
            if shutil.which(path := os.path.abspath(os.path.join(folder, name + suffix))):
                return path
    return None


@disk.question
def is_junction(path: str, /) -> bool:
    """Whether it is Windows's other link to a folder, which passes for the folder itself."""
    if sys.platform == "win32":
        with suppress(OSError, ValueError):
            return os.lstat(path).st_reparse_tag == stat.IO_REPARSE_TAG_MOUNT_POINT
    return False


def is_windows_device(name: str) -> bool:
    """Of one part of a path. Windows ignores its suffix, and any spaces before that."""
    return _WINDOWS_DEVICE.match(name) is not None


def is_valid_on_windows(path: str) -> bool:
    """A colon there names a stream or a drive. A last dot or space is dropped, so names clash."""
    return not re.search(r'[\x00-\x1f<>:"|?*]', path) and not any(
        part.endswith((".", " ")) or is_windows_device(part) for part in path.split("/")
    )


@disk.question
def is_inside(path: str, folder: str, /) -> bool:
    return (os.path.realpath(path) + os.sep).startswith(os.path.join(os.path.realpath(folder), ""))


def joined(folder: str, path: str) -> str:
    """A path with forward slashes below a folder or a URL, without the `..` that it starts with."""
    names = path.split("/")
    while names[0] == ".." and len(names) > 1 and not disk.islink(folder):
        folder, names = os.path.dirname(folder), names[1:]
    return os.path.join(folder, *names)
