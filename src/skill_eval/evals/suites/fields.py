"""What a test format is declared with, and errors that say where they are."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any, Self, TypeVar

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    ValidationError,
    ValidationInfo,
    model_validator,
)

from skill_eval.base.errors import SkillEvalError
from skill_eval.base.validation import Shape, expecting, explain, given, misfit
from skill_eval.base.wording import suggestion

T = TypeVar("T")


@contextmanager
def within(place: str) -> Iterator[None]:
    """Put a file's or a case's name in front of any error."""
    try:
        yield
    except SkillEvalError as error:
        raise SkillEvalError(f"{place}: {error}") from None


def wrong_type(what: str, value: object, expected: str) -> SkillEvalError:
    return SkillEvalError(f"{misfit(what, value, expected)}.")


def refuse_duplicates(names: Iterable[str], what: str) -> None:
    seen = set()
    for name in names:
        if name in seen:
            raise SkillEvalError(f"two {what} `{name}`. Change one of them.")
        seen.add(name)


def allow_only(data: object, keys: Collection[str]) -> None:
    for key in given(data) if isinstance(data, dict) else ():
        if key not in keys:
            raise SkillEvalError(f"`{key}` is not a known key.{suggestion(key, keys)}")


def misspellings(values: dict[str, Any], keys: Collection[str]) -> list[str]:
    """For formats that allow extra keys: a note on each that is close to an unused one."""
    unused = [key for key in keys if values.get(key) is None]
    hints = {key: suggestion(key, unused) for key in given(values) if key not in keys}
    return [f"`{key}` is ignored.{hint}" for key, hint in hints.items() if hint.endswith("?")]


class Fields(Shape):
    """An object in a test file, which may have other keys too."""

    @classmethod
    def read(cls, data: object, what: str = "it") -> Self:
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise SkillEvalError(f"{explain(error.errors(), what, quoting=True)}.") from None


class OnlyFields(Fields):
    """An object in a test file, which may have no other keys."""

    @model_validator(mode="before")
    @classmethod
    def _without_others(cls, data: object) -> object:
        allow_only(data, cls.model_fields)
        return data


def one_of(choices: Collection[str], default: str | None = None) -> AfterValidator:
    """An annotation for a word, in any letter case. `default` is what a blank stands for."""

    def choose(text: str, info: ValidationInfo) -> str:
        word = (_filled(text, info) if default is None else text).strip().lower()
        if word and word not in choices:
            hint = suggestion(word, choices)
            raise SkillEvalError(f"`{word}` is not valid for `{info.field_name}`.{hint}")
        return word or default or ""

    return AfterValidator(choose)


def _filled(text: str, info: ValidationInfo) -> str:
    if not text.strip():
        raise SkillEvalError(f"`{info.field_name}` is empty. Fill it in.")
    return text


def _listed(value: object) -> object:
    return [value] * bool(value) if isinstance(value, str) else value


Text = Annotated[str, AfterValidator(_filled)]
# A list, for which one string may stand. It is empty if it is not given.
Items = Annotated[list[T], BeforeValidator(_listed), Field(default_factory=list)]
Texts = Items[Annotated[str, expecting("some text in quotes", str.strip)]]
Count = Annotated[int, Field(ge=0), expecting("a whole number from 0, without quotes")]
Positive = Annotated[
    float,
    Field(gt=0, allow_inf_nan=False),
    expecting("a number above 0, without quotes or a unit"),
]
