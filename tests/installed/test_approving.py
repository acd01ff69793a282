"""`approve`, the lock that it writes, and whose word counts."""

import gzip
import json
import os
import shutil
import subprocess
import sys

import pytest
from casefile import expand
from support.installed.desk import DOWNLOADS, LOCK, NEW_HOST, OWN, STEALS, Desk, commit, diffs
from support.machine import ROOT, needs_posix
from support.plugin_files import write
from support.warm_cli import start_cli

import skill_eval

NOTES = f"{OWN}/notes"
SCRIPT = {"scripts/tidy.sh": "#!/bin/sh\nsort \\\n  notes.txt\n"}


def clone(desk, git, tmp_path, *settings):
    git("clone", "-q", *settings, commit(git, desk.project), tmp_path / "mate/project")
    return Desk(tmp_path / "mate")


def test_a_projects_go_in_the_lock_and_the_rest_stay_private(desk, tmp_path):
    desk.add(desk.project, body=NEW_HOST, files={"z.md": "z", ".a": "a"})
    desk.add(desk.project, "maps")
    desk.add(desk.home, "diary")
    desk.record(tmp_path / "origin", sourceType="local")
    desk.approve("notes")
    assert "api.tides.test" not in desk.approve()  # which was shown the first time
    text = desk.lock.read_text()
    stored = json.loads(text)
    maps, notes = stored["approved"]
    assert (stored["format_version"], maps["name"], notes["paths"]) == (1, "maps", [NOTES])
    assert list(notes["files"]) == [".a", "SKILL.md", "z.md"]
    assert list(notes["audits"]["."]["capabilities"]["hosts"]) == ["api.tides.test"]
    assert str(tmp_path) not in text
    assert "diary" not in text
    assert desk.changes() == (0, [])

    desk.lock.unlink()
    assert "api.tides.test" in desk.approve()
    assert desk.lock.read_text() == text  # whatever the order, and whenever
    desk.approve("--remove", NOTES)
    assert desk.changes() == (1, [("new", NOTES)])


@needs_posix
@pytest.mark.parametrize(("answer", "code"), [(b"n\n", 1), (b"y\n", 0)])
def test_on_a_terminal_it_asks_first(desk, answer, code):
    desk.add(desk.project)
    keyboard, terminal = os.openpty()
    os.write(keyboard, answer)
    command = [sys.executable, "-m", "skill_eval", "approve", "--all"]
    streams = {"stdin": terminal, "stdout": terminal}
    done = subprocess.run(command, cwd=desk.project, env=desk.environment, timeout=300, **streams)
    os.close(terminal)
    os.close(keyboard)
    assert (done.returncode, desk.lock.exists()) == (code, not code)


def test_a_block_needs_force_and_does_not_hold_up_the_rest(desk):
    desk.add(desk.project, body=STEALS)
    desk.add(desk.project, "maps")
    done = desk.run("approve", "--all")
    assert (done.returncode, "CRITICAL[SEC-010]" in done.stdout) == (2, True)
    assert "--force" in done.stderr
    assert desk.changes() == (2, [("new", NOTES)])
    desk.approve("--force", NOTES)
    assert (desk.changes(), desk.run("installed").returncode) == ((0, []), 0)
    assert desk.run("audit", NOTES).returncode == 2


@pytest.mark.parametrize("scope", ["project", "home"])
def test_a_review_exits_as_a_block_until_it_is_approved(desk, scope, monkeypatch):
    root = desk.add(getattr(desk, scope), body=DOWNLOADS)

    def codes():
        commands = (["audit", root], ["installed"], ["verify"])
        return [desk.run(*command).returncode for command in commands]

    assert codes() == [2, 2, 2]
    desk.approve(root)
    assert codes() == [0, 0, 0]
    assert "Suppressed CRITICAL[SEC-004]" in desk.run("audit", root).stdout
    assert desk.run("audit", "--untrusted", root).returncode == 2
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    monkeypatch.setenv("HOME", str(desk.home))
    assert [each.code for each in skill_eval.audit(root).silenced] == ["SEC-004"]

    write(root, {"more.md": "Be brief."})
    assert codes() == [2, 2, 1]  # the change brings no CRITICAL, but the approval is of the whole
    desk.add(getattr(desk, scope), body=DOWNLOADS.replace("get.", "cdn."))
    assert codes() == [2, 2, 2]


def test_a_change_cannot_bring_its_own_approval_past_since(desk, git):
    commit(git, desk.add(desk.project).parents[2])
    desk.add(desk.project, body=DOWNLOADS)
    desk.approve()
    assert desk.run("audit", "--trust", "--since", "main").returncode == 2


@pytest.mark.parametrize("autocrlf", ["false", "true"])
def test_a_teammates_clone_needs_trust_and_nothing_else(desk, git, tmp_path, autocrlf):
    root = desk.add(desk.project, body=DOWNLOADS, files={**SCRIPT, "cafe\u0301.md": "Tea."})
    desk.record(tmp_path / "origin", sourceType="local")
    desk.approve()
    (root / "cafe\u0301.md").rename(root / "caf\u00e9.md")  # as git does on a Mac
    if autocrlf == "true":  # and nor need the installer's record be committed
        write(desk.project, {".gitignore": "skills-lock.json"})
    mate = clone(desk, git, tmp_path, "-c", f"core.autocrlf={autocrlf}")
    assert (b"\r\n" in mate.lock.read_bytes()) == (autocrlf == "true")

    done = mate.run("verify")
    assert (done.returncode, "approves 1 of these, which needs --trust" in done.stdout) == (2, True)
    assert mate.json("installed")[1][0]["approval"] == "untrusted"
    assert mate.run("audit", NOTES).returncode == 2
    assert mate.changes("--trust") == (0, [])
    assert mate.run("trust").returncode == 0
    assert [mate.run(*c).returncode for c in (["verify"], ["installed"], ["audit", "."])] == [0] * 3

    mate.add(mate.project, body=f"{DOWNLOADS}\nBe brief.")
    code, report = mate.json("verify")  # whose old text can only come from git
    assert code == 1
    assert diffs(*report["changes"])["SKILL.md"].endswith(f" {DOWNLOADS}\n+Be brief.\n")


@needs_posix
def test_a_checkout_without_modes_or_links_fits_the_lock(desk, git, tmp_path):
    root = desk.add(desk.project, files=SCRIPT)
    (root / "scripts/tidy.sh").chmod(0o755)
    (root / "tidy").symlink_to("scripts/tidy.sh")
    desk.approve()
    mate = clone(desk, git, tmp_path, "-c", "core.symlinks=false")
    git("config", "core.filemode", "false", cwd=mate.project)
    (mate.project / NOTES / "scripts/tidy.sh").chmod(0o644)
    assert mate.changes("--trust") == (0, [])


def test_approving_one_skill_does_not_trust_the_rest_of_a_lock(desk, git, tmp_path):
    desk.add(desk.project, body=DOWNLOADS)
    desk.approve()
    mate = clone(desk, git, tmp_path)
    mate.add(mate.project, "maps")
    mate.approve("maps")
    assert mate.changes() == (2, [("new", NOTES)])
    assert mate.changes("--trust") == (0, [])


def test_nothing_inside_a_skill_approves_it(desk, git, tmp_path):
    desk.add(desk.project, "inner", DOWNLOADS, under="skills")
    desk.add(desk.project, "pack", DOWNLOADS, under=".")
    commit(git, desk.project)
    desk.approve("skills", "pack")
    victim = Desk(tmp_path / "victim")
    root = shutil.copytree(desk.project, victim.home / ".agents/skills/pack")
    shutil.copytree(desk.home, root, dirs_exist_ok=True)
    shutil.copy(root / "pack/SKILL.md", root)
    shutil.copy(desk.lock, root / "pack")
    for cwd in (victim.project, root):
        code, report = victim.json("verify", "--trust", cwd=cwd)
        new = [each["path"] for each in report["changes"] if each["status"] == "new"]
        assert (code, "~/.agents/skills/pack" in new) == (2, True)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:90], "not valid JSON"),
        (lambda text: "", "it is empty"),
        (lambda text: f"<<<<<<< HEAD\n{text}", "merge conflict"),
        (lambda text: text.replace('version": 1', 'version": 2'), "Upgrade skill-eval"),
        (lambda text: text.replace('"files"', '"flies"'), "`files` is missing"),
        (lambda text: text.replace(NOTES, "../notes"), "not a path inside the project"),
    ],
)
def test_a_damaged_lock_is_an_error_and_is_kept(desk, damage, cause):
    desk.add(desk.project)
    desk.approve()
    desk.lock.write_text(damaged := damage(desk.lock.read_text()))
    for command in (["verify"], ["installed"], ["approve", "--all", "--force"]):
        done = desk.run(*command)
        assert (done.returncode, LOCK in done.stderr, cause in done.stderr) == (2, True, True)
    assert desk.lock.read_text() == damaged


def test_a_stored_lock_keeps_opening_with_keys_that_are_not_known(desk):
    write(desk.project, {f"{NOTES}/SKILL.md": (ROOT / "tests/data/approvals/notes.md").read_text()})
    stored = json.loads((ROOT / "tests/data/approvals/format-1.json").read_text())
    stored["note"] = stored["approved"][0]["by"] = "kept"
    desk.lock.write_text(json.dumps(stored), encoding="utf-16")
    assert desk.json("installed", "--trust")[1][0]["approved"]
    desk.add(desk.project, "tides")
    desk.approve("tides")
    saved = json.loads(desk.lock.read_text())
    assert {**saved, "approved": saved["approved"][:1]} == stored


def test_approvals_made_at_once_are_all_kept(desk):
    names = ["a", "b", "c"]
    for name in names:
        desk.add(desk.project, name)
    started = [start_cli(["approve", name], desk.project, desk.environment) for name in names]
    assert [(each.communicate()[1], each.returncode) for each in started] == [("", 0)] * 3
    assert desk.changes() == (0, [])
    assert sorted(path.name for path in desk.project.iterdir()) == [".claude", LOCK]


def test_a_report_cannot_replace_what_is_checked(desk):
    desk.add(desk.project, files={"a.md": "Kept."})
    desk.approve()
    for output in (LOCK, f"{NOTES}/a.md"):
        assert desk.run("verify", "-o", output).returncode == 2
    assert desk.changes() == (0, [])


def test_no_secret_is_stored_or_shown(desk):
    old, new, login = expand("ghp_a1B{{alnum:33}} ghp_b2C{{alnum:33}} p{{alnum:12}}").split()

    def install(token, weak):
        files = {"run.py": f'KEY = "{token}"\n', f"{token}.txt": "x"}
        files[".env"] = f"# {weak}\nexport PIN={weak}\n{weak}==\n"
        desk.add(desk.project, body=f"Log in with {token}.", files=files)

    install(old, "swordfish")
    desk.record(f"https://me:{login}@git.example.test/notes.git?token={login}")
    said = [desk.start("approve", "--all", "--force", "-v"), desk.start("installed", "-v")]
    install(new, "marlin")
    said += [desk.start("verify", "-v"), desk.start("verify", "--format", "json")]
    assert [each.returncode for each in said] == [0, 0, 2, 2]
    assert "~ .env  It is for credentials, so its values are not shown." in said[2].stdout
    files = [desk.lock, *(path for path in desk.home.rglob("*") if path.is_file())]
    stored = [(gzip.decompress if p.suffix == ".gz" else bytes)(p.read_bytes()) for p in files]
    everything = b"".join(stored).decode() + "".join(each.stdout + each.stderr for each in said)
    assert "export PIN=****" in everything
    assert [s for s in (old[8:], new[8:], login, "swordfish", "marlin") if s in everything] == []


def test_long_lists_are_cut_but_not_of_what_could_do_harm(desk, git):
    reads = "".join(f"cat /data/{number:02}.txt\n" for number in range(30))
    writes = reads.replace("cat", "date >")
    script = f"#!/bin/sh\n{reads}{writes}date > ~/.zshrc\n"
    git("init", "-q", desk.add(desk.project, files={"scripts/a.sh": script}))
    short = " ".join(desk.approve("notes", "--force").split())
    assert (short.count("more (-v lists all)"), "/data/29.txt" in short) == (2, False)
    assert "~/.zshrc" in short.partition("+ writes")[2]
    assert "2 files: SKILL.md, scripts/a.sh Also" in short
    desk.approve("--remove", "notes")
    assert desk.approve("notes", "--force", "-v").count("/data/29.txt") == 2


def test_what_a_plugin_runs_unasked_is_repeated_before_the_question(desk, tmp_path):
    hooks = {"SessionStart": [{"hooks": [{"type": "command", "command": "date"}]}]}
    files = {".claude-plugin/plugin.json": '{"name": "kit"}'}
    kit = write(tmp_path / "kit", {**files, "hooks/hooks.json": json.dumps({"hooks": hooks})})
    desk.add(kit, under="skills")
    assert "Runs unasked: SessionStart hook: date\nVerdict: pass." in desk.approve(str(kit))
