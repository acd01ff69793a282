"""How a server is reached: its address, whether that is this machine, and what follows."""

import hmac
import os
import secrets
from dataclasses import dataclass, field
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import SplitResult, urlsplit

from skill_eval.base.errors import ConfigError
from skill_eval.facts.scan.secrets import TO_BE_SHOWN

TOKEN_VARIABLE = "SKILL_EVAL_ACCESS_TOKEN"

_SHORTEST_TOKEN = 16
_DEFAULT_PORTS = {"http": 80, "https": 443}


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Each is the flag of the same name."""

    host: str
    db: str
    public_url: str | None = None  # as a browser writes an origin
    leaderboard_only: bool = False
    max_runs: int = 2
    max_cost: float | None = None
    runs_dir: str | None = None
    config: str | None = None
    token: str | None = field(default=None, repr=False)

    @property
    def cookie(self) -> tuple[str, str]:
        """The name and value that stand for the token. Servers on one host share their cookies."""
        digest = hmac.digest((self.token or "").encode(), b"workbench cookie", "sha256").hex()
        return f"skill_eval_{digest[:8]}", digest[8:]


def public_origin(url: str) -> str:
    parts = web_address(url, "--public-url")
    if parts.path.strip("/"):
        raise ConfigError("--public-url cannot have a path. Give the server a host of its own.")
    host = parts.netloc.lower().removesuffix(f":{_DEFAULT_PORTS[parts.scheme]}")
    return f"{parts.scheme}://{host}"


def access_token(host: str, public_url: str | None) -> str | None:
    """The owner's, else a new one if other machines can reach the server."""
    token = os.environ.get(TOKEN_VARIABLE, "").strip()
    if token and (len(token) < _SHORTEST_TOKEN or not (token.isascii() and token.isprintable())):
        raise ConfigError(f"{TOKEN_VARIABLE} needs {_SHORTEST_TOKEN} or more ASCII characters.")
    is_private = is_loopback(host.lower()) and not public_url
    if token or is_private:
        return token or None
    TO_BE_SHOWN.add(token := secrets.token_urlsafe(24))
    return token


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
