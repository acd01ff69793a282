"""What an update to a skill newly does."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Change:
    def to_dict(self) -> dict[str, Any]:
        raise NotImplementedError
