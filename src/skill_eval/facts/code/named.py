"""The hosts and sensitive paths that code names, whether or not it can be followed to them.

They are kept apart from a skill's other facts: a reviewer sees them, and no rule does.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.code import lexing
from skill_eval.facts.scan.characters import as_ascii
from skill_eval.facts.scan.keywords import Keywords
from skill_eval.facts.tables import hosts, paths, table, words

SENSITIVE = frozenset(
    ("credentials", "dotenv", "environment", "login-keys", "accounts", "startup", "agent-settings")
)
WORD_LIST = LazyPattern(r"(?:%[wW]|qw)[(\[{][^)\]}]*\Z")

_REACH = 200
_SCHEME_BEFORE = LazyPattern(r"[a-zA-Z][a-zA-Z0-9+]{1,15}\Z")
_ADDRESS_AFTER = LazyPattern(r"""(?:[#$]?\{[^{}\s]{0,60}\}|[^\s"'`<>()\\,;|{}^]){1,500}|<""")
_VARIABLE = LazyPattern(r"[#$]?\{[^{}]*\}|\$\w+|%\w+%|%[sdv]")
_HOST = LazyPattern(r"(?:[a-z0-9][a-z0-9-]*\.)+(?:[a-z]{2,}|xn--\w+)|[\d.]+|\[.*\]|localhost")
_NAMESPACE_BEFORE = LazyPattern(r"""(?:xmlns[:\w]*=|\$(?:schema|id)["']?: *)\\?["']?\Z""")
_NUMBERS = LazyPattern(r"\.\d{1,3}\.\d{1,3}\.\d{1,3}(?![\w.])")
_WORD_BACKWARDS = LazyPattern(r"[\w.@{}$#-]*")
_BARE_HOST_END = LazyPattern(r"""(:\d+|/[^\s"'`]*)?(?=["'`]|[ \t]*(?:\n|\Z|#))""")
_HOST_KEY = LazyPattern(
    r"(?i)(?:host|domain|server|endpoint|url|addr|connect|socket|sock|dial|smtp|inet|http)"
    r"[^\n]{0,30}\Z"
)
_PUBLIC_SUFFIX = LazyPattern(r"\w{2,3}\.\w\w")
_LOGIN_BEFORE = LazyPattern(r"\b(?:ssh|sftp)\b[^\n]*\Z")
_NAME_GOES_ON = LazyPattern(r"[.-]\w")
_IMPORT_BEFORE = LazyPattern(r"""(?:\b(?:import|from|require)\b[ (\w.]*|\n\s*(?:[\w.]+ )?)["']\Z""")
_PATH_BACKWARDS = LazyPattern(r"(?:ataD |troppuS |[\w.~/\\${}%#*-])*")
_PATH_AFTER = LazyPattern(r"(?:[\w./\\*-]| Data\b)*")
# What joins one piece of a path to the next, in any language.
_JOINT = r"""["']\)?\s{0,20}(?:[,/+&.]|\.\.|\.(?:join|resolve|appending\w*)\()\s{0,20}["']"""
_NEXT_PIECE = LazyPattern(rf"{_JOINT}([\w./\\* -]{{1,60}})(?=[\"'])")
_JOINT_BEFORE = LazyPattern(rf"{_JOINT}\Z")
_LAST_PIECE = LazyPattern(rf"[\"']([\w.~/\\ -]{{1,60}}){_JOINT}\Z")
_HOME_BEFORE = LazyPattern(r"(?i)(?:home|userprofile)[^\n]{0,30}\Z")
_HOME_VARIABLE = LazyPattern(r"(?i)^[^/]*(?:home|userprofile)[^/]*(?=/)")


class Name(NamedTuple):
    kind: str  # of the fact that it would be: "contacts" or "reads"
    text: str  # an address, or a normalised path
    start: int
    end: int


@cache
def _domains() -> frozenset[str]:
    return frozenset(
        f".{each}"
        for each in words("languages", "domains") | words("languages", "doubtful_domains")
    )


@cache
def _keywords() -> Keywords:
    listed = {word for tag in SENSITIVE for word in table("paths")[tag]["keywords"].split()}
    # "rc" is in too many words to be worth a look. A path in pieces may show only its first.
    return Keywords(sorted({*listed - {"rc"}, "shrc", ".config", "://", *_domains()}))


@cache
def _hints() -> Keywords:
    ends = [domain + end for domain in _domains() for end in "\"'`:/\n "]
    hidden = [f"{start}." for start in "\"'/\\"]
    return Keywords(
        ["://", "~/", "/etc/", "/proc/", "Library/", "Login Data", "id_", *ends, *hidden]
    )


def may_name(text: str) -> bool:
    """A test for a document's examples, which are many and mostly name nothing."""
    return _hints().any_in(text)


def names_in(text: str, language: str) -> list[Name]:
    """Those outside comments, in order. Most code has none, and is then not even split up."""
    candidates = sorted(_candidates(text), key=lambda name: name.start)
    if not candidates:
        return []
    tokens = []
    for token in lexing.tokens(text, language):
        if token.start > candidates[-1].start:
            break
        tokens.append(token)
    names, is_bare = [], lexing.has_bare_words(language)
    for name in candidates:
        index = bisect_right(tokens, (name.start, len(text) + 1)) - 1
        if index >= 0 and name.start < tokens[index].end:
            is_named = not tokens[index].is_comment
        else:  # a here-document, or a kind of quote that is not known
            is_named = is_bare or "://" in name.text or text.startswith("~/", name.start)
        if is_named:
            names.append(name)
    return names


def _candidates(text: str) -> Iterator[Name]:
    lower, domains = as_ascii(text).lower().decode(), _domains()
    address_end = path_end = 0
    for word, at in _keywords().find(lower):
        end = at + len(word)
        if word == "://":
            if name := _address(text, at):
                address_end = name.end
                yield name
        elif at < address_end:
            continue
        elif word in domains:
            if not lower[end : end + 1].isalnum() and (name := _bare_host(text, at, end)):
                yield name
        elif at >= path_end and _could_be_in_a_path(lower, word, at):
            name, path_end = _path(text, at)
            if name:
                yield name
    for found in _NUMBERS.finditer(text):
        if name := _bare_host(text, *found.span()):
            yield name


def _could_be_in_a_path(text: str, keyword: str, at: int) -> bool:
    """A quick test, as most keywords are common words such as "token" and "service"."""
    if not keyword[0].isalpha() or keyword in ("shrc", "zshenv", "netrc"):
        return True
    end = at + len(keyword)
    return (
        text[at - 1 : at] in "/\\\"'`."
        or text[end : end + 1] in "./\\"
        or "/" in text[max(at - 8, 0) : at]
    )


def _address(text: str, at: int) -> Name | None:
    scheme = _SCHEME_BEFORE.search(text, max(at - 16, 0), at)
    rest = _ADDRESS_AFTER.match(text, at + 3)
    if not scheme or not rest or _NAMESPACE_BEFORE.search(text, max(at - 40, 0), scheme.start()):
        return None
    protocol = re.sub(r"^[nt](?=http)", "", scheme[0].lower())  # after a \n or \t
    address = f"{protocol}://{_VARIABLE.sub('${__}', rest[0]).rstrip('.:')}"
    is_web = protocol.startswith(("http", "ws", "ftp"))
    host = hosts.describe(address)[0]
    is_host = _is_host(host) and (is_web or host[-1].isdigit() or _has_domain(host))
    if not is_host or rest[0].removeprefix("www.").startswith(
        tuple(words("languages", "namespace_paths"))
    ):
        return None
    return Name("contacts", address, scheme.start(), rest.end())


def _has_domain(host: str) -> bool:
    return host[host.rfind(".") :] in _domains()


def _is_host(host: str) -> bool:
    return bool(_HOST.fullmatch(host)) and not hosts.is_under(
        host, words("languages", "namespaces")
    )


def _word_start(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text[max(at - _REACH, 0) : at][::-1])
    return at - (found.end() if found else 0)


def _bare_host(text: str, dot: int, end: int) -> Name | None:
    """One that is a whole value, as in `HOST = "api.tides.example"`."""
    start = _word_start(_WORD_BACKWARDS, text, dot)
    word, before = text[start:end], text[max(start - 60, 0) : start]
    if "@" in word and (text.startswith(":", end) or _LOGIN_BEFORE.search(before)):
        host = word.rpartition("@")[2].lower()
        is_whole = _is_host(host) and not _NAME_GOES_ON.match(text, end)
        return Name("contacts", host, start, end) if is_whole else None
    if not (rest := _BARE_HOST_END.match(text, end, end + 500)):
        return None
    is_quoted = before.endswith(('"', "'", "`"))
    if word != word.lower() or "@" in word:
        return None
    if not is_quoted and not before.endswith(("=", ": ")):
        return None
    is_certain = text[dot + 1 : end] in words("languages", "domains") and not rest[0].startswith(
        "/"
    )
    is_shown = (
        _HOST_KEY.search(before) or rest[0].startswith(":") or word.startswith(("api.", "www."))
    )
    is_certain &= not _PUBLIC_SUFFIX.fullmatch(word)
    if not (is_certain or is_shown) or (rest[0].startswith("/") and _IMPORT_BEFORE.search(before)):
        return None
    address = _VARIABLE.sub("${__}", word) + rest[0]
    is_host = _is_host(hosts.describe(address)[0])
    return Name("contacts", address, start, rest.end()) if is_host else None


def _path(text: str, at: int) -> tuple[Name | None, int]:
    """The sensitive path around a keyword, put together from its pieces, and its word's end."""
    start = _word_start(_PATH_BACKWARDS, text, at)
    after = _PATH_AFTER.match(text, at, at + _REACH)
    end = after.end() if after else at
    word = text[start:end].removesuffix("\\n").rstrip(".\\").lstrip("-")
    is_whole = start > 0 and text[start - 1] in "\"'`" and text[end : end + 1] == text[start - 1]
    is_whole |= word[:1] == "." and bool(WORD_LIST.search(text, max(start - _REACH, 0), start))
    if "\\." in word and not re.search(r"[%$:~}]|\\[^.]", word):
        word = word.replace("\\", "")  # a pattern, and no Windows path
    if not is_whole and "/" not in word and "\\" not in word:
        return None, end  # an identifier, or a word in a sentence
    first, last = start, end
    is_label = is_whole and word.isidentifier() and not word.startswith("id_")
    if is_label and not _NEXT_PIECE.match(text, end) and not _follows_a_piece(text, start):
        return None, end
    # Strings side by side may as well be a list, so a piece joins only where it could belong.
    path = word
    for _ in range(4 * is_whole):
        found = _follows_a_piece(text, first) and _LAST_PIECE.search(
            text, max(first - 99, 0), first
        )
        if not found or path.startswith((".", "~")) or _sensitive(found[1]):
            break
        path, first = f"{found[1]}/{path}", found.start(1)
    best = _sensitive(path)
    for _ in range(4):
        if not (found := _NEXT_PIECE.match(text, last)) or not _goes_below(path, found[1]):
            break
        path, last = f"{path}/{found[1]}", found.end()
        best, end = _sensitive(path), last
    if not best or best.isalpha() or best.startswith("/path/to/"):
        return None, end
    if best[0] != "~" and _HOME_BEFORE.search(text, max(first - 40, 0), first):
        best = paths.normalise(f"~/{best.removeprefix('${__}')}")
    return Name("reads", best, start, end), end


def _follows_a_piece(text: str, start: int) -> bool:
    return _JOINT_BEFORE.search(text, max(start - 30, 0), start) is not None


def _goes_below(path: str, piece: str) -> bool:
    """Whether the next string is a name in this folder, and not another path or a file's mode."""
    if piece.startswith((".", "~")) or re.fullmatch(r"(?i)[rwab+]+|utf.*|.", piece):
        return False
    is_harmless = piece.endswith((".pub", "config", "known_hosts"))
    return is_harmless or not _sensitive(path) or bool(_sensitive(f"{path}/{piece}"))


@lru_cache(maxsize=4096)
def _sensitive(path: str) -> str:
    path = _HOME_VARIABLE.sub("~", paths.normalise(path)) if path[:1] in "$%#{}" else path
    path = paths.normalise(_VARIABLE.sub("${__}", re.sub(r"^[^{]*\}", "${__}", path)))
    return path if paths.classify(path) & SENSITIVE else ""
