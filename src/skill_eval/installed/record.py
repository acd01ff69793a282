"""What an approval holds: an origin, the files' digests, and the gist of each audit."""

import hashlib
import re
from collections.abc import Mapping
from typing import Any

from skill_eval.audit.results.findings import Capability, Finding, Severity, digest
from skill_eval.audit.results.result import AuditResult
from skill_eval.changes.new_findings import Known, new_findings
from skill_eval.facts.scan.secrets import masked_name
from skill_eval.installed.contents import differing
from skill_eval.installed.item import Item

Record = dict[str, Any]  # as stored, with any keys that this release does not know
Audits = Mapping[str, AuditResult]  # by path from the item's root, which is "." itself

_FINDING = {"severity": str, "code": str, "subject": str, "title": str, "places": str}
_AUDIT = {
    "name": str,
    "kind": str,
    "description": str,
    "tokens": int,
    "capabilities": {str: {str: [str]}},
    "findings": [_FINDING],
}
_ENTRY = {"paths": [str], "name": str, "kind": str, "origin": {str: str}, "files": {str: str}}
_ENTRY |= {"audits": {str: _AUDIT}}


def fault_in(value: Any, shape: Any = _ENTRY, name: str = "it") -> str | None:
    """A list in a `shape` gives its items' shape, and the key `str` stands for any key."""
    kind: Any = shape if isinstance(shape, type) else type(shape)
    is_wrong = (
        not isinstance(value, kind)
        or (name == "`severity`" and value not in Severity.__members__)
        or (name == "`paths`" and (not value or "\0" in value))
    )
    if is_wrong:
        return f"{name} is missing or wrong"
    if isinstance(shape, type):
        return None
    if kind is list:
        inner = ((each, shape[0], name) for each in value)
    elif str in shape:
        inner = ((each, shape[str], name) for each in value.values())
    else:
        inner = ((value.get(key), shape[key], f"`{key}`") for key in shape)
    return next(filter(None, (fault_in(*each) for each in inner)), None)


def record_of(item: Item, audits: Audits) -> Record:
    return {
        "name": masked_name(item.name),
        "kind": item.kind,
        "origin": recorded_origin(item),
        "files": dict(sorted(item.contents.files.items())),
        "audits": {inner: _gist(audits[inner]) for inner in sorted(audits)},
    }


def recorded_origin(item: Item) -> dict[str, str]:
    """A project's lock is shared, so a folder on this machine is there as a name and a digest."""
    origin = item.origin.to_dict() if item.origin else {}
    source = origin.get("source", "")
    if item.scope == "project" and re.match(r"file:|[/\\~]|[A-Za-z]:[/\\]", source):
        name = re.split(r"[/\\]", source.rstrip("/\\"))[-1]
        mark = hashlib.sha256(source.encode(errors="replace")).hexdigest()[:12]
        origin["source"] = f"a local folder, {name} ({mark})"
    return {key: masked_name(value) for key, value in origin.items()}


def has_same_files(record: Record, item: Item) -> bool:
    files = item.contents.files
    return not item.contents.unread and (
        record["files"] == files or not differing(record["files"], files)
    )


def is_as_recorded(record: Record, item: Item) -> bool:
    return has_same_files(record, item) and record["origin"] == recorded_origin(item)


def _gist(result: AuditResult) -> dict[str, Any]:
    findings = sorted(result.findings, key=lambda finding: (finding.code, finding.subject))
    return {
        "name": result.skill_name,
        "kind": result.kind,
        "verdict": result.verdict,
        "description": result.description,
        "tokens": result.tokens,
        "capabilities": {
            kind: dict(sorted((entry.value, list(entry.details)) for entry in entries))
            for kind, entries in sorted(result.capabilities.items())
            if entries
        },
        "findings": [
            {
                "severity": finding.severity.value,
                "code": finding.code,
                "subject": finding.subject,
                "title": finding.title,
                "places": " ".join(sorted(finding.location_fingerprints)),
            }
            for finding in findings
        ],
    }


def recorded_result(gist: Mapping[str, Any]) -> AuditResult:
    """As much of the audit as a comparison needs, but for its findings' places."""
    findings = (
        Finding(
            f["code"], "", Severity(f["severity"]), "", f["subject"], f["title"], "", None, None
        )
        for f in gist["findings"]
    )
    capabilities = {
        kind: tuple(Capability(value, (), tuple(details)) for value, details in entries.items())
        for kind, entries in gist["capabilities"].items()
    }
    return AuditResult(
        gist["name"],
        "",
        tuple(findings),
        gist["description"],
        gist["tokens"],
        capabilities=capabilities,
        kind=gist["kind"],
    )


def unrecorded_findings(record: Record | None, inner: str, result: AuditResult) -> list[Finding]:
    gist = record["audits"].get(inner) if record else None
    known = (
        Known(
            digest(f["code"], f["subject"]), Severity(f["severity"]), frozenset(f["places"].split())
        )
        for f in (gist["findings"] if gist else ())
    )
    return new_findings(known, result.findings)
