"""Cut code that has no reader into statements, each with its strings and its identifiers."""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

from skill_eval.base.clock import paced
from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.code import lexing
from skill_eval.facts.tables import table, words

STRING = "§"

_MAX_STATEMENT = 2000
_BREAK = LazyPattern(r"[\n;(){}\[\]]")
_GOES_ON = LazyPattern(r"(?:[,+=&\\^¬]|\.\.?|\|>|%>%|<-)[ \t\r]*\Z")
_CHAINED = LazyPattern(r"\s{0,200}(?:\.\w|->|\|>)")
_OPENS_DATA = LazyPattern(r"[=(,:\[>] ?\Z")
_PART = LazyPattern(rf"{STRING}\x00*|[A-Za-z_]\w*")
_MEMBER_OF = LazyPattern(r"[\w)\]](?:[.$]|::|->)\Z")
_OWN_MEMBER = LazyPattern(r"\b(?:self|this)(?:\.|->)")
_BARE_WORD = LazyPattern(r"(?<![^\s=@])(?:[^\s=@§\x00]*[/\\%][^\s§\x00]*|[\w-]+\.\w+(?!\S))")
_SPLICED = LazyPattern(r"(?:[#$]\{|\\\(|[${%@])[$@(]?([A-Za-z_]\w*)")
_ASSIGNMENT = LazyPattern(r"(?<![=!<>])[:.+|]?=(?![=>~])|<<?-|<<|(?<=\w) to |\bin\b")
_DEFINITION = LazyPattern(
    r"\s*(?:(?:[\w<>\[\]]+ ){0,4}?(?:defp?|func|fn|fun|function|sub|on|proc) (?:\([^)]*\) )?"
    r"(?:\w+[.:])?(\w+)|([\w.]+) *(?:<-|=) *function\b"
    r"|(?:(?:public|private|static|async) )+[\w<>\[\]]+ (\w+)(?=\())(?:<[^>]*>)?(\([^)]*\))?"
)
_CALL = LazyPattern(r"[\w!]\(")
_FORMATTING = LazyPattern(r"(?i)paste0?|s?printf|format|errorf")
_TO_A_HANDLE = LazyPattern(rf" *\{{?\$?\w+\}}? +[${STRING}]")  # Perl's `print $file $text`


@cache
def sign(name: str, language: str = "") -> re.Pattern[str]:
    """The words that show what a statement does, with those of one language."""
    data = table("languages")
    pattern = data["languages"].get(language, {}).get(name) or data["signs"][name]
    if name in ("evaluates", "runs", "prints"):  # these are calls, with or without brackets
        pattern = rf"(?<![\w$@])(?:{pattern})(?=\s*[(!{STRING}$@]|\s+(?:\w|<[\w<$])|\s*$)"
    return re.compile(pattern, re.VERBOSE)


def variables_in(code: str) -> list[str]:
    keywords = words("languages", "keywords")
    return [name for name in re.findall(r"[A-Za-z_]\w*", code) if name not in keywords]


class Part(NamedTuple):
    text: str  # an identifier, or what a string holds
    is_string: bool
    offset: int  # in the statement's `code`
    is_command: bool = False  # a string in backticks
    is_member: bool = False  # of an object or a module, and so not the variable of that name

    @property
    def keys(self) -> list[str]:
        """The names that it refers to. A string may be a file's name, and hold variables."""
        if not self.is_string:
            return [self.text]
        file_name = re.split(r"[/\\ ]", self.text)[-1]
        return [*_SPLICED.findall(self.text), *[STRING + file_name] * (len(file_name) > 2)]


class Statement:
    def __init__(self, code: str, parts: list[Part], start: int, end: int, indent: int) -> None:
        """`code` has no comments, and one sign for each string."""
        self.start, self.end, self.indent = start, end, indent
        found = _DEFINITION.match(code)
        self.defines = (found[1] or found[2] or found[3]) if found else ""  # a function
        # Perl's parameters are all in `@_`.
        self.parameters = (variables_in(found[4] or "") or ["_", "shift"]) if found else []
        head = found.end() if found else 0
        self.code = " " * head + code[head:]
        self.parts = [part for part in parts if part.offset >= head]

    def has(self, name: str) -> bool:
        return sign(name).search(self.code) is not None

    @cached_property
    def _words(self) -> str:
        return " ".join([self.code, *(part.text for part in self.parts if part.is_string)])

    @cached_property
    def selects(self) -> bool:
        return sign("selects").search(self._words) is not None

    @cached_property
    def logs_in(self) -> bool:
        return sign("logs_in").search(self._words) is not None

    @cached_property
    def calls(self) -> bool:
        """Whether it does more than give a name to a value."""
        is_call = _CALL.search(self.code) or self.has("connects") or self.has("sends")
        return bool(is_call or not self.assignment[0] or any(p.is_command for p in self.parts))

    @cached_property
    def only_prints(self) -> bool:
        found = sign("prints").search(self.code)
        if not found or self.has("connects") or _TO_A_HANDLE.match(self.code, found.end()):
            return False
        rest = f"{self.code[: found.start()]} {self.code[found.end() + 1 :]}"
        return not _CALL.search(_FORMATTING.sub(" ", rest)) and not any(
            p.is_command for p in self.parts
        )

    @cached_property
    def assignment(self) -> tuple[list[str], list[Part]]:
        """The variables that it sets, if any, and the parts from which it sets them."""
        if self.code.lstrip().startswith("open") and " do " not in self.code:
            return variables_in(self.code)[1:2], self.parts  # Perl's takes its handle first
        found = _ASSIGNMENT.search(self.code)
        left = self.code[: found.start()].replace("[]", " ") if found else ""
        is_header = re.match(r"\s*(?:if|while|for|foreach|try|using)\b *\([^(]*\Z", left)
        if not found or (left.count("(") > left.count(")") and not is_header):
            return [], self.parts  # inside a call's brackets, it only names an argument
        names = variables_in(re.split(r"[.\[{]|->|: ", left.rpartition("{ ")[2])[0])
        right = [part for part in self.parts if part.offset >= found.end()]
        return names[-1 - left.count(",") :], right

    def arguments(self, call: re.Match[str]) -> list[Part]:
        """What a call in `code` is given. For most evaluators, only the first is the code."""
        end, depth = len(self.code), 0
        if self.code.startswith("(", call.end()):
            for found in re.compile(r"[(),]").finditer(self.code, call.end()):
                depth += {"(": 1, ")": -1, ",": 0}[found[0]]
                if not depth or (depth == 1 and found[0] == "," and call[0] in ("eval", "source")):
                    end = found.start()
                    break
        return [part for part in self.parts if call.end() <= part.offset < end]


def statements(text: str, language: str) -> Iterator[Statement]:
    masked, strings = _masked(text, language)
    for start, end in _extents(masked):
        piece = masked[start:end]
        if not piece.strip():
            continue
        parts, dropped = [], 0
        for found in _PART.finditer(piece):
            word, is_command = strings.get(start + found.start(), (found[0], False))
            is_member = bool(_MEMBER_OF.search(piece, max(found.start() - 3, 0), found.start()))
            parts.append(
                Part(word, found[0][0] == STRING, found.start() - dropped, is_command, is_member)
            )
            dropped += found[0].count("\0")
        blank = len(piece) - len(piece.lstrip())
        starts_line = start == 0 or masked[start - 1] == "\n"
        indent = blank if starts_line else _MAX_STATEMENT
        yield Statement(
            piece.replace("\0", ""), parts, start + blank, start + len(piece.rstrip()), indent
        )


def _masked(text: str, language: str) -> tuple[str, dict[int, tuple[str, bool]]]:
    """The text with comments and strings blanked out in place, and the strings by offset."""
    text = text.replace(STRING, "_").replace("\0", " ")
    pieces: list[str] = []
    strings, done = {}, 0
    for start, end, is_comment in lexing.tokens(text, language):
        pieces += text[done:start], " " * (end - start) if is_comment else _blank(end - start)
        if not is_comment:
            literal = text[start:end]
            strings[start] = lexing.content(literal), lexing.is_command(literal, language)
        done = end
    masked = _OWN_MEMBER.sub(lambda own: "@" * len(own[0]), "".join([*pieces, text[done:]]))
    if language == "r":  # where a dot is one more letter
        masked = masked.replace(".", "_")

    def as_string(found: re.Match[str]) -> str:
        strings[found.start()] = found[0], False
        return _blank(len(found[0]))

    return _BARE_WORD.sub(as_string, masked) if lexing.has_bare_words(language) else masked, strings


def _blank(length: int) -> str:
    return STRING.ljust(length, "\0")


def _extents(masked: str) -> Iterator[tuple[int, int]]:
    """A statement ends with its line, unless a bracket, an operator or a chain carries it on."""
    start, is_in_data = 0, [False]
    for found in paced(_BREAK.finditer(masked)):
        at, sign = found.start(), found[0]
        if sign in "([{":
            is_in_data.append(sign != "{" or bool(_OPENS_DATA.search(masked, max(at - 2, 0), at)))
        elif sign in ")]}":
            del is_in_data[max(len(is_in_data) - 1, 1) :]
        else:
            goes_on = is_in_data[-1] or (
                sign == "\n"
                and (_GOES_ON.search(masked, max(at - 8, start), at) or _CHAINED.match(masked, at))
            )
            if at - start > _MAX_STATEMENT:
                goes_on, is_in_data = False, [False]
            if not goes_on:
                yield start, at
                start = at + 1
    yield start, len(masked)
