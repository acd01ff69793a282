"""Run several plans in turn, under one `--max-cost`."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.records.record import Run
from skill_eval.evals.runner.budget import Budget
from skill_eval.evals.runner.plan import Plan
from skill_eval.evals.runner.trial_runner import OnProgress, Progress

NOT_STARTED = "It was not run, as --max-cost is spent. Raise it, and add --resume to go on."


async def run_together(
    plans: Sequence[Plan], on_progress: OnProgress | None = None
) -> list[Run | SkillEvalError | None]:
    """None for a plan that is not started, as the budget has run out.

    The same if an earlier run of its skill, on the same agent and models, has stopped.
    """
    budget, turn = Budget(plans[0].setup.options.max_cost if plans else None), asyncio.Lock()
    stopped: set[object] = set()
    asked: dict[int, tuple[Plan, Run]] = {}
    is_of_several = len({plan.skills[0].path for plan in plans}) > 1
    if on_progress and len({plan.setup.agent for plan in plans}) > 1:
        on_progress = _as_one(on_progress, sum(len(plan.trials) for plan in plans))
    for plan in plans:
        plan.count_earlier(budget)

    async def wait_for_the_rest(plan: Plan, run: Run) -> None:
        """Reruns take only what all the first trials leave. The lock serves in order of asking."""
        asked[id(plan)] = plan, run
        if budget.limit is not None:
            turn.release()
            await turn.acquire()

    async def run_one(plan: Plan) -> Run | SkillEvalError | None:
        skill = plan.skills[0]
        tested = skill.path, plan.setup.agent, plan.setup.models

        def report(now: Progress) -> None:
            if on_progress:
                on_progress(replace(now, label=f"{skill.name}: " * is_of_several + now.label))

        await turn.acquire()  # never given back on a cancellation, which ends every task
        outcome: Run | SkillEvalError | None = None
        if not budget.has_run_out and tested not in stopped:
            lenders = [run for other, run in asked.values() if plan.can_borrow_from(other)]
            try:
                outcome = await plan.run(report, budget, partial(wait_for_the_rest, plan), lenders)
                asked[id(plan)] = plan, outcome
            except SkillEvalError as error:
                outcome = error
            if isinstance(outcome, SkillEvalError) or outcome.header.stop_reason:
                stopped.add(tested)
        turn.release()
        return outcome

    try:
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(run_one(plan)) for plan in plans]
    except BaseExceptionGroup as errors:
        raise errors.exceptions[0] from None
    return [task.result() for task in tasks]


def _as_one(on_progress: OnProgress, total: int) -> OnProgress:
    """Counts on through runs that follow each other. Each of them starts by reporting none done."""
    runs: list[Progress] = []

    def report(now: Progress) -> None:
        if now.done:
            runs.pop()
        runs.append(now)
        if now.done or len(runs) == 1:
            done, errors = sum(run.done for run in runs), sum(run.errors for run in runs)
            on_progress(replace(now, done=done, total=total, errors=errors))

    return report
