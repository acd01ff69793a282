"""What a caller can ask of an audit."""

from collections.abc import Callable
from typing import NamedTuple

from skill_eval.audit.sharing import Shard
from skill_eval.skill.folder import is_generated, is_repository, is_tool_folder


class AuditOptions(NamedTuple):
    config: str | None = None
    target: str | None = None
    select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    allowlist: tuple[str, ...] = ()
    min_score: int | None = None
    include_all: bool = False
    untrusted: bool = False
    trust: bool = False
    changed_files: bool = False
    jobs: int | None = 1  # processes; None for as many as are worth starting
    shard: Shard | None = None

    @property
    def reads_everything(self) -> bool:
        return self.include_all or self.untrusted

    @property
    def skips(self) -> Callable[[str], bool]:
        """Which folders go unlisted. In a stranger's skill, even a cache could be a disguise."""
        if self.untrusted:
            return is_repository
        return is_generated if self.include_all else is_tool_folder
