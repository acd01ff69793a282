"""`skill-eval trigger`."""

from functools import partial
from typing import Any

import click

from skill_eval.cli import run_flags
from skill_eval.cli.options import count_option, format_option


@click.command(
    "trigger",
    cls=run_flags.RunCommand,
    short_help="Measure whether a skill fires when it should, and only then.",
)
@run_flags.selection_options
@run_flags.evals_option("--queries", about="The query file.")
@count_option("--runs", default=3, about="Runs of each query.")
@run_flags.rivals_option
@run_flags.model_option()
@run_flags.run_options
@format_option(run_flags.RUN_FORMATS)
@run_flags.result_option("evals/trigger_report.json")
def command(evals: str | None, runs: int, rivals: tuple[str, ...], **options: Any) -> None:
    """Offer an agent the skill's name and description, and see which queries make it load it.

    Several skills are offered together, and a matrix shows which takes whose queries.

    \b
    Examples:
      skill-eval trigger skills/tides
      skill-eval trigger skills/tides --rivals skills -m haiku
      skill-eval trigger skills

    Exit 0: every query went as it should. 1: one did not. 2: bad queries, or a trial that gave no
    answer.
    """
    from skill_eval.cli.skill_tests import open_tests
    from skill_eval.evals.kinds.trigger import Rivals, plan_trigger
    from skill_eval.evals.options import RunOptions

    with open_tests("trigger", options) as tests:
        others = Rivals(rivals, [each.root for each in tests.selection.found])
        planner = partial(
            plan_trigger, queries=evals, runs=runs, rivals=others, wanted=tests.wanted
        )
        tests.run(RunOptions(**options), {"trigger": planner})
