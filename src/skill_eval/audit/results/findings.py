"""What an audit finds: findings and capabilities, each with its places."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Literal

Verdict = Literal["pass", "review", "block"]


class Severity(StrEnum):
    CRITICAL = "CRITICAL"
    WARNING = "WARNING"
    INFO = "INFO"


CATEGORIES = ("STRUCTURE", "SECURITY", "PERMISSION", "QUALITY")
SECURITY_CATEGORIES = ("SECURITY", "PERMISSION")
NEEDS_TRUST = (
    "asks to silence this, which needs --trust. "
    "If the checkout is your own, run `skill-eval trust` in it once."
)


def digest(*parts: object) -> str:
    import hashlib  # loads OpenSSL, which a text report does not need

    return hashlib.sha256("\0".join(map(str, parts)).encode()).hexdigest()[:16]


def masked_path(path: str | None) -> str | None:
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
    model: str | None = None  # whose opinion it is, in a review
    note: str = ""  # the end of `detail`, if it says what became of a setting for this finding

    @property
    def verdict(self) -> Verdict:
        """What this finding alone would make of a skill."""
        if self.severity is not Severity.CRITICAL:
            return "pass"
        return "review" if self.needs_review else "block"

    @property
    def waits_for_trust(self) -> bool:
        return self.note.endswith(NEEDS_TRUST)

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
            "file_path": masked_path(self.file_path),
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
            "related_skills": list(map(masked_path, self.related_skills)),
            "model": self.model,
        }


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
