"""The last steps of `functional`, `trigger` and `compare`: run a plan, save it and print it."""

from collections.abc import Callable, Iterator
from typing import Any, NoReturn

from skill_eval.base.errors import SkillEvalError
from skill_eval.cli.output import drawn, finish, print_note, write_output
from skill_eval.cli.progress import run_to_end, saving_by_default, show_estimate
from skill_eval.evals.kinds.outcome import Outcome, save_outcome
from skill_eval.evals.records.record import Run
from skill_eval.evals.runner.estimate import estimate
from skill_eval.evals.runner.plan import Plan
from skill_eval.render.blocks import Block
from skill_eval.render.runs import compare, functional, trigger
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
    document, errors = json_text(outcome.to_dict()), [outcome.problem] if outcome.problem else []
    try:
        if output and output != "-":
            write_output(output, document)
        elif skill_root and not output:
            with saving_by_default():
                save_outcome(skill_root, outcome, print_note)
    except SkillEvalError as error:
        errors.append(str(error))
    is_json = format_name == "json" or output == "-"
    text = document if is_json else drawn(_LAYOUTS[outcome.run.header.kind](outcome))
    finish(text, errors, 2 if errors else outcome.exit_code)
