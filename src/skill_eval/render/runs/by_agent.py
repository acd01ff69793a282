"""Where a skill fires and helps: one table for several agents."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from skill_eval.base.wording import plural
from skill_eval.evals.kinds.benchmark.result import ModelResult
from skill_eval.evals.kinds.by_agent import (
    BenchmarkByAgent,
    ByAgent,
    EstimateByAgent,
    TriggerByAgent,
    label_of,
)
from skill_eval.evals.kinds.trigger import QueryResult, TriggerResult
from skill_eval.evals.lineup import Mismatch
from skill_eval.evals.records.record import Header
from skill_eval.render import blocks as b
from skill_eval.render import figures
from skill_eval.render.backends.terminal import clipped, short_path
from skill_eval.render.runs import benchmark, dry_run, parts, trigger

_ERROR = b.Mark("error", "bad")
_PAIRS = "pairs of agent and model"
_LEGEND = (
    "With and without the skill are success rates: the share of trials that pass every check. "
    "The lift is on requests like these. The cost is of one answer with the skill."
)


def trigger_blocks(whole: TriggerByAgent) -> Iterator[b.Block]:
    results = whole.results
    yield _title([run.header for run in whole.runs], figures.extent(whole.runs[0], "query"))
    share = f"{sum(each.passed for each in results)} of {len(results)} {_PAIRS}"
    yield from _summary(whole, f"every query went as it should for {share}")
    rows: list[list[b.Cell]] = [
        [asked[0].text, figures.yes_no(asked[0].should_trigger), *map(_fired, asked)]
        for asked in zip(*(each.queries for each in results), strict=True)
    ]
    totals = zip(*map(_trigger_totals, results), strict=True)
    labels = "Recall", "Precision", "Cost", "Result"
    rows += [[label, "", *cells] for label, cells in zip(labels, totals, strict=True)]
    head = ["Query", "Should fire", *(label_of(run.header) for run in whole.runs)]
    yield b.Table(head, rows, title="The runs in which the skill fired", keys=2, elastic=0)
    chapters = (
        b.Chapter(label_of(each.run.header), trigger.body(each), anchor=f"agent-{index}")
        for index, each in enumerate(results)
        if each.is_finished
    )
    yield b.Detail(chapters)


def _fired(query: QueryResult) -> b.Mark:
    if query.passed is None:
        return b.Mark("error" if query.trials.error_count else "not run", "muted")
    count = f"{query.trigger_count} of {query.planned}"
    return b.Mark(count, "good") if query.passed else b.Mark(f"{count} FAIL", "bad")


def _trigger_totals(result: TriggerResult) -> list[b.Cell]:
    cost = figures.dollars(result.run.cost_usd)
    if not result.is_finished:
        return [figures.UNKNOWN, figures.UNKNOWN, cost, _ERROR]
    rates = (
        figures.percent(rate.value if rate else None) for rate in (result.recall, result.precision)
    )
    return [*rates, cost, b.Mark(result.status, "good" if result.passed else "bad")]


def benchmark_blocks(whole: BenchmarkByAgent, *, verbose: bool = False) -> Iterator[b.Block]:
    rows, mark = whole.rows, whole.results[0].pass_mark
    headers = [run.header for run in whole.runs]
    yield _title(headers, benchmark.extent(whole.runs[0]), "Benchmark of")
    share = f"{len(whole.good_enough)} of {len(rows)} {_PAIRS}"
    verdict = f"{share} good enough, at a pass mark of {mark:g}"
    reasons = [
        f"{each.run.header.agent}, {reason}"
        for each in whole.results
        for reason in benchmark.reasons(each, each.models)
    ]
    words = "Agent", "Model", "Verdict", "Good enough"
    table = benchmark.table(list(map(_benchmark_row, rows)), words, keys=2)
    body = table, b.Detail([b.Paragraph(_LEGEND)]), b.Items("Not good enough", reasons)
    yield from _summary(whole, verdict, _choice(whole), body)
    details = [
        b.Chapter(_name(row), [benchmark.arm_table([row]), *benchmark.details(row)])
        for row in rows
        if row.is_complete
    ]
    yield from details if verbose else [b.Detail(details)]


def _name(row: ModelResult) -> str:
    return f"{row.run.header.agent}, {row.name}"


def _benchmark_row(row: ModelResult) -> dict[str, str]:
    cells = {"Agent": row.run.header.agent, "Model": row.name}
    if not row.is_complete:
        return {**cells, "Good enough": "error"}
    for label, arm in (("With skill", row.with_skill), ("Without", row.without_skill)):
        if arm.results:
            cells[label] = figures.percent(arm.success_rate, row.pass_mark / 100)
    cells |= benchmark.lift_cells(row) | benchmark.score_cells(row)
    cells["Cost"] = figures.dollars(row.cost_usd)
    return {**cells, "Good enough": figures.yes_no(row.status == "passed")}


def _choice(whole: BenchmarkByAgent) -> Iterator[b.Block]:
    if best := whole.cheapest:
        among = " of those that finished" * bool(whole.errors)
        choice = f"{best.run.header.agent}, {benchmark.choice(best)}"
        yield b.Paragraph(f"Cheapest that is good enough{among}: {choice}.", "strong")
        yield from map(b.Paragraph, benchmark.cautions(whole.results[0], best))
    if unpriced := "; ".join(_name(row) for row in whole.good_enough if row.cost_usd is None):
        yield b.Paragraph(f"Good enough, at a price that is unknown: {unpriced}.")


def estimate_blocks(expected: EstimateByAgent) -> Iterator[b.Block]:
    whole = expected.whole
    yield _title([each.header for each in expected.estimates], dry_run.extent(whole))
    rows = [[each.header.agent, *row] for each in expected.estimates for row in dry_run.rows(each)]
    yield b.Table(["Agent", *dry_run.HEAD], rows, (3, 4, 5))
    yield _skipped(expected.skipped)
    yield b.Items("Notes", expected.notes, "notes")
    yield dry_run.closing(whole)


def _title(headers: Sequence[Header], extent: str, lead: str = "") -> b.Title:
    first = headers[0]
    about = [extent, f"agents {', '.join(dict.fromkeys(each.agent for each in headers))}"]
    about += [f"judge {first.judge.name}"] if first.judge else []
    about += [f"{first.shell} shell"] * (first.shell != "off")
    return b.Title(first.skills[0].name, lead, short_path(first.skills[0].path), "; ".join(about))


def _skipped(skipped: Sequence[Mismatch]) -> b.Items:
    return b.Items("Skipped", [f"{each.agent} cannot run {each.model}." for each in skipped])


def _summary(
    whole: ByAgent, verdict: str, advice: Iterable[b.Block] = (), body: Iterable[b.Block] = ()
) -> Iterator[b.Block]:
    words = parts.NO_VERDICT if whole.errors else f"{whole.status.upper()}: {verdict}."
    conclusion = b.Paragraph(words, "good" if whole.status == "passed" else "bad")
    yield b.Summary([*advice, conclusion, b.Paragraph(figures.spending(*whole.runs), "muted")])
    errors = b.Items("Errors", list(_errors(whole)), "errors")
    stops = b.Detail([b.Items("No verdict", whole.errors, "errors")])  # a terminal has them anyway
    notes = b.Items("Notes", whole.notes, "notes")
    yield b.Summary([*body, _skipped(whole.skipped), errors, stops, notes])


def _errors(whole: ByAgent) -> Iterator[str]:
    for run in whole.runs:
        causes = Counter((each.model, each.error) for each in run.results if each.error)
        for (model, cause), count in causes.items():
            where = f"{run.header.agent}, {model}, {plural(count, 'trial')}"
            yield f"{where}, {cause.kind}: {clipped(cause.message, 300)}"
