"""What a search reports as it goes."""

from dataclasses import dataclass
from typing import Any, Literal

from skill_eval.evals.statistics import rounded
from skill_eval.improve.edits import Edit

Strategy = Literal["add_example", "add_constraint", "restructure", "add_edge_case"]
Decision = Literal[
    "kept",
    "reverted",  # it was measured, and scored no higher
    "rejected",  # it was never run
    "undecided",  # trials that gave no answer could have turned it either way
    "no_edit",  # the analyst or the mutator gave nothing usable
]
Ending = Literal["target", "max_rounds", "max_cost", "no_failures", "stalled", "stopped", "failed"]

ENDINGS: dict[Ending, str] = {
    "target": "the target was reached",
    "max_rounds": "the last round was reached",
    "max_cost": "another round would leave too little of --max-cost for the test",
    "no_failures": "no training case fails, so there is nothing to learn from",
    "stalled": "three rounds in a row gave no new edit that could be judged",
    "stopped": "the run was stopped",
}


@dataclass(frozen=True)
class OriginalScores:
    """The original's scores. With no validation cases, `score` is that of the training cases."""

    score: float
    training: float | None
    cases: dict[str, int]  # in each split, near-duplicates counted once
    warning: str = ""  # for the user to see before the rounds are paid for

    def to_dict(self) -> dict[str, Any]:
        scores = {"score": rounded(self.score), "training": rounded(self.training)}
        return {**scores, "cases": self.cases}


@dataclass(frozen=True, kw_only=True)
class Round:
    number: int
    decision: Decision
    why: str  # it was kept, or not
    best: float  # the score to beat, after this round
    strategy: Strategy | None = None
    reason: str = ""  # the analyst's cause of the failures
    summary: str = ""  # of the edit, by the mutator
    edit: Edit | None = None
    diff: str = ""
    score: float | None = None  # None if the edit was not measured
    training: float | None = None  # of the version that was edited

    @property
    def kept(self) -> bool:
        return self.decision == "kept"

    @property
    def has_failed(self) -> bool:
        """Whether a model kept it from saying anything about the skill."""
        return self.decision in ("undecided", "no_edit")

    def to_dict(self) -> dict[str, Any]:
        return {
            "round": self.number,
            "decision": self.decision,
            "why": self.why,
            "strategy": self.strategy,
            "reason": self.reason,
            "summary": self.summary,
            "diff": self.diff,
            "score": rounded(self.score),
            "best": rounded(self.best),
            "training": rounded(self.training),
        }
