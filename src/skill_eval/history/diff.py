"""`diff OLD NEW`: what an update to a skill, or to a collection, newly does."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

from skill_eval.audit.change import Change
from skill_eval.audit.config import find_config
from skill_eval.audit.engine import audit_skill
from skill_eval.audit.options import AuditOptions
from skill_eval.audit.results import AuditResult
from skill_eval.audit.run import AuditRun, Job, open_run
from skill_eval.errors import SkillEvalError
from skill_eval.history.diff_config import config_changes, read_settings
from skill_eval.history.diff_pairs import differing_files, is_only_our_output, moved_skills
from skill_eval.history.diff_versions import OldSkill, Version, audit_old, compare
from skill_eval.skill.sources import Source

FORMAT_VERSION = 1


class Side(NamedTuple):
    source: str
    commit: str | None


class SkillDiff(NamedTuple):
    skill_name: str
    skill_path: str  # of the new version, if there is one
    change: Change

    def to_dict(self) -> dict[str, Any]:
        return {**self._asdict(), "change": self.change.to_dict()}


@dataclass(frozen=True)
class Diff:
    old: Side
    new: Side
    skills: tuple[SkillDiff, ...]
    unchanged: int  # skills whose files are the same
    excluded: int
    untrusted: bool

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
            "grew": self.has_grown,
            "summary": {
                **{status: statuses.count(status) for status in ("added", "changed", "removed")},
                "unchanged": self.unchanged,
                "excluded": self.excluded,
            },
            "skills": [skill.to_dict() for skill in self.skills],
        }


def diff_sources(old_spec: str, new_spec: str, options: AuditOptions) -> Diff:
    """Compare two sources. The policy of the new one holds for both."""
    with _open(old_spec, AuditOptions(untrusted=True)) as old:  # only to find its skills
        if old.jobs[0].source.kind != "local":
            options = options._replace(untrusted=True)
        with _open(new_spec, options) as new:
            return _diff_runs(old, new)


@contextmanager
def _open(spec: str, options: AuditOptions) -> Iterator[AuditRun]:
    with open_run([spec], options) as run:
        for error in run.errors:
            raise error
        for failure in run.failures:
            raise SkillEvalError(f"{failure.skill_path}: {failure.findings[0].title}")
        yield run


def _diff_runs(old: AuditRun, new: AuditRun) -> Diff:
    first = new.jobs[0]
    excluded = {_path(root, first.source) for root in new.excluded}
    old_jobs = [job for job in old.jobs if _path(job.root, job.source) not in excluded]
    origins = _origins(old_jobs, new.jobs)
    changed = [job for job in new.jobs if not _is_unchanged(origins.get(job.root), job)]
    kept = {job.root for job in origins.values()}
    skills = [_diff_skill(origins.get(job.root), job) for job in changed]
    skills += [_removal(job, first) for job in old_jobs if job.root not in kept]
    return Diff(
        old=Side(old.jobs[0].source.label, old.jobs[0].source.commit),
        new=Side(first.source.label, first.source.commit),
        skills=tuple(skills),
        unchanged=len(new.jobs) - len(changed),
        excluded=len(excluded),
        untrusted=first.options.untrusted,
    )


def _origins(old: list[Job], new: list[Job]) -> dict[str, Job]:
    """The old version of each skill that has one, by the new version's folder."""
    if len(old) == len(new) == 1:
        return {new[0].root: old[0]}
    by_path = {_path(job.root, job.source): job for job in old}
    origins = {
        job.root: by_path.pop(path)
        for job in new
        if (path := _path(job.root, job.source)) in by_path
    }
    gone = {job.root: job for job in by_path.values()}
    moves = moved_skills(list(gone), [job.root for job in new if job.root not in origins])
    return origins | {root: gone[was] for root, was in moves.items()}


def _path(root: str, source: Source) -> str:
    """From the top of the source, which is "." when the source is the skill or a file in it."""
    path = os.path.relpath(root, source.path).replace(os.sep, "/")
    return "." if path.split("/")[0] == ".." else path.encode("utf-8", "replace").decode()


def _is_unchanged(old: Job | None, new: Job) -> bool:
    if old is None or _path(old.root, old.source) != _path(new.root, new.source):
        return False
    paths = differing_files(old.root, new.root)
    return not paths or (
        not new.options.untrusted and is_only_our_output(old.root, new.root, paths)
    )


def _diff_skill(old: Job | None, new: Job) -> SkillDiff:
    if old and _path(new.root, new.source) == ".":
        # The user chose this folder's name, which is no part of the update.
        new = new._replace(options=new.options._replace(ignore=("name-mismatch",)))
    after = Version(_path(new.root, new.source), _audit(new))
    if old is None:
        return SkillDiff(after.result.skill_name, new.shown_as, compare(None, after))
    is_discovered = not new.options.untrusted and new.options.config is None
    old_config = find_config(old.root) if is_discovered else new.config.path
    settings = read_settings(old_config)
    shown_config = os.path.relpath(new.config.path or old_config or ".")
    config = config_changes(shown_config, settings, read_settings(new.config.path))
    path = _path(old.root, old.source)
    skill = OldSkill(old.root, path, old.shown_as, old_config or new.config.path, settings)
    before = audit_old(skill, new, _audit, bool(config))
    return SkillDiff(after.result.skill_name, new.shown_as, compare(before, after, config))


def _removal(old: Job, new: Job) -> SkillDiff:
    result = _audit(old._replace(options=new.options, config=new.config))
    change = compare(Version(_path(old.root, old.source), result), None)
    return SkillDiff(result.skill_name, old.shown_as, change)


def _audit(job: Job) -> AuditResult:
    return audit_skill(job.root, job.config, job.options, job.shown_as)
