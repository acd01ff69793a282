"""Put one trial to its agent, in a fresh workspace for each attempt."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from skill_eval.agents.documents.content import read_ahead
from skill_eval.agents.protocol import AgentError, Task, Toolkit, Transcript, Usage
from skill_eval.agents.staging import stage
from skill_eval.evals.checks.results import Work
from skill_eval.evals.masking import searched_documents
from skill_eval.evals.options import Setup
from skill_eval.evals.records.journal import Journal
from skill_eval.evals.records.record import to_json, total_cost
from skill_eval.evals.runner.calls import TRIAL, Answer, Caller
from skill_eval.evals.runner.grading import grade
from skill_eval.evals.runner.questions import Question, ask_plainly
from skill_eval.evals.runner.session import USER, converse, prepare
from skill_eval.evals.runner.workspace import collect, digests, throwaway_workspace, toolkit_for
from skill_eval.evals.trials import DEFAULT_TIMEOUT, Failure, Trial, TrialResult

_CUT_SHORT = {
    "turn_limit": "the agent used all of its turns without answering. Raise --max-turns.",
    "token_limit": "the answer was cut off at the token limit. Raise --max-tokens.",
}


async def run_trial(caller: Caller, trial: Trial) -> TrialResult:
    """The trial's result, graded and recorded."""
    blank = TrialResult(trial.id, trial.case.id, trial.arm.name, trial.model.name, trial.run_index)
    try:
        if trial.arm.solver:  # its calls are retried singly, so that none is paid for twice
            return await _attempt(caller, trial, blank, True)
        return await caller.retrying(partial(_attempt, caller, trial, blank))
    except AgentError as error:
        return caller.journal.add(replace(blank, error=Failure(error.kind, str(error))))


async def _attempt(caller: Caller, trial: Trial, blank: TrialResult, is_last: bool) -> TrialResult:
    case, setup = trial.case, caller.setup
    with throwaway_workspace(case.files, case.executable) as workspace:
        toolkit = toolkit_for(case, workspace, setup.environment)
        await prepare(case, workspace, setup.shell, toolkit)
        before = digests(workspace)
        answer = await _solve(caller, trial, _task(setup, trial, workspace, toolkit), is_last)
        produced, executable, links = collect(workspace, before)
        await read_ahead(produced)
        work = Work(answer.transcript, workspace, tuple(produced), toolkit=toolkit, links=links)
        result = _ungraded(caller.journal, blank, answer, produced)
        result = replace(result, executable=tuple(executable))
        return await grade(caller, result, case, work, trial.checks)


def _task(setup: Setup, trial: Trial, workspace: Path, toolkit: Toolkit) -> Task:
    case, arm = trial.case, trial.arm
    loaded, offered = (
        tuple(stage(skill, workspace.parent, setup.shell) for skill in skills)
        for skills in (arm.loaded, arm.offered)
    )
    if case.session and not case.session.preloads:
        loaded, offered = (), (*loaded, *offered)
    return Task(
        case.prompt,
        workspace,
        loaded,
        offered,
        case.system,
        stop_on_activation=arm.choice_only,
        toolkit=toolkit,
        max_turns=setup.options.max_turns or case.max_turns or Task.max_turns,
        max_tokens=setup.options.max_tokens,
    )


async def _solve(caller: Caller, trial: Trial, task: Task, is_last: bool) -> Answer:
    answers: list[Answer] = []

    async def attempt(step: Task, is_last: bool) -> Transcript:
        timeout = trial.case.timeout or DEFAULT_TIMEOUT
        answers.append(await caller.call(trial.model, step, TRIAL, timeout, is_last))
        return answers[-1].transcript

    async def ask_user(instructions: str, prompt: str) -> str:
        """What this costs is no part of the arm's own figures."""
        return await ask_plainly(caller, Question(USER, caller.setup.judge, instructions, prompt))

    if trial.arm.solver:
        transcript = await trial.arm.solver(lambda s: caller.retrying(partial(attempt, s)), task)
    else:
        transcript = await converse(trial.case, lambda step: attempt(step, is_last), ask_user, task)
        # A model that spent its turns on other tools has chosen no skill. One that was cut
        # off in its first words has yet to choose.
        has_chosen = bool(transcript.activated) or transcript.ending == "turn_limit"
        if transcript.ending != "answered" and not (trial.arm.choice_only and has_chosen):
            raise AgentError("limit", _CUT_SHORT[transcript.ending])
    # A solver's trial has spent what all of its calls did.
    steps = [answer.transcript for answer in answers]
    usage = sum((step.usage for step in steps), Usage())
    cost = total_cost(step.cost_usd for step in steps)
    seconds = sum(answer.seconds for answer in answers)
    of_output = total_cost(step.output_cost_usd for step in steps)
    transcript = replace(transcript, usage=usage, cost_usd=cost, output_cost_usd=of_output)
    return Answer(transcript, seconds)


def _ungraded(
    journal: Journal, blank: TrialResult, answer: Answer, produced: Mapping[str, bytes | None]
) -> TrialResult:
    transcript = journal.masked(answer.transcript)
    kept = {p: journal.masks.file(data, p) for p, data in produced.items() if data is not None}
    is_renamed = any(journal.masks.name(path) != path for path in produced)
    is_masked = is_renamed or to_json(transcript) != to_json(answer.transcript)
    return replace(
        blank,
        transcript=transcript,
        seconds=answer.seconds,
        files={path: journal.keep(kept[path]) if path in kept else None for path in produced},
        is_altered=is_masked or kept != produced,
        searched=searched_documents(kept),
    )
