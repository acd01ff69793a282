"""Whether a skill fires on the queries that it should, and on no others."""

from collections.abc import Iterator, Sequence

from skill_eval.evals.kinds.trigger import QueryResult, TriggerResult
from skill_eval.render import blocks as b
from skill_eval.render import figures
from skill_eval.render.runs import parts


def blocks(result: TriggerResult) -> Iterator[b.Block]:
    verdict = f"{result.status.upper()}: {summary(result)}."
    return parts.outcome_report(result, figures.extent(result.run, "query"), verdict, body(result))


def summary(result: TriggerResult) -> str:
    right = sum(bool(query.passed) for query in result.queries)
    return f"{right} of {len(result.queries)} queries went as they should"


def body(result: TriggerResult) -> Iterator[b.Block]:
    if not result.run.trials:
        return
    precision, recall = result.precision, result.recall
    bars = [parts.rate_bar("Precision", precision), parts.rate_bar("Recall", recall)]
    rates = (
        f"Precision: {figures.rate_text(precision)} of the queries that fired it should have"
        if precision
        else f"Precision: {figures.UNKNOWN}, as no query fired it",
        f"Recall: {figures.rate_text(recall)} of the queries that should fire it did"
        if recall
        else f"Recall: {figures.UNKNOWN}, as no scored query should fire it",
    )
    chart = b.Detail([b.BarCharts([b.BarChart("Triggering", bars)])])
    header = result.run.header
    others = {name for each in result.queries for name in each.taken_by} - {header.skills[0].name}
    table = query_table(result.queries, has_rivals=bool(header.details["rivals"] or others))
    yield b.Card([b.Summary([chart, *map(b.Paragraph, rates)]), table])


def query_table(queries: Sequence[QueryResult], *, has_rivals: bool = False) -> b.Table:
    head = ["Result", "Should fire", "Fired", "Query"] + ["Taken by"] * has_rivals
    return b.Table(head, [_row(query)[: len(head)] for query in queries], elastic=3)


def _row(query: QueryResult) -> list[b.Cell]:
    runs = len(query.trials.scored)
    unscored = b.Mark("error" if query.trials.error_count else "not run", "muted")
    takers = [f"{name} ({count})" for name, count in query.taken_by.items()]
    return [
        {True: b.Mark("pass", "good"), False: b.Mark("FAIL", "bad"), None: unscored}[query.passed],
        figures.yes_no(query.should_trigger),
        f"{query.trigger_count} of {runs}" if runs else figures.UNKNOWN,
        query.text,
        ", ".join(takers) or ("none" if runs else ""),
    ]
