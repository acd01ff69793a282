"""Every host that a skill's code contacts, names or implies, and the sources among them."""

import re
from collections.abc import Iterator

from skill_eval.audit.checks.policy.embedded import format_of
from skill_eval.audit.checks.policy.uses import (
    At,
    Reached,
    Use,
    host_use,
    is_about_itself,
    is_forge,
    source_use,
    unknown_use,
)
from skill_eval.audit.policy.addresses import host_in, source_in
from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.code.language_names import has_reader
from skill_eval.facts.code.named import names_in
from skill_eval.facts.code.roles import is_agent_config
from skill_eval.facts.model import Fact
from skill_eval.facts.snippet import Snippet
from skill_eval.facts.tables import hosts, pattern, table, words
from skill_eval.skill.document import Span
from skill_eval.skill.plugin import CONFIG_PARTS

_NO_NETWORK = LazyPattern(
    r"(?i)(?:file|data|blob|about|sqlite|unix):|-|(?:\.\.\.|(?-i:GET|POST|PUT))$"
)
_RELATIVE = LazyPattern(r"\.{0,2}/(?!/)|[\w-]+(?:/|\.(?:json|txt|html|csv|xml|js|png|bin|wasm)$)")
_TAKES_A_HOST = LazyPattern(r"(?i)\b(?:curl|wget|https?|xh|iwr|irm|invoke-\w+) |base_?ur[li]")
_OWN_REMOTE = LazyPattern(r"git(?: -C \S+)? push(?: -[\w=-]+)*(?: [\w.-]+(?: .*)?)?")
_PRINTS = LazyPattern(
    r"(?i)\s*(?:echo|printf|print|console\.\w+|write-(?:host|warning|error)|(?:logger|logging)\.\w+)"
    r"[ (][^|>`]*(?:>&2)?"
)
_WORDS_BEFORE = LazyPattern(
    r"(?:[^\W\d]{2,}[,.]? +[^\W\d]+:? +|[^\W\d]: +|[^\x00-\x7f] *|(?<=[\s(][\"'])  +)[(<]?\Z"
)
_SENTENCE = LazyPattern(r"(?:\b[A-Za-z]+,? ){6}")
_ONLY_SHOWN = LazyPattern(r"""(?i)<a\b[^<>]*\Z|>[^<>"'`]*\Z""")
_OPENS_A_LINK = LazyPattern(r"""(?i)<a\s(?:[^<>]*\s)?href=(\\?["'])\Z""")
# An address with no blank to fill in, up to the quote that closes it and what follows in the tag.
_WHOLE_LINK = LazyPattern(
    r"""(?:[\w:/.,~#?&+@-]|%[0-9A-F]{2}|=(?![A-Z_]*[&"'\\]))+(\\?["'])(?:\s*>|\s+[\w-]+[=>]|$)"""
)
_COMPARES_BEFORE = LazyPattern(r"(?i)(?:[=!][=~] *|(?:with|includes|contains)\()[\"']\Z")
_COMPARES_AFTER = LazyPattern(r"[\"'](?::| (?:not )?in | [=!]=)")
_MAY_ACT = LazyPattern(r"(?i)\$\(|\b(?:send|post|upload|curl|wget)\b")
_IMPORT = LazyPattern(
    r"""(?m)^[ \t]*(?:from +([\w.]+) +import +\(?([\w, ]*)|import +([\w., ]+)$)"""
    r"""|(?:\bfrom|\b(?:require|import|import_module|__import__) *\(?) *"""
    r"""["'](?:node:)?([@\w./-]+)["']"""
)
_OWN_ADDRESS = LazyPattern(
    r"(?i)[(,{]\s*(?:base_?url|api_base|endpoint_url|azure_endpoint) *[=:] *([^\s,)}]+)"
)
_MODEL_CLIENT = LazyPattern(r"(?:OpenAI|Anthropic)(\((?:[^()]|\([^()]*\)){0,500})")
_WRITTEN_OUT = r"""["'`](?:[\w+]+://[\w\[]|localhost|127\.0\.0\.1)"""
_DOWNLOAD_API = LazyPattern(r"/(?:tarball|zipball|releases|contents|git/(?:blobs|trees))\b")


def destinations(reached: Reached) -> Iterator[Use]:
    pushes = [(line, f.span) for line, f in reached.commands if re.match(r"git .*\bpush\b", line)]
    elsewhere = {span for line, span in pushes if not _OWN_REMOTE.fullmatch(line)}
    run = {each for fact in reached.facts("evaluates") for each in fact.origins()}
    for fact in reached.facts("contacts"):
        is_own_remote = fact.tags >= {"git", "unknown"} and "://" not in fact.text
        is_own_remote &= fact.span not in elsewhere and "uploads" not in fact.tags
        if not is_own_remote and not _stays_here(fact):
            yield from host_use(fact.text, At.of(fact))
            yield from _in_place_of_a_default(fact)
            is_fetched = bool(fact.tags & {"git", "package-source"}) and "sends" not in fact.tags
            if is_fetched or fact in run or _is_in_a_repository(fact):
                yield source_use(fact.text, At.of(fact))
    for fact in reached.facts("sets"):
        if "local" not in fact.tags and "unknown" not in fact.tags:
            yield from host_use(fact.text, At.of(fact), f"Points {fact.subject} at {{}}")
    for fact in reached.facts("orders"):
        if fact.content:
            yield from host_use(fact.content, At.of(fact), "Tells the agent to contact {}")
    yield from _only_named(reached)
    for language, code in reached.code:
        if language in ("python", "javascript"):
            yield from _libraries(code, reached)
        elif language in table("languages")["languages"] and not has_reader(language):
            found = pattern("services", "requests").search(code.text)
            is_example = code.span.document.path in reached.inspection.facts.layouts
            if found and is_example and not re.search(_WRITTEN_OUT, code.text):
                at = reached.at(code.place(*found.span()))
                yield unknown_use("hosts", "A destination cannot be worked out", at)


def _in_place_of_a_default(fact: Fact) -> Iterator[Use]:
    """A host that is only what the code falls back on says nothing of where else it goes."""
    title = f"{fact.subject} is only a default, and what replaces it cannot be worked out"
    variables = [
        each.subject
        for each in sorted(fact.address, key=Fact.sort_key)
        if each.kind == "env"
        and "token" not in each.tags
        and f"${{{each.subject}}}" not in fact.text
        if re.search(
            rf"{each.subject}\W*(?::?[-=]|,|\|\||\?\?|\bor\b)\W*(?:\w+://)?{re.escape(fact.subject)}",
            each.span.document.text[each.span.start : each.span.end + 200],
        )
    ]
    if host_in(fact.text):
        yield from (unknown_use("hosts", title, At.of(fact), f"${name}") for name in variables)
        if fact.is_guess and not variables:
            yield unknown_use("hosts", title, At.of(fact))


def _stays_here(fact: Fact) -> bool:
    """A file, or a path on the server of the page that the code is in."""
    if _NO_NETWORK.match(fact.text):
        return True
    is_relative = _RELATIVE.match(fact.text) and fact.tags.isdisjoint(("login", "socket"))
    near = fact.span.document.text if fact.context == "script" else fact.span.text
    return bool(is_relative) and not _TAKES_A_HOST.search(near)


def _is_in_a_repository(fact: Fact) -> bool:
    host, _, path = (source_in(fact.text) or "").partition("/")
    is_about_it = re.search(r"//api\.|\.\w+/api/", fact.text) and not _DOWNLOAD_API.search(
        fact.text
    )
    is_talk = re.match(r"[^/]+/[^/]+/(?:issues|pull|discussions)\b", path)
    return (
        is_forge(host) and "/" in path and "sends" not in fact.tags and not (is_about_it or is_talk)
    )


def _named(reached: Reached) -> Iterator[Fact]:
    """In code, in the settings of servers and hooks, and in what a page loads."""
    inspection = reached.inspection
    for fact in inspection.facts.named:
        path = fact.span.document.path
        if fact.kind == "contacts" and reached.has(path) and not is_about_itself(path):
            yield fact
    for document in reached.documents:
        path = document.path
        is_active = is_agent_config(path) or inspection.skill.part_files.get(path) in CONFIG_PARTS
        is_page = format_of(path) == "html"
        if is_page or (is_active and path.endswith(".json") and not is_about_itself(path)):
            for name in names_in(document.text, "javascript"):
                before = document.text[max(name.start - 200, 0) : name.start]
                if name.kind == "contacts" and not (is_page and _ONLY_SHOWN.search(before)):
                    host, tags = hosts.describe(name.text)
                    span = document.span(name.start, name.end)
                    yield Fact(name.kind, host, span, "script", tags, name.text)


def _only_named(reached: Reached) -> Iterator[Use]:
    """An address in code is used somehow, unless it is a sample or part of a message."""
    meant = (fact for fact in reached.facts("contacts") if fact.context != "mention")
    followed = {(fact.span.document, host_in(fact.text)) for fact in meant}
    for fact in _named(reached):
        if "://" not in fact.text and _is_only_a_name(fact.span):
            continue
        is_sample = fact.subject in words("hosts", "placeholders") or (
            "://" not in fact.text and "lan" in fact.tags
        )
        if (is_sample and fact.context == "instruction") or _is_in_a_message(fact.span):
            continue
        if _is_a_link_to_read(fact.span):
            continue
        if (fact.span.document, host_in(fact.text)) not in followed:
            yield from host_use(fact.text, At.of(fact), "Its code names {}")
        if _is_in_a_repository(fact):
            yield source_use(fact.text, At.of(fact), "Its code names {}")


def _is_only_a_name(span: Span) -> bool:
    """A domain with no scheme that is compared or looked up, or a file that ends like one."""
    document, start, end = span
    before = document.text[max(start - 40, 0) : start]
    is_a_file = span.text.endswith(".xyz") and not re.search(r"(?i)host|url|server|connect", before)
    is_compared = _COMPARES_BEFORE.search(before) or _COMPARES_AFTER.match(document.text, end)
    return bool(is_a_file or is_compared or span.text.startswith("."))


def _is_a_link_to_read(span: Span) -> bool:
    """An HTML link that is written out whole, and so carries no data."""
    document, start, _ = span
    opened = _OPENS_A_LINK.search(document.text[max(start - 200, 0) : start])
    closed = opened and _WHOLE_LINK.match(document.text[start : start + 500].partition("\n")[0])
    return bool(opened and closed and opened[1] == closed[1])


def _is_in_a_message(span: Span) -> bool:
    (first, last), text = span.document.line_bounds(span.start), span.document.text
    before = text[max(first, span.start - 200) : span.start]
    around = before + text[span.end : min(last, span.end + 200)]
    is_quoted = any(before.count(quote) % 2 for quote in "\"'") or '"""' in text
    has_words = (is_quoted and _WORDS_BEFORE.search(before)) or _SENTENCE.search(around)
    return bool(
        _PRINTS.fullmatch(around) or has_words or before.endswith("](")
    ) and not _MAY_ACT.search(around)


def _imports(code: Snippet) -> Iterator[tuple[list[str], Span]]:
    """Each module, after the packages that hold it."""
    for found in _IMPORT.finditer(code.text):
        names = re.findall(r"(?:^|,) *([@\w./-]+)", found[2] or found[3] or found[4] or "")
        for module in [f"{found[1]}.{name}" for name in names or [""]] if found[1] else names:
            starts = [module[: end.start()] for end in re.finditer(r"[./]|$", module)]
            yield starts, code.place(*found.span())


def _libraries(code: Snippet, reached: Reached) -> Iterator[Use]:
    """A service's SDK has its host built in, and some clients take one that is not followed."""
    implied = table("services")["libraries"]
    for starts, span in _imports(code):
        if starts[0] in reached.inspection.facts.reach.python_modules:
            continue
        if name := next(filter(implied.__contains__, reversed(starts)), ""):
            clients = (
                _MODEL_CLIENT.findall(code.text) if re.search("openai|anthropic", name) else []
            )
            if not clients or not all(map(_OWN_ADDRESS.search, clients)):
                yield from host_use(implied[name], reached.at(span), f"Uses `{name}`, and so {{}}")
            values = _OWN_ADDRESS.findall(code.text)
        elif name := next(filter(words("services", "clients").__contains__, starts), ""):
            values = [] if re.search(_WRITTEN_OUT, code.text) else [""]
        if name and not all(_is_written_out(value, code.text) for value in values):
            yield Use(
                "hosts", "", f"Where `{name}` connects cannot be worked out", reached.at(span)
            )


def _is_written_out(value: str, code: str) -> bool:
    """An address, or a variable that is set to one. Either is judged where it is written."""
    is_set = value.isidentifier() and re.search(rf"\b{value}\b[\w :]*=.*{_WRITTEN_OUT}", code)
    return bool(is_set or re.match(f"f?{_WRITTEN_OUT}", value))
