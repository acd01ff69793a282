"""Whether an edit is kept, from the scores before and after it."""

from collections.abc import Sequence
from statistics import fmean

from skill_eval.evals.arms import ArmSummary
from skill_eval.improve.search.rounds import Decision
from skill_eval.improve.splitting.splits import Split


def _gain(split: Split, before: ArmSummary, after: ArmSummary, unscored: float) -> float | None:
    """On the cases that `before` has, if each failed trial of `after` had scored `unscored`."""

    def mean_of(case_id: str) -> float:
        scores: Sequence[float | None] = [each.score for each in after.of_case(case_id).results]
        return fmean(unscored if score is None else score for score in scores)

    gains = split.means({name: mean_of(name) - old for name, old in before.case_means.items()})
    return round(fmean(gains), 10) if gains else None


def decide(split: Split, before: ArmSummary, after: ArmSummary) -> Decision:
    """A decision must stand whatever the trials that gave no answer would have scored."""
    least, most = (_gain(split, before, after, unscored) for unscored in (0, 1))
    if least is None or most is None or not after.scored:
        return "undecided"
    return "kept" if least > 0 else "reverted" if most <= 0 else "undecided"


def reason_for(
    decision: Decision, name: str, split: Split, before: ArmSummary, after: ArmSummary
) -> str:
    if decision == "undecided":
        failed = after.error_count
        return f"{failed} of {len(after.results)} trials gave no answer, so it cannot be judged."
    shared = before.case_means.keys() & after.case_means.keys()
    old, new = (
        f"{fmean(split.means({k: arm.case_means[k] for k in shared}) or [0]):.0%}"
        for arm in (before, after)
    )
    if old == new and decision == "reverted":
        return f"{name} stayed at {old}."
    return f"{name} {'rose' if decision == 'kept' else 'fell'} from {old} to {new}."
