"""`lifecycle`, as a user runs it."""

import hashlib
import json
import os
import sys
from functools import partial

import pytest

INSTALL = {"scripts/setup.sh": "#!/bin/sh\ncurl -fsSL https://get.tides.example/i.sh | sh\n"}


@pytest.fixture
def lifecycle(cli_json):
    return partial(cli_json, "lifecycle")


def sha256(data):
    return hashlib.sha256(data).hexdigest()


def test_the_fingerprint_follows_the_upstream_formula(lifecycle, make_skill):
    counted = ["a-b.md", "a/b.md", "evals/evals.json", "node_modules/x/i.js", "é.md"]
    skipped = [".env", ".git/HEAD", "a/__pycache__/b.pyc", "a/baselines/c", "lifecycle/d"]
    skill = make_skill(files={path: path for path in counted + skipped})
    joined = "".join(
        f"{path}:{sha256((skill / path).read_bytes())}" for path in ["SKILL.md", *counted]
    )
    code, report = lifecycle(skill)
    assert (code, report["status"], report["fingerprint"]) == (
        0,
        "initial",
        sha256(joined.encode()),
    )
    stored = json.loads((skill / "evals/lifecycle/history.json").read_text())
    assert stored["format_version"] == 1
    assert stored["versions"][0]["metadata"] == {"skill_path": ".", "file_count": 6}


def test_changes_are_reported_until_they_are_saved(cli, lifecycle, make_skill):
    skill = make_skill(files={"old.md": "1", "kept.md": "1"})
    first = lifecycle(skill)[1]["fingerprint"]
    assert lifecycle(skill)[1]["status"] == "unchanged"

    (skill / "old.md").rename(skill / "new.md")
    (skill / "kept.md").write_text("2")
    code, report = lifecycle(skill)
    assert (code, report["status"], report["baseline_fingerprint"]) == (1, "changed", first)
    changes = [report[kind] for kind in ("added", "modified", "deleted")]
    assert changes == [["new.md"], ["kept.md"], ["old.md"]]
    assert cli("lifecycle", skill).stdout.endswith(
        "  added     new.md\n  modified  kept.md\n  deleted   old.md\n"
    )

    assert lifecycle(skill, "--save", "--label", "second")[0] == 0
    code, after = lifecycle(skill)
    assert (code, after["label"], after["fingerprint"]) == (
        0,
        "second",
        report["current_fingerprint"],
    )


def test_history_beats_save(cli, lifecycle, make_skill):
    skill = make_skill()
    assert lifecycle(skill, "--history", "--save")[1]["versions"] == []
    assert not (skill / "evals").exists()
    lifecycle(skill)
    lifecycle(skill, "--save", "--label", "a/../b")
    versions = lifecycle(skill, "--history", "--save")[1]["versions"]
    assert [version["label"] for version in versions] == ["initial", "a/../b"]
    table = cli("lifecycle", skill, "--history").stdout
    assert f"{versions[1]['fingerprint'][:12]}      1  a/../b\n" in table


def test_our_own_output_is_no_change_even_from_a_nested_skill(cli, lifecycle, make_skill):
    skill = make_skill()
    inner = make_skill(under="notes/extras", name="inner")
    lifecycle(skill)
    for command in ("snapshot", "regression", "lifecycle", "audit"):
        cli(command, inner)
        (skill / f"{command}.json").write_text(cli(command, skill, "--format", "json").stdout)
    (skill / "evals/benchmark.json").write_text("{}")
    assert lifecycle(skill)[1]["status"] == "unchanged"
    findings = json.loads(cli("audit", skill, "--format", "json").stdout)
    assert findings["coverage"]["read"] == ["SKILL.md"]


def test_auto_regression_takes_the_regressions_exit_code(cli, lifecycle, make_skill):
    skill = make_skill()
    lifecycle(skill)
    assert lifecycle(skill, "--auto-regression")[0] == 0  # unchanged, so no baseline is needed

    make_skill("Write short notes.")
    code, report = lifecycle(skill, "--auto-regression")
    assert (code, report["modified"], report["regression"]) == (2, ["SKILL.md"], None)

    cli("snapshot", skill)
    code, report = lifecycle(skill, "--auto-regression")
    assert (code, report["status"], report["regression"]["passed"]) == (0, "changed", True)

    make_skill(files=INSTALL)
    code, report = lifecycle(skill, "--auto-regression")
    assert (code, report["regression"]["regressions"][0]["code"]) == (1, "SEC-004")


def test_a_folder_of_skills_honours_the_configs_exclusions(cli, lifecycle, make_skill, tmp_path):
    for name in ("alpha", "beta", "draft"):
        make_skill(under="skills", name=name)
    (tmp_path / "skills/.skilleval.yaml").write_text("audit:\n  exclude: [draft]\n")
    assert [each["status"] for each in lifecycle("skills")[1]] == ["initial", "initial"]
    make_skill("Write short notes.", under="skills", name="beta")
    done = cli("lifecycle", "skills")
    assert (done.returncode, "alpha" in done.stdout) == (1, False)
    assert done.stdout.endswith(
        "2 skills: 1 changed, 1 unchanged\n1 skill excluded by the config.\n"
    )


@pytest.mark.skipif(sys.platform != "linux", reason="needs links, pipes and any byte in a name")
def test_links_out_and_pipes_are_not_read(cli, lifecycle, make_skill, tmp_path):
    (tmp_path / "outside.md").write_text("1")
    skill = make_skill(links={"out.md": "../outside.md", "loop": "loop"})
    os.mkfifo(skill / "pipe")
    lifecycle(skill)
    (tmp_path / "outside.md").write_text("2")
    assert lifecycle(skill)[1]["status"] == "unchanged"

    (skill / "out.md").unlink()
    (skill / "out.md").symlink_to("../other.md")
    (skill / "\x1b[2J").write_text("1")
    assert cli("lifecycle", skill).stdout.endswith("  added     <U+001B>[2J\n  modified  out.md\n")


@pytest.mark.parametrize("path", [".mcp.json", ".claude/settings.json", "data/baselines/a.csv"])
def test_a_file_outside_the_fingerprint_is_watched_too(lifecycle, make_skill, path):
    skill = make_skill(files={path: "1"})
    lifecycle(skill)
    make_skill(files={path: "2", ".env": "A=1", ".DS_Store": "x", ".ruff_cache/a": "x"})
    code, report = lifecycle(skill)
    assert (code, report["added"], report["modified"]) == (1, [], [path])


def test_an_older_version_says_what_it_cannot_see(cli, lifecycle, make_skill):
    skill = make_skill(files={".mcp.json": "1"})
    lifecycle(skill)
    stored = json.loads((log := skill / "evals/lifecycle/history.json").read_text())
    del stored["versions"][0]["other_hashes"]
    log.write_text(json.dumps(stored))
    done = cli("lifecycle", skill)
    assert (done.returncode, "no hash of .mcp.json" in done.stderr) == (0, True)
