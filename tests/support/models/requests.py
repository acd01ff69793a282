"""A request to the scripted model, read the same way whichever API it came by."""

import json
import re
from dataclasses import dataclass


def _text_of(content):
    if isinstance(content, list):
        return "\n".join(block["text"] for block in content if "text" in block)
    return content or ""


def _within(value):
    """Every object in a JSON value."""
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _within(each)


@dataclass
class Request:
    """By Anthropic's Messages API, or by Chat Completions, which has nearly the same shape."""

    path: str
    headers: dict
    body: dict

    @property
    def api(self):
        return "openai" if "/chat/completions" in self.path else "anthropic"

    @property
    def model(self):
        return self.body["model"]

    @property
    def is_streamed(self):
        return bool(self.body.get("stream"))

    @property
    def key(self):
        bearer = self.headers.get("authorization", "").removeprefix("Bearer ")
        return self.headers.get("x-api-key") or self.headers.get("x-goog-api-key") or bearer

    @property
    def _messages(self):
        return [{"role": "system", "content": self.body.get("system")}, *self.body["messages"]]

    def _said_by(self, *roles):
        return [_text_of(each.get("content")) for each in self._messages if each["role"] in roles]

    @property
    def system(self):
        return "\n".join(filter(None, self._said_by("system", "developer")))

    @property
    def prompt(self):
        """All that the user said, without tool results."""
        return "\n".join(filter(None, self._said_by("user")))

    @property
    def tool_results(self):
        lists = [each["content"] for each in self._messages if each["role"] == "user"]
        blocks = [block for content in lists if isinstance(content, list) for block in content]
        results = [_text_of(b.get("content")) for b in blocks if b.get("type") == "tool_result"]
        return results + self._said_by("tool")

    @property
    def text(self):
        """All that the model is told."""
        return "\n".join([self.system, self.prompt, *self.tool_results])

    @property
    def images(self):
        """The base64 of each."""
        found = []
        for part in _within(self._messages):
            if part.get("type") in ("image_url", "input_image"):
                url = part["image_url"]
                found.append((url if isinstance(url, str) else url["url"]).partition(",")[2])
            elif part.get("type") == "image" or "inlineData" in part:
                found.append((part.get("source") or part["inlineData"])["data"])
        return found

    @property
    def tools(self):
        return [tool.get("function", tool)["name"] for tool in self.body.get("tools") or []]

    @property
    def schema(self):
        anthropic = self.body.get("output_config", {}).get("format", {})
        openai = self.body.get("response_format", {}).get("json_schema", {})
        return anthropic.get("schema") or openai.get("schema")


class ResponsesRequest(Request):
    api = "responses"

    @property
    def _items(self):
        given = self.body["input"]
        return [{"role": "user", "content": given}] if isinstance(given, str) else given

    @property
    def _messages(self):
        messages = [{"role": "system", "content": self.body.get("instructions")}]
        for item in self._items:
            if item.get("type", "").endswith("_call_output"):
                messages.append({"role": "tool", "content": item["output"]})
            elif "role" in item:
                messages.append(item)
        return messages

    @property
    def declared_tools(self):
        """Codex declares some models' tools in the input, and groups them."""
        groups = [self.body, *self._items]
        outer = [tool for group in groups for tool in group.get("tools") or []]
        return [inner for tool in outer for inner in tool.get("tools", [tool])]

    @property
    def tools(self):
        return [tool.get("name", tool["type"]) for tool in self.declared_tools]

    @property
    def schema(self):
        return ((self.body.get("text") or {}).get("format") or {}).get("schema")


class GeminiRequest(Request):
    api = "gemini"

    @property
    def model(self):
        return re.search("/models/([^:]+):", self.path)[1]

    @property
    def is_streamed(self):
        return ":streamGenerateContent" in self.path

    @property
    def _messages(self):
        system = self.body.get("systemInstruction", {}).get("parts")
        messages = [{"role": "system", "content": system}]
        for each in self.body["contents"]:
            messages.append({"role": each["role"], "content": each["parts"]})
            for part in each["parts"]:
                if result := part.get("functionResponse", {}).get("response"):
                    said = result.get("output", result.get("error", json.dumps(result)))
                    messages.append({"role": "tool", "content": said})
        return messages

    @property
    def tools(self):
        groups = self.body.get("tools") or []
        return [tool["name"] for group in groups for tool in group.get("functionDeclarations", [])]

    @property
    def schema(self):
        config = self.body.get("generationConfig", {})
        return config.get("responseJsonSchema") or config.get("responseSchema")


def read_request(path, headers, body):
    """None for a path at which no model answers."""
    kinds = {
        ("/messages", "/chat/completions"): Request,
        ("/responses",): ResponsesRequest,
        (":generateContent", ":streamGenerateContent"): GeminiRequest,
    }
    kind = next((kinds[ends] for ends in kinds if path.partition("?")[0].endswith(ends)), None)
    return kind and kind(path, {name.lower(): value for name, value in headers.items()}, body)
