"""Regular expressions from test files: checked when they are read, and run against a clock."""

import regex

from skill_eval.agents.bounded_regex import compiled
from skill_eval.agents.protocol import AgentError
from skill_eval.base.errors import SkillEvalError

_SECONDS = 2

_JAVASCRIPT_TOKEN = regex.compile(r"\\u\{\w+\}|\\k<\w+>|\\.|\[(?:\\.|[^\]\\])*\]|\$", regex.DOTALL)
_WORD = "A-Za-z0-9_"
# What JavaScript means by these, where Python would mean something else.
_IN_A_CLASS = {r"\w": _WORD, r"\d": "0-9", "[": r"\["}
_ALONE = {
    **{token: f"(?a:{token})" for token in (r"\w", r"\W", r"\d", r"\D", r"\b", r"\B")},
    "[^]": "(?s:.)",
    "[]": "(?!)",
}


def checked(pattern: str, flags: str = "") -> str:
    """A Python pattern with its flags inline. Raise SkillEvalError if it is not valid."""
    whole = f"(?{flags}){pattern}" if flags else pattern
    try:
        compiled(whole)
    except ValueError as error:
        raise SkillEvalError(f"/{pattern}/ is not a valid regex: {error}.") from None
    return whole


def from_javascript(pattern: str, flags: str = "") -> str:
    """The Python pattern that means the same."""
    if unknown := set(flags) - set("dgimsuvy"):
        raise SkillEvalError(f"`{min(unknown)}` is not a regex flag. Use any of i, m and s.")

    def translate(found: regex.Match[str]) -> str:
        token = found[0]
        if token == "$":
            return token if "m" in flags else r"\Z"
        if token.startswith(r"\k<"):
            return f"(?P={token[3:-1]})"
        if token.startswith("[") and token not in _ALONE:
            inside = regex.sub(
                r"\\u\{\w+\}|\\.|\[", lambda t: _IN_A_CLASS.get(t[0], _escape(t[0])), token[1:]
            )
            return f"[{inside}"
        return _ALONE.get(token, _escape(token))

    translated = _JAVASCRIPT_TOKEN.sub(translate, pattern)
    translated = rf"\G(?:{translated})" if "y" in flags else translated
    return checked(translated, "".join(flag for flag in "ims" if flag in flags))


def _escape(token: str) -> str:
    return rf"\U{token[3:-1]:0>8}" if token.startswith(r"\u{") else token


def find(pattern: str, text: str, most: int = 1) -> list[regex.Match[str]]:
    """The first matches, up to `most` of them."""
    try:
        found = regex.finditer(pattern, text, timeout=_SECONDS)
        return [match for _, match in zip(range(most), found, strict=False)]
    except (TimeoutError, MemoryError):
        message = f"/{pattern}/ did not finish in {_SECONDS} seconds. Simplify its repeats."
        raise AgentError("check", message) from None
