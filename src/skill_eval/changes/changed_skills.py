"""Which skills and plugins of one work tree changed since a commit, and what they were."""

import os
import posixpath
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from skill_eval.audit.config import find_config
from skill_eval.audit.policy.files import CONFIG_NAMES
from skill_eval.audit.results.change import ConfigChange
from skill_eval.audit.run import Job
from skill_eval.changes.base_commit import BaseCommit, folders_above, nested_with
from skill_eval.changes.configs import (
    Settings,
    config_changes,
    excludes,
    parse_settings,
    read_settings,
)
from skill_eval.changes.footprints import Footprint, lost_plugins, old_paths_of
from skill_eval.changes.pairing import differing_files, is_only_our_output, moved_skills
from skill_eval.changes.versions import OldSkill
from skill_eval.skill.discovery import is_skill_folder
from skill_eval.skill.plugin import plugin_at

_MAX_LINKS = 40  # as many as a system follows


class Update(NamedTuple):
    path: str  # from the top of the work tree
    old: OldSkill | None
    config: tuple[ConfigChange, ...]
    files: Sequence[str] | None  # those that differ; None for a new skill


class ChangedSkills:
    """Old versions go in `scratch` at their full paths, so that a config's `exclude` fits them."""

    def __init__(self, base: BaseCommit, scratch: str) -> None:
        self.base = base
        self.updates: dict[str, Update] = {}  # by the job's root
        self.untracked: list[Job] = []  # ignored by git, or behind a link out of the work tree
        self.removed = sorted(
            folder for folder in base.skills if not is_skill_folder(base.on_disk(folder))
        )
        self.lost_plugins = lost_plugins(base)
        self.removed_plugins: list[str] = []  # those of them that `add` finds were plugins
        self._scratch = scratch
        self._settings: dict[str, Settings] = {}

    def add(self, jobs: Sequence[Job], was_gated: Callable[[str], bool]) -> None:
        """A skill has a past in another folder only if the same gate `was_gated` there."""
        base, changed = self.base, dict[str, Footprint]()
        for job in jobs:
            folder = self._folder(job.root)
            if self._is_brought_in(job.root):
                self._record(job, base.path_of(job.root) or "", None, None)
            elif folder is None or not base.under(folder):
                self.untracked.append(job)
            elif (footprint := Footprint(base, job, folder)).changes:
                changed[job.root] = footprint
        lost = self.lost_plugins
        is_any_fresh = any(each.folder not in base.skills for each in changed.values())
        needed = [folder for folder in self.removed if is_any_fresh and was_gated(folder)]
        base.restore(
            [
                *needed,
                *(path for folder in lost for path in old_paths_of(base, folder)),
                *(path for footprint in changed.values() for path in footprint.old_paths()),
            ],
            self._copy(""),
        )
        self.removed_plugins = [folder for folder in lost if self._was_plugin(folder)]
        fresh = [root for root, each in changed.items() if not self._was_there(each)]
        gone = {self._copy(was): was for was in (*needed, *filter(was_gated, self.removed_plugins))}
        moves = {root: gone[was] for root, was in moved_skills(list(gone), fresh).items()}
        for removed in (self.removed, self.removed_plugins):
            removed[:] = [folder for folder in removed if folder not in moves.values()]
        for root, footprint in changed.items():
            job, folder, paths = footprint.job, footprint.folder, footprint.changes
            if root in moves:
                files = differing_files(self._copy(moves[root]), root, job.options.uncommitted)
                self._record(job, folder, moves[root], files)
            elif root in fresh:
                self._record(job, folder, None, None)
            elif job.options.untrusted or not is_only_our_output(self._copy(folder), root, paths):
                self._record(job, folder, folder, paths)

    def _was_there(self, now: Footprint) -> bool:
        return self._was_plugin(now.folder) if now.job.is_plugin else now.folder in self.base.skills

    def _was_plugin(self, folder: str) -> bool:
        return folder not in self.base.skills and plugin_at(self._copy(folder)) is not None

    def was_excluded(self, folder: str) -> bool:
        """By any config that was above it."""
        return any(
            excludes(self.base.on_disk(path), self._old_settings(path), self.base.on_disk(folder))
            for path in self._old_configs(folder)
        )

    def changed_rules(self, config: str) -> Iterator[str]:
        """The files that differ in a config's `rule_dirs`."""
        for name in read_settings(config).get("rule_dirs", ()):
            if (folder := self._folder(os.path.join(os.path.dirname(config), name))) is not None:
                changed = filter(self.base.differs, self.base.under(folder))
                yield from (path for path in changed if path.endswith((".yaml", ".yml")))

    def config_changes_around(self, folders: set[str]) -> Iterator[ConfigChange]:
        """For every config file that is above or below one of some folders."""
        configs = [path for path in self.base.paths if posixpath.basename(path) in CONFIG_NAMES]
        for path in filter(self.base.differs, configs):
            folder = posixpath.dirname(path)
            if nested_with(folders, [folder]):
                now = read_settings(find_config(self.base.on_disk(folder)))
                yield from config_changes(path, self._old_settings(self._old_config(folder)), now)

    def changes_to(self, config: str) -> tuple[ConfigChange, ...]:
        """For a config that the user named."""
        path = self._folder(config)
        if path is None or not self.base.differs(path):
            return ()
        return config_changes(path, self._old_settings(path), read_settings(config))

    def _folder(self, root: str) -> str | None:
        return self.base.path_of(os.path.realpath(root))

    def _is_brought_in(self, root: str) -> bool:
        """Whether a new link or a new repository leads to a skill, which then has no past here."""
        steps = [root]
        for step in islice(steps, _MAX_LINKS):
            for path in folders_above(self.base.path_of(step) or ""):
                on_disk = self.base.on_disk(path)
                if self.base.differs(path) and os.path.isdir(on_disk):
                    return True
                if path and os.path.islink(on_disk):  # which may lead through a new one
                    target = os.path.join(os.path.dirname(on_disk), os.readlink(on_disk))
                    steps.append(os.path.normpath(target + step.removeprefix(on_disk)))
        return False

    def _copy(self, folder: str) -> str:
        return self._mirror(self.base.on_disk(folder))

    def _mirror(self, path: str) -> str:
        return os.path.join(self._scratch, os.path.splitdrive(path)[1].lstrip(os.sep))

    def _record(
        self, job: Job, folder: str, old_folder: str | None, files: Sequence[str] | None
    ) -> None:
        settings, config = self._settings_change(job, folder if old_folder is None else old_folder)
        old = None
        if old_folder is not None:
            config_path = job.config.path and self._mirror(_in_real_folder(job.config.path))
            shown_as = job.shown_as if old_folder == folder else self.base.on_disk(old_folder)
            old = OldSkill(
                self._copy(old_folder),
                _shown(old_folder),
                _shown(shown_as),
                config_path,
                settings,
                copy_of=job.root if old_folder == folder else self.base.on_disk(old_folder),
            )
        self.updates[job.root] = Update(_shown(folder), old, config, files)

    def _settings_change(self, job: Job, folder: str) -> tuple[Settings, tuple[ConfigChange, ...]]:
        """The settings that held in a folder, and how the job's differ."""
        new_path = job.config.path and self._folder(job.config.path)
        if job.options.config:
            changes = self.changes_to(job.options.config)
            return self._old_settings(new_path) if changes else {}, changes
        old_path = None if job.options.untrusted else self._old_config(folder)
        if not old_path and not new_path:
            return {}, ()
        old, new = self._old_settings(old_path), read_settings(job.config.path)
        return old, config_changes(new_path or old_path or "", old, new)

    def _old_config(self, folder: str) -> str | None:
        return next(self._old_configs(folder), None)

    def _old_configs(self, folder: str) -> Iterator[str]:
        """Those that were above a folder, nearest first."""
        above = folders_above(folder)
        paths = (posixpath.join(parent, name) for parent in above for name in CONFIG_NAMES)
        return (path for path in paths if path in self.base)

    def _old_settings(self, path: str | None) -> Settings:
        if path is None or path not in self.base:
            return {}
        if path not in self._settings and self.base.differs(path):
            self._settings[path] = parse_settings(self.base.read(path))
        elif path not in self._settings:
            self._settings[path] = read_settings(self.base.on_disk(path))
        return self._settings[path]


def _in_real_folder(path: str) -> str:
    folder, name = os.path.split(path)
    return os.path.join(os.path.realpath(folder), name)


def _shown(path: str) -> str:
    return path.encode("utf-8", "replace").decode() or "."
