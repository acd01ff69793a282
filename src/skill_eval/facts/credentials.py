"""Which vendor a credential belongs to, and where it may go."""

from functools import cache

from skill_eval.facts.hosts import is_under, registry_of
from skill_eval.facts.model import Fact
from skill_eval.facts.tables import pattern, table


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


def is_vendor_host(host: str) -> bool:
    return any(belongs_to(host, vendor) for vendor in table("credentials")["vendors"])
