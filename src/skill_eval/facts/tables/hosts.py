"""Name the host in an address, and say what kind of host it is and what its query carries."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache

from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.model import HOLE
from skill_eval.facts.tables import words
from skill_eval.facts.tables.publishers import endings, is_installer

UNKNOWN_HOST = "an unknown host"

_TABLES = {  # tag: its list in hosts.yaml
    "local": "local",
    "catcher": "catchers",
    "familiar": "familiar",
    "forge": "forges",
    "metadata": "metadata",
    "placeholder": "placeholders",
}
_ADDRESS = LazyPattern(
    r"""(?:(?P<scheme>[a-z][a-z0-9+]{1,15})://)?
        (?:[^/?\#\\\s]{0,500}@)?
        (?P<host>\[[0-9a-f:]+\]|[^/?\#\\:\s]+)
        (?P<port>:[^/?\#\s]*)?(?P<path>[^?\#\s]*)""",
    re.VERBOSE | re.IGNORECASE,
)
_NUMERIC = LazyPattern(r"\d+(?:\.\d+){3}|\d{8,10}|0x[0-9a-f]{8}|\[.*\]")
_PLACEHOLDER = LazyPattern(r"[^\w.\-\[\]:]|^\[\w+\]$|^\.|\.\.|(?:^|\.)(?:your|my)[-_]|^_|_$")

_KEY_NAME = LazyPattern(r"(?i)key$|token|secret|auth|sig|passw|appid|^code$")


def is_under(host: str, domains: Collection[str]) -> bool:
    return any(ending in domains for ending in endings(host))


def registry_of(host: str) -> str:
    """The name of the public package index that a host belongs to, or ""."""
    name = host.removesuffix(".org").rpartition(".")[2]
    return name if host.endswith(".org") and name in words("hosts", "registries") else ""


@lru_cache(maxsize=4096)
def describe(address: str) -> tuple[str, frozenset[str]]:
    """An address's host and tags. One that is mostly holes or placeholders is tagged `unknown`."""
    if address.startswith(("/", "./", "../")) and not address.startswith("//"):
        return UNKNOWN_HOST, frozenset({"local", "unknown"})  # the page's own server
    found = _ADDRESS.match(address.strip()[:2000])
    if not found:
        return UNKNOWN_HOST, frozenset({"unknown"})
    scheme, host = (found["scheme"] or "").lower(), found["host"]
    # Data in a subdomain, or a path glued on the end, still leaves the domain known.
    pieces = [piece for piece in HOLE.split(host) if re.search(r"\w\.\w|localhost", piece)]
    host = (pieces[-1].partition(".")[2] if pieces and host.startswith("${") else "") or (
        pieces[-1] if pieces else host
    )
    host = host.lower().strip(".")
    if scheme in ("file", "data") or not host or _PLACEHOLDER.search(host):
        return UNKNOWN_HOST, frozenset({"local" if scheme in ("file", "data") else "unknown"})

    tags = set()
    if _NUMERIC.fullmatch(host):
        tags.add(_address_kind(host))
    elif "." not in host:
        # A bare word is a machine on the local network if a port or scheme shows it to be a host.
        is_host = host == "localhost" or scheme or found["port"]
        return (host, frozenset({"local"})) if is_host else (UNKNOWN_HOST, frozenset({"unknown"}))
    tags.update(tag for tag, key in _TABLES.items() if is_under(host, words("hosts", key)))
    if registry_of(host):
        tags.add("familiar")
    if scheme in ("http", "ws", "ftp") and tags.isdisjoint(("local", "lan")):
        tags.add("plain-http")
    if scheme == "https" and is_installer(address):
        tags.add("installer")
    if not re.search(r"credential|token|identity|user-data", found["path"]):
        tags.discard("metadata")
    if re.search(r"/(?:mcp|sse)/?$", found["path"]):
        tags.add("mcp")
    return host, frozenset(tags)


def _address_kind(host: str) -> str:
    import ipaddress

    try:
        is_number = "." not in host and ":" not in host
        address = ipaddress.ip_address(int(host, 0) if is_number else host.strip("[]"))
    except ValueError:
        return "raw-ip"
    # The documentation ranges stand for public addresses, though Python calls them private.
    examples = ("192.0.2.", "198.51.100.", "203.0.113.", "2001:db8:")
    if address.is_loopback or address.is_unspecified or address.is_link_local:
        return "local"
    return "lan" if not address.is_global and not str(address).startswith(examples) else "raw-ip"


def fields_of(address: str) -> list[tuple[str, str]]:
    fields = (field.partition("=") for field in address.partition("?")[2].split("&"))
    return [(name, value or name) for name, _, value in fields]


def holds_data(fields: Iterable[tuple[str, str]]) -> bool:
    """Whether any value comes from elsewhere, other than a key."""
    return any("${" in value and not _KEY_NAME.search(name) for name, value in fields)
