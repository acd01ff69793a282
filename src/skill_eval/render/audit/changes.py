"""What an update newly does, as text and as Markdown. New findings are left to the caller."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from skill_eval.audit.downloads import QUESTION
from skill_eval.audit.results.change import Capabilities, Change
from skill_eval.audit.results.findings import Capability, Finding, Location, Severity
from skill_eval.audit.results.result import AuditResult
from skill_eval.render.audit.places import SkillPlaces, with_line
from skill_eval.render.audit.wording import (
    CAPABILITY_LABELS,
    NO_CAPABILITIES,
    abridged,
    capability_name,
    capability_remark,
)
from skill_eval.render.backends.markup import markdown_code, markdown_text
from skill_eval.render.backends.terminal import Style, printable

_HEADINGS = {
    "added": "New {}: what it can do",
    "changed": "What changed",
    "removed": "Removed {}: what it could do",
}
_NOTHING = "Its capabilities and description are the same."
_COLORS = {"+": "yellow", "-": "green", "~": "cyan", "!": "yellow"}
_WORDS = {"+": "added", "-": "removed", "~": "changed", "!": "**hidden**"}
_LABEL_COLUMNS = 15
_FILES_LISTED = 50
_ABRIDGED = ("env", "reads", "writes")  # every program and package is worth a look


class _Row(NamedTuple):
    sign: str
    label: str
    values: tuple[str, ...]
    place: str = ""
    is_prose: bool = False
    is_alarming: bool = False


def change_lines(change: Change, style: Style, is_whole: bool = True) -> Iterator[str]:
    yield style(_HEADINGS[change.status].format(change.kind), "bold")
    rows = list(_rows(change, is_whole))
    for row in rows:
        color = "red" if row.is_alarming else _COLORS[row.sign]
        text = ", ".join(row.values) + (f" ({row.place})" if row.place else "")
        text = style.wrap(printable(text), _LABEL_COLUMNS + 4)
        label = style(f"{row.sign} {row.label:<{_LABEL_COLUMNS}}", color)
        yield f"  {label}{style(text, color) if row.is_alarming else text}"
    if not rows:
        yield f"  {_nothing(change)}"


def change_markdown(change: Change) -> str:
    """A table, or one sentence. It ends with a line break."""
    rows = list(_rows(change))
    if not rows:
        return f"{_nothing(change)}\n"
    lines = [
        f"**{_HEADINGS[change.status].format(change.kind)}**",
        "",
        "| Change | Kind | What | Where |",
    ]
    lines.append("|---|---|---|---|")
    for row in rows:
        what = ", ".join(map(markdown_text if row.is_prose else markdown_code, row.values))
        what = f"**{what}**" if row.is_alarming else what
        lines.append(f"| {_WORDS[row.sign]} | {row.label} | {what} | {markdown_code(row.place)} |")
    return "\n".join(lines) + "\n"


def _nothing(change: Change) -> str:
    return _NOTHING if change.status == "changed" else NO_CAPABILITIES


def place_of(locations: tuple[Location, ...]) -> str:
    """The first location, from the skill's folder."""
    return with_line(locations[0].path, locations[0]) if locations else ""


def newly_hidden(finding: Finding) -> str:
    return f"{_headline(finding)}, newly suppressed by {finding.suppressed_by}"


def hiding_notes(results: Iterable[AuditResult]) -> list[str]:
    """How an update changes what is reported, for a format with no room for the whole change."""
    notes = []
    for result in results:
        if change := result.change:
            places = SkillPlaces(result)
            notes += [f"Config changed: {edit}" for edit in change.config]
            for finding in change.newly_suppressed:
                first = places.of(finding)[0]
                notes.append(f"{with_line(places.path(first), first)}: {newly_hidden(finding)}")
    return list(dict.fromkeys(notes))  # skills share a config


def _rows(change: Change, is_whole: bool = True) -> Iterator[_Row]:
    """What a reviewer must see comes first."""
    for finding in change.newly_suppressed:
        text = newly_hidden(finding)
        is_critical = finding.severity is Severity.CRITICAL
        yield _Row("!", "finding", (text,), place_of(finding.locations), True, is_critical)
    for edit in change.config:
        yield _Row("~", "config", (str(edit),))
    if change.status == "changed":
        for kind, label in CAPABILITY_LABELS.items():
            for entry in change.added_capabilities[kind]:
                yield _Row("+", label, (_named(kind, entry),), place_of(entry.locations))
    else:
        yield from _capability_rows("+", change.added_capabilities, is_whole)
    for old, package in change.versions:
        specs = f"{', '.join(old)} → {', '.join(package.details)}"
        yield _Row("~", CAPABILITY_LABELS["packages"], (specs,), place_of(package.locations))
    yield from _capability_rows("-", change.removed_capabilities, is_whole)
    for finding in change.removed_findings:
        yield _Row("-", "finding", (_headline(finding),), is_prose=True)
    yield from _listing_rows(change)
    for sign, paths in zip("+~-", change.files, strict=True):
        if rest := paths[_FILES_LISTED:]:
            paths = (*paths[:_FILES_LISTED], f"and {len(rest):,} more")
        if paths:
            yield _Row(sign, "files", paths)


def _capability_rows(sign: str, capabilities: Capabilities, is_whole: bool) -> Iterator[_Row]:
    for kind, label in CAPABILITY_LABELS.items():
        if entries := capabilities[kind]:
            is_cut = kind in _ABRIDGED and not is_whole
            kept, rest = abridged(kind, entries) if is_cut else (entries, [])
            yield _Row(sign, label, (*(_named(kind, entry) for entry in kept), *rest))


def _named(kind: str, entry: Capability) -> str:
    remark = ", ".join(entry.details) if "delete" in entry.details else capability_remark(entry)
    return capability_name(kind, entry) + (remark and f" [{remark}]")


def _listing_rows(change: Change) -> Iterator[_Row]:
    """How the skill presents itself to an agent, and what loading it costs."""
    for label, value in (("path", change.path), ("name", change.name)):
        if value.old and value.new and value.differs:
            yield _Row("~", label, (f"{value.old} → {value.new}",))
    if change.description.differs:
        for sign, text in (("-", change.description.old), ("+", change.description.new)):
            if text:
                yield _Row(sign, "description", (text,), is_prose=True)
    old, new = change.tokens.old or 0, change.tokens.new or 0
    if old != new:
        yield _Row("~", "tokens", (f"{old:,} → {new:,} ({new - old:+,})",), is_prose=True)


def _headline(finding: Finding) -> str:
    return f"{finding.severity}[{finding.code}] {finding.title.removesuffix(QUESTION)}"
