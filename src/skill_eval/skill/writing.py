"""Write a file so that readers see all of it or none of it."""

import io
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import BinaryIO, TextIO

from skill_eval.errors import SkillEvalError

_NAME_CHARACTERS = 50  # so that the temporary name fits wherever the file's own does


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
        os.replace(temporary, path)
    finally:
        with suppress(OSError):
            os.unlink(temporary)


@contextmanager
def replacing(path: str) -> Iterator[TextIO]:
    """The same for text, in a folder that is made if need be."""
    is_special = os.path.exists(path) and not os.path.isfile(path)  # /dev/stdout, or a pipe
    with ExitStack() as stack:
        try:
            os.makedirs(os.path.dirname(os.path.abspath(path)), exist_ok=True)
            raw = stack.enter_context(_in_place(path) if is_special else replacing_bytes(path))
        except OSError as error:
            raise SkillEvalError(f"{path}: cannot be written: {error.strerror}") from None
        stream = io.TextIOWrapper(raw, encoding="utf-8", errors="replace", newline="\n")
        stack.callback(stream.detach)  # which flushes it, and leaves `raw` open for its owner
        yield stream


def _in_place(path: str) -> BinaryIO:
    return open(path, "wb")
