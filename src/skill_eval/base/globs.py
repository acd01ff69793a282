"""Match a path against a glob without backtracking, as a skill or a model may give either."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import lru_cache


def matches_glob(glob: str, path: str, *, star_crosses_folders: bool = False) -> bool:
    """Of the whole path. `**` between slashes is any folders or none."""
    path, barrier = f"{path}/", "" if star_crosses_folders else "/"
    reached = {0}  # how many characters the tokens so far can account for
    for token in _tokens(glob):
        if token.endswith("*/"):
            reached |= {n + 1 for n in range(min(reached), len(path)) if path[n] == "/"}
        elif token[0] == "*":
            for n in range(min(reached), len(path)):
                if n in reached and path[n] != barrier:
                    reached.add(n + 1)
        elif token[0] in "?[":
            inside = (n for n in reached if n < len(path) and path[n] != barrier)
            reached = {n + 1 for n in inside if fnmatchcase(path[n], token)}
        else:
            reached = {n + 1 for n in reached if path.startswith(token, n)}
        if not reached:
            return False
    return len(path) in reached


def matches_config_glob(glob: str, path: str) -> bool:
    """As in .gitignore, a pattern with no slash but a final one matches a name at any depth."""
    glob = glob.replace("\\", "/").removesuffix("/**").removesuffix("/")
    if "/" not in glob:
        return matches_glob(glob, path.rpartition("/")[2])
    return matches_glob(glob.removeprefix("./").removeprefix("/"), path, star_crosses_folders=True)


def without_braces(glob: str) -> Iterator[str]:
    """The globs that `*.{js,ts}` stands for. There can be very many, so take only a few."""
    if group := re.search(r"\{([^{}]*)\}", glob):
        for choice in group[1].split(","):
            yield from without_braces(glob[: group.start()] + choice + glob[group.end() :])
    else:
        yield glob


@lru_cache(maxsize=1024)
def _tokens(glob: str) -> list[str]:
    """A run of `**/`, a run of stars, a set in brackets, or one character."""
    return re.findall(r"(?s)(?<![^/])(?:\*\*/)+|\*+|\[!?+\]?+[^\]]{0,999}+\]|.", f"{glob}/")
