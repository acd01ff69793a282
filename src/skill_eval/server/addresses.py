"""Web addresses that a user gives, and which hosts are this machine."""

from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import SplitResult, urlsplit

from skill_eval.base.errors import ConfigError


def as_ip(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None


def is_loopback(host: str) -> bool:
    """By its spelling alone: what DNS says of a name can change."""
    address = as_ip(host)
    return address.is_loopback if address else host == "localhost"


def web_address(url: str, flag: str) -> SplitResult:
    try:
        parts = urlsplit(url)
        is_whole = bool(parts.hostname) and parts.port != 0 and parts.scheme in ("http", "https")
    except ValueError:
        is_whole = False
    if not is_whole or not (url.isascii() and url.isprintable()) or set(url) & set(" @?#\\"):
        raise ConfigError(
            f"{flag} must be an address like https://skills.example.com, with no user or query."
        )
    return parts
