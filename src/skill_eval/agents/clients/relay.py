"""A server on loopback for one client, which takes it for its model's provider."""

import asyncio
import json
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from skill_eval.agents.sandbox.bubblewrap import CommandResult

RunCommand = Callable[[str, str], Awaitable[CommandResult]]  # from a folder, and a command line

_HOST = "127.0.0.1"
_CALLED_OFF = b'{"error": {"code": 400, "message": "The task is over."}}'

# A client's `bash`. It runs nothing, but hands its last argument to the relay.
_SHELL = """\
#!{bash}
LC_ALL=C
exec 3<> /dev/tcp/{host}/{port} || exit 126
line=${{!#}}
printf 'POST /{token}/shell HTTP/1.1\\r\\nContent-Length: %d\\r\\n\\r\\n%s\\0%s' \\
    $((${{#PWD}} + 1 + ${{#line}})) "$PWD" "$line" >&3
read -r code <&3 || exit 126
cat <&3
exit "$code"
"""


@dataclass(frozen=True)
class ModelRequest:
    headers: dict[str, str]
    body: dict[str, Any]
    _writer: asyncio.StreamWriter

    def answer(self, events: bytes) -> None:
        _respond(self._writer, 200, "text/event-stream", events)

    def call_off(self) -> None:
        """No client tries again after this. It prints its last events, and exits."""
        _respond(self._writer, 400, "application/json", _CALLED_OFF)


def _respond(writer: asyncio.StreamWriter, status: int, kind: str, body: bytes) -> None:
    head = f"HTTP/1.1 {status} -\r\nContent-Type: {kind}\r\nContent-Length: {len(body)}\r\n"
    writer.write(f"{head}Connection: close\r\n\r\n".encode() + body)
    writer.close()


@dataclass
class Relay:
    route: str  # how the path of a request for the model ends
    run_command: RunCommand
    port: int = 0
    token: str = field(default_factory=lambda: secrets.token_hex(16))
    # None follows the last.
    requests: asyncio.Queue[ModelRequest | None] = field(default_factory=asyncio.Queue)

    @property
    def url(self) -> str:
        """Other users of the machine can reach the port, but do not know the token."""
        return f"http://{_HOST}:{self.port}/{self.token}"

    def shell_script(self, bash: str) -> str:
        return _SHELL.format(bash=bash, host=_HOST, port=self.port, token=self.token)

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        """By the time the block is left, every command has ended."""
        connections: dict[asyncio.Task[None], asyncio.StreamWriter] = {}

        def accept(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
            connections[asyncio.create_task(self._serve(reader, writer))] = writer

        server = await asyncio.start_server(accept, _HOST, 0)
        self.port = server.sockets[0].getsockname()[1]
        try:
            yield
        finally:
            server.close()
            for task, writer in connections.items():
                task.cancel()
                writer.close()
            await asyncio.gather(*connections, return_exceptions=True)

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(ValueError, LookupError, EOFError, OSError, asyncio.LimitOverrunError):
            first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
            pairs = (line.split(":", 1) for line in lines)
            headers = {name.lower(): value.strip() for name, value in pairs}
            _, token, path = first.split()[1].partition("?")[0].split("/", 2)
            if secrets.compare_digest(token.encode(), self.token.encode()):
                body = await reader.readexactly(int(headers["content-length"]))
                if path == "shell":
                    return await self._run(body, reader, writer)
                if path.endswith(self.route):
                    return self.requests.put_nowait(ModelRequest(headers, json.loads(body), writer))
        return _respond(writer, 404, "application/json", b"{}")

    async def _run(
        self, body: bytes, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        async def run() -> None:
            try:
                done = await self.run_command(*body.decode(errors="replace").split("\0", 1))
                writer.write(f"{done.exit_code}\n{done.output}".encode())
            finally:
                writer.close()

        command = asyncio.create_task(run())
        try:
            await reader.read()  # a client kills its shell at a time limit of its own
        finally:
            command.cancel()
            await asyncio.wait([command])
