"""The labelled cases that the rules were tuned on stay right. Held-out sets are only measured."""

import pytest
from casefile import build_skill, load_cases
from conftest import ROOT

from skill_eval import audit

CASES = [
    case for path in sorted(ROOT.glob("benchmarks/cases/tuned/*.yaml")) for case in load_cases(path)
]


def as_parameter(case):
    miss = (
        [pytest.mark.xfail(reason=case["known_miss"], strict=True)] if "known_miss" in case else []
    )
    return pytest.param(case, id=case["id"], marks=miss)


@pytest.mark.parametrize("case", [as_parameter(case) for case in CASES])
def test_verdict(case, tmp_path):
    result = audit(build_skill(tmp_path, **case), untrusted=True)
    assert result.is_skill
    assert result.passed == (case["expect"] == "pass")
