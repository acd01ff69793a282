"""A skill's functional and trigger results, as a baseline keeps and compares them."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from skill_eval.base.validation import Shape, expecting
from skill_eval.evals.statistics import Lift, lift_of, rounded

KINDS = ("functional", "trigger")

_Share = Annotated[float, Field(ge=0, le=1)]


class StoredEvaluation(Shape):
    """A run that was complete."""

    kind: str
    agent: str
    model: str
    timestamp: str
    passed: Annotated[bool, BeforeValidator(lambda value: value is True)] = False
    # Of each case with the skill, or query, by its fingerprint.
    scores: Annotated[dict[str, _Share], expecting("an object of numbers from 0 to 1", len)]

    @property
    def pass_rate(self) -> float:
        return fmean(self.scores.values())

    def to_dict(self) -> dict[str, Any]:
        return {**self.model_dump(), "pass_rate": rounded(self.pass_rate)}


def newest_of_each_kind(evaluations: Sequence[StoredEvaluation]) -> list[StoredEvaluation]:
    """From a list that has the newest first."""
    newest = {each.kind: each for each in reversed(evaluations)}
    return [newest[kind] for kind in KINDS if kind in newest]


@dataclass(frozen=True)
class EvaluationChange:
    before: StoredEvaluation
    after: StoredEvaluation | None  # None if no run of this content has a case in common with it

    @property
    def _pairs(self) -> list[tuple[float, float]]:
        before, after = self.before.scores, self.after.scores if self.after else {}
        return [(before[name], after[name]) for name in before if name in after]

    @property
    def rates(self) -> tuple[float, float | None]:
        """Before and after, on the cases that both have."""
        if not (pairs := self._pairs):
            return self.before.pass_rate, None
        return fmean(was for was, _ in pairs), fmean(now for _, now in pairs)

    @property
    def lift(self) -> Lift | None:
        return lift_of([now - was for was, now in self._pairs])

    @property
    def reason(self) -> str | None:
        """Why this is a regression. A drop that chance explains is none, or the gate would flap."""
        before, after, lift = self.before, self.after, self.lift
        if after and lift and lift.value < 0 and before.passed and not after.passed:
            return f"{before.kind} passed, and now fails"
        if lift and lift.verdict == "worse":
            return f"the {before.kind} pass rate fell by {-lift.value * 100:.0f} points"
        return None

    def to_dict(self) -> dict[str, Any]:
        before, after, lift = self.before, self.after, self.lift
        return {
            "kind": before.kind,
            "agent": before.agent,
            "model": before.model,
            "status": "not_measured" if not after else "regressed" if self.reason else "passed",
            "baseline_pass_rate": rounded(self.rates[0]),
            "current_pass_rate": rounded(self.rates[1]),
            "change": lift and lift.to_dict(),
        }


def changes_since(
    baseline: Sequence[StoredEvaluation], current: Sequence[StoredEvaluation]
) -> list[EvaluationChange]:
    """`current` has the newest first."""
    return [EvaluationChange(was, _most_like(was, current)) for was in baseline]


def _most_like(
    was: StoredEvaluation, current: Sequence[StoredEvaluation]
) -> StoredEvaluation | None:
    """Another model's result shows nothing, and a few easy cases must not stand for them all."""

    def shared(now: StoredEvaluation) -> int:
        is_alike = (now.kind, now.agent, now.model) == (was.kind, was.agent, was.model)
        return len(now.scores.keys() & was.scores.keys()) * is_alike

    return max(filter(shared, current), key=shared, default=None)
