"""`optimize`: stopping, resuming, the budget and --write."""

import asyncio
import json
import os
import secrets
import signal
import subprocess
import sys
import threading

import pytest
from support.improving import (
    BODY,
    CRITERIA,
    HELPFUL,
    RULE,
    SIGNATURE,
    UNSAFE,
    Team,
    contents,
    harbour_skill,
    idle,
    part,
    prompts_in,
    report_of,
    role_of,
    sent_to,
    write_evals,
)
from support.models.server import Reply

from skill_eval import SkillEvalError
from skill_eval.agents.config import read_model_config
from skill_eval.evals.options import RunOptions, set_up
from skill_eval.evals.subject import open_subject
from skill_eval.improve.drafting import draft_scenarios
from skill_eval.improve.optimize import Goal, optimize, plan_optimize
from skill_eval.server.refusals import parse_object, validated
from skill_eval.server.workbench.choices import Choices, Wishes

pytestmark = pytest.mark.usefixtures("model_environment")

FLAGS = "--agent", "api", "-m", "haiku", "--cases", 1, "-o", "out"


@pytest.fixture
def team(server):
    server.script = Team()
    return server.script


@pytest.fixture
def skill(make_skill):
    """One check can never pass, so the rounds go on after the helpful edit."""
    checks = [f'contains "{SIGNATURE}"', 'contains "tide"']
    return write_evals(harbour_skill(make_skill), 15, checks)


def run(skill, *flags):
    return report_of("optimize", skill, *FLAGS, *flags)


def signalled_in_round_two(team, skill, number, *flags):
    reached, ordinary = threading.Event(), team.analyst

    def analyst(request):
        if part(request, "round") == "2" and not reached.is_set():
            reached.set()
            return Reply(delay=60)
        return ordinary(request)

    team.analyst = analyst
    command = [sys.executable, "-m", "skill_eval", "optimize", skill, *FLAGS, *flags]
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True) as process:
        assert reached.wait(100)
        process.send_signal(number)
        return process.communicate()[0], process.returncode


def test_a_killed_run_resumes_without_paying_twice(team, server, make_skill):
    skill = harbour_skill(make_skill)
    team.edits = [idle(1), HELPFUL]
    signalled_in_round_two(team, skill, signal.SIGKILL, "--cases", 15)
    paid = {each.text for each in server.requests[:-1] if role_of(each) != "judge"}
    server.requests.clear()
    report = run(skill, "--cases", 15, "--resume")
    assert [each["decision"] for each in report["rounds"]] == ["reverted", "kept"]
    assert (report["test"]["lift"]["value"], report["notes"]) == (0.5, [])
    assert role_of(server.requests[0]) == "analyst"
    assert not paid & {each.text for each in server.requests}


def test_a_stopped_run_saves_its_best_and_leaves_the_test_for_later(team, skill, tmp_path):
    before = contents(skill)
    printed, code = signalled_in_round_two(team, skill, signal.SIGTERM, "--write")
    assert code == 143
    assert "Unconfirmed: the run ended without a test result" in printed
    assert RULE in (tmp_path / "out/harbour-desk/SKILL.md").read_text()
    assert contents(skill) == before
    report = run(skill, "--resume", "--max-rounds", 2)
    assert (len(report["rounds"]), report["verdict"]) == (2, "proven_gain")


def test_no_edit_follows_the_test(team, server, skill):
    first = run(skill, "--max-rounds", 1)
    server.requests.clear()
    again = run(skill, "--max-rounds", 5, "--resume", "--write")
    assert (server.requests, again["rounds"], again["test"]) == ([], first["rounds"], first["test"])
    assert "test cases are spent" in again["notes"][0]
    assert RULE in (skill / "SKILL.md").read_text()


@pytest.mark.parametrize(
    ("flags", "name"), [(["-o", "out"], "scenarios.json"), ([], "harbour-desk/SKILL.md")]
)
def test_resuming_does_not_undo_edits_to_the_output(team, make_skill, tmp_path, flags, name):
    command = "optimize", harbour_skill(make_skill), "--cases", 1, *flags
    path = tmp_path / report_of(*command)["output"] / name
    path.write_text("Edited by hand.")
    with pytest.raises(SkillEvalError, match=f"{path.name} is not as this run left it"):
        report_of(*command, "--resume")
    assert path.read_text() == "Edited by hand."
    report_of(*command, "--resume", "--overwrite")
    (copy,) = tmp_path.glob(f".skill-eval/runs/*/replaced-1/{name}")
    assert copy.read_text() == "Edited by hand." != path.read_text()


def test_a_run_from_inside_the_skill_is_not_changed_by_its_own_files(
    team, server, skill, monkeypatch
):
    monkeypatch.chdir(skill)
    team.edits, command = [UNSAFE, HELPFUL], ("optimize", ".", "--cases", 1, "--max-rounds", 2)
    first = report_of(*command)
    server.requests.clear()
    assert (report_of(*command, "--resume")["output"], server.requests) == (first["output"], [])


def test_a_test_with_failed_trials_has_no_result_until_they_are_run(team, server, skill):
    ordinary, seen = team.executor, set()

    def executor(request):
        if sent_to(server, "mutator") and request.prompt not in seen and RULE in request.system:
            return Reply(status=400)
        seen.add(None if sent_to(server, "mutator") else request.prompt)
        return ordinary(request)

    team.executor = executor
    report = run(skill, "--max-rounds", 1, "--write")
    assert (report["test"], report["written"], report["exit"]) == (None, False, 2)
    team.executor, server.requests[:] = ordinary, []
    report = run(skill, "--resume")
    assert sorted(each.prompt for each in server.requests) == sorted(prompts_in(report, "test"))
    assert report["verdict"] == "proven_gain"


@pytest.fixture
def dollar_a_call(team, server, tmp_path):
    prices = "models:\n  prices:\n    haiku: {input: 1, output: 0}\n"
    (tmp_path / ".skilleval.yaml").write_text(prices)

    def priced(request):
        reply = team(request)
        return Reply(reply if isinstance(reply, str) else json.dumps(reply), tokens=(10**6, 1))

    server.script = priced


@pytest.mark.usefixtures("dollar_a_call")
def test_enough_of_the_budget_is_kept_for_the_test(server, skill):
    report = run(skill, "--max-cost", 60)
    assert (report["ended_by"], report["verdict"], report["exit"]) == ("max_cost", "proven_gain", 0)
    assert len(report["rounds"]) > 1
    assert report["total_cost"] == len(server.requests) <= 60


@pytest.mark.usefixtures("dollar_a_call")
def test_a_budget_with_no_room_for_the_test_says_so(server, skill, tmp_path):
    report = run(skill, "--max-cost", 22)
    assert (report["verdict"], report["exit"], len(server.requests)) == ("unconfirmed", 2, 22)
    assert "nothing is kept back for the test" in report["notes"][0]
    assert RULE in (tmp_path / "out/harbour-desk/SKILL.md").read_text()
    report = run(skill, "--max-cost", 60, "--resume")
    assert (report["ended_by"], report["verdict"], report["notes"]) == (
        "max_cost",
        "proven_gain",
        [],
    )


def test_write_keeps_every_other_byte_and_no_output_has_the_secret(team, server, skill, tmp_path):
    token, path = "ghp_" + secrets.token_hex(18), skill / "SKILL.md"
    text = path.read_text().replace("\n---", "\nallowed-tools: Read\n---", 1)
    data = f"\ufeff{text.rstrip()}\nToken: {token}\n".replace("\n", "\r\n").encode() + b"End.\n"
    path.write_bytes(data)
    path.chmod(0o640)
    team.edits = [{**HELPFUL, "find": BODY, "replace": f"{BODY}\n{RULE}"}]
    with pytest.raises(SkillEvalError, match="--force runs it"):
        run(skill, "--write", "--overwrite")
    assert run(skill, "--write", "--force", "--max-rounds", 1)["written"]
    assert path.read_bytes() == data.replace(BODY.encode(), f"{BODY}\r\n{RULE}".encode())
    assert path.stat().st_mode & 0o777 == 0o640
    holders = [name for name, data in contents(tmp_path).items() if token.encode() in data]
    assert sorted(holders) == ["harbour-desk/SKILL.md", "out/harbour-desk/SKILL.md"]
    assert not [each for each in sent_to(server, "analyst", "mutator") if token in each.text]


def test_write_refuses_a_file_that_changed_meanwhile(team, skill, tmp_path):
    team.mutator = lambda _: (skill / "SKILL.md").write_text("Edited by hand.") and HELPFUL
    report = run(skill, "--write", "--max-rounds", 1)
    assert (report["exit"], report["written"]) == (2, False)
    assert (skill / "SKILL.md").read_text() == "Edited by hand."
    assert RULE in (tmp_path / "out/SKILL.diff").read_text()


def test_a_skill_cannot_name_its_way_out_of_the_output_folder(team, skill, tmp_path):
    path = skill / "SKILL.md"
    path.write_text(path.read_text().replace("harbour-desk", "../escaped"))
    run(skill, "--max-rounds", 1)
    assert sorted(os.listdir(tmp_path)) == [".skill-eval", "harbour-desk", "out"]
    assert (tmp_path / "out/escaped/SKILL.md").is_file()


def edited(data):
    """A draft as the workbench reads one from a request."""
    wishes = validated(Wishes, parse_object(json.dumps(data), "The draft"))
    draft = Choices().updated(wishes, read_model_config(None, None)).draft
    draft.check()
    return draft


def test_a_caller_can_edit_a_draft_watch_the_rounds_and_stop(team, server, make_skill):
    events, key = [], "key-of-this-caller"

    async def work():
        stop = asyncio.Event()
        with open_subject(str(harbour_skill(make_skill))) as subject:
            setup = set_up(RunOptions(model="haiku", api_key=key, log_runs=False), None)
            draft = (await draft_scenarios(subject, setup)).to_dict()
            assert draft["criteria"] == CRITERIA
            draft["criteria"].append('contains "tide"')
            plan = plan_optimize(subject, setup, Goal(cases=8), edited(draft))

        def on_event(event):
            events.append(event)
            if getattr(event, "kept", False):
                stop.set()

        return await optimize(plan, on_event=on_event, stop=stop)

    result = asyncio.run(work())
    assert [type(each).__name__ for each in events] == ["OriginalScores", "Round", "OptimizeResult"]
    assert f"+{RULE}" in events[1].diff
    assert (result.ended_by, result.verdict) == ("stopped", "unconfirmed")
    assert RULE in result.best.manifest
    assert {each.key for each in server.requests} == {key}


@pytest.mark.parametrize(
    "data",
    [[], {"scenarios": ["A"]}, {"scenarios": [1], "criteria": ["B"]}, {"scenario": "A"}],
)
def test_a_draft_that_cannot_be_run_is_refused(data):
    with pytest.raises(SkillEvalError):
        edited(data)
