"""The case folders of `claude plugin eval`: `prompt.md` with `graders/`, `case.yaml`, or both."""

import json
import os
import re
from dataclasses import replace
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from skill_eval.audit.yaml_file import YamlFile
from skill_eval.base.errors import SkillEvalError
from skill_eval.base.validation import expecting, given
from skill_eval.base.wording import first_few
from skill_eval.evals.cases import Case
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
from skill_eval.evals.checks.patterns import from_javascript
from skill_eval.evals.checks.targets import Target, compact_json, workspace_path
from skill_eval.evals.suites.fields import (
    Count,
    Fields,
    Items,
    OnlyFields,
    Positive,
    Text,
    Texts,
    allow_only,
    one_of,
    within,
)
from skill_eval.evals.suites.files import (
    Reading,
    add_input,
    entries,
    frontmatter_values,
    yaml_values,
)
from skill_eval.skill.tool_folders import is_tool_folder

CASE_FILES = ("prompt.md", "case.yaml")

_CASE_PARTS = (*CASE_FILES, "graders")
_NOT_CASES = ("results", "mocks", "files", "fixtures")
_ABOUT = ("schema_version", "name", "description", "tags", "plugins", "runs", "expected_outcome")
_EXECUTION = (
    "model",
    "max_turns",
    "timeout_seconds",
    "allowed_tools",
    "append_system_prompt",
    "env",
)
_NOT_HONOURED = {
    "scaffold_script": "is never run, so the workspace lacks what it would make",
    "history_file": "is not replayed, so the prompt starts a new conversation",
    "env": "is not set",
    "mocks": "are not served. Give real servers with --mcp-config",
    "model": "is ignored. Use --model",
    "runs": "is ignored. Use --runs",
    "allowed_tools": "is ignored. Every case gets the same tools, and Bash needs --allow-shell",
}

_TEMPLATE_TEXT = "TODO: describe what"

_TARGETS: dict[str, Target] = {"last_message": "answer", "trace": "trace", "files": "files"}
_MATCH = re.compile(r"(?:contains)?|not_contains|count: ?\d{1,9}")


class _CaseFile(Fields):
    schema_version: Any = 1
    execution: dict[str, Any] = Field({})
    context: dict[str, Any] = Field({})
    graders: Items[Any]


class _Settings(_CaseFile):
    name: Any
    prompt: str = ""
    add_dirs: Texts
    append_system_prompt: str = ""
    timeout_seconds: Positive = 300.0
    max_turns: Annotated[int, Field(ge=1), expecting("a whole number from 1, without quotes")] = 10


class _Named(Fields):
    name: Text


def is_case(folder: str) -> bool:
    prompt, settings, graders = (os.path.lexists(f"{folder}/{name}") for name in _CASE_PARTS)
    return settings or (prompt and graders)


def find_case_folders(reading: Reading, folder: str) -> list[str]:
    """The folder if it is a case, else the cases below it, even those that lack graders."""
    if is_case(folder):
        return [folder]
    cases = []
    for path in entries(folder) if reading.may_read(folder) else []:
        if os.path.basename(path) in _NOT_CASES and not is_case(path):
            continue
        if any(os.path.lexists(f"{path}/{name}") for name in CASE_FILES):
            cases.append(path)
        elif not os.path.islink(path) and not is_tool_folder(path):
            cases += find_case_folders(reading, path)
    return cases


def read_case_folders(reading: Reading, folders: list[str]) -> list[Case]:
    cases = []
    asked: dict[str, list[str]] = {}  # the cases that have each setting
    for folder in folders:
        with within(folder):
            settings = _settings(reading, folder)
            case = _case(reading, folder, _Settings.read(settings))
        if any(os.path.isdir(f"{place}/mocks") for place in (folder, os.path.dirname(folder))):
            settings["mocks"] = True
        for key in filter(settings.get, _NOT_HONOURED):
            asked.setdefault(key, []).append(case.id)
        if case.checks:
            cases.append(case)
        else:
            reading.notes.append(f"case `{case.id}` is left out, as none of its graders is scored.")
    for key, names in asked.items():
        where = first_few([f"case `{name}`" for name in names], 1)
        reading.notes.append(f"{where}: `{key}` {_NOT_HONOURED[key]}.")
    return cases


def _settings(reading: Reading, folder: str) -> dict[str, Any]:
    """Both files' settings as one, with prompt.md's on top."""
    settings: dict[str, Any] = {"name": os.path.basename(os.path.abspath(folder))}
    if os.path.lexists(path := os.path.join(folder, "case.yaml")):
        with within("case.yaml"):
            reading.confine(path)
        root = YamlFile(path).root
        with within("case.yaml"):
            allow_only(values := yaml_values(root), (*_ABOUT, "execution", "context", "graders"))
            top = _CaseFile.read(values)
            if str(top.schema_version).partition(".")[0] != "1":
                raise SkillEvalError("only `schema_version` 1.x can be read.")
            allow_only(top.execution, (*_EXECUTION, "prompt"))
            allow_only(top.context, ("scaffold_script", "history_file", "add_dirs"))
        settings |= given(values) | given(top.execution) | given(top.context)
    if os.path.lexists(path := os.path.join(folder, "prompt.md")):
        with within("prompt.md"):
            values, body = frontmatter_values(reading.document(path))
            allow_only(values, (*_ABOUT, *_EXECUTION))
        settings |= given({**values, "prompt": body or None})
    return settings


def _case(reading: Reading, folder: str, settings: _Settings) -> Case:
    name, prompt = str(settings.name), settings.prompt.strip()
    if not prompt or prompt.startswith(_TEMPLATE_TEXT):
        raise SkillEvalError("the case has no prompt yet. Write one in prompt.md.")
    files: dict[str, bytes] = {}
    tests = [os.path.join(folder, entry) for entry in _CASE_PARTS]
    for written in settings.add_dirs:
        with within(f"input `{written}`"):
            relative = workspace_path(written)
            for path, data in reading.inputs(os.path.join(folder, relative), relative, tests):
                add_input(files, path, data)
    return Case(
        name,
        prompt,
        _checks(reading, folder, name, settings.graders),
        files,
        system=settings.append_system_prompt,
        timeout=settings.timeout_seconds,
        max_turns=settings.max_turns,
    )


def _checks(reading: Reading, folder: str, case: str, listed: list[Any]) -> tuple[Check, ...]:
    graders = []
    for number, item in enumerate(listed, 1):
        with within(f"case.yaml: grader {number}"):
            graders.append((_Named.read(item).name, item, ""))
    for path in entries(os.path.join(folder, "graders")):
        name, suffix = os.path.splitext(os.path.basename(path))
        if suffix.lower() == ".md" and name.lower() != "readme":
            with within(f"grader `{name}`"):
                graders.append((name, *frontmatter_values(reading.document(path))))
    if not graders:
        raise SkillEvalError("the case has no graders. Add a file to its graders/ folder.")
    checks = []
    for name, values, body in graders:
        with within(f"grader `{name}`"):
            check = _read_grader(reading, folder, name, values, body)
        if isinstance(check, str):
            reading.notes.append(f"case `{case}`: the grader `{name}` is not scored: {check}.")
        else:
            checks.append(check)
    return tuple(checks)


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


def _read_grader(
    reading: Reading, folder: str, name: str, values: dict[str, Any], body: str
) -> Check | str:
    """The check, or why the grader is not scored."""
    typed = _Typed.read(values)
    shape = _GRADERS[typed.type]
    allow_only(values, ("name", "type", "weight", "arm", *shape.model_fields))
    if "mock_calls" in (values.get("target"), values.get("focus")):
        return "MCP servers are not mocked"
    values = dict.fromkeys(("pattern", "criteria"), body or None) | given(values)
    grader = shape.read({key: values.get(key) for key in shape.model_fields})
    check = _check(reading, folder, name, grader)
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
    if criteria.startswith(_TEMPLATE_TEXT):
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
