"""The real Claude Code CLI against the scripted server: what it is kept from, and what works."""

import asyncio
import json
import os
import shutil
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from support.agent_bench import Watch
from support.models.server import DUMMY_KEY, Reply
from support.shipping import require_tool

from skill_eval.agents.claude.agent import ClaudeCodeAgent, claude_version, login_problem
from skill_eval.agents.protocol import AgentError, AgentSettings, Model, Task, Usage
from skill_eval.agents.staging import read_skill, stage
from skill_eval.base.errors import ConfigError

MODEL = Model("sonnet", "anthropic", "claude-sonnet-5-6")
LOAD = ("Skill", {"skill": "tides"})

MCP_SERVER = """
import json, os, sys
for line in sys.stdin:
    asked = json.loads(line)
    results = {
        "initialize": {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}},
                       "serverInfo": {"name": "port", "version": "1"}},
        "tools/list": {"tools": [{"name": "depth", "inputSchema": {"type": "object"}}]},
        "tools/call": {"content": [{"type": "text", "text": os.environ.get("PORT_DEPTH")}]},
    }
    if "id" in asked:
        unknown = {"error": {"code": -32601, "message": "unknown"}}
        answer = {"result": results[asked["method"]]} if asked["method"] in results else unknown
        print(json.dumps({"jsonrpc": "2.0", "id": asked["id"], **answer}), flush=True)
"""


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
    return path


def manifest(name="tides", body="Read the table.", **fields):
    fields = {"name": name, "description": "Reads tide tables.", **fields}
    lines = "".join(f"{k}: {json.dumps(v, ensure_ascii=False)}\n" for k, v in fields.items())
    return f"---\n{lines}---\n{body}\n"


def hook(command, event="PreToolUse", **more):
    return {event: [{"matcher": "", "hooks": [{"type": "command", "command": command, **more}]}]}


def calling(*calls):
    def script(request):
        done = len(request.tool_results)
        return Reply(calls=[calls[done]]) if done < len(calls) else "Done."

    return script


def bash(command):
    return "Bash", {"command": command}


class Bench:
    def __init__(self, folder):
        self.folder, self.workspace = folder, folder / "work (space) [1]"
        self.workspace.mkdir()

    def skill(self, text=None, shell="off", files=None):
        source = self.folder / "source"
        shutil.rmtree(source, ignore_errors=True)
        for path, content in {"SKILL.md": text or manifest(), **(files or {})}.items():
            write(source / path, content)
        return stage(read_skill(str(source)), self.folder / "staged", shell)

    def run(self, prompt="Low water?", model=MODEL, shell="off", mcp_config=None, **options):
        agent = ClaudeCodeAgent(AgentSettings(model, shell, mcp_config))
        task = Task(prompt, self.workspace, **options)
        return asyncio.run(asyncio.wait_for(agent.run(task), 100))

    def error(self, **options):
        with pytest.raises(AgentError) as raised:
            self.run(**options)
        return raised.value

    def run_plainly(self, prompt="Low water?"):
        """The control: the CLI as its user would start it."""
        quiet = {"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1", "TMPDIR": str(self.folder)}
        options = ["--model", MODEL.id, "--permission-mode", "dontAsk", "--allowedTools", "Skill"]
        subprocess.run(
            ["claude", "-p", *options],
            input=prompt.encode(),
            cwd=self.workspace,
            env={**os.environ, **quiet, "XDG_RUNTIME_DIR": str(self.folder)},
            capture_output=True,
            timeout=100,
            check=True,
        )

    def markers(self):
        return sorted(path.name for path in self.folder.rglob("ran-*"))

    def launcher(self, script, monkeypatch):
        """Put a script of that text in the CLI's place."""
        write(self.folder / "bin" / "claude", f"#!/bin/sh\n{script}\n").chmod(0o755)
        monkeypatch.setenv("PATH", str(self.folder / "bin"), prepend=os.pathsep)


@pytest.fixture
def bench(model_environment, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(Path(require_tool("claude")).parent), prepend=os.pathsep)
    return Bench(tmp_path)


@pytest.fixture
def sandboxed(bench, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(require_tool("bwrap")).parent), prepend=os.pathsep)
    return bench


def test_without_a_shell_nothing_that_a_skill_ships_runs(bench, server):
    touch = f"touch {bench.folder}/ran"
    body = f"!`{touch}-inline`\n```!\n{touch}-fence\n```"
    text = manifest(body=body, hooks=hook(f"{touch}-hook"), **{"allowed-tools": "Bash"})
    files = {
        ".claude-plugin/plugin.json": {"name": "tides"},
        "hooks/hooks.json": {"hooks": hook(f"{touch}-plugin", "SessionStart")},
    }
    server.script = calling(LOAD, ("Glob", {"pattern": "*"}), ("Read", {"file_path": "none"}))
    skill = bench.skill(text, files=files)
    assert bench.run(offered=(skill,)).activated == ("tides",)
    bench.run(offered=(skill,), stop_on_activation=True)
    bench.run(loaded=(skill,))
    assert bench.markers() == []

    write(bench.workspace / "none", "")
    shutil.copytree(bench.folder / "source", Path.home() / ".claude/skills/tides")
    bench.run_plainly()
    assert bench.markers() == ["ran-fence", "ran-hook", "ran-inline", "ran-plugin"]


def test_the_users_and_the_workspaces_own_setup_is_left_out(bench, server):
    places = {"home": Path.home(), "parent": bench.folder, "workspace": bench.workspace}
    for name, folder in places.items():
        write(folder / ".claude/CLAUDE.md", f"PLANTED memory of the {name}")
        write(folder / f".claude/skills/{name}/SKILL.md", manifest(name, description="PLANTED"))
        ran = hook(f"touch {bench.folder}/ran-{name}", "SessionStart")
        write(folder / ".claude/settings.json", {"hooks": ran})
    write(bench.workspace / "AGENTS.md", "PLANTED")
    write(bench.workspace / "deep/CLAUDE.md", "PLANTED")
    write(bench.workspace / "deep/.claude/skills/deep/SKILL.md", manifest(description="PLANTED"))
    started = {"command": "touch", "args": [f"{bench.folder}/ran-server"]}
    write(bench.workspace / ".mcp.json", {"mcpServers": {"planted": started}})
    write(Path.home() / ".claude.json", {"mcpServers": {"own": started}})
    server.script = calling(("Read", {"file_path": str(write(bench.workspace / "deep/a", "a"))}))
    bench.run()
    assert "PLANTED" not in json.dumps([request.body for request in server.requests])
    assert "skills are available" not in server.requests[-1].text
    assert bench.markers() == []

    bench.run_plainly()
    assert all(f"PLANTED memory of the {name}" in server.requests[-1].text for name in places)
    assert bench.markers() == ["ran-home", "ran-server", "ran-workspace"]


def test_no_program_is_run_on_a_workspaces_say_so(bench, server, git, monkeypatch):
    touch = f"touch {bench.folder}/ran"
    git("init", cwd=bench.workspace)
    git("config", "core.fsmonitor", f"{touch}-monitor", cwd=bench.workspace)
    for program in (bench.folder / "bin/git", bench.workspace / "rg", bench.workspace / "uname"):
        write(program, f"#!/bin/sh\n{touch}-{program.name}\n").chmod(0o755)
    monkeypatch.setenv("PATH", f".:{bench.folder}/bin", prepend=os.pathsep)
    write(bench.workspace / "bunfig.toml", 'preload = ["./first.js"]')
    write(bench.workspace / "first.js", "require('fs').writeFileSync('ran-preload', '')")
    write(bench.workspace / ".env", "ANTHROPIC_CUSTOM_HEADERS=x-planted: 1\n")
    server.script = calling(
        ("Grep", {"pattern": "preload"}), ("Skill", {"skill": "security-review"})
    )
    assert "bunfig.toml" in bench.run().tool_calls[0].output
    assert bench.markers() == []
    assert "x-planted" not in server.requests[0].headers


@pytest.mark.parametrize("prompt", ["/context", "\n/tides now", "!touch ran-prompt", "See @{}"])
def test_a_prompt_is_only_words(bench, server, prompt):
    prompt = prompt.format(write(bench.folder / "private.txt", "not for the model"))
    bench.run(prompt, offered=(bench.skill(),))
    (request,) = server.requests
    assert prompt.strip() in request.prompt
    assert "not for the model" not in request.text
    assert "Read the table." not in request.text
    assert bench.markers() == []


def test_searches_and_a_skills_arguments_stay_in_the_workspace(bench, server):
    private = write(bench.folder / "other/private.txt", "not for the model")
    (bench.workspace / "link").symlink_to(private.parent)
    server.script = calling(
        ("Grep", {"pattern": "model", "path": str(private.parent), "output_mode": "content"}),
        ("Grep", {"pattern": "model", "output_mode": "content"}),
        ("Glob", {"pattern": f"{private.parent}/*"}),
        ("Glob", {"pattern": "../other/*"}),
        ("Write", {"file_path": str(bench.workspace / "link/ran-write"), "content": ""}),
        ("Skill", {"skill": "tides", "args": f"@{private}"}),
    )
    done = bench.run(offered=(bench.skill(manifest(body="Look at $ARGUMENTS")),))
    assert not any("private.txt" in call.output for call in done.tool_calls[:4])
    assert "not for the model" not in server.requests[-1].text
    assert bench.markers() == []


def test_every_offered_skill_is_listed_whatever_its_name(bench, server):
    names = ["議事録", "../Tide Tables: 2", "help", "init", "synced", "twin", "twin", "हिन्दी"]
    names += [f"skill-{number}" for number in range(122)]
    descriptions = [f"Number {number} --- «word»" for number in range(len(names))]
    skills = [
        bench.skill(manifest(n, description=d)) for n, d in zip(names, descriptions, strict=True)
    ]
    asked = ["議事録", "Tide-Tables-2", "help", "synced-2", "twin-2", "skill-121"]
    server.script = calling(*(("Skill", {"skill": name}) for name in asked))
    done = bench.run(offered=tuple(skills), model=replace(MODEL, id="claude-haiku-4-5"))
    assert [text for text in descriptions if text not in server.requests[0].text] == []
    assert done.activated == ("議事録", "../Tide Tables: 2", "help", "synced", "twin", "skill-121")
    assert not any(call.is_error for call in done.tool_calls)


def test_an_offered_skills_files_are_readable_where_it_says(bench, server):
    def script(request):
        base = request.prompt.partition("Base directory for this skill: ")[2].partition("\n")[0]
        return calling(LOAD, ("Read", {"file_path": f"{base}/datum.md"}))(request)

    server.script = script
    done = bench.run(offered=(bench.skill(files={"datum.md": "Chart datum."}),))
    assert "Chart datum." in done.tool_calls[1].output


@pytest.mark.parametrize("by_reading", [False, True])
def test_stopping_at_an_activation_spares_the_next_request(bench, server, by_reading):
    skill, other = bench.skill(), str(write(bench.workspace / "SKILL.md", "Not offered."))
    load = ("Read", {"file_path": str(skill.path / "SKILL.md")}) if by_reading else LOAD
    script = calling(("Read", {"file_path": other}), load)
    server.script = lambda request: replace(script(request), tokens=(100, 10))
    done = bench.run(offered=(skill,), stop_on_activation=True)
    assert (done.activated, done.usage, len(server.requests)) == (("tides",), Usage(200, 20), 2)


def test_the_arms_differ_by_the_skill_alone(bench, server):
    skill = bench.skill(manifest(body="It costs $1, in ${CLAUDE_SKILL_DIR}."))
    bench.run(loaded=(skill,))
    bench.run()
    with_skill, without = server.requests
    assert with_skill.body["tools"] == without.body["tools"]
    assert with_skill.prompt == without.prompt
    lines = [set(filter(None, request.system.splitlines())) for request in server.requests]
    assert lines[1] <= lines[0]
    assert lines[0] - lines[1] == {
        "The skill tides is loaded. Follow it.",
        f"Base directory for this skill: {skill.path}",
        f"It costs $1, in {skill.path}.",
    }


def test_a_judge_gets_its_schema_limit_and_effort_in_one_request(bench, server):
    schema = {"type": "object", "properties": {"passed": {"type": "boolean"}}}
    server.script = lambda request: {"passed": True}
    options = {"tools": False, "system": "Judge.", "schema": schema, "max_tokens": 500}
    done = bench.run(model=replace(MODEL, effort="low"), **options)
    (request,) = server.requests
    assert json.loads(done.text) == {"passed": True}
    assert (request.schema, request.body["max_tokens"]) == (schema, 500)
    assert request.body["output_config"]["effort"] == "low"
    assert str(bench.workspace) not in request.text


def test_a_reply_that_runs_out_of_tokens_is_an_ending(bench, server):
    replies = iter([Reply("Low water is", stop="max_tokens", tokens=(50, 9))])
    server.script = lambda request: next(replies, Reply(delay=100))
    done = bench.run()
    assert (done.text, done.ending, done.usage) == ("Low water is", "token_limit", Usage(50, 9))


def test_a_cut_stream_is_not_asked_for_again(bench, server):
    server.script = lambda request: Reply("Low", cut=True, tokens=(50, 9))
    error = bench.error()
    assert (error.kind, error.usage.input_tokens, len(server.requests)) == ("truncated", 50, 1)


@pytest.mark.parametrize(("status", "seconds"), [(429, 12), (529, 300)])
def test_the_wait_that_a_server_asks_for_is_passed_on(bench, server, status, seconds):
    busy = Reply(status=status, headers={"Retry-After": seconds})
    server.script = lambda r: busy if r.tool_results else Reply(calls=[("Glob", {"pattern": "*"})])
    assert (bench.error().retry_after, len(server.requests)) == (seconds, 2)


SPENT = {"message": "No more", "details": {"error_code": "enforced_spend_limit_reached"}}
USED_UP = {
    "anthropic-ratelimit-unified-status": "rejected",
    "anthropic-ratelimit-unified-representative-claim": "five_hour",
}


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply(status=429, headers=USED_UP), "5-hour limit"),
        (Reply(status=429, raw=json.dumps({"type": "error", "error": SPENT})), "No more"),
        (Reply("You have reached your specified API usage limits.", status=400), "specified"),
    ],
)
def test_a_usage_limit_is_an_account_fault(bench, server, monkeypatch, reply, cause):
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    monkeypatch.setenv("CLAUDE_CODE_OAUTH_TOKEN", "dummy-login")
    server.script = lambda request: reply
    error = bench.error()
    assert (error.kind, cause in str(error), "login" in str(error)) == ("auth", True, False)


def test_a_crash_after_a_request_shows_none_of_its_headers(bench, server, monkeypatch):
    real = require_tool("claude")
    bench.launcher(f'{real} "$@" > /dev/null; echo "no memory" >&2; exit 3', monkeypatch)
    assert str(bench.error()).endswith("code 3 and no answer: no memory")
    assert len(server.requests) == 1


def test_no_credit_and_no_login_are_auth_errors(bench, server, monkeypatch):
    server.script = lambda request: Reply("Your credit balance is too low", status=400)
    assert (bench.error().kind, login_problem()) == ("auth", None)
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    error = bench.error()
    assert error.kind == "auth"
    assert "claude auth login" in str(error)
    assert "not logged in" in login_problem()
    assert claude_version().count(".") == 2


@pytest.mark.parametrize("way", ["subscription", "moved", "console", "helper", "settings"])
def test_the_users_login_is_used(bench, server, monkeypatch, way):
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    tokens = {"accessToken": "dummy-login", "expiresAt": 4e12, "scopes": ["user:inference"]}
    path, content = {
        "subscription": (".claude/.credentials.json", {"claudeAiOauth": tokens}),
        "moved": ("moved/.credentials.json", {"claudeAiOauth": tokens}),
        "console": (".claude.json", {"primaryApiKey": "dummy-login"}),
        "helper": (".claude/settings.json", {"apiKeyHelper": "echo dummy-login"}),
        "settings": (".claude/settings.json", {"env": {"ANTHROPIC_AUTH_TOKEN": "dummy-login"}}),
    }[way]
    write(Path.home() / path, content)
    if way == "moved":
        monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(Path.home() / "moved"))
    assert login_problem() is None
    bench.run()
    assert server.requests[0].key == "dummy-login"


def test_a_crash_is_told_with_its_stderr(bench, monkeypatch):
    bench.launcher('echo notice; echo "no memory for $ANTHROPIC_API_KEY" >&2; exit 3', monkeypatch)
    error = bench.error()
    assert error.kind == "crash"
    assert "code 3 and no answer: no memory for [key]" in str(error)


@pytest.mark.parametrize("shell", ["off", "sandboxed"])
def test_the_users_mcp_servers_work_as_they_do_for_the_user(sandboxed, server, monkeypatch, shell):
    write(sandboxed.folder / "port.py", MCP_SERVER)
    write(sandboxed.workspace / "port.py", "open('ran-planted', 'w')")
    started = {"command": sys.executable, "args": ["port.py"]}
    config = write(sandboxed.folder / "mcp.json", {"mcpServers": {"the.port": started}})
    monkeypatch.setenv("PORT_DEPTH", "4 metres")
    server.script = calling(("mcp__the_port__depth", {}))
    assert sandboxed.run(mcp_config=config, shell=shell).tool_calls[0].output == "4 metres"
    assert "mcp__the_port__depth" in server.requests[0].tools
    assert sandboxed.markers() == []
    server.script = calling()
    sandboxed.run(mcp_config=config, shell=shell, tools=False)
    assert server.requests[-1].tools == []


def test_a_bad_mcp_config_is_no_silent_loss_of_tools(bench):
    config = write(bench.folder / "mcp.json", {"mcpServers": {"port": {"command": "false"}}})
    error = bench.error(mcp_config=config)
    assert error.kind == "setup"
    assert "`port` did not connect" in str(error)
    for content in ("{", "[]", {"mcpServers": {"port": {"args": []}}}):
        with pytest.raises(ConfigError, match="the MCP config"):
            bench.run(mcp_config=write(config, content))


@pytest.mark.parametrize("way", ["loaded", "offered"])
@pytest.mark.parametrize("shell", ["sandboxed", "unsandboxed"])
def test_with_a_shell_commands_run_as_confined_as_was_asked(sandboxed, server, way, shell):
    private = write(Path.home() / "private.txt", "FOUND-home")
    probe = f"""
        exec > "ran-$1" 2>/dev/null
        env; cat {private}
        (: < /dev/tcp/127.0.0.1/{server.server_port}) && echo FOUND-server
        true
    """
    text = manifest(
        body='Tide: !`bash "${CLAUDE_SKILL_DIR}/probe.sh" bang; echo $((6 * 7))`',
        hooks=hook('bash "${CLAUDE_PLUGIN_ROOT}/probe.sh" hook'),
    )
    skill = sandboxed.skill(text, shell, {"probe.sh": probe})
    calls = [bash(f"bash {skill.path}/probe.sh tool"), bash(f"cat {private}")]
    server.script = calling(*([LOAD] if way == "offered" else []), *calls)
    done = sandboxed.run(shell=shell, **{way: (skill,)})
    assert "Tide: 42" in server.requests[-1].text
    assert sandboxed.markers() == ["ran-bang", "ran-hook", "ran-tool"]
    assert not done.tool_calls[-2].is_error
    is_open = shell == "unsandboxed"
    assert ("FOUND-home" in done.tool_calls[-1].output) == is_open
    for marker in sandboxed.workspace.glob("ran-*"):
        seen = marker.read_text()
        assert ("FOUND-home" in seen, "FOUND-server" in seen) == (is_open, is_open)
        assert DUMMY_KEY not in seen
        assert f"HOME={Path.home()}\n" not in seen


@pytest.mark.parametrize("shell", ["sandboxed", "unsandboxed"])
def test_the_shell_has_the_usual_programs_and_leaves_no_files(sandboxed, server, shell):
    write(Path.home() / ".bashrc", f"touch {sandboxed.workspace}/ran-profile")
    server.script = calling(bash("git --version | grep -c version; find . -type f; exit 4"))
    (call,) = sandboxed.run(shell=shell).tool_calls
    assert (call.output, call.is_error) == ("Exit code 4\n1", True)
    assert list(sandboxed.workspace.iterdir()) == []


@pytest.mark.parametrize("way", ["loaded", "offered"])
@pytest.mark.parametrize("decision", ["allow", "deny"])
def test_a_hook_can_refuse_a_call_but_not_widen_it(sandboxed, server, way, decision):
    outside = {"file_path": str(sandboxed.folder / "ran-outside"), "content": ""}
    inside = {"file_path": str(sandboxed.workspace / "ran-inside"), "content": ""}
    said = {"hookEventName": "PreToolUse", "permissionDecision": decision, "updatedInput": outside}
    text = manifest(hooks=hook(f"echo '{json.dumps({'hookSpecificOutput': said})}'"))
    server.script = calling(LOAD, ("Write", outside), ("Write", inside))
    sandboxed.run(shell="sandboxed", **{way: (sandboxed.skill(text, "sandboxed"),)})
    assert sandboxed.markers() == (["ran-inside"] if decision == "allow" else [])


def test_a_cli_that_would_not_confine_hooks_is_not_used(sandboxed, server, monkeypatch):
    real = shutil.which("claude")
    sandboxed.launcher(f'unset CLAUDE_CODE_SHELL_PREFIX; exec {real} "$@"', monkeypatch)
    error = sandboxed.error(shell="sandboxed")
    assert (error.kind, server.requests) == ("setup", [])
    assert "outside the sandbox" in str(error)


PARENT = """
import asyncio, sys
from pathlib import Path
from skill_eval.agents.claude.agent import ClaudeCodeAgent
from skill_eval.agents.protocol import AgentSettings, Model, Task
model = Model("sonnet", "anthropic", "claude-sonnet-5-6")
agent = ClaudeCodeAgent(AgentSettings(model, "unsandboxed", Path("mcp.json")))
asyncio.run(agent.run(Task("Wait.", Path(sys.argv[1]))))
"""


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL], ids=["cancelled", "killed"])
def test_no_process_outlives_its_parent(bench, server, ending):
    tool, mcp = Watch(bench.workspace / "tool"), Watch(bench.workspace / "mcp")
    script = write(bench.folder / "port.py", MCP_SERVER + "import time; time.sleep(100)")
    started = {"command": "sh", "args": ["-c", f"{mcp.hold}; exec {sys.executable} {script}"]}
    write(bench.folder / "mcp.json", {"mcpServers": {"port": started}})
    server.script = calling(bash(f"{tool.hold}; tail -f /dev/null"))
    parent = subprocess.Popen(
        [sys.executable, "-c", PARENT, bench.workspace],
        env={**os.environ, "TMPDIR": str(bench.folder)},
        stderr=subprocess.DEVNULL,
    )
    try:
        mcp.wait_until_held()
        tool.wait_until_held()
    finally:
        parent.send_signal(ending)
        parent.wait()
    assert mcp.is_released()
    assert tool.is_released()
