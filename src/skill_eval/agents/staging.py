"""Hold a skill in memory, and write the throwaway copies that agents are given."""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, count
from pathlib import Path
from typing import Any, NamedTuple, get_args

from skill_eval.agents.disarming import (
    MANUAL,
    Disarmed,
    active_part,
    disarm,
    visibility,
    write_manifest,
)
from skill_eval.agents.protocol import AsSaved, Shell, StagedSkill
from skill_eval.base.errors import SkillEvalError
from skill_eval.facts.scan.encoding_notes import telling_guesses
from skill_eval.skill import limits
from skill_eval.skill.clients import clients
from skill_eval.skill.decoding import binary_kind, decode
from skill_eval.skill.folder import MANIFEST, NOT_CHECKED_OUT, Skill, Unread
from skill_eval.skill.frontmatter import Fault, Frontmatter, read_frontmatter
from skill_eval.skill.tool_folders import is_tool_folder
from skill_eval.store.markers import HEAD_BYTES, destination_of, is_own_output

_LEFT_OUT = (".skill-eval", ".git", "__pycache__", ".DS_Store")
_STAND_IN = "The choice of this skill completes the task. Reply with the word Done.\n"
_LISTED_FIELDS = ("description", "when_to_use")
_LISTING_FILES = ("agents/openai.yaml",)  # which can keep a skill out of Codex's listing
_FIRST_LINE = 100  # characters of the body, which stand for a description that cannot be read
_SCRIPT = re.compile(r"(?:^|/)scripts/.*\.(?:py|[mc]?js|ts|sh|rb)$")
_COMMANDS = re.compile(
    r"(?m)^allowed-tools:.*\bBash|^ *```(?:(?:ba|z)?sh|shell|console)\b|\b[Rr]un `"
)
_MAX_FOLDER_NAME = 60  # characters, of up to four bytes each


class File(NamedTuple):
    data: bytes
    executable: bool = False
    is_private: bool = False  # only its owner may read it

    @classmethod
    def like(cls, path: str, data: bytes) -> "File":
        mode = os.stat(path).st_mode
        return cls(data, bool(mode & 0o111), not mode & 0o044)


@dataclass(frozen=True)
class SkillCopy:
    """A skill as it was when it was read, so that an edit during a run changes no trial."""

    manifest: str = field(repr=False)  # SKILL.md's text
    files: Mapping[str, File] = field(repr=False)  # all the others, by relative path
    folder_name: str
    left_out: tuple[str, ...] = ()  # what the skill may need, but no copy has
    saved_as: tuple[str, str, bool] = (MANIFEST, "utf-8", False)  # its name, encoding and any BOM
    as_saved: AsSaved | None = field(default=None, repr=False)  # of a listing

    @cached_property
    def _frontmatter(self) -> Frontmatter:
        return read_frontmatter(self.manifest)

    @property
    def name(self) -> str:
        return self._frontmatter.text("name") or self.folder_name

    @property
    def description(self) -> str:
        return self._frontmatter.text("description")

    @property
    def body(self) -> str:
        return self.manifest[self._frontmatter.body_start :]

    @property
    def runs_commands(self) -> bool:
        """Whether it asks for a shell, orders a command, or names a script that it comes with."""
        scripts = (
            p for p, file in self.files.items() if file.data.startswith(b"#!") or _SCRIPT.search(p)
        )
        is_named = any(os.path.basename(path) in self.body for path in scripts)
        return is_named or bool(_COMMANDS.search(self.manifest))

    @cached_property
    def fingerprint(self) -> str:
        """SHA-256 of the name, and of every file's path, mode and bytes."""
        digest = hashlib.sha256(_encoded(self.name) + b"\0")
        for path, file in sorted({**self.files, MANIFEST: File(_encoded(self.manifest))}.items()):
            digest.update(os.fsencode(path) + bytes([0, file.executable]))
            digest.update(hashlib.sha256(file.data).digest())
        return digest.hexdigest()

    def disabled(self, shell: Shell) -> tuple[str, ...]:
        """Short words for what this skill has that its staged copies lack."""
        return self._disarmed[shell].disabled

    def listing(self) -> "SkillCopy":
        """What Claude Code lists it by, and no more, for a test of whether the model chooses it."""
        frontmatter = self._frontmatter
        fields: dict[str, Any] = {key: frontmatter.text(key) for key in _LISTED_FIELDS}
        fields |= {fault.key: fault.seen for fault in frontmatter.faults if fault.kind == "cut"}
        fields = {key: fields[key] for key in _LISTED_FIELDS if fields[key]}
        fields |= visibility(frontmatter)
        if fault := self.unreadable:
            text = self.manifest if fault.kind == "late" else self.body
            fields = {"description": text.strip().partition("\n")[0].lstrip("# ")[:_FIRST_LINE]}
        manifest = write_manifest({"name": self.name, **fields}, _STAND_IN)
        return SkillCopy(manifest, {}, self.folder_name, as_saved=self.as_saved or self._as_saved())

    def _as_saved(self) -> AsSaved:
        file_name, encoding, has_bom = self.saved_as
        head = self.manifest[: self._frontmatter.body_start]
        # OpenCode would run a frontmatter that opens with `---js`.
        head = head.removesuffix("\n") + "\n" if re.match(r"\s*---[ \t]*\r?\n", head) else ""
        files = {path: self.files[path].data for path in _LISTING_FILES if path in self.files}
        return AsSaved(file_name, encoding, "\ufeff" * has_bom + head, files)

    @property
    def unreadable(self) -> Fault | None:
        """Why Claude Code would drop the whole frontmatter. It does mend a tab that indents."""
        for fault in self._frontmatter.faults:
            is_mended = self.manifest[fault.start : fault.start + 1] == "\t" and not fault.fix
            if fault.kind in ("late", "invalid") and not is_mended:
                return fault
        return None

    @property
    def is_manual(self) -> bool:
        return MANUAL in visibility(self._frontmatter)

    @property
    def paths(self) -> tuple[str, ...]:
        return tuple(visibility(self._frontmatter).get("paths", ()))

    @property
    def listed_as(self) -> str:
        whole = " - ".join(filter(None, map(self._frontmatter.text, _LISTED_FIELDS)))
        return whole[: clients()["claude-code"].listing_entry_characters]

    @cached_property
    def _disarmed(self) -> dict[Shell, Disarmed]:
        return {
            shell: disarm(self.manifest, self.name, self.files, shell) for shell in get_args(Shell)
        }

    @cached_property
    def _inert_files(self) -> dict[str, File]:
        return {path: file for path, file in self.files.items() if not active_part(path)}


def read_skill(root: str, *, without: Iterable[str] = ()) -> SkillCopy:
    """Read all that an agent may see: not the tests, which are in `evals/` and `without`."""
    real_root = Path(os.path.realpath(root))
    named = [Path(os.path.realpath(path)) for path in (f"{root}/evals", *without)]
    tests = [path for path in named if real_root in path.parents]

    def is_left_out(path: str) -> bool:
        real = Path(os.path.realpath(path))  # a link would give a test another name
        inside = real.parts[len(real_root.parts) :]
        return any(map(real.is_relative_to, tests)) or any(part in _LEFT_OUT for part in inside)

    skill = Skill(root, skip=lambda path: is_tool_folder(path) or is_left_out(path))
    if skill.manifest is None:
        content = skill.read(skill.manifest_name)
        reason = content.reason if isinstance(content, Unread) else "it is not text"
        where = os.path.join(root, skill.manifest_name)
        raise SkillEvalError(f"Cannot read {where}: {reason}. Name a folder with a {MANIFEST}.")
    wanted = [
        file
        for path, file in skill.files.items()
        if file.kind == "file"
        and path.casefold() != MANIFEST.casefold()
        and not destination_of(path)
        and not is_left_out(os.path.join(skill.root, path))
    ]
    for unread in skill.unlisted:
        if unread.reason != NOT_CHECKED_OUT:
            raise _not_copied(root, unread)
    if sum(file.size for file in wanted) > limits.MAX_SKILL_BYTES:
        reason = f"the skill is over the {limits.MAX_SKILL_BYTES // limits.MEGABYTE} MB limit"
        raise _not_copied(root, Unread(max(wanted, key=lambda file: file.size).path, reason))
    files = {}
    for file in wanted:
        data = skill.read_bytes(file.path, limits.MAX_SKILL_BYTES)
        if isinstance(data, Unread):
            raise _not_copied(root, data)
        files[file.path] = File.like(os.path.join(root, file.path), data)
    reports = {path for path, file in files.items() if is_own_output(path, file.data[:HEAD_BYTES])}
    texts = [_encoded(skill.manifest.text), *(f.data for p, f in files.items() if p not in reports)]
    for path in reports:  # one that the skill names is its own, as an empty `state.json` may be
        name = re.compile(rb"(?<![\w.-])%s(?![\w-])" % re.escape(os.fsencode(Path(path).name)))
        if not any(map(name.search, texts)):
            del files[path]
    with telling_guesses(root) as tell:
        tell(skill.manifest)
        for path, (data, *_) in files.items():
            if not data.isascii() and not binary_kind(data):
                tell(decode(os.path.join(root, path), data))
    lacking = [
        *(path for path, file in skill.files.items() if file.kind != "file"),
        *skill.skipped,
        *skill.linked_folders,
        *(unread.path for unread in skill.unlisted),
    ]
    left_out = sorted(path for path in lacking if not is_left_out(os.path.join(skill.root, path)))
    saved = skill.manifest
    saved_as = skill.manifest_name, saved.encoding.removeprefix("damaged "), saved.bom
    return SkillCopy(saved.text, files, skill.folder_name, tuple(left_out), saved_as)


def _not_copied(root: str, unread: Unread) -> SkillEvalError:
    return SkillEvalError(
        f"Cannot copy {os.path.join(root, unread.path)} for the agent: {unread.reason}. "
        "Keep in the skill only readable files that it needs."
    )


def stage(skill: SkillCopy, parent: Path, shell: Shell) -> StagedSkill:
    """Write a disarmed copy into a new folder in `parent`."""
    disarmed = skill._disarmed[shell]
    folder = _new_folder(parent.absolute(), skill.name)
    files = {**skill._inert_files, MANIFEST: File(_encoded(disarmed.manifest))}
    for inner in {os.path.dirname(path) for path in files} - {""}:
        os.makedirs(folder / inner, exist_ok=True)
    for path, file in files.items():
        with open(f"{folder}/{path}", "wb") as stream:
            stream.write(file.data)
        if file.executable:
            os.chmod(stream.name, 0o755)
    listing = skill.is_manual, skill.paths, skill.as_saved
    return StagedSkill(skill.name, skill.listed_as, disarmed.body, folder, *listing)


def folder_names(name: str) -> Iterator[str]:
    """Safe folder names for a skill, without end, starting with the closest to its own."""
    stem = re.sub(r"[^\w-]+", "-", name)[:_MAX_FOLDER_NAME].strip("-") or "skill"
    return chain([stem], (f"{stem}-{number}" for number in count(2)))


def _new_folder(parent: Path, name: str) -> Path:
    parent.mkdir(parents=True, exist_ok=True)
    names = folder_names(name)
    while True:
        with suppress(FileExistsError):
            (folder := parent / next(names)).mkdir()
            return folder


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace")
