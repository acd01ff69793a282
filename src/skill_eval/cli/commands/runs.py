"""`skill-eval runs`."""

import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from skill_eval.base.errors import SkillEvalError
from skill_eval.cli.options import config_option, count_option, output_options, runs_dir_option
from skill_eval.cli.output import drawn, open_output, print_note, style_for
from skill_eval.render.backends.terminal import Style
from skill_eval.store.files import json_text

if TYPE_CHECKING:
    from skill_eval.evals.history.summaries import Filter, Metric, RunSummary
    from skill_eval.evals.records.record import Run


@click.command("runs", short_help="Show the recorded runs, or one run's transcripts.")
@click.argument("run", required=False)
@click.option("-s", "--skill", "skills", metavar="NAME", multiple=True, help="Only this skill.")
@click.option("-m", "--model", "models", metavar="MODEL", multiple=True, help="Only this model.")
@click.option(
    "--metric",
    type=click.Choice(["success", "tokens", "cost"]),
    default="success",
    help="What the bars, the matrix and the trends show.",
)
@count_option("--limit", default=20, about="Runs to list as text, or to put in a page in full.")
@runs_dir_option("-d", "--dir")
@config_option
@output_options(("text", "json", "html"))
@click.option("--csv", "csv_file", metavar="FILE", help="Also write a row for each trial.")
def command(
    run: str | None,
    skills: tuple[str, ...],
    models: tuple[str, ...],
    metric: "Metric",
    limit: int,
    runs_dir: str | None,
    config: str | None,
    format_name: str,
    output: str | None,
    csv_file: str | None,
) -> None:
    """List the recorded runs, with the latest result of each skill on each model.

    RUN, which is a run's folder, any part of its id, or `latest`, shows that run's transcripts.

    \b
    Examples:
      skill-eval runs -s tides --metric cost
      skill-eval runs --format html -o runs.html --csv trials.csv
      skill-eval runs latest

    A damaged record is named on stderr, and the rest are still shown, with exit 0.
    """
    from skill_eval.agents.config import read_model_config
    from skill_eval.evals.history.summaries import Filter, load_history
    from skill_eval.evals.history.views import history_dict, run_dict
    from skill_eval.render.runs import history as history_layout
    from skill_eval.render.runs import transcripts
    from skill_eval.render.trials_csv import write_csv

    folder = Path(runs_dir or read_model_config(None, config).runs_dir)
    if runs_dir and not folder.is_dir():
        raise SkillEvalError(f"{runs_dir} is not a folder. Give the one that runs are recorded in.")
    if (
        csv_file
        and csv_file != "-"
        and output
        and Path(csv_file).resolve() == Path(output).resolve()
    ):
        raise click.UsageError("--csv and --output name the same file.")
    wanted, is_to_file = Filter(skills, models), output not in (None, "-")
    style = Style(color=False) if is_to_file else style_for(sys.stdout)
    if run:
        summary, record = _one_run(run, folder, wanted)
        document, blocks = partial(run_dict, summary, record), transcripts.blocks(summary, record)
        counted, problems = [summary], summary.damage
    else:
        history = load_history(folder, wanted)
        document = partial(history_dict, history, metric)
        blocks = history_layout.blocks(history, metric, limit)
        counted, problems = history.counted[::-1], history.problems
    text = json_text(document()) if format_name == "json" else drawn(blocks, format_name, style)
    if is_to_file or csv_file != "-":  # standard output holds one document
        with open_output(output, format_name) as stream:
            stream.write(text)
    if csv_file:
        with open_output(csv_file) as stream:
            write_csv(stream, counted)
    sys.stdout.flush()  # so that warnings come last when both streams go to one log
    for problem in problems:
        print_note(f"warning: {problem}")


def _one_run(name: str, folder: Path, wanted: "Filter") -> tuple["RunSummary", "Run"]:
    from skill_eval.evals.history.summaries import summarise
    from skill_eval.evals.kinds.regrade import find_run
    from skill_eval.evals.records.record import read_run, readable_headers

    fitting = (found for found, header in readable_headers(folder) if wanted.models_of(header))
    record = read_run((next(fitting, None) if name == "latest" else None) or find_run(name, folder))
    if not (models := wanted.models_of(record.header)):
        raise SkillEvalError(f"{record.header.id} is not a run of that skill and model.")
    return summarise(record, models), record
