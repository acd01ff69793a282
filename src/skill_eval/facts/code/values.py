"""What is known about a value without running the code that makes it.

Text is kept as far as it is constant. An unknown part is a hole spelt like a shell variable, so a
half-known command still parses, and two uses of one temporary path still compare equal.

A value that may be one of several has `options`. It looks like the most relevant of them, with the
taints of all, so code that does not ask for the others still errs on the safe side.
"""

import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextvars import ContextVar
from functools import cache, lru_cache
from itertools import chain, count, product
from math import prod
from typing import Any

from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.model import HOLE, MAX_TEXT, Fact
from skill_eval.facts.tables import paths

_SPELLING_DEPTH = 5
_HOLE_NAME = "${{__{}}}"
_HOLES_KEPT = 2000  # names, which most skills then never have to make
_FEW_OPTIONS = 4  # beyond these, only one of each kind is kept
_MAX_OPTIONS = 32
_MAX_COMBINATIONS = 16
_MAX_CHOICES = 4  # to forget one only lets more values combine
_MAX_VARYING_PARTS = 6
_BARE = "${}"  # the identity of every unknown that leads nowhere
_MESSAGE = "${ }"  # and of all words for people, where one does as well as another
_WORDS = LazyPattern(r"\s*+(?:[A-Z][A-Za-z]++[ :,]|[^\x00-\x7f]|[*=>-]++\s|\[\w++\]|#++ )")
_LONE_HOLE = LazyPattern(r"\s*+\$\{\w++\}\s*+")
_OMITTED = "_omitted}"
_HOST = LazyPattern(r"://([^/\s]+)|^([\w-]+(?:\.[\w-]+)+)(?:[:/]|$)")
_LOCAL = LazyPattern(r"localhost\b|127\.|0\.0\.0\.0")

Taints = frozenset[Fact]
Choices = dict[object, object]  # the way that was taken at each fork
Option = tuple["Value", Choices]
CLEAN: Taints = frozenset()

# A hole's name can reach a report in pieces, so it must not depend on the process or its past.
_holes: ContextVar[Iterator[str]] = ContextVar("holes", default=map(_HOLE_NAME.format, count()))  # noqa: B039


class Value:
    """Never changed once made. It is not a named tuple, as those take twice as long to make."""

    __slots__ = ("fields", "function", "items", "options", "ref", "taints", "text")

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
        self.options: Sequence[Option] = ()

    @property
    def is_known(self) -> bool:
        return "${" not in self.text

    @property
    def is_opaque(self) -> bool:
        """Whether nothing at all is known of the text."""
        return "${" in self.text and _LONE_HOLE.fullmatch(self.text) is not None

    def but(self, **changes: Any) -> "Value":
        changed = type(self)(
            self.text, self.taints, self.ref, self.items, self.fields, self.function
        )
        for name in changes:
            setattr(changed, name, changes[name])
        if self.options and "text" not in changes:
            changed.options = [(value.but(**changes), when) for value, when in self.options]
        return changed

    def tainted(self, taints: Iterable[Fact]) -> "Value":
        if not taints:
            return self
        added = frozenset(taints)
        changed = type(self)(
            self.text, self.taints | added, self.ref, self.items, self.fields, self.function
        )
        if self.options:
            changed.options = [(value.tainted(added), when) for value, when in self.options]
        return changed

    def with_text(self, text: str) -> "Value":
        return Value(text, self.taints) if len(text) <= MAX_TEXT else unknown(self.taints)


class Guess(Value):
    """What is known of a value that may also be anything else."""

    __slots__ = ()


class GuessedStart(Value):
    """Text that begins with a guess, such as an address whose base is only a default."""

    __slots__ = ()


GUESSES = (Guess, GuessedStart)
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


def omitted() -> Value:
    """An argument that was left out. It is no empty text, and any alternative takes its place."""
    return Value(next(_holes.get())[:-1] + _OMITTED)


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
    for value in values:
        if value.options:
            return _concat_options(values, separator)
    return _joined(values, separator)


def _joined(values: Sequence[Value], separator: str) -> Value:
    texts = [value.text for value in values]
    if sum(map(len, texts)) + len(separator) * len(texts) > MAX_TEXT:
        return blend(values)
    start = values[1] if len(values) > 1 and texts[0] in ("", "https://") else values and values[0]
    kind = GuessedStart if isinstance(start, GUESSES) else Value
    return kind(separator.join(texts), taints_of(values))


def _concat_options(values: Sequence[Value], separator: str) -> Value:
    """An empty ending counts. An empty folder is a variable not yet set, rather than the root."""
    parts = [
        _filled(value) if separator or not index or values[index - 1].text[-1:] in "/" else value
        for index, value in enumerate(values)
    ]
    return _merge([(_joined(each, separator), when) for each, when in _combinations(parts)])


def sequence(items: Sequence[Value]) -> Value:
    return Value(next(_holes.get()), taints_of(items), items=items)


def mapping(fields: dict[str, Value], rest: Sequence[Value] = ()) -> Value:
    return Value(next(_holes.get()), taints_of([*fields.values(), *rest]), fields=fields)


def alternatives(value: Value) -> list[Value]:
    return [option for option, _ in value.options] or [value]


def either(values: Sequence[Value]) -> Value:
    """One of several values, whatever their order."""
    return values[0] if len(values) == 1 else at_fork(object(), enumerate(values))


def at_fork(fork: object, ways: Iterable[tuple[object, Value]]) -> Value:
    """One value for each way. Values from different ways of one fork are never combined."""
    return _merge([(value, {fork: way}) for way, value in ways])


def for_each(values: Sequence[Value], effect: Callable[..., Value | None]) -> Value:
    """Call `effect` with each combination of the values' alternatives."""
    for value in values:
        if value.options:
            break
    else:
        return effect(*values) or EMPTY
    combinations = _combinations([_filled(value) for value in values])
    return _merge(
        [
            (effect(*[_given(value, when) for value in each]) or EMPTY, when)
            for each, when in combinations
        ]
    )


def _filled(value: Value) -> Value:
    filled = [option for option in value.options if option[0].text]
    return value if len(filled) in (0, len(value.options)) else _standing_for(filled)


def _agree(one: Choices, other: Choices) -> bool:
    return _is_possible([(EMPTY, one), (EMPTY, other)])


def _given(value: Value, when: Choices, depth: int = 3) -> Value:
    """Without what cannot be in it after these choices: one service's key in another's headers."""
    if value.options:
        possible = [option for option in value.options if _agree(option[1], when)]
        return _standing_for(possible) if 0 < len(possible) < len(value.options) else value
    if not (value.taints and value.fields and depth) or value.ref:
        return value
    fields = {name: _given(field, when, depth - 1) for name, field in value.fields.items()}
    own = value.taints - taints_of(value.fields.values())
    return value.but(fields=fields, taints=own | taints_of(fields.values()))


def _combinations(values: Sequence[Value]) -> list[tuple[list[Value], Choices]]:
    """All of them if they are few. Otherwise each option once, with the best that fit it."""
    varying = [index for index, value in enumerate(values) if value.options]
    if len(varying) > _MAX_VARYING_PARTS:
        varying = sorted(varying, key=lambda index: -_rank(values[index]))[:_MAX_VARYING_PARTS]
    lists = [values[index].options for index in varying]
    if len(lists) == 1:
        before, after = values[: varying[0]], values[varying[0] + 1 :]
        return [([*before, value, *after], when) for value, when in lists[0]]
    picks: list[Sequence[Option]] = []
    if prod(map(len, lists)) <= _MAX_COMBINATIONS:
        picks = [pick for pick in product(*lists) if _is_possible(pick)]
    used = {id(option) for pick in picks for option in pick}
    for options in lists:
        for option in options:
            if id(option) not in used:
                fitting = [next(_fitting(other, option[1]), other[0]) for other in lists]
                picks.append(
                    [option if o is options else f for o, f in zip(lists, fitting, strict=True)]
                )
                used.update(map(id, picks[-1]))
    combinations = []
    for pick in picks:
        each, when = list(values), dict[object, object]()
        for index, (value, choices) in zip(varying, pick, strict=True):
            each[index] = value
            when.update(choices)
        combinations.append((each, when))
    return combinations


def _is_possible(pick: Sequence[Option]) -> bool:
    when: Choices = {}
    for _, choices in pick:
        for fork, way in choices.items():
            if when.setdefault(fork, way) != way:
                return False
    return True


def _fitting(options: Sequence[Option], when: Choices) -> Iterator[Option]:
    return (option for option in options if _agree(option[1], when))


def _merge(ways: Sequence[Option]) -> Value:
    if len(ways) == 1 or (len(ways) == 2 and ways[0][0] is ways[1][0]):
        return ways[0][0]
    distinct: dict[object, Option] = {}
    for way, taken in ways:
        for value, earlier in way.options or ((way, None),):
            when = {**earlier, **taken} if earlier else taken
            if len(when) > _MAX_CHOICES:
                when = dict(list(when.items())[-_MAX_CHOICES:])
            key = _identity(value)
            if known := distinct.get(key):
                shared = {fork: each for fork, each in when.items() if known[1].get(fork) == each}
                distinct[key] = _united(known, (value, when)), shared
            else:
                distinct[key] = value, when
    # Beside something that is known, nothing and a bare unknown say no more than their taints.
    # Beside a token, they say which ways are without it.
    taints = taints_of([way for way, _ in ways])
    if len(distinct) > 1 and not (
        taints and any(isinstance(key, frozenset) and key for key in distinct)
    ):
        distinct.pop(None, None)
        if _BARE in distinct and len(distinct) > 1 + ("" in distinct):
            del distinct[_BARE]
            distinct = {key: (_guessed(value), when) for key, (value, when) in distinct.items()}
        elif _BARE in distinct:
            distinct.pop("", None)
    options = list(distinct.values()) or [(EMPTY, {})]
    if len(options) > 1:
        options.sort(key=lambda option: (-_rank(option[0]), option[0].text))
    if len(options) > _FEW_OPTIONS:
        options = _most_relevant(options)
    merged = _standing_for(options)
    return merged.tainted(taints - merged.taints) if taints else merged


def _guessed(value: Value) -> Value:
    return Guess(value.text, value.taints, value.ref, value.items, value.fields, value.function)


def _identity(value: Value) -> object:
    """Values with the same identity are one option."""
    if value.function:
        return id(value.function)
    if value.items:
        ends = (*value.items[:4], *value.items[4:][-4:])  # what differs between is merged by place
        return len(value.items), *[id(item) if item.options else _identity(item) for item in ends]
    if value.fields is not None:  # records are one, whose fields have the alternatives
        return value.ref, value.ref and id(value.fields)
    if value is EMPTY or value.text.endswith(_OMITTED):
        return None
    if not value.is_opaque:
        is_message = " " in value.text and _is_message(value.text[:300]) and not _tokens(value)
        return _MESSAGE if is_message else value.text
    if value.ref.startswith("<") or (
        value.ref and not ("." in value.ref and value.text.startswith("${__f"))
    ):
        return value.ref, value.ref == "<connection>" and value.taints
    if not value.taints or all(
        fact.kind == "env" and "token" not in fact.tags for fact in value.taints
    ):
        return _BARE
    return _tokens(value)


@lru_cache(maxsize=4096)
def _is_message(text: str) -> bool:
    return _WORDS.match(text) is not None and _weigh(text)[0] < 3


def _tokens(value: Value) -> frozenset[str]:
    """The name of the one token that a value is, which may belong with one of several hosts."""
    names = frozenset([fact.subject for fact in value.taints if "token" in fact.tags])
    return names if len(names) == 1 else frozenset()


def _united(one: Option, other: Option) -> Value:
    first, second = one[0], other[0]
    if first is second:
        return first
    if (
        first.text == second.text
        and first.taints == second.taints
        and first.fields is second.fields
        and first.items is second.items
    ):
        return first
    if first.fields is not None and second.fields is not None and first.fields is not second.fields:
        fields = {**first.fields, **second.fields}
        for name, field in first.fields.items():
            if fields[name] is not field:
                fields[name] = _merge([(field, one[1]), (fields[name], other[1])])
        return first.but(fields=fields, taints=first.taints | second.taints)
    if first.items and second.items:
        items = [
            a if a is b else _merge([(a, one[1]), (b, other[1])])
            for a, b in zip(first.items, second.items, strict=True)
        ]
        return first.but(items=items, taints=first.taints | second.taints)
    if (second.items is not None, len(second.text)) > (first.items is not None, len(first.text)):
        first, second = second, first
    return first.tainted(second.taints - first.taints)


def _standing_for(options: Sequence[Option]) -> Value:
    best = options[0][0]
    if len(options) == 1:
        return best
    taints = taints_of([value for value, _ in options])
    merged = type(best)(best.text, taints, best.ref, best.items, best.fields, best.function)
    merged.options = options
    return merged


def _most_relevant(ranked: Sequence[Option]) -> list[Option]:
    """The best of each kind, such as each host and each kind of path, then others up to a few."""
    kinds: dict[object, Option] = {}
    others = []
    for option in ranked:
        if kinds.setdefault(_kind(option[0]), option) is not option:
            others.append(option)
    return [*kinds.values(), *others][: max(min(len(kinds), _MAX_OPTIONS), _FEW_OPTIONS)]


def _parts(value: Value) -> Sequence[Value]:
    is_record = value.fields and not value.ref
    return (value.items or (list((value.fields or {}).values()) if is_record else [value]))[:20]


def _kind(value: Value) -> object:
    marks = frozenset([_weigh(part.text[:300])[1] for part in _parts(value)])
    return marks, value.is_opaque, _tokens(value), id(value.function), value.ref


def _rank(value: Value) -> int:
    if value.items or value.fields:
        weight = 3 + max([_weigh(part.text[:300])[0] for part in _parts(value)])
    elif value.function or value.ref.startswith("<"):
        weight = 3 + _weigh(value.text[:300])[0]
    else:
        weight = 0 if not value.text else 1 if value.is_opaque else 2 + _weigh(value.text[:300])[0]
    return 2 * weight + bool(value.taints)


@lru_cache(maxsize=4096)
def _weigh(text: str) -> tuple[int, object]:
    """How much a text could matter to a rule, and what sets it apart from others that do."""
    if text.startswith("${__") and HOLE.fullmatch(text):
        return 0, None
    if paths.is_sensitive(text):
        tags = paths.classify(paths.normalise(text))
        return 5 + ("credentials" in tags), tags
    if (host := _HOST.search(text)) and not _LOCAL.match(host[1] or host[2]):
        return (3 + ("|" in text or "http://" in text), host[1]) if host[1] else (1, host[2])
    if "|" in text or " -" in text:
        return 2, text.partition(" ")[0]
    return 0, None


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
