"""The trial runner. Every command that calls a model is a plan over this."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import aclosing, asynccontextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel

from skill_eval.agents.protocol import AgentError, Model, Task, Transcript, Usage
from skill_eval.agents.staging import stage
from skill_eval.evals import structured
from skill_eval.evals.budget import OverBudgetError, RunStoppedError
from skill_eval.evals.calls import TRIAL, Agents, Answer, Caller
from skill_eval.evals.cases import Case
from skill_eval.evals.checks.results import Work
from skill_eval.evals.grading import Grader, restored_work
from skill_eval.evals.journal import Journal, open_journal
from skill_eval.evals.masking import Masks
from skill_eval.evals.options import Setup
from skill_eval.evals.record import Header, Reply, Run, to_json, total_cost
from skill_eval.evals.trials import DEFAULT_TIMEOUT, Failure, Trial, TrialResult, digest_of
from skill_eval.evals.workspace import collect_produced, throwaway_workspace

T = TypeVar("T")
Shape = TypeVar("Shape", bound=BaseModel)

_CUT_SHORT = {
    "turn_limit": "the agent used all of its turns without answering",
    "token_limit": "the answer was cut off at the token limit. Raise --max-tokens.",
}


@dataclass(frozen=True)
class Progress:
    label: str
    done: int
    total: int
    errors: int
    spent_usd: float


OnProgress = Callable[[Progress], None]


class Session:
    """Nothing that the record already holds is paid for again, which is all that resuming is."""

    def __init__(
        self, setup: Setup, agents: Agents, journal: Journal, on_progress: OnProgress | None
    ) -> None:
        self.setup = setup
        self.journal = journal
        self._caller = Caller(setup, agents, journal)
        self._grader = Grader(self._caller, journal)
        self._on_progress = on_progress
        self._planned: set[str] = set()

    @property
    def run(self) -> Run:
        return self.journal.run

    async def run_trials(self, trials: Sequence[Trial], label: str = "") -> list[TrialResult]:
        """A result for each trial, in order. Raises RunStoppedError if the run must end."""
        for case in {trial.case.id: trial.case for trial in trials}.values():
            self.journal.add_case(case)
        self._planned.update(trial.id for trial in trials)
        self.journal.update(planned=len(self._planned))
        return await self._each(trials, self._settle, label or self.run.header.kind)

    async def regrade(self, old: Run, cases: Mapping[str, Case]) -> None:
        """Grade another run's answers into this one."""

        async def regrade_one(result: TrialResult) -> TrialResult:
            if result.transcript is None:
                return self.journal.add(result)
            for name in filter(None, result.files.values()):
                self.journal.keep(old.blob(name))
            case = cases[result.case_id]
            # What was masked cannot be looked at again, so a check that has seen it stands.
            seen = [each for each in result.checks if result.is_altered and each.method != "llm"]
            with restored_work(old, result, case.files) as work:
                return await self._grader.grade(result, case, work, settled=seen)

        for case in cases.values():
            self.journal.add_case(case)
        self.journal.update(planned=old.header.planned)
        results = [result for result in old.results if result.case_id in cases]
        await self._each(results, regrade_one, "regrade")

    async def ask(
        self,
        question: structured.Question,
        shape: type[Shape],
        verify: Callable[[Shape], object] = lambda _: None,
    ) -> Shape:
        """A reply in a given shape. Secrets are masked on the way out and on the way back."""
        question = replace(question, prompt=self.journal.masks(question.prompt))
        reply_id = digest_of(question.purpose, question.model.id, question.system, question.prompt)
        if reply_id not in self.run.replies:
            value = await structured.ask(self._caller, question, shape, verify)
            self.journal.add(Reply(reply_id, question.purpose, value.model_dump(mode="json")))
        return shape.model_validate(self.run.replies[reply_id].value)

    async def _each(
        self, items: Sequence[T], handle: Callable[[T], Awaitable[TrialResult]], label: str
    ) -> list[TrialResult]:
        results: dict[int, TrialResult] = {}
        queue, errors = enumerate(items), 0

        def report() -> None:
            if self._on_progress:
                spent = self._caller.budget.spent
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
        if len(results) < len(items) and self._caller.stop:
            raise self._caller.stop
        return [results[index] for index in range(len(items))]

    async def _settle(self, trial: Trial) -> TrialResult:
        earlier = self.run.trials.get(trial.id)
        if earlier and not earlier.error:
            return earlier
        if earlier and earlier.transcript:  # only its grading is missing
            with restored_work(self.run, earlier, trial.case.files) as work:
                grade = self._grader.grade
                return await grade(earlier, trial.case, work, trial.checks, earlier.checks)
        blank = TrialResult(
            trial.id, trial.case.id, trial.arm.name, trial.model.name, trial.run_index
        )
        try:
            if trial.arm.solver:  # its calls are retried singly, so that none is paid for twice
                return await self._attempt(trial, blank, True)
            return await self._caller.retrying(partial(self._attempt, trial, blank))
        except AgentError as error:
            return self.journal.add(replace(blank, error=Failure(error.kind, str(error))))

    async def _attempt(self, trial: Trial, blank: TrialResult, is_last: bool) -> TrialResult:
        with throwaway_workspace(trial.case.files) as workspace:
            answer = await self._solve(trial, self._task(trial, workspace), is_last)
            produced = collect_produced(workspace, trial.case.files)
            work = Work(answer.transcript, workspace, tuple(produced))
            result = self._ungraded(blank, answer, produced)
            return await self._grader.grade(result, trial.case, work, trial.checks)

    def _task(self, trial: Trial, workspace: Path) -> Task:
        case, arm = trial.case, trial.arm
        loaded, offered = (
            tuple(stage(skill, workspace.parent, self.setup.shell) for skill in skills)
            for skills in (arm.loaded, arm.offered)
        )
        return Task(
            case.prompt,
            workspace,
            loaded,
            offered,
            case.system,
            stop_on_activation=arm.choice_only,
            max_turns=case.max_turns or Task.max_turns,
            max_tokens=self.setup.options.max_tokens,
        )

    async def _solve(self, trial: Trial, task: Task, is_last: bool) -> Answer:
        answers: list[Answer] = []

        async def attempt(step: Task, is_last: bool) -> Transcript:
            timeout = trial.case.timeout or DEFAULT_TIMEOUT
            answers.append(await self._caller.call(trial.model, step, TRIAL, timeout, is_last))
            return answers[-1].transcript

        if trial.arm.solver:
            retrying = self._caller.retrying
            transcript = await trial.arm.solver(lambda step: retrying(partial(attempt, step)), task)
        else:
            transcript = await attempt(task, is_last)
            if transcript.ending != "answered" and not trial.arm.choice_only:
                raise AgentError("limit", _CUT_SHORT[transcript.ending])
        # A solver's trial has spent what all of its calls did.
        steps = [answer.transcript for answer in answers]
        usage = sum((step.usage for step in steps), Usage())
        cost = total_cost(step.cost_usd for step in steps)
        seconds = sum(answer.seconds for answer in answers)
        return Answer(replace(transcript, usage=usage, cost_usd=cost), seconds)

    def _ungraded(
        self, blank: TrialResult, answer: Answer, produced: Mapping[str, bytes | None]
    ) -> TrialResult:
        journal = self.journal
        transcript = journal.masked(answer.transcript)
        kept = {
            path: journal.masks.file(data) for path, data in produced.items() if data is not None
        }
        return replace(
            blank,
            transcript=transcript,
            seconds=answer.seconds,
            files={path: journal.keep(kept[path]) if path in kept else None for path in produced},
            is_altered=kept != produced or to_json(transcript) != to_json(answer.transcript),
        )


@asynccontextmanager
async def open_session(
    setup: Setup,
    header: Header,
    *,
    tested: Iterable[Model],
    others: Iterable[Model] = (),
    on_progress: OnProgress | None = None,
) -> AsyncIterator[Session]:
    """A stop ends the block quietly, and the run's header says why. `others` judge or write."""
    options = setup.options
    async with aclosing(Agents(setup)) as agents:
        agents.prepare(tested, others)
        folder = setup.runs_dir if options.log_runs else None
        with open_journal(header, folder, Masks(options.api_key), resume=options.resume) as journal:
            try:
                yield Session(setup, agents, journal, on_progress)
            except RunStoppedError as stop:
                journal.update(state="stopped", stop_reason=str(stop))
            else:
                journal.update(state="finished")
