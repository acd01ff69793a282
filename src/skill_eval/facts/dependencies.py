"""What a skill or plugin relies on beyond its own files, so that a change there reaches it."""

import os
import posixpath
from functools import cache, cached_property
from pathlib import Path

from skill_eval.base import disk
from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.collect import Facts, collect_facts
from skill_eval.facts.tables.paths import PLUGIN_VARIABLES
from skill_eval.skill.discovery import enclosing_skill, find_skills, is_skill_folder, plugins_above
from skill_eval.skill.document import Document
from skill_eval.skill.folder import Skill
from skill_eval.skill.plugin_folder import open_folder

_PLUGIN_VARIABLE = LazyPattern("|".join(PLUGIN_VARIABLES))
_UPWARD = LazyPattern(r"\.\.(?<!\.\.\.)(?:[/\\][\w./\\-]*|(?=[\"']))")


def _may_lead_out(skill: Skill) -> bool:
    """Few skills do, and this look at their text is far quicker than an audit."""
    around = skill.surroundings
    for path in skill.files if around.to_plugin != "." else ():
        content = skill.read(path)
        text = content.text if isinstance(content, Document) else ""
        if _PLUGIN_VARIABLE.search(text):
            return True
        for written in set(_UPWARD.findall(text)):
            if not path.endswith(".md"):
                return True  # code builds its paths from parts
            for target in (written, posixpath.join(posixpath.dirname(path), written)):
                target = posixpath.normpath(target.replace("\\", "/").rstrip("."))
                home = target.startswith("../") and around.home_of(target)
                is_code = not target.endswith(".md") and disk.isfile(f"{skill.root}/{target}")
                may_be_gone = home is None and around.path_in_plugin(target)
                if may_be_gone or home == "plugin" or (home == "skill" and is_code):
                    return True
    return False


class Dependencies:
    """A skill's are in its plugin. A plugin's are in its skills, and a project's anywhere in it."""

    def __init__(self, root: str) -> None:
        self._folder = open_folder(root)

    @cached_property
    def _facts(self) -> Facts | None:
        folder = self._folder
        return collect_facts(folder) if folder.kind == "plugin" or _may_lead_out(folder) else None

    @cached_property
    def files(self) -> list[str]:
        """Those that its audit reads, by their paths from its folder."""
        if (facts := self._facts) is None:
            return []
        read = [*facts.documents, *(each.path for each in facts.binaries), *dict(facts.unread)]
        return [path for path in read if path not in self._folder.files and "!/" not in path]

    def includes(self, path: str) -> bool:
        """Of a file that is gone, only its name can tell, or that of a folder that went with it."""
        if disk.lexists(path):
            return Path(os.path.relpath(path, self._folder.root)).as_posix() in self.files
        top = [each for each in (Path(path), *Path(path).parents) if not disk.lexists(each)][-1]
        documents = self._facts.documents.values() if self._facts else ()
        return any(top.name in document.text for document in documents)


class Dependents:
    def __init__(self) -> None:
        self._dependencies = cache(Dependencies)
        self._skills_in = cache(find_skills)

    def of(self, path: str) -> list[str]:
        """The roots of the skills and plugins that a changed file is a part of."""
        skill = path if is_skill_folder(path) else enclosing_skill(path)
        roots = [skill] if skill else []
        for plugin in plugins_above(skill or path):
            inner = Path(path).relative_to(plugin.root).as_posix()
            is_own = not roots and (plugin.is_installable or plugin.leads_to_part(inner))
            if is_own or self._dependencies(plugin.root).includes(path):
                roots.append(plugin.root)
            sharing = self._skills_in(plugin.root) if is_own and plugin.is_installable else ()
            roots += [root for root in sharing if self._dependencies(root).includes(path)]
        return roots
