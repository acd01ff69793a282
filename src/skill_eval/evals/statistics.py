"""95% intervals.

On requests like the cases, the cases are the sample, and repeats of one are averaged. On these
very cases, the runs are the sample.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean
from typing import Any, Literal

Verdict = Literal["better", "worse", "inconclusive"]

_Z = 1.959964
_Z_AFTER_RERUNS = 2.3  # they end when the scores look settled, which flatters chance
_T_FOR_FEW = (12.7062, 4.3027, 3.1824, 2.7764, 2.5706)
_MOST_CASES_TO_ADVISE = 2000
_ARM_RUNS, _CASE_RUNS = 2, 4  # imagined ones, tuned in benchmarks/simulations.py.
_GREATEST_VARIANCE = 0.25  # of a score from 0 to 1

Scores = Mapping[str, Sequence[float]]  # of each run, by case


def mean(values: Iterable[float]) -> float | None:
    listed = list(values)
    return fmean(listed) if listed else None


def rounded(value: float | None, digits: int = 4) -> float | None:
    return None if value is None else round(value, digits) + 0.0  # the sum turns -0.0 into 0.0


def t_quantile(degrees: int) -> float:
    """Student's t at 0.975. Past the table, Fisher's expansion is right to three decimals."""
    if degrees <= len(_T_FOR_FEW):
        return _T_FOR_FEW[degrees - 1]
    terms = (_Z, 2.372272, 2.822499, 2.555850, 1.589534)
    return sum(term / degrees**power for power, term in enumerate(terms))


@dataclass(frozen=True)
class Rate:
    """A share of cases, with its Wilson interval."""

    value: float
    low: float
    high: float
    cases: int

    def to_dict(self) -> dict[str, Any]:
        bounds = {"value": self.value, "low": self.low, "high": self.high}
        return {**{key: rounded(value) for key, value in bounds.items()}, "cases": self.cases}


def rate_of(scores: Sequence[float]) -> Rate | None:
    """From each case's score between 0 and 1. Scores inside that range only make it cautious."""
    if not scores:
        return None
    share, count = fmean(scores), len(scores)
    pull = _Z**2 / count
    middle = (share + pull / 2) / (1 + pull)
    margin = _Z * sqrt((share * (1 - share) + pull / 4) / count) / (1 + pull)
    return Rate(share, max(0.0, middle - margin), min(1.0, middle + margin), count)


@dataclass(frozen=True)
class Lift:
    """The mean difference in pass rate between two arms, on the cases that both have."""

    value: float
    low: float
    high: float
    cases: int
    mean_square: float  # of the differences

    @property
    def verdict(self) -> Verdict:
        return _verdict(self.low, self.high)

    @property
    def cases_needed(self) -> int | None:
        """To settle an inconclusive result, if more cases went like these."""
        more = (
            range(self.cases + 1, _MOST_CASES_TO_ADVISE) if self.verdict == "inconclusive" else ()
        )
        for count in more:
            if _verdict(*_interval(self.value, self.mean_square, count)) != "inconclusive":
                return count
        return None

    def to_dict(self) -> dict[str, Any]:
        return {
            **Rate(self.value, self.low, self.high, self.cases).to_dict(),
            "verdict": self.verdict,
            "cases_needed": self.cases_needed,
        }


def lift_of(differences: Sequence[float]) -> Lift | None:
    if not differences:
        return None
    average, square = fmean(differences), fmean(each**2 for each in differences)
    return Lift(average, *_interval(average, square, len(differences)), len(differences), square)


def _verdict(low: float, high: float) -> Verdict:
    return "better" if low > 0 else "worse" if high < 0 else "inconclusive"


def _interval(average: float, square: float, count: int) -> tuple[float, float]:
    """A paired t interval, with one more case that is half a full win and half a full loss.

    Without that case, a few cases that happen to agree would give an interval of no width.
    """
    middle, margin = average * count / (count + 1), _margin(average, square, count)
    return max(-1.0, middle - margin), min(1.0, middle + margin)


def _margin(average: float, square: float, count: int) -> float:
    variance = (square * count + 1) / (count + 1) - (average * count / (count + 1)) ** 2
    return t_quantile(count) * sqrt(variance / count)


@dataclass(frozen=True)
class RunMean:
    """A pass rate or a lift on these very cases, and how far chance in the runs could move it."""

    value: float
    variances: Mapping[str, float]  # each case's part of the value's
    cases: int
    trials: int
    least: float  # that the value can be
    has_reruns: bool

    @property
    def error(self) -> float:
        return sqrt(sum(self.variances.values()))

    @property
    def _margin(self) -> float:
        return max(t_quantile(self.trials), _Z_AFTER_RERUNS * self.has_reruns) * self.error

    @property
    def low(self) -> float:
        return max(self.least, self.value - self._margin)

    @property
    def high(self) -> float:
        return min(1.0, self.value + self._margin)

    @property
    def verdict(self) -> Verdict:
        return _verdict(self.low, self.high)

    def to_dict(self) -> dict[str, Any]:
        bounds = Rate(self.value, self.low, self.high, self.cases).to_dict()
        return {**bounds, "trials": self.trials, "verdict": self.verdict}


def rate_on_cases(scores: Scores, has_reruns: bool = False) -> RunMean:
    """Of one case or more."""
    count = len(scores)
    squares = {
        case: sum(r * r for r in runs) - sum(runs) ** 2 / len(runs) for case, runs in scores.items()
    }
    # A few runs that agree must not look certain. So the arm has imagined runs that vary as much
    # as any can, and each case has some that vary as the arm's do.
    degrees = sum(map(len, scores.values())) - count
    pooled = (sum(squares.values()) + _ARM_RUNS * _GREATEST_VARIANCE) / (degrees + _ARM_RUNS)
    variances = {
        case: (squares[case] + _CASE_RUNS * pooled)
        / (len(runs) - 1 + _CASE_RUNS)
        / len(runs)
        / count**2
        for case, runs in scores.items()
    }
    value = round(fmean(map(fmean, scores.values())), 10)
    return RunMean(value, variances, count, sum(map(len, scores.values())), 0.0, has_reruns)


def lift_on_cases(treated: Scores, control: Scores, has_reruns: bool = False) -> RunMean | None:
    """On the cases that both arms have."""
    cases = [case for case in treated if case in control]
    if not (wider := lift_of([fmean(treated[case]) - fmean(control[case]) for case in cases])):
        return None
    after, before = (rate_on_cases({c: arm[c] for c in cases}) for arm in (treated, control))
    variances = {case: after.variances[case] + before.variances[case] for case in cases}
    value = round(after.value - before.value, 10)
    if any(len(arm[case]) == 1 for arm in (treated, control) for case in cases):
        # One run says nothing of its own spread, but that between cases includes it.
        between = (_margin(wider.value, wider.mean_square, len(cases)) / _Z) ** 2
        scale = min(1, between / sum(variances.values()))
        variances = {case: variance * scale for case, variance in variances.items()}
    return RunMean(value, variances, len(cases), after.trials + before.trials, -1.0, has_reruns)
