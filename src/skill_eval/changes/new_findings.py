"""Which findings are new since an earlier audit, and which are gone."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from skill_eval.audit.results.findings import Finding, Location, Severity
from skill_eval.audit.results.result import PENALTY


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
