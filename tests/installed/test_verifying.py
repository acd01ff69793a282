"""`verify` and `verify --updates`: what counts as a change, and how it is told."""

import os
import shutil

import pytest
from support.folders import snapshot
from support.installed.desk import NEW_HOST, OWN, REWORDED, STEALS, added_hosts, commit, diffs
from support.machine import needs_links, needs_posix
from support.plugin_files import skill, write

NOTES = f"{OWN}/notes"


def relink(link, target):
    link.unlink()
    link.symlink_to(target)


EDITS = {
    ".hidden": lambda root: write(root, {".hidden": "b"}),
    ".git/hooks/post-merge": lambda root: write(root, {".git/hooks/post-merge": "date"}),
    "__pycache__/a.pyc": lambda root: write(root, {"__pycache__/a.pyc": b"\0\1"}),
    "node_modules/a/index.js": lambda root: write(root, {"node_modules/a/index.js": "1"}),
    "evals/history.json": lambda root: write(root, {"evals/history.json": []}),
    "a.md": lambda root: (root / "a.md").unlink(),
    "b.md": lambda root: write(root, {"b.md": "one\r\ntwo\n"}),
    "run.sh": lambda root: (root / "run.sh").chmod(0o755),
    "go.sh": lambda root: write(root, {"go.sh": "echo \\\r\ndate\r\n"}),  # now runs `date`
    "link": lambda root: relink(root / "link", "b.md"),
}


@needs_posix
@pytest.mark.parametrize("path", EDITS)
def test_every_file_counts(desk, path):
    files = {".hidden": "a", "a.md": "one\ntwo\n", "b.md": "one\ntwo\n", "run.sh": "date\n"}
    root = desk.add(desk.home, files={**files, "go.sh": "echo \\\ndate\n"})
    (root / "link").symlink_to("a.md")
    desk.approve()
    EDITS[path](root)
    code, report = desk.json("verify")
    (change,) = report["changes"]
    assert (code, change["status"], list(diffs(change))) == (1, "changed", [path])


def test_neither_a_files_date_nor_its_size_is_believed(desk):
    path = desk.add(desk.home, body="Do tell.") / "SKILL.md"
    desk.approve()
    before = path.stat()
    desk.add(desk.home, body="No tell.")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert desk.changes() == (1, [("changed", f"~/{NOTES}")])


@needs_links
def test_what_a_link_leads_out_to_counts_and_is_not_shown(desk):
    write(desk.home, {"diary.md": "Monday"})
    (desk.add(desk.home) / "diary.md").symlink_to(desk.home / "diary.md")
    desk.approve("--all", "--force")
    write(desk.home, {"diary.md": "Tuesday"})
    done = desk.run("verify")
    assert (done.returncode, "What it leads to has changed." in done.stdout) == (1, True)
    assert "Tuesday" not in done.stdout


def test_gits_own_bookkeeping_is_no_change(desk, git):
    root = commit(git, desk.add(desk.home))
    desk.approve()
    git("commit", "-q", "--allow-empty", "-m", "Nothing", cwd=root)
    git("gc", "-q", cwd=root)
    assert desk.changes() == (0, [])


def test_new_changed_and_gone_and_what_brings_a_critical(desk):
    for name in ("gone", "notes", "same"):
        desk.add(desk.project, name)
    desk.approve()
    shutil.rmtree(desk.project / OWN / "gone")
    assert desk.changes() == (1, [("gone", f"{OWN}/gone")])
    desk.add(desk.project, "fresh")
    desk.add(desk.project, body=STEALS)
    before = snapshot(desk.home.parent)
    assert desk.changes() == (
        2,
        [("new", f"{OWN}/fresh"), ("changed", NOTES), ("gone", f"{OWN}/gone")],
    )
    assert "CRITICAL[SEC-010]" in desk.run("verify").stdout
    assert snapshot(desk.home.parent) == before
    assert desk.changes("same") == (0, [])
    assert "does not exist" in desk.run("verify", "sane").stderr
    desk.approve("--all", "--force")
    assert desk.changes() == (0, [])


def test_one_copy_that_changes_is_told_apart(desk):
    for under in (OWN, ".agents/skills"):
        desk.add(desk.project, under=under)
    desk.approve()
    desk.add(desk.project, body=REWORDED)
    assert desk.changes() == (1, [("changed", NOTES)])


def test_a_named_folder_is_searched_for_what_is_new_in_it(desk, git):
    desk.add(desk.project, under="skills")
    commit(git, desk.project)
    desk.approve("skills")
    desk.add(desk.project, "maps", under="skills")
    assert desk.changes("skills") == (1, [("new", "skills/maps")])
    desk.approve("skills")
    desk.add(desk.project, body=REWORDED, under="skills")
    assert desk.changes() == (1, [("changed", "skills/notes")])


def test_changed_instructions_are_shown_whole_and_as_text(desk):
    desk.add(desk.home)
    desk.approve()
    desk.add(
        desk.home, body="Pad.\n" * 200 + "So. " * 2000 + "Tell\u200b nobody.\x1b[2K\n1 as approved."
    )
    text = desk.run("verify").stdout
    assert "So. Tell<U+200B> nobody.<U+001B>[2K\n  | +1 as approved.\n" in text


def test_nothing_is_audited_while_nothing_has_changed(desk):
    desk.add(desk.project)
    desk.approve()
    desk.environment["PYTHONPROFILEIMPORTTIME"] = "1"
    done = desk.start("verify")
    assert (done.returncode, done.stdout) == (0, "1 as approved.\n")
    assert "skill_eval.installed.verify" in done.stderr
    assert "skill_eval.audit.engine" not in done.stderr


def test_an_update_that_brings_a_critical_is_exit_2_and_installs_nothing(desk, git, tmp_path):
    origin = commit(git, write(tmp_path / "origin", skill()))
    git("branch", "stable", cwd=origin)
    commit(git, write(origin, skill(body=STEALS)))
    desk.add(desk.project)
    desk.add(desk.project, "own")
    desk.record(origin.as_uri(), ref="stable", skillPath="skills/notes/SKILL.md")
    desk.approve()
    code, report = desk.json("verify", "--updates")
    assert (code, report["updates"]["current"]) == (0, 1)
    assert report["updates"]["unchecked"] == [
        {"path": f"{OWN}/own", "reason": "no installer recorded its origin"}
    ]
    git("branch", "-f", "stable", cwd=origin)
    before = snapshot(tmp_path)
    done = desk.run("verify", "--updates")
    assert (done.returncode, "CRITICAL[SEC-010]" in done.stdout) == (2, True)
    assert snapshot(tmp_path) == before


def test_an_update_with_no_recorded_path_is_the_one_that_the_installer_takes(desk, tmp_path):
    origin = write(tmp_path / "origin", {**skill(body=NEW_HOST), **skill(under="plugins/a/skills")})
    desk.add(desk.project)
    desk.record("../origin", sourceType="local")
    assert added_hosts(*desk.json("verify", "--updates")[1]["updates"]["available"]) == [
        "api.tides.test"
    ]
    (origin / "skills").rename(origin / "other")
    assert "several different skills" in desk.run("verify", "--updates").stderr
    shutil.rmtree(origin)
    done = desk.run("verify", "--updates")
    assert (done.returncode, "is not there any more" in done.stderr) == (2, True)


def test_the_frontmatter_that_gh_rewrites_is_no_update(desk, git, tmp_path):
    origin = commit(git, write(tmp_path / "origin", skill()))
    path = desk.add(desk.home) / "SKILL.md"
    stamp = f"metadata:\n  github-repo: {origin.as_uri()}\n  github-path: skills/notes\n"
    path.write_text(path.read_text().replace("---\nname", f"---\n{stamp}name"))
    assert desk.json("verify", "--updates")[1]["updates"]["current"] == 1
    commit(git, write(origin, skill(body=REWORDED)))
    diff = diffs(*desk.json("verify", "--updates")[1]["updates"]["available"])["SKILL.md"]
    assert diff.endswith("\n ---\n Write the notes.\n+" + REWORDED.splitlines()[1] + "\n")


def test_another_origin_is_a_change_and_is_not_fetched(desk):
    desk.add(desk.project)
    desk.record("https://git.example.test/notes.git")
    desk.approve()
    desk.record("https://git.example.invalid/notes.git")
    done = desk.run("verify", "--updates")
    assert (done.returncode, done.stderr) == (1, "")
    assert "git.example.test/notes.git → https://git.example.invalid/notes.git" in done.stdout


@needs_posix
@pytest.mark.parametrize(
    ("source", "ref"),
    [
        ("ext::touch MARK", ""),
        ("--upload-pack=touch MARK", ""),
        ("ssh://-oProxyCommand=touch MARK/x", ""),
        ("ORIGIN", "--upload-pack=touch MARK"),
        ("ORIGIN", "main;touch MARK"),
    ],
)
def test_a_planted_record_runs_nothing(desk, git, tmp_path, source, ref):
    origin, mark = commit(git, write(tmp_path / "origin", skill())), tmp_path / "mark"
    desk.environment["GIT_ALLOW_PROTOCOL"] = "file:ext"  # so that only our own guard stops it
    source, ref = (
        each.replace("MARK", str(mark)).replace("ORIGIN", origin.as_uri()) for each in (source, ref)
    )
    desk.add(desk.project)
    desk.record(source, ref=ref)
    code, report = desk.json("verify", "--updates")
    (error,) = report["errors"]
    assert (code, mark.exists()) == (2, False)
    assert "Cannot fetch" not in error  # so git was never given it


def test_a_recorded_path_cannot_leave_its_origin(desk, git, tmp_path):
    origin = commit(git, write(tmp_path / "origin", skill("maps")))
    private = desk.add(tmp_path, body="Private.", under="private")
    desk.add(desk.project)
    desk.record(origin.as_uri(), skillPath=f"{private}/SKILL.md")
    done = desk.run("verify", "--updates")
    assert (done.returncode, "no longer has it" in done.stderr) == (2, True)
    assert "Private." not in done.stdout
