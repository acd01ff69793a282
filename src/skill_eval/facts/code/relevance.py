"""Which values are worth the cost of following code a second time."""

from itertools import islice

from skill_eval.facts.code.values import Value, alternatives, display
from skill_eval.facts.tables import paths

_SENSITIVE_KINDS = ("contacts", "decodes", "listens")
_SENSITIVE_TAGS = {"credentials", "dotenv", "environment", "credential-command", "token"}


def is_sensitive(value: Value) -> bool:
    """Whether a value is fetched, decoded or secret, or is the path of a file that matters."""
    if any(f.kind in _SENSITIVE_KINDS or f.tags & _SENSITIVE_TAGS for f in value.taints):
        return True
    if value.options:
        return any(is_sensitive(option) for option, _ in value.options)
    return not value.is_opaque and paths.is_sensitive(value.text)


def gist(value: Value, depth: int = 2) -> object:
    """What a call's effects depend on: all but which unknown a hole stands for."""
    parts = (value.options and alternatives(value)) or value.items
    if not parts and value.fields and value.ref in ("", "<object>"):
        parts = [field for field in value.fields.values() if not field.function]
    if parts and depth:
        return value.taints, *[gist(part, depth - 1) for part in parts[:20]]
    return value.taints, value.ref, value.function, display(value.text[:500])


def essence(value: Value) -> object:
    """A coarser gist: the sorts of data that a value holds, and its addresses and commands."""
    sorts = frozenset(
        fact.subject if fact.kind == "contacts" else frozenset(fact.tags & _SENSITIVE_TAGS)
        for fact in value.taints
    )
    record = () if value.ref or not value.fields else islice(value.fields.values(), 20)
    parts = [each for part in (value.items or [value, *record])[:20] for each in alternatives(part)]
    known = (part for part in parts if not part.is_opaque and is_relevant(Value(part.text)))
    command = (value.items or ())[:2]
    return sorts, frozenset(display(part.text[:200]) for part in (*known, *command))


def is_relevant(value: Value) -> bool:
    """Whether a value is one that a rule could care about: also an address or a command."""
    if is_sensitive(value):
        return True
    if value.options:
        return any(is_relevant(option) for option, _ in value.options)
    if value.fields and not value.ref:
        return any(
            is_relevant(field) for field in islice(value.fields.values(), 20) if not field.fields
        )
    if value.items:
        items = [item for item in value.items[:20] if not item.items]
        return any(map(is_relevant, items)) or any("/" in item.text for item in items[:2])
    if value.is_opaque:
        return bool(value.function or value.ref)
    return "://" in value.text or "|" in value.text or " -" in value.text
