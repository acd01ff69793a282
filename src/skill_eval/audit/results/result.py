"""The audit of one skill, with its score and verdict."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from skill_eval.audit.results.findings import (
    Capability,
    Finding,
    Severity,
    Verdict,
    masked_path,
)
from skill_eval.audit.results.review import Review

if TYPE_CHECKING:  # which only a comparison needs
    from skill_eval.audit.results.change import Change

FORMAT_VERSION = 1


PENALTY = {Severity.CRITICAL: 25, Severity.WARNING: 10, Severity.INFO: 2}


def _score(findings: Iterable[Finding]) -> int:
    return max(0, 100 - sum(PENALTY[finding.severity] for finding in findings))


def policy_notes(paths: Iterable[str]) -> list[str]:
    """A sentence for each file whose policy is in force."""
    return [f"Policy in force: {masked_path(path)}" for path in dict.fromkeys(paths)]


def grade_for(score: float) -> str:
    """Of a score out of 100."""
    return "FDCBA"[min(max(int(score // 10) - 5, 0), 4)]


@dataclass(frozen=True)
class Coverage:
    """What the audit did and did not look at, by path."""

    read: tuple[str, ...] = ()
    text_only: tuple[str, ...] = ()  # scripts in a language that only the text rules cover
    binary: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()
    unreadable: Mapping[str, str] = field(default_factory=dict)  # with the reason
    unreached: tuple[str, ...] = ()  # read only because they changed, or were named


@dataclass(frozen=True)
class AuditResult:
    """The audit of one skill, or of a plugin's own files."""

    skill_name: str
    skill_path: str
    findings: tuple[Finding, ...]
    description: str = ""
    tokens: int = 0  # an estimate, for SKILL.md
    suppressed: tuple[Finding, ...] = ()
    excused: tuple[Finding, ...] = ()  # only mentioned; each location's label says why
    collection_findings: tuple[Finding, ...] = ()
    excluded_findings: tuple[Finding, ...] = ()  # of other skills, on a run's first result
    capabilities: Mapping[str, tuple[Capability, ...]] = field(default_factory=dict)
    coverage: Coverage = field(default_factory=Coverage)
    is_skill: bool = True  # False when the path held nothing to audit
    min_score: int = 0
    target: str | None = None
    untrusted: bool = False
    config_path: str | None = None
    policies: tuple[str, ...] = ()  # the files whose policy is in force
    source: str | None = None  # the archive or repository, if it was fetched
    commit: str | None = None
    change: "Change | None" = None  # with `since`, when `findings` holds only the new ones
    known: tuple[Finding, ...] = ()  # and these were there already
    kind: str = "skill"  # or "plugin"
    plugin_name: str | None = None  # of the plugin that ships a skill
    manifest: str = ""  # the file that stands for the whole, from `skill_path`
    plugin_results: tuple["AuditResult", ...] = ()  # from `audit()`: all that came with a skill
    review: Review | None = None  # if a model was asked for one

    @property
    def review_error(self) -> str | None:
        return self.review.error if self.review else None

    @property
    def plugin(self) -> "AuditResult | None":
        """The audit of the skill's plugin, if `audit()` made one."""
        return next(iter(self.plugin_results), None)

    def count(self, severity: Severity) -> int:
        return sum(finding.severity is severity for finding in self.findings)

    @property
    def silenced(self) -> list[Finding]:
        """The CRITICAL findings that were hidden or lowered, which every report has to name."""
        hidden = [each for each in self.suppressed if each.severity is Severity.CRITICAL]
        return hidden + [each for each in (*self.findings, *self.known) if each.lowered_from]

    def silenced_dict(self) -> dict[str, Any]:
        """For the JSON of a command that gives only a summary of the audit."""
        return {"silenced_findings": [finding.to_dict() for finding in self.silenced]}

    @property
    def score(self) -> int:
        # A known finding that has spread is in both lists, and still costs once.
        every = {(each.code, each.subject): each for each in (*self.known, *self.findings)}
        return _score(every.values()) if self.is_skill else 0

    @property
    def is_below_minimum(self) -> bool:
        """Known findings count only once a change adds more than advice."""
        is_worse = any(finding.severity is not Severity.INFO for finding in self.findings)
        return (self.score if is_worse else _score(self.findings)) < self.min_score

    @property
    def grade(self) -> str:
        return grade_for(self.score)

    @property
    def passed(self) -> bool:
        return self.verdict == "pass"

    @property
    def _with_plugins(self) -> list[Finding]:
        return [finding for each in (self, *self.plugin_results) for finding in each.findings]

    @property
    def verdict(self) -> Verdict:
        verdicts = {finding.verdict for finding in self._with_plugins}
        verdicts.add("review" if self.review_error else "pass")
        return "block" if "block" in verdicts else "review" if "review" in verdicts else "pass"

    @property
    def approvals(self) -> list[str]:
        """What would make it pass. Nobody is invited to trust the hosts of a blocked skill."""
        waiting = self._with_plugins if self.verdict == "review" else ()
        return sorted(
            {entry for each in waiting if each.verdict == "review" for entry in each.approvals}
        )

    def exit_code(self, fail_on_warning: bool = False) -> int:
        if not self.passed:
            return 2
        has_warning = fail_on_warning and self.count(Severity.WARNING) > 0
        others = (each.exit_code(fail_on_warning) for each in self.plugin_results)
        return int(has_warning or self.is_below_minimum or any(others))

    def to_dict(self) -> dict[str, Any]:
        """The object that `--format json` prints."""
        categories = [finding.category for finding in self.findings]
        return {
            "format_version": FORMAT_VERSION,
            "skill_name": self.skill_name,
            "skill_path": masked_path(self.skill_path),
            "kind": self.kind,
            "plugin": self.plugin_name,
            "score": self.score,
            "grade": self.grade,
            "passed": self.passed,
            "verdict": self.verdict,
            "summary": {
                **{severity.lower(): self.count(severity) for severity in Severity},
                "total": len(self.findings),
            },
            "findings": [finding.to_dict() for finding in self.findings],
            "excused_findings": [finding.to_dict() for finding in self.excused],
            "collection_findings": [finding.to_dict() for finding in self.collection_findings],
            "excluded_findings": [finding.to_dict() for finding in self.excluded_findings],
            "known_findings": [finding.to_dict() for finding in self.known],
            "change": self.change.to_dict() if self.change else None,
            "review": self.review.to_dict() if self.review else None,
            "capabilities": {
                kind: [entry.to_dict() for entry in entries]
                for kind, entries in self.capabilities.items()
            },
            "coverage": {
                "read": list(self.coverage.read),
                "text_only": list(self.coverage.text_only),
                "binary": list(self.coverage.binary),
                "left_out": list(self.coverage.left_out),
                "unreadable": [
                    {"path": path, "reason": reason}
                    for path, reason in self.coverage.unreadable.items()
                ],
                "suppressed": [finding.to_dict() for finding in self.suppressed],
            },
            "metadata": {
                "structure_findings": categories.count("STRUCTURE") + categories.count("QUALITY"),
                "security_findings": categories.count("SECURITY"),
                "permission_findings": categories.count("PERMISSION"),
                "suppressed_findings": len(self.suppressed),
                "description": self.description,
                "tokens": self.tokens,
                "target": self.target,
                "untrusted": self.untrusted,
                "config": masked_path(self.config_path),
                **({"policies": [*map(masked_path, self.policies)]} if self.policies else {}),
                "source": masked_path(self.source),
                "commit": self.commit,
            },
        }
