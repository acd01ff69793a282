"""The project's lock and the user's own file, and which of their approvals count."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from skill_eval.audit.trust import is_trusted
from skill_eval.base.errors import SkillEvalError
from skill_eval.installed.inventory import Inventory
from skill_eval.installed.item import Item, Scope, view_of
from skill_eval.installed.places import LOCK_NAME
from skill_eval.installed.record import Record, fault_in
from skill_eval.skill.json_file import corrupt, read_json
from skill_eval.store.files import config_folder, refuse_newer, write_json
from skill_eval.store.lock import locked

FORMAT_VERSION = 1

ByKey = dict[str, Record]  # identical copies share one


class Gone(NamedTuple):
    scope: Scope
    keys: list[str]
    record: Record


class ApprovalFile:
    """A lock, or the user's file, which also has a copy of what they approved in each project."""

    def __init__(self, path: str, is_lock: bool) -> None:
        self.path, self._is_lock = path, is_lock
        self._stored = self._read()
        self.approved = self._by_key(self._stored.get("approved"), is_lock)
        projects = {} if is_lock else self._stored.get("projects", {})
        if not isinstance(projects, dict):
            corrupt(path, "`projects` is not an object")
        self.projects = {top: self._by_key(each, True) for top, each in projects.items()}

    def _read(self) -> dict[str, Any]:
        if not os.path.lexists(self.path):
            return {"format_version": FORMAT_VERSION, "approved": []}
        if os.path.islink(self.path) or not os.path.isfile(self.path):
            raise SkillEvalError(f"{self.path} is a link or a folder. Make it an ordinary file.")
        stored = read_json(self.path)
        if not isinstance(stored, dict) or type(stored.get("format_version")) is not int:
            corrupt(self.path, "it has no `format_version`")
        refuse_newer(self.path, stored["format_version"], FORMAT_VERSION)
        return stored

    def _by_key(self, listed: object, in_project: bool) -> ByKey:
        if not isinstance(listed, list):
            corrupt(self.path, "`approved` is not a list")
        by_key: ByKey = {}
        for number, entry in enumerate(listed, start=1):
            if fault := fault_in(entry):
                corrupt(self.path, f"in approval {number}, {fault}")
            record = {name: value for name, value in entry.items() if name != "paths"}
            for key in entry["paths"]:
                if key in by_key:
                    corrupt(self.path, f"it approves {key} twice")
                if in_project and re.search(r"(?:^|[/\\])\.{0,2}(?:[/\\]|\Z)|^[A-Za-z]:", key):
                    corrupt(self.path, f"{key} is not a path inside the project")
                by_key[key] = record
        return by_key

    def save(self) -> None:
        stored = {**self._stored, "approved": _listed(self.approved)}
        if not self._is_lock:
            kept = sorted(top for top, approved in self.projects.items() if approved)
            stored["projects"] = {top: _listed(self.projects[top]) for top in kept}
        if stored != self._stored:
            write_json(self.path, stored)


def _listed(by_key: ByKey) -> list[dict[str, Any]]:
    return [{"paths": keys, **record} for keys, record in _grouped(by_key)]


def _grouped(by_key: ByKey) -> Iterable[tuple[list[str], Record]]:
    groups: dict[str, tuple[list[str], Record]] = {}
    for key in sorted(by_key):
        record = by_key[key]
        groups.setdefault(json.dumps(record, sort_keys=True), ([], record))[0].append(key)
    return groups.values()


@contextmanager
def editing_own() -> Iterator[ApprovalFile]:
    os.makedirs(config_folder(), exist_ok=True)
    with locked(str(config_folder())):
        yield ApprovalFile(_own_path(), is_lock=False)


def _own_path() -> str:
    return os.path.realpath(config_folder() / "approvals.json")


class Approvals:
    """A file that cannot be read is named in the inventory's errors, and approves nothing."""

    def __init__(self, inventory: Inventory, trust: bool) -> None:
        self._inventory, project = inventory, inventory.project
        self.damaged: set[Scope] = set()
        self.paths: list[str] = []
        own = self._open("user", _own_path())
        lock = self._open("project", os.path.join(project, LOCK_NAME)) if project else None
        self._listed: dict[Scope, ByKey] = {
            "user": own.approved if own else {},
            "project": lock.approved if lock else {},
        }
        self._counting = dict(self._listed)
        if project and self._listed["project"] and not (trust or is_trusted(project)):
            # The user's own word needs no trust, for as long as the lock has that path.
            mine = own.projects.get(project, {}) if own else {}
            self._counting["project"] = {k: mine[k] for k in self._listed["project"] if k in mine}
        # The plugins of another project, or of a config folder that is not in use now.
        self.elsewhere = {
            k for k in self._listed["user"] if view_of(k) not in (None, *inventory.views)
        }
        self.gone = self._find_gone()

    def _open(self, scope: Scope, path: str) -> ApprovalFile | None:
        self.paths.append(path)
        try:
            return ApprovalFile(path, is_lock=scope == "project")
        except SkillEvalError as error:
            self._inventory.errors.append(str(error))
            self.damaged.add(scope)
            return None

    def of(self, item: Item) -> list[Record]:
        """Several, if copies that were approved apart have become the same."""
        return _of(item, self._counting)

    def listed(self, item: Item) -> list[Record]:
        """Those in its file, even if that is a lock that does not count."""
        return _of(item, self._listed)

    def path_of(self, scope: Scope, key: str) -> str | None:
        if scope == "user":
            return None if view_of(key) else os.path.normpath(os.path.expanduser(key))
        return os.path.normpath(os.path.join(self._inventory.project or "", key))

    def _find_gone(self) -> list[Gone]:
        """What was approved outside the clients' folders joins the inventory here."""
        inventory, gone = self._inventory, []
        present = {(item.scope, key) for item in inventory.items for key in item.keys}

        def is_there(scope: Scope, key: str) -> bool:
            if (scope, key) in present:
                return True
            if (path := self.path_of(scope, key)) is None:
                return key in self.elsewhere
            item = inventory.watch(path)
            if item and item.scope == scope and key not in item.keys:
                item.keys.append(key)
            return item is not None

        for scope, by_key in self._listed.items():
            missing = [key for key in by_key if not is_there(scope, key)]
            there = {id(by_key[key]) for key in by_key.keys() - missing} if missing else set()
            lost = {key: by_key[key] for key in missing if id(by_key[key]) not in there}
            gone += [Gone(scope, keys, record) for keys, record in _grouped(lost)]
        return gone


def _of(item: Item, approved: Mapping[Scope, ByKey]) -> list[Record]:
    return [approved[item.scope][key] for key in item.keys if key in approved[item.scope]]
