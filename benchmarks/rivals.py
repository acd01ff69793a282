"""Time a second run, a first run and one skill, each beside what its aim is measured against.

python benchmarks/rivals.py FOLDER --tools VENV/bin [--runs N]

Run it with the Python of an environment that has the built wheel installed. VENV is another, with
`agnix`. If it has `cisco-ai-skill-scanner` too, that is timed as well.
"""

import argparse
import json
import shutil
import tempfile
from pathlib import Path

from startup import TARGET_RATIO, beside_empty_python, require_wheel
from timing import AUDIT, in_turns, measure, medians, require_audited

from skill_eval.audit.jobs import usable_cores
from skill_eval.skill.discovery import find_skills
from skill_eval.skill.folder import Skill

SAMPLE_STEP = 40  # for what would take minutes on them all
CHANGED = 10  # skills that are edited before each second run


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


def edit_a_few(skills, number):
    step = max(len(skills) // CHANGED, 1)
    for skill in skills[number % step :: step][:CHANGED]:
        path = Path(skill, Skill(skill).manifest_name)
        content = path.read_bytes()
        path.unlink()  # it may be read-only, or a link to the original
        path.write_bytes(content + b"\nThis is edit %d.\n" % number)


def beside_agnix(folder, count, tools, runs):
    """Returns the rows of the aims. Each round edits a few skills, and then all take a turn."""
    skills, rounds = find_skills(str(folder), follow_links=False), []
    agnix = [tools / "agnix", "--max-files", "1000000", "--format", "json", folder]
    with tempfile.TemporaryDirectory() as home:
        measure([*AUDIT, folder], home)
        for number in range(runs):
            edit_a_few(skills, number)
            second, theirs = measure([*AUDIT, folder], home), measure(agnix)
            first, alone = measure([*AUDIT, folder]), measure([*AUDIT, "-j1", "--no-cache", folder])
            if not first.output == second.output == alone.output:
                raise SystemExit("the cache or the workers changed the report")
            rounds.append((first, second, alone, theirs))
    first, second, alone, theirs = medians(rounds)
    require_audited(first, count)
    ours = {"skill-eval": first, "skill-eval, second run": second, "-j 1 --no-cache": alone}
    print_table(f"{count} skills", {**ours, "agnix": theirs})
    print(f"\nagnix checked {json.loads(theirs.output)['files_checked']} files.")
    return [
        (f"A second run, with {CHANGED} skills edited", "1.5 times agnix", theirs, second),
        ("A first run", "6 times agnix", theirs, first),
    ]


def one_skill(skills, runs):
    pairs = [beside_empty_python(skill, runs) for skill in skills]
    pairs.sort(key=lambda pair: pair[1].wall / pair[0].wall)
    aim = f"{TARGET_RATIO} times `python -c pass`"
    return [
        (f"One skill, the median of {len(pairs)}", aim, *pairs[len(pairs) // 2]),
        ("One skill, the quickest of them", aim, *pairs[0]),
    ]


def print_aims(rows):
    print("\n| | Aim | Wall | Against | Ratio | Ratio of CPU time |\n|---|---|---|---|---|---|")
    for name, aim, theirs, ours in rows:
        times = f"{ours.wall:.3f} s | {theirs.wall:.3f} s"
        ratios = f"{ours.wall / theirs.wall:.1f} | {ours.cpu / theirs.cpu:.1f}"
        print(f"| {name} | {aim} | {times} | {ratios} |")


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
    require_wheel(parser)
    if not (tools / "agnix").exists():
        parser.error(f"{tools} has no agnix: pip install agnix")
    if not (skills := find_skills(str(source), follow_links=False)):
        parser.error(f"{source} holds no skill")
    print(f"{usable_cores()} cores")
    with tempfile.TemporaryDirectory() as scratch:
        whole, sample = Path(scratch, "whole"), Path(scratch, "sample")
        rows = beside_agnix(whole, copy_skills(skills, source, whole), tools, arguments.runs)
        rows += one_skill(find_skills(str(whole))[::SAMPLE_STEP], 2 * arguments.runs + 1)
        if (tools / "skill-scanner").exists():
            beside_cisco(sample, copy_skills(skills[::SAMPLE_STEP], source, sample), tools)
    print_aims(rows)


if __name__ == "__main__":
    main()
