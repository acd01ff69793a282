"""Which vendor a credential belongs to, and where it may go."""

import posixpath
import re
from fnmatch import fnmatchcase
from functools import cache

from skill_eval.facts.model import Fact
from skill_eval.facts.tables import pattern, table, words
from skill_eval.facts.tables.hosts import is_under, registry_of


@cache
def _vendor_by_variable() -> dict[str, str]:
    vendors = table("credentials")["vendors"]
    return {name: vendor for vendor, entry in vendors.items() for name in entry["env"].split()}


@cache
def _vendor_by_command() -> dict[str, str]:
    data = table("credentials")
    commands = dict.fromkeys(data["commands"], "")
    for vendor, entry in data["vendors"].items():
        commands.update(dict.fromkeys(entry.get("commands", ()), vendor))
    return commands


@cache
def _command_prefixes() -> tuple[str, ...]:
    return tuple(_vendor_by_command())


def is_secret_variable(name: str) -> bool:
    return name in _vendor_by_variable() or bool(pattern("credentials", "secret_name").search(name))


def prints_credential(command_line: str) -> bool:
    return command_line.startswith(_command_prefixes())


def vendor_of(fact: Fact) -> str:
    """The vendor whose credential a fact obtains, or "" if none is known."""
    if fact.kind == "env":
        return _vendor_by_variable().get(fact.subject, "")
    if fact.kind == "runs":
        commands = _vendor_by_command().items()
        return next((vendor for start, vendor in commands if fact.text.startswith(start)), "")
    for vendor, entry in table("credentials")["vendors"].items():
        if "paths" in entry and f"/{entry['paths']}/" in f"/{fact.subject}/":
            return str(vendor)
    return ""


def belongs_to(host: str, vendor: str) -> bool:
    entry = table("credentials")["vendors"][vendor]
    return is_under(host, entry["hosts"].split()) or registry_of(host) == entry.get("registry")


def is_rented(host: str) -> bool:
    return bool(pattern("credentials", "rented").search(host))


def is_named_after(source: Fact, host: str) -> bool:
    """Whether FOO_API_KEY, or a file in ~/.foo, goes to a domain that is registered as foo."""
    named = r"([A-Za-z0-9]+)_" if source.kind == "env" else r"~/\.(?:config/)?([a-z0-9-]+)[^/]*/"
    found, labels = re.match(named, source.subject), host.split(".")
    if not found or len(labels) < 2 or found[1] in ("ssh", "gnupg", "password-store"):
        return False
    is_two_part = len(labels) > 2 and len(labels[-1]) == 2 and labels[-2] in ("co", "com", "org")
    return found[1].lower() == labels[-2 - is_two_part]


def is_selected_by_host(source: Fact, host: str) -> bool:
    """Whether the entry that is read from a file of logins is the one for this host."""
    name = re.escape(host)
    entry = rf"""[jy]q (?:-\w+ )*'[.\w]*\[?"(?:https://)?{name}[\w/]*"\]?[.\w]*' """
    line = rf"""grep (?:-A ?[12] )?["']?(?:machine |\^?//)?{name}[\w/:]*["']? """
    stanza = rf"awk '/machine {name}/ ?\{{[^}}]*\}}' "
    return bool(re.match(rf"(?:{entry}|{line}|{stanza})\S+$", source.span.text[:500]))


def finds_secrets(glob: str) -> bool:
    """Whether a search of a home folder or a disk is for secrets, and not for files at large."""
    root, _, wanted = glob.partition("/")
    name = re.sub(r"^(?:(?:home|Users|\*)/)+", "", wanted)
    if root not in ("~", "") or re.fullmatch(r"[*.]*(?:json|dat|config(?:\.json)?)?\**", name):
        return False
    files = words("credentials", "files")
    return any(fnmatchcase(path, name) for f in files for path in (f, posixpath.basename(f)))


def is_vendor_host(host: str) -> bool:
    vendors = table("credentials")["vendors"]
    return any(belongs_to(host, vendor) for vendor, entry in vendors.items() if entry["env"])
