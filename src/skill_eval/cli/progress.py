"""Run work that calls a model: its estimate, its progress bar, and stopping it."""

import asyncio
import signal
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, NoReturn, TypeVar

import click

from skill_eval.cli.output import finish, print_note, rendered

if TYPE_CHECKING:
    from skill_eval.evals.runner.estimate import Estimate
    from skill_eval.evals.runner.trial_runner import OnProgress, Progress

T = TypeVar("T")


def show_estimate(estimate: "Estimate", format_name: str) -> NoReturn:
    """The end of a dry run."""
    from skill_eval.render.runs import dry_run

    finish(rendered(estimate.to_dict(), dry_run.blocks(estimate), format_name), [])


def run_to_end(work: Callable[["OnProgress"], Awaitable[T]]) -> T:
    """Run with a progress bar. Ctrl-C and SIGTERM cancel it, so that its processes are ended."""
    is_terminated = False

    async def main() -> T:
        task = asyncio.current_task()

        def terminate() -> None:
            nonlocal is_terminated
            is_terminated = bool(task and task.cancel())

        with suppress(NotImplementedError):  # on Windows
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, terminate)
        with _progress_display() as on_progress:
            return await work(on_progress)

    try:
        return asyncio.run(main())
    except (KeyboardInterrupt, asyncio.CancelledError):
        if click.get_current_context().params.get("log_runs"):
            print_note("Stopped. Finished trials are recorded, and --resume continues from them.")
        click.get_current_context().exit(128 + (signal.SIGTERM if is_terminated else signal.SIGINT))


def run_search(
    search: Callable[..., Awaitable[T]],
    estimate: "Estimate",
    report: Callable[[T], tuple[str, list[str], int]],
) -> NoReturn:
    """Run `optimize` or `generate`. After Ctrl-C or SIGTERM, what it has is still reported."""
    from skill_eval.improve.search.rounds import OriginalScores, Round
    from skill_eval.improve.teacher import STOPPED
    from skill_eval.render.runs import dry_run, improve

    stopped: list[T] = []

    def log(event: object) -> None:
        if isinstance(event, OriginalScores | Round):
            print_note(improve.event_line(event))

    async def shielded(on_progress: "OnProgress") -> T:
        stop = asyncio.Event()
        # A log has a line for each round, which is progress enough.
        bar = on_progress if sys.stderr.isatty() else None
        task = asyncio.ensure_future(search(on_event=log, on_progress=bar, stop=stop))
        try:
            return await asyncio.shield(task)
        except asyncio.CancelledError:
            stop.set()
            stopped.append(await task)
            raise

    print_note(f"Planned: up to about {dry_run.summary(estimate)}.")
    try:
        result = run_to_end(shielded)
    except click.exceptions.Exit as signalled:
        if not stopped:
            raise
        text, errors, _ = report(stopped[0])
        finish(text, [each for each in errors if each != STOPPED], signalled.exit_code)
    finish(*report(result))


@contextmanager
def _progress_display() -> Iterator["OnProgress"]:
    if not sys.stderr.isatty():
        yield _log_progress
        return
    from rich import progress as bars
    from rich.console import Console

    columns = (
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeElapsedColumn(),
        bars.TextColumn("{task.fields[tally]}", markup=False),
    )
    with bars.Progress(*columns, console=Console(stderr=True), transient=True) as display:
        bar = display.add_task("Starting", total=None, tally="")

        def draw(now: "Progress") -> None:
            display.update(
                bar, description=now.label, completed=now.done, total=now.total, tally=_tally(now)
            )

        yield draw


def _log_progress(now: "Progress") -> None:
    """For a CI log: a line at each quarter."""
    if now.done and now.done * 4 // now.total > (now.done - 1) * 4 // now.total:
        print_note(f"{now.label}: {now.done} of {now.total} trials {_tally(now)}".rstrip())


def _tally(now: "Progress") -> str:
    parts = [f"${now.spent_usd:.4f}"] * bool(now.spent_usd)
    parts += [f"{now.errors} failed to run"] * bool(now.errors)
    return f"({', '.join(parts)})" if parts else ""
