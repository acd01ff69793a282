import pytest
from support.machine import ROOT

from skill_eval.skill.clients import clients
from skill_eval.skill.install import CLIENT_FOLDERS

OWN_SKILL = (ROOT / "SKILL.md").read_text(encoding="utf-8")


@pytest.fixture
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture
def install(cli, home):
    return lambda *args: cli("install-skill", *args, env={"HOME": str(home)})


@pytest.fixture
def copy(home):
    return home / ".agents/skills/skill-eval/SKILL.md"


def files_in(folder):
    return [path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()]


def test_copies_one_file_to_the_shared_folder(install, home, copy):
    done = install()
    assert (done.returncode, done.stdout) == (0, f"Installed {copy}\n")
    assert files_in(home) == [".agents/skills/skill-eval/SKILL.md"]
    assert copy.read_text(encoding="utf-8") == OWN_SKILL


@pytest.mark.parametrize(
    ("target", "folder"),
    [
        ("claude-code", ".claude"),
        ("codex", ".agents"),
        ("copilot", ".copilot"),
        ("cursor", ".cursor"),
        ("gemini", ".gemini"),
        ("opencode", ".agents"),
        ("openclaw", ".openclaw"),
    ],
)
def test_each_client_gets_a_copy_that_it_can_load(install, cli, home, target, folder):
    assert install("--target", target).returncode == 0
    assert files_in(home) == [f"{folder}/skills/skill-eval/SKILL.md"]
    audit = cli("audit", home / folder / "skills", "--untrusted", "--target", target, "--quiet")
    assert audit.stdout.startswith("PASSED 100/A skill-eval ")


def test_claude_codes_own_variable_moves_its_folder(cli, home):
    moved = {"HOME": str(home), "CLAUDE_CONFIG_DIR": str(home / "work")}
    assert cli("install-skill", "--target", "claude-code", env=moved).returncode == 0
    assert files_in(home) == ["work/skills/skill-eval/SKILL.md"]


def test_every_client_that_reads_local_skills_has_a_folder():
    assert set(clients()) - set(CLIENT_FOLDERS) == {"spec", "claude-ai"}


def test_dir_names_any_folder(install, home, tmp_path):
    assert install("--dir", ".claude/skills").returncode == 0
    assert files_in(tmp_path) == [".claude/skills/skill-eval/SKILL.md"]
    assert files_in(home) == []


def test_a_second_run_writes_nothing(install, copy):
    install()
    written = copy.stat().st_ino
    done = install()
    assert (done.returncode, done.stdout) == (0, f"{copy} is up to date\n")
    assert copy.stat().st_ino == written


def test_an_edited_copy_is_replaced_only_if_asked(install, copy):
    install()
    copy.write_bytes(b"My own caf\xe9 rules\n")
    (copy.parent / "notes.md").write_text("Mine too")

    refused = install()
    assert refused.returncode == 2
    assert "--overwrite" in refused.stderr
    assert copy.read_bytes() == b"My own caf\xe9 rules\n"

    assert install("--overwrite").returncode == 0
    assert copy.read_text(encoding="utf-8") == OWN_SKILL
    assert (copy.parent / "notes.md").read_text() == "Mine too"


def test_overwrite_replaces_a_link_and_not_what_it_points_to(install, copy, tmp_path):
    (tmp_path / "mine.md").write_text("Mine")
    copy.parent.mkdir(parents=True)
    copy.symlink_to(tmp_path / "mine.md")
    assert install("--overwrite").returncode == 0
    assert not copy.is_symlink()
    assert (tmp_path / "mine.md").read_text() == "Mine"


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["--target", "codex", "--dir", "skills"], "Give one of them"),
        (["--target", "claude-ai"], "is not one of"),
        (["--dir", "a-file"], "cannot be written"),
    ],
)
def test_a_bad_destination_is_an_error(install, home, tmp_path, args, message):
    (tmp_path / "a-file").touch()
    done = install(*args)
    assert done.returncode == 2
    assert message in done.stderr
    assert files_in(home) == []
