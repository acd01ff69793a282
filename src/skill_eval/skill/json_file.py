"""Read a JSON file however it was saved, and say exactly why one cannot be used."""

import json
import re
from typing import NoReturn

from skill_eval.base.errors import SkillEvalError
from skill_eval.skill.decoding import decode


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
            corrupt(path, "it is empty")
        if re.search(r"^<{7} ", text, re.MULTILINE):
            corrupt(path, "it holds an unresolved merge conflict")
        corrupt(path, f"it is not valid JSON at line {error.lineno}, column {error.colno}")
    except (RecursionError, ValueError):
        corrupt(path, "it nests too deeply, or holds a number that is too long")


def corrupt(path: str, cause: str) -> NoReturn:
    raise SkillEvalError(
        f"{path} is corrupt: {cause}. Repair it, restore it from version control, or delete it."
    )
