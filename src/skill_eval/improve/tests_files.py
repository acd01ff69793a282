"""Where drafted tests go in a skill. Tests that it has already come first."""

import os

from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.subject import Subject
from skill_eval.evals.suites import NoTestsError, read_cases, read_queries
from skill_eval.improve.drafting import CASES_FILE
from skill_eval.store.atomic import replacing
from skill_eval.store.files import evals_folder, json_text
from skill_eval.store.guard import check_replaceable


def existing(root: str, name: str) -> str | None:
    """Where the skill has tests of the kind that this file holds. Raises if they are unsound."""
    try:
        return (read_cases if name == CASES_FILE else read_queries)(root).path
    except NoTestsError:
        return None


def destination(subject: Subject, name: str, *, overwrite: bool = False) -> str:
    """Raises, before any draft is paid for, if it could not be saved."""
    if subject.local_root is None:
        raise SkillEvalError(
            f"Tests cannot be saved in {subject.shown_as}. Use a local copy of it."
        )
    path = os.path.join(evals_folder(subject.local_root), name)
    refusal = "exists, and is kept. `skill-eval init --generate --overwrite` replaces it."
    check_replaceable(path, refusal, overwrite=overwrite, digests=())
    return path


def save(path: str, tests: object, *, overwrite: bool = False) -> None:
    refusal = "was made while tests were drafted, and is kept."
    check_replaceable(path, refusal, overwrite=overwrite, digests=())
    with replacing(path) as stream:
        stream.write(json_text(tests, readable=True))
