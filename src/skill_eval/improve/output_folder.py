"""The folder that `optimize` leaves: what its files are called, and whether they may be written."""

import os
from pathlib import Path

from skill_eval.agents.staging import folder_names
from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.inputs import Inputs
from skill_eval.evals.records.journal import resumable
from skill_eval.evals.suites.files import is_inside
from skill_eval.facts.scan.secrets import masked_name
from skill_eval.improve.generate.plan import check_free
from skill_eval.improve.optimize import OptimizePlan
from skill_eval.improve.skill_files import digests_in
from skill_eval.store.guard import ANOTHER_FOLDER, check_replaceable
from skill_eval.store.markers import is_own_output

CHANGELOG, DIFF, CHART, RESULT = "CHANGELOG.md", "SKILL.diff", "scores.svg", "result.json"
SCENARIOS = "scenarios.json"


def skill_folder(plan: OptimizePlan) -> str:
    """One plain name, whatever the skill calls itself."""
    return next(folder_names(plan.skill.name))


def check_output(
    plan: OptimizePlan, folder: Path, skill_root: str | None, evals: str | None
) -> None:
    """Before the run. Files are in the way, unless the run to be resumed left them so."""
    target = str(folder / skill_folder(plan))
    is_within = skill_root and is_inside(target, skill_root)
    if is_within and not is_own_output(Path(os.path.relpath(target, skill_root)).as_posix()):
        advice = "Choose a folder outside it, or use --write."
        raise SkillEvalError(f"-o {folder} would write in the skill itself. {advice}")
    options, written = plan.setup.options, digests_in(resumed_record(plan))
    inputs = Inputs({**vars(options), "evals": evals, "rivals": plan.goal.rivals})
    fault = "is not as this run left it" if written else "exists"
    names = [CHANGELOG, DIFF, CHART, RESULT, *[SCENARIOS] * (not plan.seeds)]
    names += [f"{skill_folder(plan)}/{name}" for name in plan.original.files_with(plan.skill)]
    for name in names:
        check_replaceable(
            str(folder / name),
            f"{fault}. Choose another -o, or add --overwrite.",
            elsewhere=ANOTHER_FOLDER,
            overwrite=options.overwrite,
            is_input=inputs.holds,
            digests=written.get(masked_name(name), ()),
        )
    if not options.overwrite and not written:
        check_free(folder / skill_folder(plan))


def resumed_record(plan: OptimizePlan) -> Path | None:
    return resumable(plan.header, plan.setup.runs_dir) if plan.setup.options.resume else None
