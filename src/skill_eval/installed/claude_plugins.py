"""The plugins that Claude Code has installed, as version 2.1.358 was observed to load them."""

import os
from collections.abc import Iterator
from functools import cache
from typing import Any

from skill_eval.base.local_paths import is_inside
from skill_eval.installed.item import Item, plugin_key
from skill_eval.installed.origins import Origin, Records, inner_folder, on_github, text_in
from skill_eval.installed.places import from_home
from skill_eval.skill.clients import clients
from skill_eval.skill.manifests import Manifest, parse_manifest
from skill_eval.skill.plugin import PATH_KEYS

CLIENT = "claude-code"
MARKETPLACE = ".claude-plugin/marketplace.json"

_PARTS = (*PATH_KEYS, "experimental", "settings", "channels", "userConfig")
_GIT_SOURCES = ("github", "git", "url", "git-subdir")


def entry_parts(entry: dict[str, Any]) -> dict[str, Any]:
    """What a marketplace's entry adds to a plugin, such as hooks that are in none of its files."""
    return {key: entry[key] for key in _PARTS if key in entry}


def entry_named(name: str, marketplace: Manifest) -> dict[str, Any]:
    return next((each for each in marketplace.entries if each.get("name") == name), {})


def origin_of(entry: dict[str, Any], marketplace: Manifest, address: str) -> Origin:
    """`address` is the marketplace's own."""
    source = entry.get("source")
    if not isinstance(source, dict):
        url, _, ref = address.partition("#")
        return Origin(CLIENT, url, ref, inner_folder(marketplace.folder_of(entry) or ""), address)
    kind = text_in(source, "source")
    url = text_in(source, "url") or text_in(source, "repo")
    if kind not in _GIT_SOURCES:
        what = url or text_in(source, "package") or text_in(source, "command")
        return Origin(CLIENT, f"{kind}: {what}", marketplace=address, can_fetch=False)
    path = inner_folder(text_in(source, "path"))
    return Origin(CLIENT, on_github(url), text_in(source, "ref"), path, address)


class ClaudePlugins:
    def __init__(self, bases: list[str], records: Records) -> None:
        self.views: set[str] = set()  # the lists of plugins that were read whole
        self.notes: list[str] = []
        self._records, self._bases = records, bases
        config = clients()[CLIENT].in_home(".claude")
        moved = os.path.expanduser(os.environ.get("CLAUDE_CODE_PLUGIN_CACHE_DIR", ""))
        self._folder = os.path.abspath(moved or os.path.join(config, "plugins"))
        self._settings = [os.path.join(config, "settings.json")] + [
            os.path.join(base, ".claude", name)
            for base in self._bases
            for name in ("settings.json", "settings.local.json")
        ]
        self._marketplace_at = cache(self._read_marketplace)

    def find(self) -> list[Item]:
        """For the user and this project. Old versions that are left in the cache are not loaded."""
        path, before = os.path.join(self._folder, "installed_plugins.json"), len(self._errors)
        installs = list(self._installs(path))
        if len(self._errors) == before:
            self.views = {self._view(base) for base in (None, *self._bases)}
        known = self._records.mapping(os.path.join(self._folder, "known_marketplaces.json"))
        enabled = self._enabled()
        items: dict[tuple[str, str], Item] = {}
        for name, record, base in installs:
            item = self._item(name, record, known.get(name.rpartition("@")[2]))
            item = items.setdefault((name, item.root), item)
            item.keys.append(plugin_key(name, self._view(base)))
            item.is_enabled = bool(enabled.get(name))
        for name in sorted(set(filter(enabled.get, enabled)) - {each[0] for each in installs}):
            if self.views and not name.endswith("@builtin"):
                self.notes.append(f"Claude Code's settings enable {name}, which is not installed.")
        return list(items.values())

    @property
    def _errors(self) -> list[str]:
        return self._records.errors

    def _view(self, base: str | None) -> str:
        return from_home(self._folder) + (f" for {from_home(base)}" if base else "")

    def _installs(self, path: str) -> Iterator[tuple[str, dict[str, Any], str | None]]:
        for name, listed in self._records.mapping(path, "plugins").items():
            for record in listed if isinstance(listed, list) else [listed]:  # one, in version 1
                if not os.path.isabs(text_in(record, "installPath")):
                    self._records.damaged(path, f"`{name}` has no `installPath`")
                elif record.get("scope") not in ("project", "local"):
                    yield name, record, None
                elif not os.path.isabs(base := text_in(record, "projectPath")):
                    self._records.damaged(path, f"`{name}` has no `projectPath`")
                elif (base := os.path.realpath(base)) in self._bases:
                    yield name, record, base

    def _enabled(self) -> dict[str, Any]:
        enabled: dict[str, Any] = {}
        for path in self._settings:
            is_blank = os.path.isfile(path) and os.path.getsize(path) <= len("\r\n")
            listed = {} if is_blank else self._records.mapping(path).get("enabledPlugins")
            enabled |= listed if isinstance(listed, dict) else {}
        return enabled

    def _read_marketplace(self, location: str) -> Manifest:
        path = location if os.path.isfile(location) else os.path.join(location, MARKETPLACE)
        data = self._records.mapping(path) if os.path.isabs(location) else {}
        return Manifest(MARKETPLACE, CLIENT, "marketplace", data)

    def _item(self, name: str, record: dict[str, Any], known: object) -> Item:
        location = text_in(known, "installLocation")
        marketplace = self._marketplace_at(location)
        entry = entry_named(name.rpartition("@")[0], marketplace)
        source = known.get("source") if isinstance(known, dict) else None
        kind, ref = text_in(source, "source"), text_in(source, "ref")
        address = on_github(text_in(source, "repo")) or text_in(source, "url") or location
        if kind == "file":
            address = location = location.removesuffix(os.path.normpath(f"/{MARKETPLACE}"))
        origin = origin_of(entry, marketplace, f"{address}#{ref}" if ref else address)
        if kind not in ("github", "git", "directory", "file"):
            origin = origin._replace(can_fetch=False)
        root, top = os.path.normpath(record["installPath"]), None
        declared = record.get("entryDeclarations")
        if kind in ("directory", "file") and (folder := marketplace.folder_of(entry)):
            root, top = os.path.normpath(os.path.join(location, folder)), location  # never the copy
        elif isinstance(declared, dict):  # as it was at the install, which is what gets loaded
            entry = declared
            if "relativeSource" in declared and origin.source == address:
                was = marketplace.folder_of({"source": declared["relativeSource"]})
                origin = origin._replace(path=inner_folder(was or ""))
        item = Item("plugin", name, [root], [], clients=[CLIENT], entry=entry_parts(entry), top=top)
        item.origin = origin if address else None
        return item


def read_marketplace(folder: str) -> Manifest | None:
    path = os.path.join(folder, MARKETPLACE)
    if not (os.path.isfile(path) and is_inside(path, folder)):
        return None
    with open(path, "rb") as stream:
        return parse_manifest(MARKETPLACE, stream.read())
