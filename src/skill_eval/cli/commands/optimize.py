"""`skill-eval optimize`."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from skill_eval.base.errors import ConfigError, SkillEvalError
from skill_eval.cli import progress, run_flags
from skill_eval.cli.options import ABOVE_ZERO, count_option, format_option
from skill_eval.cli.output import rendered
from skill_eval.render.backends.terminal import short_path

if TYPE_CHECKING:
    from skill_eval.improve.optimize import OptimizeResult

_OUTPUTS = Path(".skill-eval", "optimized")
_WRITTEN = "The skill's own SKILL.md is updated."


@click.command(
    "optimize",
    cls=run_flags.RunCommand,
    short_help="Improve a skill edit by edit, and test the result.",
)
@click.argument("path")
@click.option("--description", is_flag=True, help="Tune when it triggers, not what it does.")
@run_flags.evals_option(about="The tests, or with --description the queries.")
@count_option("--cases", default=40, about="Draft variations until there are this many.")
@count_option("--runs", default=1, about="Runs of each case for each version.")
@count_option("--max-rounds", default=20, about="Edits to try, at most 50.")
@click.option(
    "--target",
    metavar="SHARE",
    type=ABOVE_ZERO,
    default=1.0,
    help="End at this score, such as 0.9.",
)
@click.option("--write", is_flag=True, help="Also replace the skill's own SKILL.md.")
@run_flags.folder_option("Save the result here, not in .skill-eval/optimized.")
@click.option("--teacher-model", metavar="MODEL", help="The analyst and mutator, if not -m.")
@run_flags.test_gen_option
@run_flags.rivals_option
@run_flags.model_option("--eval-model", about="The model to optimize for")
@run_flags.run_options
@format_option()
@run_flags.overwrite_option("files in -o")
def command(
    path: str,
    evals: str | None,
    write: bool,
    output: str | None,
    dry_run: bool,
    format_name: str,
    **options: Any,
) -> None:
    """Edit a skill where it fails on training cases, and keep edits that validation cases confirm.

    Test cases are run once, on the original and the final version, and give the result.

    \b
    Examples:
      skill-eval optimize skills/tides --dry-run
      skill-eval optimize skills/tides -m haiku --teacher-model sonnet --max-cost 5
      skill-eval optimize skills/tides --description --write

    Exit 0: it ran to its end, with or without a gain. 1: the test shows the result to be worse. 2:
    a model failed, the run was stopped, or it could not start. --resume then repeats only what
    failed.
    """

    from skill_eval.evals.options import RunOptions, set_up
    from skill_eval.evals.subject import open_subject
    from skill_eval.improve.optimize import (
        Goal,
        check_output,
        optimize,
        plan_optimize,
        resumed_record,
    )
    from skill_eval.render.runs.improve import optimize_blocks

    goal = run_flags.take(Goal, options)
    with open_subject(path) as subject:
        root = subject.local_root
        plan = plan_optimize(subject, set_up(RunOptions(**options), root), goal, evals)
    if write and root is None:
        raise ConfigError(f"--write needs a local folder, and {path} is not one. Use -o.")
    if write and root:
        plan.original.check_writable(root)
    if output:
        check_output(plan, Path(output), root, evals)
    elif record := resumed_record(plan):
        check_output(plan, _OUTPUTS / record.name, root, evals)
    if dry_run:
        progress.show_estimate(plan.estimate(), format_name)

    def report(result: "OptimizeResult") -> tuple[str, list[str], int]:
        folder = Path(output or _OUTPUTS / result.run.header.id)
        saved, errors = _save(result, folder, root if write else None)
        errors = [*filter(None, [result.problem]), *errors]
        places = {"output": str(folder) if saved else None, "written": _WRITTEN in saved}
        text = rendered(result.to_dict() | places, optimize_blocks(result, saved), format_name)
        return text, errors, result.exit_code

    progress.run_search(partial(optimize, plan), plan.estimate(), report)


def _save(
    result: "OptimizeResult", folder: Path, write_in: str | None
) -> tuple[list[str], list[str]]:
    """What was saved, and what went wrong. The result is paid for, so it is printed regardless."""
    from skill_eval.improve.optimize import SCENARIOS_FILE
    from skill_eval.render.optimize_files import write_outputs
    from skill_eval.render.runs.improve import VERSIONS, replaced_text

    saved: list[str] = []
    if not result.original_scores and not result.drafted:
        return saved, []
    try:
        replaced = write_outputs(result, folder)
        version, place = VERSIONS[result.version_name], short_path(str(folder))
        saved.append(f"Saved {version}, its diff, a changelog and a chart in {place}")
        if replaced:
            saved.append(replaced_text(replaced))
        if result.drafted:
            advice = "Edit it, and give it as --evals."
            saved.append(f"The drafted tests are in {SCENARIOS_FILE} there. {advice}")
        if write_in and result.kept:
            if why := _reason_not_to_write(result):
                saved.append(f"--write left SKILL.md alone, as {why}.")
            else:
                result.plan.original.write_back(write_in, result.best.manifest)
                saved.append(_WRITTEN)
    except SkillEvalError as error:
        return saved, [str(error)]
    return saved, []


def _reason_not_to_write(result: "OptimizeResult") -> str | None:
    if not result.is_finished:
        return "the run did not finish"
    if result.lift and round(result.lift.value, 10) < 0:
        return "the new version scored lower on the held-out cases"
    return None
