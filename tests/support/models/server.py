"""A scripted model on loopback, which speaks the APIs of Anthropic, OpenAI and Gemini."""

import json
import threading
import time
from dataclasses import dataclass, field, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from support.models.client_tools import as_offered
from support.models.replies import reply_body
from support.models.requests import read_request

DUMMY_KEY = "dummy-key-for-tests"


@dataclass
class Reply:
    """What a script answers. It may also answer with a string, or a dict to send as JSON text."""

    text: str = ""
    calls: list = field(default_factory=list)  # of (tool, input), by Claude Code's names
    stop: str | None = None  # in Anthropic's words, or content_filter for a reply that a filter cut
    status: int = 200  # for an error, `text` is its message; 0 hangs up without a word
    headers: dict = field(default_factory=dict)
    delay: float = 0
    cut: bool = False  # drop the connection before the reply ends
    tokens: tuple | None = None  # input and output; by default, a quarter of the characters
    cached: tuple = (0, 0)  # of those input tokens, how many were read from and written to a cache
    raw: str | None = None  # the whole body, for what only some real server would send


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def do_GET(self):
        self._send(Reply(status=404), "application/json", "{}")

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if not (request := read_request(self.path, self.headers, body)):
            return self.do_GET()
        reply = self.server.answer(request)
        if not reply.status:
            self.close_connection = True
            return None
        if reply.raw is not None:
            is_stream = reply.raw.startswith(("data:", "event:"))
            content_type = "text/event-stream" if is_stream else "application/json"
            return self._send(reply, content_type, reply.raw)
        return self._send(reply, *reply_body(request, reply))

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
        reply = replace(reply, calls=[as_offered(request, *call) for call in reply.calls])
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
