"""YAML as a tree with positions, bounded in depth and size.

The tree is built from parser events: PyYAML's own composer recurses in C and expands aliases
without limit, so a hostile file could crash it.
"""

import json
import re
from collections.abc import Iterator
from typing import Any, Literal

import yaml

from skill_eval.base import prepared

MAX_DEPTH = 64
MAX_NODES = 50_000
NO_BREAK_SPACES = "\u00a0\u2007\u202f"  # pasted from web pages, and not white space to YAML

_TOO_DEEP = f"it is nested more than {MAX_DEPTH} levels deep"
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_CORE_TAG = "tag:yaml.org,2002:"
_CORE_TYPES = {"str", "int", "float", "bool", "null", "seq", "map", "timestamp"}
_NUMBER = re.compile(r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?", re.ASCII)
_BOOLEANS = {"true", "True", "TRUE", "false", "False", "FALSE"}
_NULLS = {"", "~", "null", "Null", "NULL"}

Kind = Literal["string", "number", "boolean", "null", "list", "mapping"]


class YamlError(Exception):
    """Text that is not acceptable YAML. `offset` counts characters."""

    def __init__(self, problem: str, offset: int) -> None:
        super().__init__(problem)
        self.problem = problem
        self.offset = offset


class YamlLimitError(YamlError):
    """Valid YAML that nests or expands too far to be read safely."""


class Node:
    """One YAML value. A scalar keeps its text, so that `1.10` is not shortened to `1.1`."""

    __slots__ = ("children", "end", "kind", "plain", "size", "start", "text")

    def __init__(
        self, kind: Kind, start: int, end: int, text: str = "", plain: bool = False
    ) -> None:
        self.kind = kind
        self.start = start
        self.end = end
        self.text = text
        self.plain = plain
        self.children: list[Node] = []  # a mapping alternates keys and values
        self.size = 1  # nodes, with aliases expanded

    def pairs(self) -> list[tuple["Node", "Node"]]:
        """A mapping's keys and values as written, duplicates included, after any `<<` merges."""
        if self.kind != "mapping":
            return []
        own = list(zip(self.children[::2], self.children[1::2], strict=True))
        if all(key.text != "<<" for key, _ in own):
            return own
        merged, own = [], []
        for key, value in zip(self.children[::2], self.children[1::2], strict=True):
            if key.text == "<<" and key.plain:
                for source in value.children if value.kind == "list" else [value]:
                    merged += source.pairs()
            else:
                own.append((key, value))
        written = {key.text for key, _ in own}
        return [pair for pair in merged if pair[0].text not in written] + own

    def get(self, name: str) -> "Node | None":
        return next((value for key, value in reversed(self.pairs()) if key.text == name), None)

    def walk(self) -> Iterator["Node"]:
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending += reversed(node.children)

    def to_python(self) -> Any:
        if self.kind == "string":
            return self.text
        if self.kind == "list":
            return [child.to_python() for child in self.children]
        if self.kind == "mapping":
            return {key.text: value.to_python() for key, value in self.pairs()}
        if self.kind == "number":
            number = float(self.text)
            return int(number) if number.is_integer() else number
        return self.text.lower() == "true" if self.kind == "boolean" else None


def parse(text: str, base: int = 0, several: bool = False) -> Node:
    """Parse one document, or `several` as a list. Every offset is shifted by `base`."""
    try:
        return _build(iter(_LOADER(text).get_event, None), base, several)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        offset = min(mark.index if mark else 0, max(len(text.rstrip()) - 1, 0))
        if "depth" in (error.problem or ""):  # libyaml's own limit, met while looking ahead
            raise YamlLimitError(_TOO_DEEP, base + offset) from None
        raise YamlError(error.problem or "it is not valid YAML", base + offset) from None
    except (yaml.YAMLError, UnicodeError):
        found = re.search("[\0-\x08\x0b-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]", text)
        offset = found.start() if found else 0
        raise YamlError("it holds a control character", base + offset) from None


def _build(events: Iterator[Any], base: int, several: bool) -> Node:
    root = Node("list", base, base)
    open_nodes: list[tuple[Node, str | None]] = [(root, None)]
    anchors: dict[str, Node] = {}
    for event in events:
        event_type = type(event)
        start, end = base + event.start_mark.index, base + event.end_mark.index
        tag = getattr(event, "tag", None)
        if tag and tag.removeprefix(_CORE_TAG) not in _CORE_TYPES:
            raise YamlError(f"`{tag.replace(_CORE_TAG, '!!')}` is read as a YAML tag", start)
        if event_type is yaml.ScalarEvent:
            plain = not event.style
            kind = _plain_kind(event.value) if plain and tag != f"{_CORE_TAG}str" else "string"
            node, anchor = Node(kind, start, end, event.value, plain), event.anchor
        elif event_type is yaml.MappingStartEvent or event_type is yaml.SequenceStartEvent:
            if len(open_nodes) > MAX_DEPTH:
                raise YamlLimitError(_TOO_DEEP, start)
            kind = "mapping" if event_type is yaml.MappingStartEvent else "list"
            open_nodes.append((Node(kind, start, end), event.anchor))
            continue
        elif event_type is yaml.MappingEndEvent or event_type is yaml.SequenceEndEvent:
            node, anchor = open_nodes.pop()
            node.end = end
        elif event_type is yaml.AliasEvent:
            if event.anchor not in anchors:
                raise YamlError(f"`*{event.anchor}` is read as an alias, but has no anchor", start)
            node, anchor = anchors[event.anchor], None
            if _depth(node) + len(open_nodes) > MAX_DEPTH:
                raise YamlLimitError(f"its aliases nest more than {MAX_DEPTH} levels deep", start)
        elif event_type is yaml.DocumentStartEvent and root.children and not several:
            raise YamlError("a second YAML document starts here", start)
        else:
            continue
        if anchor:
            anchors[anchor] = node
        parent = open_nodes[-1][0]
        parent.children.append(node)
        # An aliased scalar is charged for its length, as each use of it is scanned again.
        parent.size += node.size + (len(node.text) // 20 if event_type is yaml.AliasEvent else 0)
        if parent.size > MAX_NODES:
            raise YamlLimitError(f"it expands to over {MAX_NODES:,} values, aliases counted", start)
    if root.children[1:]:
        root.children[:] = [each for each in root.children if each.kind != "null"]
    if root.children[1:]:
        return root
    return root.children[0] if root.children else Node("null", base, base)


def _depth(node: Node) -> int:
    return 1 + max(map(_depth, node.children), default=0)


def _plain_kind(text: str) -> Kind:
    """Resolve by YAML 1.2, as most clients do: `no` and `on` are strings."""
    if text in _NULLS:
        return "null"
    if text in _BOOLEANS:
        return "boolean"
    return "number" if _NUMBER.fullmatch(text) else "string"


def load_packaged(path: str) -> Any:
    """Read one of the package's own data files."""
    if text := prepared.read(prepared.table_name(path)):
        return json.loads(text)
    with open(path, encoding="utf-8") as file:
        return parse(file.read()).to_python()
