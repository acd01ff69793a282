"""Records that an earlier release wrote must open whole. Never regenerate these: add others."""

import json
import shutil

from support.machine import ROOT

from skill_eval.evals.history.summaries import load_history
from skill_eval.evals.kinds.benchmark.published import published
from skill_eval.evals.kinds.benchmark.result import BenchmarkResult
from skill_eval.evals.records.record import read_run, run_folders, to_json

FORMAT_1 = ROOT / "tests" / "data" / "runs-format-1"


def holds(read, stored):
    """A later release may add keys, and lose none."""
    if isinstance(stored, dict):
        return all(key in read and holds(read[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(read) == len(stored) and all(map(holds, read, stored))
    return read == stored


def test_every_stored_value_is_read():
    types = set()
    for folder in run_folders(FORMAT_1):
        run = read_run(folder)
        assert holds(to_json(run.header), json.loads((folder / "run.json").read_text()))
        entries = [*run.cases.values(), *run.calls, *run.trials.values(), *run.replies.values()]
        lines = map(json.loads, (folder / "journal.jsonl").read_text().splitlines())
        for line in {line.get("id", index): line for index, line in enumerate(lines)}.values():
            types.add(line.pop("type"))
            assert any(holds(to_json(entry), line) for entry in entries), line
    assert types == {"case", "call", "trial", "reply"}


def test_results_are_made_again_from_the_records():
    history = load_history(FORMAT_1)
    kinds = [(run.header.kind, run.state, run.scored) for run in history.runs]
    assert kinds == [
        ("draft", "finished", 0),
        ("functional", "errors", 1),
        ("benchmark", "finished", 10),
    ]
    assert history.problems == []

    functional, benchmark = (read_run(run.folder) for run in history.runs[1:])
    assert functional.blob(functional.cases["low"].files["port.csv"]) == b"low,06:10\n"
    result = published(BenchmarkResult(benchmark).models[0])
    assert (result["status"], result["aggregatedMetrics"]["accuracy"]) == ("passed", 91.67)


def test_an_old_record_can_be_regraded(cli, tmp_path):
    runs_dir = shutil.copytree(FORMAT_1, tmp_path / "runs")
    done = cli("regrade", "benchmark", "--runs-dir", runs_dir, "--format", "json")
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["models"][0]["with_skill"]["accuracy"] == 91.67
