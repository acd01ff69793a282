"""Anthropic's Messages API."""

from collections import defaultdict
from dataclasses import fields, replace
from typing import Any

import anthropic

from skill_eval.agents.protocol import AgentError, ErrorKind, Model, Usage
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
from skill_eval.agents.providers.images import anthropic_message

_COUNTS = [field.name for field in fields(Usage)]
_STOPS: dict[str | None, Stop] = {"pause_turn": "paused", "max_tokens": "token_limit"}
_FAILURES: dict[str | None, tuple[ErrorKind, str]] = {
    "refusal": ("refusal", "the model refused to answer."),
    "model_context_window_exceeded": ("context", "the reply ran past the model's context window."),
    "schema_enforcement_failed": ("bad_reply", "the model's reply did not fit the schema."),
}


class _Message(Assembly):
    def __init__(self) -> None:
        self._blocks: dict[int, Json] = {}
        self._arguments: dict[int, str] = defaultdict(str)

    def add(self, event: Json) -> None:
        match event.get("type"):
            case "message_start":
                self.add({**event["message"], "type": "message"})
            case "message":
                self.has_begun = True
                self._blocks = dict(enumerate(event.get("content") or []))
                self.stop_reason = event.get("stop_reason")
            case "content_block_start":
                self._blocks[event["index"]] = event["content_block"]
            case "content_block_delta":
                block, delta = self._blocks[event["index"]], event["delta"]
                self._arguments[event["index"]] += delta.get("partial_json", "")
                for key in delta.keys() & {"text", "thinking", "signature"}:
                    block[key] = (block.get(key) or "") + delta[key]
            case "message_delta":
                self.stop_reason = event["delta"].get("stop_reason") or self.stop_reason
        # Counts are running totals, and a later event may leave some out.
        reported = event.get("usage") or {}
        if counts := {name: int(reported[name]) for name in _COUNTS if reported.get(name)}:
            self.usage = replace(self.usage or Usage(), **counts)

    def finish(self) -> Reply:
        if self.stop_reason in _FAILURES:
            raise AgentError(*_FAILURES[self.stop_reason])
        calls = []
        for index, block in self._blocks.items():
            if block["type"] == "tool_use":
                streamed = self._arguments[index]
                given = parse_arguments(streamed) if streamed else block.get("input", {})
                given = given if isinstance(given, dict) else None
                block["input"] = given or {}
                calls.append(ToolRequest(block["id"], block["name"], given))
        # The API sends blank text blocks, but does not take them back.
        blocks = [b for b in self._blocks.values() if b["type"] != "text" or b["text"].strip()]
        text = "".join(block["text"] for block in blocks if block["type"] == "text")
        stop = _STOPS.get(self.stop_reason, "done")
        return Reply(text, tuple(calls), stop, self.usage, {"role": "assistant", "content": blocks})


def _message(entry: str | Illustrated | Reply | list[ToolResult]) -> Json:
    if isinstance(entry, Reply):
        return entry.message
    if isinstance(entry, str):
        return {"role": "user", "content": entry}
    if isinstance(entry, Illustrated):
        return anthropic_message(entry.text, entry.images)
    results = [
        {"type": "tool_result", "tool_use_id": r.call.id, "content": r.output}
        | {"is_error": r.is_error}
        for r in entry
    ]
    return {"role": "user", "content": results}


class AnthropicApi(Api):
    sdk_error = anthropic.APIError
    sdk_stream = anthropic.AsyncStream[object]
    assembly = _Message

    def __init__(self, model: Model, endpoint: Endpoint) -> None:
        super().__init__(model, endpoint)
        self.client = anthropic.AsyncAnthropic(
            api_key=endpoint.key, base_url=endpoint.url, max_retries=0, timeout=None
        )

    async def open_stream(self, chat: Chat) -> Any:
        tools = [
            {"name": tool.name, "description": tool.description, "input_schema": tool.schema}
            for tool in chat.tools
        ]
        output: Json = {"effort": self.model.effort} if self.model.effort else {}
        if chat.schema:
            output["format"] = {"type": "json_schema", "schema": dict(chat.schema)}
        optional = {"system": chat.system, "tools": tools, "output_config": output}
        body = {
            "model": self.model.id,
            "max_tokens": chat.max_tokens,
            "messages": [message for message in map(_message, chat.history) if message["content"]],
            "stream": True,
            **{key: value for key, value in optional.items() if value},
        }
        return await self.post("/v1/messages", body)
