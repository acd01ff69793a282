"""Audit a skill as it would be after some repairs, without writing them."""

from collections.abc import Iterator, Mapping

from skill_eval.audit.engine import inspect_skill
from skill_eval.audit.fixes.model import FileState
from skill_eval.audit.results.findings import SECURITY_CATEGORIES, Severity
from skill_eval.audit.rule import Hit, Rule
from skill_eval.audit.rulings import Rulings
from skill_eval.audit.run import Job
from skill_eval.skill.folder import Skill, Unread


class _RepairedSkill(Skill):
    """A skill whose repaired files are read from memory, still under their old names and modes."""

    def __init__(self, job: Job, repaired: Mapping[str, FileState]) -> None:
        super().__init__(job.root, skip=job.options.skips, ignored=job.options.uncommitted)
        self._repaired = repaired

    def read_bytes(self, path: str, most: int) -> bytes | Unread:
        if path in self._repaired:
            return self._repaired[path].data[:most]
        return super().read_bytes(path, most)


class Preview:
    """Gives hits rather than findings, whose text is masked and whose offsets are gone."""

    def __init__(self, job: Job, repaired: Mapping[str, FileState]) -> None:
        skill = _RepairedSkill(job, dict(repaired))
        self.inspection = inspect_skill(skill, job.config, job.options)
        self._job = job
        self._repaired = dict(repaired)
        self._rulings = Rulings(job.root, job.config, job.options)

    def after(self, path: str, file: FileState) -> "Preview":
        """The preview with one more repair."""
        return Preview(self._job, {**self._repaired, path: file})

    def shown(self, rule: Rule) -> Iterator[Hit]:
        """The hits that the audit reports, after the flags, the config and suppressions."""
        select, target = self._job.options.select, self.inspection.target
        if rule.is_selected(select) and not (target and rule.name in target.tolerates):
            for hit in self._hits(rule):
                if not self._rulings.rule_on(rule, hit, hit.severity or rule.severity).hidden_by:
                    yield hit

    def security_hits(self) -> Iterator[Hit]:
        """All of them, each with a severity: hiding a finding does not make it safe to touch."""
        for rule in self._job.config.rules:
            for hit in self._hits(rule) if rule.category in SECURITY_CATEGORIES else ():
                severity = hit.severity or rule.severity
                if self._rulings.rule_on(rule, hit, severity).severity is Severity.CRITICAL:
                    severity = Severity.CRITICAL
                yield hit._replace(severity=severity)

    def _hits(self, rule: Rule) -> list[Hit]:
        hits = rule.check(self.inspection) if rule.check else ()
        return [hit for hit in hits if hit.context != "mention"]
