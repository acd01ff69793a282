"""A task's requests to the model: each is counted, paid for and held to the task's limits."""

import json
from collections.abc import Callable, Iterator
from typing import Any

from skill_eval.agents.clients.client import Client
from skill_eval.agents.clients.relay import ModelRequest
from skill_eval.agents.clients.upstream import Upstream
from skill_eval.agents.headless import ABOUT_FILES, ABOUT_THE_SHELL, as_loaded
from skill_eval.agents.protocol import AgentError, Bill, Ending, Transcript, Usage
from skill_eval.agents.providers.chat import Json, Reply

_NO_NETWORK = "Shell commands have no network."


class Exchange:
    def __init__(self, client: Client, upstream: Upstream, title: str) -> None:
        self.usage = Usage()
        self._client, self._upstream, self._title = client, upstream, title
        self._task, self._offer = client.room.task, client.room.offer
        self._replies: list[Reply] = []
        self._ending: Ending | None = None  # once we have ended it
        self._bytes_counted = self._tokens_counted = 0  # of the last request, with its reply

    @property
    def _system(self) -> str:
        task, shell = self._task, self._client.room.shell
        parts = [ABOUT_FILES * task.tools, ABOUT_THE_SHELL * (shell != "off")]
        parts += [_NO_NETWORK * (shell == "sandboxed"), task.system]
        for skill in task.loaded:
            body = skill.body.replace("${CLAUDE_SKILL_DIR}", str(skill.path))
            parts.append(as_loaded(skill, body))
        return "\n\n".join(filter(None, parts)) or "Reply to the user."

    async def take(self, request: ModelRequest) -> None:
        if not self._ending:
            body = _rewritten(request.body, self._client.rewritten)
            self._upstream.wire.fit(body, self._upstream.model, self._task, self._system)
            self._client.see(body)
            self._offer.see("\n".join(_texts(body)))
            self._check_listing()
            self._ending = self._reason_to_stop()
        if not self._ending:
            reply, stream = await self._ask(request, body)
            self._replies.append(reply)
            if reply.stop == "token_limit":
                self._ending = "token_limit"
            elif self._task.tools:
                return request.answer(stream)
            else:
                self._ending = "answered"
        return request.call_off()

    def _check_listing(self) -> None:
        """In a test of the choice of skill, what the client leaves out is part of the result."""
        for skill in () if self._task.stop_on_activation else self._offer.unlisted:
            if skill.is_listed_at_first:
                cause = f"{self._title} did not list the skill `{skill.name}`"
                raise AgentError("setup", f"{cause}. `skill-eval audit` may say why.")

    def _reason_to_stop(self) -> Ending | None:
        if self._task.stop_on_activation and self._offer.activated:
            return "answered"
        return "turn_limit" if len(self._replies) >= self._task.max_turns else None

    async def _ask(self, request: ModelRequest, body: Json) -> tuple[Reply, bytes]:
        def on_bill(bill: Bill) -> None:
            self.usage += bill.usage
            self._task.on_bill(bill._replace(usage=self.usage))

        data = json.dumps(body, ensure_ascii=False).encode(errors="replace")
        await self._task.reserve(self._tokens_counted + max(len(data) - self._bytes_counted, 0))
        reply, stream = await self._upstream.reply(request.headers, data, on_bill)
        if reply.usage:
            self._bytes_counted, self._tokens_counted = len(data), reply.usage.tokens_with_cache
        return reply, stream

    def transcript(self, exit_code: int) -> Transcript | None:
        """None if the client ended before the task did."""
        last, offer = self._replies[-1] if self._replies else None, self._offer
        # Gemini CLI takes an empty answer for a failure.
        if not self._ending and (not last or _calls_tools(last) or (exit_code and last.text)):
            return None
        calls = tuple(self._client.calls.values())
        chosen = (str(c.input.get("skill")) for c in calls if c.name == "Skill" and not c.is_error)
        offered = {*offer.skills, *(skill.name for skill in offer.skills.values())}
        details = {
            "unlisted": [skill.name for skill in offer.unlisted],
            "listed_by_name_alone": [skill.name for skill in offer.undescribed],
            "usage_missing": any(reply.usage is None for reply in self._replies),
        }
        clients_own = (name for name in chosen if name not in offered)
        return Transcript(
            last.text if last else "",
            self.usage,
            calls,
            tuple(dict.fromkeys([*offer.activated, *clients_own])),
            len(self._replies),
            self._ending or "answered",
            details={key: value for key, value in details.items() if value},
        )


def _calls_tools(reply: Reply) -> bool:
    """Codex also has tools whose input is free text."""
    items = reply.message.get("output", ())
    return bool(reply.calls) or any(item.get("type", "").endswith("_call") for item in items)


def _rewritten(value: Any, rewrite: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: _rewritten(each, rewrite) for key, each in value.items()}
    if isinstance(value, list):
        return [_rewritten(each, rewrite) for each in value]
    return rewrite(value) if isinstance(value, str) else value


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts(each)
