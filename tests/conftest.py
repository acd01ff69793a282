import json
import os
import signal
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from casefile import build_skill
from evaluating import User, obedient
from model_server import ModelServer
from warm_cli import run_cli

import skill_eval

ROOT = Path(__file__).parent.parent

CACHE_TAG = "Signature: 8a477f597d28d172789f06886806bc55"

_WINDOWS_NEEDS = ("COMSPEC", "PATHEXT", "SYSTEMDRIVE", "SYSTEMROOT", "TEMP", "TMP")

# A shell's background job ignores Ctrl-C, and so would the commands that tests interrupt.
if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


def _file_system_traits():
    """Whether links can be made, and whether letter case is ignored. No system's name tells."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "file").touch()
        with suppress(OSError):
            Path(folder, "link").symlink_to("file")
        return Path(folder, "link").is_symlink(), Path(folder, "FILE").exists()


HAS_LINKS, IGNORES_CASE = _file_system_traits()

needs_links = pytest.mark.skipif(not HAS_LINKS, reason="needs symbolic links")
needs_posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes, names or links")


def clean_environment(home):
    """No colour settings, git identity, keys or proxies of the machine that runs the tests."""
    kept = {"PATH": os.environ["PATH"]}
    if os.name == "nt":
        kept |= {name: os.environ[name] for name in _WINDOWS_NEEDS if name in os.environ}
        kept["USERPROFILE"] = str(home)
    git = {"GIT_CONFIG_NOSYSTEM": "1", "GIT_ALLOW_PROTOCOL": "file"}
    return {**kept, **git, "HOME": str(home), "PYTHONUTF8": "1"}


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


def codes(result, *severities):
    return [f.code for f in result.findings if not severities or f.severity in severities]


def finding(result, code):
    (only,) = [f for f in result.findings if f.code == code]
    return only
