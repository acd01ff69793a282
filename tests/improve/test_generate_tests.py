"""`init --generate` and `--generate-tests`."""

import json

import pytest
from support.improving import (
    RULE,
    Team,
    contents,
    harbour_skill,
    question,
    report_of,
    run_in_process,
    sent_to,
)
from support.models.server import Reply
from support.shipping import RUNS_A_DOWNLOAD

from skill_eval import SkillEvalError
from skill_eval.evals.suites import read_cases, read_queries

pytestmark = pytest.mark.usefixtures("model_environment")


@pytest.fixture(autouse=True)
def team(server):
    server.script = Team()
    return server.script


def test_init_drafts_cases_and_near_misses(server, make_skill):
    skill = harbour_skill(make_skill)
    done = run_in_process("init", skill, "--generate", "-m", "generic.drafter")
    assert "10 cases" in done.stdout
    assert len(read_cases(str(skill)).cases) == 10
    queries = read_queries(str(skill)).queries
    assert ["moored" in each.text for each in queries] == [True] * 8 + [False] * 8
    assert [each.should_trigger for each in queries] == [True] * 8 + [False] * 8
    assert {each.model for each in server.requests} == {"drafter"}


def test_init_keeps_tests_in_any_format_unless_forced(server, make_skill):
    skill = harbour_skill(make_skill)
    tests = [{"input": "Where?", "expected": {"contains": "berth"}}]
    (skill / "skill_meta.json").write_text(json.dumps({"tests": tests}))
    assert "Kept" in run_in_process("init", skill, "--generate").stdout
    assert (sent_to(server, "cases"), (skill / "evals/evals.json").exists()) == ([], False)

    before, server.requests[:] = contents(skill), []
    run_in_process("init", skill, "--generate")
    assert (contents(skill), server.requests) == (before, [])
    (skill / "evals/eval_queries.json").write_text("Broken")
    run_in_process("init", skill, "--generate", "--overwrite")
    assert (len(read_cases(str(skill)).cases), len(read_queries(str(skill)).queries)) == (10, 16)


def test_init_overwrites_without_admitting_a_critical_skill(team, make_skill):
    skill = harbour_skill(make_skill, cases=1)
    run_in_process("init", skill, "--generate", "--overwrite")
    assert len(read_cases(str(skill)).cases) == 10
    harbour_skill(make_skill, body=RUNS_A_DOWNLOAD)
    with pytest.raises(SkillEvalError, match="critical security finding"):
        run_in_process("init", skill, "--generate", "--overwrite")


def test_init_saves_the_cases_even_if_the_queries_fail(team, make_skill):
    skill, team.queries = harbour_skill(make_skill), lambda _: Reply(status=401)
    assert run_in_process("init", skill, "--generate").exit_code == 2
    assert sorted(contents(skill)) == ["SKILL.md", "evals/evals.json"]


def test_init_says_if_there_are_no_near_misses(team, make_skill):
    team.misses = lambda _: {"requests": []}
    assert "of one class" in run_in_process("init", harbour_skill(make_skill), "--generate").stdout


def test_init_refuses_model_flags_without_generate(make_skill):
    with pytest.raises(SkillEvalError, match="--model has no effect without --generate"):
        run_in_process("init", harbour_skill(make_skill), "-m", "haiku")


def test_checks_that_could_not_be_read_back_are_left_out(team, make_skill):
    cases = [
        {"request": "Where is the ferry?", "checks": ["matches regex /(/", "contains a berth"]},
        {"request": "where is the Ferry", "checks": ["A repeat"]},
        {"request": "When is high water?", "checks": ['contains ""']},
    ]
    skill, team.cases = harbour_skill(make_skill), lambda _: {"cases": cases}
    run_in_process("init", skill, "--generate")
    (case,) = read_cases(str(skill)).cases
    assert [(check.kind, check.text) for check in case.checks] == [
        ("criterion", "contains a berth")
    ]


def test_a_model_that_never_ends_a_list_is_asked_for_one_at_a_time(team, server, make_skill):
    def script(request):
        fields = request.schema and request.schema["properties"]
        if fields and {"cases", "requests", "scenarios"} & set(fields):
            return Reply('{"cases": [', stop="max_tokens")
        if fields and {"request", "scenario"} & set(fields):
            return {
                **dict.fromkeys(fields, "It is signed"),
                next(iter(fields)): question(request.text),
            }
        return team(request)

    server.script, skill = script, harbour_skill(make_skill)
    assert len(report_of("optimize", skill, "--cases", 3)["cases"]) == 3
    run_in_process("init", skill, "--generate")
    assert (len(read_cases(str(skill)).cases), len(read_queries(str(skill)).queries)) == (10, 16)


@pytest.mark.parametrize("command", ["functional", "benchmark"])
def test_missing_tests_are_drafted_once_and_not_on_a_dry_run(server, make_skill, command):
    skill = harbour_skill(make_skill, body=RULE)
    flags = command, skill, "--generate-tests", "-m", "haiku", "--runs", 1
    assert report_of(*flags, "--dry-run")["dry_run"]
    assert (server.requests, list(contents(skill))) == ([], ["SKILL.md"])
    for _ in range(2):
        assert report_of(*flags)["exit"] == 0
    assert (len(sent_to(server, "cases")), len(read_cases(str(skill)).cases)) == (1, 10)


def test_drafting_and_running_share_one_budget(team, server, make_skill, tmp_path):
    (tmp_path / ".skilleval.yaml").write_text("models: {prices: {haiku: {input: 1, output: 0}}}")
    server.script = lambda request: Reply(json.dumps(team(request)), tokens=(10**6, 1))
    flags = "--generate-tests", "-m", "haiku", "--max-cost", 5
    assert report_of("functional", harbour_skill(make_skill), *flags)["exit"] == 2
    assert len(server.requests) == 5
