"""The entry point: global flags, commands loaded on demand, and how errors end."""

import gc
import importlib
import io
import os
import signal
import sys
from typing import NoReturn

import click

from skill_eval import __version__
from skill_eval.errors import SkillEvalError

_COMMANDS = {  # name: module
    "audit": "audit",
    "diff": "diff",
    "list": "listing",
    "rules": "rules",
    "init": "init",
    "functional": "functional",
    "trigger": "trigger",
    "compare": "compare",
    "report": "report",
    "regrade": "regrade",
    "benchmark": "benchmark",
    "runs": "runs",
    "generate": "generate",
    "optimize": "optimize",
    "doctor": "doctor",
    "serve": "serve",
    "publish": "publish",
    "leaderboard": "leaderboard",
    "keys": "keys",
    "snapshot": "snapshot",
    "regression": "regression",
    "lifecycle": "lifecycle",
    "install-skill": "install_skill",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = importlib.import_module(
            f"skill_eval.cli.{_COMMANDS[cmd_name]}"
        ).command
        return command


@click.group(
    cls=_LazyGroup,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.option("--debug", is_flag=True, help="Log details, and tracebacks, to stderr.")
@click.option("--debug-log", metavar="FILE", help="Write that log to a file.")
@click.version_option(__version__, prog_name="skill-eval")
@click.pass_context
def main(context: click.Context, debug: bool, debug_log: str | None) -> None:
    """Lint, vet, gate and evaluate Agent Skills."""
    if debug or debug_log:
        import logging

        handlers: list[logging.Handler] = [logging.StreamHandler()] if debug else []
        handlers += [logging.FileHandler(debug_log, encoding="utf-8")] if debug_log else []
        logging.basicConfig(
            level=logging.DEBUG, handlers=handlers, format="%(asctime)s %(message)s"
        )
        logging.getLogger("skill_eval").debug(
            "skill-eval %s on Python %s", __version__, sys.version
        )
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


def run() -> NoReturn:
    """Exit 0 if the gate passed, 1 if it failed, and 2 for a critical finding or any error."""
    # Start-up makes many long-lived objects and little garbage, so collect it seldom.
    gc.set_threshold(50_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    # As an exception, so that temporary folders are removed.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(128 + signal.SIGTERM))
    try:
        code = _invoke()
        sys.stdout.flush()
    except click.ClickException as error:
        error.show()
        code = 2
    except (KeyboardInterrupt, click.Abort):
        code = 130
    except BrokenPipeError:  # the reader has gone, so the verdict never arrived
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        code = 141  # as a shell reports SIGPIPE
    except Exception as error:
        code = _report(error)
    gc.freeze()  # spares a last pass over objects that the exit frees anyway
    sys.exit(code)


def _invoke() -> int:
    # Not `main()`, which would turn a closed pipe into exit 1: the code for a failed gate.
    try:
        with main.make_context("skill-eval", sys.argv[1:]) as context:
            main.invoke(context)
    except click.exceptions.Exit as stop:
        return stop.exit_code
    return 0


def _report(error: Exception) -> int:
    import logging

    from skill_eval.cli.output import print_error

    logging.getLogger("skill_eval").debug("stopped by an error", exc_info=error)
    if isinstance(error, SkillEvalError):
        print_error(str(error))
    elif isinstance(error, OSError):
        print_error(
            f"{error.filename}: {error.strerror}"
            if error.filename
            else str(error.strerror or error)
        )
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # it may be what failed
    else:
        print_error(
            f"internal error: {error!r}. Run with --debug for details, and please report it."
        )
    return 2
