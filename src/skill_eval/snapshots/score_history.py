"""`evals/history.json`: a skill's score at every snapshot and regression check."""

import os
from typing import Any, Literal

from pydantic import RootModel

from skill_eval.audit.results.findings import Severity
from skill_eval.audit.results.result import AuditResult
from skill_eval.skill.json_file import read_json
from skill_eval.snapshots.stored_json import FORMAT_VERSION, Stored, read_as
from skill_eval.store.files import is_stored, stored_path
from skill_eval.store.guard import free_place, moved_note

Event = Literal["baseline", "passed", "failed"]


class ScoreLog:
    """Opening it checks it, so open it before writing anything, and under the skill's lock."""

    def __init__(self, root: str) -> None:
        usual = stored_path(root, "history.json")
        self.path = stored_path(root, os.path.basename(free_place(usual, _may_be_log)))
        self.notes = [] if self.path == usual else [moved_note(usual, self.path)]
        stored = read_json(self.path) if is_stored(self.path) else []
        self._entries = [
            each.stored for each in read_as(RootModel[list[Stored]], stored, self.path).root
        ]

    def extended(
        self, result: AuditResult, version: str, timestamp: str, event: Event
    ) -> list[dict[str, Any]]:
        # The file stays a bare array for the tools that read it, so each entry has the version.
        return [
            *self._entries,
            {
                "format_version": FORMAT_VERSION,
                "version": version,
                "timestamp": timestamp,
                "score": result.score,
                "grade": result.grade,
                "finding_count": len(result.findings),
                **{severity.lower(): result.count(severity) for severity in Severity},
                "regression_result": event,
            },
        ]


def _may_be_log(path: str) -> bool:
    """False for sound JSON of another shape, as skill-creator keeps. Damage is an error instead."""
    stored = read_json(path) if is_stored(path) else None
    if isinstance(stored, dict):
        return not stored or "format_version" in stored
    if not stored or not isinstance(stored, list):
        return True
    marks = {"format_version", "regression_result"}
    return any(isinstance(entry, dict) and marks & entry.keys() for entry in stored)
