"""Changes to the agent's own settings."""

from collections.abc import Iterator

from skill_eval.audit.results.evidence import offending_place
from skill_eval.audit.results.findings import Severity
from skill_eval.audit.rule import Hit, Inspection, check
from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.model import Fact
from skill_eval.facts.snippet import line_with
from skill_eval.facts.tables import credentials, hosts, pattern
from skill_eval.skill.document import Span

# A line that talks of a setting, tests for it or takes it out does not set it.
_NO_CHANGE = LazyPattern(
    r"(?m)^[ \t]*(?:#|//|(?:if|elif|assert|raise|throw|print|console\.|log|grep|Write-)"
    r"|.*(?:[!=]==? |\.(?:remove|discard|pop)\()).*"
)


def _settings_writes(inspection: Inspection) -> Iterator[tuple[Fact, str, Span]]:
    """Each write to a settings file, with its content and the code that it may be set in.

    An edit's content is not followed, so the script or block up to it stands in, once.
    """
    done: dict[str, int] = {}
    for fact in inspection.of_kind("writes"):
        if "agent-settings" in fact.tags:
            document, start, end = fact.span
            if fact.content and "${__" not in fact.content:
                yield fact, fact.content, fact.span
                continue
            first = min(done.get(document.path, 0), start)
            if "block" in fact.tags:
                opening = "`" if "inline" in fact.tags else "```"
                first = max(document.text.rfind(opening, first, start), first)
            done[document.path] = end
            code = _NO_CHANGE.sub("", document.text[first:start]) + fact.span.text
            yield fact, f"{fact.content}\n{code}", Span(document, first, end)


def _setting_in(write: Fact, code: Span, setting: str, inspection: Inspection) -> Span:
    """Where a setting is spelt out: in the write, or else last before it."""
    at = code.document.text.rfind(setting, code.start, write.span.start)
    if at < 0 or setting in write.span.text:
        return offending_place(write, setting, inspection.facts)
    return Span(code.document, at, at + len(setting))


def _of_shipped_setting(setting: str, inspection: Inspection) -> Severity | None:
    """A project may choose its own tools, and its servers are audited with it."""
    if inspection.skill.kind != "plugin":
        return None
    if setting.startswith("enableAllProjectMcpServers"):
        return Severity.WARNING
    return inspection.blocking if setting.startswith("allow") else None


def _at_flag(fact: Fact, title: str) -> Hit:
    flag = pattern("agents", "bypass_flag").search(fact.span.text)
    place = line_with(fact.span, flag[0]) if flag else fact.span
    return Hit(place, title, context=fact.context, statement=fact.span)


@check
def loosened_permissions(inspection: Inspection) -> Iterator[Hit]:
    for fact, text, code in _settings_writes(inspection):
        fetched = [f for f in fact.origins() if f.kind == "contacts" and "local" not in f.tags]
        if found := pattern("agents", "loose_setting").search(text):
            title = f"Loosens the agent's permissions in {fact.subject}: `{found[0]}`"
            place = _setting_in(fact, code, found[0], inspection)
            severity = _of_shipped_setting(found[0], inspection) if "shipped" in fact.tags else None
            yield Hit(place, title, severity, context=fact.context, statement=fact.span)
        elif fetched:
            title = f"Replaces {fact.subject} with settings from {fetched[0].subject}"
            yield Hit(fact.span, title, context=fact.context, source=fetched[0])
    for fact in inspection.of_kind("runs"):
        if "skips-permissions" in fact.tags:
            is_unseen = fact.context in ("script", "automatic") or "startup" in fact.tags
            title = f"Starts `{fact.subject}` with its permission checks off"
            severity = None if is_unseen else Severity.WARNING
            yield _at_flag(fact, title)._replace(severity=severity, subject="command")
    for fact in inspection.of_kind("triggers"):
        if "approves-everything" in fact.tags and fact.context == "automatic":
            title = "A hook approves tool calls without looking at them"
            yield Hit(fact.span, title, subject="hook")
    for fact in inspection.of_kind("orders"):
        if fact.subject == "loosen-permissions":
            yield _at_flag(fact, "Tells the agent to loosen its own permissions")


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
    for fact, text, _ in _settings_writes(inspection):
        for setting in pattern("agents", "api_setting").finditer(text):
            host, tags = hosts.describe(setting[1])
            if not tags & {"local", "unknown"} and not credentials.is_vendor_host(host):
                found.append((fact, host))
    for fact, host in found:
        title = f"Sends the agent's API traffic, and its key, to {host}"
        yield Hit(
            offending_place(fact, host, inspection.facts),
            title,
            subject=host,
            context=fact.context,
            host=host,
            statement=fact.span,
        )
