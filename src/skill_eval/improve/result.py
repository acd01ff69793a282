"""What a search came to, and what the held-out cases say of it."""

from abc import abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from skill_eval.agents.staging import SkillCopy
from skill_eval.evals.arms import ArmSummary, arm_of
from skill_eval.evals.kinds.outcome import Outcome
from skill_eval.evals.masking import Masks
from skill_eval.evals.statistics import Lift, Rate, lift_of, rate_of, rounded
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
        """None unless the whole test has been run."""
        old, new = self.before.case_means, self.after.case_means
        gains = {case_id: new[case_id] - old[case_id] for case_id in new if case_id in old}
        return lift_of(self.splits.test.means(gains)) if self.is_finished else None

    def rate(self, arm: ArmSummary) -> Rate | None:
        return rate_of(self.splits.test.means(arm.case_means)) if self.lift else None

    @property
    def verdict(self) -> Verdict:
        lift = self.lift
        if self.is_finished and self.is_unchanged:
            return "no_proven_gain"
        if lift and lift.verdict != "inconclusive":
            return "proven_gain" if lift.verdict == "better" else "worse"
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
    def scenario_count(self) -> int | None:
        """How many scenarios the test cases stand for, if any case is a variation."""
        is_varied = any(i.scenario != i.case.id for group in self.splits.groups for i in group)
        return len({item.scenario for item in self.splits.test.items}) if is_varied else None

    def to_dict(self) -> dict[str, Any]:
        rates = {name: self.rate(arm) for name, arm in self.arms.items()}
        test = {arm: rate and rate.to_dict() for arm, rate in rates.items()}
        return {
            "format_version": self.run.header.format_version,
            "skill_name": self.masks(self.best.name),
            "verdict": self.verdict,
            **self.common_dict(),
            "test": self.lift and {"lift": self.lift.to_dict(), **test},
            "ended_by": self.ending if self.original_scores else None,
            "baseline": self.original_scores and self.original_scores.to_dict(),
            "rounds": [each.to_dict() for each in self.rounds],
            "cases": self.masks(self._cases()),
            "total_cost": rounded(self.run.cost_usd, 6),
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
