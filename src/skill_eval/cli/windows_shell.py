"""What a POSIX shell does to a command's words, and cmd.exe and PowerShell do not."""

import os
import re
from collections.abc import Iterable


def with_home(word: str) -> str:
    is_from_home = re.match(r"~(?:[/\\]|$)", word) and not os.path.lexists(word)
    return os.path.expanduser(word) if is_from_home else word


def with_wildcards(paths: Iterable[str]) -> tuple[str, ...]:
    """Only `*` and `?`, which no name on Windows can hold. A path that matches nothing stays."""
    return tuple(match for path in paths for match in _matches(path) or [path])


def _matches(path: str) -> list[str]:
    if "*" not in path and "?" not in path:
        return []
    import glob

    return sorted(glob.glob(path.replace("[", "[[]")))
