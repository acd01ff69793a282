"""`benchmark` and `trigger` with several `--agent`s."""

import csv
import json
import re
from xml.etree import ElementTree

import pytest
from support.models.server import Reply
from support.shipping import PATH, require_tool
from support.user import QUERIES, cases, is_judging, obedient, verdicts

from skill_eval.base.errors import ConfigError
from skill_eval.evals import lineup
from skill_eval.evals.options import RunOptions
from skill_eval.render import leaderboard as shown
from skill_eval.render.backends import markdown
from skill_eval.server.leaderboard import board
from skill_eval.server.leaderboard.database import Database
from skill_eval.server.leaderboard.submission import read_submission

PLUGIN = """
from skill_eval.plugins import AgentError, Transcript

class Deaf:
    def __init__(self, settings): pass
    async def close(self): pass
    async def run(self, task):
        return Transcript("It is at noon.")

class Expired(Deaf):
    async def run(self, task):
        raise AgentError("auth", "the login has expired.")
"""


@pytest.fixture
def run(user, tmp_path_factory):
    """Beside the built-in agents: one that ignores every skill, and one that cannot answer."""
    info = tmp_path_factory.mktemp("site") / "others-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: others\nVersion: 1.0\n")
    entries = "[skill_eval.agents]\ndeaf = others:Deaf\nexpired = others:Expired\n"
    (info / "entry_points.txt").write_text(entries)
    (info.parent / "others.py").write_text(PLUGIN)
    user.skill(cases(2), QUERIES)

    def command(line, agents, **variables):
        flags = [flag for name in agents.split() for flag in ("--agent", name)]
        if {"deaf", "expired"} & {*flags}:  # which costs a cold start
            variables["PYTHONPATH"] = str(info.parent)
        return user.run(*line.split(), *flags, agent=None, **variables)

    return command


def firing(request):
    """Only the built-in agent's model loads the skill."""
    is_api = "claude-cli" not in request.headers["user-agent"]
    fires = is_api and "high tide" in request.prompt and not request.tool_results
    return Reply(calls=[("Skill", {"skill": "tides"})]) if fires else "No."


def cells(text, first):
    line = next(each for each in text.splitlines() if each.strip().startswith(first))
    return re.split(r"\s{2,}", line.strip())


def test_trigger_pairs_real_agents_with_their_models_and_saves_each_apart(run, user, server):
    require_tool("claude")
    server.script, evals = firing, user.folder / "tides" / "evals"
    line = "trigger tides -m haiku -m generic.small --runs 1"

    done = run(f"{line} --format json", "claude api", PATH=PATH)

    whole = json.loads(done.stdout)
    assert [(r["agent"], r["model"], r["recall"], r["precision"]) for r in whole["rows"]] == [
        ("claude", "haiku", 0, None),
        ("api", "haiku", 1, 1),
        ("api", "generic.small", 1, 1),
    ]
    assert (done.returncode, whole["status"], len(server.requests)) == (1, "failed", 6)
    assert whole["skipped"] == [{"agent": "claude", "model": "generic.small"}]
    assert "6 of 6 trials" in done.stderr
    names = "claude.haiku", "api.haiku", "api.generic.small"
    saved = [json.loads((evals / f"trigger_report.{name}.json").read_text()) for name in names]
    assert saved == whole["results"]
    assert not (evals / "trigger_report.json").exists()

    # The saved files are no change to the skill, so nothing is asked again.
    again = run(f"{line} --resume --format junit", "claude api", PATH=PATH)
    found = {
        case.get("name"): case[0].tag
        for case in ElementTree.fromstring(again.stdout).iter("testcase")
    }
    assert found == {
        "tides: trigger on claude, haiku": "failure",
        "tides: trigger on api, haiku": "system-out",
        "tides: trigger on api, generic.small": "system-out",
        "tides: trigger on claude, generic.small": "skipped",
    }
    assert (again.returncode, len(server.requests)) == (1, 6)


def test_an_agent_that_fails_is_an_error_and_those_after_it_still_run(run, server):
    server.script = firing

    done = run("trigger tides --runs 1", "expired api deaf")

    assert cells(done.stdout, "When is high")[1:] == ["yes", "not run", "1 of 1", "0 of 1 FAIL"]
    assert cells(done.stdout, "Recall") == ["Recall", "n/a", "100%", "0%"]
    assert cells(done.stdout, "Result") == ["Result", "error", "passed", "failed"]
    assert done.returncode == 2
    assert "expired, sonnet: sonnet: the login has expired." in done.stderr
    page = run("trigger tides --runs 1 --resume --format html", "expired api deaf").stdout
    assert re.search(r"<th[^>]*>deaf, sonnet</th>", page)
    assert "the login has expired" in page


def test_benchmark_keeps_agents_apart_from_the_trials_to_the_leaderboard(run, user, tmp_path):
    line, results = "benchmark tides -m haiku --runs 1 -o results", user.folder / "results"
    assert run(line, "api").returncode == 0
    alone = (results / "report.md").read_text()

    done = run(f"{line} --resume --format json", "api deaf")

    whole = json.loads(done.stdout)
    found = [(r["agent"], r["status"], r["lift"]["value"]) for r in whole["rows"]]
    assert (done.returncode, found) == (0, [("api", "passed", 1), ("deaf", "failed", 0)])
    assert whole["cheapest_good_enough"] == {"agent": "api", "model": "haiku"}
    assert (results / "report.md").read_text() == alone
    assert re.search(r"left as they were: results.result\.json", done.stderr)
    assert "| deaf | haiku | 0% | 0% |" in (results / "by-agent.md").read_text()

    history = json.loads(run("runs --format json --csv trials.csv", "").stdout)
    matrix = [(each["model"], each["agent"], each["with_skill"]) for each in history["matrix"]]
    assert matrix == [("haiku", "api", 1), ("haiku", "deaf", 0)]
    trials = list(csv.DictReader((user.folder / "trials.csv").read_text().splitlines()))
    assert sorted(each["agent"] for each in trials) == ["api"] * 4 + ["deaf"] * 4
    assert not any(each["borrowed_from"] for each in trials)

    database = Database(str(tmp_path / "board.db"))
    with database.writing() as connection:
        for agent in ("api", "deaf"):
            result = json.loads((results / agent / "result.json").read_text())
            board.store(connection, "ana", read_submission(result))
    entry = shown.Entry.model_validate(board.skill(database, "tides", None))
    text = markdown.draw(shown.entry_blocks(entry))
    assert "| haiku (api) | 70.0 |" in text
    assert "| haiku (deaf) | 0.0 |" in text


def test_one_judge_grades_every_row(run, user, server):
    user.skill(cases(1, "It is polite"), name="polite")
    server.script = lambda asked: verdicts(asked, True) if is_judging(asked) else obedient(asked)
    line = "benchmark polite -m generic.small -m haiku --runs 1"

    planned = json.loads(run(f"{line} --dry-run --format json", "claude api").stdout)

    found = [(c["agent"], c["purpose"], c["model"], c["calls"]) for c in planned["calls"]]
    assert sorted(found) == [
        ("api", "judge", "generic.small", 4),
        ("api", "trial", "generic.small", 2),
        ("api", "trial", "haiku", 2),
        ("claude", "judge", "generic.small", 2),
        ("claude", "trial", "haiku", 2),
    ]
    assert (planned["total_calls"], server.requests) == (12, [])
    # Without its key, the judge goes through one agent, and not through that of each row.
    done = run("benchmark polite -m haiku --runs 1", "expired deaf", ANTHROPIC_API_KEY="")
    assert "deaf: haiku: the login has expired." in done.stderr


def test_one_limit_covers_every_agent(run, server):
    server.script = lambda _: Reply("AHOY", tokens=(10_000, 10))
    line = "benchmark tides -m sonnet --runs 1 -j 1 --max-tokens 100 --max-cost 0.05"

    done = run(f"{line} --format json", "api deaf")

    whole = json.loads(done.stdout)
    assert 0 < whole["total_cost"] <= 0.05
    assert [(r["status"], r["success_rate"]) for r in whole["rows"]] == [("error", None)] * 2
    assert "deaf: It was not run, as --max-cost is spent." in done.stderr
    assert (done.returncode, whole["results"][1]["trials"]["not_run"]) == (2, 4)


def test_a_model_that_no_agent_runs_is_refused(model_environment):
    with pytest.raises(ConfigError, match=r"None of the agents gemini, claude can run `generic"):
        lineup.line_up(RunOptions(), None, ["gemini", "claude"], ["haiku", "generic.q"])


@pytest.mark.parametrize(
    ("line", "agents", "cause"),
    [
        ("trigger tides -m generic.small", "api claude", "claude agent can run none of the models"),
        ("trigger tides", "api clade", "Did you mean `claude`?"),
        ("trigger tides", "api claude", "claude: `claude` is not on PATH"),
        ("benchmark tides -m openai.gpt-5", "deaf api", "api: cannot call `openai.gpt-5`"),
        ("benchmark tides -o taken", "claude api", "is not from a benchmark"),
        ("benchmark --hub shipped --dataset shipped", "api claude", "takes one --agent"),
        ("trigger .", "api claude", "Several agents are compared on one skill"),
        ("functional tides", "api claude", "`functional` takes one --agent"),
        ("doctor", "api claude", "`doctor` takes one --agent"),
    ],
)
def test_what_cannot_work_is_refused_before_any_trial(run, user, server, line, agents, cause):
    user.skill(queries=QUERIES, name="knots")
    (user.folder / "taken" / "api").mkdir(parents=True)
    (user.folder / "taken" / "api" / "report.md").write_text("My notes.")

    done = run(line, agents, PATH=str(user.folder), OPENAI_API_KEY="")

    assert cause in done.stderr
    assert (done.returncode, done.stdout, server.requests, user.records()) == (2, "", [], [])
