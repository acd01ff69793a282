"""A plugin, as its manifests describe it: its name, its parts and the skills that it ships.

A marketplace, and a project that sets up a client, count as plugins with only some of the parts.
"""

import os
import re
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import Any, Literal, NamedTuple

from skill_eval.base import disk
from skill_eval.base.patterns import LazyPattern
from skill_eval.skill.manifests import (
    MARKETPLACES,
    PLUGIN_MANIFESTS,
    Manifest,
    inner_path,
    is_for_agents,
    marketplaces_in,
    plugin_manifests_in,
)
from skill_eval.skill.work_tree import tracked_in, work_tree

Part = Literal[
    "manifest",
    "skills",
    "commands",
    "agents",
    "context",  # text that a client adds to the prompt
    "hooks",
    "mcpServers",
    "lspServers",
    "monitors",
    "settings",
    "programs",
]
PROMPT_PARTS = ("commands", "agents", "context")
CONFIG_PARTS = ("manifest", "hooks", "mcpServers", "lspServers", "monitors", "settings")
PERSONAL_SETTINGS = ".claude/settings.local.json"

_USUAL_PARTS: dict[str, Part] = {
    **dict.fromkeys(("output-styles", "rules", "GEMINI.md"), "context"),
    **dict.fromkeys(("hooks", "hooks.json"), "hooks"),
    **dict.fromkeys((".mcp.json", "mcp.json"), "mcpServers"),
    **dict.fromkeys((".lsp.json", "lsp.json"), "lspServers"),
    **dict.fromkeys(("bin", "scripts"), "programs"),
    **{part: part for part in ("skills", "commands", "agents")},
    "monitors/monitors.json": "monitors",
    "settings.json": "settings",
}
PROJECT_PARTS: dict[str, Part] = {
    **dict.fromkeys((".claude/settings.json", PERSONAL_SETTINGS), "settings"),
    **dict.fromkeys((".codex/hooks.json", ".cursor/hooks.json", ".github/hooks"), "hooks"),
    **dict.fromkeys((".mcp.json", ".cursor/mcp.json"), "mcpServers"),
    ".claude/commands": "commands",
    ".claude/agents": "agents",
    ".claude/hooks": "programs",
    ".gemini/settings.json": "settings",
}
# The part that each key of a manifest gives the paths of.
PATH_KEYS: dict[str, Part] = {
    **dict.fromkeys(("outputStyles", "rules", "contextFileName"), "context"),
    **{key: key for key in ("skills", "commands", "agents", "hooks")},
    **{key: key for key in ("mcpServers", "lspServers", "monitors")},
}
# A manifest is optional. With none, a folder is a plugin if it has all of one of these.
_LAYOUTS = (("hooks/hooks.json",), (".lsp.json",), ("skills", "commands"))
_MARKS = (*PLUGIN_MANIFESTS, *MARKETPLACES, *PROJECT_PARTS, *(each[-1] for each in _LAYOUTS))
_SIGNS = frozenset(path.partition("/")[0] for path in _MARKS)
_MARKED = LazyPattern(rf"(.*?/)??(?:{'|'.join(map(re.escape, _MARKS))})(?:/.*)?")


class Listing(NamedTuple):
    """A plugin's entry in a marketplace, which may stand in for its manifest."""

    root: str  # of the marketplace
    marketplace: Manifest
    entry: dict[str, Any]


def may_be_plugin(names: Collection[str]) -> bool:
    """From a folder's entries alone. One that only a marketplace makes a plugin is missed."""
    return not _SIGNS.isdisjoint(names)


def root_marked_by(path: str) -> str | None:
    """The folder that a file may make a plugin of, going by its path alone."""
    found = _MARKED.fullmatch(path)
    return (found[1] or "").removesuffix("/") if found else None


def plugin_at(root: str) -> "Plugin | None":
    plugin = Plugin(root)
    return plugin if plugin.is_installable or plugin.parts else None


def plugin_shipping(skill_root: str) -> "Plugin | None":
    """The nearest plugin among whose skills this one is. It may have the skill's own folder."""
    return next((each for each, path in Plugin(skill_root).upward() if each.ships(path)), None)


def written_paths(value: Any) -> list[str]:
    """What a manifest gives for a part: a path, a list, or commands by name. The rest is inline."""
    if isinstance(value, dict):
        value = [each.get("source") for each in value.values() if isinstance(each, dict)]
    return [each for each in (value if isinstance(value, list) else [value]) if type(each) is str]


class Plugin:
    """Several manifests in one folder are one plugin."""

    def __init__(self, root: str) -> None:
        self.root = os.path.abspath(root)

    def upward(self) -> Iterator[tuple["Plugin", str]]:
        """This folder and each above it, plugin or not, with the path from there to this one."""
        folder, path = self, "."
        yield folder, path
        while name := os.path.basename(folder.root):
            folder, path = folder._parent, f"{name}/{path}".removesuffix("/.")
            yield folder, path

    @cached_property
    def _parent(self) -> "Plugin":
        return Plugin(os.path.dirname(self.root))

    @cached_property
    def _marketplaces(self) -> list[Manifest]:
        return marketplaces_in(self.root)

    @cached_property
    def listings(self) -> list[Listing]:
        return [
            Listing(top.root, marketplace, entry)
            for top, path in self.upward()
            for marketplace in top._marketplaces
            for entry in marketplace.entries_by_folder.get(path, ())
        ]

    @cached_property
    def manifests(self) -> list[Manifest]:
        own = plugin_manifests_in(self.root)
        is_bare = [each.path for each in own] == ["plugin.json"]
        if is_bare and not (self.listings or is_for_agents(self.root, own[0].data)):
            return self._marketplaces
        return own + self._marketplaces

    @cached_property
    def declarations(self) -> list[dict[str, Any]]:
        """All that describes it as one plugin."""
        own = [each.data for each in self.manifests if each.kind == "plugin"]
        return own + [listing.entry for listing in self.listings]

    @cached_property
    def is_installable(self) -> bool:
        """Whether a client takes the whole folder, unlike a project's or a bare marketplace's."""
        if self.declarations:
            return disk.isdir(self.root)
        # `.claude` has the same layout, and so may a skill.
        is_other = os.path.basename(self.root).startswith(".") or self._holds("SKILL.md")
        return not is_other and any(all(map(self._holds, layout)) for layout in _LAYOUTS)

    @property
    def is_personal(self) -> bool:
        """Whether it is only a project in which the user has settings of their own."""
        return self.parts.keys() == {PERSONAL_SETTINGS} and self.has_personal_settings

    @property
    def has_personal_settings(self) -> bool:
        """Claude Code writes them, and has git ignore them. Once committed, they are everyone's."""
        path = os.path.join(self.root, *PERSONAL_SETTINGS.split("/"))
        return bool(work_tree(self.root)) and not tracked_in(path)

    @cached_property
    def clients(self) -> set[str]:
        """Those that it has a manifest or a listing for."""
        own = {each.client for each in self.manifests if each.kind == "plugin"}
        return own | {listing.marketplace.client for listing in self.listings}

    def listed_folders(self) -> Iterator[str]:
        """The roots that its marketplaces give for their plugins."""
        for manifest in self.manifests:
            for folder in manifest.entries_by_folder:
                yield os.path.normpath(os.path.join(self.root, folder))

    def listed_elsewhere(self) -> list[str]:
        """The plugins that its marketplaces have a client fetch, or make with a command."""
        names = (
            str(entry.get("name"))
            for manifest in self.manifests
            for entry in manifest.entries
            if manifest.is_remote(entry)
        )
        return list(dict.fromkeys(names))

    @property
    def name(self) -> str:
        return self._text("name") or os.path.basename(self.root)

    @property
    def description(self) -> str:
        return self._text("description")

    def _text(self, key: str) -> str:
        sources = [each.data for each in self.manifests if each.kind == "plugin"]
        # Where several entries share the folder, the marketplace names it.
        if len({str(listing.entry.get("name")) for listing in self.listings}) == 1:
            sources += [listing.entry for listing in self.listings]
        sources += [each.data for each in self.manifests]
        return next((text for each in sources if type(text := each.get(key)) is str and text), "")

    @cached_property
    def parts(self) -> dict[str, Part]:
        """The files and folders that a client acts on, by their paths from the root."""
        named = {**PROJECT_PARTS, **(_USUAL_PARTS if self.is_installable else {})}
        declared = list(self.declared_parts())
        # One path can be given for two parts, and what runs unasked counts for most.
        named.update(sorted(declared, key=lambda each: (each[1] in CONFIG_PARTS, each[1])))
        named |= {manifest.path: "manifest" for manifest in self.manifests}
        return {path: part for path, part in named.items() if self._holds(path)}

    def declared_parts(self) -> Iterator[tuple[str, Part]]:
        for data in self.declarations:
            experimental = data.get("experimental")
            for section in (data, experimental) if isinstance(experimental, dict) else (data,):
                for key in PATH_KEYS.keys() & section.keys():
                    paths = filter(None, map(inner_path, written_paths(section[key])))
                    yield from ((path, PATH_KEYS[key]) for path in paths)

    def part_of(self, path: str) -> Part | None:
        """The part that a path is, or else the nearest that it is in."""
        while path and path not in self.parts:
            path = path.rpartition("/")[0]
        return self.parts.get(path)

    def leads_to_part(self, path: str) -> bool:
        """Whether a path is a part, is in one or holds one."""
        return bool(self.part_of(path)) or any(part.startswith(f"{path}/") for part in self.parts)

    @cached_property
    def skill_folders(self) -> set[str]:
        """Each is a skill, or a folder of skills."""
        return {"skills", *(path for path, part in self.declared_parts() if part == "skills")}

    def ships(self, folder: str) -> bool:
        """Whether a skill at a path from the root is meant as one of the plugin's."""
        if not self.is_installable:
            return False
        is_child = "/" not in folder and "." in self.skill_folders
        is_below = any(f"{folder}/".startswith(f"{each}/") for each in self.skill_folders)
        return folder == "." or is_child or is_below

    def _holds(self, path: str) -> bool:
        return disk.lexists(f"{self.root}/{path}")
