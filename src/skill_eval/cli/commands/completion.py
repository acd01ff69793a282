"""`skill-eval completion`, and the answers to a shell that asks how a word could end."""

import re
from collections.abc import Callable
from pathlib import Path

import click
from click import shell_completion
from click.shell_completion import CompletionItem

from skill_eval.base.errors import SkillEvalError
from skill_eval.cli import COMPLETION_VARIABLE, PROGRAM

Words = dict[str, str]  # each with a description, which may be empty


@click.command("completion", short_help="Print a script that completes commands in your shell.")
@click.argument("shell", metavar="SHELL", type=click.Choice(["bash", "zsh", "fish"]))
def command(shell: str) -> None:
    """Print a script that completes commands, flags and their values. SHELL is bash, zsh or fish.

    \b
    Examples:
      skill-eval completion bash > ~/.local/share/bash-completion/completions/skill-eval
      skill-eval completion zsh > ~/.zfunc/_skill-eval
      skill-eval completion fish > ~/.config/fish/completions/skill-eval.fish
    """
    answer(click.get_current_context().find_root().command, f"{shell}_source")


@shell_completion.add_completion_class
class _Bash(shell_completion.BashComplete):
    def get_completion_args(self) -> tuple[list[str], str]:
        """Bash makes three words of `--format=json`."""
        args, incomplete = super().get_completion_args()
        return [word for word in args if word != "="], incomplete


@shell_completion.add_completion_class
class _Fish(shell_completion.FishComplete):
    # A list of rules, or a description, has commas of its own.
    source_template = shell_completion.FishComplete.source_template.replace(
        'string split ","', 'string split --max 1 ","'
    )

    def get_completions(self, args: list[str], incomplete: str) -> "list[CompletionItem[str]]":
        """Fish replaces the whole of `--format=js`."""
        items = super().get_completions(args, incomplete)
        flag, equals, _ = incomplete.partition("=")
        for item in items if flag.startswith("--") else ():
            item.value = f"{flag}={item.value}" if equals else item.value
        return items


def answer(command: click.Command, request: str) -> int:
    """Print completions for `SHELL_complete`, or the shell's script for `SHELL_source`."""
    return shell_completion.shell_complete(command, {}, PROGRAM, COMPLETION_VARIABLE, request)


def offer_values(command: click.Command) -> None:
    """Have each parameter offer what its placeholder stands for. The command is not run."""
    for parameter in command.params:
        placeholder = (parameter.metavar or parameter.human_readable_name.upper()).strip("[].")
        if find := _WORDS.get(placeholder):
            parameter.type = _Word(find)
        elif placeholder.startswith(_PATHS) or placeholder in ("A", "B"):
            parameter.type = click.Path()
    for inner in command.commands.values() if isinstance(command, click.Group) else ():
        offer_values(inner)


class _Word(click.types.StringParamType):
    def __init__(self, find: Callable[[click.Context], Words]) -> None:
        self._find = find

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> "list[CompletionItem[str]]":
        if self._find is _runs and ("/" in incomplete or incomplete.startswith(".")):
            return [CompletionItem(incomplete, type="dir")]
        try:
            words = self._find(ctx)
        except (SkillEvalError, OSError):  # the command itself will name a broken config
            return []
        earlier, comma, start = incomplete.rpartition(",")
        return [
            CompletionItem(earlier + comma + word, help=about)
            for word, about in words.items()
            # These come from files that may be a stranger's, and bash inserts them unquoted.
            if word.startswith(start) and re.fullmatch(r"[\w.:+-]+", word) and about.isprintable()
        ]


def _given(context: click.Context, name: str) -> str | None:
    value = context.params.get(name)
    return value if isinstance(value, str) else None


def _rules(context: click.Context) -> Words:
    from skill_eval.cli.commands.rules import known_rules

    rules = known_rules(_given(context, "config"))
    return {each.code: each.name for each in rules} | {each.name: each.code for each in rules}


def _models(context: click.Context) -> Words:
    from skill_eval.agents.config import read_model_config

    aliases = read_model_config(None, _given(context, "config")).aliases
    return {**dict.fromkeys(("haiku", "sonnet", "opus"), ""), **aliases}


def _agents(_: click.Context) -> Words:
    from skill_eval.agents.registry import agent_names

    return dict.fromkeys(agent_names(), "")


def _runs(context: click.Context) -> Words:
    from skill_eval.agents.config import read_model_config
    from skill_eval.evals.records.record import run_folders

    config = read_model_config(None, _given(context, "config"))
    names = (
        each.name for each in run_folders(Path(_given(context, "runs_dir") or config.runs_dir))
    )
    return {"latest": "", **{name.rpartition("-")[2]: name for name in names}}


_PATHS = ("PATH", "FILE", "DIR", "SOURCE", "OLD", "NEW")
_WORDS = {"CODE": _rules, "CODES": _rules, "MODEL": _models, "AGENT": _agents, "RUN": _runs}
