"""The graders of `claude plugin eval`, as checks."""

import json
import os
import re
from dataclasses import replace
from typing import Annotated, Any

from pydantic import BeforeValidator

from skill_eval.base.errors import SkillEvalError
from skill_eval.base.validation import expecting, given
from skill_eval.evals.checks import (
    Check,
    CreatesFile,
    Criterion,
    Matches,
    ToolOrder,
    ToolPattern,
    UsesTool,
)
from skill_eval.evals.checks.criterion import fitted
from skill_eval.evals.checks.paths import workspace_path
from skill_eval.evals.checks.patterns import from_javascript
from skill_eval.evals.checks.targets import Target, compact_json
from skill_eval.evals.suites.fields import (
    Count,
    Fields,
    OnlyFields,
    Positive,
    Text,
    allow_only,
    one_of,
    within,
)
from skill_eval.evals.suites.files import Reading

TEMPLATE_TEXT = "TODO: describe what"

_TARGETS: dict[str, Target] = {"last_message": "answer", "trace": "trace", "files": "files"}
_MATCH = re.compile(r"(?:contains)?|not_contains|count: ?\d{1,9}")


class _File(Fields):
    source: Annotated[str, one_of(["file"])]
    path: Text


class _Call(OnlyFields):
    tool: Text
    input_match: str = ""


def _by_name(step: object) -> object:
    return {"tool": step} if isinstance(step, str) and step.strip() else step


_Step = Annotated[_Call, BeforeValidator(_by_name)]
_Target = Annotated[
    Annotated[str, one_of(_TARGETS, "last_message")] | dict[str, Any],
    expecting("text in quotes, or an object with `source` and `path`"),
]


class _Regex(Fields):
    pattern: Text
    flags: str = ""
    match: Annotated[str, expecting("contains, not_contains or count:N", _MATCH.fullmatch)] = ""
    target: _Target = "last_message"


class _ToolUsed(_Call):
    min: Count | None = None
    max: Count | None = None


class _ToolOrder(Fields):
    before: _Step
    after: _Step


class _FileExists(Fields):
    path: Text
    exists: bool = True


class _Llm(Fields):
    criteria: Text
    focus: _Target = "last_message"


class _Baseline(Fields):
    baseline_file: Text
    criteria: Text


_Grader = _Regex | _ToolUsed | _ToolOrder | _FileExists | _Llm | _Baseline
_GRADERS: dict[str, type[_Grader]] = {
    "regex": _Regex,
    "tool_used": _ToolUsed,
    "tool_order": _ToolOrder,
    "file_exists": _FileExists,
    "llm": _Llm,
    "baseline": _Baseline,
}


class _Typed(Fields):
    type: Annotated[str, one_of(_GRADERS)]
    arm: Annotated[str, one_of(("with-only", "both"), "")] = ""


class _Scored(Fields):
    weight: Positive = 1.0


def read_grader(
    reading: Reading, folder: str, name: str, values: dict[str, Any], body: str
) -> Check | str:
    """The check, or why the grader is not scored."""
    typed = _Typed.read(values)
    shape = _GRADERS[typed.type]
    allow_only(values, ("name", "type", "weight", "arm", *shape.model_fields))
    if "mock_calls" in (values.get("target"), values.get("focus")):
        return "MCP servers are not mocked"
    values = dict.fromkeys(("pattern", "criteria"), body or None) | given(values)
    check = _check(
        reading, folder, name, shape.read({k: values.get(k) for k in shape.model_fields})
    )
    if typed.arm == "with-only":
        return "it is marked `with-only`"
    calls = [value for value in vars(check).values() if isinstance(value, ToolPattern)]
    if any(call.tool == "Skill" for call in calls):
        return "the skill is loaded from the start, and `skill-eval trigger` tests activation"
    return replace(check, weight=_Scored.read(values).weight)


def _check(reading: Reading, folder: str, name: str, grader: _Grader) -> Check:
    match grader:
        case _Regex():
            target, path = _target(grader.target)
            pattern = from_javascript(grader.pattern, grader.flags)
            number = grader.match.replace("not_contains", "count:0").partition(":")[2]
            count = int(number) if number else None
            return Matches(name, pattern=pattern, count=count, target=target, path=path)
        case _ToolUsed():
            at_least = int(grader.max != 0) if grader.min is None else grader.min
            if grader.max is not None and grader.max < at_least:
                raise SkillEvalError("`max` is below `min`, so it can never pass. Change one.")
            return UsesTool(name, call=_call(grader), at_least=at_least, at_most=grader.max)
        case _ToolOrder():
            return ToolOrder(name, before=_call(grader.before), after=_call(grader.after))
        case _FileExists():
            return CreatesFile(name, path=workspace_path(grader.path), negated=not grader.exists)
    criteria = grader.criteria.strip()
    if criteria.startswith(TEMPLATE_TEXT):
        raise SkillEvalError("it is still the blank template. Say what a good answer has.")
    if isinstance(grader, _Llm):
        target, path = _target(grader.focus)
        return Criterion(criteria, target=target, path=path)
    with within(grader.baseline_file):
        reference = _reference(reading.document(os.path.join(folder, grader.baseline_file)).text)
    return Criterion(criteria, target="trace", reference=reference)


def _target(written: str | dict[str, Any]) -> tuple[Target, str]:
    if isinstance(written, str):
        return _TARGETS[written], ""
    return "file", workspace_path(_File.read(written).path)


def _call(call: _Call) -> ToolPattern:
    return ToolPattern(call.tool, from_javascript(call.input_match))


def _reference(text: str) -> str:
    """A saved transcript's messages without their bookkeeping, or other text as it is."""
    if not text.strip():
        raise SkillEvalError("the file is empty. Save a good run's transcript in it.")
    try:
        rows = [json.loads(line) for line in text.split("\n") if line.strip()]
        messages = [row["message"] for row in rows if "message" in row]
        lines = [compact_json({key: m[key] for key in ("role", "content")}) for m in messages]
    except (ValueError, TypeError, KeyError, RecursionError):
        lines = []
    return fitted(["\n".join(lines) or text])
