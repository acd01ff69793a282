"""A check that the answer fits a JSON Schema. No schema is ever fetched."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from skill_eval.agents.protocol import AgentError
from skill_eval.base.errors import SkillEvalError
from skill_eval.base.validation import misfit
from skill_eval.evals.checks.patterns import find
from skill_eval.evals.checks.targets import excerpt
from skill_eval.evals.checks.text import TextCheck, refuse_constant


@dataclass(frozen=True, kw_only=True)
class FitsSchema(TextCheck):
    schema: str  # as JSON text
    amid_prose: bool = False  # the one JSON value in the text is taken
    kind: Literal["json_schema"] = "json_schema"

    def verify(self) -> None:
        from jsonschema import SchemaError

        validator = self._validator()
        try:
            validator.check_schema(validator.schema)
        except SchemaError as error:
            fault = misfit(f"`{error.json_path}`", error.instance, "what the standard allows there")
            raise SkillEvalError(f"the JSON Schema is not valid: {fault}.") from None

    def _validator(self) -> Any:
        from jsonschema import Draft202012Validator, ValidationError, validators
        from referencing import Registry

        def pattern(_: Any, wanted: str, value: object, __: Any) -> Iterator[Any]:
            if isinstance(value, str) and not find(wanted, value):  # against the clock
                yield ValidationError(f"{value!r} does not match {wanted!r}")

        schema = json.loads(self.schema)
        kind = validators.validator_for(schema, Draft202012Validator)
        return validators.extend(kind, {"pattern": pattern})(schema, registry=Registry())

    def test(self, text: str) -> tuple[bool, str]:
        from referencing.exceptions import Unresolvable

        try:
            value = _only_value(text) if self.amid_prose else _DECODER.decode(text)
        except (ValueError, RecursionError) as error:
            return False, f"Not JSON ({error}): {excerpt(text)}"
        try:
            fault = next(self._validator().iter_errors(value), None)
        except (Unresolvable, RecursionError) as error:
            raise AgentError("check", f"`{self.text}` has a bad `$ref`: {error}") from None
        return (False, f"At {fault.json_path}: {excerpt(fault.message)}") if fault else _FITS


_DECODER = json.JSONDecoder(parse_constant=refuse_constant)
_FITS = True, "It fits the schema"


def _only_value(text: str) -> Any:
    values, end = [], 0
    for opening in re.finditer(r"[{\[]", text):
        if opening.start() >= end:
            with suppress(ValueError):
                value, end = _DECODER.raw_decode(text, opening.start())
                values.append(value)
    if len(values) != 1:
        raise ValueError(f"it has {len(values)} JSON values")
    return values[0]
