"""Subprocesses that leave nothing behind, even when this process is killed."""

import asyncio
import os
import sys
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from skill_eval.agents.protocol import AgentError

SUPERVISOR = (sys.executable, "-I", "-S", str(Path(__file__).with_name("supervisor.py")))
_LONGEST_LINE = 256 * 1024 * 1024
_CHUNK = 64 * 1024
_SECONDS_TO_END = 5
_SECONDS_TO_FINISH = 20


@dataclass(frozen=True)
class Running:
    output: asyncio.StreamReader
    _process: asyncio.subprocess.Process
    unread: bytearray = field(default_factory=bytearray)  # of `output`, once it has been ended

    async def exit_code(self) -> int:
        """Once `output` has been read to its end. A signal's number has 128 added."""
        return await self._process.wait()

    async def let_end(self) -> None:
        """Give a program that has done its work the time to finish its files."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self.output.read(), _SECONDS_TO_FINISH)


@asynccontextmanager
async def running(
    command: Sequence[str],
    *,
    cwd: Path,
    environment: Mapping[str, str],
    stdin: IO[bytes] | int = asyncio.subprocess.DEVNULL,
    stderr: IO[bytes] | int = asyncio.subprocess.STDOUT,
) -> AsyncIterator[Running]:
    """Start a command. By the time the block is left, it and its descendants have ended."""
    if os.name != "posix":
        problem = "This agent, and shell commands, can only be run on Linux, macOS or WSL"
        raise AgentError("setup", f"{problem}. Use --agent api, without --allow-shell.")
    watched, lifeline = os.pipe()
    process, unread = None, bytearray()
    try:
        process = await asyncio.create_subprocess_exec(
            *(*SUPERVISOR, str(watched), *command),
            cwd=cwd,
            env=environment,
            stdin=stdin,
            stdout=asyncio.subprocess.PIPE,
            stderr=stderr,
            pass_fds=[watched],
            start_new_session=True,  # out of reach of the terminal, and of a kill of our group
            limit=_LONGEST_LINE,
        )
        # Not before now: cancelled while starting, asyncio kills the supervisor but not its child.
        os.write(lifeline, b".")
        assert process.stdout
        yield Running(process.stdout, process, unread)
    finally:
        os.close(watched)
        os.close(lifeline)
        if process:
            with suppress(TimeoutError):
                unread += (await asyncio.wait_for(process.communicate(), _SECONDS_TO_END))[0]


class BoundedOutput:
    """The start and the end of what a stream gave, however much that was."""

    def __init__(self, most: int) -> None:
        self._half = most // 2
        self._kept = bytearray()
        self._dropped = 0

    async def read(self, stream: asyncio.StreamReader) -> None:
        while chunk := await stream.read(_CHUNK):
            self._kept += chunk
            self._dropped += max(0, len(self._kept) - 2 * self._half)
            del self._kept[self._half : -self._half]

    def __str__(self) -> str:
        gap = f"\n[{self._dropped:,} bytes left out]\n".encode() if self._dropped else b""
        return (self._kept[: self._half] + gap + self._kept[self._half :]).decode(errors="replace")
