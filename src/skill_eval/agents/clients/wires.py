"""The APIs that clients speak: where a request goes, and how it is held to its task."""

import json
from abc import ABC, abstractmethod

from skill_eval.agents.protocol import AgentError, Model, Task, Usage
from skill_eval.agents.providers.chat import Assembly, Json, Reply, Stop, ToolRequest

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
    def fit(self, body: Json, model: Model, task: Task, system: str) -> None:
        """Name the model whatever the client chose, and add `system` to its instructions.

        A plain task has none of the client's tools or instructions.
        """


def _json_schema(task: Task) -> Json:
    return {"name": "reply", "schema": dict(task.schema or {}), "strict": True}


def _drop(body: Json, *keys: str) -> None:
    for key in keys:
        body.pop(key, None)


def _instructed(messages: list[Json], task: Task, added: list[Json]) -> list[Json]:
    first = next(n for n, each in enumerate(messages) if each.get("role") == "user")
    own = [each for each in messages[:first] if task.tools or "content" not in each]
    return [*own, *added, *messages[first:]]


class Responses(Wire):
    route = "responses"

    def __init__(self, takes_limit: bool = True) -> None:
        self._takes_limit = takes_limit

    def assembly(self) -> Assembly:
        from skill_eval.agents.providers.responses_api import ResponsesApi

        return ResponsesApi.assembly()

    def fit(self, body: Json, model: Model, task: Task, system: str) -> None:
        content = [{"type": "input_text", "text": system}]
        added = {"type": "message", "role": "developer", "content": content}
        body |= {"model": model.id, "input": _instructed(body["input"], task, [added])}
        if self._takes_limit:
            body["max_output_tokens"] = task.max_tokens
        if model.effort:
            body["reasoning"] = {**(body.get("reasoning") or {}), "effort": model.effort}
        if task.schema:
            wanted = {"type": "json_schema", **_json_schema(task)}
            body["text"] = {**(body.get("text") or {}), "format": wanted}
        if not task.tools:
            _drop(body, "instructions")
            for holder in (body, *body["input"]):  # Codex declares some models' tools as input
                holder |= {"tools": []} if "tools" in holder else {}


class Completions(Wire):
    route = "chat/completions"

    def assembly(self) -> Assembly:
        from skill_eval.agents.providers.openai_api import OpenAiApi

        return OpenAiApi.assembly()

    def fit(self, body: Json, model: Model, task: Task, system: str) -> None:
        # Many models' templates take only one system message.
        own = [each["content"] for each in body["messages"] if each["role"] == "system"]
        joined = {"role": "system", "content": "\n\n".join([*(own if task.tools else ()), system])}
        body["messages"] = [joined, *(m for m in body["messages"] if m["role"] != "system")]
        body |= {"model": model.id, "max_tokens": task.max_tokens}
        if model.effort:
            body["reasoning_effort"] = model.effort
        if task.schema:
            body["response_format"] = {"type": "json_schema", "json_schema": _json_schema(task)}
        if not task.tools:
            _drop(body, "tools", "tool_choice")


class Messages(Wire):
    route = "messages"

    def path(self, model: Model) -> str:
        return "/v1/messages"

    def signed(self, key: str) -> dict[str, str]:
        return {"x-api-key": key}

    def assembly(self) -> Assembly:
        from skill_eval.agents.providers.anthropic_api import AnthropicApi

        return AnthropicApi.assembly()

    def fit(self, body: Json, model: Model, task: Task, system: str) -> None:
        own = body.get("system", []) if task.tools else []
        body["system"] = [*own, {"type": "text", "text": system}]
        body |= {"model": model.id, "max_tokens": task.max_tokens}
        if model.effort:
            body.setdefault("output_config", {})["effort"] = model.effort
        if task.schema:
            wanted = {"type": "json_schema", "schema": dict(task.schema)}
            body.setdefault("output_config", {})["format"] = wanted
        if not task.tools:
            _drop(body, "tools", "tool_choice")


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

    def fit(self, body: Json, model: Model, task: Task, system: str) -> None:
        own = body.get("systemInstruction", {}).get("parts", []) if task.tools else []
        body["systemInstruction"] = {"parts": [*own, {"text": system}]}
        config = body.setdefault("generationConfig", {})
        config["maxOutputTokens"] = task.max_tokens
        if model.effort:
            config["thinkingConfig"] = {"thinkingLevel": model.effort.upper()}
        if task.schema:
            config["responseMimeType"] = "application/json"
            config["responseJsonSchema"] = dict(task.schema)
        if not task.tools:
            _drop(body, "tools", "toolConfig")


def events_in(line: str) -> list[Json]:
    """Of a line of a stream. One that was cut in two has none."""
    try:
        return [json.loads(line.removeprefix("data:"))] if line.startswith("data:") else []
    except ValueError:
        return []
