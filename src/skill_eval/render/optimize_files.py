"""The files that `optimize` leaves: the skill, its diff, a changelog, a chart and the result."""

from pathlib import Path

from skill_eval.agents.staging import File
from skill_eval.facts.scan.secrets import Masker, secret_values
from skill_eval.improve.drafting import as_entries, cases_file
from skill_eval.improve.optimize import (
    CHANGELOG,
    CHART,
    DIFF,
    RESULT,
    SCENARIOS_FILE,
    OptimizeResult,
    skill_folder,
)
from skill_eval.improve.skill_files import write_for
from skill_eval.render.audit.patch import render_patch
from skill_eval.render.backends import markdown
from skill_eval.render.backends.charts import svg_file
from skill_eval.render.backends.terminal import Style
from skill_eval.render.runs.improve import optimize_blocks, score_chart
from skill_eval.store.files import json_text


def output_files(result: OptimizeResult) -> dict[str, File]:
    """By path. The skill is whole, with its tests; in all the rest, secrets are masked."""
    texts = {
        DIFF: diff_text(result),
        CHANGELOG: markdown.draw(optimize_blocks(result)),
        CHART: svg_file(score_chart(result)),
        RESULT: json_text(result.to_dict(), readable=True),
    }
    if result.drafted:
        texts[SCENARIOS_FILE] = json_text(_scenarios(result), readable=True)
    skill, folder = result.plan.original.files_with(result.best), skill_folder(result.plan)
    return {
        **{f"{folder}/{path}": file for path, file in skill.items()},
        **{name: File(text.encode(errors="replace")) for name, text in texts.items()},
    }


def write_outputs(result: OptimizeResult, folder: Path) -> Path | None:
    """Returns where the user's files that were replaced are kept, if there were any."""
    return write_for(result.run, folder, output_files(result))


def _scenarios(result: OptimizeResult) -> object:
    items = result.drafted
    if result.plan.goal.description:
        return [{"query": i.case.prompt, "should_trigger": i.should_trigger} for i in items]
    return cases_file(result.best.name, as_entries([item.case for item in items]))


def diff_text(result: OptimizeResult) -> str:
    """For `git apply` or `patch -p1` in the skill's folder. Empty if no edit was kept."""
    if not result.kept:
        return ""
    text, change = result.plan.skill.manifest, result.plan.original.change_to(result.best.manifest)
    mask = Masker(secret_values(text))
    return result.masks(render_patch(change, ".", mask, Style(False), for_terminal=False))
