"""The files of a work tree that a skill or a plugin is made of, and which of them changed."""

import os
import posixpath
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from skill_eval.audit.run import Job
from skill_eval.changes.base_commit import BaseCommit, folders_above
from skill_eval.facts.dependencies import Dependencies
from skill_eval.skill.discovery import is_skill_folder
from skill_eval.skill.manifests import MARKETPLACES, parse_manifest
from skill_eval.skill.plugin import PATH_KEYS, PROJECT_PARTS, Plugin, plugin_at, root_marked_by
from skill_eval.skill.plugin_folder import PluginFolder
from skill_eval.skill.surroundings import Surroundings


class Footprint:
    """`folder` is the job's, from the top of the work tree."""

    def __init__(self, base: BaseCommit, job: Job, folder: str) -> None:
        self._base = base
        self.job = job
        self.folder = folder
        self._root = base.on_disk(folder)

    @cached_property
    def _dependencies(self) -> Dependencies:
        return Dependencies(self._root)

    @cached_property
    def _changed(self) -> list[str]:
        base, around = self._base, Surroundings(self._root).plugin
        top = base.path_of(around.root) if around else None
        differing = [*filter(base.differs, base.under(self.folder if top is None else top))]
        own = self._own_of_plugin(differing) if self.job.is_plugin else set(base.under(self.folder))
        # What a skill takes from another is audited with that one, unless it is gone.
        others = (
            path
            for path in differing
            if path not in own and (self.job.is_plugin or not self._is_kept_in_a_skill(path))
        )
        used = [path for path in others if self._dependencies.includes(base.on_disk(path))]
        return [*(path for path in differing if path in own), *used, *self._changed_listings()]

    @property
    def changes(self) -> list[str]:
        """By their paths from the folder."""
        return [posixpath.relpath(f"/{path}", f"/{self.folder}") for path in self._changed]

    def old_paths(self) -> Iterator[str]:
        """The files and folders that an audit of the old version needs."""
        if self.job.is_plugin:
            yield from old_paths_of(self._base, self.folder)
        elif self.folder in self._base.skills:
            yield self.folder
        yield from self._changed
        for path in self._dependencies.files:
            yield posixpath.normpath(posixpath.join(self.folder, path))

    def _is_kept_in_a_skill(self, path: str) -> bool:
        is_in_a_skill = not self._base.skills.isdisjoint(folders_above(path))
        return is_in_a_skill and os.path.lexists(self._base.on_disk(path))

    def _own_of_plugin(self, paths: list[str]) -> set[str]:
        plugin, base = PluginFolder(self._root, skip=None), self._base

        def is_own(path: str) -> bool:
            inner = path.removeprefix(f"{self.folder}/")
            if os.path.lexists(base.on_disk(path)):
                return inner in plugin.files or inner in plugin.part_files
            holders = (up for up in folders_above(path) if len(up) > len(self.folder))
            is_anothers = any(up in base.skills or up in base.likely_plugins for up in holders)
            is_part = plugin.own_plugin.is_installable or root_marked_by(inner) == ""
            return is_part and not is_anothers

        return set(filter(is_own, paths))

    def _changed_listings(self) -> Iterator[str]:
        """The marketplaces above that newly list the folder, or name other parts of it."""

        def parts(entry: dict[str, Any]) -> list[Any]:
            return [entry.get(key) for key in PATH_KEYS]

        base = self._base
        for root, marketplace, entry in Plugin(self._root).listings if self.job.is_plugin else ():
            path = base.path_of(os.path.join(root, marketplace.path))
            if path and root != self._root and base.differs(path):
                old = parse_manifest(marketplace.path, base.read(path) if path in base else b"")
                was = old.entries_by_folder.get(marketplace.folder_of(entry) or "", ())
                if parts(entry) not in map(parts, was):
                    yield path


def old_paths_of(base: BaseCommit, plugin_folder: str) -> Iterator[str]:
    """Of a project, only the parts are needed, and the rest of it may be huge."""
    for above in folders_above(plugin_folder):
        yield from (posixpath.join(above, path) for path in MARKETPLACES)
    parts = [posixpath.join(plugin_folder, path) for path in PROJECT_PARTS]
    marks = (path for path in base.under(plugin_folder) if root_marked_by(path) == plugin_folder)
    is_project = all(path.startswith(tuple(parts)) for path in marks)
    is_whole = not is_project or Plugin(base.on_disk(plugin_folder)).is_installable
    yield from [plugin_folder] if is_whole else parts


def lost_plugins(base: BaseCommit) -> list[str]:
    """The folders that may have been plugins, and are now neither plugins nor skills."""
    marks = ((root_marked_by(path), path) for path in base.paths)
    touched = {
        root or "" for root, path in marks if root in base.likely_plugins and base.differs(path)
    }
    roots = {folder: base.on_disk(folder) for folder in sorted(touched)}
    return [each for each, root in roots.items() if not (plugin_at(root) or is_skill_folder(root))]
