"""The words of an audit that are the same in every format."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from skill_eval.audit.results.findings import (
    Capability,
    Finding,
    Location,
    Severity,
    Verdict,
)
from skill_eval.audit.results.result import AuditResult, Coverage
from skill_eval.base.wording import plural
from skill_eval.render.audit.places import where
from skill_eval.render.backends.terminal import printable

CAPABILITY_LABELS = {
    "automatic": "runs unasked",
    "tools": "granted tools",
    "hosts": "hosts",
    "commands": "commands",
    "packages": "packages",
    "env": "environment",
    "reads": "reads",
    "writes": "writes",
}
NO_CAPABILITIES = "No commands, hosts, files or tool grants were found."
NO_PROOF = "A pass is no proof of safety."
TEXT_ONLY = "searched only as text"
_ENTRIES_LISTED = 8


def capability_name(kind: str, entry: Capability) -> str:
    return "* (every variable)" if (kind, entry.value) == ("env", "*") else entry.value


def abridged(kind: str, entries: Sequence[Capability]) -> tuple[list[Capability], list[str]]:
    """The first few and all that could do harm, and then words for the rest, if there are any."""
    kept = [
        entry
        for index, entry in enumerate(entries)
        if index < _ENTRIES_LISTED or _is_never_cut(kind, entry)
    ]
    more = len(entries) - len(kept)
    return (kept, [f"and {more:,} more (-v lists all)"]) if more > 1 else (list(entries), [])


def _is_never_cut(kind: str, entry: Capability) -> bool:
    from skill_eval.facts.tables import credentials, paths

    if kind in ("reads", "writes"):
        return bool(paths.classify(entry.value) - {"in-home"})
    if kind == "env":
        return entry.value == "*" or credentials.is_secret_variable(entry.value)
    return kind in ("automatic", "tools") or (kind == "hosts" and not entry.is_only_named)


def left_out(coverage: Coverage) -> list[str]:
    """Git's own records are no part of a skill, so they are no gap in its audit."""
    return [path for path in coverage.left_out if not f"/{path}".endswith("/.git/")]


def left_out_total(count: int) -> list[str]:
    return [f"{plural(count, 'file')} left out"] * bool(count)


def capability_remark(entry: Capability) -> str:
    """What is done with a host or a path, in words, unless it is the plain thing."""
    return ("only named", "", "receives data in the address", "receives data")[entry.degree]


def capability_groups(result: AuditResult) -> Iterator[tuple[str, str, list[Capability]]]:
    """A kind, a remark, and the entries that have both. In a kind, the weightiest come first."""
    for kind in CAPABILITY_LABELS:
        entries = sorted(result.capabilities.get(kind, ()), key=lambda entry: -entry.degree)
        for remark, group in groupby(entries, capability_remark):
            yield kind, remark, list(group)


def silenced_notes(results: Iterable[AuditResult]) -> list[str]:
    """A sentence for each CRITICAL finding that was hidden or lowered."""
    return [
        f"Suppressed CRITICAL[{finding.code}] {printable(finding.title)} at "
        f"{where(result.skill_path, (*finding.locations, Location(''))[0])}, "
        f"by {printable(finding.suppressed_by or 'the config, which lowers it')}"
        for result in results
        for finding in result.silenced
    ]


def tally(total: int, plugins: int) -> str:
    """How many results there are, such as "3 skills and 1 plugin"."""
    counts = {"skill": total - plugins, "plugin": plugins}
    return " and ".join(plural(n, kind) for kind, n in counts.items() if n) or "0 skills"


def shown_name(name: str, kind: str) -> str:
    """A plugin often has the name of one of its skills."""
    return f"{name} (plugin)" if kind == "plugin" else name


def excluded_line(count: int) -> str:
    return f"{plural(count, 'skill')} excluded by the config.\n" if count else ""


def severity_counts(count: Counter[Severity]) -> str:
    warnings = plural(count[Severity.WARNING], "warning")
    return f"{count[Severity.CRITICAL]} critical, {warnings}, {count[Severity.INFO]} info"


def counted(counts: Mapping[str, int]) -> list[str]:
    return [f"{count:,} {what}" for what, count in counts.items() if count]


def stopped_counts(verdicts: Iterable[Verdict]) -> str:
    """To follow a count of failures, if some of them only wait for a person."""
    counts = Counter(verdicts)
    parts = counted({"blocked": counts["block"], "to review": counts["review"]})
    return f" ({', '.join(parts)})" if counts["review"] else ""


def advice(finding: Finding, explain: bool = False) -> dict[str, str]:
    """What to say after a finding's title. The rule's general reason waits for `explain`."""
    detail = finding.detail.removesuffix(finding.note).rstrip()
    why = detail if explain or detail != finding.why else None
    parts = ("Why", why), ("Fix", finding.fix), ("Note", finding.note)
    return {label: text for label, text in parts if text}


def code_spans(message: str) -> list[tuple[str, bool]]:
    """A message in parts, with whether each was `quoted`. Unbalanced backticks stay as text."""
    parts = message.split("`")
    if len(parts) % 2 == 0 or "" in parts[1:-1]:
        return [(message, False)]
    return [(part, index % 2 == 1) for index, part in enumerate(parts)]
