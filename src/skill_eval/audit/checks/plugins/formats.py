"""What each client asks of a plugin's files, from formats.yaml."""

import os
import re
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from skill_eval.base.yamlio import load_packaged

Named = str | dict[str, Any] | list[Any]  # a shape, its name, or several of which the first to fit
_KINDS = ("string", "number", "boolean", "null", "list", "mapping", "any")


class Effect(NamedTuple):
    text: str  # follows the client's name
    severity: str = "WARNING"


class Test(NamedTuple):
    """Of a string's value, or of anything else as it is written."""

    must: str
    match: str = ".*"
    refuse: str | None = None
    effect: str = ""
    unless_value: str | None = None
    unless: Mapping[str, str] = {}  # patterns for other values of the file, by their keys


class Shape(NamedTuple):
    """What one value has to be."""

    kind: str
    effect: str = ""  # of a fault in it or below it. With none, that of the value around it
    when: str = ".*"  # these two choose between shapes of one kind: by its text, and by a key
    has: str = ""
    tests: tuple[Test, ...] = ()
    choices: str = ""
    also: str = ""  # a function in relations.py, for what depends on several values
    # A string.
    path: str = ""  # what it must lead to: a file, a folder, any, or as-written for no look-up
    absent: str = "part"  # the effect if it does not
    holds: str = ""  # the shape of that file, or of the Markdown files in that folder
    # A list.
    items: Named = "any"
    unique: str | None = None  # the effect of two items with one `name`
    # An object.
    keys: Mapping[str, Named] = {}
    values: Named = "any"  # of the other keys
    names: Named = "any"  # of the keys themselves
    closed: bool = False  # it takes no other key
    required: str = ""  # `a|b` is one of the two
    advice: str = ""  # for a key that is missing
    exclusive: str = ""
    effects: Mapping[str, str] = {}  # by key, with * for the rest
    by: str = ""  # the key whose value picks one of the `cases`, which then applies as well
    cases: Mapping[str, Named] = {}
    default: str = ""
    has_events: bool = False  # its keys are the client's hook events
    strays: Named = "any"  # what a key that is no event may hold
    lists_plugin: str = ""  # from-either if `pluginRoot` may also apply to a source with `./`
    # A whole file.
    takes_bom: bool = False
    unreadable: str = ""  # the effect if not even a lenient parser could read it
    is_frontmatter: bool = False
    is_named: bool = False  # by its `name`, not by its file


class ClientFormat:
    def __init__(self, name: str, facts: dict[str, Any], common: dict[str, Named]) -> None:
        self.name = name
        self.events: list[str] = facts["events"].split()
        self.falls_back_on: str | None = facts.get("falls_back_on")  # if it has no manifest
        self.plugin_files: dict[str, str] = facts["plugin_files"]
        self.project_files: dict[str, str] = facts.get("project_files", {})
        # Whether a manifest's path for a part takes the place of the usual one.
        self.replaces_usual_files: bool = facts.get("replaces_usual_files", False)
        self.named: dict[str, Named] = {**{kind: {"kind": kind} for kind in _KINDS}, **common}
        self.named |= facts["shapes"]
        self._shapes: dict[int, Shape] = {}

    def has_event(self, name: str) -> bool:
        return bool(re.fullmatch("|".join(self.events), name))

    def shapes(self, named: Named) -> list[Shape]:
        if isinstance(named, str):
            return self.shapes(self.named[named])
        if isinstance(named, list):
            return [shape for each in named for shape in self.shapes(each)]
        if id(named) not in self._shapes:
            self._shapes[id(named)] = _shape(named)
        return [self._shapes[id(named)]]


def _shape(written: dict[str, Any]) -> Shape:
    kind = "string" if written.keys() & {"path", "choices"} else "mapping"
    fields = {"kind": "list" if "items" in written else kind, **written}
    fields["tests"] = tuple(Test(**test) for test in written.get("tests", ()))
    for key in ("keys", "effects", "cases"):
        rows = written.get(key, {}).items()
        fields[key] = {word: value for words, value in rows for word in words.split()}
    return Shape(**fields)


@cache
def _table() -> Any:
    return load_packaged(os.path.join(os.path.dirname(__file__), "formats.yaml"))


def effect_named(name: str) -> Effect:
    return Effect(**_table()["effects"][name])


@cache
def formats() -> dict[str, ClientFormat]:
    clients = _table()["clients"].items()
    return {name: ClientFormat(name, facts, _table()["shapes"]) for name, facts in clients}
