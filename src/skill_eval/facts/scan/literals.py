"""Work out which literal strings a regular expression cannot match without.

A search for many literals is twenty times as quick as one for a pattern of many choices, so it can
rule out most text first. Whatever is not understood here is taken to need nothing.
"""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from ahocorasick_rs import BytesAhoCorasick, Implementation

_MOST_SPELLINGS = 300
_MOST_SEARCHES = 2
_NOTHING = frozenset({b""})

Choice = frozenset[bytes]  # a match holds at least one of these


class _Needs(NamedTuple):
    choices: list[Choice]
    is_whole: bool = False  # whether the only choice lists all that can match


_ANYTHING = _Needs([])


class LiteralFilter:
    """`simplify` must work a character at a time. It is applied to the pattern and the text."""

    def __init__(self, source: str, simplify: Callable[[str], bytes]) -> None:
        self._simplify = simplify
        parsed = re._parser.parse(source)  # type: ignore[attr-defined]
        needs = _ANYTHING if parsed.state.flags & re.IGNORECASE else self._of_sequence(parsed)
        self._searches = [
            BytesAhoCorasick(sorted(choice), implementation=Implementation.DFA)
            for choice in sorted(needs.choices, key=_chance)[:_MOST_SEARCHES]
            if b"" not in choice
        ]

    def rules_out(self, text: str) -> bool:
        simple = self._simplify(text)
        for search in self._searches:  # noqa: SIM110 - a generator would take as long as the search
            if not search.find_matches_as_indexes(simple):
                return True
        return False

    def _of_sequence(self, parts: Iterable[tuple[Any, Any]]) -> _Needs:
        choices: list[Choice] = []
        run = _NOTHING  # the spellings of the latest parts
        is_whole = True
        for operator, argument in parts:
            needs = self._of_part(str(operator), argument)
            if needs.is_whole and len(run) * len(needs.choices[0]) <= _MOST_SPELLINGS:
                run = frozenset(head + tail for head in run for tail in needs.choices[0])
                continue
            choices += [run] if needs.is_whole else [run, *needs.choices]
            run, is_whole = needs.choices[0] if needs.is_whole else _NOTHING, False
        return _Needs([*choices, run], is_whole)

    def _of_part(self, operator: str, argument: Any) -> _Needs:
        match operator:
            case "LITERAL":
                return _Needs([frozenset({self._simplify(chr(argument))})], is_whole=True)
            case "AT" | "ASSERT" | "ASSERT_NOT":
                return _Needs([_NOTHING], is_whole=True)
            case "IN":
                return _one_of([self._of_part(str(kind), each) for kind, each in argument])
            case "BRANCH":
                return _one_of([self._of_sequence(branch) for branch in argument[1]])
            case "SUBPATTERN" if not argument[1] & re.IGNORECASE:
                return self._of_sequence(argument[3])
            case "MAX_REPEAT" | "MIN_REPEAT" | "POSSESSIVE_REPEAT":
                return _repeated(self._of_sequence(argument[2]), *argument[:2])
        return _ANYTHING


def _one_of(options: list[_Needs]) -> _Needs:
    rarest = [min(option.choices, key=_chance, default=_NOTHING) for option in options]
    return _Needs([frozenset().union(*rarest)], all(option.is_whole for option in options))


def _repeated(part: _Needs, least: int, most: int) -> _Needs:
    if part.is_whole and (most == 1 or part.choices == [_NOTHING]):
        return part if least else _Needs([part.choices[0] | _NOTHING], is_whole=True)
    return _Needs(part.choices) if least else _ANYTHING


def _chance(choice: Choice) -> float:
    """Roughly how likely a text is to hold one of them at any place."""
    return sum(0.15 ** len(literal) for literal in sorted(choice))
