"""How a model's review of a skill went. What it found is among the audit's findings."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Review(NamedTuple):
    model: str
    read: tuple[str, ...]  # with `since`, only their changes
    unread: Mapping[str, str]  # with the reason
    parts: int  # each is one request
    error: str | None = None  # why it failed
    run_id: str | None = None  # of its record

    def to_dict(self) -> dict[str, Any]:
        return {
            "model": self.model,
            "error": self.error,
            "parts": self.parts,
            "read": list(self.read),
            "unread": [{"path": path, "reason": why} for path, why in self.unread.items()],
            "run_id": self.run_id,
        }
