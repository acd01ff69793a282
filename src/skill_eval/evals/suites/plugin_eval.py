"""The case folders of `claude plugin eval`: `prompt.md` with `graders/`, `case.yaml`, or both."""

import os
from typing import Annotated, Any

from pydantic import Field

from skill_eval.audit.yaml_file import YamlFile
from skill_eval.base.errors import SkillEvalError
from skill_eval.base.validation import expecting, given
from skill_eval.evals.cases import Case
from skill_eval.evals.checks import Check
from skill_eval.evals.checks.paths import workspace_path
from skill_eval.evals.suites.fields import Fields, Items, Positive, Text, Texts, allow_only, within
from skill_eval.evals.suites.files import (
    Reading,
    add_input,
    entries,
    frontmatter_values,
    yaml_values,
)
from skill_eval.evals.suites.graders import TEMPLATE_TEXT, read_grader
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
        where = f"case `{names[0]}`" + (f" and {len(names) - 1} more" if names[1:] else "")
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
    if not prompt or prompt.startswith(TEMPLATE_TEXT):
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
            check = read_grader(reading, folder, name, values, body)
        if isinstance(check, str):
            reading.notes.append(f"case `{case}`: the grader `{name}` is not scored: {check}.")
        else:
            checks.append(check)
    return tuple(checks)
