"""A real model on loopback: SmolLM2 under llama-server, both of which `make tools` installs.

Import `local_model` into a test module, and mark its tests with `on_local_model`.
"""

import os
import re
import subprocess
import time
from contextlib import contextmanager, suppress
from http.client import HTTPConnection

import pytest

from support.machine import ROOT
from support.models.server import DUMMY_KEY
from support.shipping import require_tool

WEIGHTS = ROOT / ".venv" / "tools" / "smollm2.gguf"
CONTEXT_TOKENS = 2048

# One worker runs them all, so that two servers never compete for the processor.
on_local_model = pytest.mark.xdist_group("local_model")


def _is_ready(port):
    connection = HTTPConnection("127.0.0.1", port, timeout=10)
    with suppress(OSError):
        connection.request("GET", "/health")
        return connection.getresponse().status == 200
    return False


def _wait_for_port(process, log):
    deadline = time.monotonic() + 120
    while process.poll() is None and time.monotonic() < deadline:
        said = re.search(r"listening on http://127\.0\.0\.1:(\d+)\n", log.read_text("latin-1"))
        if said and _is_ready(int(said[1])):
            return int(said[1])
        time.sleep(0.05)
    return pytest.fail(f"llama-server did not start:\n{log.read_text('latin-1')[-2000:]}")


@contextmanager
def serving(folder):
    """Yields the variables with which `generic.smollm2` and `anthropic.smollm2` reach it."""
    program = require_tool("llama-server")
    if not WEIGHTS.is_file():
        stop = pytest.fail if os.environ.get("SKILL_EVAL_REQUIRE_TOOLS") == "1" else pytest.skip
        stop(f"{WEIGHTS.name} is missing: run `make tools`")
    command = [program, "--model", WEIGHTS, "--alias", "smollm2", "--jinja", "--temp", 0]
    command += ["--host", "127.0.0.1", "--port", 0, "--threads", 1, "--parallel", 1]
    # Replies end with their first sentence. A request's own limit would override `--n-predict`.
    command += ["--ctx-size", CONTEXT_TOKENS, "--reverse-prompt", "\n", "--reverse-prompt", ". "]
    log = folder / "llama-server.log"
    with log.open("wb") as output:
        process = subprocess.Popen(
            list(map(str, command)), env={"HOME": str(folder)}, stdout=output, stderr=output
        )
    try:
        url = f"http://127.0.0.1:{_wait_for_port(process, log)}"
        yield {
            "GENERIC_BASE_URL": f"{url}/v1",
            "ANTHROPIC_BASE_URL": url,
            "ANTHROPIC_API_KEY": DUMMY_KEY,
        }
    finally:
        process.kill()
        process.wait()


@pytest.fixture(scope="module")
def local_model(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("llama")) as environment:
        yield environment
