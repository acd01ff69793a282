"""One finding as text: where it is, the source with the span marked, and what to do."""

from collections.abc import Iterator

from skill_eval.audit.results.findings import Finding, Location, Severity
from skill_eval.base.wording import plural
from skill_eval.render.audit.places import where
from skill_eval.render.audit.wording import advice
from skill_eval.render.backends.terminal import Style, printable, short_path, width

SEVERITY_COLORS = {Severity.CRITICAL: "red", Severity.WARNING: "yellow", Severity.INFO: "blue"}

_EXCERPTS = 3
_SOURCE_COLOR = "cyan"


def finding_lines(
    finding: Finding, skill_path: str, style: Style, verbose: bool, explain: bool, rank: str = ""
) -> Iterator[str]:
    """`rank` is shown in place of the severity."""
    color = SEVERITY_COLORS[finding.severity]
    head = style(f"{rank or finding.severity}[{finding.code}]", color)
    yield f"{head} {style(printable(finding.title), 'bold')}"

    shown = finding.locations if verbose else finding.locations[:_EXCERPTS]
    marks = [(location, color) for location in shown]
    marks += [(source, _SOURCE_COLOR) for source in finding.sources[:_EXCERPTS]]
    gutter = max((len(str(location.line or "")) for location, _ in marks), default=1)
    by_line: dict[tuple[str, int | None, int], list[tuple[Location, str]]] = {}
    for location, shade in marks:
        key = location.path, location.line, location.excerpt_column
        by_line.setdefault(key, []).append((location, shade))
    for same_line in by_line.values():
        yield f"{'':{gutter}} {style('-->', 'cyan')} {where(skill_path, same_line[0][0])}"
        yield from _excerpt(same_line, gutter, style)

    margin = " " * (gutter + 2)
    if more := len(finding.locations) - len(shown):
        yield f"{margin}{style('=', 'cyan')} and {plural(more, 'more place')} (-v shows all)"
    for path in finding.related_skills:
        yield f"{margin}{style('-', 'cyan')} {printable(short_path(path))}"
    notes = {
        "why": advice(finding, explain).get("Why"),
        "owasp": finding.owasp if explain else None,
        "fix": finding.fix,
    }
    for label, note in notes.items():
        if note:
            wrapped = style.wrap(printable(note), len(margin) + len(label) + 4)
            yield f"{margin}{style(f'= {label}:', 'cyan')} {wrapped}"


def _excerpt(marks: list[tuple[Location, str]], gutter: int, style: Style) -> Iterator[str]:
    """A source line, cut to fit around its first mark, with a row for each mark under it."""
    main = marks[0][0]
    line = main.excerpt or ""
    if not line.strip():
        return
    room = max(style.columns - gutter - 6, 40)
    start = (main.column or 1) - main.excerpt_column
    indent = len(line) - len(line.lstrip())
    first = min(indent, start) if start < room - 20 or len(line) <= room else start - 20
    text = line[first : first + room]
    lead = "…" if first > indent or main.excerpt_column > 1 else ""
    tail = "…" if len(line) > first + room else ""
    yield f" {style(f'{main.line:>{gutter}} |', 'cyan')} {lead}{printable(text)[: room * 2]}{tail}"

    rows: dict[tuple[int, int], tuple[str, str]] = {}  # a source that is its own sink shares a row
    for mark, shade in marks:
        begin = max((mark.column or 1) - main.excerpt_column - first, 0)
        end = (mark.end_column or 1) - main.excerpt_column - first
        extent = begin, end if mark.end_line == mark.line else len(text)
        rows[extent] = rows.get(extent, (shade, ""))[0], mark.label or ""
    for (begin, end), (shade, label) in rows.items():
        gap = " " * (len(lead) + width(printable(text[:begin])))
        length = min(max(width(printable(text[begin:end])), 1), room)
        underline = ("-" if shade == _SOURCE_COLOR else "^") * length
        marked = style(f"{underline} {printable(label)}".rstrip(), shade)
        yield f" {'':{gutter}} {style('|', 'cyan')} {gap}{marked}"
