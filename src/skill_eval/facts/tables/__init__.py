"""What is known of hosts, paths and credentials. A table in `data/` loads when first needed."""

import os
import re
from functools import cache
from typing import Any

from skill_eval.base.yamlio import load_packaged

DATA_FOLDER = os.path.join(os.path.dirname(__file__), "data")


@cache
def table(name: str) -> Any:
    return load_packaged(os.path.join(DATA_FOLDER, f"{name}.yaml"))


@cache
def words(name: str, key: str) -> frozenset[str]:
    """An entry that lists words, separated by white space."""
    return frozenset(table(name)[key].split())


@cache
def pattern(name: str, *keys: str) -> re.Pattern[str]:
    """An entry that is a regular expression. Its layout is free, and it ignores case."""
    entry = table(name)
    for key in keys:
        entry = entry[key]
    return re.compile(entry, re.VERBOSE | re.IGNORECASE)
