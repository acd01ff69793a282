"""OpenAI's Responses API, and the choice between it and Chat Completions."""

import json
from dataclasses import replace

import pytest
from support.agent_bench import Bench, calling
from support.models.server import Reply
from support.streams import in_turn, stream

from skill_eval.agents.protocol import Usage
from skill_eval.agents.providers.endpoints import PROVIDERS

GLOB = ("Glob", {"pattern": "*"})
NO_TOOLS = "Function tools are not supported in /v1/chat/completions. Please use /v1/responses."
CREATED = {"type": "response.created", "response": {"status": "in_progress", "output": []}}


@pytest.fixture
def bench(model, model_environment, tmp_path, make_skill):
    return Bench("api", model, tmp_path, make_skill)


@pytest.fixture
def model():
    return "openai.gpt-6-luna.low"


@pytest.fixture
def vendor(server, monkeypatch):
    """The scripted server stands where OpenAI does."""
    own = replace(PROVIDERS["openai"], default_url=f"{server.url}/v1")
    monkeypatch.setitem(PROVIDERS, "openai", own)


def message(text, kind="text", **more):
    part = {"type": "output_text" if kind == "text" else kind, kind: text}
    return {"type": "message", "role": "assistant", "content": [part], **more}


def response(*items, status="completed", **more):
    done = [{"type": "response.output_item.done", "item": item} for item in items]
    return stream(CREATED, *done, {"type": f"response.{status}", "response": more})


def routes(server):
    return "".join("R" if "/responses" in each.path else "C" for each in server.requests)


@pytest.mark.parametrize("model", ["openai.gpt-4.1.low"])
def test_nothing_is_stored_and_reasoning_goes_back_with_each_result(bench, server, vendor):
    items = [
        {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "c2VhbGVk"},
        message("Looking.", phase="commentary"),
        {"type": "function_call", "call_id": "a", "name": "Glob", "arguments": '{"pattern": "*"}'},
        {"type": "function_call", "call_id": "b", "name": "Read", "arguments": "{oops"},
    ]
    usage = {"input_tokens": 100, "output_tokens": 9, "total_tokens": 109}
    usage["input_tokens_details"] = {"cached_tokens": 60, "cache_write_tokens": 30}
    last = message("So.", phase="commentary"), message("Noon.", phase="final_answer")
    in_turn(server, response(*items, usage=usage), response(*last, usage=usage))

    done = bench.run(max_tokens=99)

    assert (done.text, done.usage, routes(server)) == ("Noon.", Usage(20, 18, 120, 60), "RR")
    assert [call.is_error for call in done.tool_calls] == [False, True]
    body = server.requests[1].body
    assert body["input"][1:5] == [*items[:3], items[3] | {"arguments": "{}"}]
    assert [each["call_id"] for each in body["input"][5:]] == ["a", "b"]
    assert (body["store"], body["include"]) == (False, ["reasoning.encrypted_content"])
    assert (body["max_output_tokens"], body["reasoning"]) == (99, {"effort": "low"})
    assert {tool["strict"] for tool in body["tools"]} == {False}


def test_a_schema_is_sent_and_a_refused_include_is_not(bench, server, vendor):
    schema = {"type": "object", "properties": {}}
    error = {"message": "Encrypted content is not supported with this model.", "param": "include"}
    whole = {"status": "completed", "error": None, "output": [message("{}")]}
    in_turn(
        server, Reply(raw=json.dumps({"error": error}), status=400), Reply(raw=json.dumps(whole))
    )
    assert bench.run(tools=False, schema=schema).text == "{}"
    assert (server.requests[1].schema, "include" in server.requests[1].body) == (schema, False)


def test_a_reply_that_runs_out_of_tokens_is_an_ending(bench, server, vendor):
    server.script = lambda _: Reply("Low", calls=[GLOB], stop="max_tokens")
    done = bench.run()
    assert (done.text, done.ending, done.tool_calls) == ("Low", "token_limit", ())


def failed(code, text="No."):
    return response(status="failed", error={"code": code, "message": text})


def incomplete(reason):
    return response(message("Lo"), status="incomplete", incomplete_details={"reason": reason})


@pytest.mark.parametrize(
    ("reply", "kind", "is_billed_in_full"),
    [
        (response(message("I cannot.", "refusal")), "refusal", False),
        (incomplete("content_filter"), "refusal", False),
        (incomplete("reasoning_deadline_exceeded"), "server", False),
        (failed("server_error"), "server", True),
        (failed("rate_limit_exceeded"), "rate_limit", True),
        (failed("context_length_exceeded"), "context", True),
        (failed("insufficient_quota"), "auth", True),
        (failed("bio_policy"), "refusal", True),
        (stream(CREATED, {"type": "error", "code": "rate_limit_exceeded"}), "rate_limit", True),
        (stream(CREATED), "truncated", False),
        (Reply("Low", cut=True, headers={"Content-Length": 100_000}), "truncated", False),
    ],
)
def test_a_response_that_fails_is_no_answer(bench, server, vendor, reply, kind, is_billed_in_full):
    server.script, bills = lambda _: reply, []
    assert bench.error(on_bill=bills.append).kind == kind
    assert [bill.is_whole for bill in bills] == [is_billed_in_full]


COMPLETION = {"choices": [{"message": {"content": "Hello"}, "finish_reason": "stop"}]}


@pytest.mark.parametrize(
    ("model", "refused", "refusal", "taken"),
    [
        ("openai.gpt-6-luna", "C", Reply(NO_TOOLS, status=400), "RRRR"),
        ("openai.my-deployment", "C", Reply(NO_TOOLS, status=400), "CRRRR"),
        ("openai.my-deployment", "C", Reply(status=404), "CRRRR"),
        ("openai.llama3", "R", Reply(status=500), "CCCC"),
        *[("openai.gpt-5", "R", Reply(status=n), "RCCCC") for n in (400, 403, 404, 405, 501)],
        ("openai.gpt-5", "R", Reply(raw=json.dumps(COMPLETION)), "RCCCC"),
    ],
)
def test_another_address_is_asked_by_the_api_that_it_has(bench, server, refused, refusal, taken):
    server.script = lambda r: refusal if routes(server)[-1] == refused else calling(GLOB)(r)

    async def twice(agent):
        return [await agent.run(bench.task()) for _ in range(2)]

    assert [(each.text, len(each.tool_calls)) for each in bench.using(twice)] == [("Done.", 1)] * 2
    assert routes(server) == taken


@pytest.mark.parametrize(
    ("of_responses", "of_chat", "kind", "said"),
    [
        (Reply(status=404), Reply(NO_TOOLS, status=400), "setup", "use /v1/responses"),
        (Reply(status=404), Reply("Slow down", status=429), "rate_limit", "Slow down"),
        (Reply("Busy", status=503), Reply(NO_TOOLS, status=400), "server", "Busy"),
        (Reply("Bad effort", status=400), Reply(status=404), "request", "Bad effort"),
    ],
)
def test_of_two_failures_the_real_one_is_told(bench, server, of_responses, of_chat, kind, said):
    in_turn(server, of_responses, of_chat)
    error = bench.error()
    assert (error.kind, said in str(error)) == (kind, True)
