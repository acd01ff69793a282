"""`optimize`: a model that fails is an error, and a record shows what its run showed."""

import json

import pytest
from support.improving import (
    HELPFUL,
    RULE,
    SIGNATURE,
    Team,
    harbour_skill,
    on_held_out,
    part,
    question,
    report_of,
    run_in_process,
    sent_to,
)
from support.models.server import Reply

from skill_eval.evals.records.record import read_run
from skill_eval.improve.result import recorded_result

pytestmark = pytest.mark.usefixtures("model_environment")

REFUSED, CUT_OFF = Reply("bad input", status=400), Reply("At", stop="max_tokens")


@pytest.fixture
def team(server):
    server.script = Team()
    return server.script


@pytest.fixture
def optimize(make_skill):
    command = "optimize", harbour_skill(make_skill, cases=10), "-m", "haiku", "--cases", 1
    return lambda *flags: report_of(*command, *flags)


def failing(team, reply, when):
    ordinary = team.executor
    team.executor = lambda request: reply if when(request) else ordinary(request)


def decisions(report):
    return [each["decision"] for each in report["rounds"]]


@pytest.mark.parametrize(("reply", "cause"), [(REFUSED, "400: bad input"), (CUT_OFF, "cut off")])
def test_an_edit_that_cannot_be_measured_ends_the_run(team, server, optimize, reply, cause):
    failing(team, reply, lambda request: RULE in request.system)
    report = optimize()
    assert (report["status"], report["ended_by"], report["exit"]) == ("error", "failed", 2)
    assert (cause in report["error"], len(sent_to(server, "analyst"))) == (True, 1)

    server.script, server.requests[:] = Team(), []
    assert decisions(optimize("--resume")) == ["kept"]
    assert not sent_to(server, "analyst", "mutator")


def test_a_hung_model_is_not_waited_for_case_by_case(team, server, optimize):
    failing(team, REFUSED, lambda request: RULE in request.system)
    optimize("--runs", 4)
    team.executor = lambda _: Reply(delay=60)
    report = optimize("--runs", 4, "--resume", "--timeout", 0.05, "--jobs", 1)
    assert "timed out 4 times in a row" in report["error"]
    assert [each["kind"] for each in report["errors"]].count("timeout") == 4


def test_an_edit_that_spoils_an_answer_is_undecided_and_may_come_again(team, server, optimize):
    def executor(request):
        if RULE in request.system and len(sent_to(server, "mutator")) == 1:
            first.append(request.prompt)
            return CUT_OFF if request.prompt == first[0] else "No."
        return Team().executor(request)

    team.executor, team.edits, first = executor, [HELPFUL, HELPFUL], []
    report = optimize()
    assert (decisions(report), report["exit"]) == (["undecided", "kept"], 0)
    assert "1 of 3 trials failed: the answer was cut off" in report["rounds"][0]["why"]
    assert not part(sent_to(server, "mutator")[1], "edits_not_kept")


def test_rounds_with_no_usable_edit_are_an_error_and_are_played_again(team, server, optimize):
    team.mutator = lambda _: CUT_OFF
    report = optimize()
    assert (decisions(report), report["exit"]) == (["no_edit"] * 3, 2)
    assert "cut off. Raise --max-tokens." in report["error"]
    server.script = Team()
    assert decisions(optimize("--resume")) == ["kept"]


def test_an_original_is_not_faultless_by_the_cases_that_it_answers(team, optimize):
    team.executor = lambda r: SIGNATURE if r.prompt in map(question, range(0, 10, 2)) else REFUSED
    report = optimize()
    assert (report["exit"], report["baseline"]) == (2, None)
    assert "The original cannot be measured" in report["error"]


@pytest.mark.parametrize(
    ("reply", "cause", "calls"), [(REFUSED, "400", 2), (CUT_OFF, "No variation was written", 60)]
)
def test_variations_that_fail_end_the_run(team, server, optimize, reply, cause, calls):
    team.variations = lambda _: reply
    assert cause in optimize("--cases", 20, "--jobs", 1)["error"]
    assert len(server.requests) == calls


def test_a_failed_test_names_its_cause_and_its_version(team, server, make_skill):
    server.script = on_held_out(team, lambda r: REFUSED if RULE in r.system else None)
    done = run_in_process("optimize", harbour_skill(make_skill, cases=10), "--cases", 1)
    assert "has no result, as 4 of 8 trials failed" in done.stderr
    assert "400: bad input. --resume repeats only what failed." in done.stderr
    assert ("Failed: the run" in done.stdout, "the untested version" in done.stdout) == (True, True)
    listed = json.loads(run_in_process("runs", "--format", "json").stdout)["runs"]
    assert [(each["state"], each["failed"]) for each in listed] == [("stopped", True)]


def test_a_record_gives_its_run_s_result_even_without_its_splits(team, optimize, tmp_path):
    report = optimize("--cases", 20)
    (folder,) = tmp_path.glob(".skill-eval/runs/2*")
    shown = " ".join(run_in_process("runs", folder.name).stdout.split())
    assert ("+100 points" in shown, "Ask for a signature" in shown) == (True, True)
    run = read_run(folder)
    assert recorded_result(run).to_dict().items() <= report.items()
    del run.replies["splits"], run.replies["ending"]  # as the first release wrote it
    earlier = recorded_result(run).to_dict()
    assert [earlier[key] for key in ("test", "rounds")] == [report["test"], report["rounds"]]


def test_a_query_says_whether_it_fired(team, make_skill):
    skill = harbour_skill(make_skill)
    queries = [{"query": question(each), "should_trigger": each} for each in (True, False)]
    (skill.parent / "queries.json").write_text(json.dumps(queries))
    run_in_process("trigger", skill, "--queries", "queries.json", "--runs", 1)
    page = run_in_process("runs", "latest", "--format", "html").stdout
    for words in ("rightly did not fire", "wrongly did not fire"):
        assert f"skill offered: {words}" in page
