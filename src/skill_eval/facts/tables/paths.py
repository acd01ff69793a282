"""Normalise the paths that code names, and say what kind of path each is."""

import posixpath
import re
from functools import cache, lru_cache

from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.tables import pattern, table

HOME_VARIABLES = ("HOME", "USERPROFILE", "HOMEPATH")
SKILL_VARIABLES = ("CLAUDE_SKILL_DIR", "SKILL_DIR", "SKILL")
PLUGIN_VARIABLES = (
    *("CLAUDE_PLUGIN_ROOT", "CURSOR_PLUGIN_ROOT", "CODEX_PLUGIN_ROOT", "COPILOT_PLUGIN_ROOT"),
    *("PLUGIN_ROOT", "extensionPath"),
)
PROJECT_VARIABLES = ("CLAUDE_PROJECT_DIR", "CURSOR_PROJECT_DIR", "GEMINI_PROJECT_DIR")
SKILL_ROOT = "${SKILL}"

_HOME = LazyPattern(
    r"^(?:\$HOME|\$\{HOME\}|%USERPROFILE%|/root|(?:/home|(?:[A-Z]:)?/Users)/[^/*]+)(?=/|$)",
    re.IGNORECASE,
)


def normalise(path: str, cwd: str = "") -> str:
    path = path.strip()[:1000].replace("\\", "/").replace("{baseDir}", SKILL_ROOT)
    if not path:
        return ""
    if cwd and not re.match(r"[/~$%]|[A-Za-z]:", path):
        path = f"{cwd}/{path}"
    path = re.sub("//+", "/", path)
    # `~/..` and `${dir}/..` must not cancel out as if they were folder names.
    if path.startswith(f"{SKILL_ROOT}/"):
        path = f"{SKILL_ROOT}/{posixpath.normpath(path[len(SKILL_ROOT) + 1 :])}".removesuffix("/.")
    elif "/.." not in path or path.startswith("/"):
        path = posixpath.normpath(path)
    return _HOME.sub("~", path)


@cache
def _keywords() -> list[tuple[str, list[str]]]:
    return [(tag, entry["keywords"].split()) for tag, entry in table("paths").items()]


@lru_cache(maxsize=4096)
def classify(path: str) -> frozenset[str]:
    lower = path.lower()
    return frozenset(
        tag
        for tag, keywords in _keywords()
        if any(map(lower.__contains__, keywords)) and pattern("paths", tag, "pattern").search(path)
    )


def is_sensitive(path: str) -> bool:
    return bool(classify(normalise(path)) - {"in-home", "public-key", "shell-profile"})
