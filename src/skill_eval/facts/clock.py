"""A time limit that long loops check, so that no input can make an audit hang."""

import math
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

_ITEMS_BETWEEN_CHECKS = 128
_deadline: ContextVar[float] = ContextVar("deadline", default=math.inf)


class OutOfTimeError(Exception):
    """The time allowed for one piece of work is spent."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    token = _deadline.set(time.monotonic() + seconds)
    try:
        yield
    finally:
        _deadline.reset(token)


def is_out_of_time() -> bool:
    return time.monotonic() > _deadline.get()


def check_time() -> None:
    if is_out_of_time():
        raise OutOfTimeError


def paced(items: Iterable[T]) -> Iterator[T]:
    """The same items, with the clock checked now and then."""
    for count, item in enumerate(items, start=1):
        if not count % _ITEMS_BETWEEN_CHECKS:
            check_time()
        yield item
