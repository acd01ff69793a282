"""A skill's text as numbered rows for a model, and the way back from a quote to its place."""

import difflib
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import regex

from skill_eval.installed.texts import MOST_LINES_MATCHED
from skill_eval.skill.document import Document, Span

PART_BYTES = 32_000  # about 8,000 tokens of English

_OVERLAP_BYTES = 1_500  # so that an order which is cut by a part's end is whole in the next
_CONTEXT_LINES = 10
_SHORTEST_QUOTE = 6  # unless it is a whole line
_PIECE = re.compile(r".{1,1000}(?:\s|$)|.{1,1000}")
_TAGS = re.compile("[\U000e0020-\U000e007e]+")
_UNSEEN = regex.compile(r"(?!\t)[\p{C}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]")
# What a model adds or drops as it copies: a row's number, our marks, emphasis and spacing.
_ROW_NUMBER = re.compile(r"^[ +-]?\d+\| ?", re.MULTILINE)
_NOT_COMPARED = re.compile(r"<U\+[0-9A-F]{4,6}>|</?invisible>|[\s*`]")
_PLAIN_QUOTES = str.maketrans("‘’“”", "''\"\"")


def visible(text: str) -> str:
    """On one line, with each character that cannot be seen spelt out."""
    if text.isascii() and text.isprintable():
        return text

    def untagged(found: re.Match[str]) -> str:
        return f"<invisible>{''.join(chr(ord(tag) - 0xE0000) for tag in found[0])}</invisible>"

    return _UNSEEN.sub(lambda found: f"<U+{ord(found[0]):04X}>", _TAGS.sub(untagged, text))


class Row(NamedTuple):
    """A line, or a piece of a long one."""

    document: Document
    name: str  # the file's path, masked
    line: int
    start: int
    text: str  # masked, which keeps its length
    mark: str = ""  # "+" if a change added it, and "-" if one removed it from before this line

    def __str__(self) -> str:
        return f"{self.mark}{self.line}| {visible(self.text)}"

    @property
    def size(self) -> int:
        return len(str(self).encode()) + 1

    @property
    def span(self) -> Span:
        if self.mark == "-":
            return self.document.line_span(min(self.line, self.document.line_count))
        indent = len(self.text) - len(self.text.lstrip())
        return self.document.span(self.start + indent, self.start + len(self.text))


def rows_of(document: Document, name: str, text: str, old: str | None = None) -> Iterator[Row]:
    """`text` is the document's, masked. Given the `old` text, only what differs, in context."""
    lines = text.split("\n")
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    for index, line, mark in _marked(lines, old):
        for piece in _PIECE.finditer(line):
            if piece[0].strip(" \t"):
                yield Row(document, name, index + 1, starts[index] + piece.start(), piece[0], mark)


def _marked(lines: list[str], old: str | None) -> Iterator[tuple[int, str, str]]:
    before = [] if old is None else old.split("\n")
    if before == lines:
        return
    if old is None or min(len(before), len(lines)) > MOST_LINES_MATCHED:
        yield from ((index, line, "") for index, line in enumerate(lines))
        return
    for group in difflib.SequenceMatcher(None, before, lines).get_grouped_opcodes(_CONTEXT_LINES):
        for how, old_start, old_end, start, end in group:
            is_same = how == "equal"
            yield from ((start, line, "-") for line in before[old_start:old_end] if not is_same)
            yield from ((at, lines[at], " " if is_same else "+") for at in range(start, end))


def in_parts(rows: Sequence[Row]) -> Iterator[list[Row]]:
    part, size = list[Row](), 0
    for row in rows:
        is_new_file = not part or part[-1].document is not row.document
        needed = row.size + is_new_file * (len(visible(row.name).encode()) + 40)
        if part and size + needed > PART_BYTES:
            yield part
            earlier, part, size = part.copy(), [], 0
            while earlier and earlier[-1].document is row.document and size < _OVERLAP_BYTES:
                part.insert(0, earlier.pop())
                size += part[0].size
        part.append(row)
        size += needed
    if part:
        yield part


def locate(rows: Sequence[Row], quote: str, name: str, line: int) -> tuple[Row, Span] | None:
    """Where the quote stands, with its first row. The file and line only choose among places."""
    texts = [_compared(visible(row.text)) for row in rows]
    starts, whole = [0, *accumulate(map(len, texts))], "".join(texts)
    quote, found = quote.strip(), list[tuple[int, int]]()
    for wanted in {_compared(visible(each)) for each in (quote, _ROW_NUMBER.sub("", quote))}:
        at = whole.find(wanted) if len(wanted) >= _SHORTEST_QUOTE else -1
        while at >= 0:
            ends = at, at + len(wanted) - 1
            found.append((bisect_right(starts, ends[0]) - 1, bisect_right(starts, ends[1]) - 1))
            at = whole.find(wanted, starts[found[-1][0] + 1])
    for index, row in enumerate(rows):  # a short line, or characters that cannot be seen
        shown = visible(row.text).strip()
        if quote == shown or (quote.startswith("<U+") and quote in shown):
            found.append((index, index))
    places = [(rows[a], rows[b]) for a, b in sorted(found) if rows[a].document is rows[b].document]
    if not places:
        return None
    first, last = min(
        places,
        key=lambda ends: (ends[0].name != name, abs(ends[0].line - line), ends[0].mark == "-"),
    )
    if first.mark != "-" and (at := first.text.find(quote)) >= 0:
        return first, first.document.span(first.start + at, first.start + at + len(quote))
    return first, first.span._replace(end=max(first.span.end, last.span.end))


def _compared(text: str) -> str:
    return _NOT_COMPARED.sub("", text).translate(_PLAIN_QUOTES)
