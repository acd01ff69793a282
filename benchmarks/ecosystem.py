"""Show the findings that the work tree adds and removes on real skills, against a git ref.

python benchmarks/ecosystem.py CLONES [--ref REF] [--rule PREFIX] [--show N] [--default]
"""

import argparse
import hashlib
import json
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
KEPT = ROOT / ".ecosystem"  # each ref's results, so that only the work tree is audited again


def git(*arguments):
    done = subprocess.run(["git", "-C", ROOT, *arguments], capture_output=True)
    if done.returncode:
        raise SystemExit(done.stderr.decode().strip())
    return done.stdout


def audit_with(tree, clones, flags):
    """The JSON Lines that the code and rules in `tree` give, with none of this user's config."""
    command = [sys.executable, "-m", "skill_eval", "audit", clones, "--format", "jsonl", *flags]
    with tempfile.TemporaryDirectory() as home:
        environment = {"PATH": os.environ["PATH"], "HOME": home, "PYTHONPATH": str(tree / "src")}
        done = subprocess.run(command, cwd=home, env=environment, capture_output=True, text=True)
    if not done.stdout or "Traceback" in done.stderr:
        raise SystemExit(f"The audit with {tree} failed:\n{done.stderr}")
    return done.stdout


def audit_at(ref, clones, flags):
    commit = git("rev-parse", "--verify", f"{ref}^{{commit}}").decode().strip()
    files = sorted(path for path in clones.rglob("*") if ".git" not in path.parts)
    state = [(str(path), path.lstat().st_size, path.lstat().st_mtime_ns) for path in files]
    kept = KEPT / f"{hashlib.sha256(repr((commit, flags, state)).encode()).hexdigest()[:16]}.jsonl"
    if not kept.exists():
        with tempfile.TemporaryDirectory() as tree:
            subprocess.run(["tar", "-xC", tree], input=git("archive", commit), check=True)
            lines = audit_with(Path(tree), clones, flags)
        KEPT.mkdir(exist_ok=True)
        kept.write_text(lines)
    return kept.read_text()


def findings_in(results, clones):
    """By rule and severity, then by skill and subject, each as the lines that show it."""
    found = defaultdict(dict)
    for result in results:
        skill = os.path.relpath(result["skill_path"], clones)
        for finding in result["findings"]:
            place = next(iter(finding["locations"]), {})
            where = "/".join(filter(None, (skill, place.get("path"))))
            found[finding["code"], finding["severity"]][skill, finding["subject"]] = (
                f"{finding['title']}\n      {where}:{place.get('line') or 1}"
                f"\n      {(place.get('excerpt') or '').strip()[:160]}".rstrip()
            )
    return found


def totals(results):
    stopped = sum(not result["passed"] for result in results)
    blocked = sum(
        result.get("verdict", "block") == "block" for result in results if not result["passed"]
    )
    good = sum(result["grade"] in "AB" for result in results) / len(results)
    return f"{stopped} of {len(results)} stopped ({blocked} blocked); {good:.1%} grade A or B"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path, help="a folder of repositories with skills")
    parser.add_argument("--ref", default="HEAD")
    parser.add_argument("--rule", default="", help="only the codes that start so")
    parser.add_argument("--show", type=int, default=5, help="findings of each kind to print")
    parser.add_argument("--default", action="store_true", help="audit without --untrusted")
    arguments = parser.parse_args()
    clones, flags = arguments.clones.resolve(), [] if arguments.default else ["--untrusted"]
    reports = audit_at(arguments.ref, clones, flags), audit_with(ROOT, clones, flags)
    (KEPT / "work-tree.jsonl").write_text(reports[1])
    # Or the results would count towards the size of this repository's own skill.
    (KEPT / "CACHEDIR.TAG").write_text("Signature: 8a477f597d28d172789f06886806bc55\n")
    results = [list(map(json.loads, report.splitlines())) for report in reports]
    before, after = (findings_in(each, clones) for each in results)
    for rule in sorted({*before, *after}):
        old, new = before[rule], after[rule]
        added = [new[key] for key in new if key not in old]
        removed = [old[key] for key in old if key not in new]
        if (added or removed) and rule[0].startswith(arguments.rule):
            print(
                f"{' '.join(rule)}: {len(added)} added, {len(removed)} removed, {len(new)} in all"
            )
            for sign, changed in (("+", added), ("-", removed)):
                for shown in changed[: arguments.show]:
                    print(f"  {sign} {shown}")
    print(f"\n{arguments.ref}: {totals(results[0])}\nwork tree: {totals(results[1])}")


if __name__ == "__main__":
    main()
