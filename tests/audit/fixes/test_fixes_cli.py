"""`audit --fix` and `--diff`, as commands."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from casefile import expand
from support.folders import snapshot
from support.machine import clean_environment, needs_posix

COLON = "Writes release notes. Use when: a version is tagged."


@pytest.fixture
def patch_file(tmp_path_factory):
    """Save `--diff` byte for byte, as a shell's redirection does."""

    def run(path, cwd):
        folder = tmp_path_factory.mktemp("patch")
        command = [sys.executable, "-m", "skill_eval", "audit", "--diff", str(path)]
        done = subprocess.run(command, cwd=cwd, env=clean_environment(folder), capture_output=True)
        assert done.returncode == 1, done.stderr
        (folder / "fixes.patch").write_bytes(done.stdout)
        return folder / "fixes.patch"

    return run


@needs_posix
def test_fix_tells_stderr_and_reports_what_is_left(cli, make_skill):
    manifest = make_skill(description=COLON, frontmatter="allowed_tools: Bash") / "SKILL.md"
    manifest.chmod(0o640)
    done = cli("audit", "notes", "--fix", "--format", "json")
    assert done.stderr.splitlines() == [
        "Fixed notes/SKILL.md (STR-022): mended the YAML of `description`",
        "Left notes/SKILL.md (STR-029): it would switch on `allowed-tools`, which would raise a"
        " security or permission finding",
        "Fixed 1 file.",
    ]
    assert [finding["code"] for finding in json.loads(done.stdout)["findings"]] == ["STR-029"]
    assert done.returncode == 0
    assert [(path, mode) for path, (_, mode) in snapshot(manifest.parent).items()] == [
        ("SKILL.md", 0o640)
    ]


def test_diff_writes_nothing_and_exits_1_until_fixed(cli, make_skill):
    folder = make_skill(description=COLON)
    before = snapshot(folder)
    done = cli("audit", "notes", "--diff")
    assert (done.returncode, snapshot(folder)) == (1, before)
    assert done.stdout.startswith("diff --git a/notes/SKILL.md b/notes/SKILL.md\n")
    assert f'\n-description: {COLON}\n+description: "{COLON}"\n' in done.stdout

    cli("audit", "notes", "--fix")
    done = cli("audit", "notes", "--diff")
    assert (done.returncode, done.stdout) == (0, "")


@needs_posix
def test_git_applies_the_diff_with_the_same_result_as_fix(
    cli, git, make_skill, patch_file, tmp_path
):
    under = 'repo/my "skills" é'
    make_skill(under=under, name="renamed", manifest="skill.md")
    make_skill(under=under, name="both", manifest="skill.md", description=COLON)
    make_skill(under=under, name="windows", encoding="utf-8-sig", newline="\r\n", description=COLON)
    make_skill(under=under, name="joined", description=f"👩‍💻\xa0{COLON}\t")
    scripts = {"scripts/a.sh": "#!/bin/sh\n", "scripts/b.sh": "git log\r\ngit tag"}
    make_skill("Run `./scripts/a.sh` and `./scripts/b.sh`.", under=under, files=scripts)
    shutil.copytree(tmp_path / "repo", tmp_path / "fixed")
    git("init", "-q", "repo")

    git("apply", patch_file(".", tmp_path / under), cwd=tmp_path / under)
    assert "Fixed 6 files." in cli("audit", "fixed", "--fix").stderr
    shutil.rmtree(tmp_path / "repo" / ".git")
    assert snapshot(tmp_path / "repo") == snapshot(tmp_path / "fixed")


def test_a_file_that_is_not_utf8_does_not_spoil_the_patch(git, make_skill, patch_file, tmp_path):
    make_skill(name="wide", encoding="utf-16", description=COLON)
    plain = make_skill(description=COLON)
    patch = patch_file(".", tmp_path)
    assert "# converted utf-16-le to UTF-8\n" in patch.read_text()
    assert f'# +description: "{COLON}"\n' in patch.read_text()
    git("apply", patch)
    assert f'"{COLON}"' in (plain / "SKILL.md").read_text()


def test_the_diff_masks_secrets_and_spells_out_escapes(cli, make_skill):
    token = expand("ghp_{{alnum:36}}")
    make_skill(files={"scripts/notes.sh": f"echo '\x1b[2J\u202e'\nTOKEN={token}\n"})
    make_skill(name="other", raw=f"\n---\nname: other\ndescription: \x1b[2J {token}\n---\nWrite.\n")
    done = cli("audit", ".", "--diff")
    assert f" description: <U+001B>[2J ghp_{'*' * 36}\n" in done.stdout
    assert not {"\x1b", "\u202e"} & set(done.stdout + done.stderr)
    assert token not in done.stdout + done.stderr


def test_since_leaves_known_findings(cli, git, make_skill):
    make_skill(frontmatter="licence: MIT")
    git("init", "-q")
    git("add", ".")
    git("commit", "-qm", "Add notes")
    manifest = make_skill(frontmatter="licence: MIT", description=COLON) / "SKILL.md"
    cli("audit", "--since", "HEAD", "--fix")
    assert f'description: "{COLON}"\nlicence: MIT\n' in manifest.read_text()


def test_a_read_only_file_stops_nothing_else(cli, make_skill):
    locked = make_skill(name="locked", description=COLON) / "SKILL.md"
    locked.chmod(0o444)
    other = make_skill(description=COLON) / "SKILL.md"
    done = cli("audit", ".", "--fix")
    assert done.returncode == 2
    assert f"error: locked{os.sep}SKILL.md cannot be fixed: it is read-only" in done.stderr
    assert f": {COLON}" in locked.read_text()
    assert f': "{COLON}"' in other.read_text()


def test_an_archive_can_be_previewed_but_not_fixed(cli, make_skill, tmp_path):
    make_skill(description=COLON)
    shutil.make_archive(tmp_path / "notes", "zip", tmp_path, "notes")
    preview, done = cli("audit", "notes.zip", "--diff"), cli("audit", "notes.zip", "--fix")
    assert preview.returncode == 1
    assert "+++ b/notes/SKILL.md\n" in preview.stdout
    assert done.returncode == 2
    assert done.stderr.startswith("error: notes.zip!/notes cannot be fixed: only a temporary copy")


def test_diff_reports_a_missing_path_and_still_shows_the_rest(cli, make_skill):
    make_skill(description=COLON)
    done = cli("audit", "notes", "./absent", "--diff")
    assert done.returncode == 2
    assert "absent: This path does not exist" in done.stderr
    assert "+++ b/notes/SKILL.md\n" in done.stdout


def test_diff_goes_to_the_output_file_and_takes_no_format(cli, make_skill, tmp_path):
    make_skill(description=COLON)
    done = cli("audit", "notes", "--diff", "-o", "fixes.patch")
    assert (done.returncode, done.stdout) == (1, "")
    assert (tmp_path / "fixes.patch").read_text() == cli("audit", "notes", "--diff").stdout
    done = cli("audit", "notes", "--diff", "--format", "json")
    assert (done.returncode, done.stdout, "no --format" in done.stderr) == (2, "", True)
