"""Recognise what git, package managers and other tools keep among a person's own files."""

import os
import re
from contextlib import suppress
from pathlib import Path

from skill_eval.base.disk import question
from skill_eval.skill.work_tree import tracked_in

_NAMES = (".git", "node_modules")
# Each marker, with what its format says that it holds.
_MARKERS = {
    "pyvenv.cfg": rb"(?m)^home *=",
    "CACHEDIR.TAG": rb"\ASignature: 8a477f597d28d172789f06886806bc55",
    "conda-meta/history": rb"",
}
# Git's records, by their path in its folder and by how they start.
_RECORDS = (
    (r"objects/[0-9a-f]{2}/[0-9a-f]{38,62}", rb"[\x08\x18(8HXhx][^\n -]"),
    (
        r"objects/(?:pack|info)/[\w./-]+|(?:shared)?index[.0-9a-f]*|reftable/[\w.-]+",
        rb"(?:PACK|\xfftOc|RIDX|DIRC|MTME|BITM)\0|(?:CGPH|MIDX|REFT)[\1\2]|P pack-|0x|[0-9a-f]{40}",
    ),
    (
        r"(?:refs|logs)/.+|[A-Z_]*HEAD|AUTO_MERGE|packed-refs|shallow|info/refs",
        rb"[0-9a-f]{40}|ref: refs/|# pack-refs ",
    ),
    # Free text that git never runs: what the person wrote, and what git copied from a template.
    (r"[A-Z_]+MSG|hooks/[a-z0-9-]+\.sample|lfs/objects/\w\w/\w\w/[0-9a-f]{64}", rb""),
)
_IN_GIT_FOLDER = r"(?:^|/)\.git/(?:worktrees/[^/]+/|modules/.+?/)?(?:{})\Z"
_NAMES_A_COMMAND = (
    rb"(?i)(?:command|cmd|fsmonitor|pager|editor|askpass|helper|textconv|clean|smudge|process|driver"
    rb"|external|program|pack|proxy|filter)\s*=|=\s*\"?(?:!|ext::)|\[\s*pager"
)
_MAX_CONFIG_BYTES = 1024 * 1024


@question
def is_generated(folder: str, /) -> bool:
    """Whether it is git's own folder, a virtual environment or a cache."""
    name = os.path.basename(folder)
    if name == ".git":
        return os.path.isfile(f"{folder}/HEAD") and os.path.isdir(f"{folder}/objects")
    return name != "scripts" and any(
        (head := _head(f"{folder}/{marker}")) is not None and re.search(sign, head)
        for marker, sign in _MARKERS.items()
    )


def is_tool_folder(folder: str) -> bool:
    return os.path.basename(folder) in _NAMES or is_generated(folder)


def is_untracked_tool_folder(folder: str) -> bool:
    """What someone has committed is theirs, whatever folder it is in."""
    return is_tool_folder(folder) and not tracked_in(folder)


def is_untracked_generated(folder: str) -> bool:
    return is_generated(folder) and not tracked_in(folder)


@question
def is_git_record(file: str, /) -> bool:
    """Whether a file is git's own bookkeeping. Anything else in `.git` could be run."""
    path = file.replace(os.sep, "/")
    if "/.git/" not in path or os.path.islink(file):
        return False
    if re.search(_IN_GIT_FOLDER.format("config"), path):
        text = _head(file, _MAX_CONFIG_BYTES) or b""
        is_whole = text.startswith(b"[") and len(text) < _MAX_CONFIG_BYTES
        return is_whole and not re.search(_NAMES_A_COMMAND, text)
    return any(
        re.search(_IN_GIT_FOLDER.format(name), path) and re.match(start, _head(file) or b"")
        for name, start in _RECORDS
    )


@question
def absent_submodules(folder: str, /) -> list[str]:
    """The submodules at or below a folder that a clone or an archive has left empty."""
    real, absent = Path(os.path.realpath(folder)), []
    for top in (real, *real.parents):
        listing = _head(f"{top}/.gitmodules", _MAX_CONFIG_BYTES)
        for path in re.findall(rb'(?mi)^[ \t]*path[ \t]*=[ \t]*"?([^"\r\n]+)', listing or b""):
            with suppress(OSError, ValueError):
                place = top / os.fsdecode(path.strip())
                if not os.listdir(place):
                    absent.append(os.path.join(folder, place.relative_to(real)))
        if listing or os.path.lexists(top / ".git"):
            break
    return sorted(map(os.path.normpath, absent))


def _head(file: str, size: int = 1024) -> bytes | None:
    if os.path.isfile(file):  # opening a pipe would hang
        with suppress(OSError), open(file, "rb") as stream:
            return stream.read(size)
    return None
