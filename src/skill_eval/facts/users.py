"""Which skills and plugins a changed file is a part of, though it may be in none's own folder."""

import os
from functools import cache
from pathlib import Path

from skill_eval.facts.collect import collect_facts
from skill_eval.facts.tables.paths import PLUGIN_VARIABLES
from skill_eval.skill import limits
from skill_eval.skill.discovery import (
    enclosing_plugin,
    enclosing_skill,
    find_skills,
    is_skill_folder,
)
from skill_eval.skill.folder import Skill
from skill_eval.skill.plugin import Plugin
from skill_eval.skill.plugin_folder import open_folder

_WAYS_OUT = tuple(sign.encode() for sign in ("..", *PLUGIN_VARIABLES))


def unlisted_files_read(root: str) -> list[str]:
    """What an audit reads beyond a folder's own files, by path from it.

    For a skill those are its plugin's, and for a plugin or project what its hooks and commands run.
    """
    skill = open_folder(root)
    if skill.kind == "skill" and not _may_lead_out(skill):
        return []
    facts = collect_facts(skill)
    read = [*facts.documents, *(each.path for each in facts.binaries), *dict(facts.unread)]
    return [path for path in read if path not in skill.files and "!/" not in path]


def _may_lead_out(skill: Skill) -> bool:
    """Far quicker than an audit."""
    if skill.surroundings.to_plugin == ".":
        return False
    contents = (skill.read_bytes(path, limits.MAX_TEXT_BYTES) for path in skill.files)
    return any(sign in data for data in contents if isinstance(data, bytes) for sign in _WAYS_OUT)


class Users:
    def __init__(self) -> None:
        self._read_by = cache(self._files_read)
        self._skills_in = cache(find_skills)

    def of(self, path: str) -> list[str]:
        """Their roots. The file need not exist any more."""
        skill = path if is_skill_folder(path) else enclosing_skill(path)
        roots = [skill] if skill else []
        plugin = enclosing_plugin(skill or path)
        if plugin and not enclosing_skill(os.path.join(plugin.root, "_")):
            is_own = not skill and _owns(plugin, path)
            if is_own or path in self._read_by(plugin.root):
                roots.append(plugin.root)
            skills = self._skills_in(plugin.root) if is_own and plugin.is_installable else ()
            roots += [root for root in skills if path in self._read_by(root)]
        return roots

    @staticmethod
    def _files_read(root: str) -> set[str]:
        return {os.path.normpath(os.path.join(root, path)) for path in unlisted_files_read(root)}


def _owns(plugin: Plugin, path: str) -> bool:
    inner = Path(path).relative_to(plugin.root).as_posix()
    return plugin.is_installable or plugin.leads_to_part(inner)
