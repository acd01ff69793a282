"""What `benchmark` and `trigger` do with several `--agent`s: plan, run, save and print."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NoReturn

import click

from skill_eval.base.errors import SkillEvalError
from skill_eval.cli.output import (
    drawn,
    finish,
    print_note,
    rendered,
    saving_by_default,
    write_output,
)
from skill_eval.cli.progress import run_to_end
from skill_eval.cli.run_steps import save_benchmark, tell_of_leftovers
from skill_eval.cli.skill_tests import SkillTests
from skill_eval.evals.kinds.benchmark.folder import TABLE_FILE, folder_name, write_table
from skill_eval.evals.kinds.by_agent import (
    BenchmarkByAgent,
    EstimateByAgent,
    TriggerByAgent,
    label_of,
    run_on_each,
)
from skill_eval.evals.kinds.report import Planner, Section, Skipped, UnifiedReport
from skill_eval.evals.lineup import Lineup, Mismatch, line_up
from skill_eval.evals.options import RunOptions
from skill_eval.evals.records.record import Header
from skill_eval.evals.runner.estimate import estimate
from skill_eval.evals.runner.plan import Plan
from skill_eval.render.backends.terminal import short_path
from skill_eval.render.runs import by_agent, junit
from skill_eval.store.files import json_text


def check_usable(lineup: Lineup) -> None:
    run_to_end(lambda _: lineup.check_usable())


def run_trigger(
    tests: SkillTests,
    options: RunOptions,
    planner: Planner,
    agents: Sequence[str],
    models: Sequence[str],
) -> NoReturn:
    if not tests.selection.is_single:
        raise click.UsageError(
            "Several agents are compared on one skill, without --since. "
            "Name one, and offer the others beside it with --rivals."
        )
    subject, output = tests.selection.tested[0], tests.output
    lineup = line_up(options, subject.local_root, agents, models)
    plans = [
        planner(subject, replace(setup, models=(model,)))
        for setup in lineup.setups
        for model in setup.models
    ]
    shown_as = "json" if output == "-" and tests.format_name != "junit" else tests.format_name
    if tests.dry_run:
        _show_estimate(plans, lineup.skipped, shown_as)
    check_usable(lineup)
    whole = TriggerByAgent(run_to_end(partial(run_on_each, plans)), lineup.skipped)
    document, errors = whole.to_dict(), whole.errors
    if shown_as == "junit":
        text = _junit([(each.run.header, each) for each in whole.results], lineup.skipped)
    else:
        text = rendered(document, by_agent.trigger_blocks(whole), shown_as)
    try:
        if output and output != "-":
            is_junit = shown_as == "junit" and not output.lower().endswith(".json")
            write_output(output, text if is_junit else json_text(document))
        elif not output and (root := tests.home(subject)):
            with saving_by_default():
                whole.save(root, print_note)
    except SkillEvalError as error:
        errors.append(str(error))
    finish(text, errors, whole.exit_code)


def run_benchmark(
    plans: Sequence[Plan],
    skipped: Sequence[Mismatch],
    format_name: str,
    folder: str | None,
    *,
    dry_run: bool,
    verbose: bool,
) -> NoReturn:
    """The results are paid for, so they are printed even if they cannot be saved."""
    if dry_run:
        _show_estimate(plans, skipped, format_name)
    whole = BenchmarkByAgent(run_to_end(partial(run_on_each, plans)), skipped)
    errors = whole.errors
    for each in whole.results:
        place = Path(folder, folder_name(each.run.header.agent)) if folder else None
        errors += save_benchmark(each, place)
    try:
        if folder and any(run.trials for run in whole.runs):
            write_table(Path(folder), drawn(by_agent.benchmark_blocks(whole), "markdown"))
            print_note(f"Wrote {TABLE_FILE} in {short_path(folder)}")
            tell_of_leftovers(Path(folder), [run.header.agent for run in whole.runs])
    except SkillEvalError as error:
        errors.append(str(error))
    blocks = by_agent.benchmark_blocks(whole, verbose=verbose)
    finish(rendered(whole.to_dict(), blocks, format_name), errors, whole.exit_code)


def _show_estimate(
    plans: Sequence[Plan], skipped: Sequence[Mismatch], format_name: str
) -> NoReturn:
    expected = EstimateByAgent(list(map(estimate, plans)), skipped)
    if format_name == "junit":
        finish(_junit([(each.header, each) for each in expected.estimates], skipped), [])
    finish(rendered(expected.to_dict(), by_agent.estimate_blocks(expected), format_name), [])


def _junit(by_run: Sequence[tuple[Header, Section]], skipped: Sequence[Mismatch]) -> str:
    sections = {f"trigger on {label_of(header)}": section for header, section in by_run}
    for agent, model in skipped:
        sections[f"trigger on {agent}, {model}"] = Skipped("The agent cannot run this model.")
    skill = by_run[0][0].skills[0]
    return junit.render([UnifiedReport(skill.name, skill.path, sections)])
