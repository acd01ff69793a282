"""What a caller can ask of an audit."""

import re
import zlib
from collections.abc import Callable
from typing import NamedTuple

from skill_eval.base.errors import ConfigError
from skill_eval.skill.tool_folders import is_untracked_generated, is_untracked_tool_folder


class Shard(NamedTuple):
    number: int  # from 1
    total: int

    @classmethod
    def parse(cls, text: str) -> "Shard":
        found = re.fullmatch(r"([0-9]{1,9})/([0-9]{1,9})", text)
        if not found or not 1 <= int(found[1]) <= int(found[2]):
            raise ConfigError(
                f"--shard is `{text}`, but should be I/N with I from 1 to N, as in 2/4."
            )
        return cls(int(found[1]), int(found[2]))

    def holds(self, name: str) -> bool:
        """Decided by the name alone, so that adding a skill moves no other."""
        return zlib.crc32(name.encode("utf-8", "replace")) % self.total == self.number - 1


class AuditOptions(NamedTuple):
    config: str | None = None
    target: str | None = None
    select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    allowlist: tuple[str, ...] = ()
    approved_downloads: tuple[str, ...] = ()
    min_score: int | None = None
    include_all: bool = False
    untrusted: bool = False
    trust: bool = False
    changed_files: bool = False
    jobs: int | None = 1  # processes; None for as many as are worth starting
    shard: Shard | None = None
    cache: bool = False  # whether results may come from the user's cache, and go to it
    skills_only: bool = False  # for a command that has no use for plugins
    # The rest are set for one skill, with paths from its folder.
    also_read: frozenset[str] = frozenset()  # whether or not the skill reaches them
    uncommitted: frozenset[str] = frozenset()  # what git ignores, when a commit is being judged
    skips_nothing: bool = False  # in a copy of a commit, which git cannot be asked about
    copy_of: str | None = None  # for such a copy, the folder whose neighbours it had
    origin: str = ""  # the repository that it was fetched or installed from

    @property
    def reads_everything(self) -> bool:
        return self.include_all or self.untrusted

    @property
    def skips(self) -> Callable[[str], bool] | None:
        """Which folders go unlisted. In a stranger's skill, even a cache could be a disguise."""
        if self.untrusted or self.skips_nothing:
            return None
        return is_untracked_generated if self.include_all else is_untracked_tool_folder
