"""Run a client for one task, in a home of its own, with a relay between it and its model."""

import asyncio
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from pathlib import Path

from skill_eval.agents import headless
from skill_eval.agents.clients.catalog import CLIENTS, not_installed
from skill_eval.agents.clients.client import Client, Room, bare_environment
from skill_eval.agents.clients.exchange import Exchange, Meter
from skill_eval.agents.clients.offer import Offer
from skill_eval.agents.clients.relay import Relay
from skill_eval.agents.protocol import (
    AgentError,
    AgentSettings,
    ImagesRefusedError,
    Task,
    Transcript,
)
from skill_eval.agents.sandbox.processes import Running
from skill_eval.base.local_paths import find_program


class ClientAgent:
    """Making one raises if the client is missing, or has no way to its model."""

    takes_images = True

    def __init__(self, name: str, settings: AgentSettings) -> None:
        self._facts, self._settings = CLIENTS[name], settings
        if not (program := find_program(name)):
            raise AgentError("setup", not_installed(name))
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
        meter = Meter(task, self._upstream)
        try:
            return await (self._with_client(task, meter) if task.tools else meter.plain_reply())
        except AgentError as error:
            error.usage = meter.usage
            raise

    async def _with_client(self, task: Task, meter: Meter) -> Transcript:
        if task.images:
            raise ImagesRefusedError("request", f"{self._facts.title} takes no images with tools.")
        with headless.scratch_folder() as scratch:
            offer = Offer(task.offered, scratch / "home" / ".agents" / "skills")
            relay = Relay(self._upstream.wire.route, lambda *given: client.run_command(*given))
            room = Room(task, self._settings, scratch, offer, relay)
            client: Client = self._kind(self._program, room)
            async with relay.serving():
                return await self._converse(client, Exchange(client, meter, self._facts.title))

    async def _converse(self, client: Client, exchange: Exchange) -> Transcript:
        room, title = client.room, self._facts.title
        workspace = room.task.workspace
        with tempfile.TemporaryFile() as stderr, ExitStack() as starting:
            starting.enter_context(_set_aside(client.settings_names, workspace, room.scratch))
            environment, launch = bare_environment(room.scratch), client.launch()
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
    aside, made = scratch / "aside", scratch / "made"

    def move_to(folder: Path) -> None:
        folder.mkdir()
        for name in os.listdir(workspace):
            if name.lower() in (".git", ".agents", *names):
                shutil.move(workspace / name, folder / name)

    move_to(aside)
    try:
        yield
    finally:
        move_to(made)
        for name in os.listdir(aside):
            shutil.move(aside / name, workspace / name)


def client_version(program: str) -> str | None:
    """From its package if it has one, as a client can take seconds to start."""
    package = Path(program).resolve().parent.parent
    if "node_modules" in package.parts and (
        version := headless.json_object(package / "package.json").get("version")
    ):
        return str(version)
    with headless.scratch_folder() as scratch:
        said = headless.printed_by([program, "--version"], scratch, bare_environment(scratch))
    return headless.version_in(said)
