"""One skill folder: its files, each read once, within limits and never through a link out."""

import os
import posixpath
import re
import stat
from collections.abc import Callable, Collection
from functools import cached_property
from typing import Literal, NamedTuple

from skill_eval.base import disk
from skill_eval.base.local_paths import is_junction
from skill_eval.skill import limits
from skill_eval.skill.decoding import Binary, binary_kind, decode
from skill_eval.skill.document import Document
from skill_eval.skill.frontmatter import Frontmatter, read_frontmatter
from skill_eval.skill.plugin import PERSONAL_SETTINGS, Part, Plugin
from skill_eval.skill.surroundings import Surroundings
from skill_eval.skill.tool_folders import absent_submodules, is_git_record, is_untracked_tool_folder

MANIFEST = "SKILL.md"
ARCHIVE_SUFFIXES = (".zip", ".skill", ".tar.gz", ".tgz", ".tar")  # of a packed skill
NOT_CHECKED_OUT = "it is a git submodule that is not checked out"

_TEXT_SUFFIXES = (".md", ".txt", ".sh", ".py", ".js", ".mjs", ".ps1")
_LFS_POINTER = (
    rb"version https://git-lfs\.github\.com/spec/v1\s+oid sha256:[0-9a-f]{64}\s+size \d+\s*"
)
# Names of what an audit would have looked into, unlike a picture or a table of numbers.
_TEXT_OR_CODE = (
    r"(?i)(?:(?:^|/)\.?[^/.]+|\.(?:md|txt|html?|svg|json|ya?ml|toml|ipynb|(?:ba|z)?sh|pyc?|[cm]?[jt]s"
    r"|ps1|bat|cmd|rb|pl|php|exe|dll|so|dylib|bin|jar|whl|zip|skill|tar|t?gz))\Z"
)


class SkillFile(NamedTuple):
    path: str  # relative to the skill, with forward slashes
    size: int
    kind: Literal["file", "link out", "broken link", "special"] = "file"
    executable: bool = False
    link_target: str | None = None


class Unread(NamedTuple):
    path: str
    reason: str


Content = Document | Binary | Unread
Kind = Literal["skill", "plugin"]
KINDS: tuple[Kind, ...] = ("skill", "plugin")


def pick_manifest(names: list[str]) -> str | None:
    """The manifest among a folder's entries, in whatever letter case."""
    if MANIFEST in names:
        return MANIFEST
    return min((name for name in names if name.lower() == "skill.md"), default=None)


class Skill:
    """A skill on disk. Nothing is read until it is asked for."""

    kind: Kind = "skill"

    def __init__(
        self,
        root: str,
        *,
        skip: Callable[[str], bool] | None = is_untracked_tool_folder,
        ignored: Collection[str] = (),
        copy_of: str | None = None,
    ) -> None:
        """Folders to `skip` are not listed. What is `ignored` is not even read when named."""
        self.root = os.path.abspath(root)
        self.folder_name = os.path.basename(self.root)
        self.surroundings = Surroundings(copy_of, self.root) if copy_of else Surroundings(self.root)
        self._is_skipped = skip
        self._ignored = ignored
        self._contents: dict[str, Content] = {}
        self._bytes_read = 0
        self._listed: dict[str, SkillFile] = {}
        self._has_link = False  # that may lead to a folder
        # These three fill when `files` is first used. A folder's path ends in a slash.
        self.skipped: dict[str, None] = {}
        self.unlisted: list[Unread] = []
        self.linked_folders: list[str] = []  # links to a folder of the skill

    @cached_property
    def manifest_name(self) -> str:
        try:
            return pick_manifest(disk.listdir(self.root)) or MANIFEST
        except OSError:
            return MANIFEST

    @cached_property
    def manifest(self) -> Document | None:
        """The decoded SKILL.md, or None if it is not readable text."""
        content = self.read(self.manifest_name)
        return content if isinstance(content, Document) else None

    @cached_property
    def frontmatter(self) -> Frontmatter:
        return read_frontmatter(self.manifest.text if self.manifest else "")

    @property
    def name(self) -> str:
        return self.frontmatter.text("name") or self.folder_name

    @property
    def description(self) -> str:
        return self.frontmatter.text("description")

    @property
    def is_manual(self) -> bool:
        """Whether only a user may load it, and no model."""
        return self.frontmatter.text("disable-model-invocation").lower() == "true"

    @property
    def body(self) -> str:
        return self.manifest.text[self.frontmatter.body_start :] if self.manifest else ""

    @cached_property
    def own_plugin(self) -> Plugin | None:
        """The plugin whose root is this very folder."""
        plugin = Plugin(self.root)
        return plugin if plugin.manifests else None

    @cached_property
    def part_files(self) -> dict[str, Part]:
        """The files of that plugin's parts, even those that `files` passes over."""
        plugin, paths = self.own_plugin, list(self.files)
        for path, part in plugin.parts.items() if plugin else ():
            is_passed_over = path not in self.files and path not in self.folders
            if is_passed_over and part != "skills" and path != PERSONAL_SETTINGS:
                paths += self.files_in_skipped(f"{path}/") or [path] * ("/" in path)
        parts = {path: plugin.part_of(path) for path in paths if self.find(path)} if plugin else {}
        return {path: part for path, part in parts.items() if part}

    @cached_property
    def files(self) -> dict[str, SkillFile]:
        """Every file by path, shallowest first, so that a limit drops the deepest."""
        found = self._listed
        folders = [""]
        for folder in folders:
            try:
                entries = disk.entries(os.path.join(self.root, folder))
            except OSError as error:
                self.unlisted.append(Unread(folder or ".", _os_reason(error)))
                continue
            if folder and not entries and absent_submodules(os.path.join(self.root, folder)):
                self.unlisted.append(Unread(folder[:-1], NOT_CHECKED_OUT))
            for entry in entries:
                path = folder + entry.name
                if len(found) + len(folders) > limits.MAX_SKILL_FILES:
                    reason = f"the {self.kind} has more than {limits.MAX_SKILL_FILES:,} files"
                    self.unlisted.append(Unread(path, reason))
                    return found
                if not self._is_its_own(path, entry):
                    continue
                if self._is_entered(path, entry):
                    if path in self._ignored or (self._is_skipped and self._is_skipped(entry.path)):
                        self.skipped[path + "/"] = None
                    else:
                        folders.append(path + "/")
                elif path in self._ignored:
                    self.skipped[path] = None
                elif ".git/" in path and is_git_record(entry.path):
                    self.skipped[path[: path.index(".git/")] + ".git/"] = None
                else:
                    if file := self._describe(path):
                        found[path] = file
                    else:
                        self.linked_folders.append(path + "/")
                    self._has_link |= not file or file.kind == "link out"
        return found

    def _is_its_own(self, path: str, entry: disk.Entry) -> bool:
        return True

    def _is_entered(self, path: str, entry: disk.Entry) -> bool:
        return entry.is_folder and not is_junction(entry.path)

    def files_in_skipped(self, folder: str) -> list[str]:
        """The paths below a folder that `files` passed over. Its own path ends in a slash."""
        if not self._contains(full := os.path.join(self.root, folder)) or not disk.isdir(full):
            return []
        inner = Skill(full, skip=None)
        paths = [folder + path for path in inner.files]
        self.unlisted += [Unread(folder + path, reason) for path, reason in inner.unlisted]
        return paths

    def is_skipped(self, path: str) -> bool:
        """Whether a path is in a folder that `files` passed over, or is that folder's own."""
        ends = (index + 1 for index, letter in enumerate(path) if letter == "/")
        return path not in self.files and any(path[:end] in self.skipped for end in ends)

    def is_ignored(self, path: str) -> bool:
        while self._ignored and path and path not in self._ignored:
            path = path.rpartition("/")[0]
        return path in self._ignored

    def find(self, path: str) -> SkillFile | None:
        """The file at a normalised path, even in a skipped folder or behind a linked one."""
        if path in self.files:
            return self.files[path]
        if path.startswith(("../", "/")) or ("/" not in path and path not in self._ignored):
            return None
        if self.is_wholly_listed and path.isascii():  # some file systems normalise other letters
            return None
        file = self._describe(path)
        # Exact names only: a case-blind file system would hide a wrong-case reference.
        return file if file and path.lower() not in self.paths_by_lower_case else None

    def find_shared(self, path: str) -> str | None:
        """For a path that leaves the skill, the shortest one to that file of its plugin."""
        if (inner := self.surroundings.path_in_plugin(path)) is None:
            return None
        shortest = posixpath.relpath(f"/{inner}", f"/{self.surroundings.path_in_plugin('.')}")
        is_there = self._describe(shortest) if shortest.startswith("../") else self.find(shortest)
        return shortest if is_there else None

    @cached_property
    def is_wholly_listed(self) -> bool:
        """Whether every path to a file is in `files`."""
        is_empty = not self.files
        return not (is_empty or self.skipped or self.unlisted or self._has_link)

    @cached_property
    def _real_root(self) -> str:
        return disk.realpath(self.root)

    @cached_property
    def paths_by_lower_case(self) -> dict[str, str]:
        return {path.lower(): path for path in self.files}

    @cached_property
    def folders(self) -> set[str]:
        paths = [*self.files, *self.skipped]
        return {path[:index] for path in paths for index, c in enumerate(path) if c == "/"}

    def _describe(self, path: str) -> SkillFile | None:
        full = os.path.join(self.root, path)
        try:
            status = disk.status(full, False)
            is_link = stat.S_ISLNK(status.mode) or (stat.S_ISDIR(status.mode) and is_junction(full))
            target = disk.readlink(full) if is_link else None
        except (OSError, ValueError):
            return None
        if target is not None:
            if not self._contains(full, path):
                return SkillFile(path, 0, "link out", link_target=target)
            try:
                status = disk.status(full, True)
            except OSError:
                return SkillFile(path, 0, "broken link", link_target=target)
        if stat.S_ISDIR(status.mode):
            return None
        if not stat.S_ISREG(status.mode):
            return SkillFile(path, 0, "special")
        return SkillFile(path, status.size, "file", bool(status.mode & 0o111), target)

    def _contains(self, full_path: str, path: str = "") -> bool:
        """A `path` that leaves the skill has to stay in its plugin."""
        top = self._real_root
        if path.startswith("../"):
            top = os.path.normpath(os.path.join(top, self.surroundings.to_plugin))
        try:
            real = disk.realpath(full_path)
        except RecursionError:  # a chain of links far longer than any system would follow
            return False
        return (real + os.sep).startswith(os.path.join(top, ""))

    def read(self, path: str) -> Content:
        if path not in self._contents:
            self._contents[path] = self._read(path)
        return self._contents[path]

    def _read(self, path: str) -> Content:
        data = self.read_bytes(path, limits.MAX_TEXT_BYTES + 1)
        return data if isinstance(data, Unread) else content_of(path, data)

    def read_bytes(self, path: str, most: int) -> bytes | Unread:
        listed = self._listed.get(path)  # and so not behind a linked folder
        file = listed or self._describe(path)
        full = os.path.join(self.root, path)
        if file is None:
            return Unread(path, "it is a folder" if disk.isdir(full) else "it does not exist")
        if self.is_ignored(path):
            return Unread(path, "git ignores it")
        if file.kind == "special":
            return Unread(path, "it is a pipe, socket or device, not a regular file")
        if file.kind == "broken link":
            return Unread(path, "it is a link that loops or leads nowhere")
        is_out = not listed and "/" in path and not self._contains(full, path)
        if file.kind == "link out" or is_out:
            return Unread(
                path, f"it is a link out of the {self.kind}, and those are never followed"
            )
        if self._bytes_read > limits.MAX_SKILL_BYTES:
            megabytes = limits.MAX_SKILL_BYTES // limits.MEGABYTE
            return Unread(path, f"the {self.kind} is over the {megabytes} MB limit")
        try:
            data = disk.read(full, min(most, file.size + 1))
        except OSError as error:
            return Unread(path, _os_reason(error))
        self.charge(len(data))
        return data

    def charge(self, size: int) -> None:
        """Count bytes, read or unpacked, against the limit for one skill."""
        self._bytes_read += size


def content_of(path: str, data: bytes) -> Content:
    if data.startswith(b"version https://git-lfs") and re.fullmatch(_LFS_POINTER, data):
        if re.search(_TEXT_OR_CODE, path):
            return Unread(path, "it is a Git LFS pointer, and its content was not fetched")
        return Binary(path, "data", data[:16])
    kind = binary_kind(data)
    # Noise mixed into a script or document does not stop an interpreter or a model reading it.
    is_noisy_text = kind == "data" and path.endswith(_TEXT_SUFFIXES) and path.lower() != "skill.md"
    if kind and not is_noisy_text:
        return Binary(path, kind, data[:16])
    if len(data) > limits.MAX_TEXT_BYTES:
        megabytes = limits.MAX_TEXT_BYTES // limits.MEGABYTE
        return Unread(path, f"it is larger than the {megabytes} MB limit for a text file")
    return decode(path, data)


def _os_reason(error: OSError) -> str:
    return (error.strerror or "it cannot be opened").lower()
