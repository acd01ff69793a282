"""Compare an audit with a baseline from the upstream tool, whose findings have no fingerprints.

That tool reports each line separately, under other titles and sometimes other severities. The two
share only a finding's code and its file.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from skill_eval.audit.results.findings import Finding, Location, Severity
from skill_eval.snapshots.baselines import StoredFinding

_ITS_CODES = re.compile(r"STR-0(?:[01]\d|20)|SEC-00\d|PERM-00[1-5]")
_ITS_SCOPE = ("SKILL.md", "scripts/", "agents/")

_Line = tuple[str, int | None]


def unmatched(earlier: Sequence[StoredFinding], findings: Sequence[Finding]) -> list[Finding]:
    """The findings that the baseline does not account for, each with only its new places."""
    new = []
    for finding in findings:
        same_rule = [stored for stored in earlier if stored.code == finding.code]
        if finding.severity is Severity.CRITICAL:
            same_rule = [stored for stored in same_rule if stored.severity is Severity.CRITICAL]
        if not same_rule:
            new.append(finding)
        elif places := _unknown_places(finding, same_rule, findings):
            new.append(replace(finding, locations=places))
    return new


def _unknown_places(
    finding: Finding, same_rule: list[StoredFinding], findings: Sequence[Finding]
) -> tuple[Location, ...]:
    if finding.severity is not Severity.CRITICAL:
        return tuple(
            place
            for place in finding.locations
            if not any(stored.path in (None, place.path) for stored in same_rule)
        )
    excused = _excused_lines(same_rule, _critical_lines(finding.code, findings))
    return tuple(place for place in finding.locations if (place.path, place.line) not in excused)


def _critical_lines(code: str, findings: Iterable[Finding]) -> Iterator[_Line]:
    for finding in findings:
        if finding.code == code and finding.severity is Severity.CRITICAL:
            yield from ((place.path, place.line) for place in finding.locations)


def _excused_lines(earlier: Sequence[StoredFinding], lines: Iterable[_Line]) -> set[_Line]:
    """Each stored CRITICAL excuses one line of its file: its own, or else one that has shifted."""
    present = dict.fromkeys(lines)
    stored_lines = dict.fromkeys((stored.path, stored.line) for stored in earlier)
    excused = {line for line in present if line in stored_lines}
    for path, _ in (line for line in stored_lines if line not in present):
        candidates = (line for line in present if line not in excused and path in (None, line[0]))
        if shifted := next(candidates, None):
            excused.add(shifted)
    return excused


def gone(earlier: Sequence[StoredFinding], findings: Sequence[Finding]) -> list[StoredFinding]:
    """The stored findings whose rule no longer fires in their file."""
    return [stored for stored in earlier if not any(_is_alike(stored, now) for now in findings)]


def _is_alike(stored: StoredFinding, finding: Finding) -> bool:
    paths = {place.path for place in finding.locations}
    return stored.code == finding.code and (not stored.path or not paths or stored.path in paths)


def could_have_reported(finding: Finding) -> bool:
    """Whether the upstream tool has this rule, and reads a file in which it fires."""
    paths = [place.path for place in finding.locations]
    is_in_scope = not paths or any(path.startswith(_ITS_SCOPE) for path in paths)
    return is_in_scope and _ITS_CODES.fullmatch(finding.code) is not None
