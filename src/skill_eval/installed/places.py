"""The current project, the folders that clients search, and the names that approvals give them."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from skill_eval.audit.trust import is_too_wide
from skill_eval.base.errors import SkillEvalError
from skill_eval.skill.clients import Client, clients
from skill_eval.skill.work_tree import work_tree

LOCK_NAME = "skill-eval.lock"
INSTALLER_LOCK = "skills-lock.json"


class SearchedFolder(NamedTuple):
    path: str
    clients: list[Client]
    base: str | None  # the folder of the project that it is in; None for one of the user's


def project_folders(start: str) -> list[str]:
    """From the project's top down to `start`, as clients look in each. The home is no project.

    The top is the work tree's, or else the nearest folder that is set up for a client.
    """
    here = Path(start).resolve()
    upward = [str(each) for each in (here, *here.parents) if not is_too_wide(str(each))]
    if (top := work_tree(start)) not in upward:
        top = next(filter(_is_set_up, upward), None)
    return upward[upward.index(top) :: -1] if top else []


def _is_set_up(folder: str) -> bool:
    marks = {LOCK_NAME, INSTALLER_LOCK, ".claude", *_skill_folders()}
    return any(os.path.lexists(os.path.join(folder, mark)) for mark in marks)


def _skill_folders() -> set[str]:
    return {folder for client in clients().values() for folder in client.skill_folders}


def base_of(path: str) -> str | None:
    """For a path in a folder such as `.claude/skills`, the folder that holds that."""
    parts = Path(os.path.abspath(path)).parts
    starts = (at for at in range(len(parts)) if "/".join(parts[at : at + 2]) in _skill_folders())
    return next((str(Path(*parts[:at])) for at in starts), None)


def start_for(given: Sequence[str]) -> str:
    """The folder whose project is meant: the current one, unless the paths are another's."""
    bases = (base_of(path) or path for path in given if os.path.exists(path))
    set_up = {base: project_folders(base) for base in bases if _is_set_up(base)}
    by_top = {folders[0]: base for base, folders in set_up.items() if folders}
    if len(by_top) > 1:
        raise SkillEvalError(f"These are in several projects. Name one: {', '.join(by_top)}.")
    return next(iter(by_top.values()), os.curdir)


def searched_folders(bases: Sequence[str]) -> list[SearchedFolder]:
    found: dict[str, SearchedFolder] = {}
    for client in clients().values():
        own = [*client.skill_folders, *client.home_folders]
        homes = [os.path.dirname(client.in_home(each)) for each in own if client.name in each]
        borrowed = client.borrowed_folders if any(map(os.path.isdir, homes)) else ()
        places: dict[str, str | None] = {
            os.path.normpath(os.path.join(base, folder)): base
            for base in bases
            for folder in (*client.skill_folders, *borrowed)
        }
        places |= dict.fromkeys(map(client.in_home, (*own, *borrowed)))
        for path, base in places.items():
            found.setdefault(path, SearchedFolder(path, [], base)).clients.append(client)
    return sorted(found.values(), key=lambda folder: (folder.base is None, folder.path))


def path_from(folder: str, path: str) -> str | None:
    """With forward slashes, or None unless the path is written below the folder."""
    top = os.path.join(folder, "")
    return path.removeprefix(top).replace(os.sep, "/") if path.startswith(top) else None


def from_home(path: str) -> str:
    """The same name wherever the home folder is."""
    inner = path_from(os.path.abspath(os.path.expanduser("~")), path)
    return f"~/{inner}" if inner else path.replace(os.sep, "/")
