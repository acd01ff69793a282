"""`skill-eval snapshot`."""

import click

from skill_eval.cli.options import runs_dir_option
from skill_eval.cli.output import with_progress
from skill_eval.cli.tracking import report_skills, tracking_options


@click.command("snapshot", short_help="Save an audit as the baseline for regression checks.")
@click.option(
    "--version",
    "--label",
    metavar="LABEL",
    help="The baseline's name. The default is the skill's metadata.version, else the time.",
)
@runs_dir_option()
@tracking_options
def command(
    paths: tuple[str, ...],
    version: str | None,
    runs_dir: str | None,
    config: str | None,
    trust: bool,
    format_name: str,
    output: str | None,
) -> None:
    """Audit skills, and save each result in the skill's evals/baselines folder.

    A PATH is a skill folder, or a folder to search. Commit the files, and `skill-eval regression`
    then fails only on what gets worse. The latest functional and trigger results for the skill's
    present content are saved too.

    \b
    Examples:
      skill-eval snapshot skills
      skill-eval snapshot skills/tides --version 1.2

    Exit 0: saved, whatever the findings. 2: a skill could not be saved.
    """
    from skill_eval.render.snapshots import snapshots_text
    from skill_eval.snapshots.selection import open_skills
    from skill_eval.snapshots.snapshot import take_snapshots

    with open_skills(paths, config=config, trust=trust) as run:
        saving = take_snapshots(run, version, runs_dir)
        snapshots = list(with_progress(saving, len(run.jobs), "Saving"))
    report_skills(run, snapshots, snapshots_text, format_name, output)
