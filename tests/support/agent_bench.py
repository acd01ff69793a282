"""Support for the tests that give tasks to an agent directly."""

import asyncio
import os
import select
import shlex
from pathlib import Path

import pytest

from skill_eval.agents.models import resolve_model
from skill_eval.agents.protocol import AgentError, AgentSettings, Task
from skill_eval.agents.registry import create_agent, shell_problem
from skill_eval.agents.staging import read_skill, stage
from support.models.server import Reply
from support.shipping import require_tool

BODY = "Open every answer with the word PERIWINKLE."
DESCRIPTION = "Reads tide tables. Use when the user asks about high or low water."
# A model for each agent.
AGENTS = {
    "api": "haiku",
    "claude": "haiku",
    "codex": "openai.gpt-6.1-sol",
    "gemini": "google.gemini-3.8-flash",
    "opencode": "haiku",
}
_ALSO_NEEDED = {"codex": ["bwrap"], "gemini": ["node"], "opencode": ["rg"]}


def programs_of(agent):
    """A PATH with what the agent needs."""
    names = [] if agent == "api" else [agent, *_ALSO_NEEDED.get(agent, ())]
    folders = [str(Path(require_tool(name)).parent) for name in names]
    return os.pathsep.join([*folders, os.environ["PATH"]])


class Bench:
    """One kind of agent, a workspace, and a place to stage skills."""

    def __init__(self, agent, model, folder, make_skill):
        self.agent, self.model = agent, resolve_model(model)
        self.workspace, self._staged = folder / "workspace", folder / "staged"
        self._make_skill = make_skill
        self.least_shell = "sandboxed" if shell_problem(agent, "off") else "off"
        self.workspace.mkdir()

    def skill(self, name="tides", body=BODY, **parts):
        manifest = f"---\nname: {name}\ndescription: {DESCRIPTION}\n---\n{body}\n"
        folder = self._make_skill(under=f"source-{name}", **parts)
        (folder / "SKILL.md").write_text(manifest)
        return stage(read_skill(str(folder)), self._staged, "off")

    def task(self, prompt="When is low water?", **options):
        return Task(prompt, self.workspace, **options)

    def using(self, work, **settings):
        settings.setdefault("shell", self.least_shell)

        async def run():
            agent = create_agent(self.agent, AgentSettings(self.model, **settings))
            try:
                return await asyncio.wait_for(work(agent), 100)
            finally:
                await agent.close()

        return asyncio.run(run())

    def run(self, prompt="When is low water?", settings=None, **options):
        return self.using(lambda agent: agent.run(self.task(prompt, **options)), **settings or {})

    def error(self, **options):
        with pytest.raises(AgentError) as raised:
            self.run(**options)
        return raised.value


def calling(*calls, then="Done."):
    """A script that makes the calls one after another, then answers."""

    def script(request):
        done = len(request.tool_results)
        return Reply(calls=[calls[done]], tokens=(100, 10)) if done < len(calls) else then

    return script


class Watch:
    """A named pipe, which stays open while any process that inherited it is alive."""

    def __init__(self, path):
        os.mkfifo(path)
        self._end = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
        self.hold = f"exec 9> {shlex.quote(str(path))}; printf . >&9"

    def _read(self):
        return os.read(self._end, 1) if select.select([self._end], [], [], 30)[0] else None

    def wait_until_held(self):
        assert self._read() == b"."

    def is_released(self):
        try:
            return self._read() == b""
        finally:
            os.close(self._end)
