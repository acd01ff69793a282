"""`skill-eval doctor`, and agents that installed packages add."""

import json
import os

import pytest
from support.agent_bench import calling
from support.models.server import DUMMY_KEY, Reply
from support.shipping import code_blocks, require_tool


@pytest.fixture
def doctor(cli):
    """With no program on PATH, unless a test puts it there."""

    def run(*args, **variables):
        return cli("doctor", *args, env={"PATH": "", **variables})

    return run


def test_a_bare_machine_is_told_what_to_set(doctor):
    done = doctor()
    said = " ".join(done.stdout.split())
    assert done.returncode == 0
    for advice in ("not on PATH", "ANTHROPIC_API_KEY is not set", "GOOGLE_API_KEY", "bubblewrap"):
        assert advice in said
    assert doctor("--agent", "claude").returncode == 2


def test_it_shows_no_key_and_calls_nothing_unasked(doctor, server, tmp_path):
    (tmp_path / ".skilleval.yaml").write_text("models: {default: generic.tiny}")
    variables = server.environment | {
        "PATH": os.pathsep.join(os.path.dirname(require_tool(n)) for n in ("claude", "bwrap")),
        "GENERIC_BASE_URL": server.url.replace("//", "//me:letmein@") + "/v1?key=letmein",
    }
    text, data = doctor(**variables).stdout, doctor("--format", "json", **variables).stdout
    found = json.loads(data)
    assert found["selected"] == {
        "agent": "api",
        "model": "generic.tiny",
        "model_id": "tiny",
        "has_price": False,
        "problem": None,
    }
    assert found["providers"]["generic"]["url"] == f"{server.url}/v1"
    assert f"Claude Code {found['claude']['version']} at" in text
    assert (found["sandbox_problem"], found["call"], server.requests) == (None, None, [])
    assert DUMMY_KEY not in text + data
    assert "letmein" not in text + data


@pytest.mark.parametrize("agent", ["api", "claude"])
def test_a_named_model_tries_a_tool(doctor, server, agent):
    server.script = calling(("Glob", {"pattern": "*"}))
    path = os.path.dirname(require_tool("claude")) if agent == "claude" else ""
    done = doctor("-m", "haiku", "--format", "json", PATH=path, **server.environment)
    found = json.loads(done.stdout)
    assert (done.returncode, found["selected"]["agent"], found["call"]["problem"]) == (
        0,
        agent,
        None,
    )
    assert [request.model for request in server.requests] == ["claude-haiku-5-5"] * 2
    assert found["call"]["tool_problem"] is None


@pytest.mark.parametrize(
    ("reply", "code", "advice"),
    [
        ("OK", 0, "called no tool when asked to, so trials could not write files"),
        (Reply("tiny does not support tools", status=400), 0, "the server refused tools"),
        (Reply("Tools are not supported here. Use /v1/responses.", status=400), 2, "openai.MODEL"),
    ],
)
def test_a_model_that_cannot_call_a_tool_is_named(doctor, server, reply, code, advice):
    server.script = lambda request: reply if request.tools else "OK"
    done = doctor("-m", "generic.tiny", **server.environment)
    assert (done.returncode, advice in " ".join(done.stdout.split())) == (code, True)


def test_a_failed_call_is_exit_2(doctor, server):
    server.script = lambda request: Reply("Wrong \x1b[31mkey", status=401)
    done = doctor("-m", "openai.gpt-test", **server.environment)
    assert done.returncode == 2
    assert "answered 401" in done.stdout
    assert "\x1b" not in done.stdout


@pytest.fixture
def installed(tmp_path):
    """A package with the manual's agent, and with entry points that are wrong."""
    info = tmp_path / "site" / "echo_agent-1.0.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: echo-agent\nVersion: 1.0\n")
    entries = ["echo = echo_agent:EchoAgent", "absent = nowhere:Agent", "odd = builtins:repr"]
    (info / "entry_points.txt").write_text(
        "\n".join(["[skill_eval.agents]", *entries, "api = nowhere:Agent"])
    )
    (example,) = [code for code in code_blocks("docs/python.md", "python") if "EchoAgent" in code]
    (info.parent / "echo_agent.py").write_text(example)
    return {"PYTHONPATH": str(info.parent)}


def test_a_package_adds_an_agent(doctor, installed):
    done = doctor("--agent", "echo", "-m", "sonnet", "--format", "json", **installed)
    assert done.returncode == 0, done.stderr
    found = json.loads(done.stdout)
    assert list(found["installed_agents"]) == ["absent", "echo", "odd"]
    assert found["call"]["problem"] is None


@pytest.mark.parametrize(
    ("agent", "advice"),
    [
        ("absent", "`nowhere:Agent` failed to load: No module named 'nowhere'"),
        ("odd", "has no `run`"),
        ("ecko", "Did you mean `echo`?"),
    ],
)
def test_a_wrong_agent_is_a_clear_error(doctor, installed, agent, advice):
    done = doctor("--agent", agent, "-m", "sonnet", **installed)
    assert done.returncode == 2
    assert advice in " ".join((done.stdout + done.stderr).split())
