"""What a caller can ask of an audit."""

from typing import NamedTuple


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
