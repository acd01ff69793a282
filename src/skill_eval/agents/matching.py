"""Globs and regexes that a model or a test file gives, which must not use all time or memory."""

from collections.abc import Sequence
from fnmatch import fnmatchcase

import regex

_MAX_REPEATS = 100_000


def fits_glob(names: Sequence[str], globs: Sequence[str]) -> bool:
    """Both are split at `/`. `*` stays within one folder, and `**` crosses any number."""
    reached = {0}  # how many names the globs so far can account for
    for glob in globs:
        if glob == "**" and reached:
            reached = set(range(min(reached), len(names) + 1))
        else:
            reached = {n + 1 for n in reached if n < len(names) and fnmatchcase(names[n], glob)}
    return len(names) in reached


def compiled(pattern: str) -> regex.Pattern[str]:
    """Raises ValueError, which says what is wrong with it."""
    # The compiler unrolls counted repeats, so nested ones could use all memory.
    if _repeats(pattern) > _MAX_REPEATS:
        raise ValueError("its repeat counts are too large")
    try:
        return regex.compile(pattern)
    except (regex.error, KeyError, OverflowError, RecursionError) as error:
        raise ValueError(getattr(error, "msg", error)) from None


def _repeats(pattern: str) -> int:
    """About how many items a pattern has once its counted repeats are written out."""
    sizes, last = [0], 1
    for token in regex.finditer(
        r"(?s)\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\{(\d+)(?:,\d*)?\}|.", pattern
    ):
        if token[0] == "(":
            sizes.append(0)
        elif token[1]:
            sizes[-1] += last * max(int(token[1]) - 1, 0)
        else:
            last = sizes.pop() if token[0] == ")" and len(sizes) > 1 else 1
            sizes[-1] += last
    return sum(sizes)
