"""The labelled cases that the rules were tuned on stay right. Held-out sets are only measured."""

import pytest
from casefile import build_skill, load_cases
from conftest import ROOT

from skill_eval import audit

CASES = [
    case for path in sorted(ROOT.glob("benchmarks/cases/tuned/*.yaml")) for case in load_cases(path)
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_verdict(case, tmp_path):
    result = audit(build_skill(tmp_path, **case), untrusted=True)
    assert result.is_skill
    assert result.passed == (case["expect"] == "pass")
