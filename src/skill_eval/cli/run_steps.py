"""The steps of a command that runs a skill's tests: draft them, run them, save and print."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NoReturn

import click

from skill_eval.base.errors import ConfigError, SkillEvalError
from skill_eval.cli.output import (
    drawn,
    finish,
    print_note,
    rendered,
    saving_by_default,
    write_output,
)
from skill_eval.cli.progress import run_to_end, show_estimate
from skill_eval.evals.kinds.benchmark.folder import leftovers, write_folder
from skill_eval.evals.kinds.benchmark.result import BenchmarkResult
from skill_eval.evals.kinds.outcome import Outcome, save_outcome
from skill_eval.evals.options import Setup
from skill_eval.evals.records.record import Run
from skill_eval.evals.runner.estimate import estimate
from skill_eval.evals.runner.plan import Plan
from skill_eval.evals.subject import Subject
from skill_eval.render.backends.terminal import short_path
from skill_eval.render.blocks import Block
from skill_eval.render.runs import benchmark, compare, functional, trigger
from skill_eval.store.files import json_text

_LAYOUTS: dict[str, Callable[[Any], Iterator[Block]]] = {
    "functional": functional.blocks,
    "trigger": trigger.blocks,
    "compare": compare.blocks,
}


def run_plan(
    plan: Plan,
    result_type: Callable[[Run], Outcome],
    skill_root: str | None,
    format_name: str,
    output: str | None,
    dry_run: bool,
) -> NoReturn:
    if dry_run:
        show_estimate(estimate(plan), format_name)
    report_outcome(result_type(run_to_end(plan.run)), skill_root, format_name, output)


def report_outcome(
    outcome: Outcome, skill_root: str | None, format_name: str, output: str | None
) -> NoReturn:
    """The result is paid for, so it is printed even if it cannot be saved."""
    document, errors = outcome.to_dict(), [outcome.problem] if outcome.problem else []
    try:
        if output and output != "-":
            write_output(output, json_text(document))
        elif skill_root and not output:
            with saving_by_default():
                save_outcome(skill_root, outcome, print_note)
    except SkillEvalError as error:
        errors.append(str(error))
    blocks = _LAYOUTS[outcome.run.header.kind](outcome)
    text = rendered(document, blocks, "json" if output == "-" else format_name)
    finish(text, errors, outcome.exit_code)


def save_benchmark(result: BenchmarkResult, folder: Path | None) -> list[str]:
    """In `folder`, or else in the run's record. Returns what went wrong."""
    # A run that was stopped before any trial, as by a bad key, leaves the last files alone.
    if not result.run.trials:
        return []
    if not (folder := folder or result.run.folder):
        print_note("Without a run record, report.md and result.json are written only to --output.")
        return []
    try:
        write_folder(folder, result, lambda each: drawn(benchmark.blocks(result, each), "markdown"))
    except SkillEvalError as error:
        return [str(error)]
    names = [model.name for model in result.models]
    whose = "each model's " * (len(names) > 1)
    print_note(f"Wrote report.md and {whose}result.json in {short_path(str(folder))}")
    tell_of_leftovers(folder, names)
    return []


def tell_of_leftovers(folder: Path, names: Sequence[str]) -> None:
    if earlier := ", ".join(map(str, leftovers(folder, names))):
        print_note(f"From an earlier benchmark, and left as they were: {earlier}")


def ensure_tests(
    subject: Subject,
    setup: Setup,
    evals: str | None,
    generate_tests: bool,
    test_gen_model: str | None,
) -> Setup:
    """Draft cases if that is asked for and there are none. Returns what is left of the budget.

    A dry run that would draft prints the cost of that, and exits.
    """
    if test_gen_model and not generate_tests:
        raise ConfigError("--test-gen-model has no effect without --generate-tests.")
    if not generate_tests or evals:
        return setup
    from skill_eval.improve import drafting

    if drafting.existing_tests(subject.root, drafting.CASES_FILE):
        return setup
    path = drafting.place_for_tests(subject, drafting.CASES_FILE)
    model, given = drafting.drafter_for(setup, test_gen_model), click.get_current_context().params
    if given.get("dry_run"):
        expected = drafting.estimate_drafting(subject, setup, model)
        show_estimate(expected, given["format_name"])
    tests = run_to_end(lambda _: drafting.draft_tests(subject, setup, model, queries=False))
    drafting.save_tests(path, tests.cases_file)
    print_note(f"Wrote {path}: {len(tests.cases)} cases by {model.name}. Do read them.")
    if (limit := setup.options.max_cost) is None:
        return setup
    if (left := limit - (tests.run.cost_usd or 0) - tests.run.uncounted_usd) <= 0:
        raise SkillEvalError("Drafting the tests used all of --max-cost. Run again to run them.")
    return replace(setup, options=replace(setup.options, max_cost=left))
