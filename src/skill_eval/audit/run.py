"""Audit everything that a user names: fetch, find, configure, then audit each skill."""

import os
import warnings
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path

from skill_eval.audit.cache.place import usable_folder
from skill_eval.audit.collection import collection_findings, read_entry
from skill_eval.audit.config import (
    Config,
    config_in,
    default_config,
    find_config,
    read_config,
    unknown_rule,
)
from skill_eval.audit.downloads import why_no_approval
from skill_eval.audit.engine import UNCHECKED, failed_audit
from skill_eval.audit.jobs import Job, Outcome, attempt, attempt_all
from skill_eval.audit.options import AuditOptions
from skill_eval.audit.policy import POLICY_RULES
from skill_eval.audit.policy.in_force import PoliciesInForce
from skill_eval.audit.results.findings import Finding
from skill_eval.audit.results.result import AuditResult
from skill_eval.audit.rule import Rule
from skill_eval.audit.rulings import ONLY_THE_POLICY, is_guarded, is_trusted, lacks_trust
from skill_eval.base import disk
from skill_eval.base.errors import ConfigError, SkillEvalError, SourceError
from skill_eval.base.local_paths import relative_path
from skill_eval.base.wording import first_few, plural, suggestion
from skill_eval.facts.code.roles import is_nested_part
from skill_eval.facts.dependencies import Dependents
from skill_eval.facts.scan.secrets import mask_secrets, masked_name
from skill_eval.skill.clients import clients
from skill_eval.skill.discovery import (
    RealPaths,
    enclosing_skill,
    find_skills,
    holds_prompts,
    is_skill_folder,
    plugins_above,
)
from skill_eval.skill.folder import NOT_CHECKED_OUT
from skill_eval.skill.plugin import Plugin, plugin_at, plugin_shipping
from skill_eval.skill.sources import Source, open_source
from skill_eval.skill.tool_folders import absent_submodules
from skill_eval.skill.work_tree import deleted_in, ignored_in, tracked_under, work_tree

__all__ = ["AuditRun", "Job", "open_run"]

_SKILLS_NAMED = 3


class AuditRun:
    """The skills to audit, and the problems met in finding them. A problem never stops the rest."""

    ALL_EXCLUDED = "Every skill that was found is excluded by the config"
    searches_everything = False  # tools' folders too

    def __init__(self, options: AuditOptions) -> None:
        if options.changed_files and options.untrusted:  # added to the hook's own --trust
            options = options._replace(trust=False)
        _check_options(options)
        self.options = options
        self.is_hook = options.changed_files
        self.jobs: list[Job] = []
        self.failures: list[AuditResult] = []  # for paths that hold no skill
        self.errors: list[SkillEvalError] = []
        self.excluded: list[str] = []
        self.silenced: list[AuditResult] = []  # the CRITICAL security findings of those skills
        self.excluded_without_trust: list[tuple[Job, AuditResult]] = []
        self.notes: list[str] = []  # for the user, about the run as a whole
        self.passed_over: list[str] = []  # those of the notes that say where no skill was read
        self.plugin_notes: list[str] = []  # and those that say which plugins were not
        self.is_single = False  # one skill, named directly
        self._base = read_config(options.config) if options.config else default_config()
        self._policies = PoliciesInForce(self._base.policies, self.errors)
        self._configs: dict[str, Config | None] = {}
        self._config_in = cache(config_in)
        self._real_path = RealPaths()
        self._dependents = Dependents()
        self._first_named: dict[str, str] = {}  # the root of each skill, by its real path
        self._also_named: dict[str, tuple[str, Source, str | None]] = {}  # by a link to it
        self._skipped: dict[str, list[str]] = {}  # skills, by the folder that was not searched
        self._named_files: dict[str, set[str]] = {}  # by the real path of their skill
        self._named_by_manifest: set[str] = set()  # the folders whose SKILL.md a hook was given
        self._attempted: dict[str, Outcome] = {}  # by root, until `audit_one` takes it

    @staticmethod
    def error_for(failure: AuditResult) -> SkillEvalError:
        """A result for a path that could not be audited, as an error."""
        return SkillEvalError(f"{failure.skill_path}: {failure.findings[0].title}")

    def _rule(self, code: str) -> Rule:
        return next(rule for rule in self._base.rules if rule.code == code)

    def add(self, source: Source) -> None:
        is_local = source.kind == "local"
        path = os.path.abspath(source.path)
        if not is_local:
            self.notes.append(source.announcement)
        if self.options.changed_files:
            self._add_changed_file(path, source)
            return
        untrusted = self.options.untrusted or not is_local
        plugins: list[str] = []
        roots = find_skills(
            path,
            follow_links=is_local,
            untrusted=untrusted or self.searches_everything,
            on_error=self._cannot_list,
            on_skipped=lambda folder, root: self._skipped.setdefault(folder, []).append(root),
            on_plugin=None if self.options.skills_only else plugins.append,
        )
        was_searched = os.path.isdir(path) and not is_skill_folder(path)
        if is_local and not self.options.skills_only and path not in plugins:
            plugins += _plugin_named_by(path)
        plugins = [root for root in plugins if untrusted or not Plugin(root).is_personal]
        roots = sorted([*plugins, *roots], key=lambda root: root.split(os.sep))
        is_named = not roots or (os.path.isdir(path) and not was_searched)
        self.is_single = is_named and not self.options.shard  # every shard's report has one shape
        if not roots:
            self._found_nothing(path, path if is_local else source.label)
        for folder in absent_submodules(path) if was_searched else ():
            if not enclosing_skill(folder):  # which would have a finding for it
                place = relative_path(folder) if is_local else _inside(source, folder)
                self.passed_over.append(f"Skills in {place}/ are not audited: {NOT_CHECKED_OUT}.")
        for root in roots:
            self._add_once(root, source, path if was_searched else None)
            if not os.path.isdir(path):
                inner = os.path.relpath(path, root).replace(os.sep, "/")
                self._named_files.setdefault(self._real_path(root), set()).add(inner)

    def _add_changed_file(self, path: str, source: Source) -> None:
        """As a commit hook names files: one that nothing uses, or that is excluded, is fine."""
        folder, name = os.path.split(path)
        if name == "SKILL.md" or (name.lower() == "skill.md" and not holds_prompts(folder)):
            self._named_by_manifest.add(folder)
        for root in self._dependents.of(path):
            self._add_once(root, source, os.getcwd())

    def _add_once(self, root: str, source: Source, searched: str | None) -> None:
        real = self._real_path(root)
        if real not in self._first_named:
            self._first_named[real] = root
            self._add_skill(root, source, searched)
        elif os.path.islink(first := self._first_named[real]) and not os.path.islink(root):
            self._also_named.setdefault(first, (root, source, searched))

    def settle(self) -> None:
        """Call this once every source is added. Afterwards, `jobs` is what will be reported."""
        self._prefer_real_paths()
        self._check_selectors()
        self.plugin_notes += self._plugin_notes()
        self._choose_files()
        self._settle_exclusions()
        self.failures += filter(None, map(self._stranded, self._former_skills()))
        self.passed_over += self._skipped_notes()
        self.notes += [*self.passed_over, *self.plugin_notes]

    def _former_skills(self) -> list[str]:
        """The folders that lose their SKILL.md in the change that is audited."""
        return sorted(each for each in self._named_by_manifest if not is_skill_folder(each))

    def _stranded(self, folder: str) -> AuditResult | None:
        """A failure, if the rest of a skill is still there and is no part of anything else."""
        if not disk.isdir(folder) or enclosing_skill(folder) or find_skills(folder):
            return None
        renamed = [name for name in disk.listdir(folder) if _is_like_a_manifest(name)]
        if plugin_at(folder) or not (renamed or any(map(disk.lexists, tracked_under(folder)))):
            return None
        is_discovered = not self.options.untrusted and self.options.config is None
        config = (is_discovered and self._config_for(folder)) or self._base
        title = "The skill no longer loads: its SKILL.md is gone, but other files remain"
        result = failed_audit(self._rule("STR-002"), folder, title)
        fix = "Bring SKILL.md back under that name. To remove the skill, delete its whole folder."
        finding = replace(result.findings[0], fix=fix)
        is_wanted = self._is_wanted(finding, config) and not config.excludes(folder)
        return replace(result, findings=(finding,)) if is_wanted else None

    def _prefer_real_paths(self) -> None:
        """A skill named by a link and then by its own folder is judged by the folder's name."""
        self.jobs[:] = [job for job in self.jobs if job.root not in self._also_named]
        for named in self._also_named.values():
            self._add_skill(*named)

    def _choose_files(self) -> None:
        """A file that was named is read. What cannot be committed is not, for a commit."""
        ignored = _ignored_by_git(self.jobs) if self.options.changed_files else {}
        for index, job in enumerate(self.jobs if ignored or self._named_files else ()):
            real = self._real_path(job.root)
            self.jobs[index] = job.with_options(
                also_read=job.options.also_read.union(self._named_files.get(real, ())),
                uncommitted=frozenset(ignored.get(real, ())),
            )

    def _settle_exclusions(self) -> None:
        """An excluded skill is audited too, so that no CRITICAL security finding goes unnamed."""
        jobs, left_out = [job for job in self.jobs if job.is_excluded], {}
        with closing(self._attempt_all(jobs)) as outcomes:
            for job, outcome in zip(jobs, outcomes, strict=True):
                self._attempted[job.root] = outcome
                result = self.audit_one(job)
                if _breaks_policy(job, result) or (
                    _has_critical_security(result) and not _may_exclude(job.root, job.options)
                ):
                    continue
                left_out[job.root] = job.source
                if not _may_exclude(job.root, job.options):
                    self.excluded_without_trust.append((job, result))
                if hidden := _hidden_by_exclusion(result):
                    self.silenced.append(replace(result, findings=(), known=(), suppressed=hidden))
        self.jobs[:] = [job for job in self.jobs if job.root not in left_out]
        self.excluded += left_out
        emptied = set(left_out.values()).difference(job.source for job in self.jobs)
        for source in sorted(emptied) if not (self.options.changed_files or self.errors) else ():
            path = os.path.abspath(source.path)
            self.failures.append(failed_audit(self._rule("STR-002"), path, self.ALL_EXCLUDED))

    def _attempt_all(self, jobs: Sequence[Job]) -> Generator[Outcome, None, None]:
        is_wanted = self.options.cache and any(job.source.kind == "local" for job in jobs)
        folder = usable_folder({str(job.source.path) for job in self.jobs}) if is_wanted else None
        return attempt_all(jobs, self.options.jobs, folder)

    def warn_of_passed_over(self) -> None:
        """For a caller that shows no `notes`."""
        for note in self.passed_over:
            warnings.warn(mask_secrets(note), stacklevel=1)

    def _skipped_notes(self) -> Iterator[str]:
        fetched = {job.root: job.shown_as for job in self.jobs if job.source.kind != "local"}
        for folder, roots in self._skipped.items():
            paths = sorted(
                os.path.relpath(root, folder).replace(os.sep, "/")
                for root in roots
                if self._real_path(root) not in self._first_named
            )
            if is_skill_folder(folder):  # which has read these as a part of itself
                paths = [path for path in paths if not is_nested_part(f"{path}/SKILL.md")]
            if len(paths) > _SKILLS_NAMED:
                paths[_SKILLS_NAMED:] = [f"and {len(paths) - _SKILLS_NAMED:,} more"]
            if paths:
                place = fetched.get(folder) or relative_path(folder)
                yield f"Skills in {place}/ are audited only if you name them: {', '.join(paths)}"

    def _plugin_notes(self) -> Iterator[str]:
        """What comes with the skills and marketplaces that were found, and is not audited."""
        if self.options.skills_only or self.is_hook:
            return
        skills = {os.path.dirname(job.root): job for job in self.jobs if not job.is_plugin}
        told = set(self._first_named)
        for job in skills.values():  # those in one folder have one plugin
            if (plugin := plugin_shipping(self._real_path(job.root))) and plugin.root not in told:
                told.add(plugin.root)
                is_local, name = job.source.kind == "local", masked_name(plugin.name)[:200]
                place = relative_path(plugin.root) if is_local else "the whole source"
                yield f"The rest of the plugin {name} was not audited. To include it, name {place}"
        for job in (job for job in self.jobs if job.is_plugin and not job.is_excluded):
            if names := [masked_name(name)[:200] for name in Plugin(job.root).listed_elsewhere()]:
                place = relative_path(job.root) if job.source.kind == "local" else job.shown_as
                yield (
                    f"The marketplace in {place}/ lists {plural(len(names), 'plugin')} from"
                    f" elsewhere, not inspected: {first_few(names, _SKILLS_NAMED)}"
                )

    def _cannot_list(self, error: OSError) -> None:
        self.errors.append(
            SkillEvalError(f"{error.filename}: cannot be searched: {error.strerror}")
        )

    def _found_nothing(self, path: str, shown_as: str) -> None:
        if os.path.isdir(path):
            code, title = "STR-002", "No skill found: there is no SKILL.md in or below this folder"
        elif os.path.lexists(path):
            code, title = "STR-001", "This is not a directory, and is not inside a skill"
        else:
            code, title = "STR-001", "This path does not exist"
        self.failures.append(failed_audit(self._rule(code), shown_as, title))

    def _add_skill(self, root: str, source: Source, searched: str | None) -> None:
        options, shown_as = self.options, root
        if source.kind != "local":
            options = options._replace(untrusted=True, trust=False, origin=source.repository)
            shown_as = _inside(source, root)
        is_discovered = not options.untrusted and options.config is None

        # The config of the folder being searched has a say even over a skill with its own.
        outer = self._config_for(searched) if searched and is_discovered else self._base
        is_excluded = bool(searched and outer and outer.excludes(root, below=searched))
        config = outer
        if is_discovered and not (is_excluded and _may_exclude(root, options)):
            config = self._config_for(root)
            is_excluded |= bool(config and searched and config.excludes(root, below=searched))
        shown_as = shown_as.encode("utf-8", "replace").decode()
        is_plugin = not is_skill_folder(root)
        used = (config or self._base)._replace(policies=self._policies.of(root, source, options))
        job = Job(root, shown_as, source, used, options, is_excluded, is_plugin)
        # Breaking a config must hide no more than its `exclude` could.
        if (
            config
            or used.policies
            or (not is_trusted(root, options) and _has_critical_security(self._plain_audit(job)))
        ):
            self.jobs.append(job)

    def _config_for(self, folder: str) -> Config | None:
        """The nearest config, or None if it is broken, which is recorded once."""
        path = find_config(folder, self._config_in)
        if path is None:
            return self._base
        if path not in self._configs:
            try:
                self._configs[path] = read_config(path)
            except ConfigError as error:
                self._configs[path] = None
                self._policies.record(error)
        return self._configs[path]

    def _check_selectors(self) -> None:
        configs = [self._base, *filter(None, self._configs.values())]
        rules = tuple(rule for config in configs for rule in config.rules)
        given = {"--select": self.options.select, "--ignore": self.options.ignore}
        for flag, selectors in given.items():
            for selector in selectors if not self.errors else ():
                if message := unknown_rule(selector, rules):
                    raise ConfigError(f"{flag}: {message}")
        for message in filter(None, map(why_no_approval, self.options.approved_downloads)):
            raise ConfigError(f"--approve-download: {message}")

    def jobs_in_shard(self) -> list[Job]:
        shard = self.options.shard
        return [job for job in self.jobs if not shard or shard.holds(job.portable_name)]

    def results(self) -> Generator[AuditResult, None, None]:
        """Close this, or read it to its end, to stop any workers."""
        yield from self.failures
        together = cache(self._collection_findings)  # not yet, so that workers are busy meanwhile
        jobs = self.jobs_in_shard()
        with closing(self._attempt_all(jobs)) as outcomes:
            for job, outcome in zip(jobs, outcomes, strict=True):
                self._attempted[job.root] = outcome
                result = self.audit_one(job)
                if job.is_excluded:
                    result = _despite_exclusion(result, _may_exclude(job.root, job.options))
                shared = together().get(job.shown_as, ())
                wanted = tuple(each for each in shared if self._is_wanted(each, job.config))
                silenced = self.silenced if job is self.jobs[0] else ()
                hidden = tuple(finding for each in silenced for finding in each.suppressed)
                yield replace(result, collection_findings=wanted, excluded_findings=hidden)

    def audit_one(self, job: Job) -> AuditResult:
        """A crash gives a result whose `is_skill` is false. A subclass may extend this."""
        return self._plain_audit(job)

    def old_version(self, job: Job) -> Job | None:
        """What a skill is compared with, in a subclass that compares."""
        return None

    def _plain_audit(self, job: Job) -> AuditResult:
        outcome = self._attempted.pop(job.root, None) or attempt(job)
        if isinstance(outcome, AuditResult):
            return outcome
        import logging

        logging.getLogger("skill_eval").debug("auditing %s failed\n%s", job.root, outcome.traceback)
        return failed_audit(self._rule(UNCHECKED), job.shown_as, outcome.title)

    def _collection_findings(self) -> dict[str, list[Finding]]:
        jobs = [job for job in self.jobs if job.is_listed]
        if len(jobs) < 2:
            return {}
        entries = [read_entry(job.root, job.shown_as) for job in jobs]
        return collection_findings(
            entries, self._base.rules, self.options.target or jobs[0].config.target
        )

    def _is_wanted(self, finding: Finding, config: Config) -> bool:
        rule, ignored = self._rule(finding.code), (*self.options.ignore, *config.ignore)
        return rule.is_selected(self.options.select) and not any(map(rule.is_named, ignored))


def _inside(source: Source, folder: str) -> str:
    """How a folder of a fetched copy is shown."""
    inner = os.path.relpath(folder, source.path).replace(os.sep, "/")
    joint = "!/" if source.kind == "archive" and "!/" not in source.label else "/"
    return source.label if inner == "." else source.label + joint + inner


def _plugin_named_by(path: str) -> list[str]:
    """One of a plugin's files stands for it, as does a folder such as `.claude` or `hooks`."""
    if not os.path.lexists(path) or is_skill_folder(path) or enclosing_skill(path):
        return []
    if (plugin := next(plugins_above(path), None)) is None:
        return []
    inner = os.path.relpath(path, plugin.root).replace(os.sep, "/")
    is_part = plugin.leads_to_part(inner) and plugin.part_of(inner) != "skills"
    is_shipped = plugin.is_installable and not os.path.isdir(path)
    return [plugin.root] if is_part or is_shipped else []


def _is_like_a_manifest(name: str) -> bool:
    return name.lower().startswith("skill") and ".md" in name.lower()


def _check_options(options: AuditOptions) -> None:
    if options.trust and options.untrusted:
        raise ConfigError("--trust and --untrusted contradict each other. Give one of them.")
    if options.target and options.target not in clients():
        raise ConfigError(
            f"unknown target `{options.target}`.{suggestion(options.target, clients())}"
        )
    if options.min_score is not None and options.min_score not in range(101):
        raise ConfigError(
            f"`min_score` is {options.min_score!r}, but should be a whole number from 0 to 100."
        )
    if options.jobs is not None and not (isinstance(options.jobs, int) and options.jobs > 0):
        raise ConfigError(f"`jobs` is {options.jobs!r}, but should be a whole number from 1 up.")


def _has_critical_security(result: AuditResult) -> bool:
    return any(is_guarded(finding.category, finding.severity) for finding in result.findings)


def _breaks_policy(job: Job, result: AuditResult) -> bool:
    """An audit that failed has not shown that the skill keeps to it."""
    has_failed = bool(job.config.policies) and not result.is_skill
    return has_failed or any(finding.code in POLICY_RULES for finding in result.findings)


def _may_exclude(root: str, options: AuditOptions) -> bool:
    return options.config is not None or is_trusted(root, options)


def _hidden_by_exclusion(result: AuditResult) -> tuple[Finding, ...]:
    return tuple(
        replace(finding, suppressed_by="the config's `exclude`")
        for finding in (*result.findings, *result.suppressed)
        if finding.lowered_from or is_guarded(finding.category, finding.severity)
    )


def _despite_exclusion(result: AuditResult, is_trusted: bool) -> AuditResult:
    def noted(finding: Finding) -> Finding:
        if finding.code in POLICY_RULES:
            note = "" if ONLY_THE_POLICY in finding.detail else ONLY_THE_POLICY
        elif is_trusted or "needs --trust" in finding.detail:
            note = ""
        else:
            note = lacks_trust("The config's `exclude`") * is_guarded(
                finding.category, finding.severity
            )
        return replace(finding, detail=f"{finding.detail} {note}", note=note) if note else finding

    return replace(result, findings=tuple(map(noted, result.findings)))


def _ignored_by_git(jobs: Sequence[Job]) -> dict[str, list[str]]:
    """The paths in each skill that cannot be committed, by the skill's real path."""
    by_root: dict[str, list[str]] = {os.path.realpath(job.root): [] for job in jobs}
    for top in filter(None, set(map(work_tree, by_root))):
        for path in map(Path, ignored_in(top)):
            for root in by_root.keys() & map(str, path.parents):
                if (inner := path.relative_to(root).as_posix()).lower() != "skill.md":
                    by_root[root].append(inner)
    return by_root


def paths_to_add(named: Sequence[str], options: AuditOptions) -> list[str]:
    """A commit hook is not told of deleted files, although their skills have changed too."""
    deleted = sorted(deleted_in(os.getcwd())) if options.changed_files else ()
    return list(dict.fromkeys((*named, *deleted)))


@contextmanager
def open_run(
    specs: Sequence[str], options: AuditOptions, kind: type[AuditRun] = AuditRun
) -> Iterator[AuditRun]:
    """Prepare an audit. Fetched copies last until the block ends."""
    run = kind(options)
    with ExitStack() as fetched:
        for spec in paths_to_add(specs, options):
            try:
                if options.changed_files:
                    run.add(Source.local(spec))
                else:
                    run.add(fetched.enter_context(open_source(spec)))
            except SourceError as error:
                run.errors.append(error)
        run.is_single = run.is_single and len(specs) == 1
        run.settle()
        yield run
