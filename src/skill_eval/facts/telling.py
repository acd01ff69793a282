"""Which values are worth the cost of following code a second time."""

from skill_eval.facts import paths
from skill_eval.facts.values import Value

_TELLING_KINDS = ("contacts", "decodes", "listens")
_TELLING_TAGS = {"credentials", "dotenv", "environment", "credential-command", "token"}


def is_telling(value: Value) -> bool:
    """Whether a value is one that a rule could care about."""
    if any(f.kind in _TELLING_KINDS or f.tags & _TELLING_TAGS for f in value.taints):
        return True
    if value.items:
        return any(is_telling(item) for item in value.items[:20] if not item.items)
    if value.is_opaque:
        return bool(value.function or value.ref)
    text = value.text
    return "://" in text or "|" in text or " -" in text or paths.is_sensitive(text)
