"""What differs on Windows and macOS: names, programs, locks and files that are in use."""

import os
import subprocess
import sys
import threading

import pytest
from support.findings import codes
from support.machine import IGNORES_CASE, needs_posix

from skill_eval import SkillEvalError, audit
from skill_eval.base.local_paths import as_stored, find_program
from skill_eval.snapshots.hashes import hash_files
from skill_eval.store.atomic import replacing, replacing_bytes
from skill_eval.store.lock import locked

windows = pytest.mark.skipif(os.name != "nt", reason="needs Windows")


@pytest.mark.skipif(not IGNORES_CASE, reason="needs a file system that ignores case")
def test_a_path_typed_in_another_case_gives_the_same_result(make_skill, tmp_path):
    folder = make_skill(under="skills")
    assert audit(tmp_path / "SKILLS" / "Notes") == audit(folder)
    make_skill(under="other", folder="NOTES")
    assert codes(audit(tmp_path / "other" / "notes")) == codes(audit(tmp_path / "other" / "NOTES"))
    assert codes(audit(tmp_path / "other" / "notes"))


def test_a_path_that_is_right_or_missing_stays_as_typed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("notes", "NOTES"):
        os.makedirs(name, exist_ok=True)
    typed = [*os.listdir(), ".", "./notes/", "Missing/x", "a\0b"]
    assert list(map(as_stored, typed)) == typed


@windows
def test_an_extended_path_gives_the_same_result(make_skill):
    folder = make_skill("Read [this](references/a.md).", files={"references/a.md": "Text."})
    assert audit(rf"\\?\{folder}") == audit(folder)


def plant_program(folder, name):
    folder.mkdir(exist_ok=True)
    path = folder / (f"{name}.bat" if os.name == "nt" else name)
    path.touch(0o755)
    return path


def test_a_program_is_never_taken_from_the_current_folder(tmp_path, monkeypatch):
    plant_program(tmp_path, "git")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{os.pathsep}{tmp_path / 'bin'}")
    assert find_program("git") is None
    assert plant_program(tmp_path / "bin", "git").samefile(find_program("git"))


def test_a_file_is_replaced_though_a_reader_has_it_for_a_moment(tmp_path):
    path = tmp_path / "report.txt"
    path.write_text("Old.")
    with path.open() as reader:
        with replacing(str(path)) as stream:
            stream.write("New.")
            (closing := threading.Timer(0.05, reader.close)).start()
        closing.join()
    assert (path.read_text(), os.listdir(tmp_path)) == ("New.", ["report.txt"])


def test_a_file_that_cannot_be_replaced_is_named_in_the_error(tmp_path):
    (path := tmp_path / "taken").mkdir()
    with pytest.raises(OSError, match="taken") as caught, replacing_bytes(str(path)):
        pass
    assert (caught.value.filename, os.listdir(tmp_path)) == (str(path), ["taken"])


def test_a_lock_excludes_others_and_does_not_show_in_an_audit(make_skill):
    folder = make_skill()
    before = audit(folder, untrusted=True)
    with locked(str(folder)):
        with pytest.raises(SkillEvalError, match="Another skill-eval"), locked(str(folder), 0):
            pass
        assert audit(folder, untrusted=True).findings == before.findings
    assert os.listdir(folder) == ["SKILL.md"]


@needs_posix
def test_a_lock_needs_no_home_and_holds_across_homes_and_links(tmp_path):
    (folder := tmp_path / "skill").mkdir()
    (tmp_path / "link").symlink_to(folder)
    take = "from skill_eval.store.lock import locked\nwith locked('link', 0): pass"
    homeless = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "TMPDIR"), os.devnull)

    def complaint():
        command = [sys.executable, "-c", take]
        return subprocess.run(command, cwd=tmp_path, env=homeless, capture_output=True).stderr

    with locked(str(folder)):
        assert b"link: could not be locked in 0 s." in complaint()
    assert complaint() == b""


def test_a_lock_ends_with_its_process_and_a_leftover_file_stops_nobody(tmp_path):
    (tmp_path / ".skill-eval.lock").touch()
    hold = "from skill_eval.store.lock import locked\nwith locked('.', 0): input('\\n')"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", hold], cwd=tmp_path, **pipes) as holder:
        assert holder.stdout.readline()
        holder.kill()
    with locked(str(tmp_path), 10):
        pass


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig"])
def test_a_report_that_powershell_saved_is_no_change_to_the_skill(make_skill, encoding):
    folder = make_skill()
    before = hash_files(str(folder))
    (folder / "out.txt").write_text("PASSED 100/A notes (notes)\n", encoding, newline="\r\n")
    assert hash_files(str(folder)) == before
    (folder / "out.txt").write_text("Notes of the skill's own.\n", encoding, newline="\r\n")
    assert hash_files(str(folder)) != before
