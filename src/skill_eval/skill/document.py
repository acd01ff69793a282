"""A decoded text file, and places in it."""

import re
from bisect import bisect_right
from functools import cached_property
from typing import NamedTuple


class Document:
    """Text with `\\n` line ends and no BOM, plus how it was saved. Offsets count characters."""

    def __init__(
        self, path: str, text: str, encoding: str = "utf-8", bom: bool = False, newline: str = "\n"
    ) -> None:
        self.path = path  # relative to the skill, with forward slashes
        self.text = text
        self.encoding = encoding
        self.bom = bom
        self.newline = newline
        self.doubtful: Span | None = None  # of a file that is not Unicode: where that first shows
        self.as_utf8: Document | None = None  # what an agent or a shell reads, if that may differ

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *map(re.Match.end, re.finditer("\n", self.text))]

    @property
    def line_count(self) -> int:
        return self.text.count("\n") + (not self.text.endswith("\n") and bool(self.text))

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset, both counted from 1."""
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    def line_bounds(self, offset: int) -> tuple[int, int]:
        """Where the line that holds an offset starts and ends, its newline left out."""
        starts = self._line_starts
        line = bisect_right(starts, offset)
        return starts[line - 1], starts[line] - 1 if line < len(starts) else len(self.text)

    def line_span(self, line: int) -> "Span":
        start = self._line_starts[min(max(line, 1), len(self._line_starts)) - 1]
        return Span(self, *self.line_bounds(start))

    def span(self, start: int, end: int) -> "Span":
        return Span(self, start, end)


class Span(NamedTuple):
    """A stretch of one document."""

    document: Document
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.document.text[self.start : self.end]


def estimate_tokens(text: str) -> int:
    return len(text) // 4
