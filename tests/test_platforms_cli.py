"""What Windows leaves to the command: wildcards, quoting, NUL and closed pipes."""

import os
import subprocess
import sys

import pytest
from conftest import clean_environment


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
