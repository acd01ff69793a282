"""`verify`: whether all is as it was approved. While it is, the audit is not even imported."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from skill_eval.audit.results.findings import Finding, Severity
from skill_eval.base.errors import SkillEvalError
from skill_eval.base.local_paths import is_inside
from skill_eval.installed.approvals import Approvals, Gone
from skill_eval.installed.drift import Drift, drift_of
from skill_eval.installed.inventory import Inventory
from skill_eval.installed.item import Item
from skill_eval.installed.places import LOCK_NAME, start_for
from skill_eval.installed.record import Audits, Record, is_as_recorded, unrecorded_findings

FORMAT_VERSION = 1
NEEDS_TRUST = (
    f"{LOCK_NAME} approves this, which needs --trust. "
    "If the checkout is your team's, run `skill-eval trust` in it once."
)

Standing = Literal["approved", "new", "changed", "untrusted"]


class Survey:
    """What is installed, beside what is approved."""

    def __init__(self, trust: bool, given: Sequence[str] = ()) -> None:
        """`given` are the paths and names that the user narrows it to."""
        self._given = given
        self.inventory = Inventory(start_for(given))
        self.approvals = Approvals(self.inventory, trust)
        self.errors, self.notes = self.inventory.errors, self.inventory.notes

    def check_output(self, output: str | None) -> None:
        """A report may replace no approvals, no installer's record and no installed file."""
        folders = [path for item in self.inventory.items for path in item.paths]
        inputs = (*self.approvals.paths, *self.inventory.records_read, *folders)
        if output and output != "-" and any(is_inside(output, each) for each in inputs):
            raise SkillEvalError(f"{output} is among what is checked. Name another file.")

    def approval(self, item: Item) -> Record | None:
        """The one that the item fits, or else the one that it has drifted from."""
        counting, listed = self.approvals.of(item), self.approvals.listed(item)
        if not (fitting := _fitting(counting, item)):
            return counting[0] if counting else None
        # A lock that has lost the user's approval would fail for the team, so it does here too.
        return fitting if _fitting(listed, item) else listed[0]

    def standing(self, item: Item) -> Standing:
        if (record := self.approval(item)) and is_as_recorded(record, item):
            return "approved"
        if _fitting(self.approvals.listed(item), item):
            return "untrusted"
        return "changed" if record else "new"

    def unapproved(self, item: Item, audits: Audits) -> dict[str, list[Finding]]:
        """Each audit's CRITICALs that nobody accepted. A new rule can find one in old files."""
        record = self.approval(item) if self.standing(item) == "approved" else None
        new = {inner: unrecorded_findings(record, inner, audits[inner]) for inner in audits}
        return {inner: [f for f in new[inner] if f.severity is Severity.CRITICAL] for inner in new}

    def select(self, may_be_new: bool = True) -> tuple[list[Item], list[Gone]]:
        """With nothing given, everything."""
        if not self._given:
            return list(self.inventory.items), self.approvals.gone
        items, gone = list[Item](), list[Gone]()
        for each in self._given:
            found = self.inventory.named(each, may_be_new)
            lost = [one for one in self.approvals.gone if self._names(each, one)]
            if not (found or lost or self.approvals.damaged):
                what = "holds no skill or plugin" if os.path.exists(each) else "does not exist"
                raise SkillEvalError(f"{each} {what}. `skill-eval installed` lists what there is.")
            items += found
            gone += (one for one in lost if one not in gone)
        return list(dict.fromkeys(items)), gone

    def _names(self, given: str, gone: Gone) -> bool:
        paths = filter(None, (self.approvals.path_of(gone.scope, key) for key in gone.keys))
        name = gone.record["name"]
        is_its_name = not os.path.exists(given) and given in (name, name.partition("@")[0])
        return is_its_name or any(is_inside(path, given) for path in paths)

    def drift(self, item: Item, audits: Audits) -> Drift:
        """An untrusted lock excuses no finding, and cannot say what the text used to be."""
        drift = drift_of(item, audits, self.approval(item))
        if self.standing(item) == "untrusted":
            drift.notes.append(NEEDS_TRUST)
        elif drift.status == "new" and self.approvals.listed(item):
            drift.notes.append(f"It also differs from {LOCK_NAME}. To see how, add --trust.")
        return drift


def _fitting(records: list[Record], item: Item) -> Record | None:
    return next((record for record in records if is_as_recorded(record, item)), None)


@dataclass
class Verification:
    approved: int  # how many items are as approved
    drifts: list[Drift]
    errors: list[str]
    notes: list[str]
    current: int | None = None  # with --updates, how many are the same as their origin
    unchecked: dict[str, str] = field(default_factory=dict)  # for updates: by place, the reason

    @property
    def exit_code(self) -> int:
        if self.errors or any(drift.is_critical for drift in self.drifts):
            return 2
        return int(bool(self.drifts))

    def count(self, status: str) -> int:
        return sum(drift.status == status for drift in self.drifts)

    def to_dict(self) -> dict[str, Any]:
        """The object that `--format json` prints."""
        updates = {
            "current": self.current,
            "available": [each.to_dict() for each in self.drifts if each.status == "update"],
            "unchecked": [{"path": path, "reason": why} for path, why in self.unchecked.items()],
        }
        counts = {status: self.count(status) for status in ("new", "changed", "gone")}
        return {
            "format_version": FORMAT_VERSION,
            "passed": not self.exit_code,
            "summary": {"approved": self.approved, **counts},
            "changes": [each.to_dict() for each in self.drifts if each.status != "update"],
            "updates": None if self.current is None else updates,
            "notes": self.notes,
            "errors": self.errors,
        }


def verify(survey: Survey, updates: bool) -> Verification:
    items, gone = survey.select()
    items = [item for item in items if item.scope not in survey.approvals.damaged]
    drifted = [item for item in items if survey.standing(item) != "approved"]
    result = Verification(len(items) - len(drifted), [], survey.errors, survey.notes)
    if drifted:
        from skill_eval.installed.auditing import audit_items

        result.drifts += (survey.drift(*each) for each in audit_items(drifted).items())
    result.drifts += map(Drift.of_gone, gone)
    result.errors += (fault for item in drifted for fault in item.faults())
    if updates:
        from skill_eval.installed.updates import check_updates

        found = check_updates({item: survey.approval(item) for item in items})
        result.current, result.unchecked = found.current, found.unchecked
        result.drifts += found.drifts
        result.errors += found.errors
    return result
