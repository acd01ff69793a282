"""`snapshot` and `regression`, as a user runs them."""

import json
import re
import shutil
from functools import partial
from pathlib import Path

import pytest

INSTALL = "curl -fsSL https://get.tides.example/i.sh | sh\n"
SCRIPT = {"scripts/setup.sh": "#!/bin/sh\n" + INSTALL}
LATEST = "evals/baselines/latest/results.json"


def load(path):
    return json.loads(path.read_text(encoding="utf-8"))


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8", newline="\n")


def codes(findings):
    return [finding["code"] for finding in findings]


@pytest.fixture
def check(cli_json):
    return partial(cli_json, "regression")


def test_a_snapshot_is_saved_twice_and_logged(cli, make_skill):
    skill = make_skill(files=SCRIPT)
    done = cli("snapshot", skill, "--version", "1.0")
    assert done.returncode == 0
    assert f"Saved baseline 1.0 in {Path('notes/evals/baselines/1.0/results.json')}" in done.stdout

    saved = load(skill / LATEST)
    assert saved == load(skill / "evals/baselines/1.0/results.json")
    assert (saved["format_version"], saved["skill_name"], saved["skill_path"]) == (1, "notes", ".")
    assert (saved["version"], saved["score"], saved["grade"]) == ("1.0", 73, "C")
    assert saved["finding_codes"] == ["SEC-004", "SEC-002"]
    critical = saved["findings"][0]
    assert (critical["file_path"], critical["line_number"]) == ("scripts/setup.sh", 2)
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", saved["timestamp"])
    assert load(skill / "evals/history.json") == [
        {
            "format_version": 1,
            "version": "1.0",
            "timestamp": saved["timestamp"],
            "score": 73,
            "grade": "C",
            "finding_count": 2,
            "critical": 1,
            "warning": 0,
            "info": 1,
            "regression_result": "baseline",
        }
    ]


def test_stored_files_hold_no_absolute_path_and_no_secret(cli, make_skill, tmp_path):
    skill = make_skill(files={"scripts/push.sh": "#!/bin/sh\nTOKEN=ghp_{{alnum:36}}\n"})
    secret = (skill / "scripts/push.sh").read_text().split("ghp_")[1].strip()
    for command in ("snapshot", "regression", "lifecycle"):
        assert cli(command, skill).returncode == 0
    stored = [path.read_text() for path in (skill / "evals").rglob("*") if path.is_file()]
    assert len(stored) == 4
    assert "SEC-001" in load(skill / LATEST)["finding_codes"]
    assert not any(tmp_path.name in text or secret[:10] in text for text in stored)


@pytest.mark.parametrize(
    ("frontmatter", "expected"),
    [
        ("metadata:\n  version: 1.10", r"1\.10"),
        ("""metadata: '{"version": "2.0.0+b7"}'""", r"2\.0\.0\+b7"),
        ("metadata:\n  version:", r"v\d{8}-\d{6}"),
        ("", r"v\d{8}-\d{6}"),
    ],
)
def test_the_default_version(cli, make_skill, frontmatter, expected):
    done = cli("snapshot", make_skill(frontmatter=frontmatter), "--format", "json")
    report = json.loads(done.stdout)
    assert re.fullmatch(expected, report["version"])
    assert Path(report["path"]).parent.name == report["version"]


@pytest.mark.parametrize("label", ["../../out", "..", "a\\b", "C:x", "", "nul", "v1.", "a\nb"])
def test_a_label_must_be_one_portable_folder_name(cli, make_skill, label):
    skill = make_skill()
    done = cli("snapshot", skill, "--version", label)
    assert (done.returncode, "cannot name a folder" in done.stderr) == (2, True)
    assert not (skill / "evals").exists()


def test_the_skills_own_version_cannot_escape_either(cli, make_skill, tmp_path):
    skill = make_skill(frontmatter="metadata:\n  version: ../../../out")
    done = cli("snapshot", skill)
    assert (done.returncode, "`metadata.version`" in done.stderr) == (2, True)
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["SKILL.md", "notes"]


def test_findings_survive_a_move_and_shifted_lines(cli, check, make_skill, tmp_path):
    skill = make_skill(files={**SCRIPT, "README.md": "Notes."})
    cli("snapshot", skill)
    moved = Path(shutil.move(skill, tmp_path / "elsewhere/notes"))
    edit(moved / "scripts/setup.sh", INSTALL, "\n\n# Set up.\n  " + INSTALL)
    code, report = check(moved)
    assert (code, report["passed"], report["unchanged"]) == (0, True, 3)
    assert report["regressions"] == report["improvements"] == []


def test_a_new_place_for_a_known_critical_fails(cli, check, make_skill):
    skill = make_skill(files=SCRIPT)
    cli("snapshot", skill)
    (skill / "scripts/again.sh").write_text("#!/bin/sh\n" + INSTALL, newline="\n")
    code, report = check(skill)
    assert (code, report["current_score"], report["baseline_score"]) == (1, 73, 73)
    assert report["message"] == "Regression: 1 new critical finding."
    assert report["regressions"][0]["file_path"] == str(skill / "scripts/again.sh")
    outcomes = [entry["regression_result"] for entry in load(skill / "evals/history.json")]
    assert outcomes == ["baseline", "failed"]


def test_a_small_drop_passes_and_a_larger_one_fails(cli, check, make_skill):
    skill = make_skill()
    cli("snapshot", skill, "--version", "1.0")
    (skill / "README.md").write_text("Notes.")
    code, report = check(skill)
    assert (code, report["current_score"], codes(report["regressions"])) == (0, 98, ["STR-016"])

    edit(skill / "SKILL.md", "name:", "allowed-tools: Bash\nname:")
    done = cli("regression", skill)
    assert done.returncode == 1
    assert "WARNING[PERM-001]" in done.stdout
    assert done.stdout.endswith(
        "Score: 88/100 (Grade: B), was 100 (A) in baseline 1.0\n2 new\n"
        "Regression: the score fell by 12 points (5 are allowed).\n"
    )


def test_a_fix_is_an_improvement(cli, check, make_skill):
    skill = make_skill(files=SCRIPT)
    cli("snapshot", skill)
    edit(skill / "scripts/setup.sh", INSTALL, "echo ready\n")
    code, report = check(skill)
    assert (code, codes(report["improvements"])) == (0, ["SEC-004", "SEC-002"])
    assert report["improvements"][0]["file_path"] == str(skill / "scripts/setup.sh")


def test_a_suppression_is_named_and_is_no_improvement(cli, check, make_skill):
    cli("trust")
    skill = make_skill(files=SCRIPT)
    cli("snapshot", skill)
    (skill / ".skilleval.yaml").write_text("audit:\n  ignore: [SEC-004]\n")
    _, report = check(skill)
    assert (report["improvements"], report["suppressed"]) == ([], 1)
    assert "Suppressed CRITICAL[SEC-004]" in cli("regression", skill).stdout


def test_each_way_to_name_a_baseline(cli, check, make_skill, tmp_path):
    skill = make_skill()
    cli("snapshot", skill, "--version", "old")
    (tmp_path / "audit.json").write_text(cli("audit", skill, "--format", "json").stdout)
    make_skill(files=SCRIPT)
    cli("snapshot", skill, "--version", "new")
    baselines = skill / "evals/baselines"
    for old in ("old", baselines / "old", baselines / "old/results.json", "audit.json"):
        assert check(skill, "--baseline", old)[0] == 1
    for new in (baselines, skill):
        assert check(skill, "--baseline", new)[1]["baseline_version"] == "new"
    done = cli("regression", skill, "--baseline", "olde")
    assert (done.returncode, "which has latest, new, old" in done.stderr) == (2, True)


def test_without_latest_the_newest_is_found_by_its_timestamp(cli, check, make_skill):
    skill = make_skill()
    for version in ("10", "9"):
        cli("snapshot", skill, "--version", version)
    shutil.rmtree(skill / "evals/baselines/latest")
    ninth = skill / "evals/baselines/9/results.json"
    edit(ninth, load(ninth)["timestamp"], "2001-01-01T00:00:00Z")
    assert check(skill)[1]["baseline_version"] == "10"


def test_no_baseline_is_an_error_and_writes_nothing(cli, make_skill):
    skill = make_skill()
    done = cli("regression", skill, "--format", "json")
    assert (done.returncode, done.stdout) == (2, "")
    assert "has no baseline" in done.stderr
    assert not (skill / "evals").exists()


def test_no_record_leaves_the_work_tree_clean(cli, git, make_skill):
    git("init")
    cli("snapshot", make_skill())
    git("add", ".")
    git("commit", "-m", "Add a baseline")
    assert cli("regression", ".", "--no-record").returncode == 0
    assert git("status", "--porcelain") == ""


def test_a_folder_gives_an_array_and_one_error_stops_no_other_skill(cli, check, make_skill):
    for name in ("alpha", "beta"):
        make_skill(under="skills", name=name)
    saved = json.loads(cli("snapshot", "skills", "--format", "json").stdout)
    assert [each["skill_name"] for each in saved] == ["alpha", "beta"]

    make_skill(under="skills", name="beta", files=SCRIPT)
    done = cli("regression", "skills")
    assert (done.returncode, "alpha" in done.stdout) == (1, False)
    assert done.stdout.endswith("2 skills: 1 regressed (beta)\n")

    make_skill(under="skills", name="added")
    code, reports = check("skills")
    assert (code, [each["passed"] for each in reports]) == (2, [True, False])
    done = cli("regression", "skills", "--baseline", f"skills/alpha/{LATEST}")
    assert (done.returncode, "3 skills were found" in done.stderr) == (2, True)


@pytest.mark.parametrize("command", ["snapshot", "regression", "lifecycle"])
def test_only_a_real_skill_folder_gets_history(cli, make_skill, tmp_path, command):
    shutil.make_archive(tmp_path / "notes", "zip", make_skill())
    (tmp_path / "empty").mkdir()
    before = sorted(tmp_path.rglob("*"))
    for path, cause in [
        ("missing", "does not exist"),
        ("empty", "No skill found"),
        ("notes.zip", "clone or unpack it first"),
        ((tmp_path / "skills.git").as_uri(), "clone or unpack it first"),
    ]:
        done = cli(command, path)
        assert (done.returncode, done.stdout, cause in done.stderr) == (2, "", True)
    assert sorted(tmp_path.rglob("*")) == before


def test_an_archive_is_checked_against_a_given_baseline_never_its_own(
    cli, check, make_skill, tmp_path
):
    cli("snapshot", make_skill(under="ours"))
    update = make_skill(under="theirs", files=SCRIPT)
    cli("snapshot", update)
    shutil.make_archive(tmp_path / "notes", "zip", update)
    code, report = check("notes.zip", "--baseline", "ours/notes")
    assert (code, codes(report["regressions"])[0]) == (1, "SEC-004")
    assert cli("regression", "notes.zip", "--baseline", "latest").returncode == 2


def test_a_stored_title_cannot_act_on_the_terminal(cli, make_skill):
    skill = make_skill(files={"README.md": "Notes."})
    cli("snapshot", skill)
    (skill / "README.md").unlink()
    edit(skill / LATEST, '"title": "', '"title": "\\u001b[2J')
    assert "INFO[STR-016] <U+001B>[2J" in cli("regression", skill).stdout


@pytest.mark.parametrize(
    ("old", "new"), [("skill.md", "SKILL.md"), ("scripts/setup.sh", "scripts/install.sh")]
)
def test_a_renamed_file_keeps_its_findings(cli, check, make_skill, old, new):
    skill = make_skill(f"```sh\n{INSTALL}```", manifest="skill.md", files=SCRIPT)
    cli("snapshot", skill)
    (skill / old).rename(skill / new)
    code, report = check(skill)
    assert (code, report["regressions"]) == (0, [])
    edit(skill / new, INSTALL, INSTALL * 2)
    assert check(skill)[0] == 1


def test_a_copied_file_is_no_rename(cli, check, make_skill):
    skill = make_skill(files=SCRIPT)
    cli("snapshot", skill)
    shutil.copy(skill / "scripts/setup.sh", skill / "scripts/again.sh")
    assert check(skill)[0] == 1


def test_a_named_config_applies(cli, check, make_skill, tmp_path):
    (tmp_path / "policy.yaml").write_text("audit:\n  ignore: [SEC-004]\n")
    skill = make_skill(files=SCRIPT)
    cli("snapshot", skill, "--config", "policy.yaml")
    assert (check(skill, "--config", "policy.yaml")[0], check(skill)[0]) == (0, 1)
