"""Time a whole audit of one skill against an empty Python process.

python benchmarks/startup.py [SKILL]... [--runs N]

Run it with the Python of an environment that has the built wheel installed.
"""

import argparse
import statistics
import subprocess
import sys
import time
from pathlib import Path

TARGET_RATIO = 15
DEFAULT_SKILL = Path(__file__).parent.parent / "fixtures" / "release-notes"


def seconds(command):
    start = time.perf_counter()
    subprocess.run(command, capture_output=True, check=False)
    return time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("skills", nargs="*", type=Path, default=[DEFAULT_SKILL])
    parser.add_argument("--runs", type=int, default=15)
    arguments = parser.parse_args()
    empty = [sys.executable, "-c", "pass"]
    ratios = []
    for skill in arguments.skills:
        audit = [Path(sys.executable).with_name("skill-eval"), "audit", skill]
        # Taken in turns, so that a busy moment slows both alike.
        pairs = [(seconds(empty), seconds(audit)) for _ in range(arguments.runs)]
        base, whole = (statistics.median(column) for column in zip(*pairs, strict=True))
        ratios.append(whole / base)
        print(f"{skill.name}: {whole * 1000:.0f} ms, {ratios[-1]:.1f} times {base * 1000:.0f} ms")
    within = sum(ratio <= TARGET_RATIO for ratio in ratios)
    median = statistics.median(ratios)
    print(f"median {median:.1f} times; {within} of {len(ratios)} within {TARGET_RATIO}")


if __name__ == "__main__":
    main()
