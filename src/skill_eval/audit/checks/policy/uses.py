"""One use of something that a policy may list, and the parts of a skill in which uses count."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from skill_eval.audit.checks.policy import embedded
from skill_eval.audit.policy.addresses import host_in, source_in
from skill_eval.audit.rule import Inspection
from skill_eval.facts.code.language_names import guess_language, language_named
from skill_eval.facts.code.lexing import language_called
from skill_eval.facts.code.roles import other_language
from skill_eval.facts.code.values import alternatives, display
from skill_eval.facts.embedded_code import notebook_cells
from skill_eval.facts.model import Context, Fact
from skill_eval.facts.prose.mentions import Excuses
from skill_eval.facts.scan.characters import fold
from skill_eval.facts.shared_state import SharedState
from skill_eval.facts.snippet import Snippet
from skill_eval.facts.tables import words
from skill_eval.skill.document import Document, Span


class At(NamedTuple):
    place: Span | str | None
    context: Context | None = None

    @classmethod
    def of(cls, fact: Fact) -> "At":
        return cls(fact.span, fact.context)


class Use(NamedTuple):
    key: str  # the list that judges it
    name: str  # empty if it cannot be worked out
    title: str
    at: At
    port: str = ""
    variable: str = ""  # that it is taken from
    is_address: bool = False  # of a package or an index, which only `sources` can allow


def written_at(span: Span, *spellings: str) -> Span:
    """Where a value stands in a file that was parsed without positions."""
    for text in filter(None, spellings):
        if (start := span.document.text.find(text, span.start, span.end)) >= 0:
            return span.document.span(start, start + len(text))
    return span


def unknown_use(key: str, title: str, at: At, text: str = "") -> Use:
    named = re.match(r"(?:\w+://)?(?:[^/@]*@)?\$\{?([A-Za-z]\w*)\}?(?:[/:?]|\$\{__|$)", text)
    if named:
        return Use(key, "", f"{title}: it comes from ${named[1]}", at, variable=named[1])
    shown = display(text).replace("␣", " ").strip()
    return Use(key, "", f"{title}: `{shown[:80]}`" if shown.strip("…/") else title, at)


def host_use(address: str, at: At, how: str = "Contacts {}") -> Iterator[Use]:
    if (host := host_in(address)) is None:
        yield unknown_use("hosts", "A destination cannot be worked out", at, address)
    elif not host.is_this_machine:
        yield Use("hosts", host.name, how.format(host.name), at, host.port)


def source_use(address: str, at: At, how: str = "Takes code from {}") -> Use:
    source = source_in(address)
    host, _, path = (source or "").partition("/")
    if not source or (is_forge(host) and path[:1] in ("", "*")):
        return unknown_use("sources", "A source of code cannot be worked out", at, address)
    return Use("sources", source, how.format(short_source(source)), at)


def is_about_itself(path: str) -> bool:
    """A manifest's home page and its author's address are no destinations."""
    return bool(re.search(r"(?:plugin|marketplace|package|lock|extension)\.json$", path))


def is_forge(host: str) -> bool:
    return host in words("hosts", "forges") or host == "gist.github.com"


def short_source(source: str) -> str:
    """On a forge, its repository."""
    names = source.split("/")
    return "/".join(names[:3]) if is_forge(names[0]) else source


class Reached:
    """The facts and files that the skill puts to use: not its own tests, nor a plugin's README."""

    def __init__(self, inspection: Inspection) -> None:
        self.inspection = inspection
        self._facts = inspection.facts
        self._unused = (self._facts.fixtures | self._facts.idle) - {"package.json"}
        self._excuses: dict[Document, Excuses] = {}

    def has(self, path: str) -> bool:
        return path not in self._unused

    def facts(self, kind: str) -> list[Fact]:
        found = (*self.inspection.of_kind(kind), *(f for f in self._embedded if f.kind == kind))
        return [fact for fact in found if self.has(fact.span.document.path)]

    @cached_property
    def commands(self) -> list[tuple[str, Fact]]:
        """Each whole command line. A space in an argument is `␣`, so that it splits into words."""
        lines: dict[tuple[str, Fact], None] = {}
        for fact in self.facts("runs"):
            for argv in fact.argvs:
                ways = [[display(each.text) for each in alternatives(arg)] for arg in argv]
                for index in range(max(map(len, ways), default=1)):
                    arguments = (re.sub(r"\s", "␣", way[index % len(way)]) for way in ways)
                    lines[" ".join([fact.subject, *filter(None, arguments)]), fact] = None
        return list(lines)

    @cached_property
    def other_formats(self) -> list[tuple[str, Snippet]]:
        """Dockerfiles, pages and the like, each with its format."""
        pieces = [(embedded.format_of(each.path), Snippet.of(each)) for each in self.documents]
        for layout in self._facts.layouts.values():
            blocks = layout.code_blocks if self.has(layout.document.path) else ()
            pieces += ((b.label, layout.code_of(b)) for b in blocks if b.label in embedded.LABELS)
        return [piece for piece in pieces if piece[0]]

    @cached_property
    def _embedded(self) -> list[Fact]:
        state = SharedState(self.inspection.skill)
        for label, whole in self.other_formats:
            for language, code in embedded.code_in(label, whole):
                site = state.site(code.span.document, self.at(code.span).context or "script")
                state.read_code(language, code, site.at(code.span))
        return list(state.facts.values())

    @cached_property
    def documents(self) -> list[Document]:
        return [each for path, each in self._facts.documents.items() if self.has(path)]

    @cached_property
    def code(self) -> list[tuple[str, Snippet]]:
        """Every script, cell and block of code, with its language."""
        pieces = []
        for document in self.documents:
            if layout := self._facts.layouts.get(document.path):
                for block in layout.code_blocks:
                    code, label = layout.code_of(block), language_named(block.label) or block.label
                    pieces.append((label or guess_language(code.text), code))
            elif document.path.endswith(".ipynb"):
                pieces += notebook_cells(document)
            elif language := self._facts.languages.get(document.path):
                language = language_called(language) or other_language(document)
                pieces.append((language, Snippet.of(document)))
        return [(language_called(language) or language, code) for language, code in pieces]

    def at(self, span: Span, is_code: bool = True) -> At:
        """With its context, which is `mention` if the text forbids it or only quotes it."""
        document, start, end = span
        if document.path in self._facts.languages:
            return At(span, "script")
        if (layout := self._facts.layouts.get(document.path)) is None:
            return At(span, "instruction")
        if document not in self._excuses:
            self._excuses[document] = Excuses(
                document.text, fold(document.text), layout, is_script=False, is_ordered=False
            )
        excuses = self._excuses[document]
        if excuse := (excuses.of_code if is_code else excuses.of_phrase)(start, end):
            self.inspection.excuses[span] = excuse
        return At(span, "mention" if excuse else "instruction")
