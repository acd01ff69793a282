"""Where drafted tests go in a skill. Tests that it has already come first."""

import os

from skill_eval.errors import SkillEvalError
from skill_eval.evals.readers import NoTestsError, read_cases, read_queries
from skill_eval.evals.subject import Subject
from skill_eval.improve.drafting import CASES_FILE
from skill_eval.skill.store import evals_folder, json_text
from skill_eval.skill.writing import replacing


def existing(root: str, name: str) -> str | None:
    """Where the skill has tests of the kind that this file holds. Raises if they are unsound."""
    try:
        return (read_cases if name == CASES_FILE else read_queries)(root).path
    except NoTestsError:
        return None


def destination(subject: Subject, name: str) -> str:
    """Raises, before any draft is paid for, if it could not be saved."""
    if subject.local_root is None:
        raise SkillEvalError(
            f"Tests cannot be saved in {subject.shown_as}. Use a local copy of it."
        )
    folder = evals_folder(subject.local_root)
    if not os.access(folder if os.path.isdir(folder) else subject.local_root, os.W_OK):
        raise SkillEvalError(f"{folder}: cannot be written. Make it writable.")
    return os.path.join(folder, name)


def save(path: str, tests: object, *, force: bool = False) -> None:
    if os.path.lexists(path) and not force:
        raise SkillEvalError(f"{path} was made while tests were drafted, and is kept.")
    with replacing(path) as stream:
        stream.write(json_text(tests, readable=True))
