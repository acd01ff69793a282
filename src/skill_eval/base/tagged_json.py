"""This package's own values as JSON. Reading builds only the types that the caller lists."""

import json
from collections.abc import Callable, Mapping
from dataclasses import is_dataclass
from enum import Enum
from functools import partial
from types import FunctionType
from typing import Any

Builders = Mapping[str, Callable[..., object]]  # by the name of a type

_SCALARS = frozenset({str, int, float, bool, type(None)})
_CONTAINERS: Builders = {
    "tuple": lambda *items: items,
    "list": lambda *items: list(items),
    "frozenset": lambda *items: frozenset(items),
    "dict": lambda *items: dict(zip(items[::2], items[1::2], strict=True)),
}


def dumps(value: object) -> str:
    """Equal values give the same text. Raises TypeError for another package's type or function."""
    return json.dumps(_tagged(value), separators=(",", ":"))


def _tagged(value: Any) -> object:
    kind = type(value)
    if kind is frozenset:
        parts = sorted(value)
    elif kind is dict:
        parts = [each for pair in value.items() for each in pair]
    elif kind is tuple or kind is list:
        parts = value
    elif not str((value if kind is FunctionType else kind).__module__).startswith("skill_eval."):
        raise TypeError(f"{value!r} is not part of skill-eval")
    elif kind is FunctionType:
        parts = [value.__name__]
    elif isinstance(value, Enum):
        parts = [value.value]
    else:
        parts = [getattr(value, name) for name in kind.__match_args__]
    return {kind.__name__: [each if type(each) in _SCALARS else _tagged(each) for each in parts]}


def builders(*kinds: type) -> Builders:
    return {
        **_CONTAINERS,
        **{each.__name__: partial(_filled, each) if is_dataclass(each) else each for each in kinds},
    }


def _filled(kind: Any, *parts: object) -> object:
    """A frozen dataclass's own `__init__` takes several times as long."""
    value = object.__new__(kind)
    value.__dict__.update(zip(kind.__match_args__, parts, strict=True))
    return value


def loads(text: str | bytes, known: Builders) -> Any:
    def built(tagged: dict[str, list[object]]) -> object:
        name, parts = tagged.popitem()
        return known[name](*parts)

    return json.loads(text, object_hook=built)
