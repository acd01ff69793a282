"""`skill-eval lifecycle`."""

import click

from skill_eval.cli.output import print_note, with_progress
from skill_eval.cli.tracking import report_skills, tracking_options


@click.command("lifecycle", short_help="Show which files changed since the last saved version.")
@click.option("--save", is_flag=True, help="Save the files as they are now as a version.")
@click.option(
    "--label", "--version", metavar="LABEL", help="A name for --save. The default is the time."
)
@click.option("--history", is_flag=True, help="List the saved versions, and save nothing.")
@click.option(
    "--auto-regression",
    is_flag=True,
    help="If a skill has changed, run `regression` on it and take that exit code.",
)
@tracking_options
def command(
    paths: tuple[str, ...],
    save: bool,
    label: str | None,
    history: bool,
    auto_regression: bool,
    config: str | None,
    trust: bool,
    format_name: str,
    output: str | None,
) -> None:
    """Show which of a skill's files have changed since its last saved version.

    A PATH is a skill folder, or a folder to search. The first check saves the version `initial`.

    \b
    Examples:
      skill-eval lifecycle skills
      skill-eval lifecycle skills/tides --save --label reviewed

    Exit 0: unchanged. 1: changed. 2: the check could not be done.
    """
    from skill_eval.render.snapshots import lifecycles_text
    from skill_eval.snapshots.lifecycle import Action, track_lifecycles
    from skill_eval.snapshots.selection import open_skills

    action: Action = "history" if history else "save" if save else "check"
    if label is not None and not save:
        print_note("note: --label has no effect without --save.")
    with open_skills(paths, config=config, trust=trust) as run:
        tracked = track_lifecycles(run, action, label, auto_regression=auto_regression)
        lifecycles = list(with_progress(tracked, len(run.jobs), "Checking"))
    report_skills(run, lifecycles, lifecycles_text, format_name, output)
