"""`skill-eval trigger`."""

from functools import partial
from typing import Any

import click

from skill_eval.cli import run_flags
from skill_eval.cli.options import count_option, format_option


@click.command(
    "trigger",
    cls=run_flags.RunCommand,
    short_help="Measure whether a skill fires when it should, and only then.",
)
@run_flags.selection_options
@run_flags.evals_option("--queries", about="The query file.")
@count_option("--runs", default=3, about="Runs of each query.")
@run_flags.rivals_option
@run_flags.models_option(
    "The model under test: haiku, sonnet, opus or provider.model. With several agents, repeat it."
)
@run_flags.run_options
@format_option((*run_flags.RUN_FORMATS, "html"))
@run_flags.result_option("evals/trigger_report.json")
def command(
    evals: str | None, runs: int, rivals: tuple[str, ...], models: tuple[str, ...], **options: Any
) -> None:
    """Offer an agent the skill's name and description, and see which queries make it load it.

    Several skills are offered together, and a matrix shows which takes whose queries. Repeat
    --agent to compare agents on one skill: each runs those of the models that it can.

    \b
    Examples:
      skill-eval trigger skills/tides
      skill-eval trigger skills/tides --rivals skills -m haiku
      skill-eval trigger skills
      skill-eval trigger skills/tides --agent claude --agent api -m haiku -m generic.qwen3
      skill-eval trigger skills/tides --agent codex --agent gemini --allow-shell

    Exit 0: every query went as it should. 1: one did not. 2: bad queries, or a trial that gave no
    answer.
    """
    from skill_eval.cli.several_agents import run_trigger
    from skill_eval.cli.skill_tests import open_tests
    from skill_eval.evals.kinds.trigger import Rivals, plan_trigger
    from skill_eval.evals.options import RunOptions

    if not (agents := run_flags.take_agents(options)):
        options["model"] = run_flags.last_model(click.get_current_context(), None, models)
    with open_tests("trigger", options) as tests:
        others = Rivals(rivals, [each.root for each in tests.selection.found])
        planner = partial(
            plan_trigger, queries=evals, runs=runs, rivals=others, wanted=tests.wanted
        )
        if agents:
            run_trigger(tests, RunOptions(**options), planner, agents, models)
        tests.run(RunOptions(**options), {"trigger": planner})
