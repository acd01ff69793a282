"""The `api` agent's tools, under Claude Code's names so that one test file suits both agents."""

import asyncio
import os
from pathlib import Path
from typing import Any

from skill_eval.agents.api.files import Files, ToolError, alternatives
from skill_eval.agents.api.prompts import entry, paragraphs, skill_text
from skill_eval.agents.protocol import Image, Shell, StagedSkill, Task, ToolCall
from skill_eval.agents.providers.chat import Json, ToolSpec
from skill_eval.agents.sandbox import bubblewrap
from skill_eval.base.globs import matches_config_glob
from skill_eval.skill.folder import MANIFEST

_COMMAND_SECONDS = 120
_TYPES = {"string": str, "integer": int, "boolean": bool}


def _spec(name: str, description: str, *required: str, **optional: str) -> ToolSpec:
    """The required inputs are strings; the others are given with their types."""
    types = {**dict.fromkeys(required, "string"), **optional}
    properties = {key: {"type": kind} for key, kind in types.items()}
    schema = {"type": "object", "properties": properties, "required": list(required)}
    return ToolSpec(name, description, schema)


_SKILL = _spec("Skill", "Load the instructions of a listed skill, by its name.", "skill")
_BASH = _spec("Bash", "Run a shell command in the working folder.", "command")
_FILE_TOOLS = (
    _spec(
        "Read",
        "Read a text, PDF, Office or image file, or `limit` lines from line `offset`. "
        "Paths start at the working folder.",
        "file_path",
        offset="integer",
        limit="integer",
    ),
    _spec("Write", "Create or replace a file in the working folder.", "file_path", "content"),
    _spec(
        "Edit",
        "Replace exact text in a file.",
        "file_path",
        "old_string",
        "new_string",
        replace_all="boolean",
    ),
    _spec("Glob", "List the files that match a pattern such as **/*.md", "pattern", path="string"),
    _spec("Grep", "Find the lines that match a regex.", "pattern", path="string", glob="string"),
)


class Toolbox:
    """The tools of one task. `activated` names the offered skills that they have loaded."""

    def __init__(self, task: Task, shell: Shell) -> None:
        self.activated: list[str] = []
        self.specs = [*_FILE_TOOLS] if task.tools else []
        if task.tools and task.offered:
            self.specs.insert(0, _SKILL)
        if task.tools and shell != "off":
            self.specs.append(_BASH)
        self._task = task
        self._listed = [skill for skill in task.offered if skill.is_listed_at_first]
        self._shell = shell
        self._readable = [skill.path for skill in (*task.loaded, *task.offered)]
        self._files = Files(task.workspace, self._readable)
        self._images_taken = 0

    async def call(self, name: str, given: Json | None) -> ToolCall:
        """A call that fails is the model's to put right, so it is told why."""
        try:
            output, is_error = await self._run(name, self._checked(name, given)), False
        except OSError as error:
            output, is_error = f"{error.strerror}.", True
        except (ToolError, ValueError, RecursionError) as error:
            output, is_error = str(error), True
        if found := self._skills_for(str((given or {}).get("file_path", ""))):
            self._listed += found
            output = paragraphs(output, "\n".join(["More skills:", *map(entry, found)]))
        # A file name can hold bytes that are no text, and so no JSON.
        return ToolCall(name, given or {}, output.encode(errors="replace").decode(), is_error)

    def take_images(self) -> tuple[Image, ...]:
        """Those that Read has opened since this was last asked."""
        new, self._images_taken = self._files.images[self._images_taken :], len(self._files.images)
        return tuple(new)

    def _skills_for(self, file_path: str) -> list[StagedSkill]:
        """Those that are not listed yet, and whose `paths` fit the file or a folder above it."""
        workspace = self._task.workspace
        full = Path(os.path.normpath(workspace / file_path))
        inner = [p.relative_to(workspace) for p in (full, *full.parents) if workspace in p.parents]
        return [
            skill
            for skill in self._task.offered
            if skill not in self._listed and not skill.is_manual
            if any(
                matches_config_glob(glob, path.as_posix())
                for pattern in skill.paths
                for glob in alternatives(pattern)
                for path in inner
            )
        ]

    def _checked(self, name: str, given: Json | None) -> Json:
        spec = next((spec for spec in self.specs if spec.name == name), None)
        if spec is None:
            known = ", ".join(spec.name for spec in self.specs) or "none"
            raise ToolError(f"There is no tool `{name}`. Your tools: {known}.")
        if given is None:
            raise ToolError("The arguments are not a valid JSON object. Call the tool again.")
        inputs: dict[str, Any] = {}
        for key, wanted in spec.schema["properties"].items():
            if isinstance(given.get(key), _TYPES[wanted["type"]]):
                inputs[key] = given[key]
            elif given.get(key) is not None or key in spec.schema["required"]:
                raise ToolError(f"{name} needs `{key}`, of type {wanted['type']}.")
        return inputs

    async def _run(self, name: str, inputs: Json) -> str:
        match name:
            case "Skill":
                return self._load(inputs["skill"])
            case "Read":
                text = await asyncio.to_thread(self._files.read, **inputs)
                read = self._files.resolve(inputs["file_path"])
                for skill in self._task.offered:
                    if os.path.realpath(skill.path / MANIFEST) == str(read):
                        self._activate(skill)
                return text
            case "Write":
                return self._files.write(**inputs)
            case "Edit":
                return self._files.edit(**inputs)
            case "Glob":
                return await asyncio.to_thread(self._files.glob, **inputs)
            case "Grep":
                return await asyncio.to_thread(self._files.grep, **inputs)
            case _:
                return await self._bash(inputs["command"])

    def _load(self, name: str) -> str:
        for skill in self._listed:
            if skill.name in (name, name.strip().removeprefix("/")):
                self._activate(skill)
                return skill_text(skill)
        known = ", ".join(skill.name for skill in self._listed) or "none"
        raise ToolError(f"There is no skill `{name}`. The skills are: {known}.")

    def _activate(self, skill: StagedSkill) -> None:
        if skill.name not in self.activated:
            self.activated.append(skill.name)

    async def _bash(self, command: str) -> str:
        done = await bubblewrap.run_command(
            command,
            workspace=self._task.workspace,
            readable=self._readable,
            shell=self._shell,
            timeout=_COMMAND_SECONDS,
            toolkit=self._task.toolkit,
        )
        if done.timed_out:
            raise ToolError(f"{done.output}\n[Stopped after {_COMMAND_SECONDS} seconds.]")
        if done.exit_code:
            raise ToolError(f"{done.output}\n[Exit code {done.exit_code}.]")
        return done.output or "[No output.]"
