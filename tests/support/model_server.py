"""A scripted model on loopback, which speaks the Anthropic and OpenAI APIs, streamed or not."""

import json
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

DUMMY_KEY = "dummy-key-for-tests"

_ERROR_TYPES = {
    400: "invalid_request_error",
    401: "authentication_error",
    403: "permission_error",
    404: "not_found_error",
    429: "rate_limit_error",
    529: "overloaded_error",
}
_FINISH_REASONS = {
    "end_turn": "stop",
    "tool_use": "tool_calls",
    "max_tokens": "length",
    "refusal": "content_filter",
}
_ids = count(1)


@dataclass
class Reply:
    """What a script answers. It may also answer with a string, or a dict to send as JSON text."""

    text: str = ""
    calls: list = field(default_factory=list)  # of (tool, input)
    stop: str | None = None  # in Anthropic's words
    status: int = 200  # for an error, `text` is its message; 0 hangs up without a word
    headers: dict = field(default_factory=dict)
    delay: float = 0
    cut: bool = False  # drop the connection before the reply ends
    tokens: tuple | None = None  # input and output; by default, a quarter of the characters
    raw: str | None = None  # the whole body, for what only some real server would send


def _text_of(content):
    if isinstance(content, list):
        return "\n".join(block["text"] for block in content if block.get("type") == "text")
    return content or ""


@dataclass
class Request:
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
    def key(self):
        bearer = self.headers.get("authorization", "").removeprefix("Bearer ")
        return self.headers.get("x-api-key") or bearer

    def _said_by(self, *roles):
        messages = self.body["messages"]
        return [_text_of(each.get("content")) for each in messages if each["role"] in roles]

    @property
    def system(self):
        parts = [_text_of(self.body.get("system")), *self._said_by("system", "developer")]
        return "\n".join(filter(None, parts))

    @property
    def prompt(self):
        """All that the user said, without tool results."""
        return "\n".join(filter(None, self._said_by("user")))

    @property
    def tool_results(self):
        lists = [each["content"] for each in self.body["messages"] if each["role"] == "user"]
        blocks = [block for content in lists if isinstance(content, list) for block in content]
        results = [_text_of(b.get("content")) for b in blocks if b["type"] == "tool_result"]
        return results + self._said_by("tool")

    @property
    def text(self):
        """All that the model is told."""
        return "\n".join([self.system, self.prompt, *self.tool_results])

    @property
    def tools(self):
        return [tool.get("function", tool)["name"] for tool in self.body.get("tools") or []]

    @property
    def schema(self):
        anthropic = self.body.get("output_config", {}).get("format", {})
        openai = self.body.get("response_format", {}).get("json_schema", {})
        return anthropic.get("schema") or openai.get("schema")


def _anthropic(request, reply, used):
    blocks = [{"type": "text", "text": reply.text}] if reply.text or not reply.calls else []
    for name, given in reply.calls:
        blocks.append(
            {"type": "tool_use", "id": f"toolu_{next(_ids)}", "name": name, "input": given}
        )
    usage = {"input_tokens": used[0], "output_tokens": used[1]}
    ended = {"stop_reason": reply.stop, "stop_sequence": None}
    message = {"id": f"msg_{next(_ids)}", "type": "message", "role": "assistant"}
    message |= {"model": request.model, "content": blocks, "usage": usage, **ended}

    opened = {"content": [], "stop_reason": None, "usage": {**usage, "output_tokens": 1}}
    events = [{"type": "message_start", "message": message | opened}]
    for index, block in enumerate(blocks):
        if block["type"] == "text":
            start, delta = {"text": ""}, {"type": "text_delta", "text": block["text"]}
        else:
            partial = json.dumps(block["input"])
            start, delta = {"input": {}}, {"type": "input_json_delta", "partial_json": partial}
        events += [
            {"type": "content_block_start", "index": index, "content_block": block | start},
            {"type": "content_block_delta", "index": index, "delta": delta},
            {"type": "content_block_stop", "index": index},
        ]
    events += [{"type": "message_delta", "delta": ended, "usage": usage}, {"type": "message_stop"}]
    lines = [f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events]
    return message, lines[:3] if reply.cut else lines


def _openai(request, reply, used):
    said = {"role": "assistant", "content": reply.text}
    for index, (name, given) in enumerate(reply.calls):
        function = {"name": name, "arguments": json.dumps(given)}
        call = {"index": index, "id": f"call_{next(_ids)}", "type": "function"}
        said.setdefault("tool_calls", []).append({**call, "function": function})
    usage = {"prompt_tokens": used[0], "completion_tokens": used[1], "total_tokens": sum(used)}
    head = {"id": f"chatcmpl-{next(_ids)}", "created": 0, "model": request.model}
    finish = {"index": 0, "finish_reason": _FINISH_REASONS[reply.stop]}
    whole = {**head, "object": "chat.completion", "usage": usage}

    chunks = [
        {"choices": [{"index": 0, "delta": said, "finish_reason": None}]},
        {"choices": [{**finish, "delta": {}}]},
        {"choices": [], "usage": usage},
    ]
    head["object"] = "chat.completion.chunk"
    lines = [*(f"data: {json.dumps(head | chunk)}\n\n" for chunk in chunks), "data: [DONE]\n\n"]
    return whole | {"choices": [{**finish, "message": said}]}, lines[:1] if reply.cut else lines


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def do_GET(self):
        self._send(Reply(status=404), "application/json", "{}")

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if not self.path.partition("?")[0].endswith(("/messages", "/chat/completions")):
            return self.do_GET()
        request = Request(self.path, {k.lower(): v for k, v in self.headers.items()}, body)
        reply = self.server.answer(request)
        if not reply.status:
            self.close_connection = True
            return None
        if reply.raw is not None:
            is_stream = reply.raw.startswith(("data:", "event:"))
            content_type = "text/event-stream" if is_stream else "application/json"
            return self._send(reply, content_type, reply.raw)
        if reply.status != 200:
            kind = _ERROR_TYPES.get(reply.status, "api_error")
            error = {"type": "error", "error": {"type": kind, "message": reply.text or kind}}
            return self._send(reply, "application/json", json.dumps(error))
        used = reply.tokens or (len(request.text) // 4 + 1, len(reply.text) // 4 + 1)
        whole, lines = (_openai if request.api == "openai" else _anthropic)(request, reply, used)
        if body.get("stream"):
            return self._send(reply, "text/event-stream", "".join(lines))
        return self._send(reply, "application/json", json.dumps(whole)[: 40 if reply.cut else None])

    def _send(self, reply, content_type, content):
        data = content.encode()
        self.send_response(reply.status)
        ending = {"Connection": "close"} if reply.cut else {"Content-Length": len(data)}
        for name, value in {"Content-Type": content_type, **ending, **reply.headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)


class ModelServer(ThreadingHTTPServer):
    """Set `script` to a function from a Request to a Reply, and read `requests` afterwards."""

    request_queue_size = 128

    def __init__(self, script=lambda request: "OK"):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script = script
        self.requests = []
        self.faults = []  # raised by the script
        self.most_at_once = 0
        self._active = 0
        self._lock = threading.Lock()
        self._closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self.shutdown()
        self.server_close()
        assert not self.faults, self.faults

    def handle_error(self, *_):
        """A client that timed out or was killed has hung up, as the test meant it to."""

    @property
    def url(self):
        return f"http://127.0.0.1:{self.server_port}"

    @property
    def environment(self):
        """Points every provider here."""
        keys = ("ANTHROPIC_API_KEY", "OPENAI_API_KEY", "GENERIC_API_KEY", "GOOGLE_API_KEY")
        compatible = ("OPENAI_API_BASE", "GENERIC_BASE_URL", "GOOGLE_BASE_URL")
        return {
            **dict.fromkeys(keys, DUMMY_KEY),
            **dict.fromkeys(compatible, f"{self.url}/v1"),
            "ANTHROPIC_BASE_URL": self.url,
        }

    def answer(self, request):
        with self._lock:
            self.requests.append(request)
            self._active += 1
            self.most_at_once = max(self.most_at_once, self._active)
        try:
            reply = self.script(request)
        except Exception as error:
            self.faults.append(error)
            reply = Reply(f"the script failed: {error!r}", status=400)
        if not isinstance(reply, Reply):
            reply = Reply(reply if isinstance(reply, str) else json.dumps(reply))
        reply.stop = reply.stop or ("tool_use" if reply.calls else "end_turn")
        self._closing.wait(reply.delay)
        with self._lock:
            self._active -= 1
        return reply

    def wait_for(self, number, patience=60):
        """Until that many requests have arrived."""
        deadline = time.monotonic() + patience
        while len(self.requests) < number:
            assert time.monotonic() < deadline, f"only {len(self.requests)} requests arrived"
            time.sleep(0.01)
