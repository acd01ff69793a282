"""`skill-eval functional`."""

from typing import Any

import click

from skill_eval.cli import run_flags
from skill_eval.cli.options import count_option, format_option


@click.command(
    "functional",
    cls=run_flags.RunCommand,
    short_help="Measure whether a skill helps, against no skill.",
)
@click.argument("path")
@run_flags.evals_option()
@run_flags.generate_tests_options
@count_option("--runs", default=1, about="Runs of each case in each arm.")
@run_flags.gate_options
@run_flags.model_option()
@run_flags.run_options
@format_option()
@run_flags.result_option("evals/benchmark.json")
def command(
    path: str,
    evals: str | None,
    generate_tests: bool,
    test_gen_model: str | None,
    runs: int,
    dry_run: bool,
    format_name: str,
    output: str | None,
    **options: Any,
) -> None:
    """Run each test case with the skill loaded and without it, and grade the answers.

    \b
    Examples:
      skill-eval functional skills/tides --dry-run
      skill-eval functional skills/tides -m haiku --runs 3 --max-cost 2

    Exit 0: it passed. 1: the pass rate is under --min-pass-rate, or is lower than without the skill
    by more than chance. 2: bad tests, or a trial that gave no answer to grade.
    """
    from skill_eval.cli.run_steps import ensure_tests, run_plan
    from skill_eval.evals.kinds.functional import FunctionalResult, plan_functional
    from skill_eval.evals.kinds.gate import Gate
    from skill_eval.evals.options import RunOptions, set_up
    from skill_eval.evals.subject import open_subject

    gate = run_flags.take(Gate, options)
    with open_subject(path) as subject:
        setup = set_up(RunOptions(**options), subject.local_root)
        setup = ensure_tests(subject, setup, evals, generate_tests, test_gen_model)
        plan = plan_functional(subject, setup, evals, runs, gate)
    run_plan(plan, FunctionalResult, subject.local_root, format_name, output, dry_run)
