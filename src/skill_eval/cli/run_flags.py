"""The flags of the commands that call a model."""

import os
from dataclasses import fields
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

import click

from skill_eval.cli.options import (
    ABOVE_ZERO,
    Decorator,
    GroupedCommand,
    Number,
    all_of,
    config_option,
    count_option,
    expand_paths,
    runs_dir_option,
    whole_number,
)
from skill_eval.cli.output import guarded, print_note

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Fields = TypeVar("Fields", bound="DataclassInstance")


class RunCommand(GroupedCommand):
    sections: ClassVar = {
        "With a dataset, in place of SOURCE": "hub dataset task sample seed pool_sizes arms",
        "Which skills and tests": "since cases tags evals",
        "Models": "model models agent native_tools judge_model eval_model teacher_model "
        "test_gen_model",
        "Cost and limits": "dry_run max_cost max_reruns max_tokens max_turns timeout retries jobs",
        "The run's record": "resume runs_dir log_runs",
        "What the skill may do": "allow_shell no_sandbox env mcp_config force",
        "Output": "format_name output verbose overwrite",
    }


def take(kind: type[Fields], options: dict[str, Any]) -> Fields:
    """Move the flags that are a dataclass's fields out of `options`."""
    return kind(**{field.name: options.pop(field.name) for field in fields(kind)})


def overwrite_option(what: str) -> Decorator:
    return click.option("--overwrite", is_flag=True, help=f"Replace {what}.")


def _not_a_folder(_: click.Context, __: click.Parameter, path: str | None) -> str | None:
    if path and path.endswith(("/", os.sep)):
        raise click.BadParameter(f"{path} cannot be written as a file.")
    return path


def result_option(default: str = "", form: str = "as JSON") -> Decorator:
    instead = f" The default is the skill's {default}." if default else ""
    about = f"Save the result here, {form}.{instead}"
    return all_of(
        click.option("-o", "--output", metavar="FILE", callback=_not_a_folder, help=about), guarded
    )


def _not_a_stream(_: click.Context, __: click.Parameter, path: str | None) -> str | None:
    if path == "-":
        raise click.UsageError("--output takes a folder. --format json prints the result.")
    return path


def folder_option(about: str) -> Decorator:
    return click.option("-o", "--output", metavar="DIR", callback=_not_a_stream, help=about)


def _agents(context: click.Context, _: click.Parameter, names: tuple[str, ...]) -> object:
    """All of them for a command that compares agents, and else the one, if any."""
    distinct = tuple(dict.fromkeys(names))
    if context.command.name in ("benchmark", "trigger"):
        return distinct
    if len(distinct) > 1 and not context.resilient_parsing:
        advice = "`benchmark` and `trigger` compare several."
        raise click.UsageError(f"`{context.command.name}` takes one --agent. {advice}")
    return distinct[0] if distinct else None


def agent_option(about: str) -> Decorator:
    return click.option("--agent", metavar="AGENT", multiple=True, callback=_agents, help=about)


def take_agents(options: dict[str, Any]) -> tuple[str, ...]:
    """Those to compare, if there are several. A single one stays in `options`."""
    names: tuple[str, ...] = options["agent"]
    options["agent"] = names[0] if len(names) == 1 else None
    return names if len(names) > 1 else ()


def models_option(about: str) -> Decorator:
    return click.option("-m", "--model", "models", metavar="MODEL", multiple=True, help=about)


def last_model(context: click.Context, _: object, names: tuple[str, ...]) -> str | None:
    if len(set(names)) > 1 and not context.resilient_parsing:
        print_note(f"note: only the last -m, {names[-1]}, is used. `benchmark` compares models.")
    return names[-1] if names else None


def model_option(*aliases: str, about: str = "The model under test") -> Decorator:
    names = ("-m", "--model", *aliases, "model")
    about += ": haiku, sonnet, opus or provider.model."
    return click.option(*names, metavar="MODEL", multiple=True, callback=last_model, help=about)


def evals_option(
    *aliases: str, about: str = "The test file or folder.", default: str = "the skill's own"
) -> Decorator:
    about += f" The default is {default}."
    return click.option(*aliases, "-t", "--evals", "--tests", "evals", metavar="PATH", help=about)


def _share(text: str) -> float:
    """Over 1, it can only be a percentage."""
    number = float(text.removesuffix("%"))
    return number / 100 if number > 1 or text.endswith("%") else number


RUN_FORMATS = ("text", "json", "markdown", "junit")
# But for the paths and --since, the fields of Filter.
selection_options = all_of(
    click.argument("paths", metavar="PATH...", nargs=-1, callback=expand_paths),
    click.option(
        "--since",
        metavar="GIT_REF",
        help="Only the skills that changed since a ref, or whose tests did.",
    ),
    click.option(
        "--case",
        "cases",
        metavar="GLOB",
        multiple=True,
        help="Only tests whose id or prompt matches.",
    ),
    click.option("--tag", "tags", metavar="TAG", multiple=True, help="Only tests with this tag."),
)
# The fields of Gate.
gate_options = all_of(
    click.option(
        "--min-pass-rate",
        metavar="SHARE",
        type=Number(_share, lambda share: 0 <= share <= 1, "a share from 0 to 1, such as 0.8"),
        help="Fail under this pass rate. The default is 0.5, with allowance for chance.",
    ),
    count_option(
        "--max-reruns", default=60, least=0, about="The most reruns of cases that are in doubt."
    ),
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
env_option = click.option(
    "--env",
    metavar="DIR",
    multiple=True,
    help="Give commands this virtual environment, conda environment or node_modules.",
)
shell_option = click.option(
    "--allow-shell", is_flag=True, help="Give the agent a shell, in a sandbox."
)
limit_options = all_of(
    click.option(
        "--timeout", metavar="SECONDS", type=ABOVE_ZERO, help="The time limit for one call."
    ),
    count_option("--retries", default=2, least=0, about="How often to retry a temporary fault."),
    count_option("--max-tokens", default=8192, about="The most tokens in one reply."),
    click.option(
        "--max-cost", metavar="USD", type=ABOVE_ZERO, help="Stop before spending more than this."
    ),
    runs_dir_option(),
    click.option("--log-runs/--no-log-runs", default=True, help="Whether to record the run."),
)
resume_option = click.option(
    "--resume", is_flag=True, help="Continue the last run of this same command."
)
dry_run_option = click.option(
    "--dry-run", is_flag=True, help="Print the calls and their estimated cost, and stop."
)
# But for --dry-run, these two groups are the fields of RunOptions.
call_options = all_of(
    agent_option("claude, codex, gemini, opencode, api, or one that is installed."),
    click.option("--judge-model", metavar="MODEL", help="The model that grades prose checks."),
    count_option("-j", "--jobs", default=4, about="Trials to run at once."),
    limit_options,
    config_option,
)
run_options = all_of(
    call_options,
    resume_option,
    shell_option,
    click.option("--no-sandbox", is_flag=True, help="Let that shell run on this machine, as you."),
    env_option,
    click.option(
        "--max-turns",
        metavar="N",
        type=whole_number(1),
        help="The most model calls for one message.",
    ),
    click.option("--force", is_flag=True, help="Run a skill that has a critical security finding."),
    click.option("--mcp-config", metavar="FILE", help="MCP servers for the claude agent."),
    click.option(
        "--native-tools/--no-native-tools", default=True, help="Whether the model can call tools."
    ),
    dry_run_option,
)
