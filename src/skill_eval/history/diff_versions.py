"""Compare the audits of two versions of one skill."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from skill_eval.audit.capabilities import CAPABILITY_KINDS
from skill_eval.audit.change import Capabilities, Change, ConfigChange, OldNew, VersionChange
from skill_eval.audit.policy import Policy
from skill_eval.audit.results import PENALTY, AuditResult, Capability, Finding
from skill_eval.audit.run import Job
from skill_eval.history.diff_config import Settings, hiding_as
from skill_eval.history.diff_pairs import renamed_files
from skill_eval.history.findings import Known, new_findings
from skill_eval.history.renames import Renames


class OldSkill(NamedTuple):
    root: str
    path: str  # from the top of its repository or source
    shown_as: str
    config_path: str | None  # where the new config would be, for its `exclude` to count from
    settings: Settings  # of the config that it had


class Version(NamedTuple):
    path: str
    result: AuditResult


def audit_old(
    old: OldSkill, job: Job, audit: Callable[[Job], AuditResult], has_new_config: bool
) -> Version:
    """Audit an old version under the policy of the new one, and with its files' new names."""
    trust = Policy(job.root, job.config, job.options).trusts_skill
    old_job = job._replace(
        root=old.root,
        shown_as=old.shown_as,
        config=job.config._replace(path=old.config_path),
        options=job.options._replace(trust=trust),
    )
    result = audit(old_job)
    if has_new_config and result.suppressed:  # only the old config knows what was hidden then
        then = audit(old_job._replace(config=hiding_as(old_job.config, old.settings)))
        result = replace(result, suppressed=then.suppressed)
    return Version(old.path, Renames(renamed_files(old.root, job.root)).result(result))


def compare(
    old: Version | None, new: Version | None, config: Sequence[ConfigChange] = ()
) -> Change:
    before, after = (side.result if side else AuditResult("", "", ()) for side in (old, new))
    remaining = {finding.fingerprint for finding in (*after.findings, *after.suppressed)}
    # What a flag hides is the user's own choice, and no part of the update.
    hidden = [f for f in after.suppressed if not (f.suppressed_by or "").startswith("--")]
    return Change(
        path=OldNew(old.path if old else None, new.path if new else None),
        name=OldNew(before.skill_name if old else None, after.skill_name if new else None),
        description=OldNew(before.description if old else None, after.description if new else None),
        tokens=OldNew(before.tokens if old else None, after.tokens if new else None),
        added_capabilities=_only_in(after.capabilities, before.capabilities),
        removed_capabilities=_only_in(before.capabilities, after.capabilities),
        added_findings=tuple(new_findings(map(Known.of, before.findings), after.findings)),
        removed_findings=tuple(f for f in before.findings if f.fingerprint not in remaining),
        newly_suppressed=tuple(new_findings(_merged(before.suppressed), hidden)),
        config=tuple(config),
        versions=tuple(_version_changes(before.capabilities, after.capabilities)),
    )


def known_findings(old: Version | None, new: Version) -> tuple[Finding, ...]:
    """Those that the old version had too, and no less gravely."""
    penalties = {f.fingerprint: PENALTY[f.severity] for f in old.result.findings} if old else {}
    return tuple(
        f for f in new.result.findings if penalties.get(f.fingerprint, 0) >= PENALTY[f.severity]
    )


def _only_in(one: Capabilities, other: Capabilities) -> Capabilities:
    return {kind: tuple(_unshared(kind, one, other)) for kind in CAPABILITY_KINDS}


def _unshared(kind: str, one: Capabilities, other: Capabilities) -> Iterator[Capability]:
    """Deleting a path is another capability than writing it. Another version is not."""
    theirs = {entry.value: entry.details for entry in other.get(kind, ())}
    for entry in one.get(kind, ()):
        if entry.value not in theirs:
            yield entry
        elif kind == "writes" and (extra := set(entry.details).difference(theirs[entry.value])):
            yield replace(entry, details=tuple(sorted(extra)))


def _version_changes(before: Capabilities, after: Capabilities) -> Iterator[VersionChange]:
    specs = {entry.value: entry.details for entry in before.get("packages", ())}
    for entry in after.get("packages", ()):
        if specs.get(entry.value, entry.details) != entry.details:
            yield VersionChange(specs[entry.value], entry)


def _merged(suppressed: Iterable[Finding]) -> Iterable[Known]:
    """A finding is listed once for each thing that hides a part of it, gravest first."""
    merged: dict[str, Known] = {}
    for known in map(Known.of, suppressed):
        first = merged.get(known.fingerprint, known)
        merged[known.fingerprint] = first._replace(places=first.places | known.places)
    return merged.values()
