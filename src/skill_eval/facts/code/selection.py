"""Code that picks named keys out of a `.env` file or the environment, and gets no more than those.

A loop over such a file gives each line an `Entry` as its taint. A test of that line against a
constant key yields a value that says so, and what the test guards holds that key alone.
In the same way, a test of a name from a folder's listing says which file it is.
"""

import posixpath
import re
from collections.abc import Iterable

from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.code.effects import Site
from skill_eval.facts.code.values import Taints, Value, alternatives, either, taints_of, unknown
from skill_eval.facts.model import Fact
from skill_eval.facts.tables import paths

SELECTS, REJECTS = "<selects>", "<rejects>"

_NAME = LazyPattern(r"[A-Z][A-Z0-9_]*")
_KEYS_IN_PATTERN = LazyPattern(
    r"""(?:\(\?m\)|\\s|\[\[:space:\]\]|\[\ \\t\]|[\^\ *+?]|\\b|\((?:\?:)?(?=export)|export|\)\?)*+
        (?:\(\?<=|\((?:\?:)?)?
        (?P<keys>[A-Z][A-Z0-9_]*+(?:\\?\|[A-Z][A-Z0-9_]*+(?=[\w|\\]*+\)))*+)\)?
        (?:(?:\\s|\[\[:space:\]\]|[\ *?])*+(?P<equals>=)|\\b|$)""",
    re.VERBOSE,
)
_REACHES_FURTHER = LazyPattern(r"\||\\s\\S|\\S\\s|\\w\\W|\\d\\D|\[\^\]|\(\?s|(?<!\^)(?<!\\r)\\n")


class SecretEntry(Fact):
    """One line or variable of a file of secrets, which stands for all until a test picks it."""

    __slots__ = ("whole",)

    def __init__(self, whole: Fact) -> None:
        super().__init__(whole.kind, whole.subject, whole.span, whole.context, (), whole.text)
        self.whole, self.tags, self.inputs = whole, whole.tags, whole.inputs


def stores_in(value: Value) -> Taints:
    """The taints that stand for many keys at once."""
    return frozenset(f for f in value.taints if "dotenv" in f.tags or "environment" in f.tags)


def entries_in(value: Value) -> Taints:
    return frozenset(fact for fact in value.taints if isinstance(fact, SecretEntry))


def swapped(value: Value, old: Taints, new: Iterable[Fact], depth: int = 3) -> Value:
    if old.isdisjoint(value.taints):
        return value
    if value.options:
        return either([swapped(each, old, new, depth) for each in alternatives(value)])
    value = value.but(taints=(value.taints - old).union(new))
    if value.items and depth:
        value = value.but(items=[swapped(item, old, new, depth - 1) for item in value.items])
    return value


def one_entry(value: Value) -> Value:
    """A line of this value, if it holds many keys."""
    stores = stores_in(value)
    # One for each store, or loops within loops would multiply them.
    wholes = {
        fact.sort_key(): fact.whole if isinstance(fact, SecretEntry) else fact for fact in stores
    }
    return swapped(value, stores, [*map(SecretEntry, wholes.values())]) if stores else value


def every_entry(value: Value) -> Value:
    """What collects lines holds more than the one that a test picks."""
    entries = [fact for fact in value.taints if isinstance(fact, SecretEntry)]
    return swapped(value, frozenset(entries), [entry.whole for entry in entries])


def keys_matched_by(pattern: str) -> list[str]:
    """The keys that a prefix, glob or regular expression names, if it can match no others."""
    found = _KEYS_IN_PATTERN.match(pattern)
    if not found or _REACHES_FURTHER.search(pattern, found.end()):
        return []
    keys = re.split(r"\\?\|", found["keys"])
    # Without the equals sign, `TOKEN` and `AWS_` are parts of many names.
    return keys if found["equals"] or all("_" in key[:-1] for key in keys) else []


def narrowed(site: Site, value: Value, keys: Iterable[str], stores: Taints | None = None) -> Value:
    stores = stores_in(value) if stores is None else stores
    if stores.isdisjoint(value.taints):
        return value
    return swapped(value, stores, taints_of([site.env(key) for key in keys]))


def _listings_in(value: Value) -> Taints:
    return frozenset(fact for fact in value.taints if "listing" in fact.tags)


def named(entry: Value, names: Value, holds: bool = True, start: str = "") -> Value:
    """The answer to whether a listed file has one of these names, if any is a secret's."""
    texts = [start + each.text for item in names.items or [names] for each in alternatives(item)]
    texts = [text.removeprefix("*") if text.startswith("*.env") else text for text in texts]
    fields = {text: entry for text in texts[:50] if paths.is_sensitive(text)}
    if not fields or not _listings_in(entry):
        return unknown()
    return unknown(ref=SELECTS if holds else REJECTS).but(fields=fields)


def picked(site: Site, test: Value, variables: dict[str, Value]) -> dict[str, Value]:
    """Those variables of which more is known where a test holds, with what they then are."""
    if test.ref != SELECTS or not test.fields:
        return {}
    tested = next(iter(test.fields.values()))
    if entries := entries_in(tested):
        return {
            name: narrowed(site, value, test.fields, entries)
            for name, value in variables.items()
            if not entries.isdisjoint(value.taints)
        }
    listed = {n: v for n, v in variables.items() if _listings_in(v) & tested.taints and not v.items}
    same = {name: value for name, value in listed.items() if tested.text in value.text}

    def renamed(value: Value, file: str) -> Value:
        if same and tested.is_opaque:
            return value.but(text=value.text.replace(tested.text, file))
        return value.but(text=posixpath.join(posixpath.dirname(value.text), file))

    return {
        name: either([renamed(value, file) for file in test.fields])
        for name, value in (same or listed).items()
    }


def answer(line: Value, keys: Iterable[str], holds: bool = True) -> Value:
    """The answer to whether a line has one of these keys."""
    fields = dict.fromkeys(keys, line)
    if not fields or not entries_in(line):
        return unknown()
    return unknown(ref=SELECTS if holds else REJECTS).but(fields=fields)


def compared(left: Value, operator: str, right: Value) -> Value:
    """A comparison gives nothing away, but may pick a key."""
    if not (left.taints or right.taints):
        return unknown()
    holds = not operator.startswith(("!", "not"))
    if not stores_in(left) and not stores_in(right):
        entry, names = (left, right) if _listings_in(left) else (right, left)
        return named(entry, names, holds) if operator[-1:] in ("=", "n") else unknown()
    line, other = (left, right) if entries_in(left) else (right, left)
    texts = [each.text for item in other.items or [other] for each in alternatives(item)]
    if operator.endswith("in") and not other.items and line is left:
        return unknown()
    if operator.endswith(("in", "=~")) and not other.items:
        return begins(line, other, holds)
    if operator in ("=", "==", "===", "!=", "!==", "in", "not in"):
        is_named = all(map(_NAME.fullmatch, texts))
        return answer(line, texts, holds) if is_named else begins(line, other, holds)
    return unknown()


def begins(line: Value, prefix: Value, holds: bool = True) -> Value:
    if not entries_in(line):
        return named(line, prefix, holds)
    prefixes = [each for item in prefix.items or [prefix] for each in alternatives(item)]
    keys = [keys_matched_by(each.text) for each in prefixes]
    return answer(line, [key for some in keys for key in some] if all(keys) else (), holds)


def negated(test: Value) -> Value:
    if test.ref not in (SELECTS, REJECTS):
        return unknown()
    return unknown(ref=REJECTS if test.ref == SELECTS else SELECTS).but(fields=test.fields)


def joined(left: Value, right: Value, both: bool) -> Value | None:
    """`left and right`, or `left or right`. None if neither is a test of a key."""
    tests = [test for test in (left, right) if test.ref in (SELECTS, REJECTS)]
    if not tests:
        return None
    if decisive := [test for test in tests if (test.ref == SELECTS) == both]:
        return decisive[0].tainted(taints_of([left, right]))
    if len(tests) == 2:
        return left.but(fields={**(left.fields or {}), **(right.fields or {})})
    return unknown(taints_of([left, right]))
