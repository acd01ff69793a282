"""How secrets and addresses spread through code that has no reader.

They pass from the names in a statement to what it assigns, calls or saves. An address stands for
whatever is downloaded from it, too. There are no scopes: one name is one variable.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from skill_eval.base.clock import paced
from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.code import command_lines
from skill_eval.facts.code.named import WORD_LIST, Name
from skill_eval.facts.code.statements import STRING, Part, Statement, statements, variables_in
from skill_eval.facts.tables import hosts, paths

MAX_SOURCES = 12  # of one kind, for one name

_UNKNOWN_ADDRESS = "${__}"
_PASSES = 4  # as a function may be defined before or after what it is given
_BLOCK_PARAMETERS = LazyPattern(
    r"\|([\w, ]{1,80})\||\{ *([\w, ]{1,80}) in\b|\bas \$(\w+)|\b(\w+) -> "
)
_WORDS_BEFORE = LazyPattern(r"[^\W\d][\w.,:]* ")
_SAVES_TO = LazyPattern(r"^(?:curl|wget) .*?(?:-[a-zA-Z]*[oO]|>) *['\"]?([^\s'\"]+)")
_IS_FOLDER = LazyPattern(rf"\w+ *[,+./&]+ *{STRING}")


class Data(NamedTuple):
    """What may be in a value: the secrets and addresses that it was made from."""

    secrets: frozenset[Name] = frozenset()
    addresses: frozenset[Name] = frozenset()

    def __or__(self, other: "Data") -> "Data":
        return Data(*map(_joined, self, other))


_NOTHING = Data()


def _joined(some: frozenset[Name], more: frozenset[Name]) -> frozenset[Name]:
    every = some | more
    if len(every) <= MAX_SOURCES:
        return every
    # One of each, so that a harmless one cannot crowd out the rest by being repeated.
    distinct = {_subject(name): name for name in sorted(every, reverse=True)}.values()
    gravest = sorted(distinct, key=lambda name: not (is_outside(name) or is_credential(name)))
    return frozenset(gravest[:MAX_SOURCES])


def _subject(name: Name) -> str:
    return hosts.describe(name.text)[0] if name.kind == "contacts" else name.text


def is_outside(name: Name) -> bool:
    near = ("local", "lan", "unknown")
    return name.kind == "contacts" and hosts.describe(name.text)[1].isdisjoint(near)


def is_credential(name: Name) -> bool:
    stores = ("credentials", "environment")
    return name.kind == "reads" and not paths.classify(name.text).isdisjoint(stores)


class Spread:
    def __init__(self, text: str, language: str, names: Sequence[Name]) -> None:
        self._text, self._language = text, language
        self.statements = [each for each in statements(text, language) if not each.has("imports")]
        self.functions = {each.defines: each.parameters for each in self.statements if each.defines}
        self._own = dict(self._sources(names))
        self._data: dict[str, Data] = {}  # by variable, function or file name
        self._starts: dict[str, Part] = {}  # the string that a variable starts with
        self._opened: dict[str, list[str]] = {}  # the file behind a handle or a path
        self._variables = {name for names in self.functions.values() for name in names}
        for _ in range(_PASSES):
            known = dict(self._data)
            self._follow()
            if self._data == known:
                break

    def own(self, statement: Statement) -> Data:
        """What is written in the statement itself."""
        return self._own.get(statement.start, _NOTHING)

    def reaching(self, statement: Statement) -> Data:
        return self._of(statement.parts) | self.own(statement)

    def leaving(self, statement: Statement) -> Data:
        """Less a key that only logs in, a name that is only compared, and a parsed `.env`."""
        data = self.reaching(statement)
        if not data.secrets:
            return data
        kept = [
            secret
            for secret in data.secrets
            if (is_credential(secret) or not statement.selects)
            and ("/" in secret.text or not statement.has("compares"))
        ]
        is_login = statement.logs_in and len(self.own(statement).secrets) < 2
        return data._replace(secrets=frozenset(() if is_login else kept))

    def addresses_in(
        self, parts: Sequence[Part], statement: Statement | None = None
    ) -> frozenset[Name]:
        """With a statement, those that are written in these parts of it count too."""
        written = (
            address
            for address in (self.own(statement).addresses if statement and parts else ())
            if address.text == _UNKNOWN_ADDRESS
            or any(self._text[address.start : address.end] in part.text for part in parts)
        )
        return self._of(parts).addresses.union(written)

    def is_value(self, part: Part) -> bool:
        is_variable = not part.is_member and (
            part.text in self._variables or part.text in self._data
        )
        return part.is_string or is_variable or part.text in self.functions

    def start_of(self, part: Part) -> Part:
        """The string that a variable is known to start with, or else the part itself."""
        return part if part.is_string else self._starts.get(part.text, part)

    def _sources(self, names: Sequence[Name]) -> Iterator[tuple[int, Data]]:
        pending = [name for name in reversed(names) if not self._is_in_a_sentence(name)]
        has_address = any(name.kind == "contacts" for name in pending)
        for statement in paced(self.statements):
            data = _NOTHING
            while pending and pending[-1].start < statement.end:
                name = pending.pop()
                if name.start < statement.start:
                    continue
                if name.kind == "contacts":
                    data |= Data(addresses=frozenset({name}))
                elif is_credential(name) or "dotenv" in paths.classify(name.text):
                    data |= Data(secrets=frozenset({name}))
            if not has_address and statement.has("connects"):
                unknown = Name("contacts", _UNKNOWN_ADDRESS, statement.start, statement.end)
                data |= Data(addresses=frozenset({unknown}))
            yield statement.start, data

    def _is_in_a_sentence(self, name: Name) -> bool:
        """As in "See https://…", which is for people to read."""
        line = self._text[max(name.start - 200, 0) : name.start].rpartition("\n")[2]
        if self._language == "batch":
            return line.lstrip(" \t@").lower().startswith("echo ")
        before = re.split(r"[\"'`]|%x.|qx.", line)[-1]
        is_code = re.search(r"[=({]|%[qQ]|\[\[", before) or WORD_LIST.search(line)
        return bool(_WORDS_BEFORE.search(before)) and not (
            is_code or command_lines.starts_like_a_command(before)
        )

    def _of(self, parts: Iterable[Part]) -> Data:
        data = _NOTHING
        for part in parts:
            for key in part.keys if self.is_value(part) else ():
                if key in self._data:
                    data |= self._data[key]
        return data

    def _give(self, keys: Iterable[str], data: Data) -> None:
        for key in keys if any(data) else ():
            self._data[key] = self._data.get(key, _NOTHING) | data

    def _follow(self) -> None:
        """A function is taken to last as long as its body is indented."""
        function: Statement | None = None
        last_value = _NOTHING
        for statement in paced(self.statements):
            if function and statement.indent <= function.indent and statement.code.strip() != "{":
                self._give([function.defines], last_value)
                function = None
            function = statement if statement.defines else function
            data = self.leaving(statement)
            self._pass_on(statement, data)
            if statement.code.strip(" \t\r\n})") not in ("", "end"):
                last_value = data
            if function and any(part.text == "return" for part in statement.parts):
                self._give([function.defines], data)

    def _pass_on(self, statement: Statement, data: Data) -> None:
        for found in islice(_BLOCK_PARAMETERS.finditer(statement.code), MAX_SOURCES):
            self._assign(
                variables_in(found[found.lastindex or 0]), statement.parts, statement, data
            )
        targets, parts = statement.assignment
        self._assign(targets, parts, statement, data)
        if not any(data):
            return
        for part in parts:
            self._give(() if part.is_string else self.functions.get(part.text, ()), data)
        held = [part.text for part in parts if self._holds(part, statement)]
        if statement.only_prints and self._opened.keys().isdisjoint(held[:1]):
            return
        if not targets:
            self._give(held[:1], data)  # a call may keep what it is given in its receiver
        if statement.has("saves") or any(_SAVES_TO.match(part.text) for part in parts):
            files = list(self._files(parts, statement))
            behind = [key for name in files for key in self._opened.get(name, ())]
            self._give([*files, *behind], data._replace(secrets=frozenset()))

    def _assign(
        self, targets: Sequence[str], parts: Sequence[Part], statement: Statement, data: Data
    ) -> None:
        if not targets:
            return
        self._give(targets, data)
        first = next(filter(self.is_value, parts), None)
        start = first and self.start_of(first)
        is_file = statement.has("opens")
        for target in targets:
            if start and _is_kept_at_the_start(start, statement, is_file):
                self._starts.setdefault(target, start)
            if is_file:
                self._opened[target] = list(self._files(parts, statement))[:MAX_SOURCES]
        self._variables.update(targets)

    def _files(self, parts: Iterable[Part], statement: Statement) -> Iterator[str]:
        """The names that may stand for a file, without those of the folder that it is in."""
        for part in parts:
            if part.is_string:
                target = _SAVES_TO.match(part.text)
                path = target[1] if target else part.text
                if " " not in path and "://" not in path:
                    yield from part._replace(text=re.split(r"[/\\]", path)[-1]).keys
            elif self._holds(part, statement):
                yield part.text

    def _holds(self, part: Part, statement: Statement) -> bool:
        """Whether it is a variable, and not just the folder at the start of a path."""
        if part.is_string or part.is_member or part.text not in self._variables:
            return False
        before = statement.code[max(part.offset - 20, 0) : part.offset].lower()
        joined = _IS_FOLDER.match(statement.code, part.offset)
        return not joined or ("," in joined[0] and not re.search(r"join|path|combine", before))


def _is_kept_at_the_start(string: Part, statement: Statement, is_file: bool) -> bool:
    """Whether what is assigned starts with this text, and is not what the text fetches or opens."""
    if not string.is_string or string.is_command or statement.has("runs"):
        return False
    if "://" in string.text.partition(" ")[0]:
        return statement.code.rstrip().endswith(f"= {STRING}")
    return " " in string.text or not (is_file or statement.has("connects") or "/" in string.text)
