import json
import os
import signal
import subprocess

import pytest
from casefile import build_skill
from support.machine import NO_CACHE, clean_environment
from support.models.server import ModelServer
from support.user import User, obedient
from support.warm_cli import run_cli

import skill_eval

os.environ.update(NO_CACHE)

# A shell's background job ignores Ctrl-C, and so would the commands that tests interrupt.
if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def make_skill(tmp_path):
    def make(body="Write the notes.", under="", **parts):
        return build_skill(tmp_path / under, body=body, **parts)

    return make


@pytest.fixture
def audit_skill(make_skill):
    """Build a skill from its parts, and audit it."""

    def run(body="Write the notes.", options=None, **parts):
        return skill_eval.audit(make_skill(body, **parts), **(options or {}))

    return run


@pytest.fixture
def cli(tmp_path, tmp_path_factory):
    """Run the real command in a process of its own."""
    environment = clean_environment(tmp_path_factory.mktemp("home"))

    def run(*args, cwd=tmp_path, env=None):
        return run_cli(args, cwd, {**environment, **(env or {})})

    return run


@pytest.fixture
def cli_json(cli):
    """Run a command with `--format json`, for its exit code and what it printed."""

    def run(*args):
        done = cli(*args, "--format", "json")
        assert done.stdout, done.stderr
        return done.returncode, json.loads(done.stdout)

    return run


@pytest.fixture
def server():
    with ModelServer() as running:
        yield running


@pytest.fixture
def user(tmp_path, tmp_path_factory, server, make_skill):
    server.script = obedient
    return User(tmp_path, clean_environment(tmp_path_factory.mktemp("home")), server, make_skill)


@pytest.fixture
def model_environment(server, monkeypatch, tmp_path, tmp_path_factory):
    """For a test that calls a model from this process: only the scripted server can be reached."""
    wanted = {**clean_environment(tmp_path_factory.mktemp("home")), **server.environment}
    for name in [name for name in os.environ if not name.startswith(("PYTEST_", "SKILL_EVAL_"))]:
        monkeypatch.delenv(name)
    for name, value in wanted.items():
        monkeypatch.setenv(name, value)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def git(tmp_path, tmp_path_factory):
    environment = clean_environment(tmp_path_factory.mktemp("home"))
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]

    def run(*args, cwd=tmp_path):
        command = ["git", *identity, *map(str, args)]
        done = subprocess.run(
            command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    return run
