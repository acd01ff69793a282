"""`installed`: what is found, whose it is, and what each client makes of it."""

import pytest
from support.installed.desk import DOWNLOADS, OWN, STEALS, commit
from support.machine import needs_links
from support.plugin_files import INSTALL, hooks, plugin, skill, write


def by_name(desk, **where):
    return {each["skill_name"]: each for each in desk.json("installed", **where)[1]}


def test_no_client_is_no_error(desk):
    assert desk.json("installed") == (0, [])
    for command in ("installed", "verify"):
        done = desk.run(command)
        assert (done.returncode, done.stdout) == (0, "Nothing is installed.\n")
    assert list(desk.home.iterdir()) == []


@needs_links
def test_each_appears_once_as_an_audit_result_with_more_keys(desk):
    real = desk.add(desk.home, under=".agents/skills")
    (desk.home / OWN).mkdir(parents=True)
    (desk.home / OWN / "notes").symlink_to(real)
    desk.add(desk.home, under=".gemini/skills")  # a copy
    record = {"source": "tides/notes", "sourceType": "github", "skillPath": "a/notes/SKILL.md"}
    write(desk.home, {".agents/.skill-lock.json": {"version": 3, "skills": {"notes": record}}})
    code, (found,) = desk.json("installed")
    _, audited = desk.json("audit", "--untrusted", real)
    assert (code, {key: found[key] for key in audited}) == (0, audited)
    assert {"claude-code", "codex", "gemini"} <= set(found["clients"])
    assert (len(found["paths"]), found["shadows"], found["approved"]) == (3, [], False)
    source = "https://github.com/tides/notes"
    assert found["origin"] == {"installer": "skills", "source": source, "path": "a/notes"}
    desk.approve()
    assert by_name(desk)["notes"]["approved"] is True


def test_every_clients_folders_are_searched(desk, tmp_path):
    moved = {"CLAUDE_CONFIG_DIR": "claude", "CODEX_HOME": "codex"}
    desk.environment |= {name: str(tmp_path / folder) for name, folder in moved.items()}
    desk.add(tmp_path, "moved", under="claude/skills")
    desk.add(tmp_path, "deep", under="codex/skills/team/tools")
    desk.add(desk.home, "open", under=".config/opencode/skills")
    desk.add(desk.project, "hub", under=".github/skills")
    desk.add(desk.project, "idle", under="docs")
    plugin(tmp_path / "codex/plugins/cache/shop/kit/1.0", {"hooks/hooks.json": hooks(INSTALL)})
    (desk.project / "src").mkdir()
    found = by_name(desk, cwd=desk.project / "src")
    assert {name: (each["scope"], *each["clients"]) for name, each in found.items()} == {
        "moved": ("user", "claude-code"),
        "deep": ("user", "codex"),
        "open": ("user", "opencode"),
        "hub": ("project", "copilot"),
        "kit": ("user", "codex"),
    }
    assert found["kit"]["verdict"] == "block"


def test_shadows_and_listings_are_by_client(desk):
    desk.add(desk.project, body="Ours.")
    desk.add(desk.home, body="Mine.")
    desk.add(desk.home, body="For another client.", under=".codex/skills")
    for number in range(8):
        text = f"---\nname: s{number}\ndescription: Use when {'tides ' * 165}\n---\nGo.\n"
        write(desk.home, {f"{OWN}/s{number}/SKILL.md": text})
    ours, *others = desk.json("installed")[1]
    assert ours["shadows"] == [str(desk.home / OWN / "notes")]
    assert [each["shadows"] for each in others if each["clients"] == ["codex"]] == [[]]
    listing = ours["listings"]["claude-code"]
    assert (listing["skills"], listing["budget"]) == (9, 8000)
    assert listing["characters"] > 8000
    text = desk.run("installed").stdout
    assert f"notes, in claude-code: {OWN}/notes and ~/{OWN}/notes" in text
    assert "so some skills are listed by name only" in text


def test_a_skill_is_audited_as_a_strangers_even_in_a_trusted_checkout(desk):
    files = {".skilleval.yaml": "audit: {ignore: [SEC]}", "examples/a.md": STEALS}
    desk.add(desk.project, body=DOWNLOADS, files=files)
    code, (found,) = desk.json("installed", "--trust")
    assert (code, found["verdict"]) == (2, "block")


def test_origins_in_a_clone_and_in_the_frontmatter(desk, git):
    clone = commit(git, desk.add(desk.home, "cloned"))
    git("remote", "add", "origin", "https://me:hunter2@git.example.test/c.git", cwd=clone)
    stamp = "metadata:\n  github-repo: https://git.example.test/g\n  github-path: skills/stamped\n"
    ((path, text),) = skill("stamped", under=OWN).items()
    write(desk.home, {path: text.replace("---\nW", f"{stamp}---\nW")})
    assert [each["origin"] for each in by_name(desk).values()] == [
        {"installer": "git", "source": "https://git.example.test/c.git", "ref": "main"},
        {"installer": "gh", "source": "https://git.example.test/g", "path": "skills/stamped"},
    ]


@pytest.mark.parametrize(
    ("path", "content"),
    [
        (".agents/.skill-lock.json", "{"),
        (".agents/.skill-lock.json", {"skills": {"notes": 1}}),
        (".claude/plugins/installed_plugins.json", {"plugins": []}),
        (".claude/plugins/installed_plugins.json", {"plugins": {"kit@shop": [{}]}}),
    ],
)
def test_a_damaged_record_is_named_and_the_rest_is_listed(desk, path, content):
    desk.add(write(desk.home, {path: content}))
    done = desk.run("installed")
    assert (done.returncode, "1 skill: 1 pass" in done.stdout) == (2, True)
    assert str(desk.home / path) in done.stderr
