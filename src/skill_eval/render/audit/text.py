"""An audit as text for people: each finding, a report for each skill, and a table for many."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from skill_eval.audit.results.findings import Capability, Finding, Location, Severity, Verdict
from skill_eval.audit.results.result import AuditResult
from skill_eval.base.errors import SkillEvalError
from skill_eval.base.wording import plural
from skill_eval.render.audit.places import where, with_line
from skill_eval.render.audit.wording import (
    CAPABILITY_LABELS,
    NO_CAPABILITIES,
    NO_PROOF,
    TEXT_ONLY,
    abridged,
    advice,
    capability_groups,
    capability_name,
    counted,
    left_out,
    left_out_total,
    severity_counts,
    shown_name,
    stopped_counts,
    tally,
)
from skill_eval.render.backends.terminal import Style, printable, short_path, width

_REVIEW_QUESTION = "Do you trust what it downloads and runs?"
_VERDICT_COLORS = {"pass": "green", "review": "yellow", "block": "red"}
_GRADE_COLORS = {"A": "green", "B": "green", "C": "yellow", "D": "yellow", "F": "red"}
_SEVERITY_COLORS = {Severity.CRITICAL: "red", Severity.WARNING: "yellow", Severity.INFO: "blue"}
_SOURCE_COLOR = "cyan"
_EXCERPTS = 3
_TABLE_ROWS = 25
_NAME_COLUMNS = 40


class TextOptions(NamedTuple):
    style: Style
    verbose: bool = False
    explain: bool = False
    fail_on_warning: bool = False
    fail_on_collection: bool = False
    has_min_score: bool = False  # as a flag, which replaces the config's

    def settings_failed(self, result: AuditResult) -> Iterator[str]:
        """How a skill fails the gate apart from what is CRITICAL, each with the setting."""
        if self.fail_on_warning and (warnings := result.count(Severity.WARNING)):
            noun = "new warning" if result.change else "warning"
            yield f"{plural(warnings, noun)} with --fail-on-warning"
        if result.is_below_minimum:
            setting = "--min-score" if self.has_min_score else "the config's min_score"
            yield f"score {result.score} is below the minimum of {result.min_score} from {setting}"

    def gate_failure(self, result: AuditResult) -> str:
        """Empty unless the verdict is `pass` and the exit code is not."""
        reasons = list(self.settings_failed(result))
        if self.fail_on_collection and result.collection_findings:
            codes = ", ".join(dict.fromkeys(each.code for each in result.collection_findings))
            reasons.append(f"{codes} with --fail-on-collection")
        return f"fails the gate: {'; '.join(reasons)}" if reasons and result.passed else ""

    def paragraph(self, finding: Finding, skill_path: str, rank: str = "") -> list[str]:
        """`rank` is shown in place of the severity."""
        return [*_finding_lines(finding, skill_path, self, rank), ""]

    def is_shown(self, finding: Finding) -> bool:
        """Advice waits for -v, unless it was CRITICAL before the config lowered it."""
        is_advice = finding.severity is Severity.INFO and not finding.lowered_from
        return self.verbose or not is_advice

    def shown(self, result: AuditResult) -> list[Finding]:
        return [finding for finding in result.findings if self.is_shown(finding)]

    def excused(self, result: AuditResult) -> Sequence[Finding]:
        return result.excused if self.verbose else ()

    def named_suppressions(self, result: AuditResult) -> list[Finding]:
        return [f for f in result.suppressed if self.verbose or f.severity is Severity.CRITICAL]


def quiet_line(result: AuditResult, options: TextOptions) -> str:
    """Programs take its first word to say only whether anything is CRITICAL."""
    outcome = "PASSED" if result.passed else "FAILED"
    review = " verdict: review" * (result.verdict == "review")
    review += " model: failed" * bool(result.review_error)
    review += " model: reports" * any(finding.model for finding in result.findings)
    policy = f" policy: {', '.join(result.policies)}" * bool(result.policies)
    line = _with_silenced(f"{outcome} {result.score}/{result.grade}", result, policy + review)
    return f"{line} but {failure}" if (failure := options.gate_failure(result)) else line


def quiet_excluded_line(result: AuditResult) -> str:
    return _with_silenced("EXCLUDED -/-", result)


def _with_silenced(outcome: str, result: AuditResult, ending: str = "") -> str:
    codes = ", ".join(dict.fromkeys(f"CRITICAL[{finding.code}]" for finding in result.silenced))
    line = f"{outcome} {result.skill_name} ({result.skill_path}){ending}"
    return printable(f"{line} suppressed: {codes}" if codes else line)


def skill_heading(name: str, path: str, style: Style) -> str:
    return f"{style(printable(name), 'bold')}  {style(printable(short_path(path)), 'dim')}"


def has_news(result: AuditResult, options: TextOptions) -> bool:
    """Whether a skill in a collection needs more than its row in the table."""
    is_notable = result.untrusted or options.verbose or result.change or result.exit_code()
    return bool(is_notable or options.shown(result) or options.named_suppressions(result))


def skill_report(result: AuditResult, options: TextOptions, alone: bool = True) -> str:
    style, path = options.style, result.skill_path
    lines = [skill_heading(shown_name(result.skill_name, result.kind), path, style), ""]
    for finding in options.shown(result):
        lines += options.paragraph(finding, path)
    for finding in options.excused(result):
        lines += options.paragraph(finding, path, "Excused")
    if result.change:
        from skill_eval.render.audit.changes import change_lines

        lines += [*change_lines(result.change, style, options.verbose), ""]
    if result.is_skill and (result.untrusted or options.verbose):
        lines += [*_panel(result, options), ""]
    for finding in options.named_suppressions(result):
        place = f" at {where(path, finding.locations[0])}" if finding.locations else ""
        what = f"{finding.severity}[{finding.code}] {finding.title}{place}"
        lines.append(f"{style('Suppressed', 'yellow')} {printable(what)}")
        lines.append(f"  by {printable(finding.suppressed_by or '')}")
    if result.is_skill:
        lines += _score_lines(result, options, alone)
    return "\n".join(lines).rstrip("\n") + "\n"


def _panel(result: AuditResult, options: TextOptions) -> Iterator[str]:
    style = options.style
    yield style("What it can do", "bold")
    if not any(result.capabilities.values()):
        yield f"  {NO_CAPABILITIES}"
    rows: dict[str, list[str]] = {label: [] for label in CAPABILITY_LABELS.values()}
    for kind, remark, entries in capability_groups(result):
        kept, rest = (entries, []) if options.verbose else abridged(kind, entries)
        values = [*(_panel_entry(kind, entry, options.verbose) for entry in kept), *rest]
        if kind != "automatic":
            values = [(remark and f"{remark}: ") + ", ".join(values)]
        rows[CAPABILITY_LABELS[kind]] += values
    for label, lines in rows.items():
        for index, line in enumerate(lines):
            heading = "" if index else label
            yield f"  {style(f'{heading:<15}', 'cyan')}{style.wrap(line, 17)}"


def _panel_entry(kind: str, entry: Capability, verbose: bool) -> str:
    """A host that is sent data, or that only its code can tell, comes with its place."""
    name = capability_name(kind, entry)
    if kind == "hosts" and entry.locations and (verbose or entry.degree > 1 or " " in name):
        name += f" ({with_line(entry.locations[0].path, entry.locations[0])})"
    return printable(name)


def _coverage_lines(result: AuditResult, options: TextOptions) -> Iterator[str]:
    coverage = result.coverage
    gaps = {
        TEXT_ONLY: coverage.text_only,
        "binary": coverage.binary,
        "unreadable": list(coverage.unreadable),
        "left out": left_out(coverage),
    }
    counts = counted({what: len(paths) for what, paths in gaps.items()})
    hints = ["-v names them"] * bool(counts and not options.verbose)
    hints += ["--include-all reads more"] * bool(gaps["left out"] and not result.untrusted)
    line = "; ".join([f"Read {plural(len(coverage.read), 'file')}", *counts])
    yield f"{line} ({', '.join(hints)})." if hints else f"{line}."
    for what, paths in gaps.items() if options.verbose else ():
        why = ", since the audit cannot follow code in that language" * (what == TEXT_ONLY)
        if paths:
            yield f"  {options.style.wrap(printable(f'{what}{why}: ' + ', '.join(paths)), 2)}"


def _score_lines(result: AuditResult, options: TextOptions, alone: bool) -> Iterator[str]:
    style = options.style
    yield style(f"Score: {result.score}/100 (Grade: {result.grade})", _GRADE_COLORS[result.grade])
    counts = severity_counts(Counter(finding.severity for finding in result.findings))
    if alone and len(options.shown(result)) < len(result.findings):
        counts += " (-v shows info)"
    unscored = {
        "already known": len(result.known),
        "suppressed": len(result.suppressed),
        "excused" if options.verbose else "excused (-v says why)": len(result.excused),
    }
    yield ", ".join([counts, *counted(unscored)])
    if result.is_below_minimum and not result.passed:
        yield style(f"The score is below the minimum of {result.min_score}.", "red")
    if alone or result.untrusted or options.verbose:
        yield from (style(line, "dim") for line in _coverage_lines(result, options))
    verdict = style(f"Verdict: {result.verdict}.", _VERDICT_COLORS[result.verdict])
    if failure := options.gate_failure(result):
        verdict = style(f"Verdict: pass, but {printable(result.skill_name)} {failure}.", "red")
    elif result.verdict == "review":
        verdict += f" {' '.join(_questions(result))}"
    elif alone and result.untrusted and result.passed:
        verdict += style(f" Nothing critical was found. {NO_PROOF}", "dim")
    yield verdict


def _questions(result: AuditResult) -> Iterator[str]:
    waiting = [each for each in result.findings if each.verdict == "review"]
    yield from [_REVIEW_QUESTION] * any(not each.model for each in waiting)
    yield from ["Is the model right?"] * any(each.model for each in waiting)
    yield from ["The model's review failed."] * bool(result.review_error)


class Row(NamedTuple):
    """What the closing table needs of a result, so that results need not be kept."""

    score: int
    grade: str
    name: str
    is_plugin: bool
    path: str
    counts: Counter[Severity]
    suppressed: int
    left_out: int
    failed: bool
    verdict: Verdict
    gate_failure: str

    @classmethod
    def of(cls, result: AuditResult, options: TextOptions) -> "Row":
        gate_failure = options.gate_failure(result)
        return cls(
            score=result.score,
            grade=result.grade,
            name=shown_name(printable(result.skill_name)[:_NAME_COLUMNS], result.kind),
            is_plugin=result.kind == "plugin",
            path=printable(short_path(result.skill_path)),
            counts=Counter(finding.severity for finding in result.findings),
            suppressed=len(result.suppressed),
            left_out=len(left_out(result.coverage)),
            failed=bool(gate_failure) or not result.passed,
            verdict=result.verdict,
            gate_failure=gate_failure,
        )


def summary(rows: Sequence[Row], shared: Sequence[Finding], options: TextOptions) -> str:
    style, lines = options.style, []
    if shared:
        lines += [style("Across the collection (not scored)", "bold"), ""]
    for finding in shared:
        lines += options.paragraph(finding, "")
    lines += [*_table(rows, options), ""]

    grades, failed = Counter(row.grade for row in rows), sum(row.failed for row in rows)
    spread = ", ".join(counted({grade: grades[grade] for grade in "ABCDF"}))
    verdict = style(f"{failed} failed", "red") if failed else style("none failed", "green")
    stopped = stopped_counts(row.verdict for row in rows)
    total = tally(len(rows), sum(row.is_plugin for row in rows))
    lines.append(f"{total} ({spread}): {verdict}{stopped}")
    unseen = counted({"suppressed": sum(row.suppressed for row in rows)})
    hint = "" if options.verbose else " (-v names them)"
    unseen += [words + hint for words in left_out_total(sum(row.left_out for row in rows))]
    totals = severity_counts(sum((row.counts for row in rows), Counter()))
    lines.append("; ".join([totals, *unseen]))
    for row in (row for row in rows if row.gate_failure):
        lines.append(style(f"{row.name} ({row.path}) {row.gate_failure}.", "red"))
    return "\n".join([*lines, ""])


def _table(rows: Sequence[Row], options: TextOptions) -> Iterator[str]:
    """Worst first. A long table keeps the worst, and every skill that failed."""
    style = options.style
    ranked = sorted(rows, key=lambda row: (row.score, not row.failed, row.path))
    limit = len(ranked) if options.verbose else _TABLE_ROWS
    shown = [row for index, row in enumerate(ranked) if index < limit or row.failed]
    name_width = max(5, *(width(row.name) for row in shown))
    yield style(
        f"Score  Grade  Critical  Warning  Info  Verdict  {'Skill':<{name_width}}  Path", "bold"
    )
    for row in shown:
        critical, warning, info = (row.counts[severity] or "-" for severity in Severity)
        grade = style(f"{row.grade:<5}", _GRADE_COLORS[row.grade])
        name = row.name + " " * (name_width - width(row.name))
        counts = f"{critical:>8}  {warning:>7}  {info:>4}"
        verdict = style(f"{row.verdict:<7}", _VERDICT_COLORS[row.verdict])
        yield f"{row.score:>5}  {grade}  {counts}  {verdict}  {name}  {style(row.path, 'dim')}"
    if rest := len(ranked) - len(shown):
        yield style(f"… and {rest} more, from {ranked[limit].score} up (-v lists all)", "dim")


class RunInfo(NamedTuple):
    is_single: bool  # one skill folder, named directly
    excluded: Sequence[str]
    notes: Sequence[str]  # about the run as a whole, such as what was fetched
    options: TextOptions
    errors: Sequence[SkillEvalError] = ()
    silenced: Sequence[AuditResult] = ()  # the CRITICAL security findings of excluded skills


def _finding_lines(
    finding: Finding, skill_path: str, options: TextOptions, rank: str
) -> Iterator[str]:
    """Where it is, the source with the span marked, and what to do."""
    style, color = options.style, _SEVERITY_COLORS[finding.severity]
    head = style(f"{rank or finding.severity}[{finding.code}]", color)
    yield f"{head} {style(printable(finding.title), 'bold')}"

    shown = finding.locations if options.verbose else finding.locations[:_EXCERPTS]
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
        "why": advice(finding, options.explain).get("Why"),
        "owasp": finding.owasp if options.explain else None,
        "fix": finding.fix,
        "note": finding.note,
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
