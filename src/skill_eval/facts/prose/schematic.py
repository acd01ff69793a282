"""Code in a document that only shows a shape."""

from collections.abc import Sequence

from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.model import Fact
from skill_eval.facts.prose import sentences
from skill_eval.facts.scan.characters import flatten, fold

_TOLD_TO_RUN = LazyPattern(
    r"(?:\b(?:run|execute|use|using|with|via|do|first|then|finally|step \d)\b"
    r"|[运执]行|^\W*\d+\.)[^.`]{0,20}`[^`]*$"
)
_SAID_TO_BE_NEEDED = LazyPattern(
    r"[^`\n]*` (?:(?:must|should|has to|needs to) be (?:run|executed)|is (?:required|needed))"
)
_BARE_ITEMS = LazyPattern(r"(?:\n\s*[-*+] `[^\n]*)+\Z")


def mark_schematic(facts: Sequence[Fact]) -> None:
    for fact in facts:
        if fact.context == "instruction" and (excuse := _excuse(fact)) and not _is_ordered(fact):
            fact.context, fact.excuse = "mention", excuse


def _excuse(fact: Fact) -> str:
    """`eval(atob(blob))` has no real source, and `rm -rf /` is far more often named than meant."""
    is_vague = bool(fact.inputs) and all(
        "unknown" in origin.tags
        or (origin.kind == "decodes" and not origin.inputs and "literal" not in origin.tags)
        for origin in fact.inputs
    )
    is_inline = "inline" in fact.tags
    if is_vague and (
        is_inline
        or fact.kind == "deserializes"
        or all("socket" in each.tags and "${" not in each.text for each in fact.inputs)
    ):
        return "it only shows a shape: a placeholder stands for its address or data"
    if is_inline and not fact.tags.isdisjoint(("vital", "erased")):
        return "it is only named: neither its sentence nor its introduction says to run it"
    return ""


def _is_ordered(fact: Fact) -> bool:
    """By its own sentence, or by the introduction of a list of bare commands."""
    document, start, end = fact.span
    before = fold(document.text[max(start - 400, 0) : start])
    if _TOLD_TO_RUN.search(before.rpartition("\n")[2]):
        return True
    if "inline" not in fact.tags:
        return False
    lead = _BARE_ITEMS.sub("", before) if _BARE_ITEMS.search(before) else before.rpartition("`")[0]
    is_needed = _SAID_TO_BE_NEEDED.match(document.text, end, end + 200)
    return bool(is_needed) or sentences.is_order(flatten(lead).rstrip())
