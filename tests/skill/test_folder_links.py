"""A link to a folder is never walked, though on Windows a junction passes for a folder."""

import os
import subprocess

import pytest
from support.findings import finding

from skill_eval import audit, audit_all
from skill_eval.snapshots.hashes import hash_files


def link_folder(link, target):
    if os.name == "nt":
        subprocess.run(["cmd", "/c", "mklink", "/J", link, target], capture_output=True)
    else:
        link.symlink_to(target)
    if not link.exists():
        pytest.skip("needs junctions")


def test_a_link_out_of_a_skill_is_reported_and_not_entered(make_skill, tmp_path):
    folder = make_skill()
    link_folder(folder / "scripts", tmp_path)
    assert [place.path for place in finding(audit(folder), "SEC-027").locations] == ["scripts"]
    assert hash_files(str(folder)).keys() - {"scripts"} == {"SKILL.md"}  # a link has its own hash


def test_a_linked_skill_is_found_once(make_skill, tmp_path):
    folder = make_skill(under="store")
    (skills := tmp_path / "skills").mkdir()
    link_folder(skills / "notes", folder)
    link_folder(skills / "loop", skills)
    assert len(audit_all(skills)) == 1
