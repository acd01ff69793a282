"""The state that all readers of one skill share: its files, the facts so far, and the clock."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from skill_eval.base.clock import OutOfTimeError, check_time, own_time, processor_time
from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.code import language_names, languages, node_packages, unparsed
from skill_eval.facts.code.effects import Site
from skill_eval.facts.code.relevance import is_sensitive
from skill_eval.facts.code.roles import role_of
from skill_eval.facts.code.values import Scope, Value, blend, concat, unknown
from skill_eval.facts.documents import TextReader
from skill_eval.facts.model import CONTEXT_WEIGHT, Context, Fact
from skill_eval.facts.reach import Reach
from skill_eval.facts.snippet import Snippet
from skill_eval.facts.tables import paths
from skill_eval.skill import limits
from skill_eval.skill.decoding import Binary, decode
from skill_eval.skill.document import Document, Span
from skill_eval.skill.folder import Content, Skill

_IMPORT = LazyPattern(r"\n[ \t]*+(?:from|import) (.*)")
_MAX_NESTING = 8
_MAX_RUNS_A_FILE = 8
_MAX_KNOWN_FILE = 64 * 1024


class _Run(NamedTuple):
    language: str
    context: Context
    scope: Scope
    output: Value


def _folder_variables(skill: Skill) -> dict[str, str]:
    plugin_root = paths.normalise(f"{paths.SKILL_ROOT}/{skill.surroundings.to_plugin}")
    is_project = skill.kind == "plugin"  # or may be, and then this is its root
    own = (*paths.SKILL_VARIABLES, *paths.PROJECT_VARIABLES * is_project)
    return dict.fromkeys(own, paths.SKILL_ROOT) | dict.fromkeys(paths.PLUGIN_VARIABLES, plugin_root)


class SharedState:
    """Implements `effects.SkillState`."""

    def __init__(self, skill: Skill, as_utf8: bool = False) -> None:
        self.skill = skill
        self._as_utf8 = as_utf8
        self.reach = Reach(skill)
        self.deadline = processor_time() + limits.SECONDS_A_SKILL
        self.effects = 0
        self.excuses: list[tuple[Span, str]] = []
        self.facts: dict[tuple[str, str, Span], Fact] = {}
        self.facts_in: defaultdict[str, list[Fact]] = defaultdict(list)  # the same, by file
        self.folder_variables = _folder_variables(skill)
        self.secret_values: set[str] = set()
        self.written: dict[str, str] = {}
        self.well_formed: set[Span] = set()
        self.reached: dict[str, None] = {}  # in the order found
        self.languages: dict[str, str] = {}
        self.unread: dict[str, str] = {}  # with the reason
        self.members: dict[str, Content] = {}  # unpacked from an archive, or read as text by force
        self._runs: dict[str, list[_Run]] = {}

    def content(self, path: str) -> Content:
        content = self.members.get(path) or self.skill.read(path)
        if self._as_utf8 and isinstance(content, Document):
            return content.as_utf8 or content
        return content

    def site(self, document: Document, context: Context, *tags: str) -> Site:
        return Site(self, document.span(0, len(document.text)), context, frozenset(tags))

    def record(self, fact: Fact) -> Fact:
        """Keep a fact, merged with the same one from an earlier pass over the same code."""
        self.effects += 1
        check_time()
        detail = fact.text if fact.kind in ("reads", "writes", "contacts") else ""
        known = self.facts.setdefault((fact.kind, fact.subject + detail, fact.span), fact)
        if known is fact:
            self.facts_in[fact.span.document.path].append(fact)
        known.tags |= fact.tags
        if CONTEXT_WEIGHT[fact.context] > CONTEXT_WEIGHT[known.context]:
            known.context, known.excuse = fact.context, ""
        elif known is fact and fact.context == "mention":
            fact.excuse = self._excuse_for(fact.span)
        return known

    def _excuse_for(self, span: Span) -> str:
        """Code is read right after it is judged, so the search ends at once."""
        for (document, start, end), excuse in reversed(self.excuses):
            if document is span.document and start <= span.start <= end:
                return excuse
        return ""

    def read_text(self, snippet: Snippet, site: Site) -> None:
        if self._is_too_deep(site):
            return
        if site.judge:
            site = site._replace(context=site.judge(site.span.start, site.span.end), judge=None)
        reader = TextReader(snippet, site)
        reader.read_words()
        if language := "encoded" in site.tags and language_names.guess_language(snippet.text):
            self.read_code(language, snippet, site)
        else:
            reader.read_commands()

    def read_words(self, snippet: Snippet, site: Site) -> None:
        if not site.judge:  # in a document's examples, built text is as much a sample as the rest
            TextReader(snippet, site).read_words()

    def read_code(
        self, language: str, snippet: Snippet, site: Site, scope: Scope | None = None
    ) -> Value:
        """Returns what is known of the code's output."""
        if not language_names.has_reader(language):
            self.read_text(snippet, site)
            unparsed.read(snippet, site)
            return unknown()
        if self._is_too_deep(site):
            return unknown()
        scope = scope or Scope(site.variables if language == "shell" else None)
        reader = languages.reader_for(language)(snippet, site, scope)
        reader.read()
        if reader.too_deep:
            self.unread.setdefault(site.span.document.path, "it is nested too deeply to follow")
        if reader.too_long:
            reason = f"its code runs to more than {limits.MAX_CODE_TOKENS:,} words and signs"
            self.unread.setdefault(site.span.document.path, reason)
        if snippet.pieces and not reader.has_syntax_errors:
            self.well_formed.add(snippet.span)
        printed = [value for value in reader.printed if value.text]
        return concat(printed, "\n") if 0 < len(printed) < 50 else blend(printed)

    def _is_too_deep(self, site: Site) -> bool:
        check_time()
        if site.depth > _MAX_NESTING:
            reason = "it nests code inside code too deeply to follow"
            self.unread.setdefault(site.span.document.path, reason)
        return site.depth > _MAX_NESTING

    def shipped(self, path: str, near: str) -> str | None:
        return self.reach.resolve(path, near) if path.strip("./") else None

    def import_package(self, name: str, near: str) -> None:
        """One that the skill has in `node_modules` is read in a turn of its own."""
        self.reached.update(dict.fromkeys(node_packages.entry_files(self.skill, name, near)))

    def imports_own(self, code: str) -> bool:
        """Whether Python code may import one of the skill's own modules."""
        names = self.reach.python_modules
        return bool(names) and any(
            not names.isdisjoint(re.split(r"\W+", line)) for line in _IMPORT.findall("\n" + code)
        )

    def shipped_text(self, path: str, near: str) -> str | None:
        own = self.shipped(path, near)
        if not own or own == self.skill.manifest_name:
            return None
        self.reached.setdefault(own)
        content = self.content(own)
        if isinstance(content, Document) and len(content.text) < _MAX_KNOWN_FILE:
            return content.text
        return None

    def run_file(self, path: str, language: str, site: Site) -> Value:
        """Read a script, and again only if this call gives it more weight or sensitive data."""
        if site.span.document.path != path:
            self.reached.setdefault(path)
        document = self.content(path)
        if isinstance(document, Binary) and document.kind == "data":
            document = self._read_as_text(path) or document
        if not isinstance(document, Document):
            return unknown()
        own_language = role_of(document, executable=True)[1]
        if language == "javascript" and own_language in ("typescript", "tsx"):
            language = own_language  # Node, Bun and Deno run both
        language = language or own_language or "shell"
        context: Context = "automatic" if site.context == "automatic" else "script"
        runs = self._runs.setdefault(path, [])
        is_repeat = any(
            run.language == language and run.context in (context, "automatic") for run in runs
        )
        given = [*site.arguments, *filter(None, [site.stdin])]
        if len(runs) >= _MAX_RUNS_A_FILE or (is_repeat and not any(map(is_sensitive, given))):
            return runs[-1].output

        # Recorded before it is read, because scripts can call each other in a circle.
        run, index = _Run(language, context, Scope(), unknown()), len(runs)
        runs.append(run)
        self.languages.setdefault(path, language)
        own = self.site(document, context)._replace(
            arguments=site.arguments, stdin=site.stdin, serves=site.serves
        )
        try:
            # The first script would otherwise pay for the whole package that it imports.
            with own_time(min(limits.SECONDS_A_FILE, self.deadline - processor_time())):
                output = self.read_code(language, Snippet.of(document), own, run.scope)
        except (OutOfTimeError, RecursionError):
            del runs[index:]  # its caller ran out, so it gets a turn of its own
            raise
        runs[index] = run._replace(output=output)
        return output

    def _read_as_text(self, path: str) -> Document | None:
        """A shell runs whatever lines it can find in a file, whatever the file claims to be."""
        data = self.skill.read_bytes(path, limits.MAX_TEXT_BYTES + 1)
        if not isinstance(data, bytes) or len(data) > limits.MAX_TEXT_BYTES:
            return None
        document = self.members[path] = decode(path, data)
        document = (self._as_utf8 and document.as_utf8) or document
        TextReader(Snippet.of(document), self.site(document, "script")).read_words()
        return document

    def import_file(self, candidates: Sequence[str], site: Site, language: str) -> Value | None:
        """`language` is the importer's, which decides for a file whose name says nothing."""
        near = site.span.document.path
        path = next(filter(None, (self.shipped(name, near) for name in candidates)), None)
        if path is None or path == near:
            return None
        named = language_names.language_named(path.rpartition(".")[2])
        site.note("reads", path, ["executed", "interpreted", "minor"], f"{paths.SKILL_ROOT}/{path}")
        self.run_file(path, named or language, site._replace(arguments=(), stdin=None))
        runs = self._runs.get(path)
        return unknown(ref="<module>").but(fields=runs[0].scope.variables if runs else {})
