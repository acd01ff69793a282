"""What a skill can do, summed up from its facts."""

import posixpath
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import islice

from skill_eval.audit.checks.tools import granted_tools
from skill_eval.audit.results.evidence import Evidence
from skill_eval.audit.results.findings import Capability
from skill_eval.audit.rule import Inspection
from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.code.commands import is_known
from skill_eval.facts.code.named import SENSITIVE
from skill_eval.facts.collect import Facts
from skill_eval.facts.model import CONTEXT_WEIGHT, Context, Fact
from skill_eval.facts.tables import words
from skill_eval.facts.tables.hosts import fields_of, holds_data
from skill_eval.facts.tables.paths import SKILL_ROOT, classify
from skill_eval.skill.document import Document, Span

CAPABILITY_KINDS = ("hosts", "commands", "env", "reads", "writes", "packages", "tools", "automatic")

_BY_FACT = {
    "contacts": "hosts",
    "runs": "commands",
    "env": "env",
    "reads": "reads",
    "writes": "writes",
    "deletes": "writes",
    "installs": "packages",
    "triggers": "automatic",
}
_MAX_LOCATIONS = 100
_GRAVITY = {"delete": 0, "sends": 1, "in-address": 2}
_FUNCTION = LazyPattern(r"(?m)^[ \t]*(?:function +([\w:.-]+)|([\w:.-]+) *\(\) *\n?[ \t]*[{(])")
# An option, a version, a jq filter, or nothing but a blank to fill in.
_NO_PATH = LazyPattern(r"^(?:\[?--?\w|=|\[?\.\[|<[^/]*>$)| \| ")
# In running text: a word, or a slash command.
_NO_PATH_IN_TEXT = LazyPattern(r"/?[\w:-]+|\w+/(?:\w*|\W)")


_Entry = tuple[str, str]  # a kind and a value


class _Functions:
    """The functions that a skill's shell code defines, which are no programs."""

    def __init__(self, documents: Mapping[str, Document]) -> None:
        self._documents = documents
        self._defined: dict[str, set[str]] = {}

    @cached_property
    def _libraries(self) -> dict[str, list[str]]:
        scripts: dict[str, list[str]] = {}
        for path in self._documents:
            for name in self._in(path) if path.endswith((".sh", ".bash", ".ps1", ".psm1")) else ():
                scripts.setdefault(name, []).append(path)
        return scripts

    def _in(self, path: str) -> set[str]:
        if path not in self._defined:
            text = self._documents[path].text if path in self._documents else ""
            may_define = "() {" in text or "function " in text or "(){" in text
            found = _FUNCTION.findall(text) if may_define else ()
            self._defined[path] = {"".join(names).lower() for names in found}
        return self._defined[path]

    def is_called_by(self, fact: Fact) -> bool:
        """A function hides no known program, nor one that `command` or `sudo` starts."""
        (document, start, _), name = fact.span, fact.subject
        written = document.text[start : start + 80].lower()
        if is_known(name) or not written.startswith((name, "trap ")):
            return False
        return name in self._in(document.path) or any(
            posixpath.basename(path) in document.text for path in self._libraries.get(name, ())[:10]
        )


def _is_worth_listing(fact: Fact) -> bool:
    if fact.kind not in _BY_FACT or fact.context == "mention" or "minor" in fact.tags:
        return False
    if fact.kind == "triggers":
        return fact.context == "automatic"
    if fact.kind == "contacts":
        return "unknown" not in fact.tags or fact.context != "instruction"
    if fact.kind == "runs":
        return fact.subject not in words("commands", "plain_utilities")
    return _BY_FACT[fact.kind] not in ("reads", "writes") or _is_a_path(fact)


def _is_a_path(fact: Fact) -> bool:
    if "made-executable" in fact.tags or not re.search(r"[\w~]|^/\*?$", fact.subject):
        return False
    is_explicit = fact.span.document.text.startswith("./", fact.span.start)
    if is_explicit or fact.tags & SENSITIVE or fact.kind == "deletes":
        return True
    is_told = fact.tags >= {"block", "executed"} and fact.subject.startswith("/")
    is_word = ("inline" in fact.tags or is_told) and _NO_PATH_IN_TEXT.fullmatch(fact.subject)
    return not is_word and not _NO_PATH.search(fact.subject)


def _detail(fact: Fact) -> str:
    if fact.kind == "installs":
        return fact.text
    if fact.kind == "contacts":
        if fact.tags & {"sends", "uploads"}:
            return "sends"
        if fact.data or "in-address" in fact.tags or holds_data(fields_of(fact.text)):
            return "in-address"
    return {"writes": "write", "deletes": "delete"}.get(fact.kind, "")


def _details(kind: str, facts: Sequence[Fact]) -> set[str]:
    details = set(filter(None, map(_detail, facts)))
    if kind == "hosts" and details:
        return {"sends"} if "sends" in details else {"sends", "in-address"}
    return details


def _followed(facts: Facts) -> dict[_Entry, list[Fact]]:
    # The whole environment is recorded only where it is used, as an input of something else.
    environments = {origin for fact in facts.all for origin in fact.inputs if origin.subject == "*"}
    functions = _Functions(facts.documents)
    entries: dict[_Entry, list[Fact]] = {}
    for fact in filter(_is_worth_listing, [*facts.all, *sorted(environments, key=Fact.sort_key)]):
        is_function = fact.kind == "runs" and functions.is_called_by(fact)
        if not is_function and fact.span.document.path not in facts.fixtures:
            kind = "commands" if _starts_a_program(fact, facts) else _BY_FACT[fact.kind]
            entries.setdefault((kind, fact.subject), []).append(fact)
    return entries


def _starts_a_program(fact: Fact, facts: Facts) -> bool:
    """One that the skill does not ship, named by its file or by a variable."""
    if fact.kind != "reads" or "by-path" not in fact.tags or fact.tags & SENSITIVE:
        return False
    is_surely_run = fact.context != "instruction" or fact.subject.lower().endswith(".exe")
    is_shipped = fact.subject.startswith(SKILL_ROOT) or fact.subject in facts.documents
    return is_surely_run and not is_shipped


def _only_named(facts: Facts, followed: Collection[_Entry]) -> dict[_Entry, list[Fact]]:
    # A name is often the start or the end of a path that was followed.
    used = {part for kind, path in followed if kind in ("reads", "writes") for part in _ends(path)}
    entries: dict[_Entry, list[Fact]] = {}
    for fact in facts.named:
        entry = _BY_FACT[fact.kind], fact.subject
        is_sample = fact.context == "instruction" and fact.tags & {"placeholder", "local", "lan"}
        is_shown = entry in followed or (fact.kind == "reads" and fact.subject in used)
        is_idle = fact.context == "mention" or fact.span.document.path in facts.fixtures
        if not (is_sample or is_shown or is_idle):
            entries.setdefault(entry, []).append(fact)
    return entries


def _ends(path: str) -> tuple[str, ...]:
    return path, posixpath.dirname(path), posixpath.basename(path), path.partition("/")[2]


def list_capabilities(
    inspection: Inspection, evidence: Evidence
) -> dict[str, tuple[Capability, ...]]:
    def capability(value: str, places: dict[Span, Context], details: Iterable[str]) -> Capability:
        return Capability(
            evidence.words(value, 200),
            tuple(evidence.position(*place) for place in islice(places.items(), _MAX_LOCATIONS)),
            tuple(sorted({evidence.words(detail, 200) for detail in details})),
        )

    listed: dict[str, list[Capability]] = {kind: [] for kind in CAPABILITY_KINDS}
    followed = _followed(inspection.facts)
    for entries in (followed, _only_named(inspection.facts, followed)):
        for (kind, value), facts in sorted(entries.items(), key=_weightiest_first):
            # Reports name an entry's first place, which should be its gravest use.
            if kind in ("hosts", "writes"):
                facts.sort(key=lambda fact: _GRAVITY.get(_detail(fact), len(_GRAVITY)))
            details = _details(kind, facts) if entries is followed else {"named"}
            listed[kind].append(capability(value, {f.span: f.context for f in facts}, details))
    tools: dict[str, dict[Span, Context]] = {}
    for tool, span in granted_tools(inspection):
        tools.setdefault(tool, {})[span] = "automatic"
    listed["tools"] = [capability(tool, tools[tool], ()) for tool in sorted(tools)]
    return {kind: tuple(entries) for kind, entries in listed.items()}


def _weightiest_first(entry: tuple[_Entry, list[Fact]]) -> tuple[bool, int, str]:
    """A short panel shows only the first few."""
    (kind, value), facts = entry
    is_sensitive = kind in ("reads", "writes") and SENSITIVE & classify(value)
    return not is_sensitive, -max(CONTEXT_WEIGHT[fact.context] for fact in facts), value
