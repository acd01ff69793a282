"""An audit as SARIF 2.1.0, within the subset that GitHub code scanning accepts."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple
from urllib.parse import quote

from skill_eval.audit.catalog import standard_rules
from skill_eval.audit.results.findings import SECURITY_CATEGORIES, Finding, Location, Severity
from skill_eval.audit.results.result import PENALTY, AuditResult
from skill_eval.render.audit.changes import hiding_notes
from skill_eval.render.audit.places import SkillPlaces, repository_path
from skill_eval.render.audit.summary import VERSION, Report
from skill_eval.render.audit.wording import advice, silenced_notes
from skill_eval.render.backends.markup import markdown_text
from skill_eval.render.backends.terminal import printable

MAX_RESULTS = 25_000  # code scanning refuses a run with more, and shows the first 5,000

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_LEVELS = {Severity.CRITICAL: "error", Severity.WARNING: "warning", Severity.INFO: "note"}
# Code scanning shows these as critical, medium and low.
_SECURITY_SEVERITIES = {Severity.CRITICAL: "9.5", Severity.WARNING: "5.5", Severity.INFO: "2.0"}

_Json = dict[str, Any]


class _Alert(NamedTuple):
    """One location of a finding. Code scanning shows only the first location of a result."""

    finding: Finding
    places: SkillPlaces
    location: Location
    fingerprint: str


def render(report: Report) -> str:
    alerts = sorted(_alerts(report), key=lambda alert: -PENALTY[alert.finding.severity])
    notes = [*report.notes, *hiding_notes(report.results), *silenced_notes(report.results)]
    notes += ["\n".join(step) for step in report.approvals.steps()]
    if len(alerts) > MAX_RESULTS:
        notes = [*notes, f"Only the {MAX_RESULTS:,} most severe of {len(alerts):,} results fit."]
        del alerts[MAX_RESULTS:]
    worst: dict[str, Finding] = {}
    for alert in alerts:
        worst.setdefault(alert.finding.code, alert.finding)
    rules = [_rule(worst[code]) for code in sorted(worst)]
    indexes = {rule["id"]: index for index, rule in enumerate(rules)}
    run = {
        "tool": {"driver": {"name": "skill-eval", "version": VERSION, "rules": rules}},
        "invocations": [_invocation(notes, report.errors)],
        "columnKind": "unicodeCodePoints",
        "properties": {"skills": [_skill(result) for result in report.results]},
        "results": [_result(alert, indexes[alert.finding.code]) for alert in alerts],
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _skill(result: AuditResult) -> _Json:
    path = printable(SkillPlaces(result).folder)
    return {"path": path, "kind": result.kind, "verdict": result.verdict}


def _alerts(report: Report) -> Iterator[_Alert]:
    seen: Counter[str] = Counter()  # skills of two repositories can have the same path
    owners = [(result, result.findings) for result in report.results]
    owners += [(result, (finding,)) for finding, result in report.shared.items()]
    for result, findings in owners:
        places = SkillPlaces(result)
        for finding in findings:
            marks = finding.location_fingerprints or (finding.fingerprint,)
            for location, mark in zip(places.of(finding), marks, strict=True):
                digest = hashlib.sha256(_uri(f"{places.folder}/{mark}").encode()).hexdigest()[:16]
                seen[digest] += 1
                yield _Alert(finding, places, location, f"{digest}:{seen[digest]}")


def _rule(worst: Finding) -> _Json:
    """Code scanning takes an alert's rank from its rule, so that follows the worst finding."""
    known = next((rule for rule in standard_rules() if rule.code == worst.code), None)
    title, remedy = (known.title, known.remedy) if known else (worst.title, worst.fix)
    why = worst.why or worst.detail
    paragraphs = [why, f"Fix: {' '.join(remedy.split())}"] if remedy else [why]
    tags = [worst.category.lower()]
    properties: _Json = {"tags": tags}
    if worst.category in SECURITY_CATEGORIES:
        tags += ["security"] if "security" not in tags else []
        properties["security-severity"] = _SECURITY_SEVERITIES[worst.severity]
    if worst.owasp:
        tags.append(f"external/owasp/{worst.owasp.lower()}")
    # Only the text of an installed rule is known to be Markdown that is fit to show.
    markdown = paragraphs if known else map(markdown_text, paragraphs)
    return {
        "id": worst.code,
        "name": printable(worst.rule),
        "shortDescription": {"text": printable(title)},
        "fullDescription": {"text": printable(why)[:1024]},
        "help": {
            "text": "\n\n".join(map(printable, paragraphs)),
            "markdown": "\n\n".join(markdown),
        },
        "defaultConfiguration": {"level": _LEVELS[known.severity if known else worst.severity]},
        "properties": properties,
    }


def _result(alert: _Alert, rule_index: int) -> _Json:
    finding, places, location, fingerprint = alert
    here = _location(places.path(location), location)
    lines = [finding.title, *(f"{label}: {text}" for label, text in advice(finding).items())]
    result: _Json = {
        "ruleId": finding.code,
        "ruleIndex": rule_index,
        "level": _LEVELS[finding.severity],
        "message": _message(*lines),
        "locations": [here],
        # Not `primaryLocationLineHash`: upload-sarif fills that in, and warns of any other value.
        "partialFingerprints": {"skillEval/v1": fingerprint},
    }
    if finding.model:
        result["properties"] = {"model": printable(finding.model)}
    if finding.sources:
        sink = {**here, "message": _message(finding.title)}
        result["codeFlows"] = [
            {"threadFlows": [{"locations": [{"location": source}, {"location": sink}]}]}
            for source in (_location(places.path(each), each) for each in finding.sources)
        ]
    if finding.related_skills:
        manifest = Location("SKILL.md")
        result["relatedLocations"] = [
            {"id": index, **_location(f"{repository_path(skill)}/{manifest.path}", manifest)}
            for index, skill in enumerate(finding.related_skills)
        ]
    return result


def _location(path: str, location: Location) -> _Json:
    region = {
        "startLine": location.line or 1,  # code scanning needs one even for a whole file
        "startColumn": location.column,
        "endLine": location.end_line,
        "endColumn": location.end_column,
    }
    physical = {
        "artifactLocation": {"uri": _uri(path)},
        "region": {key: value for key, value in region.items() if value},
    }
    label = {"message": _message(location.label)} if location.label else {}
    return {"physicalLocation": physical, **label}


def _uri(path: str) -> str:
    return quote(path, errors="surrogateescape")


def _message(*lines: str) -> _Json:
    """In a SARIF message, brackets make a link and braces a placeholder."""
    text = re.sub(r"(\\*)([\[\]])", r"\1\1\\\2", "\n".join(map(printable, lines)))
    return {"text": text.replace("{", "{{").replace("}", "}}")}


def _invocation(notes: Sequence[str], errors: Sequence[str]) -> _Json:
    notifications = [
        {"level": level, "message": _message(*text.split("\n"))}
        for level, texts in (("error", errors), ("note", notes))
        for text in texts
    ]
    return {"executionSuccessful": not errors, "toolExecutionNotifications": notifications}
