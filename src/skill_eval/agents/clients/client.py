"""What is particular to a client, and what it is given for one task."""

import os
import re
import shlex
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, ClassVar

from skill_eval.agents.clients.offer import Offer
from skill_eval.agents.clients.relay import Relay
from skill_eval.agents.clients.upstream import Upstream
from skill_eval.agents.headless import without_git, write_script
from skill_eval.agents.protocol import AgentSettings, Shell, Task, ToolCall
from skill_eval.agents.providers.chat import Json
from skill_eval.agents.providers.endpoints import Endpoint, find_endpoint
from skill_eval.agents.sandbox import bubblewrap

_PASSED = re.compile(r"USER|LOGNAME|LANG|LC_\w+|TZ|LD_LIBRARY_PATH")


@dataclass(frozen=True)
class Room:
    """All that a client has for one task."""

    task: Task
    settings: AgentSettings
    scratch: Path
    offer: Offer
    relay: Relay

    @property
    def home(self) -> Path:
        return self.scratch / "home"

    @property
    def shell(self) -> Shell:
        return self.settings.shell

    @property
    def readable(self) -> list[Path]:
        return [self.offer.folder, *(each.path for each in (*self.task.loaded, *self.task.offered))]

    def write(self, path: str, text: str) -> None:
        """A file in the client's home."""
        (self.home / path).parent.mkdir(parents=True, exist_ok=True)
        (self.home / path).write_text(text, "utf-8")


def bare_environment(scratch: Path) -> dict[str, str]:
    """With none of the user's keys, proxies or folders."""
    home = scratch / "home"
    (home / "tmp").mkdir(parents=True, exist_ok=True)
    passed = {name: value for name, value in os.environ.items() if _PASSED.fullmatch(name)}
    own = {"HOME": str(home), "TMPDIR": str(home / "tmp"), "NO_COLOR": "1"}
    return {**passed, **own, "PATH": without_git(scratch)}


def with_stored_key(endpoint: Endpoint, keys: Mapping[str, object]) -> Endpoint:
    """The first of `keys` that is set, if the endpoint has none. They are by where they are."""
    for source, key in keys.items():
        if not endpoint.key and isinstance(key, str) and key.strip():
            provider = replace(endpoint.provider, key_variable=source)
            return replace(endpoint, provider=provider, key=key.strip())
    return endpoint


def google_endpoint(api_key: str | None) -> Endpoint:
    """Gemini's own API is one folder above the one that imitates OpenAI's."""
    endpoint = find_endpoint("google", api_key)
    url, variable = endpoint.url.rstrip("/").removesuffix("/openai"), "GOOGLE_GEMINI_BASE_URL"
    if endpoint.is_vendor and (own := os.environ.get(variable, "").strip()):
        endpoint, url = replace(endpoint, url_variable=variable), f"{own.rstrip('/')}/v1beta"
    endpoint = replace(endpoint, url=url, provider=replace(endpoint.provider, sdk="httpx2"))
    return with_stored_key(endpoint, {"GEMINI_API_KEY": os.environ.get("GEMINI_API_KEY")})


@dataclass(frozen=True)
class Launch:
    command: list[str]
    variables: dict[str, str] = field(repr=False)


class Client(ABC):
    """One is made for each task."""

    # What it would take from a workspace as its own settings, in lower case.
    settings_names: ClassVar[tuple[str, ...]]
    how_to_sign_in: ClassVar[str]

    def __init__(self, program: str, room: Room) -> None:
        self.program, self.room = program, room
        self.prompt = room.task.prompt  # for its standard input
        self.calls: dict[str, ToolCall] = {}  # with Claude Code's names and keys, by id
        self.questions: list[str] = []  # that a tool put to the user, so part of the answer
        self.failure = ""  # what its events say went wrong

    @staticmethod
    @abstractmethod
    def find_upstream(settings: AgentSettings) -> Upstream:
        """From the environment, or else the client's stored login, which is only ever read."""

    @abstractmethod
    def launch(self) -> Launch:
        """Write its settings. Any that it puts in the workspace go once it has started."""

    @abstractmethod
    def add_event(self, event: Json) -> None:
        """Take a line that it printed."""

    def see(self, request: Json) -> None:  # noqa: B027
        """Take a request for the model, before it is passed on."""

    def rewritten(self, text: str) -> str:
        """Any text of a request, as the model is to see it."""
        return text

    async def run_command(self, folder: str, line: str) -> bubblewrap.CommandResult:
        room = self.room
        return await bubblewrap.run_command(
            f"cd -- {shlex.quote(folder)} || exit; {line}",
            workspace=room.task.workspace,
            readable=room.readable,
            shell=room.shell,
            timeout=None,
            toolkit=room.task.toolkit,
        )

    def enclosed(self, arguments: list[str], helper: str, helper_path: str | None) -> list[str]:
        """The command for a client whose file tools run in its own process.

        Its shell becomes the relay's. Where there is a sandbox, it sees only the task's files, and
        its own and those of `helper`, a program that it needs.
        """
        room, command = self.room, [self.program, *arguments]
        shell = room.scratch / "bin" / "bash"
        is_sandboxed = not bubblewrap.problem()
        bash = bubblewrap.shell_program("sandboxed" if is_sandboxed else "unsandboxed")
        write_script(shell, room.relay.shell_script(bash))
        programs = _installation(os.path.realpath(self.program))
        if helper_path:
            (shell.parent / helper).symlink_to(real := os.path.realpath(helper_path))
            programs += _installation(real)
        if not is_sandboxed:
            return command
        command[0] = os.path.realpath(self.program)
        readable = [shell.parent, *room.readable, *programs]
        return [*bubblewrap.around_client(room.task.workspace, room.home, readable), *command]


def _installation(program: str) -> list[Path]:
    """What a program needs of the place where it is installed."""
    path = Path(program)
    packages = [folder for folder in path.parents if folder.name == "node_modules"]
    libraries = [path.parent.with_name("lib")] if path.parent.name == "bin" else []
    needed = packages[-1:] or [path, *filter(Path.is_dir, libraries)]
    return [each for each in needed if not bubblewrap.is_system(each)]


def renamed(given: Any, keys: Mapping[str, str]) -> Json:
    """A tool's input, under Claude Code's keys."""
    pairs = given.items() if isinstance(given, dict) else ()
    return {keys.get(key, key): value for key, value in pairs}
