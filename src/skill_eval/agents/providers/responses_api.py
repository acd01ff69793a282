"""OpenAI's Responses API, the only one on which its current models take tools."""

from collections.abc import Iterator

from skill_eval.agents.protocol import AgentError
from skill_eval.agents.providers.chat import (
    Assembly,
    Chat,
    Illustrated,
    Json,
    Reply,
    ReportedError,
    Stop,
    ToolRequest,
    parse_arguments,
)
from skill_eval.agents.providers.images import responses_message
from skill_eval.agents.providers.openai_api import OpenAiApi, read_usage, result_text

_ENDINGS = ("completed", "incomplete", "failed", "cancelled")


class _Response(Assembly):
    def __init__(self) -> None:
        self._items: list[Json] = []
        self._has_output = False

    def add(self, event: Json) -> None:
        if "choices" in event:
            raise ValueError("a chat completion, from a server that answers every path alike")
        kind = event.get("type") or ""
        if kind == "error":
            self._fail(event)
        self.has_begun |= kind.startswith("response.")
        self._has_output |= kind.startswith("response.output")
        if kind == "response.output_item.done":
            self._items.append(event["item"])
        response = event.get("response") or event
        status = kind.removeprefix("response.") or response.get("status")
        if status in _ENDINGS:
            self._items = self._items or response.get("output") or []
            self.usage = read_usage(response.get("usage") or {})
            self.stop_reason = (response.get("incomplete_details") or {}).get("reason") or status
            if status == "failed":
                self._fail(response.get("error") or {"message": "the response failed"})
            self.has_begun = True

    def _fail(self, error: Json) -> None:
        self.has_begun = self._has_output  # else it was turned away, as at a rate limit, for free
        raise ReportedError(error)

    def finish(self) -> Reply:
        messages = [item for item in self._items if item.get("type") == "message"]
        refusal = "".join(_said(message, "refusal") for message in messages)
        if refusal or self.stop_reason == "content_filter":
            detail = refusal[:400] or "it stopped with `content_filter`."
            raise AgentError("refusal", f"the model refused to answer: {detail}")
        if self.stop_reason not in ("completed", "max_output_tokens"):
            cause = f"the server gave up on the reply, with `{self.stop_reason}`."
            raise AgentError("server", cause)
        calls = []
        for item in self._items:
            if item.get("type") == "function_call":
                given = parse_arguments(item.get("arguments") or "")
                if not given:  # servers refuse a history with arguments that they cannot parse
                    item["arguments"] = "{}"
                calls.append(ToolRequest(item["call_id"], item["name"], given))
        answers = [each for each in messages if each.get("phase") != "commentary"] or messages
        text = "\n\n".join(_said(message, "text") for message in answers)
        stop: Stop = "done" if self.stop_reason == "completed" else "token_limit"
        return Reply(text, tuple(calls), stop, self.usage, {"output": self._items})


def _said(message: Json, key: str) -> str:
    return "".join(part.get(key) or "" for part in message.get("content") or [])


def _input(chat: Chat) -> Iterator[Json]:
    for entry in chat.history:
        if isinstance(entry, Reply):
            yield from entry.message["output"]
        elif isinstance(entry, str):
            yield {"role": "user", "content": entry}
        elif isinstance(entry, Illustrated):
            yield responses_message(entry.text, entry.images)
        else:
            for result in entry:
                output = result_text(result)
                yield {"type": "function_call_output", "call_id": result.call.id, "output": output}


class ResponsesApi(OpenAiApi):
    assembly = _Response
    path = "/responses"

    def _body(self, chat: Chat, left_out: set[str]) -> Json:
        # Left unsaid, `strict` would make the model fill in every optional input.
        tools = [
            {"type": "function", "name": tool.name, "description": tool.description}
            | {"parameters": tool.schema, "strict": False}
            for tool in chat.tools
        ]
        form = {"type": "json_schema", "name": "reply", "strict": True}
        optional = {
            "instructions": chat.system,
            "tools": tools,
            "max_output_tokens": chat.max_tokens,
            "reasoning": self.model.effort and {"effort": self.model.effort},
            "text": chat.schema and {"format": {**form, "schema": dict(chat.schema)}},
            # As nothing is stored, reasoning reaches the next request only in this form.
            "include": ["reasoning.encrypted_content"],
        }
        body = {"model": self.model.id, "input": list(_input(chat)), "stream": True, "store": False}
        return body | {key: each for key, each in optional.items() if each and key not in left_out}
