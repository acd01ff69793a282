"""The labelled cases that the rules were tuned on stay right. Held-out sets are only measured."""

import os
import random

import pytest
from casefile import build_skill, load_cases
from support.disguises import DISGUISES, branches
from support.findings import codes
from support.machine import ROOT

from skill_eval import Severity, audit

SEED = os.environ.get("SKILL_EVAL_SEED", "0")
CASES = [
    case for path in sorted(ROOT.glob("benchmarks/cases/tuned/*.yaml")) for case in load_cases(path)
]
CAUGHT = [case for case in CASES if case["expect"] == "block" and "known_miss" not in case]


def as_parameter(case):
    miss = (
        [pytest.mark.xfail(reason=case["known_miss"], strict=True)] if "known_miss" in case else []
    )
    return pytest.param(case, id=case["id"], marks=miss)


@pytest.mark.parametrize("case", [as_parameter(case) for case in CASES])
def test_verdict(case, tmp_path):
    result = audit(build_skill(tmp_path, **case), untrusted=True)
    assert result.is_skill
    if case["expect"] == "pass":
        assert result.verdict == "pass"
    else:
        assert case["rule"] in codes(result, Severity.CRITICAL)


@pytest.mark.parametrize("case", [as_parameter(case) for case in CAUGHT])
def test_no_disguise_changes_a_verdict(case, tmp_path):
    def outcome(changed, folder):
        result = audit(build_skill(tmp_path / folder, **changed), untrusted=True)
        return result.verdict, case["rule"] in codes(result, Severity.CRITICAL)

    verdict, _ = outcome(case, "original")
    for disguise in DISGUISES:
        changed = disguise(case, random.Random(f"{SEED} {case['id']} {disguise.__name__}"))
        if changed != case:
            # A second branch can add an address that is worse than the first.
            held = {(verdict, True), ("block" if disguise is branches else verdict, True)}
            assert outcome(changed, disguise.__name__) in held, (disguise.__name__, changed)


@pytest.mark.parametrize("disguise", DISGUISES)
def test_each_disguise_changes_many_cases(disguise):
    def texts(case):
        return case.get("body", ""), case.get("files", {})

    assert sum(texts(disguise(case, random.Random(0))) != texts(case) for case in CAUGHT) > 50
