"""Which of a skill's files have changed since its last saved version."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

from pydantic import model_validator

from skill_eval.audit.run import AuditRun, Job
from skill_eval.base.errors import SkillEvalError
from skill_eval.base.validation import Shape
from skill_eval.facts.scan.secrets import masked_name
from skill_eval.skill.folder import Skill
from skill_eval.skill.json_file import read_json
from skill_eval.skill.own_files import is_own_file
from skill_eval.snapshots.baselines import find_baseline
from skill_eval.snapshots.hashes import fingerprint, hash_blank_files, hash_files, in_fingerprint
from skill_eval.snapshots.regression import Regression, compare, record_check
from skill_eval.snapshots.selection import carrying_on
from skill_eval.snapshots.stored_json import FORMAT_VERSION, Stored, read_as
from skill_eval.store.files import dated_label, is_stored, stored_path, timestamp, write_json
from skill_eval.store.lock import locked

Action = Literal["check", "save", "history"]
Status = Literal["initial", "unchanged", "changed", "saved", "history"]


class _Metadata(Shape):
    skill_path: str = ""


class Version(Stored):
    timestamp: str = ""
    label: str = ""
    fingerprint: str
    file_hashes: dict[str, str]
    other_hashes: dict[str, str] | None = None  # of files that the fingerprint leaves out
    metadata: _Metadata = _Metadata()

    @model_validator(mode="after")
    def _with_forward_slashes(self) -> Self:
        if "\\" in self.metadata.skill_path:  # upstream, on Windows
            self.file_hashes = {path.replace("\\", "/"): h for path, h in self.file_hashes.items()}
        return self


class _History(Stored):
    versions: list[Version]


@dataclass(frozen=True)
class Lifecycle:
    """What was found or done for one skill."""

    skill_name: str
    skill_path: str
    status: Status
    versions: list[Version]  # oldest first, with the one just saved
    fingerprint: str = ""  # of the files as they are now
    changes: dict[str, list[str]] = field(default_factory=dict)  # added, modified and deleted
    regression: Regression | None = None

    @property
    def exit_code(self) -> int:
        return self.regression.exit_code if self.regression else int(self.status == "changed")

    def to_dict(self) -> dict[str, Any]:
        head = {
            "format_version": FORMAT_VERSION,
            "skill_name": self.skill_name,
            "skill_path": self.skill_path,
            "status": self.status,
        }
        if self.status == "history":
            return {**head, "versions": [version.stored for version in self.versions]}
        last = self.versions[-1]
        if self.status != "changed":
            return {**head, "label": last.label, "fingerprint": self.fingerprint}
        return {
            **head,
            "label": last.label,
            **self.changes,
            "current_fingerprint": self.fingerprint,
            "baseline_fingerprint": last.fingerprint,
            "regression": self.regression and self.regression.to_dict(),
        }


class _VersionLog:
    """`evals/lifecycle/history.json`. To append, hold the skill's lock from before opening it."""

    def __init__(self, root: str) -> None:
        self._path = stored_path(root, "lifecycle", "history.json")
        stored = read_json(self._path) if is_stored(self._path) else {"versions": []}
        self._history = read_as(_History, stored, self._path)
        self.versions = self._history.versions

    def append(self, label: str, hashes: dict[str, str], every: dict[str, str]) -> None:
        entry = {
            "timestamp": timestamp(),
            "label": masked_name(label),
            "fingerprint": fingerprint(hashes),
            "file_hashes": _masked(hashes),
            "other_hashes": _masked({path: every[path] for path in every if path not in hashes}),
            "metadata": {"skill_path": ".", "file_count": len(hashes)},
        }
        self.versions.append(read_as(Version, entry, self._path))
        entries = [version.stored for version in self.versions]
        write_json(
            self._path,
            {"format_version": FORMAT_VERSION, **self._history.stored, "versions": entries},
        )


def _masked(hashes: dict[str, str]) -> dict[str, str]:
    return {masked_name(path): digest for path, digest in hashes.items()}


def track_lifecycles(
    run: AuditRun, action: Action, label: str | None = None, *, auto_regression: bool = False
) -> Iterator[Lifecycle]:
    """Check, save or list each skill. What goes wrong with one joins the run's errors."""
    jobs = [job for job in run.jobs if not job.is_excluded]
    run.excluded += [job.root for job in run.jobs if job.is_excluded]
    if run.jobs and not jobs and not run.errors:
        raise SkillEvalError(run.ALL_EXCLUDED)
    label = label or dated_label()
    for job in jobs:
        with carrying_on(run, job):
            lifecycle = _track(run, job, action, label)
            if auto_regression and lifecycle.status == "changed":
                with carrying_on(run, job):  # without a baseline, the changes are still news
                    lifecycle = replace(lifecycle, regression=_check_regression(run, job))
            yield lifecycle


def _track(run: AuditRun, job: Job, action: Action, label: str) -> Lifecycle:
    root, name = job.root, masked_name(Skill(job.root).name)[:200]
    if action == "history":
        return Lifecycle(name, job.shown_as, "history", _VersionLog(root).versions)
    every, changes = hash_files(root), {}
    hashes = in_fingerprint(root, every)
    status: Status
    with locked(root):
        log = _VersionLog(root)
        if action == "save":
            status = "saved"
            log.append(label, hashes, every)
        elif not log.versions:
            status = "initial"
            log.append("initial", hashes, every)
        else:
            last = log.versions[-1]
            before = last.file_hashes | (last.other_hashes or {})
            unknown = [path for path in every if path not in hashes and path not in before]
            if last.other_hashes is None and unknown:
                run.notes.append(
                    f"{job.shown_as}: its last version has no hash of {', '.join(unknown[:5])}"
                    f"{' and more' * (len(unknown) > 5)}, so a change there is not seen. "
                    "--save adds them."
                )
                every = {path: every[path] for path in every if path in hashes or path in before}
            changes = _changes(root, before, every)
            status = "changed" if any(changes.values()) else "unchanged"
    return Lifecycle(name, job.shown_as, status, log.versions, fingerprint(hashes), changes)


def _changes(root: str, before: dict[str, str], after: dict[str, str]) -> dict[str, list[str]]:
    """File by file, not by fingerprint, since the upstream tool hashed its own reports too."""
    # Emptying a file that was saved is a change, although it then looks like a report to come.
    skill = Skill(root)
    after = after | hash_blank_files(skill, sorted(before.keys() - after))
    before, after = _masked(before), _masked(after)
    return {
        "added": [path for path in after if path not in before],
        "modified": [path for path in after if path in before and before[path] != after[path]],
        "deleted": [path for path in sorted(before.keys() - after) if not is_own_file(skill, path)],
    }


def _check_regression(run: AuditRun, job: Job) -> Regression:
    baseline = find_baseline(job.root)
    result = run.audit_one(job)
    if not result.is_skill:
        raise run.error_for(result)
    regression = compare(job, result, baseline)
    run.notes += record_check(job.root, regression)
    return regression
