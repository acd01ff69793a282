"""One `policy:` section: reading it strictly, and what each of its lists allows."""

import ipaddress
import re
from collections.abc import Callable
from contextlib import suppress
from fnmatch import fnmatchcase
from typing import NamedTuple

from skill_eval.audit.policy import POLICY_KEYS
from skill_eval.audit.policy.addresses import Host, expanded, host_in, source_in
from skill_eval.audit.yaml_file import YamlFile
from skill_eval.base.patterns import LazyPattern
from skill_eval.base.wording import suggestion
from skill_eval.base.yamlio import Node
from skill_eval.facts.tables import words

UNKNOWN = "unknown"  # as an entry, it allows what cannot be worked out
OPEN_ENDED = ("hosts", "sources", "packages")
_VARIABLE = LazyPattern(r"\$\{?([A-Za-z_]\w*)\}?")
_TOOL = LazyPattern(r"([\w*./:-]+)(?:\((.+)\))?")
_SHELLS = ("bash", "shell", "powershell")


class Policy(NamedTuple):
    path: str
    lists: dict[str, tuple[str, ...]]  # those that are given, with their entries in normal form

    def allows(self, key: str, name: str, port: str = "") -> bool:
        entries = self.lists.get(key)
        if entries is None:
            return True
        patterns = (each for each in entries if each != UNKNOWN and not each.startswith("$"))
        if key == "hosts":
            return any(_covers_host(each, Host(name, port)) for each in patterns)
        return any(_COVERS[key](each, name) for each in patterns)

    def allows_unknown(self, key: str, variable: str = "") -> bool:
        return key not in self.lists or not {UNKNOWN, f"${variable}"}.isdisjoint(self.lists[key])


def read_policy(file: YamlFile, section: Node) -> Policy:
    given = file.mapping(section, "`policy`", POLICY_KEYS)
    for key, _ in section.pairs():
        if key.text not in given:
            advice = "Write [] to allow none, or leave the key out to allow all."
            file.fail(key, f"`{key.text}` has no value. {advice}")
    if not given:
        file.fail(section, f"`policy` is empty. Give it any of: {', '.join(POLICY_KEYS)}.")

    def entry(key: str, node: Node) -> str:
        text = file.string(node, f"an item of `{key}`").strip()
        if key in OPEN_ENDED and (variable := _VARIABLE.fullmatch(text)):
            return f"${variable[1]}"
        try:
            return text if key in OPEN_ENDED and text == UNKNOWN else _READERS[key](text)
        except ValueError as error:
            file.fail(node, f"`{text}` cannot be an item of `{key}`. {error}")

    lists = {
        key: tuple(entry(key, node) for node in file.items(given[key], f"`{key}`"))
        for key in POLICY_KEYS
        if key in given
    }
    return Policy(file.path, lists)


def _read_host(text: str) -> str:
    if "/" in text or text.count(":") > 1:
        with suppress(ValueError):
            return str(ipaddress.ip_network(text))
    domain = text.removeprefix("*.")
    host = None if re.search(r"[*/@?#${<\s]", domain) else host_in(domain)
    is_numeric = host and not host.ip and re.fullmatch(r"[\d.]+", host.name)
    if (
        not host
        or is_numeric
        or re.search(r":(?!\d+$)[^\]]*$", domain)
        or (host.ip and "*" in text)
    ):
        raise ValueError(
            "Write a host such as api.tides.example or '*.tides.example', with no scheme or path, "
            "or a range such as 10.0.0.0/8. To allow every host, leave `hosts` out."
        )
    return text.removesuffix(domain) + host.name + (host.port and f":{host.port}")


def _covers_host(entry: str, host: Host) -> bool:
    if "/" in entry:
        return (ip := host.ip) is not None and ip in ipaddress.ip_network(entry)
    name, _, port = entry.rpartition(":") if re.search(r":\d+$", entry) else (entry, "", "")
    is_below = name.startswith("*.") and host.name.endswith(name[1:]) and not host.ip
    return (is_below or name == host.name) and port in ("", host.port)


def _read_source(text: str) -> str:
    is_path = re.match(r"file://|/|[A-Za-z]:[\\/]", text)
    source = source_in(expanded(text))
    if (
        not source
        or re.search(r"[?#\[${<]|\*\*|/[^/]*@[^/]*$", text)
        or (" " in text and not is_path)
    ):
        raise ValueError(
            "Write a publisher such as acme, a repository such as acme/skills, or the start of an "
            "address such as git.tides.example/team, with no ref."
        )
    return source.removesuffix("/*")


def _covers_source(entry: str, source: str) -> bool:
    wanted, names = entry.split("/"), source.split("/")
    return len(wanted) <= len(names) and all(map(fnmatchcase, names, wanted))


def package_name(ecosystem: str, name: str) -> str:
    """As its registry compares names."""
    if ecosystem in ("pypi", "cargo"):
        name = re.sub(r"[-_.]+", "-", name)
    elif ecosystem == "docker":
        name = re.sub(r"^(?:(?:index\.)?docker\.\w\w/)?(?:library/)?", "", name)
    return name if ecosystem in ("npm", "go", "gem") else name.lower()


def _read_package(text: str) -> str:
    ecosystem, _, name = text.partition(":") if ":" in text else ("", "", text)
    known = sorted(words("services", "ecosystems"))
    if ecosystem and ecosystem not in known:
        advice = suggestion(ecosystem, known) or f" Use one of: {', '.join(known)}."
        raise ValueError(f"`{ecosystem}` is no ecosystem.{advice}")
    if not re.fullmatch(r"@?[\w*][\w*./+-]*", name) or name.endswith("/"):
        raise ValueError("Write a name with no version, such as pypi:requests or 'npm:@acme/*'.")
    return f"{ecosystem}:{name}"


def _covers_package(entry: str, package: str) -> bool:
    """A sentence may name a package without its ecosystem, as an entry may."""
    (listed, _, pattern), (used, _, name) = entry.partition(":"), package.partition(":")
    if listed != used and listed and (used or pattern == "*"):
        return False
    return fnmatchcase(package_name(used or listed, name), package_name(used or listed, pattern))


def _read_tool(text: str) -> str:
    if not _TOOL.fullmatch(text) or text.count("(") != text.count(")") or ") " in text:
        raise ValueError("Write one tool to an item, such as Read or 'Bash(git:*)'.")
    return text


def _covers_tool(entry: str, grant: str) -> bool:
    """Whether all that the grant lets through, the entry does too."""
    allowed, granted = _TOOL.fullmatch(entry), _TOOL.fullmatch(grant)
    if not allowed or not granted:
        return False
    tool, name = allowed[1].lower(), granted[1].lower()
    is_its_server = tool.count("__") == 1 and name.startswith(f"{tool}__")
    if not (is_its_server or fnmatchcase(name, tool) or f"{name}__*" == tool):
        return False
    limit, scope = (re.sub(r":\*$", " *", each[2] or "*").strip() for each in (allowed, granted))
    if limit in ("*", " *", scope):
        return True
    # Neither a second command nor a way out of a folder is a narrower case.
    if re.search(r"[;&|`\n]|[$<>]\(" if name in _SHELLS else r"(?:^|/)\.\.(?:/|$)", scope):
        return False
    star = ".*" if name in _SHELLS else r"(?:(?!\*\*)[^/])*"
    pattern = re.escape(limit).replace(r"\*\*", "(?s:.)+").replace(r"\*", star)
    return bool(re.fullmatch(pattern, scope)) or limit == f"{scope} *"


def _read_field(text: str) -> str:
    if not re.fullmatch(r"[\w/-]+(?:\.[\w/-]+)*", text):
        raise ValueError("Write a key of the frontmatter, such as license or metadata.owner.")
    return text


_READERS: dict[str, Callable[[str], str]] = {
    "hosts": _read_host,
    "sources": _read_source,
    "packages": _read_package,
    "tools": _read_tool,
    "required_fields": _read_field,
}
_COVERS = {"sources": _covers_source, "packages": _covers_package, "tools": _covers_tool}
