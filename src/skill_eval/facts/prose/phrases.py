"""Phrase patterns, kept as data with one file a language. `data/phrases/en.yaml` has the syntax."""

import os
import re
from functools import cache, cached_property
from typing import Any

from skill_eval.facts.scan.characters import unusual_characters
from skill_eval.facts.scan.keywords import Keywords
from skill_eval.facts.tables import DATA_FOLDER, table

# Classes of characters beyond ASCII are slow to compile, so text is flattened to meet these.
_SYNTAX = {
    " ": " +",
    " ?": " *",
    "~": r"(?:[^.!?\r\n]|[.!?](?=\S)){0,90}?",
    "…": r"(?s:.){0,300}?",
}
_FULL_STOPS = str.maketrans("。！？", "\r\r\r")


class Phrase:
    """A pattern over flattened text, compiled when it is first searched for."""

    def __init__(self, language: str, source: str) -> None:
        self._source = _expand(source, language)

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return re.compile(self._source)


phrase = cache(Phrase)


@cache
def languages() -> dict[str, Any]:
    folder = os.path.join(DATA_FOLDER, "phrases")
    names = sorted(name.removesuffix(".yaml") for name in os.listdir(folder))
    return {name: table(f"phrases/{name}") for name in names}


@cache
def _term(name: str, language: str) -> str:
    own = languages()[language].get("terms", {})
    source = own[name] if name in own else languages()["en"]["terms"][name]
    return f"(?:{_expand(source, language)})"


def _expand(source: str, language: str) -> str:
    def replace(found: re.Match[str]) -> str:
        if found[1]:
            return _term(found[1], language)
        return _SYNTAX.get(found[0]) or _SYNTAX.get(found[0].strip(), found[0])

    joined = re.sub(r"\s*\n\s*", "", source.strip()).translate(_FULL_STOPS)
    return re.sub(r"\\.|\[(?:\\.|[^\]])*\]|\{([a-z_]+)\}| ?[~…] ?| \??", replace, joined)


def listed(text: str) -> list[str]:
    """Words that are separated by commas, where `{name}` stands for a list of them."""
    text = text.format_map(languages()["en"]["words"])
    return [word.strip() for word in text.split(",") if word.strip()]


@cache
def _cue_keywords(language: str, name: str) -> Keywords | None:
    words = languages()[language].get("cue_keywords", {}).get(name)
    return Keywords(listed(words)) if words else None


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
        keywords = _cue_keywords(language, name)
        if keywords and not keywords.any_in(" ".join(text.split())):
            continue
        if found := phrase(language, source).regex.search(text):
            return found
    return None
