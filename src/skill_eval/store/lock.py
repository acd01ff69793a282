"""A lock between processes that leaves no file behind, even when its holder is killed."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from skill_eval.base.errors import SkillEvalError

_PATIENCE_SECONDS = 60
_POLL_SECONDS = 0.02


if sys.platform == "win32":
    import ctypes
    import hashlib
    from ctypes import wintypes

    _TAKEN = (5, 183)  # access is denied to another user's, and this user's already exists

    _system = ctypes.WinDLL("kernel32", use_last_error=True)
    _system.CreateMutexW.argtypes = (wintypes.LPVOID, wintypes.BOOL, wintypes.LPCWSTR)
    _system.CreateMutexW.restype = wintypes.HANDLE

    def _try_lock(folder: str) -> int | None:
        """Windows cannot lock a folder, but a named object exists only while it has a handle."""
        path = os.path.normcase(os.path.realpath(folder))
        name = f"Global\\skill-eval-{hashlib.sha256(os.fsencode(path)).hexdigest()}"
        handle: int | None = _system.CreateMutexW(None, False, name)
        if (code := ctypes.get_last_error()) in _TAKEN:
            if handle:
                _unlock(handle)
            return None
        if not handle:
            raise SkillEvalError(f"{folder}: cannot be locked: {ctypes.FormatError(code)}")
        return handle

    def _unlock(handle: int) -> None:
        _system.CloseHandle(wintypes.HANDLE(handle))

else:
    import fcntl

    _unlock = os.close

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
        _unlock(descriptor)
