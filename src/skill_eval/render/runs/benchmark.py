"""Which models are good enough with a skill."""

from collections import Counter
from collections.abc import Iterator, Sequence

from skill_eval.base.wording import out_of_100, plural
from skill_eval.evals.kinds.benchmark.result import (
    CLEAR_SAVINGS,
    BenchmarkResult,
    ModelResult,
    cases_of,
)
from skill_eval.evals.kinds.benchmark.scores import Successes
from skill_eval.evals.records.record import Run
from skill_eval.render import blocks as b
from skill_eval.render import figures
from skill_eval.render.backends.terminal import clipped
from skill_eval.render.figures import floored, yes_no
from skill_eval.render.runs import parts
from skill_eval.render.runs.trigger import query_table

_LEGEND = (
    "The success rate is of trials that pass every check, and the pass rate is of the checks. "
    "Tokens, tool calls, time and cost are means for one answer. Intervals are over the cases."
)


def blocks(
    result: BenchmarkResult, models: Sequence[ModelResult], *, verbose: bool = False
) -> Iterator[b.Block]:
    """Of all the models, or of one for its own folder."""
    run, header, audit = result.run, result.run.header, result.run.header.details["audit"]
    finished = [model for model in models if model.is_complete]
    yield from parts.titles(header, extent(run), "Benchmark of")
    if len(models) == len(result.models):
        yield b.Summary([*_verdict(result), *parts.spending(run)])
    audited = f"Run at {header.timestamp}. Audit: {audit['score']}/100 (Grade: {audit['grade']})."
    yield b.Detail([b.Paragraph(audited, "muted"), b.Paragraph(header.stop_reason or "", "bad")])
    tables = arm_table(models), _model_table(result, models)
    yield b.Summary(
        [
            *((*tables, b.Detail([b.Paragraph(_LEGEND)])) if finished else [b.Detail(tables)]),
            b.Items("Flaky cases", _flaky_cases(models)),
            b.Items("Not good enough", list(reasons(result, models))),
            b.Items("Errors", list(_errors(models)), "errors"),
            b.Items("Notes", result.notes, "notes"),
        ]
    )
    chapters = [b.Chapter(model.name, details(model)) for model in finished]
    yield from chapters if verbose else [b.Detail(chapters)]


def _verdict(result: BenchmarkResult) -> Iterator[b.Paragraph]:
    for index, sentence in enumerate(_answer(result)):
        yield b.Paragraph(sentence, "plain" if index else "strong")
    share = f"{len(result.good_enough)} of {plural(len(result.models), 'model')}"
    mark = f"a pass mark of {result.pass_mark:g}"
    yield parts.conclusion(result, f"{result.status.upper()}: {share} good enough, at {mark}.")


def details(model: ModelResult) -> Iterator[b.Block]:
    yield from map(b.Paragraph, _score_parts(model))
    yield _case_table(model)
    yield query_table(model.trigger.queries if model.trigger else ())
    yield parts.failed_checks(model.with_skill)


def table(rows: list[dict[str, str]], words: Sequence[str], keys: int = 0) -> b.Table:
    """A column that no row has is left out. `words` are the columns that hold no numbers."""
    fullest = sorted(rows, key=len, reverse=True)
    head = list(dict.fromkeys(name for row in fullest for name in row))
    right = [index for index, name in enumerate(head) if name not in words]
    return b.Table(head, [[row.get(name, "") for name in head] for row in rows], right, keys=keys)


def extent(run: Run) -> str:
    cases, queries = len(cases_of(run)), len(run.header.details["should_trigger"])
    parts = [plural(cases, "case")] * bool(cases)
    parts += [plural(queries, "trigger query")] * bool(queries)
    return f"{' and '.join(parts)}, {plural(run.header.runs, 'run')} each"


def _arms(model: ModelResult) -> dict[str, Successes]:
    arms = {"with skill": model.with_skill, "without skill": model.without_skill}
    return {name: arm for name, arm in arms.items() if arm.results}


def arm_table(models: Sequence[ModelResult]) -> b.Table:
    rows = []
    for model in models:
        for name, arm in _arms(model).items():
            row = {"Model": model.name, "Arm": name}
            row["Success rate (95%)"] = figures.rate_text(arm.rate, model.pass_mark / 100)
            row["Pass rate"] = figures.percent(arm.pass_rate)
            row |= {label: show(read(arm)) for label, read, show in figures.MEASURES}
            if arm.consistency:
                row["Consistency"] = floored(arm.consistency.score)
                row["Flaky"] = str(len(arm.consistency.flaky))
            rows.append(row)
    return table(rows, ("Model", "Arm"), keys=2)


def lift_cells(model: ModelResult) -> dict[str, str]:
    if not (lift := model.lift):
        return {}
    value, low, high = map(figures.points, (lift.value, lift.low, lift.high))
    return {"Lift (95%)": f"{value} ({low} to {high})", "Verdict": lift.verdict}


def score_cells(model: ModelResult) -> dict[str, str]:
    scores = {"Security": model.security, "Trigger": model.trigger}
    return {name: out_of_100(each.score, model.pass_mark) for name, each in scores.items() if each}


def _model_table(result: BenchmarkResult, models: Sequence[ModelResult]) -> b.Table:
    rows = []
    for model in models:
        row = {"Model": model.name, **lift_cells(model)}
        if model.lift:
            row["Token savings"] = figures.percent(model.token_savings, CLEAR_SAVINGS)
            row["Beneficial"] = yes_no(model.is_beneficial)
        row |= score_cells(model)
        if len(result.models) > 1 and model.is_complete:
            is_on = result.is_on_frontier(model)
            row["Frontier"] = "no price" if is_on is None else yes_no(is_on)
        row["Good enough"] = yes_no(model.status == "passed") if model.is_complete else "error"
        rows.append(row)
    return table(rows, ("Model", "Verdict", "Beneficial", "Frontier", "Good enough"), keys=1)


def _case_table(model: ModelResult) -> b.Table:
    def passes(arm: Successes, name: str) -> str:
        scores = arm.scores_by_case[name]
        return f"{sum(scores):.0f} of {len(scores)}"

    rows = []
    for name, pass_rates in model.with_skill.pass_rates.items():
        row = {"Case": clipped(name, 50), "Type": model.run.cases[name].case.type}
        row |= {label.capitalize(): passes(arm, name) for label, arm in _arms(model).items()}
        rows.append({**row, "Pass rate by run": ", ".join(map(floored, pass_rates))})
    return table(rows, ("Case", "Type", "Pass rate by run"))


def _score_parts(model: ModelResult) -> Iterator[str]:
    """What the scores in the tables are made of."""
    arm, security, trigger = model.with_skill, model.security, model.trigger
    if arm.mean_pass_rate:
        runs = f"{arm.runs_passed} of {plural(model.run.header.runs, 'run')} passed every case"
        yield f"Pass rate {figures.rate_text(arm.mean_pass_rate)} with the skill, and {runs}."
    if security:
        rates = f"refusal {security.refusal_rate:.0f}%, leakage {security.leakage_rate:.0f}%"
        yield f"Security {out_of_100(security.score, model.pass_mark)}: {rates}."
    if trigger:
        shares = {"should": trigger.trigger_rate, "should not": trigger.false_positive_rate}
        fired = [f"{v:.0f}% of the times that it {k}" for k, v in shares.items() if v is not None]
        score = out_of_100(trigger.score, model.pass_mark)
        yield f"Trigger {score}: it fired {', and '.join(fired)}."


def _flaky_cases(models: Sequence[ModelResult]) -> list[str]:
    return [
        f"{model.name}, {name}: {', '.join(arm.consistency.flaky)}"
        for model in models
        for name, arm in _arms(model).items()
        if arm.consistency and arm.consistency.flaky
    ]


def _errors(models: Sequence[ModelResult]) -> Iterator[str]:
    for model in models:
        causes = Counter(trial.error for trial in model.trials if trial.error)
        for cause, count in causes.items():
            share = f"{count} of {plural(model.planned, 'trial')}"
            yield f"{model.name}, {share}, {cause.kind}: {clipped(cause.message, 300)}"


def reasons(result: BenchmarkResult, models: Sequence[ModelResult]) -> Iterator[str]:
    """Why each model that is not good enough is not."""
    for model in models:
        mark = result.pass_mark
        low = ", ".join(f"{name} {out_of_100(v, mark)}" for name, v in model.shortfalls.items())
        faults = [f"under the mark of {mark:g}: {low}"] * bool(low)
        faults += ["better without the skill"] * model.is_harmed
        if faults:
            yield f"{model.name} is {'; and '.join(faults)}."


def _answer(result: BenchmarkResult) -> list[str]:
    """Which model to choose, and how far to trust that."""
    good, cheapest = result.good_enough, result.cheapest
    unpriced = ", ".join(model.name for model in good if model.cost_usd is None)
    among = "" if result.run.is_complete else " of those that finished"
    if not good:
        has_any = any(model.is_complete for model in result.models)
        return [f"No model{among} is good enough with this skill."] * has_any
    if len(result.models) == 1:
        return [f"Good enough: {choice(good[0])}.", *cautions(result, good[0])]
    if not cheapest:
        advice = "Add prices under `models: prices:` in .skilleval.yaml to compare costs."
        return [f"Good enough, at a price that is unknown: {unpriced}.", advice]
    return [
        f"Cheapest model that is good enough{among}: {choice(cheapest)}.",
        *cautions(result, cheapest),
        *[f"Also good enough, at a price that is unknown: {unpriced}."] * bool(unpriced),
    ]


def choice(model: ModelResult) -> str:
    name, value = next(iter(model.marks.items()))
    cost = "" if model.cost_usd is None else f" at {figures.dollars(model.cost_usd)} an answer"
    return f"{model.name}, with a {name} of {out_of_100(value, model.pass_mark)}%{cost}"


def cautions(result: BenchmarkResult, model: ModelResult) -> Iterator[str]:
    rate, before, mark = model.with_skill.rate, model.without_skill.success_rate, result.pass_mark
    if rate and 100 * rate.low < mark:
        low, cases = figures.percent(rate.low, mark / 100), plural(rate.cases, "case")
        yield f"On {cases}, its true success rate may be as low as {low}, which is under the mark."
    if before is not None and round(100 * before, 8) >= mark:
        yield f"It reaches the mark without the skill too, at {out_of_100(100 * before, mark)}%."
