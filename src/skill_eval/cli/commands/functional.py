"""`skill-eval functional`."""

from functools import partial
from typing import Any

import click

from skill_eval.cli import run_flags
from skill_eval.cli.options import count_option, format_option


@click.command(
    "functional",
    cls=run_flags.RunCommand,
    short_help="Measure whether a skill helps, against no skill.",
)
@run_flags.selection_options
@run_flags.evals_option()
@run_flags.generate_tests_options
@count_option("--runs", default=1, about="Runs of each case in each arm.")
@run_flags.gate_options
@run_flags.model_option()
@run_flags.run_options
@format_option(run_flags.RUN_FORMATS)
@run_flags.result_option("evals/benchmark.json")
def command(
    evals: str | None, generate_tests: bool, test_gen_model: str | None, runs: int, **options: Any
) -> None:
    """Run each test case with the skill loaded and without it, and grade the answers.

    \b
    Examples:
      skill-eval functional skills/tides --dry-run
      skill-eval functional skills/tides -m haiku --runs 3 --max-cost 2
      skill-eval functional skills --since origin/main --format junit

    Exit 0: it passed. 1: the pass rate is under --min-pass-rate, or is lower than without the skill
    by more than chance. 2: bad tests, or a trial that gave no answer to grade.
    """
    from skill_eval.cli.run_steps import ensure_tests
    from skill_eval.cli.skill_tests import open_tests
    from skill_eval.evals.kinds.functional import plan_functional
    from skill_eval.evals.kinds.gate import Gate
    from skill_eval.evals.options import RunOptions, set_up
    from skill_eval.evals.subject import Neighbours

    gate = run_flags.take(Gate, options)
    with open_tests("functional", options) as tests:
        run_options = RunOptions(**options)
        if generate_tests or test_gen_model:
            if not tests.selection.is_single:
                raise click.UsageError("--generate-tests takes one skill, so that you read them.")
            subject = tests.selection.tested[0]
            setup = set_up(run_options, subject.local_root)
            run_options = ensure_tests(
                subject, setup, evals, generate_tests, test_gen_model
            ).options
        planner = partial(
            plan_functional,
            evals=evals,
            runs=runs,
            gate=gate,
            wanted=tests.wanted,
            neighbours=Neighbours(tests.selection.found),
        )
        tests.run(run_options, {"functional": planner})
