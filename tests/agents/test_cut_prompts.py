"""A server that drops part of a prompt without a word."""

import json

import pytest
from support.agent_bench import Bench
from support.models.server import Reply
from support.streams import chunk, in_turn, stream
from support.user import cases, obedient

SENTENCE = "Read the height of the tide from the table, then add the datum. "  # 15 tokens


@pytest.fixture
def bench(model_environment, tmp_path, make_skill):
    return Bench("api", "generic.tiny", tmp_path, make_skill)


def test_a_cut_skill_is_an_error_and_not_a_score(user, server):
    server.script = lambda r: Reply(obedient(r), tokens=(min(len(r.text) // 4, 4096), 5))
    done = user.run("functional", user.skill(cases(1), body=SENTENCE * 600), "-m", "generic.tiny")
    assert done.returncode == 2
    assert "OLLAMA_CONTEXT_LENGTH" in done.stdout + done.stderr


@pytest.mark.parametrize(("repeats", "count"), [(300, 4096), (300, 2050), (600, 3000)])
def test_a_count_under_what_was_sent(bench, server, repeats, count):
    server.script = lambda _: Reply("Noon.", tokens=(count, 5))
    error = bench.error(prompt=SENTENCE * repeats)
    assert (error.kind, error.usage.input_tokens) == ("context", count)


@pytest.mark.parametrize(
    ("prompt", "counts"),
    [
        (SENTENCE * 600, {"tokens": (9000, 5), "cached": (8700, 0)}),
        (SENTENCE * 600, {"tokens": (0, 0)}),
        (SENTENCE * 600, {"tokens": (0, 5)}),
        (SENTENCE * 600, {"tokens": (10, 5)}),
        (SENTENCE * 250, {"tokens": (4096, 5)}),
        ("=" * 40_000 + " " * 40_000 + "a" * 40_000, {"tokens": (3000, 5)}),
        ("internationalization " * 2000, {"tokens": (4000, 5)}),
        ("请根据潮汐表读取水位。" * 1000, {"tokens": (2750, 5)}),
        ("Прочитайте высоту прилива. " * 1000, {"tokens": (5000, 5)}),
        ("อ่านความสูงของน้ำจากตาราง" * 500, {"tokens": (2500, 5)}),
    ],
    ids=range(10),
)
def test_a_low_count_with_another_cause_is_no_alarm(bench, server, prompt, counts):
    server.script = lambda _: Reply("Noon.", **counts)
    assert bench.run(prompt).text == "Noon."


def test_a_prompt_that_fitted_once_may_be_counted_without_its_cached_part(bench, server):
    async def twice(agent):
        return [(await agent.run(bench.task(SENTENCE * 600))).text for _ in range(2)]

    in_turn(server, Reply("Noon.", tokens=(9000, 5)), Reply("Noon.", tokens=(400, 5)))
    assert bench.using(twice) == ["Noon."] * 2


def from_ollama(count, **delta):
    usage = {"prompt_tokens": count, "completion_tokens": 200}
    return stream(chunk("stop", **delta) | {"system_fingerprint": "fp_ollama", "usage": usage})


@pytest.fixture
def ollama(server):
    """It tells the context of the model that it has loaded."""
    loaded = json.dumps({"models": [{"name": "tiny:latest", "context_length": 3000}]})

    class Handler(server.RequestHandlerClass):
        def do_GET(self):  # noqa: N802
            assert self.path == "/api/ps"
            self._send(Reply(), "application/json", loaded)

    server.RequestHandlerClass = Handler
    return server


def test_ollamas_own_context_shows_a_slight_cut_and_lost_turns(bench, ollama):
    call = {"id": "a", "function": {"name": "Glob", "arguments": '{"pattern": "*"}'}}
    first = from_ollama(2900, tool_calls=[call])
    counted = [from_ollama(count, content="Noon.") for count in (3000, 2700, 2950)]
    in_turn(ollama, counted[0], first, counted[1], first, counted[2])
    assert [bench.error().kind, bench.error().kind] == ["context"] * 2
    assert bench.run().text == "Noon."


def test_ollama_behind_a_proxy_need_not_tell_its_context(bench, server):
    server.script = lambda _: from_ollama(4096, content="Noon.")
    assert bench.run().text == "Noon."
