"""A trial's throwaway folder, what its commands have, and what the agent left in it."""

import hashlib
import os
import re
import stat
import tempfile
from collections.abc import Container, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path, PurePath
from typing import NamedTuple

from skill_eval.agents.protocol import Toolkit
from skill_eval.agents.sandbox.environments import NODE_MODULES
from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.cases import Case
from skill_eval.evals.checks.command import write_suite_files
from skill_eval.skill.limits import MEGABYTE

_KEPT_BYTES_A_FILE = 5 * MEGABYTE
_KEPT_BYTES = 50 * MEGABYTE
_KEPT_FILES = 200
# What programs write on the side. A hook is the one thing that an agent writes in .git itself.
_BY_PRODUCT = re.compile(r"(?:^|/)(?:__pycache__/|\.pytest_cache/|\.git/(?!hooks/[^.]+$))")


@contextmanager
def throwaway_workspace(
    files: Mapping[str, bytes], executable: Container[str] = ()
) -> Iterator[Path]:
    """A folder that holds the files. Its parent is thrown away too, so skills can be put there."""
    with tempfile.TemporaryDirectory(prefix="skill-eval-", ignore_cleanup_errors=True) as name:
        workspace = Path(name).resolve() / "workspace"
        workspace.mkdir()
        for path, data in files.items():
            target = workspace / _inside(path)
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(data)
            if path in executable:
                target.chmod(0o755)
        yield workspace


def _inside(path: str) -> PurePath:
    """A run record can come from anywhere, so its paths are checked too."""
    inner = PurePath(path)  # as this system reads it: `C:\out.txt` is a plain name on others
    if inner.anchor or ".." in inner.parts or not inner.parts:
        raise SkillEvalError(f"The file `{path}` would be outside its workspace.")
    return inner


def toolkit_for(case: Case, workspace: Path, environment: Toolkit) -> Toolkit:
    """`environment`, with a home and the case's mocks, which are put beside the workspace."""
    home, mocks = workspace.with_name(".home"), []
    home.mkdir()
    if case.session and case.session.mocks:
        mocks = [workspace.with_name(".bin")]
        write_suite_files(case.session.mocks, mocks[0])
    folders = [*mocks, *environment.folders]
    if packages := environment.variables.get("NODE_PATH"):  # `import` looks in parents alone
        folders.append(workspace.with_name(NODE_MODULES))
        folders[-1].symlink_to(packages)
    programs = *mocks, *environment.programs
    return replace(environment, folders=tuple(folders), programs=programs, home=home)


def digests(workspace: Path) -> dict[str, bytes]:
    """Of the files that the agent starts with."""
    return {
        path: _digest(file) for path, file, status in _entries(workspace) if _is_regular(status)
    }


class Leftovers(NamedTuple):
    produced: dict[str, bytes | None]  # new or changed; None if past the limits of a record
    executable: list[str]
    links: dict[str, str]  # the target of each


def collect(workspace: Path, before: Mapping[str, bytes]) -> Leftovers:
    """Links and pipes are removed on the way: a check could leave by one, or hang on one."""
    left, room = Leftovers({}, [], {}), _KEPT_BYTES
    for path, file, status in _entries(workspace):
        if not _is_regular(status):
            if stat.S_ISLNK(status.st_mode):
                left.links[path] = os.readlink(file)
            file.unlink()
        elif not _BY_PRODUCT.search(path):
            left.executable.extend([path] * bool(status.st_mode & stat.S_IXUSR))
            if path in before and before[path] == _digest(file):
                continue
            size = status.st_size
            is_kept = size <= min(room, _KEPT_BYTES_A_FILE) and len(left.produced) < _KEPT_FILES
            left.produced[path] = file.read_bytes() if is_kept else None
            room -= size * is_kept
    return left


def _digest(file: Path) -> bytes:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").digest()


def _is_regular(status: os.stat_result) -> bool:
    return stat.S_ISREG(status.st_mode)


def _entries(workspace: Path) -> Iterator[tuple[str, Path, os.stat_result]]:
    """All but the folders, made readable on the way."""
    pending = [workspace]
    for path in pending:
        with suppress(FileNotFoundError):
            status = path.lstat()
            if stat.S_ISDIR(status.st_mode):
                os.chmod(path, 0o700)
                pending += sorted(path.iterdir())
                continue
            if _is_regular(status) and not status.st_mode & stat.S_IRUSR:
                os.chmod(path, 0o600)
            yield path.relative_to(workspace).as_posix(), path, status
