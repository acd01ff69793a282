"""Two skills on the same cases."""

from collections.abc import Iterator

from skill_eval.evals.kinds.compare import SIDES, CompareResult
from skill_eval.render import blocks as b
from skill_eval.render import figures
from skill_eval.render.runs import parts


def blocks(result: CompareResult) -> Iterator[b.Block]:
    return parts.outcome_report(result, figures.extent(result.run), _winner(result), _body(result))


def _winner(result: CompareResult) -> str:
    if result.winner_side not in SIDES:
        return "Winner: tie. The pass rates are equal, and neither spends clearly less on a pass."
    name = f"Winner: {'AB'[SIDES.index(result.winner_side)]} ({result.winner})"
    if result.arms[0].pass_rate == result.arms[1].pass_rate:
        return f"{name}, by fewer tokens at an equal pass rate."
    lift = result.lift_on_these_cases
    is_sure = lift is not None and lift.verdict != "inconclusive"
    return f"{name}, by pass rate" + (
        " on these cases." if is_sure else ", though that could be chance."
    )


def _body(result: CompareResult) -> Iterator[b.Block]:
    if parts.has_scores(result.run):
        first, second = result.arms
        means = figures.arm_rows(second, first, result.lift)
        rows = [[label, old, new, gain] for label, new, old, gain in means]
        yield parts.case_scores(result.run, {"A": first, "B": second})
        yield b.Table(["", "A", "B", "Change"], rows, (1, 2, 3))
        yield b.Card(parts.lift_verdict("B against A", result.lift_on_these_cases, result.lift))
