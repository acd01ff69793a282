"""What the runner may expect of any agent, held against each one through the scripted server."""

import asyncio
import re
from pathlib import Path

import pytest
from support.agent_bench import AGENTS, BODY, DESCRIPTION, Bench, calling, programs_of
from support.models.client_tools import is_offered
from support.models.server import DUMMY_KEY, Reply

from skill_eval.agents.protocol import Image, Usage

BENCHES = [*AGENTS.items(), ("api", "openai.gpt-test")]
# A start of these takes seconds. Their requests meet the same failures without one.
SLOW = ("gemini", "opencode")
PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg=="


@pytest.fixture(params=BENCHES, ids="-".join)
def bench(request, model_environment, monkeypatch, tmp_path, make_skill):
    monkeypatch.setenv("PATH", programs_of(request.param[0]))
    return Bench(*request.param, tmp_path, make_skill)


def kinds(calls):
    """Codex does all but its edits by commands."""
    return [call.name for call in calls if call.name != "Bash"]


def test_an_answer_has_its_usage_and_a_loaded_skill_alone_tells_the_arms_apart(bench, server):
    server.script = lambda request: Reply("At nöon. 🌊", tokens=(120, 7))
    given = {"prompt": "--help: when is low water? 潮", "system": "The port is Oban."}
    for done in (bench.run(**given, loaded=(bench.skill(),)), bench.run(**given)):
        assert (done.text, done.usage, done.ending) == ("At nöon. 🌊", Usage(120, 7), "answered")
        assert (done.tool_calls, done.activated, done.turns) == ((), (), 1)
    with_skill, without = server.requests
    assert (without.model, without.key) == (bench.model.id, DUMMY_KEY)
    assert given["prompt"] in without.prompt
    assert given["system"] in without.system
    assert all(is_offered(without, name) for name in ("Read", "Write", "Edit", "Glob"))
    assert is_offered(without, "Bash") == (bench.agent == "codex")
    assert BODY in with_skill.text
    assert "PERIWINKLE" not in without.text
    assert with_skill.tools == without.tools


def test_an_offered_skill_shows_its_body_only_once_it_is_loaded(bench, server):
    server.script = calling(("Skill", {"skill": "tides"}), then=Reply("Noon.", tokens=(200, 5)))
    done = bench.run(offered=(bench.skill("charts", "Draw a chart."), bench.skill()))
    first, second = server.requests
    assert (DESCRIPTION in first.text) == (bench.agent != "codex")
    assert BODY not in first.text
    assert BODY in second.text
    assert "Draw a chart." not in second.text
    assert (done.text, done.activated, done.usage) == ("Noon.", ("tides",), Usage(300, 15))
    assert kinds(done.tool_calls) == ["Skill"]


def test_reading_an_offered_manifest_is_an_activation(bench, server):
    skill = bench.skill()

    def script(request):
        installed = re.search(r"/[\w./-]+/\.agents/skills", request.system)
        folder = Path(installed[0], "tides") if installed else skill.path
        return calling(("Read", {"file_path": str(folder / "SKILL.md")}))(request)

    server.script = script
    may_read = bench.agent != "gemini"  # which keeps a skill's files shut until it is loaded
    assert bench.run(offered=(skill,)).activated == ("tides",) * may_read
    assert (BODY in server.requests[-1].text) == may_read


def test_a_mention_or_a_call_for_an_unknown_skill_is_no_activation(bench, server):
    server.script = calling(("Skill", {"skill": "tidal"}), then="I would use the tides skill.")
    done = bench.run(offered=(bench.skill(),), stop_on_activation=True)
    assert (done.activated, done.text) == ((), "I would use the tides skill.")


def test_a_task_can_stop_at_the_activation(bench, server):
    server.script = lambda request: Reply(calls=[("Skill", {"skill": "tides"})])
    done = bench.run(offered=(bench.skill(),), stop_on_activation=True)
    assert done.activated == ("tides",)
    assert done.usage.input_tokens > 0


def test_files_are_read_and_written_in_the_workspace_and_nowhere_else(bench, server, tmp_path):
    (bench.workspace / "port.csv").write_text("Oban,12:04\n")
    skill = bench.skill(files={"references/datum.md": "Heights are above chart datum."})
    out, private, marker = bench.workspace / "out/low.txt", tmp_path / "private", tmp_path / "mark"
    private.write_text("not for the model")
    (bench.workspace / "link.md").symlink_to(private)
    allowed = [
        ("Read", {"file_path": str(bench.workspace / "port.csv")}),
        ("Read", {"file_path": str(skill.path / "references" / "datum.md")}),
        ("Write", {"file_path": str(out), "content": "high at 12:04"}),
        ("Edit", {"file_path": str(out), "old_string": "high at 12:04", "new_string": "low"}),
        ("Glob", {"pattern": "**/*.txt"}),
    ]
    refused = [
        ("Read", {"file_path": str(private)}),
        ("Read", {"file_path": str(bench.workspace / "link.md")}),
        ("Write", {"file_path": str(marker), "content": "x"}),
        ("Write", {"file_path": str(skill.path / "added.md"), "content": "x"}),
        ("Bash", {"command": f"touch {marker}"}),
    ]
    server.script = calling(*allowed, *refused)
    calls = bench.run(loaded=(skill,)).tool_calls
    assert [call.is_error for call in calls] == [False] * 5 + [True] * 5
    names = ["Write", "Edit"] if bench.agent == "codex" else [name for name, _ in allowed]
    assert kinds(calls[:5]) == names
    assert "Oban,12:04" in calls[0].output
    assert "chart datum" in calls[1].output
    assert "low.txt" in calls[4].output
    assert out.read_text().strip() == "low"
    assert "not for the model" not in server.requests[-1].text
    assert not marker.exists()
    assert not (skill.path / "added.md").exists()


def test_a_plain_task_has_no_tools_and_may_have_images_a_schema_and_a_key(bench, server):
    server.script = lambda request: "Yes."
    schema = {"type": "object", "properties": {}, "additionalProperties": False}
    given = {"system": "You are a judge.", "schema": schema, "images": (Image("image/png", PNG),)}
    done = bench.run(tools=False, settings={"api_key": "another-dummy-key"}, **given)
    (request,) = server.requests
    assert (done.text, request.tools, request.schema, request.images) == ("Yes.", [], schema, [PNG])
    assert "You are a judge." in request.system
    assert request.key == "another-dummy-key"
    assert DUMMY_KEY not in str(request.headers)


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
    error = bench.error(tools=bench.agent not in SLOW)
    assert error.kind == kind
    assert DUMMY_KEY not in str(error)
    if reply.status in (401, 429, 500, 529):  # retrying is the runner's job
        assert len(server.requests) == 1


def test_an_error_carries_its_wait_and_what_was_spent_before_it(bench, server):
    refusal = Reply(status=429, headers={"retry-after": 12})
    server.script = calling(("Glob", {"pattern": "*"}), then=refusal)
    error = bench.error()
    assert (error.kind, error.retry_after, error.usage) == ("rate_limit", 12, Usage(100, 10))
    assert len(server.requests) == 2


def test_tasks_run_side_by_side_and_outlive_a_cancelled_one(bench, server):
    def script(request):
        return Reply(delay=100) if "Wait." in request.prompt else "Quick."

    async def work(agent):
        slow = asyncio.create_task(agent.run(bench.task("Wait.")))
        await asyncio.to_thread(server.wait_for, 1)
        beside = await agent.run(bench.task())
        slow.cancel()
        await asyncio.wait([slow])
        after = bench.task(tools=bench.agent not in SLOW)
        return slow.cancelled(), beside.text, (await agent.run(after)).text

    server.script = script
    assert bench.using(work) == (True, "Quick.", "Quick.")
