"""What the `api` agent tells a model. It is short, so that a very small model can follow it."""

import os
import re
from itertools import islice

from skill_eval.agents.api.files import files_under, read_text
from skill_eval.agents.protocol import StagedSkill, Task

_BASE = "You are a helpful assistant."
_LOAD = "LOAD_SKILL:"
_MAX_LISTED = 50
_MAX_SHOWN_BYTES = 16_000  # of all input files together


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def system_prompt(task: Task, has_tools: bool, in_text: bool) -> str:
    """With `in_text`, the model may also load a skill without calling a tool."""
    loaded = map(skill_text, task.loaded)
    return paragraphs(_BASE, task.system, _listing(task, has_tools, in_text), *loaded)


def _listing(task: Task, has_tools: bool, in_text: bool) -> str:
    if not (lines := [entry(skill) for skill in task.offered if skill.is_listed_at_first]):
        return ""
    ways = ["call the Skill tool"] if has_tools else []
    if in_text:
        ways.append(f"reply with only the line `{_LOAD} name`")
    how = " or, if you have no tools, ".join(ways)
    advice = f"If a skill fits the request, load it before you answer: {how}. If none fits, answer."
    return "\n".join(["Skills:", *lines, advice])


def entry(skill: StagedSkill) -> str:
    return f"- {skill.name}: {' '.join(skill.description.split())}"


def skill_text(skill: StagedSkill) -> str:
    body = skill.body.replace("${CLAUDE_SKILL_DIR}", str(skill.path)).strip()
    has_files = any(name.lower() != "skill.md" for name in os.listdir(skill.path))
    where = f" Its files are in {skill.path}" if has_files else ""
    return paragraphs(f"Follow the skill {skill.name}.{where}", body)


def user_prompt(task: Task, with_contents: bool) -> str:
    """The prompt, then the workspace's files: by name, or in full while they are small."""
    paths = list(islice(files_under(task.workspace), _MAX_LISTED + 1))
    shown, named, room = [], [], _MAX_SHOWN_BYTES if with_contents else -1
    for path in paths[:_MAX_LISTED]:
        name, size = path.relative_to(task.workspace).as_posix(), path.stat().st_size
        if size <= room and (text := read_text(path)) is not None:
            shown.append(f'<file name="{name}">\n{text.rstrip()}\n</file>')
            room -= size
        else:
            named.append(name)
    if len(paths) > _MAX_LISTED:
        named.append("and more")
    listing = f"Files in the working folder: {', '.join(named)}" if named else ""
    return paragraphs(task.prompt, *shown, listing)


def requested_skill(reply: str, task: Task) -> str | None:
    """The offered skill that a reply asks for, by a first line of the set form and nothing else."""
    first_line = reply.strip().partition("\n")[0].strip()
    asked = re.fullmatch(rf"(`?){_LOAD} *(.+?)\1", first_line)
    offered = [skill.name for skill in task.offered if task.tools]
    return asked[2] if asked and asked[2] in offered else None


def after_loading(skill: str, task: Task) -> str:
    return paragraphs(skill, f"Now answer the request: {task.prompt}")
