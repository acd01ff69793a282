"""A trial's throwaway folder, and what the agent left in it."""

import os
import stat
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path, PurePath

from skill_eval.base.errors import SkillEvalError
from skill_eval.skill.limits import MEGABYTE

_KEPT_BYTES_A_FILE = 5 * MEGABYTE
_KEPT_BYTES = 50 * MEGABYTE
_KEPT_FILES = 200


@contextmanager
def throwaway_workspace(files: Mapping[str, bytes]) -> Iterator[Path]:
    """A folder that holds the files. Its parent is thrown away too, so skills can be put there."""
    with tempfile.TemporaryDirectory(prefix="skill-eval-", ignore_cleanup_errors=True) as name:
        workspace = Path(name).resolve() / "workspace"
        workspace.mkdir()
        for path, data in files.items():
            target = workspace / _inside(path)
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(data)
        yield workspace


def _inside(path: str) -> PurePath:
    """A run record can come from anywhere, so its paths are checked too."""
    inner = PurePath(path)  # as this system reads it: `C:\out.txt` is a plain name on others
    if inner.anchor or ".." in inner.parts or not inner.parts:
        raise SkillEvalError(f"The file `{path}` would be outside its workspace.")
    return inner


def collect_produced(workspace: Path, given: Mapping[str, bytes]) -> dict[str, bytes | None]:
    """The files that are new or changed, with None for those past the limits of a record."""
    produced: dict[str, bytes | None] = {}
    room = _KEPT_BYTES
    for file, size in _regular_files(workspace):
        path = file.relative_to(workspace).as_posix()
        if path in given and size == len(given[path]) and file.read_bytes() == given[path]:
            continue
        is_kept = size <= min(room, _KEPT_BYTES_A_FILE) and len(produced) < _KEPT_FILES
        produced[path] = file.read_bytes() if is_kept else None
        room -= size * is_kept
    return produced


def starting_files(workspace: Path) -> dict[str, bytes]:
    """What commands left for the agent. One past the limits of a record will count as produced."""
    return {
        path: data for path, data in collect_produced(workspace, {}).items() if data is not None
    }


def _regular_files(workspace: Path) -> Iterator[tuple[Path, int]]:
    """Links and pipes are removed on the way: a check could leave by one, or hang on one."""
    pending = [workspace]
    for path in pending:
        with suppress(FileNotFoundError):
            status = path.lstat()
            if stat.S_ISDIR(status.st_mode):
                os.chmod(path, 0o700)
                pending += sorted(path.iterdir())
            elif stat.S_ISREG(status.st_mode):
                if not status.st_mode & stat.S_IRUSR:
                    os.chmod(path, 0o600)
                yield path, status.st_size
            else:
                path.unlink()
