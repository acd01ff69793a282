"""`skill-eval benchmark SOURCE`, as a user runs it."""

import json

import pytest
from support.benchmarking import add_evals, add_tests, models, tides_skill  # noqa: F401
from support.improving import Team


@pytest.fixture
def run(cli, server):
    return lambda *args, **settings: cli(*args, env=server.environment, **settings)


def files_in(folder):
    return sorted(p.relative_to(folder).as_posix() for p in folder.rglob("*") if p.is_file())


def test_several_models_get_a_table_and_a_folder_each(run, tides, tmp_path, server):
    done = run("benchmark", add_tests(tides), *models("weak", "good"), "-o", "out", "-v")
    assert done.returncode == 0, done.stderr
    rows = [" ".join(line.split()) for line in done.stdout.splitlines()]
    assert any(row.startswith("generic.good with skill 100% (44% to 100%) 92%") for row in rows)
    assert any(row.startswith("generic.weak without skill 0% (0% to 56%) 33%") for row in rows)
    assert "generic.good +100 (-47 to +100) inconclusive -111% yes 100 100 yes yes" in rows
    assert "cause knowledge 3 of 3 0 of 3 75, 75, 75" in rows
    assert 'Missed: "private"' in " ".join(rows)
    assert not any("buoy-9" in request.text for request in server.requests)

    out, each = tmp_path / "out", ("report.md", "result.json")
    inner = [f"generic.{model}/{name}" for model in ("good", "weak") for name in each]
    assert files_in(out) == [*inner, "report.md"]
    result = json.loads((out / "generic.weak/result.json").read_text())
    assert (result["model"], result["runs"], len(result["testResults"])) == ("generic.weak", 3, 9)
    assert "Cheapest model that is good enough: generic.good" in (out / "report.md").read_text()


def test_the_gate_fails_with_the_configs_model_and_files_go_in_the_record(run, tides, tmp_path):
    with (tmp_path / ".skilleval.yaml").open("a") as config:
        config.write("  default: generic.weak\n")
    done = run("benchmark", add_evals(tides, 2), "--no-baseline", "--format", "json")
    assert (done.returncode, json.loads(done.stdout)["status"]) == (1, "failed")
    (record,) = (tmp_path / ".skill-eval/runs").glob("2*")
    assert files_in(record) == ["journal.jsonl", "report.md", "result.json", "run.json"]


def test_files_in_the_skill_replace_earlier_ones_and_are_no_part_of_it(run, tides, server):
    command = "benchmark", ".", *models("good"), "-o", "out", "--runs", 1
    assert run(*command, cwd=add_evals(tides, 1)).returncode == 0
    first = (tides / "out/result.json").read_text()
    assert run(*command, "--resume", cwd=tides).returncode == 0
    assert (len(server.requests), (tides / "out/result.json").read_text()) == (2, first)

    done = run(*command, *models("gone"), "--no-log-runs", cwd=tides)
    assert done.returncode == 2
    assert "generic.gone, 2 of 2 trials, setup:" in done.stdout
    assert "left as they were: out/result.json" in done.stderr
    assert (tides / "out/result.json").read_text() == first
    assert len(list(tides.glob(".skill-eval/runs/2*"))) == 1


@pytest.mark.parametrize("path", ["out", "out/report.md", "out/generic.weak/result.json"])
def test_a_users_file_is_refused_before_anything_is_paid_for(run, tides, tmp_path, server, path):
    (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / path).write_text("mine")
    done = run("benchmark", add_evals(tides, 1), *models("good", "weak"), "-o", "out")
    assert (done.returncode, server.requests, (tmp_path / path).read_text()) == (2, [], "mine")
    assert "Give --output another folder" in done.stderr


def test_a_dry_run_counts_the_calls_and_writes_nothing(run, tides, tmp_path, server):
    add_tests(tides).joinpath("tests").rename(tmp_path / "elsewhere")
    flags = "-t", "elsewhere", "--dry-run", "--format", "json", "-o", "out"
    done = run("benchmark", tides, *models("good", "weak"), *flags)
    assert json.loads(done.stdout)["total_calls"] == 2 * 3 * (3 * 2 + 4)
    assert (server.requests, (tmp_path / "out").exists()) == ([], False)


def test_a_skill_without_tests_can_have_them_drafted(run, tides, server):
    server.script = Team()
    flags = "--generate-tests", "--runs", 1, "--format", "json"
    done = run("benchmark", tides, *models("good"), *flags)
    drafted = (tides / "evals/evals.json").read_text().count('"prompt"')
    assert json.loads(done.stdout)["case_count"] == drafted > 0


@pytest.mark.parametrize(
    ("args", "said"),
    [
        ([], "Give a skill as SOURCE"),
        (["tides"], "no test cases"),
        (["tides", "--seed", 0], "--seed needs --hub and --dataset"),
        (["tides", "--hub", "h", "--dataset", "d"], "SOURCE is for one skill's tests"),
        (["--hub", "h", "--dataset", "d", "--runs", 3], "--runs is for one skill's tests"),
        (["--dataset", "d"], "--hub and --dataset are both needed"),
    ],
)
def test_a_mistaken_command_names_its_fault(run, tides, args, said):
    done = run("benchmark", *args)
    assert (done.returncode, done.stdout) == (2, "")
    assert said in done.stderr


def test_regrading_uses_todays_tests_and_keeps_the_triggers(run, tides, tmp_path, server):
    assert run("benchmark", add_tests(tides), *models("good"), "--runs", 1).returncode == 0
    test, paid = tides / "tests/cause.md", len(server.requests)
    test.write_text(test.read_text().replace("bulge", "orbit"))

    done = run("regrade", "latest", "--format", "json")
    (model,) = json.loads(done.stdout)["models"]
    assert (done.returncode, len(server.requests)) == (1, paid)
    assert (model["with_skill"]["pass_rate"], model["trigger_score"]) == (0.6667, 100)
    results = sorted(tmp_path.glob(".skill-eval/runs/*/result.json"))
    accuracies = [json.loads(each.read_text())["aggregatedMetrics"]["accuracy"] for each in results]
    assert accuracies == [91.67, 83.33]
