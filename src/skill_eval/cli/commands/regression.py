"""`skill-eval regression`."""

import click

from skill_eval.cli.options import runs_dir_option
from skill_eval.cli.output import with_progress
from skill_eval.cli.tracking import report_skills, tracking_options


@click.command("regression", short_help="Fail if a skill is worse than its saved baseline.")
@click.option(
    "--baseline",
    metavar="FILE_OR_DIR",
    help="A snapshot's file or folder, or a saved version's name. The default is the latest.",
)
@click.option("--no-record", is_flag=True, help="Do not add this check to evals/history.json.")
@runs_dir_option()
@tracking_options
def command(
    paths: tuple[str, ...],
    baseline: str | None,
    no_record: bool,
    runs_dir: str | None,
    config: str | None,
    trust: bool,
    format_name: str,
    output: str | None,
) -> None:
    """Audit skills, and compare each with the baseline that `skill-eval snapshot` saved.

    A PATH is a skill folder, or a folder to search. With --baseline it can also be an archive or a
    git URL.

    \b
    Examples:
      skill-eval regression skills --no-record
      skill-eval regression skills/tides --baseline 1.2

    Exit 0: passed. 1: a new critical finding, a drop of over 5 points, or worse functional or
    trigger results. 2: no usable baseline.
    """
    from skill_eval.render.snapshots import regressions_text
    from skill_eval.snapshots.regression import check_regressions
    from skill_eval.snapshots.selection import open_skills

    if baseline == "":
        raise click.UsageError("--baseline is empty. Give a file, a folder or a saved version.")
    with open_skills(paths, config=config, trust=trust, local_only=baseline is None) as run:
        checks = check_regressions(run, baseline, record=not no_record, runs_dir=runs_dir)
        regressions = list(with_progress(checks, len(run.jobs), "Auditing"))
    report_skills(run, regressions, regressions_text, format_name, output)
