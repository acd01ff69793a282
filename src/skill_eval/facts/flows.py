"""Join the flows that pass through files, wherever in the skill each end is."""

import posixpath
import re
from collections.abc import Callable, Iterable, Sequence

from skill_eval.facts.model import Fact, flags

_MAX_WRITES_A_NAME = 50
_UNPACKED_REACH = 1500  # characters after an archive is unpacked in which its files may be run


def link_through_files(facts: Sequence[Fact], is_shipped: Callable[[Fact], bool]) -> None:
    """Make each write an input of the reads and runs that could see it."""
    writes = [fact for fact in facts if fact.kind == "writes" and fact.inputs]
    if not writes:
        return
    by_name: dict[str, list[Fact]] = {}
    by_folder: dict[str, list[Fact]] = {}
    for write in writes:
        folder, name = posixpath.split(write.text)
        by_name.setdefault(name, []).append(write)
        by_folder.setdefault(folder, []).append(write)
    unpacked = [write for write in writes if "unpacked" in write.tags][:_MAX_WRITES_A_NAME]

    for fact in facts:
        if fact.kind == "reads":
            named = by_name.get(posixpath.basename(fact.text), [])[:_MAX_WRITES_A_NAME]
            found = [write for write in named if _same_file(write, fact, is_shipped)]
            if fact.text not in (".", "/", "~", "/tmp"):
                found += by_folder.get(fact.text.removesuffix("/*"), [])[:_MAX_WRITES_A_NAME]
            if "executed" in fact.tags and not is_shipped(fact):
                found += [write for write in unpacked if _came_out_of(write, fact)]
            fact.inputs.update(_related(found, fact))
        elif fact.kind == "runs" and fact.subject in by_name:
            on_path = [w for w in by_name[fact.subject] if re.search(r"bin/[^/]+$", w.text)]
            fact.inputs.update(_related(on_path[:_MAX_WRITES_A_NAME], fact))
            fact.tags.update(flags(installed_here=fact.inputs))
    _mark_verified(facts)


def _related(writes: Iterable[Fact], fact: Fact) -> list[Fact]:
    """Examples in one reference document have nothing to do with those in another."""
    return [
        write
        for write in writes
        if write.span.document is fact.span.document or "reference" not in write.tags & fact.tags
    ]


def _same_file(write: Fact, read: Fact, is_shipped: Callable[[Fact], bool]) -> bool:
    if write.text == read.text:
        return True
    folders = posixpath.dirname(write.text), posixpath.dirname(read.text)
    if is_shipped(read):
        return "${" in folders[0] and is_shipped(write)
    return any(
        not folder or "${" in folder for folder in folders
    ) and "${" not in posixpath.basename(read.text)


def _came_out_of(unpacking: Fact, run: Fact) -> bool:
    if run.text.startswith(unpacking.text + "/"):
        return True
    if unpacking.text != "." and not unpacking.text.startswith("${"):
        return False
    distance = run.span.start - unpacking.span.start
    is_near = run.span.document is unpacking.span.document and 0 < distance < _UNPACKED_REACH
    return is_near and ("by-path" in run.tags or run.text.endswith(".sh"))


def _mark_verified(facts: Sequence[Fact]) -> None:
    """A download whose checksum or signature is checked before it runs is at least a fixed one."""
    checks = [fact for fact in facts if "checksum" in fact.tags][:_MAX_WRITES_A_NAME]
    for fact in facts if checks else ():
        if "file" in fact.tags or "installed-here" in fact.tags:
            document, start, _ = fact.span
            if any(c.span.document is document and 0 < start - c.span.start < 1500 for c in checks):
                fact.tags.add("verified")
