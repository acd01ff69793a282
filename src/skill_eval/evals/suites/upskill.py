"""upskill's test cases: an input, and strings to find or a validator to call."""

from typing import Any

from pydantic import Field

from skill_eval.base.errors import SkillEvalError
from skill_eval.base.validation import given
from skill_eval.evals.cases import Case
from skill_eval.evals.checks import Check, Contains, Validator
from skill_eval.evals.checks.targets import workspace_path
from skill_eval.evals.suites.fields import Fields, OnlyFields, Text, Texts, allow_only, within
from skill_eval.evals.suites.files import Reading, add_input


class _Context(OnlyFields):
    files: dict[str, str | None] = Field({})


class _Case(Fields):
    input: Text
    expected: dict[str, Any] = Field({})
    context: _Context = _Context(files={})
    validator: str = ""


class _Expected(Fields):
    contains: Texts


class _Validated(Fields):
    output_file: str = ""
    validator_config: dict[str, Any] = Field({})


def is_upskill(items: list[Any]) -> bool:
    """With any other key, `input` is only an author's name for the prompt."""
    cases = [given(item) for item in items if isinstance(item, dict)]
    used = {key for case in cases for key in case}
    expected = [case.get("expected", {}) for case in cases]
    is_plain = all(isinstance(each, dict) and each.keys() <= {"contains"} for each in expected)
    is_plain &= all(isinstance(case.get("input"), str) for case in cases)
    has_no_others = used <= {*_Case.model_fields, *_Validated.model_fields}
    return "input" in used and ("validator" in used or (is_plain and has_no_others))


def read_upskill(reading: Reading, items: list[Any], prefix: str) -> list[Case]:
    cases = []
    for number, item in enumerate(items, 1):
        with within(f"case {number}"):
            cases.append(_case(f"{prefix}{number}", item))
        if item.get("validator") is None:
            unused = filter(item.get, _Validated.model_fields)
            reading.notes += [f"case {number}: `{key}` needs a `validator`." for key in unused]
    return cases


def _case(case_id: str, item: object) -> Case:
    allow_only(item, _Case.model_fields | _Validated.model_fields)
    fields = _Case.read(item)
    prompt = fields.input
    files: dict[str, bytes] = {}
    for name, text in given(fields.context.files).items():
        add_input(files, name, text.encode())
        fence = "```"
        while fence in text:
            fence += "`"
        prompt += f"\n\n{name}:\n{fence}\n{text.rstrip()}\n{fence}"
    return Case(case_id, prompt, _checks(fields, item), files)


def _checks(fields: _Case, item: object) -> tuple[Check, ...]:
    allow_only(fields.expected, _Expected.model_fields)
    if name := fields.validator:
        call = _Validated.read(item)
        validator = Validator(
            f"passes the validator {name}",
            name=name,
            output_file=call.output_file and workspace_path(call.output_file),
            config=call.validator_config,
        )
        validator.verify()
        return (validator,)
    if not (texts := _Expected.read(fields.expected).contains):
        raise SkillEvalError("it has no checks. Add `expected.contains` or a `validator`.")
    return tuple(Contains(f'contains "{t}"', values=(t,)) for t in texts)
