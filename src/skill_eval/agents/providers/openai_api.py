"""OpenAI's Chat Completions API, which Gemini, Ollama, llama.cpp and vLLM also speak."""

import json
import os
import re
import secrets
from typing import Any

import openai

from skill_eval.agents.protocol import AgentError, Model, Usage
from skill_eval.agents.providers.chat import (
    Api,
    Assembly,
    Chat,
    Illustrated,
    Json,
    Reply,
    Stop,
    ToolRequest,
    ToolResult,
    parse_arguments,
)
from skill_eval.agents.providers.endpoints import Endpoint
from skill_eval.agents.providers.images import openai_message

_CHAT_LIMITS = ("max_tokens", "max_completion_tokens")
_LIMITS = (*_CHAT_LIMITS, "max_output_tokens")
_THOUGHTS = ("reasoning_content", "reasoning")  # in llama.cpp's word, and in Ollama's
_LIMIT_TOO_HIGH = re.compile(r"tokens\W* is too large|in the completion|\d output tokens", re.I)


class _Completion(Assembly):
    def __init__(self) -> None:
        self._said = dict.fromkeys(("content", "refusal", *_THOUGHTS), "")
        self._calls: list[Json] = []
        self._by_index: dict[int | None, Json] = {}  # the latest is under None too

    def add(self, event: Json) -> None:
        self.is_ollama |= event.get("system_fingerprint") == "fp_ollama"
        if counts := event.get("usage"):
            self.usage = read_usage(counts) or self.usage
        for choice in event.get("choices") or []:
            self.has_begun = True
            self.stop_reason = choice.get("finish_reason") or self.stop_reason
            delta = choice.get("delta") or choice.get("message") or {}
            for key in self._said:
                self._said[key] += _text(delta.get(key))
            for part in delta.get("tool_calls") or []:
                self._add_call(part)

    def _add_call(self, part: Json) -> None:
        function = part.get("function") or {}
        call = self._by_index.get(part.get("index"))
        if not call or (function.get("name") and _starts_another(part, call)):
            call = {"id": part.get("id") or f"call_{secrets.token_hex(8)}", "type": "function"}
            call["function"] = {"name": "", "arguments": ""}
            self._by_index[part.get("index")] = self._by_index[None] = call
            self._calls.append(call)
        arguments = function.get("arguments") or ""
        arguments = arguments if isinstance(arguments, str) else json.dumps(arguments)
        call["function"]["name"] = function.get("name") or call["function"]["name"]
        call["function"]["arguments"] += arguments
        if part.get("extra_content"):  # Gemini's thought signature, which it must be given back
            call["extra_content"] = part["extra_content"]

    def finish(self) -> Reply:
        reason = str(self.stop_reason).lower()
        if self._said["refusal"] or reason.startswith(("content_filter", "safety")):
            detail = self._said["refusal"][:400] or f"it stopped with `{reason}`."
            raise AgentError("refusal", f"the model refused to answer: {detail}")
        if reason in ("error", "abort") or "malformed" in reason:
            raise AgentError("server", f"the server gave up on the reply, with `{reason}`.")
        calls = []
        for call in self._calls:
            function = call["function"]
            given = parse_arguments(function["arguments"])
            if not given:  # servers refuse a history with arguments that they cannot parse
                function["arguments"] = "{}"
            calls.append(ToolRequest(call["id"], function["name"], given))
        text = self._said["content"]
        optional = {"tool_calls": self._calls, **{key: self._said[key] for key in _THOUGHTS}}
        message: Json = {"role": "assistant", "content": text or None}
        message |= {key: value for key, value in optional.items() if value}
        stop: Stop = "token_limit" if reason == "length" else "done"
        return Reply(text, tuple(calls), stop, self.usage, message)


def _starts_another(part: Json, call: Json) -> bool:
    """Some servers give every call the same index or none, and some give no id."""
    if part.get("id"):
        return bool(part["id"] != call["id"])
    arguments = call["function"]["arguments"]
    return bool(arguments) and parse_arguments(arguments) is not None


def _text(content: Any) -> str:
    if isinstance(content, list):
        return "".join(part["text"] for part in content if part.get("type") == "text")
    return content if isinstance(content, str) else ""


def read_usage(counts: Json) -> Usage | None:
    """In the words of either API. Both count what is cached as part of the prompt."""
    prompt = int(counts.get("prompt_tokens") or counts.get("input_tokens") or 0)
    details = counts.get("prompt_tokens_details") or counts.get("input_tokens_details") or {}
    read, written = (int(details.get(key) or 0) for key in ("cached_tokens", "cache_write_tokens"))
    # Gemini bills thinking as output, but counts it only in the total.
    beyond = int(counts.get("total_tokens") or 0) - prompt
    output = max(int(counts.get("completion_tokens") or counts.get("output_tokens") or 0), beyond)
    fresh = max(prompt - read - written, 0)
    return Usage(fresh, output, read, written) if prompt or output else None


def _messages(chat: Chat) -> list[Json]:
    messages: list[Json] = [{"role": "system", "content": chat.system}] if chat.system else []
    for entry in chat.history:
        if isinstance(entry, Reply):
            messages.append(entry.message)
        elif isinstance(entry, str):
            messages.append({"role": "user", "content": entry})
        elif isinstance(entry, Illustrated):
            messages.append(openai_message(entry.text, entry.images))
        else:
            messages += map(_tool_message, entry)
    return messages


def _tool_message(result: ToolResult) -> Json:
    return {"role": "tool", "tool_call_id": result.call.id, "content": result_text(result)}


def result_text(result: ToolResult) -> str:
    return f"Error: {result.output}" if result.is_error else result.output


def _without_openai_headers(key: str) -> dict[str, Any]:
    """The SDK adds headers from OPENAI_ variables to every request, whoever it goes to."""
    custom = os.environ.get("OPENAI_CUSTOM_HEADERS", "").split("\n")
    names = [line.partition(":")[0].strip() for line in custom if ":" in line]
    names = [name for name in names if name.lower() != "authorization"]
    omitted = dict.fromkeys(["OpenAI-Organization", "OpenAI-Project", *names], openai.omit)
    return {**omitted, "Authorization": f"Bearer {key}"}


class OpenAiApi(Api):
    sdk_error = openai.APIError
    sdk_stream = openai.AsyncStream[object]
    assembly: type[Assembly] = _Completion
    path = "/chat/completions"

    def __init__(self, model: Model, endpoint: Endpoint, client: Any = None) -> None:
        super().__init__(model, endpoint)
        is_openai = model.provider == "openai"
        key = endpoint.key or "none"  # without one, the SDK would take OPENAI_API_KEY
        self.client = client or openai.AsyncOpenAI(
            api_key=key,
            base_url=endpoint.url,
            max_retries=0,
            timeout=None,
            default_headers=None if is_openai else _without_openai_headers(key),
        )
        self._limit_names = _CHAT_LIMITS[::-1] if is_openai else _CHAT_LIMITS  # the likelier first
        self._refused: set[str] = set()  # the parameters that this server does not take

    async def open_stream(self, chat: Chat) -> Any:
        too_high: set[str] = set()  # depends on the prompt, so it is not remembered
        while True:
            body = self._body(chat, self._refused | too_high)
            try:
                return await self.post(self.path, body)
            except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
                spare = body.keys() & {*_LIMITS, "stream_options", "include"}
                if spare.intersection(_LIMITS) and _LIMIT_TOO_HIGH.search(str(error)):
                    too_high = set(_LIMITS)
                elif named := {name for name in spare if name in f"{error} {error.body}"}:
                    if self.explain(error).kind != "request":
                        raise
                    self._refused |= named
                else:
                    raise

    def _body(self, chat: Chat, left_out: set[str]) -> Json:
        body: Json = {"model": self.model.id, "messages": _messages(chat), "stream": True}
        if "stream_options" not in left_out:
            body["stream_options"] = {"include_usage": True}
        if limit := next((name for name in self._limit_names if name not in left_out), None):
            body[limit] = chat.max_tokens
        if self.model.effort:
            body["reasoning_effort"] = self.model.effort
        if chat.schema:
            schema = {"name": "reply", "schema": dict(chat.schema), "strict": True}
            body["response_format"] = {"type": "json_schema", "json_schema": schema}
        for tool in chat.tools:
            function = {"name": tool.name, "description": tool.description}
            body.setdefault("tools", []).append(
                {"type": "function", "function": {**function, "parameters": tool.schema}}
            )
        return body
