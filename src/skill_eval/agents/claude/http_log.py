"""The headers of the CLI's requests, which its runtime can print to stderr.

No event of the CLI holds `retry-after`, unless it is left to retry by itself, unseen by the budget.
"""

import os
import re
from typing import IO

from skill_eval.agents.providers.failures import asked_wait

VARIABLE = "BUN_CONFIG_VERBOSE_FETCH"

_LINE = re.compile(r"^(?:\[fetch\] *)?[<>] .*\n?", re.MULTILINE)
_HEADER = re.compile(r"< ([\w-]+): (.*)")
_STATUS = re.compile(r"< (?:HTTP\S* )?\d{3}\b")
_TAIL = 16_384


def last_wait(stderr: IO[bytes]) -> float | None:
    """What the latest response asked for. The file's position is the CLI's too, so it stays."""
    start = max(os.fstat(stderr.fileno()).st_size - _TAIL, 0)
    tail = os.pread(stderr.fileno(), _TAIL, start).decode(errors="replace")
    headers = _HEADER.findall(_STATUS.split(tail)[-1])
    return asked_wait({name.lower(): value.strip() for name, value in headers})


def without_headers(stderr: str) -> str:
    """They hold the key."""
    return _LINE.sub("", stderr)
