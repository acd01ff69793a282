"""The trial runner. Every command that calls a model is a plan over this."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import aclosing, asynccontextmanager, suppress
from dataclasses import dataclass, replace
from typing import TypeVar

from skill_eval.agents.protocol import Model
from skill_eval.evals.cases import Case
from skill_eval.evals.masking import Masks
from skill_eval.evals.options import Setup
from skill_eval.evals.records.journal import open_journal
from skill_eval.evals.records.record import Header, Run
from skill_eval.evals.runner.attempts import run_trial
from skill_eval.evals.runner.budget import (
    Budget,
    OverBudgetError,
    RunStoppedError,
    StopRequestedError,
)
from skill_eval.evals.runner.calls import Agents, Caller
from skill_eval.evals.runner.grading import grade_saved
from skill_eval.evals.trials import Trial, TrialResult
from skill_eval.facts.scan.masking import RUN_MASK

T = TypeVar("T")


@dataclass(frozen=True)
class Progress:
    label: str
    done: int
    total: int
    errors: int
    spent_usd: float


OnProgress = Callable[[Progress], None]


class TrialRunner:
    """Nothing that the record already holds is paid for again, which is all that resuming is."""

    def __init__(self, caller: Caller, on_progress: OnProgress | None) -> None:
        self.setup = caller.setup
        self.journal = caller.journal
        self.caller = caller
        self.peers: Sequence[Run] = ()  # those of the same command, which may lend too
        self._on_progress = on_progress
        self._planned = set(self.run.trials)

    @property
    def run(self) -> Run:
        return self.journal.run

    async def run_trials(
        self, trials: Sequence[Trial], label: str = "", after_each: Callable[[], None] | None = None
    ) -> list[TrialResult]:
        """A result for each trial, in order. Raises RunStoppedError if the run must end.

        So may `after_each`, which ends the trials that are under way.
        """

        async def settle(trial: Trial) -> TrialResult:
            result = await self._settle(trial)
            if after_each:
                after_each()
            return result

        for case in {trial.case.id: trial.case for trial in trials}.values():
            self.journal.add_case(case)
        self._planned.update(trial.id for trial in trials)
        self.journal.update(planned=len(self._planned))
        return await self._each(trials, settle, label or self.run.header.kind)

    async def regrade(self, old: Run, cases: Mapping[str, Case]) -> None:
        """Grade another run's answers into this one."""

        async def regrade_one(result: TrialResult) -> TrialResult:
            if result.transcript is None:
                return self.journal.add(result)
            return await grade_saved(self.caller, old, result, cases[result.case_id])

        for case in cases.values():
            self.journal.add_case(case)
        self.journal.update(planned=old.header.planned)
        results = [result for result in old.results if result.case_id in cases]
        await self._each(results, regrade_one, "regrade")

    async def _each(
        self, items: Sequence[T], handle: Callable[[T], Awaitable[TrialResult]], label: str
    ) -> list[TrialResult]:
        results: dict[int, TrialResult] = {}
        queue, errors = enumerate(items), 0

        def report() -> None:
            if self._on_progress:
                spent = self.caller.budget.spent
                self._on_progress(Progress(label, len(results), len(items), errors, spent))

        async def work() -> None:
            nonlocal errors
            with suppress(OverBudgetError):  # the other workers' calls are paid for
                for index, item in queue:
                    results[index] = await handle(item)
                    errors += results[index].error is not None
                    report()

        report()
        try:
            async with asyncio.TaskGroup() as workers:
                for _ in range(min(self.setup.options.jobs, len(items))):
                    workers.create_task(work())
        except BaseExceptionGroup as group:
            raise group.exceptions[0] from None
        if len(results) < len(items) and self.caller.stop:
            raise self.caller.stop
        return [results[index] for index in range(len(items))]

    async def _settle(self, trial: Trial) -> TrialResult:
        earlier = self.run.trials.get(trial.id)
        if earlier and not earlier.error:
            return earlier
        if earlier and earlier.transcript and _can_be_graded(earlier):
            return await grade_saved(self.caller, self.run, earlier, trial.case, trial.checks, True)
        for lender in (*self.journal.lenders, *self.peers):
            lent = lender.trials.get(trial.id)
            is_kept = lent and not lent.is_altered and (lender.folder or not lent.files)
            if lent and lent.transcript and is_kept:
                lent = replace(lent, borrowed_from=lent.borrowed_from or lender.header.id)
                is_settled = self._grades_alike(lender, trial)
                return await grade_saved(
                    self.caller, lender, lent, trial.case, trial.checks, is_settled
                )
        return await run_trial(self.caller, trial)

    def _grades_alike(self, lender: Run, trial: Trial) -> bool:
        mine, theirs = (
            (run.header.judge, run.cases.get(trial.case.id)) for run in (self.run, lender)
        )
        return any(lender is peer for peer in self.peers) and not trial.checks and mine == theirs


def _can_be_graded(result: TrialResult) -> bool:
    """An answer that is not saved whole can still go to the judge, who never sees secrets."""
    return not result.is_altered or (result.error is not None and result.error.kind == "judge")


@asynccontextmanager
async def open_runner(
    setup: Setup,
    header: Header,
    masks: Masks,
    *,
    tested: Iterable[Model],
    others: Iterable[Model] = (),
    on_progress: OnProgress | None = None,
    budget: Budget | None = None,
) -> AsyncIterator[TrialRunner]:
    """A stop ends the block quietly, and the run's header says why. `others` judge or write.

    Runs that are given the same `budget` share its limit.
    """
    options = setup.options
    budget = budget or Budget(options.max_cost)
    async with aclosing(Agents(setup)) as agents:
        agents.prepare(tested, others)
        folder = setup.runs_dir if options.log_runs else None
        with open_journal(
            header, folder, masks, resume=options.resume, resumed_id=options.resumed_id
        ) as journal:
            outside = RUN_MASK.get()
            RUN_MASK.set(masks)
            try:
                yield TrialRunner(Caller(setup, agents, journal, budget), on_progress)
            except RunStoppedError as stop:
                has_failed = not isinstance(stop, StopRequestedError | OverBudgetError)
                journal.update(state="stopped", stop_reason=str(stop), has_failed=has_failed)
            else:
                journal.update(state="finished")
            finally:
                RUN_MASK.set(outside)
