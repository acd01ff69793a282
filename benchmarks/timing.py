"""Run a command and measure it, for the speed benchmarks. These need Linux or macOS."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

COMMAND = Path(sys.executable).with_name("skill-eval")
AUDIT = [COMMAND, "audit", "--format", "jsonl"]
_RSS_UNITS_A_MEGABYTE = 1024**2 if sys.platform == "darwin" else 1024
# A process starts with its parent's peak of memory, so a small one has to launch it.
_LAUNCHER = """
import os, sys, time
no_errors = [(os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0)]
start = time.perf_counter()
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=no_errors)
_, _, usage = os.wait4(child, 0)
wall = time.perf_counter() - start
print(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss, file=sys.stderr)
"""


class Timing(NamedTuple):
    wall: float
    cpu: float  # of all its processes
    megabytes: float  # of the largest
    output: str


def measure(command, home=None, cwd=None):
    """With no keys or settings in reach, so that no tool can call a service.

    The cache is empty too, unless `home` holds one.
    """
    with tempfile.TemporaryDirectory() as empty, tempfile.TemporaryFile() as output:
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(home or empty),
            "DO_NOT_TRACK": "1",
            "LITELLM_LOCAL_MODEL_COST_MAP": "True",
        }
        launch = [sys.executable, "-I", "-S", "-c", _LAUNCHER, *command]
        done = subprocess.run(
            launch,
            cwd=cwd or empty,
            env=environment,
            stdout=output,
            stderr=subprocess.PIPE,
            text=True,
        )
        if done.returncode:
            raise SystemExit(f"{command[0]} could not be run:\n{done.stderr}")
        wall, cpu, peak = map(float, done.stderr.split())
        output.seek(0)
        return Timing(wall, cpu, peak / _RSS_UNITS_A_MEGABYTE, output.read().decode())


def in_turns(commands, runs):
    """Each command's median run. They take turns, so that a busy moment slows all alike."""
    return medians([[measure(command) for command in commands] for _ in range(runs)])


def medians(rounds):
    return [sorted(timings)[len(rounds) // 2] for timings in zip(*rounds, strict=True)]


def require_audited(timing, skills):
    """A run that stopped early must not count as a quick one."""
    audited = len(timing.output.splitlines())
    if audited != skills:
        raise SystemExit(f"skill-eval reported {audited} of {skills} skills")
