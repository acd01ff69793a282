"""Write a file so that readers see all of it or none of it."""

import errno
import io
import os
import re
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO, TextIO

from skill_eval.errors import SkillEvalError
from skill_eval.skill.own_files import HEAD_BYTES

_NAME_CHARACTERS = 50  # so that the temporary name fits wherever the file's own does
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
# Windows cannot replace a file while a reader, an indexer or a virus scanner has it open.
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0) if os.name == "nt" else ()
_DESCRIPTORS = ("/dev/stdout", "/dev/stderr", "/dev/fd/")  # which may lead to a regular file


def is_out_of_room(error: OSError) -> bool:
    return error.errno in _NO_ROOM


@contextmanager
def replacing_bytes(path: str, mode: int = 0o666) -> Iterator[BinaryIO]:
    """A stream whose content replaces the file only if the block ends normally."""
    folder, name = os.path.split(os.path.abspath(path))
    temporary = os.path.join(folder, f".{name[-_NAME_CHARACTERS:]}.{os.getpid()}.tmp")
    try:
        with open(temporary, "xb", opener=partial(os.open, mode=mode)) as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        _move_over(temporary, path)
    finally:
        with suppress(OSError):
            os.unlink(temporary)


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


@contextmanager
def _text_stream(path: str) -> Iterator[TextIO]:
    is_special = os.path.exists(path) and (
        not os.path.isfile(path) or os.path.abspath(path).startswith(_DESCRIPTORS)
    )
    with ExitStack() as stack:
        try:
            if not is_special:  # NUL, on Windows, is in no folder
                os.makedirs(os.path.dirname(os.path.abspath(path)), exist_ok=True)
            raw = stack.enter_context(_in_place(path) if is_special else replacing_bytes(path))
        except OSError as error:
            raise _unwritable(path, error) from None
        stream = io.TextIOWrapper(raw, encoding="utf-8", errors="replace", newline="\n")
        stack.callback(stream.detach)  # which flushes it, and leaves `raw` open for its owner
        yield stream


def _in_place(path: str) -> BinaryIO:
    return open(path, "ab")


def _unwritable(path: str, error: OSError) -> SkillEvalError:
    return SkillEvalError(f"{path}: cannot be written: {error.strerror}")


def obstacle_to(folder: Path) -> Path | None:
    """What stands in the way of writing in a folder, which need not exist yet."""
    nearest = next(each for each in (folder, *folder.absolute().parents) if os.path.lexists(each))
    return None if os.path.isdir(nearest) and os.access(nearest, os.W_OK | os.X_OK) else nearest


def check_replaceable(path: str, opening: re.Pattern[bytes], maker: str) -> None:
    """Raise unless a report can be written there: only one that opens as ours do is replaced."""
    if obstacle := obstacle_to(Path(os.path.abspath(path)).parent):
        fault = f"{obstacle} is not a folder that can be written to"
    elif os.path.lexists(path) and not opens_with(path, opening):
        fault = f"{path} is not from {maker}, and is never replaced"
    else:
        return
    raise SkillEvalError(f"{fault}. Give --output another folder.")


def opens_with(path: str, opening: re.Pattern[bytes]) -> bool:
    if os.path.islink(path) or not os.path.isfile(path) or not os.access(path, os.R_OK):
        return False
    with open(path, "rb") as stream:
        return bool(opening.match(stream.read(HEAD_BYTES)))
