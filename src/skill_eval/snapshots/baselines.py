"""Find and read a snapshot, whether this tool or the upstream one wrote it."""

import os
import posixpath
from typing import Any, NamedTuple

from skill_eval.audit.results.findings import Severity
from skill_eval.base.errors import SkillEvalError
from skill_eval.changes.new_findings import Known
from skill_eval.facts.scan.secrets import masked_name
from skill_eval.skill.discovery import is_skill_folder
from skill_eval.snapshots.evaluations import StoredEvaluation, read_evaluation
from skill_eval.snapshots.stored_json import Record, read_json
from skill_eval.store.files import is_stored, stored_path

LATEST = "latest"

_FILE_NAME = "results.json"


class StoredFinding(NamedTuple):
    code: str
    severity: Severity
    category: str
    title: str
    detail: str
    path: str | None  # relative to the skill, or None for the skill as a whole
    line: int | None
    fix: str | None
    identity: Known | None  # the upstream tool stores none
    paths: dict[str, str]  # of its locations, by their fingerprints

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


class Baseline(NamedTuple):
    version: str | None
    timestamp: str | None
    score: int
    grade: str
    findings: tuple[StoredFinding, ...]
    evaluations: tuple[StoredEvaluation, ...]
    is_upstream: bool
    record: Record  # the whole file, with any keys that this release does not know


def snapshot_path(root: str, version: str) -> str:
    return stored_path(root, "baselines", version, _FILE_NAME)


def saved_baseline(root: str, version: str) -> Baseline | None:
    path = snapshot_path(root, version)
    return read_baseline(path) if is_stored(path) else None


def find_baseline(root: str, version: str | None = None) -> Baseline:
    """One of a skill's own snapshots: the named one, else `latest`, else the newest."""
    versions, version = _versions(root), version and masked_name(version)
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


def _versions(root: str) -> list[str]:
    return _versions_in(stored_path(root, "baselines"))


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
    record = Record(read_json(path), path)
    is_upstream = record.optional("format_version", int) is None
    skill_path = record.optional("skill_path", str) or "."
    score, has_runs = record.get("score", int), bool(record.optional("evaluations", list))
    if not 0 <= score <= 100:
        record.reject("score", "from 0 to 100")
    return Baseline(
        version=record.optional("version", str),
        timestamp=record.optional("timestamp", str),
        score=score,
        grade=record.get("grade", str),
        findings=tuple(
            _read_finding(each, skill_path, is_upstream) for each in _finding_records(record)
        ),
        evaluations=tuple(map(read_evaluation, record.children("evaluations") if has_runs else ())),
        is_upstream=is_upstream,
        record=record,
    )


def _finding_records(record: Record) -> list[Record]:
    """A report of `--since` has a finding that has spread twice, and whole only as a known one."""
    findings = record.children("findings")
    if not record.optional("known_findings", list):
        return findings
    every = (*findings, *record.children("known_findings"))
    return list({each.get("fingerprint", str): each for each in every}.values())


def _read_finding(record: Record, skill_path: str, is_upstream: bool) -> StoredFinding:
    if (level := record.get("severity", str)) not in Severity.__members__:
        record.reject("severity", "CRITICAL, WARNING or INFO")
    severity, file_path = Severity(level), record.optional("file_path", str)
    places = [] if is_upstream else record.children("locations")
    paths = {place.get("fingerprint", str): place.get("path", str) for place in places}
    mark = None if is_upstream else record.get("fingerprint", str)
    return StoredFinding(
        code=record.get("code", str),
        severity=severity,
        category=record.optional("category", str) or "",
        title=record.optional("title", str) or "",
        detail=record.optional("detail", str) or "",
        path=_relative(file_path, skill_path) if file_path else None,
        line=record.optional("line_number", int),
        fix=record.optional("fix", str),
        identity=None if mark is None else Known(mark, severity, frozenset(paths)),
        paths=paths,
    )


def _relative(file_path: str, skill_path: str) -> str | None:
    """A path inside the skill, from one that another machine or system may have written."""
    file, skill = (posixpath.normpath(path.replace("\\", "/")) for path in (file_path, skill_path))
    # The two can differ above the skill's own folder, as /tmp and /private/tmp do on macOS.
    for folder in (skill, posixpath.basename(skill)):
        _, found, inner = f"/{file}/".partition(f"/{folder}/")
        if found:
            return inner.rstrip("/") or None
    return file
