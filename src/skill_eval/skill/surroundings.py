"""What a skill is shipped with. Paths outside it are looked up here, and never read."""

import os
import posixpath
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from skill_eval.base import disk
from skill_eval.skill.clients import Client, clients
from skill_eval.skill.manifests import MARKETPLACES, PLUGIN_MANIFESTS, inner_path
from skill_eval.skill.plugin import Plugin, plugin_shipping

Home = Literal["skill", "plugin", "repository"]


class ClientFolder(NamedTuple):
    """A folder such as `.claude/skills`, in which clients look for skills."""

    path: Path
    clients: list[Client]


@disk.question
def _holds(folder: disk.AnyPath, /, *names: str) -> bool:
    return any(os.path.exists(os.path.join(folder, name)) for name in names)


class Surroundings:
    def __init__(self, root: str, copy: str | None = None) -> None:
        """`copy` is an old version of it, beside which lie the files that have gone since."""
        self._named = root
        self._copy = copy

    def _leads_somewhere(self, path: str) -> bool:
        roots = filter(None, (str(self._root), self._copy))
        return any(disk.exists(os.path.normpath(os.path.join(each, path))) for each in roots)

    @cached_property
    def path(self) -> Path:
        """As a client comes to it, which may be through a link."""
        return Path(os.path.abspath(self._named))

    @cached_property
    def client_folder(self) -> ClientFolder | None:
        """The nearest one above the skill."""
        parts = self.path.parts
        for at in reversed(range(len(parts) - 2)):
            name = "/".join(parts[at : at + 2]) if parts[at].startswith(".") else ""
            if name and (own := [c for c in clients().values() if name in c.skill_folders]):
                return ClientFolder(Path(*parts[: at + 2]), own)
        return None

    @cached_property
    def _root(self) -> Path:
        return Path(disk.realpath(self._named))

    @cached_property
    def _above(self) -> list[Path]:
        """Nearest first, up to its repository's top, else to the last plugin, skill or `skills`."""
        chain = [self._root, *self._root.parents]
        top = next((at for at, folder in enumerate(chain) if _holds(folder, ".git")), 0)
        if not top:
            ends = [1]
            for at, folder in enumerate(chain[1:], start=1):
                if folder.name == "skills" or _holds(folder, *PLUGIN_MANIFESTS, *MARKETPLACES):
                    ends.append(at)
                elif _holds(folder, "SKILL.md"):
                    ends.append(at + 1)
            top = max(ends)
        return chain[1 : top + 1]

    @cached_property
    def plugin(self) -> Plugin | None:
        return plugin_shipping(str(self._root))

    @cached_property
    def to_plugin(self) -> str:
        """The path from the skill to its plugin's root, such as "../..". With none, "."."""
        root = self.plugin.root if self.plugin else self._root
        return Path(os.path.relpath(root, self._root)).as_posix()

    def path_in_plugin(self, path: str) -> str | None:
        """A path from the skill as one from its plugin's root, or None if it is not in there."""
        if self.plugin is None:
            return None
        return inner_path(posixpath.join(self._root.relative_to(self.plugin.root).as_posix(), path))

    @cached_property
    def plugin_clients(self) -> list[Client]:
        """Those that its plugin is made for. One with no manifest has Claude Code's layout."""
        names = (self.plugin.clients or {"claude-code"}) if self.plugin else set()
        return [clients()[name] for name in sorted(names)]

    def is_in_plugin(self, path: str) -> bool:
        """Whether a path from the skill leads to a file or folder that is installed with it."""
        return bool(self.path_in_plugin(path)) and self._leads_somewhere(path)

    def is_in_outer_skill(self, path: str) -> bool:
        """Whether it leads to a file or folder of this skill, or of one that this skill is in."""
        target = Path(os.path.normpath(self._root / path))
        around = (folder for folder in (self._root, *self._above) if _holds(folder, "SKILL.md"))
        return disk.exists(target) and any(map(target.is_relative_to, around))

    @cached_property
    def is_only_for_claude_code(self) -> bool:
        """Whether it is in a plugin that has a manifest for no other client."""
        manifests = self.plugin.manifests if self.plugin else ()
        return {each.client for each in manifests if each.kind == "plugin"} == {"claude-code"}

    def home_of(self, path: str) -> Home | None:
        """What ships the target of a path from the skill's root, or None if nothing does."""
        target = Path(os.path.normpath(self._root / path))
        if not self._above or not target.is_relative_to(top := self._above[-1]):
            return None
        if not disk.exists(target):
            return None
        inner = (each for each in (target, *target.parents) if each.is_relative_to(top))
        if any(_holds(folder, "SKILL.md") for folder in inner):
            return "skill"
        return "plugin" if self.path_in_plugin(path) else "repository"

    def has_from_above(self, path: str) -> bool:
        """Whether a path leads somewhere from the skill, plugin or project around this one."""
        return any(_holds(folder, path) for folder in self._above)
