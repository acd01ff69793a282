"""A time limit that long loops check, so that no input can make an audit hang.

It counts processor time, so that a busy machine or more workers than cores change no result.
"""

import math
import time
from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

_ITEMS_BETWEEN_CHECKS = 128
_deadline: ContextVar[float] = ContextVar("deadline", default=math.inf)


class OutOfTimeError(Exception):
    """The time allowed for one piece of work is spent."""


class time_limit:  # noqa: N801
    """A context manager. It is entered for every rule and file, so is not made from a generator."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds

    def __enter__(self) -> None:
        self._token = _deadline.set(time.thread_time() + self._seconds)

    def __exit__(self, *_: object) -> None:
        _deadline.reset(self._token)


def is_out_of_time() -> bool:
    return time.thread_time() > _deadline.get()


def check_time() -> None:
    if is_out_of_time():
        raise OutOfTimeError


def paced(items: Iterable[T]) -> Iterator[T]:
    """The same items, with the clock checked now and then."""
    for count, item in enumerate(items, start=1):
        if not count % _ITEMS_BETWEEN_CHECKS:
            check_time()
        yield item
