"""95% intervals. The sample is the cases: repeats of a case are averaged before they get here."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean
from typing import Any, Literal

Verdict = Literal["better", "worse", "inconclusive"]

_Z = 1.959964
_T_FOR_FEW = (12.7062, 4.3027, 3.1824, 2.7764, 2.5706)
_MOST_CASES_TO_ADVISE = 2000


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
    middle = average * count / (count + 1)
    variance = (square * count + 1) / (count + 1) - middle**2
    margin = t_quantile(count) * sqrt(variance / count)
    return max(-1.0, middle - margin), min(1.0, middle + margin)
