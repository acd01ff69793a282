"""Commands under real bubblewrap, and the end of every process that they start."""

import asyncio
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support.agent_bench import Watch
from support.models.server import DUMMY_KEY
from support.shipping import require_tool

from skill_eval.agents.protocol import AgentError, Toolkit
from skill_eval.agents.sandbox import bubblewrap

SHELLS = ["sandboxed", "unsandboxed"]
_HOLDS = "printf -v held %{}000000s x"


@pytest.fixture
def workspace(model_environment, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(Path(require_tool("bwrap")).parent), prepend=os.pathsep)
    (tmp_path / "work").mkdir()
    return tmp_path / "work"


def start(command, workspace, shell="sandboxed", readable=(), timeout=60, **more):
    return bubblewrap.run_command(
        command, workspace=workspace, readable=readable, shell=shell, timeout=timeout, **more
    )


def run(*args, **options):
    return asyncio.run(start(*args, **options))


def with_daemons(watch):
    return f"{watch.hold.partition(';')[0]}; (setsid sleep 100 &); sleep 100 & printf . >&9"


@pytest.mark.parametrize("shell", SHELLS)
def test_a_command_gives_its_output_and_exit_code(workspace, shell):
    done = run("echo é > made; cat made; echo oh >&2; yes | head -1; exit 3", workspace, shell)
    assert done == bubblewrap.CommandResult(3, "é\noh\ny\n")
    assert (workspace / "made").exists()


def test_only_the_workspace_is_written_to(workspace, tmp_path):
    skill = tmp_path / "skill"
    skill.mkdir()
    (skill / "notes").write_text("readable\n")
    command = f"cat {skill}/notes; touch {skill}/made ../made; test -w /usr || echo read-only"
    done = run(f"exec 2> /dev/null; {command}", workspace, readable=[skill])
    assert done.output == "readable\nread-only\n"
    assert list(tmp_path.rglob("made")) == []


@pytest.mark.parametrize("shell", SHELLS)
def test_the_network_and_the_home_folder_are_there_only_without_a_sandbox(workspace, server, shell):
    (Path.home() / "private").write_text("FOUND-home\n")
    reach = f"(: < /dev/tcp/127.0.0.1/{server.server_port}) && echo FOUND-server"
    seen = run(f"cat {Path.home()}/private; {reach}; env", workspace, shell).output
    assert ("FOUND-home" in seen, "FOUND-server" in seen) == (shell == "unsandboxed",) * 2
    assert DUMMY_KEY not in seen
    assert f"HOME={Path.home()}\n" not in seen


def test_bubblewraps_own_process_holds_no_key(workspace):
    seen = run("cat /proc/1/environ", workspace).output
    assert DUMMY_KEY not in seen


def test_the_systems_python_works(workspace):
    if not os.path.exists("/usr/bin/python3"):
        pytest.skip("the system has no python3")
    assert run("python3 -c 'import json, tempfile; print(6 * 7)'", workspace).output == "42\n"


def test_long_output_keeps_its_start_and_end(workspace):
    output = run("echo first; seq 1000000; echo last", workspace).output
    assert len(output) < bubblewrap.MAX_OUTPUT_BYTES + 100
    assert (output[:6], output[-5:], "bytes left out" in output) == ("first\n", "last\n", True)


@pytest.mark.parametrize("command", ["echo \0", "#" * 200_000], ids=["NUL", "long"])
def test_a_command_that_cannot_be_passed_on_fails_as_a_command(workspace, command):
    assert run(command, workspace).exit_code == 126


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("for n in $(seq 30); do sleep 100 & done; wait", "limit of 20 processes"),
        (f"for n in $(seq 8); do ({_HOLDS.format(12)}; sleep 100; :) & done; wait", "64 MB of"),
        (_HOLDS.format(100), "cannot allocate"),
        ("head -c 3M /dev/zero > big; wc -c < big", "2097152"),
        ("touch /dev/big ../big", "Read-only file system"),
    ],
    ids=["processes", "memory in all", "memory of one", "file", "file in memory"],
)
def test_a_command_is_bounded(workspace, monkeypatch, command, said):
    for name, most in {"MAX_MEMORY_MB": 64, "MAX_PROCESSES": 20, "MAX_FILE_MB": 2}.items():
        monkeypatch.setattr(bubblewrap, name, most)
    done = run(command, workspace)
    assert said in done.output
    assert not done.timed_out


def test_a_trials_home_lasts_and_cannot_divert_the_next_sandbox(workspace, tmp_path):
    toolkit, top = Toolkit(home=tmp_path / "kept"), Path(*workspace.parts[:3])
    toolkit.home.mkdir()
    first = run(f"echo kept > /tmp/note; mv {top} /tmp/moved", workspace, toolkit=toolkit)
    assert first.exit_code != 0
    assert run("cat ~/note", workspace, toolkit=toolkit).output == "kept\n"
    assert run("cat ~/note", workspace).exit_code != 0


def test_no_sandbox_means_no_command(workspace, monkeypatch, tmp_path):
    assert bubblewrap.problem() is None
    with pytest.raises(AgentError, match="no shell is allowed"):
        run("touch made", workspace, "off")
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "not on PATH" in bubblewrap.problem()
    (tmp_path / "bwrap").write_text("#!/bin/sh\necho no user namespaces >&2; exit 1\n")
    (tmp_path / "bwrap").chmod(0o755)
    with pytest.raises(AgentError, match="no user namespaces"):
        run("touch made", workspace)
    assert not (workspace / "made").exists()


@pytest.mark.parametrize("shell", SHELLS)
def test_what_is_left_in_the_background_ends_with_the_command(workspace, shell):
    watch = Watch(workspace / "pipe")
    assert run(with_daemons(watch), workspace, shell) == bubblewrap.CommandResult(0, "")
    watch.wait_until_held()
    assert watch.is_released()


def test_a_command_that_runs_out_of_time_says_so(workspace):
    assert run("yes", workspace, timeout=0.2).timed_out


@pytest.mark.parametrize("shell", SHELLS)
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL], ids=["cancelled", "killed"])
def test_no_process_outlives_its_parent(workspace, tmp_path, shell, ending):
    watch = Watch(workspace / "pipe")
    program = (
        "import asyncio, pathlib, sys;"
        "from skill_eval.agents.sandbox.bubblewrap import run_command;"
        "asyncio.run(run_command(sys.argv[1], workspace=pathlib.Path.cwd(), readable=[],"
        "shell=sys.argv[2], timeout=100))"
    )
    parent = subprocess.Popen(
        [sys.executable, "-c", program, f"{with_daemons(watch)}; wait", shell],
        cwd=workspace,
        env={**os.environ, "TMPDIR": str(tmp_path)},
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        watch.wait_until_held()
    finally:
        os.killpg(parent.pid, ending)
        parent.wait()
    assert watch.is_released()
