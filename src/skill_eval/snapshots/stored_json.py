"""Read stored JSON, and say exactly what is wrong with a file that cannot be used."""

import json
import re
from typing import Any, NoReturn, TypeVar

from skill_eval.base.errors import SkillEvalError
from skill_eval.skill.decoding import decode
from skill_eval.store.files import refuse_newer

FORMAT_VERSION = 1

T = TypeVar("T")

_KINDS = {dict: "an object", list: "an array", str: "a string", int: "a whole number"}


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


def _checked(value: object, kind: type[T], path: str, place: str) -> T:
    if not isinstance(value, kind) or isinstance(value, bool):
        _corrupt(path, f"{f'`{place}`' if place else 'its content'} must be {_KINDS[kind]}")
    return value


class Record:
    """One stored object. Keys are checked as they are used, so unknown ones are tolerated."""

    def __init__(self, value: object, path: str, place: str = "") -> None:
        self.data: dict[str, Any] = _checked(value, dict, path, place)
        self._path = path
        self._place = place
        # The upstream tool writes no version.
        refuse_newer(path, self.optional("format_version", int), FORMAT_VERSION)

    def get(self, key: str, kind: type[T]) -> T:
        return _checked(self.data.get(key), kind, self._path, self._place_of(key))

    def optional(self, key: str, kind: type[T]) -> T | None:
        return None if self.data.get(key) is None else self.get(key, kind)

    def child(self, key: str) -> "Record":
        """A nested object, which is empty if it is absent."""
        return Record(self.optional(key, dict) or {}, self._path, self._place_of(key))

    def children(self, key: str) -> list["Record"]:
        return records_in(self.data.get(key), self._path, self._place_of(key))

    def reject(self, key: str, expected: str) -> NoReturn:
        _corrupt(self._path, f"`{self._place_of(key)}` must be {expected}")

    def _place_of(self, key: str) -> str:
        return f"{self._place}.{key}" if self._place else key


def records_in(array: object, path: str, place: str = "") -> list[Record]:
    items = _checked(array, list, path, place)
    return [Record(item, path, f"{place}[{index}]") for index, item in enumerate(items)]
