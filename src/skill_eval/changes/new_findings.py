"""Which findings are new since an earlier audit, though their files may have been renamed."""

import os
import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from skill_eval.audit.results.findings import Finding, Location, Severity
from skill_eval.audit.results.result import PENALTY, AuditResult


class Known(NamedTuple):
    """As much of an earlier finding as a comparison needs."""

    fingerprint: str
    severity: Severity
    places: frozenset[str]  # the fingerprints of its locations

    @classmethod
    def of(cls, finding: Finding) -> "Known":
        return cls(finding.fingerprint, finding.severity, frozenset(finding.location_fingerprints))


def new_findings(earlier: Iterable[Known], findings: Sequence[Finding]) -> list[Finding]:
    """Findings that are new, graver, or in more places. The last kind keeps only its new places.

    Editing the line of a known warning does not make it new. Any unknown line of a CRITICAL is.
    """
    by_fingerprint = {known.fingerprint: known for known in earlier}
    new = []
    for finding in findings:
        known = by_fingerprint.get(finding.fingerprint)
        if known is None or PENALTY[finding.severity] > PENALTY[known.severity]:
            new.append(finding)
            continue
        places = zip(finding.locations, finding.location_fingerprints, strict=True)
        unknown = tuple(place for place, fingerprint in places if fingerprint not in known.places)
        has_spread = len(finding.locations) > len(known.places)
        if unknown and (has_spread or finding.severity is Severity.CRITICAL):
            new.append(_narrowed(finding, unknown))
    return new


def _narrowed(finding: Finding, locations: tuple[Location, ...]) -> Finding:
    old, new = (place.path.replace("/", os.sep) for place in (finding.locations[0], locations[0]))
    file_path = finding.file_path and finding.file_path.removesuffix(old) + new
    return replace(finding, locations=locations, file_path=file_path)


class Renames:
    """Gives files other names: in paths, and wherever text mentions them."""

    def __init__(self, names: Mapping[str, str]) -> None:
        self._names = names
        choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
        self._pattern = re.compile(rf"(?<![\w.-])(?:{choices})(?![\w-]|\.\w)")

    def result(self, result: AuditResult) -> AuditResult:
        if not self._names:
            return result
        return replace(
            result,
            findings=tuple(map(self.finding, result.findings)),
            suppressed=tuple(map(self.finding, result.suppressed)),
            capabilities={
                kind: tuple(replace(entry, value=self._text(entry.value)) for entry in entries)
                for kind, entries in result.capabilities.items()
            },
        )

    def finding(self, finding: Finding) -> Finding:
        subject = self._names.get(finding.subject, finding.subject)
        locations = tuple(map(self._location, finding.locations))
        return replace(finding, subject=subject, locations=locations)

    def _location(self, place: Location) -> Location:
        return replace(
            place,
            path=self._names.get(place.path, place.path),
            excerpt=place.excerpt and self._text(place.excerpt),
            inflow=tuple(map(self._text, place.inflow)),
        )

    def _text(self, text: str) -> str:
        return self._pattern.sub(lambda found: self._names[found[0]], text)


def former_names(result: AuditResult, paths: Mapping[str, str]) -> dict[str, str]:
    """The old path of each renamed file, given a baseline's paths by location fingerprint.

    A baseline holds no text to compare. So a file is one that has gone if, under that name, one of
    its locations has a stored fingerprint.
    """
    findings, coverage = (*result.findings, *result.suppressed), result.coverage
    present = {place.path for finding in findings for place in finding.locations}
    present.update(coverage.read, coverage.binary, coverage.left_out, coverage.unreadable)
    stored = set(paths.values())
    gone, names = stored - present, dict[str, str]()
    for path, part in _by_file(findings) if gone else ():
        if path not in stored and path not in names and (was := _match(part, gone, paths)):
            names[path] = was
            gone.remove(was)
    return names


def _by_file(findings: Sequence[Finding]) -> Iterator[tuple[str, Finding]]:
    for finding in findings:
        by_path: dict[str, list[Location]] = {}
        for place in finding.locations:
            by_path.setdefault(place.path, []).append(place)
        for path, places in by_path.items():
            yield path, replace(finding, locations=tuple(places))


def _match(part: Finding, gone: set[str], paths: Mapping[str, str]) -> str | None:
    path = part.locations[0].path
    name = posixpath.basename(path)
    for was in sorted(gone, key=lambda was: (posixpath.basename(was) != name, was)):
        if any(mark in paths for mark in Renames({path: was}).finding(part).location_fingerprints):
            return was
    return None


def carried_over(known: Known, then: Finding, now: Finding) -> Known:
    """A stored finding with today's fingerprints. `then` is `now` under its files' old names."""
    marks = dict(zip(then.location_fingerprints, now.location_fingerprints, strict=True))
    places = frozenset(marks.get(mark, mark) for mark in known.places)
    return Known(now.fingerprint, known.severity, places)
