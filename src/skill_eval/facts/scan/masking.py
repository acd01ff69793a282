"""Mask the text that leaves the program: what it prints, logs and raises."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from skill_eval.base.errors import SkillEvalError
from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.scan.secrets import (
    TO_BE_SHOWN,
    Masker,
    is_distinctive,
    remains_of_secrets,
    secret_values,
)

# The masks of the run in progress, which alone knows some secrets, such as its skill's.
RUN_MASK: ContextVar[Callable[[str], str]] = ContextVar("RUN_MASK", default=str)

_KEY_VARIABLES = ("_API_KEY", "_AUTH_TOKEN", "_OAUTH_TOKEN", "_ACCESS_TOKEN")
_ADDRESS_VARIABLES = ("_BASE_URL", "_API_BASE", "_ENDPOINT", "_PROXY")
_SHORTEST_KEY = 12  # a local server's stand-in, such as "ollama", is also an ordinary word
# A password, which may hold a `/` or an `@`; a user alone, which over HTTP is a token; a parameter.
_CREDENTIAL = LazyPattern(
    r"://(?P<user>[^\s/:]{0,200}):(?!\d+(?:[/?#]|$)|/)(?P<password>\S{1,500})@"
    r"|(?i:https?)://(?P<token>[^\s/:@]{1,500})@"
    r"|[?&][\w-]{0,30}(?i:key|token|secret|password|sig|signature)=(?P<parameter>[^\s&#\"'`]+)"
)
# Stars in place of a quote, an escape, a separator or a number would break JSON, XML or CSV.
_BREAKS_NO_FORMAT = LazyPattern(r"[\w+/=.:!@#$%^*()?~-]+")
# A secret may equal a key of ours, or start with the letters that end an escape.
_JSON_SYNTAX = LazyPattern(r'\\(?:u[0-9a-f]{4}|.)|"[a-z_]+": ')


def own_secrets(api_key: str | None = None) -> set[str]:
    """The user's keys, and the credentials in their addresses, whatever those look like."""
    keys, found = [api_key or ""], set[str]()
    for name in os.environ:
        if name.endswith(_KEY_VARIABLES):
            keys.append(os.environ[name].strip())
        elif name.upper().endswith(_ADDRESS_VARIABLES):
            found.update(filter(is_distinctive, _credentials_in(os.environ[name])))
    return found | {key for key in keys if len(key) >= _SHORTEST_KEY}


def _credentials_in(address: str) -> Iterator[str]:
    """As they are written, and as they are sent."""
    yield from secret_values(address)
    for found in _CREDENTIAL.finditer(address if "://" in address else f"http://{address}"):
        from base64 import b64encode
        from urllib.parse import unquote

        value = found[found.lastgroup or 0]
        yield from (value, unquote(value))
        if not found["parameter"]:
            login = f"{found['user'] or found['token'] or ''}:{found['password'] or ''}"
            yield b64encode(unquote(login).encode(errors="replace")).decode()


def _unescaped(text: str) -> str:
    """Enough of JSON's and Python's escapes undone to tell where a value starts and ends."""
    return text.replace('\\"', "'").replace("\\'", "'").replace("\\n", "\n")


def mask_output(text: str) -> str:
    """For a finished document of any format, which stays valid."""
    # A JSON key says nothing of its value: a file that is named `token` has a digest.
    found = secret_values(_unescaped(text).replace('": ', "\n")) | own_secrets()
    values = [
        v for v in found - TO_BE_SHOWN if is_distinctive(v) and _BREAKS_NO_FORMAT.fullmatch(v)
    ]
    if not values:
        return text
    letters = list(Masker(values)(text))
    for syntax in _JSON_SYNTAX.finditer(text):
        letters[syntax.start() : syntax.end()] = syntax[0]
    return "".join(letters)


def mask_message(text: str, api_key: str | None = None) -> str:
    """For an error or a log, which quotes real input and loses little by a star too many."""
    plain = _unescaped(text)
    values = secret_values(f"{text}\n{plain}") | remains_of_secrets(plain) | own_secrets(api_key)
    text = _CREDENTIAL.sub(starred, text)
    return RUN_MASK.get()(Masker(values)(text) if values else text)


def starred(found: re.Match[str]) -> str:
    """A match, with stars in place of its last named group."""
    start, end = found.span(found.lastgroup or 0)
    return (
        found.string[found.start() : start] + "*" * (end - start) + found.string[end : found.end()]
    )


@contextmanager
def masking_errors(api_key: str | None = None) -> Iterator[None]:
    """For a function of the Python API, whose caller may print or log what it raises."""
    try:
        yield
    except SkillEvalError as error:
        error.args = (mask_message(str(error), api_key),)
        raise error from None  # its cause quotes the same input
    except OSError as error:
        if isinstance(error.filename, str):
            error.filename = mask_message(error.filename, api_key)
        raise
