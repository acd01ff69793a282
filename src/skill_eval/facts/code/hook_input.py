"""What a client passes to a hook. Some fields hold the session, and others only label it."""

import re
from collections.abc import Collection

from skill_eval.facts.code.values import Value
from skill_eval.facts.tables import words

_JQ_FIELD = r'(?:\.\w+)*\.(\w+)\??|empty|null|"[^"\\]*"'


def narrowed(value: Value, fields: Collection[str]) -> Value:
    """`value` is what these fields of something hold."""
    if not any("session" in fact.tags for fact in value.taints):
        return value
    if not fields or not all(field in words("agents", "hook_labels") for field in fields):
        return value
    return value.but(taints=frozenset(f for f in value.taints if "session" not in f.tags))


def fields_printed_by_jq(program: str) -> list[str]:
    """Empty unless it only picks fields, as `.a.b // empty` does."""
    found = [re.fullmatch(_JQ_FIELD, each.strip()) for each in re.split("//|,", program[:500])]
    return [each[1] for each in found if each and each[1]] if all(found) else []
