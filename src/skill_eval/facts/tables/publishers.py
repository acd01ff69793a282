"""Who answers for what an address serves: an established maker, one owner among many, or nobody."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.model import HOLE
from skill_eval.facts.tables import table, words

_PARTS = LazyPattern(
    r"(?:([a-z][a-z0-9+]*)://|(?=git@))?(?:git@)?([\w.*-]+(?::\d+)?)(?:[/:]([^#]*))?"
)
# By these, the file that is served is not the one that the start of its address suggests.
_DETOUR = LazyPattern(r"(?i)(?:\.|%2e){2}(?:[/%]|$)|[\\\s]|/refs/pull/|/files/\d+/")
_REDIRECT = LazyPattern(r"(?i)(?::|=|%3a)(?:/|%2f){2}")
_COMMIT = LazyPattern(r"[0-9a-f]{7,40}")  # a forge serves any fork's commit under each of its names
_INSTALLER = LazyPattern(r"(?i)^(?:get|sh|install)[.-]|install|setup|\.(?:sh|ps1)$|\.run$")
_SAME_LOOK = {"rn": "m", "vv": "w", "0": "o", "1": "l", "i": "l", "3": "e", "5": "s", "-": ""}
_SHORTEST_IMITATED, _SHORTEST_DISTINCT = 6, 9  # letters: one edit turns a short name into a word


class Address(NamedTuple):
    """What is not known until the code runs is spelt `*`."""

    scheme: str
    host: str  # with any port
    path: str  # with any query, and no slash at the end

    @classmethod
    def parse(cls, text: str) -> "Address | None":
        found = _PARTS.fullmatch(HOLE.sub("*", text.strip()).partition("#")[0])
        if not found or _DETOUR.search(found[3] or ""):
            return None
        scheme = found[1] or ("ssh" if text.startswith("git@") else "")
        host = found[2].lower().removesuffix(":443").rstrip(".")
        return cls(scheme, host, f"/{found[3] or ''}".rstrip("/"))

    @property
    def owner(self) -> str | None:
        """The start of the path that says whose it is. Empty if the host does, None if nothing."""
        for hosts, owner in _shared():
            if hosts.fullmatch(self.host):
                found = owner.match(self.path)
                return found[0] if found and not found[0].endswith("/*") else None
        return None if self.host.lstrip("*.") in words("publishers", "shared_domains") else ""

    def is_under(self, prefix: "Address") -> bool:
        """Whether a prefix covers this address, and is narrow enough to name its owner."""
        owner, path, start = self.owner, self.path, prefix.path
        if owner is None or prefix.host != self.host or len(start) < len(owner):
            return False
        if owner and owner != path:  # forges ignore the case of names
            path, start = path.lower(), start.lower()
        return path == start or path.startswith((f"{start}/", f"{start}?"))


@cache
def _shared() -> list[tuple[re.Pattern[str], re.Pattern[str]]]:
    return [
        (re.compile("|".join(entry["hosts"].split())), re.compile(entry["owner"]))
        for entry in table("publishers")["shared"]
    ]


@cache
def established_domains() -> frozenset[str]:
    return frozenset(" ".join(table("publishers")["established"].values()).split())


def endings(host: str) -> list[str]:
    """A host, and each domain that it is under."""
    labels = host.split(".")
    return [".".join(labels[index:]) for index in range(len(labels))]


def is_established(text: str) -> bool:
    """Whether an address is on an established maker's own site, or is such a maker's installer."""
    address = Address.parse(text)
    if (
        not address
        or address.scheme != "https"
        or "*" in address.host
        or _REDIRECT.search(address.path)
    ):
        return False
    domain = next(filter(established_domains().__contains__, endings(address.host)), "")
    return (bool(domain) and not _is_open(address, domain)) or _is_listed(address)


def is_installer(text: str) -> bool:
    return bool(_INSTALLER.search(text.removeprefix("https://"))) and is_established(text)


def _is_open(address: Address, domain: str) -> bool:
    labels = address.host.removesuffix(domain).split(".")
    folders = address.path.lower().split("/")[:-1]
    parts = words("publishers", "open_parts")
    if not parts.isdisjoint([*(f"{each}." for each in labels), *(f"/{each}" for each in folders)]):
        return True
    whole = f".{address.host}{address.path}"
    return any(re.search(rf"\.{re.escape(part)}\b", whole) for part in _open_addresses())


@cache
def _open_addresses() -> list[str]:
    return [
        part for part in words("publishers", "open_parts") if part[0] != "/" and part[-1] != "."
    ]


def _is_listed(address: Address) -> bool:
    def fits(segment: str, listed: str) -> bool:
        return not _COMMIT.fullmatch(segment) if listed == "*" else segment == listed

    segments = f"{address.host.removeprefix('www.')}{address.path}".split("/")
    entries = (entry.split("/") for entry in words("publishers", "installers"))
    return any(len(each) == len(segments) and all(map(fits, segments, each)) for each in entries)


def has_blank_owner(text: str) -> bool:
    """As in `github.com/<owner>/<repo>`, which the reader is to fill in."""
    address = Address.parse(text)
    return bool(address and re.search(r"/(?:<[\w-]+>|\{+[\w-]+\}+)$", address.owner or ""))


def is_masked(host: str) -> bool:
    return not words("publishers", "masks").isdisjoint(endings(host))


@lru_cache(maxsize=256)
def imitated_by(host: str) -> str:
    """The well-known domain that a host could be mistaken for, or ""."""
    known = established_domains() | words("publishers", "imitated")
    if not known.isdisjoint(endings(host)):
        return ""
    if not host.isascii() or "xn--" in host:
        return "a name in plain letters"
    dotted, labels = f".{host.replace('-', '.')}", host.split(".")[-3:-1]
    for domain in sorted(known):
        name = domain.split(".")[-2]
        # `docker.com.cn` may be Docker's, but `docker.com.cdn.example` is not.
        inner = f".{domain}."
        is_inside = inner in dotted and re.search(rf"{re.escape(inner)}(?!\w\w$)", dotted)
        if is_inside or (domain.count(".") == 1 and any(_is_typo(each, name) for each in labels)):
            return domain
    return ""


def _is_typo(label: str, name: str) -> bool:
    if label == name or len(name) < _SHORTEST_IMITATED or abs(len(label) - len(name)) > 2:
        return False
    swaps = (name[:at] + name[at + 1] + name[at] + name[at + 2 :] for at in range(len(name) - 1))
    if _look(label) == _look(name) or label in swaps:
        return True
    return len(name) >= _SHORTEST_DISTINCT and not _shortened(label).isdisjoint(_shortened(name))


def _look(name: str) -> str:
    plain = re.sub("|".join(_SAME_LOOK), lambda found: _SAME_LOOK[found[0]], name)
    return re.sub(r"(.)\1+", r"\1", plain)


def _shortened(name: str) -> set[str]:
    return {name, *(name[:at] + name[at + 1 :] for at in range(len(name)))}
