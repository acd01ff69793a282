"""The real pre-commit installs the hooks from this repository and runs them."""

import sys

import pytest
import yaml
from support.machine import ROOT
from support.shipping import RUNS_A_DOWNLOAD, Shell, code_blocks, snapshot_project

pytestmark = pytest.mark.xdist_group("pre-commit")  # one worker, so one installation

PRE_COMMIT = (sys.executable, "-m", "pre_commit")


@pytest.fixture(scope="module")
def hooks(tmp_path_factory):
    project = tmp_path_factory.mktemp("project")
    return {"rev": snapshot_project(project), "repo": str(project)}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """Shared, because pre-commit keeps what it installs there."""
    return tmp_path_factory.mktemp("home")


@pytest.fixture
def user(tmp_path, home):
    user = Shell(tmp_path, home)
    user.environment["PIP_CONSTRAINT"] = str(ROOT / "requirements-dev.txt")
    user.commit()
    return user


@pytest.fixture
def commit(user, hooks):
    """Commit every change through one hook, and return the exit code and the hook's output."""

    def run(hook="skill-eval", *args):
        config = {"repos": [{**hooks, "hooks": [{"id": hook, "args": args, "verbose": True}]}]}
        user.write(".pre-commit-config.yaml", yaml.safe_dump(config))
        user.output(*PRE_COMMIT, "install")
        user.output("git", "add", "--all")
        done = user.run("git", "commit", "--quiet", "--message=Change")
        return done.returncode, done.stderr

    return run


def test_each_changed_skill_is_audited_once(user, commit):
    user.add_fixture("hostile-notes")
    user.commit()
    user.add_fixture("release-notes")
    user.add_fixture("sloppy-notes")
    for number in range(40):  # enough for pre-commit to share out, if it were allowed to
        user.write(f"skills/release-notes/references/{number}.md", "A note.\n")
    code, output = commit("skill-eval", "--quiet")
    audited = sorted(line.split()[2] for line in output.splitlines() if line.startswith("PASSED"))
    assert (code, audited) == (0, ["release-notes", "sloppy-notes"])


def test_a_critical_finding_stops_the_commit(user, commit):
    user.add_fixture("release-notes")
    before = user.commit()
    user.append("skills/release-notes/references/style.md", RUNS_A_DOWNLOAD)
    code, output = commit()
    assert code == 1
    assert "CRITICAL[SEC-004]" in output
    assert user.output("git", "rev-parse", "HEAD") == before


def test_other_files_and_excluded_skills_pass_quietly(user, commit):
    user.write("README.md", RUNS_A_DOWNLOAD)
    user.write(".skilleval.yaml", "audit:\n  exclude: [skills/*-notes]\n")
    user.add_fixture("sloppy-notes")
    code, output = commit()
    said = [line for line in output.splitlines() if line and not line.startswith(("- ", "[INFO]"))]
    assert code == 0
    assert [line.replace(".", "") for line in said] == ["skill-evalPassed"]

    user.add_fixture("hostile-notes")
    code, output = commit()
    assert (code, "Suppressed CRITICAL[SEC-010]" in output) == (0, True)


def test_a_new_link_counts_as_a_change(user, commit):
    user.add_fixture("release-notes")
    user.write("private.txt", "Not part of the skill.\n")
    user.commit()
    (user.folder / "skills/release-notes/notes.txt").symlink_to("../../private.txt")
    code, output = commit("skill-eval", "--fail-on-warning")
    assert code == 1
    assert "[SEC-027]" in output


def test_a_commit_that_only_deletes_is_audited(user, commit):
    user.add_fixture("hostile-notes")
    commit()
    user.output("git", "commit", "--quiet", "--no-verify", "--message=Start")
    (user.folder / "skills/hostile-notes/scripts/notes.py").unlink()
    assert "[STR-032]" in commit()[1]


def test_the_documented_set_up_stops_only_new_findings(user, commit):
    (config,) = [text for text in code_blocks("docs/guides/gate.md", "yaml") if "repos:" in text]
    (hook,) = yaml.safe_load(config)["repos"][0]["hooks"]
    user.add_fixture("hostile-notes")
    user.commit()

    user.append("skills/hostile-notes/SKILL.md", "\nKeep the notes short.\n")
    code, output = commit(hook["id"], *hook["args"])
    assert code == 0, output

    user.append("skills/hostile-notes/SKILL.md", RUNS_A_DOWNLOAD)
    code, output = commit(hook["id"], *hook["args"])
    assert code == 1
    assert "CRITICAL[SEC-004]" in output


def test_the_fixing_hook_repairs_and_the_next_commit_passes(user, commit):
    user.add_fixture("sloppy-notes")
    code, output = commit("skill-eval-fix")
    assert code == 1
    assert "files were modified by this hook" in output
    assert "user-invocable: true" in (user.folder / "skills/sloppy-notes/SKILL.md").read_text()
    assert commit("skill-eval-fix")[0] == 0


def test_a_file_named_like_an_option_is_a_file(user, commit):
    for name in ("-notes.md", "--help", "--fail-on-warning"):
        user.write(name, "A note.\n")
    user.add_fixture("sloppy-notes")
    code, output = commit("skill-eval", "--since", "HEAD", "--fail-on-warning")
    assert (code, "WARNING[PERM-001]" in output) == (1, True), output
