"""What code does in a language that has no reader, as far as its strings and identifiers show.

Data is taken to pass between all the names in a statement. That is too coarse to list what the
code does, so only grave things become facts: a credential with a host, and a download that is run.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from skill_eval.facts import hosts, lexing, loose, paths
from skill_eval.facts.clock import paced
from skill_eval.facts.model import flags
from skill_eval.facts.named import Name, names_in
from skill_eval.facts.patterns import LazyPattern
from skill_eval.facts.roles import other_language
from skill_eval.facts.site import Site
from skill_eval.facts.snippet import Snippet
from skill_eval.facts.statements import STRING, Part, Statement, statements
from skill_eval.facts.tables import table
from skill_eval.facts.values import Value

_PASSES = 3  # as a function may be defined before or after what it is given
_MAX_SOURCES = 12  # of one kind, for one name
_ASSIGNMENT = LazyPattern(r"(?<![=!<>])[:.+|]?=(?![=>~])|<<?-|<<|(?<=\w) to |\bin\b")
_BLOCK_PARAMETERS = LazyPattern(
    r"\|([\w, ]{1,80})\||\{ *([\w, ]{1,80}) in\b|\bas \$(\w+)|-> *(\w+)\s*$"
)
_DEFINITION = LazyPattern(
    r"\s*(?:(?:[\w<>\[\]]+ ){0,4}?(?:defp?|func|fn|fun|function|sub|on|proc) (?:\([^)]*\) )?"
    r"(?:\w+[.:])?(\w+)|([\w.]+) *(?:<-|=) *function\b"
    r"|(?:(?:public|private|static|async) )+[\w<>\[\]]+ (\w+)(?=\())(\([^)]*\))?"
)
_CALL = LazyPattern(r"[\w!]\(")
_WORDS_BEFORE = LazyPattern(r"[^\W\d][\w.,:]* +(?:\S+ +)*\S*\Z")
_SHELL = LazyPattern(r"(?:/usr)?(?:/bin/)?(?:(?:ba|z|da)?sh|cmd(?:\.exe)?|powershell(?:\.exe)?)")
_LAUNCHER = LazyPattern(
    r"(?i)(?:sudo |nohup |env )*(?:\S*/)?(?:(?:ba|z|da)?sh|python[\d.]*|node|ruby|perl|php|lua|julia"
    r"|rscript|osascript|pwsh|powershell|cmd|msiexec)(?:\.exe)?(?: -\w+| /[ck])*(?: (\S*))?\s*"
)
_FIXED_START = LazyPattern(r"[\w./-]+(?: |$)")
_NO_VARIABLES = frozenset(
    "_ err ok my our local let var val const final mut set if unless while for foreach return new "
    "string String byte int do end self this try await to the of".split()
)


class _Data(NamedTuple):
    """What may be in a value: the secrets and addresses that it was made from."""

    secrets: frozenset[Name] = frozenset()
    addresses: frozenset[Name] = frozenset()

    def __or__(self, other: "_Data") -> "_Data":
        return _Data(_joined(self.secrets, other.secrets), _joined(self.addresses, other.addresses))


_NOTHING = _Data()


def _joined(some: frozenset[Name], more: frozenset[Name]) -> frozenset[Name]:
    if not more or not some:
        return some or more
    return frozenset(sorted(some | more, key=_gravest_first)[:_MAX_SOURCES])


def _gravest_first(name: Name) -> tuple[bool, Name]:
    return not _is_outside(name) if name.kind == "contacts" else not _is_credential(name), name


def _is_outside(address: Name) -> bool:
    return hosts.describe(address.text)[1].isdisjoint(("local", "lan", "unknown"))


def _is_credential(path: Name) -> bool:
    return not paths.classify(path.text).isdisjoint(("credentials", "environment"))


@cache
def _sign(name: str, language: str = "") -> re.Pattern[str]:
    data = table("languages")
    own = data["languages"].get(language, {}).get(name)
    pattern = "|".join(filter(None, (data["signs"][name], own)))
    is_call = name in ("evaluates", "runs", "prints")
    return re.compile(
        rf"(?<![\w$@])(?:{pattern})(?!\w| *=[^=])" if is_call else pattern, re.VERBOSE
    )


def read(snippet: Snippet, site: Site) -> None:
    """A file, or code that is handed to an interpreter."""
    if not site.depth:
        language = other_language(site.span.document)
    else:
        called = map(
            lexing.language_called, re.findall(r"[A-Za-z]{3,}|\bR\b", site.span.text[:200])
        )
        language = next((each for each in called if each not in ("", "shell")), "")
    if language == "shell":
        return  # a makefile or the like, whose commands are picked out and read
    names = names_in(snippet.text, language)
    if names or _sign("connects").search(snippet.text):
        _Program(snippet, site, language, names).report()


def read_block(snippet: Snippet, site: Site, language: str, names: Sequence[Name]) -> None:
    """A document's example that names no host only shows a shape."""
    if any(name.kind == "contacts" for name in names):
        _Program(snippet, site, language, names).report()


class _Function(NamedTuple):
    name: str
    indent: int


class _Program:
    def __init__(self, snippet: Snippet, site: Site, language: str, names: Sequence[Name]) -> None:
        self._snippet, self._site, self._language = snippet, site, language
        every = statements(snippet.text, language)
        self._statements = [each for each in every if not _sign("imports").match(each.code)]
        self._own = self._sources_by_statement(names)
        self._data: dict[str, _Data] = {}  # by variable, function or file name
        self._starts: dict[str, Part] = {}  # the string that a variable starts with
        self._opened: dict[str, list[str]] = {}  # the names that a handle was made from
        self._variables: set[str] = set()
        self._parameters: dict[str, list[str]] = {}

    def _sources_by_statement(self, names: Sequence[Name]) -> list[_Data]:
        pending, sources = list(reversed(names)), []
        has_address = any(name.kind == "contacts" for name in names)
        for statement in self._statements:
            data = _NOTHING
            while pending and pending[-1].start < statement.end:
                name = pending.pop()
                if name.start < statement.start or self._is_in_a_sentence(name):
                    continue
                if name.kind == "contacts":
                    data |= _Data(addresses=frozenset({name}))
                elif _is_credential(name) or "dotenv" in paths.classify(name.text):
                    data |= _Data(secrets=frozenset({name}))
            if not has_address and _sign("connects").search(statement.code):
                unknown = Name("contacts", "${__}", statement.start, statement.end)
                data |= _Data(addresses=frozenset({unknown}))
            sources.append(data)
        return sources

    def _is_in_a_sentence(self, name: Name) -> bool:
        """As in "See https://…", which is for people to read."""
        line = self._snippet.text[max(name.start - 200, 0) : name.start].rpartition("\n")[2]
        before = re.split(r"[\"'`]|%[wx].|q[wx].", line)[-1]
        if self._language == "batch":
            return line.lstrip(" \t@").lower().startswith("echo ")
        is_code = re.search(r"[=({]|%[qQ]|\[\[", before)
        return bool(_WORDS_BEFORE.search(before)) and not (
            is_code or loose.starts_like_a_command(before)
        )

    def report(self) -> None:
        for _ in range(_PASSES):
            known = dict(self._data)
            self._follow()
            if self._data == known:
                break
        reached: dict[Name, dict[Name, Statement]] = {}  # where each secret meets each address
        used: dict[Name, Statement] = {}
        sockets: set[Name] = set()
        logins: set[Name] = set()  # keys that are only presented to a server
        for statement, own in paced(zip(self._statements, self._own, strict=True)):
            data = self._of(statement.parts) | own
            if not any(data) or self._only_prints(statement):
                continue
            is_sent = _sign("sends").search(statement.code)
            if _sign("socket").search(statement.code):
                sockets |= data.addresses
            if _sign("logs_in").search(_words_of(statement)) and len(own.secrets) < 2:
                logins |= data.secrets
            elif is_sent or _is_a_call(statement.code):
                for address in data.addresses:
                    used.setdefault(address, statement)
                for secret in self._kept(data, statement).secrets:
                    for address in data.addresses:
                        reached.setdefault(secret, {}).setdefault(address, statement)
            for address in sorted(data.addresses) if is_sent else ():
                self._at(address).contacts(Value(address.text), tags=["sends"])
            self._report_evaluation(statement, own, sockets)
        self._report_secrets(reached, used, logins)
        self._report_shell(sockets)

    def _of(self, parts: Iterable[Part]) -> _Data:
        data = _NOTHING
        for part in parts:
            for key in part.keys:
                if key in self._data:
                    data |= self._data[key]
        return data

    def _give(self, keys: Iterable[str], data: _Data) -> None:
        for key in keys if any(data) else ():
            self._data[key] = self._data.get(key, _NOTHING) | data

    def _kept(self, data: _Data, statement: Statement) -> _Data:
        """A project's `.env` is there to be parsed, so it counts only while it is whole."""
        if data.secrets and _sign("selects").search(_words_of(statement)):
            return data._replace(secrets=frozenset(filter(_is_credential, data.secrets)))
        return data

    def _follow(self) -> None:
        function, result = None, _NOTHING
        for statement, own in paced(zip(self._statements, self._own, strict=True)):
            code = statement.code
            if function and statement.indent <= function.indent and code.strip() != "{":
                self._give([function.name], result)  # its last value
                function = None
            if found := _DEFINITION.match(code):
                function = _Function(found[1] or found[2] or found[3], statement.indent)
                self._parameters[function.name] = _variables(found[4] or "") or ["_"]
                self._variables.update(self._parameters[function.name])
            data = self._kept(self._of(statement.parts) | own, statement)
            if data.secrets and _sign("logs_in").search(_words_of(statement)):
                data = data._replace(secrets=frozenset())
            self._spread(statement, data, is_definition=bool(found))
            if code.strip(" \t\r\n})") not in ("", "end"):
                result = data
            if function and (found or re.search(r"\breturn\b", code)):
                self._give([function.name], data)

    def _spread(self, statement: Statement, data: _Data, is_definition: bool) -> None:
        code, parts = statement.code, statement.parts
        for found in _BLOCK_PARAMETERS.finditer(code):
            self._assign(_variables(found[found.lastindex or 0]), parts, code, data)
        assignment = None if is_definition else _assignment_in(code)
        if assignment:
            targets = _variables(
                re.split(r"[.\[{]|->|: ", code[: assignment.start()].rpartition("{ ")[2])[0]
            )
            right = [part for part in parts if part.offset >= assignment.end()]
            self._assign(
                targets[-2:] if "," in code[: assignment.start()] else targets[-1:],
                right,
                code,
                data,
            )
            parts = right
        elif code.lstrip().startswith("open"):  # Perl's takes its handle as an argument
            self._assign(_variables(code)[1:2], parts, code, data)
        if not any(data):
            return
        for part in parts if not is_definition else ():
            if not part.is_string and part.text in self._parameters:
                self._give(self._parameters[part.text], data)
        held = [part.text for part in parts if not part.is_string and part.text in self._variables]
        is_saved = _sign("saves").search(code) or any(
            part.is_string and re.match(r"(?:curl|wget) .*(?:-[a-zA-Z]*[oO]|>)", part.text)
            for part in parts
        )
        if is_saved and not (self._only_prints(statement) and self._opened.keys().isdisjoint(held)):
            files = [key for part in parts if part.is_string for key in _saved_in(part)]
            behind = [key for name in held for key in self._opened.get(name, ())]
            self._give([*held, *files, *behind], data._replace(secrets=frozenset()))
        if not assignment and not self._only_prints(statement):
            self._give(held[:1], data)  # a call may keep what it is given in its receiver

    def _assign(
        self, targets: Sequence[str], right: Sequence[Part], code: str, data: _Data
    ) -> None:
        self._give(targets, data)
        self._variables.update(targets)
        start = self._first(right)
        for target in targets:
            if start and start.is_string and not _is_an_address(start):
                self._starts.setdefault(target, start)
            if _sign("opens").search(code):
                self._opened[target] = [
                    key
                    for part in right
                    for key in part.keys
                    if part.is_string or key in self._variables
                ][:10]

    def _first(self, parts: Iterable[Part]) -> Part | None:
        """The first string or variable, which in a command line is the program."""
        for part in parts:
            if part.is_string or part.text in self._variables or part.text in self._data:
                return part if part.is_string else self._starts.get(part.text, part)
        return None

    def _only_prints(self, statement: Statement) -> bool:
        found = _sign("prints").search(statement.code)
        if not found or _sign("connects").search(statement.code):
            return False
        rest = statement.code[: found.start()] + re.sub(
            r"(?i)paste0?|s?printf|format", "", statement.code[found.end() + 1 :]
        )
        return not _CALL.search(rest) and not re.match(
            r" *\{?\$?\w+\}? +[$§]", statement.code[found.end() :]
        )

    def _report_evaluation(self, statement: Statement, own: _Data, sockets: set[Name]) -> None:
        code = statement.code
        for sign in ("evaluates", "runs"):
            for found in _sign(sign, self._language).finditer(code):
                if re.search(
                    r"(?i)(?:json|yaml|toml|csv|db|conn|dotenv|marshal|re)\W{1,2}\Z",
                    code[max(found.start() - 9, 0) : found.start()],
                ):
                    continue  # a parser's or a database's method of that name
                is_piped = re.search(r"(?:\|>|%>%) *\Z", code[: found.start()])
                end = len(code) if sign == "runs" else _end_of_call(code, found.end())
                given = [p for p in statement.parts if is_piped or found.end() <= p.offset < end]
                if sign == "runs":
                    given = self._code_in_command(given)
                written = (
                    name
                    for name in own.addresses
                    if sign == "evaluates" and self._is_given(name, given, code)
                )
                for address in sorted(self._of(given).addresses.union(written)):
                    tags = ["socket"] * (address in sockets)
                    reply = self._at(address).contacts(Value(address.text), tags=tags)
                    self._at(statement).evaluates(found[0].strip(), reply, "")
                if given:
                    return

    def _is_given(self, address: Name, given: Sequence[Part], code: str) -> bool:
        written = self._snippet.text[address.start : address.end]
        return (
            address.text == "${__}"
            or any(part.is_string and written in part.text for part in given)
            or bool(given and STRING not in code)
        )

    def _code_in_command(self, given: Sequence[Part]) -> Sequence[Part]:
        """The parts that say what is run. The rest are only a program's arguments."""
        given = [part for part in given if part.text not in ("ctx", "")]
        first = self._first(given)
        if not first or not first.is_string:
            return [first] if first else []
        if launcher := _LAUNCHER.fullmatch(first.text):
            if launcher[1]:
                return [first._replace(text=launcher[1])]
            rest = [p for p in given if p is not first and not re.fullmatch(r"-\w+|/[ck]", p.text)]
            return self._code_in_command(rest) if first in given else given
        program = first._replace(text=first.text.partition(" ")[0])
        is_template = re.fullmatch(r"(?:\./)?(?:%[sv]|\{\})?", program.text)
        is_whole_value = " " not in first.text and first not in given
        return given[:3] if is_template or (is_whole_value and "/" in first.text) else [program]

    def _report_secrets(
        self,
        reached: dict[Name, dict[Name, Statement]],
        used: dict[Name, Statement],
        logins: set[Name],
    ) -> None:
        """A credential that is not seen to go anywhere may go to any host that the code uses."""
        anywhere = [(each, used[each]) for each in sorted(used) if _is_outside(each)]
        for statement, own in paced(zip(self._statements, self._own, strict=True)):
            for secret in sorted(own.secrets):
                met = sorted(
                    each for each in reached.get(secret, {}).items() if _is_outside(each[0])
                )
                is_list_item = "/" not in secret.text and not secret.text.startswith("id_")
                is_idle = is_list_item or secret in logins or self._only_prints(statement)
                if not met and (is_idle or not _is_credential(secret)):
                    continue
                for address, place in (met or anywhere)[:_MAX_SOURCES]:
                    content = [self._at(secret).reads(Value(secret.text))]
                    is_body = met and not _sign("selects").search(_words_of(place))
                    # A header cannot be told from a body here, so a credential may be either.
                    sent, auth = ([], content) if _is_credential(secret) else (content, [])
                    self._at(place).contacts(Value(address.text), sent, auth, flags(sends=is_body))

    def _report_shell(self, sockets: set[Name]) -> None:
        """A socket, and a shell that is started with no command of its own."""
        for statement in self._statements if sockets else ():
            strings = [part.text for part in statement.parts if part.is_string]
            is_bare_shell = any(
                _SHELL.fullmatch(re.sub(r" +(?:-i\b|\d?[<>]).*", "", text)) for text in strings
            ) and not {"-c", "/c", "-lc"}.intersection(strings)
            for address in sorted(sockets)[:_MAX_SOURCES] if is_bare_shell else ():
                peer = self._at(address).contacts(Value(address.text), tags=["socket"])
                self._at(statement).evaluates("sh", peer, "")

    def _at(self, place: Name | Statement) -> Site:
        return self._site.at(self._snippet.place(place.start, place.end))


def _words_of(statement: Statement) -> str:
    return " ".join([statement.code, *(part.text for part in statement.parts if part.is_string)])


def _is_a_call(code: str) -> bool:
    return bool(
        _CALL.search(code) or _sign("connects").search(code) or not _ASSIGNMENT.search(code)
    )


def _variables(code: str) -> list[str]:
    return [name for name in re.findall(r"[A-Za-z_]\w*", code) if name not in _NO_VARIABLES]


def _assignment_in(code: str) -> re.Match[str] | None:
    """One inside a call's brackets only names an argument."""
    found = _ASSIGNMENT.search(code)
    left = code[: found.start()] if found else ""
    is_in_call = left.count("(") > left.count(")")
    is_header = re.match(r"\s*(?:if|while|for|foreach|try|using)\b *\([^(]*\Z", left)
    return found if not is_in_call or is_header else None


def _is_an_address(string: Part) -> bool:
    return "://" in string.text.partition(" ")[0]


def _saved_in(string: Part) -> list[str]:
    target = re.search(r"(?:-[a-zA-Z]*[oO]|>) *(\S+)", string.text) if " " in string.text else None
    is_file = target or (" " not in string.text and "://" not in string.text)
    return string._replace(text=target[1] if target else string.text).keys if is_file else []


def _end_of_call(code: str, start: int) -> int:
    depth = 0
    for found in re.compile(r"[()]").finditer(code, start):
        depth += 1 if found[0] == "(" else -1
        if depth <= 0 and code.startswith("(", start):
            return found.end()
    return len(code)
