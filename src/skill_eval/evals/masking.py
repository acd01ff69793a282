"""Keep secrets out of what a run stores, prints or sends to a second model."""

import os
import re
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from skill_eval.facts.phrases import fold
from skill_eval.facts.secrets import Masker, find_secrets, values_in

T = TypeVar("T")

_KEY_VARIABLE = re.compile(r"_(?:API_KEY|AUTH_TOKEN|OAUTH_TOKEN)$")
_SHORTEST_KEY = 12  # a local server's stand-in, such as "ollama", is also an ordinary word


class Masks:
    """Stars out whatever looks like a secret, and the user's own keys whatever they look like."""

    def __init__(self, api_key: str | None = None) -> None:
        keys = [value for name, value in os.environ.items() if _KEY_VARIABLE.search(name)]
        self._keys = {key for key in (*keys, api_key or "") if len(key) >= _SHORTEST_KEY}

    def __call__(self, value: T) -> T:
        """Mask a string or a JSON value. A secret known by its name in one place goes from all."""
        text = "\n".join(_lines(value)).encode("utf-8", "replace").decode()
        secrets = values_in(text, find_secrets(text, fold(text)))
        masked: T = _rewritten(value, Masker(secrets | {key for key in self._keys if key in text}))
        return masked

    def file(self, data: bytes) -> bytes:
        """A binary file is left as it is."""
        try:
            return self(data.decode()).encode()
        except UnicodeDecodeError:
            return data


def _lines(value: object, name: str = "") -> Iterator[str]:
    if isinstance(value, str):
        yield f'{name} = "{value}"' if name and value.isprintable() and " " not in value else value
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from _lines(item, key)
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _lines(item)


def _rewritten(value: Any, mask: Callable[[str], str]) -> Any:
    if isinstance(value, str):
        return mask(value)
    if isinstance(value, dict):
        return {mask(key): _rewritten(item, mask) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_rewritten(item, mask) for item in value]
    return value
