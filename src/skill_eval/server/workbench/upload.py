"""One uploaded skill: what its audit found, what has been chosen for it, and its runs."""

import asyncio
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from skill_eval.audit.options import AuditOptions
from skill_eval.audit.results.result import AuditResult
from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.masking import Masks
from skill_eval.evals.options import Setup
from skill_eval.evals.subject import Subject
from skill_eval.evals.suites import NoTestsError, read_cases
from skill_eval.improve.drafting import as_entries
from skill_eval.server.workbench.choices import Choices
from skill_eval.server.workbench.live_run import KeptResult, LiveRun
from skill_eval.server.workbench.unpacking import Files, place
from skill_eval.server.workbench.wording import reworded


@dataclass
class Upload:
    id: str
    folder: Path
    subject: Subject
    files: list[str]
    audit: AuditResult
    blocked: str | None = None  # why it is never run
    own_cases: list[dict[str, Any]] = field(default_factory=list)  # to show, so masked
    tests_problem: str | None = None
    choices: Choices = field(default_factory=Choices)
    run: LiveRun | None = None
    earlier: list[KeptResult] = field(default_factory=list)  # those with a download, newest first
    job: asyncio.Task[Any] | None = None  # drafting or a run, until it ends
    expiry: asyncio.TimerHandle | None = None

    @classmethod
    def open(cls, name: str, folder: Path, files: Files, setup: Setup) -> "Upload":
        """Write the files under an empty folder, and audit them. No model is called."""
        subject = place(files, folder / "files")
        audit = subject.audit(AuditOptions(untrusted=True))
        upload = cls(name, folder, subject, sorted(path for path, _ in files), audit)
        try:
            subject.admit(setup)
        except SkillEvalError as error:
            upload.blocked = upload.reworded(str(error))
        try:
            upload.own_cases = Masks()(as_entries(read_cases(subject.root).cases))
        except NoTestsError:
            pass
        except SkillEvalError as error:
            upload.tests_problem = upload.reworded(str(error))
        upload.choices = Choices(own_tests=bool(upload.own_cases))
        return upload

    def reworded(self, message: str, key: str | None = None) -> str:
        """Without the server's paths, flags and keys."""
        parent = os.path.join(os.path.dirname(self.subject.root), "")
        return reworded(message.replace(parent, ""), key)

    @property
    def status(self) -> str:
        state = self.run.state if self.run else "ready"
        return "drafting" if self.job and not self.job.done() and state != "running" else state

    def to_dict(self) -> dict[str, Any]:
        unstarted = {**dict.fromkeys(("progress", "baseline", "result", "error")), "rounds": ()}
        return {
            "session_id": self.id,
            "skill_name": self.audit.skill_name,
            "files": self.files,
            "audit": self.audit.to_dict(),
            "blocked": self.blocked,
            "own_cases": len(self.own_cases),
            **self.choices.to_dict(),
            **(self.run.to_dict() if self.run else unstarted),
            "status": self.status,
        }
