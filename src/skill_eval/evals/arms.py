"""What the trials of one arm add up to, and how two arms differ."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from statistics import fmean, stdev

from skill_eval.agents.protocol import Transcript
from skill_eval.evals.records.record import total_cost
from skill_eval.evals.statistics import Lift, Rate, lift_of, mean, rate_of
from skill_eval.evals.trials import TrialResult


class ArmSummary:
    """Over the trials that have a score. Each figure is None if there are none."""

    def __init__(self, results: Iterable[TrialResult]) -> None:
        self.results = list(results)
        self.scored = [result for result in self.results if result.score is not None]
        self.transcripts = [result.transcript for result in self.scored if result.transcript]

    @property
    def error_count(self) -> int:
        return len(self.results) - len(self.scored)

    @cached_property
    def by_case(self) -> dict[str, list[TrialResult]]:
        trials = defaultdict(list)
        for result in self.scored:
            trials[result.case_id].append(result)
        return dict(trials)

    @cached_property
    def scores_by_case(self) -> dict[str, list[float]]:
        return {name: [t.score or 0.0 for t in trials] for name, trials in self.by_case.items()}

    @cached_property
    def case_means(self) -> dict[str, float]:
        return {case_id: fmean(scores) for case_id, scores in self.scores_by_case.items()}

    @cached_property
    def rate(self) -> Rate | None:
        return rate_of(list(self.case_means.values()))

    @property
    def pass_rate(self) -> float | None:
        """Rounded, so that sums in another order cannot part two equal rates."""
        return round(self.rate.value, 10) if self.rate else None

    @property
    def stddev(self) -> float | None:
        scores = [score for scores in self.scores_by_case.values() for score in scores]
        return stdev(scores) if len(scores) > 1 else 0.0 if scores else None

    @property
    def checks_passed(self) -> int:
        return sum(check.passed for result in self.scored for check in result.checks)

    def _mean_count(self, count: Callable[[Transcript], int]) -> float | None:
        """None too if a server did not report its counts, since they would pass for zeros."""
        if any(each.details.get("usage_missing") for each in self.transcripts):
            return None
        return mean(map(count, self.transcripts))

    @property
    def input_tokens(self) -> float | None:
        return self._mean_count(lambda each: each.usage.input_tokens)

    @property
    def output_tokens(self) -> float | None:
        return self._mean_count(lambda each: each.usage.output_tokens)

    @property
    def total_tokens(self) -> float | None:
        return self._mean_count(lambda each: each.usage.total_tokens)

    @property
    def tokens_with_cache(self) -> float | None:
        """Servers cache unasked, so a skill that is read from the cache looks free without this."""
        return self._mean_count(lambda each: each.usage.tokens_with_cache)

    @property
    def input_with_cache(self) -> float | None:
        return difference(self.tokens_with_cache, self.output_tokens)

    @property
    def tool_calls(self) -> float | None:
        return mean(len(each.tool_calls) for each in self.transcripts)

    @property
    def seconds(self) -> float | None:
        return mean(result.seconds for result in self.scored)

    @property
    def cost_usd(self) -> float | None:
        """Of one answer."""
        total = total_cost(each.cost_usd for each in self.transcripts)
        return total / len(self.transcripts) if total is not None and self.transcripts else None

    def of_case(self, case_id: str) -> "ArmSummary":
        return ArmSummary(result for result in self.results if result.case_id == case_id)


def arm_of(results: Iterable[TrialResult], name: str) -> ArmSummary:
    return ArmSummary(result for result in results if result.arm == name)


def lift_between(treated: ArmSummary, control: ArmSummary) -> Lift | None:
    after, before = treated.case_means, control.case_means
    return lift_of([after[case_id] - before[case_id] for case_id in after if case_id in before])


def difference(after: float | None, before: float | None) -> float | None:
    return None if after is None or before is None else after - before


def ratio(above: float | None, below: float | None) -> float | None:
    return above / below if above is not None and below else None


def always_passing(*arms: ArmSummary) -> list[tuple[str, str]]:
    """The case and text of each check that passed every time in every arm, so shows no effect."""
    outcomes: dict[tuple[str, str], list[bool]] = defaultdict(list)
    for arm in arms:
        for result in arm.scored:
            for check in result.checks:
                outcomes[result.case_id, check.text].append(check.passed)
    return [
        (case_id, text)
        for (case_id, text), passed in outcomes.items()
        if all(passed) and all(case_id in arm.scores_by_case for arm in arms)
    ]
