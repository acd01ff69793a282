"""Installed away from the checkout, with only its declared dependencies, the tool works."""

import json
import sys
from pathlib import Path

import pytest
from support.machine import ROOT
from support.shipping import Shell, snapshot_project

import skill_eval


def built_wheel(user, project):
    """`build` makes the wheel from the source archive, so this checks both."""
    user.output(sys.executable, "-m", "build", "--no-isolation", "--outdir", "dist", project)
    (wheel,) = user.folder.glob("dist/*.whl")
    return wheel


def git_url(_, project):
    return f"git+{project.as_uri()}"


@pytest.fixture(
    scope="module",
    params=[
        pytest.param(source, marks=pytest.mark.xdist_group(source.__name__))
        for source in (built_wheel, git_url)
    ],
)
def user(request, tmp_path_factory):
    project = tmp_path_factory.mktemp("project")
    snapshot_project(project)
    user = Shell(tmp_path_factory.mktemp("user"), tmp_path_factory.mktemp("home"))
    user.output(sys.executable, "-m", "venv", "--without-pip", "venv")
    pip = [sys.executable, "-m", "pip", "--python", "venv/bin/python", "install", "--no-compile"]
    user.output(*pip, "--constraint", ROOT / "requirements-dev.txt", request.param(user, project))
    project.rename(project.with_suffix(".gone"))
    for name in ("release-notes", "sloppy-notes", "hostile-notes"):
        user.add_fixture(name)
    return user


def test_the_audit_finds_what_it_finds_in_the_checkout(user, cli):
    audit = ["audit", "skills", "--format", "json"]
    done = user.run("venv/bin/skill-eval", *audit)
    assert (done.returncode, done.stderr) == (2, "")
    grades = {skill["skill_name"]: skill["grade"] for skill in json.loads(done.stdout)}
    assert grades == {"hostile-notes": "F", "release-notes": "A", "sloppy-notes": "F"}
    assert done.stdout == cli(*audit, cwd=user.folder).stdout


def test_every_rule_and_data_file_is_installed(user):
    def files(folder):
        paths = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc")
        return {path.relative_to(folder) for path in paths}

    (package,) = user.folder.glob("venv/lib/*/site-packages/skill_eval")
    assert files(package / "_rules") == files(ROOT / "rules")
    assert files(ROOT / "src/skill_eval") - files(package) == set()


_WHAT_IS_LOADED = """
import glob, re
from skill_eval.audit.catalog import builtin_rules
from skill_eval.base import installation, prepared, tagged_json, yamlio
from skill_eval.facts.prose.phrases import cue, languages

def loaded():
    tables = glob.glob(f"{installation.PACKAGE}/facts/**/*.yaml", recursive=True)
    return tagged_json.dumps(builtin_rules.__wrapped__()), [*map(yamlio.load_packaged, tables)]

parse, yamlio.parse = yamlio.parse, None
quick = loaded()
yamlio.parse, prepared.read = parse, lambda name: None
assert loaded() == quick
prepared.use_patterns()
re._parser.parse = None
print(sum(cue(name, "never run this") is not None for name in languages()["en"]["cues"]))
"""


def test_rules_tables_and_patterns_come_prepared(user):
    assert int(user.output("venv/bin/python", "-c", _WHAT_IS_LOADED)) > 0


def test_what_is_prepared_gives_way_to_an_edited_file(user):
    (rule,) = user.folder.glob("venv/lib/*/site-packages/skill_eval/_rules/*/SEC-001-*")
    shipped = rule.read_bytes()
    try:
        rule.write_bytes(shipped.replace(b"name: ", b"name: edited-", 1))
        assert "edited-" in user.output("venv/bin/skill-eval", "rules", "SEC-001")
    finally:
        rule.write_bytes(shipped)


def test_it_runs_as_a_module(user):
    module = ["venv/bin/python", "-m", "skill_eval"]
    assert user.output(*module, "--version").endswith(skill_eval.__version__)
    assert "install-skill" in user.output(*module, "--help")  # which imports every command
    assert user.output(*module, "audit", "skills/release-notes", "-q").startswith("PASSED 100/A")


def test_it_installs_its_skill(user):
    user.output("venv/bin/skill-eval", "install-skill")
    copy = Path(user.environment["HOME"], ".agents/skills/skill-eval/SKILL.md")
    assert copy.read_bytes() == (ROOT / "SKILL.md").read_bytes()
