"""Refuse a candidate that is less safe than the original, or that holds a case's answer."""

import re
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from skill_eval.agents.staging import SkillCopy, folder_names
from skill_eval.audit.capabilities import CAPABILITY_KINDS
from skill_eval.audit.change import Change
from skill_eval.audit.config import default_config
from skill_eval.audit.engine import audit_skill
from skill_eval.audit.options import AuditOptions
from skill_eval.audit.results import AuditResult, Finding, Severity
from skill_eval.history.diff_versions import Version, compare
from skill_eval.improve.overlap import FEWEST_WORDS, answers, plain, words
from skill_eval.improve.saving import files_of, write_files
from skill_eval.improve.splits import Group

_GRAVE = Severity.CRITICAL, Severity.WARNING
_RUN_OF_WORDS = 8
_MASK = re.compile(r"\*{4,}")


def audit_copy(skill: SkillCopy) -> AuditResult:
    """As a stranger's skill, so that an edit cannot suppress its own findings."""
    with tempfile.TemporaryDirectory(prefix="skill-eval-") as parent:
        root = Path(parent, next(folder_names(skill.folder_name)))
        write_files(root, files_of(skill))
        return audit_skill(str(root), default_config(), AuditOptions(untrusted=True), skill.name)


def described(finding: Finding) -> str:
    return f"{finding.severity}[{finding.code}] {finding.title}"


def risk_of(original: SkillCopy, edited: SkillCopy) -> str | None:
    """What is wrong with an edit, to follow "It"."""
    change = change_between(original, edited)
    gained = gains_in(change, CAPABILITY_KINDS)
    moved = "changes the version of a package" if change.versions else None
    return masked_text_in(original, edited) or findings_in(change, _GRAVE) or gained or moved


def change_between(before: SkillCopy | None, after: SkillCopy) -> Change:
    old = Version(".", audit_copy(before)) if before else None
    return compare(old, Version(".", audit_copy(after)))


def findings_in(change: Change, severities: Sequence[Severity]) -> str | None:
    added = (f"adds {described(f)}" for f in change.added_findings if f.severity in severities)
    return next(added, None)


def gains_in(change: Change, kinds: Sequence[str]) -> str | None:
    gained = [
        f"{kind}: {', '.join(entry.value for entry in entries)}"
        for kind in kinds
        if (entries := change.added_capabilities.get(kind))
    ]
    return f"gains a capability ({'; '.join(gained)})" if gained else None


def masked_text_in(before: SkillCopy | None, after: SkillCopy) -> str | None:
    """A model is shown secrets as stars, and may copy those."""
    old, new = (Counter(_MASK.findall(each.manifest if each else "")) for each in (before, after))
    return "holds a secret, or the stars that mask one" if new - old else None


def pastes_a_case(before: str, after: str, groups: Sequence[Group]) -> bool:
    """Whether the new text has a request or an answer that belongs to one case alone."""
    owners = Counter(mark for group in groups for mark in set(_marks(group)))
    old, new = plain(before), plain(after)
    return any(count == 1 and mark in new and mark not in old for mark, count in owners.items())


def _marks(group: Group) -> Iterator[str]:
    for item in group:
        yield from (plain(text) for text in answers(item.case) if _is_telling(text))
        yield from _runs(item.case.prompt)
        yield from _runs(item.case.expected_output)


def _is_telling(answer: str) -> bool:
    """Any instruction may use an ordinary word, such as "error", that a check looks for."""
    is_ordinary = answer.isalpha() and answer.islower()
    return len(plain(answer).strip()) > 1 and not is_ordinary


def _runs(text: str) -> Iterator[str]:
    listed = words(text)
    length = min(len(listed), _RUN_OF_WORDS)
    for start in range(len(listed) - length + 1 if length >= FEWEST_WORDS else 0):
        yield f" {' '.join(listed[start : start + length])} "
