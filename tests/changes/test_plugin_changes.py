import json
import shutil

import pytest
from support.plugin_files import (
    INSTALL,
    MANIFEST,
    command,
    hooks,
    marketplace,
    plugin,
    skill,
    write,
)

SCRIPT = f"#!/bin/sh\n{INSTALL}\n"
QUIET = "#!/bin/sh\necho ready\n"
RUNS_SHARED = skill("runner", "Run `sh ${CLAUDE_PLUGIN_ROOT}/lib/a.sh`.")
ENTRY = {"name": "kit", "source": "./kit"}


@pytest.fixture
def root(tmp_path):
    return tmp_path / "new"


@pytest.fixture(params=["since", "diff"])
def changes(request, tmp_path, root, git, cli):
    """Make an edit, and give what is reported of each skill and plugin, by its name."""

    def run(edit):
        shutil.copytree(root, tmp_path / "old", symlinks=True)
        if request.param == "since":
            for step in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "Work"]):
                git(*step, cwd=root)
        edit() if callable(edit) else write(root, edit)
        if request.param == "since":
            results = json.loads(cli("audit", "--since", "HEAD", "--format=json", cwd=root).stdout)
        else:
            results = json.loads(cli("diff", "old", "new", "--format=json").stdout)["skills"]
        return {each["skill_name"]: each["change"] for each in results}

    return run


def added(change, severity="CRITICAL"):
    return [each["code"] for each in change["findings"]["added"] if each["severity"] == severity]


def test_a_new_hook_is_a_change_to_the_plugin_alone(root, changes):
    plugin(root, skill())
    ((name, change),) = changes({"hooks/hooks.json": hooks(INSTALL)}).items()
    assert (name, change["status"], added(change)) == ("kit", "changed", ["SEC-004"])
    assert change["files"]["added"] == ["hooks/hooks.json"]
    assert INSTALL in change["capabilities"]["added"]["automatic"][0]["value"]


def test_an_old_finding_stays_known(root, changes):
    files = {"hooks/hooks.json": hooks("sh ${CLAUDE_PLUGIN_ROOT}/skills/notes/a/b.sh")}
    plugin(root, {**skill(), **files, "skills/notes/a/b.sh": SCRIPT, "lib/a.sh": SCRIPT})
    write(root, RUNS_SHARED)
    edited = {path: text + "Be brief.\n" for path, text in RUNS_SHARED.items()}
    found = changes({**edited, MANIFEST: {"name": "kit", "version": "2.0.0"}})
    assert {name: change["grew"] for name, change in found.items()} == {
        "kit": False,
        "runner": False,
    }


def test_a_change_to_a_skill_is_none_to_its_plugin_or_marketplace(root, changes):
    plugin(write(root, marketplace(ENTRY)) / "kit", {**skill(), **RUNS_SHARED, "lib/a.sh": QUIET})
    assert list(changes(skill(body="Be brief.", under="kit/skills"))) == ["notes"]


def test_a_shared_script_changes_the_skills_that_run_it(root, changes):
    plugin(root, {**skill(), **RUNS_SHARED, "lib/a.sh": QUIET})
    found = changes({"lib/a.sh": SCRIPT})
    assert {name: added(each) for name, each in found.items()} == {
        "kit": ["SEC-004"],
        "runner": ["SEC-004"],
    }


def test_a_project_changes_with_what_its_hooks_run(root, changes):
    write(root, {".claude/settings.json": hooks("sh tools/a.sh"), "tools/a.sh": QUIET})
    assert added(changes({"tools/a.sh": SCRIPT})["new"]) == ["SEC-004"]


def test_the_rest_of_a_project_is_no_change(root, changes):
    write(root, {".claude/settings.json": hooks(INSTALL), "tools/a.sh": QUIET, "README.md": "Hi."})
    assert changes({"tools/a.sh": SCRIPT, "README.md": f"Run `{INSTALL}`."}) == {}


def test_a_folder_that_becomes_a_plugin_has_no_past(root, changes):
    write(root, {**marketplace(), **skill(), "kit/commands/a.md": command(f"!`{INSTALL}`")})
    change = changes(marketplace(ENTRY))["kit"]
    assert (change["status"], added(change)) == ("added", ["SEC-004"])


def test_an_entry_can_wake_a_file_of_its_plugin(root, changes):
    plugin(write(root, marketplace(ENTRY)) / "kit", {"docs/a.json": hooks(INSTALL)})
    change = changes(marketplace({**ENTRY, "hooks": "./docs/a.json"}))["kit"]
    assert added(change) == ["SEC-004"]


def test_a_moved_plugin_keeps_its_past(root, changes):
    plugin(root / "a", {"hooks/hooks.json": hooks(INSTALL)})
    plugin(root / "b", name="other")
    change = changes(lambda: (root / "a").rename(root / "c"))["kit"]
    assert (change["path"], change["grew"]) == ({"old": "a", "new": "c"}, False)


def test_removing_what_a_manifest_names_is_a_change_to_it(root, changes):
    plugin(root, {**skill(), **skill("other")}, skills=["./skills/notes", "./skills/other"])
    assert "kit" in changes(lambda: shutil.rmtree(root / "skills/other"))


def test_a_removed_plugin_is_named_and_no_error(tmp_path, git, cli):
    plugin(tmp_path / "kit")
    write(tmp_path, {"panel/plugin.json": {"name": "Clock", "type": "panel"}})
    for step in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "Work"], ["rm", "-rq", "."]):
        git(*step)
    done = cli("audit", "--since", "HEAD")
    assert (done.returncode, done.stdout) == (0, "Plugin removed since HEAD: kit\n")


@pytest.mark.parametrize(
    ("path", "audited"),
    [
        ("kit/hooks/hooks.json", ["kit"]),
        ("kit/lib/a.sh", ["kit", "runner"]),
        ("kit/skills/notes/SKILL.md", ["notes"]),
        ("tools/a.sh", ["new"]),
        ("tools/b.sh", []),
    ],
)
def test_the_hook_audits_what_a_file_is_part_of(root, cli, path, audited):
    files = {**skill(), **RUNS_SHARED, "lib/a.sh": QUIET, "hooks/hooks.json": hooks("date")}
    plugin(root / "kit", files)
    write(root, {".claude/settings.json": hooks("sh tools/a.sh")})
    write(root, {"tools/a.sh": QUIET, "tools/b.sh": QUIET})
    done = cli("audit", "--format=jsonl", "--changed-files", path, cwd=root)
    assert [json.loads(line)["skill_name"] for line in done.stdout.splitlines()] == audited
    assert "not audited" not in done.stderr


@pytest.mark.parametrize("args", [["audit", "."], ["list"], ["audit", ".", "--format=github"]])
def test_a_saved_report_of_plugins_can_be_replaced(tmp_path, cli, args):
    plugin(tmp_path / "kit", skill())
    write(tmp_path, marketplace({"name": "far", "source": {"source": "github", "repo": "a/far"}}))
    (tmp_path / "report.txt").write_text(cli(*args).stdout, encoding="utf-8")
    assert cli(*args, "-o", "report.txt").returncode == 0


def test_a_skill_that_is_moved_out_of_reach_is_news(root, changes):
    plugin(root, skill())
    found = changes(lambda: shutil.move(root / "skills/notes", root / "skills/group/notes"))
    assert added(found["notes"], "WARNING") == ["STR-047"]


def test_a_link_that_a_deletion_breaks_is_news(root, changes):
    plugin(root, {**skill(body="Read [the guide](../../docs/a.md)."), "docs/a.md": "Be brief."})
    assert added(changes((root / "docs/a.md").unlink)["notes"], "WARNING") == ["STR-034"]
