"""A benchmark's `report.md`."""

from collections.abc import Iterable, Iterator, Sequence

from skill_eval.evals.kinds.benchmark.result import BenchmarkResult, ModelResult
from skill_eval.render.backends.markup import MARKER, bullets, markdown_table, markdown_text
from skill_eval.render.runs import benchmark_tables as tables
from skill_eval.render.runs import figures
from skill_eval.render.runs.evals_text import failed_checks
from skill_eval.render.runs.figures import Table

_LEGEND = (
    "A trial passes if it passes every check, and accuracy gives credit for part of them. "
    "Tokens, tool calls, time and cost are means for one answer. Intervals are over the cases."
)


def benchmark_markdown(result: BenchmarkResult, models: Sequence[ModelResult]) -> str:
    """Of all the models, or of one for its own folder."""
    run, header, audit = result.run, result.run.header, result.run.header.details["audit"]
    finished = [model for model in models if model.is_complete]
    is_whole = len(models) == len(result.models)
    verdict = [*tables.answer(result), tables.conclusion(result)] if is_whole else []
    about = f"{tables.extent(run)}; {figures.conditions(header)}; {header.timestamp}"
    blocks = [
        f"{MARKER}\n# Benchmark of {markdown_text(header.skills[0].name)}",
        markdown_text(f"{about}. Audit: {audit['score']}/100 (Grade: {audit['grade']})."),
        *(f"**{markdown_text(line)}**" for line in verdict[:1]),
        *map(markdown_text, verdict[1:]),
        _table(tables.arm_table(models)),
        _table(tables.model_table(result, models)),
        _LEGEND if finished else "",
        _listed("## Not good enough", tables.reasons(result, models)),
        _listed("## Flaky cases", tables.flaky_cases(models)),
        _listed("## Errors", tables.errors(models)),
        _listed("## Notes", [*filter(None, [header.stop_reason]), *result.notes]),
        *(block for model in finished for block in _details(model)),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _table(found: Table) -> str:
    return markdown_table(*found).rstrip("\n") if found.rows else ""


def _listed(heading: str, items: Iterable[str]) -> str:
    lines = bullets(items).rstrip("\n")
    return lines and f"{heading}\n\n{lines}"


def _details(model: ModelResult) -> Iterator[str]:
    yield f"## {markdown_text(model.name)}"
    yield " ".join(tables.score_parts(model))
    yield _table(tables.case_table(model))
    yield _table(tables.query_table(model))
    yield _listed("### Failed with the skill", failed_checks(model.with_skill))
