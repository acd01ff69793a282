"""A task's requests to the model: each is counted, paid for and held to the task's limits."""

import json
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from skill_eval.agents.clients.client import Client
from skill_eval.agents.clients.relay import ModelRequest
from skill_eval.agents.clients.upstream import Upstream
from skill_eval.agents.headless import ABOUT_FILES, ABOUT_THE_SHELL, as_loaded
from skill_eval.agents.protocol import (
    AgentError,
    Bill,
    Ending,
    ImagesRefusedError,
    Task,
    Transcript,
    Usage,
)
from skill_eval.agents.providers.chat import Json, Reply
from skill_eval.agents.providers.images import refuses_images

_NO_NETWORK = "Shell commands have no network."
_TEXT_KEYS = ("text", "content", "output", "error", "instructions")


class Meter:
    """Sends a task's requests, and keeps their replies and their bill."""

    def __init__(self, task: Task, upstream: Upstream) -> None:
        self.usage = Usage()
        self.replies: list[Reply] = []
        self._task, self._upstream = task, upstream
        self._counted = Usage()  # for the last request, which had these:
        self._bytes_sent = self._texts_sent = 0

    def fit(self, body: Json, *instructions: str) -> None:
        task = self._task
        parts = [*instructions, task.system, *(as_loaded(each, each.body) for each in task.loaded)]
        system = "\n\n".join(filter(None, parts)) or "Reply to the user."
        self._upstream.wire.fit(body, self._upstream.model, task.max_tokens, system)

    async def send(self, headers: Mapping[str, str], body: Json) -> bytes:
        """Returns the reply's stream."""

        def on_bill(bill: Bill) -> None:
            self.usage += bill.usage
            self._task.on_bill(bill._replace(usage=self.usage))

        data = json.dumps(body, ensure_ascii=False).encode(errors="replace")
        await self._task.reserve(self._most_tokens(len(data)))
        reply, stream = await self._upstream.reply(headers, data, on_bill)
        told = list(_told(body))
        await self._upstream.check_count(reply, told, self._counted, told[self._texts_sent :])
        self.replies.append(reply)
        if reply.usage:
            self._counted, self._bytes_sent, self._texts_sent = reply.usage, len(data), len(told)
        return stream

    def _most_tokens(self, size: int) -> int:
        """What the server has counted, and one for each byte of the rest."""
        images = self._task.images
        rest = size - self._bytes_sent - sum(len(image.base64) for image in images)
        pictures = len(images) * self._upstream.model.image_tokens
        return self._counted.tokens_with_cache + max(rest, 0) + pictures

    @property
    def details(self) -> Json:
        return {"usage_missing": True} if any(not each.usage for each in self.replies) else {}

    async def plain_reply(self) -> Transcript:
        """Such a task has none of a client's tools or instructions, so no client is started."""
        task = self._task
        self.fit(body := self._upstream.wire.plain(task))
        try:
            await self.send({}, body)
        except AgentError as error:
            if task.images and refuses_images(error, bool(task.schema)):
                raise ImagesRefusedError("request", str(error)) from None
            raise
        (reply,) = self.replies
        ending: Ending = "token_limit" if reply.stop == "token_limit" else "answered"
        return Transcript(reply.answer, self.usage, ending=ending, details=self.details)


class Exchange:
    """Passes on a client's requests until its task is over."""

    def __init__(self, client: Client, meter: Meter, title: str) -> None:
        self._client, self._meter, self._title = client, meter, title
        self._task, self._offer = client.room.task, client.room.offer
        self._ending: Ending | None = None  # once we have ended it

    async def take(self, request: ModelRequest) -> None:
        meter, shell = self._meter, self._client.room.shell
        if not self._ending:
            body = _rewritten(request.body, self._client.rewritten)
            about_shell = ABOUT_THE_SHELL * (shell != "off"), _NO_NETWORK * (shell == "sandboxed")
            meter.fit(body, ABOUT_FILES, *about_shell)
            self._client.see(body)
            self._offer.see("\n".join(_told(body)))
            self._check_listing()
            self._ending = self._reason_to_stop()
        if not self._ending:
            stream = await meter.send(request.headers, body)
            if meter.replies[-1].stop != "token_limit":
                return request.answer(stream)
            self._ending = "token_limit"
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
        return "turn_limit" if len(self._meter.replies) >= self._task.max_turns else None

    def transcript(self, exit_code: int) -> Transcript | None:
        """None if the client ended before the task did."""
        meter, offer = self._meter, self._offer
        last = meter.replies[-1] if meter.replies else None
        # Gemini CLI takes an empty answer for a failure.
        if not self._ending and (not last or _calls_tools(last) or (exit_code and last.text)):
            return None
        calls = tuple(self._client.calls.values())
        chosen = (str(c.input.get("skill")) for c in calls if c.name == "Skill" and not c.is_error)
        offered = {*offer.skills, *(skill.name for skill in offer.skills.values())}
        listing = {"unlisted": offer.unlisted, "listed_by_name_alone": offer.undescribed}
        details = {key: [each.name for each in skills] for key, skills in listing.items() if skills}
        clients_own = (name for name in chosen if name not in offered)
        return Transcript(
            "\n\n".join(filter(None, [*self._client.questions, last.answer if last else ""])),
            meter.usage,
            calls,
            tuple(dict.fromkeys([*offer.activated, *clients_own])),
            len(meter.replies),
            self._ending or "answered",
            details=details | meter.details,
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


def _told(value: Any, key: str = "") -> Iterator[str]:
    """The text of a request by any API, without its tools and the model's own replies."""
    if isinstance(value, str) and key in _TEXT_KEYS:
        yield value
    elif isinstance(value, list):
        for each in value:
            yield from _told(each, key)
    elif isinstance(value, dict) and key != "tools":
        is_own = value.get("role") in ("assistant", "model") or value.get("type") == "reasoning"
        for name, each in () if is_own else value.items():
            yield from _told(each, name)
