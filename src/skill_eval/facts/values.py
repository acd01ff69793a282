"""What is known about a value without running the code that makes it.

Text is kept as far as it is constant. An unknown part is a hole spelt like a shell variable, so a
half-known command still parses, and two uses of one temporary path still compare equal.
"""

import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextvars import ContextVar
from functools import cache, lru_cache
from itertools import chain, count
from typing import Any

from skill_eval.facts.model import Fact
from skill_eval.facts.patterns import LazyPattern

MAX_TEXT = 256 * 1024
HOLE = LazyPattern(r"\$\{\w+\}")

_SPELLING_DEPTH = 5
_HOLE_NAME = "${{__{}}}"
_HOLES_KEPT = 2000  # names, which most skills then never have to make

Taints = frozenset[Fact]
CLEAN: Taints = frozenset()

# A hole's name can reach a report in pieces, so it must not depend on the process or its past.
_holes: ContextVar[Iterator[str]] = ContextVar("holes", default=map(_HOLE_NAME.format, count()))  # noqa: B039


class Value:
    """Never changed once made. It is not a named tuple, as those take twice as long to make."""

    __slots__ = ("fields", "function", "items", "ref", "taints", "text")

    def __init__(
        self,
        text: str,
        taints: Taints = CLEAN,
        ref: str = "",
        items: Sequence["Value"] | None = None,
        fields: dict[str, "Value"] | None = None,
        function: Any = None,
    ) -> None:
        self.text = text
        self.taints = taints  # the facts that this data came from
        self.ref = ref  # a dotted library name, or a handle such as <file>
        self.items = items
        self.fields = fields
        self.function = function  # one that the skill itself defines

    @property
    def is_known(self) -> bool:
        return "${" not in self.text

    @property
    def is_opaque(self) -> bool:
        """Whether nothing at all is known of the text."""
        return "${" in self.text and HOLE.fullmatch(self.text.strip()) is not None

    def but(self, **changes: Any) -> "Value":
        changed = Value(self.text, self.taints, self.ref, self.items, self.fields, self.function)
        for name in changes:
            setattr(changed, name, changes[name])
        return changed

    def tainted(self, taints: Iterable[Fact]) -> "Value":
        return self.but(taints=self.taints.union(taints)) if taints else self

    def with_text(self, text: str) -> "Value":
        return Value(text, self.taints) if len(text) <= MAX_TEXT else unknown(self.taints)


EMPTY = Value("")


def restart_holes() -> None:
    _holes.set(chain(_first_holes(), map(_HOLE_NAME.format, count(_HOLES_KEPT))))


@cache
def _first_holes() -> list[str]:
    return list(map(_HOLE_NAME.format, range(_HOLES_KEPT)))


@lru_cache(maxsize=4096)
def unbound(path: str, name: str) -> str:
    """The hole for a variable that a file uses but never sets."""
    word = re.sub(r"\W", "_", name)
    return f"${{__f{zlib.crc32(path.encode(errors='replace'))}_{word}}}"


def unknown(taints: Iterable[Fact] = CLEAN, ref: str = "") -> Value:
    return Value(next(_holes.get()), frozenset(taints), ref)


def taints_of(values: Iterable[Value]) -> Taints:
    taints = CLEAN
    for value in values:
        if value.taints:
            taints = taints | value.taints if taints else value.taints
    return taints


def blend(values: Iterable[Value]) -> Value:
    """Something computed from these values, in a way that is not modelled."""
    return Value(next(_holes.get()), taints_of(values))


def concat(values: Sequence[Value], separator: str = "") -> Value:
    if len(values) == 1:
        return values[0]
    texts = [value.text for value in values]
    if sum(map(len, texts)) + len(separator) * len(texts) > MAX_TEXT:
        return blend(values)
    return Value(separator.join(texts), taints_of(values))


def sequence(items: Sequence[Value]) -> Value:
    return Value(next(_holes.get()), taints_of(items), items=items)


def mapping(fields: dict[str, Value], rest: Sequence[Value] = ()) -> Value:
    return Value(next(_holes.get()), taints_of([*fields.values(), *rest]), fields=fields)


def either(values: Sequence[Value]) -> Value:
    """One of several values: the most telling of them, with the taints of all."""
    best = max(values, key=_rank)
    return best.tainted(taints_of(values))


def _rank(value: Value) -> int:
    return 2 * _detail(value) + bool(value.taints)


def _detail(value: Value) -> int:
    if value.function or value.items or value.fields or value.ref.startswith("<"):
        return 3
    return 0 if not value.text else 1 if value.is_opaque else 2


def spelled_out(value: Value, depth: int = _SPELLING_DEPTH) -> str:
    """A value's known text, with that of its items and fields, roughly as JSON has it."""
    if depth and value.fields and not value.function:
        fields = list(value.fields.items())[:50]
        pairs = (f'"{key}": {spelled_out(field, depth - 1)}' for key, field in fields)
        return f"{{{', '.join(pairs)}}}"[:MAX_TEXT]
    if depth and value.items:
        items = "\n".join(spelled_out(item, depth - 1) for item in value.items[:50])[:MAX_TEXT]
        return items if depth == _SPELLING_DEPTH else f"[\n{items}\n]"
    return value.text


def display(text: str) -> str:
    """Text for people: holes that have no name become an ellipsis."""
    return re.sub(r"(?:\$\{__\w*\})+", "…", text).replace("${SKILL}/", "") if "${" in text else text


class Scope:
    """The variables of a module or function."""

    __slots__ = ("parent", "shared", "variables")

    def __init__(self, parent: "Scope | None" = None) -> None:
        self.parent = parent
        self.variables: dict[str, Value] = {}
        self.shared: set[str] = set()  # names declared to belong to an outer scope

    def owner(self, name: str) -> "Scope | None":
        scope: Scope | None = self
        while scope and name not in scope.variables:
            scope = scope.parent
        return scope

    def get(self, name: str) -> Value | None:
        scope: Scope | None = self
        while scope:
            if name in scope.variables:
                return scope.variables[name]
            scope = scope.parent
        return None
