"""The shape of stored JSON, and exactly what is wrong with a file that lacks it."""

from typing import Any, TypeVar

from pydantic import BaseModel, Field, ValidationError, ValidationInfo, model_validator

from skill_eval.base.validation import Shape, explain
from skill_eval.skill.json_file import corrupt
from skill_eval.store.files import refuse_newer

FORMAT_VERSION = 1

Model = TypeVar("Model", bound=BaseModel)


class Stored(Shape):
    """An object that may carry a version, and is written back with the keys that it came with."""

    format_version: int | None = None  # the upstream tool writes none
    stored: Any = Field(repr=False)  # all of it, with any keys that this release does not know

    @model_validator(mode="before")
    @classmethod
    def _of_a_known_version(cls, data: object, info: ValidationInfo) -> object:
        if not isinstance(data, dict):
            return data
        refuse_newer(info.context, data.get("format_version"), FORMAT_VERSION)
        return {**data, "stored": data}


def read_as(shape: type[Model], data: object, path: str) -> Model:
    try:
        return shape.model_validate(data, context=path)
    except ValidationError as error:
        corrupt(path, explain(error.errors(), "its content"))
