"""Which of two skills does better on the same cases?"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from skill_eval.evals.arms import ArmSummary, arm_of, lift_between, ratio
from skill_eval.evals.kinds.outcome import Outcome, lifts_dict
from skill_eval.evals.options import Setup
from skill_eval.evals.runner.plan import Plan, cross
from skill_eval.evals.statistics import Lift, RunMean, lift_on_cases, rounded
from skill_eval.evals.subject import Subject
from skill_eval.evals.suites import read_cases
from skill_eval.evals.trials import Arm

SIDES = ("skill_a", "skill_b")

_CLEARLY_CHEAPER = 1.05


def plan_compare(a: Subject, b: Subject, setup: Setup, evals: str | None, runs: int) -> Plan:
    suite = read_cases(a.root, evals).ready(setup.shell)
    arms, skills, notes = [], [], list(suite.notes)
    for side, subject in zip(SIDES, (a, b), strict=True):
        copy, about = subject.admit(setup, suite.sources)
        arms.append(Arm(side, loaded=(copy,)))
        skills.append(subject.info(copy))
        notes += about
    if skills[0].fingerprint == skills[1].fingerprint:
        notes.append("The two skills are identical, so any difference is chance.")
    return Plan("compare", setup, cross(setup, suite.cases, arms, runs), skills, suite.path, notes)


def tokens_per_pass(arm: ArmSummary) -> float | None:
    return ratio(arm.total_tokens, arm.checks_passed)


@dataclass(frozen=True)
class CompareResult(Outcome):
    @cached_property
    def arms(self) -> list[ArmSummary]:
        return [arm_of(self.run.results, side) for side in SIDES]

    @cached_property
    def lift(self) -> Lift | None:
        """Of B over A."""
        return lift_between(self.arms[1], self.arms[0])

    @cached_property
    def lift_on_these_cases(self) -> RunMean | None:
        return lift_on_cases(self.arms[1].scores_by_case, self.arms[0].scores_by_case)

    @property
    def winner_side(self) -> str | None:
        """By pass rate, and by tokens only between equals. None if the run has no verdict."""
        if not self.run.is_complete:
            return None
        first, second = (arm.pass_rate or 0 for arm in self.arms)
        if first != second:
            return SIDES[second > first]
        # With the cache, where Claude Code puts nearly all of a skill.
        spent = ratio(*(ratio(arm.tokens_with_cache, arm.checks_passed) for arm in self.arms))
        if not spent or max(spent, 1 / spent) <= _CLEARLY_CHEAPER:
            return "tie"
        return SIDES[spent > 1]

    @property
    def winner(self) -> str | None:
        side = self.winner_side
        return self.run.header.skills[SIDES.index(side)].name if side in SIDES else side

    def to_dict(self) -> dict[str, Any]:
        run, (a, b) = self.run, self.run.header.skills
        sides = dict(zip(SIDES, self.arms, strict=True))
        efficiency = ratio(tokens_per_pass(self.arms[1]), tokens_per_pass(self.arms[0]))
        return {
            "format_version": run.header.format_version,
            "skill_a_name": a.name,
            "skill_a_path": a.path,
            "skill_b_name": b.name,
            "skill_b_path": b.path,
            "winner": self.winner,
            "winner_side": self.winner_side,
            **self.common_dict(),
            "eval_count": len(run.cases),
            "runs_per_eval": run.header.runs,
            **lifts_dict(self.lift, self.lift_on_these_cases),
            "summary": {
                **{side: _totals(arm) for side, arm in sides.items()},
                "token_efficiency_ratio": rounded(efficiency),
                "estimated_cost": self.cost_in_all(),
            },
            "per_eval": [
                {
                    "eval_id": name,
                    **{side: _means(arm.of_case(name)) for side, arm in sides.items()},
                }
                for name in run.cases
            ],
        }


def _means(arm: ArmSummary) -> dict[str, Any]:
    return {
        "mean_pass_rate": rounded(arm.pass_rate),
        "mean_total_tokens": rounded(arm.total_tokens, 1),
        "mean_tool_calls": rounded(arm.tool_calls, 1),
        "mean_assertions_passed": rounded(ratio(arm.checks_passed, len(arm.scored))),
    }


def _totals(arm: ArmSummary) -> dict[str, Any]:
    return {
        "mean_pass_rate": rounded(arm.pass_rate),
        "mean_total_tokens": rounded(arm.total_tokens, 1),
        "total_assertions_passed": arm.checks_passed,
        "tokens_per_passing_assertion": rounded(tokens_per_pass(arm), 1),
    }
