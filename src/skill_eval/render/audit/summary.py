"""A whole run, summed up once so that every format gives the same verdict."""

from collections import Counter
from collections.abc import Iterator, Sequence
from importlib.metadata import version

from skill_eval.audit.results.findings import Finding, Severity
from skill_eval.audit.results.result import AuditResult, policy_notes
from skill_eval.base.wording import plural
from skill_eval.render.audit.approvals import Approvals
from skill_eval.render.audit.text import RunInfo
from skill_eval.render.audit.wording import (
    counted,
    excluded_line,
    left_out,
    left_out_total,
    severity_counts,
    silenced_notes,
    stopped_counts,
    tally,
)

VERSION = version("skill-eval")  # the top package is above this layer, so is not imported


class Report:
    def __init__(self, results: Sequence[AuditResult], info: RunInfo) -> None:
        self.options = info.options
        self.results = sorted(results, key=self._worst_first)
        self.notes = [*info.notes, *excluded_line(len(info.excluded)).splitlines()]
        self.notes += silenced_notes(info.silenced)
        self.notes += policy_notes(path for result in results for path in result.policies)
        self.approvals = Approvals(results)
        self.errors = [str(error) for error in info.errors]
        self.counts = Counter(f.severity for result in results for f in result.findings)
        # Each finding about the collection, with the first skill that it involves.
        self.shared: dict[Finding, AuditResult] = {}
        for result in results:
            for finding in result.collection_findings:
                self.shared.setdefault(finding, result)
        self.collection_failed = self.options.fail_on_collection and bool(self.shared)
        self.failed_skills = sum(map(self.fails, results))
        self.failed = bool(self.failed_skills or self.collection_failed or self.errors)

    def _worst_first(self, result: AuditResult) -> tuple[int, int, str]:
        return -result.exit_code(self.options.fail_on_warning), result.score, result.skill_path

    def fails(self, result: AuditResult) -> bool:
        return result.exit_code(self.options.fail_on_warning) != 0

    def why_failed(self, result: AuditResult) -> str:
        """Empty for a skill that passes the gate."""
        reasons = []
        if critical := result.count(Severity.CRITICAL):
            reasons.append(
                plural(critical, "critical finding") + " to review" * (result.verdict == "review")
            )
        if result.review_error:
            reasons.append("the model's review failed")
        return "; ".join([*reasons, *self.options.settings_failed(result)])

    @property
    def headline(self) -> str:
        return ", ".join(self._outcomes())

    def _outcomes(self) -> Iterator[str]:
        skills = tally(len(self.results), sum(each.kind == "plugin" for each in self.results))
        if self.failed_skills:
            stopped = stopped_counts(result.verdict for result in self.results)
            yield f"{self.failed_skills:,} of {skills} failed{stopped}"
        else:
            yield f"{skills} passed" if self.results else "no skills to audit"
        if self.collection_failed:
            yield f"{plural(len(self.shared), 'finding')} about the collection"
        if self.errors:
            yield plural(len(self.errors), "error")

    @property
    def totals(self) -> str:
        unseen = {
            "already known": sum(len(result.known) for result in self.results),
            "suppressed": sum(len(result.suppressed) for result in self.results),
        }
        unread = left_out_total(sum(len(left_out(result.coverage)) for result in self.results))
        return "; ".join([severity_counts(self.counts), *counted(unseen), *unread])
