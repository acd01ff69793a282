"""A fast filter that says where, if anywhere, a slower pattern could match."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from ahocorasick_rs import AhoCorasick, BytesAhoCorasick, Implementation

from skill_eval.base.clock import paced
from skill_eval.facts.scan.characters import as_ascii, unusual_characters

_MOST_FOR_A_DFA = 10_000  # characters. A DFA searches three times as fast, but is far larger.

Sighting = tuple[str, int]  # a keyword, and where it starts


class Keywords:
    def __init__(self, keywords: Iterable[str]) -> None:
        self._keywords = sorted(dict.fromkeys(keywords), key=lambda word: not word.isascii())
        letters = "".join(self._keywords)
        self._kind = Implementation.DFA if len(letters) < _MOST_FOR_A_DFA else None
        self._unusual = frozenset() if letters.isascii() else unusual_characters(letters)
        self._has_question_mark = "?" in letters

    @cached_property
    def _in_ascii(self) -> BytesAhoCorasick:
        plain = [keyword.encode() for keyword in self._keywords if keyword.isascii()]
        return BytesAhoCorasick(plain, implementation=self._kind)

    @cached_property
    def _in_unicode(self) -> AhoCorasick:
        return AhoCorasick(self._keywords, store_patterns=False, implementation=self._kind)

    def _matches(self, text: str, overlapping: bool) -> list[tuple[int, int, int]]:
        """Counting offsets in Unicode doubles the time, so it is done only if it could matter."""
        if not text.isascii() and (
            self._has_question_mark
            or (self._unusual and not self._unusual.isdisjoint(unusual_characters(text)))
        ):
            return self._in_unicode.find_matches_as_indexes(text, overlapping)
        return self._in_ascii.find_matches_as_indexes(as_ascii(text), overlapping)

    def any_in(self, text: str) -> bool:
        return bool(self._matches(text, overlapping=False))

    def find(self, text: str) -> Iterator[Sighting]:
        """Overlaps are included."""
        found = self._matches(text, overlapping=True)
        return ((self._keywords[index], start) for index, start, _ in paced(found))


class KeywordGroups(Keywords):
    """Several readers' keywords, found in one pass."""

    def __init__(self, *groups: Iterable[str]) -> None:
        sets = [frozenset(group) for group in groups]
        super().__init__(sorted(frozenset().union(*sets)))
        self._count = len(groups)
        self._groups = [
            [number for number, group in enumerate(sets) if keyword in group]
            for keyword in self._keywords
        ]

    def find_each(self, text: str) -> Sequence[list[Sighting]]:
        found: list[list[Sighting]] = [[] for _ in range(self._count)]
        for index, start, _ in paced(self._matches(text, overlapping=True)):
            for group in self._groups[index]:
                found[group].append((self._keywords[index], start))
        return found
