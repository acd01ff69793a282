"""A piece of code or text, and where in a document it came from."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from skill_eval.skill.document import Document, Span

_MAX_DRIFT = 1000  # between a line's place in a text and in its source, by escapes and variables
_MAX_LOOK_BACK = 100_000
_SHORTEST_CLUE = 6


class Snippet(NamedTuple):
    """`pieces` pair an offset in `text` with its offset in the document.

    Text that was decoded or built from parts has no pieces. `lines` then pair the offset of each
    line with where it was written, if that is known. Otherwise all of it is placed at `span`.
    """

    text: str
    span: Span
    pieces: Sequence[tuple[int, int]] = ()
    lines: Sequence[tuple[int, Span]] = ()

    @classmethod
    def of(cls, document: Document, start: int = 0, end: int | None = None) -> "Snippet":
        end = len(document.text) if end is None else end
        return cls(document.text[start:end], Span(document, start, end), ((0, start),))

    @classmethod
    def traced(cls, text: str, span: Span, files: Sequence[Document] = ()) -> "Snippet":
        """Text that is used at `span`, and was written there, in `files`, or earlier."""
        document, start, end = span
        regions = [span, *(file.span(0, len(file.text)) for file in files)]
        if "\n" in text.strip():
            earliest = max(start - _MAX_LOOK_BACK, 0)
            fence = document.text.rfind("```", earliest, start)  # prose may only quote the same
            regions.append(Span(document, max(earliest, fence), start))
        elif not files and document.text.find("\n", start, end) < 0:
            return cls(text, span)
        lines = [(found.start(), found[0]) for found in re.finditer(r"[^\n]+", text)]
        for offset, line in sorted(lines, key=lambda each: -len(each[1]))[:3]:
            for clue in _clues(line):
                for region in regions:
                    if (at := region.document.text.rfind(clue, region.start, region.end)) >= 0:
                        shift = at - offset - line.find(clue)
                        return cls(text, span, (), list(_aligned(lines, region, shift, span)))
        return cls(text, span)

    def place(self, start: int, end: int) -> Span:
        if self.lines:
            (offset, first), (_, last) = map(self._line_at, (start, max(start, end - 1)))
            own = self.text.find(first.text, offset, start + first.end - first.start)
            if own >= 0 and end <= own + first.end - first.start:
                return Span(first.document, first.start + start - own, first.start + end - own)
            is_onward = last.document is first.document and last.end > first.end
            return first._replace(end=last.end) if is_onward else first
        if not self.pieces:
            return self.span
        return Span(self.span.document, self._offset(start), self._offset(max(start, end - 1)) + 1)

    def part(self, start: int, end: int) -> "Snippet":
        if not self.pieces:
            return Snippet(self.text[start:end], self.place(start, end))
        first, last = (bisect_right(self.pieces, (offset, 1 << 62)) for offset in (start, end))
        later = [(own - start, there) for own, there in self.pieces[first:last]]
        pieces = [(0, self._offset(start)), *later]
        return Snippet(self.text[start:end], self.place(start, end), pieces)

    def _offset(self, offset: int) -> int:
        own, there = self.pieces[bisect_right(self.pieces, (offset, 1 << 62)) - 1]
        return there + offset - own

    def _line_at(self, offset: int) -> tuple[int, Span]:
        return self.lines[max(bisect_right(self.lines, offset, key=lambda at: at[0]) - 1, 0)]


def _clues(line: str) -> list[str]:
    """A line, and the parts of it that quoting and variables are likely to have left alone."""
    runs = sorted(re.split(r"\$\{\w+\}|[\"'`\\$~]", line), key=len, reverse=True)[:3]
    clues = [line, *runs, *re.findall(r"^\s*\S+ \S+", line), *line.split()[-1:]]
    return [clue.strip() for clue in clues if len(clue.strip()) >= _SHORTEST_CLUE]


def _aligned(
    lines: Sequence[tuple[int, str]], region: Span, shift: int, otherwise: Span
) -> Iterator[tuple[int, Span]]:
    """Find each line in its source, as near as can be to where the line before it leads."""
    document, source = region.document, region.document.text
    for offset, line in lines:
        place = otherwise
        for clue in _clues(line):
            own = offset + line.find(clue)
            near = min(max(own + shift, region.start), region.end)
            low, high = max(near - _MAX_DRIFT, region.start), min(near + _MAX_DRIFT, region.end)
            limit = min(high + len(clue), region.end)
            before = source.rfind(clue, low, min(near + len(clue), limit))
            if found := [
                (abs(at - near), at) for at in (before, source.find(clue, near, limit)) if at >= 0
            ]:
                at = min(found)[1]
                place, shift = Span(document, at, at + len(clue)), at - own
                break
        yield offset, place


def line_with(span: Span, *clues: str) -> Span:
    """Of a span of several lines, the rest from the line that holds the first clue that it has."""
    document, start, end = span
    if document.text.find("\n", start, end) >= 0:
        for clue in filter(None, clues):
            if (at := document.text.find(clue, start, end)) >= 0:
                is_later = document.text.find("\n", start, at) >= 0
                return Span(document, at, end) if is_later else span
    return span
