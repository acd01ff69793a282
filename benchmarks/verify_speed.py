"""Time `verify` on 200 approved skills in which nothing has changed. The aim is under a second.

python benchmarks/verify_speed.py FOLDER... [--skills N] [--runs N]

The skills are taken evenly from the folders. Half become the user's, and half a project's.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import tempfile
from pathlib import Path

from timing import COMMAND, measure

from skill_eval.skill.discovery import find_skills

TARGET_SECONDS = 1.0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+")
    parser.add_argument("--skills", type=int, default=200)
    parser.add_argument("--runs", type=int, default=9)
    arguments = parser.parse_args()
    found = {Path(root).name: root for top in arguments.folders for root in find_skills(top)}
    roots, count = sorted(found.values()), arguments.skills
    if len(roots) < count:
        parser.error(f"only {len(roots)} skills were found")
    with tempfile.TemporaryDirectory() as scratch:
        home, project = Path(scratch, "home"), Path(scratch, "project")
        for number in range(count):
            root = Path(roots[number * len(roots) // count])
            place = (home, project)[number % 2] / ".claude/skills" / root.name
            shutil.copytree(root, place, ignore_dangling_symlinks=True)
        sizes = [path.stat().st_size for path in Path(scratch).rglob("*") if path.is_file()]
        user = {"cwd": project, "env": {"PATH": os.environ["PATH"], "HOME": str(home)}}
        for command in (["git", "init"], [COMMAND, "approve", "--all", "--force"]):
            subprocess.run(command, **user, capture_output=True, check=True)
        timings = [measure([COMMAND, "verify"], home, project) for _ in range(arguments.runs)]
    if {each.output for each in timings} != {f"{count:,} as approved.\n"}:
        raise SystemExit(f"not all {count} were verified: {timings[0].output}")
    wall, cpu = (statistics.median(times) for times in list(zip(*timings, strict=True))[:2])
    print(f"{count} skills, {len(sizes):,} files, {sum(sizes) / 1e6:.0f} MB")
    print(f"median {wall:.2f} s, {cpu:.2f} s of CPU; slowest {max(timings).wall:.2f} s")
    if wall >= TARGET_SECONDS * max(count / 200, 1):
        raise SystemExit("the aim is missed")


if __name__ == "__main__":
    main()
