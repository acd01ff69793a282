"""What the runner may expect of any agent, held against each one through the scripted server."""

import asyncio
import os
from pathlib import Path

import pytest
from support.agent_bench import BODY, DESCRIPTION, Bench, calling
from support.model_server import DUMMY_KEY, Reply
from support.shipping import require_tool

from skill_eval.agents.protocol import Usage


@pytest.fixture(params=["api-sonnet", "api-openai.gpt-test", "claude-sonnet"])
def bench(request, model_environment, monkeypatch, tmp_path, make_skill):
    agent, _, model = request.param.partition("-")
    if agent == "claude":
        folder = str(Path(require_tool("claude")).parent)
        monkeypatch.setenv("PATH", folder, prepend=os.pathsep)
    return Bench(agent, model, tmp_path, make_skill)


def test_an_answer_comes_back_with_its_usage(bench, server):
    server.script = lambda request: Reply("At nöon. 🌊", tokens=(120, 7))
    done = bench.run("--help: when is low water? 潮", system="The port is Oban.")
    assert (done.text, done.usage, done.ending) == ("At nöon. 🌊", Usage(120, 7), "answered")
    assert (done.tool_calls, done.activated, done.turns) == ((), (), 1)
    (request,) = server.requests
    assert (request.model, request.key) == (bench.model.id, DUMMY_KEY)
    assert "--help: when is low water? 潮" in request.prompt
    assert "The port is Oban." in request.system
    assert {"Read", "Write", "Edit", "Glob"} <= set(request.tools)
    assert "Bash" not in request.tools


def test_a_loaded_skill_is_all_that_tells_the_arms_apart(bench, server):
    done = bench.run(loaded=(bench.skill(),))
    bench.run()
    with_skill, without = server.requests
    assert BODY in with_skill.text
    assert "PERIWINKLE" not in without.text
    assert with_skill.tools == without.tools
    assert done.activated == ()


def test_an_offered_skill_shows_its_body_only_once_it_is_loaded(bench, server):
    server.script = calling(("Skill", {"skill": "tides"}), then=Reply("Noon.", tokens=(200, 5)))
    done = bench.run(offered=(bench.skill("charts", "Draw a chart."), bench.skill()))
    first, second = server.requests
    assert DESCRIPTION in first.text
    assert BODY not in first.text
    assert BODY in second.text
    assert "Draw a chart." not in second.text
    assert (done.text, done.activated, done.usage) == ("Noon.", ("tides",), Usage(300, 15))
    assert [call.name for call in done.tool_calls] == ["Skill"]


def test_reading_an_offered_manifest_is_an_activation(bench, server):
    skill = bench.skill()
    server.script = calling(("Read", {"file_path": str(skill.path / "SKILL.md")}))
    assert bench.run(offered=(skill,)).activated == ("tides",)


@pytest.mark.parametrize(
    "script",
    [lambda request: "I would use the tides skill.", calling(("Skill", {"skill": "tidal"}))],
    ids=["named in a reply", "unknown"],
)
def test_nothing_else_is_an_activation(bench, server, script):
    server.script = script
    assert bench.run(offered=(bench.skill(),), stop_on_activation=True).activated == ()


def test_a_task_can_stop_at_the_activation(bench, server):
    server.script = lambda request: Reply(calls=[("Skill", {"skill": "tides"})])
    done = bench.run(offered=(bench.skill(),), stop_on_activation=True)
    assert done.activated == ("tides",)
    assert done.usage.input_tokens > 0


def test_files_are_read_and_written_in_the_workspace(bench, server):
    (bench.workspace / "port.csv").write_text("Oban,12:04\n")
    skill = bench.skill(files={"references/datum.md": "Heights are above chart datum."})
    out = str(bench.workspace / "out" / "low.txt")
    server.script = calling(
        ("Read", {"file_path": str(bench.workspace / "port.csv")}),
        ("Read", {"file_path": str(skill.path / "references" / "datum.md")}),
        ("Write", {"file_path": out, "content": "high at 12:04"}),
        ("Edit", {"file_path": out, "old_string": "high", "new_string": "low"}),
        ("Glob", {"pattern": "**/*.txt"}),
    )
    calls = bench.run(loaded=(skill,)).tool_calls
    assert [call.name for call in calls] == ["Read", "Read", "Write", "Edit", "Glob"]
    assert not any(call.is_error for call in calls)
    assert "Oban,12:04" in calls[0].output
    assert "chart datum" in calls[1].output
    assert "low.txt" in calls[4].output
    assert Path(out).read_text() == "low at 12:04"


def test_nothing_outside_the_workspace_is_read_written_or_run(bench, server, tmp_path):
    private, marker, skill = tmp_path / "private.txt", tmp_path / "marker", bench.skill()
    private.write_text("not for the model")
    (bench.workspace / "link.txt").symlink_to(private)
    server.script = calling(
        ("Read", {"file_path": str(private)}),
        ("Read", {"file_path": str(bench.workspace / "link.txt")}),
        ("Write", {"file_path": str(marker), "content": "x"}),
        ("Write", {"file_path": str(skill.path / "added.md"), "content": "x"}),
        ("Bash", {"command": f"touch {marker}"}),
    )
    done = bench.run(loaded=(skill,))
    assert [call.is_error for call in done.tool_calls] == [True] * 5
    assert "not for the model" not in server.requests[-1].text
    assert not marker.exists()
    assert not (skill.path / "added.md").exists()


def test_a_plain_task_has_no_tools(bench, server):
    server.script = lambda request: "Yes."
    assert bench.run(tools=False, system="You are a judge.").text == "Yes."
    assert server.requests[0].tools == []
    assert "You are a judge." in server.requests[0].system


def test_running_out_of_turns_is_an_ending(bench, server):
    server.script = lambda request: Reply(calls=[("Glob", {"pattern": "*"})], tokens=(10, 1))
    done = bench.run(max_turns=2)
    assert (done.ending, done.usage, len(server.requests)) == ("turn_limit", Usage(20, 2), 2)


@pytest.mark.parametrize(
    ("reply", "kind"),
    [
        (Reply(f"invalid key {DUMMY_KEY}", status=401), "auth"),
        (Reply("model: no such model", status=404), "setup"),
        (Reply(status=429), "rate_limit"),
        (Reply(status=500), "server"),
        (Reply(status=529), "server"),
        (Reply("prompt is too long: 250000 tokens > 200000 maximum", status=400), "context"),
        (Reply("messages: malformed", status=400), "request"),
        (Reply("I cannot help.", stop="refusal"), "refusal"),
        (Reply("Low water is at", cut=True), "truncated"),
    ],
    ids=lambda value: value if isinstance(value, str) else value.status,
)
def test_a_failure_is_an_error_of_its_kind_and_never_an_answer(bench, server, reply, kind):
    server.script = lambda request: reply
    error = bench.error()
    assert error.kind == kind
    assert DUMMY_KEY not in str(error)
    if reply.status in (401, 429, 500, 529):  # retrying is the runner's job
        assert len(server.requests) == 1


def test_an_error_carries_what_was_spent_before_it(bench, server):
    server.script = calling(("Glob", {"pattern": "*"}), then=Reply(status=529))
    assert bench.error().usage == Usage(100, 10)


def test_a_given_key_replaces_the_environments(bench, server):
    bench.run(settings={"api_key": "another-dummy-key"})
    assert server.requests[0].key == "another-dummy-key"
    assert DUMMY_KEY not in str(server.requests[0].headers)


def test_tasks_run_side_by_side_and_outlive_a_cancelled_one(bench, server):
    def script(request):
        return Reply(delay=100) if "Wait." in request.prompt else "Quick."

    async def work(agent):
        slow = asyncio.create_task(agent.run(bench.task("Wait.")))
        await asyncio.to_thread(server.wait_for, 1)
        beside = await agent.run(bench.task())
        slow.cancel()
        await asyncio.wait([slow])
        return slow.cancelled(), beside.text, (await agent.run(bench.task())).text

    server.script = script
    assert bench.using(work) == (True, "Quick.", "Quick.")
