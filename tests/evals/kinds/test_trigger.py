"""`trigger`: real activation, by one rule for both classes."""

import json
import re

import pytest
from support.agent_bench import calling
from support.models.server import Reply
from support.shipping import PATH, require_tool
from support.user import MARK, QUERIES


def choosing(choices):
    """A model that loads the skill that goes with a word of the query."""

    def script(request):
        names = [name for word, name in choices.items() if f"{word}?" in request.prompt]
        if not names or request.tool_results:
            return Reply("I could use the tides skill for this.", tokens=(90, 10))
        listed = f"{names[0]}:{names[0]}" if f"{names[0]}:{names[0]}" in request.text else names[0]
        return Reply(calls=[("Skill", {"skill": listed})], tokens=(90, 10))

    return script


def queries(**classes):
    return [
        {"query": f"What of {word}?", "should_trigger": value} for word, value in classes.items()
    ]


def test_precision_and_recall(user, server):
    server.script = choosing({"ebb": "tides", "flood": "tides", "soap": "tides"})
    asked = queries(ebb=True, flood=True, neap=True, slack=True, soap=False, banks=False)
    skill = user.skill(queries=asked)

    code, result = user.json("trigger", skill, "-m", "haiku")

    assert (code, len(server.requests)) == (1, 18)
    assert result == json.loads((skill / "evals" / "trigger_report.json").read_text())
    assert [each["trigger_count"] for each in result["query_results"]] == [3, 3, 0, 0, 3, 0]
    expected = {"passed": 3, "failed": 3, "precision": 0.6667, "recall": 0.5}
    expected |= {"trigger_precision": 0.5, "no_trigger_precision": 0.5}
    assert (expected | {"mean_total_tokens_per_run": 100}).items() <= result["summary"].items()
    cost = result["summary"]["estimated_cost"]
    assert cost["total_runs"] == 18
    assert cost["total_cost"] == pytest.approx(18 * cost["per_run"]["total_cost"])


@pytest.mark.parametrize("agent", ["api", "claude"])
def test_rivals_are_offered_and_named_when_they_take_a_query(user, server, agent):
    require_tool("claude") if agent == "claude" else None
    server.script = choosing({"ebb": "tides", "moon": "almanac", "stars": "almanac"})
    asked = queries(ebb=True, moon=True, stars=False)
    skill = user.skill(queries=asked, under="hub", description="Gives the times of tides.")
    user.skill(name="almanac", under="hub", description="Tells of the moon and the stars.")

    args = "trigger", skill, "--rivals", "hub", "--runs", 1
    code, result = user.json(*args, agent=agent, PATH=PATH)

    found = [(each["passed"], each["taken_by"]) for each in result["query_results"]]
    assert found == [(True, {"tides": 1}), (False, {"almanac": 1}), (True, {"almanac": 1})]
    assert (code, result["rivals"]) == (1, ["almanac"])
    for request in server.requests:
        assert "times of tides" in request.text
        assert "moon and the stars" in request.text
        assert MARK not in request.text


def test_half_of_the_runs_counts_as_firing_in_both_classes(user, server):
    fire, seen = choosing({"ebb": "tides", "soap": "tides"}), set()

    def script(request):
        is_first = request.prompt not in seen
        seen.add(request.prompt)
        return fire(request) if is_first else "No."

    server.script = script
    skill = user.skill(queries=queries(ebb=True, soap=False))
    _, result = user.json("trigger", skill, "--runs", 2, "-j", 1)
    found = [(each["trigger_rate"], each["passed"]) for each in result["query_results"]]
    assert found == [(0.5, True), (0.5, False)]


@pytest.mark.parametrize("fault", [Reply(status=500), Reply("Let me see wh", stop="max_tokens")])
def test_an_error_does_not_pass_a_negative_query(user, server, fault):
    server.script = lambda _: fault
    skill = user.skill(queries=QUERIES[1:])
    code, result = user.json("trigger", skill, "--runs", 1, "--retries", 0)
    query, summary = result["query_results"][0], result["summary"]
    assert (code, result["passed"], query["passed"], query["trigger_rate"]) == (
        2,
        False,
        None,
        None,
    )
    assert (summary["passed"], summary["no_trigger_precision"]) == (0, None)


def by_description(request):
    """A model that asks for the skill if its listing says what it is for."""
    is_listed = re.search(r"- tides: .*high water", json.dumps(request.body))
    return Reply(calls=[("Skill", {"skill": "tides"})]) if is_listed else "No."


@pytest.mark.parametrize("agent", ["api", "claude"])
@pytest.mark.parametrize(
    ("frontmatter", "code"),
    [
        ("description: Of high water.", 0),
        ("description: Of the sea.\nwhen_to_use: For high water.", 0),
        ("description: Of high water.\npaths: '**'", 0),
        ("description: Of high water.\nmetadata:\n\tby: me", 0),
        ("description: Of high water.\npaths: '*.tide'", 1),
        ("description: Of high water.\ndisable-model-invocation: yes", 1),
        ("description: The #1 for high water.", 1),
        ("description: Of high water.\n  Use for: tides", 1),
        (f"description: {'Of the sea. ' * 80}\nwhen_to_use: {'At sea. ' * 80} For high water.", 1),
    ],
    ids=lambda value: str(value)[13:60],
)
def test_the_skill_is_listed_as_claude_code_lists_it(user, server, agent, frontmatter, code):
    require_tool("claude") if agent == "claude" else None
    server.script, skill = by_description, user.skill(queries=QUERIES[:1])
    (skill / "SKILL.md").write_text(f"---\nname: tides\n{frontmatter}\n---\n{MARK}\n")
    assert user.run("trigger", skill, "--runs", 1, agent=agent, PATH=PATH).returncode == code


@pytest.mark.parametrize("agent", ["api", "claude"])
@pytest.mark.parametrize(("touched", "code"), [("ports/cork.tide", 0), ("cork.txt", 1)])
def test_a_skill_with_paths_fires_only_after_such_a_file(user, server, agent, touched, code):
    require_tool("claude") if agent == "claude" else None
    server.script = calling(("Read", {"file_path": touched}), ("Skill", {"skill": "tides"}))
    skill = user.skill(queries=QUERIES[:1], frontmatter="paths: 'docs/**, *.{tide,ebb}'")
    found, result = user.json("trigger", skill, "--runs", 1, agent=agent, PATH=PATH)
    assert (found, "`paths` is set" in result["notes"][0]) == (code, True)


def test_a_skill_past_the_listings_budget_is_a_bare_name(user, server):
    require_tool("claude")
    server.script, about = by_description, "Of high water. " + "More words. " * 60
    skill = user.skill(queries=QUERIES[:1], under="hub", description=about)
    for number in range(12):
        user.skill(name=f"rival-{number}", under="hub", description=about)
    args = "trigger", skill, "--rivals", "hub", "--runs", 1, "-m", "claude-haiku-4-5"
    code, result = user.json(*args, agent="claude", PATH=PATH)
    assert (code, "\n- tides\n" in server.requests[0].text) == (1, True)
    assert "budget for this model is 8,000" in result["notes"][0]
    assert "--agent claude measures that" in user.json(*args)[1]["notes"][0]


@pytest.mark.parametrize("shell", [(), ("--allow-shell", "--no-sandbox")])
def test_claude_codes_own_skills_compete_and_are_not_run(user, server, shell):
    require_tool("claude")
    server.script = choosing({"ebb": "tides", "diffs": "code-review"})
    skill = user.skill(queries=queries(ebb=True, diffs=True))
    _, result = user.json("trigger", skill, "--runs", 1, *shell, agent="claude", PATH=PATH)
    found = [each["taken_by"] for each in result["query_results"]]
    assert (found, len(server.requests)) == ([{"tides": 1}, {"code-review": 1}], 2)
