"""What a skill or plugin relies on beyond its own files, so that a change there reaches it."""

import os
from functools import cache, cached_property
from pathlib import Path

from skill_eval.facts.collect import Facts, collect_facts
from skill_eval.facts.tables.paths import PLUGIN_VARIABLES
from skill_eval.skill import limits
from skill_eval.skill.discovery import enclosing_skill, find_skills, is_skill_folder, plugins_above
from skill_eval.skill.plugin_folder import open_folder

_WAYS_OUT = tuple(sign.encode() for sign in ("..", *PLUGIN_VARIABLES))


class Dependencies:
    """A skill's are in its plugin. A plugin's are in its skills, and a project's anywhere in it."""

    def __init__(self, root: str) -> None:
        self._folder = open_folder(root)

    @cached_property
    def _facts(self) -> Facts | None:
        folder = self._folder
        if folder.kind == "skill":  # few lead out, and looking is far quicker than an audit
            paths = folder.files if folder.surroundings.to_plugin != "." else ()
            contents = (folder.read_bytes(path, limits.MAX_TEXT_BYTES) for path in paths)
            if not any(s in data for data in contents if type(data) is bytes for s in _WAYS_OUT):
                return None
        return collect_facts(folder)

    @cached_property
    def files(self) -> list[str]:
        """Those that its audit reads, by their paths from its folder."""
        if (facts := self._facts) is None:
            return []
        read = [*facts.documents, *(each.path for each in facts.binaries), *dict(facts.unread)]
        return [path for path in read if path not in self._folder.files and "!/" not in path]

    def includes(self, path: str) -> bool:
        """Of a file that is gone, only its name can tell, or that of a folder that went with it."""
        if os.path.lexists(path):
            return Path(os.path.relpath(path, self._folder.root)).as_posix() in self.files
        top = [each for each in (Path(path), *Path(path).parents) if not os.path.lexists(each)][-1]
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
