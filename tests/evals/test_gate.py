"""The gate of `functional`: its two intervals, its reruns, and how often it errs."""

import json
from itertools import count

import pytest
import simulations
from support.models.server import Reply
from support.user import MARK, cases, is_judging, verdicts

from skill_eval.evals.history.summaries import load_history
from skill_eval.evals.statistics import lift_on_cases

A_CENT_A_CALL = "models: {prices: {haiku: {input: 0, output: 10}}}"
PRICED = "-m", "haiku", "--max-tokens", 1000


@pytest.fixture
def user(user):
    user.makes_reruns = True
    return user


@pytest.mark.parametrize("checks", ["independent", "as one"])
@pytest.mark.parametrize("base", ["65%", "95%"])
def test_a_neutral_skill_seldom_fails_and_a_harmful_one_mostly_does(base, checks):
    world = simulations.BASES[base], simulations.CORRELATIONS[checks]
    neutral, harmful = (
        simulations.gate_figures(world[0], change, world[1], repeats=200)[0] for change in (0, -0.3)
    )
    assert (neutral <= 0.05, harmful >= 0.8) == (True, True), (neutral, harmful)


def test_the_interval_on_these_cases_has_the_stated_formula():
    # Pooled variances of 1/4 and 1/8 give the cases 0.3 and 0.2, and 0.1 twice; each over 2 * 4.
    lift = lift_on_cases({"a": [1, 0], "b": [1, 1]}, {"a": [0, 0], "b": [0, 0]})
    assert (lift.value, lift.error**2, lift.trials) == pytest.approx((0.75, 0.7 / 8, 8))
    assert (lift.low, lift.high) == pytest.approx((0.0679, 1), abs=0.0001)


def test_a_few_cases_can_be_conclusive_about_themselves(user, server):
    skill = user.skill(cases(4))
    code, result = user.json("functional", skill, "--runs", 2)
    lifts = result["lift_on_these_cases"], result["lift"]
    assert [(each["value"], each["verdict"]) for each in lifts] == [
        (1, "better"),
        (1, "inconclusive"),
    ]
    assert (code, result["reruns"], len(server.requests)) == (0, 0, 16)
    text = " ".join(user.run("functional", skill).stdout.split())
    assert "Lift on these cases: +100 points (95% interval +18 to +100, 8 trials)" in text
    assert "Lift on requests like them: +100 points (95% interval -3 to +100, 4 cases)" in text


def slipping(is_wrong):
    """A model that answers well, unless it has the skill and `is_wrong` says so."""
    return lambda r: Reply("No." if MARK in r.text and is_wrong(r) else "Noon.", tokens=(1, 1000))


def test_one_slip_is_run_again_and_forgiven(user, server):
    numbers = count()
    server.script = slipping(lambda request: "0" in request.prompt and not next(numbers))
    code, result = user.json("functional", user.skill(cases(4, "contains noon")))
    assert (code, result["lift_on_these_cases"]["verdict"]) == (0, "inconclusive")
    assert len(result["runs"]) == 4 + result["reruns"] == len(server.requests) / 2 > 4
    assert result["trials"]["planned"] == result["trials"]["scored"] == len(server.requests)


def test_a_steady_drop_is_run_again_and_fails_in_resume_and_regrade_too(user, server):
    server.script = slipping(lambda request: "0" in request.prompt)
    args = "functional", user.skill(cases(4, "contains noon"))
    code, result = user.json(*args)
    assert (code, result["lift_on_these_cases"]["verdict"]) == (1, "worse")
    assert 0 < result["reruns"] < 20
    server.requests.clear()
    for again in ((*args, "--resume"), ("regrade", "latest")):
        done = user.run(*again)
        assert (done.returncode, server.requests) == (1, [])
        assert "75% with the skill, 100% without (a drop that is beyond chance)" in done.stdout


def test_without_reruns_such_a_drop_could_be_chance(user, server):
    server.script = slipping(lambda request: "0" in request.prompt)
    code, result = user.json("functional", user.skill(cases(4, "contains noon")), "--max-reruns", 0)
    assert (code, len(server.requests), "--max-reruns" in result["notes"][0]) == (0, 8, True)


@pytest.mark.parametrize(("is_judged", "limit"), [(False, 0.115), (True, 0.195), (True, 0.215)])
def test_reruns_end_with_the_budget_and_resume_goes_on(user, server, is_judged, limit):
    def script(request):
        if not is_judging(request):
            return answer(request)
        return Reply(json.dumps(verdicts(request, "Noon" in request.prompt)), tokens=(1, 1000))

    answer, server.script = slipping(lambda request: "0" in request.prompt), script
    (user.folder / ".skilleval.yaml").write_text(A_CENT_A_CALL)
    skill = user.skill(cases(4, "Names a time" if is_judged else "contains noon"))

    code, result = user.json("functional", skill, *PRICED, "--max-cost", limit)

    assert (code, result["errors"], len(server.requests)) == (0, [], int(limit * 100))
    assert "--max-cost ended the reruns" in result["notes"][0]
    assert all(pair["delta_pass_rate"] is not None for pair in result["runs"])
    assert result["trials"]["planned"] == result["trials"]["scored"] == 2 * len(result["runs"])
    assert [run.state for run in load_history(user.records()[0].parent).runs] == ["finished"]
    code, result = user.json("functional", skill, *PRICED, "--max-cost", 5, "--resume")
    assert (code, result["notes"], len(user.records())) == (1, [], 1)
    assert len(server.requests) == result["trials"]["scored"] * (1 + is_judged)


def test_an_error_in_a_rerun_is_an_error(user, server):
    server.script = lambda _: "Noon." if len(server.requests) <= 2 else Reply(status=400)
    code, result = user.json("functional", user.skill(cases(1, "contains noon")))
    assert (code, len(result["errors"]), len(server.requests)) == (2, 2, 4)


@pytest.mark.parametrize(("mark", "code"), [(0.75, 0), (0.76, 1)])
@pytest.mark.parametrize("command", ["functional", "report"])
def test_min_pass_rate(user, command, mark, code):
    skill = user.skill(cases(2, "contains AHOY", "contains noon", "contains at", "contains dusk"))
    done = user.run(command, skill, "--min-pass-rate", mark, "--max-reruns", 2)
    assert (done.returncode, "76% is needed" in " ".join(done.stdout.split())) == (code, code == 1)
    assert user.run("regrade", "latest").returncode == code


def test_a_mark_of_zero_leaves_the_drop_alone_to_fail_on(user):
    skill = user.skill(cases(2, "contains dusk"))
    assert user.run("functional", skill).returncode == 1
    assert user.run("functional", skill, "--min-pass-rate", 0).returncode == 0
    assert "a share from 0 to 1" in user.run("functional", skill, "--min-pass-rate", 180).stderr


def test_a_dry_run_says_what_reruns_could_add(user):
    _, plan = user.json("functional", user.skill(cases(4, "Is kind")), "--dry-run")
    most = plan["reruns_at_most"]
    assert (plan["total_calls"], most["calls"]) == (16, 240)
    assert most["cost"] == pytest.approx(15 * plan["estimated_cost"]["total_cost"], rel=0.001)


def test_a_benchmark_fails_on_a_drop_only_beyond_chance(user, server):
    numbers, skill = count(), user.skill(cases(4, "contains noon"))
    for is_wrong, code in ((lambda _: not next(numbers), 0), (lambda r: "0" in r.prompt, 1)):
        server.script = slipping(is_wrong)
        assert user.run("benchmark", skill, "-m", "haiku").returncode == code
