"""Keep secrets out of what a run stores, prints or sends to a second model."""

import os
import re
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from skill_eval.facts.secrets import Masker, secret_values
from skill_eval.skill.decoding import SNIFF_BYTES, binary_kind, decode

T = TypeVar("T")

_KEY_VARIABLE = re.compile(r"_(?:API_KEY|AUTH_TOKEN|OAUTH_TOKEN)$")
_SHORTEST_KEY = 12  # a local server's stand-in, such as "ollama", is also an ordinary word
# The fields of a run record by which its parts find each other, and those that hold free JSON.
_NAMES = ("id", "case_id", "arm", "model", "kind", "type", "purpose", "ending", "method", "target")
_CHOSEN_BY_A_MODEL = ("input", "value")


class Masks:
    """Stars out whatever looks like a secret, and the user's own keys whatever they look like."""

    def __init__(self, api_key: str | None = None) -> None:
        keys = [value for name, value in os.environ.items() if _KEY_VARIABLE.search(name)]
        self._keys = {key for key in (*keys, api_key or "") if len(key) >= _SHORTEST_KEY}

    def __call__(self, value: T) -> T:
        """Mask a string or a JSON value. A secret known by its name in one place goes from all."""
        text = "\n".join(_lines(value)).encode("utf-8", "replace").decode()
        secrets = secret_values(text)
        masked: T = _rewritten(value, Masker(secrets | {key for key in self._keys if key in text}))
        return masked

    def file(self, data: bytes) -> bytes:
        """A binary file is left as it is."""
        if binary_kind(data[:SNIFF_BYTES]):
            return data
        text = decode("", data).text
        masked = self(text)
        return data if masked == text else masked.encode()


def _lines(value: object, name: str = "") -> Iterator[str]:
    if isinstance(value, str):
        yield f'{name} = "{value}"' if name and value.isprintable() and " " not in value else value
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from _lines(item, key)
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _lines(item)


def _rewritten(value: Any, mask: Callable[[str], str], is_models: bool = False) -> Any:
    """Keys and names are spared, unless a model chose them: a password can be an ordinary word."""
    if isinstance(value, str):
        return mask(value)
    if isinstance(value, list | tuple):
        return [_rewritten(item, mask, is_models) for item in value]
    if not isinstance(value, dict):
        return value
    if is_models:
        return {mask(key): _rewritten(item, mask, True) for key, item in value.items()}
    return {
        key: item
        if key in _NAMES and isinstance(item, str)
        else _rewritten(item, mask, key in _CHOSEN_BY_A_MODEL)
        for key, item in value.items()
    }
