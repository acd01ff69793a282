"""Room for deep recursion to run quickly.

CPython keeps frames in chunks of 16 KB, and gives one back to the system as soon as it is empty. A
walk that goes up and down across a chunk's edge so makes two system calls at each step. A chunk is
made large enough for the frame that needs it, and later frames use the rest.
"""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

_JUST_OVER_256_KB = 33_000  # slots, for a chunk of 512 KB. Only the pages in use are ever touched.


def with_room(work: Callable[[], T]) -> T:
    return work()


with_room.__code__ = with_room.__code__.replace(co_stacksize=_JUST_OVER_256_KB)
