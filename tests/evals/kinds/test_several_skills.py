"""`functional`, `trigger` and `report` on a whole repository."""

import json
import re
import shutil
from xml.etree import ElementTree

import pytest
from support.models.server import Reply
from support.user import MARK, QUERIES, cases, is_judging, verdicts

ROUTES = [
    {"prompt": "What of ebb?", "expected_skill": "tides"},
    {"prompt": "What of neap?", "expected_skill": "tides"},
    {"prompt": "What of hitch?", "expected_skill": "knots"},
    {"prompt": "What of banks?", "expected_skill": ""},
]


def choosing(**choices):
    def script(request):
        names = [name for word, name in choices.items() if f"{word}?" in request.prompt]
        if not names or request.tool_results:
            return "No skill is needed."
        return Reply(calls=[("Skill", {"skill": names[0]})])

    return script


@pytest.fixture
def skills(user):
    """One that helps, one that does not, and one with no tests."""
    user.skill(cases(), QUERIES, under="skills")
    user.skill(cases(), name="knots", body="Tie it.", under="skills")
    user.skill(name="ropes", under="skills")
    return user.folder / "skills"


def statuses(results):
    return {each["skill_name"]: each["status"] for each in results}


def test_a_folder_gives_an_array_and_each_skill_keeps_its_result(user, skills):
    code, results = user.json("functional", "skills", "--min-pass-rate", "80%")
    assert (code, statuses(results)) == (1, {"knots": "failed", "tides": "passed"})
    assert results[1] == json.loads((skills / "tides/evals/benchmark.json").read_text())
    assert len(user.json("functional", "skills/tides", "skills/knots", "skills/tides")[1]) == 2
    assert isinstance(user.json("functional", "skills/tides")[1], dict)


def test_the_summary_has_the_rates_and_only_a_failure_has_details(user, skills):
    text = user.run("functional", "skills", "--min-pass-rate", 80).stdout
    assert re.search(r"tides +passed +2 +100% +0% +\+100 \(", text)
    assert "No tests to run for 1: ropes." in text
    assert text.count("Failed with the skill") == 1
    assert text.splitlines()[-1].startswith("FAILED: 1 passed, 1 failed. 8 calls, $")


@pytest.mark.parametrize("command", ["functional", "report"])
def test_a_bad_suite_is_named_first_and_costs_no_other_its_result(user, server, skills, command):
    (skills / "knots/evals/evals.json").write_text("[{")
    done = user.run(command, "skills", "--format", "json", "-o", "all.json")
    results = statuses(json.loads(done.stdout))
    assert (done.returncode, results["knots"]) == (2, "error")
    assert results["tides"] != "error"
    assert done.stderr.startswith("error: skills/knots: functional: ")
    assert done.stderr.count("error: skills/knots: functional") == 1
    assert statuses(json.loads((user.folder / "all.json").read_text())) == results


def test_one_budget_covers_all_and_resume_goes_on(user, server, skills):
    server.script = lambda _: Reply("AHOY", tokens=(10, 1000))
    args = "functional", "skills", "-m", "sonnet", "--max-tokens", 1000, "-j", 1
    code, results = user.json(*args, "--max-cost", 0.075)
    spent = [each["run_summary"]["estimated_cost"]["total_cost"] for each in results]
    assert (code, statuses(results)) == (2, {"knots": "passed", "tides": "error"})
    assert 0.04 < sum(spent) <= 0.075
    assert user.json(*args, "--resume")[0] == 0
    assert len(server.requests) == 8


def test_reruns_take_only_what_every_first_trial_leaves(user, server, skills):
    user.makes_reruns = True
    server.script = lambda _: Reply("AHOY", tokens=(10, 1000))
    args = "-m", "sonnet", "--max-tokens", 1000, "--max-cost", 0.2
    code, results = user.json("functional", "skills", *args)
    assert (code, [each["trials"]["not_run"] for each in results]) == (0, [0, 0])
    assert results[0]["reruns"] > 0
    assert sum(each["run_summary"]["estimated_cost"]["total_cost"] for each in results) <= 0.2


def test_filters_pick_tests_and_leave_the_saved_result_alone(user, skills):
    tagged = [{**case, "tags": ["quick"] * (case["id"] == "c1")} for case in cases(3)]
    (skills / "tides/evals/evals.json").write_text(json.dumps(tagged))
    for flags, ran in (
        (["--tag", "quick"], {"tides": ["c1"]}),
        (["--case", "C0", "--case", "*n 2?"], {"knots": ["c0"], "tides": ["c0", "c2"]}),
    ):
        results = user.json("functional", "skills", *flags)[1]
        assert {r["skill_name"]: [run["eval_id"] for run in r["runs"]] for r in results} == ran
    assert not (skills / "tides/evals/benchmark.json").exists()
    for path in ("skills", "skills/tides"):
        done = user.run("functional", path, "--case", "none")
        assert (done.returncode, "no test fits --case" in done.stderr) == (2, True)
        assert "PASSED" not in done.stdout


@pytest.fixture
def plugin(user, server):
    """It has no manifest, and one case, which names no skill and is one for tides."""
    user.skill(under="skills")
    user.skill(name="knots", body="Tie it.", under="skills")
    graders = user.folder / "evals/ebb/graders"
    graders.mkdir(parents=True)
    (graders.parent / "prompt.md").write_text("What of ebb?")
    (graders / "hails.md").write_text("---\ntype: llm\n---\nHails the user.")
    (graders / "loads.md").write_text("---\ntype: tool_used\ntool: Skill\n---\n")

    def script(request):
        if is_judging(request):
            return verdicts(request, "AHOY" in request.prompt)
        if "Skill" in request.tools and not request.tool_results:
            return Reply(calls=[("Skill", {"skill": "tides"})])
        return "AHOY" if MARK in request.text else "Hello"

    server.script = script


@pytest.mark.usefixtures("plugin")
@pytest.mark.parametrize("flags", [[], ["--max-cost", 5]])
def test_a_plugins_case_is_run_once_with_all_of_its_skills(user, server, flags):
    user.makes_reruns = True
    code, results = user.json("functional", ".", *flags)
    assert (code, [each["lift"]["value"] for each in results]) == (0, [1, 1])
    assert [each["reruns"] for each in results] == [1, 1]
    assert results[1]["run_summary"]["estimated_cost"]["total_cost"] == 0
    assert len(server.requests) == 2 * (3 + 2)  # each run: three turns and two verdicts


@pytest.mark.usefixtures("plugin")
def test_a_plugins_query_may_go_to_any_of_its_skills(user):
    done = user.run("trigger", ".", "--runs", 1)
    assert done.returncode == 0
    assert re.search(r"Meant for +tides +\(none\)\n +\(any\) +1 +-\n\n", done.stdout)
    assert user.run("trigger", "skills/knots", "--runs", 1).returncode == 0


def test_since_tests_what_changed_with_the_rest_as_rivals(user, server, skills, git):
    outside = user.folder / "evals/ropes/evals.json"
    outside.parent.mkdir(parents=True)
    outside.write_text(json.dumps(cases(1)))
    for step in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "Work"]):
        git(*step)
    assert user.json("functional", "--since", "HEAD") == (0, [])
    outside.write_text(json.dumps(cases(2)))
    assert statuses(user.json("functional", "--since", "HEAD")[1]) == {"ropes": "passed"}
    assert user.json("trigger", "--since", "HEAD") == (0, [])
    with (skills / "tides/SKILL.md").open("a") as manifest:
        manifest.write("Be brief.\n")
    (result,) = user.json("trigger", "skills", "--since", "HEAD")[1]
    assert (result["skill_name"], result["rivals"]) == ("tides", ["knots", "ropes"])


def test_skills_are_offered_together_and_a_shared_query_is_asked_once(user, server, skills):
    server.script = choosing(ebb="tides", neap="knots", hitch="knots")
    (user.folder / "routes.jsonl").write_text("\n".join(map(json.dumps, ROUTES)))
    args = "trigger", "skills", "--queries", "routes.jsonl", "--runs", 2, "--no-log-runs"
    assert sum(each["total_calls"] for each in user.json(*args, "--dry-run")[1]) == 8
    code, results = user.json(*args)
    assert len(server.requests) == 8
    assert (code, statuses(results)) == (
        1,
        {"knots": "failed", "ropes": "passed", "tides": "failed"},
    )
    assert [each["routing"] for each in results] == [{"knots": 2}, {}, {"tides": 2, "knots": 2}]
    text = user.run(*args).stdout
    assert re.search(
        r"Meant for +knots +tides +\(none\)\n +knots +2 +- +-\n +tides +2 +2 +-\n", text
    )


def test_an_acceptable_skill_may_take_a_query(user, server, skills):
    server.script = choosing(ebb="knots", neap="ropes")
    routes = [{**each, "acceptable_skills": ["knots"]} for each in ROUTES[:2]]
    (skills / "tides/evals/eval_queries.json").write_text(json.dumps(routes))
    (result,) = user.json("trigger", "skills", "--runs", 1)[1]
    assert [each["passed"] for each in result["query_results"]] == [True, False]


def test_junit_fails_with_the_gate(user, skills):
    (skills / "ropes/evals").mkdir()
    (skills / "ropes/evals/evals.json").write_text("[{")
    args = "--min-pass-rate", 0.8, "--skip-audit", "--format", "junit", "-o", "all.xml"
    done = user.run("report", "skills", *args)
    assert (done.returncode, done.stdout) == (2, (user.folder / "all.xml").read_text())
    suite = ElementTree.fromstring(done.stdout).find("testsuite")
    assert {case.get("name"): case[0].tag for case in suite} == {
        "knots: functional": "failure",
        "knots: trigger": "skipped",
        "ropes: functional": "error",
        "ropes: trigger": "error",
        "tides: functional": "system-out",
        "tides: trigger": "failure",
    }
    assert [suite.get(key) for key in ("failures", "errors", "skipped")] == ["2", "2", "1"]
    one = user.run("functional", "skills/tides", "--format", "junit")
    assert (one.returncode, ElementTree.fromstring(one.stdout).get("tests")) == (0, "1")


def test_report_grades_each_skill_of_an_archive_by_its_own_audit(user, skills):
    (skills / "ropes/SKILL.md").write_text("No frontmatter.\n")
    shutil.make_archive(user.folder / "all", "zip", skills)
    code, results = user.json("report", "all.zip", "--skip-trigger", "--skip-functional")
    assert (code, statuses(results)) == (
        1,
        {"knots": "passed", "ropes": "failed", "tides": "passed"},
    )
    assert results[2]["skill_path"].endswith("all.zip!/tides")
    page = user.run("report", "skills", "--skip-trigger", "--format", "html").stdout
    assert all(f"skills/{name}" in page for name in ("knots", "ropes", "tides"))


def test_no_tests_at_all_is_an_error_and_the_configs_exclude_holds(user, server, skills):
    (user.folder / ".skilleval.yaml").write_text("audit:\n  exclude: [tides, knots]\n")
    done = user.run("functional", "skills")
    assert (done.returncode, "No skill has tests to run" in done.stderr) == (2, True)
    assert ("2 skills excluded" in done.stderr, server.requests) == (True, [])


def test_no_suite_of_any_skill_is_replaced_by_output(user, skills):
    outside = user.folder / "evals/ropes/evals.json"
    outside.parent.mkdir(parents=True)
    outside.write_text(written := json.dumps(cases(1)))
    assert user.run("functional", "skills", "-o", outside).returncode == 2
    assert outside.read_text() == written
