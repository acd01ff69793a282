"""A document's code blocks in one language, where later ones use what earlier ones set.

Most blocks can have no effect, and are put aside unread. One is read after all if a block that can
have an effect uses a name that it sets.
"""

from collections.abc import Callable
from typing import NamedTuple

from skill_eval.facts.clock import paced
from skill_eval.facts.patterns import LazyPattern
from skill_eval.facts.values import Scope, Value

_NAME = LazyPattern(r"[^\W\d]\w*")
# A definition, or an assignment of anything but what a library returns, of which nothing is known.
_SETS = LazyPattern(
    r"\n[ \t]*+(?:(?:async|export|const|let|var) )*+(?:(?:def|class|function) (\w+)"
    r"|(\w+(?:, \w+)*+)(?:\[[^\]\n]*+\]|\.\w+|: [^=\n]*+)? ?\+?= ?+"
    r"(?![A-Z][a-z]\w*\(|\w+\.[\w.]+\())"
)
_MAX_NAMES_SOUGHT = 200  # with more, reading a block costs less than looking for each


class _Block(NamedTuple):
    text: str
    read: Callable[[Scope], object]


class Examples:
    def __init__(self, is_worth_reading: Callable[[str], bool]) -> None:
        self._is_worth_reading = is_worth_reading
        self._scope = Scope()
        self._put_aside: list[_Block] = []
        self._indexed = 0  # how many of those
        self._setters: dict[str, int] = {}  # for each name, the last of them that sets it

    def add(self, text: str, read: Callable[[Scope], object]) -> None:
        if not self._is_worth_reading(text) and not self._uses_an_effect(text):
            self._put_aside.append(_Block(text, read))
            return
        self._index()
        if not self._setters:
            read(self._scope)
            return
        self._catch_up(text)
        variables = self._scope.variables
        before = {name: variables.get(name) for name in _NAME.findall(text)}
        read(self._scope)
        for name, value in before.items():
            if variables.get(name) is not value:
                self._setters.pop(name, None)

    def _uses_an_effect(self, text: str) -> bool:
        """Whether code may name something with effects that an earlier block set up."""
        variables = self._scope.variables
        if len(variables) > _MAX_NAMES_SOUGHT:
            return True
        named = [name for name in variables if name in text and self._has_effects(variables[name])]
        return bool(named) and not set(named).isdisjoint(_NAME.findall(text))

    def _has_effects(self, value: Value) -> bool:
        if value.function:
            return bool(value.function.has_effects)
        if value.ref == "<object>":
            members = (value.fields or {}).values()
            return any(member.function and member.function.has_effects for member in members)
        is_handle = value.ref.startswith(("<c", "<module>"))
        return is_handle or bool(value.taints) or self._is_worth_reading(value.ref)

    def _index(self) -> None:
        for index in range(self._indexed, len(self._put_aside)):
            for defined, assigned in _SETS.findall("\n" + self._put_aside[index].text):
                self._setters.update(dict.fromkeys((defined or assigned).split(", "), index))
        self._indexed = len(self._put_aside)

    def _catch_up(self, text: str) -> None:
        owned: dict[int, list[str]] = {}
        texts = [text]
        for each in paced(iter(texts)):
            for name in self._setters.keys() & _NAME.findall(each):
                index = self._setters.pop(name)
                if index not in owned:
                    texts.append(self._put_aside[index].text)
                owned.setdefault(index, []).append(name)
        for index, names in sorted(owned.items()):
            own = Scope(self._scope)  # its other names must not undo what later blocks have set
            self._put_aside[index].read(own)
            self._scope.variables.update({n: own.variables[n] for n in names if n in own.variables})
