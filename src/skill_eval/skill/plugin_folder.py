"""A plugin's own files: all in its folder but its skills, and the plugins below it."""

from collections.abc import Callable, Collection
from functools import cached_property
from pathlib import Path

from skill_eval.base import disk
from skill_eval.skill.discovery import is_skill_folder, linked_skills
from skill_eval.skill.folder import Skill, SkillFile, pick_manifest
from skill_eval.skill.plugin import PERSONAL_SETTINGS, Plugin, may_be_plugin, plugin_at
from skill_eval.skill.tool_folders import is_untracked_tool_folder


def open_folder(
    root: str,
    *,
    skip: Callable[[str], bool] | None = is_untracked_tool_folder,
    ignored: Collection[str] = (),
    copy_of: str | None = None,
) -> Skill:
    """A folder that is both a skill and a plugin is audited once, as a skill with more parts."""
    kind = Skill if is_skill_folder(root) or not plugin_at(root) else PluginFolder
    return kind(root, skip=skip, ignored=ignored, copy_of=copy_of)


class PluginFolder(Skill):
    """Of a project or a bare marketplace, only the parts are listed. The rest can be found."""

    kind = "plugin"
    manifest = None  # it has no SKILL.md

    @cached_property
    def own_plugin(self) -> Plugin:
        return Plugin(self.root)

    @cached_property
    def manifest_name(self) -> str:
        """The file that stands for the whole plugin, where a finding has no other place."""
        manifests = [each.path for each in self.own_plugin.manifests]
        return next(iter(manifests or self.part_files), "")

    @property
    def name(self) -> str:
        return self.own_plugin.name

    @property
    def description(self) -> str:
        return self.own_plugin.description

    @cached_property
    def is_wholly_listed(self) -> bool:
        return False

    def find(self, path: str) -> SkillFile | None:
        is_unlisted = "/" not in path and not self.own_plugin.is_installable
        return self._describe(path) if is_unlisted else super().find(path)

    @cached_property
    def _real_root(self) -> str:
        """A client copies what a link leads to, if that is in the plugin's marketplace."""
        tops = [self.root, *(listing.root for listing in self.own_plugin.listings)]
        return disk.realpath(min(tops, key=len))

    def _is_its_own(self, path: str, entry: disk.Entry) -> bool:
        plugin = self.own_plugin
        if path == PERSONAL_SETTINGS and self._is_skipped and plugin.has_personal_settings:
            return False
        if not (plugin.is_installable or plugin.leads_to_part(path)):
            return False
        if entry.is_link and disk.isdir(entry.path):
            return not linked_skills(entry.path)
        is_part = plugin.part_of(path) not in (None, "skills")
        return is_part or not (entry.is_folder and self._is_another(entry.path))

    def _is_another(self, folder: str) -> bool:
        """Whether it is a skill or a plugin, whose own result covers all of it."""
        try:
            names = disk.listdir(folder)
        except OSError:
            return False  # and `files` then says why
        is_likely = may_be_plugin(names) or folder in self._listed_folders
        return bool(pick_manifest(names) or (is_likely and Plugin(folder).is_installable))

    @cached_property
    def _listed_folders(self) -> set[str]:
        return set(self.own_plugin.listed_folders())

    def _is_entered(self, path: str, entry: disk.Entry) -> bool:
        if super()._is_entered(path, entry):
            return True
        if not (entry.is_link and disk.isdir(entry.path)):
            return False
        # One link on the way is enough for a client's layout, and so a loop ends.
        is_first = not any(disk.islink(f"{self.root}/{up}") for up in Path(path).parents[:-1])
        return is_first and self.own_plugin.leads_to_part(path) and self._contains(entry.path)
