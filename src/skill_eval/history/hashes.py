"""Hash a skill's files, and the skill as a whole, as the upstream tool does."""

import hashlib
import os
from collections.abc import Iterable, Iterator, Mapping
from typing import NoReturn

from skill_eval.skill.discovery import is_skill_folder
from skill_eval.skill.folder import Skill
from skill_eval.skill.own_files import BLANK_REPORTS, HEAD_BYTES, is_own_output, may_be_report
from skill_eval.skill.paths import is_junction

_SKIPPED_FOLDERS = frozenset({"__pycache__", "baselines", "lifecycle"})


def fingerprint(hashes: Mapping[str, str]) -> str:
    joined = "".join(f"{path}:{hashes[path]}" for path in sorted(hashes))
    return hashlib.sha256(joined.encode("utf-8", "surrogateescape")).hexdigest()


def hash_files(root: str) -> dict[str, str]:
    """SHA-256 by relative path, in path order, without this tool's own output."""
    skill = Skill(root)
    hashes = {path: _hash(root, path) for path in sorted(_walk(root)) if not is_output(skill, path)}
    return {path: digest for path, digest in hashes.items() if digest}


def hash_blank_files(skill: Skill, paths: Iterable[str]) -> dict[str, str]:
    """For those of some paths that `hash_files` takes for a report with nothing in it."""
    heads = {path: skill.read_bytes(path, HEAD_BYTES) for path in paths if path in skill.files}
    return {
        path: hashlib.sha256(head).hexdigest()
        for path, head in heads.items()
        if isinstance(head, bytes) and head in BLANK_REPORTS and not is_own_output(path)
    }


def is_output(skill: Skill, path: str) -> bool:
    """Whether this tool wrote a file, for the skill or for another skill nested in it."""
    head = skill.read_bytes(path, HEAD_BYTES) if may_be_report(path) else None
    folder, is_nested, name = path.rpartition("/evals/")
    if is_nested and is_skill_folder(os.path.join(skill.root, folder)):
        path = f"evals/{name}"
    return is_own_output(path, head if isinstance(head, bytes) else None)


def _walk(root: str) -> Iterator[str]:
    for folder, folders, names in os.walk(root, onerror=_fail):
        folders[:] = [name for name in folders if name[0] != "." and name not in _SKIPPED_FOLDERS]
        folders[:] = [name for name in folders if not is_junction(os.path.join(folder, name))]
        for name in names:
            if name[0] != ".":
                yield os.path.relpath(os.path.join(folder, name), root).replace(os.sep, "/")


def _fail(error: OSError) -> NoReturn:
    """A folder that cannot be listed must not pass for an empty one."""
    raise error


def _hash(root: str, path: str) -> str | None:
    full = os.path.join(root, path)
    if os.path.islink(full) and not _is_inside(root, full):
        # It is never followed, but where it leads is part of the skill.
        return hashlib.sha256(os.fsencode(os.readlink(full))).hexdigest()
    if not os.path.isfile(full):  # a pipe, a socket or a broken link
        return None
    with open(full, "rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _is_inside(root: str, path: str) -> bool:
    return os.path.realpath(path).startswith(os.path.join(os.path.realpath(root), ""))
