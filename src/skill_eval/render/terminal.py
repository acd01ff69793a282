"""Styling for terminals, and keeping a skill's text from acting on one."""

import os
import unicodedata

from skill_eval.facts.patterns import LazyPattern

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
    """Spell out control and invisible characters, and what a CI runner would take as a command."""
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


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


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
