"""A task's labels: which one a record has, and which one an answer gives."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import regex

UNKNOWN = "unknown"  # the predicted label of an answer that gives none

_IOB_PREFIX = regex.compile(r"(?<![\w-])[BI]-(?=\w)", regex.IGNORECASE)
_WHOLE_NUMBER = regex.compile(r"(-?\d+)[.,]0+")  # as a spreadsheet or pandas writes one
# Some scripts have no spaces, so any two of their letters may be a word's boundary.
_LETTER = r"[[\p{L}\p{M}\p{N}]--[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]]"
# `no-claims`, `not_spam` and `3.5` are each one word.
_START = rf"(?<!{_LETTER}[-_]?|\d[.,](?=\d))"
_END = rf"(?![-_]?{_LETTER}|(?<=\d)[.,]\d)"
_JOINT = regex.compile(r"(?<=\p{L})[ _-](?=\p{L})")  # `bug_report` is also `bug report`
_DENIAL = regex.compile(
    r"(?:\bnot|n['’]t)(?: (?:an?|very|really))*[ *_\"'`]+$", regex.IGNORECASE | regex.REVERSE
)


def _spaced(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def normalised(value: str) -> str:
    plain = _spaced(value).casefold()
    return number[1] if (number := _WHOLE_NUMBER.fullmatch(plain)) else plain


@dataclass(frozen=True)
class Labels:
    names: tuple[str, ...]
    aliases: Mapping[str, str]  # the label of each
    longest_wins: bool = False  # in an answer that holds several
    is_iob: bool = False

    @cached_property
    def _by_spelling(self) -> dict[str, str]:
        spellings = {**self.aliases, **{name: name for name in self.names}}
        exact = {normalised(spelling): name for spelling, name in spellings.items()}
        return {_JOINT.sub(" ", spelling): name for spelling, name in exact.items()} | exact

    def of_value(self, value: str) -> str | None:
        """The label that a whole value spells."""
        plain = normalised(self._without_prefix(value))
        return self._by_spelling.get(plain) or self._by_spelling.get(_JOINT.sub(" ", plain))

    def of_word(self, value: str) -> str | None:
        """The same for an answer, in which a class number is no label."""
        return self.of_value(value) if self.in_answer(value) else None

    def _without_prefix(self, text: str) -> str:
        return _IOB_PREFIX.sub("", text) if self.is_iob else text

    @cached_property
    def _words(self) -> list[str]:
        """A dataset's class number is no answer: `1 star` does not mean positive."""
        aliases = [alias for alias in self.aliases if any(map(str.isalpha, alias))]
        return [_spaced(word) for word in (*self.names, *aliases)]

    @cached_property
    def _mention(self) -> Any:
        longest_first = sorted(self._words, key=len, reverse=True)
        choices = "|".join("[ _-]".join(map(regex.escape, _JOINT.split(w))) for w in longest_first)
        return regex.compile(f"{_START}(?:{choices}){_END}", regex.IGNORECASE | regex.VERSION1)

    def in_answer(self, answer: str) -> str | None:
        """The label that an answer gives, or None if it is unparseable."""
        text = _spaced(self._without_prefix(answer))
        mentions = [each for each in self._mention.finditer(text) if self.of_value(each[0])]
        if sum(map(str.isalnum, text)) > 1:  # in a sentence, `a` is not the choice `A`
            mentions = [each for each in mentions if len(each[0]) > 1 or each[0] in self._words]
        affirmed = [each for each in mentions if not _DENIAL.match(text, 0, each.start())]
        if not affirmed:
            return None
        if self.longest_wins:
            best = max(affirmed, key=lambda each: (each[0] in self._words, len(each[0])))
            return self.of_value(best[0])
        is_alone = len({self.of_value(each[0]) for each in mentions}) == 1
        is_opening = not any(map(str.isalnum, text[: affirmed[0].start()]))
        return self.of_value(affirmed[0][0]) if is_alone or is_opening else None
