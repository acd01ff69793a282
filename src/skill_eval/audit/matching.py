"""The declarative `match` of a rule file: clauses over text, or over facts and their flows."""

import math
import posixpath
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from skill_eval.audit.downloads import weigh_download
from skill_eval.audit.results.evidence import offending_place
from skill_eval.audit.results.findings import Severity
from skill_eval.audit.rule import Hit, Inspection
from skill_eval.audit.yaml_file import YamlFile
from skill_eval.base.globs import matches_config_glob
from skill_eval.base.wording import suggestion
from skill_eval.base.yamlio import Node
from skill_eval.facts.code.values import display
from skill_eval.facts.model import CONTEXT_WEIGHT, KINDS, SINKS, Fact
from skill_eval.facts.tags import tags_of
from skill_eval.skill.document import Document
from skill_eval.skill.folder import MANIFEST

REGEX_SECONDS = 1.0
_MAX_MATCHES_A_FILE = 1000
_MAX_REPEAT = 10_000
_PLACES = ("everywhere", "skill", "scripts", "manifest")
_REPORT_KEYS = ("severity", "title", "remedy", "per")
_FILTER_KEYS = ("fact", "tags", "any_tag", "without", "subject", "content")
_FACT_KEYS = (*_FILTER_KEYS, "context", "in", "from", "safe_host", "download", *_REPORT_KEYS)
_TEXT_KEYS = ("text", "keywords", "files", "unless", *_REPORT_KEYS)


class RuleTimeoutError(Exception):
    def __init__(self, path: str) -> None:
        super().__init__(path)
        self.path = path


class Pattern(NamedTuple):
    """A user's pattern runs under `regex`, which can time out. Ours spare its import."""

    source: str
    is_builtin: bool

    def find(self, text: str, path: str, most: int = 1) -> list[tuple[int, int]]:
        if self.is_builtin:
            ours = re.finditer(self.source, text, re.MULTILINE)
            return [found.span() for found in islice(ours, most)]
        import regex

        try:
            theirs = regex.finditer(self.source, text, regex.MULTILINE, timeout=REGEX_SECONDS)
            return [found.span() for found in islice(theirs, most)]
        except TimeoutError:
            raise RuleTimeoutError(path) from None


def read_pattern(file: YamlFile, node: Node, what: str, builtin: bool = False) -> Pattern:
    """The built-in ones are compiled only when a file needs them."""
    pattern = file.string(node, what)
    if builtin:
        return Pattern(pattern, is_builtin=True)
    import regex

    # YAML ends a block with a newline, and makes a backspace of `\b` in double quotes.
    pattern = (pattern.rstrip("\n") if file.is_block(node) else pattern).replace("\b", r"\b")
    counts = re.findall(r"\{(\d{1,12})", pattern) if re.search(r"\)\s*\{|\d{5}", pattern) else ()
    if math.prod(max(int(count), 1) for count in counts) > _MAX_REPEAT * 100:
        file.fail(node, f"{what} repeats too many times to compile. Use `+` or a smaller count.")
    try:
        regex.compile(pattern, regex.MULTILINE)
    except (regex.error, RecursionError, OverflowError) as error:
        advice = "Put a backslash before any of ( ) [ ] { } * + ? . that is meant literally."
        file.fail(node, f"{what} is not a valid regular expression: {error}. {advice}")
    return Pattern(pattern, is_builtin=False)


class Wording(NamedTuple):
    """How a clause's hits are worded and grouped. Texts may hold {subject} and the like."""

    severity: Severity | None = None
    title: str = ""
    remedy: str = ""
    per: str = ""

    def hit(self, base: Hit, **values: str) -> Hit:
        def fill(template: str) -> str:
            return re.sub(r"\{(\w+)\}", lambda found: values.get(found[1], found[0]), template)

        return base._replace(
            title=fill(self.title), severity=self.severity, fix=self.remedy, subject=fill(self.per)
        )


class FactFilter(NamedTuple):
    kind: str
    tags: frozenset[str]
    any_tag: frozenset[str]
    without: frozenset[str]
    subject: Pattern | None
    content: Pattern | None

    def may_accept(self, tags_by_kind: dict[str, set[str]]) -> bool:
        """Whether it could accept any of a skill's facts, going by all of their tags together."""
        tags = tags_by_kind.get(self.kind)
        return (
            tags is not None and self.tags <= tags and bool(not self.any_tag or self.any_tag & tags)
        )

    def accepts(self, fact: Fact) -> bool:
        if fact.kind != self.kind or not self.tags <= fact.tags or self.without & fact.tags:
            return False
        if self.any_tag and not self.any_tag & fact.tags:
            return False
        path = fact.span.document.path
        texts = ((self.subject, fact.subject), (self.content, fact.content or fact.text))
        return all(pattern is None or pattern.find(text, path) for pattern, text in texts)

    def words_in(self, fact: Fact) -> str:
        """What it accepts a fact for: the content that it looks for, or else the subject."""
        text = fact.content or fact.text
        found = self.content.find(text, fact.span.document.path) if self.content else ()
        return text[slice(*found[0])] if found else fact.subject


def _is_in(place: str, fact: Fact, inspection: Inspection) -> bool:
    if place == "everywhere":
        return True
    is_script = fact.context in ("script", "automatic")
    if place == "scripts":
        return is_script
    return fact.span.document.path in inspection.facts.prompts or (place == "skill" and is_script)


class FactClause(NamedTuple):
    sink: FactFilter
    source: FactFilter | None
    contexts: tuple[str, ...]
    place: str
    safe_host: bool
    is_download: bool
    report: Wording

    def hits(self, inspection: Inspection, taken: dict[Fact, set[Fact | None]]) -> Iterator[Hit]:
        for fact in inspection.of_kind(self.sink.kind):
            if (self.source and not fact.inputs) or not self._applies_to(fact, inspection):
                continue
            if self.source:
                reported = taken.get(fact, ())
                origins = filter(self.source.accepts, () if None in reported else fact.origins())
                sources: Sequence[Fact | None] = [each for each in origins if each not in reported]
            else:
                sources = [] if fact in taken else [None]
            for source in sources:
                taken.setdefault(fact, set()).add(source)
                hit = self._hit(fact, source, inspection)
                yield weigh_download(hit, fact, inspection) if self.is_download else hit

    def _applies_to(self, fact: Fact, inspection: Inspection) -> bool:
        is_in_context = not self.contexts or fact.context in self.contexts
        return is_in_context and _is_in(self.place, fact, inspection) and self.sink.accepts(fact)

    def _hit(self, fact: Fact, source: Fact | None, inspection: Inspection) -> Hit:
        host = fact.subject if self.safe_host else ""
        # A hit in a mention is dropped later, which would leave such a clause with nothing.
        context = None if self.contexts == ("mention",) else fact.context
        place = offending_place(fact, self.sink.words_in(fact), inspection.facts)
        hit = Hit(place, context=context, source=source, host=host, statement=fact.span)
        origin = source.subject if source else ""
        return self.report.hit(hit, subject=fact.subject, text=display(fact.text), source=origin)


class TextClause(NamedTuple):
    pattern: Pattern
    keywords: tuple[str, ...]
    files: tuple[str, ...]
    unless: Pattern | None
    report: Wording

    def hits(self, inspection: Inspection, taken: object) -> Iterator[Hit]:
        for path, document in inspection.facts.documents.items():
            if posixpath.basename(path).startswith(".skilleval."):
                continue  # it holds the pattern itself
            if not _covers(self.files, path):
                continue
            lower = document.text.lower() if self.keywords else ""
            if not self.keywords or any(keyword in lower for keyword in self.keywords):
                yield from self._search(document)

    def _search(self, document: Document) -> Iterator[Hit]:
        for start, end in self.pattern.find(document.text, document.path, _MAX_MATCHES_A_FILE):
            first, last = document.line_bounds(start)
            line = document.text[max(first, start - 500) : min(last, end + 500)]
            if not self.unless or not self.unless.find(line, document.path):
                span = document.span(start, end)
                yield self.report.hit(Hit(span), match=span.text)


@lru_cache(maxsize=4096)
def _covers(globs: tuple[str, ...], path: str) -> bool:
    """Whether a glob matches the file, or a folder above it."""
    names = [MANIFEST] if path.lower() == "skill.md" else []
    while path:
        names.append(path)
        path = path.rpartition("/")[0]
    return any(matches_config_glob(glob, name) for name in names for glob in globs)


class Match:
    """Clauses in order. A fact, or a flow, is reported by the first clause that takes it."""

    __match_args__ = ("clauses",)

    def __init__(self, clauses: Sequence[FactClause | TextClause]) -> None:
        self.clauses = clauses

    def __call__(self, inspection: Inspection) -> Iterator[Hit]:
        taken: dict[Fact, set[Fact | None]] = {}
        for clause in self.clauses:
            if isinstance(clause, TextClause) or clause.sink.may_accept(inspection.tags_by_kind):
                yield from clause.hits(inspection, taken)


def read_match(file: YamlFile, node: Node, builtin: bool) -> Match:
    nodes = node.children if node.kind == "list" else [node]
    clauses = [_read_clause(file, clause, builtin) for clause in nodes]
    if not builtin:  # which the tests check, to spare every start
        _check_clauses(file, node, dict(zip(nodes, clauses, strict=True)))
    return Match(clauses)


def _check_clauses(
    file: YamlFile, match: Node, clauses: dict[Node, FactClause | TextClause]
) -> None:
    """A rule that can never fire is refused. One that works in part is only remarked on."""
    if not clauses:
        file.fail(match, "`match` is empty. Add a clause.")
    dead = {node: why for node, clause in clauses.items() if (why := _why_dead(clause))}
    for node, why in dead.items():
        (file.fail if len(dead) == len(clauses) else file.warn)(node, f"this never matches: {why}.")
    for node, clause in clauses.items():
        if isinstance(clause, TextClause):
            filled = ["match"]
        else:
            filled = ["subject", "text", *["source"] * bool(clause.source)]
        for name in re.findall(r"(?<![${])\{(\w+)\}", f"{clause.report.title} {clause.report.per}"):
            if name not in filled:
                file.warn(node, f"`{{{name}}}` is not filled in here.{suggestion(name, filled)}")


def _why_dead(clause: FactClause | TextClause) -> str | None:
    if isinstance(clause, TextClause):
        return None
    if clause.source and clause.sink.kind not in SINKS:
        return f"no data is followed into `{clause.sink.kind}`. Take out `from`"
    is_for_prose = clause.contexts and {*clause.contexts} <= {"instruction", "mention"}
    if clause.place == "scripts" and is_for_prose:
        return "`in: scripts` needs the context `script` or `automatic`"
    for each in filter(None, (clause.sink, clause.source)):
        if each.tags & each.without or (each.any_tag and each.any_tag <= each.without):
            return "`without` rules out a tag that it needs"
    return None


def _read_clause(file: YamlFile, node: Node, builtin: bool) -> FactClause | TextClause:
    is_text = node.get("text") is not None
    keys = file.mapping(node, "a match", _TEXT_KEYS if is_text else (*_FACT_KEYS, "text"))
    report = Wording(
        file.severity(keys["severity"], "`severity`") if "severity" in keys else None,
        *(file.string(keys.get(key), f"`{key}`").strip() for key in ("title", "remedy", "per")),
    )
    if is_text:
        return TextClause(
            read_pattern(file, keys.get("text") or node, "`text`", builtin),
            tuple(map(str.lower, file.strings(keys.get("keywords"), "`keywords`"))),
            file.strings(keys.get("files"), "`files`") or ("*",),
            read_pattern(file, keys["unless"], "`unless`", builtin) if "unless" in keys else None,
            report,
        )

    def is_set(key: str) -> bool:
        return key in keys and keys[key].to_python() is True

    source = None
    if origin := keys.get("from"):
        source = _read_filter(file, origin, file.mapping(origin, "`from`", _FILTER_KEYS), builtin)
    return FactClause(
        _read_filter(file, node, keys, builtin),
        source,
        tuple(
            file.choice(item, "`context`", CONTEXT_WEIGHT)
            for item in file.items(keys.get("context"), "`context`")
        ),
        file.choice(keys.get("in"), "`in`", _PLACES) or "everywhere",
        is_set("safe_host"),
        is_set("download"),
        report,
    )


def _read_filter(file: YamlFile, node: Node, keys: dict[str, Node], builtin: bool) -> FactFilter:
    if "fact" not in keys:
        file.fail(node, "a match needs `text` (a pattern) or `fact` (a kind of fact).")
    kind = file.choice(keys["fact"], "`fact`", KINDS)
    tags, any_tag, without = (
        frozenset(
            item.text if builtin else _read_tag(file, item, kind, is_needed=key != "without")
            for item in file.items(keys.get(key), f"`{key}`")
        )
        for key in ("tags", "any_tag", "without")
    )
    subject, content = (
        read_pattern(file, keys[key], f"`{key}`", builtin) if key in keys else None
        for key in ("subject", "content")
    )
    if subject and not builtin and kind in ("contacts", "runs"):  # these are kept in small letters
        subject = subject._replace(source=f"(?i){subject.source}")
    return FactFilter(kind, tags, any_tag, without, subject, content)


def _read_tag(file: YamlFile, node: Node, kind: str, is_needed: bool) -> str:
    tag = file.string(node, "a tag").lower()
    carriers = [f"`{other}`" for other in KINDS if tag in tags_of(other)]
    listing = " `skill-eval rules --format markdown` lists the tags."
    if not carriers:
        file.fail(node, f"`{node.text}` is not a tag.{suggestion(tag, tags_of(kind)) or listing}")
    if is_needed and tag not in tags_of(kind):
        advice = suggestion(tag, tags_of(kind)) or listing
        file.fail(node, f"`{tag}` is a tag of {', '.join(carriers)}, never of `{kind}`.{advice}")
    return tag
