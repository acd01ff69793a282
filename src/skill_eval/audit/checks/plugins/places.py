"""What lies at a path that a plugin names."""

import os
import posixpath
from pathlib import Path
from typing import Literal, NamedTuple

from skill_eval.base import disk
from skill_eval.base.local_paths import is_inside
from skill_eval.skill.folder import Skill
from skill_eval.skill.manifests import inner_path
from skill_eval.skill.tool_folders import absent_submodules

_BUILD_FOLDERS = ("dist", "build", "out", "target")
_BUILD_FILES = ("package.json", "pyproject.toml", "Cargo.toml", "go.mod", "Makefile", "pom.xml")


class Absence(NamedTuple):
    problem: str  # follows the path
    fix: str
    awaits: Literal["build", "submodule"] | None = None


def absence(
    skill: Skill, base: str, written: str, wanted: str, top: str = "plugin"
) -> Absence | None:
    """Why a path from the folder `base` does not lead to a file, a folder or any, as `wanted`."""
    if inner_path(written) is None:
        return Absence(
            f"leads out of the {top}", f"Move it into the {top}, and name it from there."
        )
    if "\\" in written:
        return Absence("has a backslash", "Use forward slashes.")
    path = posixpath.normpath(f"{base}/{inner_path(written)}")
    full = os.path.join(skill.root, path)
    if not _exists(full) or skill.is_ignored(path):
        return _why_missing(skill, path)
    # A client copies what a link leads to, if that is in the plugin's marketplace.
    listings = skill.own_plugin.listings if skill.own_plugin else ()
    if not any(is_inside(full, top) for top in (skill.root, *(each.root for each in listings))):
        return Absence(f"is a link out of the {top}", "Put a copy in its place.")
    if wanted != "any" and disk.isdir(full) != (wanted == "folder"):
        return Absence(f"is not a {wanted}", f"Name a {wanted}.")
    return None


def _exists(path: str) -> bool:
    return path.encode("utf-8", "replace").decode() == path and disk.exists(path)


def _why_missing(skill: Skill, path: str) -> Absence:
    if skill.is_ignored(path):
        return Absence("is ignored by git", "Commit it.")
    folder = Path(skill.root)
    for name in path.split("/"):
        if not _exists(str(folder / name)):
            break
        folder /= name
    try:
        beside = disk.listdir(folder)
    except OSError:
        beside = []
    if not beside and absent_submodules(str(folder)):
        fix = "Run `git submodule update --init`, and audit again."
        return Absence("is in a submodule that is not checked out", fix, "submodule")
    if name in _BUILD_FOLDERS and not set(_BUILD_FILES).isdisjoint(beside):
        fix = "A client runs no build. Commit what is built, or publish a package that has it."
        return Absence("is not built", fix, "build")
    alike = [each for each in beside if each.lower() == name.lower() and each != name]
    fix = f"Write `{alike[0]}`, in that letter case." if alike else "Correct the path, or add it."
    return Absence("does not exist", fix)
