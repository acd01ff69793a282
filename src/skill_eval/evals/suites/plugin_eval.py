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
from skill_eval.evals.cases import Case, Session, Step
from skill_eval.evals.checks import (
    Check,
    CreatesFile,
    Criterion,
    Matches,
    NotRun,
    ToolOrder,
    ToolPattern,
    UsesTool,
)
from skill_eval.evals.checks.criterion import fitted
from skill_eval.evals.checks.patterns import find, from_javascript
from skill_eval.evals.checks.targets import Target, compact_json, workspace_path
from skill_eval.evals.suites.case_commands import CaseCommands
from skill_eval.evals.suites.case_reader import LEFT_OUT, Tests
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
)
from skill_eval.evals.suites.keys import NOT_UNDERSTOOD, NotUnderstoodError, as_list
from skill_eval.evals.suites.routing import Routing
from skill_eval.evals.suites.typed_checks import not_run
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
    "disallowed_tools",
    "artifact_publish",
    "growthbook_overrides",
    "append_system_prompt",
    "env",
)
_NOT_HONOURED = {
    "history_file": "is not replayed, so the prompt starts a new conversation",
    "env": "is not set",
    "mocks": "are not served. Give real servers with --mcp-config",
    "disallowed_tools": "is ignored, as every case gets the same tools",
    "artifact_publish": "is not granted",
    "growthbook_overrides": "are not applied",
}
_FOR_FLAGS = ("model", "runs", "allowed_tools")
_NOT_SCORED = "these graders are not scored, as {}"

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
    tags: Any = None
    add_dirs: Texts
    append_system_prompt: str = ""
    scaffold_script: str = ""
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


def read_case_folders(reading: Reading, tests: Tests, folders: list[str]) -> None:
    tests.dialect, tests.has_checks = "plugin-eval", True
    # What a case lacks is no concern of a run that only asks the queries.
    reading = reading if reading.wants_cases else Reading(reading.skill_root, reading.allowed)
    for folder in folders:
        routing = Routing(tests.names)
        with within(folder):
            settings = _settings(reading, folder)
            case = _case(reading, folder, _Settings.read(settings), routing)
        if any(os.path.isdir(f"{place}/mocks") for place in (folder, os.path.dirname(folder))):
            settings["mocks"] = True
        for key in filter(settings.get, _NOT_HONOURED):
            reading.lacks(f"`{key}` {_NOT_HONOURED[key]}. It is in these cases", f"`{case.id}`")
        reading.settings |= {f"`{key}`": None for key in _FOR_FLAGS if settings.get(key)}
        if query := routing.query(case.prompt):
            tests.queries.append(replace(query, case_id=case.id, tags=case.tags))
        if not all(isinstance(check, NotRun) for check in case.checks):
            tests.cases.append(case)
        elif case.checks or not query:
            reading.lacks(LEFT_OUT, f"`{case.id}`")


def _settings(reading: Reading, folder: str) -> dict[str, Any]:
    """Both files' settings as one, with prompt.md's on top."""
    settings: dict[str, Any] = {"name": os.path.basename(os.path.abspath(folder))}
    if os.path.lexists(path := os.path.join(folder, "case.yaml")):
        with within("case.yaml"):
            reading.confine(path)
        root = YamlFile(path).root
        with within("case.yaml"):
            top = _CaseFile.read(values := root.to_python())
            if str(top.schema_version).partition(".")[0] != "1":
                raise SkillEvalError("only `schema_version` 1.x can be read.")
        for part, known in (
            (values, (*_ABOUT, "execution", "context", "graders")),
            (top.execution, (*_EXECUTION, "prompt")),
            (top.context, ("scaffold_script", "history_file", "add_dirs")),
        ):
            settings |= {key: value for key, value in given(part).items() if key in known}
            for key in [key for key in given(part) if key not in known]:
                reading.lacks(NOT_UNDERSTOOD, f"`{key}`")
    if os.path.lexists(path := os.path.join(folder, "prompt.md")):
        with within("prompt.md"):
            values, body = frontmatter_values(reading.document(path))
            allow_only(values, (*_ABOUT, *_EXECUTION))
        settings |= given({**values, "prompt": body or None})
    return settings


def _case(reading: Reading, folder: str, settings: _Settings, routing: Routing) -> Case:
    name, prompt = str(settings.name), settings.prompt.strip()
    if not prompt or prompt.startswith(_TEMPLATE_TEXT):
        raise SkillEvalError("the case has no prompt yet. Write one in prompt.md.")
    files: dict[str, bytes] = {}
    executable = []
    tests = [os.path.join(folder, entry) for entry in _CASE_PARTS]
    for written in settings.add_dirs:
        with within(f"input `{written}`"):
            relative = workspace_path(written)
            for path, data, is_executable in reading.inputs(
                os.path.join(folder, relative), relative, tests
            ):
                add_input(files, path, data)
                executable += [path] * is_executable
    session = Session()
    if (script := settings.scaffold_script) and reading.wants_cases:
        is_file = "\n" not in script and os.path.isfile(os.path.join(folder, script))
        step = Step(f"bash ./{script}" if is_file else script, is_optional=True)
        session = CaseCommands(reading, folder).with_setup(session, [step], list(files))
    checks = _checks(reading, folder, settings.graders, routing)
    session = replace(session, preloads=routing.should_trigger is not False)
    return Case(
        name,
        prompt,
        checks,
        files,
        system=settings.append_system_prompt,
        timeout=settings.timeout_seconds,
        max_turns=settings.max_turns,
        executable=tuple(executable),
        session=None if session == Session() else session,
        tags=tuple(map(str, as_list(settings.tags))),
    )


def _checks(
    reading: Reading, folder: str, listed: list[Any], routing: Routing
) -> tuple[Check, ...]:
    graders = []
    for number, item in enumerate(listed, 1):
        with within(f"case.yaml: grader {number}"):
            graders.append((_Named.read(item).name, item, ""))
    for path in entries(os.path.join(folder, "graders")):
        name, suffix = os.path.splitext(os.path.basename(path))
        if suffix.lower() == ".md" and name.lower() != "readme":
            with within(f"grader `{name}`"):
                values, body = frontmatter_values(reading.document(path))
            if values:
                graders.append((name, values, body))
            else:
                reading.lacks(_NOT_SCORED.format("they have no frontmatter"), f"`{name}`")
    if not graders:
        raise SkillEvalError("the case has no graders. Add a file with a `type` to graders/.")
    checks = []
    for name, values, body in graders:
        with within(f"grader `{name}`"):
            check = _read_grader(reading, folder, name, values, body, routing)
        if isinstance(check, str):
            reading.lacks(_NOT_SCORED.format(check), f"`{name}`")
        elif check:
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
    reading: Reading, folder: str, name: str, values: dict[str, Any], body: str, routing: Routing
) -> Check | str | None:
    """The check, or why the grader is not scored, or None if it is a routing label."""
    typed = _Typed.read(values)
    shape = _GRADERS[typed.type]
    allow_only(values, ("name", "type", "weight", "arm", *shape.model_fields))
    if "mock_calls" in (values.get("target"), values.get("focus")):
        return "MCP servers are not mocked"
    values = dict.fromkeys(("pattern", "criteria"), body or None) | given(values)
    grader = shape.read({key: values.get(key) for key in shape.model_fields})
    try:
        check = _check(reading, folder, name, grader)
    except NotUnderstoodError as error:  # `claude plugin eval` loads it too, and fails it
        check = not_run(reading, name, f"`{name}` ({error})")
    if isinstance(check, UsesTool) and check.call.tool == "Skill" and _routes(check, routing):
        return None
    if typed.arm == "with-only":
        return "they are marked `with-only`"
    calls = [value for value in vars(check).values() if isinstance(value, ToolPattern)]
    if any(call.tool == "Skill" for call in calls):
        return "they count or order the loading of skills"
    return replace(check, weight=_Scored.read(values).weight)


def _routes(check: UsesTool, routing: Routing) -> bool:
    """Take a grader on the Skill tool for a label, if it says which skill should load."""

    def is_meant(name: str) -> bool:
        inputs = [compact_json({"skill": f"{plugin}{name}"}) for plugin in routing.names.prefixes]
        return any(find(check.call.pattern, each) for each in inputs)

    if any(map(is_meant, routing.names.own)) and (check.at_least or check.at_most == 0):
        routing.should_trigger = check.at_least > 0
        return True
    if check.at_least and (others := sorted(filter(is_meant, routing.names.siblings))):
        routing.expect(others)
        return True
    return False


def _pattern(written: str, flags: str = "") -> str:
    try:
        return from_javascript(written, flags)
    except SkillEvalError as error:
        raise NotUnderstoodError(str(error).rstrip(".")) from None


def _check(reading: Reading, folder: str, name: str, grader: _Grader) -> Check:
    match grader:
        case _Regex():
            target, path = _target(grader.target)
            pattern = _pattern(grader.pattern, grader.flags)
            number = grader.match.replace("not_contains", "count:0").partition(":")[2]
            count = int(number) if number else None
            return Matches(name, pattern=pattern, count=count, target=target, path=path)
        case _ToolUsed():
            at_least = int(grader.max != 0) if grader.min is None else grader.min
            if grader.max is not None and grader.max < at_least:
                raise NotUnderstoodError("`max` is below `min`, so it can never pass")
            if grader.min is None and not at_least:
                advice = "Add `min: 0`, or `claude plugin eval` will always fail it."
                reading.notes.append(
                    f"the grader `{name}` is read as forbidding the tool. {advice}"
                )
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
    return ToolPattern(call.tool, _pattern(call.input_match))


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
