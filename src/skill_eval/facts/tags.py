"""The tags that facts can carry, as `data/tags.yaml` registers them."""

from skill_eval.facts.model import KINDS
from skill_eval.facts.tables import table


def tag_groups() -> list[tuple[list[str], dict[str, str]]]:
    """Kinds of fact, and the meaning of each tag that they share."""
    return [
        (list(KINDS) if kinds == "any" else kinds.split(), tags)
        for kinds, tags in table("tags").items()
    ]


def tags_of(kind: str) -> list[str]:
    return sorted({tag for kinds, tags in tag_groups() if kind in kinds for tag in tags})
