"""What the words around a path say of it: that the skill ships it, or that it belongs elsewhere."""

import re

from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.prose.markdown import Block, Layout
from skill_eval.skill.document import Span

_PROJECT = r"(?:project|repo|repository|workspace|codebase)"
_IN_PROJECT = (
    rf"(?:in|from|of|at) (?:the root of )?(?:the|this|their|your) (?:[\w']+ )?{_PROJECT}\b"
)
_PROJECTS_OWN = (
    rf"\b(?:{_PROJECT}|user|app|skill`?)(?:'s|’s| root)(?<!this skill's)(?<!the skill's)"
)
_OPENING_MARKS = r"[ `*\"'\[(@]*$"

_WRITES = LazyPattern(
    r"(?i)\b(?:creat|writ|sav|generat|output|produc|stor|export|emit|scaffold|renam|nam|mov)"
    r"(?:e|es|ed|ing|s|ten)?\b|\b(?:add|put|place|make|append)s?\b"
)
_USE = r"(?:run|execute|call|invoke|read|see|consult|refer to|follow|load|use|according to)"
_SOURCE = r"(?:template|script|schema|guide|guideline|format|rule|instruction|checklist|step)s?"
_USES = LazyPattern(
    # A verb counts where a clause starts or next to the path, as "a test run" is no order.
    rf"(?i)(?:^|[,:;(—–*]|\b(?:and|then|or|first|must|should|always|please))\s*{_USE}\b"
    rf"|\b(?:{_USE}|using|via|from|per|following|based on|running|reading){_OPENING_MARKS}"
    rf"|\b(?:using|with|from|per|following|based on) (?:[\w-]+ ){{0,3}}{_SOURCE}"
    rf"(?: in| at| from|:)?{_OPENING_MARKS}"
    rf"|\b(?:generate|produce|export|save) [^`]{{1,60}} with{_OPENING_MARKS}"
    r"|\b(?:python[\d.]*|bash|sh|node|pwsh|ruby|uv run)(?: -[\w-]+)* [\"']?$"
)
_DESTINATION = LazyPattern(rf"(?i)(?<!refer )(?<!according )\b(?:to|into|as){_OPENING_MARKS}")
_REDIRECT = r"(?:>|\s-o|--out[\w-]*|\btee|\btouch|\bmkdir[^`]*)[ =]*[\"']?$"
_CODE_WRITES = LazyPattern(_REDIRECT)
_OF_PROJECT = LazyPattern(rf"(?i){_PROJECTS_OWN} (?:own )?(?:[\w-]+ )?(?:script|tool|command)s?\b")
_NEEDS = LazyPattern(
    rf"(?i)\b(?:with|copy|open|import|apply|{_SOURCE}(?: is| are)?(?: in| at)?)\W*$"
)
_CLOSED_CODE = LazyPattern(r"`[^`]*`")
_SENTENCE_END = LazyPattern(r"(?<!e\.g)[.!?]\s")

# Anywhere before a path in its sentence: it is the project's, an example, or optional.
_NOT_SHIPPED = LazyPattern(
    rf"(?i){_PROJECTS_OWN}|\b{_IN_PROJECT}|\byour\b|\be\.g\.|\bexamples?\**:|→ ?`?$|{_REDIRECT}"
    r"|\b(?:for example|such as|existing|optional|if (?:it |they )?(?:exists?|present|available))"
    rf"|(?:\bnot|n't|\bnever)\W{{1,3}}(?:ship|include|have|bundle|{_USE})\b[^,;:]*$"
    rf"|\b(?:no|pending|planned|todo:?){_OPENING_MARKS}"
)
_NOT_SHIPPED_AFTER = LazyPattern(
    r"(?i)[`*\"' (]*(?:if (?:it )?(?:exists|present|available|there)|exists"
    r"|(?:does not|doesn't) exist|is (?:missing|absent|present|not (?:there|present|found))"
    r"|planned\)|coming soon"
    rf"|(?:is|are|will be|gets) (?:created|written|generated|saved)|{_IN_PROJECT})"
)
_HYPOTHETICAL_AFTER = LazyPattern(r"(?i)(?:[^.\n]|\.\w){0,60}\bwould\b")
_DISOWNED = LazyPattern(
    r"(?i)(?:\b(?:save|write|append|record|store)\b[^.\n]{0,50} (?:to|as|in)"
    rf"|\b(?:update|create|write|append to)(?: the| an?)?|{_PROJECTS_OWN}) [`*]*$"
)
_AS_SHIPPED = LazyPattern(
    r"(?i)\b(?:bundled|(?:included|provided) (?:script|helper)|(?:this|the) skill's)\b"
)
_AT_PROJECT_ROOT = LazyPattern(
    rf"(?i)\b(?:(?:git|gh repo) clone|{_PROJECT}(?:'s)?[ _-]root"
    rf"|(?:root|top) of (?:[\w-]+ ){{1,3}}{_PROJECT}"
    r"|(?:in|from|inside|of) (?:the|an?|your) (?:[\w-]+ ){0,2}(?:checkout|clone))\b"
)


def works_in_a_project(text: str) -> bool:
    """Whether a text clones a repository, or says that its paths or commands start in one."""
    return bool(_AT_PROJECT_ROOT.search(text))


def introduction(layout: Layout, span: Span) -> str:
    """A path's sentence up to it. In code, the sentence before the block, and the code so far."""
    block = layout.block_at(span.start)
    if block is None:
        return ""
    before = layout.document.text[max(block.start, span.start - 300) : span.start]
    if block.kind != "code":
        return _SENTENCE_END.split(before)[-1]
    return f"{_SENTENCE_END.split(layout.text_of(block.lead)[-200:])[-1]}\n{before}"


def is_said_to_be_shipped(words: str) -> bool:
    return bool(_AS_SHIPPED.search(words))


def is_called_for(words: str) -> bool:
    """Whether the words before a path say to run or read it, or it heads an entry in a list."""
    is_entry = not re.search(r"\w", words.rpartition("|")[2])
    is_in_another_script = any(letter.isalpha() and not letter.isascii() for letter in words)
    return is_entry or is_in_another_script or _is_used(words) or bool(_NEEDS.search(words))


def is_plainly_elsewhere(span: Span) -> bool:
    """Whether the very next words disown a path. Nothing less excuses a link."""
    text = span.document.text
    before = text[max(span.start - 80, 0) : span.start]
    is_written = _DISOWNED.search(before) and not _is_used(before)
    return bool(is_written or _NOT_SHIPPED_AFTER.match(text, span.end))


def is_for_elsewhere(layout: Layout, span: Span) -> bool:
    """Whether its sentence shows that a path is written, an example, or the project's."""
    text, block = layout.document.text, layout.block_at(span.start)
    if block is None:
        return False
    before = text[max(block.start, span.start - 200) : span.start]
    if block.kind == "code":
        line = before.rpartition("\n")[2]
        return bool(_CODE_WRITES.search(line) or _OF_PROJECT.search(introduction(layout, span)))
    return bool(
        _disowns(_governing_words(layout, block, before))
        or _NOT_SHIPPED_AFTER.match(text, span.end)
        or _HYPOTHETICAL_AFTER.match(text, span.end)
    )


def _governing_words(layout: Layout, block: Block, before: str) -> str:
    """A path that opens a list item or a row is governed by what introduces the list."""
    sentence = _SENTENCE_END.split(before)[-1]
    is_bare = len(sentence.strip("-*` |")) < 3
    return layout.text_of(block.lead)[-200:] if block.lead and is_bare else sentence


def _disowns(words: str) -> bool:
    return bool(_NOT_SHIPPED.search(words) or (_WRITES.search(words) and not _is_used(words)))


def _is_used(before: str) -> bool:
    """Whether the verb nearest to a path runs or reads it, rather than writes it."""
    words = _CLOSED_CODE.sub("``", before)  # an earlier `scripts/run.sh` holds no verb
    if _DESTINATION.search(words):
        return False
    return _last_end(_USES, words) > _last_end(_WRITES, words)


def _last_end(pattern: re.Pattern[str], words: str) -> int:
    return max((found.end() for found in pattern.finditer(words)), default=0)
