"""The case folders of `claude plugin eval`: `prompt.md` with `graders/`, `case.yaml`, or both."""

import os

from skill_eval.audit.yaml_file import YamlFile
from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.cases import Case
from skill_eval.evals.checks import Check
from skill_eval.evals.checks.paths import workspace_path
from skill_eval.evals.suites.fields import Fields, within
from skill_eval.evals.suites.files import (
    Reading,
    add_input,
    entries,
    frontmatter_fields,
    yaml_fields,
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
_DEFAULT_SECONDS = 300
_DEFAULT_TURNS = 10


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
            settings, graders = _settings(reading, folder)
            case = _case(reading, folder, settings, graders)
        if any(os.path.isdir(f"{place}/mocks") for place in (folder, os.path.dirname(folder))):
            settings.values["mocks"] = True
        for key in filter(settings.values.get, _NOT_HONOURED):
            asked.setdefault(key, []).append(case.id)
        if case.checks:
            cases.append(case)
        else:
            reading.notes.append(f"case `{case.id}` is left out, as none of its graders is scored.")
    for key, names in asked.items():
        where = f"case `{names[0]}`" + (f" and {len(names) - 1} more" if names[1:] else "")
        reading.notes.append(f"{where}: `{key}` {_NOT_HONOURED[key]}.")
    return cases


def _settings(reading: Reading, folder: str) -> tuple[Fields, list[object]]:
    """Both files' settings as one, with prompt.md's on top; and the graders in case.yaml."""
    settings, graders = Fields({"name": os.path.basename(os.path.abspath(folder))}), []
    if os.path.lexists(path := os.path.join(folder, "case.yaml")):
        with within("case.yaml"):
            reading.confine(path)
        root = YamlFile(path).root
        with within("case.yaml"):
            top = yaml_fields(root)
            top.allow_only((*_ABOUT, "execution", "context", "graders"))
            if str(top.values.get("schema_version", 1)).partition(".")[0] != "1":
                raise SkillEvalError("only `schema_version` 1.x can be read.")
            execution, context = top.nested("execution"), top.nested("context")
            execution.allow_only((*_EXECUTION, "prompt"))
            context.allow_only(("scaffold_script", "history_file", "add_dirs"))
            settings.values |= top.values | execution.values | context.values
            graders = top.items("graders")
    if os.path.lexists(path := os.path.join(folder, "prompt.md")):
        with within("prompt.md"):
            fields, body = frontmatter_fields(reading.document(path))
            fields.allow_only((*_ABOUT, *_EXECUTION))
            settings.values |= fields.values | ({"prompt": body} if body else {})
    return settings, graders


def _case(reading: Reading, folder: str, settings: Fields, listed: list[object]) -> Case:
    name, prompt = str(settings.values["name"]), settings.text("prompt").strip()
    if not prompt or prompt.startswith(TEMPLATE_TEXT):
        raise SkillEvalError("the case has no prompt yet. Write one in prompt.md.")
    files: dict[str, bytes] = {}
    tests = [os.path.join(folder, entry) for entry in _CASE_PARTS]
    for written in settings.texts("add_dirs"):
        with within(f"input `{written}`"):
            relative = workspace_path(written)
            for path, data in reading.inputs(os.path.join(folder, relative), relative, tests):
                add_input(files, path, data)
    return Case(
        name,
        prompt,
        _checks(reading, folder, name, listed),
        files,
        system=settings.text("append_system_prompt"),
        timeout=settings.positive("timeout_seconds", _DEFAULT_SECONDS),
        max_turns=settings.count("max_turns", _DEFAULT_TURNS, least=1),
    )


def _checks(reading: Reading, folder: str, case: str, listed: list[object]) -> tuple[Check, ...]:
    graders = []
    for number, item in enumerate(listed, 1):
        with within(f"case.yaml: grader {number}"):
            fields = Fields(item)
            graders.append((fields.text("name", required=True), fields, ""))
    for path in entries(os.path.join(folder, "graders")):
        name, suffix = os.path.splitext(os.path.basename(path))
        if suffix.lower() == ".md" and name.lower() != "readme":
            with within(f"grader `{name}`"):
                graders.append((name, *frontmatter_fields(reading.document(path))))
    if not graders:
        raise SkillEvalError("the case has no graders. Add a file to its graders/ folder.")
    checks = []
    for name, fields, body in graders:
        with within(f"grader `{name}`"):
            check = read_grader(reading, folder, name, fields, body)
        if isinstance(check, str):
            reading.notes.append(f"case `{case}`: the grader `{name}` is not scored: {check}.")
        else:
            checks.append(check)
    return tuple(checks)
