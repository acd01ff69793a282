"""When two texts say the same thing, and what in a case is its answer."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache

import regex

from skill_eval.evals.cases import Case
from skill_eval.evals.checks import AnyOf, Check, Concepts, Contains

FEWEST_WORDS = 4  # a shorter phrase turns up anywhere by chance

_ALIKE = 0.8
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"
_WORD = regex.compile(rf"[{_UNSPACED}]|[^\W{_UNSPACED}]+")


@lru_cache(maxsize=4096)
def words(text: str) -> tuple[str, ...]:
    """Without case or punctuation. In a script that has no spaces, each letter counts as one."""
    return tuple(_WORD.findall(unicodedata.normalize("NFKC", text).casefold())) or (text.strip(),)


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """Padded, so that `in` finds whole words only."""
    return f" {' '.join(words(text))} "


def _quotes(text: str, phrase: str) -> bool:
    return len(words(phrase)) >= FEWEST_WORDS and plain(phrase) in plain(text)


@lru_cache(maxsize=4096)
def _features(text: str) -> tuple[frozenset[str], frozenset[str]]:
    """Words see through a change of order, and runs of three letters through a change of form."""
    line = plain(text)
    return frozenset(words(text)), frozenset(line[at : at + 3] for at in range(len(line) - 2))


def _are_alike(one: str, other: str) -> bool:
    pairs = zip(_features(one), _features(other), strict=True)
    return any(len(a & b) >= _ALIKE * len(a | b) for a, b in pairs)


def are_near_duplicates(one: str, other: str) -> bool:
    return _are_alike(one, other) or _quotes(one, other) or _quotes(other, one)


def gives_away(document: str, prompt: str) -> bool:
    return _quotes(document, prompt) or any(_are_alike(x, prompt) for x in document.splitlines())


def answers(case: Case) -> list[str]:
    """The text that its checks look for. How a reply starts or ends is its form, not an answer."""
    return [text for check in case.checks for text in _sought(check)]


def _sought(check: Check) -> Iterator[str]:
    match check:
        case Contains(negated=False, at="anywhere"):
            yield from check.values
        case Concepts():
            yield from check.concepts
        case AnyOf():
            for option in check.options:
                yield from _sought(option)
