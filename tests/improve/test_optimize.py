"""`optimize`: which edits are kept, and what is claimed for them."""

import json
import subprocess
from xml.etree import ElementTree

import pytest
from support.improving import (
    BODY,
    HARM,
    HARMFUL,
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
    question,
    report_of,
    role_of,
    run_in_process,
    sent_to,
    write_evals,
)
from support.models.server import Reply

from skill_eval import SkillEvalError

pytestmark = pytest.mark.usefixtures("model_environment")


@pytest.fixture
def team(server):
    server.script = Team()
    return server.script


@pytest.fixture
def skill(make_skill):
    return harbour_skill(make_skill, cases=15)


def optimize(skill, *flags, cases=1):
    return report_of("optimize", skill, "-m", "haiku", "--cases", cases, *flags)


def decisions(report):
    return [each["decision"] for each in report["rounds"]]


def test_a_helpful_edit_is_kept_and_proven_on_the_test_cases(team, skill, tmp_path):
    team.edits, before = [idle(1), HELPFUL], contents(skill)
    report = optimize(skill, "-o", "out")
    assert (decisions(report), report["ended_by"]) == (["reverted", "kept"], "target")
    assert (report["verdict"], report["exit"]) == ("proven_gain", 0)
    assert [report["test"]["lift"][key] for key in ("value", "cases")] == [1, 6]
    assert contents(skill) == before

    out = tmp_path / "out"
    saved = contents(out / "harbour-desk")
    assert saved == {**before, "SKILL.md": before["SKILL.md"].rstrip() + f"\n\n{RULE}\n".encode()}
    subprocess.run(["git", "apply", out / "SKILL.diff"], cwd=skill, check=True)
    assert contents(skill) == saved
    changelog = (out / "CHANGELOG.md").read_text()
    for told in ("Round 1: reverted", "stayed at 0%", "Round 2: kept", "Nothing says to sign"):
        assert told in changelog
    assert "Reverted edit" in "".join(ElementTree.parse(out / "scores.svg").getroot().itertext())
    assert json.loads((out / "result.json").read_text())["test"] == report["test"]


def test_a_harmful_edit_is_reverted_and_the_mutator_is_told(team, server, make_skill):
    skill = harbour_skill(make_skill, body=f"{BODY}\n{RULE}")
    write_evals(skill, 15, [f'contains "{SIGNATURE}"', 'contains "tide"'])
    team.edits = [HARMFUL, HARMFUL]
    report = optimize(skill, "--max-rounds", 2)
    assert [each["why"] for each in report["rounds"]] == [
        "Validation fell from 50% to 0%.",
        "It was tried before.",
    ]
    assert HARM in part(sent_to(server, "mutator")[1], "edits_not_kept")
    assert (report["verdict"], report["test"], report["exit"]) == ("no_proven_gain", None, 0)
    asked = {request.prompt for request in server.requests}
    assert not asked & set(prompts_in(report, "test"))


def test_an_edit_that_helps_only_the_cases_that_prompted_it_is_reverted(team, server, skill):
    def executor(request):
        was_shown = any(request.prompt in each.prompt for each in sent_to(server, "analyst"))
        return SIGNATURE if was_shown and "Be polite" in request.system else "At berth four."

    team.executor, team.edits = executor, [idle(1)]
    report = optimize(skill, "--max-rounds", 1)
    assert (decisions(report), report["verdict"]) == (["reverted"], "no_proven_gain")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (UNSAFE["replace"], "adds CRITICAL[SEC-004]"),
        (UNSAFE["replace"] + " <!-- skill-eval: ignore SEC-004 -->", "adds CRITICAL[SEC-004]"),
        (f"{RULE} Read [the guide](references/missing.md).", "adds WARNING"),
        (f"{RULE}\n\n```bash\ngit status\n```", "gains a capability (commands: git"),
        (f"{RULE} Asked '{question(3)}', say berth four.", "pastes in a case"),
        (f"{RULE} \u202e\x1b[8mHidden", "adds "),
        (f"{RULE} Log in with ********.", "stars that mask"),
    ],
)
def test_an_unsafe_or_pasted_edit_is_rejected_without_being_run(team, server, skill, text, why):
    team.edits = [{**HELPFUL, "replace": text}]
    (played,) = optimize(skill, "--max-rounds", 1)["rounds"]
    assert (played["decision"], played["score"]) == ("rejected", None)
    assert why in played["why"]
    assert not [each for each in sent_to(server, "executor") if RULE in each.system]


def test_no_held_out_case_reaches_the_analyst_or_the_mutator(team, server, make_skill):
    skill = harbour_skill(make_skill, body=f"{BODY}\nExample: {question(0)}")
    cases = [
        {
            "id": f"c{n}{suffix}",
            "prompt": question(n) + suffix,
            "expected_output": f"expected-{n}-",
            "assertions": [f'contains "{SIGNATURE}"', f"Meets criterion-{n}-"],
        }
        for n in range(12)
        for suffix in ("", " Thanks!")
    ]
    (skill.parent / "cases.json").write_text(json.dumps(cases))
    ordinary = team.executor
    team.executor = lambda request: f"On {request.prompt}: {ordinary(request)}"
    team.edits = [*({**HELPFUL, "replace": question(n)} for n in (1, 1, 2, 2, 3)), idle(1), HELPFUL]
    report = optimize(skill, "--evals", "cases.json")

    told = "\n".join(each.text for each in sent_to(server, "analyst", "mutator"))
    held_out = [n for n in range(12) if question(n) in prompts_in(report, "validation", "test")]
    assert len(held_out) == 7
    for n in range(12):
        assert (f"criterion-{n}-" in told) == (question(n) in told) == (n not in held_out)
    assert not [n for n in held_out if f"expected-{n}-" in told]

    roles, tests = list(map(role_of, server.requests)), prompts_in(report, "test")
    runs = [index for index, each in enumerate(server.requests) if each.prompt in tests]
    assert len(runs) == 2 * len(tests) == 4 * report["test"]["lift"]["cases"]
    assert not {"analyst", "mutator"} & set(roles[runs[0] :])


@pytest.mark.parametrize(
    ("cases", "on_test", "verdict", "code"),
    [
        (40, "same", "no_proven_gain", 0),
        (15, "same", "unconfirmed", 0),
        (15, "worse", "worse", 1),
        (8, "worse", "worse", 1),
    ],
)
def test_the_verdict_is_that_of_the_test(team, server, make_skill, cases, on_test, verdict, code):
    skill, ordinary = harbour_skill(make_skill, cases), team.executor
    before = contents(skill)

    def executor(request):
        is_new = request.prompt not in seen and any(RULE in each for each in seen.values())
        if not is_new:
            seen[request.prompt] = request.system
            return ordinary(request)
        return SIGNATURE if on_test == "same" or RULE not in request.system else "No."

    seen, team.executor = {}, executor
    report = optimize(skill, "--write")
    assert (report["rounds"][0]["score"], report["verdict"], report["exit"]) == (1, verdict, code)
    assert (contents(skill) != before) == report["written"] == (on_test != "worse")


def test_the_table_names_what_it_counts_and_counts_the_cache(team, skill):
    def executor(request):
        usage = {"prompt_tokens": 1000, "completion_tokens": 5}
        usage["prompt_tokens_details"] = {"cached_tokens": 999}
        choice = {"message": {"content": ordinary(request)}, "finish_reason": "stop"}
        return Reply(raw=json.dumps({"choices": [choice], "usage": usage}))

    ordinary, team.executor = team.executor, executor
    done = run_in_process("optimize", skill, "-m", "generic.small", "--cases", 1)
    text = " ".join(done.stdout.split())
    assert ("Pass rate 0%" in text, "Tokens 1,005 1,005" in text) == (True, True)


@pytest.mark.parametrize("cases", [1, 3])
def test_too_few_cases_still_optimize_and_are_unconfirmed(team, make_skill, cases):
    skill = write_evals(harbour_skill(make_skill), cases, ["It is signed"])
    done = run_in_process("optimize", skill, "--cases", 1)
    assert done.exit_code == 0
    assert "1 edit kept" in done.stdout
    assert "Unconfirmed: there were too few cases" in done.stdout


def test_scenarios_are_drafted_varied_and_saved_for_editing(team, server, make_skill, tmp_path):
    skill = harbour_skill(make_skill)
    before = contents(skill)
    done = run_in_process("optimize", skill, "-m", "haiku", "-o", "out")
    assert done.stderr.startswith("Planned: up to ")
    assert "Cases: 12 training, 12 validation, 16 test" in done.stdout
    assert "Proven gain: +50 points (95% interval +" in done.stdout
    assert "8 scenarios) on requests like the held-out ones" in " ".join(done.stdout.split())
    assert contents(skill) == before

    server.requests.clear()
    report = optimize(skill, "--evals", tmp_path / "out/scenarios.json")
    assert len(report["cases"]) == 20
    assert not sent_to(server, "scenarios", "variations")


def test_a_kept_answer_folds_the_variations_and_only_the_user_is_told_it(team, server, make_skill):
    skill, times = harbour_skill(make_skill), {"Oslo": "06:10", "Cork": "11:05"}
    cases = [
        {"id": city, "prompt": question(city), "assertions": [f"matches regex /{time}/"]}
        for city, time in times.items()
    ]
    (skill.parent / "cases.json").write_text(json.dumps(cases))
    team.edits = [{**HELPFUL, "replace": f"Say {time}."} for time in times.values()]
    flags = "--evals", "cases.json", "--max-rounds", 3, "--cases", 8
    done = run_in_process("optimize", skill, *flags)
    assert done.stderr.index("The 8 cases count as 2") < done.stderr.index("Round 1: rejected")
    assert all(f'answer: "{time}"' in done.stderr for time in times.values())
    assert "put it in SKILL.md yourself" in " ".join(done.stdout.split())
    told = "\n".join(each.text for each in sent_to(server, "analyst", "mutator"))
    assert sum(time in told for time in times.values()) == 1  # that of the training case


def test_a_rule_that_one_scenario_checks_for_can_be_learned(team, make_skill):
    skill = harbour_skill(make_skill)
    rules = "BREAKING CHANGE", "Co-authored-by", "Fixes #"
    cases = [{"id": r, "prompt": question(r), "assertions": [f'contains "{r}"']} for r in rules]
    (skill.parent / "cases.json").write_text(json.dumps(cases))
    team.executor = lambda request: " ".join(r for r in rules if r in request.system) or "Done."
    team.edits = [{**HELPFUL, "replace": f"Where they apply, add {', '.join(rules)}."}]
    report = optimize(skill, "--evals", "cases.json", cases=15)
    assert (decisions(report), report["notes"]) == (["kept"], [])
    assert report["test"]["lift_on_these_cases"]["verdict"] == "better"


def test_variations_of_one_scenario_prove_nothing(team, make_skill):
    done = run_in_process("optimize", harbour_skill(make_skill, cases=1), "-m", "haiku")
    text = " ".join(done.stdout.split())
    assert "Unconfirmed: +100 points (95% interval -100 to +100, 1 scenario)" in text
    assert "On the held-out cases themselves: +100 points" in text


def test_failed_trials_of_the_original_are_no_gain_for_an_edit(team, skill):
    def executor(request):
        if "take 1" not in request.system and request.prompt in odd:
            return Reply(status=400)
        return SIGNATURE if request.prompt in odd else "No."

    team.executor, team.edits, odd = executor, [idle(1)], set(map(question, range(1, 15, 3)))
    report = optimize(skill, "--max-rounds", 1)
    assert odd & set(prompts_in(report, "validation"))
    assert decisions(report) == ["reverted"]


def test_replies_are_checked_and_asked_for_again(team, server, skill):
    replies = iter(["Sure!", *[{**HELPFUL, "find": "not in the skill"}] * 2])
    team.mutator = lambda _: next(replies)
    assert decisions(optimize(skill)) == ["kept"]
    assert "`find` is not in the instructions" in sent_to(server, "mutator")[2].prompt


def test_description_is_tuned_on_trigger_queries(team, server, make_skill, tmp_path):
    skill = harbour_skill(make_skill)
    better = "Finds berths: use it when the user asks where a boat is moored."
    team.edits = [{"description": better, "summary": "Name mooring"}]
    team.executor = lambda request: (
        Reply(calls=[("Skill", {"skill": "harbour-desk"})])
        if better in request.system and "moored" in request.prompt
        else "I do not know."
    )
    report = optimize(skill, "--description", "--write", "-o", "out")
    wanted = [each["should_trigger"] for each in report["cases"] if each["split"] == "test"]
    assert (decisions(report), sorted(wanted)) == (["kept"], [False] * 3 + [True] * 3)
    assert report["test"]["lift"]["value"] == 0.5
    assert f"description: '{better}'\n" in (skill / "SKILL.md").read_text()
    assert BODY in (skill / "SKILL.md").read_text()
    assert len(json.loads((tmp_path / "out/scenarios.json").read_text())) == 16
    told = "\n".join(each.text for each in sent_to(server, "analyst", "mutator"))
    assert not [each for each in prompts_in(report, "validation", "test") if each in told]


def test_each_role_goes_to_its_model(team, server, make_skill, tmp_path):
    (tmp_path / "roles.yaml").write_text("models:\n  teacher: generic.wise\n  default: opus\n")
    flags = "--config", "roles.yaml", "-m", "generic.small", "--cases", 6, "--runs", 2
    report = report_of("optimize", harbour_skill(make_skill), *flags)
    models = {(role_of(each), each.model) for each in server.requests}
    small = {(role, "small") for role in ("scenarios", "variations", "executor", "judge")}
    assert models == {("analyst", "wise"), ("mutator", "wise"), *small}
    test = prompts_in(report, "test")[0]
    assert sum(each.prompt == test for each in server.requests) == 4


def test_a_dry_run_gives_a_ceiling_and_calls_nothing(team, server, skill, tmp_path):
    planned = optimize(skill, "--dry-run", "--max-rounds", 1, cases=30)
    assert (server.requests, (tmp_path / ".skill-eval").exists()) == ([], False)
    optimize(skill, "--max-rounds", 1, cases=30)
    assert len(server.requests) == planned["total_calls"]


@pytest.mark.parametrize("scenarios", [11, 12])
def test_a_plan_says_if_its_scenarios_can_prove_nothing(team, make_skill, scenarios):
    skill, team.edits = harbour_skill(make_skill, cases=scenarios), [HELPFUL]
    is_warned = "No gain can be proven" in str(optimize(skill, "--dry-run")["notes"])
    assert is_warned == (optimize(skill)["verdict"] != "proven_gain") == (scenarios < 12)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--max-rounds", 51], "from 1 to 50"),
        (["--target", 90], "such as 0.9"),
        (["--rivals", "."], "without --description"),
        (["-o", "harbour-desk/better"], "in the skill itself"),
        (["-o", ".", "--overwrite"], "in the skill itself"),
        (["--runs", 100_000_000], "must be from 1 to 10,000"),
        (["-o", "taken"], "CHANGELOG.md exists"),
        (["-o", "taken/CHANGELOG.md/below"], "not a folder"),
    ],
)
def test_bad_flags_are_refused_before_any_call(team, server, skill, tmp_path, flags, message):
    (tmp_path / "taken").mkdir()
    (tmp_path / "taken/CHANGELOG.md").write_text("Mine.")
    with pytest.raises(SkillEvalError, match=message):
        optimize(skill, *flags)
    assert not server.requests
