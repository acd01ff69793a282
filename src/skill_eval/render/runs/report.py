"""The unified report: an audit, cases and trigger queries, under one grade."""

from collections import Counter
from collections.abc import Iterator

from skill_eval.audit.results.result import AuditResult
from skill_eval.base.wording import plural
from skill_eval.evals.kinds import report as phases
from skill_eval.evals.kinds.functional import FunctionalResult
from skill_eval.evals.kinds.report import Broken, Section, Skipped, UnifiedReport
from skill_eval.evals.kinds.trigger import TriggerResult
from skill_eval.evals.runner.estimate import Estimate
from skill_eval.render import blocks as b
from skill_eval.render import figures
from skill_eval.render.audit.html_skill import skill_panel
from skill_eval.render.audit.markdown import finding_headline
from skill_eval.render.audit.summary import VERSION
from skill_eval.render.audit.text import TextOptions
from skill_eval.render.audit.wording import NO_PROOF, severity_counts, silenced_notes
from skill_eval.render.backends.markup import markdown_text
from skill_eval.render.backends.terminal import Style, clipped, short_path
from skill_eval.render.runs import dry_run, functional, parts, trigger

_LONGEST_ERROR = 200  # in the table, as the errors are also listed whole
_TONES: dict[str | None, b.Tone] = {
    "passed": "good",
    "failed": "bad",
    "error": "bad",
    None: "muted",
}
_SURPRISING_GRADES: dict[str | None, tuple[str, ...]] = {"passed": ("D", "F"), "failed": ("A", "B")}


def blocks(report: UnifiedReport) -> Iterator[b.Block]:
    small_print = f"skill-eval {VERSION}, {report.timestamp}. Whiskers are 95% intervals."
    yield b.Title(
        report.skill_name,
        "skill-eval report:",
        short_path(report.skill_path),
        has_failed=None if report.is_dry_run else not report.passed,
        small_print=f"{small_print} {NO_PROOF}",
    )
    tone = "doubtful" if report.is_dry_run else _TONES[report.status]
    yield b.Summary([b.Paragraph(_overall(report), tone)])
    head = "Phase", "Weight", "Score", "Grade", "Result", "Summary"
    table = b.Table(head, list(_phases(report)), (1, 2), look="phases")
    yield b.Summary([table, *map(b.Paragraph, _surprises(report))])
    yield b.Detail([b.Items("Errors", report.errors, "errors")])
    for name, section in report.sections.items():
        yield b.Chapter(name.capitalize(), body(section))


def _overall(report: UnifiedReport) -> str:
    if report.errors:
        return "ERROR: there is no overall grade, as a phase could not be run."
    if report.overall_score is None:
        return "Dry run: there is no overall grade, as no model was called."
    score = figures.floored(100 * report.overall_score)
    return f"{report.status.upper()}: overall {score}/100 (Grade: {report.overall_grade})"


def _phases(report: UnifiedReport) -> Iterator[tuple[b.Cell, ...]]:
    """A weight is the phase's share of the overall score."""
    scores = {name: phases.score_of(section) for name, section in report.sections.items()}
    weights = {name: phases.WEIGHTS[name] for name, score in scores.items() if score is not None}
    weights = weights if report.overall_score is not None else {}
    for name, section in report.sections.items():
        score, status = scores[name], phases.status_of(section)
        yield (
            name.capitalize(),
            figures.percent(weights[name] / sum(weights.values())) if name in weights else "",
            "" if score is None else figures.floored(100 * score),
            phases.grade_of(score) or "",
            b.Mark(status or "not run", _TONES[status]),
            summary(section) + _failed_cases(section),
        )


def _failed_cases(section: Section) -> str:
    if not (isinstance(section, FunctionalResult) and section.is_finished):
        return ""
    means = section.with_skill.case_means.values()
    return f"; {sum(mean < 1 for mean in means):,} of {plural(len(means), 'case')} failed"


def _surprises(report: UnifiedReport) -> Iterator[str]:
    """A grade is of the score and a result is of the gate, so the two can seem to disagree."""
    for name, section in report.sections.items():
        grade, status = phases.grade_of(phases.score_of(section)), phases.status_of(section)
        if grade in _SURPRISING_GRADES.get(status, ()):
            yield f"{name.capitalize()} {status} despite its {grade}: {_gate(section)}."


def _gate(section: Section) -> str:
    match section:
        case FunctionalResult():
            mark = f"{100 * section.gate.mark:g}% (--min-pass-rate)"
            return f"its gate asks for a pass rate of {mark}, and no drop beyond chance"
        case TriggerResult():
            return "its gate asks that every query goes as it should"
    return "its gate goes by the findings' severity, and not by the score"


def summary(section: Section) -> str:
    match section:
        case AuditResult():
            counts = severity_counts(Counter(finding.severity for finding in section.findings))
            return counts + f", {len(section.suppressed)} suppressed" * bool(section.suppressed)
        case Skipped():
            return section.reason
        case Broken():
            return clipped(section.error, _LONGEST_ERROR)
        case Estimate():
            return dry_run.summary(section)
        case TriggerResult():
            return clipped(section.problem or trigger.summary(section), _LONGEST_ERROR)
    return clipped(section.problem or functional.summary(section), _LONGEST_ERROR)


def body(section: Section) -> Iterator[b.Block]:
    match section:
        case AuditResult():
            yield audit_block(section)
        case Estimate():
            yield from dry_run.body(section)
        case TriggerResult():
            yield from _run(section, "query", trigger.body(section))
        case FunctionalResult():
            yield from _run(section, "case", functional.body(section))
            yield functional.answers(section)


def _run(
    result: FunctionalResult | TriggerResult, noun: str, inner: Iterator[b.Block]
) -> Iterator[b.Block]:
    run = result.run
    yield b.Paragraph(f"{figures.extent(run, noun)}; {figures.conditions(run.header)}", "muted")
    yield b.Summary([*parts.spending(run), b.Detail(parts.troubles(run, result.notes))])
    yield from inner
    yield b.Glance(parts.troubles(run, result.notes))


def audit_block(result: AuditResult) -> b.Embedded:
    """Drawn by the audit's own reporters."""
    notes = silenced_notes([result])

    def text(style: Style) -> list[str]:
        options = TextOptions(style)
        found = [x for f in options.shown(result) for x in options.paragraph(f, result.skill_path)]
        return [*found, *notes] if notes else found[:-1]  # a paragraph ends in a blank line

    def markdown() -> str:
        items = [*map(finding_headline, result.findings), *map(markdown_text, notes)]
        return "\n".join(f"- {item}" for item in items)

    return b.Embedded(text, markdown, lambda: skill_panel(result, "", bool(result.findings)))
