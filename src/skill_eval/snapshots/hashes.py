"""Hash a skill's files, and the skill as a whole, as the upstream tool does."""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NoReturn

from skill_eval.base.local_paths import is_junction
from skill_eval.skill.folder import Skill
from skill_eval.skill.own_files import in_own_skill, is_own_file
from skill_eval.skill.work_tree import tracked_under
from skill_eval.store.markers import BLANK_REPORTS, HEAD_BYTES, destination_of, is_own_output

# What tools keep beside a skill, and what stays on one machine.
_LITTER = re.compile(
    r"__pycache__|\.(?:git|hg|svn|skill-eval|venv|[nt]ox|idea|(?:\w+_)?cache|coverage|DS_Store"
    r"|env(?:\.local)?|_.*|.+\.sw[op])"
)
_NOT_IN_FINGERPRINT = re.compile(r"(?:^|/)(?:\.|(?:baselines|lifecycle|__pycache__)/)")


def fingerprint(hashes: Mapping[str, str]) -> str:
    joined = "".join(f"{path}:{hashes[path]}" for path in sorted(hashes))
    return hashlib.sha256(joined.encode("utf-8", "surrogateescape")).hexdigest()


def hash_files(root: str) -> dict[str, str]:
    """SHA-256 by relative path, in path order, without this tool's own output."""
    skill, found = Skill(root), list(_walk(root))
    paths = [path for path in found if not (_is_litter(path) or destination_of(path))]
    counted = [path for path in paths if not is_own_file(skill, path)]
    if len(paths) < len(found):  # what is committed is part of the skill, whatever its name
        tracked = (Path(os.path.relpath(each, root)).as_posix() for each in tracked_under(root))
        counted += filter(_is_litter, tracked)
    hashes = {path: _hash(root, path) for path in sorted(counted)}
    return {path: digest for path, digest in hashes.items() if digest}


def in_fingerprint(root: str, hashes: Mapping[str, str]) -> dict[str, str]:
    """Those that the upstream formula covers."""
    skill = Skill(root)
    return {
        path: digest
        for path, digest in hashes.items()
        if not _NOT_IN_FINGERPRINT.search(path)
        and not is_own_output(in_own_skill(skill, path))
        and not os.path.isdir(os.path.join(root, path))
    }


def hash_blank_files(skill: Skill, paths: Iterable[str]) -> dict[str, str]:
    """For those of some paths that `hash_files` takes for a report with nothing in it."""
    heads = {path: skill.read_bytes(path, HEAD_BYTES) for path in paths if path in skill.files}
    return {
        path: hashlib.sha256(head).hexdigest()
        for path, head in heads.items()
        if isinstance(head, bytes) and head in BLANK_REPORTS and not is_own_output(path)
    }


def _is_litter(path: str) -> bool:
    return any(map(_LITTER.fullmatch, path.split("/")))


def _walk(root: str) -> Iterator[str]:
    """A folder of litter is listed, but not entered."""
    for folder, folders, names in os.walk(root, onerror=_fail):
        names += filter(_LITTER.fullmatch, folders)
        folders[:] = [name for name in folders if not _LITTER.fullmatch(name)]
        folders[:] = [name for name in folders if not is_junction(os.path.join(folder, name))]
        links = [name for name in folders if os.path.islink(os.path.join(folder, name))]
        for name in (*names, *links):
            yield os.path.relpath(os.path.join(folder, name), root).replace(os.sep, "/")


def _fail(error: OSError) -> NoReturn:
    """A folder that cannot be listed must not pass for an empty one."""
    raise error


def _hash(root: str, path: str) -> str | None:
    full = os.path.join(root, path)
    if os.path.islink(full) and (os.path.isdir(full) or not _is_inside(root, full)):
        # It is never followed, but where it leads is part of the skill.
        return hashlib.sha256(os.fsencode(os.readlink(full))).hexdigest()
    if not os.path.isfile(full):  # a pipe, a socket or a broken link
        return None
    with open(full, "rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _is_inside(root: str, path: str) -> bool:
    return os.path.realpath(path).startswith(os.path.join(os.path.realpath(root), ""))
