"""A digest of every file in a folder, which is the same in any system's checkout."""

import hashlib
import json
import os
import re
import stat
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import islice
from operator import itemgetter
from typing import Any, NamedTuple

from skill_eval.base.errors import SkillEvalError
from skill_eval.base.local_paths import is_inside, is_junction
from skill_eval.facts.scan.secrets import Masker, secret_values
from skill_eval.skill.limits import MAX_SKILL_BYTES, MAX_SKILL_FILES
from skill_eval.skill.tool_folders import is_git_record
from skill_eval.skill.work_tree import run_git, work_tree

ENTRY = "(marketplace entry)"  # stands for a file
EXECUTABLE, LINK, SPECIAL, UNREAD = " executable", " link", "special", "unread"

_GIT_MODES = {"100755": EXECUTABLE, "120000": LINK}
_SNIFF_BYTES = 8000  # in which git looks for a NUL
_SMALL_BYTES = 1024
# Claude Code marks each plugin that a session has open, and a submodule says where git keeps it.
_MARKERS = {
    r"\.in_use/\d+": rb'(?:\{"pid":\d+(?:,"\w+":"?[\w :.+-]{0,40}"?){0,3}\})?\s*',
    r"\.git": rb"gitdir: [\w./:-]+\s*",
}


class Contents(NamedTuple):
    root: str
    files: dict[str, str]  # a digest, and any mode after it, by path. Secrets in paths are masked
    real_names: dict[str, str]  # of those paths
    unread: dict[str, str]  # with the reason
    stamps: dict[str, tuple[int, ...]]  # which any write changes, even one that is undone
    entry: dict[str, Any] | None
    in_checkout: bool

    def read(self, path: str) -> bytes | None:
        """The bytes that were hashed, or a link's target. None for what has none, or too many."""
        digest, full = self.files[path], os.path.join(self.root, self.real_names.get(path, path))
        if path not in self.real_names:
            return _entry_bytes(self.entry)
        try:
            if digest.endswith(LINK) and is_link(full):
                return os.fsencode(os.readlink(full))
            if digest in (SPECIAL, UNREAD) or self.stamps[path][0] > MAX_SKILL_BYTES:
                return None
            data = _read(full) if os.path.isfile(full) else None
        except OSError:
            data = None
        if data is None or not is_digest_of(digest, path, data):
            raise self._moved()
        return data

    def check_unchanged(self) -> None:
        """So that what an audit has just read is what these digests are of."""
        now = read_contents(self.root, self.entry, self.in_checkout)
        if now.stamps != self.stamps or now.files != self.files:
            raise self._moved()

    def _moved(self) -> SkillEvalError:
        return SkillEvalError(f"{self.root} changed while it was being read. Try again.")


def read_contents(
    root: str, entry: dict[str, Any] | None = None, in_checkout: bool = False
) -> Contents:
    contents = Contents(root, {}, {}, {}, {}, entry, in_checkout)
    if entry:
        contents.files[ENTRY] = digest_of(ENTRY, _entry_bytes(entry))
    failures: dict[str, str] = {}
    found = sorted(
        (each for each in _walk(root, failures) if not _is_record(*each)), key=itemgetter(0)
    )
    secrets = secret_values("\n".join(path for path, _ in found))
    mask = Masker(secrets).name if secrets else str
    top = work_tree(root) if in_checkout else None
    committed, is_converted = _checkout(top) if top else ({}, False)
    for real_name, file in found:
        path = unicodedata.normalize("NFC", mask(real_name))  # as git commits it from a Mac
        while path in contents.files:  # no name may hide another
            path += "~"
        contents.real_names[path] = real_name
        try:
            status = file.stat(follow_symlinks=False)
            contents.stamps[path] = status.st_size, status.st_ino, status.st_ctime_ns
            digest, mode = _describe(root, real_name, status, is_converted)
        except OSError as error:
            digest, mode, failures[path] = UNREAD, "", error.strerror or "it cannot be read"
        if committed and mode != LINK and digest not in (SPECIAL, UNREAD):
            mode = committed.get(os.path.realpath(file.path), mode)
        contents.files[path] = digest + mode
    contents.unread.update(failures)
    contents.files.update(dict.fromkeys(failures, UNREAD))
    return contents


def differing(old: Mapping[str, str], new: Mapping[str, str]) -> list[str]:
    if os.name == "nt":  # which has no such mode for a file that git does not track
        old, new = _without_modes(old), _without_modes(new)
    return sorted(path for path in {*old, *new} if old.get(path) != new.get(path))


def _without_modes(files: Mapping[str, str]) -> dict[str, str]:
    return {path: digest.partition(" ")[0] for path, digest in files.items()}


def digest_of(path: str, data: bytes, is_converted: bool = False) -> str:
    """SHA-256. Text whose lines all end in CRLF, as git may check it out, counts as with LF."""
    if b"\r" in data and b"\0" not in data[:_SNIFF_BYTES]:
        is_uniform = data.count(b"\r") == data.count(b"\r\n") == data.count(b"\n")
        if is_uniform and (is_converted or not _runs_otherwise(path, data)):
            data = data.replace(b"\r\n", b"\n")
    return hashlib.sha256(data).hexdigest()


def is_digest_of(digest: str, path: str, data: bytes) -> bool:
    return any(digest.startswith(digest_of(path, data, each)) for each in (False, True))


def _runs_otherwise(path: str, data: bytes) -> bool:
    """A CR after a backslash makes a shell run the next line as a command of its own."""
    is_shell = re.search(r"\.(?:ba|z)?sh\Z", path) or re.match(rb"#![^\n]*sh\b", data)
    return os.name != "nt" and bool(is_shell) and b"\\\r\n" in data


def _entry_bytes(entry: dict[str, Any] | None) -> bytes:
    return json.dumps(entry, indent=2, sort_keys=True).encode() + b"\n"


def _walk(root: str, failures: dict[str, str]) -> Iterator[tuple[str, os.DirEntry[str]]]:
    folders = [""]
    for folder in folders:
        try:
            with os.scandir(os.path.join(root, folder)) as listing:
                entries = list(listing)
        except OSError as error:
            failures[folder or "."] = error.strerror or "it cannot be listed"
            continue
        for entry in entries:
            if entry.is_dir(follow_symlinks=False) and not is_junction(entry.path):
                folders.append(f"{folder}{entry.name}/")
            else:
                yield folder + entry.name, entry


def _is_record(path: str, file: os.DirEntry[str]) -> bool:
    """What git or a client rewrites as it works. Each is known by its content as well."""
    if not path.startswith((".git", ".in_use/")) or not file.is_file(follow_symlinks=False):
        return False
    if path.startswith(".git/"):
        return not path.endswith(".sample") and (is_git_record(file.path) or _is_empty(file))
    try:
        return any(
            re.fullmatch(name, path)
            and file.stat().st_size < _SMALL_BYTES
            and re.fullmatch(content, _read(file.path))
            for name, content in _MARKERS.items()
        )
    except OSError as error:
        return isinstance(error, FileNotFoundError)  # the session has just ended


def _is_empty(file: os.DirEntry[str]) -> bool:
    return file.name == "FETCH_HEAD" and not file.stat().st_size


def _describe(root: str, path: str, status: os.stat_result, is_converted: bool) -> tuple[str, str]:
    full = os.path.join(root, path)
    if stat.S_ISLNK(status.st_mode) or stat.S_ISDIR(status.st_mode):
        target = os.fsencode(os.readlink(full).replace(os.sep, "/"))
        behind = b"" if is_inside(full, root) else _behind(full).encode()
        return hashlib.sha256(target + behind).hexdigest(), LINK
    if not stat.S_ISREG(status.st_mode):
        return SPECIAL, ""
    mode = EXECUTABLE * bool(status.st_mode & stat.S_IXUSR)
    return _file_digest(full, status.st_size, is_converted), mode


def _behind(link: str) -> str:
    """What a link out leads to counts too, as a client reads it. It is hashed and never shown."""
    if not os.path.isdir(link):
        return _file_digest(link, os.path.getsize(link)) if os.path.isfile(link) else ""
    failures: dict[str, str] = {}
    found = sorted(islice(_walk(link, failures), MAX_SKILL_FILES + 1), key=itemgetter(0))
    sizes = [file.stat().st_size if file.is_file() else 0 for _, file in found]
    if failures or len(found) > MAX_SKILL_FILES or sum(sizes) > MAX_SKILL_BYTES:
        raise OSError(0, "it is a link to a folder that cannot be read whole")
    return json.dumps(
        [
            (path, _file_digest(file.path, size), file.is_symlink() and os.readlink(file.path))
            for (path, file), size in zip(found, sizes, strict=True)
            if not _is_record(path, file)
        ]
    )


def _file_digest(path: str, size: int, is_converted: bool = False) -> str:
    if size <= MAX_SKILL_BYTES:  # one of the kernel's files has no size, and may never end
        return digest_of(path, _read(path) if size else b"", is_converted)
    with open(path, "rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _read(path: str) -> bytes:
    with open(path, "rb", buffering=0) as stream:
        return stream.read()


def is_link(path: str) -> bool:
    return os.path.islink(path) or is_junction(path)


@cache
def _checkout(top: str) -> tuple[dict[str, str], bool]:
    """The modes that its file system cannot hold, by real path, and whether git converts CRLF."""
    asked = run_git(top, "config", "--get-regexp", r"^core\.(filemode|symlinks|autocrlf)$")
    settings = dict(re.findall(r"(\S+) (\S+)", os.fsdecode(asked.stdout).lower())) if asked else {}
    has_modes = settings.get("core.filemode") != "false"
    is_whole = has_modes and settings.get("core.symlinks") != "false"
    listing = None if is_whole else run_git(top, "ls-files", "-s", "-z")
    modes = {}
    for record in os.fsdecode(listing.stdout).split("\0")[:-1] if listing else ():
        mode, path = _GIT_MODES.get(record[:6], ""), record.partition("\t")[2]
        if mode == LINK or not has_modes:
            modes[os.path.normpath(os.path.join(top, path))] = mode
    return modes, settings.get("core.autocrlf") in ("true", "input")
