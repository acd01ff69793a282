"""Work out every repair to one skill, in memory."""

import logging
import os
import stat
from collections.abc import Callable, Iterator
from typing import NamedTuple

from skill_eval.audit.fixes import encoding, files, frontmatter
from skill_eval.audit.fixes.guards import SecurityGuard, link_objection
from skill_eval.audit.fixes.model import FileState, Fixable, Fixer
from skill_eval.audit.fixes.preview import Preview
from skill_eval.audit.results.result import AuditResult
from skill_eval.audit.rule import Hit
from skill_eval.audit.run import AuditRun, Job
from skill_eval.facts.scan.secrets import Masker

# In the order in which they are tried on a file: its bytes, its text, then its mode and name.
FIXERS: dict[str, Fixer] = {
    "STR-024": encoding.remove_bom,
    "STR-025": encoding.resave_manifest,
    "STR-043": encoding.resave_script,
    "STR-026": frontmatter.remove_leading_space,
    "STR-021": frontmatter.mend_values,
    "STR-022": frontmatter.mend_values,
    "STR-023": frontmatter.mend_values,
    "STR-029": frontmatter.rename_key,
    "STR-028": frontmatter.correct_type,
    "STR-033": files.correct_reference,
    "STR-017": files.add_shebang,
    "STR-035": files.make_executable,
    "STR-027": files.rename_manifest,
}


class Note(NamedTuple):
    path: str
    codes: tuple[str, ...]
    text: str


class FileChange(NamedTuple):
    before: FileState
    after: FileState
    repairs: tuple[Note, ...]


class FixPlan(NamedTuple):
    """Nothing here is masked: pass whatever is shown through `mask`."""

    job: Job
    changes: list[FileChange]
    withheld: list[Note]  # repairs that are left to the author, with the reason
    mask: Callable[[str], str]


class _Task(NamedTuple):
    fixer: Fixer
    path: str
    subject: str


def plan_fixes(run: AuditRun, on_error: Callable[[str], None]) -> Iterator[FixPlan]:
    """A plan for each skill that has a fixable finding."""
    jobs = {job.shown_as: job for job in run.jobs}
    for result in run.results():
        if result.kind != "skill" or not any(each.code in FIXERS for each in result.findings):
            continue
        try:
            plan = _Planner(jobs[result.skill_path], result).plan()
        except Exception as error:  # a failed security rule, say: it must cost only this skill
            logging.getLogger("skill_eval").debug("planning fixes failed", exc_info=True)
            reason = f"checking it failed with {type(error).__name__}. Run with --debug for details"
            on_error(f"{result.skill_path} cannot be fixed: {reason}")
        else:
            yield plan


class _Planner:
    """One repair can uncover the next, so it audits again after each, until none is left."""

    def __init__(self, job: Job, result: AuditResult) -> None:
        self._job = job
        self._old_findings = {(f.code, f.subject) for f in result.known} - {
            (f.code, f.subject) for f in result.findings
        }
        self._changes: dict[str, FileChange] = {}
        self._done: set[_Task] = set()

    def plan(self) -> FixPlan:
        secrets: set[str] = set()
        while True:
            preview = Preview(self._job, {path: c.after for path, c in self._changes.items()})
            secrets |= preview.inspection.facts.secret_values
            done_before = len(self._done)
            withheld = self._repair_each_file_once(preview)
            if len(self._done) == done_before:
                changes = [self._changes[path] for path in sorted(self._changes)]
                return FixPlan(self._job, changes, withheld, Masker(secrets))

    def _repair_each_file_once(self, preview: Preview) -> list[Note]:
        """Only once, since a repair moves the text that the other hits point to."""
        inspection, guard = preview.inspection, SecurityGuard(preview)
        repaired, withheld = set(), []
        for task, found in self._tasks(preview).items():
            path, codes = task.path, tuple(dict.fromkeys(code for code, _ in found))
            document = inspection.facts.documents.get(path)
            if path in repaired or document is None or not inspection.skill.find(path):
                continue
            if reason := link_objection(self._job, path):
                withheld.append(Note(path, codes, reason))
                continue
            change = self._changes.get(path) or self._unchanged(path)
            problem = Fixable(inspection, [hit for _, hit in found], change.after, document)
            repair = task.fixer(problem)
            if repair is None:
                continue
            if reason := guard.objection(problem, repair):
                withheld.append(Note(path, codes, reason))
                continue
            repairs = (*change.repairs, Note(path, codes, repair.summary))
            self._changes[path] = FileChange(change.before, repair.file, repairs)
            self._done.add(task)
            repaired.add(path)
        return withheld

    def _tasks(self, preview: Preview) -> dict[_Task, list[tuple[str, Hit]]]:
        rules = {rule.code: rule for rule in self._job.config.rules}
        tasks: dict[_Task, list[tuple[str, Hit]]] = {}
        for code, fixer in FIXERS.items():
            for hit in preview.shown(rules[code]):
                # A missing mode is reported where the script is called.
                path = hit.subject if fixer is files.make_executable else hit.path
                task = _Task(fixer, path, hit.subject)
                if task not in self._done and (code, hit.subject) not in self._old_findings:
                    tasks.setdefault(task, []).append((code, hit))
        return tasks

    def _unchanged(self, path: str) -> FileChange:
        with open(os.path.join(self._job.root, path), "rb") as stream:
            file = FileState(path, stream.read(), stat.S_IMODE(os.fstat(stream.fileno()).st_mode))
        return FileChange(file, file, ())
