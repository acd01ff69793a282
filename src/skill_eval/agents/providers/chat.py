"""A conversation in no provider's format, and the part of a call that all providers share."""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

import httpx2

from skill_eval.agents.protocol import AgentError, Bill, Image, Model, Usage
from skill_eval.agents.providers.cut_prompts import PromptCounts, ollama_context
from skill_eval.agents.providers.endpoints import Endpoint
from skill_eval.agents.providers.failures import reported_failure

Json = dict[str, Any]
Stop = Literal["done", "paused", "token_limit"]

_LOST_AFTER_SENDING = (httpx2.ReadError, httpx2.RemoteProtocolError)
_HIDDEN_TOKENS = 1000  # that a provider adds to a prompt, to explain tools and mark turns
# Local servers often leave a reasoning model's thoughts in its reply.
_THOUGHTS = re.compile(r"\A\s*<think>.*?</think>\s*", re.DOTALL)


@dataclass(frozen=True)
class ToolSpec:
    name: str
    description: str
    schema: Json


@dataclass(frozen=True)
class ToolRequest:
    id: str
    name: str
    input: Json | None  # None if the model's arguments were no JSON object


@dataclass(frozen=True)
class ToolResult:
    call: ToolRequest
    output: str
    is_error: bool


@dataclass(frozen=True)
class Reply:
    text: str
    calls: tuple[ToolRequest, ...]
    stop: Stop
    usage: Usage | None  # None if the server did not count
    message: Json  # to send back as it came, with its thinking and signatures

    @property
    def answer(self) -> str:
        return _THOUGHTS.sub("", self.text)


@dataclass(frozen=True)
class Illustrated:
    """What the user said, and the images that follow it."""

    text: str
    images: tuple[Image, ...]
    image_tokens: int  # the most for each


@dataclass(frozen=True)
class Chat:
    system: str
    max_tokens: int
    tools: Sequence[ToolSpec] = ()
    schema: Mapping[str, Any] | None = None
    # What the user said, what the model replied, and what its calls gave.
    history: list[str | Illustrated | Reply | list[ToolResult]] = field(default_factory=list)

    @property
    def most_tokens(self) -> int:
        """Of the next prompt: what the server has counted, and one for each byte of the rest."""
        counted, rest = 0, [self.system, *map(asdict, self.tools), dict(self.schema or {})]
        for entry in self.history:
            if isinstance(entry, Reply) and entry.usage:
                counted, rest = entry.usage.tokens_with_cache, []
            elif isinstance(entry, Illustrated):
                counted += len(entry.images) * entry.image_tokens
                rest.append(entry.text)
            elif isinstance(entry, list):
                rest += [{each.call.id: each.output} for each in entry]
            else:
                rest.append(entry.message if isinstance(entry, Reply) else entry)
        written = json.dumps(rest, ensure_ascii=False).encode(errors="replace")
        return counted + len(written) + _HIDDEN_TOKENS


def _told(history: Sequence[str | Illustrated | Reply | list[ToolResult]]) -> list[str]:
    """Without the model's own replies, of which a server may rightly leave out the thoughts."""
    results = [each.output for entry in history if isinstance(entry, list) for each in entry]
    said = [entry.text if isinstance(entry, Illustrated) else entry for entry in history]
    return [*(entry for entry in said if isinstance(entry, str)), *results]


def parse_arguments(text: str) -> Json | None:
    try:
        value = json.loads(text.strip() or "{}")
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


class ReportedError(Exception):
    """An error in a stream, of a shape that the SDK lets through."""

    def __init__(self, body: Json) -> None:
        self.body = body


class Assembly(ABC):
    """Builds a reply from the events of its stream."""

    usage: Usage | None = None
    stop_reason: str | None = None
    has_begun = False
    is_ollama = False

    @abstractmethod
    def add(self, event: Json) -> None:
        """Take an event, or the whole reply from a server that does not stream."""

    @abstractmethod
    def finish(self) -> Reply:
        """Raise AgentError if the model stopped for a reason that leaves no answer."""

    def bill(self, is_refused: bool) -> Bill:
        is_counted = bool(self.stop_reason and self.usage)
        return Bill(self.usage or Usage(), is_counted or (is_refused and not self.has_begun))


class Api(ABC):
    """One client. Events stay plain JSON: compatible servers stray from the SDKs' types."""

    sdk_error: type[Exception]
    sdk_stream: Any  # the class of its streams
    assembly: type[Assembly]
    client: Any

    def __init__(self, model: Model, endpoint: Endpoint) -> None:
        self.model = model
        self.endpoint = endpoint
        # llama.cpp ends a connection after a streamed reply without saying so, which would fail
        # a call that followed at once. So none is kept until the server is known to be another.
        self._headers = {"Connection": "close"}
        self._counts = PromptCounts()

    @abstractmethod
    async def open_stream(self, chat: Chat) -> Any:
        """Send the request, and return the SDK's stream."""

    async def post(self, path: str, body: Json) -> Any:
        return await self.client.post(
            path,
            # A file's name, or an escape in a model's reply, can hold what UTF-8 cannot.
            body=json.loads(json.dumps(body, ensure_ascii=False).encode(errors="replace")),
            options={"headers": self._headers},
            cast_to=object,
            stream=True,
            stream_cls=self.sdk_stream,
        )

    async def close(self) -> None:
        await self.client.close()

    async def reply(self, chat: Chat, on_bill: Callable[[Bill], None] = lambda _: None) -> Reply:
        """`on_bill` is told what this request used, however it ends."""
        assembly, is_refused = self.assembly(), False
        try:
            async with await self.open_stream(chat) as stream:
                await self._read(stream, assembly)
            await self._check_count(chat, assembly)
            return assembly.finish()
        except AgentError as error:
            failure, is_refused = error, error.kind != "truncated"
        except (self.sdk_error, ReportedError, httpx2.HTTPError, OSError) as error:
            failure = self.explain(error, assembly.has_begun)
            is_refused = not isinstance(error.__cause__ or error, _LOST_AFTER_SENDING)
        except (ValueError, LookupError, TypeError, AttributeError):  # JSON of another shape
            failure, is_refused = self.endpoint.not_a_reply(), True
        finally:
            on_bill(assembly.bill(is_refused))
        message = self.endpoint.hide_key(str(failure))
        # Without its cause, which holds the request and so the key.
        raise AgentError(
            failure.kind, message, usage=assembly.usage, retry_after=failure.retry_after
        )

    async def _read(self, stream: Any, assembly: Assembly) -> None:
        if "llama.cpp" not in stream.response.headers.get("server", ""):
            self._headers = {}
        is_stream = "event-stream" in stream.response.headers.get("content-type", "")
        if not is_stream and (content := await stream.response.aread()).lstrip().startswith(b"{"):
            whole = json.loads(content)
            if whole.get("error"):
                raise reported_failure(self.model, self.endpoint, None, whole, {})
            assembly.add(whole)
        else:
            async for event in stream:
                assembly.add(event)
        if not assembly.has_begun and not is_stream:
            raise self.endpoint.not_a_reply()
        if not assembly.stop_reason:
            raise AgentError("truncated", "the stream ended before the model's reply did.")

    async def _check_count(self, chat: Chat, assembly: Assembly) -> None:
        if self.endpoint.is_vendor or not (assembly.usage and assembly.usage.prompt_tokens):
            return
        if assembly.is_ollama and self._counts.context is None:
            self._counts.context = await ollama_context(self._get, self.endpoint, self.model)
        last = next((entry.usage for entry in chat.history[-2:] if isinstance(entry, Reply)), None)
        sent, added = [chat.system, *_told(chat.history)], _told(chat.history[-1:])
        self._counts.check(assembly.usage.prompt_tokens, sent, last or Usage(), added)

    async def _get(self, url: str) -> Any:
        try:
            return await self.client.get(url, cast_to=object, options={"timeout": 5})
        except self.sdk_error:
            return None

    def explain(self, error: Exception, has_begun: bool = False) -> AgentError:
        response, body = getattr(error, "response", None), getattr(error, "body", None)
        if response is not None:
            status = None if response.is_success else response.status_code
            return reported_failure(self.model, self.endpoint, status, body, response.headers)
        if body is not None:
            return reported_failure(self.model, self.endpoint, None, body, {})
        return self.endpoint.unreachable(error.__cause__ or error, has_begun)
