"""Gather near-duplicates without comparing every pair.

A set of texts is an integer with one bit a text, so one operation speaks for all of them.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import count, zip_longest

from skill_eval.improve.splitting.overlap import FEWEST_WORDS, least_shared, quotes, triples, words


class Clusters:
    """The numbers from 0, each alone until it is joined to another."""

    def __init__(self, size: int) -> None:
        self._leaders = list(range(size))
        self._members = {number: 1 << number for number in range(size)}

    def leader(self, number: int) -> int:
        leaders = self._leaders
        while leaders[number] != number:
            leaders[number] = leaders[leaders[number]]
            number = leaders[number]
        return number

    def join(self, one: int, other: int) -> None:
        first, second = sorted((self.leader(one), self.leader(other)))
        if first != second:
            self._leaders[second] = first
            self._members[first] |= self._members.pop(second)

    def strangers(self, number: int, among: int) -> int:
        return among ^ (among & self._members[self.leader(number)])

    def join_near_duplicates(self, texts: Mapping[int, str], anchors: Iterable[int]) -> None:
        """Join each two texts that `are_near_duplicates`, if either one is an anchor."""
        anchored = set(anchors)
        if not anchored:
            return
        everyone, only_anchors = _as_bits(texts), _as_bits(anchored)
        partners = {number: everyone if number in anchored else only_anchors for number in texts}
        by_word, by_triple = _Index(), _Index()
        for number, text in texts.items():
            for index, features in ((by_word, frozenset(words(text))), (by_triple, triples(text))):
                alike = index.alike(features, self.strangers(number, partners[number]))
                index.add(number, features)
                while alike := self.strangers(number, alike):
                    self.join(number, alike.bit_length() - 1)
        for number, text in texts.items():
            if len(words(text)) >= FEWEST_WORDS:
                left = by_word.holding(set(words(text)), self.strangers(number, partners[number]))
                while left := self.strangers(number, left):
                    other = left.bit_length() - 1
                    left ^= 1 << other
                    if quotes(texts[other], text):
                        self.join(number, other)


def _as_bits(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in numbers)


class _Index:
    """Which texts have each feature."""

    def __init__(self) -> None:
        self._holders: dict[str, int] = {}
        self._uses: Counter[str] = Counter()
        self._by_size: dict[int, int] = defaultdict(int)

    def add(self, number: int, features: frozenset[str]) -> None:
        bit, holders = 1 << number, self._holders
        for feature in features:  # those of one text alone all refer to one integer
            holders[feature] = holders[feature] | bit if feature in holders else bit
        self._uses.update(features)
        self._by_size[len(features)] |= bit

    def holding(self, features: Iterable[str], among: int) -> int:
        for feature in sorted(features, key=self._uses.__getitem__):
            if not (among := among & self._holders[feature]):
                break
        return among

    def alike(self, features: frozenset[str], among: int) -> int:
        """Each text may lack so many features, and drops out at one more. The rare go first."""
        known = sorted(self._holders.keys() & features, key=self._uses.__getitem__)
        # Bit `n` of `digits[d]` is binary digit `d` of how many text `n` may still lack.
        digits, left = [0] * len(known).bit_length(), 0
        for size in count(len(features) // 2):
            needed = least_shared(len(features), size)
            if (spare := len(known) - needed) < 0:
                break
            if needed <= size and (texts := self._by_size.get(size)):
                left |= texts
                for place in range(spare.bit_length()):
                    if spare >> place & 1:
                        digits[place] |= texts
        left &= among
        holders = map(self._holders.__getitem__, known)
        for one, other in zip_longest(holders, holders, fillvalue=left):  # two in one subtraction
            if not left:
                break
            lacks_one = left & (one ^ other)
            digits[0] ^= lacks_one
            borrow = (left ^ (left & (one | other))) | (lacks_one & digits[0])
            for place in range(1, len(digits)):
                if not borrow:
                    break
                digits[place] ^= borrow
                borrow &= digits[place]
            left ^= borrow
        return left
