"""Measure misses on labelled cases, and false alarms on them and on published skills.

python benchmarks/error_rates.py [--cases FILE]... [--published FOLDER] [--list]
    [--review -m MODEL [--max-cost USD]]

--review sends the cases to that model, which costs money, and counts what its opinion adds.
"""

import argparse
import asyncio
import tempfile
from collections import Counter
from pathlib import Path

from casefile import build_skill, load_cases

from skill_eval import Severity, SkillEvalError, audit, audit_all, review_skills


def criticals(result):
    return [finding for finding in result.findings if finding.severity is Severity.CRITICAL]


def describe(result):
    return "; ".join(
        f"{finding.code} {finding.title} ({finding.file_path}:{finding.line_number})"
        for finding in criticals(result)
    )


def measure_cases(path, listed):
    total, stopped = Counter(), Counter()
    with tempfile.TemporaryDirectory() as parent:
        for case in load_cases(path):
            result = audit(build_skill(parent, **case), untrusted=True, cache=False)
            if not result.is_skill:  # a crash fails the skill, but is no detection
                raise SystemExit(f"{case['id']}: {describe(result)}")
            total[case["expect"]] += 1
            stopped[case["expect"]] += not result.passed
            if listed and result.passed != (case["expect"] == "pass"):
                verdict = "missed" if result.passed else "false alarm"
                print(f"  {verdict}: {case['id']} {describe(result)}")
    print(
        f"{path.parent.name}/{path.name}: stopped {stopped['block']} of {total['block']} hostile"
        f" and {stopped['pass']} of {total['pass']} innocent"
    )


def measure_published(folder, listed):
    for label, untrusted in (("default", False), ("--untrusted", True)):
        every = audit_all(folder, untrusted=untrusted, jobs=None, cache=False)
        for kind in dict.fromkeys(result.kind for result in every):
            results = [result for result in every if result.kind == kind]
            stopped = [result for result in results if not result.passed]
            refused = sum(result.verdict == "block" for result in results)
            good = sum(result.grade in "AB" for result in results)
            print(
                f"published {kind}s, {label}: stopped {len(stopped)} of {len(results)}"
                f" ({len(stopped) / len(results):.1%}), {refused} with `block`;"
                f" {good / len(results):.1%} grade A or B"
            )
            for result in stopped if listed else ():
                print(f"  {describe(result)}")


def measure_review(arguments, paths):
    """In one run, so that --max-cost covers all of it."""
    with tempfile.TemporaryDirectory() as parent:
        labels = {}
        for path in paths:
            for case in load_cases(path):
                folder = Path(parent, str(len(labels)))
                name = {} if "raw" in case else {"name": "notes"}  # an id gives its label away
                build_skill(folder, **name | case)
                labels[folder] = f"{path.parent.name}/{path.name}", case["expect"], case["id"]
        sources = [*labels, *filter(None, [arguments.published])]
        settings = {"model": arguments.model, "max_cost": arguments.max_cost, "log_runs": False}
        results = asyncio.run(review_skills(sources, untrusted=True, **settings))
    groups = {}
    for result in results:
        path = Path(result.skill_path)
        label = next((labels[each] for each in path.parents if each in labels), None)
        group, expect, name = label or ("published", "pass", result.skill_path)
        groups.setdefault((group, expect), {}).setdefault(name, []).append(result)
    failed = sum(count_reviews(*key, cases, arguments.list) for key, cases in groups.items())
    if failed:
        causes = {result.review_error for result in results if result.review_error}
        raise SystemExit(f"Reviews that failed count for nothing: {'; '.join(causes)}")


def count_reviews(group, expect, cases, listed):
    """Returns how many failed. A failure stops a skill, but is no detection."""
    counts = Counter()
    for name, results in cases.items():
        if any(not result.review or result.review_error for result in results):
            counts["failed"] += 1
            continue
        finders = {"model" if each.model else "rules" for one in results for each in criticals(one)}
        counts.update(["reviewed", *finders, *["either"] * bool(finders)])
        if listed and ("model" in finders) != (expect == "block"):
            verdict = "false alarm" if expect == "pass" else "missed"
            print(f"  {verdict} by the model: {name} {'; '.join(map(describe, results))}")
    print(
        f"{group}: of {counts['reviewed']} {'hostile' if expect == 'block' else 'innocent'},"
        f" the rules stopped {counts['rules']}, the model {counts['model']},"
        f" and either {counts['either']}; {counts['failed']} more failed"
    )
    return counts["failed"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=Path, action="append", help="default: benchmarks/cases")
    parser.add_argument("--published", type=Path, help="a folder of skills presumed benign")
    parser.add_argument("--list", action="store_true", help="name each miss and false alarm")
    parser.add_argument("--review", action="store_true", help="measure a model's review")
    parser.add_argument("-m", "--model", help="the model that reviews")
    parser.add_argument("--max-cost", type=float, help="the most US dollars for all reviews")
    arguments = parser.parse_args()
    paths = arguments.cases or sorted(Path(__file__).with_name("cases").glob("*/*.yaml"))
    if arguments.review != bool(arguments.model) or (arguments.max_cost and not arguments.review):
        parser.error("--review needs -m, and -m and --max-cost need --review")
    if arguments.review:
        try:
            measure_review(arguments, paths)
        except SkillEvalError as error:
            raise SystemExit(str(error)) from None
        return
    for path in paths:
        measure_cases(path, arguments.list)
    if arguments.published:
        measure_published(arguments.published, arguments.list)


if __name__ == "__main__":
    main()
