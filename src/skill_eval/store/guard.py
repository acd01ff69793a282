"""The one guard against lost files: we replace only what we wrote, and an input never."""

import hashlib
import os
from collections.abc import Callable, Collection
from pathlib import Path

from skill_eval.base.errors import SkillEvalError
from skill_eval.store.markers import HEAD_BYTES, is_marked

ANOTHER_FOLDER = "Give --output another folder."


def is_ours(path: str, maker: str = "skill-eval", digests: Collection[str] | None = None) -> bool:
    """By its marker or, for a file that has no room for one, by the digests of what was written."""
    if os.path.islink(path) or not os.path.isfile(path) or not os.access(path, os.R_OK):
        return False
    with open(path, "rb") as stream:
        if digests is not None:
            return hashlib.file_digest(stream, "sha256").hexdigest() in digests
        head = stream.read(HEAD_BYTES)
    return not head or is_marked(head, maker)


def check_replaceable(
    path: str,
    refusal: str = "",
    *,
    elsewhere: str = "",
    overwrite: bool = False,
    is_input: Callable[[str], bool] = lambda _: False,
    maker: str = "skill-eval",
    digests: Collection[str] | None = None,
) -> None:
    """Raise unless a file can be written there. Asked before any work is done or paid for.

    `refusal` follows the path of someone else's file, which only `overwrite` lets go.
    `elsewhere` says how to choose another place, if the command has a way.
    """
    if is_input(path):
        raise SkillEvalError(
            f"{path} is an input of this command, or belongs to a skill that it reads, "
            "and is never replaced. Name another place for the output."
        )
    if os.path.lexists(path) and not overwrite and not is_ours(path, maker, digests):
        raise SkillEvalError(f"{path} {refusal}")
    if os.path.isdir(path) and not os.path.islink(path):
        raise SkillEvalError(f"{path}: cannot be written: it is a folder. {elsewhere}".rstrip())
    check_creatable(Path(os.path.abspath(path)).parent, elsewhere)


def check_creatable(folder: Path, elsewhere: str) -> None:
    """Raise if something stands in the way of writing in a folder, which need not exist yet."""
    nearest = next(each for each in (folder, *folder.absolute().parents) if os.path.lexists(each))
    if not os.path.isdir(nearest) or not os.access(nearest, os.W_OK | os.X_OK):
        fault = "it is read-only" if os.path.isdir(nearest) else "it is not a folder"
        raise SkillEvalError(f"{nearest} cannot be written in: {fault}. {elsewhere}".rstrip())


def free_place(path: str, is_free: Callable[[str], bool] = is_ours) -> str:
    """A default destination or, if someone else's file is there, one beside it."""
    while os.path.lexists(path) and not is_free(path):
        stem, suffix = os.path.splitext(path)
        path = f"{stem}.skill-eval{suffix}"
    return path


def moved_note(wanted: str, place: str) -> str:
    return f"{wanted} is not from skill-eval, and is left as it was. Saved {place} instead."
