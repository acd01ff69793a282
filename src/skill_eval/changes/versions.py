"""Compare the audits of two versions of one skill."""

import os
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from typing import NamedTuple

from skill_eval.audit.capabilities import CAPABILITY_KINDS
from skill_eval.audit.results.change import (
    Capabilities,
    Change,
    ConfigChange,
    FileChanges,
    OldNew,
    VersionChange,
)
from skill_eval.audit.results.findings import Capability, Finding
from skill_eval.audit.results.result import PENALTY, AuditResult
from skill_eval.audit.rulings import is_trusted
from skill_eval.audit.run import Job
from skill_eval.changes.configs import Settings, hiding_as
from skill_eval.changes.new_findings import Known, Renames, new_findings
from skill_eval.changes.pairing import renamed_files
from skill_eval.facts.scan.secrets import masked_name
from skill_eval.skill.plugin_folder import open_folder


class OldSkill(NamedTuple):
    root: str
    path: str  # from the top of its repository or source
    shown_as: str
    config_path: str | None  # where the new config would be, for its `exclude` to count from
    settings: Settings  # of the config that it had
    copy_of: str | None = None  # for a copy from a commit, where it lay in the work tree


class AuditedVersion(NamedTuple):
    path: str
    result: AuditResult


def reading_changes(job: Job, paths: Iterable[str] | None, skills: Container[str]) -> Job:
    """A job that also reads the files that changed, or with None, every file.

    Those of a skill inside it are left to that skill, if it is among the roots in `skills`.
    """
    if paths is None:
        paths = open_folder(job.root, skip=None, ignored=job.options.uncommitted).files

    def is_own(path: str) -> bool:
        folders = PurePosixPath(path).parents[:-1]
        return not any(os.path.join(job.root, *folder.parts) in skills for folder in folders)

    return job.with_options(also_read=job.options.also_read.union(filter(is_own, paths)))


def job_for_old(old: OldSkill, job: Job) -> Job:
    return job._replace(
        root=old.root, shown_as=old.shown_as, config=job.config._replace(path=old.config_path)
    ).with_options(
        trust=is_trusted(job.root, job.options),
        uncommitted=frozenset(),
        skips_nothing=bool(old.copy_of),
        copy_of=old.copy_of,
        origin="",  # the new version's says nothing of the old one
    )


def audit_old(
    old: OldSkill,
    job: Job,
    new: AuditResult,
    audit: Callable[[Job], AuditResult],
    has_new_config: bool,
) -> AuditedVersion:
    """Audit an old version under the config of the new one, and with its files' new names."""
    renames = renamed_files(old.root, job.root)
    old_names = {path: was for was, path in renames.items()}
    # Not every file that changed: what the skill has only now begun to reach is new to it.
    also_read = frozenset(old_names.get(path, path) for path in new.coverage.unreached)
    old_job = job_for_old(old, job).with_options(also_read=also_read)
    result = audit(old_job)
    if has_new_config and result.suppressed:  # only the old config knows what was hidden then
        then = audit(old_job._replace(config=hiding_as(old_job.config, old.settings)))
        result = replace(result, suppressed=then.suppressed)
    return AuditedVersion(old.path, Renames(renames).result(result))


def file_changes(
    old_root: str | None, job: Job, paths: Iterable[str] | None, new: AuditResult
) -> FileChanges:
    """Without what was left out, which is this tool's output and other skills' files."""
    left_out, sides = set(new.coverage.left_out), dict[tuple[bool, bool], list[str]]()
    for path in sorted(job.options.also_read if paths is None else paths):
        was, stays = (
            bool(root and os.path.lexists(os.path.join(root, path)))
            for root in (old_root, job.root)
        )
        if (shown := masked_name(path)) not in left_out:
            sides.setdefault((was, stays), []).append(shown)
    keys = (False, True), (True, True), (True, False)
    return FileChanges(*(tuple(sides.get(key, ())) for key in keys))


def compare(
    old: AuditedVersion | None,
    new: AuditedVersion | None,
    config: Sequence[ConfigChange] = (),
    files: FileChanges = FileChanges(),  # noqa: B008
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
        removed_capabilities=_only_in(before.capabilities, after.capabilities, is_loss=True),
        added_findings=tuple(new_findings(map(Known.of, before.findings), after.findings)),
        removed_findings=tuple(f for f in before.findings if f.fingerprint not in remaining),
        newly_suppressed=tuple(new_findings(_merged(before.suppressed), hidden)),
        config=tuple(config),
        versions=tuple(_version_changes(before.capabilities, after.capabilities)),
        files=files,
        kind=(after if new else before).kind,
    )


def known_findings(old: AuditedVersion | None, new: AuditedVersion) -> tuple[Finding, ...]:
    """Those that the old version had too, and no less gravely."""
    penalties = {f.fingerprint: PENALTY[f.severity] for f in old.result.findings} if old else {}
    return tuple(
        f for f in new.result.findings if penalties.get(f.fingerprint, 0) >= PENALTY[f.severity]
    )


def _only_in(one: Capabilities, other: Capabilities, is_loss: bool = False) -> Capabilities:
    return {kind: tuple(_unshared(kind, one, other, is_loss)) for kind in CAPABILITY_KINDS}


def _unshared(
    kind: str, one: Capabilities, other: Capabilities, is_loss: bool
) -> Iterator[Capability]:
    """Deleting a path is another capability than writing it, and sending than fetching.

    Another version of a package is not.
    """
    theirs = {entry.value: entry for entry in other.get(kind, ())}
    for entry in one.get(kind, ()):
        same = theirs.get(entry.value)
        if same is None:
            yield entry
        elif kind == "writes" and (extra := set(entry.details).difference(same.details)):
            yield replace(entry, details=tuple(sorted(extra)))
        elif is_loss and same.is_only_named:
            continue  # code that can no longer be followed has not been shown to do less
        elif kind in ("hosts", "reads") and entry.degree > same.degree:
            yield entry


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
