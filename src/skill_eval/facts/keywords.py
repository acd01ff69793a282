"""A fast filter that says where, if anywhere, a slower pattern could match."""

from collections.abc import Iterable, Iterator

from ahocorasick_rs import AhoCorasick

from skill_eval.facts.clock import paced


class Keywords:
    def __init__(self, keywords: Iterable[str]) -> None:
        self._keywords = list(dict.fromkeys(keywords))
        self._automaton = AhoCorasick(self._keywords, store_patterns=False)

    def any_in(self, text: str) -> bool:
        return bool(self._automaton.find_matches_as_indexes(text))

    def find(self, text: str) -> Iterator[tuple[str, int]]:
        """Each keyword found and where it starts, overlaps included."""
        found = self._automaton.find_matches_as_indexes(text, overlapping=True)
        return ((self._keywords[index], start) for index, start, _ in paced(found))
