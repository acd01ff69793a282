"""Turn what the user typed into a local path: as it is, unpacked, or fetched.

Nearly every run names a local folder, so the rest is imported only when it is needed.
"""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from skill_eval.base.errors import SourceError
from skill_eval.base.local_paths import as_stored
from skill_eval.skill.folder import ARCHIVE_SUFFIXES

if TYPE_CHECKING:
    from skill_eval.skill.sources.git_address import GitAddress

_FINDER_LITTER = frozenset({"__MACOSX", ".DS_Store"})


class Source(NamedTuple):
    """A source that is ready to read."""

    path: Path
    """What to audit or search. A local path need not exist."""
    kind: Literal["local", "archive", "git"]
    label: str
    """How reports name `path`, since a temporary folder is gone when they are read."""
    commit: str | None
    root: Path | None
    """The folder that was unpacked or checked out: `path`, or a folder above it."""

    @classmethod
    def local(cls, path: str) -> Source:
        return cls(Path(as_stored(path)), "local", path, None, None)

    @property
    def repository(self) -> str:
        """Its address without the folder inside it. Empty unless it was fetched."""
        if self.kind != "git" or self.root is None:
            return ""
        return self.label.removesuffix(f"/{self.path.relative_to(self.root).as_posix()}")

    @property
    def announcement(self) -> str:
        """What was fetched, for the user."""
        if self.commit:
            return f"Fetched {self.label} at commit {self.commit}"
        return f"Unpacked {self.label}"


@contextmanager
def open_source(spec: str) -> Iterator[Source]:
    """Make `spec` readable for the length of the block, and leave nothing behind."""
    if spec.lower().endswith(ARCHIVE_SUFFIXES) and os.path.isfile(spec):
        with _temporary_folder() as folder:
            yield _unpack(Path(os.path.abspath(as_stored(spec))), folder)
    elif address := _git_address(spec):
        with _temporary_folder() as folder:
            yield _fetch(address, folder)
    else:
        yield Source.local(spec)


@contextmanager
def open_repository(url: str, ref: str = "") -> Iterator[Source]:
    """The same for an address from a record, which is never taken for a path or an archive."""
    from skill_eval.skill.sources.git_address import check_ref, parse_address

    if (address := parse_address(url)) is None:
        raise SourceError(f"{url} is not the address of a git repository.")
    with _temporary_folder() as folder:
        yield _fetch(address._replace(ref=check_ref(ref) or address.ref), folder)


def _git_address(spec: str) -> GitAddress | None:
    if os.path.lexists(spec) and not _is_bare_repository(Path(spec)):
        return None
    from skill_eval.skill.sources.git_address import parse_address

    return parse_address(spec)


def _is_bare_repository(path: Path) -> bool:
    # A skill must not pass as a repository, and have other files audited in place of its own.
    return (
        path.name.endswith(".git")
        and os.path.isfile(path / "HEAD")
        and os.path.isdir(path / "objects")
        and not any(name.lower() == "skill.md" for _, _, names in os.walk(path) for name in names)
    )


@contextmanager
def _temporary_folder() -> Iterator[Path]:
    import tempfile

    try:
        # On Windows, a virus scanner that holds a file must not cost the verdict.
        folder = tempfile.TemporaryDirectory(
            prefix="skill-eval-", ignore_cleanup_errors=os.name == "nt"
        )
    except OSError as error:
        raise SourceError(
            f"Cannot make a temporary folder: {error.strerror}. Set TMPDIR to a writable folder."
        ) from error
    with folder as name:
        yield Path(name).resolve()


def _make_root(folder: Path, name: str) -> Path:
    """Name the root after its source, because a skill's name is compared with its folder's."""
    root = folder / "files" / (name if name.strip(". ") else "skill")
    root.mkdir(parents=True)
    return root


def _unpack(archive: Path, folder: Path) -> Source:
    from skill_eval.skill.sources.archives import unpack

    suffix = next(end for end in ARCHIVE_SUFFIXES if archive.name.lower().endswith(end))
    root = _make_root(folder, archive.name[: -len(suffix)])
    try:
        unpack(archive, root)
    except SourceError as error:
        raise SourceError(
            f"Refused {archive}: {error}. Pack the skill's own files again as a plain zip or tar."
        ) from error
    except OSError as error:
        raise SourceError(f"Cannot unpack {archive}: {error.strerror}.") from error
    top = top_folder(root)
    return Source(top, "archive", str(archive) + f"!/{top.name}" * (top != root), None, root)


def top_folder(root: Path) -> Path:
    """The one folder that an unpacked archive holds, or else `root`."""
    top = [path for path in root.iterdir() if path.name not in _FINDER_LITTER]
    return top[0] if len(top) == 1 and not top[0].is_symlink() and top[0].is_dir() else root


def _fetch(address: GitAddress, folder: Path) -> Source:
    from skill_eval.skill.sources.git_checkout import check_out

    try:
        root = _make_root(folder, address.name)
        path, commit = check_out(address, root, scratch=folder / "git")
    except OSError as error:
        raise SourceError(f"Cannot fetch {address.label}: {error.strerror}.") from error
    inner = "" if path == root else f"/{path.relative_to(root).as_posix()}"
    return Source(path, "git", address.label + inner, commit, root)
