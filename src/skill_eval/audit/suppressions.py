"""Inline comments that switch a rule off for one line."""

import re
from typing import NamedTuple

from skill_eval.facts.patterns import LazyPattern
from skill_eval.skill.document import Document, Span

_DIRECTIVE = LazyPattern(
    r"(?:#|//|/\*|<!--|--|;|%|\bREM)[ \t]*(?:skill-eval:[ \t]*ignore\[(?P<codes>[^\]\n]{1,200})\]"
    r"(?P<reason>[^\n]{0,200})|pragma: ?allowlist(?P<next> nextline)?[ -]secret)"
)
_FENCE = LazyPattern(r"\s*(```|~~~)")


class Suppression(NamedTuple):
    selectors: tuple[str, ...]
    reason: str
    first_line: int
    last_line: int
    span: Span


def find_suppressions(document: Document) -> list[Suppression]:
    text = document.text
    if "skill-eval:" not in text and "allowlist" not in text:
        return []
    found = []
    for directive in _DIRECTIVE.finditer(text):
        line, column = document.position(directive.start())
        line_start, line_end = document.line_bounds(directive.start())
        stands_alone = column < 200 and not text[line_start : directive.start()].strip(" \t>-*")
        last = line
        if stands_alone and (directive["codes"] or directive["next"]):
            last = _last_line_covered(document, line_end + 1)
        selectors = re.findall(r"[\w.-]+", directive["codes"] or "SEC-001")
        reason = re.sub(r"-->.*|\*/.*", "", directive["reason"] or "").strip(" :-")
        found.append(
            Suppression(tuple(selectors), reason, line, last, document.span(*directive.span()))
        )
    return found


def _last_line_covered(document: Document, next_line: int) -> int:
    """A comment on a line of its own covers the next line, or the code block that starts there."""
    end = min(next_line, len(document.text))
    if fence := _FENCE.match(document.text, end, end + 100):
        end = max(end, document.text.find(fence[1], fence.end() + 1))
    return document.position(end)[0]
