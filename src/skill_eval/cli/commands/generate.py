"""`skill-eval generate`."""

from functools import partial
from typing import TYPE_CHECKING, Any

import click

from skill_eval.cli import progress, run_flags
from skill_eval.cli.options import count_option, format_option
from skill_eval.cli.output import rendered

if TYPE_CHECKING:
    from skill_eval.improve.generate.run import GenerateResult


@click.command(
    "generate",
    cls=run_flags.RunCommand,
    short_help="Write a skill and its tests, and measure whether it helps.",
)
@click.argument("task")
@click.option("-e", "--example", "examples", multiple=True, help="An input and its right output.")
@click.option("-f", "--from", "source", metavar="PATH", help="A skill, or an agent's trace.")
@click.option("--tool", "tools", metavar="FILE#NAME", multiple=True, help="An MCP tool's schema.")
@run_flags.folder_option("The skill's folder, if not skills/NAME.")
@click.option("--eval-model", metavar="MODEL", help="The student, on which the skill is measured.")
@run_flags.test_gen_option
@click.option("--no-eval", is_flag=True, help="Write the skill and its tests, and run none.")
@count_option(
    "--max-refine", "--max-rounds", default=2, least=0, about="Edits to try where it fails."
)
@count_option("--cases", default=20, about="Test cases to draft.")
@count_option("--runs", default=1, about="Runs of each case for each version.")
@run_flags.model_option("--teacher-model", about="The teacher")
@run_flags.run_options
@format_option()
@run_flags.overwrite_option("files in a folder that you name")
def command(dry_run: bool, format_name: str, **options: Any) -> None:
    """Have a teacher write a skill for TASK, with test cases and trigger queries.

    A student's failures on half of the cases drive refinements. The best version is saved, and the
    other half measures it against no skill, or against the --from skill.

    \b
    Examples:
      skill-eval generate "write commit messages" -e "fix typo => docs: fix typo"
      skill-eval generate "triage CI failures" --from session.jsonl -m opus --eval-model haiku
      skill-eval generate "query the tide table" --tool tools.json#get_tides --no-eval

    Exit 0: the skill is saved, with or without a gain. 1: it is saved, but the test shows it to be
    worse. 2: the run was stopped, or could not start.
    """

    from skill_eval.evals.options import RunOptions
    from skill_eval.improve.generate.plan import Brief, plan_generate
    from skill_eval.improve.generate.run import generate
    from skill_eval.render.runs.improve import generate_blocks

    brief = run_flags.take(Brief, options)
    plan = plan_generate(brief, RunOptions(**options))
    if dry_run:
        progress.show_estimate(plan.estimate(), format_name)

    def report(result: "GenerateResult") -> tuple[str, list[str], int]:
        text = rendered(result.to_dict(), generate_blocks(result), format_name)
        return text, [*filter(None, [result.problem])], result.exit_code

    progress.run_search(partial(generate, plan), plan.estimate(), report)
