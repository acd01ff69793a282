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


async def run_together(
    plans: Sequence[Plan], on_progress: OnProgress | None = None
) -> list[Run | SkillEvalError | None]:
    """None for a plan that is not started, as the budget or an earlier run of its skill stopped."""
    budget, turn = Budget(plans[0].setup.options.max_cost if plans else None), asyncio.Lock()
    stopped: set[str] = set()
    asked: dict[int, tuple[Plan, Run]] = {}
    is_of_several = len({plan.skills[0].path for plan in plans}) > 1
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

        def report(now: Progress) -> None:
            if on_progress:
                on_progress(replace(now, label=f"{skill.name}: " * is_of_several + now.label))

        await turn.acquire()  # never given back on a cancellation, which ends every task
        outcome: Run | SkillEvalError | None = None
        if not budget.has_run_out and skill.path not in stopped:
            lenders = [run for other, run in asked.values() if plan.can_borrow_from(other)]
            try:
                outcome = await plan.run(report, budget, partial(wait_for_the_rest, plan), lenders)
                asked[id(plan)] = plan, outcome
            except SkillEvalError as error:
                outcome = error
            if isinstance(outcome, SkillEvalError) or outcome.header.stop_reason:
                stopped.add(skill.path)
        turn.release()
        return outcome

    try:
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(run_one(plan)) for plan in plans]
    except BaseExceptionGroup as errors:
        raise errors.exceptions[0] from None
    return [task.result() for task in tasks]
