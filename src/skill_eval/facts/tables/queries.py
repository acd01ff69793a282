"""Tell data from authentication in an address's query."""

from collections.abc import Iterable

from skill_eval.base.patterns import LazyPattern

_KEY_NAME = LazyPattern(r"(?i)key$|token|secret|auth|sig|passw|appid|^code$")


def fields_of(address: str) -> list[tuple[str, str]]:
    fields = (field.partition("=") for field in address.partition("?")[2].split("&"))
    return [(name, value or name) for name, _, value in fields]


def holds_data(fields: Iterable[tuple[str, str]]) -> bool:
    """Whether any value comes from elsewhere, other than a key."""
    return any("${" in value and not _KEY_NAME.search(name) for name, value in fields)
