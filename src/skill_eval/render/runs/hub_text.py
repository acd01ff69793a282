"""A dataset benchmark as text for people."""

from collections.abc import Iterator

from skill_eval.evals.kinds.hub.procedures import ARM_NAMES
from skill_eval.evals.kinds.hub.result import HubResult, ModelScores
from skill_eval.evals.kinds.hub.scores import Scores
from skill_eval.evals.statistics import Rate
from skill_eval.render.backends.terminal import Style, as_text, printable, short_path, table
from skill_eval.render.runs import figures, hub_tables, verdicts
from skill_eval.render.runs.evals_text import note_lines, record_line, section
from skill_eval.render.runs.figures import Table

_PLOT_COLUMNS = 41
_MOST_PAIRS = 8
_INCOMPLETE = "ERROR: the run is incomplete. These figures are of the trials that have a score."


def result_text(result: HubResult, style: Style) -> str:
    run, details = result.run, result.details
    dataset = printable(short_path(run.header.tests_path or ""))
    about = f"{hub_tables.extent(result)}; {figures.conditions(run.header)}"
    lines = [
        f"{style(printable(details['task']), 'bold')}  {dataset}",
        style(printable(about), "dim"),
    ]
    lines.append("")
    if has_scores := len(run.errors) < len(run.trials):
        for model in result.models:
            lines += [style(printable(f"== {model.model} =="), "bold")] * (len(result.models) > 1)
            lines += _model_lines(result, model, style)
        lines += [style(hub_tables.INTERVALS, "dim"), ""]
    lines += section("Errors", verdicts.errors_by_cause(run), style)
    lines += note_lines(result.notes, style)
    if not run.is_complete:
        lines.append(style(_INCOMPLETE if has_scores else verdicts.NO_VERDICT, "red"))
    return as_text([*lines, record_line(run, style)])


def _table(found: Table, style: Style) -> list[str]:
    return table(found.head, found.rows, style, found.right)


def _model_lines(result: HubResult, model: ModelScores, style: Style) -> Iterator[str]:
    yield from (*_table(hub_tables.arm_table(model), style), "")
    yield from (*map(printable, hub_tables.comparisons(result, model)), "")
    for arm, scores in model.arms.items():
        if scores.scored:
            yield style(f"Confusion matrix: {ARM_NAMES[arm]}", "bold")
            yield from (*(f"  {line}" for line in _confusion_lines(scores, style)), "")
    if model.pools:
        expected = printable(result.details["expected_skill"])
        yield style(f"Selection of {expected}, by pool size", "bold")
        yield from (*_table(hub_tables.pool_table(model), style), "")
        yield from (*_plot(model, style), "")


def _confusion_lines(scores: Scores, style: Style) -> Iterator[str]:
    found = hub_tables.confusion_table(scores)
    if hub_tables.has_grid(scores):
        yield from _table(found, style)
        return
    for count, true, given in found.rows[:_MOST_PAIRS]:
        yield style.wrap(printable(f"{count} × {true} → {'right' if given == true else given}"), 6)
    if (more := len(found.rows) - _MOST_PAIRS) > 0:
        yield f"and {more:,} more in report.md"


def _plot(model: ModelScores, style: Style) -> Iterator[str]:
    """A dot for each hit rate, on a line that spans its interval."""
    for size, scores in model.pools.items():
        yield f"{size:>4} │{style(_marks(scores.hit_rate), 'cyan')}│"
    quarter = (_PLOT_COLUMNS - 1) // 4
    yield "     └" + ("─" * (quarter - 1)).join("┬" * 5) + "┘"
    yield "      " + "".join(f"{share}%".ljust(quarter) for share in range(0, 101, 25)).rstrip()


def _marks(rate: Rate | None) -> str:
    cells = [" "] * _PLOT_COLUMNS
    if rate:
        low, value, high = (
            round(x * (_PLOT_COLUMNS - 1)) for x in (rate.low, rate.value, rate.high)
        )
        cells[low : high + 1] = "─" * (high + 1 - low)
        cells[value] = "●"
    return "".join(cells)
