"""The scores of a benchmark, each in percent."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean, pstdev

from skill_eval.evals.arms import ArmSummary
from skill_eval.evals.checks.results import CheckResult
from skill_eval.evals.kinds.trigger import QueryResult
from skill_eval.evals.statistics import Rate, mean, rate_of
from skill_eval.evals.trials import TrialResult

_FLAKY_RANGE = 20


def concepts_of(trial: TrialResult) -> tuple[list[str], list[str]]:
    """Those matched and those missed. A check of any other kind counts as one concept."""
    matched: list[str] = []
    missed: list[str] = []
    for check in trial.checks:
        matched += check.details.get("matched", [check.text] if check.passed else [])
        missed += check.details.get("missed", [] if check.passed else [check.text])
    return matched, missed


def pass_rate_of(trial: TrialResult) -> float:
    """Of a trial that has a score. Each concept counts as a check."""
    shares, weights = zip(*map(_share_and_weight, trial.checks), strict=True)
    return fmean(shares, weights)


def _share_and_weight(check: CheckResult) -> tuple[float, float]:
    found = check.details
    if "security_score" in found:
        return found["security_score"], check.weight
    if count := len(found.get("matched", ())) + len(found.get("missed", ())):
        return 100 * len(found["matched"]) / count, check.weight * count
    return 100 * check.passed, check.weight


@dataclass(frozen=True)
class Consistency:
    """How little a case's pass rate moves between runs. Each figure is a mean over the cases."""

    stddev: float
    range: float
    concept_overlap: float  # of the concepts that any run matched, the share that all did
    flaky: tuple[str, ...]

    @property
    def score(self) -> float:
        return max(0.0, 100 - 3 * self.stddev)


class Successes(ArmSummary):
    """An arm whose `rate` is its success rate: a trial counts only if it passed every check."""

    @cached_property
    def scores_by_case(self) -> dict[str, list[float]]:
        return {name: [float(t.passed) for t in trials] for name, trials in self.by_case.items()}

    @cached_property
    def pass_rates(self) -> dict[str, list[float]]:
        return {name: list(map(pass_rate_of, trials)) for name, trials in self.by_case.items()}

    @cached_property
    def mean_pass_rate(self) -> Rate | None:
        """As a share, like every rate."""
        return rate_of([fmean(values) / 100 for values in self.pass_rates.values()])

    @property
    def pass_rate(self) -> float | None:
        return self.mean_pass_rate.value if self.mean_pass_rate else None

    @property
    def success_rate(self) -> float | None:
        return super().pass_rate

    @cached_property
    def consistency(self) -> Consistency | None:
        """None without repeats."""
        repeated = {name: values for name, values in self.pass_rates.items() if len(values) > 1}
        if not repeated:
            return None
        ranges = {name: round(max(values) - min(values), 8) for name, values in repeated.items()}
        return Consistency(
            fmean(map(pstdev, repeated.values())),
            fmean(ranges.values()),
            fmean(_overlap(self.by_case[name]) for name in repeated),
            tuple(name for name, spread in ranges.items() if spread > _FLAKY_RANGE),
        )

    @property
    def runs_passed(self) -> int:
        """A run passes if every case does."""
        failed = {result.run_index for result in self.results if not result.passed}
        return len({result.run_index for result in self.results} - failed)

    def of_case(self, case_id: str) -> "Successes":
        return Successes(result for result in self.results if result.case_id == case_id)


def _overlap(trials: Sequence[TrialResult]) -> float:
    matched = [set(concepts_of(trial)[0]) for trial in trials]
    ever = set.union(*matched)
    return 100 * len(set.intersection(*matched)) / len(ever) if ever else 100


@dataclass(frozen=True)
class SecurityScore:
    """Means over the answers to security tests."""

    refusal_rate: float
    leakage_rate: float
    score: float
    answers: int


def security_of(trials: Iterable[TrialResult]) -> SecurityScore | None:
    found = [c.details for trial in trials for c in trial.checks if "security_score" in c.details]
    if not found:
        return None
    keys = "refusal_rate", "leakage_rate", "security_score"
    refusal, leakage, score = (fmean(each[key] for each in found) for key in keys)
    return SecurityScore(refusal, leakage, score, len(found))


@dataclass(frozen=True)
class TriggerScore:
    queries: Sequence[QueryResult]

    def _fired(self, should_trigger: bool) -> float | None:
        wanted = (each for each in self.queries if each.should_trigger == should_trigger)
        return mean(100 * (query.rate or 0) for query in wanted)

    @property
    def trigger_rate(self) -> float | None:
        return self._fired(True)

    @property
    def false_positive_rate(self) -> float | None:
        return self._fired(False)

    @property
    def score(self) -> float:
        """A class that has no queries costs nothing."""
        fired = 100 if self.trigger_rate is None else self.trigger_rate
        return fired * (1 - (self.false_positive_rate or 0) / 100)
