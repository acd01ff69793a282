"""Time a whole audit of one skill, with nothing cached, against an empty Python process.

python benchmarks/startup.py [PATH]... [--every N] [--runs N]

Run it with the Python of an environment that has the built wheel installed.
"""

import argparse
import statistics
import sys
from pathlib import Path

from timing import COMMAND, in_turns

from skill_eval.base import prepared
from skill_eval.skill.discovery import find_skills

TARGET_RATIO = 9
DEFAULT_SKILL = Path(__file__).parent.parent / "fixtures" / "release-notes"


def beside_empty_python(skill, runs):
    """The timings of `python -c pass` and of the audit."""
    base, whole = in_turns([[sys.executable, "-c", "pass"], [COMMAND, "audit", skill]], runs)
    if "Score: " not in whole.output:
        raise SystemExit(f"{skill} was not audited")
    return base, whole


def require_wheel(parser):
    if not Path(prepared.FOLDER, prepared.PATTERNS).exists():
        parser.error("run this with the Python of an environment that has the wheel installed")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", default=[DEFAULT_SKILL], help="skills, or folders")
    parser.add_argument("--every", type=int, default=1, help="time only every Nth skill")
    parser.add_argument("--runs", type=int, default=7)
    arguments = parser.parse_args()
    require_wheel(parser)
    skills = [skill for path in arguments.paths for skill in find_skills(str(path))]
    if not skills:
        parser.error("no skill was found")
    ratios, seconds = [], []
    for skill in map(Path, skills[:: arguments.every]):
        base, whole = beside_empty_python(skill, arguments.runs)
        ratios.append(whole.wall / base.wall)
        seconds.append(whole.wall)
        print(f"{skill.name}: {whole.wall:.3f} s, {ratios[-1]:.1f} times {base.wall:.3f} s")
    within = sum(ratio <= TARGET_RATIO for ratio in ratios)
    print(
        f"median {statistics.median(seconds):.2f} s, {statistics.median(ratios):.1f} times;"
        f" {within} of {len(ratios)} within {TARGET_RATIO}; slowest {max(ratios):.1f}"
    )


if __name__ == "__main__":
    main()
