"""`diff OLD NEW`: what an update to a skill, or to a collection, newly does."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from skill_eval.audit.config import find_config
from skill_eval.audit.options import AuditOptions
from skill_eval.audit.results.change import Change, ConfigChange
from skill_eval.audit.results.findings import masked_path
from skill_eval.audit.results.result import AuditResult
from skill_eval.audit.run import AuditRun, Job
from skill_eval.changes.configs import changes_between, read_settings, was_excluded
from skill_eval.changes.pairing import differing_files, is_only_our_output, moved_skills
from skill_eval.changes.versions import (
    AuditedVersion,
    OldSkill,
    audit_old,
    compare,
    file_changes,
    reading_changes,
)
from skill_eval.skill.sources import Source, open_source

FORMAT_VERSION = 1


class Side(NamedTuple):
    source: str
    commit: str | None


class SkillDiff(NamedTuple):
    skill_name: str
    skill_path: str  # of the new version, if there is one
    change: Change

    def to_dict(self) -> dict[str, Any]:
        return {"kind": self.change.kind, **self._asdict(), "change": self.change.to_dict()}


@dataclass(frozen=True)
class Diff:
    old: Side
    new: Side
    skills: tuple[SkillDiff, ...]
    unchanged: int  # skills and plugins whose files are the same
    excluded: int
    untrusted: bool
    config: tuple[ConfigChange, ...] = ()  # those that no skill's change lists
    silenced: tuple[AuditResult, ...] = ()  # the CRITICAL security findings of excluded skills
    plugins: int = 0  # how many of them all are plugins
    notes: tuple[str, ...] = ()  # on what was not compared
    policies: tuple[str, ...] = ()  # the files whose policy is in force

    @property
    def has_grown(self) -> bool:
        return any(skill.change.has_grown for skill in self.skills)

    def to_dict(self) -> dict[str, Any]:
        """The object that `--format json` prints."""
        statuses = [skill.change.status for skill in self.skills]
        return {
            "format_version": FORMAT_VERSION,
            "old": self.old._asdict(),
            "new": self.new._asdict(),
            "untrusted": self.untrusted,
            **({"policies": [*map(masked_path, self.policies)]} if self.policies else {}),
            "grew": self.has_grown,
            "summary": {
                **{status: statuses.count(status) for status in ("added", "changed", "removed")},
                "unchanged": self.unchanged,
                "excluded": self.excluded,
            },
            "skills": [skill.to_dict() for skill in self.skills],
            "config": [edit.to_dict() for edit in self.config],
            "excluded_findings": [f.to_dict() for each in self.silenced for f in each.suppressed],
        }


class _SideAudit(AuditRun):
    """One side's skills. An update can put a skill in any folder, so none is passed over."""

    searches_everything = True

    def __init__(self, source: Source, options: AuditOptions, old: Source | None = None) -> None:
        super().__init__(options)
        self.source = source
        self.add(source)
        self.roots = {job.root for job in self.jobs}
        if old and options.config is None:
            # An update may not take a skill out of the comparison: both sides must exclude it.
            top = os.path.abspath(old.path)
            for index, job in enumerate(self.jobs):
                was = os.path.join(top, _path(job.root, source))
                if job.is_excluded and not was_excluded(was, top):
                    config = self._config_for(job.root) or job.config
                    self.jobs[index] = job._replace(config=config, is_excluded=False)
        self.settle()
        for error in (*self.errors, *map(self.error_for, self.failures)):
            raise error


def diff_sources(old_spec: str, new_spec: str, options: AuditOptions) -> Diff:
    """Compare two sources. The config of the new one holds for both, but for whole exclusions."""
    with open_source(old_spec) as old_source:
        old = _SideAudit(old_source, AuditOptions(untrusted=True))  # only to find its skills
        if old_source.kind != "local":
            options = options._replace(untrusted=True)
        with open_source(new_spec) as new_source:
            return _diff_sides(old, _SideAudit(new_source, options, old_source))


def _diff_sides(old: _SideAudit, new: _SideAudit) -> Diff:
    first, old_top = new.jobs[0], os.path.abspath(old.source.path)
    excluded = {_path(root, first.source) for root in new.excluded}
    old_jobs = [job for job in old.jobs if _path(job.root, job.source) not in excluded]

    def was_compared(job: Job) -> bool:
        if _discovers(first):
            return not was_excluded(job.root, old_top)
        return not first.config.excludes(job.root, old_top)

    origins: dict[str, Job] = {}
    for is_plugin in (False, True):
        before, after = (
            [j for j in jobs if j.is_plugin is is_plugin] for jobs in (old_jobs, new.jobs)
        )
        origins |= _origins(before, after, was_compared)
    compared = (_diff_skill(new, origins.get(job.root), job) for job in new.jobs)
    skills = [skill for skill in compared if skill]
    unchanged = len(new.jobs) - len(skills)
    kept = {job.root for job in origins.values()}
    removed = [job for job in old_jobs if job.root not in kept]
    skills += [_removal(new, job) for job in removed]
    told = {edit for skill in skills for edit in skill.change.config}
    edits = _config_changes(old.jobs[0].source, new, origins) if _discovers(first) else ()
    return Diff(
        old=Side(old.jobs[0].source.label, old.jobs[0].source.commit),
        new=Side(first.source.label, first.source.commit),
        skills=tuple(skills),
        unchanged=unchanged,
        excluded=len(excluded),
        untrusted=first.options.untrusted,
        config=tuple(edit for edit in dict.fromkeys(edits) if edit not in told),
        silenced=tuple(new.silenced),
        plugins=sum(job.is_plugin for job in (*new.jobs, *removed)),
        notes=tuple(new.plugin_notes),
        policies=tuple(dict.fromkeys(p.path for job in new.jobs for p in job.config.policies)),
    )


def _discovers(job: Job) -> bool:
    return not job.options.untrusted and job.options.config is None


def _config_changes(
    old_source: Source, new: AuditRun, origins: dict[str, Job]
) -> Iterator[ConfigChange]:
    """In the config of each source as a whole, and of each skill, changed or not."""
    source = new.jobs[0].source
    old_top, new_top = os.path.abspath(old_source.path), os.path.abspath(source.path)
    folders = [(old_top, new_top)]
    for job in new.jobs:
        origin = origins.get(job.root)
        was = origin.root if origin else os.path.join(old_top, _path(job.root, source))
        folders.append((was, job.root))
    for before, after in dict.fromkeys((find_config(a), find_config(b)) for a, b in folders):
        yield from changes_between(before, after)


def _origins(old: list[Job], new: list[Job], was_compared: Callable[[Job], bool]) -> dict[str, Job]:
    """The old version of each skill that has one, by the new version's folder."""
    if len(old) == len(new) == 1 and was_compared(old[0]):
        return {new[0].root: old[0]}
    by_path = {_path(job.root, job.source): job for job in old}
    origins = {
        job.root: by_path.pop(path)
        for job in new
        if (path := _path(job.root, job.source)) in by_path
    }
    gone = {job.root: job for job in by_path.values() if was_compared(job)}
    moves = moved_skills(list(gone), [job.root for job in new if job.root not in origins])
    return origins | {root: gone[was] for root, was in moves.items()}


def _path(root: str, source: Source) -> str:
    """From the top of the source, which is "." when the source is the skill or a file in it."""
    path = os.path.relpath(root, source.path).replace(os.sep, "/")
    return "." if path.split("/")[0] == ".." else path.encode("utf-8", "replace").decode()


def _is_unchanged(old: Job, new: Job, paths: Sequence[str]) -> bool:
    if _path(old.root, old.source) != _path(new.root, new.source):
        return False
    return not paths or (
        not new.options.untrusted and is_only_our_output(old.root, new.root, paths)
    )


def _diff_skill(run: _SideAudit, old: Job | None, new: Job) -> SkillDiff | None:
    """An audit that crashes gives a critical finding, so its skill cannot pass as unchanged."""
    paths = differing_files(old.root, new.root) if old else None
    if old and _is_unchanged(old, new, paths or ()):
        return None
    if old and _path(new.root, new.source) == ".":
        # The user chose this folder's name, which is no part of the update.
        new = new.with_options(ignore=(*new.options.ignore, "name-mismatch"))
    new = reading_changes(new, paths, run.roots)
    after = AuditedVersion(_path(new.root, new.source), run.audit_one(new))
    files = file_changes(old and old.root, new, paths, after.result)
    before, config = None, tuple[ConfigChange, ...]()
    if old and not after.result.is_skill:  # nothing is known to have gone away
        before = AuditedVersion(_path(old.root, old.source), replace(after.result, findings=()))
    elif old:
        old_config = find_config(old.root) if _discovers(new) else new.config.path
        settings = read_settings(old_config)
        config = changes_between(old_config, new.config.path)
        path = _path(old.root, old.source)
        skill = OldSkill(old.root, path, old.shown_as, old_config or new.config.path, settings)
        before = audit_old(skill, new, after.result, run.audit_one, bool(config))
    return SkillDiff(after.result.skill_name, new.shown_as, compare(before, after, config, files))


def _removal(run: AuditRun, old: Job) -> SkillDiff:
    result = run.audit_one(old._replace(options=run.jobs[0].options, config=run.jobs[0].config))
    change = compare(AuditedVersion(_path(old.root, old.source), result), None)
    return SkillDiff(result.skill_name, old.shown_as, change)
