"""Plain forms of a text, which searches run on. Each keeps every character's offset."""

import re
import unicodedata
from functools import lru_cache
from itertools import product

from skill_eval.base.patterns import LazyPattern

_PLAIN_PUNCTUATION = tuple(product('`"\t*', " "))
_WIDE_PUNCTUATION = (*product("“”‘", " "), *product("。！？", "\r"))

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


def as_ascii(text: str) -> bytes:
    """One byte a character, with `?` for those beyond ASCII."""
    return text.encode("ascii", "replace")


def unusual_characters(text: str) -> frozenset[str]:
    """The characters beyond ASCII, which are few in most text and quick to test."""
    return frozenset() if text.isascii() else _beyond_ascii(text)


@lru_cache(maxsize=2)  # several readers ask about a text, and its folded form, in a row
def _beyond_ascii(text: str) -> frozenset[str]:
    return frozenset(text.encode(errors="replace").translate(None, _ASCII).decode())


def fold(text: str) -> str:
    """Lower-case text and undo look-alike letters."""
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
    """Join wrapped lines, blank out quotes and emphasis, and end Chinese sentences with `\\r`."""
    text = _SOFT_BREAK.sub(blank, folded) if "\n" in folded else folded
    text = _SINGLE_QUOTE.sub(" ", text) if "'" in text else text
    for mark, plain in _PLAIN_PUNCTUATION:  # `translate` is slow on all but pure ASCII
        if mark in text:
            text = text.replace(mark, plain)
    return _without_wide_punctuation(text).replace("bash( )", "bash(*)")


def _without_wide_punctuation(text: str) -> str:
    for mark, plain in () if text.isascii() else _WIDE_PUNCTUATION:
        if mark in text:
            text = text.replace(mark, plain)
    return text


def blank(found: re.Match[str]) -> str:
    return " " * len(found[0])
