"""`skill-eval snapshot`, and the output that it shares with `regression` and `lifecycle`."""

import sys
from collections.abc import Callable, Sequence
from typing import TypeVar

import click

from skill_eval.audit.run import AuditRun
from skill_eval.cli.output import print_error, print_note, style_for, with_progress
from skill_eval.history.selection import open_skills
from skill_eval.history.snapshots import take_snapshots
from skill_eval.render.history import Outcome, json_document, snapshots_text
from skill_eval.render.terminal import Style
from skill_eval.render.text import excluded_line

T = TypeVar("T", bound=Outcome)

paths_argument = click.argument("paths", metavar="PATH...", nargs=-1, required=True)
format_option = click.option(
    "--format",
    "format_name",
    type=click.Choice(["text", "json"]),
    default="text",
    help="The report's format.",
)


def print_outcomes(
    run: AuditRun,
    outcomes: Sequence[T],
    format_name: str,
    as_text: Callable[[Sequence[T], Style], str],
) -> None:
    for note in run.notes:
        print_note(note)
    if format_name == "json" and (outcomes or not run.is_single):
        sys.stdout.write(json_document(outcomes, run.is_single))
    elif outcomes:
        sys.stdout.write(as_text(outcomes, style_for(sys.stdout)))
        sys.stdout.write(excluded_line(len(run.excluded)))
    sys.stdout.flush()  # so that errors come last when both streams go to one log
    for error in run.errors:
        print_error(str(error))


@click.command("snapshot", short_help="Save an audit as the baseline for regression checks.")
@paths_argument
@click.option(
    "--version",
    metavar="LABEL",
    help="The baseline's name. The default is the skill's metadata.version, else the time.",
)
@format_option
@click.pass_context
def command(
    context: click.Context, /, paths: tuple[str, ...], version: str | None, format_name: str
) -> None:
    """Audit skills, and save each result in the skill's evals/baselines folder.

    A PATH is a skill folder, or a folder to search. Commit the files, and `skill-eval regression`
    then fails only on what gets worse.

    Exit 0: saved, whatever the findings. 2: a skill could not be saved.
    """
    with open_skills(paths) as run:
        snapshots = list(with_progress(take_snapshots(run, version), len(run.jobs), "Saving"))
    print_outcomes(run, snapshots, format_name, snapshots_text)
    context.exit(2 if run.errors else 0)
