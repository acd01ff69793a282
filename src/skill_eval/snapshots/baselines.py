"""Find and read a snapshot, whether this tool or the upstream one wrote it."""

import os
import posixpath
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from skill_eval.audit.results.findings import Severity
from skill_eval.base.errors import SkillEvalError
from skill_eval.base.validation import Shape, expecting
from skill_eval.changes.new_findings import Known
from skill_eval.facts.scan.secrets import masked_name
from skill_eval.skill.discovery import is_skill_folder
from skill_eval.skill.json_file import read_json
from skill_eval.snapshots.evaluations import StoredEvaluation
from skill_eval.snapshots.stored_json import Stored, read_as
from skill_eval.store.files import is_stored, stored_path

LATEST = "latest"

_FILE_NAME = "results.json"


class StoredFinding(Shape):
    """As the upstream tool stores one, which is without an identity."""

    code: str
    severity: Annotated[Severity, Field(strict=False), expecting("CRITICAL, WARNING or INFO")]
    category: str = ""
    title: str = ""
    detail: str = ""
    path: str | None = Field(None, alias="file_path")  # in the skill, or None for all of it
    line: int | None = Field(None, alias="line_number")
    fix: str | None = None

    @property
    def identity(self) -> Known | None:
        return None

    @property
    def paths(self) -> dict[str, str]:
        """Of its locations, by their fingerprints."""
        return {}

    def to_dict(self, skill_path: str) -> dict[str, Any]:
        """As an audit reports a finding, with its path in the skill's present place."""
        return {
            "code": self.code,
            "severity": self.severity.value,
            "category": self.category,
            "title": self.title,
            "detail": self.detail,
            "file_path": self.path and os.path.join(skill_path, *self.path.split("/")),
            "line_number": self.line,
            "fix": self.fix,
            "fingerprint": self.identity and self.identity.fingerprint,
        }


class _Location(Shape):
    fingerprint: str
    path: str


class _OwnFinding(StoredFinding):
    fingerprint: str
    locations: list[_Location]

    @property
    def identity(self) -> Known:
        return Known(self.fingerprint, self.severity, frozenset(self.paths))

    @property
    def paths(self) -> dict[str, str]:
        return {place.fingerprint: place.path for place in self.locations}


class Baseline(Stored):
    skill_path: str = "."
    version: str | None = None
    timestamp: str | None = None
    score: Annotated[int, Field(ge=0, le=100), expecting("a whole number from 0 to 100")]
    grade: str
    findings: tuple[StoredFinding, ...] = Field(strict=False)
    evaluations: list[StoredEvaluation] = Field([])
    metadata: dict[str, Any] = Field({})

    @property
    def is_upstream(self) -> bool:
        return self.format_version is None


class _OwnBaseline(Baseline):
    findings: tuple[_OwnFinding, ...] = Field(strict=False)
    known_findings: list[_OwnFinding] = Field([])

    @model_validator(mode="after")
    def _with_known_findings(self) -> Self:
        """A `--since` report has a finding that has spread twice, and whole only as a known one."""
        if self.known_findings:
            every = (*self.findings, *self.known_findings)
            self.findings = tuple({each.fingerprint: each for each in every}.values())
        return self


def snapshot_path(root: str, version: str) -> str:
    return stored_path(root, "baselines", version, _FILE_NAME)


def saved_baseline(root: str, version: str) -> Baseline | None:
    path = snapshot_path(root, version)
    return read_baseline(path) if is_stored(path) else None


def find_baseline(root: str, version: str | None = None) -> Baseline:
    """One of a skill's own snapshots: the named one, else `latest`, else the newest."""
    versions = _versions_in(stored_path(root, "baselines"))
    version = version and masked_name(version)
    if not versions:
        raise SkillEvalError(f"{root} has no baseline. Save one with `skill-eval snapshot`.")
    if version is not None and version not in versions:
        raise SkillEvalError(
            f"No baseline `{version}`: it is not a file, a folder or a saved version of {root}, "
            f"which has {', '.join(versions)}."
        )
    wanted = [version] if version else [LATEST] if LATEST in versions else versions
    return _newest([snapshot_path(root, name) for name in wanted])


def baseline_at(path: str) -> Baseline:
    """The snapshot that a path names: a file, its folder, a folder of those, or another skill."""
    if not os.path.isdir(path):
        return read_baseline(path)
    if is_skill_folder(path):
        return find_baseline(path)
    for inner in ("", LATEST):
        if os.path.isfile(file := os.path.join(path, inner, _FILE_NAME)):
            return read_baseline(file)
    if versions := _versions_in(path):
        return _newest([os.path.join(path, name, _FILE_NAME) for name in versions])
    raise SkillEvalError(f"No baseline in {path}: it holds no {_FILE_NAME}.")


def _versions_in(folder: str) -> list[str]:
    names = os.listdir(folder) if os.path.isdir(folder) else []
    return sorted(name for name in names if os.path.lexists(os.path.join(folder, name, _FILE_NAME)))


def _newest(paths: list[str]) -> Baseline:
    """By the time inside each file, as a checkout resets the times of the files themselves."""
    baselines = [read_baseline(path) for path in paths if is_stored(path)]
    if not baselines:
        raise SkillEvalError(f"No baseline at {paths[0]}: it is a link that leads nowhere.")
    return max(reversed(baselines), key=lambda baseline: baseline.timestamp or "")


def read_baseline(path: str) -> Baseline:
    data = read_json(path)
    is_own = isinstance(data, dict) and data.get("format_version") is not None
    baseline = read_as(_OwnBaseline if is_own else Baseline, data, path)
    for finding in baseline.findings:
        finding.path = _relative(finding.path, baseline.skill_path) if finding.path else None
    return baseline


def _relative(file_path: str, skill_path: str) -> str | None:
    """A path inside the skill, from one that another machine or system may have written."""
    file, skill = (posixpath.normpath(path.replace("\\", "/")) for path in (file_path, skill_path))
    # The two can differ above the skill's own folder, as /tmp and /private/tmp do on macOS.
    for folder in (skill, posixpath.basename(skill)):
        _, found, inner = f"/{file}/".partition(f"/{folder}/")
        if found:
            return inner.rstrip("/") or None
    return file
