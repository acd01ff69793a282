"""Pass a client's request on to the provider, with a key that the client never holds."""

import json
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

import httpx2

from skill_eval.agents.clients.wires import Wire, events_in
from skill_eval.agents.protocol import AgentError, Bill, Model, Usage
from skill_eval.agents.providers.chat import Assembly, Reply, ReportedError
from skill_eval.agents.providers.cut_prompts import PromptCounts, ollama_context
from skill_eval.agents.providers.endpoints import Endpoint
from skill_eval.agents.providers.failures import reported_failure

_NOT_PASSED = (
    *("host", "connection", "content-length", "accept-encoding"),
    *("authorization", "x-api-key", "x-goog-api-key"),
)


@dataclass
class Upstream:
    model: Model
    endpoint: Endpoint
    wire: Wire
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    _counts: PromptCounts = field(default_factory=PromptCounts)

    @cached_property
    def _http(self) -> httpx2.AsyncClient:
        try:
            limits = httpx2.Limits(max_connections=None, max_keepalive_connections=0)
            return httpx2.AsyncClient(timeout=None, limits=limits)
        except (OSError, ValueError, ImportError) as error:
            advice = "Check any proxy or certificate variables."
            raise AgentError("setup", f"cannot set up the relay: {error}. {advice}") from None

    async def close(self) -> None:
        if "_http" in vars(self):
            await self._http.aclose()

    @property
    def _signed(self) -> dict[str, str]:
        return {**self.headers, **self.wire.signed(self.endpoint.key)}

    async def check_count(self, reply: Reply, sent: list[str], last: Usage, new: list[str]) -> None:
        """A client's own instructions are about as long as a local server's usual context."""
        if self.endpoint.provider.is_hosted or not (reply.usage and reply.usage.prompt_tokens):
            return
        if self._counts.context is None:
            self._counts.context = await ollama_context(self._get, self.endpoint, self.model)
        self._counts.check(reply.usage.prompt_tokens, sent, last, new)

    async def _get(self, url: str) -> object:
        with suppress(httpx2.HTTPError):
            return (await self._http.get(url, headers=self._signed, timeout=5)).json()
        return None

    async def reply(
        self, headers: Mapping[str, str], body: bytes, on_bill: Callable[[Bill], None]
    ) -> tuple[Reply, bytes]:
        """With its stream, which a client is given only once it is known to be whole."""
        passed = {name: value for name, value in headers.items() if name not in _NOT_PASSED}
        passed |= {"content-type": "application/json", **self._signed}
        url = self.endpoint.url.rstrip("/") + self.wire.path(self.model)
        assembly, is_refused = self.wire.assembly(), False
        try:
            async with self._http.stream("POST", url, headers=passed, content=body) as response:
                stream = await self._read(response, assembly)
            return assembly.finish(), stream
        except AgentError as error:
            failure, is_refused = error, error.kind != "truncated"
        except ReportedError as error:
            failure, is_refused = self._reported(None, error.body, {}), True
        except httpx2.HTTPError as error:
            failure = self.endpoint.unreachable(error, assembly.has_begun)
            is_refused = not isinstance(error, httpx2.ReadError | httpx2.RemoteProtocolError)
        except (ValueError, LookupError, TypeError, AttributeError):  # JSON of another shape
            failure, is_refused = self.endpoint.not_a_reply(), True
        finally:
            on_bill(assembly.bill(is_refused))
        message = self.endpoint.hide_key(str(failure))
        raise AgentError(failure.kind, message, retry_after=failure.retry_after)

    async def _read(self, response: httpx2.Response, assembly: Assembly) -> bytes:
        lines = []
        async for line in _lines(response):
            lines.append(line)
            for event in events_in(line.decode(errors="replace")):
                if event.get("error"):
                    raise ReportedError(event)
                assembly.add(event)
        stream = b"\n".join(lines)
        if not response.is_success:
            raise self._reported(response.status_code, _parsed(stream), response.headers)
        if not assembly.stop_reason:
            if assembly.has_begun or "event-stream" in response.headers.get("content-type", ""):
                raise AgentError("truncated", "the stream ended before the model's reply did.")
            raise self.endpoint.not_a_reply()
        return stream

    def _reported(self, status: int | None, body: object, headers: Mapping[str, str]) -> AgentError:
        return reported_failure(self.model, self.endpoint, status, body, headers)


async def _lines(response: httpx2.Response) -> AsyncIterator[bytes]:
    """Its own `aiter_lines` also splits at U+2028, which JSON may hold as it is."""
    unread = b""
    async for chunk in response.aiter_bytes():
        *lines, unread = (unread + chunk).split(b"\n")
        for line in lines:
            yield line
    yield unread


def _parsed(body: bytes) -> object:
    try:
        return json.loads(body)
    except ValueError:
        return body.decode(errors="replace")
