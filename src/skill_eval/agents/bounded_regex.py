"""Compile a regex that a model or a test file gives, which must not use all memory."""

import regex

_MAX_REPEATS = 100_000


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
