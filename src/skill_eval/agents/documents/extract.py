"""What a parser has found so far."""

from collections.abc import Iterable
from typing import Any, NamedTuple

MOST_CHARACTERS = 1_000_000


class DamagedError(Exception):
    """The program that the file is for would not open it either."""


class UnreadError(Exception):
    """The rest of the file is not read. The message is a clause that starts with "it"."""


class Line(NamedTuple):
    text: str  # the document's own words alone: a check must not find one of our labels
    labelled: str


def label(name: str) -> Line:
    return Line("", f"[{name}]")


class Extract:
    def __init__(self) -> None:
        self.images: list[tuple[str, str]] = []
        self.gaps: list[str] = []
        self.metadata: list[str] = []
        self.remark = ""
        self._lines: list[Line] = []
        self._room = MOST_CHARACTERS

    def add(self, lines: Iterable[Line]) -> None:
        for line in lines:
            self._room -= len(line.text) + 1
            if self._room < 0:  # the line goes whole, as half of a secret would not be masked
                raise UnreadError(f"it is cut at the limit of {MOST_CHARACTERS:,} characters")
            self._lines.append(line)

    def add_section(self, name: str, lines: Iterable[Line]) -> None:
        """An empty one is left out."""
        if found := list(lines):
            self.add([label(name), *found])

    def to_dict(self, has_text: bool) -> dict[str, Any]:
        text = "\n".join(line.text for line in self._lines if line.text)
        return {
            "text": text if has_text else None,
            "outline": "\n".join(line.labelled for line in self._lines),
            "images": self.images,
            "gap": "; ".join(dict.fromkeys(self.gaps)),
            "remark": self.remark,
            "metadata": "\n".join(self.metadata)[:MOST_CHARACTERS],
        }
