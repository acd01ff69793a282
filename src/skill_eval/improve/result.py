"""What a search came to, and what the held-out cases say of it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from skill_eval.agents.staging import SkillCopy
from skill_eval.evals.arms import ArmSummary, arm_of
from skill_eval.evals.kinds.outcome import Outcome, lifts_dict
from skill_eval.evals.masking import Masks
from skill_eval.evals.records.record import Run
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
from skill_eval.improve.search.stored import (
    SEALED,
    ending_in,
    original_scores_in,
    rounds_in,
    splits_in,
)
from skill_eval.improve.splitting.splits import Group, Item, Split, Splits, dealt
from skill_eval.improve.teacher import recall

ORIGINAL = "original"  # the arm of the skill that the user gave
OPTIMIZED = "optimized"

Verdict = Literal["proven_gain", "no_proven_gain", "worse", "unconfirmed"]
VersionName = Literal["improved", "unproven", "worse", "untested", "unchanged"]

ENOUGH_TEST_CASES = 15  # with fewer, even a gain of a third may not show

_VERSION_NAMES: dict[Verdict, VersionName] = {"proven_gain": "improved", "worse": "worse"}


@dataclass(frozen=True)
class Measured(Outcome):
    """The figures of a search, all of which its record holds."""

    splits: Splits
    original_scores: OriginalScores | None
    rounds: tuple[Round, ...]
    ending: Ending | None  # of the rounds, if they came to an end and the record says how

    @property
    def arm_names(self) -> tuple[str, ...]:
        """Of the test. The lift is that of the last over the one before it."""
        return ORIGINAL, OPTIMIZED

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
    def is_unchanged(self) -> bool:
        """Whether the best version is the one that the user gave."""
        return not self.kept

    @property
    def kept(self) -> list[Round]:
        return [each for each in self.rounds if each.kept]

    @property
    def test_errors(self) -> int:
        return sum(each.error is not None for arm in self.arms.values() for each in arm.results)

    @property
    def is_finished(self) -> bool:
        """A failed trial in a round decided nothing, but one in the test leaves it unfinished."""
        return self.run.header.state == "finished" and not (self.test_errors or self.run.not_run)

    @property
    def has_failed(self) -> bool:
        """Whether a model or a key kept it from finishing, and not the user or the budget."""
        header = self.run.header
        return header.has_failed or (header.state == "finished" and not self.is_finished)

    @property
    def ended_by(self) -> Ending | None:
        """What ended the rounds, which a test that fails after them does not change."""
        if self.run.header.state != "stopped" or (self.ending and recall(self.run, SEALED)):
            return self.ending
        return "failed" if self.has_failed else "stopped"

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
        return None if self.is_finished else super().problem

    @property
    def version_name(self) -> VersionName:
        """What the best version may be called."""
        if self.is_unchanged:
            return "unchanged"
        if not self.lift:
            return "untested"
        return _VERSION_NAMES.get(self.verdict, "unproven")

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
        header, tuned = self.run.header, {}
        if header.kind == "optimize":
            tuned = {"tuned": "description" if header.details["description"] else "instructions"}
        return {
            "format_version": header.format_version,
            "skill_name": header.skills[0].name,
            "skill_path": header.skills[0].path,
            **tuned,
            "verdict": self.verdict,
            **self.common_dict(),
            "test": self.lift and {**lifts_dict(self.lift, self.lift_on_these_cases), **test},
            "ended_by": self.ended_by if self.original_scores else None,
            "baseline": self.original_scores and self.original_scores.to_dict(),
            "rounds": [each.to_dict() for each in self.rounds],
            "cases": self._cases(),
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


@dataclass(frozen=True)
class Searched(Measured):
    """With the best version itself, which no record holds."""

    best: SkillCopy  # not masked, and not disarmed
    masks: Masks

    def to_dict(self) -> dict[str, Any]:
        shown = {"skill_name": self.best.name, "cases": self._cases()}
        return {**super().to_dict(), **self.masks(shown)}


def recorded_result(run: Run) -> Measured:
    """Of `optimize`, from its record alone, however far it has come."""
    scores = original_scores_in(run)
    splits = splits_in(run) or _splits_by_arm(run, scores)
    return Measured(run, splits, scores, tuple(rounds_in(run)), ending_in(run))


def _splits_by_arm(run: Run, scores: OriginalScores | None) -> Splits:
    """For a record that does not list them. Only the test's can be told from the rest."""
    tested = {result.case_id for result in run.results if result.arm == ORIGINAL}
    items = [Item(each.case, name.partition("~")[0]) for name, each in run.cases.items()]
    groups: list[Group] = [(item,) for item in items]
    if scores and len(groups) > sum(scores.cases.values()):  # as near-duplicates were counted once
        groups = dealt(items, "", ["test"]).groups
    test = tuple(group for group in groups if group[0].case.id in tested)
    return Splits(Split(tuple(group for group in groups if group not in test)), test=Split(test))
