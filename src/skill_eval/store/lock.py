"""A lock between processes that leaves no file in the folder, and ends with its holder."""

import hashlib
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager

from skill_eval.base.errors import SkillEvalError

_PATIENCE_SECONDS = 60
_POLL_SECONDS = 0.02


@contextmanager
def locked(folder: str, patience: float = _PATIENCE_SECONDS) -> Iterator[None]:
    """Hold a folder for the length of the block. The lock is not re-entrant."""
    deadline, descriptor = time.monotonic() + patience, _open(folder)
    try:
        while not _try_lock(folder, descriptor):
            if time.monotonic() > deadline:
                raise SkillEvalError(
                    f"{folder}: could not be locked in {patience:g} s. "
                    "Another skill-eval may be writing to it."
                )
            time.sleep(_POLL_SECONDS)
        yield
    finally:
        os.close(descriptor)


def _open(folder: str) -> int:
    """The folder itself, which needs no home and is the same for every user and container."""
    if os.name != "nt":
        return os.open(folder, os.O_RDONLY)
    from tempfile import gettempdir  # Windows cannot lock a folder, so a file stands for it

    name = hashlib.sha256(os.fsencode(os.path.normcase(os.path.realpath(folder)))).hexdigest()
    return os.open(os.path.join(gettempdir(), f"skill-eval-{name}.lock"), os.O_RDWR | os.O_CREAT)


def _try_lock(folder: str, descriptor: int) -> bool:
    from filelock import lock_descriptor  # an audit imports this module, and locks nothing

    try:
        return lock_descriptor(descriptor, blocking=False)
    except OSError as error:
        raise SkillEvalError(f"{folder}: cannot be locked: {error.strerror}") from None
