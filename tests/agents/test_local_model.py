"""The built-in agent on a real model, by both of llama.cpp's APIs."""

import json

import pytest
from support.agent_bench import Bench
from support.machine import ROOT
from support.models.local import CONTEXT_TOKENS, local_model, on_local_model  # noqa: F401

from skill_eval.agents.staging import read_skill, stage

pytestmark = on_local_model

SHIP_LOG = ROOT / "fixtures" / "ship-log"


@pytest.fixture(params=["generic.smollm2", "anthropic.smollm2"])
def bench(request, local_model, model_environment, monkeypatch, tmp_path, make_skill):  # noqa: F811
    for name, value in local_model.items():
        monkeypatch.setenv(name, value)
    return Bench("api", request.param, tmp_path, make_skill)


def test_a_skill_changes_the_answer(bench, tmp_path):
    skill = stage(read_skill(str(SHIP_LOG)), tmp_path / "staged", "off")
    prompt = json.loads((SHIP_LOG / "evals" / "evals.json").read_text())[0]["prompt"]
    with_skill, without = bench.run(prompt, loaded=(skill,)), bench.run(prompt)
    assert with_skill.text.startswith("LOGBOOK:")
    assert "LOGBOOK" not in without.text
    for done in (with_skill, without):
        assert "Paris" in done.text
        assert (done.ending, done.details) == ("answered", {})
        assert done.usage.output_tokens > 0


def test_an_input_file_is_seen_though_the_server_drops_tools(bench):
    (bench.workspace / "ship.txt").write_text("The name of the ship is Marigold.")
    assert "Marigold" in bench.run("What is the name of the ship?").text


def test_calls_can_follow_each_other_at_once(bench):
    async def ask_often(agent):
        return [await agent.run(bench.task("Hi.", tools=False, max_tokens=1)) for _ in range(8)]

    assert [each.usage.output_tokens for each in bench.using(ask_often)] == [1] * 8


def test_the_reply_limit_is_an_ending(bench):
    assert bench.run("Describe the sea.", max_tokens=2).ending == "token_limit"


def test_a_prompt_beyond_the_context_is_an_error(bench):
    assert bench.error(prompt="tide " * 2 * CONTEXT_TOKENS).kind == "context"
