"""The report of `skill-eval diff`, as text and as Markdown."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from skill_eval.audit.results.change import Change
from skill_eval.audit.results.result import policy_notes
from skill_eval.base.wording import plural
from skill_eval.render.audit.changes import change_lines, change_markdown, place_of
from skill_eval.render.audit.text import TextOptions, skill_heading
from skill_eval.render.audit.wording import counted, shown_name, silenced_notes, tally
from skill_eval.render.backends.markup import markdown_code, markdown_text
from skill_eval.render.backends.terminal import Style, printable, short_path
from skill_eval.store.markers import MARKER

if TYPE_CHECKING:  # which would load the audit
    from skill_eval.changes.diff import Diff, Side


def diff_text(diff: Diff, style: Style) -> str:
    lines = [style(printable(f"{_label(diff.old)} → {_label(diff.new)}"), "dim"), ""]
    for name, path, change in diff.skills:
        lines += [skill_heading(shown_name(name, change.kind), path, style), ""]
        lines += news_lines(change, path, style)
    lines += [style(printable(f"Config changed: {edit}"), "cyan") for edit in diff.config]
    lines += [*silenced_notes(diff.silenced), *map(printable, diff.notes)]
    lines += map(printable, policy_notes(diff.policies))
    verdict = style(_verdict(diff), "yellow" if diff.has_grown else "green")
    return "\n".join([*lines, _tally(diff), verdict, ""])


def diff_markdown(diff: Diff) -> str:
    return "\n".join(_markdown_lines(diff))


def _markdown_lines(diff: Diff) -> Iterator[str]:
    yield MARKER
    yield f"## {markdown_code(_label(diff.old))} → {markdown_code(_label(diff.new))}\n"
    yield f"{_tally(diff)} **{_verdict(diff)}**\n"
    yield from (f"Config changed: {markdown_code(str(edit))}\n" for edit in diff.config)
    yield from (
        f"{markdown_text(note)}\n"
        for note in (*silenced_notes(diff.silenced), *diff.notes, *policy_notes(diff.policies))
    )
    for name, path, change in diff.skills:
        heading = markdown_text(shown_name(name, change.kind))
        yield f"### {heading} ({markdown_code(short_path(path))})\n"
        if change.added_findings:
            yield "| New finding | Rule | What | Where |\n|---|---|---|---|"
            for finding in change.added_findings:
                what, where = markdown_text(finding.title), place_of(finding.locations)
                yield f"| {finding.severity} | {finding.code} | {what} | {markdown_code(where)} |"
            yield ""
        yield change_markdown(change)


def news_lines(change: Change, path: str, style: Style, is_whole: bool = True) -> Iterator[str]:
    """The new findings, and then the rest of the change."""
    for finding in change.added_findings:
        yield from TextOptions(style).paragraph(finding, path)
    yield from (*change_lines(change, style, is_whole), "")


def _label(side: Side) -> str:
    return f"{side.source} at {side.commit[:12]}" if side.commit else side.source


def _tally(diff: Diff) -> str:
    counts: Counter[str] = Counter(skill.change.status for skill in diff.skills)
    counts.update({"unchanged": diff.unchanged, "excluded by the config": diff.excluded})
    parts = ", ".join(counted(counts))
    return f"{tally(counts.total(), diff.plugins)}: {parts}."


def _verdict(diff: Diff) -> str:
    if not diff.has_grown:
        return "No new capability or finding was found."
    changes = [skill.change for skill in diff.skills]
    findings = sum(len(change.added_findings) for change in changes)
    gained = sum(len(new) for change in changes for new in change.added_capabilities.values())
    return f"{plural(gained, 'new capability')}, {plural(findings, 'new finding')}."
