"""Put one trial to its agent, in a fresh workspace for each attempt."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from skill_eval.agents.protocol import AgentError, Task, Transcript, Usage
from skill_eval.agents.staging import stage
from skill_eval.evals.checks.results import Work
from skill_eval.evals.options import Setup
from skill_eval.evals.records.journal import Journal
from skill_eval.evals.records.record import to_json, total_cost
from skill_eval.evals.runner.calls import TRIAL, Answer, Caller
from skill_eval.evals.runner.grading import grade
from skill_eval.evals.runner.session import converse, prepare
from skill_eval.evals.runner.workspace import collect_produced, throwaway_workspace
from skill_eval.evals.trials import DEFAULT_TIMEOUT, Failure, Trial, TrialResult

_CUT_SHORT = {
    "turn_limit": "the agent used all of its turns without answering",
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
    with throwaway_workspace(trial.case.files) as workspace:
        given = await prepare(trial.case, workspace, caller.setup.shell)
        answer = await _solve(caller, trial, _task(caller.setup, trial, workspace), is_last)
        produced = collect_produced(workspace, given)
        work = Work(answer.transcript, workspace, tuple(produced))
        result = _ungraded(caller.journal, blank, answer, produced)
        return await grade(caller, result, trial.case, work, trial.checks)


def _task(setup: Setup, trial: Trial, workspace: Path) -> Task:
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
        max_turns=case.max_turns or Task.max_turns,
        max_tokens=setup.options.max_tokens,
    )


async def _solve(caller: Caller, trial: Trial, task: Task, is_last: bool) -> Answer:
    answers: list[Answer] = []

    async def attempt(step: Task, is_last: bool) -> Transcript:
        timeout = trial.case.timeout or DEFAULT_TIMEOUT
        answers.append(await caller.call(trial.model, step, TRIAL, timeout, is_last))
        return answers[-1].transcript

    if trial.arm.solver:
        transcript = await trial.arm.solver(lambda s: caller.retrying(partial(attempt, s)), task)
    else:
        transcript = await converse(trial.case, lambda step: attempt(step, is_last), task)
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
    kept = {path: journal.masks.file(data) for path, data in produced.items() if data is not None}
    is_renamed = any(journal.masks.name(path) != path for path in produced)
    is_masked = is_renamed or to_json(transcript) != to_json(answer.transcript)
    return replace(
        blank,
        transcript=transcript,
        seconds=answer.seconds,
        files={path: journal.keep(kept[path]) if path in kept else None for path in produced},
        is_altered=is_masked or kept != produced,
    )
