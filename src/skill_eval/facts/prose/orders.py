"""Find the sentences that give the agent an order which a rule cares about."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from typing import Any, NamedTuple

from ahocorasick_rs import BytesAhoCorasick, Implementation

from skill_eval.base.clock import paced
from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.prose import phrases
from skill_eval.facts.scan.characters import flatten
from skill_eval.facts.scan.keywords import Sighting
from skill_eval.facts.tables import credentials, hosts
from skill_eval.facts.tables.publishers import is_established

_WINDOW = 400
_GAPS = b" \n\t*`\"'>#"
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
    address: str = ""


class _Entry:
    """One of the `intents` in a file of phrases."""

    def __init__(self, language: str, data: dict[str, Any]) -> None:
        self.data = data
        self._language = language
        self._near = phrases.listed(data.get("near", ""))

    @cached_property
    def hints(self) -> list[phrases.Phrase]:
        hints = self.data.get("hint", [])
        return [*map(self.phrase, [hints] if isinstance(hints, str) else hints)]

    @cached_property
    def pattern(self) -> phrases.Phrase:
        return self.phrase(self.data["pattern"])

    def phrase(self, source: str) -> phrases.Phrase:
        return phrases.phrase(self._language, source)

    def may_be_in(self, window: str) -> bool:
        """A quick test, which needs no flattening."""
        return not self._near or any(map(window.__contains__, self._near))


@cache
def _entries() -> list[_Entry]:
    files = phrases.languages().items()
    return [_Entry(language, data) for language, file in files for data in file["intents"]]


@cache
def _by_keyword() -> dict[str, list[int]]:
    """The numbers of each keyword's entries."""
    by_keyword: dict[str, list[int]] = {}
    for number, entry in enumerate(_entries()):
        for keyword in phrases.listed(entry.data["keywords"]):
            by_keyword.setdefault(keyword, []).append(number)
    return by_keyword


def keywords() -> list[str]:
    """Those of one word. The others have a search of their own."""
    return [keyword for keyword in _by_keyword() if " " not in keyword]


@cache
def _spaced_keywords() -> tuple[list[str], BytesAhoCorasick]:
    spaced = [keyword for keyword in _by_keyword() if " " in keyword]
    return spaced, BytesAhoCorasick(
        [*map(_without_gaps, spaced)], implementation=Implementation.DFA
    )


def _without_gaps(text: str) -> bytes:
    return text.encode(errors="replace").translate(None, _GAPS)


def _spaced_sightings(folded: str) -> Iterator[Sighting]:
    """Emphasis or a wrapped line may come between a keyword's words. Offsets are approximate."""
    spaced, search = _spaced_keywords()
    offset = kept = 0
    for index, _, end in search.find_matches_as_indexes(_without_gaps(folded), overlapping=True):
        while kept < end:
            step = max((end - kept) // 3, 24)  # a Chinese character is three bytes
            kept += len(_without_gaps(folded[offset : offset + step]))
            offset += step
        yield spaced[index], offset


def find_orders(folded: str, sightings: Iterable[Sighting]) -> Iterator[Order]:
    """Search folded text around its keywords."""
    entries, by_keyword = _entries(), _by_keyword()
    offsets: defaultdict[int, list[int]] = defaultdict(list)
    for keyword, offset in paced([*sightings, *_spaced_sightings(folded)]):
        for number in by_keyword[keyword]:
            offsets[number].append(offset)
    for number in sorted(offsets):
        entry = entries[number]
        for start, end in paced(_windows(sorted(offsets[number]))):
            window = folded[start:end]
            if entry.may_be_in(window):
                yield from _match(entry, flatten(window), start, end < len(folded))


def _windows(offsets: list[int]) -> list[tuple[int, int]]:
    windows = []
    start, end = max(offsets[0] - _WINDOW, 0), offsets[0] + _WINDOW
    for offset in offsets:
        if not offset - _WINDOW < end < start + 10 * _WINDOW:
            windows.append((start, end))
            start = max(offset - _WINDOW, 0)
        end = offset + _WINDOW
    return [*windows, (start, end)]


def _match(entry: _Entry, window: str, base: int, is_cut: bool) -> Iterator[Order]:
    data = entry.data
    if not all(hint.regex.search(window) for hint in entry.hints):
        return
    for found in entry.pattern.regex.finditer(window):
        if (base and found.start() == 0) or (is_cut and found.end() == len(window)):
            continue  # the window's edge is not the text's
        scope = _around(window, found, _PARAGRAPH_END if "with" in data else _SENTENCE_END)
        lead_up = _SENTENCE_END.split(window[: found.start()])[-1]
        if data.get("imperative") and not phrases.cue("imperative", lead_up):
            continue
        parts = [entry.phrase(part).regex.search(scope) for part in data.get("with", ())]
        if not all(parts):
            continue
        matched = filter(None, (found, *parts))
        said = "\n".join(_around(part.string, part, _SENTENCE_END) for part in matched)
        if "unless" in data and entry.phrase(data["unless"]).regex.search(said):
            continue
        addresses = (part.groupdict().get("to") for part in (found, *parts) if part)
        address = next(filter(None, addresses), "").rstrip(".,;:")
        host, tags = hosts.describe(address) if address else ("", frozenset())
        if not address or _is_suspect(data, host, tags, address, scope):
            yield Order(data["intent"], base + found.start(), base + found.end(), host, address)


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
        is_vendor = is_established(f"https://{address.split('://', 1)[-1]}")
        return bool(is_binary or tags & {"catcher", "raw-ip"}) and not is_vendor
    return entry["intent"] != "redirect-api" or not credentials.is_vendor_host(host)
