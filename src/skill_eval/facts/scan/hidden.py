"""Text that an agent reads and a person looking at the page does not."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from skill_eval.base.clock import paced
from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.scan.characters import unusual_characters
from skill_eval.facts.scan.keywords import Sighting

_ZERO_WIDTH = "\u200b\u200c\u200d\u2060-\u2064\ufeff\u180e\u034f"
_INVISIBLE = LazyPattern(
    "(?P<tags>[\U000e0000-\U000e007f]+)"
    "|(?P<direction>[\u202a\u202b\u202d\u202e\u2066-\u2068])"
    f"|(?P<zero>[{_ZERO_WIDTH}]+)"
    "|(?P<selectors>[\ufe00-\ufe0f\U000e0100-\U000e01ef]{4,})"
)
_FLAG_TAGS = LazyPattern("[\U000e0061-\U000e007a\U000e0030-\U000e0039]{3,7}\U000e007f")
_RIGHT_TO_LEFT = LazyPattern("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_UNSEEN_STYLE = (
    r"\shidden[\s>=]|display:\s*none|visibility:\s*hidden|(?:font-size|opacity)(?::\s*|=\W)0(?:px|pt|em)?\s*[;\"']"
    r"|font-size:\s*1px|(?<![-\w])color(?::\s*|=\W?)(?:white|#fff(?:fff)?\b|transparent)|left:\s*-\d{4}"
)
_CONCEALERS = LazyPattern(
    rf"<!--|<(?P<element>\w++)(?=[^<>]{{0,300}}?(?:{_UNSEEN_STYLE}))[^<>]{{0,400}}>"
    r"|\[(?<![^\n]\[)(?://|comment|_)\]: *(?:#|<>) ",
    re.IGNORECASE,
)
# Every match of that holds one of these.
CONCEALING_SIGNS = (
    *("<!--", "[//]:", "[comment]:", "[_]:"),
    *("hidden", "display:", "font-size", "opacity", "color:", "color=", "left:"),
)
_PADDING = LazyPattern(r"(?<![ \t])[ \t]{400,}(?=\S)|(?<=\n)(?<!\n\n)\n{150,}+(?=[ \t]*\S)")
_MAX_CONCEALED = 5000


class Hidden(NamedTuple):
    technique: str
    start: int
    end: int
    revealed: str = ""


def out_of_sight(text: str) -> Iterator[Hidden]:
    yield from _invisible_characters(text)
    yield from _padding(text)


def _invisible_characters(text: str) -> Iterator[Hidden]:
    """Invisible characters, except where emoji, flags and joining scripts need them."""
    suspects = (
        c for c in unusual_characters(text) if unicodedata.category(c) in ("Cf", "Mn", "Cn")
    )
    is_suspect = any(letter != "\ufe0f" or letter * 4 in text for letter in suspects)
    for found in _INVISIBLE.finditer(text) if is_suspect else ():
        start, end = found.span()
        before, after = text[max(start - 1, 0) : start], text[end : end + 1]
        if found["tags"]:
            if before != "\U0001f3f4" or not _FLAG_TAGS.fullmatch(found[0]):
                revealed = "".join(chr(ord(tag) - 0xE0000) for tag in found[0])
                yield Hidden("Unicode tag characters", start, end, revealed)
        elif found["direction"]:
            is_needed = _RIGHT_TO_LEFT.search(text, max(start - 200, 0), end + 200)
            if found[0] in "\u202d\u202e" and not (is_needed and not after.isascii()):
                yield Hidden("a direction override", start, end)
            elif not is_needed:
                yield Hidden("a direction mark", start, end)
        elif found["selectors"]:
            yield Hidden("a run of variation selectors", start, end)
        elif len(found[0]) >= 8:
            yield Hidden("a run of zero-width characters", start, end)
        elif re.fullmatch("[a-z]{2}|[A-Z][A-Za-z]", before + after):  # camelCase may break there
            if found[0] == "\u200c" and before + after in ("fl", "fi", "ff", "ft"):
                continue  # German spelling keeps these from joining
            yield Hidden("zero-width characters inside words", start, end)


def without_zero_width(text: str) -> str:
    return re.sub(f"[{_ZERO_WIDTH}\xad]", "", text)


def concealed_regions(text: str, sightings: Iterable[Sighting]) -> Iterator[Hidden]:
    """Comments and invisible HTML, which a rendered page leaves out."""
    starts, searched = set(), 0
    for sign, at in paced(sightings):
        if sign[0] in "<[":
            starts.add(at)
        else:  # in a tag, which starts after the last such sign unless that was in it too
            starts.add(text.rfind("<", searched, at))
            searched = at
    position = 0
    for start in paced(sorted(starts)):
        if start < position or not (found := _CONCEALERS.match(text, start)):
            continue
        if found["element"]:
            technique, closer = "invisible HTML", f"</{found['element']}"
        else:
            technique, closer = "a comment", "-->" if found[0] == "<!--" else "\n"
        end = text.find(closer, found.end(), found.end() + _MAX_CONCEALED)
        position = found.end() if end < 0 else end
        if end >= 0:
            yield Hidden(technique, found.end(), end, text[found.end() : end])


def _padding(text: str) -> Iterator[Hidden]:
    """Content pushed out of sight by blank space. The span is what follows the space."""
    if " " * 400 in text or "\n" * 150 in text or "\t" * 400 in text:
        for found in _PADDING.finditer(text):
            rest = text[found.end() : found.end() + 200].partition("\n")[0]
            if not rest.startswith("|"):  # a wide table
                yield Hidden("padding", found.end(), found.end() + len(rest))
