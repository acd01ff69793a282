"""Read parsed JSON or YAML into declared shapes, and say plainly what does not fit them."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError, WrapValidator, model_validator
from pydantic_core import ErrorDetails, PydanticCustomError

from skill_eval.base.wording import suggestion

_EXPECTED = {  # by pydantic's name for the fault
    "string_type": "text in quotes",
    "int_type": "a whole number, without quotes",
    "bool_type": "true or false, without quotes",
    **dict.fromkeys(("list_type", "tuple_type"), "a list"),
    **dict.fromkeys(
        ("dict_type", "model_type", "dataclass_type"), "an object with keys and values"
    ),
}


def given(values: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value is not None}


class Shape(BaseModel):
    """A null is taken as not given, unknown keys are passed over, and "3" is not a number."""

    model_config = ConfigDict(strict=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, data: object) -> object:
        return given(data) if isinstance(data, dict) else data


def expecting(words: str, test: Callable[[Any], object] = lambda _: True) -> WrapValidator:
    """An annotation: what a value should be, if it fails the annotations before it or `test`."""

    def validate(value: object, inner: Callable[[object], object]) -> object:
        with suppress(ValidationError):
            if test(read := inner(value)):
                return read
        raise PydanticCustomError("expected", words)

    return WrapValidator(validate)


def misfit(what: str, value: object, expected: str) -> str:
    kinds = {dict: "an object", list: "a list", type(None): "empty"}
    found = kinds.get(type(value)) or json.dumps(value, ensure_ascii=False)[:60]
    return f"{what} is {found}, but should be {expected}"


def explain(
    error: ValidationError, whole: str = "it", *, quoting: bool = False, most: int = 1
) -> str:
    """The first faults, with no last full stop. A value may be a secret, so `quoting` is off."""
    return ". ".join(_explain(fault, whole, quoting) for fault in error.errors()[:most])


def _explain(fault: ErrorDetails, whole: str, quoting: bool) -> str:
    kind, steps, value = fault["type"], fault["loc"], fault["input"]
    is_item = quoting and bool(steps) and isinstance(steps[-1], int)
    path = "".join(f"[{s}]" if isinstance(s, int) else f".{s}" for s in steps[: -is_item or None])
    place = f"{'an item of ' * is_item}`{path.removeprefix('.')[:80]}`" if path else whole
    if kind == "missing" and quoting:
        has_near_miss = suggestion(str(steps[-1]), value).endswith("?")
        advice = f"Check the spelling of: {', '.join(value)}" if has_near_miss else "Add it"
        return f"{place} is missing. {advice}"
    if kind == "missing":
        return f"{place} is missing"
    if kind == "extra_forbidden":
        return f"{place} is not something that a request can set"
    if expected := fault["msg"] if kind == "expected" else _EXPECTED.get(kind):
        return misfit(place, value, expected) if quoting else f"{place} must be {expected}"
    cause = fault["msg"].removeprefix("Value error, ")
    return f"{place}: {cause[0].lower()}{cause[1:]}" if path else cause
