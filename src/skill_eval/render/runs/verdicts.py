"""What a run's results come to, as sentences and table rows that every format shares."""

from collections import Counter

from skill_eval.audit.results.result import AuditResult
from skill_eval.base.wording import plural
from skill_eval.evals.kinds.compare import SIDES, CompareResult
from skill_eval.evals.kinds.functional import PASS_MARK, FunctionalResult
from skill_eval.evals.kinds.outcome import Outcome
from skill_eval.evals.kinds.report import (
    WEIGHTS,
    Broken,
    Section,
    Skipped,
    UnifiedReport,
    grade_of,
    score_of,
    status_of,
)
from skill_eval.evals.kinds.trigger import QueryResult, TriggerResult
from skill_eval.evals.records.record import Run
from skill_eval.evals.runner.estimate import Estimate
from skill_eval.render.audit.text import severity_counts
from skill_eval.render.backends.terminal import clipped
from skill_eval.render.runs import figures

PHASE_HEAD = ("Phase", "Weight", "Score", "Grade", "Result", "Summary")
NO_VERDICT = "ERROR: the run is incomplete, so it has no verdict."

_CASES_NAMED = 3


def conclusion(outcome: Outcome) -> str:
    if outcome.status == "error":
        return NO_VERDICT
    if isinstance(outcome, CompareResult):
        return _winner(outcome)
    return f"{outcome.status.upper()}: {summary(outcome)}."


def summary(outcome: Outcome) -> str:
    """For a complete run."""
    if isinstance(outcome, TriggerResult):
        right = sum(bool(query.passed) for query in outcome.queries)
        return f"{right} of {len(outcome.queries)} queries went as they should"
    assert isinstance(outcome, FunctionalResult)
    after, before = outcome.with_skill.pass_rate or 0, outcome.without_skill.pass_rate or 0
    rates = f"{figures.percent(after)} with the skill, {figures.percent(before)} without"
    return rates + f" ({figures.percent(PASS_MARK)} is needed)" * (after < PASS_MARK)


def _winner(result: CompareResult) -> str:
    if result.winner_side not in SIDES:
        return "Winner: tie. The pass rates are equal, and neither spends clearly less on a pass."
    name = f"Winner: {'AB'[SIDES.index(result.winner_side)]} ({result.winner})"
    if result.arms[0].pass_rate == result.arms[1].pass_rate:
        return f"{name}, by fewer tokens at an equal pass rate."
    is_proven = result.lift is not None and result.lift.verdict != "inconclusive"
    return f"{name}, by pass rate" + ("." if is_proven else ", though that could be chance.")


def cost_class(result: FunctionalResult) -> str:
    found = result.cost_efficiency
    return f"Cost class: {found['classification']}. {found['description']}." if found else ""


def errors_by_cause(run: Run) -> list[str]:
    places: dict[str, list[str]] = {}
    for result in run.errors:
        if result.error:
            cause = f"{result.error.kind}: {clipped(result.error.message, 300)}"
            places.setdefault(cause, []).append(f"{result.case_id} {result.arm}")
    lines = []
    for cause, found in places.items():
        distinct = list(dict.fromkeys(found))
        named = ", ".join(distinct[:_CASES_NAMED]) + ", …" * (len(distinct) > _CASES_NAMED)
        lines.append(f"{plural(len(found), 'trial')} ({named}), {cause}")
    return lines


def query_table(result: TriggerResult) -> tuple[list[str], list[list[str]]]:
    columns = 5 if result.run.header.details["rivals"] else 4
    head = ["Result", "Should fire", "Fired", "Query", "Taken by"]
    return head[:columns], [_query_row(query)[:columns] for query in result.queries]


def _query_row(query: QueryResult) -> list[str]:
    runs = len(query.trials.scored)
    unscored = "error" if query.trials.error_count else "not run"
    takers = [f"{name} ({count})" for name, count in query.taken_by.items()]
    return [
        unscored if query.passed is None else "pass" if query.passed else "FAIL",
        "yes" if query.should_trigger else "no",
        f"{query.trigger_count} of {runs}" if runs else figures.UNKNOWN,
        query.text,
        ", ".join(takers) or ("none" if runs else ""),
    ]


def trigger_rates(result: TriggerResult) -> list[str]:
    precision, recall = result.precision, result.recall
    return [
        f"Precision: {figures.rate_text(precision)} of the queries that fired it should have"
        if precision
        else f"Precision: {figures.UNKNOWN}, as no query fired it",
        f"Recall: {figures.rate_text(recall)} of the queries that should fire it did"
        if recall
        else f"Recall: {figures.UNKNOWN}, as no scored query should fire it",
    ]


def estimate_summary(estimate: Estimate) -> str:
    unpriced = dict.fromkeys(line.model.name for line in estimate.lines if line.cost_usd is None)
    cost = f"an estimated cost of {figures.dollars(estimate.cost_usd)}"
    unknown = f"a cost that is unknown, as {', '.join(unpriced)} has no price"
    return f"{plural(estimate.calls, 'call')}, at {unknown if unpriced else cost}"


def phase_rows(report: UnifiedReport) -> list[list[str]]:
    """Under PHASE_HEAD. A weight is the phase's share of the overall score."""
    scores = {name: score_of(section) for name, section in report.sections.items()}
    weights = {name: WEIGHTS[name] for name, score in scores.items() if score is not None}
    weights = weights if report.overall_score is not None else {}
    return [
        [
            name.capitalize(),
            figures.percent(weights[name] / sum(weights.values())) if name in weights else "",
            "" if scores[name] is None else _out_of_100(scores[name] or 0),
            grade_of(scores[name]) or "",
            status_of(section) or "not run",
            _phase_summary(section),
        ]
        for name, section in report.sections.items()
    ]


def _out_of_100(score: float) -> str:
    """Rounded down, so that 89.6 is not shown as a 90 that earns a B."""
    return str(int(round(score * 100, 6)))


def _phase_summary(section: Section) -> str:
    match section:
        case AuditResult():
            counts = severity_counts(Counter(finding.severity for finding in section.findings))
            return counts + f", {len(section.suppressed)} suppressed" * bool(section.suppressed)
        case Skipped():
            return section.reason
        case Broken():
            return section.error
        case Estimate():
            return estimate_summary(section)
    return section.problem or summary(section)


def overall(report: UnifiedReport) -> str:
    if report.errors:
        return "ERROR: there is no overall grade, as a phase could not be run."
    if report.overall_score is None:
        return "Dry run: there is no overall grade, as no model was called."
    score = _out_of_100(report.overall_score)
    return f"{report.status.upper()}: overall {score}/100 (Grade: {report.overall_grade})"
