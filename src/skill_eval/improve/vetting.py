"""Refuse a candidate that is less safe than the original, or that holds a case's answer."""

import re
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from skill_eval.agents.staging import SkillCopy, folder_names
from skill_eval.audit.capabilities import CAPABILITY_KINDS
from skill_eval.audit.config import default_config
from skill_eval.audit.engine import audit_skill
from skill_eval.audit.options import AuditOptions
from skill_eval.audit.results.change import Change
from skill_eval.audit.results.findings import Finding, Severity
from skill_eval.audit.results.result import AuditResult
from skill_eval.changes.versions import AuditedVersion, compare
from skill_eval.improve.skill_files import files_of, write_files
from skill_eval.improve.splitting.overlap import plain, runs
from skill_eval.improve.splitting.splits import Group, answers_of

_GRAVE = Severity.CRITICAL, Severity.WARNING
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
    old = AuditedVersion(".", audit_copy(before)) if before else None
    return compare(old, AuditedVersion(".", audit_copy(after)))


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


def pasted_text(before: str, after: str, groups: Sequence[Group]) -> str | None:
    """An answer in the new text, or a passage that belongs to one case alone."""
    old, new = plain(before), plain(after)
    answers = answers_of([item for group in groups for item in group], before)
    marks = {mark: text for each in answers for mark, text in each.items() if _is_telling(text)}
    owners = Counter(run for group in groups for run in _passages(group))
    marks |= {run: run.strip() for run in sorted(owners) if owners[run] == 1}
    return next((text for mark, text in marks.items() if mark in new and mark not in old), None)


def _passages(group: Group) -> set[str]:
    texts = (text for item in group for text in (item.case.prompt, item.case.expected_output))
    return {run for text in texts for run in runs(text)}


def _is_telling(answer: str) -> bool:
    """Any instruction may use an ordinary word, such as "error", that a check looks for."""
    is_ordinary = answer.isalpha() and answer.islower()
    return len(plain(answer).strip()) > 1 and not is_ordinary
