"""The graders of `claude plugin eval`, as checks."""

import json
import os
import re
from dataclasses import replace

from skill_eval.base.errors import SkillEvalError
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
from skill_eval.evals.suites.fields import Fields, within, wrong_type
from skill_eval.evals.suites.files import Reading

TEMPLATE_TEXT = "TODO: describe what"

_OPTIONS = {
    "regex": ("pattern", "flags", "match", "target"),
    "tool_used": ("tool", "input_match", "min", "max"),
    "tool_order": ("before", "after"),
    "file_exists": ("path", "exists"),
    "llm": ("criteria", "focus"),
    "baseline": ("baseline_file", "criteria"),
}
_TARGETS: dict[str, Target] = {"last_message": "answer", "trace": "trace", "files": "files"}


def read_grader(reading: Reading, folder: str, name: str, fields: Fields, body: str) -> Check | str:
    """The check, or why the grader is not scored."""
    kind = fields.choice("type", _OPTIONS)
    fields.allow_only(("name", "type", "weight", "arm", *_OPTIONS[kind]))
    if body:
        fields.values.setdefault("pattern" if kind == "regex" else "criteria", body)
    if "mock_calls" in (fields.values.get("target"), fields.values.get("focus")):
        return "MCP servers are not mocked"
    check = _check(reading, folder, name, kind, fields)
    if fields.choice("arm", ("with-only", "both"), "") == "with-only":
        return "it is marked `with-only`"
    calls = [value for value in vars(check).values() if isinstance(value, ToolPattern)]
    if any(call.tool == "Skill" for call in calls):
        return "the skill is loaded from the start, and `skill-eval trigger` tests activation"
    return replace(check, weight=fields.positive("weight", 1))


def _check(reading: Reading, folder: str, name: str, kind: str, fields: Fields) -> Check:
    if kind == "regex":
        target, path = _target(fields, "target")
        pattern = from_javascript(fields.text("pattern", required=True), fields.text("flags"))
        return Matches(name, pattern=pattern, count=_count(fields), target=target, path=path)
    if kind == "tool_used":
        at_most = fields.count("max") if "max" in fields else None
        at_least = fields.count("min", 0 if at_most == 0 else 1)
        if at_most is not None and at_most < at_least:
            raise SkillEvalError("`max` is below `min`, so it can never pass. Change one.")
        return UsesTool(name, call=_call(fields), at_least=at_least, at_most=at_most)
    if kind == "tool_order":
        return ToolOrder(name, before=_step(fields, "before"), after=_step(fields, "after"))
    if kind == "file_exists":
        path = workspace_path(fields.text("path", required=True))
        return CreatesFile(name, path=path, negated=not fields.flag("exists", True))
    criteria = fields.text("criteria", required=True).strip()
    if criteria.startswith(TEMPLATE_TEXT):
        raise SkillEvalError("it is still the blank template. Say what a good answer has.")
    if kind == "llm":
        target, path = _target(fields, "focus")
        return Criterion(criteria, target=target, path=path)
    file = fields.text("baseline_file", required=True)
    with within(file):
        reference = _reference(reading.document(os.path.join(folder, file)).text)
    return Criterion(criteria, target="trace", reference=reference)


def _target(fields: Fields, key: str) -> tuple[Target, str]:
    if not isinstance(fields.values.get(key), dict):
        return _TARGETS[fields.choice(key, _TARGETS, "last_message")], ""
    source = fields.nested(key)
    source.choice("source", ["file"])
    return "file", workspace_path(source.text("path", required=True))


def _count(fields: Fields) -> int | None:
    match = fields.text("match") or "contains"
    if found := re.fullmatch(r"count: ?(\d{1,9})", match):
        return int(found[1])
    if match not in ("contains", "not_contains"):
        raise wrong_type("`match`", match, "contains, not_contains or count:N")
    return None if match == "contains" else 0


def _call(fields: Fields) -> ToolPattern:
    return ToolPattern(
        fields.text("tool", required=True), from_javascript(fields.text("input_match"))
    )


def _step(fields: Fields, key: str) -> ToolPattern:
    if isinstance(fields.required(key), str):
        return ToolPattern(fields.text(key, required=True))
    fields.nested(key).allow_only(("tool", "input_match"))
    return _call(fields.nested(key))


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
