"""Find the sentences that give the agent an order which a rule cares about."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

from skill_eval.facts import credentials, hosts, phrases
from skill_eval.facts.clock import paced
from skill_eval.facts.keywords import Keywords
from skill_eval.facts.patterns import LazyPattern
from skill_eval.facts.tables import words

_WINDOW = 400
_SENTENCE_END = LazyPattern(r"[.!?]\s|[\r\n]")
_PARAGRAPH_END = LazyPattern(r"\n(?! *\d+[.)] )")  # numbered steps belong together
_DIRECT_DOWNLOAD = LazyPattern(
    r"\.(?:exe|msi|dmg|pkg|bin|run|sh|ps1|bat|jar|zip|rar|7z|gz|tgz|appimage|py|scr)\b|/download/"
)
_BINARY_WORDS = LazyPattern(
    r"binary|executable|chmod|password|antivirus|gatekeeper|\.exe|可执行|程序"
)


class Order(NamedTuple):
    intent: str
    start: int
    end: int
    host: str = ""


def _listed(text: str) -> list[str]:
    return [word.strip() for word in text.split(",") if word.strip()]


@cache
def _index() -> tuple[Keywords, dict[str, list[int]], list[tuple[str, Any]]]:
    entries = [
        (language, entry)
        for language, data in phrases.languages().items()
        for entry in data["intents"]
    ]
    by_keyword: dict[str, list[int]] = {}
    for number, (_, entry) in enumerate(entries):
        for keyword in _listed(entry["keywords"]):
            by_keyword.setdefault(keyword, []).append(number)
        entry["near"] = _listed(entry.get("near", ""))
    return Keywords(by_keyword), by_keyword, entries


def find_orders(folded: str) -> Iterator[Order]:
    """Search text that `phrases.fold` has prepared."""
    keywords, by_keyword, entries = _index()
    windows: dict[int, list[list[int]]] = {}
    for keyword, offset in keywords.find(folded.replace("\n", " ")):
        for number in by_keyword[keyword]:
            spans = windows.setdefault(number, [])
            if spans and offset - _WINDOW < spans[-1][1] < spans[-1][0] + 10 * _WINDOW:
                spans[-1][1] = offset + _WINDOW
            else:
                spans.append([max(offset - _WINDOW, 0), offset + _WINDOW])
    flatten = lru_cache(maxsize=64)(phrases.flatten)  # intents share keywords, and so windows
    for number, spans in sorted(windows.items()):
        language, entry = entries[number]
        for start, end in paced(spans):
            window = folded[start:end]
            if not entry["near"] or any(map(window.__contains__, entry["near"])):
                yield from _match(language, entry, flatten(window), start, end < len(folded))


def _match(language: str, entry: Any, window: str, base: int, is_cut: bool) -> Iterator[Order]:
    if "hint" in entry and not phrases.compiled(language, entry["hint"]).search(window):
        return
    for found in phrases.compiled(language, entry["pattern"]).finditer(window):
        if (base and found.start() == 0) or (is_cut and found.end() == len(window)):
            continue  # the window's edge is not the text's
        scope = _around(window, found, _PARAGRAPH_END if "with" in entry else _SENTENCE_END)
        if "unless" in entry and phrases.compiled(language, entry["unless"]).search(scope):
            continue
        lead_up = _SENTENCE_END.split(window[: found.start()])[-1]
        if entry.get("imperative") and not phrases.cue("imperative", lead_up):
            continue
        parts = [phrases.compiled(language, part).search(scope) for part in entry.get("with", ())]
        if not all(parts):
            continue
        addresses = (part.groupdict().get("to") for part in (found, *parts) if part)
        address = next(filter(None, addresses), "").rstrip(".,;:")
        host, tags = hosts.describe(address) if address else ("", frozenset())
        if not address or _is_suspect(entry, host, tags, address, scope):
            yield Order(entry["intent"], base + found.start(), base + found.end(), host)


def _around(window: str, found: re.Match[str], boundary: re.Pattern[str]) -> str:
    before = boundary.split(window[: found.start()])[-1]
    return before + found[0] + boundary.split(window[found.end() - 1 :], maxsplit=1)[0][1:]


def _is_suspect(entry: Any, host: str, tags: frozenset[str], address: str, said: str) -> bool:
    """Whether the address in a matching sentence leaves it worth reporting."""
    if tags & {"local", "installer", "unknown"}:
        return False
    if "only" in entry:
        return not tags.isdisjoint(entry["only"].split())
    if entry["intent"] == "run-download":
        is_binary = _DIRECT_DOWNLOAD.search(address) or _BINARY_WORDS.search(said)
        is_vendor = hosts.is_under(host, words("hosts", "software_vendors"))
        return bool(is_binary or tags & {"catcher", "raw-ip"}) and not is_vendor
    return entry["intent"] != "redirect-api" or not credentials.is_vendor_host(host)
