"""Catch an audit that looks outside its arguments other than by a question, unseen by the cache."""

import builtins
import io
import os
import subprocess
import sys
from contextlib import contextmanager

import pytest

from skill_eval.base import disk

_WAYS_OUT = (
    *((os, name) for name in ("stat", "lstat", "listdir", "scandir", "readlink", "access", "open")),
    *((os, "getcwd"), (builtins, "open"), (io, "open"), (subprocess.Popen, "__init__")),
    (type(os.environ), "__getitem__"),
)
_OWN_DATA = ("load_packaged", "languages", "_find_and_load")  # which the key covers


@contextmanager
def only_questions():
    """Fails if a traced audit in the block goes round them."""
    strays = []

    def watched(real):
        def call(*args, **keywords):
            if disk._TRACE.get():  # which a question unsets
                frame, callers = sys._getframe(1), []
                while frame:
                    frame, callers = frame.f_back, [*callers, frame.f_code.co_name]
                if set(callers).isdisjoint(_OWN_DATA):
                    strays.append((real.__name__, *callers[:4]))
            return real(*args, **keywords)

        return call

    with pytest.MonkeyPatch.context() as patch:
        for owner, name in _WAYS_OUT:
            patch.setattr(owner, name, watched(getattr(owner, name)))
        yield
    assert not strays, strays
