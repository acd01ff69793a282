"""The result of `optimize` and `generate`, as text for people."""

from collections.abc import Iterator, Sequence

from skill_eval.audit.results.findings import Severity
from skill_eval.base.wording import plural
from skill_eval.evals.kinds.functional import WITH_SKILL, WITHOUT_SKILL
from skill_eval.improve.generate.run import GenerateResult
from skill_eval.improve.optimize import OptimizeResult
from skill_eval.improve.result import Searched
from skill_eval.improve.vetting import described
from skill_eval.render.backends.terminal import (
    Style,
    as_text,
    clipped,
    printable,
    short_path,
    table,
)
from skill_eval.render.runs import figures, improve_words, verdicts
from skill_eval.render.runs.evals_text import heading_lines, note_lines, record_line, section

_COLORS = {"proven_gain": "green", "worse": "red"}
_ARM_LABELS = {WITHOUT_SKILL: "Without", WITH_SKILL: "With skill"}


def optimize_text(result: OptimizeResult, saved: Sequence[str], style: Style) -> str:
    """`saved` says what was written, and where."""
    return as_text(
        [
            *heading_lines(result.run.header, improve_words.split_text(result), style),
            *_round_lines(result, "original", style),
            *_closing_lines(result, saved, style),
        ]
    )


def generate_text(result: GenerateResult, style: Style) -> str:
    audit, folder = result.audit, short_path(str(result.folder.absolute()))
    found = [described(each) for each in audit.findings if each.severity is not Severity.INFO]
    found += [
        f"Its {kind}: {', '.join(entry.value for entry in entries)}"
        for kind, entries in audit.capabilities.items()
        if entries
    ]
    drafted = {"test case": result.cases, "trigger query": result.queries}
    tests = [plural(n, noun) for noun, n in drafted.items() if n]
    version = "original" if result.keeps_original else "skill"
    warning = "" if result.keeps_original else " A model wrote it, so read it before use."
    saved = [
        f"Saved the {version} in {folder}" + f", with {' and '.join(tests)}" * bool(tests),
        f"Its audit gives {audit.score}/{audit.grade}.{warning}",
        *([improve_words.replaced_text(result.replaced)] if result.replaced else []),
    ]
    return as_text(
        [
            *heading_lines(result.run.header, improve_words.split_text(result), style),
            *_round_lines(result, "first draft", style),
            *_case_lines(result, style),
            *section("From the audit", found, style),
            *_closing_lines(result, saved, style),
        ]
    )


def _case_lines(result: GenerateResult, style: Style) -> Iterator[str]:
    seen = "Drove refinement" if result.rounds else "Not held out"
    titles = {seen: result.splits.training, "Held out": result.splits.test}
    for title, split in titles.items():
        if split:
            ids = ", ".join(item.case.id for item in split.items)
            yield from (style(title, "bold"), "  " + style.wrap(printable(ids), 2), "")


def _wrapped(text: str, style: Style) -> str:
    return style.wrap(printable(text), 0)


def _round_lines(result: Searched, first: str, style: Style) -> Iterator[str]:
    if result.original_scores is None:
        return
    rows = [["0", "", figures.percent(result.original_scores.score), first, ""]]
    for each in result.rounds:
        score = "" if each.score is None else figures.percent(each.score)
        about = clipped(each.why if each.score is None else each.summary, style.columns - 47)
        decision = improve_words.decision_text(each)
        rows.append([str(each.number), each.strategy or "", score, decision, about])
    head = ["Round", "Strategy", improve_words.deciding_name(result), "Decision", "Edit"]
    yield from table(head, rows, style, right=(0, 2))
    yield from ("", _wrapped(improve_words.ending_text(result), style), "")


def _closing_lines(result: Searched, saved: Sequence[str], style: Style) -> Iterator[str]:
    if result.lift:
        labels = [_ARM_LABELS.get(name, name.capitalize()) for name in result.arms]
        rates = (figures.rate_text(result.rate(arm)) for arm in result.arms.values())
        tokens = (figures.number(arm.tokens_with_cache) for arm in result.arms.values())
        rows = [["Checks passed", *rates], ["Tokens", *tokens]]
        yield from (*table(["Held-out test", *labels], rows, style, right=(1, 2, 3)), "")
    yield from section("Errors, which are no scores", verdicts.errors_by_cause(result.run), style)
    yield from note_lines(result.notes, style)
    color = _COLORS.get(result.verdict, "yellow")
    yield style(_wrapped(improve_words.headline(result), style), color)
    yield from (_wrapped(line, style) for line in improve_words.caveats(result))
    yield from ("", *map(printable, saved), record_line(result.run, style))
