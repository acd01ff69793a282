"""Find the skills and plugins of every client, for the user and the current project."""

import glob
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from skill_eval.audit.trust import is_too_wide
from skill_eval.base.errors import SkillEvalError
from skill_eval.base.local_paths import as_stored, is_inside
from skill_eval.base.wording import first_few
from skill_eval.installed.claude_plugins import ClaudePlugins
from skill_eval.installed.contents import is_link
from skill_eval.installed.item import Item, plugin_key
from skill_eval.installed.origins import Origin, Records, cloned_from, stamped_origin
from skill_eval.installed.places import (
    SearchedFolder,
    base_of,
    from_home,
    path_from,
    project_folders,
    searched_folders,
)
from skill_eval.skill.clients import Client, clients
from skill_eval.skill.discovery import RealPaths, find_skills, is_skill_folder
from skill_eval.skill.folder import Kind, pick_manifest
from skill_eval.skill.plugin import Plugin, may_be_plugin

_LEVELS = 32
_LEVELS_BEHIND_A_LINK = 3  # enough for a linked repository, and too few to walk a disk


class _Sighting(NamedTuple):
    path: str
    kind: Kind
    clients: list[str]
    base: str | None  # as of the folder that was searched
    origin: Origin | None


class Inventory:
    """Nothing here is audited. What cannot be read is named in `errors`."""

    def __init__(self, start: str) -> None:
        bases = project_folders(start)
        self.project = bases[0] if bases else None
        self.notes: list[str] = []
        self.items: list[Item] = []
        self._records, self._real_path = Records(), RealPaths()
        self.errors, self.records_read = self._records.errors, self._records.paths
        self._by_real_path: dict[str, Item] = {}

        sightings: dict[str, list[_Sighting]] = {}
        for folder in searched_folders(bases):
            for seen in self._search(folder):
                sightings.setdefault(self._real_path(seen.path), []).append(seen)
        for real, seen_at in sightings.items():
            self._add(self._item(real, seen_at))
        claude = ClaudePlugins(bases, self._records)
        plugins = claude.find()
        self.views, self.plugin_keys = claude.views, claude.keys
        self.notes += claude.notes
        for client in clients().values():
            for pattern in client.plugin_folders:
                plugins += self._plugins_in(client, pattern)
        for item in plugins:
            if os.path.isdir(item.root):
                self._by_real_path.setdefault(self._real_path(item.root), item)
                self.items.append(item)
            else:
                self.errors.append(f"{item.name} is installed, but {item.root} is not there.")

    def _search(self, folder: SearchedFolder) -> Iterator[_Sighting]:
        origins = self._records.installed_skills(folder.base)
        pending, entered = [(folder.path, 0, _LEVELS)], set[str]()
        too_deep: list[str] = []
        for path, depth, levels in pending:
            if (names := self._names_in(path)) is None:
                continue
            is_plugin = depth and may_be_plugin(names) and Plugin(path).is_installable
            if depth and (pick_manifest(names) or is_plugin):
                seeing = [client.name for client in folder.clients if client.finds_at(depth)]
                origin = origins.get(os.path.basename(path)) if depth == 1 else None
                kind: Kind = "skill" if pick_manifest(names) else "plugin"
                yield _Sighting(path, kind, seeing, folder.base, origin)
            elif (real := self._real_path(path)) not in entered:
                entered.add(real)
                if manifest := pick_manifest(names):
                    self.notes.append(f"{from_home(path)}/{manifest} is in no skill's folder.")
                for inner in (os.path.join(path, name) for name in sorted(names) if name != ".git"):
                    left = min(levels - 1, _LEVELS_BEHIND_A_LINK) if is_link(inner) else levels - 1
                    if levels:
                        pending.append((inner, depth + 1, left))
                    elif os.path.isdir(inner):
                        too_deep.append(from_home(inner))
        if too_deep:
            self.notes.append(f"Too deep to be searched for skills: {first_few(too_deep, 3)}")

    def _names_in(self, path: str) -> list[str] | None:
        try:
            return os.listdir(path)
        except OSError as error:
            if os.path.islink(path) and not os.path.exists(path):
                self.notes.append(f"{from_home(path)} is a link that leads nowhere.")
            elif not isinstance(error, FileNotFoundError | NotADirectoryError):
                self.errors.append(f"{path}: cannot be searched: {error.strerror}")
            return None

    def _item(self, real: str, seen_at: list[_Sighting]) -> Item:
        """It is the project's if its files are, since only then does a teammate get them."""
        project = self.project or ""
        is_shared = bool(project and path_from(project, real)) and any(s.base for s in seen_at)
        seen_at.sort(key=lambda seen: (bool(seen.base) != is_shared, os.path.islink(seen.path)))
        first, paths = seen_at[0], [seen.path for seen in seen_at]
        own = [seen for seen in seen_at if bool(seen.base) == is_shared] or seen_at
        keys = [(is_shared and path_from(project, s.path)) or from_home(s.path) for s in own]
        recorded = next((seen.origin for seen in own if seen.origin), None)
        return Item(
            first.kind,
            os.path.basename(first.path),
            paths,
            keys,
            "project" if is_shared else "user",
            sorted({name for seen in seen_at for name in seen.clients}),
            recorded or cloned_from(real) or stamped_origin(real),  # its own word comes last
            top=first.base,
        )

    def _add(self, item: Item) -> Item:
        """An identical copy joins the first, as when an installer copies to each client."""
        real = self._real_path(item.root)
        for other in (each for each in self.items if each.name == item.name):
            is_alike = (other.scope, other.origin) == (item.scope, item.origin)
            if is_alike and other.contents.files == item.contents.files:
                other.paths += item.paths
                other.keys += item.keys
                other.clients = sorted({*other.clients, *item.clients})
                return self._by_real_path.setdefault(real, other)
        self.items.append(item)
        return self._by_real_path.setdefault(real, item)

    def _plugins_in(self, client: Client, pattern: str) -> Iterator[Item]:
        """These clients do not say which version they load, so each that is there is listed."""
        top, levels = client.in_home(pattern.partition("/*")[0]), pattern.count("*")
        found = filter(os.path.isdir, glob.glob(os.path.join(glob.escape(top), *"*" * levels)))
        self.views.add(view := from_home(top))
        names = set()
        for path in sorted(found, key=lambda path: (-os.path.getmtime(path), path)):
            steps = Path(path).relative_to(top).parts
            if (name := "@".join(steps[:2][::-1])) in names:
                name += f"/{steps[-1]}"
            names.add(name)
            root, origin = self._records.of_extension(path) if levels == 1 else (path, None)
            keys = [plugin_key(name, view)]
            yield Item("plugin", name, [root], keys, clients=[client.name], origin=origin, entry={})

    def watch(self, path: str) -> Item | None:
        """The skill or plugin at an absolute path, even if no client is known to look there."""
        real = self._real_path(path)
        if item := self._by_real_path.get(real):
            return item
        if not (is_skill := is_skill_folder(path)) and not Plugin(path).is_installable:
            return None
        base, origin = None, None
        if self.project and path_from(self.project, real):
            path = path if path_from(self.project, path) else real
            base = base_of(path) or self.project
        if above := base_of(path):  # as if the user stood there
            recorded = self._records.installed_skills(None if is_too_wide(above) else above)
            origin = recorded.get(os.path.basename(path))
        seen = _Sighting(path, "skill" if is_skill else "plugin", [], base, origin)
        return self._add(self._item(real, [seen]))

    def named(self, given: str, may_be_new: bool) -> list[Item]:
        """Those at, around or below a path, or else the one with that name."""
        if not os.path.exists(given):
            named = [each for each in self.items if given in (each.name, each.name.split("@")[0])]
            if len(named) > 1:
                places = ", ".join(each.place for each in named)
                raise SkillEvalError(f"`{given}` could mean any of {places}. Give its path.")
            return named
        path = os.path.abspath(as_stored(given))
        if item := self._by_real_path.get(self._real_path(path)):
            return [item]
        if around := self.around(path):
            return list(around)
        # A project or a home stands for what is installed in it. Any other folder is searched.
        is_set_up = any(each.clients and _is_below(each.paths, path) for each in self.items)
        if may_be_new and not is_set_up and not self.watch(path):
            for root in find_skills(path, on_plugin=self._watch_outermost):
                self._watch_outermost(root)
        if item := self._by_real_path.get(self._real_path(path)):
            return [item]
        is_project = self._real_path(path) == self.project
        return [
            each
            for each in self.items
            if _is_below((*each.paths, self._real_path(each.root)), path)
            or (is_project and each.scope == "project")
        ]

    def around(self, path: str) -> dict[Item, str]:
        """Those that a path is in, or is, each with the way from its root to that."""
        real = Path(self._real_path(path))
        return {
            item: real.relative_to(root).as_posix()
            for item in self.items
            for root in map(self._real_path, item.paths)
            if real.is_relative_to(root)
        }

    def _watch_outermost(self, root: str) -> None:
        if self._by_real_path.keys().isdisjoint(map(str, Path(self._real_path(root)).parents)):
            self.watch(root)


def _is_below(paths: Iterable[str], folder: str) -> bool:
    return any(is_inside(os.path.dirname(path), folder) for path in paths)
