"""The trials of a skill's versions: loaded for a case, or offered for a trigger query."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from skill_eval.agents.protocol import Model
from skill_eval.agents.staging import SkillCopy
from skill_eval.evals.cases import Query
from skill_eval.evals.kinds.trigger import trigger_trials
from skill_eval.evals.runner.plan import repeats
from skill_eval.evals.trials import Arm, Trial
from skill_eval.improve.splitting.splits import Item

Versions = Mapping[str, SkillCopy | None]  # by the name of the arm; None is no skill


@dataclass(frozen=True)
class Executor:
    model: Model
    runs: int = 1
    tunes_description: bool = False
    rivals: Sequence[SkillCopy] = ()

    def trials(self, versions: Versions, items: Sequence[Item]) -> list[Trial]:
        """Arms of a case are neighbours, so that a stop leaves pairs."""
        return [
            self._trial(item, arm, skill, index)
            for index in repeats(self.runs)
            for item in items
            for arm, skill in versions.items()
        ]

    def _trial(self, item: Item, arm: str, skill: SkillCopy | None, index: int) -> Trial:
        if item.should_trigger is None or skill is None:
            return Trial(item.case, Arm(arm, loaded=(skill,) if skill else ()), self.model, index)
        query = Query(item.case.prompt, item.should_trigger)
        (trial,) = trigger_trials([query], skill, self.rivals, [self.model], 1)
        case = replace(trial.case, id=item.case.id)
        return replace(trial, case=case, arm=replace(trial.arm, name=arm), run_index=index)
