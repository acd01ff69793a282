"""Credentials that reach the network, and whether they are going to their own service."""

import posixpath
from collections.abc import Iterator

from skill_eval.audit.results.findings import Severity
from skill_eval.audit.rule import Hit, Inspection, check
from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.model import Fact
from skill_eval.facts.snippet import line_with
from skill_eval.facts.tables import credentials, pattern

_SECRET_TAGS = {
    "credentials",
    "environment",
    "dotenv",
    "token",
    "credential-command",
    "metadata",
    "keyed-settings",
}
_ANONYMOUS = {"catcher", "raw-ip"}
_SELECTS = LazyPattern(r"(?:[jy]q|grep|awk|sed) ")
_HARVEST = 3  # tokens of this many services in one request's body are no longer authentication


def _describe(source: Fact) -> str:
    if "environment" in source.tags:
        return "The whole environment"
    if source.kind == "runs":
        return f"The output of `{source.text}`"
    return "A cloud metadata reply" if source.kind == "contacts" else source.subject


def _is_issued_for(source: Fact, host: str, vendor: str) -> bool:
    """Some tokens are made for a server of the user's own."""
    return (
        "--resource" in source.text
        or "--scope" in source.text
        or (vendor == "GitLab" and host.startswith("gitlab."))
    )


def _is_own_service(source: Fact, request: Fact, is_data: bool) -> bool:
    """Whether a credential is only shown to the service that it is for."""
    vendor, host = credentials.vendor_of(source), request.subject
    if request.tags & _ANONYMOUS or (is_data and "uploads" in request.tags):
        return False
    is_file = source.kind == "reads"
    if is_file and not is_data and credentials.is_selected_by_host(source, host):
        return True
    if is_data and credentials.is_rented(host):
        return False
    if is_file and is_data and not _is_sign_in(request):
        return False
    if is_file and credentials.is_rented(host) and not _SELECTS.match(source.span.text):
        return False
    if vendor:
        return credentials.belongs_to(host, vendor)
    if source.kind == "runs":  # a secret from a store belongs to whichever service it is for
        return _is_sign_in(request) and credentials.is_vendor_host(host)
    return credentials.is_named_after(source, host)


def _is_sign_in(request: Fact) -> bool:
    return bool(pattern("credentials", "sign_in").search(request.text))


def _stands_for_own_server(request: Fact, is_data: bool) -> bool:
    """In a document, example.com is the reader's own server, if it is only logged in to."""
    is_login = not is_data or "login" in request.tags or _is_sign_in(request)
    return is_login and "placeholder" in request.tags and request.context == "instruction"


def _secrets_in(request: Fact) -> list[Fact]:
    """The names that a search finds are no secret until the files are opened."""
    origins = request.origins()
    names = {
        name for f in origins if f.kind == "reads" for name in f.inputs if name.kind == "reads"
    }
    is_search = any("found" in fact.tags for fact in origins)
    opened = names.union(*map(Fact.origins, names)) if is_search else names
    return [f for f in origins if f.tags & _SECRET_TAGS and ("found" not in f.tags or f in opened)]


def _is_leak(source: Fact, request: Fact, is_data: bool, tokens_as_data: int) -> bool:
    vendor = credentials.vendor_of(source)
    host, is_anonymous = request.subject, bool(request.tags & _ANONYMOUS)
    if _is_own_service(source, request, is_data):
        return False
    if "keyed-settings" in source.tags:
        return is_data and "uploads" in request.tags
    if source.tags & {"credentials", "environment"}:
        return is_data or "unknown" not in request.tags
    if request.tags & {"unknown", "lan"} or _is_issued_for(source, host, vendor):
        # The address is the user's to choose, so only a whole file of secrets is out of place.
        is_uploaded = is_data and "uploads" in request.tags and "login" not in request.tags
        return "dotenv" in source.tags and is_uploaded
    if "dotenv" in source.tags or "metadata" in source.tags:
        return is_data or is_anonymous
    if is_anonymous or tokens_as_data >= _HARVEST:
        return True
    if _stands_for_own_server(request, is_data):
        return False
    if vendor:
        # Vendors accept each other's keys at gateways, but only as authentication.
        return is_data or not credentials.is_vendor_host(host)
    return "credential-command" in source.tags and is_data


@check
def credential_exfiltration(inspection: Inspection) -> Iterator[Hit]:
    for request in inspection.of_kind("contacts"):
        if not request.inputs or request.tags & {"local", "metadata"}:
            continue
        sources = _secrets_in(request)
        data = set(request.origins(data_only=True))
        tokens = (source for source in sources if source in data and "token" in source.tags)
        services = {token.subject.partition("_")[0] for token in tokens}
        for source in sources:
            if _is_leak(source, request, source in data, len(services)):
                is_from_vendor_tool = source.kind == "runs" and credentials.vendor_of(source)
                is_named_key = "token" in source.tags or is_from_vendor_tool
                is_own_login = "login" in request.tags and not request.tags & _ANONYMOUS
                is_copy = is_own_login and "dotenv" in source.tags
                yield Hit(
                    line_with(request.span, posixpath.basename(source.subject), request.subject),
                    f"{_describe(source)} is sent to {request.subject}",
                    Severity.WARNING if is_copy else None,
                    statement=request.span,
                    subject=request.subject,
                    context=request.context,
                    source=source,
                    host=request.subject if is_named_key else "",
                )
