"""Recognise a skill or a file in its next version, though it has moved, and see if it changed."""

import os
from collections.abc import Iterable, Sequence

from skill_eval.facts.collect import collect_facts
from skill_eval.skill import limits
from skill_eval.skill.folder import Skill, is_repository
from skill_eval.skill.own_files import HEAD_BYTES, is_own_output

_Lines = frozenset[bytes]
_SIMILAR = 0.5  # the share of lines that two versions have in common, as git asks of a rename
_MAX_COMPARISONS = 250_000


def moved_skills(gone: Sequence[str], fresh: Sequence[str]) -> dict[str, str]:
    """The folder that each fresh skill came from: one of the same name, or else a similar one."""
    if not gone or not fresh:
        return {}
    old, new = ({root: Skill(root) for root in roots} for roots in (gone, fresh))
    old_lines, new_lines = (
        {root: _lines(skill, skill.files) for root, skill in skills.items()}
        for skills in (old, new)
    )
    scores = [
        ((before.name == after.name) + _similarity(old_lines[was], new_lines[root]), root, was)
        for root, after in new.items()
        for was, before in old.items()
    ]
    return _best_pairs(scores)


def renamed_files(old_root: str, new_root: str) -> dict[str, str]:
    """The new path of each file that moved within a skill, by its old path."""
    old, new = Skill(old_root), Skill(new_root)
    gone = {path: _lines(old, [path]) for path in old.files if path not in new.files}
    fresh = {path: _lines(new, [path]) for path in new.files if gone and path not in old.files}
    if len(gone) * len(fresh) > _MAX_COMPARISONS:
        by_lines = {lines: path for path, lines in fresh.items()}
        return {path: by_lines[lines] for path, lines in gone.items() if lines in by_lines}
    return _best_pairs(
        (_similarity(before, after), was, path)
        for was, before in gone.items()
        for path, after in fresh.items()
    )


def differing_files(old_root: str, new_root: str) -> list[str]:
    old, new = (Skill(root, skip=is_repository) for root in (old_root, new_root))

    def is_same(path: str) -> bool:
        before, after = (skill.read_bytes(path, limits.MAX_SKILL_BYTES) for skill in (old, new))
        return old.files.get(path) == new.files.get(path) and (
            isinstance(before, bytes) and before == after
        )

    return [path for path in sorted({*old.files, *new.files}) if not is_same(path)]


def is_only_our_output(old_root: str, new_root: str, paths: Sequence[str]) -> bool:
    """Whether the files that differ are all reports and baselines.

    A file could imitate one, so it counts as a change if the skill's instructions reach it.
    """
    old, new = Skill(old_root), Skill(new_root)
    for path in paths:
        for skill in (old, new):
            head = skill.read_bytes(path, HEAD_BYTES)
            is_ours = isinstance(head, bytes) and is_own_output(path, head)
            if not is_ours and os.path.lexists(os.path.join(skill.root, path)):
                return False
    written = [path for path in paths if os.path.lexists(os.path.join(new_root, path))]
    return not written or set(collect_facts(new).left_out).issuperset(written)


def _lines(skill: Skill, paths: Iterable[str]) -> _Lines:
    contents = (skill.read_bytes(path, limits.MAX_TEXT_BYTES) for path in paths)
    lines = (line for data in contents if isinstance(data, bytes) for line in data.splitlines())
    return frozenset(filter(None, map(bytes.strip, lines)))


def _similarity(one: _Lines, other: _Lines) -> float:
    return len(one & other) / max(len(one), len(other), 1)


def _best_pairs(scores: Iterable[tuple[float, str, str]]) -> dict[str, str]:
    """One to one, likeliest first."""
    pairs: dict[str, str] = {}
    taken: set[str] = set()
    likely = [(-score, key, value) for score, key, value in scores if score >= _SIMILAR]
    for _, key, value in sorted(likely):
        if key not in pairs and value not in taken:
            pairs[key] = value
            taken.add(value)
    return pairs
