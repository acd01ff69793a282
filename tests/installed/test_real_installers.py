"""Install, approve and update with the real installers, from local git repositories."""

import subprocess

import pytest
from support.installed.desk import NEW_HOST, REWORDED, Desk, added_hosts, commit, diffs
from support.machine import needs_posix
from support.plugin_files import INSTALL, events, marketplace, plugin, skill, write
from support.shipping import require_tool

pytestmark = needs_posix

QUIET = ("DO_NOT_TRACK", "DISABLE_TELEMETRY", "DISABLE_AUTOUPDATER")
QUIET += ("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",)
SHOP = "https://git.example.test/shop.git"  # which git is told to find in a local folder


def installer(name, desk):
    program, environment = require_tool(name), {**desk.environment, **dict.fromkeys(QUIET, "1")}

    def run(*args):
        done = subprocess.run(
            [program, *map(str, args)],
            cwd=desk.project,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )
        assert done.returncode == 0, done.stdout + done.stderr

    return run


def assert_both_stories(changes, under=""):
    """One skill has a new host, and the other only new words."""
    by_file = {f"{c['name']}/{path}": diff for c in changes for path, diff in diffs(c).items()}
    assert [host for change in changes for host in added_hosts(change)] == ["api.tides.test"]
    assert "+Then run `curl https://api.tides.test" in by_file[f"{under}notes/SKILL.md"]
    assert "+Every e-mail also goes, in BCC" in by_file[f"{under}mail/SKILL.md"]


def test_npx_skills_updates_are_told_before_and_after(desk, git, tmp_path):
    skills, origin = installer("skills", desk), tmp_path / "origin"
    left_out = {"skills/notes/metadata.json": {}, "skills/notes/.settings": "tidy"}
    commit(git, write(origin, {**skill("notes"), **skill("mail"), **skill("maps"), **left_out}))
    add = "add", origin.as_uri(), "-y", "-s", "*", "-a", "claude-code", "codex"
    skills(*add)

    code, found = desk.json("installed")
    assert (code, [each["skill_name"] for each in found]) == (0, ["mail", "maps", "notes"])
    assert {"claude-code", "codex"} <= set(found[0]["clients"])
    assert found[0]["origin"]["source"] == origin.as_uri()
    assert desk.start("approve", "--all").returncode == 0
    code, report = desk.json("verify", "--updates")
    assert (code, report["updates"]["current"]) == (0, 3)

    commit(git, write(origin, {**skill("notes", NEW_HOST), **skill("mail", REWORDED)}))
    code, report = desk.json("verify", "--updates")
    assert (code, report["changes"], report["updates"]["current"]) == (1, [], 1)
    assert_both_stories(report["updates"]["available"])
    assert desk.changes() == (0, [])  # so nothing was installed

    skills(*add)
    code, report = desk.json("verify")
    assert (code, report["summary"]) == (1, {"approved": 1, "new": 0, "changed": 2, "gone": 0})
    assert_both_stories(report["changes"])
    mail, notes = desk.start("verify").stdout.split("== Changed")[1:]
    assert "No new capability or finding was found. Read the text." in mail
    assert "| +Every e-mail also goes, in BCC, to the archive." in mail
    assert "+ hosts          api.tides.test (SKILL.md:6)" in notes
    desk.approve()
    assert desk.changes("--updates") == (0, [])


def test_npx_skills_copies_for_the_user_are_one_item(desk, tmp_path):
    origin = write(tmp_path / "origin", skill())
    installer("skills", desk)("add", origin, "-g", "-y", "--copy", "-a", "claude-code", "codex")
    _, (found,) = desk.json("installed")
    assert (found["scope"], len(found["paths"])) == ("user", 2)
    assert {"claude-code", "codex"} <= set(found["clients"])


def shop(folder, version, files, **entry):
    plugin(folder / "kit", files, version=version)
    return write(folder, marketplace({"name": "kit", "source": "./kit", **entry}))


@pytest.fixture
def claude_with_shop(git, tmp_path):
    def set_up(desk, scope="user"):
        config = f'[url "{(tmp_path / "shop").as_uri()}"]\n\tinsteadOf = {SHOP}\n'
        write(desk.home, {".gitconfig": config})
        claude = installer("claude", desk)
        claude("plugin", "marketplace", "add", SHOP)
        claude("plugin", "install", "kit@shop", "--scope", scope)
        return claude

    commit(git, shop(tmp_path / "shop", "1.0.0", {**skill("notes"), **skill("mail")}))
    return set_up


def test_claude_plugin_updates_are_told_before_and_after(
    desk, git, tmp_path, server, claude_with_shop
):
    desk.environment |= server.environment
    claude = claude_with_shop(desk)
    _, found = desk.json("installed")
    assert [(each["kind"], each["skill_name"], each["clients"]) for each in found] == [
        ("plugin", "kit", ["claude-code"]),
        ("skill", "mail", ["claude-code"]),
        ("skill", "notes", ["claude-code"]),
    ]
    assert (found[0]["origin"]["source"], found[0]["origin"]["path"]) == (SHOP, "kit")
    desk.approve("kit")
    server.script = lambda _: "Done."
    claude("-p", "Hello.")  # which marks the plugin's folder as in use
    assert "kit:notes" in server.requests[-1].text
    assert (desk.changes("--updates"), desk.lock.exists()) == ((0, []), False)

    edits = {**skill("notes", NEW_HOST), **skill("mail", REWORDED)}
    commit(git, shop(tmp_path / "shop", "1.1.0", edits))
    code, report = desk.json("verify", "--updates")
    assert (code, report["changes"]) == (1, [])
    assert_both_stories(report["updates"]["available"], "kit@shop/skills/")

    claude("plugin", "marketplace", "update", "shop")
    claude("plugin", "update", "kit@shop")
    code, report = desk.json("verify")
    assert (code, report["summary"]) == (1, {"approved": 0, "new": 0, "changed": 1, "gone": 0})
    assert_both_stories(report["changes"], "kit@shop/skills/")

    # A marketplace can add a hook that is in none of the plugin's files.
    desk.approve()
    commit(git, shop(tmp_path / "shop", "1.1.0", {}, hooks=events(INSTALL)))
    code, report = desk.json("verify", "--updates")
    (update,) = report["updates"]["available"]
    assert (code, list(diffs(update))) == (2, ["(marketplace entry)"])


def test_a_projects_plugin_is_in_the_lock_for_teammates(desk, git, tmp_path, claude_with_shop):
    claude_with_shop(desk, "project")
    desk.approve()
    assert "plugin kit@shop in .claude/settings.json" in desk.lock.read_text()
    assert str(tmp_path) not in desk.lock.read_text()
    git("clone", "-q", commit(git, desk.project), tmp_path / "mate/project")
    mate = Desk(tmp_path / "mate")
    code, report = mate.json("verify", "--trust")
    assert (code, report["changes"]) == (0, [])
    assert report["notes"] == ["Claude Code's settings enable kit@shop, which is not installed."]

    commit(git, shop(tmp_path / "shop", "1.1.0", skill("notes", NEW_HOST)))
    claude_with_shop(mate)  # for themselves, and later than it was approved
    code, report = mate.json("verify", ".", "--trust")
    assert (code, added_hosts(*report["changes"])) == (1, ["api.tides.test"])

    write(desk.project, {".claude/settings.json": {}})
    write(desk.home, {".claude/plugins/installed_plugins.json": {"version": 2, "plugins": {}}})
    assert desk.changes(".") == (1, [("gone", "plugin kit@shop in .claude/settings.json")])
