"""Read stored JSON, and say exactly what is wrong with a file that cannot be used."""

import json
import re
from typing import Any, NoReturn, TypeVar

from pydantic import BaseModel, Field, ValidationError, ValidationInfo, model_validator

from skill_eval.base.errors import SkillEvalError
from skill_eval.base.validation import Shape, explain
from skill_eval.skill.decoding import decode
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
        _corrupt(path, explain(error, "its content"))


def read_json(path: str) -> object:
    try:
        with open(path, "rb") as stream:
            text = decode(path, stream.read()).text
    except OSError as error:
        raise SkillEvalError(f"{path}: cannot be read: {error.strerror}") from None
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if not text.strip():
            _corrupt(path, "it is empty")
        if re.search(r"^<{7} ", text, re.MULTILINE):
            _corrupt(path, "it holds an unresolved merge conflict")
        _corrupt(path, f"it is not valid JSON at line {error.lineno}, column {error.colno}")
    except (RecursionError, ValueError):
        _corrupt(path, "it nests too deeply, or holds a number that is too long")


def _corrupt(path: str, cause: str) -> NoReturn:
    raise SkillEvalError(
        f"{path} is corrupt: {cause}. Repair it, restore it from version control, or delete it."
    )
