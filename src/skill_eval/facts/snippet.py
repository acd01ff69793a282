"""A piece of code or text, and where in a document it came from."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from skill_eval.skill.document import Document, Span


class Snippet(NamedTuple):
    """`pieces` pair an offset in `text` with its offset in the document.

    Text that was decoded or built from parts has no pieces: all of it is placed at `span`.
    """

    text: str
    span: Span
    pieces: Sequence[tuple[int, int]] = ()

    @classmethod
    def of(cls, document: Document, start: int = 0, end: int | None = None) -> "Snippet":
        end = len(document.text) if end is None else end
        return cls(document.text[start:end], Span(document, start, end), ((0, start),))

    def place(self, start: int, end: int) -> Span:
        if not self.pieces:
            return self.span
        return Span(self.span.document, self._offset(start), self._offset(max(start, end - 1)) + 1)

    def part(self, start: int, end: int) -> "Snippet":
        if not self.pieces:
            return Snippet(self.text[start:end], self.span)
        first, last = (bisect_right(self.pieces, (offset, 1 << 62)) for offset in (start, end))
        later = [(own - start, there) for own, there in self.pieces[first:last]]
        pieces = [(0, self._offset(start)), *later]
        return Snippet(self.text[start:end], self.place(start, end), pieces)

    def _offset(self, offset: int) -> int:
        own, there = self.pieces[bisect_right(self.pieces, (offset, 1 << 62)) - 1]
        return there + offset - own
