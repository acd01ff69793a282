"""`skill-eval benchmark`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import click

from skill_eval.base.errors import SkillEvalError
from skill_eval.cli import progress, run_flags
from skill_eval.cli.dataset_benchmark import HUB_FLAGS, hub_options, run_hub
from skill_eval.cli.options import count_option, first_given, format_option, whole_number
from skill_eval.cli.output import finish, rendered, write_output
from skill_eval.store.files import json_text

if TYPE_CHECKING:
    from skill_eval.evals.kinds.benchmark.result import BenchmarkResult

_TEST_FLAGS = ("source", "evals", "generate_tests", "test_gen_model")
_SOURCE_FLAGS = (*_TEST_FLAGS, "runs", "has_control", "pass_mark", "verbose")


@click.command(
    "benchmark",
    cls=run_flags.RunCommand,
    short_help="Find the cheapest model that a skill makes good enough.",
)
@click.argument("source", required=False)
@run_flags.models_option("haiku, sonnet, opus or provider.model. Repeat it to compare models.")
@run_flags.evals_option()
@run_flags.generate_tests_options
@count_option("--runs", default=3, about="Runs of each case in each arm.")
@click.option(
    "--baseline/--no-baseline",
    "has_control",
    default=True,
    help="Whether to run without the skill.",
)
@click.option(
    "--pass-mark",
    metavar="PERCENT",
    type=whole_number(0, 100),
    default=70,
    show_default=True,
    help="What a model must reach to be good enough.",
)
@hub_options
@run_flags.run_options
@format_option(("text", "json", "markdown", "html"))
@run_flags.folder_option("Write the files here, not in the run's record.")
@click.option("-v", "--verbose", is_flag=True, help="Show each case, and the checks that failed.")
def command(
    source: str | None,
    models: tuple[str, ...],
    evals: str | None,
    generate_tests: bool,
    test_gen_model: str | None,
    runs: int,
    has_control: bool,
    pass_mark: int,
    dry_run: bool,
    format_name: str,
    output: str | None,
    verbose: bool,
    **options: Any,
) -> None:
    """Run a skill's tests on each model, with the skill and without it.

    SOURCE is a skill's folder, an archive or a git URL. With --hub and --dataset in its place,
    labelled records are run with no skill, with every skill, and with those the model selects.
    Repeat --agent to compare agents on a skill: each runs those of the models that it can.

    \b
    Examples:
      skill-eval benchmark skills/tides -m haiku -m sonnet --dry-run
      skill-eval benchmark skills/tides -m haiku -m generic.qwen3 --runs 5 -o results
      skill-eval benchmark skills/tides --agent claude --agent api -m haiku
      skill-eval benchmark --hub skills --dataset reviews.csv --sample 200 -m haiku

    Exit 0: a model is good enough with the skill. 1: none is. 2: bad tests, or a trial that gave
    no answer to grade. The --hub form has no gate, so it exits 0 or 2.
    """
    from skill_eval.cli.run_steps import ensure_tests
    from skill_eval.cli.several_agents import check_usable, run_benchmark
    from skill_eval.evals.kinds.benchmark.folder import check_agent_folders, check_folder
    from skill_eval.evals.kinds.benchmark.plan import plan_benchmark
    from skill_eval.evals.kinds.benchmark.result import BenchmarkResult
    from skill_eval.evals.lineup import line_up
    from skill_eval.evals.options import RunOptions, set_up
    from skill_eval.evals.runner.estimate import estimate
    from skill_eval.evals.subject import open_subject
    from skill_eval.evals.suites import read_cases

    hub = {name: options.pop(name) for name in HUB_FLAGS}
    agents = run_flags.take_agents(options)
    if hub["hub"] or hub["dataset"]:
        if agents:
            raise click.UsageError("A benchmark with --hub and --dataset takes one --agent.")
        if flag := first_given(_SOURCE_FLAGS):
            raise click.UsageError(
                f"{flag} is for one skill's tests, so not for --hub and --dataset."
            )
        run_hub(hub, models, RunOptions(**options), format_name, output, dry_run)
    if flag := first_given(HUB_FLAGS):
        raise click.UsageError(f"{flag} needs --hub and --dataset.")
    if not source:
        raise click.UsageError("Give a skill as SOURCE, or else --hub and --dataset.")
    with open_subject(source) as subject:
        wishes, root = RunOptions(**options), subject.local_root
        lineup = line_up(wishes, root, agents, models) if agents else None
        setups = lineup.setups if lineup else [set_up(wishes, root, models)]
        names = {each.agent: [model.name for model in each.models] for each in setups}
        if output and lineup:
            check_agent_folders(Path(output), names)
        elif output:
            check_folder(Path(output), *names.values())
        if lineup and not dry_run:
            check_usable(lineup)
        left = ensure_tests(subject, setups[0], evals, generate_tests, test_gen_model).options
        setups = [replace(s, options=replace(s.options, max_cost=left.max_cost)) for s in setups]
        suite = read_cases(subject.root, evals, or_queries=True)
        plans = [
            plan_benchmark(
                subject, setup, suite, runs=runs, has_control=has_control, pass_mark=pass_mark
            )
            for setup in setups
        ]
    if lineup:
        run_benchmark(plans, lineup.skipped, format_name, output, dry_run=dry_run, verbose=verbose)
    if dry_run:
        progress.show_estimate(estimate(plans[0]), format_name)
    result = BenchmarkResult(progress.run_to_end(plans[0].run))
    report_benchmark(result, format_name, folder=output, verbose=verbose)


def report_benchmark(
    result: "BenchmarkResult",
    format_name: str,
    *,
    folder: str | None = None,
    json_file: str | None = None,
    verbose: bool = False,
) -> NoReturn:
    """The result is paid for, so it is printed even if it cannot be saved."""
    from skill_eval.cli.run_steps import save_benchmark
    from skill_eval.render.runs.benchmark import blocks

    document, errors = result.to_dict(), [result.problem] if result.problem else []
    try:
        if json_file and json_file != "-":
            write_output(json_file, json_text(document))
        errors += save_benchmark(result, Path(folder) if folder else None)
    except SkillEvalError as error:
        errors.append(str(error))
    layout = blocks(result, result.models, verbose=verbose)
    text = rendered(document, layout, "json" if json_file == "-" else format_name)
    finish(text, errors, result.exit_code)
