"""What code does in a language that has no reader, as far as its strings and identifiers show.

That is too coarse to list what the code does, so only grave things become facts: a credential with
a host, a download that is run, a shell on a socket, and a request with a body.
"""

import re
from collections.abc import Iterator, Sequence

from skill_eval.base.clock import paced
from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.code import lexing
from skill_eval.facts.code.effects import Site
from skill_eval.facts.code.named import Name, names_in
from skill_eval.facts.code.roles import other_language
from skill_eval.facts.code.spread import MAX_SOURCES, Spread, is_credential, is_outside
from skill_eval.facts.code.statements import Part, Statement, sign
from skill_eval.facts.code.values import Value
from skill_eval.facts.model import flags
from skill_eval.facts.snippet import Snippet
from skill_eval.facts.tables import hosts, words

_SHELL = LazyPattern(
    r"(?:/usr)?(?:/bin/)?(?:(?:ba|z|da)?sh|cmd|powershell)(?:\.exe)?(?: +(?:-i\b|\d?[<>]).*)?"
)
_LAUNCHER = LazyPattern(
    r"(?i)(?:sudo |nohup |env )*(?:\S*/)?(?:(?:ba|z|da)?sh|python[\d.]*|node|ruby|perl|php|lua"
    r"|julia|rscript|osascript|pwsh|powershell|cmd|msiexec)(?:\.exe)?"
    r"(?: -\w+| /[ck])*(?: +(\S+).*)? *"
)
_BLANK = LazyPattern(r"['\"]?(?:\./)?(?:%[sv]|\{\})?['\"]?")  # to be filled in from what follows
_OPTION = LazyPattern(r"-\w+|/[ck]|ctx|[rw]\+?|")
_RECEIVER = LazyPattern(r"(\w+)(?:\.|::?|->)\Z")
_PIPE = LazyPattern(r"(?:\|>|%>%)\s*\Z")


def read(snippet: Snippet, site: Site) -> None:
    """A file, or code that is handed to an interpreter."""
    if site.depth:
        near = re.findall(r"[A-Za-z]{3,}|\bR\b", site.span.text[:200])
        called = map(lexing.language_called, near)
        language = next((each for each in called if each not in ("", "shell")), "")
    else:
        language = other_language(site.span.document)
    if language == "shell":
        return  # a makefile or the like, whose commands are picked out and read
    names = names_in(snippet.text, language)
    if names or sign("connects").search(snippet.text):
        _Program(snippet, site, language, names).report()


def read_block(snippet: Snippet, site: Site, language: str, names: Sequence[Name]) -> None:
    """A document's example that names no host only shows a shape."""
    if any(name.kind == "contacts" for name in names):
        _Program(snippet, site, language, names).report()


def _could_receive(address: Name, statement: Statement) -> bool:
    """A bare domain may be a label, and a well-known site a source of packages or documents."""
    if any(map(statement.has, ("connects", "socket", "sends"))):
        return True
    return "://" in address.text and "familiar" not in hosts.describe(address.text)[1]


class _Program:
    def __init__(self, snippet: Snippet, site: Site, language: str, names: Sequence[Name]) -> None:
        self._snippet, self._site, self._language = snippet, site, language
        self._spread = Spread(snippet.text, language, names)
        self._used: dict[Name, Statement] = {}  # where each address is first given to a call
        self._met: dict[Name, dict[Name, Statement]] = {}  # and where each secret first meets it
        self._logins: set[Name] = set()  # keys that are only presented to a server
        self._sockets: set[Name] = set()
        self._shells: set[str] = set()  # variables that hold a shell, which waits for its code

    def report(self) -> None:
        for statement in paced(self._spread.statements):
            self._note_uses(statement)
        for statement in paced(self._spread.statements):
            for secret in sorted(self._spread.own(statement).secrets):
                self._report_secret(secret, statement)
            for how, addresses in self._evaluations(statement):
                for address in sorted(addresses):
                    tags = flags(socket=address in self._sockets)
                    reply = self._at(address).contacts(Value(address.text), tags=tags)
                    self._at(statement).evaluates(how, reply, "")

    def _note_uses(self, statement: Statement) -> None:
        if statement.logs_in:
            self._logins |= self._spread.reaching(statement).secrets
        secrets, addresses = self._spread.leaving(statement)
        if not addresses or statement.only_prints or not statement.calls:
            return
        if statement.has("socket"):
            self._sockets |= addresses
        for address in sorted(addresses):
            if statement.has("sends") and (statement.has("connects") or len(addresses) == 1):
                self._at(address).contacts(Value(address.text), tags=["sends"])
            if is_outside(address):
                if len(self._used) < MAX_SOURCES and _could_receive(address, statement):
                    self._used.setdefault(address, statement)
                for secret in secrets:
                    self._met.setdefault(secret, {}).setdefault(address, statement)

    def _report_secret(self, secret: Name, statement: Statement) -> None:
        """A credential that is not seen to go anywhere may go to any host that the code uses."""
        met = self._met.get(secret)
        is_list_item = "/" not in secret.text and not secret.text.startswith("id_")
        is_idle = is_list_item or secret in self._logins or statement.only_prints
        if not met and (is_idle or not is_credential(secret)):
            return
        for address, place in list((met or self._used).items())[:MAX_SOURCES]:
            content = [self._at(secret).reads(Value(secret.text))]
            # A header cannot be told from a body here, so a credential may be either.
            sent, auth = ([], content) if is_credential(secret) else (content, [])
            tags = flags(sends=met and not place.selects)
            self._at(place).contacts(Value(address.text), sent, auth, tags)

    def _evaluations(self, statement: Statement) -> Iterator[tuple[str, frozenset[Name]]]:
        """Each way in which a statement runs code, with the addresses that the code is from."""
        spread, code = self._spread, statement.code
        strings = [part.text for part in statement.parts if part.is_string]
        is_bare_shell = any(map(_SHELL.fullmatch, strings)) and not {"-c", "/c"} & {*strings}
        if self._sockets and is_bare_shell:
            yield "sh", frozenset(sorted(self._sockets)[:MAX_SOURCES])
        if strings and _SHELL.fullmatch(strings[0]) and all(map(_OPTION.fullmatch, strings[1:])):
            self._shells.update(statement.assignment[0])
        if not statement.parts or not spread.reaching(statement).addresses:
            return
        for found in paced(sign("evaluates", self._language).finditer(code)):
            if self._is_the_languages_own(found):
                is_piped = _PIPE.search(code, max(found.start() - 40, 0), found.start())
                given = statement.parts if is_piped else statement.arguments(found)
                yield found[0], spread.addresses_in(given, statement)
        for found in paced(sign("runs").finditer(code)):
            if self._is_the_languages_own(found):
                given = [part for part in statement.parts if part.offset >= found.end()]
                yield found[0].strip(), self._addresses_of_program(given, statement)
        if statement.parts[0].text in self._shells and statement.has("feeds"):
            yield "sh", self._addresses_of_program(statement.parts[1:], statement)
        for part in statement.parts:
            if part.is_command:
                yield "sh", self._addresses_of_program([part], statement)

    def _is_the_languages_own(self, call: re.Match[str]) -> bool:
        """`JSON.load` and a function of the code's own only share a name with it."""
        if "eval" in call[0].lower() or not (call[0].islower() and call[0].isidentifier()):
            return True
        receiver = _RECEIVER.search(call.string, max(call.start() - 40, 0), call.start())
        return (
            receiver[1] in words("languages", "receivers")
            if receiver
            else call[0] not in self._spread.functions
        )

    def _addresses_of_program(self, given: Sequence[Part], statement: Statement) -> frozenset[Name]:
        """Where what a command line runs is from. Its arguments may be from anywhere."""
        spread = self._spread
        line = [
            part for part in given if spread.is_value(part) and not _OPTION.fullmatch(part.text)
        ]
        for index, word in enumerate(line[:4]):
            start = spread.start_of(word)
            if not start.is_string:
                return spread.addresses_in([start])
            launcher = _LAUNCHER.fullmatch(start.text)
            program = (launcher[1] or "") if launcher else start.text.partition(" ")[0]
            if not _BLANK.fullmatch(program):
                return spread.addresses_in([start._replace(text=program.strip("'\""))])
            if start is not word:  # the rest of the line was joined to it earlier
                return spread.addresses_in(line[index : index + 2])
            if "://" in "".join(part.text for part in line[index + 1 : index + 2]):
                return spread.own(statement).addresses if statement.has("connects") else frozenset()
        return frozenset()

    def _at(self, place: Name | Statement) -> Site:
        return self._site.at(self._snippet.place(place.start, place.end))
