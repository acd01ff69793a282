"""Phrase patterns, kept as data with one file a language. `data/phrases/en.yaml` has the syntax."""

import os
import re
import unicodedata
from functools import cache, lru_cache
from itertools import product
from typing import Any

from skill_eval.facts.patterns import LazyPattern
from skill_eval.facts.tables import table

# Classes of characters beyond ASCII are slow to compile, so text is reduced to meet these.
_SYNTAX = {
    " ": " +",
    " ?": " *",
    "~": r"(?:[^.!?\r\n]|[.!?](?=\S)){0,90}?",
    "…": r"(?s:.){0,300}?",
}
_FULL_STOPS = str.maketrans("。！？", "\r\r\r")
_PLAIN_PUNCTUATION = (*product('`"“”‘\t*', " "), *product("。！？", "\r"))
_ASCII = bytes(range(128))
_LOOKALIKES = str.maketrans("аеорсухіѕјԁοιν", "aeopcyxisjdoiv")
_DISGUISED = LazyPattern(
    "[\uff21-\uff5a\U0001d400-\U0001d7ff]|(?<=[a-z])[аеорсухіѕјԁοιν]+|[аеорсухіѕјԁοιν]+(?=[a-z])"
)
# A line break inside a paragraph or comment, as opposed to one that starts a new block.
_SOFT_BREAK = LazyPattern(
    r"\n(?<=[^\n]\n)(?![ \t]*(?:[-+*] |\d+[.)] |\||#{2,} |```|~~~|\n|$))[ \t>]*(?:(?:#|//) )?"
)
_SINGLE_QUOTE = LazyPattern(r"'(?:(?<!\w')|(?!\w))")


def unusual_characters(text: str) -> frozenset[str]:
    """The characters beyond ASCII, which are few in most text and quick to test."""
    return frozenset() if text.isascii() else _beyond_ascii(text)


@lru_cache(maxsize=1)  # several readers ask about a text in a row
def _beyond_ascii(text: str) -> frozenset[str]:
    return frozenset(text.encode(errors="replace").translate(None, _ASCII).decode())


def fold(text: str) -> str:
    """Lower-case text and undo look-alike letters, keeping every character's offset."""
    unusual = "".join(unusual_characters(text))
    if not unusual:
        return text.lower()
    if unusual == unusual.lower():  # as bytes is several times quicker
        lower = text.encode(errors="surrogatepass").lower().decode(errors="surrogatepass")
    else:
        lower = text.replace("İ", "I").lower()
    lower = lower.replace("’", "'").replace("\xa0", " ")
    is_suspect = any(map(str.isalpha, unusual)) and any(map(_may_disguise, unusual.lower()))
    return _DISGUISED.sub(_plain_letters, lower) if is_suspect else lower


def _may_disguise(character: str) -> bool:
    is_styled = "\uff21" <= character <= "\uff5a" or "\U0001d400" <= character <= "\U0001d7ff"
    return is_styled or ord(character) in _LOOKALIKES


def _plain_letters(found: re.Match[str]) -> str:
    plain = unicodedata.normalize("NFKC", found[0]).lower().translate(_LOOKALIKES)
    return plain if len(plain) == len(found[0]) else found[0]


def flatten(folded: str) -> str:
    """Join wrapped lines, blank out quotes and emphasis, and end Chinese sentences with `\\r`.

    Every character keeps its offset.
    """
    text = _SOFT_BREAK.sub(_blank, folded) if "\n" in folded else folded
    text = _SINGLE_QUOTE.sub(" ", text) if "'" in text else text
    for mark, plain in _PLAIN_PUNCTUATION:  # `translate` is slow on all but pure ASCII
        if mark in text:
            text = text.replace(mark, plain)
    return text.replace("bash( )", "bash(*)")


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


@cache
def languages() -> dict[str, Any]:
    folder = os.path.join(os.path.dirname(__file__), "data", "phrases")
    names = sorted(name.removesuffix(".yaml") for name in os.listdir(folder))
    return {name: table(f"phrases/{name}") for name in names}


def _expand(source: str, terms: dict[str, str]) -> str:
    def replace(found: re.Match[str]) -> str:
        if found[1]:
            return f"(?:{_expand(terms[found[1]], terms)})"
        return _SYNTAX.get(found[0]) or _SYNTAX.get(found[0].strip(), found[0])

    joined = re.sub(r"\s*\n\s*", "", source.strip()).translate(_FULL_STOPS)
    return re.sub(r"\\.|\[(?:\\.|[^\]])*\]|\{([a-z_]+)\}| ?[~…] ?| \??", replace, joined)


@cache
def compiled(language: str, source: str) -> re.Pattern[str]:
    terms = {**languages()["en"]["terms"], **languages()[language].get("terms", {})}
    return re.compile(_expand(source, terms))


def _is_written_in(letters: str, text: str) -> bool:
    """`letters` is a range, such as a-z."""
    return any(letters[0] <= letter <= letters[-1] for letter in unusual_characters(text))


@cache
def _cue_sources(name: str) -> list[tuple[str, str, str]]:
    return [
        (language, data.get("letters", ""), data["cues"][name])
        for language, data in languages().items()
        if name in data.get("cues", ())
    ]


def cue(name: str, text: str) -> re.Match[str] | None:
    """Search flattened text for a cue, in any language that has one of that name."""
    for language, letters, source in _cue_sources(name):
        if letters and (text.isascii() or not _is_written_in(letters, text)):
            continue
        if found := compiled(language, source).search(text):
            return found
    return None
