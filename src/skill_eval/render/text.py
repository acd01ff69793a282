"""An audit as text for people."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from skill_eval.audit.results import AuditResult, Finding, Location, Severity
from skill_eval.render.terminal import Style, plural, printable, short_path, width

_COLORS = {Severity.CRITICAL: "red", Severity.WARNING: "yellow", Severity.INFO: "blue"}
_GRADE_COLORS = {"A": "green", "B": "green", "C": "yellow", "D": "yellow", "F": "red"}
_PANEL_LABELS = {
    "automatic": "runs unasked",
    "tools": "granted tools",
    "hosts": "hosts",
    "commands": "commands",
    "packages": "packages",
    "env": "environment",
    "reads": "reads",
    "writes": "writes",
}
_EXCERPTS = 3
_PANEL_ENTRIES = 8
_TABLE_ROWS = 25


class TextOptions(NamedTuple):
    style: Style
    verbose: bool = False
    explain: bool = False
    fail_on_warning: bool = False


def quiet_line(result: AuditResult) -> str:
    verdict = "PASSED" if result.passed else "FAILED"
    return printable(
        f"{verdict} {result.score}/{result.grade} {result.skill_name} ({result.skill_path})"
    )


def excluded_line(count: int) -> str:
    return f"{plural(count, 'skill')} excluded by the config.\n" * bool(count)


def has_news(result: AuditResult, options: TextOptions) -> bool:
    """Whether a skill in a collection needs more than its row in the table."""
    is_notable = result.untrusted or options.verbose or result.exit_code() != 0
    return is_notable or bool(_shown(result, options) or _overruled(result))


def _shown(result: AuditResult, options: TextOptions) -> list[Finding]:
    return [
        finding
        for finding in result.findings
        if options.verbose or finding.severity is not Severity.INFO or finding.lowered_from
    ]


def _overruled(result: AuditResult) -> list[Finding]:
    return [finding for finding in result.suppressed if finding.severity is Severity.CRITICAL]


def skill_report(result: AuditResult, options: TextOptions, alone: bool = True) -> str:
    style = options.style
    lines = [
        f"{style(printable(result.skill_name), 'bold')}  {style(printable(short_path(result.skill_path)), 'dim')}"
    ]
    lines.append("")
    for finding in _shown(result, options):
        lines += [*finding_lines(finding, result.skill_path, options), ""]
    if result.is_skill and (result.untrusted or options.verbose):
        lines += [*_panel(result, options), ""]
    for finding in result.suppressed if options.verbose else _overruled(result):
        where = _where(result.skill_path, finding.locations[0]) if finding.locations else ""
        line = f"{finding.severity} {finding.code} {finding.title} ({where}), by {finding.suppressed_by}"
        lines.append(f"{style('Suppressed:', 'yellow')} {printable(line)}")
    if result.is_skill:
        lines += _score_lines(result, options, alone)
    return "\n".join(lines).rstrip("\n") + "\n"


def _where(skill_path: str, location: Location) -> str:
    path = short_path(os.path.join(skill_path, location.path))
    return printable(f"{path}:{location.line}:{location.column}" if location.line else path)


def finding_lines(finding: Finding, skill_path: str, options: TextOptions) -> Iterator[str]:
    style, color = options.style, _COLORS[finding.severity]
    head = f"{finding.severity}[{finding.code}]"
    yield f"{style(head, color)} {style(printable(finding.title), 'bold')}"
    shown = finding.locations if options.verbose else finding.locations[:_EXCERPTS]
    sources = [source for source in finding.sources[:_EXCERPTS]]
    gutter = max((len(str(place.line or "")) for place in (*shown, *sources)), default=1)
    for location in shown:
        # Both ends of a flow on one line share an excerpt.
        inline = [s for s in sources if (s.path, s.line) == (location.path, location.line)]
        sources = [source for source in sources if source not in inline]
        yield from _excerpt(location, inline, skill_path, gutter, color, style)
    for source in sources:
        yield from _excerpt(source, [], skill_path, gutter, "cyan", style)
    margin = " " * (gutter + 2)
    if more := len(finding.locations) - len(shown):
        yield f"{margin}{style('=', 'cyan')} and {plural(more, 'more place')} (-v shows all)"
    for path in finding.related_skills:
        yield f"{margin}{style('-', 'cyan')} {printable(short_path(path))}"
    notes = [("why", finding.detail)] if options.explain or finding.detail != finding.why else []
    notes += [("owasp", finding.owasp or "")] * options.explain + [("fix", finding.fix or "")]
    for label, note in notes:
        if note:
            yield f"{margin}{style(f'= {label}:', 'cyan')} {style.wrap(printable(note), gutter + len(label) + 6)}"


def _excerpt(
    location: Location,
    others: list[Location],
    skill_path: str,
    gutter: int,
    color: str,
    style: Style,
) -> Iterator[str]:
    margin = " " * (gutter + 1)
    yield f"{margin}{style('-->', 'cyan')} {_where(skill_path, location)}"
    if not location.excerpt or not location.excerpt.strip():
        return
    room = max(style.columns - gutter - 6, 40)
    start = (location.column or 1) - location.excerpt_column
    indent = len(location.excerpt) - len(location.excerpt.lstrip())
    first = min(indent, start) if start < room - 20 or len(location.excerpt) <= room else start - 20
    text = location.excerpt[first : first + room]
    lead = "…" * (first > indent or location.excerpt_column > 1)
    shown = printable(text)[: room * 2] + "…" * (len(location.excerpt) > first + room)
    yield f" {style(f'{location.line:>{gutter}} |', 'cyan')} {lead}{shown}"
    for mark, shade in [(location, color), *((other, "cyan") for other in others)]:
        begin = max((mark.column or 1) - location.excerpt_column - first, 0)
        end = (mark.end_column or 1) - location.excerpt_column - first
        marked = text[begin : end if mark.end_line == mark.line else None]
        carets = ("^" if shade != "cyan" else "-") * min(max(width(printable(marked)), 1), room)
        label = printable(f" {mark.label}" if mark.label else "")
        gap = " " * (width(printable(text[:begin])) + len(lead))
        yield f"{margin} {style('|', 'cyan')} {gap}{style(carets + label, shade)}"


def _panel(result: AuditResult, options: TextOptions) -> Iterator[str]:
    style = options.style
    yield style("What it can do", "bold")
    if not any(result.capabilities.values()):
        yield "  No commands, hosts, files or tool grants were found."
    for kind, label in _PANEL_LABELS.items():
        values = [printable(entry.value) for entry in result.capabilities.get(kind, ())]
        if not options.verbose and kind != "automatic" and len(values) > _PANEL_ENTRIES:
            values[_PANEL_ENTRIES:] = [f"and {len(values) - _PANEL_ENTRIES} more"]
        for index, row in enumerate(
            values if kind == "automatic" else [", ".join(values)] * bool(values)
        ):
            yield f"  {style(f'{label * (not index):<14}', 'cyan')}{style.wrap(row, 16)}"


def _counts(count: Counter[Severity]) -> str:
    return f"{count[Severity.CRITICAL]} critical, {plural(count[Severity.WARNING], 'warning')}, {count[Severity.INFO]} info"


def _score_lines(result: AuditResult, options: TextOptions, alone: bool) -> Iterator[str]:
    style, coverage = options.style, result.coverage
    yield style(f"Score: {result.score}/100 (Grade: {result.grade})", _GRADE_COLORS[result.grade])
    counts = _counts(Counter(finding.severity for finding in result.findings))
    counts += " (-v shows info)" * (alone and len(_shown(result, options)) < len(result.findings))
    yield counts + f", {len(result.suppressed)} suppressed" * bool(result.suppressed)
    if result.score < result.min_score:
        yield style(f"The score is below the minimum of {result.min_score}.", "red")
    if alone or result.untrusted:
        parts = [f"Read {plural(len(coverage.read), 'file')}"]
        parts += [f"{len(coverage.text_only)} with the text rules only"] * bool(coverage.text_only)
        parts += [f"{len(coverage.binary)} binary"] * bool(coverage.binary)
        parts += [f"{len(coverage.unreadable)} unreadable"] * bool(coverage.unreadable)
        hint = "" if result.untrusted else " (--include-all reads them)"
        parts += [f"{len(coverage.left_out)} left out{hint}"] * bool(coverage.left_out)
        yield style("; ".join(parts) + ".", "dim")
    if alone and result.untrusted and result.passed:
        yield style("Nothing critical was found. That is not proof that the skill is safe.", "dim")


class Row(NamedTuple):
    """What the closing table needs of a result, so that results need not be kept."""

    score: int
    grade: str
    name: str
    path: str
    counts: Counter[Severity]
    suppressed: int
    left_out: int
    failed: bool

    @classmethod
    def of(cls, result: AuditResult, fail_on_warning: bool) -> "Row":
        counts = Counter(finding.severity for finding in result.findings)
        hidden, left_out = len(result.suppressed), len(result.coverage.left_out)
        failed = result.exit_code(fail_on_warning) != 0
        return cls(
            result.score,
            result.grade,
            result.skill_name,
            result.skill_path,
            counts,
            hidden,
            left_out,
            failed,
        )


def summary(
    rows: Sequence[Row], shared: Sequence[Finding], excluded: int, options: TextOptions
) -> str:
    style, lines = options.style, []
    if shared:
        lines += [style("Across the collection (not scored)", "bold"), ""]
    for finding in shared:
        lines += [*finding_lines(finding, "", options), ""]
    ranked = sorted(rows, key=lambda row: (not row.counts[Severity.CRITICAL], row.score, row.path))
    limit = len(ranked) if options.verbose else max(_TABLE_ROWS, sum(row.failed for row in rows))
    ranked.sort(key=lambda row: (row.score, not row.failed))
    shown = [row for index, row in enumerate(ranked) if index < limit or row.failed]
    name_width = min(max((width(printable(row.name)) for row in shown), default=5), 40)
    lines.append(
        style(f"Score  Grade  Critical  Warning  Info  {'Skill':<{name_width}}  Path", "bold")
    )
    for row in shown:
        critical, warning, info = (row.counts[severity] or "-" for severity in Severity)
        name = printable(row.name)[:40]
        lines.append(
            f"{row.score:>5}  {style(f'{row.grade:<5}', _GRADE_COLORS[row.grade])}  {critical:>8}  {warning:>7}  {info:>4}"
            f"  {name}{' ' * (name_width - width(name))}  {style(printable(short_path(row.path)), 'dim')}"
        )
    if rest := len(ranked) - len(shown):
        lines.append(
            style(
                f"… and {rest} more, scoring {ranked[limit].score} or above (-v lists all)", "dim"
            )
        )

    grades, failed = Counter(row.grade for row in rows), sum(row.failed for row in rows)
    spread = ", ".join(f"{grades[grade]} {grade}" for grade in "ABCDF" if grades[grade])
    verdict = style(f"{failed} failed", "red") if failed else style("none failed", "green")
    totals = [_counts(sum((row.counts for row in rows), Counter()))]
    totals += [
        f"{count} {what}"
        for count, what in (
            (sum(row.suppressed for row in rows), "suppressed"),
            (sum(row.left_out for row in rows), "unreached files left out"),
        )
        if count
    ]
    return "\n".join(
        [
            *lines,
            "",
            f"{plural(len(rows), 'skill')} ({spread}): {verdict}",
            "; ".join(totals),
            excluded_line(excluded),
        ]
    )
