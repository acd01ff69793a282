"""Functional, trigger and compare results, and the unified report, as text for people."""

from collections.abc import Iterable, Iterator, Sequence

from skill_eval.audit.results.result import AuditResult
from skill_eval.base.wording import plural
from skill_eval.evals.arms import ArmSummary
from skill_eval.evals.kinds.compare import CompareResult
from skill_eval.evals.kinds.functional import FunctionalResult
from skill_eval.evals.kinds.outcome import Outcome
from skill_eval.evals.kinds.report import UnifiedReport
from skill_eval.evals.kinds.trigger import TriggerResult
from skill_eval.evals.records.record import Header, Run
from skill_eval.evals.runner.estimate import ASSUMPTION, Estimate
from skill_eval.evals.statistics import Lift
from skill_eval.render.audit.text import TextOptions, silenced_notes, skill_heading
from skill_eval.render.backends.terminal import (
    Style,
    as_text,
    clipped,
    printable,
    short_path,
    table,
)
from skill_eval.render.runs import figures, verdicts

STATUS_COLORS = {"passed": "green", "failed": "red", "error": "red"}
_VERDICT_COLORS = {"better": "green", "worse": "red", "inconclusive": "yellow"}
_MOST_LISTED = 8


def outcome_text(outcome: Outcome, style: Style) -> str:
    run = outcome.run
    noun = "query" if isinstance(outcome, TriggerResult) else "case"
    return as_text(
        [
            *heading_lines(run.header, figures.extent(run, noun), style),
            *_body(outcome, style),
            *closing_lines(outcome, verdicts.conclusion(outcome), style),
        ]
    )


def heading_lines(header: Header, extent: str, style: Style) -> list[str]:
    skills = [skill_heading(skill.name, skill.path, style) for skill in header.skills]
    if len(skills) == 2:
        skills = [f"{side}: {line}" for side, line in zip("AB", skills, strict=True)]
    return [*skills, style(printable(f"{extent}; {figures.conditions(header)}"), "dim"), ""]


def closing_lines(outcome: Outcome, conclusion: str, style: Style) -> list[str]:
    return [
        *_trouble_lines(outcome, style),
        style(printable(conclusion), STATUS_COLORS[outcome.status]),
        record_line(outcome.run, style),
    ]


def record_line(run: Run, style: Style) -> str:
    kept = f". Recorded in {short_path(str(run.folder))}" if run.folder else ""
    return style(printable(figures.spending(run) + kept), "dim")


def section(title: str, items: Sequence[str], style: Style) -> list[str]:
    """A title over a list that is cut short if it is long. Nothing if it is empty."""
    more = len(items) - _MOST_LISTED
    shown = items if more <= 1 else [*items[:_MOST_LISTED], f"and {more:,} more"]
    lines = ["  " + style.wrap(printable(item), 4) for item in shown]
    return [style(title, "bold"), *lines, ""] if items else []


def note_lines(notes: Iterable[str], style: Style) -> list[str]:
    lines = [f"{style('note:', 'cyan')} {style.wrap(printable(note), 6)}" for note in notes]
    return [*lines, ""] if lines else []


def lift_lines(label: str, lift: Lift | None, style: Style) -> list[str]:
    if lift is None:
        return []
    verdict = style(lift.verdict, _VERDICT_COLORS[lift.verdict])
    lines = f"{label}: {figures.lift_text(lift)}: {verdict}", figures.lift_advice(lift)
    return list(filter(None, lines))


def _trouble_lines(outcome: Outcome, style: Style) -> list[str]:
    errors = section("Errors", verdicts.errors_by_cause(outcome.run), style)
    return errors + note_lines(outcome.notes, style)


def _body(outcome: Outcome, style: Style) -> Iterator[str]:
    if not any(result.score is not None for result in outcome.run.trials.values()):
        return
    if isinstance(outcome, FunctionalResult):
        yield from _functional_lines(outcome, style)
    elif isinstance(outcome, CompareResult):
        yield from _compare_lines(outcome, style)
    elif isinstance(outcome, TriggerResult):
        yield from _trigger_lines(outcome, style)


def _case_table(run: Run, arms: dict[str, ArmSummary], style: Style) -> list[str]:
    rows = [
        [clipped(name, 50), *(figures.case_score(arm.of_case(name)) for arm in arms.values())]
        for name in run.cases
    ]
    return [*table(["Case", *arms], rows, style, right=(1, 2)), ""]


def _functional_lines(result: FunctionalResult, style: Style) -> Iterator[str]:
    after, before = result.with_skill, result.without_skill
    yield from _case_table(result.run, {"With skill": after, "Without": before}, style)
    yield from section("Failed with the skill", list(failed_checks(after)), style)
    idle = [f"{case_id}: {clipped(text, 150)}" for case_id, text in result.idle_checks]
    yield from section("Passed in both arms, so no evidence for the skill", idle, style)
    rows = figures.arm_rows(after, before, result.lift)
    yield from table(["", "With skill", "Without", "Change"], rows, style, right=(1, 2, 3))
    yield ""
    yield from lift_lines("Lift", result.lift, style)
    if cost_class := verdicts.cost_class(result):
        yield cost_class
    yield ""


def failed_checks(arm: ArmSummary) -> Iterator[str]:
    failures: dict[tuple[str, str], list[str]] = {}
    for result in arm.scored:
        for check in result.checks:
            if not check.passed:
                failures.setdefault((result.case_id, check.text), []).append(check.evidence)
    for (case_id, text), evidence in failures.items():
        runs = len(arm.scores_by_case[case_id])
        often = f" ({len(evidence)} of {runs} runs)" if runs > 1 else ""
        yield f"{case_id}: {clipped(text, 150)}{often}. {clipped(evidence[0], 200)}"


def _compare_lines(result: CompareResult, style: Style) -> Iterator[str]:
    a, b = result.arms
    yield from _case_table(result.run, {"A": a, "B": b}, style)
    rows = [
        [label, old, new, gain] for label, new, old, gain in figures.arm_rows(b, a, result.lift)
    ]
    yield from table(["", "A", "B", "Change"], rows, style, right=(1, 2, 3))
    yield ""
    yield from lift_lines("B against A", result.lift, style)
    yield ""


def _trigger_lines(result: TriggerResult, style: Style) -> Iterator[str]:
    head, rows = verdicts.query_table(result)
    others = max(sum(len(cell) + 2 for cell in (*row[:3], *row[4:])) for row in [head, *rows])
    for row in rows:
        row[3] = clipped(row[3], max(30, style.columns - others - 10))
    yield from table(head, rows, style)
    yield ""
    yield from verdicts.trigger_rates(result)
    yield ""


def estimate_text(estimate: Estimate, style: Style) -> str:
    header = estimate.header
    noun, title = ("query", "Queries") if header.kind == "trigger" else ("case", "Cases")
    extent = f"{plural(len(estimate.prompts), noun)}, {plural(header.runs, 'run')} each"
    extent = extent if estimate.prompts else "Cases are still to be drafted"
    cases = [f"{name}: {clipped(prompt, 70)}" for name, prompt in estimate.prompts.items()]
    return as_text(
        [
            *heading_lines(header, extent, style),
            *section(title, cases, style),
            *_estimate_lines(estimate, style),
        ]
    )


def _estimate_lines(estimate: Estimate, style: Style) -> Iterator[str]:
    rows = [
        [
            line.purpose,
            line.model.name,
            figures.number(line.calls),
            figures.number(line.usage.total_tokens),
            figures.dollars(line.cost_usd),
        ]
        for line in estimate.lines
    ]
    yield from table(["For", "Model", "Calls", "Tokens", "Cost"], rows, style, right=(2, 3, 4))
    yield ""
    yield from note_lines([*estimate.header.notes, ASSUMPTION], style)
    yield f"{style('Dry run:', 'bold')} {verdicts.estimate_summary(estimate)}. No model was called."


def report_text(report: UnifiedReport, style: Style) -> str:
    lines = [skill_heading(report.skill_name, report.skill_path, style), ""]
    for name, part in report.sections.items():
        if detail := list(_section_lines(part, style)):
            lines += [style(f"== {name.capitalize()} ==", "bold"), *detail]
    rows = [[*row[:-1], clipped(row[-1], 200)] for row in verdicts.phase_rows(report)]
    color = "yellow" if report.is_dry_run else STATUS_COLORS[report.status]
    summary = table(verdicts.PHASE_HEAD, rows, style, right=(1, 2))
    return as_text([*lines, *summary, "", style(verdicts.overall(report), color)])


def _section_lines(part: object, style: Style) -> Iterator[str]:
    if isinstance(part, AuditResult):
        shown = TextOptions(style)
        for finding in shown.shown(part):
            yield from shown.paragraph(finding, part.skill_path)
        yield from (f"{note}\n" for note in silenced_notes([part]))
    elif isinstance(part, Estimate):
        yield from (*_estimate_lines(part, style), "")
    elif isinstance(part, Outcome):
        yield from (style(printable(figures.conditions(part.run.header)), "dim"), "")
        yield from (*_body(part, style), *_trouble_lines(part, style))
        yield from (record_line(part.run, style), "")
