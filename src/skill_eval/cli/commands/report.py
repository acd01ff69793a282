"""`skill-eval report`."""

from functools import partial
from typing import Any

import click

from skill_eval.cli import run_flags
from skill_eval.cli.options import count_option, format_option, include_all_option, trust_option


@click.command(
    "report",
    cls=run_flags.RunCommand,
    short_help="Give one grade from the audit, the cases and the triggers.",
)
@run_flags.selection_options
@click.option("--skip-audit", is_flag=True, help="Leave the audit out of the grade.")
@click.option("--skip-functional", is_flag=True, help="Do not run the test cases.")
@click.option("--skip-trigger", is_flag=True, help="Do not run the trigger queries.")
@include_all_option
@trust_option
@count_option("--runs-functional", default=1, about="Runs of each case in each arm.")
@count_option("--runs-trigger", default=3, about="Runs of each query.")
@run_flags.gate_options
@run_flags.rivals_option
@run_flags.model_option()
@run_flags.run_options
@format_option((*run_flags.RUN_FORMATS, "html"))
@run_flags.result_option("evals/report.json", "as JSON unless FILE ends in .html or .md")
def command(**options: Any) -> None:
    """Audit a skill, run its cases and its trigger queries, and weigh them 40, 40 and 20.

    \b
    Examples:
      skill-eval report skills/tides -m haiku -o tides.html
      skill-eval report skills/tides --skip-functional --skip-trigger

    Exit 0: every phase passed. 1: one failed. 2: one could not be run.
    """
    from skill_eval.cli.skill_tests import open_tests
    from skill_eval.evals.kinds.report import Phases, planners_for
    from skill_eval.evals.options import RunOptions

    phases = run_flags.take(Phases, options)
    with open_tests("report", options) as tests:
        planners = planners_for(phases, tests.selection.found, tests.wanted)
        tests.run(RunOptions(**options), planners, partial(phases.audit, config=options["config"]))
