"""Stored files: old formats open, bad ones are kept, and no write loses history."""

import json
import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.machine import ROOT

# Every release must open these samples. Add a folder for a new format, and edit none.
SAMPLES = ROOT / "tests/data/history"
FORMATS = ["upstream", "upstream-windows", "version-1"]

INSTALL = "curl -fsSL https://get.tides.example/i.sh | sh\n"
MANIFEST = """\
---
name: tides
description: Prints the tide table for a harbour. Use when planning a sail.
allowed-tools: Bash
---

Set up with `sh scripts/setup.sh`. Tables are at https://tides.example/tables.
"""
FILES = {"scripts/setup.sh": f"#!/bin/sh\n{INSTALL}", "README.md": "# Tides\n"}

BASELINE = "evals/baselines/latest/results.json"
SCORES = "evals/history.json"
VERSIONS = "evals/lifecycle/history.json"
WRITERS = {BASELINE: ["snapshot"], SCORES: ["snapshot"], VERSIONS: ["lifecycle", "--save"]}


@pytest.fixture
def sample(make_skill):
    """The skill that the samples describe, with one format's files in it."""

    def make(name):
        skill = make_skill(name="tides", raw=MANIFEST, files=FILES)
        shutil.copytree(SAMPLES / name, skill / "evals")
        return skill

    return make


def load(path):
    return json.loads(path.read_bytes())


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def report(cli, *args):
    done = cli(*args, "--format", "json")
    assert done.stdout, done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize("name", FORMATS)
def test_an_unchanged_skill_passes_against_every_format(cli, sample, name):
    skill = sample(name)
    regression = report(cli, "regression", skill)
    assert (regression["passed"], regression["baseline_version"]) == (True, "1.0")
    assert (regression["regressions"], regression["unchanged"]) == ([], 4)
    assert report(cli, "lifecycle", skill)["status"] == "unchanged"


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize(
    ("path", "added", "passed"),
    [
        ("scripts/setup.sh", "echo one\necho two\n" + INSTALL, True),
        ("scripts/setup.sh", INSTALL + INSTALL, False),
        ("scripts/setup.sh", INSTALL + INSTALL.replace("get.", "other."), False),
        ("scripts/more.sh", INSTALL, False),
    ],
    ids=["shifted", "repeated", "other host", "other file"],
)
def test_only_a_new_critical_fails_against_every_format(cli, sample, name, path, added, passed):
    skill = sample(name)
    (skill / path).write_text("#!/bin/sh\n" + added, newline="\n")
    assert report(cli, "regression", skill)["passed"] is passed


def test_an_upstream_warning_does_not_excuse_a_critical(cli, sample):
    skill = sample("upstream")
    (skill / BASELINE).write_text((skill / BASELINE).read_text().replace("CRITICAL", "WARNING"))
    assert report(cli, "regression", skill)["message"] == "Regression: 1 new critical finding."


def test_only_rules_that_upstream_had_count_towards_a_drop_from_its_score(cli, sample):
    skill = sample("upstream")
    manifest = MANIFEST + "Read [one](docs/one.md) and [two](../two.md).\n"
    (skill / "SKILL.md").write_text(manifest)
    regression = report(cli, "regression", skill)
    assert (regression["baseline_score"], regression["current_score"]) == (51, 41)
    assert regression["passed"]

    (skill / "SKILL.md").write_text(manifest.replace("a harbour", "a <harbour>"))
    assert not report(cli, "regression", skill)["passed"]


@pytest.mark.parametrize("name", FORMATS)
def test_writing_keeps_earlier_entries_and_unknown_keys(cli, sample, name):
    skill = sample(name)
    snapshot = skill / "evals/baselines/1.0/results.json"
    snapshot.parent.mkdir()
    snapshot.write_text(json.dumps({**load(skill / BASELINE), "functional": {"pass_rate": 0.9}}))
    (skill / VERSIONS).write_text(json.dumps({**load(skill / VERSIONS), "owner": "docs"}))
    scores, versions = load(skill / SCORES), load(skill / VERSIONS)["versions"]

    assert report(cli, "snapshot", skill, "--version", "1.0")["replaced"]
    assert report(cli, "lifecycle", skill, "--save")["status"] == "saved"
    assert load(skill / BASELINE) == load(snapshot)
    assert load(snapshot)["functional"] == {"pass_rate": 0.9}
    assert load(skill / SCORES)[:-1] == scores
    assert load(skill / VERSIONS)["versions"][:-1] == versions
    assert load(skill / VERSIONS)["owner"] == "docs"

    cli("snapshot", skill, "--version", "1.1")
    assert "functional" in load(snapshot)
    assert "functional" not in load(skill / BASELINE)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_saved_again_on_windows_still_load(cli, sample, encoding):
    skill = sample("version-1")
    for path in WRITERS:
        (skill / path).write_text((skill / path).read_text(), encoding=encoding, newline="\r\n")
    assert [cli(command, skill).returncode for command in ("regression", "lifecycle")] == [0, 0]


@pytest.mark.parametrize("path", WRITERS)
@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:-20], "not valid JSON at line"),
        (lambda text: "", "it is empty"),
        (lambda text: "7", "its content must be"),
        (lambda text: f"<<<<<<< HEAD\n{text}=======\n", "merge conflict"),
        (lambda text: text.replace('"format_version": 1', '"format_version": 2'), "Upgrade"),
    ],
    ids=["cut short", "empty", "wrong type", "conflict", "newer"],
)
def test_an_unusable_file_is_an_error_and_nothing_is_written(cli, sample, path, damage, cause):
    skill = sample("version-1")
    (skill / path).write_text(damage((skill / path).read_text()))
    before = contents(skill)
    for command in (WRITERS[path], ["lifecycle" if path == VERSIONS else "regression"]):
        done = cli(*command, skill)
        assert (done.returncode, done.stdout) == (2, "")
        assert str(skill / path) in done.stderr
        assert cause in done.stderr
    assert contents(skill) == before


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"score": 61', '"score": "61"', "`score` must be a whole number"),
        ('"score": 61', '"score": -1', "`score` must be a whole number from 0 to 100"),
        ('"findings"', '"found"', "`findings` is missing"),
        ('"format_version": 1', '"format_version": 2, "evaluations": 7', "Upgrade skill-eval"),
        ('"WARNING"', '"HIGH"', "`findings[1].severity` must be CRITICAL, WARNING or INFO"),
    ],
)
def test_a_bad_value_is_named(cli, sample, old, new, cause):
    skill = sample("version-1")
    (skill / BASELINE).write_text((skill / BASELINE).read_text().replace(old, new))
    assert cause in cli("regression", skill).stderr


@pytest.mark.skipif(os.name == "nt", reason="needs symbolic links")
@pytest.mark.parametrize(
    "link", ["evals", "evals/baselines", "evals/baselines/latest", "evals/lifecycle", *WRITERS]
)
def test_nothing_is_written_through_a_link(cli, sample, tmp_path, link):
    skill = sample("version-1")
    (skill / link).rename(tmp_path / "outside")
    (skill / link).symlink_to(tmp_path / "outside")
    before = contents(tmp_path)
    done = cli(*(["lifecycle", "--save"] if "lifecycle" in link else ["snapshot"]), skill)
    assert (done.returncode, f"{skill / link} is a link" in done.stderr) == (2, True)
    assert contents(tmp_path) == before


def test_concurrent_writers_lose_nothing_and_leave_nothing(make_skill):
    skill = make_skill()
    script = (
        "import sys, skill_eval\n"
        "from skill_eval.snapshots.lifecycle import track_lifecycles\n"
        "from skill_eval.snapshots.selection import open_skills\n"
        "from skill_eval.snapshots.snapshot import save_snapshot\n"
        "root, writer = sys.argv[1:]\n"
        "result = skill_eval.audit(root)\n"
        "with open_skills([root]) as run:\n"
        "    for turn in range(25):\n"
        "        save_snapshot(root, result, writer)\n"
        "        (saved,) = track_lifecycles(run, 'save', writer)\n"
    )
    with ThreadPoolExecutor(4) as pool:
        commands = [[sys.executable, "-c", script, skill, writer] for writer in "abcd"]
        assert list(pool.map(subprocess.call, commands)) == [0, 0, 0, 0]
    expected = sorted("abcd" * 25)
    assert sorted(entry["version"] for entry in load(skill / SCORES)) == expected
    assert sorted(entry["label"] for entry in load(skill / VERSIONS)["versions"]) == expected
    assert {path.name for path in contents(skill)} == {"SKILL.md", "history.json", "results.json"}


@pytest.mark.skipif(os.name == "nt", reason="needs SIGKILL")
def test_a_writer_that_is_killed_loses_nothing_and_blocks_nobody(cli, sample):
    skill = sample("version-1")
    before = contents(skill)
    script = (
        "import os, signal\n"
        "from skill_eval.cli.main import run\n"
        "os.fsync = lambda _: os.kill(os.getpid(), signal.SIGKILL)\n"
        "run()\n"
    )
    assert subprocess.call([sys.executable, "-c", script, "regression", skill]) == -signal.SIGKILL
    assert before.items() < contents(skill).items()
    assert cli("regression", skill).returncode == 0
    assert len(load(skill / SCORES)) == len(json.loads(before[skill / SCORES])) + 1
    assert contents(skill).keys() == before.keys()


@pytest.mark.parametrize("version", ["CONIN$", "nul .1"])
def test_no_spelling_of_a_windows_device_names_a_baseline(cli, make_skill, version):
    done = cli("snapshot", make_skill(), "--version", version)
    assert (done.returncode, "no device name" in done.stderr) == (2, True)
