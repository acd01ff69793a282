"""The result files that are kept in a skill's `evals/` folder."""

from skill_eval.evals.outcome import Outcome
from skill_eval.skill.own_files import RESULT_FILES
from skill_eval.skill.store import json_text, stored_path
from skill_eval.skill.writing import replacing


def save_in_evals(skill_root: str, name: str, text: str) -> str:
    path = stored_path(skill_root, name)
    with replacing(path) as stream:
        stream.write(text)
    return path


def save_outcome(skill_root: str, outcome: Outcome) -> None:
    """A run with no score at all, as from a bad key or an outage, leaves the last result alone."""
    run = outcome.run
    if run.header.kind in RESULT_FILES and len(run.errors) < len(run.trials):
        save_in_evals(skill_root, RESULT_FILES[run.header.kind], json_text(outcome.to_dict()))
