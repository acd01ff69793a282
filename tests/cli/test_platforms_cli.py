"""What Windows leaves to the command: wildcards, quoting, NUL and closed pipes."""

import os
import subprocess
import sys

import pytest
from support.machine import clean_environment

from skill_eval.agents.claude.agent import find_claude
from skill_eval.cli.windows_shell import with_home, with_wildcards


@pytest.fixture
def run(make_skill, tmp_path):
    make_skill()

    def run(*args, **streams):
        return subprocess.run(
            [sys.executable, "-m", "skill_eval", *args],
            cwd=tmp_path,
            env=clean_environment(tmp_path),
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams},
        )

    return run


def test_output_that_is_thrown_away_changes_no_exit_code(run):
    assert run("audit", "notes", stdout=subprocess.DEVNULL).returncode == 0
    assert run("audit", "notes", "-o", os.devnull).returncode == 0
    assert run("audit", "-q", "missing", stderr=subprocess.DEVNULL).returncode == 2


def test_a_closed_pipe_is_no_verdict(run):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "w") as closed:
        done = run("audit", "notes", stdout=closed)
    assert (done.returncode, done.stderr) == (141, b"")


def test_only_wildcards_and_the_home_folder_are_expanded(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b", "a", "[a]1"):
        os.mkdir(name)
    assert with_wildcards(["?", "[a]*", "[b]", "none*"]) == ("a", "b", "[a]1", "[b]", "none*")
    assert with_home("~/a") == os.path.expanduser("~/a") != "~/a"
    assert with_home("~5 rules") == "~5 rules"


@pytest.mark.skipif(os.name != "nt", reason="other systems' shells expand them")
def test_paths_are_expanded_on_windows(run):
    assert run("audit", "-q", r"~\not*").stdout.startswith(b"PASSED 100/A notes")
    assert run("snapshot", "not?s").returncode == 0


def test_claude_is_never_taken_from_the_current_folder(tmp_path, monkeypatch):
    for name in ("claude", "claude.bat"):
        (tmp_path / name).touch(0o755)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{os.pathsep}{tmp_path / 'bin'}")
    assert find_claude() is None


def test_the_commands_that_init_suggests_suit_the_shell(run):
    path = os.path.join(".", "notes")
    assert f"skill-eval trigger {path}\n".encode() in run("init", path).stdout
