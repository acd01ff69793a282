"""What an audit returns."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from skill_eval.audit.results.change import Change

FORMAT_VERSION = 1

Verdict = Literal["pass", "review", "block"]


class Severity(StrEnum):
    CRITICAL = "CRITICAL"
    WARNING = "WARNING"
    INFO = "INFO"


PENALTY = {Severity.CRITICAL: 25, Severity.WARNING: 10, Severity.INFO: 2}
CATEGORIES = ("STRUCTURE", "SECURITY", "PERMISSION", "QUALITY")
SECURITY_CATEGORIES = ("SECURITY", "PERMISSION")


def digest(*parts: object) -> str:
    import hashlib  # loads OpenSSL, which a text report does not need

    return hashlib.sha256("\0".join(map(str, parts)).encode()).hexdigest()[:16]


def _shown(path: str | None) -> str | None:
    """A result's own fields keep the real path, which a program may want to open."""
    from skill_eval.facts.scan.secrets import masked_name

    return path and masked_name(path)


@dataclass(frozen=True)
class Location:
    """A place in a skill. Lines and columns count from 1, and are None for a whole file."""

    path: str  # relative to the skill, with forward slashes
    line: int | None = None
    column: int | None = None
    end_line: int | None = None
    end_column: int | None = None
    context: str | None = None
    excerpt: str | None = None  # the source line with secrets masked, or the part of a long one
    excerpt_column: int = 1  # the column at which the excerpt starts
    label: str | None = None
    secret_mark: str = ""  # tells apart two secrets that are masked alike
    inflow: tuple[str, ...] = ()  # the kind and subject of each source that flows here
    occurrence: int = 1  # among the finding's locations that are otherwise the same

    @property
    def identity(self) -> tuple[str, ...]:
        """Its file, the words on its line and what flows there, but not the line's number."""
        words = " ".join((self.excerpt or "").split())
        return self.path, words, *filter(None, (self.secret_mark, *sorted(self.inflow)))

    def to_dict(self) -> dict[str, Any]:
        return {
            "path": self.path,
            "line": self.line,
            "column": self.column,
            "end_line": self.end_line,
            "end_column": self.end_column,
            "context": self.context,
            "excerpt": self.excerpt,
            "label": self.label,
        }


@dataclass(frozen=True)
class Finding:
    """One rule on one subject, with every place where it applies."""

    code: str
    rule: str
    severity: Severity
    category: str
    subject: str
    title: str
    detail: str
    fix: str | None
    file_path: str | None  # of the first location, absolute
    locations: tuple[Location, ...] = ()
    sources: tuple[Location, ...] = ()  # for a flow, where the data comes from
    why: str = ""  # the rule's own reason, which `detail` repeats unless it has more to say
    owasp: str | None = None
    suppressed_by: str | None = None
    lowered_from: Severity | None = None  # set if the config lowered a CRITICAL security finding
    related_skills: tuple[str, ...] = ()  # for a finding about a collection
    needs_review: bool = False  # as a CRITICAL, it asks a person to decide, and accuses nobody
    approvals: tuple[str, ...] = ()  # the entries for `approved_downloads` that would settle it

    @property
    def verdict(self) -> Verdict:
        """What this finding alone would make of a skill."""
        if self.severity is not Severity.CRITICAL:
            return "pass"
        return "review" if self.needs_review else "block"

    @property
    def line_number(self) -> int | None:
        return self.locations[0].line if self.locations else None

    @property
    def fingerprint(self) -> str:
        """The finding's identity within its skill, whatever its lines or the skill's path."""
        return digest(self.code, self.subject)

    @property
    def location_fingerprints(self) -> tuple[str, ...]:
        """One for each location, which stays the same when other locations are left out."""
        return tuple(
            digest(self.code, self.subject, *place.identity, place.occurrence)
            for place in self.locations
        )

    def to_dict(self) -> dict[str, Any]:
        places = zip(self.locations, self.location_fingerprints, strict=True)
        return {
            "code": self.code,
            "severity": self.severity.value,
            "category": self.category,
            "title": self.title,
            "detail": self.detail,
            "file_path": _shown(self.file_path),
            "line_number": self.line_number,
            "fix": self.fix,
            "rule": self.rule,
            "subject": self.subject,
            "owasp": self.owasp,
            "fingerprint": self.fingerprint,
            "locations": [{**place.to_dict(), "fingerprint": mark} for place, mark in places],
            "sources": [location.to_dict() for location in self.sources],
            "suppressed_by": self.suppressed_by,
            "lowered_from": self.lowered_from and self.lowered_from.value,
            "verdict": self.verdict,
            "approvals": list(self.approvals),
            "related_skills": list(map(_shown, self.related_skills)),
        }


def _score(findings: Iterable[Finding]) -> int:
    return max(0, 100 - sum(PENALTY[finding.severity] for finding in findings))


def grade_for(score: float) -> str:
    """Of a score out of 100."""
    return "FDCBA"[min(max(int(score // 10) - 5, 0), 4)]


@dataclass(frozen=True)
class Capability:
    """One thing that a skill can do, such as one host that it contacts."""

    value: str
    locations: tuple[Location, ...]
    # Each spec of a package, or "delete" and "write" for a written path. "named" if the code has
    # it but is not seen to use it. "sends" for a host, with "in-address" if there is no body.
    details: tuple[str, ...] = ()

    @property
    def is_only_named(self) -> bool:
        return self.details == ("named",)

    @property
    def degree(self) -> int:
        """How much is done with a host or a path that is read, from naming it to sending a body."""
        if "sends" in self.details:
            return 2 if "in-address" in self.details else 3
        return 0 if self.is_only_named else 1

    def to_dict(self) -> dict[str, Any]:
        places = [
            {
                "path": place.path,
                "line": place.line,
                "column": place.column,
                "context": place.context,
            }
            for place in self.locations
        ]
        return {"value": self.value, "details": list(self.details), "locations": places}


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
    """The audit of one skill."""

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
    source: str | None = None  # the archive or repository, if it was fetched
    commit: str | None = None
    change: "Change | None" = None  # with `since`, when `findings` holds only the new ones
    known: tuple[Finding, ...] = ()  # and these were there already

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
        return not self.count(Severity.CRITICAL)

    @property
    def verdict(self) -> Verdict:
        verdicts = {finding.verdict for finding in self.findings}
        return "block" if "block" in verdicts else "review" if "review" in verdicts else "pass"

    @property
    def approvals(self) -> list[str]:
        """What would make it pass. Nobody is invited to trust the hosts of a blocked skill."""
        waiting = self.findings if self.verdict == "review" else ()
        return sorted(
            {entry for each in waiting if each.verdict == "review" for entry in each.approvals}
        )

    def exit_code(self, fail_on_warning: bool = False) -> int:
        if not self.passed:
            return 2
        has_warning = fail_on_warning and self.count(Severity.WARNING) > 0
        return int(has_warning or self.is_below_minimum)

    def to_dict(self) -> dict[str, Any]:
        """The object that `--format json` prints."""
        categories = [finding.category for finding in self.findings]
        return {
            "format_version": FORMAT_VERSION,
            "skill_name": self.skill_name,
            "skill_path": _shown(self.skill_path),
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
                "config": _shown(self.config_path),
                "source": _shown(self.source),
                "commit": self.commit,
            },
        }
