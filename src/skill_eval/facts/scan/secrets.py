"""Find secrets. A placeholder exempts its own value, never the rest of its line."""

import importlib
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any, NamedTuple
from urllib.parse import unquote

from skill_eval.base.clock import paced
from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.scan.characters import fold
from skill_eval.facts.scan.encodings import decode_literal, is_readable
from skill_eval.facts.scan.keywords import Keywords, Sighting
from skill_eval.facts.tables import hosts, pattern, table

TO_BE_SHOWN: set[str] = set()  # secrets that this process has made in order to tell the user

# Kinds that are told by a name or a general shape, where any value may be a sample.
GENERIC_KINDS = frozenset(
    {"API key", "token", "secret", "password", "passwd", "pwd", "bearer token"}
    | {"password in a URL", "JSON Web Token"}
)
FIREBASE_KEY = "Firebase web key"

_WORD_END = LazyPattern(r"[A-Za-z0-9]\Z(?<!\\[nrt])(?<!%[0-9A-F]{2})")
# With the length of each one's shortest value.
_NAMES = {"key": 20, "token": 20, "secret": 16, "password": 8, "passwd": 8, "pwd": 16}
_ASSIGNED = LazyPattern(
    r"""["']?[ \t]*(?::[ \t]*\w+[ \t]*=|=>|[:=])[ \t]*(?:\((?=["']))?(["']?)([^\s"'`]{8,400})\1"""
)
# A default, or one of two branches.
_ALTERNATIVE = LazyPattern(
    r"""(?:["'],|["'\])]{0,2} ?(?:\|\||\?\?|or\b)|:-| ?=[^\n]{1,80}?(?: [?:]| else))"""
    r"""[ (]*(["']|(?<=:-))([\w+/=-]{20,400})\1"""
)
_SECRET_KEY_NAME = LazyPattern(
    r"(?:api|access|secret|private|auth|client|signing|master|license"
    r"|hmac|iam|ibm|cloudant|softlayer)[-_]?$"
)
_URL_PASSWORD = LazyPattern(r"://[^\s:/@]{0,100}:([^\s/@]{4,200})@([^\s/:\"'`]+)")
_PRIVATE_KEY = LazyPattern(
    r"(?:PRIVATE KEY(?: BLOCK)? ?-----?|Private-Lines: \d+)"
    r"(?:[\s\"'+,]|\\[rn]|[\w-]+: [^\n]{0,80}\n){0,200}"
    r"((?:[A-Za-z0-9+/=]{16,}+(?:[\s\"'+,]|\\[rn]){0,40}+)+)"
)
_WORD = LazyPattern(r"[^\s\"'`]*")
_WEAK_PASSWORD = LazyPattern(
    r"(?i).*p[a@4]ssw[o0]rd.*|(?:my|db|user)?[-_]?(?:pass(?:wd)?|pwd|secret|admin|postgres|mysql|root|guest|user)\d*"
)
_BARE_VALUE = LazyPattern(r"(?=.*\d)[\w+/=-]{16,}")  # unquoted, yet no expression
_PUBLIC_NAME = LazyPattern(
    r"(?:page|next|continuation|csrf|cursor|sync|idempotency|(?:public|publishable|anon)"
    r"(?:[-_]?(?:api|access|client))?)[-_]?$"
)
_PUBLIC_VALUE = LazyPattern(r"\w+://|0x[0-9a-fA-F]{40}$|arn:|\$2[aby]\$|\.{0,2}/\w+/|~")
_FIREBASE_FIELD = LazyPattern(r"(?i)auth_?domain|messaging_?sender_?id|mobilesdk_app_id")
_WEB_TOKEN = LazyPattern(r"eyJ[\w-]{10,500}+\.[\w-]{10,4000}+\.([\w-]{20,1400}+)")
# Discord's tokens have no prefix. Starting at their first dot lets a search skip ahead.
_DISCORD_TAIL = LazyPattern(r"\.[\w-]{6}\.[\w-]{27,40}+(?![\w-])")
_DISCORD_HEAD = LazyPattern(r"(?<![A-Za-z0-9_.-])[MNO][\w-]{23,27}\Z")
_COIN_ADDRESS = LazyPattern(r"[^\W_0OIl]{43,44}")
_KEY_LETTERS = LazyPattern(r"[A-Za-z0-9_-]{8,500}")
_BEARER = LazyPattern(r" +([A-Za-z0-9_.~+/-]{24,400}=*)")


class Secret(NamedTuple):
    name: str
    start: int
    end: int
    is_certain: bool = True  # False for a password that a person could have made up as an example


def is_placeholder(value: str) -> bool:
    if pattern("secrets", "placeholder").search(value) or len(set(value)) < 5:
        return True
    if len(value) >= 16 and _counts_up(value):
        return True
    rest = pattern("secrets", "filler").sub("", value)
    return rest != value and not (len(rest) >= 8 and looks_random(rest[-24:]))


def _counts_up(value: str) -> bool:
    """Whether it mostly runs through the alphabet or digits, as `abc123DEF456` and `a1b2` do."""
    codes = [ord(letter) for letter in value.lower()]
    steps = sum(code - 1 in codes[max(at - 2, 0) : at] for at, code in enumerate(codes))
    return steps > len(codes) * 0.55


def looks_generated(value: str) -> bool:
    """Stricter than `looks_random`, which also passes what a person makes up to look so."""
    if (
        len(value) < 16
        or not looks_random(value)
        or pattern("secrets", "made_up").search(unquote(value))
    ):
        return False
    decoded = decode_literal("base64", value.rpartition("_")[2]) or ""
    return not (is_readable(decoded) and re.search(r"[a-z]{3,}[-_ ][a-z]{2,}|[a-z]{8}", decoded))


def looks_random(value: str) -> bool:
    """Generated text keeps switching between digits, capitals and small letters. Words do not."""
    kinds = [c.isdigit() + 2 * c.isupper() for c in value if c.isalnum()]
    switches = sum(a != b for a, b in pairwise(kinds))
    in_words = sum(map(len, re.findall(r"[A-Z]?[a-z]{3,}", value)))
    is_words = in_words > len(kinds) * 0.7 and len(re.findall(r"\d+", value)) < 3
    return not is_words and switches >= max(4, len(kinds) * 0.25)


@cache
def _owners() -> dict[str, Any]:
    """Each prefix, with its format or the name of its detector."""
    data = table("secrets")
    owners: dict[str, Any] = dict.fromkeys(("://", "PRIVATE KEY", "Private-Lines: ", "eyJ"))
    owners |= {start: entry for entry in data["formats"] for start in entry["starts"].split()}
    owners |= {sign: name for name, signs in data["detectors"].items() for sign in signs.split()}
    return owners


@cache
def _prefixes_by_lower_case() -> dict[str, list[str]]:
    prefixes: dict[str, list[str]] = {}
    for prefix in _owners():
        prefixes.setdefault(prefix.lower(), []).append(prefix)
    return prefixes


def keywords() -> list[str]:
    return [*_prefixes_by_lower_case(), *_NAMES, "bearer"]


@cache
def _own_search() -> Keywords:
    return Keywords(keywords())


def find_secrets(text: str, folded: str, sightings: Iterable[Sighting]) -> list[Secret]:
    """`sightings` are of `keywords` in the folded text."""
    prefixes = _prefixes_by_lower_case()
    by_format: list[Secret] = []
    by_name: list[Secret] = []
    for keyword, start in paced(sightings):
        if keyword in prefixes:
            for prefix in prefixes[keyword]:
                if text.startswith(prefix, start):
                    by_format += _by_format(text, prefix, start)
        elif keyword == "bearer":
            by_name += _bearer_token(text, start + len(keyword))
        else:
            end = start + len(keyword)
            other = _ALTERNATIVE.match(text, end)
            if (
                assigned := other
                if other and looks_generated(other[2])
                else _ASSIGNED.match(text, end)
            ):
                by_name += _by_name(folded[max(start - 20, 0) : start], keyword, assigned)
    found: list[Secret] = []
    every = [*by_format, *_discord_tokens(text), *by_name]
    # A web token goes by the name that it is given, if any.
    for secret in sorted(every, key=lambda each: (each.start, each.name == "JSON Web Token")):
        if not found or secret.start >= found[-1].end:
            found.append(secret)
    return found


def _by_format(text: str, prefix: str, start: int) -> Iterator[Secret]:
    owner = _owners()[prefix]
    if prefix == "://":
        yield from _url_password(text, start)
    elif prefix == "eyJ":
        yield from _web_token(text, start)
    elif owner is None:
        yield from _private_key(text, start)
    elif isinstance(owner, str):
        # Any few letters are somewhere in an encoded image.
        if not (prefix.isalnum() and _follows_a_word(text, start)):
            yield from _by_detector(owner, prefix, text, start)
    elif not _follows_a_word(text, start):
        found = re.compile(owner["pattern"]).match(text, start, start + 500)
        if found and not is_placeholder(found[0]) and not _is_wordy(found[0][len(prefix) :]):
            is_firebase = prefix == "AIza" and _is_in_firebase_config(text, start)
            yield Secret(FIREBASE_KEY if is_firebase else owner["name"], *found.span())


def _private_key(text: str, start: int) -> Iterator[Secret]:
    found = _PRIVATE_KEY.match(text, start)
    if not found or text.startswith(("...", "…"), found.end()):
        return
    shortest = 100 if found[1].startswith("MII") else 40  # the first line of such a key is a header
    if len(found[1]) >= shortest and looks_random(found[1][:2000]):
        yield Secret("private key", *found.span(1))


def _is_in_firebase_config(text: str, start: int) -> bool:
    """Whether its own object, or its group of settings, is the one that browsers are given."""
    before = re.split(r"[{}]|\n\n", text[max(start - 400, 0) : start])[-1]
    after = re.split(r"[{}]|\n\n", text[start : start + 400])[0]
    is_its_key = re.search(r"(?i)(?:\b|firebase_)api_?key\W{1,5}$", before)
    return bool(is_its_key and _FIREBASE_FIELD.search(before + after))


def _web_token(text: str, start: int) -> Iterator[Secret]:
    found = None if _follows_a_word(text, start) else _WEB_TOKEN.match(text, start)
    if found and looks_random(found[1]) and not _is_stand_in(found[0]):
        is_admin = '"service_role"' in _decoded(found[0])
        yield Secret("Supabase key" if is_admin else "JSON Web Token", *found.span())


def _discord_tokens(text: str) -> Iterator[Secret]:
    for tail in _DISCORD_TAIL.finditer(text):
        head = _DISCORD_HEAD.search(text, max(tail.start() - 28, 0), tail.start())
        if head and looks_random(tail[0][8:]) and not is_placeholder(head[0] + tail[0]):
            yield Secret("Discord bot token", head.start(), tail.end())


def _follows_a_word(text: str, start: int) -> bool:
    """An escape such as `\\n` or `%3D` is none, and Chinese puts no space before a token."""
    return bool(_WORD_END.search(text[max(start - 3, 0) : start]))


def _is_wordy(value: str) -> bool:
    return re.fullmatch(r"(?:[a-z]{2,15}\d{0,2}[-_]){2,}[a-z]*", value) is not None


def _url_password(text: str, start: int) -> Iterator[Secret]:
    found = _URL_PASSWORD.match(text, start)
    if not found or is_placeholder(found[1]) or found[1].isupper():
        return
    is_random = looks_random(found[1])
    is_remote = not hosts.describe(found[2])[1] & {"local", "unknown"}
    if is_random or (is_remote and not _WEAK_PASSWORD.fullmatch(found[1])):
        yield Secret("password in a URL", *found.span(1))


def _by_detector(detector: str, prefix: str, text: str, start: int) -> Iterator[Secret]:
    """Ask detect-secrets, whose import alone costs more than a whole audit, about a likely word."""
    lead = re.split(r"[\s\"'`]", text[max(start - 200, 0) : start])[-1]
    rest = _WORD.match(text, start, start + 500)
    word, first = lead + (rest[0] if rest else ""), start - len(lead)
    longest = max(re.findall(r"[\w+/-]+", word), key=len, default="")
    # A short key may fail `looks_random`, so after a telling prefix it need only be no words.
    tail = longest[-20:]
    is_varied = len(prefix) > 3 and tail.isalnum() and len(set(re.sub("[a-z]{7,}", "", tail))) >= 8
    is_random = is_varied or looks_random(tail) or looks_random(longest[-32:])
    if len(longest) < 20 or is_placeholder(longest) or not is_random:
        return
    module, name = detector.split(".")
    plugin = getattr(importlib.import_module(f"detect_secrets.plugins.{module}"), name)()
    for value in (word, re.split("[=]", word, maxsplit=1)[-1]):
        # Only its patterns: `analyze_line` may verify over the network, and `analyze_string` loses
        # a match whose groups are empty.
        if any(each.search(value) for each in plugin.denylist):
            own = re.search(r"[\w.:/+-]{20,}=*", word[word.rfind("=", 0, len(word) - 20) + 1 :])
            offset = first + word.rfind(own[0]) if own else first
            yield Secret(plugin.secret_type, offset, offset + len(own[0] if own else word))
            return


def _bearer_token(text: str, start: int) -> Iterator[Secret]:
    token = _BEARER.match(text, start)
    if token and looks_random(token[1]) and not _is_stand_in(token[1]):
        yield Secret("bearer token", *token.span(1))


def _by_name(qualifier: str, name: str, assigned: re.Match[str]) -> Iterator[Secret]:
    """A value that follows a telling name, such as `api_key =`."""
    is_quoted, value = bool(assigned[1]), assigned[2]
    if len(value) < _NAMES[name] or _is_public(qualifier, name, value) or _is_stand_in(value):
        return
    label = "API key" if name == "key" else name
    if looks_random(value) and (is_quoted or _BARE_VALUE.fullmatch(value)):
        yield Secret(label, *assigned.span(2))
    elif name.startswith("pass") and is_quoted and _could_be_password(value):
        yield Secret(label, *assigned.span(2), is_certain=False)


def _is_public(qualifier: str, name: str, value: str) -> bool:
    """Cache keys, page tokens, addresses and hashes are named like secrets, but are none."""
    is_plain_key = name == "key" and not _SECRET_KEY_NAME.search(qualifier)
    is_coin = name == "token" and not qualifier[-1:].strip() and _COIN_ADDRESS.fullmatch(value)
    is_known = _PUBLIC_VALUE.match(value) or pattern("secrets", "publishable").match(value)
    return bool(is_plain_key or is_coin or is_known or _PUBLIC_NAME.search(qualifier))


def _is_stand_in(value: str) -> bool:
    """A placeholder, also inside base64 or a web token. A token cut short is one too."""
    if value.startswith("eyJ") and value.count(".") != 2:
        return True
    return is_placeholder(value) or bool(pattern("secrets", "harmless").search(_decoded(value)))


def _decoded(value: str) -> str:
    """The text in base64, or a web token's claims."""
    text = decode_literal("base64", value.split(".")[1] if value.startswith("eyJ") else value)
    return text if text and is_readable(text) else ""


def _could_be_password(value: str) -> bool:
    is_name = re.fullmatch(
        r"[A-Za-z]+(?:[-_./:][A-Za-z]+)+|[A-Z]?[a-z]{0,10}|(?:[A-Z][a-z]+)+", value
    )
    return value.isascii() and not is_name and not _WEAK_PASSWORD.fullmatch(value)


def is_distinctive(value: str) -> bool:
    """Whether it can be masked wherever it stands, as no word or number is like it."""
    is_mixed = not value.isalpha() and any(map(str.isalpha, value))
    return (is_mixed and len(value) >= 6) or (value.isalpha() and len(value) >= 16)


def _hidden_part(value: str) -> str:
    return value[4:] if len(value) >= 20 else value


def _altered_forms(value: str) -> set[str]:
    """What is left of a secret in a name or a slug, or once a shell has cut it at a sign."""
    hidden = _hidden_part(value)
    pieces = filter(looks_random, re.findall(r"[A-Za-z0-9]{6,}", hidden))
    forms = {hidden, re.sub(r"[\W_]", "-", hidden), *pieces}
    return {fold(form) for form in forms if is_distinctive(value) and is_distinctive(form)}


class Masker:
    """Stars out secrets, keeping the text's length and a long secret's telling prefix."""

    def __init__(self, values: Iterable[str]) -> None:
        listed = sorted(_encodable(value) for value in values)
        altered = sorted(form for value in listed for form in _altered_forms(value))
        self._exact = Keywords(listed) if listed else None
        self._altered = Keywords(altered) if altered else None

    def __call__(self, text: str) -> str:
        return self._replaced(_encodable(text), lambda hidden: "*" * len(hidden))

    def name(self, text: str) -> str:
        """For a path or an id: two stay apart, and each can still name a file on any system."""
        return self._replaced(_encodable(text), _label)

    def _replaced(self, text: str, stand_in: Callable[[str], str]) -> str:
        spans = [
            (start + len(value) - len(_hidden_part(value)), start + len(value))
            for value, start in (self._exact.find(text) if self._exact else ())
        ]
        if self._altered:
            spans += [(start, start + len(form)) for form, start in self._altered.find(fold(text))]
        parts, done = [], 0
        for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
            if end > done:
                parts += [text[done:start], stand_in(text[max(start, done) : end])]
                done = end
        return "".join([*parts, text[done:]])


def _encodable(text: str) -> str:
    return text.encode("utf-8", "replace").decode()  # file names can hold lone surrogates


def _label(hidden: str) -> str:
    """It is a placeholder, so masking a name again leaves it as it is."""
    import hashlib  # loads OpenSSL, which a text report does not need

    return f"redacted-{hashlib.sha256(hidden.encode()).hexdigest()[:8]}"


def values_in(text: str, secrets: Iterable[Secret]) -> set[str]:
    """What to mask, line by line, since an excerpt may hold only one line of a private key."""
    pieces = (re.split(r"\s|\\n", text[secret.start : secret.end]) for secret in secrets)
    return {piece for several in pieces for piece in several if len(piece) >= 4}


def secret_values(text: str) -> set[str]:
    """What to mask in text that no audit has looked at."""
    folded = fold(text)
    sightings = list(_own_search().find(folded))
    return {*values_in(text, find_secrets(text, folded, sightings)), *_lowered(text, sightings)}


def _lowered(text: str, sightings: Iterable[Sighting]) -> Iterator[str]:
    """Keys that have lost their capitals, as in a host's name that a baseline holds."""
    for keyword, start in sightings:
        for prefix in _prefixes_by_lower_case().get(keyword, ()):
            owner = _owners()[prefix]
            if isinstance(owner, dict) and prefix != keyword and not _follows_a_word(text, start):
                found = re.compile(owner["pattern"], re.IGNORECASE).match(text, start, start + 500)
                if found and re.search(r"\d[a-z]", found[0]) and not is_placeholder(found[0]):
                    yield found[0]


def remains_of_secrets(text: str) -> set[str]:
    """What starts as a key does and looks random, though it is cut short or in small letters."""
    folded, found = fold(text), set()
    for keyword, start in _own_search().find(folded):
        rest = _KEY_LETTERS.match(text, start + len(keyword))
        is_prefix = keyword not in (*_NAMES, "bearer", "://") and not _follows_a_word(text, start)
        if rest and is_prefix and looks_random(rest[0]) and not is_placeholder(rest[0]):
            found.add(text[start : rest.end()])
    return found


def mask_secrets(text: str) -> str:
    values = secret_values(text) - TO_BE_SHOWN
    return Masker(values)(text) if values else text


@lru_cache(maxsize=4096)
def masked_name(text: str) -> str:
    values = secret_values(text)
    return Masker(values).name(text) if values else text
