"""`evals/history.json`: a skill's score at every snapshot and regression check."""

from typing import Literal

from skill_eval.audit.results import AuditResult, Severity
from skill_eval.history.records import FORMAT_VERSION, read_json, records_in
from skill_eval.skill.store import is_stored, stored_path, write_json

Outcome = Literal["baseline", "passed", "failed"]


class ScoreLog:
    """Opening it checks it, so open it before writing anything, and under the skill's lock."""

    def __init__(self, root: str) -> None:
        self._path = stored_path(root, "history.json")
        stored = read_json(self._path) if is_stored(self._path) else []
        self._entries = [record.data for record in records_in(stored, self._path)]

    def append(self, result: AuditResult, version: str, timestamp: str, outcome: Outcome) -> None:
        # The file stays a bare array for the tools that read it, so each entry has the version.
        self._entries.append(
            {
                "format_version": FORMAT_VERSION,
                "version": version,
                "timestamp": timestamp,
                "score": result.score,
                "grade": result.grade,
                "finding_count": len(result.findings),
                **{severity.lower(): result.count(severity) for severity in Severity},
                "regression_result": outcome,
            }
        )
        write_json(self._path, self._entries)
