"""The entry point: global flags, commands loaded on demand, and how errors end."""

import gc
import importlib
import os
import signal
import sys
import warnings
from typing import Any, NoReturn

import click

from skill_eval import __version__
from skill_eval.base.errors import SkillEvalError
from skill_eval.base.prepared import use_patterns
from skill_eval.cli import COMPLETION_VARIABLE, PROGRAM
from skill_eval.cli.streams import discard, is_closed_pipe, mask_writes, prepare_streams

COMMAND_GROUPS = {
    "Check skills, offline": ("audit", "diff", "list", "rules"),
    "Watch what is installed": ("installed", "approve", "verify"),
    "Track them over time": ("snapshot", "regression", "lifecycle"),
    "Measure them with a model": (
        *("init", "functional", "trigger", "compare", "report"),
        *("benchmark", "runs", "regrade"),
    ),
    "Write and improve them": ("generate", "optimize"),
    "Share results": ("serve", "publish", "withdraw", "leaderboard", "keys"),
    "Set up": ("trust", "doctor", "install-skill", "completion"),
}
_COMMANDS = [name for names in COMMAND_GROUPS.values() for name in names]
_MODULES = {"list": "listing", "install-skill": "install_skill"}  # else the command's own name
_OWN_PROCESS = object()


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return _COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command = _load(cmd_name) if cmd_name in _COMMANDS else None
        if command and ctx.resilient_parsing:
            from skill_eval.cli.commands.completion import offer_values

            offer_values(command)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] == "help":
            return self.resolve_command(ctx, [*args[1:], "--help"])
        if args[0] not in _COMMANDS and not args[0].startswith("-") and not ctx.resilient_parsing:
            from skill_eval.cli.usage import unknown_command

            ctx.fail(unknown_command(args[0], _COMMANDS))
        name, command, rest = super().resolve_command(ctx, args)
        if command and ctx.params["debug_log"] and not ctx.resilient_parsing:
            from skill_eval.cli.output import check_destination

            given = command.make_context(name, [*rest], resilient_parsing=True).params
            check_destination(ctx.params["debug_log"], given)
        return name, command, rest

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        room = max(map(len, _COMMANDS))
        for title, names in COMMAND_GROUPS.items():
            with formatter.section(title):
                formatter.write_dl([(n.ljust(room), _load(n).get_short_help_str()) for n in names])


def _load(name: str) -> click.Command:
    module = importlib.import_module(f"skill_eval.cli.commands.{_MODULES.get(name, name)}")
    command: click.Command = module.command
    return command


@click.group(
    cls=_LazyGroup,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.option("--debug", is_flag=True, help="Log details, and tracebacks, to stderr.")
@click.option("--debug-log", metavar="FILE", help="Write that log to a file.")
@click.version_option(__version__, "-V", "--version", prog_name=PROGRAM)
@click.pass_context
def main(context: click.Context, debug: bool, debug_log: str | None) -> None:
    """Lint, vet, gate and evaluate Agent Skills.

    \b
    Examples:
      skill-eval audit .claude/skills
      skill-eval audit --untrusted ~/Downloads/pdf-tools.zip
      skill-eval functional skills/tides -m haiku
    """
    if debug or debug_log:
        from skill_eval.cli.debug_log import start_log

        start_log(debug, debug_log)
    if context.obj is _OWN_PROCESS:
        gc.freeze()  # the command's modules, which last to the end
    if context.invoked_subcommand is None:
        click.echo(context.get_help())
    else:  # not sooner, which would slow `--version` and completion
        mask_writes(sys.stdout)
        mask_writes(sys.stderr)


def run() -> NoReturn:
    """Exit 0 if the gate passed, 1 if it failed, and 2 for a critical finding or any error."""
    # Start-up makes many long-lived objects and little garbage, so collect it seldom.
    gc.set_threshold(50_000)
    use_patterns()
    prepare_streams()
    _show_warnings_as_notes()
    if sys.platform == "win32":  # or a skill in the current folder could supply git.exe
        os.environ["NODEFAULTCURRENTDIRECTORYINEXEPATH"] = "1"
    # As an exception, so that temporary folders are removed.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(128 + signal.SIGTERM))
    try:
        code = _invoke()
        sys.stdout.flush()
    except (KeyboardInterrupt, click.Abort):
        code = 130
    except Exception as error:
        if is_closed_pipe(error):  # the reader has gone, so the verdict never arrived
            discard(sys.stdout)
            code = 141  # as a shell reports SIGPIPE
        else:
            code = _report(error)
    gc.freeze()  # spares a last pass over objects that the exit frees anyway
    sys.exit(code)


def _invoke() -> int:
    if request := os.environ.get(COMPLETION_VARIABLE):
        from skill_eval.cli.commands.completion import answer

        return answer(main, request)
    words = sys.argv[1:]
    if sys.platform == "win32":  # not as click does it, which would alter a prompt's `?` or `$`
        from skill_eval.cli.windows_shell import with_home

        words = [with_home(word) for word in words]
    # Not `main()`, which would turn a closed pipe into exit 1: the code for a failed gate.
    try:
        with main.make_context(PROGRAM, words, obj=_OWN_PROCESS) as context:
            main.invoke(context)
    except click.exceptions.Exit as stop:
        return stop.exit_code
    return 0


def _report(error: Exception) -> int:
    import logging

    from skill_eval.cli.output import print_error

    logging.getLogger("skill_eval").debug("stopped by an error", exc_info=error)
    try:
        sys.stdout.flush()
    except OSError:  # or Python would try again as it exits, and end with a code of its own
        discard(sys.stdout)
    if isinstance(error, SkillEvalError):
        print_error(str(error))
    elif isinstance(error, click.ClickException):
        from skill_eval.cli.usage import explained

        print_error(explained(error))
    elif isinstance(error, OSError):
        print_error(
            f"{error.filename}: {error.strerror}"
            if error.filename
            else str(error.strerror or error)
        )
    else:
        advice = f"Run `{PROGRAM} --debug ...` for details, and please report it."
        print_error(f"internal error: {error!r}. {advice}")
    return 2


def _show_warnings_as_notes() -> None:
    shown = set()

    def show(message: Warning | str, *_where: Any, **_how: Any) -> None:
        from skill_eval.cli.output import print_note

        if str(message) not in shown:  # a command may read a file more than once
            shown.add(str(message))
            print_note(f"note: {message}")

    warnings.showwarning = show
    for category in (UnicodeWarning, UserWarning):  # whatever PYTHONWARNINGS says
        warnings.filterwarnings("always", category=category, module=r"skill_eval\.")
