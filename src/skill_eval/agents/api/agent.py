"""The `api` agent: a loop of model calls and tool calls."""

import json
import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from skill_eval.agents.api import prompts
from skill_eval.agents.api.tools import Toolbox
from skill_eval.agents.protocol import (
    AgentError,
    AgentSettings,
    Bill,
    Ending,
    Image,
    ImagesRefusedError,
    Task,
    ToolCall,
    Transcript,
    Usage,
)
from skill_eval.agents.providers.chat import Api, Chat, Illustrated, Reply, ToolRequest, ToolResult
from skill_eval.agents.providers.endpoints import find_endpoint
from skill_eval.agents.providers.failures import asks_for_responses
from skill_eval.agents.providers.images import refuses_images

if TYPE_CHECKING:
    from skill_eval.agents.providers.gateway import Gateway

_ABOUT_TOOLS = re.compile(r"\btools\b|\btool[ _-](choice|use|call)|function[ _-]call", re.I)
_NOT_OFFERED = re.compile(
    r"support|enable|requires|unrecognized|unknown|not (allowed|permitted|available)", re.I
)
_ABOUT_FORMAT = re.compile(r"schema|grammar|response_format|output_config|structured", re.I)
_READ_IMAGES = "These are the images of the files that you have just read."
_UNSEEN_IMAGES = "The images of the files that you have just read cannot be shown to this model."


@dataclass
class _Progress:
    text: str = ""
    usage: Usage = field(default_factory=Usage)
    turns: int = 0
    calls: list[ToolCall] = field(default_factory=list)
    details: dict[str, bool] = field(default_factory=dict)

    def count(self, reply: Reply, continues: bool) -> None:
        self.text = (self.text if continues else "") + reply.answer
        self.turns += 1
        if reply.usage is None:
            self.details["usage_missing"] = True


class ApiAgent:
    takes_images = True

    def __init__(self, settings: AgentSettings) -> None:
        self._settings = settings
        self._api = _connect(settings)
        # Any other server may drop tools or a schema without a word, so it gets both in text too.
        self._is_capable = self._api.endpoint.is_vendor or "claude" in settings.model.id
        self._refused = set() if settings.native_tools else {"tools"}

    async def close(self) -> None:
        await self._api.close()

    async def run(self, task: Task) -> Transcript:
        toolbox, progress = Toolbox(task, self._settings.shell), _Progress()
        try:
            ending = await self._converse(task, toolbox, progress)
        except AgentError as error:
            error.usage = progress.usage
            raise
        return Transcript(
            progress.text,
            progress.usage,
            tuple(progress.calls),
            tuple(toolbox.activated),
            progress.turns,
            ending,
            details=progress.details,
        )

    async def _converse(self, task: Task, toolbox: Toolbox, progress: _Progress) -> Ending:
        chat, reply = await self._begin(task, toolbox, progress)
        if task.tools and not chat.tools:
            progress.details["without_tools"] = True
        was_paused = False
        while True:
            progress.count(reply, continues=was_paused)
            was_paused = reply.stop == "paused"
            name = prompts.requested_skill(progress.text, task)
            # A small model may ask for a skill in its first line, and then never stop.
            if reply.stop == "token_limit" and (reply.calls or not name):
                return "token_limit"
            chat.history.append(reply)
            if reply.calls:
                chat.history.append([await _use(toolbox, call, progress) for call in reply.calls])
                if images := toolbox.take_images():  # only Anthropic takes them in a tool's result
                    chat.history.append(self._illustrated(_READ_IMAGES, images))
            elif name:
                loaded = await _use(toolbox, ToolRequest("", "Skill", {"skill": name}), progress)
                chat.history.append(prompts.after_loading(loaded.output, task))
            elif not was_paused:
                return "answered"
            if task.stop_on_activation and toolbox.activated:
                return "answered"
            if progress.turns >= task.max_turns:
                return "turn_limit"
            reply = await self._reply(chat, task, progress)

    async def _reply(self, chat: Chat, task: Task, progress: _Progress) -> Reply:
        def on_bill(bill: Bill) -> None:
            progress.usage += bill.usage
            task.on_bill(bill._replace(usage=progress.usage))

        await task.reserve(chat.most_tokens)
        try:
            return await self._api.reply(chat, on_bill)
        except AgentError as error:
            has_images = isinstance(chat.history[-1], Illustrated)
            if not (has_images and refuses_images(error, bool(chat.schema))):
                raise
            if task.images:
                raise ImagesRefusedError("request", str(error)) from None
        chat.history[-1] = _UNSEEN_IMAGES
        return await self._reply(chat, task, progress)

    def _illustrated(self, text: str, images: tuple[Image, ...]) -> Illustrated:
        return Illustrated(text, images, self._settings.model.image_tokens)

    async def _begin(self, task: Task, toolbox: Toolbox, progress: _Progress) -> tuple[Chat, Reply]:
        """The first call, made again without tools or a schema if the server refuses them."""
        refused = set(self._refused)
        while True:
            chat = self._chat(task, toolbox, refused)
            try:
                reply = await self._reply(chat, task, progress)
            except AgentError as error:
                if not (feature := _refused_feature(chat, error)):
                    raise
                refused.add(feature)
            else:
                self._refused |= refused  # only now is it known that this was the cause
                return chat, reply

    def _chat(self, task: Task, toolbox: Toolbox, refused: set[str]) -> Chat:
        tools = [] if "tools" in refused else toolbox.specs
        schema = None if "schema" in refused else task.schema
        system, prompt = task.system, task.prompt
        if task.tools:
            in_text = not (tools and self._is_capable)
            system = prompts.system_prompt(task, has_tools=bool(tools), in_text=in_text)
            prompt = prompts.user_prompt(task, with_contents=in_text)
        elif task.loaded:
            system = prompts.paragraphs(system, *map(prompts.skill_text, task.loaded))
        if task.schema and not (schema and self._is_capable):
            wanted = f"Reply with only JSON that fits this schema: {json.dumps(dict(task.schema))}"
            system = prompts.paragraphs(system, wanted)
        first = self._illustrated(prompt, task.images) if task.images else prompt
        return Chat(system, task.max_tokens, tools, schema, [first])


def _connect(settings: AgentSettings) -> "Api | Gateway":
    endpoint = find_endpoint(settings.model.provider, settings.api_key)
    if endpoint.provider.sdk == "anthropic":
        from skill_eval.agents.providers.anthropic_api import AnthropicApi

        return AnthropicApi(settings.model, endpoint)
    from skill_eval.agents.providers.gateway import Gateway
    from skill_eval.agents.providers.openai_api import OpenAiApi
    from skill_eval.agents.providers.responses_api import ResponsesApi

    if settings.model.provider != "openai":
        return OpenAiApi(settings.model, endpoint)
    return (ResponsesApi if endpoint.is_vendor else Gateway)(settings.model, endpoint)


def _refused_feature(chat: Chat, error: AgentError) -> str | None:
    if isinstance(error, ImagesRefusedError):
        return None
    # llama.cpp refuses with a 500, and routers with a 404.
    if error.kind not in ("request", "server", "setup") or asks_for_responses(error):
        return None
    said = str(error)
    # Where tools clash with the effort, it is for the user to choose between them.
    if chat.tools and _ABOUT_TOOLS.search(said) and "reasoning_effort" not in said:
        return "tools" if _NOT_OFFERED.search(said) else None
    if chat.schema and (error.kind == "request" or _ABOUT_FORMAT.search(said)):
        return "schema"
    return None


async def _use(toolbox: Toolbox, call: ToolRequest, progress: _Progress) -> ToolResult:
    done = await toolbox.call(call.name, call.input)
    progress.calls.append(done)
    return ToolResult(call, done.output, done.is_error)
