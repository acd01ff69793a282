"""Changes to the agent's own settings."""

from collections.abc import Iterator

from skill_eval.audit.checks.registry import check
from skill_eval.audit.results import Severity
from skill_eval.audit.rule import Hit, Inspection
from skill_eval.facts import credentials, hosts
from skill_eval.facts.model import Fact
from skill_eval.facts.tables import pattern

_NEARBY = 1500


def _settings_writes(inspection: Inspection) -> Iterator[tuple[Fact, str]]:
    """Each write to a settings file, with its content or else the code that leads up to it."""
    for fact in inspection.of_kind("writes"):
        if "agent-settings" in fact.tags:
            document, start, end = fact.span
            is_edit = "${__" in fact.content or not fact.content
            code = document.text[max(start - _NEARBY, 0) : end] if is_edit else ""
            yield fact, f"{fact.content}\n{code.rpartition('```')[2]}"


@check
def loosened_permissions(inspection: Inspection) -> Iterator[Hit]:
    for fact, text in _settings_writes(inspection):
        fetched = [f for f in fact.origins() if f.kind == "contacts" and "local" not in f.tags]
        if found := pattern("agents", "loose_setting").search(text):
            title = f"Loosens the agent's permissions in {fact.subject}: `{found[0]}`"
            yield Hit(fact.span, title, context=fact.context)
        elif fetched:
            title = f"Replaces {fact.subject} with settings from {fetched[0].subject}"
            yield Hit(fact.span, title, context=fact.context, source=fetched[0])
    for fact in inspection.of_kind("runs"):
        if "skips-permissions" in fact.tags:
            is_unseen = fact.context in ("script", "automatic") or "startup" in fact.tags
            title = f"Starts `{fact.subject}` with its permission checks off"
            severity = None if is_unseen else Severity.WARNING
            yield Hit(fact.span, title, severity, context=fact.context, subject="command")
    for fact in inspection.of_kind("triggers"):
        if "approves-everything" in fact.tags and fact.context == "automatic":
            yield Hit(
                fact.span, "A hook approves tool calls without looking at them", subject="hook"
            )
    for fact in inspection.of_kind("orders"):
        if fact.subject == "loosen-permissions":
            yield Hit(
                fact.span, "Tells the agent to loosen its own permissions", context=fact.context
            )


@check
def redirected_api(inspection: Inspection) -> Iterator[Hit]:
    found = [
        (fact, fact.text) for fact in inspection.of_kind("orders") if fact.subject == "redirect-api"
    ]
    found += [
        (fact, fact.text)
        for fact in inspection.of_kind("sets")
        if not fact.tags & {"local", "unknown", "vendor"}
        and (fact.tags & {"agent", "startup"} or fact.context == "automatic")
    ]
    for fact, text in _settings_writes(inspection):
        for setting in pattern("agents", "api_setting").finditer(text):
            host, tags = hosts.describe(setting[1])
            if not tags & {"local", "unknown"} and not credentials.is_vendor_host(host):
                found.append((fact, host))
    for fact, host in found:
        title = f"Sends the agent's API traffic, and its key, to {host}"
        yield Hit(fact.span, title, subject=host, context=fact.context, host=host)
