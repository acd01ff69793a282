"""Start the real `skill-eval serve` on loopback, and talk to it as any client would."""

import http.client
import io
import json
import re
import signal
import subprocess
import sys
import threading
import uuid
import zipfile
from dataclasses import dataclass

from skill_eval.server.leaderboard.database import Database
from skill_eval.server.leaderboard.keys import create_key
from support.improving import BODY, DESCRIPTION
from support.machine import clean_environment


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    @property
    def json(self):
        return json.loads(self.body)

    def refuses(self, status, cause):
        assert self.status == status, self.text
        assert cause in self.json["error"], self.text


class Http:
    def __init__(self, port):
        self.port = port
        self.url = f"http://127.0.0.1:{port}"

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)

    def send(self, method, path, body=None, **headers):
        """A dict goes as JSON, and an iterator in chunks. `_` in a header's name is `-`."""
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        connection = self.connect()
        try:
            connection.request(
                method, path, json.dumps(body) if isinstance(body, dict) else body, named
            )
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())
        finally:
            connection.close()

    def get(self, path, **headers):
        return self.send("GET", path, **headers)

    def post(self, path, body=None, **headers):
        return self.send("POST", path, body, **headers)

    def publish(self, key, body):
        return self.post("/api/results", body, Authorization=f"Bearer {key}")

    def upload(self, files):
        return self._multipart("/api/upload", "file", {"skill.zip": zipped(files)})

    def upload_files(self, files):
        return self._multipart("/api/upload-files", "files", files)

    def _multipart(self, path, field, files):
        body = b"".join(part(field, name, content) for name, content in files.items())
        return self.post(path, body + b"--cut--\r\n", Content_Type=MULTIPART)


class Served(Http):
    """A server in a process of its own, with `folder` as its current, home and temporary one."""

    def __init__(self, folder, *flags, env=None):
        self.folder = folder
        self.database = folder / ".skill-eval" / "leaderboard.db"
        (folder / "tmp").mkdir(parents=True, exist_ok=True)
        with open(folder / "server.log", "ab") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "skill_eval", "--debug", "serve", "--port", "0", *flags],
                cwd=folder,
                env={**clean_environment(folder), "TMPDIR": str(folder / "tmp"), **(env or {})},
                stdout=subprocess.PIPE,
                stderr=log,
                encoding="utf-8",
            )
        found = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert found, self.log
        super().__init__(int(found[1]))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        try:
            self.stop()
        finally:
            self.process.kill()
            self.process.stdout.close()

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(60)

    @property
    def log(self):
        return (self.folder / "server.log").read_text(encoding="utf-8")

    def key(self, submitter=None):
        return create_key(Database(str(self.database)), submitter or unique())[1]


MULTIPART = "multipart/form-data; boundary=cut"


def part(field, name, content):
    head = f'--cut\r\nContent-Disposition: form-data; name="{field}"; filename="{name}"\r\n\r\n'
    return head.encode() + (content.encode() if isinstance(content, str) else content) + b"\r\n"


def zipped(files):
    """Bytes are taken to be a zip already."""
    if isinstance(files, bytes):
        return files
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def unique():
    return f"n{uuid.uuid4().hex[:12]}"


def payload(name="tides", accuracy=80, **changes):
    """A new result, as skillmark's client sends one."""
    return {
        "skillId": f"id-{name}",
        "skillName": name,
        "source": "harbour/tides",
        "model": "haiku",
        "accuracy": accuracy,
        "tokensTotal": 1200,
        "durationMs": 900,
        "costUsd": 0.002,
        "runs": 3,
        "hash": unique(),
        "timestamp": "2026-03-01T10:00:00.000Z",
        **changes,
    }


class Gate:
    """A script that holds back the requests that `is_held` picks, until it is opened."""

    def __init__(self, script, is_held):
        self.script, self.is_held = script, is_held
        self.reached, self.opened = threading.Event(), threading.Event()

    def __call__(self, request):
        if self.is_held(request):
            self.reached.set()
            self.opened.wait(60)
        return self.script(request)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.opened.set()


def at_round(number):
    return lambda request: f"<round>\n{number}\n</round>" in request.prompt


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def harbour_files(body=BODY):
    manifest = f"---\nname: harbour-desk\ndescription: {DESCRIPTION}\n---\n\n{body}\n"
    return {"harbour-desk/SKILL.md": manifest}
