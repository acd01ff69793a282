"""`skill-eval regrade`."""

from functools import partial
from typing import Any

import click

from skill_eval.cli import progress, run_flags
from skill_eval.cli.options import format_option


@click.command(
    "regrade", cls=run_flags.RunCommand, short_help="Grade a recorded run's answers again."
)
@click.argument("run")
@run_flags.evals_option(default="the run's")
@run_flags.call_options
@click.option("--allow-shell", is_flag=True, help="Run checks that are commands, in a sandbox.")
@run_flags.env_option
@format_option()
@run_flags.result_option()
def command(
    run: str, evals: str | None, format_name: str, output: str | None, **options: Any
) -> None:
    """Grade the answers of a recorded run by the tests as they are now. Only a judge is called.

    RUN is a run's folder, any part of its id, or `latest`.

    \b
    Examples:
      skill-eval regrade latest
      skill-eval regrade 3fa9c1 --judge-model opus

    The exit code is that of the command that made the run.
    """
    from skill_eval.cli.commands.benchmark import report_benchmark
    from skill_eval.cli.run_steps import report_outcome
    from skill_eval.evals.kinds.benchmark.result import BenchmarkResult
    from skill_eval.evals.kinds.regrade import regrade
    from skill_eval.evals.options import RunOptions

    outcome = progress.run_to_end(partial(regrade, run, RunOptions(**options), evals))
    if isinstance(outcome, BenchmarkResult):
        report_benchmark(outcome, format_name, json_file=output)
    report_outcome(outcome, None, format_name, output)
