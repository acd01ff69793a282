"""A dataset benchmark: labelled records, against a hub of skills."""

from collections.abc import Callable, Iterator

from skill_eval.base.wording import plural
from skill_eval.evals.kinds.hub.folder import PLOT
from skill_eval.evals.kinds.hub.procedures import ARM_NAMES, SELECTED
from skill_eval.evals.kinds.hub.result import HubResult, ModelScores, Scores
from skill_eval.render import blocks as b
from skill_eval.render import figures
from skill_eval.render.backends.terminal import short_path
from skill_eval.render.figures import number, rate_text
from skill_eval.render.runs import parts

_UNPARSEABLE = "(unparseable)"
_INTERVALS = "Ranges are 95% intervals. Tokens, time and cost are means for one sample."
_INCOMPLETE = "ERROR: the run is incomplete. These figures are of the trials that have a score."
_MOST_LABELS_IN_GRID = 8
_LONGEST_LABEL_IN_GRID = 16


def blocks(result: HubResult) -> Iterator[b.Block]:
    run, details = result.run, result.details
    dataset, has_scores = short_path(run.header.tests_path or ""), parts.has_scores(run)
    about = f"{_extent(result)}; {figures.conditions(run.header)}"
    yield b.Title(details["task"], "Dataset benchmark:", dataset, about)
    failure = "" if run.is_complete else _INCOMPLETE if has_scores else parts.NO_VERDICT
    problem = b.Detail([b.Paragraph(result.problem or "")])
    yield b.Summary([b.Paragraph(failure, "bad"), problem, *parts.spending(run)])
    expected = details["expected_skill"] or "none"
    facts = {"Dataset": dataset, "Expected skill": expected, "Run at": run.header.timestamp}
    yield b.Detail([b.FactList(facts)])
    legend = b.Card([b.Paragraph(_INTERVALS * has_scores, "muted")])
    yield b.Summary([legend, *parts.troubles(run, result.notes)])
    for model in result.models if has_scores else ():
        yield b.Chapter(model.model, _model(result, model))
    if has_scores and details["pool_sizes"]:
        yield selection_chart(result)


def _model(result: HubResult, model: ModelScores) -> Iterator[b.Block]:
    yield _arm_table(model)
    for arm in model.arms:
        if lift := model.lift(arm):
            against = f"{ARM_NAMES[arm]} against no-skill: {figures.lift_text(lift)}"
            yield b.Paragraph(f"{against}: {lift.verdict}.")
    label, share = result.commonest
    yield b.Paragraph(f"Always answering {label} would score {figures.percent(share)}.")
    for arm, scores in model.arms.items():
        if scores.scored:
            yield _confusion(f"Confusion matrix: {ARM_NAMES[arm]}", scores)
    yield _pool_table(f"Selection of {result.details['expected_skill']}, by pool size", model)


def _extent(result: HubResult) -> str:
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


def _arm_table(model: ModelScores) -> b.Table:
    rows = []
    for label, show in {**_OF_ANSWERS, **_OF_SELECTION, **_OF_SPENDING}.items():
        cells = [
            show(scores) if arm == SELECTED or label not in _OF_SELECTION else ""
            for arm, scores in model.arms.items()
        ]
        rows += [[label, *cells]] if any(cells) else []
    return b.Table(["", *(ARM_NAMES[arm] for arm in model.arms)], rows, range(1, len(rows[0])))


def _confusion(title: str, scores: Scores) -> b.Block:
    """A grid, or for many labels its cells that are not zero, with the commonest mistakes first."""
    counts, labels = scores.confusion, scores.labels
    if len(labels) <= _MOST_LABELS_IN_GRID and max(map(len, labels)) <= _LONGEST_LABEL_IN_GRID:
        head = ["True ↓ Answer →", *labels, _UNPARSEABLE]
        rows = [[true, *(number(counts[true, x]) for x in (*labels, None))] for true in labels]
        return b.Table(head, rows, range(1, len(head)), title)
    items = [
        f"{counts[true, given]:,} × {true} → {'right' if given == true else given or _UNPARSEABLE}"
        for true, given in sorted(counts, key=lambda x: (x[0] == x[1], -counts[x], x[0]))
    ]
    return b.Items(title, items, rest="more in report.md")


def _chance(size: int, scores: Scores) -> float | None:
    """The hit rate of picking as many skills as the model did, at random."""
    return None if scores.skills_selected is None else scores.skills_selected / size


def _pool_table(title: str, model: ModelScores) -> b.Table:
    head = ["Pool", "Hit rate", "By chance", "Selected", "Scored", "Trimmed", "Tokens"]
    rows = [
        [
            number(size),
            rate_text(scores.hit_rate),
            figures.percent(_chance(size, scores)),
            number(scores.skills_selected, 1),
            _scored(scores),
            number(scores.trimmed()),
            number(scores.tokens_with_cache),
        ]
        for size, scores in model.pools.items()
    ]
    return b.Table(head, rows, range(len(head)), title)


def selection_chart(result: HubResult) -> b.LineChart:
    series = []
    for model in result.models:
        rates = [(size, r) for size, scores in model.pools.items() if (r := scores.hit_rate)]
        hits = [b.Point(x, r.value, r.low, r.high, f"({figures.interval(r)})") for x, r in rates]
        series.append(b.Series(model.model, hits))
    if len(result.models) == 1:
        odds = [(size, _chance(size, scores)) for size, scores in result.models[0].pools.items()]
        series.append(b.Series("by chance", [b.Point(x, y) for x, y in odds if y is not None]))
    label = "Selection hit rate, with its 95% interval, by skills in the pool"
    return b.LineChart("Selection hit rate by pool size", series, label, file=PLOT)
