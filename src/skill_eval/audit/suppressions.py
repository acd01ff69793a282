"""Inline comments that switch a rule off for one line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from skill_eval.base.patterns import LazyPattern
from skill_eval.skill.document import Document, Span

_DIRECTIVE = LazyPattern(
    r"(?:#|//|/\*|<!--|--|;|%|\bREM)[ \t]*(?:skill-eval:[ \t]*ignore\[(?P<codes>[^\]\n]{1,200})\]"
    r"(?P<reason>[^\n]{0,200})|pragma: ?allowlist(?P<next> nextline)?[ -]secret)"
)
_FENCE = LazyPattern(r"\s*(```|~~~)")

# Each of these skips what cannot open a literal, and captures what is one.
_DOUBLE, _SINGLE = r'"(?:\\.|[^"\\\n])*+"', r"'(?:\\.|[^'\\\n])*+'"
_INLINE_CODE = r"(?<!`)(?P<ticks>`{1,3})(?!`).{1,2000}?(?<!`)(?P=ticks)(?!`)"
_PYTHON = LazyPattern(
    r"\\.|#.*|(?P<literal>(?P<quotes>'{3}|\"{3})(?s:\\.|(?!(?P=quotes)).)*+(?P=quotes)?"
    rf"|{_DOUBLE}|{_SINGLE})"
)
_JAVASCRIPT = LazyPattern(
    rf"\\.|//.*|/\*(?s:.*?)(?:\*/|\Z)|(?P<literal>`(?s:\\.|[^`\\])*+`|{_DOUBLE}|{_SINGLE})"
)
_PROSE = LazyPattern(  # where a quote may be an apostrophe, or mean inches
    rf"\\.|(?P<literal>{_INLINE_CODE}|(?<!\d){_DOUBLE}|(?<!\w)[rbf]{{0,2}}{_SINGLE})"
)
_OTHER_CODE = LazyPattern(rf"\\.|(?<!\S)#.*|(?P<literal>{_INLINE_CODE}|{_DOUBLE}|{_SINGLE})")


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
    for directive in _directives(document):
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


def _directives(document: Document) -> Iterator[re.Match[str]]:
    """Those in comments. In a string or in inline code, the same words are data."""
    text, position = document.text, 0
    literals = (t.span() for t in _tokens_of(document.path).finditer(text) if t["literal"])
    start = end = 0
    while directive := _DIRECTIVE.search(text, position):
        while end <= directive.start():
            start, end = next(literals, (len(text), len(text)))
        if start < directive.start():
            position = end  # a real comment may follow on the same line
        else:
            position = directive.end()
            yield directive


def _tokens_of(path: str) -> re.Pattern[str]:
    suffix = path.rpartition(".")[2].lower()
    if suffix in ("js", "mjs", "cjs", "ts", "mts", "cts"):
        return _JAVASCRIPT
    if suffix in ("md", "mdx", "markdown", "txt", "rst", "html"):
        return _PROSE
    return _PYTHON if suffix == "py" else _OTHER_CODE


def _last_line_covered(document: Document, next_line: int) -> int:
    """A comment on a line of its own covers the next line, or the code block that starts there."""
    end = min(next_line, len(document.text))
    if fence := _FENCE.match(document.text, end, end + 100):
        end = max(end, document.text.find(fence[1], fence.end() + 1))
    return document.position(end)[0]
