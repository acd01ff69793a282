"""Run a client for one task, in a home of its own, with a relay between it and its model."""

import asyncio
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from skill_eval.agents import headless
from skill_eval.agents.clients.catalog import CLIENTS
from skill_eval.agents.clients.client import Client, Room, bare_environment
from skill_eval.agents.clients.exchange import Exchange
from skill_eval.agents.clients.offer import Offer
from skill_eval.agents.clients.relay import Relay
from skill_eval.agents.protocol import AgentError, AgentSettings, Task, Transcript
from skill_eval.agents.sandbox.processes import Running
from skill_eval.base.local_paths import find_program


class ClientAgent:
    """Making one raises if the client is missing, or has no way to its model."""

    def __init__(self, name: str, settings: AgentSettings) -> None:
        self._facts, self._settings = CLIENTS[name], settings
        if not (program := find_program(name)):
            raise AgentError("setup", f"`{name}` is not on PATH. {self._facts.how_to_install}")
        self._program = program
        self._kind: type[Client] = import_module(f"{__package__}.{name}").CLIENT
        self._upstream = self._kind.find_upstream(settings)
        endpoint = self._upstream.endpoint
        if problem := endpoint.problem():
            lacks_key = "is not set" in problem
            advice = f" {self._kind.how_to_sign_in}" * lacks_key
            raise AgentError("setup", f"cannot call `{settings.model.name}`: {problem}{advice}")

    async def close(self) -> None:
        await self._upstream.close()

    async def run(self, task: Task) -> Transcript:
        if not task.prompt.strip():
            raise AgentError("request", "the prompt is empty.")
        if task.tools and self._facts.needs_shell and self._settings.shell == "off":
            raise AgentError("setup", self._facts.without_shell)
        with headless.scratch_folder() as scratch:
            if not task.tools:  # a path or a file's name may give a judge a hint
                task = replace(task, workspace=scratch / "empty", offered=())
                task.workspace.mkdir()
            offer = Offer(task.offered, scratch / "home" / ".agents" / "skills")
            relay = Relay(self._upstream.wire.route, lambda *given: client.run_command(*given))
            client: Client = self._kind(
                self._program, Room(task, self._settings, scratch, offer, relay)
            )
            exchange = Exchange(client, self._upstream, self._facts.title)
            try:
                async with relay.serving():
                    return await self._converse(client, exchange)
            except AgentError as error:
                error.usage = exchange.usage
                raise

    async def _converse(self, client: Client, exchange: Exchange) -> Transcript:
        room, title = client.room, self._facts.title
        environment, launch = bare_environment(room.scratch), client.launch()
        workspace = room.task.workspace
        with tempfile.TemporaryFile() as stderr, ExitStack() as starting:
            starting.enter_context(_set_aside(client.settings_names, workspace, room.scratch))
            async with headless.prompted(
                launch.command, client.prompt, workspace, environment | launch.variables, stderr
            ) as process:
                reading = asyncio.create_task(_read_events(process, client, title))
                try:
                    while request := await room.relay.requests.get():
                        starting.close()
                        await exchange.take(request)
                    code = await reading
                finally:
                    reading.cancel()
                    await asyncio.gather(reading, return_exceptions=True)
            if transcript := exchange.transcript(code):
                return transcript
            stderr.seek(0)
            said = client.failure or stderr.read().decode(errors="replace")
        raise headless.early_exit(title, code, said, self._facts.how_to_install)


async def _read_events(process: Running, client: Client, title: str) -> int:
    try:
        async for line in process.output:
            headless.add_event(line, client.add_event, title)
        return await process.exit_code()
    finally:
        client.room.relay.requests.put_nowait(None)


@contextmanager
def _set_aside(names: tuple[str, ...], workspace: Path, scratch: Path) -> Iterator[None]:
    """A client reads its settings as it starts. Put back after that, they are ordinary files."""
    aside = scratch / "aside"
    aside.mkdir()
    try:
        for name in os.listdir(workspace):
            if name.lower() in (".git", ".agents", *names):
                shutil.move(workspace / name, aside / name)
        yield
    finally:
        for name in os.listdir(aside):
            shutil.move(aside / name, workspace / name)


def client_version(name: str) -> str | None:
    if not (program := find_program(name)):
        return None
    with headless.scratch_folder() as scratch:
        environment = bare_environment(scratch)
        return headless.version_in(
            headless.printed_by([program, "--version"], scratch, environment)
        )
