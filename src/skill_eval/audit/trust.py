"""The checkouts whose config and comments the user lets silence a CRITICAL security finding."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from skill_eval.base.disk import question
from skill_eval.base.errors import ConfigError, SkillEvalError
from skill_eval.base.local_paths import as_stored
from skill_eval.store.files import config_folder, refuse_newer, write_json
from skill_eval.store.lock import locked

FORMAT_VERSION = 1


def trusted_folders() -> list[str]:
    folders: list[str] = _read()["folders"]
    return folders


@question
def is_trusted(folder: str, /) -> bool:
    """Whether it is in a trusted folder, and not in another repository that lies inside that."""
    trusted, real = set(map(Path, trusted_folders())), Path(_real(folder))
    for each in (real, *real.parents):
        if each in trusted:
            return True
        if os.path.lexists(each / ".git"):
            break
    return False


def is_too_wide(folder: str) -> bool:
    """The home folder, or one above it, would vouch for everything in Downloads."""
    return Path.home().resolve().is_relative_to(_real(folder))


def give_trust(folder: str) -> str:
    """Returns the folder as it is listed."""
    if not os.path.isdir(folder):
        raise SkillEvalError(f"{folder} is not a folder. Name the checkout to trust.")
    if is_too_wide(real := _real(folder)):
        raise SkillEvalError(f"{real} holds more than your own work. Name one checkout.")
    with _editing() as folders:
        folders.add(real)
    return real


def remove_trust(folder: str) -> str:
    """The folder need not exist any more. Returns it as it was listed."""
    with _editing() as folders:
        if (real := _real(folder)) not in folders:
            raise SkillEvalError(f"{real} is not in the list. See `skill-eval trust --list`.")
        folders.remove(real)
    return real


def _real(folder: str) -> str:
    return as_stored(os.path.realpath(folder))


def _path() -> Path:
    return config_folder() / "trusted.json"


def _read() -> dict[str, Any]:
    path = _path()
    try:
        stored = json.loads(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return {"format_version": FORMAT_VERSION, "folders": []}
    except (OSError, ValueError) as error:
        raise ConfigError(f"{path}: cannot be read: {error}. Mend or delete it.") from None
    stored = stored if isinstance(stored, dict) else {}
    refuse_newer(path, stored.get("format_version"), FORMAT_VERSION)
    folders = stored.get("folders")
    if not isinstance(folders, list) or not all(isinstance(each, str) for each in folders):
        raise ConfigError(f"{path}: `folders` should be a list of paths. Mend or delete the file.")
    return dict(stored)


@contextmanager
def _editing() -> Iterator[set[str]]:
    path = _path()
    path.parent.mkdir(parents=True, exist_ok=True)
    with locked(str(path.parent)):
        stored = _read()
        folders = set(stored["folders"])
        yield folders
        write_json(os.path.realpath(path), {**stored, "folders": sorted(folders)})
