"""Paths that a test file gives for the workspace."""

import posixpath
import re

from skill_eval.base.errors import SkillEvalError


def workspace_path(path: str) -> str:
    """With forward slashes and no `.` or `..`. Raise SkillEvalError if it leads outside."""
    normal = posixpath.normpath(path.strip().replace("\\", "/"))
    if normal == "." or re.match(r"/|~/|[A-Za-z]:|\.\.(?:/|$)", normal) or "\0" in normal:
        raise SkillEvalError(f"`{path}` is not a path in the workspace. Give a relative one.")
    return normal
