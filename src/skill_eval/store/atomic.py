"""Write a file so that readers see all of it or none of it."""

import errno
import io
import os
import stat
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import BinaryIO, TextIO

from skill_eval.base.errors import SkillEvalError
from skill_eval.store.markers import destination_of

_NAME_CHARACTERS = 50  # so that the temporary name fits wherever the file's own does
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
# Windows cannot replace a file while a reader, an indexer or a virus scanner has it open.
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0) if os.name == "nt" else ()
_DESCRIPTORS = ("/dev/stdout", "/dev/stderr", "/dev/fd/")  # which may lead to a regular file


def is_out_of_room(error: OSError) -> bool:
    return error.errno in _NO_ROOM


@contextmanager
def replacing_bytes(path: str, mode: int = 0o666) -> Iterator[BinaryIO]:
    """A stream whose content replaces the file only if the block ends normally.

    `mode` is for a new file. One that is replaced keeps its own, and is private until then.
    """
    folder, name = os.path.split(os.path.abspath(path))
    temporary = os.path.join(folder, f".{name[-_NAME_CHARACTERS:]}.{os.getpid()}.tmp")
    is_new = not os.path.isfile(path)
    opener = partial(os.open, mode=mode if is_new else 0o600)
    with suppress(OSError):  # in a container, the process that was killed had this one's number
        os.unlink(temporary)
    try:
        with open(temporary, "xb", opener=opener) as stream:
            yield stream
            stream.flush()  # a later write would clear a set-user-ID bit
            if not is_new:
                copy_access(path, temporary)
            os.fsync(stream.fileno())
        _move_over(temporary, path)
    finally:
        with suppress(OSError):
            os.unlink(temporary)


def copy_access(old: str, new: str) -> None:
    """Give a file the owner, the mode and the access list of another, as far as that is allowed."""
    import shutil

    with suppress(OSError):  # some file systems have none of these
        status = os.stat(old)
        mode = stat.S_IMODE(status.st_mode) & (0o666 if os.path.islink(old) else 0o7777)
        if hasattr(os, "chown"):
            for owner in (-1, status.st_uid):  # only root may give a file away
                with suppress(OSError):
                    os.chown(new, owner, status.st_gid)
        if os.stat(new).st_gid != status.st_gid:  # another group may do only what everyone could
            mode &= ~0o070 | (mode & 0o007) << 3
        elif not os.path.islink(old):
            shutil.copystat(old, new)
            os.utime(new)
        os.chmod(new, mode)


def remove_leftovers(paths: Iterable[str]) -> None:
    """Delete the temporary files that writers of these files left when they were killed."""
    names: dict[str, set[str]] = {}
    for folder, name in map(os.path.split, map(os.path.abspath, paths)):
        names.setdefault(folder, set()).add(name[-_NAME_CHARACTERS:])
    for folder, wanted in names.items():
        with suppress(OSError):
            for name in os.listdir(folder):
                if destination_of(name) in wanted and not _is_running(int(name.split(".")[-2])):
                    os.unlink(os.path.join(folder, name))


def _is_running(process: int) -> bool:
    """Windows is not asked, as it refuses to delete a file that a writer has open."""
    if os.name == "nt":
        return False
    try:
        os.kill(process, 0)  # which sends nothing
    except (OSError, OverflowError) as error:
        return isinstance(error, PermissionError)
    return True


def _move_over(temporary: str, path: str) -> None:
    for pause in _PAUSES:
        with suppress(PermissionError):
            return os.replace(temporary, path)
        time.sleep(pause)
    try:
        return os.replace(temporary, path)
    except OSError as error:
        is_held = os.name == "nt" and isinstance(error, PermissionError)
        cause = "It is read-only, or open in another program" if is_held else error.strerror
        raise OSError(error.errno, cause, path) from None  # not the temporary file's name


@contextmanager
def replacing(path: str) -> Iterator[TextIO]:
    """The same for text, in a folder that is made if need be."""
    try:
        with _text_stream(path) as stream:
            yield stream
    except OSError as error:
        if not is_out_of_room(error):
            raise
        raise _unwritable(path, error) from None


def is_stream(path: str) -> bool:
    """Whether it is a pipe, a device or a descriptor, which is added to and never replaced."""
    return os.path.exists(path) and (
        not os.path.isfile(path) or os.path.abspath(path).startswith(_DESCRIPTORS)
    )


@contextmanager
def _text_stream(path: str) -> Iterator[TextIO]:
    with ExitStack() as stack:
        try:
            if is_stream(path):  # which, as NUL on Windows, may be in no folder
                raw: BinaryIO = stack.enter_context(open(path, "ab"))
            else:
                os.makedirs(os.path.dirname(os.path.abspath(path)), exist_ok=True)
                remove_leftovers([path])
                raw = stack.enter_context(replacing_bytes(path))
        except OSError as error:
            raise _unwritable(path, error) from None
        stream = io.TextIOWrapper(raw, encoding="utf-8", errors="replace", newline="\n")
        stack.callback(stream.detach)  # which flushes it, and leaves `raw` open for its owner
        yield stream


def _unwritable(path: str, error: OSError) -> SkillEvalError:
    return SkillEvalError(f"{path}: cannot be written: {error.strerror}")
