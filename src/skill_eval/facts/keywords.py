"""A fast filter that says where, if anywhere, a slower pattern could match."""

from collections.abc import Iterable, Iterator

from ahocorasick_rs import AhoCorasick, Implementation

from skill_eval.facts.clock import paced

_MOST_FOR_A_DFA = 10_000  # characters. A DFA searches three times as fast, but is far larger.


class Keywords:
    def __init__(self, keywords: Iterable[str]) -> None:
        self._keywords = list(dict.fromkeys(keywords))
        kind = Implementation.DFA if sum(map(len, self._keywords)) < _MOST_FOR_A_DFA else None
        self._automaton = AhoCorasick(self._keywords, store_patterns=False, implementation=kind)

    def any_in(self, text: str) -> bool:
        return bool(self._automaton.find_matches_as_indexes(text))

    def find(self, text: str) -> Iterator[tuple[str, int]]:
        """Each keyword found and where it starts, overlaps included."""
        found = self._automaton.find_matches_as_indexes(text, overlapping=True)
        return ((self._keywords[index], start) for index, start, _ in paced(found))
