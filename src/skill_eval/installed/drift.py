"""How an item differs from its approval, or would differ after an update."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, get_args

from skill_eval.audit.results.change import Change
from skill_eval.audit.results.findings import Severity, Verdict, masked_path
from skill_eval.audit.results.result import policy_notes
from skill_eval.audit.results.review import Review
from skill_eval.base.local_paths import joined
from skill_eval.installed.approvals import Gone
from skill_eval.installed.contents import differing
from skill_eval.installed.item import Item, Scope
from skill_eval.installed.origins import origin_label
from skill_eval.installed.record import (
    Audits,
    Record,
    has_same_origin,
    recorded_result,
    unrecorded_findings,
)
from skill_eval.installed.texts import FileChange, Texts, approved_texts, file_changes

Status = Literal["new", "changed", "gone", "update"]


class SkillChange(NamedTuple):
    """Of one skill or plugin in an item."""

    name: str
    path: str
    change: Change

    def to_dict(self) -> dict[str, Any]:
        about = {"skill_name": self.name, "skill_path": masked_path(self.path)}
        return {"kind": self.change.kind, **about, "change": self.change.to_dict()}


@dataclass
class Drift:
    status: Status
    name: str
    kind: str
    scope: Scope
    place: str
    origin: dict[str, str]
    verdict: Verdict | None = None  # the worst in it, of old findings too
    old_origin: dict[str, str] | None = None  # if it was another
    skills: list[SkillChange] = field(default_factory=list)
    files: list[FileChange] = field(default_factory=list)  # for a new item, with no text
    notes: list[str] = field(default_factory=list)
    root: str | None = None  # the folder that has the new files, unless it is gone or was fetched
    reviews: dict[str, Review] = field(default_factory=dict)  # a model's, by path in the item

    @classmethod
    def of_gone(cls, gone: Gone) -> "Drift":
        name, kind, origin = (gone.record[key] for key in ("name", "kind", "origin"))
        return cls("gone", name, kind, gone.scope, gone.keys[0], origin)

    @property
    def is_critical(self) -> bool:
        """Whether it brings a CRITICAL that was not there before."""
        findings = (finding for each in self.skills for finding in each.change.added_findings)
        return any(finding.severity is Severity.CRITICAL for finding in findings)

    @property
    def origin_line(self) -> str:
        if self.old_origin is None:
            return f"Origin: {origin_label(self.origin)}" if self.origin else ""
        return f"The origin changed: {origin_label(self.old_origin)} → {origin_label(self.origin)}"

    def to_dict(self) -> dict[str, Any]:
        return {
            "status": self.status,
            "name": masked_path(self.name),
            "kind": self.kind,
            "scope": self.scope,
            "path": masked_path(self.place),
            "verdict": self.verdict,
            "critical": self.is_critical,
            "origin": self.origin or None,
            "origin_changed": self.old_origin is not None,
            "old_origin": self.old_origin or None,
            "skills": [each.to_dict() for each in self.skills],
            "files": [each.to_dict() for each in self.files],
            "notes": self.notes,
            "reviews": {path: review.to_dict() for path, review in self.reviews.items()},
        }


def drift_of(
    item: Item, audits: Audits, old: Record | None, old_texts: Texts | None = None
) -> Drift:
    """Every report of a change is made here, from an item's new audits and its changed files."""
    origin, contents = item.shown_origin, item.contents
    drift = Drift("changed" if old else "new", item.name, item.kind, item.scope, item.place, origin)
    drift.root = item.root
    verdicts = {result.verdict for result in audits.values()}
    drift.verdict = max(verdicts, key=get_args(Verdict).index)
    drift.notes += policy_notes(path for each in audits.values() for path in each.policies)
    drift.skills += _skill_changes(item, audits, old)
    if old is None:
        unread = {path: f"Not read: {why}." for path, why in contents.unread.items()}
        own_first = sorted(contents.files, key=lambda path: path.startswith(".git/"))
        drift.files += (FileChange(p, "added", [], unread.get(p, "")) for p in own_first)
        return drift
    paths = {*differing(old["files"], contents.files), *contents.unread}
    if old_texts is None:
        old_texts = approved_texts(old["files"], paths, item.root)
    drift.files += file_changes(old["files"], old_texts, contents, paths)
    drift.old_origin = None if has_same_origin(old, item) else old["origin"]
    return drift


def _skill_changes(item: Item, audits: Audits, old: Record | None) -> Iterator[SkillChange]:
    """Those with something to say. An edit that adds no capability is told by its text."""
    from skill_eval.changes.versions import AuditedVersion, compare

    gists = old["audits"] if old else {}
    for inner in sorted({*audits, *gists}):
        result = audits.get(inner)
        before = AuditedVersion(inner, recorded_result(gists[inner])) if inner in gists else None
        change = compare(before, AuditedVersion(inner, result) if result else None)
        if result is None:
            yield SkillChange(gists[inner]["name"], joined(item.root, inner), change)
            continue
        change = replace(change, added_findings=tuple(unrecorded_findings(old, inner, result)))
        has_lost = change.removed_findings or any(change.removed_capabilities.values())
        is_listed_anew = change.name.differs or change.description.differs
        if change.has_grown or has_lost or change.versions or is_listed_anew:
            yield SkillChange(result.skill_name, result.skill_path, change)
