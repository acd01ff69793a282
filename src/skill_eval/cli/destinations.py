"""The files that `-o` and flags like it name."""

import os
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

import click

from skill_eval.base.errors import SkillEvalError


def guarded(command: Callable[..., Any]) -> Callable[..., Any]:
    """Check a command's output files before it starts."""

    @wraps(command)
    def checked(*args: Any, **given: Any) -> Any:
        for name in ("output", "csv_file"):
            check_destination(given.get(name), click.get_current_context().params)
        return command(*args, **given)

    return checked


def check_destination(path: str | None, given: Mapping[str, Any]) -> None:
    """As in a shell, the file that the user names is replaced, but never an input or a SKILL.md."""
    if path is None or path == "-":
        return
    from skill_eval.evals.inputs import Inputs
    from skill_eval.skill.folder import pick_manifest
    from skill_eval.store.atomic import is_stream
    from skill_eval.store.guard import check_replaceable

    if not os.path.basename(path):
        raise SkillEvalError(f"`{path}` cannot be written: it does not end in a file's name.")
    if is_stream(path) and not os.path.isdir(path):
        return
    if pick_manifest([os.path.basename(each) for each in (path, os.path.realpath(path))]):
        raise SkillEvalError(
            f"{path} is a skill's SKILL.md, which is never replaced by output. Name another file."
        )
    check_replaceable(path, overwrite=True, is_input=Inputs(given).holds)
    if os.path.exists(path) and not os.access(path, os.W_OK):
        raise SkillEvalError(f"{path}: cannot be written: it is read-only.")


def text_marker(path: str | None, format_name: str = "text") -> str:
    """The first line of plain text that is saved in a skill, by which it is known as ours."""
    if path is None or path == "-" or format_name != "text":
        return ""
    from skill_eval.skill.discovery import enclosing_skill
    from skill_eval.store.atomic import is_stream
    from skill_eval.store.markers import MARKER

    is_in_skill = not is_stream(path) and enclosing_skill(os.path.realpath(path))
    return f"{MARKER}\n" if is_in_skill else ""
