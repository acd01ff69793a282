"""Read the JSON that a stranger sends, and refuse it with a cause."""

import json
import math
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from skill_eval.base.errors import SkillEvalError
from skill_eval.base.validation import explain

Shape = TypeVar("Shape", bound=BaseModel)

_MAX_DEPTH = 32
_FAULTS_NAMED = 3


class RefusedError(SkillEvalError):
    """With the HTTP status that fits. Any other SkillEvalError is a 400."""

    def __init__(self, status: int, cause: str) -> None:
        super().__init__(cause)
        self.status = status


def parse_object(data: bytes | str, what: str) -> dict[str, Any]:
    """A JSON object that can be written out again: finite numbers, and a bounded depth."""
    too_deep = SkillEvalError(f"{what} is nested more than {_MAX_DEPTH} levels deep.")
    try:
        value = json.loads(data)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        cause = f"it goes wrong at {place}" if data.strip() else "it is empty"
        raise SkillEvalError(f"{what} is not JSON: {cause}.") from None
    except UnicodeDecodeError:
        raise SkillEvalError(f"{what} is not JSON: it is not UTF-8 text.") from None
    except ValueError:
        raise SkillEvalError(f"{what} holds a number that is too long.") from None
    except RecursionError:
        raise too_deep from None
    if not isinstance(value, dict):
        raise SkillEvalError(f"{what} must be a JSON object.")
    pending: list[tuple[Any, str, int]] = [(value, "", 0)]
    while pending:
        item, key, depth = pending.pop()
        if depth > _MAX_DEPTH:
            raise too_deep
        if isinstance(item, dict):
            pending += [(inner, name, depth + 1) for name, inner in item.items()]
        elif isinstance(item, list):
            pending += [(inner, key, depth + 1) for inner in item]
        elif isinstance(item, float) and not math.isfinite(item):
            raise SkillEvalError(f"{what} has a number that is not finite, in `{key[:60]}`.")
    return value


def validated(shape: type[Shape], fields: dict[str, Any]) -> Shape:
    """The error names fields and never their values, as one may be a key."""
    try:
        return shape.model_validate(fields)
    except ValidationError as error:
        raise SkillEvalError(f"{explain(error.errors(), most=_FAULTS_NAMED)}.") from None
