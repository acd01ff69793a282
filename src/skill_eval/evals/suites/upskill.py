"""upskill's test cases: an input, and strings to find or a validator to call."""

from typing import Any

from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.cases import Case
from skill_eval.evals.checks import Check, Contains, Validator
from skill_eval.evals.checks.paths import workspace_path
from skill_eval.evals.suites.fields import Fields, within
from skill_eval.evals.suites.files import Reading, add_input

_KEYS = ("input", "expected", "context", "output_file", "validator", "validator_config")


def read_upskill(reading: Reading, items: list[Any]) -> list[Case]:
    cases = []
    for number, item in enumerate(items, 1):
        with within(f"case {number}"):
            fields = Fields(item)
            cases.append(_case(str(number), fields))
        if "validator" not in fields:
            unused = [key for key in ("output_file", "validator_config") if fields.values.get(key)]
            reading.notes += [f"case {number}: `{key}` needs a `validator`." for key in unused]
    return cases


def _case(case_id: str, fields: Fields) -> Case:
    fields.allow_only(_KEYS)
    prompt = fields.text("input", required=True)
    context = fields.nested("context")
    context.allow_only(["files"])
    given = context.nested("files")
    files: dict[str, bytes] = {}
    for name in given.values:
        text = given.text(name)
        add_input(files, name, text.encode())
        fence = "```"
        while fence in text:
            fence += "`"
        prompt += f"\n\n{name}:\n{fence}\n{text.rstrip()}\n{fence}"
    return Case(case_id, prompt, _checks(fields), files)


def _checks(fields: Fields) -> tuple[Check, ...]:
    expected = fields.nested("expected")
    expected.allow_only(["contains"])
    if name := fields.text("validator"):
        output_file = fields.text("output_file")
        fields.nested("validator_config")
        validator = Validator(
            f"passes the validator {name}",
            name=name,
            output_file=output_file and workspace_path(output_file),
            config=fields.values.get("validator_config", {}),
        )
        validator.verify()
        return (validator,)
    if not expected.texts("contains"):
        raise SkillEvalError("it has no checks. Add `expected.contains` or a `validator`.")
    return tuple(Contains(f'contains "{t}"', values=(t,)) for t in expected.texts("contains"))
