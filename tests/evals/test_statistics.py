"""Intervals, against known values and in simulation."""

import random
from statistics import fmean

import pytest

from skill_eval.evals.kinds.functional import cost_class
from skill_eval.evals.statistics import lift_of, rate_of, t_quantile

# Each kind of case is its share of all cases, and its chance to pass with the skill and without.
WORLDS = {
    "no effect": [(1, 0.5, 0.5)],
    "even gain": [(1, 0.8, 0.5)],
    "near the ceiling": [(1, 0.99, 0.9)],
    "rare large gain": [(0.9, 1, 1), (0.1, 1, 0)],
    "nearly always helps": [(0.9, 1, 0), (0.1, 1, 1)],
    "rare harm": [(0.85, 1, 0), (0.15, 0, 1)],
    "helps and harms": [(0.4, 0.95, 0.1), (0.3, 0.2, 0.9), (0.3, 0.5, 0.5)],
}


@pytest.mark.parametrize("world", WORLDS)
def test_the_interval_covers_the_true_lift(world):
    kinds, chance = WORLDS[world], random.Random(world)
    shares = [share for share, _, _ in kinds]
    truth = sum(share * (after - before) for share, after, before in kinds)

    def covers(cases, runs):
        differences = [
            fmean([(chance.random() < after) - (chance.random() < before) for _ in range(runs)])
            for _, after, before in chance.choices(kinds, shares, k=cases)
        ]
        lift = lift_of(differences)
        return lift.low <= truth <= lift.high

    for cases in (5, 10, 20, 30):
        for runs in (1, 3, 5):
            assert fmean(covers(cases, runs) for _ in range(1000)) >= 0.93, (cases, runs)


@pytest.mark.parametrize(
    ("degrees", "value"), [(1, 12.706), (5, 2.571), (6, 2.447), (10, 2.228), (30, 2.042)]
)
def test_students_t(degrees, value):
    assert t_quantile(degrees) == pytest.approx(value, abs=0.001)


def test_a_lift_has_the_stated_formula():
    lift = lift_of([1, 1, 1, 0, 0, 1, 1, 0, 1, 1])  # m = 7/11, v = 8/11 - m², t = 2.228
    assert (lift.value, lift.low, lift.high) == pytest.approx((0.7, 0.2363, 1), abs=0.0002)
    assert (lift.verdict, lift.cases_needed) == ("better", None)
    assert lift_of([-1] * 10).verdict == "worse"


def test_a_few_cases_that_agree_prove_nothing():
    lift = lift_of([1, 1, 1])
    assert lift.verdict == "inconclusive"
    assert lift_of([1] * lift.cases_needed).verdict == "better"
    assert lift_of([1] * (lift.cases_needed - 1)).verdict == "inconclusive"


def test_no_number_of_level_cases_settles_it():
    assert lift_of([1, -1, 0]).cases_needed is None


def test_a_rate_has_wilsons_interval():
    rate = rate_of([1] * 8 + [0] * 2)
    assert (rate.value, rate.low, rate.high) == pytest.approx((0.8, 0.4902, 0.9433), abs=0.0001)
    assert rate_of([]) is lift_of([]) is None


@pytest.mark.parametrize(
    ("quality", "tokens", "name"),
    [
        (-0.05, -50, "REJECT"),
        (0, 0, "PARETO_BETTER"),
        (0.2, -1, "PARETO_BETTER"),
        (0.01, 1, "TRADEOFF"),
        (-0.04, -1, "CHEAPER_BUT_WEAKER"),
        (-0.04, 0, "PARETO_WORSE"),
        (0, 1, "PARETO_WORSE"),
    ],
)
def test_cost_classes(quality, tokens, name):
    assert cost_class(quality, tokens) == name
