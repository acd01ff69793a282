"""Shared by commands in which a model writes: `--generate-tests`, and stopping with a result."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TYPE_CHECKING, NoReturn, TypeVar

import click

from skill_eval.base.errors import ConfigError, SkillEvalError
from skill_eval.cli import progress
from skill_eval.cli.output import finish, print_note

if TYPE_CHECKING:
    from skill_eval.evals.options import Setup
    from skill_eval.evals.runner.estimate import Estimate
    from skill_eval.evals.runner.trial_runner import OnProgress
    from skill_eval.evals.subject import Subject

T = TypeVar("T")


def ensure_tests(
    subject: "Subject",
    setup: "Setup",
    evals: str | None,
    generate_tests: bool,
    test_gen_model: str | None,
) -> "Setup":
    """Draft cases if that is asked for and there are none. Returns what is left of the budget.

    A dry run that would draft prints the cost of that, and exits.
    """
    if test_gen_model and not generate_tests:
        raise ConfigError("--test-gen-model has no effect without --generate-tests.")
    if not generate_tests or evals:
        return setup
    from skill_eval.improve import drafting

    if drafting.existing_tests(subject.root, drafting.CASES_FILE):
        return setup
    path = drafting.place_for_tests(subject, drafting.CASES_FILE)
    model, given = drafting.drafter_for(setup, test_gen_model), click.get_current_context().params
    if given.get("dry_run"):
        expected = drafting.estimate_drafting(subject, setup, model)
        progress.show_estimate(expected, given["format_name"])
    tests = progress.run_to_end(
        lambda _: drafting.draft_tests(subject, setup, model, queries=False)
    )
    drafting.save_tests(path, tests.cases_file)
    print_note(f"Wrote {path}: {len(tests.cases)} cases by {model.name}. Do read them.")
    if (limit := setup.options.max_cost) is None:
        return setup
    if (left := limit - (tests.run.cost_usd or 0)) <= 0:
        raise SkillEvalError("Drafting the tests used all of --max-cost. Run again to run them.")
    return replace(setup, options=replace(setup.options, max_cost=left))


def announce(estimate: "Estimate") -> None:
    from skill_eval.render.runs import dry_run

    print_note(f"Planned: up to about {dry_run.summary(estimate)}.")


def log_event(event: object) -> None:
    from skill_eval.improve.search.rounds import OriginalScores, Round
    from skill_eval.render.runs.improve import event_line

    if isinstance(event, OriginalScores | Round):
        print_note(event_line(event))


def run_and_report(
    work: Callable[["OnProgress | None", asyncio.Event], Awaitable[T]],
    report: Callable[[T], tuple[str, list[str], int]],
) -> NoReturn:
    """Ctrl-C and SIGTERM set the event, and what the work has by then is still reported."""
    from skill_eval.improve.teacher import STOPPED

    stopped: list[T] = []

    async def guarded(on_progress: "OnProgress") -> T:
        stop = asyncio.Event()
        # A log has a line for each round, which is progress enough.
        task = asyncio.ensure_future(work(on_progress if sys.stderr.isatty() else None, stop))
        try:
            return await asyncio.shield(task)
        except asyncio.CancelledError:
            stop.set()
            stopped.append(await task)
            raise

    try:
        result = progress.run_to_end(guarded)
    except click.exceptions.Exit as signalled:
        if not stopped:
            raise
        text, errors, _ = report(stopped[0])
        finish(text, [each for each in errors if each != STOPPED], signalled.exit_code)
    finish(*report(result))
