"""All that the audit of one skill learns from outside its arguments, as questions.

The cache keeps a result with the questions that were asked on the way to it, and uses it only if
each has the same answer again. So nobody lists what a result depends on. A test holds the engine
to looking at files, git and the environment only inside a `@question`.
"""

import hashlib
import os
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, NamedTuple, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")
AnyPath = str | os.PathLike[str]
Asked = tuple[Any, ...]  # a question's name, then its arguments

_QUESTIONS: dict[str, Callable[..., object]] = {}


class Trace:
    """What one audit asked, in order, with a digest of each answer."""

    def __init__(self, unkept: Iterable[str]) -> None:
        self._unkept = [each.encode(errors="replace") for each in unkept]
        self.answers: dict[Asked, str] = {}
        self.secrets: set[str] = set()  # which a path that was asked about could hold
        self.may_be_kept = True

    def add(self, asked: Asked, answer: object) -> None:
        digest = _digest(answer)
        if self.answers.setdefault(asked, digest) != digest:  # edited while it was audited
            self.may_be_kept = False
        if isinstance(answer, bytes) and any(each in answer for each in self._unkept):
            self.may_be_kept = False


_TRACE: ContextVar[Trace | None] = ContextVar("trace", default=None)


@contextmanager
def tracing(unkept: Iterable[str] = ()) -> Iterator[Trace]:
    """An audit that reads any of the `unkept` texts is not kept, as it could quote a part."""
    token = _TRACE.set(trace := Trace(unkept))
    try:
        yield trace
    finally:
        _TRACE.reset(token)


def note_secrets(values: Iterable[str]) -> None:
    if trace := _TRACE.get():
        trace.secrets.update(values)


def note_accident() -> None:
    """For what may not happen another time, such as running out of time or memory."""
    if trace := _TRACE.get():
        trace.may_be_kept = False


def question(function: Callable[P, R]) -> Callable[P, R]:
    """It changes nothing, takes plain values by position only, and answers with plain values."""
    name = function.__name__
    if _QUESTIONS.setdefault(name, function) is not function:
        raise TypeError(f"two questions are called {name}")

    @wraps(function)
    def ask(*args: P.args, **keywords: P.kwargs) -> R:
        if (trace := _TRACE.get()) is None:
            return function(*args, **keywords)
        asked = (name, *[os.fspath(each) if hasattr(each, "__fspath__") else each for each in args])
        token = _TRACE.set(None)  # what it asks in turn is asked again with it
        try:
            answer = function(*args, **keywords)
        except Exception as error:
            trace.add(asked, error)
            raise
        finally:
            _TRACE.reset(token)
        trace.add(asked, answer)
        return answer

    return ask


def ask_again(name: str, *args: object) -> str:
    """The digest of today's answer. A question whose module is not loaded gets a new one."""
    try:
        return _digest(_QUESTIONS[name](*args))
    except Exception as error:
        return _digest(error)


def _digest(answer: object) -> str:
    if answer is None or isinstance(answer, bool):
        return str(answer)
    if isinstance(answer, bytes):
        return hashlib.sha256(answer).hexdigest()
    text = ascii(sorted(answer) if isinstance(answer, set) else answer)
    return "=" + hashlib.sha256(text.encode()).hexdigest()


class Entry(NamedTuple):
    name: str
    path: str
    is_folder: bool  # itself, and not through a link
    is_link: bool


class Status(NamedTuple):
    mode: int
    size: int  # of a regular file


@question
def exists(path: AnyPath, /) -> bool:
    return os.path.exists(path)


@question
def lexists(path: AnyPath, /) -> bool:
    return os.path.lexists(path)


@question
def isdir(path: AnyPath, /) -> bool:
    return os.path.isdir(path)


@question
def isfile(path: AnyPath, /) -> bool:
    return os.path.isfile(path)


@question
def islink(path: AnyPath, /) -> bool:
    return os.path.islink(path)


@question
def realpath(path: AnyPath, /) -> str:
    return os.path.realpath(path)


@question
def readlink(path: AnyPath, /) -> str:
    return os.readlink(path)


@question
def listdir(folder: AnyPath, /) -> list[str]:
    return sorted(os.listdir(folder))


@question
def entries(folder: AnyPath, /) -> list[Entry]:
    with os.scandir(folder) as listing:
        return sorted(
            Entry(each.name, each.path, each.is_dir(follow_symlinks=False), each.is_symlink())
            for each in listing
        )


@question
def status(path: AnyPath, follows_link: bool, /) -> Status:
    found = os.stat(path, follow_symlinks=follows_link)
    return Status(found.st_mode, found.st_size if stat.S_ISREG(found.st_mode) else 0)


@question
def read(path: AnyPath, most: int, /) -> bytes:
    with open(path, "rb") as stream:
        return stream.read(most)
