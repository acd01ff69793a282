"""Cut code that has no reader into statements, each with its strings and its identifiers."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from skill_eval.facts import lexing
from skill_eval.facts.clock import paced
from skill_eval.facts.patterns import LazyPattern

STRING = "§"

_MAX_STATEMENT = 2000
_BREAK = LazyPattern(r"[\n;(){}\[\]]")
_GOES_ON = LazyPattern(r"(?:[,+=&\\^¬]|\.\.?|\|>|%>%|<-)[ \t\r]*\Z")
_CHAINED = LazyPattern(r"\s{0,200}(?:\.\w|->|\|>)")
_OPENS_DATA = LazyPattern(r"[=(,:\[>] ?\Z")
_PART = LazyPattern(rf"{STRING}\x00*|[A-Za-z_]\w*")
_BARE_WORD = LazyPattern(r"(?<![^\s=@])(?:[^\s=@§\x00]*[/\\%][^\s§\x00]*|[\w-]+\.\w+(?!\S))")
_SPLICED = LazyPattern(r"(?:[#$]\{|\\\(|[${%@])[$@(]?([A-Za-z_]\w*)")


class Part(NamedTuple):
    text: str  # an identifier, or what a string holds
    is_string: bool
    offset: int  # in the statement's `code`

    @property
    def keys(self) -> list[str]:
        """The names that it refers to. A string may be a file's name, and hold variables."""
        if not self.is_string:
            return [self.text]
        file_name = re.split(r"[/\\ ]", self.text)[-1]
        return [*_SPLICED.findall(self.text), *[STRING + file_name] * (len(file_name) > 2)]


class Statement(NamedTuple):
    code: str  # with no comments, and one sign for each string
    parts: list[Part]
    start: int
    end: int
    indent: int


def statements(text: str, language: str) -> Iterator[Statement]:
    masked, strings = _masked(text, language)
    for start, end in _extents(masked):
        piece = masked[start:end]
        if not piece.strip():
            continue
        parts, dropped = [], 0
        for found in _PART.finditer(piece):
            string = strings.get(start + found.start())
            name = found[0] if string is None else string
            parts.append(Part(name, string is not None, found.start() - dropped))
            dropped += found[0].count("\0")
        blank = len(piece) - len(piece.lstrip())
        starts_line = start == 0 or masked[start - 1] == "\n"
        indent = blank if starts_line else _MAX_STATEMENT
        yield Statement(
            piece.replace("\0", ""), parts, start + blank, start + len(piece.rstrip()), indent
        )


def _masked(text: str, language: str) -> tuple[str, dict[int, str]]:
    """The text with comments and strings blanked out in place, and the strings by offset."""
    text = text.replace(STRING, "_").replace("\0", " ")
    pieces, strings, done = [], {}, 0
    for start, end, is_comment in lexing.tokens(text, language):
        pieces += text[done:start], " " * (end - start) if is_comment else _blank(end - start)
        if not is_comment:
            strings[start] = lexing.content(text[start:end])
        done = end
    masked = "".join([*pieces, text[done:]])

    def as_string(found: re.Match[str]) -> str:
        strings[found.start()] = found[0]
        return _blank(len(found[0]))

    return _BARE_WORD.sub(as_string, masked) if lexing.has_bare_words(language) else masked, strings


def _blank(length: int) -> str:
    return STRING.ljust(length, "\0")


def _extents(masked: str) -> Iterator[tuple[int, int]]:
    """A statement ends with its line, unless a bracket, an operator or a chain carries it on."""
    start, is_in_data = 0, [False]
    for found in paced(_BREAK.finditer(masked)):
        at, sign = found.start(), found[0]
        if sign in "([{":
            is_in_data.append(sign != "{" or bool(_OPENS_DATA.search(masked, max(at - 2, 0), at)))
        elif sign in ")]}":
            del is_in_data[max(len(is_in_data) - 1, 1) :]
        else:
            goes_on = is_in_data[-1] or (
                sign == "\n"
                and (_GOES_ON.search(masked, max(at - 8, start), at) or _CHAINED.match(masked, at))
            )
            if at - start > _MAX_STATEMENT:
                goes_on, is_in_data = False, [False]
            if not goes_on:
                yield start, at
                start = at + 1
    yield start, len(masked)
