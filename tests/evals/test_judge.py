"""What the judge is shown, and which of its verdicts count."""

import json
from dataclasses import replace

import pytest
from support.models.server import Reply
from support.shipping import PATH, require_tool
from support.user import MARK, brief_of, cases, is_judging, verdicts

from skill_eval.agents.protocol import ToolCall, Transcript
from skill_eval.agents.staging import read_skill, stage
from skill_eval.evals.checks import Criterion, Work
from skill_eval.evals.checks.criterion import is_partial
from skill_eval.evals.runner.workspace import throwaway_workspace


@pytest.mark.parametrize("agent", ["api", "claude"])
def test_the_judge_sees_what_the_agent_did(user, server, agent):
    require_tool("claude") if agent == "claude" else None

    def script(request):
        if is_judging(request):
            has_run = "python3 -V" in json.dumps(brief_of(request).get("actions"))
            return verdicts(request, not has_run, evidence="python3 -V" * has_run)
        if MARK in request.text or request.tool_results:
            return "Done by hand."
        return Reply(calls=[("Bash", {"command": "python3 -V"})])

    server.script = script
    args = "functional", user.skill(cases(1, "The agent did not run Python"))
    _, result = user.json(*args, "--allow-shell", "--no-sandbox", agent=agent, PATH=PATH)
    rates = [result["runs"][0][arm]["pass_rate"] for arm in ("with_skill", "without_skill")]
    assert rates == [1, 0]
    for request in filter(is_judging, server.requests):
        assert not any(word in request.text for word in ("tides", "skill", MARK))


@pytest.fixture
def shown(make_skill):
    """The actions that a judge gets. In a call, SKILL and HERE stand for the two folders."""
    with throwaway_workspace({}) as workspace:
        staged = stage(read_skill(str(make_skill(name="tides"))), workspace.parent, "off").path

        def filled(text):
            return text.replace("SKILL/", f"{staged}/").replace("HERE/", f"{workspace}/")

        def actions(*calls):
            made = [replace(c, input=json.loads(filled(json.dumps(c.input)))) for c in calls]
            work = Work(Transcript("Done.", tool_calls=tuple(made)), workspace)
            return Criterion("").actions(work, folders=["tides"])

        yield actions


def bash(command, output=""):
    return ToolCall("Bash", {"command": command}, output)


@pytest.mark.parametrize(
    "call",
    [
        ToolCall("Skill", {"skill": "tides"}, "Launching tides"),
        ToolCall("Read", {"file_path": "SKILL/SKILL.md"}, MARK),
        ToolCall("Read", {"file_path": "../tides/notes.md"}, MARK),
        ToolCall("Read", {"file_path": "/tmp/home/.claude/skills/tides/a.md"}, MARK),
        ToolCall("Glob", {"pattern": "*", "path": "SKILL/"}, "SKILL.md"),
        bash("cat ../tides/notes.md", MARK),
        bash("sed -n '1,80p' SKILL/SKILL.md", MARK),
        bash("cd SKILL/ && cat SKILL.md 2>/dev/null | head -9", MARK),
        bash("ls -la $CLAUDE_SKILL_DIR", "SKILL.md"),
    ],
)
def test_reading_the_skill_would_give_the_arm_away(shown, call):
    assert shown(call) == ()


@pytest.mark.parametrize(
    ("call", "seen"),
    [
        (bash("python SKILL/scripts/ebb.py", "06:10"), "python scripts/ebb.py"),
        (bash("python SKILL/scripts/ebb.py", "06:10"), "06:10"),
        (bash("cd ../tides && python ebb.py"), "cd . && python ebb.py"),
        (bash("true\nSKILL/ebb.py"), "ebb.py"),
        (bash("cat SKILL/ebb.py | python"), "| python"),
        (bash("cat SKILL/SKILL.md; rm out.txt", MARK), "rm out.txt"),
        (bash("cat SKILL/a.txt > out.txt"), "> out.txt"),
        (bash("sed -n 1p SKILL/a.txt -i out.txt", MARK), "-i out.txt"),
        (bash("awk 1 SKILL/SKILL.md", MARK), "awk 1"),
        (ToolCall("Read", {"file_path": "../../etc/passwd"}, "No.", True), "../../etc/passwd"),
        (ToolCall("Read", {"file_path": "HERE/skills/new/a.md"}), ": skills/new/a.md"),
        (ToolCall("Write", {"file_path": "a", "content": "See ../tides/a.md"}), "See a.md"),
    ],
)
def test_all_else_is_shown_without_the_skills_name_or_text(shown, call, seen):
    (action,) = shown(call)
    assert seen in action
    assert not any(word in action for word in ("tides", "skill-eval", MARK))


def test_no_call_is_lost_among_many_long_ones(shown):
    write = ToolCall("Write", {"file_path": "a.txt", "content": "x" * 50_000}, "y" * 50_000)
    actions = shown(*[write] * 60, bash("python ebb.py"), *[write] * 60)
    assert (len(actions), "python ebb.py" in actions[60]) == (121, True)
    assert sum(map(len, actions)) < 50_000
    assert is_partial(actions[0])


def judging(*quotes):
    """A judge that passes everything, with the next quote each time that it is asked again."""

    def script(request):
        if is_judging(request):
            quote = quotes[-1 if "could not be used" in request.prompt else 0]
            return verdicts(request, True, evidence=quote)
        write = "Write", {"file_path": "out.txt", "content": "Slack **water** at\nfive"}
        return "I do not know ✗" if request.tool_results else Reply(calls=[write])

    return script


@pytest.mark.parametrize("quote", ["High tide is at noon", "I do not … at noon", "✓"])
def test_a_quote_that_is_not_in_the_work_is_asked_for_again_and_then_an_error(user, server, quote):
    server.script = judging(quote)
    code, result = user.json("functional", user.skill(cases(1, "Names a time")))
    assert (code, result["lift"], sum(map(is_judging, server.requests))) == (2, None, 2 * 3)
    assert [each["kind"] for each in result["errors"]] == ["judge"] * 2
    assert "is not in the answer" in result["errors"][0]["message"]


@pytest.mark.parametrize(
    ("quotes", "asked"),
    [
        (["Invented", "do not know"], 2),
        (["slack water at five"], 1),
        (["Write(file_path: out.txt"], 1),
        (["at five\nI do not know"], 1),
        (['"I do not know" and "Slack water"'], 1),
        (["✗"], 1),
        ([""], 1),
    ],
)
def test_a_quote_from_the_answer_a_file_or_an_action_counts(user, server, quotes, asked):
    server.script = judging(*quotes)
    code, _ = user.json("functional", user.skill(cases(1, "Names a time")))
    assert (code, sum(map(is_judging, server.requests))) == (0, 2 * asked)
