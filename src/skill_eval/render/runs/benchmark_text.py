"""A benchmark as text for people."""

from collections.abc import Iterator

from skill_eval.evals.kinds.benchmark.result import BenchmarkResult, ModelResult
from skill_eval.render.backends.terminal import Style, as_text, printable, table, width
from skill_eval.render.runs import benchmark_tables as tables
from skill_eval.render.runs.evals_text import (
    STATUS_COLORS,
    failed_checks,
    heading_lines,
    note_lines,
    record_line,
    section,
)
from skill_eval.render.runs.figures import Table


def benchmark_text(result: BenchmarkResult, style: Style, *, verbose: bool, fit: bool) -> str:
    """With `fit`, a table that is wider than the terminal is continued below itself."""
    run, models = result.run, result.models
    finished = [model for model in models if model.is_complete]
    lines = heading_lines(run.header, tables.extent(run), style)
    for model in finished if verbose else ():
        lines += _details(model, style)
    if finished:
        for keys, found in (2, tables.arm_table(models)), (1, tables.model_table(result, models)):
            for part in _parts(found, keys, style.columns) if fit and found.rows else [found]:
                lines += _table(part, style)
        lines += section("Flaky cases", tables.flaky_cases(models), style)
        lines += section("Not good enough", list(tables.reasons(result, models)), style)
    lines += section("Errors", list(tables.errors(models)), style)
    lines += note_lines(result.notes, style)
    for index, sentence in enumerate(tables.answer(result)):
        wrapped = style.wrap(printable(sentence), 0)
        lines.append(wrapped if index else style(wrapped, "bold"))
    verdict = style(tables.conclusion(result), STATUS_COLORS[result.status])
    return as_text([*lines, verdict, record_line(run, style)])


def _table(found: Table, style: Style) -> list[str]:
    return [*table(found.head, found.rows, style, found.right), ""] if found.rows else []


def _parts(found: Table, keys: int, room: int) -> Iterator[Table]:
    """Each part repeats the first `keys` columns."""
    widths = [max(map(width, column)) + 2 for column in zip(found.head, *found.rows, strict=True)]
    parts = [list(range(keys + 1))]
    for index in range(keys + 1, len(widths)):
        if sum(widths[each] for each in (*parts[-1], index)) - 2 > room:
            parts.append(list(range(keys)))
        parts[-1].append(index)
    for part in parts:
        head, *rows = ([row[index] for index in part] for row in (found.head, *found.rows))
        yield Table(head, rows, [part.index(each) for each in found.right if each in part])


def _details(model: ModelResult, style: Style) -> Iterator[str]:
    yield style(f"== {printable(model.name)} ==", "bold")
    yield from (*tables.score_parts(model), "")
    yield from _table(tables.case_table(model), style)
    yield from _table(tables.query_table(model), style)
    yield from section("Failed with the skill", list(failed_checks(model.with_skill)), style)
