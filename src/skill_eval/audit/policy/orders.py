"""The addresses that prose sends the agent to. A link that is only there to be read is none."""

import re
from collections.abc import Iterator

from skill_eval.audit.policy.addresses import source_in
from skill_eval.audit.policy.packages import package_use
from skill_eval.audit.policy.uses import (
    Reached,
    Use,
    host_use,
    is_about_itself,
    is_forge,
    source_use,
    unknown_use,
)
from skill_eval.base.clock import paced
from skill_eval.facts.code.language_names import language_named
from skill_eval.facts.prose.markdown import Layout
from skill_eval.facts.tables import hosts, pattern
from skill_eval.skill.document import Document

_REACH = 300


def _phrase(name: str) -> re.Pattern[str]:
    return pattern("services", "phrases", name)


def ordered_uses(reached: Reached) -> Iterator[Use]:
    facts = reached.inspection.facts
    for document in reached.documents:
        layout = facts.layouts.get(document.path)
        if document.path not in facts.languages and not is_about_itself(document.path):
            yield from _addresses(document, layout, reached)
        for found in _phrase("sends_somewhere").finditer(document.text) if layout else ():
            sentence = re.split(r"\.\s|\n\n", document.text[found.start() :][:_REACH])[0]
            if not _is_code(layout, found.start()) and not _phrase("address").search(sentence):
                at = reached.at(document.span(*found.span()), is_code=False)
                title = "Tells the agent to send data to a place that is not named"
                yield unknown_use("hosts", title, at, found["variable"] or "")
        for found in _phrase("installs").finditer(document.text) if layout else ():
            if not _is_code(layout, found.start()):
                at = reached.at(document.span(*found.span()), is_code=False)
                yield from package_use("", found["quoted"] or found["word"], at)


def _is_code(layout: Layout | None, offset: int) -> bool:
    block = layout and layout.block_at(offset)
    return bool(block and block.kind == "code" and language_named(block.label))


def _addresses(document: Document, layout: Layout | None, reached: Reached) -> Iterator[Use]:
    text = document.text
    for found in paced(_phrase("address").finditer(text)):
        start, address = found.start(), found[0].rstrip(".,;:!?*_")
        address = address.removesuffix(">") if "<" not in address else address
        if _is_code(layout, start):
            continue
        before = _lead_up(text, start, layout)
        after = text[found.end() : found.end() + _REACH].partition("\n\n")[0]
        tags = hosts.describe(address)[1]
        sends = _phrase("sends_to").search(before) or _phrase("sends_there").match(after)
        is_a_word = "://" not in address and "@" not in address  # such as a product's name
        if is_a_word and not _phrase("leads_to_a_name").search(before):
            continue
        takes = "://" in address and _phrase("takes_from").search(before)
        if takes and _phrase("for_people").search(f"{before[takes.start() :]} {address}"):
            takes = False
        order = sends or takes or ("://" in address and _phrase("endpoint").search(before))
        if not (order or ("://" in address and _phrase("carries_data").search(address))):
            if "://" not in address or "catcher" not in tags:
                continue
        begins = start - len(before) + order.start() if order and order.string is before else start
        span = document.span(max(begins, document.line_bounds(start)[0]), start + len(address))
        at = reached.at(span, is_code=False)._replace(place=document.span(start, span.end))
        yield from host_use(address, at, "Tells the agent to contact {}")
        is_repository = is_forge((source_in(address) or "").partition("/")[0])
        if takes and not sends and (is_repository or "clone" in takes[0].lower()):
            yield source_use(address, at)


def _lead_up(text: str, start: int, layout: Layout | None) -> str:
    """The sentence up to an address. For one that stands alone, that which introduces it."""
    block = layout.block_at(start) if layout else None
    first = block.start if block and block.kind != "code" else text.rfind("\n", 0, start) + 1
    if layout is not None and block is None:  # the frontmatter
        first = (
            max(text.rfind(": ", 0, text.rfind("\n", 0, start) + 1), 0)
            if text[first] == " "
            else first
        )
    before = text[max(first, start - _REACH) : start]
    if layout and block and not re.search(r"\w", before):
        lead = block.lead or (layout.blocks[block.index - 1] if block.index else None)
        if (words := layout.text_of(lead).rstrip("*_ \n")).endswith((":", "：")):
            before = f"{words[-_REACH:]} {before}"
    return re.split(r"(?<!e\.g)[.!?]\s|[。！？]", before)[-1]
