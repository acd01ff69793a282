"""`audit --since`: audit the skills that changed, and keep what is new apart from what is known."""

import os
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from skill_eval.audit.collection import collection_findings, read_entry
from skill_eval.audit.options import AuditOptions
from skill_eval.audit.results.findings import Finding
from skill_eval.audit.results.result import AuditResult
from skill_eval.audit.rulings import is_trusted
from skill_eval.audit.run import AuditRun, Job, paths_to_add
from skill_eval.base.errors import SkillEvalError
from skill_eval.base.local_paths import relative_path
from skill_eval.changes.base_commit import BaseCommit, folders_above, nested_with
from skill_eval.changes.changed_skills import ChangedSkills, Update
from skill_eval.changes.git_history import Repository
from skill_eval.changes.versions import (
    AuditedVersion,
    audit_old,
    compare,
    file_changes,
    job_for_old,
    known_findings,
    reading_changes,
)
from skill_eval.skill.sources import Source
from skill_eval.skill.work_tree import work_tree


@contextmanager
def open_since_run(paths: Sequence[str], options: AuditOptions, ref: str) -> Iterator[AuditRun]:
    """Prepare an audit of what changed since `ref`. Old versions last until the block ends."""
    with tempfile.TemporaryDirectory(prefix="skill-eval-") as scratch:
        run = SinceRun(options, ref, os.path.realpath(scratch))
        for path in paths_to_add(paths, options):
            run.add(Source.local(path))
        run.settle()
        run.is_single = run.is_single and len(paths) == 1 == len(run.jobs) + len(run.failures)
        yield run


class SinceRun(AuditRun):
    """Finds skills as a plain audit does. `settle` then drops those that did not change."""

    def __init__(self, options: AuditOptions, ref: str, scratch: str) -> None:
        super().__init__(options)
        self._ref = ref
        self._scratch = scratch
        self._scopes: dict[str, ChangedSkills] = {}  # by the top of the work tree
        self._named: dict[ChangedSkills, set[str]] = {}  # the user's paths, from that top
        self._scope_of: dict[str, ChangedSkills] = {}  # by the root of a skill
        self._updates: dict[str, Update] = {}
        self._unchanged: list[Job] = []

    def add(self, source: Source) -> None:
        path = os.path.realpath(source.path)
        scope = self._scope_around(source)
        folder = scope.base.path_of(path) or ""
        self._named.setdefault(scope, set()).add(folder)
        jobs, failures = len(self.jobs), len(self.failures)
        super().add(source)
        roots = [job.root for job in self.jobs[jobs:]]
        self._scope_of |= {root: self._innermost(scope, root) for root in roots}
        if self.failures[failures:] and nested_with(
            {folder}, [*scope.removed, *scope.lost_plugins]
        ):
            del self.failures[failures:]  # it held a skill, and removing one is no error

    def settle(self) -> None:
        # As with a hook's files, only what can be committed counts, and all may be excluded.
        self.options = self.options._replace(changed_files=True)
        super().settle()
        self.notes[:0] = [*self._skill_notes(), *self._config_notes()]

    def _former_skills(self) -> list[str]:
        return [
            scope.base.on_disk(was)
            for scope, folders in self._named.items()
            for was in nested_with(folders, scope.removed)
        ]

    def _prefer_real_paths(self) -> None:
        """Here a link and its target have one past, which is looked up by the real path."""

    def _choose_files(self) -> None:
        """Drops the skills in which nothing changed, and has the rest read all that did."""
        super()._choose_files()
        for scope in self._scopes.values():
            jobs = [job for job in self.jobs if self._scope_of[job.root] is scope]
            scope.add(jobs, partial(self._was_gated, scope))
            self._updates |= scope.updates
        self._unchanged = [job for job in self.jobs if job.root not in self._updates]
        self.jobs = [
            reading_changes(job, self._updates[job.root].files, self._scope_of)
            for job in self.jobs
            if job.root in self._updates
        ]

    def _was_gated(self, scope: ChangedSkills, folder: str) -> bool:
        """Whether this command, run on the old version, would have audited a skill's folder."""
        # A hook is given every file that changes, and a submodule is only entered by a search.
        named = {""} if self.is_hook else self._named.get(scope, {""})
        is_named = not named.isdisjoint(folders_above(folder))
        if self.options.config or self.options.untrusted:
            return is_named and not self._base.excludes(scope.base.on_disk(folder))
        return is_named and not scope.was_excluded(folder)

    def _scope_around(self, source: Source) -> ChangedSkills:
        top = work_tree(str(source.path))
        if top is None:
            raise SkillEvalError(
                f"--since needs a git repository, and {source.label} is not in one. Audit a clone "
                "(actions/checkout with `fetch-depth: 0`), or use `skill-eval diff OLD NEW`."
            )
        if top not in self._scopes:
            repository = Repository(top, is_trusted(top, self.options._replace(untrusted=False)))
            base = BaseCommit(repository, repository.merge_base(self._ref))
            self._scopes[top] = ChangedSkills(base, self._scratch)
        return self._scopes[top]

    def _innermost(self, scope: ChangedSkills, root: str) -> ChangedSkills:
        """A skill in a submodule is compared with the commit that was pinned."""
        for path in folders_above(scope.base.path_of(os.path.realpath(root)) or ""):
            top = scope.base.on_disk(path)
            if path and top not in self._scopes and (base := scope.base.submodule(path)):
                self._scopes[top] = ChangedSkills(base, self._scratch)
            if path and top in self._scopes:
                return self._innermost(self._scopes[top], root)
        return scope

    def _skill_notes(self) -> Iterator[str]:
        failed = {failure.skill_path for failure in self.failures}
        removed = [
            f"{kind} removed since {self._ref}: {relative_path(scope.base.on_disk(was))}"
            for scope, folders in self._named.items()
            for kind, gone in (("Skill", scope.removed), ("Plugin", scope.removed_plugins))
            for was in nested_with(folders, gone)
            if scope.base.on_disk(was) not in failed
        ]
        if not (self.jobs or self.failures or self.errors or self.excluded or removed):
            yield f"No skill changed since {self._ref}."
        yield from removed
        for root in self.excluded:
            yield f"Changed, but excluded by the config: {relative_path(root)}"
        for job in (job for scope in self._scopes.values() for job in scope.untracked):
            yield f"Not compared, as git does not track it: {relative_path(job.root)}"

    def _config_notes(self) -> Iterator[str]:
        told = {change for update in self._updates.values() for change in update.config}
        for scope, folders in self._named.items():
            changes = list(scope.config_changes_around(folders))
            changes += scope.changes_to(self.options.config) if self.options.config else ()
            for change in dict.fromkeys(changes):
                if change not in told:
                    yield f"Config changed since {self._ref}: {change}"
            configs = {job.config.path for job in (*self.jobs, *self._unchanged)}
            rules = {path for each in configs if each for path in scope.changed_rules(each)}
            yield from (f"Rule changed since {self._ref}: {path}" for path in sorted(rules))

    def audit_one(self, job: Job) -> AuditResult:
        path, old_skill, config, files = self._updates[job.root]
        new = AuditedVersion(path, super().audit_one(job))
        if not new.result.is_skill:
            return new.result
        old = old_skill and audit_old(old_skill, job, new.result, super().audit_one, bool(config))
        listed = file_changes(old_skill and old_skill.root, job, files, new.result)
        change = compare(old, new, config, listed)
        known = known_findings(old, new)
        return replace(new.result, findings=change.added_findings, known=known, change=change)

    def old_version(self, job: Job) -> Job | None:
        old = self._updates[job.root].old
        return old and job_for_old(old, job)

    def _collection_findings(self) -> dict[str, list[Finding]]:
        """Unchanged skills take part too, but only what is new or has spread is reported."""
        jobs = [job for job in self.jobs if job.is_listed]
        if not jobs:
            return {}
        rest = [read_entry(job.root, job.shown_as) for job in self._unchanged if job.is_listed]
        olds = [(self._updates[job.root].old, job.shown_as) for job in jobs]
        before = [read_entry(old.root, shown_as) for old, shown_as in olds if old]
        after = [read_entry(job.root, job.shown_as) for job in jobs]
        target = self.options.target or jobs[0].config.target
        then, now = (
            collection_findings([*rest, *entries], self._base.rules, target)
            for entries in (before, after)
        )
        known: dict[str, set[Finding]] = {}  # by each skill that they name, if any
        for finding in {finding for findings in then.values() for finding in findings}:
            for path in finding.related_skills or ("",):
                known.setdefault(path, set()).add(finding)
        return {
            job.shown_as: [
                finding
                for finding in now.get(job.shown_as, ())
                if not _is_part_of(finding, known.get("".join(finding.related_skills[:1]), ()))
            ]
            for job in jobs
        }


def _is_part_of(finding: Finding, known: Iterable[Finding]) -> bool:
    involved = set(finding.related_skills)
    return any(was.code == finding.code and involved <= set(was.related_skills) for was in known)
