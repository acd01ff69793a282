"""A lock between processes that leaves no file behind, even when its holder is killed."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from skill_eval.errors import SkillEvalError

_PATIENCE_SECONDS = 60
_POLL_SECONDS = 0.02


if sys.platform == "win32":

    def _try_lock(folder: str) -> int | None:
        """Windows cannot lock a folder, but deletes a temporary file when its handle closes."""
        flags = os.O_CREAT | os.O_EXCL | os.O_TEMPORARY
        try:
            return os.open(os.path.join(folder, ".skill-eval.lock"), flags)
        except (FileExistsError, PermissionError):  # the second, while it is being deleted
            return None

else:
    import fcntl

    def _try_lock(folder: str) -> int | None:
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            os.close(descriptor)
            if isinstance(error, BlockingIOError):
                return None
            raise SkillEvalError(f"{folder}: cannot be locked: {error.strerror}") from None
        return descriptor


@contextmanager
def locked(folder: str, patience: float = _PATIENCE_SECONDS) -> Iterator[None]:
    """Hold a folder for the length of the block. The lock is not re-entrant."""
    deadline = time.monotonic() + patience
    while (descriptor := _try_lock(folder)) is None:
        if time.monotonic() > deadline:
            raise SkillEvalError(
                f"{folder}: could not be locked in {patience:g} s. "
                "Another skill-eval may be writing to it."
            )
        time.sleep(_POLL_SECONDS)
    try:
        yield
    finally:
        os.close(descriptor)
