"""The flags of the commands that call a model."""

import os
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from skill_eval.cli.options import (
    ABOVE_ZERO,
    Decorator,
    all_of,
    config_option,
    count_option,
    runs_dir_option,
)

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Fields = TypeVar("Fields", bound="DataclassInstance")


def take(kind: type[Fields], options: dict[str, Any]) -> Fields:
    """Move the flags that are a dataclass's fields out of `options`."""
    return kind(**{field.name: options.pop(field.name) for field in fields(kind)})


def reworded(**about: str) -> Callable[[click.Command], click.Command]:
    """Other help for shared options, in a command where they mean more."""

    def reword(command: click.Command) -> click.Command:
        for option in command.params:
            if isinstance(option, click.Option):
                option.help = about.get(option.name or "", option.help)
        return command

    return reword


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
test_gen_option = click.option(
    "--test-gen-model", metavar="MODEL", help="The model that drafts tests."
)
generate_tests_options = all_of(
    click.option(
        "--generate-tests",
        is_flag=True,
        help="If the skill has no tests, draft some and save them in it.",
    ),
    test_gen_option,
)
# These two groups are the fields of RunOptions.
call_options = all_of(
    click.option("--agent", metavar="NAME", help="claude, api, or one that is installed."),
    click.option("--judge-model", metavar="MODEL", help="The model that grades prose checks."),
    count_option("-j", "--jobs", default=4, about="Trials to run at once."),
    click.option("--timeout", metavar="SECONDS", type=ABOVE_ZERO, help="The limit for a call."),
    count_option("--retries", default=2, least=0, about="Further tries after a passing fault."),
    count_option("--max-tokens", default=8192, about="The limit for one reply."),
    click.option("--max-cost", metavar="USD", type=ABOVE_ZERO, help="Stop before passing this."),
    runs_dir_option,
    click.option("--log-runs/--no-log-runs", default=True, help="Whether to record the run."),
    config_option,
)
trial_options = all_of(
    click.option("--resume", is_flag=True, help="Continue the last run of this same command."),
    click.option("--allow-shell", is_flag=True, help="Give the agent a shell, in a sandbox."),
    click.option("--no-sandbox", is_flag=True, help="Let that shell run on this machine, as you."),
    click.option("--force", is_flag=True, help="Run a skill that has a critical security finding."),
    click.option("--mcp-config", metavar="FILE", help="MCP servers for the claude agent."),
    click.option(
        "--native-tools/--no-native-tools", default=True, help="Whether the model can call tools."
    ),
)
run_options = all_of(model_option, call_options, trial_options)
