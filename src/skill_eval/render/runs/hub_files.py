"""The files of a dataset benchmark. Only an earlier one's are ever replaced."""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from skill_eval.evals.kinds.hub.procedures import ARM_NAMES
from skill_eval.evals.kinds.hub.result import HubResult
from skill_eval.render.backends.charts import Point, Series, line_chart, svg_file
from skill_eval.render.backends.markup import MARKER, bullets, markdown_table, markdown_text
from skill_eval.render.backends.terminal import short_path
from skill_eval.render.runs import figures, hub_tables, verdicts
from skill_eval.store.atomic import replacing
from skill_eval.store.files import json_text
from skill_eval.store.guard import ANOTHER_FOLDER, check_replaceable

REPORT, SUMMARY, ROWS = "report.md", "summary.json", "rows.jsonl"
POOL_ROWS, PLOT = "selection.jsonl", "selection.svg"

_TITLE = "# Dataset benchmark"
_MAKER = "a dataset benchmark"


def check_folder(folder: str, is_input: Callable[[str], bool] = lambda _: False) -> None:
    """Raise unless the files can be written. Asked first, as a run is paid for."""
    refusal = f"is not from {_MAKER}, and is never replaced. {ANOTHER_FOLDER}"
    for name in (REPORT, SUMMARY, ROWS, POOL_ROWS, PLOT):
        check_replaceable(
            os.path.join(folder, name),
            refusal,
            elsewhere=ANOTHER_FOLDER,
            is_input=is_input,
            maker=_MAKER,
        )


def save(result: HubResult, folder: str) -> list[str]:
    """Returns the files' names."""
    check_folder(folder)
    files: dict[str, Iterable[str]] = {
        REPORT: ["\n\n".join(block.rstrip() for block in _report(result) if block), "\n"],
        SUMMARY: [json_text(result.to_dict())],
        ROWS: (json.dumps(row) + "\n" for row in result.rows()),
    }
    if result.details["pool_sizes"]:
        files[POOL_ROWS] = (json.dumps(row) + "\n" for row in result.pool_rows())
        files[PLOT] = [MARKER, "\n", _plot(result)]
    for name, parts in files.items():
        with replacing(os.path.join(folder, name)) as stream:
            stream.writelines(parts)
    return list(files)


def leftovers(folder: str, written: list[str]) -> list[str]:
    """An earlier benchmark's files, which could be taken for this one's."""
    return [
        name for name in (POOL_ROWS, PLOT) if name not in written and Path(folder, name).exists()
    ]


def _plot(result: HubResult) -> str:
    series = [
        Series(
            model.model,
            [
                Point(size, rate.value, rate.low, rate.high, f"({figures.interval(rate)})")
                for size, scores in model.pools.items()
                if (rate := scores.hit_rate)
            ],
        )
        for model in result.models
    ]
    if len(result.models) == 1:
        pools = result.models[0].pools.items()
        odds = {size: hub_tables.chance(size, scores) for size, scores in pools}
        series.append(Series("by chance", [Point(x, y) for x, y in odds.items() if y is not None]))
    label = "Selection hit rate, with its 95% interval, by skills in the pool"
    return svg_file(line_chart("Selection hit rate by pool size", series, x_label=label))


def _report(result: HubResult) -> Iterator[str]:
    run, details = result.run, result.details
    yield f"{MARKER}\n{_TITLE}: {markdown_text(details['task'])}"
    if result.problem:
        yield f"**Incomplete.** {markdown_text(result.problem)}"
    yield bullets(
        [
            f"Dataset: {short_path(run.header.tests_path or '')}; {hub_tables.extent(result)}",
            f"Expected skill: {details['expected_skill'] or 'none'}",
            f"Run at {run.header.timestamp} with {figures.conditions(run.header)}; "
            + figures.spending(run),
            hub_tables.INTERVALS,
        ]
    )
    for model in result.models:
        yield f"## {markdown_text(model.model)}"
        yield markdown_table(*hub_tables.arm_table(model))
        yield bullets(hub_tables.comparisons(result, model))
        for arm, scores in model.arms.items():
            if scores.scored:
                yield f"### Confusion matrix: {ARM_NAMES[arm]}"
                yield markdown_table(*hub_tables.confusion_table(scores))
    if details["pool_sizes"]:
        yield f"## Selection by pool size\n\n![Selection hit rate by pool size]({PLOT})"
        for model in result.models:
            yield f"### {markdown_text(model.model)}"
            yield markdown_table(*hub_tables.pool_table(model))
    for title, items in {"Errors": verdicts.errors_by_cause(run), "Notes": result.notes}.items():
        yield f"## {title}\n\n{bullets(items)}" if items else ""
