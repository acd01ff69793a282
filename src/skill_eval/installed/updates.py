"""`verify --updates`: fetch each origin, and compare what an update would install."""

import os
import re
import tempfile
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path

from skill_eval.audit.run import Job
from skill_eval.base.errors import SkillEvalError, SourceError
from skill_eval.base.local_paths import is_inside
from skill_eval.installed import claude_plugins
from skill_eval.installed.auditing import audit_items, copy_as_installed
from skill_eval.installed.contents import differing
from skill_eval.installed.drift import Drift, drift_of
from skill_eval.installed.item import Item
from skill_eval.installed.origins import (
    GEMINI_RECORD,
    Origin,
    stamped_origin,
    text_in,
    without_credentials,
)
from skill_eval.installed.record import Record, record_of, recorded_origin
from skill_eval.installed.texts import texts_of
from skill_eval.skill.discovery import find_skills, is_skill_folder
from skill_eval.skill.folder import MANIFEST, Skill
from skill_eval.skill.plugin import Plugin
from skill_eval.skill.sources import Source, open_repository

_DROPPED = ("metadata.json", "__pycache__", "__pypackages__")  # by `npx skills`
# What an installer or a run puts there, and so an update would not be said to remove.
_MADE_HERE = rf"(?:^|/)(?:\.git|node_modules|__pycache__)/|^{re.escape(GEMINI_RECORD)}$"
_STAMP = r"github-(?:repo|ref|path|pinned|tree-sha)|local-path"


@dataclass
class Updates:
    current: int = 0
    drifts: list[Drift] = field(default_factory=list)
    unchecked: dict[str, str] = field(default_factory=dict)
    errors: list[str] = field(default_factory=list)


def check_updates(approvals: Mapping[Item, Record | None]) -> Updates:
    """Each update is set against what is installed now."""
    updates, fetched = Updates(), dict[Item, Item]()
    with ExitStack() as stack:
        fetcher = _Fetcher(stack)
        for item, approval in approvals.items():
            if (origin := item.origin) is None:
                updates.unchecked[item.place] = "no installer recorded its origin"
            elif approval and approval["origin"] != recorded_origin(item):
                updates.unchecked[item.place] = "its origin is not the one that was approved"
            elif not origin.can_fetch:
                updates.unchecked[item.place] = "its origin is not a git repository or a folder"
            else:
                try:
                    update = fetcher.update_of(item, origin)
                except (SkillEvalError, OSError) as error:
                    updates.unchecked[item.place] = "its origin could not be read"
                    updates.errors.append(f"{item.place}: {error}")
                    continue
                is_same = not differing(_shipped(item, update), update.contents.files)
                if is_same and update.origin == origin:
                    updates.current += 1
                else:
                    fetched[update] = item
        updates.drifts += _drifts(fetched, fetcher.labels) if fetched else ()
    return updates


def _shipped(item: Item, update: Item) -> dict[str, str]:
    files, new = item.contents.files.items(), update.contents.files
    return {
        path: digest for path, digest in files if path in new or not re.search(_MADE_HERE, path)
    }


def _drifts(fetched: Mapping[Item, Item], labels: Mapping[Item, str]) -> list[Drift]:
    def in_place(item: Item, job: Job) -> Job:
        """An update is judged beside the neighbours that it would have, and named by its source."""
        if item not in fetched:
            return job
        inner = job.shown_as.removeprefix(item.root)
        job = job._replace(shown_as=labels[item] + inner.replace(os.sep, "/"))
        return job.with_options(copy_of=fetched[item].root + inner) if item.kind == "skill" else job

    audits, drifts = audit_items([*fetched, *fetched.values()], in_place), []
    for update, item in fetched.items():
        old = {**record_of(item, audits[item]), "files": _shipped(item, update)}
        drift = drift_of(update, audits[update], old, texts_of(item.contents))
        drift.status, drift.place = "update", item.place
        drift.skills[:] = [
            each._replace(path=labels[update] + each.path.removeprefix(update.root))
            for each in drift.skills
        ]
        if item.entry is not None and (version := _version(item)) and version == _version(update):
            drift.notes.append(
                f"Its version is still {version}, so a client may not update it yet."
            )
        drift.notes += update.faults()
        drifts.append(drift)
    return drifts


def _version(item: Item) -> str:
    return next((text_in(each.data, "version") for each in Plugin(item.root).manifests), "")


class _Fetcher:
    """Each repository is fetched once, and lasts as long as the stack."""

    def __init__(self, stack: ExitStack) -> None:
        self.labels: dict[Item, str] = {}  # how reports name each update's temporary folder
        self._stack = stack
        self._scratch = stack.enter_context(tempfile.TemporaryDirectory(prefix="skill-eval-"))
        self._sources: dict[tuple[str, str], Source | SourceError] = {}

    def update_of(self, item: Item, origin: Origin) -> Item:
        entry, pin = item.entry, ""
        if origin.marketplace:
            address, _, ref = origin.marketplace.partition("#")
            listed = claude_plugins.read_marketplace(str(self._open(address, ref, item).path))
            found = listed and claude_plugins.entry_named(item.name.rpartition("@")[0], listed)
            if not listed or not found:
                raise SourceError(f"{without_credentials(address)} no longer lists it.")
            origin = claude_plugins.origin_of(found, listed, origin.marketplace)
            entry, pin = claude_plugins.entry_parts(found), text_in(found.get("source"), "sha")
            is_remote = not os.path.isabs(address)
            if not origin.can_fetch or (
                is_remote and _is_local(origin.source) and origin != item.origin
            ):
                raise SourceError(f"it would now come from {without_credentials(origin.source)}.")
        source = self._open(origin.source, pin or origin.ref, item)
        root = _folder_in(source, origin, item)
        update = replace(item, paths=[root], origin=origin, entry=entry, top=None)
        if not os.path.samefile(root, item.root):  # as when a client loads it from its origin
            copy = os.path.join(self._scratch, str(len(self.labels)), os.path.basename(item.root))
            dropped = [".git"]
            if origin.installer == "skills":  # whose lock `gh skill` shares, and that drops none
                dropped += (n for n in _DROPPED if not os.path.lexists(f"{item.root}/{n}"))
            copy_as_installed(root, copy, str(source.path), origin.installer != "skills", dropped)
            update.paths = [copy]
            if stamped_origin(item.root) and (origin.installer == "gh" or not stamped_origin(copy)):
                _restamp(item.root, copy)
        inner = Path(root).relative_to(source.path).as_posix()
        self.labels[update] = f"{source.label}/{inner}".removesuffix("/.")
        return update

    def _open(self, address: str, ref: str, item: Item) -> Source:
        if _is_local(address) and not address.startswith("file:"):
            path = os.path.abspath(os.path.join(item.top or "", os.path.expanduser(address)))
            if item.origin and item.origin.installer != "git" and not path.endswith(".git"):
                return Source.local(path)
            address = Path(path).as_uri()
        if (address, ref) not in self._sources:
            try:
                fetched = self._stack.enter_context(open_repository(address, ref))
                self._sources[address, ref] = fetched
            except SourceError as error:
                self._sources[address, ref] = error
        if isinstance(source := self._sources[address, ref], SourceError):
            raise source
        return source


def _is_local(address: str) -> bool:
    return not re.match(r"(?!file:)[\w+.@-]{2,}:", address)


def _folder_in(source: Source, origin: Origin, item: Item) -> str:
    """By its recorded path or, for a skill that has moved or has none, by its name."""
    top = str(source.path)
    root = os.path.normpath(os.path.join(top, origin.path))
    is_there = is_skill_folder if item.kind == "skill" else os.path.isdir
    if is_inside(root, top) and is_there(root):
        return root
    name, roots = Skill(item.root).name, find_skills(top, follow_links=False)
    named = [each for each in roots if item.kind == "skill" and Skill(each).name == name]
    if len(named) != 1:
        cause = f"has {len(named)} skills of its name" if named else "no longer has it"
        raise SourceError(f"{source.label} {cause}.")
    return named[0]


def _restamp(installed: str, copy: str) -> None:
    """`gh skill` rewrites the frontmatter, which is no change if it says the same."""
    old, new = Skill(installed), Skill(copy)

    def fields(skill: Skill) -> dict[str, object]:
        said = {key: each.value.to_python() for key, each in skill.frontmatter.fields.items()}
        if isinstance(metadata := said.pop("metadata", None) or {}, dict):
            metadata = {k: v for k, v in metadata.items() if not re.fullmatch(_STAMP, k)}
        return {**said, "metadata": metadata}

    path = Path(copy, MANIFEST)
    is_plain = new.manifest and not new.frontmatter.faults and not path.is_symlink()
    if old.manifest and is_plain and fields(old) == fields(new):
        if old.body.strip("\n") == new.body.strip("\n"):
            path.write_bytes(Path(installed, MANIFEST).read_bytes())
        else:
            head = old.manifest.text[: old.frontmatter.body_start]
            path.write_text(head + new.body, encoding="utf-8", newline="\n")
