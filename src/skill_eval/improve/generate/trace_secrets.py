"""Mask what stands where a secret would, whatever it looks like.

An audit must not cry wolf, so it wants a value that looks random. A trace holds real passwords,
and loses little if a harmless word is masked too.
"""

from collections.abc import Sequence

import regex

from skill_eval.facts.scan.secrets import Masker

_STARS = "*" * 8
_SHORTEST_REPEATED = 6
_QUOTE = r"""\\*["']"""  # text may be JSON, even JSON within JSON
_END_OF_LINE = r"\n|\\+[nr]"
_VALUE = (
    rf"(?:(?P<quote>{_QUOTE})(?P<value>[^\n]{{0,500}}?)(?<!\\)(?P=quote)"
    rf"""|(?:{_QUOTE})?(?P<value>(?:[^\s"'`\\]|\\(?![nrt"\\]))+))"""
)
_NAME = (
    r"(?:pass(?:word|wd|phrase)|secret(?:[-_]?key(?:_base)?)?|token|credentials?|session[-_]?id"
    r"|(?:api|access|private|auth|account)[-_]?key|(?<=[-_])(?:key|pass|pwd|pw|auth)|\bauth)"
)
_SAME_COMMAND = rf"\b(?:(?!{_END_OF_LINE})[^|;&]){{0,300}}?[ \t]"
_PLACES = (
    rf"{_NAME}(?:{_QUOTE})?[ \t]*(?:=>|[:=])[ \t]*(?![{{\[]){_VALUE}",
    rf"--[\w-]{{0,30}}?{_NAME}[ \t]+(?!-){_VALUE}",
    rf"(?:pass(?:word|phrase) is:?|identified by|login \S+ password|password(?= ')) {_VALUE}",
    rf"authorization(?:{_QUOTE})?[ \t]*[:=][ \t]*(?:{_QUOTE})?(?:[a-z-]+ +)?{_VALUE}",
    rf"""(?:cookie(?:{_QUOTE})?:|--cookie)[ \t]*(?:{_QUOTE})?(?P<value>[^\n"'\\]+)""",
    rf"""(?<!\S)(?:-u[ \t]*|--(?:proxy-)?user[ =])(?:{_QUOTE})?[^\s:"']*:(?!//){_VALUE}""",
    rf"(?:mysql|mariadb)\w*{_SAME_COMMAND}(?-i:-p){_VALUE}",
    rf"(?:sshpass|login|mongo\w*){_SAME_COMMAND}(?-i:-p)[ \t]*{_VALUE}",
    rf"redis-cli{_SAME_COMMAND}-a[ \t]+{_VALUE}",
    r"://[^\s:/@]{0,100}:(?P<value>[^\s/]{1,200})@",
)
_PATTERNS = [regex.compile(place, regex.IGNORECASE) for place in _PLACES]
# Where a secret comes from is worth learning, and is no secret.
_REFERENCE = regex.compile(r"\$[({]|\$[A-Z_]+\b|<[\w -]+>|(?:true|false|null|None)\b")


def without_secrets(texts: Sequence[str]) -> list[str]:
    """A value that is found in one place goes from all, unless it could be an ordinary word."""
    found: set[str] = set()

    def starred(match: regex.Match[str]) -> str:
        value, (start, end) = match["value"], match.span("value")
        if not value or _REFERENCE.match(value):
            return match[0]
        found.add(value.rstrip(".,;)"))
        return match.string[match.start() : start] + _STARS + match.string[end : match.end()]

    for pattern in _PATTERNS:
        texts = [pattern.sub(starred, text) for text in texts]
    mask = Masker(v for v in found if len(v) >= _SHORTEST_REPEATED and not v.isalpha())
    return list(map(mask, texts))
