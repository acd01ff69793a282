"""Save a skill's audit as a baseline for later regression checks."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from skill_eval.audit.results.findings import Finding
from skill_eval.audit.results.result import AuditResult
from skill_eval.audit.run import AuditRun
from skill_eval.base import yamlio
from skill_eval.base.errors import SkillEvalError
from skill_eval.base.local_paths import is_windows_device
from skill_eval.facts.scan.secrets import mask_secrets, masked_name
from skill_eval.skill.folder import Skill
from skill_eval.snapshots.baselines import LATEST, Baseline, saved_baseline, snapshot_path
from skill_eval.snapshots.evaluations import (
    StoredEvaluation,
    latest_evaluations,
    newest_of_each_kind,
)
from skill_eval.snapshots.score_history import ScoreLog
from skill_eval.snapshots.selection import audited, carrying_on
from skill_eval.snapshots.stored_json import FORMAT_VERSION
from skill_eval.store.files import dated_label, timestamp, write_together
from skill_eval.store.lock import locked

# A label names a folder that is committed, so it must be one name that every system can check out.
_LABEL = re.compile(r'(?![. ])[^/\\:*?"<>|]{1,60}(?<![. ])')
_LABEL_RULE = (
    'up to 60 characters, none of / \\ : * ? " < > |, no dot or space at either end, '
    "and no device name such as NUL"
)
_COUNTS = ("structure_findings", "security_findings", "permission_findings", "suppressed_findings")
_FINDING_KEYS = ("code", "severity", "category", "title", "detail", "fix", "subject", "fingerprint")


class Snapshot(NamedTuple):
    """An audit that has been saved."""

    result: AuditResult
    version: str
    timestamp: str
    path: str
    replaced: bool  # an earlier snapshot of the same version
    evaluations: Sequence[StoredEvaluation]
    notes: Sequence[str]

    @property
    def exit_code(self) -> int:
        return 0  # whatever the findings

    def to_dict(self) -> dict[str, Any]:
        return {
            "format_version": FORMAT_VERSION,
            "skill_name": self.result.skill_name,
            "skill_path": self.result.skill_path,
            "version": self.version,
            "timestamp": self.timestamp,
            "score": self.result.score,
            "grade": self.result.grade,
            "finding_count": len(self.result.findings),
            **self.result.silenced_dict(),
            "path": self.path,
            "replaced": self.replaced,
            "evaluations": [each.to_dict() for each in self.evaluations],
        }


def take_snapshots(
    run: AuditRun, version: str | None = None, runs_dir: str | None = None
) -> Iterator[Snapshot]:
    """Audit and save each skill. What goes wrong with one joins the run's errors."""
    version = version and masked_name(version)
    if version is not None and not _is_label(version):
        raise SkillEvalError(f"--version `{version}` cannot name a folder. Use {_LABEL_RULE}.")
    dated = dated_label()
    for job, result in audited(run):
        with carrying_on(run, job):
            label = version or _declared_label(job.root) or dated
            evaluations = newest_of_each_kind(latest_evaluations(job, runs_dir))
            snapshot = save_snapshot(job.root, result, label, evaluations)
            run.notes += snapshot.notes
            yield snapshot


def _is_label(text: str) -> bool:
    is_name = text.isprintable() and _LABEL.fullmatch(text) is not None
    return is_name and not is_windows_device(text)


def _declared_label(root: str) -> str | None:
    version = declared_version(root)
    if version and not _is_label(version):
        raise SkillEvalError(
            f"{root}: `metadata.version` ({version[:80]}) cannot name a folder. "
            f"Give --version, with {_LABEL_RULE}."
        )
    return version


def declared_version(root: str) -> str | None:
    """The frontmatter's `metadata.version`, as written."""
    metadata = Skill(root).frontmatter.value("metadata")
    if metadata and metadata.kind == "string":  # some skills hold a JSON object in a string
        try:
            metadata = yamlio.parse(metadata.text)
        except yamlio.YamlError:
            return None
    version = metadata.get("version") if metadata else None
    if version is None or version.kind == "null":
        return None
    return mask_secrets(version.text.strip()) or None


def save_snapshot(
    root: str, result: AuditResult, version: str, evaluations: Sequence[StoredEvaluation] = ()
) -> Snapshot:
    with locked(root):
        # All three are read before any is written, so that one bad file leaves all as they were.
        earlier = saved_baseline(root, version)
        saved_baseline(root, LATEST)
        log = ScoreLog(root)

        now = timestamp()
        measured = {"evaluations": [each.to_dict() for each in evaluations]}
        content = _keeping_unknown_keys(earlier, _content(result, version, now) | measured)
        files: dict[str, object] = {log.path: log.extended(result, version, now, "baseline")}
        # `latest` moves last, so that not even a kill leaves it ahead of the others.
        write_together(files | {snapshot_path(root, name): content for name in (version, LATEST)})
    path = snapshot_path(root, version)
    return Snapshot(result, version, now, path, earlier is not None, evaluations, log.notes)


def _keeping_unknown_keys(earlier: Baseline | None, content: dict[str, Any]) -> dict[str, Any]:
    if earlier is None:
        return content
    unknown = {key: value for key, value in earlier.stored.items() if key not in content}
    metadata = {**earlier.metadata, **content["metadata"]}
    return {**content, "metadata": metadata, **unknown}


def _content(result: AuditResult, version: str, now: str) -> dict[str, Any]:
    metadata = result.to_dict()["metadata"]
    return {
        "format_version": FORMAT_VERSION,
        "skill_name": result.skill_name,
        "skill_path": ".",
        "version": version,
        "timestamp": now,
        "score": result.score,
        "grade": result.grade,
        "finding_codes": [finding.code for finding in result.findings],
        "findings": [_stored(finding) for finding in result.findings],
        "metadata": {key: metadata[key] for key in _COUNTS},
    }


def _stored(finding: Finding) -> dict[str, Any]:
    """A subset of the audit's JSON, without its excerpts and absolute path."""
    full = finding.to_dict()
    return {
        **{key: full[key] for key in _FINDING_KEYS},
        "file_path": finding.locations[0].path if finding.locations else None,
        "line_number": finding.line_number,
        "locations": [
            {"path": place["path"], "fingerprint": place["fingerprint"]}
            for place in full["locations"]
        ],
    }
