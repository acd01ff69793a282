"""The unified report, and baselines that hold results."""

import json

import pytest
from playwright.sync_api import expect, sync_playwright
from support.models.server import Reply
from support.shipping import require_tool
from support.user import MARK, QUERIES, cases, obedient

MARKUP = "<img src=x onerror=alert(1)> | [a](https://evil.invalid) \x1b[2J\n::error::forged"


def test_the_phases_weigh_40_40_20(user):
    skill = user.skill(cases(2), QUERIES, frontmatter="allowed-tools: Bash")
    code, report = user.json("report", skill, "--runs-trigger", 1)
    audit, functional, trigger = report["sections"].values()
    assert (audit["normalized"], functional["overall"], trigger["pass_rate"]) == (0.9, 1, 0.5)
    assert (report["overall_score"], report["overall_grade"]) == (0.86, "B")
    assert (code, report["passed"], functional["passed"], trigger["passed"]) == (
        1,
        False,
        True,
        False,
    )
    assert report == json.loads((skill / "evals" / "report.json").read_text())


def test_a_phase_without_tests_is_skipped_and_its_weight_shared(user):
    code, report = user.json("report", user.skill(cases(2)))
    assert (code, report["overall_score"], report["sections"]["trigger"]["skipped"]) == (
        0,
        1,
        True,
    )


@pytest.mark.parametrize(
    ("checks", "overall", "grade"),
    [
        (["contains noon"], 1, "A"),
        (["contains AHOY", "contains noon", "contains at", "contains dusk"], 0.75, "C"),
        (["starts with It", "contains noon", "contains at", "contains is"], 0.5, "F"),
        (["starts with It"], 0, "F"),
    ],
)
def test_the_functional_score_is_the_pass_rate_less_any_drop(user, checks, overall, grade):
    section = user.json("report", user.skill(cases(1, *checks)))[1]["sections"]["functional"]
    assert (section["overall"], section["grade"]) == (overall, grade)
    assert section["scores"]["process"] == 0


def test_the_audit_alone_needs_no_model(user, server):
    skill, skips = user.skill(cases(1), QUERIES), ("--skip-functional", "--skip-trigger")
    code, report = user.json("report", skill, *skips, ANTHROPIC_API_KEY="")
    assert (code, list(report["sections"]), report["overall_grade"]) == (0, ["audit"], "A")
    assert user.run("report", skill, *skips, "--skip-audit").returncode == 2
    assert server.requests == []


def test_a_dry_run_gives_no_grade(user, server):
    skill = user.skill(cases(2), QUERIES)
    code, report = user.json("report", skill, "--dry-run")
    assert (code, report["overall_grade"], report["passed"], server.requests) == (0, None, None, [])
    assert [report["sections"][name]["total_calls"] for name in ("functional", "trigger")] == [4, 6]
    assert not (skill / "evals" / "report.json").exists()


def test_a_phase_that_cannot_run_is_never_read_from_an_old_file(user, server):
    skill = user.skill(cases(1), QUERIES)
    assert user.run("functional", skill).returncode == 0
    server.script = lambda _: Reply(status=401)
    code, report = user.json("report", skill, "-j", 1)
    assert (code, report["passed"], report["overall_score"]) == (2, False, None)
    assert ("error" in report["sections"]["functional"], len(server.requests)) == (True, 2 + 1)


def test_a_bad_query_file_is_found_before_the_cases_are_paid_for(user, server):
    done = user.run("report", user.skill(cases(1), [{"query": "When?"}]))
    assert (done.returncode, server.requests) == (2, [])
    assert "should_trigger" in done.stderr


def test_one_limit_on_cost_covers_both_phases(user, server):
    (user.folder / ".skilleval.yaml").write_text("models: {prices: {haiku: {input: 1, output: 0}}}")
    server.script = lambda request: Reply(obedient(request), tokens=(100_000, 1))
    done = user.run("report", user.skill(cases(1), QUERIES), "-m", "haiku", "--max-cost", 0.45)
    assert (done.returncode, len(server.requests)) == (2, 4)


@pytest.mark.parametrize("format_name", ["text", "markdown"])
def test_an_answer_stays_text(user, server, format_name):
    server.script = lambda _: MARKUP
    done = user.run("report", user.skill(cases(1), QUERIES), "--format", format_name)
    assert "onerror" in done.stdout
    assert "\x1b" not in done.stdout
    assert "\n::error" not in done.stdout
    assert format_name == "text" or "<img" not in done.stdout


def test_the_page_has_charts_and_both_answers_side_by_side(user, server):
    server.script = lambda request: f"AHOY {MARKUP}" if MARK in request.text else "At noon."
    skill = user.skill(cases(1), QUERIES)
    user.run("report", skill, "--format", "html")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=require_tool("chromium"))
        page, problems = browser.new_page(offline=True), []
        page.on("console", lambda message: problems.append(message.text))
        page.goto((skill / "evals" / "report.html").as_uri())
        expect(page.get_by_role("group", name="Pass rate")).to_contain_text("100%")
        answers = page.locator(".trial .said")
        expect(answers).to_contain_text(["AHOY <img src=x", "At noon."])
        left, right = (answers.nth(index).bounding_box() for index in (0, 1))
        assert (left["y"], left["x"] < right["x"]) == (right["y"], True)
        assert (page.locator("img").count(), problems) == (0, [])


@pytest.fixture
def measured(user):
    """A skill whose baseline holds a functional result."""
    skill = user.skill(cases(8, "contains AHOY", "contains noon"))
    user.run("functional", skill)
    _, snapshot = user.json("snapshot", skill, agent=None)
    assert [(each["kind"], each["pass_rate"]) for each in snapshot["evaluations"]] == [
        ("functional", 1)
    ]
    return skill


def regression_of(user, skill):
    code, result = user.json("regression", skill, agent=None)
    return code, [each["status"] for each in result["evaluations"]]


def test_regression_compares_results_for_the_present_content_alone(user, measured):
    assert regression_of(user, measured) == (0, ["passed"])
    user.skill(body="Be brief.")
    assert regression_of(user, measured) == (0, ["not_measured"])
    user.run("functional", measured, "-m", "generic.other")
    assert regression_of(user, measured) == (0, ["not_measured"])
    assert user.run("functional", measured, "-o", "elsewhere.json").returncode == 0
    assert regression_of(user, measured) == (1, ["regressed"])
    (user.folder / "easy.json").write_text(json.dumps(cases(8, "contains noon")))
    assert user.run("functional", measured, "--evals", "easy.json").returncode == 0
    assert regression_of(user, measured) == (1, ["regressed"])
    assert "fell by 50 points" in user.run("regression", measured, agent=None).stdout


def test_a_drop_that_could_be_chance_is_no_regression(user, server, measured):
    server.script = lambda request: "At noon." if "3" in request.prompt else obedient(request)
    user.run("functional", measured, "--no-log-runs")
    done = user.run("regression", measured, agent=None)
    assert (done.returncode, "94%, was 100%, a drop that could be chance" in done.stdout) == (
        0,
        True,
    )


def test_of_two_results_from_one_second_the_later_counts(user, server, measured):
    path = measured / "evals/benchmark.json"
    earlier = json.loads(path.read_text())["metadata"]["timestamp"]
    server.script = lambda request: "At noon." if "3" in request.prompt else obedient(request)
    user.run("functional", measured, "--no-log-runs")
    later = json.loads(path.read_text())
    later["metadata"]["timestamp"] = earlier
    path.write_text(json.dumps(later))
    assert "94%, was 100%" in user.run("regression", measured, agent=None).stdout
