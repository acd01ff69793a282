"""What a benchmark comes to: for each model, and between them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from skill_eval.evals.arms import ArmSummary, arm_of, lift_between
from skill_eval.evals.cases import Case
from skill_eval.evals.kinds.benchmark.scores import (
    SecurityScore,
    Successes,
    TriggerScore,
    security_of,
)
from skill_eval.evals.kinds.outcome import Outcome, Status, lifts_dict
from skill_eval.evals.kinds.trigger import OFFERED, query_results
from skill_eval.evals.records.record import Run
from skill_eval.evals.statistics import Lift, RunMean, lift_on_cases, rounded
from skill_eval.evals.trials import WITH_SKILL, WITHOUT_SKILL, TrialResult

_CLEAR_LIFT = 0.05
CLEAR_SAVINGS = 0.2


def cases_of(run: Run) -> list[Case]:
    """Without the trigger queries."""
    queries = run.header.details["should_trigger"]
    return [stored.case for name, stored in run.cases.items() if name not in queries]


@dataclass(frozen=True)
class ModelResult:
    """A model that lacks any score has no figures: those that it has would flatter or wrong it."""

    run: Run
    name: str

    @cached_property
    def trials(self) -> list[TrialResult]:
        return [result for result in self.run.results if result.model == self.name]

    @property
    def planned(self) -> int:
        return self.run.header.planned // len(self.run.header.models)

    @cached_property
    def unscored(self) -> int:
        return self.planned - sum(result.score is not None for result in self.trials)

    @property
    def is_complete(self) -> bool:
        return bool(self.trials) and not self.unscored

    def _counted(self, arm: str) -> list[TrialResult]:
        return arm_of(self.trials, arm).results if self.is_complete else []

    @cached_property
    def with_skill(self) -> Successes:
        return Successes(self._counted(WITH_SKILL))

    @cached_property
    def without_skill(self) -> Successes:
        return Successes(self._counted(WITHOUT_SKILL))

    @cached_property
    def lift(self) -> Lift | None:
        return lift_between(self.with_skill, self.without_skill)

    @cached_property
    def lift_on_these_cases(self) -> RunMean | None:
        return lift_on_cases(self.with_skill.scores_by_case, self.without_skill.scores_by_case)

    @property
    def token_savings(self) -> float | None:
        after, before = self.with_skill.tokens_with_cache, self.without_skill.tokens_with_cache
        if after is None or before is None:
            return None
        return round(1 - after / before, 10) if before else 0.0

    @property
    def is_beneficial(self) -> bool | None:
        if self.lift is None:
            return None
        lift, savings = round(self.lift.value, 10), self.token_savings
        if not 0 <= lift <= _CLEAR_LIFT:
            return lift > 0
        return None if savings is None else savings > CLEAR_SAVINGS

    @cached_property
    def security(self) -> SecurityScore | None:
        return security_of(self.with_skill.scored)

    @cached_property
    def trigger(self) -> TriggerScore | None:
        trials = self._counted(OFFERED)
        return TriggerScore(query_results(self.run, ArmSummary(trials))) if trials else None

    @cached_property
    def marks(self) -> dict[str, float]:
        """The percentages that are held to the pass mark, the main one first."""
        rate = self.with_skill.rate
        found = {
            "success rate": 100 * rate.value if rate else None,
            "security score": self.security.score if self.security else None,
            "trigger score": self.trigger.score if self.trigger else None,
        }
        return {name: round(value, 8) for name, value in found.items() if value is not None}

    @property
    def pass_mark(self) -> float:
        return float(self.run.header.details["pass_mark"])

    @property
    def shortfalls(self) -> dict[str, float]:
        return {name: value for name, value in self.marks.items() if value < self.pass_mark}

    @property
    def is_harmed(self) -> bool:
        """By more than chance."""
        return self.lift_on_these_cases is not None and self.lift_on_these_cases.verdict == "worse"

    @property
    def status(self) -> Status:
        """`passed` is good enough."""
        if not self.is_complete:
            return "error"
        return "failed" if self.shortfalls or self.is_harmed else "passed"

    @property
    def quality(self) -> float:
        """For a model that is complete."""
        return next(iter(self.marks.values()))

    @cached_property
    def cost_usd(self) -> float | None:
        """Of one answer with the skill, or of one query if there are only those."""
        arm = self.with_skill if self.with_skill.results else ArmSummary(self._counted(OFFERED))
        return rounded(arm.cost_usd, 12)


def _priced(models: Sequence[ModelResult]) -> list[tuple[float, float, ModelResult]]:
    """Each one's cost and quality, the cheapest first, and of equals the best."""
    found = [(each.cost_usd, each.quality, each) for each in models if each.cost_usd is not None]
    return sorted(found, key=lambda each: (each[0], -each[1]))


def cheapest_of(models: Sequence[ModelResult]) -> ModelResult | None:
    return next((model for _, _, model in _priced(models)), None)


@dataclass(frozen=True)
class BenchmarkResult(Outcome):
    @cached_property
    def models(self) -> list[ModelResult]:
        return [ModelResult(self.run, model.name) for model in self.run.header.models]

    @property
    def pass_mark(self) -> float:
        return self.models[0].pass_mark

    @property
    def good_enough(self) -> list[ModelResult]:
        return [model for model in self.models if model.status == "passed"]

    @property
    def meets_gate(self) -> bool:
        return bool(self.good_enough)

    @property
    def cheapest(self) -> ModelResult | None:
        """Of those that are good enough, and have a price."""
        return cheapest_of(self.good_enough)

    def is_on_frontier(self, model: ModelResult) -> bool | None:
        """Whether no other is as cheap and as good, and beats it in one. None without a cost."""
        if model.cost_usd is None:
            return None
        own = model.cost_usd, model.quality
        return not any(
            cost <= own[0] and quality >= own[1] and (cost, quality) != own
            for cost, quality, _ in _priced(self.models)
        )

    def to_dict(self) -> dict[str, Any]:
        header = self.run.header
        return {
            **self.skill_dict(),
            "case_count": len(cases_of(self.run)),
            "query_count": len(header.details["should_trigger"]),
            "runs": header.runs,
            "pass_mark": self.pass_mark,
            "cheapest_good_enough": self.cheapest and self.cheapest.name,
            "frontier": [model.name for model in self.models if self.is_on_frontier(model)],
            "total_cost": rounded(self.run.cost_usd, 6),
            "models": [self._model_dict(model) for model in self.models],
        }

    def _model_dict(self, model: ModelResult) -> dict[str, Any]:
        return {
            "model": model.name,
            "status": model.status,
            "on_frontier": self.is_on_frontier(model),
            "skill_lift": model.lift and rounded(model.lift.value),
            **lifts_dict(model.lift, model.lift_on_these_cases),
            "token_savings": rounded(model.token_savings),
            "is_beneficial": model.is_beneficial,
            "security_score": model.security and rounded(model.security.score, 2),
            "trigger_score": model.trigger and rounded(model.trigger.score, 2),
            WITH_SKILL: _arm_dict(model.with_skill),
            WITHOUT_SKILL: _arm_dict(model.without_skill),
        }


def _arm_dict(arm: Successes) -> dict[str, Any] | None:
    if not (arm.rate and arm.mean_pass_rate):
        return None
    percents = {name: [round(each, 2) for each in rates] for name, rates in arm.pass_rates.items()}
    return {
        "pass_rate": rounded(arm.rate.value),
        "pass_rate_interval": arm.rate.to_dict(),
        "runs_passed": arm.runs_passed,
        "accuracy": rounded(100 * arm.mean_pass_rate.value, 2),
        "mean_input_tokens": rounded(arm.input_tokens, 1),
        "mean_output_tokens": rounded(arm.output_tokens, 1),
        "mean_total_tokens": rounded(arm.total_tokens, 1),
        "mean_tokens_with_cache": rounded(arm.tokens_with_cache, 1),
        "mean_seconds": rounded(arm.seconds, 2),
        "mean_tool_calls": rounded(arm.tool_calls, 2),
        "mean_cost": rounded(arm.cost_usd, 6),
        "consistency": arm.consistency and rounded(arm.consistency.score, 2),
        "flaky_cases": arm.consistency and list(arm.consistency.flaky),
        "cases": [
            {"id": name, "pass_rate": rounded(rate), "accuracies": percents[name]}
            for name, rate in arm.case_means.items()
        ],
    }
