"""A fixed set of trials, known to be sound before any of them is paid for."""

from collections import Counter
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from skill_eval.base.errors import ConfigError, SkillEvalError
from skill_eval.evals.cases import Case
from skill_eval.evals.masking import Masks
from skill_eval.evals.options import Setup
from skill_eval.evals.records.journal import resumable
from skill_eval.evals.records.record import Header, Run, SkillInfo, read_run, to_json
from skill_eval.evals.runner.budget import Budget, OverBudgetError
from skill_eval.evals.runner.grading import JUDGE_INSTRUCTIONS
from skill_eval.evals.runner.trial_runner import OnProgress, TrialRunner, open_runner
from skill_eval.evals.trials import Arm, Trial, TrialResult, digest_of

_MOST_RUNS = 10_000  # every trial is planned in memory first


def repeats(runs: int) -> range:
    if not 1 <= runs <= _MOST_RUNS:
        raise ConfigError(f"The number of runs is {runs}, but must be from 1 to {_MOST_RUNS:,}.")
    return range(runs)


def cross(setup: Setup, cases: Sequence[Case], arms: Sequence[Arm], runs: int) -> list[Trial]:
    """Arms of a case are neighbours, so that they meet the same load, and a stop leaves pairs."""
    return [
        Trial(case, arm, model, index)
        for index in repeats(runs)
        for case in cases
        for model in setup.models
        for arm in arms
    ]


class Reruns(NamedTuple):
    """Further trials, which depend on how the earlier ones went."""

    after: Callable[[Sequence[TrialResult]], Sequence[Trial]]  # none, once there are enough
    most: int


@dataclass(frozen=True)
class Plan:
    kind: str
    setup: Setup
    trials: Sequence[Trial]
    skills: Sequence[SkillInfo]
    tests_path: str | None = None
    notes: Sequence[str] = ()
    details: Mapping[str, Any] = field(default_factory=dict)
    # Recorded beside `details`. These change no trial, so they are no bar to resuming.
    context: Mapping[str, Any] = field(default_factory=dict)
    reruns: Reruns | None = None
    is_shared: bool = False  # the plans of other skills may have some of the same trials

    @cached_property
    def cases(self) -> list[Case]:
        return list({trial.case.id: trial.case for trial in self.trials}.values())

    @cached_property
    def masks(self) -> Masks:
        arms = {trial.arm.identity: trial.arm for trial in self.trials}.values()
        skills = (skill for arm in arms for skill in (*arm.loaded, *arm.offered))
        return Masks(self.setup.options.api_key, skills, self.cases)

    @cached_property
    def header(self) -> Header:
        setup = self.setup
        judge = setup.judge if any(case.needs_judge for case in self.cases) else None
        grading = [[case.expected_output, *map(to_json, case.checks)] for case in self.cases]
        trials, details = [trial.id for trial in self.trials], dict(self.details)
        fingerprints = [skill.fingerprint for skill in self.skills]
        conditions = digest_of(setup.conditions, fingerprints, details)
        return Header(
            kind=self.kind,
            signature=digest_of(
                trials, grading, judge and [judge.id, JUDGE_INSTRUCTIONS], conditions
            ),
            conditions=conditions,
            agent=setup.agent,
            models=setup.models,
            judge=judge,
            shell=setup.shell,
            skills=tuple(self.skills),
            tests_path=self.tests_path,
            runs=1 + max(trial.run_index for trial in self.trials),
            notes=tuple(dict.fromkeys((*setup.config.notes, *self.notes))),
            details={**details, **self.context},
        )

    def count_earlier(self, budget: Budget) -> None:
        """For plans that share a budget: one must not spend what another already has."""
        setup = self.setup
        if setup.options.resume and (folder := resumable(self.header, setup.runs_dir)):
            with suppress(SkillEvalError):  # running it says what is wrong
                budget.include(read_run(folder))

    def can_borrow_from(self, other: "Plan") -> bool:
        """Skills that are offered together ask the same thing, if they have a test in common."""
        mine, theirs = (
            (each.kind, each.setup.conditions, each.setup.models) for each in (self, other)
        )
        return self.is_shared and other.is_shared and mine == theirs

    async def run(
        self,
        on_progress: OnProgress | None = None,
        budget: Budget | None = None,
        before_reruns: Callable[[Run], Awaitable[None]] | None = None,
        lenders: Sequence[Run] = (),
    ) -> Run:
        header = self.header
        judges = [header.judge] if header.judge else []
        async with open_runner(
            self.setup,
            header,
            self.masks,
            tested=header.models,
            others=judges,
            on_progress=on_progress,
            budget=budget,
        ) as runner:
            if self.context:  # a resumed record has that of its earlier run
                runner.journal.update(details=header.details)
            runner.peers = lenders
            results = await runner.run_trials(self.trials)
            if self.reruns:
                if before_reruns and _next_reruns(self.reruns, results):
                    await before_reruns(runner.run)
                await _rerun(runner, self.reruns, results)
        return runner.run


def _next_reruns(reruns: Reruns, results: Sequence[TrialResult]) -> Sequence[Trial]:
    return reruns.after(results) if all(each.score is not None for each in results) else ()


async def _rerun(runner: TrialRunner, reruns: Reruns, results: list[TrialResult]) -> None:
    """They are made if the budget allows, so its end is no error. An error in a trial is one."""
    with suppress(OverBudgetError):
        while trials := _next_reruns(reruns, results):
            label = f"{runner.run.header.kind}, reruns after {len(results)} trials"
            results += await runner.run_trials(trials, label)
    recorded, settled = runner.run.trials.values(), {each.id for each in results}
    arms = {each.arm for each in results}
    scored = Counter((each.case_id, each.run_index) for each in recorded if not each.error)
    left_out = tuple(
        each.id
        for each in recorded
        if each.id not in settled and scored[each.case_id, each.run_index] < len(arms)
    )
    runner.journal.update(left_out=left_out, planned=len(recorded) - len(left_out))
