"""Check the arguments of the Python API, and bring them into one form."""

import os
from collections.abc import Callable, Collection, Iterable, Mapping
from numbers import Integral, Real
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

from skill_eval.base.errors import ArgumentError

StrPath = str | os.PathLike[str]


def as_tuple(texts: Iterable[str] | None) -> tuple[str, ...]:
    """One string may stand for a list."""
    return (texts,) if isinstance(texts, str) else tuple(texts or ())


def path_text(path: StrPath | None) -> str | None:
    return None if path is None else os.fspath(path)


def check_arguments(function: Callable[..., object], given: Mapping[str, Any]) -> None:
    """Hold a public function's arguments, as `locals()` gives them, to its annotations."""
    kinds, given = dict(function.__annotations__), dict(given)
    if "options" in given:  # `**options: Unpack[Options]`
        keywords, options = get_args(kinds["options"])[0].__annotations__, given.pop("options")
        if unknown := options.keys() - keywords.keys():
            raise ArgumentError(f"unexpected keyword argument {min(unknown)!r}")
        kinds, given = kinds | keywords, given | options
    for name, value in given.items():
        if name in kinds and not _fits(value, kinds[name]):
            raise ArgumentError(
                f"`{name}` is {_type_of(value)}, but should be {_in_words(kinds[name])}."
            )


def _fits(value: Any, kind: Any) -> bool:
    origin, inner = get_origin(kind) or kind, get_args(kind)
    if origin in (Union, UnionType):
        return any(_fits(value, each) for each in inner)
    if kind in (int, float):
        return isinstance(value, Integral if kind is int else Real) and not isinstance(value, bool)
    if _is_list(origin):  # for which one string may stand
        is_listed = isinstance(value, Collection) and not isinstance(value, Mapping)
        return is_listed and all(_fits(each, inner[0]) for each in value)
    return isinstance(value, origin)


def _is_list(kind: type) -> bool:
    return kind is not str and issubclass(kind, Iterable)


def _in_words(kind: Any) -> str:
    origin, inner = get_origin(kind) or kind, get_args(kind)
    if origin in (Union, UnionType):
        return " or ".join(map(_in_words, inner))
    if _is_list(origin):
        return "a list of " + ("strings" if inner[0] is str else "paths")
    return {
        str: "a string",
        os.PathLike: "a path",
        int: "a whole number",
        float: "a number",
        bool: "True or False",
        Callable: "a function",
        NoneType: "None",
    }[origin]


def _type_of(value: object) -> str:
    """Never the value, which could be a key."""
    name = type(value).__name__
    if isinstance(value, list | tuple | set) and value:
        name += f"[{' | '.join(dict.fromkeys(type(each).__name__ for each in value))}]"
    return "None" if value is None else f"of type {name}"
