"""When two texts say the same thing."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

import regex

FEWEST_WORDS = 4  # a shorter phrase turns up anywhere by chance

_MOST_CACHED = 65_536  # texts. A split reads each case's several times over.
_RUN_OF_WORDS = 8
_FEWEST_IN_A_TEMPLATE = 3
_SCENARIOS_OF_A_TEMPLATE = 5  # enough, even if most have another
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"
_WORD = regex.compile(rf"[{_UNSPACED}]|[^\W{_UNSPACED}]+")


@lru_cache(maxsize=_MOST_CACHED)
def words(text: str) -> tuple[str, ...]:
    """Without case or punctuation. In a script that has no spaces, each letter counts as one."""
    return tuple(_WORD.findall(unicodedata.normalize("NFKC", text).casefold())) or (text.strip(),)


@lru_cache(maxsize=_MOST_CACHED)
def plain(text: str) -> str:
    """Padded, so that `in` finds whole words only."""
    return f" {' '.join(words(text))} "


def quotes(text: str, phrase: str) -> bool:
    return len(words(phrase)) >= FEWEST_WORDS and plain(phrase) in plain(text)


def triples(text: str) -> frozenset[str]:
    line = plain(text)
    return frozenset([line[at : at + 3] for at in range(len(line) - 2)])


def least_shared(size: int, other_size: int) -> int:
    """How many features two texts must share to be alike: four fifths of all that either has."""
    return -(-4 * (size + other_size) // 9)


@lru_cache(maxsize=4096)
def _features(text: str) -> tuple[frozenset[str], frozenset[str]]:
    """Words see through a change of order, and runs of three letters through a change of form."""
    return frozenset(words(text)), triples(text)


def _are_alike(one: str, other: str) -> bool:
    pairs = zip(_features(one), _features(other), strict=True)
    return any(len(a & b) >= least_shared(len(a), len(b)) for a, b in pairs)


def are_near_duplicates(one: str, other: str) -> bool:
    return _are_alike(one, other) or quotes(one, other) or quotes(other, one)


def gives_away(document: str, prompt: str, own_part: str) -> bool:
    is_quoted = quotes(document, prompt) or quotes(document, own_part)
    return is_quoted or any(_are_alike(line, own_part) for line in document.splitlines())


def runs(text: str) -> Iterator[str]:
    """Each stretch of it that is too long to be written twice by chance, as `plain` gives it."""
    listed = words(text)
    length = min(len(listed), _RUN_OF_WORDS)
    for start in range(len(listed) - length + 1 if length >= FEWEST_WORDS else 0):
        yield f" {' '.join(listed[start : start + length])} "


def own_parts(prompts: Sequence[str], scenarios: Sequence[str]) -> list[str]:
    """Each prompt without the passages that most share. Empty if it has nothing besides."""
    held: Counter[str] = Counter()
    for prompt in prompts:
        held.update(set(runs(prompt)))
    spread: dict[str, set[str]] = {
        run: set() for run, count in held.items() if count >= _FEWEST_IN_A_TEMPLATE
    }
    for prompt, scenario in zip(prompts, scenarios, strict=True):
        for run in filter(spread.__contains__, runs(prompt)):
            spread[run].add(scenario)
    enough = max(_FEWEST_IN_A_TEMPLATE, min(_SCENARIOS_OF_A_TEMPLATE, len(set(scenarios)) // 2 + 1))
    shared = {run for run in spread if 2 * held[run] > len(prompts) or len(spread[run]) >= enough}

    def own_part(prompt: str) -> str:
        starts = (start for start, run in enumerate(runs(prompt)) if run in shared)
        covered = {start + offset for start in starts for offset in range(_RUN_OF_WORDS)}
        return " ".join(word for at, word in enumerate(words(prompt)) if at not in covered)

    return list(map(own_part, prompts))
