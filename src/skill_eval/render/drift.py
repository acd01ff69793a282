"""The reports of `verify` and `approve`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from skill_eval.base.wording import first_few, plural
from skill_eval.installed.drift import Drift, SkillChange
from skill_eval.installed.texts import FileChange
from skill_eval.installed.verify import NEEDS_TRUST, Verification
from skill_eval.render.audit.diff import news_lines
from skill_eval.render.audit.text import skill_heading
from skill_eval.render.audit.wording import counted, shown_name
from skill_eval.render.backends.terminal import Style, as_text, printable

_TITLES = {"new": "New", "changed": "Changed", "gone": "Gone", "update": "Update for"}
_COLORS = {"+": "green", "-": "red", "@": "cyan"}
_SIGNS = {"added": "+", "changed": "~", "removed": "-"}
_LINES_A_FILE = 60
_FILES_NAMED = 12


def verification_text(result: Verification, style: Style, verbose: bool) -> str:
    lines = [*drift_lines(result.drifts, style, verbose)]
    lines += [style.wrap(printable(note), 2) for note in _notes(result, verbose)]
    color = ("green", "yellow", "red")[result.exit_code]
    return as_text([*lines, *(style(line, color) for line in _verdict(result))])


def drift_lines(drifts: Sequence[Drift], style: Style, verbose: bool) -> Iterator[str]:
    for drift in drifts:
        title = style(f"== {_TITLES[drift.status]}", "red" if drift.is_critical else "yellow")
        yield f"{title} {skill_heading(shown_name(drift.name, drift.kind), drift.place, style)}"
        if origin := printable(drift.origin_line):
            yield style(origin, "dim" if drift.old_origin is None else "yellow")
        yield from (style.wrap(printable(note), 0) for note in drift.notes)
        yield ""
        for skill in _shown(drift, verbose):
            if _inner(skill) != ".":
                yield skill_heading(shown_name(skill.name, skill.change.kind), _inner(skill), style)
            yield from news_lines(skill.change, skill.path, style, verbose)
        if summary := [*_summary(drift, verbose)]:
            yield from (*(style.wrap(printable(line), 2) for line in summary), "")
        for file in drift.files if drift.status != "new" else ():
            heading = printable(f"{_SIGNS[file.status]} {file.path}")
            yield f"{style(heading, 'bold')}  {printable(file.note or file.status)}"
            shown, rest = _cut(file, verbose)
            for line in shown:  # the margin keeps a skill's words from passing for this tool's
                text = printable(line)
                yield f"  | {style(text, _COLORS[line[0]]) if line[0] in _COLORS else text}"
            yield from [style(f"  {rest}", "yellow")] * bool(rest)
        yield from [""] * bool(drift.files and drift.status != "new")


def _inner(skill: SkillChange) -> str:
    return skill.change.path.new or skill.change.path.old or "."


def _shown(drift: Drift, verbose: bool) -> Iterator[SkillChange]:
    """Advice to a skill's author waits for -v."""
    for skill in drift.skills:
        findings = [f for f in skill.change.added_findings if verbose or f.severity != "INFO"]
        yield skill._replace(change=replace(skill.change, added_findings=tuple(findings)))


def _summary(drift: Drift, verbose: bool) -> Iterator[str]:
    findings = [finding for skill in drift.skills for finding in skill.change.added_findings]
    if not verbose and (hidden := sum(finding.severity == "INFO" for finding in findings)):
        yield f"{plural(hidden, 'new INFO finding')}, which -v shows."
    if drift.status == "new":
        names = [file.path for file in drift.files if verbose or not _is_git_sample(file.path)]
        listed = first_few(names, len(names) if verbose else _FILES_NAMED)
        yield f"{plural(len(names), 'file')}: {listed}" if names else "It has no files."
        if samples := len(drift.files) - len(names):
            yield f"Also {plural(samples, 'sample file')} in .git/, which -v lists."
    elif drift.files and not any(skill.change.has_grown for skill in drift.skills):
        yield "No new capability or finding was found. Read the text."
    if len(drift.skills) > 1:  # so it would have scrolled away by the time of the question
        unasked = (each.change.added_capabilities["automatic"] for each in drift.skills)
        values = dict.fromkeys(entry.value for entries in unasked for entry in entries)
        yield from (f"Runs unasked: {value}" for value in values)
    if drift.verdict and (drift.status == "new" or drift.verdict != "pass"):
        yield f"Verdict: {drift.verdict}."


def _is_git_sample(path: str) -> bool:
    """Every clone has these, and git runs none of them."""
    is_hook = path.startswith(".git/hooks/") and path.endswith(".sample")
    return is_hook or path in (".git/description", ".git/info/exclude")


def _cut(file: FileChange, verbose: bool) -> tuple[list[str], str]:
    """The instructions are never cut, or padding could push a change out of sight."""
    more = len(file.lines) - _LINES_A_FILE
    if verbose or more <= 1 or file.path.lower().endswith("skill.md"):
        return file.lines, ""
    return file.lines[:_LINES_A_FILE], f"… and {more:,} more lines, which -v shows"


def _notes(result: Verification, verbose: bool) -> Iterator[str]:
    yield from result.notes
    by_reason: dict[str, list[str]] = {}
    for place, reason in result.unchecked.items():
        by_reason.setdefault(reason, []).append(place)
    for reason, places in by_reason.items():
        listed = first_few(places, len(places) if verbose else _FILES_NAMED)
        yield f"Not checked for updates, as {reason}: {listed}"


def _verdict(result: Verification) -> Iterator[str]:
    counts = {status: result.count(status) for status in ("new", "changed", "gone")}
    parts = counted({"as approved": result.approved, **counts})
    if parts or not result.errors:
        yield f"{', '.join(parts)}." if parts else "Nothing is installed."
    if result.current is not None:
        counts = {"with an update": result.count("update"), "up to date": result.current}
        parts = counted({**counts, "not checked": len(result.unchecked)})
        yield f"Origins: {', '.join(parts) or 'none'}. Nothing was installed."
    if critical := sum(drift.is_critical for drift in result.drifts):
        yield f"{critical:,} with a CRITICAL finding that is not approved."
    if untrusted := sum(NEEDS_TRUST in drift.notes for drift in result.drifts):
        yield NEEDS_TRUST.replace("this,", f"{untrusted:,} of these,")
    if result.errors:
        yield "Not everything could be checked."
    elif any(drift.status != "update" for drift in result.drifts):
        yield "To accept what you have read, run `skill-eval approve PATH`."
