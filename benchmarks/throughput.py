"""Time 200 trials at `-j 16` against a loopback server that takes 200 ms a reply.

Start-up is left out: the clock runs from the first request to the command's exit.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from casefile import build_skill

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from support.models.server import ModelServer, Reply

TRIALS, JOBS, DELAY, LIMIT, REPEATS = 200, 16, 0.2, 1.5, 5


def timed(skill, model):
    arrivals = []

    def script(_):
        arrivals.append(time.monotonic())
        return Reply("Done.", delay=DELAY)

    with ModelServer(script) as server:
        command = [sys.executable, "-m", "skill_eval", "functional", skill, "--agent", "api"]
        environment = {"PATH": os.defpath, "HOME": str(skill.parent), **server.environment}
        options = {"cwd": skill.parent, "env": environment, "capture_output": True, "check": True}
        subprocess.run([*command, "-m", model, "-j", str(JOBS)], **options)
        taken = time.monotonic() - arrivals[0]
    assert len(arrivals) == TRIALS
    return taken


def main():
    ideal, is_met = TRIALS * DELAY / JOBS, True
    cases = [
        {"id": number, "prompt": f"Task {number}.", "assertions": ["contains done"]}
        for number in range(TRIALS // 2)
    ]
    with tempfile.TemporaryDirectory() as folder:
        skill = build_skill(folder, files={"evals/evals.json": json.dumps(cases)})
        for model in ("anthropic.scripted", "openai.scripted"):
            taken = statistics.median(timed(skill, model) for _ in range(REPEATS))
            is_met &= taken <= ideal * LIMIT
            print(f"{model}: {taken:.2f} s, {taken / ideal:.2f} times the ideal {ideal} s")
    return int(not is_met)


if __name__ == "__main__":
    sys.exit(main())
