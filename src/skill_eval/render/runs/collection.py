"""Several skills' results: a row for each, the details of those that fail, and their routing."""

from collections import Counter
from collections.abc import Iterator, Sequence

from skill_eval.base.wording import first_few, plural
from skill_eval.evals.kinds.functional import FunctionalResult
from skill_eval.evals.kinds.outcome import Outcome
from skill_eval.evals.kinds.report import (
    WEIGHTS,
    Broken,
    Section,
    UnifiedReport,
    grade_of,
    score_of,
)
from skill_eval.evals.kinds.trigger import ANY_SKILL, NO_SKILL, TriggerResult, routing_matrix
from skill_eval.evals.records.record import total_cost
from skill_eval.evals.runner.estimate import ASSUMPTION, Estimate
from skill_eval.render import blocks as b
from skill_eval.render import figures
from skill_eval.render.backends.terminal import short_path
from skill_eval.render.runs import functional, report, trigger

_HEADS = {
    "functional": ("Cases", "With skill", "Without", "Lift on these cases"),
    "trigger": ("Queries right", "Precision", "Recall"),
    "report": ("Grade", "Overall", "Audit", "Functional", "Trigger"),
}
_TONES: dict[str, b.Tone] = {"passed": "good", "failed": "bad", "error": "bad"}
_WIDEST_MATRIX = 10  # skills; beyond that, only the queries that went astray are listed
_MOST_NAMED = 20


def blocks(
    command: str, reports: Sequence[UnifiedReport], untested: Sequence[str], *, in_full: bool
) -> Iterator[b.Block]:
    """With `in_full`, the skills that pass get their details too."""
    sections = [section for each in reports for section in each.sections.values()]
    estimates = [each for each in sections if isinstance(each, Estimate)]
    yield b.Title(plural(len(reports), "skill"), f"skill-eval {command}:")
    if estimates:
        yield from _dry_run(reports, estimates)
    elif reports:
        yield b.Summary([_verdict(reports, sections)])
        rows = [[*_named(each, reports), *_figures(command, each)] for each in reports]
        head = ("Skill", "Result", *_HEADS[command])
        yield b.Summary([b.Table(head, rows, range(2, len(head)))])
        yield b.Summary(_routing([each for each in sections if isinstance(each, TriggerResult)]))
    lacking = f"No tests to run for {len(untested):,}: {first_few(untested, _MOST_NAMED)}."
    yield b.Summary([b.Paragraph(lacking * bool(untested), "muted")])
    errors = [f"{each.skill_name}: {error}" for each in reports for error in each.errors]
    yield b.Detail([b.Items("Errors", errors, "errors")])
    yield b.Items("Notes", _notes(reports), "notes")
    for index, each in enumerate(() if estimates else reports):
        if in_full or each.status != "passed":
            details = (block for block in _details(command, each) if type(block) is not b.Title)
            place = short_path(each.skill_path)
            yield b.Chapter(each.skill_name, details, place, _mark(each), f"skill-{index}")


def _mark(each: UnifiedReport) -> b.Mark:
    return b.Mark(each.status, _TONES[each.status])


def _named(each: UnifiedReport, reports: Sequence[UnifiedReport]) -> tuple[b.Cell, b.Cell]:
    has_namesake = sum(other.skill_name == each.skill_name for other in reports) > 1
    return short_path(each.skill_path) if has_namesake else each.skill_name, _mark(each)


def _verdict(reports: Sequence[UnifiedReport], sections: Sequence[Section]) -> b.Paragraph:
    counts = Counter[str](each.status for each in reports)
    worst = next((status for status in ("error", "failed") if counts[status]), "passed")
    words = {"passed": "passed", "failed": "failed", "error": "with no verdict"}
    tally = ", ".join(f"{counts[key]:,} {word}" for key, word in words.items() if counts[key])
    runs = [each.run for each in sections if isinstance(each, Outcome)]
    cost = total_cost(run.cost_usd for run in runs)
    spent = "price unknown" if cost is None else figures.dollars(cost)
    if uncounted := sum(run.uncounted_usd for run in runs):
        spent += f" and up to {figures.dollars(uncounted)} for requests that were cut short"
    calls = plural(sum(len(run.calls) for run in runs), "call")
    return b.Paragraph(f"{worst.upper()}: {tally}. {calls}, {spent}.", _TONES[worst])


def _figures(command: str, each: UnifiedReport) -> list[str]:
    """An error is never a score."""
    if command == "report":
        scores = (score_of(each.sections[n]) if n in each.sections else None for n in WEIGHTS)
        shown = [
            "" if s is None else figures.floored(100 * s) for s in (each.overall_score, *scores)
        ]
        return [grade_of(each.overall_score) or "", *shown]
    match each.sections[command]:
        case FunctionalResult() as result if result.is_finished:
            lift = result.lift_on_these_cases
            value, low, high = map(
                figures.points, (lift.value, lift.low, lift.high) if lift else ()
            )
            ran, lacking = len(result.run.cases), len(result.cases_left_out)
            return [
                f"{ran} of {ran + lacking}" if lacking else str(ran),
                *functional.pass_rates(result),
                f"{value} ({low} to {high})",
            ]
        case TriggerResult() as result if result.is_finished:
            right = sum(bool(query.passed) for query in result.queries)
            shares = (
                figures.percent(rate.value if rate else None)
                for rate in (result.precision, result.recall)
            )
            return [f"{right} of {len(result.queries)}", *shares]
    return [""] * len(_HEADS[command])


def _routing(results: Sequence[TriggerResult]) -> Iterator[b.Block]:
    matrix = routing_matrix(results)
    takers = {name for row in matrix.values() for name in row}.difference(matrix, [NO_SKILL])
    columns = [*(name for name in matrix if name != ANY_SKILL), *sorted(takers), NO_SKILL]
    if len(columns) - 1 <= _WIDEST_MATRIX:
        rows = [
            [owner, *(str(row[name] or "-") for name in columns)] for owner, row in matrix.items()
        ]
        title = "Routing: the runs in which each skill was loaded first"
        yield b.Table(["Meant for", *columns], rows, range(1, len(columns) + 1), title, keys=1)
        return
    astray = [
        [owner, taker, f"{count} of {row.total()}"]
        for owner, row in matrix.items()
        for taker, count in row.most_common()
        if taker != owner and (owner != ANY_SKILL or taker == NO_SKILL)
    ]
    title = "Routing: the runs that went to another skill, or to none"
    yield b.Table(["Meant for", "Taken by", "Runs"], astray, (2,), title)
    yield b.Paragraph("Routing: each skill took all of its own queries." * (not astray))


def _notes(reports: Sequence[UnifiedReport]) -> list[str]:
    """Those of a skill that fails are with its details."""
    skills: dict[str, list[str]] = {}
    for each in reports:
        for section in each.sections.values():
            is_brief = isinstance(section, Outcome) and each.status == "passed"
            notes = section.notes if isinstance(section, Outcome) and is_brief else ()
            for note in section.header.notes if isinstance(section, Estimate) else notes:
                skills.setdefault(note, []).append(each.skill_name)
    return [f"{first_few([*dict.fromkeys(names)], 3)}: {note}" for note, names in skills.items()]


def _details(command: str, each: UnifiedReport) -> Iterator[b.Block]:
    match each.sections.get(command):
        case FunctionalResult() as result:
            yield from functional.blocks(result)
        case TriggerResult() as result:
            yield from trigger.blocks(result)
        case None:
            yield from report.blocks(each)


def _dry_run(reports: Sequence[UnifiedReport], every: Sequence[Estimate]) -> Iterator[b.Block]:
    rows: list[list[b.Cell]] = []
    for each in reports:
        own = [section for section in each.sections.values() if isinstance(section, Estimate)]
        name, mark = _named(each, reports)
        if any(isinstance(section, Broken) for section in each.sections.values()):
            rows.append([name, mark, "", ""])
        else:
            tests, calls = sum(len(e.prompts) for e in own), sum(e.calls for e in own)
            cost = figures.dollars(total_cost(e.cost_usd for e in own))
            rows.append([name, figures.number(tests), figures.number(calls), cost])
    cost = figures.dollars(total_cost(each.cost_usd for each in every))
    total = f"{plural(sum(each.calls for each in every), 'call')}, at an estimated cost of {cost}"
    if reruns := sum(each.rerun_calls for each in every):
        more = figures.dollars(total_cost(each.rerun_cost_usd for each in every))
        total += f", and up to {reruns:,} more ({more}) to rerun cases in doubt"
    closing = b.Paragraph(f"Dry run: {total}. No model was called.", "strong")
    yield b.Summary([b.Paragraph(ASSUMPTION, "muted"), closing])
    yield b.Summary([b.Table(["Skill", "Tests", "Calls", "Cost"], rows, (1, 2, 3))])
