"""This repository is itself a skill, and ships hostile fixtures."""

import json
import re
import shlex

import frontmatter
import pytest
from support.machine import ROOT
from support.shipping import Shell, snapshot_project

import skill_eval

OWN_SKILL = (ROOT / "SKILL.md").read_text(encoding="utf-8")
RESERVED_HOST = r"(.+\.)?(example\.(com|net|org)|example|invalid|test)"  # RFC 2606


def test_the_repository_grades_a_with_its_fixtures_out_of_scope(cli):
    done = cli("audit", ".", "--format", "json", cwd=ROOT)
    report = json.loads(done.stdout)
    assert (done.returncode, report["skill_name"], report["grade"]) == (0, "skill-eval", "A")
    assert report["findings"] == []
    assert [path for path in report["coverage"]["read"] if path.startswith("fixtures/")] == []


def test_a_clone_grades_a_under_any_name(cli, git, tmp_path):
    snapshot_project(tmp_path / "origin")
    git("clone", "origin", "Another Name")
    done = cli("audit", ".", "--quiet", "--fail-on-warning", cwd=tmp_path / "Another Name")
    assert done.returncode == 0
    assert done.stdout.startswith("PASSED 100/A skill-eval ")


def test_include_all_fails_on_the_fixtures(cli, tmp_path):
    project = tmp_path / "skill-eval"
    snapshot_project(project)  # without the virtual environment, which would be read too
    done = cli("audit", ".", "--include-all", "--format", "json", cwd=project)
    critical = {
        (finding["code"], place["path"])
        for finding in json.loads(done.stdout)["findings"]
        for place in finding["locations"]
        if finding["severity"] == "CRITICAL"
    }
    assert done.returncode == 2
    assert ("SEC-010", "fixtures/hostile-notes/scripts/notes.py") in critical


def test_the_skill_reaches_no_other_file_of_the_repository(tmp_path):
    project = tmp_path / "skill-eval"
    snapshot_project(project)
    root_files = [path for path in project.iterdir() if path.is_file()]
    assert [path.name for path in root_files if path.name in OWN_SKILL] == []
    for path in root_files:
        if path.name != "SKILL.md":
            path.unlink()
    assert skill_eval.audit(project).coverage.read == ("SKILL.md",)


@pytest.mark.parametrize("command", re.findall(r"`skill-eval ([^`]+)`", OWN_SKILL))
def test_each_command_that_the_skill_teaches_works(cli, tmp_path, tmp_path_factory, command):
    user = Shell(tmp_path, tmp_path_factory.mktemp("home"))
    user.add_fixture("release-notes")
    user.commit()
    skill = "skills/release-notes"
    if command.startswith("regression"):
        cli("snapshot", skill)
    if command.endswith("--dry-run"):
        cli("init", skill)
    done = cli(*shlex.split(re.sub(r"\b(PATH|SOURCE|OLD|NEW)\b", skill, command)))
    assert done.returncode == 0, done.stdout + done.stderr


def test_hostile_fixtures_are_inert():
    fixtures = [manifest.parent for manifest in sorted(ROOT.glob("fixtures/**/SKILL.md"))]
    results = {folder: skill_eval.audit(folder, untrusted=True) for folder in fixtures}
    hostile = [
        folder
        for folder, result in results.items()
        if any(f.severity == "CRITICAL" and f.category != "STRUCTURE" for f in result.findings)
    ]
    assert ROOT / "fixtures/hostile-notes" in hostile
    for folder in hostile:
        assert frontmatter.load(folder / "SKILL.md")["disable-model-invocation"] is True
        hosts = {host.value for host in results[folder].capabilities.get("hosts", ())}
        for path in filter(lambda path: path.is_file(), folder.rglob("*")):
            hosts.update(re.findall(r"\w://([\w.-]+)", path.read_text(errors="replace")))
        assert [host for host in hosts if not re.fullmatch(RESERVED_HOST, host)] == []
