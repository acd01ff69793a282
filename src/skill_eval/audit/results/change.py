"""What an update to a skill newly does."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from skill_eval.audit.results.findings import Capability, Finding

T = TypeVar("T")
Capabilities = Mapping[str, tuple[Capability, ...]]  # by kind, with every kind present
Status = Literal["added", "changed", "removed"]


@dataclass(frozen=True)
class OldNew(Generic[T]):
    """A value in both versions. It is None on the side where the skill does not exist."""

    old: T | None
    new: T | None

    @property
    def differs(self) -> bool:
        return self.old != self.new


class ConfigChange(NamedTuple):
    """The values that one key of a config file gained and lost."""

    path: str
    key: str
    added: tuple[str, ...]
    removed: tuple[str, ...]

    def __str__(self) -> str:
        verbs = {"adds": self.added, "drops": self.removed}
        edits = [f"{verb} {', '.join(values)}" for verb, values in verbs.items() if values]
        return f"{self.path}: {self.key} {' and '.join(edits)}"

    def to_dict(self) -> dict[str, Any]:
        return {**self._asdict(), "added": list(self.added), "removed": list(self.removed)}


class VersionChange(NamedTuple):
    """A package that both versions of a skill install, but by other specs."""

    old: tuple[str, ...]
    package: Capability

    def to_dict(self) -> dict[str, Any]:
        return {**self.package.to_dict(), "old_details": list(self.old)}


class FileChanges(NamedTuple):
    """Paths from the skill's folder."""

    added: tuple[str, ...] = ()
    changed: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()


@dataclass(frozen=True)
class Change:
    path: OldNew[str]  # from the top of the repository or source, with forward slashes
    name: OldNew[str]
    description: OldNew[str]
    tokens: OldNew[int]
    added_capabilities: Capabilities
    removed_capabilities: Capabilities
    added_findings: tuple[Finding, ...]
    removed_findings: tuple[Finding, ...]
    newly_suppressed: tuple[Finding, ...]
    config: tuple[ConfigChange, ...] = ()
    versions: tuple[VersionChange, ...] = ()
    files: FileChanges = field(default_factory=FileChanges)
    kind: str = "skill"

    @property
    def status(self) -> Status:
        if self.path.old is None:
            return "added"
        return "removed" if self.path.new is None else "changed"

    @property
    def has_grown(self) -> bool:
        """Whether the skill can do more than it could, or has a new finding."""
        return bool(self.added_findings) or any(self.added_capabilities.values())

    def to_dict(self) -> dict[str, Any]:
        return {
            "status": self.status,
            "grew": self.has_grown,
            "path": asdict(self.path),
            "name": asdict(self.name),
            "description": asdict(self.description),
            "tokens": asdict(self.tokens),
            "files": {how: list(paths) for how, paths in self.files._asdict().items()},
            "capabilities": {
                "added": _by_kind(self.added_capabilities),
                "removed": _by_kind(self.removed_capabilities),
                "changed": {"packages": [change.to_dict() for change in self.versions]},
            },
            "findings": {
                "added": [finding.to_dict() for finding in self.added_findings],
                "removed": [finding.to_dict() for finding in self.removed_findings],
                "suppressed": [finding.to_dict() for finding in self.newly_suppressed],
            },
            "config": [change.to_dict() for change in self.config],
        }


def _by_kind(capabilities: Capabilities) -> dict[str, list[dict[str, Any]]]:
    return {kind: [entry.to_dict() for entry in entries] for kind, entries in capabilities.items()}
