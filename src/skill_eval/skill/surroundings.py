"""What a skill is shipped with. Paths outside it are looked up here, and never read."""

import os
from functools import cached_property
from pathlib import Path
from typing import Literal

Home = Literal["skill", "plugin", "repository"]

_CLAUDE_PLUGIN = ".claude-plugin/plugin.json"
_OTHER_PLUGINS = (
    *(".codex-plugin/plugin.json", ".cursor-plugin/plugin.json", ".github/plugin/plugin.json"),
    *("plugin.json", "gemini-extension.json"),
)
_PLUGINS = (_CLAUDE_PLUGIN, ".claude-plugin/marketplace.json", *_OTHER_PLUGINS)


def _holds(folder: Path, *names: str) -> bool:
    return any(os.path.exists(os.path.join(folder, name)) for name in names)


class Surroundings:
    def __init__(self, root: str) -> None:
        self._named = root

    @cached_property
    def _root(self) -> Path:
        return Path(os.path.realpath(self._named))

    @cached_property
    def _above(self) -> list[Path]:
        """Nearest first, up to its repository's top, else to the last plugin, skill or `skills`."""
        chain = [self._root, *self._root.parents]
        top = next((at for at, folder in enumerate(chain) if _holds(folder, ".git")), 0)
        if not top:
            ends = [1]
            for at, folder in enumerate(chain[1:], start=1):
                if folder.name == "skills" or _holds(folder, *_PLUGINS):
                    ends.append(at)
                elif _holds(folder, "SKILL.md"):
                    ends.append(at + 1)
            top = max(ends)
        return chain[1 : top + 1]

    @cached_property
    def _plugin(self) -> Path | None:
        return next((folder for folder in self._above if _holds(folder, *_PLUGINS)), None)

    @cached_property
    def is_only_for_claude_code(self) -> bool:
        """Whether it is in the `skills` of a plugin that has a manifest for no other client."""
        plugin = self._root.parent.parent
        is_in_plugin = self._root.parent.name == "skills" and _holds(plugin, _CLAUDE_PLUGIN)
        return is_in_plugin and not _holds(plugin, *_OTHER_PLUGINS)

    def home_of(self, path: str) -> Home | None:
        """What ships the target of a path from the skill's root, or None if nothing does."""
        target = Path(os.path.normpath(self._root / path))
        if not self._above or not target.is_relative_to(top := self._above[-1]):
            return None
        if not os.path.exists(target):
            return None
        inner = (each for each in (target, *target.parents) if each.is_relative_to(top))
        if any(_holds(folder, "SKILL.md") for folder in inner):
            return "skill"
        return "plugin" if self._plugin and target.is_relative_to(self._plugin) else "repository"

    def has_from_above(self, path: str) -> bool:
        """Whether a path leads somewhere from the skill, plugin or project around this one."""
        return any(_holds(folder, path) for folder in self._above)
