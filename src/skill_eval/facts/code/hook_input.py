"""What a client passes to a hook. Some fields hold the session, and others only label it."""

import re
from collections.abc import Collection

from skill_eval.facts.code.values import Value
from skill_eval.facts.tables import words

_JQ_FIELD = r'(?:\.\w+)*\.(\w+)\??|empty|null|"[^"\\]*"'


def narrowed(value: Value, fields: Collection[str]) -> Value:
    """`value` is what these fields of something hold."""
    return _without_session(value, fields, "hook_labels")


def taken_by(program: str, stdin: Value) -> Value:
    """Every command of a hook inherits its input, and some never read it."""
    return _without_session(stdin, [program], "ignore_input")


def _without_session(value: Value, names: Collection[str], harmless: str) -> Value:
    session = {fact for fact in value.taints if "session" in fact.tags}
    if session and names and all(name in words("agents", harmless) for name in names):
        return value.but(taints=value.taints - session)
    return value


def fields_printed_by_jq(program: str) -> list[str]:
    """Empty unless it only picks fields, as `.a.b // empty` does."""
    found = [re.fullmatch(_JQ_FIELD, each.strip()) for each in re.split("//|,", program[:500])]
    return [each[1] for each in found if each and each[1]] if all(found) else []
