"""Styling for terminals, and keeping a skill's text from acting on one."""

import os
import unicodedata
from collections.abc import Iterable, Sequence

from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.scan.secrets import mask_secrets

_WORKFLOW_COMMAND = LazyPattern(r"(?<=##)\[|(?<!\S):(?=:[\w-]+(?: .{0,200}?)?::)")

_CODES = {
    "bold": "1",
    "dim": "2",
    "red": "1;31",
    "green": "1;32",
    "yellow": "1;33",
    "blue": "1;34",
    "cyan": "36",
}


def printable(text: str) -> str:
    """Spell out control and invisible characters, and what a CI runner would take as a command.

    Every format for people passes its text through here, before it is escaped or wrapped. So this
    is where they mask secrets.
    """
    text = mask_secrets(text)
    if "::" in text or "##[" in text:
        text = _WORKFLOW_COMMAND.sub(lambda found: f"<U+{ord(found[0]):04X}>", text)
    if text.isprintable():
        return text
    return "".join(
        letter if letter.isprintable() else " " if letter in "\t\xa0" else f"<U+{ord(letter):04X}>"
        for letter in text
    )


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(
        0 if unicodedata.combining(letter) else 1 + (unicodedata.east_asian_width(letter) in "WF")
        for letter in text
    )


def short_path(path: str) -> str:
    """A path from the current folder, if it is inside it."""
    here = os.path.join(os.getcwd(), "")
    return (
        os.path.join(path, "").removeprefix(here).rstrip(os.sep) or "." if path != os.sep else path
    )


class Style:
    def __init__(self, color: bool, columns: int = 100) -> None:
        self.color = color
        self.columns = columns

    def __call__(self, text: str, name: str) -> str:
        return f"\x1b[{_CODES[name]}m{text}\x1b[0m" if self.color and text else text

    def wrap(self, text: str, indent: int) -> str:
        """Break text at spaces to fit, indenting every line after the first."""
        lines, line = [], ""
        for word in text.split(" "):
            if line and indent + width(line) + 1 + width(word) > self.columns:
                lines.append(line)
                line = word
            else:
                line = f"{line} {word}" if line else word
        return ("\n" + " " * indent).join([*lines, line])


def as_text(lines: Iterable[str]) -> str:
    return "\n".join(lines).strip("\n") + "\n"


def clipped(text: str, columns: int) -> str:
    """On one line, and no longer than that. Half of a secret would not be known for one."""
    line = " ".join(mask_secrets(text).split())
    return line if len(line) <= columns else line[: columns - 1] + "…"


def table(
    head: Sequence[str], rows: Iterable[Sequence[str]], style: Style, right: Iterable[int] = ()
) -> list[str]:
    """Columns whose index is in `right` are aligned that way, as numbers are."""
    cells = [[printable(cell) for cell in row] for row in (head, *rows)]
    widths, numeric = [max(map(width, column)) for column in zip(*cells, strict=True)], set(right)

    def padded(index: int, cell: str) -> str:
        gap = " " * (widths[index] - width(cell))
        return gap + cell if index in numeric else cell + gap

    lines = ["  ".join(padded(*each) for each in enumerate(row)).rstrip() for row in cells]
    return [style(lines[0], "bold"), *lines[1:]]
