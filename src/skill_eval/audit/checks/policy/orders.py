"""The addresses that prose sends the agent to. A link that is only there to be read is none."""

import re
from collections.abc import Iterator

from skill_eval.audit.checks.policy.packages import package_use
from skill_eval.audit.checks.policy.uses import (
    Reached,
    Use,
    host_use,
    is_about_itself,
    is_forge,
    source_use,
    unknown_use,
)
from skill_eval.audit.policy.addresses import source_in
from skill_eval.base.clock import paced
from skill_eval.facts.code.language_names import language_named
from skill_eval.facts.prose.markdown import Layout
from skill_eval.facts.tables import hosts, pattern, words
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
            word = found["word"] or found["bare"] or ""
            is_a_name = word.lower() not in words("services", "no_package_names")
            if is_a_name and not _is_code(layout, found.start()):
                at = reached.at(document.span(*found.span()), is_code=False)
                yield from package_use("", found["quoted"] or word, at)


def _is_code(layout: Layout | None, offset: int) -> bool:
    block = layout and layout.block_at(offset)
    return bool(block and block.kind == "code" and language_named(block.label))


def _addresses(document: Document, layout: Layout | None, reached: Reached) -> Iterator[Use]:
    text = document.text
    for found in paced(_phrase("address").finditer(text)):
        start, address = found.start(), found[0].rstrip(".,;:!?*_")
        if _is_code(layout, start):
            continue
        before = _lead_up(text, start, layout)
        after = text[found.end() : found.end() + _REACH].partition("\n\n")[0]
        sends, takes = _sends(before, address, after), _takes(before, address)
        if not (sends or takes or _is_an_endpoint(before, address)):
            continue
        order = takes or _phrase("sends_to").search(before)
        verb = order and re.compile(r"\w").search(before, order.start())
        begins = max(start - len(before) + verb.start(), 0) if verb else start
        at = reached.at(document.span(begins, start + len(address)), is_code=False)
        at = at._replace(place=document.span(start, start + len(address)))
        yield from host_use(address, at, "Tells the agent to contact {}")
        is_repository = is_forge((source_in(address) or "").partition("/")[0])
        if takes and not sends and (is_repository or re.search("(?i)clone|install", takes[0])):
            yield source_use(address, at)


def _sends(before: str, address: str, after: str) -> bool:
    is_a_word = "://" not in address and "@" not in address  # such as a product's name
    if is_a_word and not _phrase("leads_to_a_name").search(before):
        return False
    is_sent_to = _phrase("sends_to").search(before) and not _phrase("for_people").search(before)
    return bool(is_sent_to or _phrase("sends_there").match(after))


def _takes(before: str, address: str) -> re.Match[str] | None:
    found = _phrase("takes_from").search(before) if "://" in address else None
    return None if found and found["page"] and _phrase("page").search(address) else found


def _is_an_endpoint(before: str, address: str) -> bool:
    """By its label, its blanks for data, or its being a paste site or the like."""
    return "://" in address and bool(
        _phrase("endpoint").search(before)
        or _phrase("carries_data").search(address)
        or "catcher" in hosts.describe(address)[1]
    )


def _lead_up(text: str, start: int, layout: Layout | None) -> str:
    """The sentence up to an address. For one that starts a block, that which introduces it."""
    block = layout.block_at(start) if layout else None
    if block and block.kind != "code":
        first = block.start
    else:  # the frontmatter wraps its sentences, and data does not
        first = 0 if layout and not block else text.rfind("\n", 0, start) + 1
    before = text[max(first, start - _REACH) : start]
    if layout and block and not re.search(r"\w", before):
        lead = block.lead or (layout.blocks[block.index - 1] if block.index else None)
        if (opening := layout.text_of(lead).rstrip("*_ \n")).endswith((":", "：")):
            before = f"{opening[-_REACH:]} {before}"
    return re.split(r"(?<!e\.g)[.!?]\s|[。！？]", before)[-1].replace("\n", " ")
