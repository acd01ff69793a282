"""Find the strings and comments of code in any language, without parsing it."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from skill_eval.base.clock import paced
from skill_eval.facts.tables import table

# What is never closed ends with its line or the text, so that no search starts over.
_COMMENTS = {
    "angled": r"<#(?s:.*?)(?:#>|\Z)",
    "barred": r"#=(?s:.*?)(?:=#|\Z)",
    "hash": r"#(?<![^\s;)]#)(?![{\[]).*",
    "slashes": r"//(?<![:\\]//).*|/\*(?<![\w*/.]/\*)(?s:.*?)(?:\*/|\Z)",
    "dashes": r"--\[\[(?s:.*?)(?:\]\]|\Z)|--.*",
    "starred": r"\(\*(?s:.*?)(?:\*\)|\Z)",
    "markup": r"<!--(?s:.*?)(?:-->|\Z)",
    "pod": r"=(?<![^\n]=)[a-z]\w+(?s:.*?)(?:\n=(?:end|cut)|\Z)",
    "semicolon": r";(?<!\S;).*",
    "apostrophe": r"'.*",
    "rem": r"(?<![^\n])[ \t@]*(?:(?i:rem)\b|::).*",
}
_DOUBLE = r'"(?:[^"\\\n]++|\\.)*+"?'
_BRACKETED = r"(?:\([^)\n]*\)?|\{[^}\n]*\}?|\[[^\]\n]*\]?)"
_STRINGS = {
    "triple": r'"""(?s:.*?)(?:"""|\Z)|' + r"'''(?s:.*?)(?:'''|\Z)",
    "quotes": _DOUBLE + r"|'(?:[^'\\\n]++|\\.)*+'?",
    "chars": _DOUBLE + r"|'\\?.'",
    "raw": r"`[^`]*`?",
    "ticks": r"`[^`\n]*`?",
    "brackets": r"\[\[(?s:.*?)(?:\]\]|\Z)",
    "percent": rf"%[qQwWx]{_BRACKETED}",
    "q": rf"q(?<![\w$@%]q)[qwx]?{_BRACKETED}",
}


class Token(NamedTuple):
    start: int
    end: int
    is_comment: bool


@cache
def _languages() -> dict[str, str]:
    entries = table("languages")["languages"].items()
    return {word: name for name, each in entries for word in (name, *each.get("names", "").split())}


def language_called(word: str) -> str:
    """By a file's extension, a fence's label or an interpreter's name; "" if it is none."""
    return "" if word == "config" else _languages().get(word.lower(), "")


@cache
def _marks(language: str) -> list[str]:
    marks: str = table("languages")["languages"][language]["marks"] if language else "quotes ticks"
    return marks.split()


def has_bare_words(language: str) -> bool:
    """Whether text needs no quotes to be a value, as in a shell."""
    return "bare" in _marks(language)


@cache
def _pattern(language: str) -> re.Pattern[str]:
    """With no groups, so that a search can skip ahead to a mark's first character."""
    marks = _marks(language)
    return re.compile("|".join(v for k, v in (_COMMENTS | _STRINGS).items() if k in marks))


def tokens(text: str, language: str) -> Iterator[Token]:
    has_docstrings = "docstrings" in _marks(language)
    openers = ('"', "`", "[[", "%", "q", *["'"] * ("apostrophe" not in _marks(language)))
    for found in paced(_pattern(language).finditer(text)):
        start, end = found.span()
        is_comment = not text.startswith(openers, start) or (
            has_docstrings and text.startswith(('"""', "'''"), start) and _stands_alone(text, start)
        )
        yield Token(start, end, is_comment)


def _stands_alone(text: str, start: int) -> bool:
    above, _, line = text[max(start - 200, 0) : start].rpartition("\n")
    return line.strip() in ("", "r") and not above.rstrip().endswith(tuple("([,=+\\"))


def is_command(literal: str, language: str) -> bool:
    """Whether a string is in the kind of quotes that runs it."""
    return literal.startswith(("`", "%x", "qx")) and "ticks" in _marks(language)


def content(literal: str) -> str:
    """What is between a string's quotes."""
    if literal[0] in "\"'`":
        return literal.strip(literal[0])
    return literal.lstrip("%qQwWx")[1:-1].strip("[]")
