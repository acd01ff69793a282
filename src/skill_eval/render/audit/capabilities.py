"""A skill's capabilities in words, the same in every format."""

from collections.abc import Iterable

from skill_eval.audit.results.findings import Capability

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


def capability_remark(entry: Capability) -> str:
    """What is done with a host or a path, in words, unless it is the plain thing."""
    return ("only named", "", "receives data in the address", "receives data")[entry.degree]


def capability_groups(entries: Iterable[Capability]) -> dict[str, list[Capability]]:
    """By their remarks, with the weightiest first."""
    groups: dict[str, list[Capability]] = {}
    for entry in sorted(entries, key=lambda entry: -entry.degree):
        groups.setdefault(capability_remark(entry), []).append(entry)
    return groups
