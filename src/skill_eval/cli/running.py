"""What the commands that call a model share: their flags, the progress bar, and how they end."""

import asyncio
import json
import os
import signal
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

import click

from skill_eval.cli.options import Decorator, config_option, runs_dir_option
from skill_eval.cli.output import open_output, print_error, print_note
from skill_eval.errors import SkillEvalError

if TYPE_CHECKING:
    from skill_eval.evals.session import OnProgress, Progress

T = TypeVar("T")

_ABOVE_ZERO = click.FloatRange(0, min_open=True)


def _all_of(*options: Decorator) -> Decorator:
    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def count_option(*names: str, default: int, about: str, least: int = 1) -> Decorator:
    whole = click.IntRange(least)
    return click.option(
        *names, metavar="N", type=whole, default=default, show_default=True, help=about
    )


def _writable(_: click.Context, __: click.Parameter, path: str | None) -> str | None:
    """Known before the result is paid for."""
    if path and path != "-":
        nearest = next(
            each for each in (Path(path), *Path(path).absolute().parents) if each.exists()
        )
        if nearest.is_dir() == (nearest == Path(path)) or not os.access(nearest, os.W_OK):
            raise click.BadParameter(f"{path} cannot be written as a file.")
    return path


def result_option(default: str = "", form: str = "as JSON") -> Decorator:
    instead = f" The default is the skill's {default}." if default else ""
    about = f"Save the result here, {form}.{instead}"
    return click.option("-o", "--output", metavar="FILE", callback=_writable, help=about)


@contextmanager
def saving_by_default() -> Iterator[None]:
    """A file that nobody asked for cannot fail the gate, as in a read-only checkout."""
    try:
        yield
    except SkillEvalError as error:
        print_note(f"The result is not saved. {str(error).rstrip('.')}. Use --output FILE.")


model_option = click.option(
    "-m", "--model", metavar="MODEL", help="haiku, sonnet, opus or provider.model."
)
dry_run_option = click.option(
    "--dry-run", is_flag=True, help="Print the calls and their estimated cost, and stop."
)
evals_option = click.option(
    "--evals", metavar="PATH", help="The test file or folder. The default is the skill's own."
)
rivals_option = click.option(
    "--rivals", metavar="DIR", multiple=True, help="Also offer the skills in this folder."
)
# These two groups are the fields of RunOptions.
call_options = _all_of(
    click.option("--agent", metavar="NAME", help="claude, api, or one that is installed."),
    click.option("--judge-model", metavar="MODEL", help="The model that grades prose checks."),
    count_option("-j", "--jobs", default=4, about="Trials to run at once."),
    click.option("--timeout", metavar="SECONDS", type=_ABOVE_ZERO, help="The limit for a call."),
    count_option("--retries", default=2, least=0, about="Further tries after a passing fault."),
    count_option("--max-tokens", default=8192, about="The limit for one reply."),
    click.option("--max-cost", metavar="USD", type=_ABOVE_ZERO, help="Stop before passing this."),
    runs_dir_option,
    click.option("--log-runs/--no-log-runs", default=True, help="Whether to record the run."),
    config_option,
)
trial_options = _all_of(
    click.option("--resume", is_flag=True, help="Continue the last run of this same command."),
    click.option("--allow-shell", is_flag=True, help="Give the agent a shell, in a sandbox."),
    click.option("--no-sandbox", is_flag=True, help="Let that shell run on this machine, as you."),
    click.option("--force", is_flag=True, help="Run a skill that has a critical security finding."),
    click.option("--mcp-config", metavar="FILE", help="MCP servers for the claude agent."),
    click.option(
        "--native-tools/--no-native-tools", default=True, help="Whether the model can call tools."
    ),
)
run_options = _all_of(model_option, call_options, trial_options)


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


def json_text(document: object) -> str:
    return json.dumps(document, indent=2) + "\n"


def write_output(path: str, text: str) -> None:
    with open_output(path) as stream:
        stream.write(text)


def finish(text: str, errors: list[str], exit_code: int) -> NoReturn:
    sys.stdout.write(text)
    sys.stdout.flush()  # so that errors come last when both streams go to one log
    for error in errors:
        print_error(error)
    click.get_current_context().exit(exit_code)
