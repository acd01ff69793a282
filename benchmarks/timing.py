"""Run a command and measure it, for the speed benchmarks. These need Linux or macOS."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

COMMAND = Path(sys.executable).with_name("skill-eval")
AUDIT = [COMMAND, "audit", "--format", "jsonl"]
_RSS_UNITS_A_MEGABYTE = 1024**2 if sys.platform == "darwin" else 1024


class Timing(NamedTuple):
    wall: float
    cpu: float  # of all its processes
    megabytes: float  # of the largest
    output: str


def measure(command):
    """With no keys or settings in reach, so that no tool can call a service."""
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryFile() as output:
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": home,
            "DO_NOT_TRACK": "1",
            "LITELLM_LOCAL_MODEL_COST_MAP": "True",
        }
        start = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=home, env=environment, stdout=output, stderr=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        wall = time.perf_counter() - start
        output.seek(0)
        cpu, megabytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / _RSS_UNITS_A_MEGABYTE
        return Timing(wall, cpu, megabytes, output.read().decode())


def in_turns(commands, runs):
    """Each command's median run. They take turns, so that a busy moment slows all alike."""
    rounds = [[measure(command) for command in commands] for _ in range(runs)]
    return [sorted(timings)[runs // 2] for timings in zip(*rounds, strict=True)]


def require_audited(timing, skills):
    """A run that stopped early must not count as a quick one."""
    audited = len(timing.output.splitlines())
    if audited != skills:
        raise SystemExit(f"skill-eval reported {audited} of {skills} skills")
