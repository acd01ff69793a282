"""One installed thing, which is approved as a whole: a skill, or a plugin with its skills."""

import os
import posixpath
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from skill_eval.installed.contents import Contents, read_contents
from skill_eval.installed.origins import Origin
from skill_eval.installed.places import from_home
from skill_eval.skill.clients import clients
from skill_eval.skill.folder import Kind
from skill_eval.skill.manifests import inner_path
from skill_eval.skill.plugin import Plugin, written_paths

Scope = Literal["project", "user"]


@dataclass(eq=False)
class Item:
    kind: Kind
    name: str  # of its folder, or as its client knows a plugin
    paths: list[str]  # every link and identical copy. The first is the one that is read
    keys: list[str]  # the names that an approval of it may have, which outlast an update
    scope: Scope = "user"
    clients: list[str] = field(default_factory=list)
    origin: Origin | None = None
    is_enabled: bool = True
    entry: dict[str, Any] | None = None  # the parts that a marketplace gives a plugin
    top: str | None = None  # the project or marketplace from which its relative origin counts
    unaudited: str = ""  # why a part of it could not be audited

    @property
    def root(self) -> str:
        return self.paths[0]

    @property
    def place(self) -> str:
        """For people."""
        return self.keys[0] if self.scope == "project" else from_home(self.root)

    @cached_property
    def contents(self) -> Contents:
        return read_contents(self.root, self.entry, in_checkout=self.scope == "project")

    def faults(self) -> list[str]:
        unread = self.contents.unread.items()
        faults = [f"{self.place}/{path} cannot be read: {reason}." for path, reason in unread]
        return faults + [self.unaudited] * bool(self.unaudited)

    def clients_of(self, inner: str) -> list[str]:
        """Those that load the skill or plugin at a path from the root, which is "." itself."""
        if inner == ".":
            return self.clients
        if self.kind == "skill":
            return [name for name in self.clients if clients()[name].finds_at(2)]
        is_shipped = not self._skill_folders.isdisjoint((inner, posixpath.dirname(inner) or "."))
        return self.clients if is_shipped else []

    @cached_property
    def _skill_folders(self) -> set[str]:
        """Where several plugins share a marketplace's top, each has only the skills it lists."""
        listed = set(filter(None, map(inner_path, written_paths((self.entry or {}).get("skills")))))
        is_shared = os.path.isfile(os.path.join(self.root, ".claude-plugin", "marketplace.json"))
        return listed if listed and is_shared else listed | Plugin(self.root).skill_folders


def plugin_key(name: str, view: str) -> str:
    """A plugin's folder changes with its version. A `view` is the list that it was found in."""
    return f"plugin {name} in {view}"


def view_of(key: str) -> str | None:
    return key.partition(" in ")[2] if key.startswith("plugin ") else None
