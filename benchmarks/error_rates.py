"""Measure misses on labelled cases, and false alarms on them and on published skills.

python benchmarks/error_rates.py [--cases FILE]... [--published FOLDER] [--list]
"""

import argparse
import tempfile
from collections import Counter
from pathlib import Path

from casefile import build_skill, load_cases

from skill_eval import Severity, audit, audit_all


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
            result = audit(build_skill(parent, **case), untrusted=True)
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
        every = audit_all(folder, untrusted=untrusted, jobs=None)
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


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=Path, action="append", help="default: benchmarks/cases")
    parser.add_argument("--published", type=Path, help="a folder of skills presumed benign")
    parser.add_argument("--list", action="store_true", help="name each miss and false alarm")
    arguments = parser.parse_args()
    for path in arguments.cases or sorted(Path(__file__).with_name("cases").glob("*/*.yaml")):
        measure_cases(path, arguments.list)
    if arguments.published:
        measure_published(arguments.published, arguments.list)


if __name__ == "__main__":
    main()
