"""The figures of a run in words, the same in every format."""

from collections import Counter
from collections.abc import Callable
from math import floor
from typing import NamedTuple

from skill_eval.base.wording import figure, out_of_100, plural
from skill_eval.evals.arms import ArmSummary, ratio
from skill_eval.evals.records.record import Header, Run, total_cost
from skill_eval.evals.statistics import Lift, Rate, RunMean
from skill_eval.evals.trials import TrialResult

UNKNOWN = "n/a"


def percent(value: float | None, *marks: float) -> str:
    """`marks` are the shares that a gate holds it to."""
    return UNKNOWN if value is None else f"{out_of_100(100 * value, *(100 * m for m in marks))}%"


def points(value: float) -> str:
    """A verdict turns on zero. A cost class and "beneficial" turn on five points either way."""
    shown = figure(100 * value, -5, 0, 5)
    return shown if shown.startswith("-") else f"+{shown}"


def number(value: float | None, digits: int = 0) -> str:
    return UNKNOWN if value is None else f"{value:,.{digits}f}"


def floored(score: float) -> str:
    """So that 69.6 is not shown as a 70 that misses the mark."""
    return str(floor(round(score, 6)))


def yes_no(value: bool | None) -> str:
    return UNKNOWN if value is None else "yes" if value else "no"


def seconds(value: float | None) -> str:
    return UNKNOWN if value is None else f"{value:.1f} s"


def dollars(value: float | None) -> str:
    if value is None:
        return UNKNOWN
    return f"${value:,.{6 if 0 < value < 0.0001 else 4 if 0 < value < 1 else 2}f}"


def change(after: float | None, before: float | None) -> str:
    times = ratio(after, before)
    return "" if times is None else f"{round(100 * (times - 1)):+d}%"


def interval(rate: Rate | None) -> str:
    return UNKNOWN if rate is None else f"{rate.low:.0%} to {rate.high:.0%}"


def rate_text(rate: Rate | None, *marks: float) -> str:
    return UNKNOWN if rate is None else f"{percent(rate.value, *marks)} ({interval(rate)})"


def lift_text(lift: Lift | RunMean, noun: str = "case") -> str:
    """With the size of its sample."""
    bounds = f"{points(lift.low)} to {points(lift.high)}"
    size = plural(lift.cases, noun) if isinstance(lift, Lift) else plural(lift.trials, "trial")
    return f"{points(lift.value)} points (95% interval {bounds}, {size})"


def lift_advice(lift: Lift, noun: str = "case") -> str:
    if lift.verdict != "inconclusive":
        return ""
    if lift.cases_needed is None:
        return f"These {noun}s show no difference, which leaves room for any within the interval."
    return f"About {lift.cases_needed:,} {noun}s like these would settle it."


def conditions(header: Header) -> str:
    """Such as "agent api, model haiku, judge sonnet"."""
    models = ", ".join(model.name for model in header.models)
    parts = [f"agent {header.agent}", f"model{'s' * (len(header.models) > 1)} {models}"]
    parts += [f"judge {header.judge.name}"] if header.judge else []
    return ", ".join(parts + ([f"{header.shell} shell"] if header.shell != "off" else []))


def extent(run: Run, noun: str = "case") -> str:
    again = f", and {plural(run.reruns, 'rerun')}" * bool(run.reruns)
    return f"{plural(len(run.cases), noun)}, {plural(run.header.runs, 'run')} each{again}"


def spending(*runs: Run) -> str:
    total, uncounted = total_cost(run.cost_usd for run in runs), sum(r.uncounted_usd for r in runs)
    cost = "price unknown" if total is None else dollars(total)
    if uncounted and total is not None:
        cost += f" and up to {dollars(uncounted)} for requests that were cut short"
    retries = sum((run.retries for run in runs), Counter[str]())
    retried = ", ".join(f"{count} {kind}" for kind, count in retries.items())
    calls = plural(sum(len(run.calls) for run in runs), "call")
    return f"{calls}, {cost}" + (f", retried: {retried}" * bool(retried))


def trial_spending(trial: TrialResult) -> str:
    said = trial.transcript
    return f"{said.usage.tokens_with_cache:,} tokens, {seconds(trial.seconds)}" if said else ""


class Measure(NamedTuple):
    label: str
    read: Callable[[ArmSummary], float | None]
    show: Callable[[float | None], str]


MEASURES = (
    Measure("Tokens", lambda arm: arm.tokens_with_cache, number),
    Measure("Tool calls", lambda arm: arm.tool_calls, lambda value: number(value, 1)),
    Measure("Time", lambda arm: arm.seconds, seconds),
    Measure("Cost", lambda arm: arm.cost_usd, dollars),
)


def arm_rows(
    treated: ArmSummary, control: ArmSummary, lift: Lift | None, *marks: float
) -> list[list[str]]:
    """A label, each arm's mean for one trial, and the change."""
    gain = f"{points(lift.value)} points" if lift else ""
    rows = [["Pass rate", rate_text(treated.rate, *marks), rate_text(control.rate, *marks), gain]]
    for label, read, show in MEASURES:
        after, before = read(treated), read(control)
        rows.append([label, show(after), show(before), change(after, before)])
    return rows


def case_score(arm: ArmSummary) -> str:
    """For the trials of one case."""
    has_error = arm.error_count > 0
    if arm.pass_rate is None:
        return "error" if has_error else "not run"
    return percent(arm.pass_rate) + ", error" * has_error
