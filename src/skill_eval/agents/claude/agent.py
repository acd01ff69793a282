"""The `claude` agent: the real Claude Code CLI, without the user's own skills, hooks or memory."""

import json
import re
import tempfile
from contextlib import suppress
from dataclasses import replace

from skill_eval.agents import headless
from skill_eval.agents.claude import http_log
from skill_eval.agents.claude.environment import find_login, read_mcp_servers
from skill_eval.agents.claude.launch import Launch, prepare
from skill_eval.agents.claude.stream import HOW_TO_LOG_IN, Conversation
from skill_eval.agents.models import list_price
from skill_eval.agents.protocol import AgentError, AgentSettings, Bill, Task, Transcript
from skill_eval.agents.providers.images import anthropic_message
from skill_eval.base.local_paths import find_program

_NOT_INSTALLED = "`claude` is not on PATH. Install Claude Code, or use `--agent api`."
_TITLE = "Claude Code"


def find_claude() -> str | None:
    return find_program("claude")


def claude_version() -> str | None:
    return headless.version_in(_ask("--version"))


def login_problem() -> str | None:
    """Why the CLI would have no credentials. Whether they are valid takes a model call to learn."""
    if not find_claude():
        return _NOT_INSTALLED
    found = re.search(r'"loggedIn":\s*(true|false)', _ask("auth", "status"))
    if not found:
        return "`claude auth status` gave no answer. Update Claude Code, or use `--agent api`."
    return None if found[1] == "true" else f"Claude Code is not logged in. {HOW_TO_LOG_IN}"


def _ask(*arguments: str) -> str:
    """What the CLI prints, in the setting that a task would give it."""
    if not (program := find_claude()):
        return ""
    login = find_login()
    with headless.scratch_folder() as scratch:
        environment = login.environment(scratch)
        (scratch / "config" / "settings.json").write_text(json.dumps(login.settings))
        return headless.printed_by([program, *arguments], scratch, environment)


class ClaudeCodeAgent:
    takes_images = True

    def __init__(self, settings: AgentSettings) -> None:
        if not (program := find_claude()):
            raise AgentError("setup", _NOT_INSTALLED)
        self._program = program
        self._settings = settings
        self._login = find_login(settings.api_key)
        self._servers = read_mcp_servers(settings.mcp_config) if settings.mcp_config else {}

    async def close(self) -> None:
        """Each task has a process of its own, so nothing is held between them."""

    async def run(self, task: Task) -> Transcript:
        if not task.prompt.strip():
            raise AgentError("request", "the prompt is empty.")
        with headless.scratch_folder() as scratch:
            launch = await prepare(task, self._settings, self._login, self._servers, scratch)
            conversation = Conversation(launch.offered, task.workspace)
            unread: list[bytearray] = []
            try:
                await self._converse(task, launch, conversation, unread)
                transcript = conversation.transcript()
            except AgentError as error:
                message, wait = self._login.hide_keys(str(error)), conversation.retry_after
                raise AgentError(
                    error.kind, message, usage=conversation.usage, retry_after=wait
                ) from None
            finally:
                task.on_bill(self._bill(conversation, b"".join(unread)))
            return replace(transcript, details={**transcript.details, **launch.listing_details()})

    def _bill(self, conversation: Conversation, unread: bytes) -> Bill:
        """The CLI may have made further requests in the time that it took to end it."""
        for line in unread.splitlines():
            with suppress(AgentError):
                headless.add_event(line, conversation.add, _TITLE)
        model = self._settings.model
        own_figure = conversation.cost_usd if model.price == list_price(model) else None
        return Bill(conversation.usage, not conversation.awaits_count, own_figure)

    async def _converse(
        self, task: Task, launch: Launch, conversation: Conversation, unread: list[bytearray]
    ) -> None:
        # At the very start, a slash would name one of the CLI's own commands.
        prompt = f" {task.prompt}" if task.prompt.startswith(("/", "!")) else task.prompt
        if task.images:
            message = anthropic_message(prompt, task.images)
            prompt = json.dumps({"type": "user", "message": message}) + "\n"
        command = [self._program, *launch.arguments]
        with tempfile.TemporaryFile() as stderr:
            async with headless.prompted(
                command, prompt, task.workspace, launch.environment, stderr
            ) as process:
                unread.append(process.unread)
                async for line in process.output:
                    headless.add_event(line, conversation.add, _TITLE)
                    if conversation.is_over:
                        if launch.log.exists() and conversation.has_result:
                            await process.let_end()  # it writes its log in the background
                        conversation.retry_after = http_log.last_wait(stderr)
                        return
                    if conversation.wants_another_turn:
                        task.on_turn(conversation.usage)
                code = await process.exit_code()
            stderr.seek(0)
            said = self._login.hide_keys(stderr.read().decode(errors="replace"))
        said = http_log.without_headers(said)
        raise headless.early_exit(_TITLE, code, said, "Run `claude update`.")
