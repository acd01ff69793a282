"""Profiles of the clients that load skills, from clients.yaml."""

import os
from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from skill_eval.base.yamlio import load_packaged

FieldType = str | list[str]


class Client(NamedTuple):
    name: str
    title: str
    source: str
    checked: str
    fields: dict[str, FieldType]
    refuses: frozenset[str]
    tolerates: frozenset[str]
    names_in_any_script: bool = False
    text_only_fields: Collection[str] = ()  # besides name and description, it refuses a list there
    max_megabytes: int = 0
    listing_entry_characters: int = 0
    listing_characters: int = 0
    skill_folders: Collection[str] = ()
    home_folders: Collection[str] = ()
    borrowed_folders: Collection[str] = ()
    plugin_folders: Collection[str] = ()
    moved_by: dict[str, str] | None = None
    depth: int = 0
    variables: dict[str, str] | None = None

    @property
    def needs_no_fields(self) -> bool:
        return {"missing-name", "missing-description"} <= self.tolerates

    def in_home(self, path: str) -> str:
        """Where a path from the home folder is, since a variable may have moved its start."""
        top, *rest = path.split("/")
        variable, *below = (self.moved_by or {}).get(top, "$").split("/")
        if moved := os.environ.get(variable[1:], "").strip():
            return os.path.abspath(os.path.join(os.path.expanduser(moved), *below, *rest))
        return os.path.abspath(os.path.join(os.path.expanduser("~"), top, *rest))

    def finds_at(self, depth: int) -> bool:
        return not self.depth or depth <= self.depth


@cache
def clients() -> dict[str, Client]:
    profiles = load_packaged(os.path.join(os.path.dirname(__file__), "clients.yaml"))
    for profile in profiles.values():
        for key in ("refuses", "tolerates"):
            profile[key] = frozenset(profile.get(key, "").split())
    return {name: Client(name, **profile) for name, profile in profiles.items()}


@cache
def known_fields() -> dict[str, list[FieldType]]:
    """Every field that some client reads, with each type that is accepted for it."""
    fields: dict[str, list[FieldType]] = {}
    for client in clients().values():
        for name, field_type in client.fields.items():
            fields.setdefault(name, []).append(field_type)
    return fields
