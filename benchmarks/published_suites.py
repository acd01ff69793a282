"""Count the published test suites that load with their meaning whole.

python -m benchmarks.published_suites CLONES [--list]

Suites are listed here by their text alone, and not by the product's search, so that one which the
product does not find is a miss. A file of cases is one suite, and so is a folder of one-case files
or of case folders.
"""

import argparse
import os
import re
import warnings
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path

from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.suites import find_suites, read_cases, read_queries
from skill_eval.evals.suites.keys import NO_MACHINE

KEY = r"""(?m)(?:^|[\s{{,-])["']?(?:{})["']?\s*:"""
ASKS = re.compile(KEY.format("prompt|prompt_file|question|query|task|input|tasks|tasks_from"))
GRADES = re.compile(
    KEY.format(
        r"assertions|expectations|expected\w*|checks|rubric|graders|ground_truth|should_\w*trigger\w*"
    )
)
FOR_TESTS = re.compile(r"(?:^|/)\.?(?:evals?|evaluations?|tests?|benchmarks?)/")
DOCUMENTATION = re.compile(r"/(?:references?|assets|templates|node_modules|\.git)/")
WHOLE = "whole"
SHELL = "whole, given --allow-shell and the programs that its commands call"
MACHINE = "every key and check is read, but it needs a machine that we do not set up"


def published(clones):
    """Each suite's path, and the files or case folders that it is made of."""
    suites = defaultdict(list)
    for path in sorted(clones.rglob("*")):
        inner = f"/{path.relative_to(clones).as_posix()}"
        if not path.is_file() or not FOR_TESTS.search(inner) or DOCUMENTATION.search(inner):
            continue
        if path.name in ("criteria.json", "case.yaml") or (
            path.name == "prompt.md" and (path.parent / "graders").is_dir()
        ):
            suites[path.parent.parent].append(path.parent)
        elif path.suffix in (".json", ".jsonl", ".yaml", ".yml"):
            text = path.read_text(errors="replace")
            is_task = path.parent.name == "tasks" and (path.parent.parent / "eval.yaml").exists()
            asked = len(ASKS.findall(text))
            if asked and GRADES.search(text) and not is_task:
                is_one_of_many = asked == 1 and path.parent.name in ("scenarios", "evaluations")
                suites[path.parent if is_one_of_many else path].append(path)
    return suites


def found_for(clones):
    """The skill that each test file is found for, and whether it is read without being named."""
    skills, by_default = {}, set()
    for root in sorted(str(path.parent) for path in clones.rglob("SKILL.md")):
        suites = find_suites(root)
        for _, found in suites:
            for member in found.members:
                skills.setdefault(os.path.realpath(member), root)
        for read in (read_cases, read_queries) if suites else ():
            with suppress(SkillEvalError):
                by_default.update(map(os.path.realpath, read(root).sources))
    return skills, by_default


def needs_shell(suite):
    with suppress(SkillEvalError):
        return bool(suite.ready("off").gaps)
    return True


def judge(path, members, skills):
    """How the suite loads, and what it lacks."""
    if missed := [each for each in members if os.path.realpath(each) not in skills]:
        return "not found", [each.name for each in missed]
    root, errors = skills[os.path.realpath(members[0])], []
    for read in (read_cases, read_queries):
        try:
            suite = read(root, str(path))
        except SkillEvalError as error:
            errors.append(str(error))
            if "holds trigger queries, not cases" not in errors[0]:
                break
        else:
            if not suite.gaps:
                return (SHELL if needs_shell(suite) else WHOLE), []
            is_read = all(gap.startswith(NO_MACHINE) for gap in suite.gaps)
            return (MACHINE if is_read else "in part"), suite.gaps
    return "refused", errors


def report(clones, listing=False):
    warnings.simplefilter("ignore")
    suites, (skills, by_default) = published(clones), found_for(clones)
    counts = Counter()
    for path, members in suites.items():
        outcome, lacks = judge(path, members, skills)
        counts[outcome] += 1
        if listing and lacks:
            print(f"{path.relative_to(clones)}: {outcome}", *lacks, sep="\n    ")
    print(f"{len(suites)} test suites")
    for outcome in (WHOLE, SHELL, MACHINE, "in part", "refused", "not found"):
        print(f"  {counts[outcome]:4} {counts[outcome] / max(len(suites), 1):6.1%} {outcome}")
    read = counts[WHOLE] + counts[SHELL] + counts[MACHINE]
    print(f"  {read:4} {read / max(len(suites), 1):6.1%} in all have every key and check read")
    named = sum(os.path.realpath(each[0]) not in by_default for each in suites.values())
    print(f"  {named} of them are not read unless --evals names them")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path, help="a folder of repositories with skills")
    parser.add_argument("--list", action="store_true", help="say what each suite lacks")
    arguments = parser.parse_args()
    report(arguments.clones.resolve(), arguments.list)
