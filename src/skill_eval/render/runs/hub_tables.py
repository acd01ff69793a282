"""A dataset benchmark's figures, as sentences and tables that every format shares."""

from collections.abc import Callable, Iterator

from skill_eval.base.wording import plural
from skill_eval.evals.kinds.hub.procedures import ARM_NAMES, SELECTED
from skill_eval.evals.kinds.hub.result import HubResult, ModelScores
from skill_eval.evals.kinds.hub.scores import Scores
from skill_eval.render.runs import figures
from skill_eval.render.runs.figures import Table, number, rate_text

UNPARSEABLE = "(unparseable)"
INTERVALS = "Ranges are 95% intervals. Tokens, time and cost are means for one sample."

_MOST_LABELS_IN_GRID = 8
_LONGEST_LABEL_IN_GRID = 16


def extent(result: HubResult) -> str:
    details = result.details
    records = plural(details["records"], "record")
    if len(result.samples) < details["records"]:
        records = f"{len(result.samples):,} of {records}"
    return f"{records}, a hub of {plural(details['hub_size'], 'skill')}, seed {details['seed']}"


def _scored(scores: Scores) -> str:
    errors = scores.error_count
    return f"{len(scores.scored):,}" + f" (+{plural(errors, 'error')})" * bool(errors)


_Measures = dict[str, Callable[[Scores], str]]
_OF_ANSWERS: _Measures = {
    "Accuracy": lambda each: rate_text(each.rate),
    "Macro-F1": lambda each: number(each.macro_f1, 2),
    "Samples scored": _scored,
    "Unparseable": lambda each: number(each.unparseable),
    "Trimmed": lambda each: number(each.trimmed()),
}
_OF_SELECTION: _Measures = {
    "Selection hit rate": lambda each: rate_text(each.hit_rate),
    "Skills selected": lambda each: number(each.skills_selected, 1),
    "Skills discovered": lambda each: number(each.skills_discovered, 1),
    "Discovery rounds": lambda each: number(each.discovery_rounds, 1),
}
_OF_SPENDING: _Measures = {
    "Tokens": lambda each: number(each.tokens_with_cache),
    "Time": lambda each: figures.seconds(each.seconds),
    "Cost": lambda each: figures.dollars(each.cost_usd),
}


def arm_table(model: ModelScores) -> Table:
    rows = []
    for label, show in {**_OF_ANSWERS, **_OF_SELECTION, **_OF_SPENDING}.items():
        cells = [
            show(scores) if arm == SELECTED or label not in _OF_SELECTION else ""
            for arm, scores in model.arms.items()
        ]
        rows += [[label, *cells]] if any(cells) else []
    return Table(["", *(ARM_NAMES[arm] for arm in model.arms)], rows, range(1, 1 + len(model.arms)))


def comparisons(result: HubResult, model: ModelScores) -> Iterator[str]:
    for arm in model.arms:
        if lift := model.lift(arm):
            against = f"{ARM_NAMES[arm]} against no-skill: {figures.lift_text(lift)}"
            yield f"{against}: {lift.verdict}."
    label, share = result.commonest
    yield f"Always answering {label} would score {figures.percent(share)}."


def has_grid(scores: Scores) -> bool:
    labels = scores.labels
    is_short = all(len(label) <= _LONGEST_LABEL_IN_GRID for label in labels)
    return is_short and len(labels) <= _MOST_LABELS_IN_GRID


def confusion_table(scores: Scores) -> Table:
    """A grid, or for many labels its cells that are not zero, with the commonest mistakes first."""
    counts, labels = scores.confusion, scores.labels
    if has_grid(scores):
        rows = [
            [true, *(number(counts[true, each]) for each in (*labels, None))] for true in labels
        ]
        return Table(["True ↓ Answer →", *labels, UNPARSEABLE], rows, range(1, len(labels) + 2))
    pairs = sorted(counts, key=lambda pair: (pair[0] == pair[1], -counts[pair], pair[0]))
    rows = [[number(counts[true, given]), true, given or UNPARSEABLE] for true, given in pairs]
    return Table(["Count", "True", "Answer"], rows, range(1))


def chance(size: int, scores: Scores) -> float | None:
    """The hit rate of picking as many skills as the model did, at random."""
    return None if scores.skills_selected is None else scores.skills_selected / size


def pool_table(model: ModelScores) -> Table:
    head = ["Pool", "Hit rate", "By chance", "Selected", "Scored", "Trimmed", "Tokens"]
    rows = [
        [
            number(size),
            rate_text(scores.hit_rate),
            figures.percent(chance(size, scores)),
            number(scores.skills_selected, 1),
            _scored(scores),
            number(scores.trimmed()),
            number(scores.tokens_with_cache),
        ]
        for size, scores in model.pools.items()
    ]
    return Table(head, rows, range(len(head)))
