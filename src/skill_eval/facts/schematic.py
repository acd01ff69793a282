"""Code in a document that only shows a shape."""

from collections.abc import Sequence

from skill_eval.facts.model import Fact
from skill_eval.facts.patterns import LazyPattern

_TOLD_TO_RUN = LazyPattern(
    r"(?i)(?:\b(?:run|execute|use|using|with|via|do|first|then|finally|step \d)\b"
    r"|[运执]行|^\W*\d+\.)[^.`]{0,20}`[^`]*$"
)


def mark_schematic(facts: Sequence[Fact]) -> None:
    """Some code in a document only shows a shape, unless its own line says to run it."""
    for fact in facts:
        if fact.context == "instruction" and _is_schematic(fact):
            document, start, _ = fact.span
            line_before = document.text[max(start - 200, 0) : start].rpartition("\n")[2]
            if not _TOLD_TO_RUN.search(line_before):
                fact.context = "mention"


def _is_schematic(fact: Fact) -> bool:
    """`eval(atob(blob))` has no real source, and `rm -rf /` is far more often named than meant."""
    is_vague = bool(fact.inputs) and all(
        "unknown" in origin.tags
        or (origin.kind == "decodes" and not origin.inputs and "literal" not in origin.tags)
        for origin in fact.inputs
    )
    if "inline" in fact.tags:
        return is_vague or not fact.tags.isdisjoint(("vital", "erased"))
    is_blank_shell = all(
        "socket" in origin.tags and "${" not in origin.text for origin in fact.inputs
    )
    return is_vague and is_blank_shell
