"""A command line, and the table of programs whose effects are modelled."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from skill_eval.facts.code import hook_input
from skill_eval.facts.code.effects import Site
from skill_eval.facts.code.values import Value, blend
from skill_eval.facts.model import Fact


class ParsedOptions(NamedTuple):
    named: list[tuple[str, Value]]
    flags: set[str]
    operands: list[Value]

    def values(self, names: str) -> list[Value]:
        wanted = names.split()
        return [value for name, value in self.named if name in wanted]

    def has(self, names: str) -> bool:
        return not self.flags.isdisjoint(names.split())


class Command(NamedTuple):
    name: str  # in lower case, without folder or .exe
    args: Sequence[Value]
    site: Site
    fact: Fact
    run: Callable[[Site, Sequence[Value]], Value]  # for programs that start other programs

    @property
    def stdin(self) -> list[Value]:
        return [hook_input.taken_by(self.name, self.site.stdin)] if self.site.stdin else []

    @property
    def words(self) -> list[str]:
        return [arg.text for arg in self.args]

    def passthrough(self) -> Value:
        return blend([*self.args, *self.stdin])

    def options(self, valued: str = "") -> ParsedOptions:
        """Parse POSIX options. `valued` lists those that take a value."""
        takes_value = valued.split()
        parsed = ParsedOptions([], set(), [])
        args = iter(self.args)
        for arg in args:
            text = arg.text
            if not text.startswith("-") or text == "-":
                parsed.operands.append(arg)
                continue
            if text.startswith("--") or text in takes_value:
                name, _, attached = text.partition("=")
                parsed.flags.add(name)
            else:  # a cluster such as -fsSLo, which ends at the first letter that takes a value
                for index, letter in enumerate(text[1:50], start=2):
                    name, attached = f"-{letter}", text[index:]
                    parsed.flags.add(name)
                    if name in takes_value:
                        break
            if attached:
                parsed.named.append((name, arg.with_text(attached)))
            elif name in takes_value and (value := next(args, None)):
                parsed.named.append((name, value))
        return parsed

    def parameters(self, valued: str) -> ParsedOptions:
        """Parse PowerShell parameters, which ignore case and may be cut short."""
        takes_value = valued.split()
        parsed = ParsedOptions([], set(), [])
        args = iter(self.args)
        for arg in args:
            if not arg.text.startswith("-") or len(arg.text) < 2:
                parsed.operands.extend(arg.items or [arg])
                continue
            given = arg.text.lower()
            name = next((name for name in takes_value if name.startswith(given)), given)
            parsed.flags.add(name)
            if name in takes_value and (value := next(args, None)):
                parsed.named.append((name, value))
        return parsed


Model = Callable[[Command], Value | None]
MODELS: dict[str, Model] = {}
_M = TypeVar("_M", bound=Model)


def models(names: str) -> Callable[[_M], _M]:
    """Register what these programs do. A model returns their output, if it knows better."""

    def register(model: _M) -> _M:
        MODELS.update(dict.fromkeys(names.split(), model))
        return model

    return register
