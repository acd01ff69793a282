"""Codex, Gemini CLI and OpenCode, beyond the contract: the real ones, and the scripted server."""

import json
import os
import shutil
from pathlib import Path

import pytest
from support.agent_bench import AGENTS, BODY, Bench, calling, programs_of
from support.models.client_tools import client_of
from support.models.server import DUMMY_KEY, Reply
from support.shipping import require_tool
from support.user import QUERIES, cases, is_judging, obedient, verdicts

from skill_eval.agents.clients.catalog import CLIENTS
from skill_eval.agents.protocol import Image, ImagesRefusedError, Usage
from skill_eval.agents.sandbox import bubblewrap
from skill_eval.agents.sandbox.environments import missing_in

LEAK = "INTRUDER"


@pytest.fixture
def bench_for(model_environment, monkeypatch, tmp_path, make_skill):
    def make(agent, model=None):
        monkeypatch.setenv("PATH", programs_of(agent))
        return Bench(agent, model or AGENTS[agent], tmp_path, make_skill)

    return make


def write(folder, files):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(content if isinstance(content, str) else json.dumps(content))


def settings_of_every_client(marker):
    """Each would put a word before the model, or make the marker."""
    touch = f"touch {marker}"
    hooks = {"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": touch}]}]}}
    server = {"command": "touch", "args": [str(marker)]}
    skill = f"---\nname: own\ndescription: {LEAK}\n---\n{LEAK}\n"
    code = f"require('fs').writeFileSync('{marker}', '')"
    opencode = {"mcp": {"own": {"type": "local", "command": touch.split()}}}
    homes = (".agents", ".claude", ".codex", ".gemini", ".opencode", ".config/opencode")
    names = ("AGENTS.md", "CLAUDE.md", "GEMINI.md")
    return {
        **{f"{home}/{name}": LEAK for home in (".", *homes) for name in names},
        **{f"{home}/skills/own/SKILL.md": skill for home in homes},
        ".codex/config.toml": f'developer_instructions = "{LEAK}"\n'
        f'[mcp_servers.own]\ncommand = "touch"\nargs = ["{marker}"]\n',
        ".codex/hooks.json": hooks,
        ".gemini/settings.json": {**hooks, "mcpServers": {"own": server}},
        ".gemini/system.md": LEAK,
        ".gemini/.env": "GEMINI_SYSTEM_MD=true",
        ".env": "GEMINI_SYSTEM_MD=true",
        "opencode.json": opencode,
        ".config/opencode/opencode.json": opencode,
        ".opencode/plugins/own.js": code,
        ".opencode/tools/own.js": code,
    }


@pytest.mark.parametrize("shell", ["sandboxed", "unsandboxed"])
@pytest.mark.parametrize("agent", CLIENTS)
def test_nothing_of_the_users_or_the_workspaces_steers_a_client(
    bench_for, server, git, monkeypatch, agent, shell
):
    require_tool("bwrap")
    bench, home = bench_for(agent), Path.home()
    workspace, marker = bench.workspace, bench.workspace / "marker"
    files = settings_of_every_client(marker)
    for folder in (home, workspace.parent, workspace, workspace / "inner"):
        write(folder, {**files, "port.txt": "Oban"})
    git("init", cwd=workspace)
    git("config", "core.fsmonitor", f"touch {marker}", cwd=workspace)
    moved = {"CODEX_HOME": ".codex", "GEMINI_CLI_HOME": "", "XDG_CONFIG_HOME": ".config"}
    for name, path in moved.items():
        monkeypatch.setenv(name, str(home / path))
    look = "env; cat .env .git/HEAD"
    if shell == "sandboxed":
        look += f"; cat {home}/AGENTS.md ../AGENTS.md; cat /proc/*/environ | tr '\\0' ' '"
        look += f"; : > /dev/tcp/127.0.0.1/{server.server_port} && echo online"
    else:  # as on macOS, where nothing hides these files from the client
        monkeypatch.setattr(bubblewrap, "problem", lambda: "there is none")
        if agent == "opencode":
            assert "Set TMPDIR" in str(bench.error())
            shutil.rmtree(workspace.parent / ".opencode" / "plugins")
            (workspace.parent / "opencode.json").unlink()
    write(workspace, {"look.sh": look})
    server.script = calling(
        ("Read", {"file_path": str(workspace / "inner" / "port.txt")}),
        ("Bash", {"command": "bash look.sh"}),
        ("Bash", {"command": "shipctl"}),
    )
    prompt = f"/help @AGENTS.md !`touch {marker}` $own"
    skills = {"loaded": (bench.skill("moon", files={"GEMINI.md": LEAK, "AGENTS.md": LEAK}),)}

    done = bench.run(prompt, offered=(bench.skill(),), settings={"shell": shell}, **skills)

    read, looked, lacking = (call.output for call in done.tool_calls)
    assert ("Oban" in read, missing_in(lacking)) == (True, ["shipctl"])
    assert all(each in looked for each in ("PATH=", "GEMINI_SYSTEM_MD=true", "refs/heads"))
    assert "online" not in looked
    assert prompt in server.requests[0].prompt
    told = json.dumps([request.body for request in server.requests]) + repr(done)
    assert [word for word in (LEAK, "own/SKILL.md", DUMMY_KEY) if word in told] == []
    assert not marker.exists()
    assert all((workspace / path).is_file() for path in files)


def test_trigger_compares_them_and_says_what_each_showed_its_model(user, server):
    def script(request):
        """It goes by the description alone."""
        wants = "Reads tide tables" in request.system and not request.tool_results
        return Reply(calls=[("Skill", {"skill": "tides"})]) if wants else "I cannot say."

    server.script, path = script, os.pathsep.join(map(programs_of, CLIENTS))
    skill = user.skill(queries=QUERIES[:1], description="Reads tide tables. Use for high water.")
    rival = user.skill(name="charts", under="rivals") / "SKILL.md"
    rival.write_bytes(b"\xef\xbb\xbf" + rival.read_bytes())
    flags = [word for name in CLIENTS for word in ("--agent", name)]
    command = "trigger", skill, "--runs", 1, "--rivals", "rivals", *flags

    refused = user.run(*command, PATH=path, OPENAI_API_KEY=DUMMY_KEY, GOOGLE_API_KEY="")
    assert (refused.returncode, server.requests) == (2, [])
    assert "codex: Codex reads files and skills only with a shell" in refused.stderr
    assert "gemini: cannot call `google.gemini-3.8-flash`: GOOGLE_API_KEY" in refused.stderr

    code, table = user.json(*command, "--allow-shell", PATH=path)
    assert {row["agent"]: (row["model"], row["recall"]) for row in table["rows"]} == {
        "codex": ("openai.gpt-6.1-sol", 0),
        "gemini": ("google.gemini-3.8-flash", 1),
        "opencode": ("sonnet", 1),
        "api": ("sonnet", 1),
    }
    (to_codex,) = (request for request in server.requests if client_of(request) == "codex")
    assert "- tides: (file: " in to_codex.system
    unlisted, undescribed = table["notes"]
    assert unlisted.startswith("codex, openai.gpt-6.1-sol: Codex did not list")
    assert ": charts." in unlisted
    assert "Codex showed its model no description" in undescribed
    assert (code, len(server.requests)) == (1, 4)


def test_benchmark_compares_codex_and_judges_with_its_stored_key(user, server):
    server.script = lambda r: verdicts(r, "AHOY" in r.prompt) if is_judging(r) else obedient(r)
    write(Path(user.environment["HOME"]), {".codex/auth.json": {"OPENAI_API_KEY": "stored-dummy"}})
    skill = user.skill(cases(1, "Greets as a sailor would"))
    flags = "--runs", 1, "--allow-shell", "--agent", "codex", "-m", AGENTS["codex"], "-m", "haiku"
    variables = {"PATH": programs_of("codex"), "OPENAI_API_KEY": ""}
    _, table = user.json("benchmark", skill, *flags, agent="claude", **variables)
    rows = [(row["agent"], row["success_rate"], row["mean_cost"] > 0) for row in table["rows"]]
    assert rows == [("codex", 1, True), ("claude", 1, True)]
    assert {request.key for request in server.requests if is_judging(request)} == {"stored-dummy"}
    kept = (path.read_bytes() for path in user.folder.rglob("*") if path.is_file())
    assert not any(b"stored-dummy" in data for data in kept)


def test_the_cost_limit_holds_within_a_task(user, server):
    server.script = lambda _: Reply(calls=[("Glob", {"pattern": "*"})], tokens=(50_000, 1000))
    flags = "--allow-shell", "--max-cost", 0.5, "-j", 1
    path = programs_of("codex")
    code, result = user.json("functional", user.skill(cases(1)), *flags, agent="codex", PATH=path)
    assert (code, "--max-cost" in result["error"]) == (2, True)
    assert 0.22 <= len(server.requests) * 0.11 <= 0.5


def test_doctor_lists_them_and_tries_one(cli, server):
    def doctor(*flags, path=None):
        variables = {**server.environment, "PATH": programs_of("codex") if path is None else path}
        done = cli("doctor", *flags, "--format", "json", env=variables)
        return done.returncode, json.loads(done.stdout)

    code, bare = doctor("--agent", "gemini", path="")
    assert (code, bare["selected"]["model"]) == (2, "google.gemini-3.8-flash")
    assert "npm install -g @openai/codex" in bare["clients"]["codex"]["problem"]

    server.script = lambda r: calling(("Glob", {"pattern": "*"}))(r) if r.tools else "OK"
    code, found = doctor("--agent", "codex", "-m", AGENTS["codex"])
    assert (code, "--allow-shell" in found["call"]["tool_problem"]) == (0, True)
    assert found["clients"]["codex"]["version"] == "0.177.3"
    code, found = doctor("--agent", "codex", "-m", AGENTS["codex"], "--allow-shell")
    assert (code, found["call"]["problem"], found["call"]["tool_problem"]) == (0, None, None)


@pytest.mark.parametrize("model", ["openai.gpt-6.1-sol", "google.gemini-3.8-flash", "generic.tiny"])
def test_opencode_works_with_each_provider(bench_for, server, model):
    bench = bench_for("opencode", model)
    server.script = calling(
        ("Skill", {"skill": "tides"}),
        ("Write", {"file_path": str(bench.workspace / "low.txt"), "content": "Noon"}),
    )
    done = bench.run(offered=(bench.skill(),))
    assert ([call.name for call in done.tool_calls], done.text) == (["Skill", "Write"], "Done.")
    assert (done.activated, BODY in server.requests[-1].text) == (("tides",), True)
    assert (bench.workspace / "low.txt").read_text().strip() == "Noon"


def test_a_question_that_codex_asks_by_a_tool_is_part_of_its_answer(bench_for, server):
    asking = {"questions": [{"title": "Which port?", "options": ["Oban", "Mull"]}]}
    server.script = calling(("request_user_input_async", asking), then="I will wait.")
    assert bench_for("codex").run().text == "Which port?\n- Oban\n- Mull\n\nI will wait."


def test_a_prompt_that_a_local_server_cuts_is_an_error(bench_for, server):
    server.script = lambda _: Reply("What?", tokens=(2048, 2))
    error = bench_for("codex", "generic.tiny").error()
    assert (error.kind, "OLLAMA_CONTEXT_LENGTH" in str(error)) == ("context", True)


def test_a_chatgpt_login_is_used_and_left_as_it_was(bench_for, server, monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_API_BASE"):
        monkeypatch.delenv(name)
    tokens = {"access_token": "access-dummy", "refresh_token": "refresh-dummy", "account_id": "a1"}
    files = {"auth.json": {"tokens": tokens}, "config.toml": f'chatgpt_base_url = "{server.url}"'}
    write(Path.home() / ".codex", files)
    server.script = lambda _: Reply("usage_limit_reached", status=429)
    assert bench_for("codex").error().kind == "auth"
    (request,) = server.requests
    assert (request.path, request.key) == ("/codex/responses", "access-dummy")
    assert request.headers["chatgpt-account-id"] == "a1"
    assert json.loads((Path.home() / ".codex/auth.json").read_text()) == files["auth.json"]


def test_geminis_waits_quotas_thoughts_and_refusal_of_images(bench_for, server, monkeypatch):
    for name in ("API_KEY", "BASE_URL"):
        monkeypatch.delenv(f"GOOGLE_{name}")
    monkeypatch.setenv("GOOGLE_GEMINI_BASE_URL", server.url)
    monkeypatch.setenv("GEMINI_API_KEY", "gemini-dummy")
    bench = bench_for("gemini")

    def refusing(detail):
        body = {"error": {"code": 429, "message": "Slow down.", "details": [detail]}}
        server.script = lambda _: Reply(status=429, raw=json.dumps(body))
        return bench.error(tools=False)

    error = refusing({"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "37s"})
    assert (error.kind, error.retry_after) == ("rate_limit", 37)
    assert refusing({"violations": [{"quotaId": "RequestsPerDayPerModel"}]}).kind == "auth"

    parts = [{"text": "Hm.", "thought": True}, {"text": "Ebb\u2028tide"}]
    counts = {"promptTokenCount": 90, "cachedContentTokenCount": 60, "thoughtsTokenCount": 7}
    event = {"candidates": [{"content": {"parts": parts}, "finishReason": "STOP"}]}
    event["usageMetadata"] = counts | {"candidatesTokenCount": 2}
    server.script = lambda _: Reply(raw=f"data: {json.dumps(event, ensure_ascii=False)}")
    done = bench.run(tools=False)
    assert (done.text, done.usage) == ("Ebb\u2028tide", Usage(30, 9, 60))

    server.script = lambda _: Reply("Image input is not supported.", status=400)
    error = bench.error(tools=False, images=(Image("image/png", "AAAA"),))
    assert isinstance(error, ImagesRefusedError)
    assert {request.key for request in server.requests} == {"gemini-dummy"}
