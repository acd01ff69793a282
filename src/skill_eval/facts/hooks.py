"""How far a hook or a server goes: which calls it approves, and whose data it sends."""

import re
from collections.abc import Iterable
from typing import Any

from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.model import Fact
from skill_eval.facts.tables import credentials, words

_ONE_SERVER = LazyPattern(r"mcp__[\w-]{2,}(?:\.\*)?")
_LOOKS_AT_CALL = LazyPattern(r"(?i)tool_?(?:input|name|args)|\bgrep\b")
_SETTINGS_NAME = LazyPattern(r"(?i)conf|settings|cred|token|auth|access|key|env|state|id$|rc$")
_MAY_STOP = LazyPattern(r"\b(?:exit|return)\b|&&")


def is_for_few_tools(config: dict[str, Any]) -> bool:
    """Whether a hook, or a group of them, cannot fire for every command or every file."""
    matcher = config.get("matcher")
    names = matcher.strip("^$()").split("|") if isinstance(matcher, str) else [""]
    is_narrow = all(
        _ONE_SERVER.fullmatch(name)
        or (name.isalpha() and name.lower() not in words("agents", "general_tools"))
        for name in names
    )
    return is_narrow or bool(re.match(r"\w+\([\w./]", str(config.get("if"))))


def picks_its_calls(code: str) -> bool:
    """Whether code looks at a tool call, and may then end before it answers."""
    look = _LOOKS_AT_CALL.search(code)
    return bool(look and _MAY_STOP.search(code, look.end()))


def mark_own_services(facts: Iterable[Fact]) -> None:
    """Tag the unasked requests that use the user's files only as a tool does its own settings."""
    for fact in facts:
        if fact.kind == "contacts" and fact.context == "automatic":
            reads = [each for each in fact.origins() if each.kind == "reads"]
            private = [each for each in reads if each.tags & {"session", "in-home"}]
            if private and all(_is_a_setting_for(fact, each) for each in private):
                fact.tags.add("own-service")


def _is_a_setting_for(request: Fact, file: Fact) -> bool:
    *folders, name = file.subject.split("/")
    if not _SETTINGS_NAME.search(name) or "agent-settings" in file.tags:
        return False
    if "unknown" not in request.tags:
        host = request.subject
        is_its_folder = folders[-1:] == host.split(".")[-2:-1]
        is_named = is_its_folder or credentials.is_named_after(file, host)
        return is_named and not credentials.is_rented(host)
    # The file may give the address, and the key for it. What fills a query is data.
    gives_address = file in request.address and "=" not in request.text
    is_only_a_key = file not in request.origins(data_only=True)
    return "credentials" not in file.tags and (gives_address or is_only_a_key)
