"""`skill-eval runs`, over records that real runs left."""

import asyncio
import csv
import io
import json
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from support.benchmarking import BODY, add_evals, add_tests, answer, benchmark, tides_skill  # noqa: F401
from support.improving import HELPFUL, Team, write_evals
from support.models.server import Reply
from support.rendering import MARKUP
from support.shipping import require_tool

from skill_eval.evals.history.summaries import Filter, load_history
from skill_eval.evals.history.views import matrix_of, tracks_of
from skill_eval.evals.kinds.compare import plan_compare
from skill_eval.evals.kinds.regrade import regrade
from skill_eval.evals.options import RunOptions, set_up
from skill_eval.evals.subject import open_subject
from skill_eval.render.backends import html
from skill_eval.render.backends.terminal import Style
from skill_eval.render.backends.text import draw
from skill_eval.render.runs.history import blocks
from skill_eval.render.trials_csv import safe_cell, write_csv

pytestmark = pytest.mark.usefixtures("model_environment")


@pytest.fixture
def runs_dir(tmp_path):
    return tmp_path / ".skill-eval" / "runs"


def rows_of(text):
    return [" ".join(line.split()) for line in text.splitlines()]


def shown(runs_dir, metric="success", **wanted):
    return rows_of(draw(blocks(load_history(runs_dir, Filter(**wanted)), metric, 20), Style(False)))


def csv_rows(runs_dir):
    write_csv(stream := io.StringIO(), load_history(runs_dir).counted)
    return list(csv.DictReader(io.StringIO(stream.getvalue())))


def renamed(skill, name):
    manifest = shutil.copytree(skill, skill.parent / name) / "SKILL.md"
    manifest.write_text(manifest.read_text().replace("name: tides", f"name: {name}"))
    return manifest.parent


def test_bars_the_matrix_and_filters(tides, runs_dir):
    benchmark(add_evals(tides, 2), "weak", "good")
    benchmark(waves := renamed(tides, "waves"), "good", has_control=False)

    rows = shown(runs_dir)
    assert f"without skill {'░' * 30} 0% 0% to 66%, 2 cases" in rows
    assert f"with skill {'█' * 30} 100% 34% to 100%, 2 cases" in rows
    assert rows[-5:-2] == [
        "Skill generic.good generic.weak",
        "tides 100% (0%) 0% (0%)",
        "waves 100% -",
    ]
    assert f"without skill {'█' * 15}{'░' * 15} 100" in shown(runs_dir, "tokens")
    assert "tides $0.0004 ($0.0002) $0.0002 ($0.0001)" in shown(runs_dir, "cost")

    for skill in ("WAVES", str(waves)):
        assert not any("tides" in row for row in shown(runs_dir, skills=[skill]))
    for model in ("weak", "generic.weak"):
        assert shown(runs_dir, models=[model])[-4:-2] == ["Skill generic.weak", "tides 0% (0%)"]
    assert "matches. Skills: tides, waves. Models:" in " ".join(shown(runs_dir, skills=["tide"]))


def test_only_a_models_latest_whole_run_gives_its_figure(tides, runs_dir, server):
    benchmark(add_evals(tides, 2), "good", "dear")
    server.script = lambda request: "moon"
    benchmark(tides, "good")
    server.script = lambda r: Reply(status=400) if "good" in r.model and "1" in r.prompt else "sun"
    benchmark(tides, "good", "dear")
    server.script = answer
    benchmark(tides, "good", "dear", max_cost=0.0006, jobs=1)

    history = load_history(runs_dir)
    assert [run.state for run in history.runs] == ["stopped", "errors", "finished", "finished"]
    assert "tides 0% (0%) 100% (100%)" in shown(runs_dir)
    assert [len(track.measurements) for track in tracks_of(history)] == [2, 2]
    asyncio.run(regrade("latest", RunOptions()))
    history = load_history(runs_dir)
    assert (history.runs[0].state, history.problems) == ("stopped", [])
    errors = [row for row in csv_rows(runs_dir) if row["error_message"]]
    assert [(row["passed"], row["total_tokens"]) for row in errors] == [("", "")] * 2


def test_regraded_answers_count_once_and_keep_their_place_in_time(tides, runs_dir):
    first = benchmark(add_evals(tides, 2), "good").run.header.id
    add_evals(tides, 2, ['contains "sun"'])
    asyncio.run(regrade(first, RunOptions()))
    last = asyncio.run(regrade("latest", RunOptions())).run.header.id

    assert [run.replaced_by for run in load_history(runs_dir).runs] == [None, last, last]
    assert [row["batch_id"] for row in csv_rows(runs_dir)] == [last] * 4
    assert "tides 0% (0%)" in shown(runs_dir)

    benchmark(add_evals(tides, 2), "good")
    asyncio.run(regrade(first, RunOptions(), str(add_evals(tides, 2, ['contains "sun"']))))
    assert "tides 100% (0%)" in shown(runs_dir)


def test_other_kinds_get_bars_under_their_own_arms(tides, runs_dir, cli, server):
    other = renamed(add_evals(tides, 1), "waves")
    with open_subject(str(tides)) as a, open_subject(str(other)) as b:
        setup = set_up(RunOptions(model="generic.good"), None)
        asyncio.run(plan_compare(a, b, setup, None, 1).run())
    hub = "--hub", "shipped", "--dataset", "shipped", "--task", "imdb", "--sample", 2
    assert cli("benchmark", *hub, "-m", "generic.good", env=server.environment).returncode == 0

    server.script = Team([HELPFUL])
    tuned = cli("optimize", write_evals(tides, 40), "-m", "generic.good", env=server.environment)
    assert tuned.returncode == 0, tuned.stderr

    labels = [re.split(" [█░]", row)[0] for row in shown(runs_dir) if re.search("[█░]", row)]
    hub_arms = ["no-skill", "all-skills", "select"]
    assert labels == ["original", "optimized", *hub_arms, "skill A", "skill B"]
    assert not matrix_of(tracks_of(load_history(runs_dir))).cells
    compared = [row["skill_name"] for row in csv_rows(runs_dir) if row["kind"] == "compare"]
    assert compared == ["tides", "waves"]


def test_damaged_records_are_named_and_hide_nothing(tides, runs_dir, cli):
    whole = benchmark(add_evals(tides, 1), "good").run.folder

    def spoil(name, file, change):
        folder = shutil.copytree(whole, runs_dir / name)
        for path in folder.iterdir():
            text = path.read_text().replace(whole.name, name)
            path.write_text(change(text) if path.name == file else text)
        return folder

    spoil("3-cut", "run.json", lambda text: text[:40])
    spoil("3-newer", "run.json", lambda text: text.replace('_version": 1', '_version": 9'))
    spoil("3-line", "journal.jsonl", lambda text: text.replace('"trial"}', "", 1))
    spoil("3-short", "journal.jsonl", lambda text: text[: text.rindex("\n", 0, -1) + 1])
    spoil("3-odd", "journal.jsonl", lambda text: text.replace('"weight": 1.0', '"weight": NaN'))
    (spoil("3-bare", "", None) / "journal.jsonl").unlink()
    killed = spoil("3-killed", "run.json", lambda text: text.replace('"finished', '"unfinished'))
    (killed / "journal.jsonl").write_text((whole / "journal.jsonl").read_text()[:-20])
    (runs_dir / "notes.txt").write_text("Not a run.")

    done = cli("runs", "--format", "json", "--csv", "trials.csv")
    document = json.loads(done.stdout)
    states = {run["id"]: run["state"] for run in document["runs"]}
    faulty = {"3-line": "damaged", "3-short": "damaged", "3-killed": "unfinished"}
    assert (done.returncode, states) == (0, {whole.name: "finished", **faulty})
    assert [(cell["run_id"], cell["with_skill"]) for cell in document["matrix"]] == [
        (whole.name, 1)
    ]
    for name in ("3-cut", "3-newer", "3-line", "3-short", "3-odd", "3-bare"):
        assert done.stderr.count(name) == 1
    assert "Upgrade skill-eval" in done.stderr
    assert len(document["problems"]) == 6


def test_a_large_history_is_summed_up_once_and_again_if_it_changes(tides, runs_dir):
    journal = benchmark(add_evals(tides, 1), "good", "weak").run.folder / "journal.jsonl"
    cache, expected = runs_dir / ".summaries.json", shown(runs_dir)
    assert not cache.exists()
    journal.write_text(journal.read_text() + " " * 2_000_000 + "\n")
    assert "generic.weak" not in " ".join(shown(runs_dir, models=["good"]))
    written = cache.stat().st_ino
    assert (shown(runs_dir), cache.stat().st_ino) == (expected, written)

    for junk in ("{", "[1]", json.dumps({journal.parent.name: 1})):
        cache.write_text(junk)
        assert shown(runs_dir) == expected
    journal.write_text(journal.read_text().replace('"passed": true', '"passed": false'))
    assert "tides 0% (0%) 0% (0%)" in shown(runs_dir)


def test_runs_started_together_have_a_record_each(tides, runs_dir):
    add_evals(tides, 1)

    async def together():
        with open_subject(str(tides)) as subject:
            setup = set_up(RunOptions(model="generic.good"), None)
            plan = plan_compare(subject, subject, setup, None, 1)
        await asyncio.gather(*(plan.run() for _ in range(5)))

    asyncio.run(together())
    assert [run.scored for run in load_history(runs_dir).counted] == [2] * 5


def test_csv_has_upskills_columns_and_a_row_a_trial(tides, runs_dir, cli, tmp_path):
    test = add_tests(tides, "table") / "tests" / "table.md"
    test.write_text(test.read_text().replace("Make a", "=1+1\nMake a"))
    benchmark(tides, "good", "weak")
    elsewhere = runs_dir.rename(tmp_path / "elsewhere")

    done = cli("runs", "-d", elsewhere, "-m", "good", "--csv", "-")
    assert done.stdout.startswith("batch_id,run_number,model,task,timestamp,passed,assertions_")
    with_skill, control = csv.DictReader(io.StringIO(done.stdout))
    keys = "run_type", "passed", "assertions_passed", "assertions_total", "tool_calls", "turns"
    assert [with_skill[key] for key in keys] == ["with_skill", "True", "3", "3", "1", "2"]
    assert [control[key] for key in keys] == ["baseline", "False", "1", "3", "0", "1"]
    assert (control["task"], control["total_tokens"]) == ("'=1+1 Make a tide table.", "100")


@pytest.mark.parametrize(
    ("text", "cell"),
    [("+1", "'+1"), ("\t\r -1", "'-1"), ("@a", "'@a"), ("a;=1", "a;'=1"), ("a-b; c", "a-b; c")],
)
def test_no_cell_is_a_formula(text, cell):
    assert safe_cell(text) == cell


def test_one_runs_transcripts(tides, cli, server):
    server.script = lambda r: answer(r) if BODY in r.text else "\x1b[2Jall\n::error::gone"
    run_id = benchmark(add_tests(tides, "table"), "good").run.header.id
    benchmark(tides, "weak")

    text = cli("runs", run_id[-6:]).stdout
    assert "> Make a tide table." in text
    assert 'Write {"file_path": "tides.csv"' in text
    assert "✕ Uses the Write tool. Calls of Write: 0." in text
    assert "  | <U+001B>[2Jall\n  | <U+003A>:error::gone" in text
    document = json.loads(cli("runs", "latest", "-m", "good", "--format", "json").stdout)
    assert (document["run"]["id"], [t["score"] for t in document["trials"]]) == (run_id, [1, 0])


@pytest.mark.parametrize(
    ("args", "code", "said"),
    [
        ([], 0, "No runs in"),
        (["-d", "nowhere"], 2, "is not a folder"),
        (["abc"], 2, "No run `abc`"),
    ],
)
def test_with_nothing_to_show(cli, args, code, said):
    done = cli("runs", *args)
    assert (done.returncode, said in done.stdout + done.stderr) == (code, True)


def test_the_page_has_trends_and_transcripts(tides, runs_dir, server, tmp_path):
    benchmark(add_evals(tides, 1), "good")
    server.script = lambda request: MARKUP
    newest = benchmark(tides, "good").run.header.id
    (tmp_path / "runs.html").write_text(html.draw(blocks(load_history(runs_dir), "success", 1)))

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=require_tool("chromium"))
        page, problems = browser.new_page(offline=True, viewport={"width": 360, "height": 700}), []
        page.on("console", problems.append)
        page.goto((tmp_path / "runs.html").as_uri())
        points = ["without skill: 0%"] * 2 + ["with skill: 100%", "with skill: 0%"]
        expect(page.locator("circle title")).to_contain_text(points)
        expect(page.get_by_role("link")).to_have_text([newest[-6:]])
        page.get_by_role("link").click()
        page.locator(".run summary").click()
        expect(page.locator(".trial .said:visible")).to_have_text([MARKUP] * 2)
        assert (page.title(), problems) == ("skill-eval: Run history", [])
        assert page.evaluate("document.documentElement.scrollWidth") == 360
