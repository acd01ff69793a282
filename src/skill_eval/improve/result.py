"""What a search came to, and what the held-out cases say of it."""

from abc import abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from skill_eval.agents.staging import SkillCopy
from skill_eval.evals.arms import ArmSummary, arm_of
from skill_eval.evals.kinds.outcome import Outcome, lifts_dict
from skill_eval.evals.masking import Masks
from skill_eval.evals.statistics import (
    Lift,
    Rate,
    RunMean,
    lift_of,
    lift_on_cases,
    rate_of,
    rounded,
)
from skill_eval.improve.search.rounds import Ending, OriginalScores, Round
from skill_eval.improve.splitting.splits import Splits

ORIGINAL = "original"  # the arm of the skill that the user gave

Verdict = Literal["proven_gain", "no_proven_gain", "worse", "unconfirmed"]

ENOUGH_TEST_CASES = 15  # with fewer, even a gain of a third may not show


@dataclass(frozen=True)
class Searched(Outcome):
    best: SkillCopy  # not masked, and not disarmed
    splits: Splits
    original_scores: OriginalScores | None
    rounds: tuple[Round, ...]
    ending: Ending
    masks: Masks

    @property
    @abstractmethod
    def arm_names(self) -> tuple[str, ...]:
        """Of the test. The lift is that of the last over the one before it."""

    @cached_property
    def arms(self) -> dict[str, ArmSummary]:
        return {name: arm_of(self.run.results, name) for name in self.arm_names}

    @property
    def before(self) -> ArmSummary:
        return self.arms[self.arm_names[-2]]

    @property
    def after(self) -> ArmSummary:
        return self.arms[self.arm_names[-1]]

    @property
    @abstractmethod
    def is_unchanged(self) -> bool:
        """Whether the best version is the one that the user gave."""

    @property
    def kept(self) -> list[Round]:
        return [each for each in self.rounds if each.kept]

    @property
    def test_errors(self) -> int:
        return sum(each.error is not None for arm in self.arms.values() for each in arm.results)

    @property
    def is_finished(self) -> bool:
        """A failed trial in a round decided nothing, but one in the test leaves it unfinished."""
        return self.run.header.state == "finished" and not self.test_errors

    @cached_property
    def lift(self) -> Lift | None:
        """On requests like the test's scenarios. None unless the whole test has been run."""
        old, new = self.before.case_means, self.after.case_means
        gains = {case_id: new[case_id] - old[case_id] for case_id in new if case_id in old}
        return lift_of(self.splits.test.scenario_means(gains)) if self.is_finished else None

    @cached_property
    def lift_on_these_cases(self) -> RunMean | None:
        scores = self.after.scores_by_case, self.before.scores_by_case
        return lift_on_cases(*scores) if self.lift else None

    def rate(self, arm: ArmSummary) -> Rate | None:
        return rate_of(self.splits.test.scenario_means(arm.case_means)) if self.lift else None

    @property
    def shown_worse_by(self) -> Lift | RunMean | None:
        """A gate needs no more than a drop on these cases."""
        lifts = self.lift, self.lift_on_these_cases
        return next((each for each in lifts if each and each.verdict == "worse"), None)

    @property
    def verdict(self) -> Verdict:
        lift = self.lift
        if self.is_finished and self.is_unchanged:
            return "no_proven_gain"
        if self.shown_worse_by:
            return "worse"
        if lift and lift.verdict == "better":
            return "proven_gain"
        return "no_proven_gain" if lift and lift.cases >= ENOUGH_TEST_CASES else "unconfirmed"

    @property
    def meets_gate(self) -> bool:
        return self.verdict != "worse"

    @property
    def problem(self) -> str | None:
        if self.is_finished or self.run.header.stop_reason:
            return self.run.header.stop_reason
        advice = " --resume tries those again." if self.run.folder else ""
        return f"The test has no result, as {self.test_errors} of its trials have no score.{advice}"

    @property
    def is_varied(self) -> bool:
        return any(i.scenario != i.case.id for group in self.splits.groups for i in group)

    @property
    def has_seen_scenarios(self) -> bool:
        """Whether the edits were made on other variations of the test's scenarios."""
        tested = {item.scenario for item in self.splits.test.items}
        return any(item.scenario in tested for item in self.splits.training.items)

    def to_dict(self) -> dict[str, Any]:
        rates = {name: self.rate(arm) for name, arm in self.arms.items()}
        test = {arm: rate and rate.to_dict() for arm, rate in rates.items()}
        return {
            "format_version": self.run.header.format_version,
            "skill_name": self.masks(self.best.name),
            "verdict": self.verdict,
            **self.common_dict(),
            "test": self.lift and {**lifts_dict(self.lift, self.lift_on_these_cases), **test},
            "ended_by": self.ending if self.original_scores else None,
            "baseline": self.original_scores and self.original_scores.to_dict(),
            "rounds": [each.to_dict() for each in self.rounds],
            "cases": self.masks(self._cases()),
            "total_cost": rounded(self.run.cost_usd, 6),
            "uncounted_cost": rounded(self.run.uncounted_usd, 6),
        }

    def _cases(self) -> list[dict[str, Any]]:
        return [
            {
                "id": item.case.id,
                "split": name,
                "scenario": item.scenario,
                "counted_with": group[0].case.id if item is not group[0] else None,
                "prompt": item.case.prompt,
                "checks": [check.text for check in item.case.checks],
                "should_trigger": item.should_trigger,
            }
            for name, split in self.splits.named.items()
            for group in split.groups
            for item in group
        ]
