"""`skill-eval benchmark --hub DIR --dataset FILE`: its flags, and running it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NoReturn

import click

from skill_eval.base.errors import SkillEvalError
from skill_eval.cli.options import all_of, list_option, whole_number
from skill_eval.cli.output import drawn, finish, print_note, rendered
from skill_eval.cli.progress import run_to_end, show_estimate
from skill_eval.render.backends.terminal import short_path

if TYPE_CHECKING:
    from skill_eval.evals.options import RunOptions

HUB_FLAGS = ("hub", "dataset", "task", "sample", "seed", "pool_sizes", "arms")

hub_options = all_of(
    click.option(
        "--hub", metavar="DIR", multiple=True, help="Skills to choose from, or `shipped`."
    ),
    click.option(
        "--dataset", metavar="FILE", help="Labelled JSONL, CSV or folders of text, or `shipped`."
    ),
    click.option("--task", metavar="FILE", help="A task file, or imdb, finer or insurance."),
    click.option(
        "--sample", metavar="N", type=whole_number(1), help="Use N of the records, not all."
    ),
    click.option(
        "--seed", metavar="S", type=int, default=0, help="For the sample and the pools; 0 if unset."
    ),
    list_option("--pool-sizes", "N,N", "Also measure selection from pools of these sizes."),
    list_option("--arms", "NAMES", "Run only some of no-skill, all-skills and select."),
)


def run_hub(
    flags: dict[str, Any],
    models: Sequence[str],
    options: "RunOptions",
    format_name: str,
    output: str | None,
    dry_run: bool,
) -> NoReturn:
    """`flags` has the value of each of HUB_FLAGS."""
    from skill_eval.evals.inputs import Inputs
    from skill_eval.evals.kinds.hub.folder import check_folder, leftovers, save
    from skill_eval.evals.kinds.hub.plan import HubRequest, plan_hub
    from skill_eval.evals.options import set_up
    from skill_eval.render.backends.charts import svg_file
    from skill_eval.render.runs.hub import blocks, selection_chart

    if not flags["hub"] or not flags["dataset"]:
        raise click.UsageError("--hub and --dataset are both needed for a dataset benchmark.")
    sizes = flags.pop("pool_sizes")
    if not all(size.isdecimal() and int(size) for size in sizes):
        raise click.UsageError("--pool-sizes takes whole numbers above 0, such as 5,20,50,130.")
    request = HubRequest(**flags, pool_sizes=tuple(map(int, sizes)))
    if output and not dry_run:
        check_folder(output, Inputs(click.get_current_context().params).holds)
    planned = plan_hub(request, set_up(options, None, models))
    if dry_run:
        show_estimate(planned.estimate(), format_name)
    if not request.task:
        print_note(f"Using the task {planned.task.name}, which fits these records. See --task.")
    result = run_to_end(planned.run)
    errors = [result.problem] if result.problem else []
    # A run that was stopped before any trial, as by a bad key, leaves the last report alone.
    if not (folder := output or result.run.folder):
        print_note("Without a run record, the report and the rows are written only to --output.")
    elif result.run.trials:
        try:
            report, plot = drawn(blocks(result), "markdown"), svg_file(selection_chart(result))
            names = save(result, str(folder), report, plot)
            print_note(f"Wrote {', '.join(names)} in {short_path(str(folder))}")
            for name in leftovers(str(folder), names):
                print_note(f"{name} is from an earlier benchmark, and is left as it was.")
        except SkillEvalError as error:
            errors.append(str(error))
    finish(rendered(result.to_dict(), blocks(result), format_name), errors)
