"""`installed`: every skill and plugin with its audit, and what each client makes of them all."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from skill_eval.audit.collection import ListedSkill, listing_size, read_entry
from skill_eval.audit.results.findings import Finding, masked_path
from skill_eval.audit.results.result import AuditResult, policy_notes
from skill_eval.installed.auditing import audit_items
from skill_eval.installed.item import Item
from skill_eval.installed.record import Progress
from skill_eval.installed.verify import Standing, Survey
from skill_eval.skill.clients import clients


class Listing(NamedTuple):
    """What a client tells its model of the skills, before it loads any."""

    skills: int
    characters: int
    budget: int | None  # if one is known


@dataclass(eq=False)
class Row:
    item: Item
    inner: str  # from the item's root, which is "." itself
    result: AuditResult
    standing: Standing
    unapproved: list[Finding]  # the CRITICAL ones that no approval covers
    shadows: dict[str, list["Row"]] = field(default_factory=dict)  # by client, its namesakes

    @property
    def clients(self) -> list[str]:
        return self.item.clients_of(self.inner)

    @property
    def name(self) -> str:
        """As a client lists it: a plugin's skills have its name in front."""
        if self.item.entry is None or self.result.kind == "plugin":
            return self.result.skill_name
        return f"{self.item.name.partition('@')[0]}:{self.result.skill_name}"


@dataclass
class Overview:
    rows: list[Row]
    listings: dict[str, Listing]  # by client
    errors: list[str]
    notes: list[str]

    @property
    def exit_code(self) -> int:
        return 2 if self.errors or any(row.unapproved for row in self.rows) else 0

    def to_list(self) -> list[dict[str, Any]]:
        """The array that `--format json` prints."""
        return [{**row.result.to_dict(), **self._added(row)} for row in self.rows]

    def _added(self, row: Row) -> dict[str, Any]:
        item, namesakes = row.item, (each for rows in row.shadows.values() for each in rows)
        paths = item.paths if row.inner == "." else [row.result.skill_path]
        return {
            "clients": row.clients,
            "origin": item.shown_origin or None,
            "approved": row.standing == "approved" and not row.unapproved,
            "approval": row.standing,
            "scope": item.scope,
            "enabled": item.is_enabled,
            "installed_as": masked_path(item.name),
            "paths": list(map(masked_path, paths)),
            "shadows": sorted({masked_path(each.result.skill_path) or "" for each in namesakes}),
            "listings": {c: self.listings[c]._asdict() for c in row.clients if c in self.listings},
        }


def overview(survey: Survey, progress: Progress | None = None) -> Overview:
    rows = []
    items = sorted(
        survey.inventory.items, key=lambda item: (item.scope, item.kind == "plugin", item.name)
    )
    standings = {item: survey.standing(item) for item in items}
    for item, audits in audit_items(items, progress).items():
        survey.errors += item.faults()
        for inner, critical in survey.unapproved(item, audits).items():
            rows.append(Row(item, inner, audits[inner], standings[item], critical))
    loaded = [row for row in rows if row.item.is_enabled and row.result.kind == "skill"]
    entries = {row: _entry(row) for row in loaded}
    listings = {}
    for name, client in clients().items():
        if seen := _mark_shadows([row for row in loaded if name in row.clients], name):
            listed = [entries[row] for row in seen if entries[row].is_listed]
            size = listing_size(listed, client)
            listings[name] = Listing(len(listed), size, client.listing_characters or None)
    notes = [f"{gone.keys[0]} was approved, and is gone." for gone in survey.approvals.gone]
    notes += policy_notes(path for row in rows for path in row.result.policies)
    return Overview(rows, listings, survey.errors, survey.notes + notes)


def _entry(row: Row) -> ListedSkill:
    return read_entry(row.result.skill_path, row.result.skill_path)._replace(name=row.name)


def _mark_shadows(rows: list[Row], client: str) -> list[Row]:
    """Returns one row for each name. Between identical copies, it does not matter which wins."""
    by_name: dict[str, list[Row]] = {}
    for row in rows:
        by_name.setdefault(row.name.lower(), []).append(row)
    for same in by_name.values():
        for row in same:
            others = [each for each in same if each is not row and not _are_alike(each, row)]
            row.shadows.update({client: others} if others else {})
    return [same[0] for same in by_name.values()]


def _are_alike(one: Row, other: Row) -> bool:
    return one.inner == other.inner and one.item.contents.files == other.item.contents.files
