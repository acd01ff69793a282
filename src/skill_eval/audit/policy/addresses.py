"""The host and the repository in an address, read so that no spelling passes for another."""

import ipaddress
import re
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import unquote

from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.tables import table

# What is filled in later, by code or by a reader.
_BLANK = LazyPattern(r"[#$]?\{+[^{}/]*\}+|<[^<>/]*>|\$\([^()]*\)|\$\w+|%[A-Z_]{3,}%|%[sdv]\b|…")
_PARTS = LazyPattern(
    r"(?is)(?:(?P<scheme>[a-z][a-z0-9+.:-]*|\*):(?=//))?(?://)?(?:[^/?#]*@)?"
    r"(?P<host>\[[0-9a-f:.]+\]|[^/?#:]*)(?::(?P<port>[\d*]*)(?![^/?#]))?(?P<path>[^?#]*).*"
)
_NAME = LazyPattern(r"(?:\*\.)?[a-z0-9_-]+(?:\.[a-z0-9_-]+)*")
_PORTS = {"https": "443", "wss": "443", "http": "80", "ws": "80", "ssh": "22", "ftp": "21"}
_GITHUB = "github.com"


class Host(NamedTuple):
    name: str  # in lower-case ASCII. It starts with `*.` if only its domain is known
    port: str = ""

    @property
    def ip(self) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
        with suppress(ValueError):
            return ipaddress.ip_address(self.name.strip("[]"))
        return None

    @property
    def is_this_machine(self) -> bool:
        ip = self.ip
        return self.name == "localhost" or bool(ip and (ip.is_loopback or ip.is_unspecified))


def _parts(address: str) -> re.Match[str] | None:
    return _PARTS.fullmatch(_BLANK.sub("*", address.strip()[:2000]))


def host_in(address: str) -> Host | None:
    """None if it cannot be worked out, or if programs would disagree on it."""
    parts = _parts(address)
    if not parts or re.search(r"[\\\s]", parts.string[: parts.start("path")]):
        return None
    name = unquote(parts["host"]).lower()
    if "*" in name:
        domain = name.rpartition("*")[2].partition(".")[2]
        if "." not in domain.rstrip("."):
            return None
        name = f"*.{domain}"
    if not name.isascii():
        # Old and new IDNA send a name with one of these to different owners.
        if re.search("[ßς\u200c\u200d]", name):
            return None
        with suppress(UnicodeError):
            name = name.encode("idna").decode()
    port = parts["port"] or _PORTS.get((parts["scheme"] or "").lower().removeprefix("git+"), "")
    host = Host(name.removesuffix("."), port)
    if ip := host.ip:
        return host._replace(name=f"[{ip}]" if ip.version == 6 else str(ip))
    return host if _NAME.fullmatch(host.name) else None


def source_in(address: str) -> str | None:
    """A place that code comes from, as `host/owner/repository/…`, or as a local path."""
    if re.match(r"(?i)(?:git\+)?file://|/(?!/)|[a-z]:[\\/]", address):
        path = unquote(re.sub(r"(?i)^(?:git\+)?file://(?:/(?=[a-z]:))?", "", address))
        start, path = "", path.replace("\\", "/")
    elif (host := host_in(address)) and (parts := _parts(address)):
        start, path = host.name, unquote(parts["path"]).lower().removeprefix(":")
        for other, usual in table("services")["same_repositories"].items():
            if (whole := f"{start}/{path.lstrip('/')}").startswith(f"{other}/"):
                start, path = usual, whole.removeprefix(other)
    else:
        return None
    names = [name for name in path.split("/") if name not in ("", ".")]
    if ".." in names or "\\" in path:
        return None
    return "/".join([start, *(re.sub(r"(?:\.git)?(?:(?<=.)@.*)?$", "", name) for name in names)])


def expanded(source: str) -> str:
    """With the host that `owner/repo`, or a prefix such as `gitlab:`, stands for."""
    if found := re.match(r"(github|gitlab|bitbucket):(?!//)(.*)", source):
        return f"{found[1]}.{'org' if found[1] == 'bitbucket' else 'com'}/{found[2]}"
    return f"{_GITHUB}/{source}" if re.match(r"[\w-]+(?:/|$)", source) else source
