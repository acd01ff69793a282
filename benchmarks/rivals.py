"""Time an audit of published skills beside agnix and Cisco's skill scanner.

python benchmarks/rivals.py FOLDER --tools VENV/bin [--runs N]

VENV is a separate environment with `agnix` and `cisco-ai-skill-scanner` installed.
"""

import argparse
import json
import shutil
import tempfile
from pathlib import Path

from timing import AUDIT, in_turns, require_audited

from skill_eval.audit.jobs import usable_cores
from skill_eval.skill.discovery import find_skills

SAMPLE_STEP = 40  # the Cisco scanner would take minutes on them all


def copy_skills(skills, source, target):
    """The skills alone, as agnix would also check the other files of their repositories."""
    for skill in skills:
        copy = target / Path(skill).relative_to(source)
        if not copy.exists():  # or it came with the skill around it
            shutil.copytree(skill, copy, symlinks=True)
    return len(find_skills(str(target)))


def print_table(title, rows):
    print(f"\n| {title} | Wall | CPU | Largest process | Wall, against skill-eval |")
    print("|---|---|---|---|---|")
    ours = rows["skill-eval"].wall
    for name, (wall, cpu, megabytes, _) in rows.items():
        print(f"| {name} | {wall:.2f} s | {cpu:.2f} s | {megabytes:.0f} MB | {wall / ours:.2f} |")


def beside_agnix(folder, count, tools, runs):
    commands = {
        "skill-eval": [*AUDIT, folder],
        "skill-eval -j 1": [*AUDIT, "-j1", folder],
        "agnix": [tools / "agnix", "--format", "json", folder],
    }
    rows = dict(zip(commands, in_turns(commands.values(), runs), strict=True))
    require_audited(rows["skill-eval"], count)
    if rows["skill-eval"].output != rows["skill-eval -j 1"].output:
        raise SystemExit("workers changed the report")
    print_table(f"{count} skills", rows)
    checked = json.loads(rows["agnix"].output)["files_checked"]
    ratio = rows["skill-eval"].wall / rows["agnix"].wall
    print(f"\nagnix checked {checked} files. skill-eval takes {ratio:.1f} times as long (aim: 4).")


def beside_cisco(folder, count, tools):
    scan = ["scan-all", "--recursive", "--lenient", "--use-behavioral", "--format", "json"]
    ours, theirs = in_turns([[*AUDIT, folder], [tools / "skill-scanner", *scan, folder]], runs=1)
    require_audited(ours, count)
    print_table(f"{count} skills", {"skill-eval": ours, "Cisco's scanner": theirs})
    scanned = json.loads(theirs.output)["summary"]["total_skills_scanned"]
    print(f"\nCisco's scanner scanned {scanned} skills.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a folder of published skills")
    parser.add_argument("--tools", type=Path, required=True, help="where their commands are")
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    source, tools = arguments.folder.resolve(), arguments.tools.absolute()
    for name in ("agnix", "skill-scanner"):
        if not (tools / name).exists():
            parser.error(f"{tools} has no {name}: pip install agnix cisco-ai-skill-scanner")
    if not (skills := find_skills(str(source), follow_links=False)):
        parser.error(f"{source} holds no skill")
    print(f"{usable_cores()} cores")
    with tempfile.TemporaryDirectory() as scratch:
        whole, sample = Path(scratch, "whole"), Path(scratch, "sample")
        beside_agnix(whole, copy_skills(skills, source, whole), tools, arguments.runs)
        beside_cisco(sample, copy_skills(skills[::SAMPLE_STEP], source, sample), tools)


if __name__ == "__main__":
    main()
