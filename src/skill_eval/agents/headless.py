"""What every agent shares that runs a client: Claude Code, Codex, Gemini CLI or OpenCode."""

import json
import os
import re
import shlex
import subprocess
import tempfile
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import IO, Any

from skill_eval.agents.protocol import AgentError, StagedSkill
from skill_eval.agents.sandbox.processes import Running, running
from skill_eval.agents.staging import folder_names

ABOUT_FILES = "Keep the files that you write in the working directory."
ABOUT_THE_SHELL = "Each shell command starts in the working directory: `cd` does not carry over."

_MAX_STDERR = 2000


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="skill-eval-", ignore_cleanup_errors=True) as folder:
        yield Path(folder).resolve()


def printed_by(command: Sequence[str], folder: Path, environment: Mapping[str, str]) -> str:
    """Nothing, if the command cannot start or does not end."""
    try:
        done = subprocess.run(
            command, cwd=folder, env=environment, input=b"", capture_output=True, timeout=30
        )
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return done.stdout.decode(errors="replace")


def version_in(text: str) -> str | None:
    found = re.search(r"\d+\.\d+\.\d+", text)
    return found[0] if found else None


def json_object(path: Path) -> dict[str, Any]:
    try:
        content = json.loads(path.read_bytes())
    except (OSError, ValueError):  # a client also passes over such a file
        return {}
    return content if isinstance(content, dict) else {}


def write_script(path: Path, text: str) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, "utf-8", "surrogateescape")
    path.chmod(0o700)


def without_git(scratch: Path, unless: str = "false") -> str:
    """A PATH for a client, which runs git in the workspace, whose git config can name programs.

    `unless` is a shell test for a caller that may have the real git.
    """
    # A relative entry would find its programs in the workspace.
    search_path = os.pathsep.join(filter(os.path.isabs, os.get_exec_path()))
    real = f'PATH={shlex.quote(search_path)}; exec git "$@"'
    write_script(scratch / "bin" / "git", f"#!/bin/sh\n{unless} || exit 128\n{real}\n")
    return f"{scratch / 'bin'}{os.pathsep}{search_path}"


def by_folder_name(
    skills: Iterable[StagedSkill], reserved: Iterable[str] = ()
) -> dict[str, StagedSkill]:
    """For installing skills side by side, where letter case may be ignored."""
    named, taken = {}, set(reserved)
    for skill in skills:
        name = next(name for name in folder_names(skill.name) if name.casefold() not in taken)
        taken.add(name.casefold())
        named[name] = skill
    return named


def as_loaded(skill: StagedSkill, body: str) -> str:
    head = f"The skill {skill.name} is loaded. Follow it.\nBase directory for this skill: "
    return f"{head}{skill.path}\n\n{body.strip()}"


@asynccontextmanager
async def prompted(
    command: Sequence[str],
    prompt: str,
    folder: Path,
    environment: Mapping[str, str],
    stderr: IO[bytes],
) -> AsyncIterator[Running]:
    """On standard input, a prompt may have any length, and is never taken for an option."""
    with tempfile.TemporaryFile() as stdin:
        stdin.write(prompt.encode(errors="replace"))
        stdin.seek(0)
        async with running(
            command, cwd=folder, environment=environment, stdin=stdin, stderr=stderr
        ) as process:
            yield process


def add_event(line: bytes, add: Callable[[Any], None], title: str) -> None:
    try:
        event = json.loads(line.decode(errors="replace"))
    except ValueError:  # a launcher's notice, or the last words of a process that died
        return
    try:
        add(event)
    except (LookupError, TypeError, AttributeError) as error:
        cause = f"{title} printed an event of an unknown shape ({error!r})"
        raise AgentError("crash", f"{cause}. Update skill-eval, or use `--agent api`.") from error


def early_exit(title: str, code: int, said: str, remedy: str) -> AgentError:
    """For a client that ended without an answer. `remedy` is how to update it."""
    said = said.strip()[-_MAX_STDERR:] or "it gave no reason"
    if re.search("unknown (option|argument)|unexpected argument", said, re.IGNORECASE):
        return AgentError("setup", f"{title} is too old ({said}). {remedy}")
    return AgentError("crash", f"{title} exited with code {code} and no answer: {said}")
