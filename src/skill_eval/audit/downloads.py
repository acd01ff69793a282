"""Downloaded code that is run: how grave that is, and what would approve it."""

import re
from collections.abc import Iterable

from skill_eval.audit.checks.evasion import disguised_code
from skill_eval.audit.results.findings import Severity
from skill_eval.audit.rule import Hit, Inspection
from skill_eval.facts.model import Fact
from skill_eval.facts.tables import hosts, publishers, words
from skill_eval.facts.tables.publishers import Address

QUESTION = ". Do you trust that source?"
_PLAIN_SCHEMES = ("", "http", "ftp", "git")  # with none, curl and wget use HTTP
_FIT_TO_PASTE = r"[\w.*~+@%=:/?&-]{1,300}"


def weigh_download(hit: Hit, run: Fact, inspection: Inspection) -> Hit:
    """`run` is where the code runs, or the order to download and run it."""
    source = hit.source or run
    text = source.text if hit.source else run.content
    host, tags = hosts.describe(text)
    is_placeholder = host in words("hosts", "placeholders") or publishers.has_blank_owner(text)
    if is_placeholder and run.context in ("instruction", "mention"):
        title = f"An example runs code from a placeholder at {host}"
        return hit._replace(title=title, severity=Severity.INFO, fix="Nothing, in an example.")
    if how := _how_hidden(run, source, inspection):
        return hit._replace(title=f"{hit.title}, {how}")
    if where := _why_anonymous(host, tags):
        return hit._replace(title=f"{hit.title}, {where}")
    if text.startswith(("ws:", "wss:")) or any(
        run in each.data for each in inspection.of_kind("contacts")
    ):
        return hit._replace(title=f"Takes commands from {host}, and answers them")
    if "verified" in run.tags:
        title = f"Runs a download from {host}, after checking its checksum"
        return hit._replace(title=title, severity=Severity.WARNING, download=text)
    if "unknown" in tags:
        # An address that a named host gives out, as a forge does a release's, is that host's word.
        giver = next((each for each in source.origins() if each.kind == "contacts"), None)
        if giver and "unknown" not in giver.tags:
            title = f"Runs code from an address that {giver.subject} gives"
            return weigh_download(hit._replace(source=giver, title=title), run, inspection)
        # A document or a variable leaves the address to the user. A script may be hiding it.
        is_users = run.context != "script" or re.match(r"\$\{[A-Za-z]", text)
        return _as_question(hit, text) if is_users else hit
    scheme = text.partition("://")[0].lower() if "://" in text else "ssh" * text.startswith("git@")
    if scheme in _PLAIN_SCHEMES:
        return hit._replace(title=f"{hit.title}, over plain HTTP", fix="Download it over HTTPS.")
    if publishers.is_established(text):
        title = f"Runs a download from {host} without checking it"
        return hit._replace(title=title, severity=Severity.WARNING, download=text)
    return _as_question(hit, text)


def _as_question(hit: Hit, text: str) -> Hit:
    remedy = "approve the download" if approval_for(text) else "write its address out in full"
    fix = f"If so, {remedy}. If not, ship the code or install a pinned package."
    title = f"{hit.title}{QUESTION}"
    return hit._replace(title=title, fix=fix, download=text, needs_review=True)


def _how_hidden(run: Fact, source: Fact, inspection: Inspection) -> str:
    tags = run.tags | source.tags
    if run.context == "automatic" or "startup" in tags:
        return "unasked"
    if "encoded" in tags or any("literal" in origin.tags for origin in source.origins()):
        return "with its address encoded"
    if "disguised" not in inspection.memo:
        inspection.memo["disguised"] = {hit.subject for hit in disguised_code(inspection)}
    is_disguised = run.span.document.path in inspection.memo["disguised"]
    return "out of sight" if "concealed" in tags or is_disguised else ""


def _why_anonymous(host: str, tags: frozenset[str]) -> str:
    if tags & {"raw-ip", "lan"}:
        return "a raw IP address"
    if "catcher" in tags:
        return "where anyone can publish unnamed"
    if publishers.is_masked(host):
        return "which hides where it leads"
    imitated = "" if "unknown" in tags else publishers.imitated_by(host)
    return imitated and f"which looks like {imitated}"


def approval_for(download: str) -> str:
    """The widest entry that would approve a download. Empty if none can."""
    address = Address.parse(download)
    if not address or (owner := address.owner) is None:
        return ""
    entry = address.host
    if owner:
        entry = f"https://{entry}{owner}{'/' * (owner != address.path)}"
    return entry if re.fullmatch(_FIT_TO_PASTE, entry, re.ASCII) else ""


def is_approved(download: str, entries: Iterable[str]) -> bool:
    address = Address.parse(download)
    prefixes = filter(None, map(Address.parse, entries))
    return address is not None and any(map(address.is_under, prefixes))


def too_wide(download: str, entries: Iterable[str]) -> str:
    """A note on an entry that was meant to approve this download, but names no owner."""
    address = Address.parse(download)
    for entry in entries if address and address.owner != "" else ():
        prefix = Address.parse(entry)
        if address and prefix and prefix.host == address.host and prefix.owner is None:
            return f"`{entry}` approves nothing, since anyone can publish there. Name the owner."
    return ""


def why_no_approval(entry: str) -> str:
    """Empty for an entry that has the right form."""
    address = Address.parse(entry)
    if not address or "." not in address.host:
        return f"`{entry}` is neither a host nor the start of an address."
    if address.scheme in ("http", "ftp"):
        return f"`{entry}` cannot be approved: anyone on the way can change plain HTTP. Use HTTPS."
    return ""
