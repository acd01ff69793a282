"""Scenarios and criteria as a test file, which `optimize --evals` takes too."""

import re
import tempfile
from contextlib import suppress
from pathlib import Path

from skill_eval.base.errors import SkillEvalError
from skill_eval.base.wording import plural
from skill_eval.evals.cases import Case
from skill_eval.evals.checks import Check, parse_assertion
from skill_eval.evals.suites import read_cases
from skill_eval.improve.drafting import as_entries, cases_file
from skill_eval.improve.scenarios import Draft
from skill_eval.store.files import json_text

_USE_THEM_WHOLE = "To run the file as it is, put it in the skill's evals folder, and upload that."


def exported(skill_name: str, draft: Draft) -> str:
    draft.check()
    return json_text(cases_file(skill_name, as_entries(draft.cases())), readable=True)


def imported(name: str, data: bytes) -> tuple[Draft, str]:
    """From a file in any test format, with a note on whatever the form cannot hold."""
    cases = _cases_in(re.sub(r"[^\w.-]", "_", name)[-100:].lstrip(".") or "tests", data)
    checks = [[check for check in case.checks if _is_plain(check)] for case in cases]
    shared = [check for check in checks[0] if all(check in each for each in checks)]
    left_out = {
        "check": sum(check not in shared for case in cases for check in case.checks),
        "input file": sum(len(case.files) for case in cases),
        "expected output": sum(bool(case.expected_output) for case in cases),
        "setup": sum(bool(case.session or case.system) for case in cases),
    }
    named = ", ".join(plural(count, noun) for noun, count in left_out.items() if count)
    note = f"Left out: {named}. A criterion is a sentence that holds for every scenario."
    draft = Draft.of((case.prompt for case in cases), (check.text for check in shared))
    return draft, f"{note} {_USE_THEM_WHOLE}" if named else ""


def _cases_in(name: str, data: bytes) -> tuple[Case, ...]:
    """It is read alone in a folder, so that it can name no file of the server's."""
    with tempfile.TemporaryDirectory(prefix="skill-eval-") as temporary:
        (folder := Path(temporary).resolve() / "skill").mkdir()
        (folder / name).write_bytes(data)
        try:
            return read_cases(str(folder), str(folder / name)).cases
        except SkillEvalError as error:
            raise SkillEvalError(str(error).replace(str(folder / name), name)) from None


def _is_plain(check: Check) -> bool:
    """Whether its text says all of it."""
    with suppress(SkillEvalError):
        return parse_assertion(check.text, prose=True) == check
    return False
