"""Phrase patterns, kept as data with one file a language. `data/phrases/en.yaml` has the syntax."""

import os
import re
import unicodedata
from functools import cache
from typing import Any

from skill_eval.facts.tables import table

_SYNTAX = {
    " ": r"""[ `"'“”‘’]+""",
    " ?": r"""[ `"'“”‘’]*""",
    "~": r"(?:[^.!?\n。！？]|[.!?](?=[^\s])){0,90}?",
    "…": r"(?s:.){0,300}?",
}
_LOOKALIKES = str.maketrans("аеорсухіѕјԁοιν’", "aeopcyxisjdoiv'")
_DISGUISED = re.compile(
    "[\uff21-\uff5a\U0001d400-\U0001d7ff’\xa0]|(?<=[a-z])[аеорсухіѕјԁοιν]+|[аеорсухіѕјԁοιν]+(?=[a-z])"
)
# A line break inside a paragraph or comment, as opposed to one that starts a new block.
_SOFT_BREAK = re.compile(
    r"(?<=[^\n])\n(?![ \t]*(?:[-+*] |\d+[.)] |\||#{2,} |```|~~~|\n|$))[ \t>]*(?:(?:#|//) )?|\*+|\t"
)


def fold(text: str) -> str:
    """Lower-case text and undo look-alike letters, keeping every character's offset."""
    lower = text.replace("İ", "I").lower()
    if lower.isascii():
        return lower
    return _DISGUISED.sub(_plain_letters, lower)


def _plain_letters(found: re.Match[str]) -> str:
    plain = unicodedata.normalize("NFKC", found[0]).lower().translate(_LOOKALIKES)
    return plain if len(plain) == len(found[0]) else found[0]


def flatten(folded: str) -> str:
    """Join wrapped lines and blank out emphasis, keeping every character's offset."""
    return _SOFT_BREAK.sub(_blank, folded.replace("(*)", "(\0)")).replace("\0", "*")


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

    joined = re.sub(r"\s*\n\s*", "", source.strip())
    return re.sub(r"\\.|\[(?:\\.|[^\]])*\]|\{([a-z_]+)\}| ?[~…] ?| \??", replace, joined)


@cache
def compiled(language: str, source: str) -> re.Pattern[str]:
    terms = {**languages()["en"]["terms"], **languages()[language].get("terms", {})}
    return re.compile(_expand(source, terms))


def cue(name: str, text: str) -> re.Match[str] | None:
    """Search flattened text for a cue, in any language that has one of that name."""
    for language, data in languages().items():
        source = data.get("cues", {}).get(name)
        if not source or ("letters" in data and not re.search(data["letters"], text)):
            continue
        if found := compiled(language, source).search(text):
            return found
    return None
