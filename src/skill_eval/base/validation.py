"""Read parsed JSON or YAML into declared shapes, and say plainly what does not fit them."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError, WrapValidator, model_validator
from pydantic_core import ErrorDetails, PydanticCustomError

from skill_eval.base.wording import suggestion

# By pydantic's names for the fault, and filled in from its context. Its own words are never shown.
_WORDS = {
    "string_type": "text in quotes",
    "string_unicode": "text with no broken character",
    "string_pattern_mismatch": "plain text, with no stray or invisible character",
    "string_too_short": "{min_length:,} or more characters long",
    "string_too_long": "at most {max_length:,} characters long",
    "int_type": "a whole number, without quotes",
    "int_parsing int_parsing_size int_from_float": "a whole number",
    "float_type": "a number, without quotes",
    "float_parsing finite_number": "a number",
    "greater_than": "above {gt:,.15g}",
    "greater_than_equal": "{ge:,.15g} or more",
    "less_than": "under {lt:,.15g}",
    "less_than_equal": "at most {le:,.15g}",
    "bool_type bool_parsing": "true or false, without quotes",
    "literal_error enum": "{expected}",
    "datetime_type datetime_parsing datetime_from_date_parsing": (
        "a date and time, such as 2026-03-01T10:00:00Z"
    ),
    "list_type tuple_type set_type frozen_set_type": "a list",
    "too_short": "a list of {min_length:,} or more",
    "too_long": "a list of at most {max_length:,}",
    "dict_type model_type model_attributes_type dataclass_type": "an object with keys and values",
    "union_tag_invalid union_tag_not_found": "an object with a known {discriminator}",
}
_EXPECTED = {kind: words for kinds, words in _WORDS.items() for kind in kinds.split()}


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
    found = kinds.get(type(value)) or json.dumps(value, ensure_ascii=False, default=str)[:60]
    return f"{what} is {found}, but should be {expected}"


def explain(
    faults: Sequence[ErrorDetails], whole: str = "it", *, quoting: bool = False, most: int = 1
) -> str:
    """The first faults, with no last full stop. A value may be a secret, so `quoting` is off."""
    return ". ".join(_explain(fault, whole, quoting) for fault in faults[:most])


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
    context = fault.get("ctx", {})
    if kind == "value_error":  # from a validator of ours
        return f"{place}: {context['error']}" if path else str(context["error"])
    expected = _EXPECTED.get(kind, "another kind of value").format_map(context).replace("'", "`")
    expected = fault["msg"] if kind == "expected" else expected
    return misfit(place, value, expected) if quoting else f"{place} must be {expected}"
