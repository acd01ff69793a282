"""The APIs that clients speak: where a request goes, and how it is held to its task."""

import json
from abc import ABC, abstractmethod

from skill_eval.agents.protocol import AgentError, Model, Task, Usage
from skill_eval.agents.providers.chat import Assembly, Json, Reply, Stop, ToolRequest
from skill_eval.agents.providers.images import anthropic_message, openai_message, responses_message

_GEMINI_FAULTS = ("MALFORMED", "OTHER", "UNEXPECTED", "TOO_MANY", "MISSING")


class Wire(ABC):
    route: str

    def path(self, model: Model) -> str:
        """Below the provider's base URL."""
        return f"/{self.route}"

    def signed(self, key: str) -> dict[str, str]:
        return {"authorization": f"Bearer {key}"} if key else {}

    @abstractmethod
    def assembly(self) -> Assembly: ...

    @abstractmethod
    def plain(self, task: Task) -> Json:
        """The request for a task without tools, before it is fitted."""

    @abstractmethod
    def fit(self, body: Json, model: Model, max_tokens: int, system: str) -> None:
        """Name the model whatever the client chose, and add `system` to its instructions."""


def _json_schema(task: Task) -> Json:
    return {"name": "reply", "schema": dict(task.schema or {}), "strict": True}


class Responses(Wire):
    route = "responses"

    def __init__(self, takes_limit: bool = True) -> None:
        self._takes_limit = takes_limit

    def assembly(self) -> Assembly:
        from skill_eval.agents.providers.responses_api import ResponsesApi

        return ResponsesApi.assembly()

    def plain(self, task: Task) -> Json:
        said = responses_message(task.prompt, task.images)
        body = {"instructions": "Reply to the user.", "input": [said]}
        wanted = {"text": {"format": {"type": "json_schema", **_json_schema(task)}}}
        return {**body, "stream": True, "store": False, **(wanted if task.schema else {})}

    def fit(self, body: Json, model: Model, max_tokens: int, system: str) -> None:
        content = [{"type": "input_text", "text": system}]
        first = [each.get("role") for each in body["input"]].index("user")
        body["input"].insert(first, {"type": "message", "role": "developer", "content": content})
        body["model"] = model.id
        if self._takes_limit:
            body["max_output_tokens"] = max_tokens
        if model.effort:
            body["reasoning"] = {**(body.get("reasoning") or {}), "effort": model.effort}


class Completions(Wire):
    route = "chat/completions"

    def assembly(self) -> Assembly:
        from skill_eval.agents.providers.openai_api import OpenAiApi

        return OpenAiApi.assembly()

    def plain(self, task: Task) -> Json:
        body = {"messages": [openai_message(task.prompt, task.images)], "stream": True}
        wanted = {"response_format": {"type": "json_schema", "json_schema": _json_schema(task)}}
        return {
            **body,
            "stream_options": {"include_usage": True},
            **(wanted if task.schema else {}),
        }

    def fit(self, body: Json, model: Model, max_tokens: int, system: str) -> None:
        # Many models' templates take only one system message.
        own = [each["content"] for each in body["messages"] if each["role"] == "system"]
        joined = {"role": "system", "content": "\n\n".join([*own, system])}
        body["messages"] = [joined, *(m for m in body["messages"] if m["role"] != "system")]
        body |= {"model": model.id, "max_tokens": max_tokens}
        if model.effort:
            body["reasoning_effort"] = model.effort


class Messages(Wire):
    route = "messages"

    def path(self, model: Model) -> str:
        return "/v1/messages"

    def signed(self, key: str) -> dict[str, str]:
        return {"x-api-key": key, "anthropic-version": "2023-06-01"}

    def assembly(self) -> Assembly:
        from skill_eval.agents.providers.anthropic_api import AnthropicApi

        return AnthropicApi.assembly()

    def plain(self, task: Task) -> Json:
        body = {"messages": [anthropic_message(task.prompt, task.images)], "stream": True}
        wanted = {"format": {"type": "json_schema", "schema": dict(task.schema or {})}}
        return {**body, **({"output_config": wanted} if task.schema else {})}

    def fit(self, body: Json, model: Model, max_tokens: int, system: str) -> None:
        body.setdefault("system", []).append({"type": "text", "text": system})
        body |= {"model": model.id, "max_tokens": max_tokens}
        if model.effort:
            body.setdefault("output_config", {})["effort"] = model.effort


class _Candidate(Assembly):
    def __init__(self) -> None:
        self._parts: list[Json] = []

    def add(self, event: Json) -> None:
        if counts := event.get("usageMetadata"):
            prompt = counts.get("promptTokenCount", 0)
            cached = counts.get("cachedContentTokenCount", 0)
            output = counts.get("candidatesTokenCount", 0) + counts.get("thoughtsTokenCount", 0)
            self.usage = Usage(prompt - cached, output, cached)
        if event.get("promptFeedback", {}).get("blockReason"):
            self.stop_reason = "BLOCKED"
        for candidate in event.get("candidates", [])[:1]:
            self.has_begun = True
            self._parts += candidate.get("content", {}).get("parts", [])
            self.stop_reason = candidate.get("finishReason") or self.stop_reason

    def finish(self) -> Reply:
        reason = str(self.stop_reason)
        if reason.startswith(_GEMINI_FAULTS):
            raise AgentError("server", f"the server gave up on the reply, with `{reason}`.")
        if reason not in ("STOP", "MAX_TOKENS"):
            raise AgentError("refusal", f"the model refused to answer: it stopped with `{reason}`.")
        text = "".join(part.get("text", "") for part in self._parts if not part.get("thought"))
        called = (part["functionCall"] for part in self._parts if "functionCall" in part)
        calls = tuple(ToolRequest("", each["name"], each.get("args")) for each in called)
        stop: Stop = "done" if reason == "STOP" else "token_limit"
        return Reply(text, calls, stop, self.usage, {})


class GenerateContent(Wire):
    route = ":streamGenerateContent"

    def path(self, model: Model) -> str:
        return f"/models/{model.id.removeprefix('models/')}{self.route}?alt=sse"

    def signed(self, key: str) -> dict[str, str]:
        return {"x-goog-api-key": key}

    def assembly(self) -> Assembly:
        return _Candidate()

    def plain(self, task: Task) -> Json:
        shown = ({"inlineData": {"mimeType": kind, "data": data}} for kind, data in task.images)
        body = {"contents": [{"role": "user", "parts": [{"text": task.prompt}, *shown]}]}
        schema = dict(task.schema or {})
        wanted = {"responseMimeType": "application/json", "responseJsonSchema": schema}
        return {**body, "generationConfig": wanted if schema else {}}

    def fit(self, body: Json, model: Model, max_tokens: int, system: str) -> None:
        body.setdefault("systemInstruction", {"parts": []})["parts"].append({"text": system})
        config = body.setdefault("generationConfig", {})
        config["maxOutputTokens"] = max_tokens
        if model.effort:
            config["thinkingConfig"] = {"thinkingLevel": model.effort.upper()}


def events_in(line: str) -> list[Json]:
    """Of a line of a stream. One that was cut in two has none."""
    try:
        return [json.loads(line.removeprefix("data:"))] if line.startswith("data:") else []
    except ValueError:
        return []
