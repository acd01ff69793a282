"""Typed values out of parsed JSON or YAML, with errors that say where they are."""

import json
import math
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from skill_eval.base.errors import SkillEvalError
from skill_eval.base.wording import suggestion


@contextmanager
def within(place: str) -> Iterator[None]:
    """Put a file's or a case's name in front of any error."""
    try:
        yield
    except SkillEvalError as error:
        raise SkillEvalError(f"{place}: {error}") from None


def wrong_type(what: str, value: object, expected: str) -> SkillEvalError:
    kinds = {dict: "an object", list: "a list", type(None): "empty"}
    found = kinds.get(type(value)) or json.dumps(value, ensure_ascii=False)[:60]
    return SkillEvalError(f"{what} is {found}, but should be {expected}.")


def refuse_duplicates(names: Iterable[str], what: str) -> None:
    seen = set()
    for name in names:
        if name in seen:
            raise SkillEvalError(f"two {what} `{name}`. Change one of them.")
        seen.add(name)


class Fields:
    """One object's values. A null is taken as not given."""

    def __init__(self, value: object, what: str = "it") -> None:
        if not isinstance(value, dict):
            raise wrong_type(what, value, "an object with keys and values")
        self.values: dict[str, Any] = {key: v for key, v in value.items() if v is not None}

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def allow_only(self, keys: Collection[str]) -> None:
        for key in self.values:
            if key not in keys:
                raise SkillEvalError(f"`{key}` is not a known key.{suggestion(key, keys)}")

    def misspellings(self, keys: Collection[str]) -> list[str]:
        """For formats that allow extra keys: a note on each that is close to an unused one."""
        unused = [key for key in keys if key not in self]
        hints = {key: suggestion(key, unused) for key in self.values if key not in keys}
        return [f"`{key}` is ignored.{hint}" for key, hint in hints.items() if hint.endswith("?")]

    def required(self, key: str) -> Any:
        if key not in self:
            has_near_miss = suggestion(key, self.values).endswith("?")
            advice = (
                f"Check the spelling of: {', '.join(self.values)}" if has_near_miss else "Add it"
            )
            raise SkillEvalError(f"`{key}` is missing. {advice}.")
        return self.values[key]

    def text(self, key: str, *, required: bool = False) -> str:
        value = self.required(key) if required else self.values.get(key, "")
        if not isinstance(value, str):
            raise wrong_type(f"`{key}`", value, "text in quotes")
        if required and not value.strip():
            raise SkillEvalError(f"`{key}` is empty. Fill it in.")
        return value

    def items(self, key: str) -> list[Any]:
        """A list, for which one string may stand."""
        value = self.values.get(key, [])
        if isinstance(value, str):
            return [value] if value else []
        if not isinstance(value, list):
            raise wrong_type(f"`{key}`", value, "a list")
        return value

    def texts(self, key: str) -> list[str]:
        for item in self.items(key):
            if not isinstance(item, str) or not item.strip():
                raise wrong_type(f"an item of `{key}`", item, "some text in quotes")
        return self.items(key)

    def nested(self, key: str) -> "Fields":
        return Fields(self.values.get(key, {}), f"`{key}`")

    def flag(self, key: str, default: bool | None = None) -> bool:
        value = self.required(key) if default is None else self.values.get(key, default)
        if not isinstance(value, bool):
            raise wrong_type(f"`{key}`", value, "true or false, without quotes")
        return value

    def positive(self, key: str, default: float) -> float:
        value = self.values.get(key, default)
        if type(value) not in (int, float) or not 0 < value < math.inf:
            raise wrong_type(f"`{key}`", value, "a number above 0, without quotes or a unit")
        return float(value)

    def count(self, key: str, default: int = 0, least: int = 0) -> int:
        value = self.values.get(key, default)
        if type(value) is not int or value < least:
            raise wrong_type(f"`{key}`", value, f"a whole number from {least}, without quotes")
        return value

    def choice(self, key: str, choices: Collection[str], default: str | None = None) -> str:
        word = self.text(key, required=default is None).strip().lower()
        if word and word not in choices:
            raise SkillEvalError(f"`{word}` is not valid for `{key}`.{suggestion(word, choices)}")
        return word or default or ""
