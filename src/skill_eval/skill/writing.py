"""Write a file so that readers see all of it or none of it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from skill_eval.errors import SkillEvalError


@contextmanager
def replacing(path: str) -> Iterator[TextIO]:
    """A stream whose content replaces the file only if the block ends normally."""
    if os.path.exists(path) and not os.path.isfile(path):  # /dev/stdout, or a pipe
        with _opened(path, path, "w") as stream:
            yield stream
        return
    folder, name = os.path.split(os.path.abspath(path))
    temporary = os.path.join(folder, f".{name}.{os.getpid()}.tmp")
    try:
        with _opened(temporary, path, "x") as stream:
            yield stream
        os.replace(temporary, path)
    finally:
        with suppress(OSError):
            os.unlink(temporary)


def _opened(path: str, shown_as: str, mode: str) -> TextIO:
    try:
        os.makedirs(os.path.dirname(os.path.abspath(path)), exist_ok=True)
        stream: TextIO = open(path, mode, encoding="utf-8", errors="replace", newline="\n")  # type: ignore[assignment]  # noqa: SIM115
    except OSError as error:
        raise SkillEvalError(f"{shown_as}: cannot be written: {error.strerror}") from None
    return stream
