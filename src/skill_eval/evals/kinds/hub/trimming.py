"""What is cut from a prompt that a model has refused as too long."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, replace

from skill_eval.base.wording import shortened

RULE = (
    "When a model refuses a prompt as too long, the record or the skills' text, whichever is "
    "longer, is halved, and the call is made again. A record keeps its start and end, and each "
    "skill keeps its name and its start."
)
SHORTEST_FIELD = 200
SHORTEST_SKILL = 40

_GAP = " […] "


@dataclass(frozen=True)
class PromptPart:
    """Texts under one limit of length, so that the longest lose first."""

    texts: Mapping[str, str]
    floor: int
    limit: int | None = None

    def size_at(self, limit: int | None) -> int:
        lengths = map(len, self.texts.values())
        return sum(length if limit is None else min(length, limit) for length in lengths)

    @property
    def size(self) -> int:
        return self.size_at(self.limit)

    @property
    def kept(self) -> float:
        whole = self.size_at(None)
        return self.size / whole if whole else 1.0

    def halved(self) -> "PromptPart":
        limit = bisect_right(range(self.size), self.size // 2, key=self.size_at) - 1
        return replace(self, limit=max(limit, self.floor))

    def cut(self, keep_end: bool) -> dict[str, str]:
        def within_limit(text: str) -> str:
            if self.limit is None or len(text) <= self.limit:
                return text
            kept = shortened(text, self.limit, _GAP) if keep_end else text[: self.limit] + _GAP
            return kept.rstrip()

        return {name: within_limit(text) for name, text in self.texts.items()}


def trimmed(record: PromptPart, skills: PromptPart) -> tuple[PromptPart, PromptPart] | None:
    """One step of the rule, or None if nothing is left to cut."""
    steps = [(record, (record.halved(), skills)), (skills, (record, skills.halved()))]
    for _, after in sorted(steps, key=lambda step: -step[0].size):
        if sum(part.size for part in after) < record.size + skills.size:
            return after
    return None
