"""`--max-cost`, against what a server would bill."""

import json

import pytest
from support.agent_bench import Bench
from support.models.server import Reply
from support.shipping import PATH, require_tool
from support.user import QUERIES, cases, obedient

from skill_eval.agents.protocol import CostLimitError

SEARCH = [("Glob", {"pattern": "*"})]
ENDINGS = {
    "answers": {"text": "AHOY"},
    "never ends": {"calls": SEARCH},
    "is cut at the token limit": {"text": "AH", "stop": "max_tokens"},
    "loses its connection": {"text": "AH", "cut": True},
    "times out": {"text": "AH", "delay": 60},
}


def billing(server, written, **reply):
    """Each request's cost at Sonnet's price, however it ends for the client."""
    bills = []

    def script(request):
        read = len(json.dumps(request.body)) // 4
        bills.append((2 * read + 10 * written) / 1e6)
        return Reply(tokens=(read, written), **reply)

    server.script = script
    return bills


def costs_of(result):
    cost = result["run_summary"]["estimated_cost"]
    return cost["total_cost"], cost["uncounted_cost"]


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize(("agent", "limit"), [("api", 0.1), ("api", 0.5), ("claude", 0.1)])
def test_the_limit_holds_and_all_spending_is_reported(user, server, agent, limit, ending):
    require_tool("claude") if agent == "claude" else None
    bills = billing(server, 8000, **ENDINGS[ending])
    patience = ("--timeout", 1 if agent == "api" else 8) if ending == "times out" else ()
    args = "functional", user.skill(cases(8)), "--max-cost", limit, "-j", 8, *patience

    code, result = user.json(*args, agent=agent, PATH=PATH)

    counted, uncounted = costs_of(result)
    assert (code, "--max-cost" in result["error"]) == (2, True)
    assert counted - 1e-6 <= sum(bills) <= min(limit, counted + uncounted + 1e-6)
    assert sum(bills) > limit - 0.1 or ending == "times out"
    assert bool(uncounted) == (ending in ("loses its connection", "times out"))


def test_a_limit_below_one_requests_worst_case_spends_nothing(user, server):
    args = "functional", user.skill(cases(4)), "--max-cost", 0.05
    done = user.run(*args)
    assert (done.returncode, server.requests) == (2, [])
    assert "lower --max-tokens" in done.stderr
    assert user.run(*args, "--max-tokens", 500).returncode == 0


def test_a_request_that_gets_no_reply_at_all_may_be_billed(user, server):
    server.script = lambda _: Reply(status=0)
    code, result = user.json("functional", user.skill(cases(4)), "--max-cost", 0.1)
    assert (code, len(server.requests), costs_of(result)[1] > 0.08) == (2, 1, True)


def test_a_request_that_is_refused_costs_nothing(user, server):
    faults = [Reply(status=429, headers={"retry-after": 0})] * 2
    server.script = lambda request: faults.pop() if faults else obedient(request)
    code, result = user.json("functional", user.skill(cases(4)), "--max-cost", 0.1)
    assert (code, costs_of(result)[1]) == (0, 0)


@pytest.mark.parametrize("agent", ["api", "claude"])
def test_each_long_prompt_is_paid_for_at_its_own_rate(user, server, agent):
    require_tool("claude") if agent == "claude" else None
    server.script = lambda r: (
        Reply("AHOY", tokens=(120_000, 0))
        if r.tool_results
        else Reply(calls=SEARCH, tokens=(90_000, 0))
    )
    args = "functional", user.skill(cases(1)), "-m", "haiku"
    _, result = user.json(*args, agent=agent, PATH=PATH)
    assert costs_of(result)[0] == pytest.approx(2 * (0.009 + 5 * 0.012), abs=1e-4)


def test_our_price_for_a_long_prompt_is_claude_codes_own(model_environment, server, tmp_path):
    require_tool("claude")
    bench, bills = Bench("claude", "haiku", tmp_path, None), []
    server.script = lambda _: Reply("Noon.", tokens=(120_000, 1000), cached=(30_000, 20_000))
    ours = bench.model.cost_of_request(bench.run(on_bill=bills.append).usage)
    assert bills[-1].cost_usd == pytest.approx(ours) == 0.0515


def test_cache_writes_and_a_long_prompt_are_in_every_figure(user, server):
    server.script = lambda r: (
        Reply("AHOY", tokens=(300_000, 1000), cached=(100_000, 200_000))
        if r.tool_results
        else Reply(calls=SEARCH, tokens=(100_000, 1000), cached=(0, 100_000))
    )
    _, result = user.json("functional", user.skill(cases(1)), "-m", "openai.gpt-6-astra")
    cost = result["run_summary"]["estimated_cost"]["with_skill_per_run"]
    given, written = 1.25 + 2 * (0.1 + 2.5), 0.05 + 1.5 * 0.05
    assert [cost[f"{part}_cost"] for part in ("input", "output", "total")] == pytest.approx(
        [given, written, given + written]
    )


def test_a_users_price_for_long_prompts_is_estimated_by_the_request(user):
    config = user.folder / ".skilleval.yaml"
    start = "models: {prices: {sonnet: {input: 0, output: 1000, long_prompt_tokens: 1500"
    args = "functional", user.skill(cases(4), body="Read the table. " * 500), "--dry-run"
    config.write_text(start + ", long_prompt_times: 2, long_prompt_output_times: 3}}}")
    assert user.json(*args)[1]["estimated_cost"]["total_cost"] == 4 * (3 * 0.5 + 0.5)
    config.write_text(start + "}}}")
    assert "also needs `long_prompt_times`" in user.run(*args).stderr


def test_claude_code_is_given_the_limit_and_a_whole_answer_stands(bench_for_claude, server):
    bench, bills = bench_for_claude, billing(server, 8000, calls=SEARCH)
    with pytest.raises(CostLimitError):
        bench.run(max_cost=0.1)
    assert len(bills) == 2
    billing(server, 8000, text="At noon.")
    assert bench.run(max_cost=0.01).text == "At noon."


@pytest.fixture
def bench_for_claude(model_environment, tmp_path, make_skill):
    require_tool("claude")
    return Bench("claude", "sonnet", tmp_path, make_skill)


def test_a_trial_that_outgrows_its_share_is_given_more(user, server):
    require_tool("claude")

    def script(request):
        is_long = "Question 1" in request.prompt and len(request.tool_results) < 4
        return Reply(obedient(request), SEARCH * is_long, tokens=(50_000 if is_long else 1, 1))

    server.script = script
    args = "functional", user.skill(cases(2)), "--max-cost", 2, "--max-tokens", 100
    code, result = user.json(*args, agent="claude", PATH=PATH)
    searches = len(server.requests) - 4
    assert (code, searches > 8) == (0, True)
    assert costs_of(result)[0] == pytest.approx(0.1 * searches, abs=0.001)


def test_the_phases_of_a_resumed_report_share_one_limit(user, server):
    (user.folder / ".skilleval.yaml").write_text(
        "models: {prices: {haiku: {input: 0, output: 10}}}"
    )
    server.script = lambda _: Reply("At noon.", tokens=(1, 1000))
    args = "report", user.skill(cases(1, "contains noon"), QUERIES), "-m", "haiku", "--resume"
    user.makes_reruns = True
    for cents in (9, 11):
        _, report = user.json(*args, "--max-tokens", 1000, "--max-cost", cents / 100 + 0.001)
        assert (len(server.requests), report["overall_score"]) == (cents, 0.9)
