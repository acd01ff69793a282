"""A time limit that long loops check, so that no input can make an audit hang.

It counts processor time, so that a busy machine or more workers than cores change no result.
Asking for that is a system call. It cannot run faster than the wall clock, so that is asked first.
"""

import math
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")

_ITEMS_BETWEEN_CHECKS = 128
_PRECISION = 0.002  # seconds


class OutOfTimeError(Exception):
    """The time allowed for one piece of work is spent."""


class _Clock(threading.local):
    deadline = math.inf
    spent = 0.0
    read_at = -math.inf


_clock = _Clock()


def processor_time() -> float:
    """The seconds that this thread has worked."""
    now = time.perf_counter()
    if now - _clock.read_at > _PRECISION:
        _clock.spent, _clock.read_at = time.thread_time(), now
    return _clock.spent


class time_limit:  # noqa: N801
    """A context manager. It is entered for every rule and file, so is not made from a generator."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds

    def __enter__(self) -> None:
        self._outer, _clock.deadline = _clock.deadline, processor_time() + self._seconds

    def __exit__(self, *_: object) -> None:
        _clock.deadline = self._outer


@contextmanager
def own_time(seconds: float) -> Iterator[None]:
    """A limit for work whose time does not count against the limit around it."""
    start = processor_time()
    try:
        with time_limit(seconds):
            yield
    finally:
        _clock.deadline += processor_time() - start


def is_out_of_time() -> bool:
    return processor_time() > _clock.deadline


def check_time() -> None:
    if processor_time() > _clock.deadline:
        raise OutOfTimeError


def paced(items: Iterable[T]) -> Iterable[T]:
    """The same items, with the clock checked now and then."""
    is_short = isinstance(items, list) and len(items) < _ITEMS_BETWEEN_CHECKS
    return items if is_short else _paced(items)


def _paced(items: Iterable[T]) -> Iterator[T]:
    for count, item in enumerate(items, start=1):
        if not count % _ITEMS_BETWEEN_CHECKS:
            check_time()
        yield item
