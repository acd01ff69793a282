"""Recognise the files in a skill that this tool wrote."""

import os
import re

from skill_eval.skill.discovery import is_skill_folder
from skill_eval.skill.folder import Skill
from skill_eval.store.markers import HEAD_BYTES, REPORT_SUFFIX, destination_of, is_own_output


def is_own_file(skill: Skill, path: str) -> bool:
    """The file may have been written for a skill nested in this one."""
    may_be_report = re.search(REPORT_SUFFIX, destination_of(path) or path)
    head = skill.read_bytes(path, HEAD_BYTES) if may_be_report else None
    return is_own_output(in_own_skill(skill, path), head if isinstance(head, bytes) else None)


def in_own_skill(skill: Skill, path: str) -> str:
    """A path in the `evals/` of a nested skill, from the top of that one."""
    folder, is_nested, name = path.rpartition("/evals/")
    is_its = is_nested and is_skill_folder(os.path.join(skill.root, folder))
    return f"evals/{name}" if is_its else path
