"""The built-in agent against servers that fail, stray from the format, or lack a feature."""

import json
import socket

import pytest
from support.agent_bench import BODY, Bench, calling
from support.models.server import DUMMY_KEY, ModelServer, Reply
from support.streams import chunk, in_turn, stream

from skill_eval.agents.protocol import Usage

SCHEMA = {"type": "object", "properties": {"ok": {"type": "boolean"}}}
both_apis = pytest.mark.parametrize("model", ["sonnet", "openai.gpt-test"])
both_local_apis = pytest.mark.parametrize("model", ["anthropic.tiny", "generic.tiny"])


@pytest.fixture
def bench(model, model_environment, tmp_path, make_skill):
    return Bench("api", model, tmp_path, make_skill)


@pytest.fixture
def model():
    return "generic.tiny"


def block(index, start, *deltas):
    yield {"type": "content_block_start", "index": index, "content_block": start}
    for delta in deltas:
        yield {"type": "content_block_delta", "index": index, "delta": delta}


def opening(**usage):
    return {"type": "message_start", "message": {"content": [], "usage": usage}}


def closing(reason, **usage):
    return {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": usage}


@both_apis
@pytest.mark.parametrize(
    ("status", "body", "kind"),
    [
        (403, {"message": "Forbidden"}, "auth"),
        (429, {"details": {"error_code": "enforced_spend_limit_reached"}}, "auth"),
        (429, {"message": "You exceeded your quota", "code": "insufficient_quota"}, "auth"),
        (400, {"message": "Your credit balance is too low"}, "auth"),
        (400, [{"error": {"message": "API key not valid. Please pass a valid API key."}}], "auth"),
        (429, [{"error": {"message": "You exceeded your current quota"}}], "rate_limit"),
        (404, "model 'tiny' not found", "setup"),
        (400, {"message": "Too long", "code": "context_length_exceeded"}, "context"),
        (400, {"message": "input length and `max_tokens` exceed context limit: 9 > 8"}, "context"),
        (400, {"message": "The input token count (9) exceeds the maximum allowed (8)."}, "context"),
        (400, {"message": "request (9 tokens) exceeds the available context size"}, "context"),
        (400, {"message": "This model's maximum context length is 8 tokens."}, "context"),
        (500, "the input length exceeds the context length", "context"),
        (400, {"message": "Filtered", "code": "content_filter"}, "refusal"),
        (503, None, "server"),
    ],
)
def test_each_servers_words_for_a_failure(bench, server, status, body, kind):
    whole = body if isinstance(body, list) else {"error": body}
    server.script = lambda request: Reply(raw=json.dumps(whole), status=status)
    assert bench.error().kind == kind
    assert len({request.path for request in server.requests}) == len(server.requests)


@both_apis
@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({"Retry-After": "7"}, 7),
        ({"Retry-After": "7", "retry-after-ms": "250"}, 0.25),
        ({"Retry-After": "Wed, 21 Oct 2015 07:28:00 GMT"}, 0),
        ({"Retry-After": "nan"}, None),
        ({}, None),
    ],
)
def test_the_wait_that_a_server_asks_for(bench, server, headers, seconds):
    server.script = lambda request: Reply(status=429, headers=headers)
    assert bench.error().retry_after == seconds


@pytest.mark.parametrize("model", ["google.gemini-test"])
@pytest.mark.parametrize("is_list", [True, False])
@pytest.mark.parametrize(
    ("said", "period", "kind", "seconds"),
    [
        ("Over quota.", "PerMinute", "rate_limit", 34),
        ("Please retry in 34.5s.", "PerMinute", "rate_limit", 34.5),
        ("Please try again in 1m2s.", "PerMinute", "rate_limit", 62),
        ("Please retry in 900ms.", "PerDay", "auth", 34),
    ],
)
def test_geminis_wait_is_in_the_body(bench, server, is_list, said, period, kind, seconds):
    rpc, quota = "type.googleapis.com/google.rpc.", f"GenerateRequests{period}PerProject-FreeTier"
    details = [
        {"@type": f"{rpc}QuotaFailure", "violations": [{"quotaId": quota}]},
        {"@type": f"{rpc}RetryInfo", "retryDelay": "34s"},
    ]
    body = {"error": {"code": 429, "message": said, "details": details}}
    server.script = lambda _: Reply(raw=json.dumps([body] if is_list else body), status=429)
    error = bench.error()
    assert (error.kind, error.retry_after) == (kind, seconds)
    assert ("daily quota" in str(error)) == (kind == "auth")


@pytest.mark.parametrize(
    ("model", "begun", "spent"),
    [("sonnet", opening(input_tokens=50), Usage(50)), ("generic.x", chunk(content="Lo"), Usage())],
)
@pytest.mark.parametrize(
    ("said", "kind"), [("overloaded_error", "server"), ("rate_limit_error", "rate_limit")]
)
def test_an_error_in_the_middle_of_a_stream(bench, server, begun, spent, said, kind):
    failed = {"type": "error", "error": {"type": said, "message": "Busy"}}
    server.script = lambda request: stream(begun, failed)
    error = bench.error()
    assert (error.kind, error.usage) == (kind, spent)
    assert "Busy" in str(error)


@both_apis
def test_a_connection_that_breaks_during_the_reply(bench, server):
    server.script = lambda request: Reply("Low", cut=True, headers={"Content-Length": 100_000})
    assert bench.error().kind == "truncated"


@both_apis
@pytest.mark.parametrize("body", ["<html>Sign in</html>", "", "{}", "[1]", "data: {\n\n"])
def test_a_200_that_is_no_reply_is_no_answer(bench, server, body):
    server.script = lambda request: Reply(raw=body)
    assert bench.error().kind in ("server", "truncated")


@both_apis
def test_a_server_that_is_down_is_named_without_its_password(bench, monkeypatch):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unheard.getsockname()[1]}"
        for name in ("ANTHROPIC_BASE_URL", "OPENAI_API_BASE"):
            monkeypatch.setenv(name, f"http://me:letmein@{address}")
        error = bench.error()
    assert error.kind == "connection"
    assert address in str(error)
    assert "letmein" not in str(error)
    assert error.__context__ is None


@pytest.mark.parametrize(
    ("model", "whole"),
    [
        ("sonnet", {"type": "message", "content": [{"type": "text", "text": "Noon"}]}),
        ("generic.x", {"choices": [{"message": {"content": "Noon"}, "finish_reason": "stop"}]}),
    ],
)
def test_a_server_that_neither_streams_nor_counts(bench, server, whole):
    server.script = lambda request: Reply(raw=json.dumps({**whole, "stop_reason": "end_turn"}))
    done = bench.run()
    assert (done.text, done.usage, done.details) == ("Noon", Usage(), {"usage_missing": True})


@pytest.mark.parametrize("model", ["sonnet"])
def test_thinking_goes_back_unchanged_and_a_paused_reply_goes_on(bench, server):
    thought = block(
        0, {"type": "thinking"}, {"thinking": "H"}, {"thinking": "m"}, {"signature": "s"}
    )
    counts = {"input_tokens": 5, "cache_read_input_tokens": 7, "cache_creation_input_tokens": None}
    said = block(1, {"type": "text", "text": ""}, {"text": "At "})
    paused = stream(opening(**counts), *thought, *said, closing("pause_turn", output_tokens=3))
    in_turn(server, paused, Reply("noon.", tokens=(10, 1)))
    done = bench.run()
    assert (done.text, done.usage, done.turns) == ("At noon.", Usage(15, 4, 7), 2)
    assert server.requests[1].body["messages"][-1]["content"] == [
        {"type": "thinking", "thinking": "Hm", "signature": "s"},
        {"type": "text", "text": "At "},
    ]


@pytest.mark.parametrize("model", ["google.gemini-test"])
def test_geminis_calls_have_no_index_and_keep_their_signature(bench, server):
    signature = {"google": {"thought_signature": "c2ln"}}
    parts = [
        {"id": "a", "function": {"name": "Glob", "arguments": '{"pattern"'}},
        {"function": {"arguments": ': "*"}'}},
        {"extra_content": signature},
        {"id": "", "function": {"name": "Grep", "arguments": '{"pattern": "x"}'}},
    ]
    usage = {"prompt_tokens": 10, "completion_tokens": 2, "total_tokens": 30}
    usage["prompt_tokens_details"] = {"cached_tokens": 4}
    calls = stream(*(chunk(tool_calls=[part]) for part in parts), chunk("stop") | {"usage": usage})
    in_turn(server, calls, Reply("Done.", tokens=(1, 1)))
    done = bench.run()
    assert [(call.name, call.is_error) for call in done.tool_calls] == [
        ("Glob", False),
        ("Grep", False),
    ]
    assert done.usage == Usage(7, 21, 4)
    *_, sent, first, second = server.requests[1].body["messages"]
    assert sent["tool_calls"][0]["extra_content"] == signature
    assert [call["id"] for call in sent["tool_calls"]] == ["a", second["tool_call_id"]]
    assert first["tool_call_id"] == "a" != second["tool_call_id"] != ""


@both_apis
def test_the_model_is_told_of_arguments_that_are_not_json(bench, server, model):
    if model == "sonnet":
        use = block(0, {"type": "tool_use", "id": "a", "name": "Read"}, {"partial_json": "{oops"})
        broken = stream(opening(), *use, closing("tool_use"))
    else:
        call = {"index": 0, "id": "a", "function": {"name": "Read", "arguments": "{oops"}}
        broken = stream(chunk("tool_calls", tool_calls=[call]))
    in_turn(server, broken, "Sorry.")
    assert bench.run().tool_calls[0].is_error
    assert "not a valid JSON object" in server.requests[1].tool_results[0]
    assert "oops" not in json.dumps(server.requests[1].body)


@both_apis
def test_a_reply_that_runs_out_of_tokens_runs_no_tool(bench, server):
    half = [("Write", {"file_path": "half.txt", "content": "Lo"})]
    server.script = lambda request: Reply("Low", calls=half, stop="max_tokens")
    done = bench.run()
    assert (done.text, done.ending, done.tool_calls) == ("Low", "token_limit", ())


@pytest.mark.parametrize("key", ["reasoning", "reasoning_content"])
def test_thoughts_go_back_with_a_tools_result(bench, server, key):
    call = {"index": 0, "id": "a", "function": {"name": "Glob", "arguments": '{"pattern": "*"}'}}
    thinking = chunk(**{key: "H"}), chunk(**{key: "m"})
    in_turn(server, stream(*thinking, chunk("tool_calls", tool_calls=[call])), "Noon.")
    assert bench.run().text == "Noon."
    sent = server.requests[1].body["messages"][-2]
    assert {name: sent[name] for name in sent if "reasoning" in name} == {key: "Hm"}


def test_thoughts_are_no_part_of_the_answer(bench, server):
    server.script = lambda request: "<think>\nDawn?\n</think>\n\nNoon."
    assert bench.run().text == "Noon."


@pytest.mark.parametrize(
    ("model", "sent"),
    [
        ("opus.max", {"max_tokens": 99, "output_config": {"effort": "max"}}),
        ("openai.gpt-test.low", {"max_completion_tokens": 99, "reasoning_effort": "low"}),
        ("generic.tiny", {"max_tokens": 99}),
    ],
)
def test_the_limit_and_effort_in_each_providers_words(bench, server, sent):
    bench.run("Hello", tools=False, max_tokens=99)
    body = server.requests[0].body
    assert body["messages"] == [{"role": "user", "content": "Hello"}]
    common = ("model", "messages", "stream", "stream_options")
    assert {key: value for key, value in body.items() if key not in common} == sent


def twice(bench, **options):
    async def work(agent):
        return [await agent.run(bench.task(**options)) for _ in range(2)]

    return bench.using(work)


def refusing(key, message, status=400):
    return lambda request: Reply(message, status=status) if key in request.body else "Noon."


@pytest.mark.parametrize(
    ("key", "message", "calls"),
    [
        ("max_tokens", "Unsupported: 'max_tokens'. Use 'max_completion_tokens' instead.", 3),
        ("stream_options", "Unknown field: stream_options", 3),
        ("max_tokens", "'max_tokens' is too large: 8192. The maximum context length is 4096", 4),
    ],
)
def test_a_refused_parameter_is_left_out(bench, server, key, message, calls):
    server.script = refusing(key, message)
    assert [done.text for done in twice(bench)] == ["Noon."] * 2
    assert len(server.requests) == calls
    assert ("max_completion_tokens" in server.requests[-1].body) == ("instead" in message)


@both_apis
def test_a_schema_is_sent_until_it_is_refused(bench, server):
    server.script = lambda request: Reply("No such format", status=400) if request.schema else "{}"
    assert [done.text for done in twice(bench, tools=False, schema=SCHEMA)] == ["{}"] * 2
    assert [request.schema for request in server.requests] == [SCHEMA, None, None]
    assert json.dumps(SCHEMA) in server.requests[1].system


@both_local_apis
@pytest.mark.parametrize(
    ("status", "message"),
    [
        (400, "library/tiny does not support tools"),
        (400, '"auto" tool choice requires --enable-auto-tool-choice to be set'),
        (500, "tools param requires --jinja flag"),
    ],
)
def test_a_refusal_of_tools_is_remembered(bench, server, status, message):
    server.script = refusing("tools", message, status)
    assert [done.details for done in twice(bench)] == [{"without_tools": True}] * 2
    assert [bool(request.tools) for request in server.requests] == [True, False, False]


def test_tools_are_not_given_up_for_the_sake_of_an_effort(bench, server):
    server.script = refusing("tools", "Function tools with reasoning_effort are not supported")
    assert bench.error().kind == "request"


@both_local_apis
@pytest.mark.parametrize("native_tools", [True, False], ids=["dropped", "turned off"])
def test_a_model_without_tools_loads_a_skill_and_sees_small_files(bench, server, native_tools):
    (bench.workspace / "port.csv").write_text("Oban,12:04\n")
    (bench.workspace / "chart.png").write_bytes(b"\x89PNG" + bytes(50))
    (bench.workspace / "year.csv").write_text("Wick,01:00\n" * 5000)
    in_turn(server, "LOAD_SKILL: tides", "PERIWINKLE")
    done = bench.run(offered=(bench.skill(),), settings={"native_tools": native_tools})
    first, second = server.requests
    assert (done.text, done.activated, bool(first.tools)) == (
        "PERIWINKLE",
        ("tides",),
        native_tools,
    )
    assert "LOAD_SKILL: name" in first.system
    assert BODY in second.text
    assert "Oban,12:04" in first.prompt
    assert first.prompt.endswith("chart.png, year.csv")


@pytest.mark.parametrize(
    "said",
    ["tides", "I could say LOAD_SKILL: tides", "LOAD_SKILL: tides is wrong", "LOAD_SKILL: name"],
)
def test_only_the_exact_text_form_loads_a_skill(bench, server, said):
    server.script = lambda request: said
    done = bench.run(offered=(bench.skill(),))
    assert (done.text, done.activated, done.tool_calls) == (said, (), ())


@pytest.mark.parametrize("model", ["sonnet"])
def test_a_model_known_to_call_tools_is_left_to_read_files_itself(bench, server):
    (bench.workspace / "port.csv").write_text("Oban,12:04\n")
    bench.run(offered=(bench.skill(),))
    assert "port.csv" in server.requests[0].prompt
    assert "Oban" not in server.requests[0].text
    assert "LOAD_SKILL" not in server.requests[0].text


@both_apis
def test_a_loaded_skill_only_lengthens_the_system_prompt(bench, server):
    skill = bench.skill(body="Read ${CLAUDE_SKILL_DIR}/a.md", files={"a.md": "A"})
    bench.run(loaded=(skill,))
    bench.run()
    with_skill, without = server.requests
    assert with_skill.system.startswith(without.system)
    assert with_skill.system.endswith(f"Read {skill.path}/a.md")
    assert (with_skill.prompt, with_skill.body["tools"]) == (without.prompt, without.body["tools"])


def test_a_skill_is_loaded_though_the_model_rambles_on_after_asking(bench, server):
    server.script = lambda request: Reply("LOAD_SKILL: tides\nAnd so", stop="max_tokens")
    assert bench.run(offered=(bench.skill(),), stop_on_activation=True).activated == ("tides",)


@both_apis
def test_half_a_surrogate_pair_does_not_stop_a_prompt(bench, server):
    assert bench.run("Low \ud83c water").text == "OK"
    assert server.requests[0].prompt == "Low ? water"


def test_stopping_at_the_activation_spares_the_second_call(bench, server):
    server.script = calling(("Skill", {"skill": "tides"}))
    bench.run(offered=(bench.skill(),), stop_on_activation=True)
    assert len(server.requests) == 1


@pytest.mark.parametrize("model", ["sonnet", "openai.x", "google.x", "generic.x"])
def test_a_server_gets_no_other_providers_key_or_headers(bench, server, model, monkeypatch):
    provider = bench.model.provider
    for name in ("anthropic", "openai", "google"):
        monkeypatch.setenv(f"{name.upper()}_API_KEY", f"of-{name}-key")
        custom = f"X-Team: of-{name}-team\nauthorization: Bearer of-{name}-token"
        monkeypatch.setenv(f"{name.upper()}_CUSTOM_HEADERS", custom)
    for name in ("OPENAI_ORG_ID", "OPENAI_PROJECT_ID", "OPENAI_ADMIN_KEY"):
        monkeypatch.setenv(name, "of-openai-account")
    monkeypatch.delenv("GENERIC_API_KEY")
    bench.run()
    sent = str(server.requests[0].headers)
    owners = [name for name in ("anthropic", "openai", "google") if f"of-{name}" in sent]
    assert owners == ([] if provider == "generic" else [provider])


@both_apis
def test_a_redirect_takes_no_key_to_another_server(bench, server):
    with ModelServer() as other:
        server.script = lambda r: Reply(status=307, headers={"Location": other.url + r.path})
        bench.run()
    assert DUMMY_KEY not in str(other.requests[0].headers)
