"""One upload: what its audit found, what has been chosen for its skill, and its runs."""

import asyncio
import os
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, get_args

from skill_eval.audit.options import AuditOptions
from skill_eval.audit.results.findings import Verdict
from skill_eval.audit.results.result import AuditResult
from skill_eval.audit.run import AuditRun
from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.masking import Masks
from skill_eval.evals.options import Setup
from skill_eval.evals.subject import Subject
from skill_eval.evals.suites import NoTestsError, read_cases
from skill_eval.improve.drafting import as_entries
from skill_eval.render.audit.summary import Report
from skill_eval.render.audit.text import RunInfo, TextOptions
from skill_eval.render.backends.terminal import Style
from skill_eval.server.workbench.choices import Choices
from skill_eval.server.workbench.live_run import LiveRun
from skill_eval.server.workbench.shelf import Work
from skill_eval.server.workbench.unpacking import Archive, unpacked
from skill_eval.server.workbench.wording import reworded
from skill_eval.skill.folder import MANIFEST
from skill_eval.skill.sources import Source


@dataclass
class Upload:
    id: str
    folder: Path
    archive: Path  # as it came
    files: list[str]
    name: str
    report: Report  # on every skill and plugin in it
    audit: AuditResult  # of its one skill, or else the worst
    skills: dict[str, Subject]  # by folder. One that another holds, as an example, is left out.
    work: Work
    blocked: str | None = None  # why it is never run
    own_cases: list[dict[str, Any]] = field(default_factory=list)  # to show, so masked
    tests_problem: str | None = None
    drafting_error: str | None = None
    run: LiveRun | None = None
    job: asyncio.Task[Any] | None = None  # drafting or a run, until it ends
    stop: asyncio.Event = field(default_factory=asyncio.Event)  # for the job
    expiry: asyncio.TimerHandle | None = None

    @classmethod
    def open(
        cls, upload_id: str, folder: Path, archive: Archive, picked: str | None, setup: Setup
    ) -> "Upload":
        """Unpack it under an empty folder, and audit it. No model is called."""
        path = archive.save_in(folder)
        source = unpacked(path, folder / "files")
        root = source.root or source.path
        files = [p.relative_to(root).as_posix() for p in root.rglob("*") if not p.is_dir()]
        if picked:
            source = _narrowed(source, source.path / picked)
        report, audits = _audited(source, bool(picked))
        skills = {
            Path(inner).relative_to(source.path).as_posix(): Subject(
                inner, _narrowed(source, inner)
            )
            for inner in audits
            if not any(inner.startswith(outer + os.sep) for outer in audits)
        }
        only = next(iter(skills.values())) if len(skills) == 1 else None
        audit = audits[only.root] if only else report.results[0]
        name = audit.skill_name if only else source.label
        work = Work(name=name, picked=picked, choices=Choices())
        upload = cls(upload_id, folder, path, sorted(files), name, report, audit, skills, work)
        upload._read_skill(setup)
        return upload

    def _read_skill(self, setup: Setup) -> None:
        if len(self.skills) != 1:
            several = f"holds {len(self.skills)} skills. Pick one to optimise"
            self.blocked = f"This upload {several if self.skills else 'has no skill to optimise'}."
            return
        try:
            self.subject.admit(setup)
        except SkillEvalError as error:
            self.blocked = self.reworded(str(error))
        try:
            self.own_cases = Masks()(as_entries(read_cases(self.subject.root).cases))
        except NoTestsError:
            pass
        except SkillEvalError as error:
            self.tests_problem = self.reworded(str(error))
        self.work = replace(self.work, choices=Choices(own_tests=bool(self.own_cases)))

    @property
    def subject(self) -> Subject:
        """Of an upload that holds one skill."""
        (subject,) = self.skills.values()
        return subject

    @property
    def choices(self) -> Choices:
        return self.work.choices

    def reworded(self, message: str, key: str | None = None) -> str:
        """Without the server's paths, flags and keys."""
        for folder in (self.folder / "files" / "upload", self.folder / "files"):
            message = message.replace(os.path.join(folder, ""), "")
        return reworded(message, key)

    @property
    def status(self) -> str:
        state = self.run.state if self.run else "ready"
        return "drafting" if self.job and not self.job.done() and state != "running" else state

    def to_dict(self) -> dict[str, Any]:
        unstarted = {**dict.fromkeys(("progress", "baseline", "result", "error")), "rounds": ()}
        return {
            "session_id": self.id,
            "skill_name": self.name,
            "files": self.files,
            "audit": self.audit.to_dict(),
            "verdict": max(
                (each.verdict for each in self.report.results), key=get_args(Verdict).index
            ),
            "audits": [each.to_dict() for each in self.report.results],
            "skills": list(self.skills),
            "blocked": self.blocked,
            "own_cases": len(self.own_cases),
            **self.choices.to_dict(),
            "drafting_error": self.drafting_error,
            **(self.run.to_dict() if self.run else unstarted),
            "status": self.status,
        }


def _narrowed(source: Source, folder: str | Path) -> Source:
    return source._replace(path=Path(folder), label=Path(folder).name)


def _audited(source: Source, is_picked: bool) -> tuple[Report, dict[str, AuditResult]]:
    """As `audit` reports on it, and the result of each skill by its folder."""
    run = AuditRun(AuditOptions(untrusted=True, skills_only=is_picked))
    run.add(source)
    run.settle()
    if not run.jobs:
        raise SkillEvalError(
            f"The upload has no {MANIFEST}, and is no plugin. Send the folder of a skill or plugin."
        )
    results = list(run.results())
    notes = [*run.passed_over, *run.plugin_notes]
    report = Report(results, RunInfo(False, (), notes, TextOptions(Style(False)), run.errors))
    pairs = zip(run.jobs, results, strict=True)
    return report, {job.root: result for job, result in pairs if not job.is_plugin}
