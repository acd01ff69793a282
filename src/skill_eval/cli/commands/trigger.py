"""`skill-eval trigger`."""

from typing import Any

import click

from skill_eval.cli import run_flags
from skill_eval.cli.options import count_option, format_option


@click.command(
    "trigger",
    cls=run_flags.RunCommand,
    short_help="Measure whether a skill fires when it should, and only then.",
)
@click.argument("path")
@run_flags.evals_option("--queries", about="The query file.")
@count_option("--runs", default=3, about="Runs of each query.")
@run_flags.rivals_option
@run_flags.model_option()
@run_flags.run_options
@format_option()
@run_flags.result_option("evals/trigger_report.json")
def command(
    path: str,
    evals: str | None,
    runs: int,
    rivals: tuple[str, ...],
    dry_run: bool,
    format_name: str,
    output: str | None,
    **options: Any,
) -> None:
    """Offer an agent the skill's name and description, and see which queries make it load it.

    \b
    Examples:
      skill-eval trigger skills/tides
      skill-eval trigger skills/tides --rivals skills -m haiku

    Exit 0: every query went as it should. 1: one did not. 2: bad queries, or a trial that gave no
    answer.
    """
    from skill_eval.cli.run_steps import run_plan
    from skill_eval.evals.kinds.trigger import TriggerResult, plan_trigger
    from skill_eval.evals.options import RunOptions, set_up
    from skill_eval.evals.subject import open_subject

    with open_subject(path) as subject:
        setup = set_up(RunOptions(**options), subject.local_root)
        plan = plan_trigger(subject, setup, evals, runs, rivals)
    run_plan(plan, TriggerResult, subject.local_root, format_name, output, dry_run)
