"""Recognise a skill or a file in its next version, though it has moved, and see if it changed."""

import os
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cache
from typing import TypeVar

from skill_eval.facts.collect import collect_facts
from skill_eval.facts.dependencies import Dependencies
from skill_eval.skill import limits
from skill_eval.skill.folder import Skill
from skill_eval.skill.plugin_folder import open_folder
from skill_eval.store.markers import HEAD_BYTES, is_own_output

_Key = TypeVar("_Key", bound=Hashable)
_Lines = frozenset[int]  # the hash of each
_SIMILAR = 0.5  # the share of lines that two versions have in common, as git asks of a rename
_MAX_HOLDERS = 20  # a line that more files have says nothing of which became which
_MAX_COMPARISONS = 10  # for each


def moved_skills(gone: Sequence[str], fresh: Sequence[str]) -> dict[str, str]:
    """The folder that each fresh skill came from: one of the same name, or else a similar one."""
    if not gone or not fresh:
        return {}

    @cache
    def lines(root: str) -> _Lines:
        skill = open_folder(root, skip=None)
        return _lines(skill, skill.files)

    def identity(root: str) -> tuple[str, str]:
        skill = open_folder(root)
        return skill.kind, skill.name

    moves: dict[str, str] = {}
    old, new = (_grouped(roots, identity) for roots in (gone, fresh))
    for name in old.keys() & new.keys():
        if len(old[name]) > 1 or len(new[name]) > 1:
            moves |= _similar_pairs(old[name], new[name], lines, least=0)
        moves |= zip(*_unpaired(old[name], new[name], moves)[::-1], strict=False)
    return moves | _similar_pairs(*_unpaired(gone, fresh, moves), lines, _SIMILAR)


def renamed_files(old_root: str, new_root: str) -> dict[str, str]:
    """The new path of each file that moved within a skill, by its old path."""
    old, new = open_folder(old_root), open_folder(new_root)
    gone = {path: _lines(old, [path]) for path in old.files if path not in new.files}
    fresh = {path: _lines(new, [path]) for path in new.files if gone and path not in old.files}
    pairs = _similar_pairs(list(gone), list(fresh), (gone | fresh).__getitem__, _SIMILAR)
    return {was: path for path, was in pairs.items()}


def differing_files(old_root: str, new_root: str, ignored: Iterable[str] = ()) -> list[str]:
    """What cannot be listed or read counts as different."""
    old = open_folder(old_root, skip=None)
    new = open_folder(new_root, skip=None, ignored=set(ignored))

    def is_same(path: str) -> bool:
        file = old.files.get(path)
        if file is None or file != new.files.get(path):
            return False
        return file.kind != "file" or has_same_bytes(path)

    def has_same_bytes(path: str) -> bool:
        before, after = (skill.read_bytes(path, limits.MAX_SKILL_BYTES) for skill in (old, new))
        return isinstance(before, bytes) and before == after

    paths = [path for path in sorted({*old.files, *new.files}) if not is_same(path)]
    used = {*Dependencies(old_root).files, *Dependencies(new_root).files}
    paths += sorted(path for path in used.difference(paths) if not has_same_bytes(path))
    paths += sorted(_named_paths(old).symmetric_difference(_named_paths(new)).difference(paths))
    return paths + [unread.path for unread in new.unlisted]


def _named_paths(skill: Skill) -> set[str]:
    """What a plugin's manifests name, and is there. Moving a skill can break one unchanged."""
    if (plugin := skill.own_plugin) is None:
        return set()
    named = [path for path, _ in plugin.declared_parts()]
    named += [folder for manifest in plugin.manifests for folder in manifest.entries_by_folder]
    return {path for path in named if os.path.lexists(os.path.join(skill.root, path))}


def is_only_our_output(old_root: str, new_root: str, paths: Sequence[str]) -> bool:
    """Whether the files that differ are all reports and baselines.

    A file could imitate one, so it counts as a change if the skill's instructions reach it.
    """
    old, new = open_folder(old_root), open_folder(new_root)
    for path in paths:
        for skill in (old, new):
            head = skill.read_bytes(path, HEAD_BYTES)
            is_ours = isinstance(head, bytes) and is_own_output(path, head)
            if not is_ours and os.path.lexists(os.path.join(skill.root, path)):
                return False
    written = [path for path in paths if os.path.lexists(os.path.join(new_root, path))]
    return not written or set(collect_facts(new, also=written).left_out).issuperset(written)


def _lines(skill: Skill, paths: Iterable[str]) -> _Lines:
    contents = (skill.read_bytes(path, limits.MAX_TEXT_BYTES) for path in paths)
    lines = (line for data in contents if isinstance(data, bytes) for line in data.splitlines())
    return frozenset(map(hash, filter(None, map(bytes.strip, lines))))


def _grouped(paths: Iterable[str], key: Callable[[str], _Key]) -> dict[_Key, list[str]]:
    groups: dict[_Key, list[str]] = {}
    for path in sorted(paths):
        groups.setdefault(key(path), []).append(path)
    return groups


def _unpaired(
    gone: Sequence[str], fresh: Sequence[str], pairs: Mapping[str, str]
) -> tuple[list[str], list[str]]:
    taken = {pairs[path] for path in fresh if path in pairs}
    return [was for was in gone if was not in taken], [path for path in fresh if path not in pairs]


def _similar_pairs(
    gone: Sequence[str], fresh: Sequence[str], lines: Callable[[str], _Lines], least: float
) -> dict[str, str]:
    """One to one, likeliest first, by the fresh path. Only a few of the pairs are compared."""
    if not gone or not fresh:
        return {}
    pairs: dict[str, str] = {}
    old, new = _grouped(gone, lines), _grouped(fresh, lines)
    for same in filter(None, old.keys() & new.keys()):
        pairs |= zip(new[same], old[same], strict=False)
    gone, fresh = _unpaired(gone, fresh, pairs)
    holders: dict[int, list[str]] = {}
    for was in gone:
        for line in lines(was):
            holders.setdefault(line, []).append(was)
    namesakes = _grouped(gone, os.path.basename)
    scores = []
    for path in fresh:
        groups = (holders.get(line, ()) for line in lines(path))
        shared = Counter(was for group in groups if len(group) <= _MAX_HOLDERS for was in group)
        likely = sorted(shared, key=lambda was: (-shared[was], was))[:_MAX_COMPARISONS]
        likely += namesakes.get(os.path.basename(path), ())[:_MAX_COMPARISONS]
        scores += [(-_similarity(lines(was), lines(path)), path, was) for was in likely]
    taken: set[str] = set()
    for score, path, was in sorted(scores):
        if -score >= least and path not in pairs and was not in taken:
            pairs[path] = was
            taken.add(was)
    return pairs


def _similarity(one: _Lines, other: _Lines) -> float:
    return len(one & other) / max(len(one), len(other), 1)
