"""`skill-eval report`."""

import os
from typing import TYPE_CHECKING, Any

import click

from skill_eval.base.errors import SkillEvalError
from skill_eval.cli import progress, run_flags
from skill_eval.cli.options import count_option, format_option, include_all_option, trust_option
from skill_eval.cli.output import finish, print_note, rendered, saving_by_default, write_output
from skill_eval.render.backends.terminal import short_path

if TYPE_CHECKING:
    from skill_eval.evals.kinds.report import UnifiedReport


@click.command(
    "report",
    cls=run_flags.RunCommand,
    short_help="Give one grade from the audit, the cases and the triggers.",
)
@click.argument("path")
@click.option("--skip-audit", is_flag=True, help="Leave the audit out of the grade.")
@click.option("--skip-functional", is_flag=True, help="Do not run the test cases.")
@click.option("--skip-trigger", is_flag=True, help="Do not run the trigger queries.")
@include_all_option
@trust_option
@count_option("--runs-functional", default=1, about="Runs of each case in each arm.")
@count_option("--runs-trigger", default=3, about="Runs of each query.")
@run_flags.gate_options
@run_flags.rivals_option
@run_flags.model_option()
@run_flags.run_options
@format_option(("text", "json", "markdown", "html"))
@run_flags.result_option("evals/report.json", "as JSON unless FILE ends in .html or .md")
def command(path: str, dry_run: bool, format_name: str, output: str | None, **options: Any) -> None:
    """Audit a skill, run its cases and its trigger queries, and weigh them 40, 40 and 20.

    \b
    Examples:
      skill-eval report skills/tides -m haiku -o tides.html
      skill-eval report skills/tides --skip-functional --skip-trigger

    Exit 0: every phase passed. 1: one failed. 2: one could not be run.
    """
    from skill_eval.evals.kinds.report import Phases, run_report
    from skill_eval.evals.options import RunOptions
    from skill_eval.evals.subject import open_subject

    phases = run_flags.take(Phases, options)
    with open_subject(path) as subject:
        report = progress.run_to_end(
            lambda on_progress: run_report(
                subject, RunOptions(**options), phases, dry_run=dry_run, on_progress=on_progress
            )
        )
    errors = report.errors
    try:
        if output and output != "-" and not dry_run:
            _save_as(output, report, format_name)
        elif subject.local_root and not output and not dry_run:
            with saving_by_default():
                _save_in_skill(subject.local_root, report, format_name)
    except SkillEvalError as error:
        errors.append(str(error))
    finish(_rendered(report, format_name), errors, report.exit_code)


def _rendered(report: "UnifiedReport", format_name: str) -> str:
    from skill_eval.render.runs.report import blocks

    return rendered(report.to_dict(), blocks(report), format_name)


def _save_as(output: str, report: "UnifiedReport", format_name: str) -> None:
    from skill_eval.evals.kinds.outcome import save_by_default

    stem, suffix = os.path.splitext(output)
    saved_as = {".html": "html", ".htm": "html", ".md": "markdown"}.get(suffix.lower(), "json")
    write_output(output, _rendered(report, saved_as))
    if format_name == "html" and suffix.lower() == ".json":
        save_by_default(f"{stem}.html", _rendered(report, "html"), print_note)


def _save_in_skill(root: str, report: "UnifiedReport", format_name: str) -> None:
    from skill_eval.evals.kinds.outcome import Outcome, save_in_evals, save_outcome

    save_in_evals(root, "report.json", _rendered(report, "json"), print_note)
    if format_name == "html":
        page = save_in_evals(root, "report.html", _rendered(report, "html"), print_note)
        print_note(f"Saved {short_path(page)}")
    for section in report.sections.values():
        if isinstance(section, Outcome):
            save_outcome(root, section, print_note)
