"""`skill-eval compare`."""

from typing import Any

import click

from skill_eval.cli import run_flags
from skill_eval.cli.options import count_option, format_option


@click.command(
    "compare",
    cls=run_flags.RunCommand,
    short_help="Run two skills on the same cases, and name the better.",
)
@click.argument("a")
@click.argument("b")
@run_flags.evals_option(default="A's")
@count_option("--runs", default=1, about="Runs of each case with each skill.")
@run_flags.model_option()
@run_flags.run_options
@format_option()
@run_flags.result_option()
def command(
    a: str,
    b: str,
    evals: str | None,
    runs: int,
    dry_run: bool,
    format_name: str,
    output: str | None,
    **options: Any,
) -> None:
    """Run A's test cases with skill A and with skill B. The pass rate decides, and then tokens.

    \b
    Example:
      skill-eval compare skills/tides drafts/tides --runs 3

    Exit 0: whoever wins. 2: bad tests, or a trial that gave no answer to grade.
    """
    from skill_eval.cli.run_steps import run_plan
    from skill_eval.evals.kinds.compare import CompareResult, plan_compare
    from skill_eval.evals.options import RunOptions, set_up
    from skill_eval.evals.subject import open_subject

    with open_subject(a) as first, open_subject(b) as second:
        setup = set_up(RunOptions(**options), first.local_root)
        plan = plan_compare(first, second, setup, evals, runs)
    run_plan(plan, CompareResult, None, format_name, output, dry_run)
