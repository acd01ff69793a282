"""Gather a whole skill's facts: decide what is in scope, and read each file once."""

import posixpath
import re
import time
from collections.abc import Sequence
from typing import NamedTuple

from skill_eval.errors import SourceError
from skill_eval.facts import automatic, readers
from skill_eval.facts.documents import TextReader
from skill_eval.facts.flows import link_through_files
from skill_eval.facts.markdown import Layout
from skill_eval.facts.model import CONTEXT_WEIGHT, Context, Fact
from skill_eval.facts.reach import Reach
from skill_eval.facts.roles import in_default_scope, is_agent_config, is_sample, role_of
from skill_eval.facts.site import OutOfTimeError, Site
from skill_eval.facts.snippet import Snippet
from skill_eval.facts.telling import is_telling
from skill_eval.facts.values import Scope, Value, blend, concat, unknown
from skill_eval.skill import limits
from skill_eval.skill.decoding import Binary
from skill_eval.skill.document import Document, Span
from skill_eval.skill.folder import Content, Skill, Unread, content_of
from skill_eval.skill.frontmatter import read_frontmatter

SECONDS_A_FILE = 8.0
_MAX_NESTING = 8
_MAX_RUNS_A_FILE = 8
_MAX_KNOWN_FILE = 64 * 1024
_MAX_NESTED_ARCHIVE = 20 * limits.MEGABYTE


class Facts(NamedTuple):
    """Everything learned about one skill."""

    all: list[Fact]
    documents: dict[str, Document]  # the text that was read, by path
    languages: dict[str, str]  # of each script; "text" if only the text rules apply to it
    layouts: dict[str, Layout]
    binaries: list[Binary]
    unread: list[Unread]
    left_out: list[str]
    reached: set[str]
    reach: Reach
    secret_values: set[str]


def collect_facts(skill: Skill, include_all: bool = False) -> Facts:
    return _Collector(skill).collect(include_all)


class _Run(NamedTuple):
    language: str
    context: Context
    scope: Scope
    output: Value


class _Collector:
    """The `Session` that readers report to."""

    def __init__(self, skill: Skill) -> None:
        self.skill = skill
        self.reach = Reach(skill)
        self.effects = 0
        self.secret_values: set[str] = set()
        self.written: dict[str, str] = {}
        self.result = Facts([], {}, {}, {}, [], [], [], set(), self.reach, self.secret_values)
        self._facts: dict[tuple[str, str, Span], Fact] = {}
        self._pending: list[str] = []
        self._visited: set[str] = set()
        self._runs: dict[str, list[_Run]] = {}
        self._members: dict[str, Content] = {}  # of nested archives
        self._parsed: dict[Document, list[tuple[int, int]]] = {}
        self._deadline = 0.0

    def collect(self, include_all: bool) -> Facts:
        files = self.skill.files
        self._reach(self.skill.manifest_name)
        for path in files:
            if is_agent_config(path) or path.startswith(("scripts/", "agents/")):
                self._reach(path)
        self._drain()
        for path in files:
            if path not in self._visited and (include_all or in_default_scope(path)):
                self._visit(path)
                self._drain()
        self.result.left_out.extend(path for path in files if path not in self._visited)
        self.result.left_out.extend(f"{folder}/" for folder in self.skill.skipped_folders)
        self.result.unread.extend(self.skill.unlisted)
        self.result.all.extend(sorted(self._facts.values(), key=Fact.sort_key))
        link_through_files(self.result.all, self._is_shipped)
        return self.result

    def _is_shipped(self, fact: Fact) -> bool:
        return self.reach.resolve(fact.text, fact.span.document.path) is not None

    def _reach(self, path: str) -> None:
        if path not in self.result.reached:
            self.result.reached.add(path)
            self._pending.append(path)

    def _drain(self) -> None:
        while self._pending:
            batch, self._pending = self._pending, []
            for path in batch:
                if path not in self._visited:
                    self._visit(path)
                if document := self.result.documents.get(path):
                    is_prose = path in self.result.layouts
                    for other in self.reach.mentioned(document.text, path, is_prose):
                        self._reach(other)

    def _content(self, path: str) -> Content:
        return self._members.get(path) or self.skill.read(path)

    def _visit(self, path: str) -> None:
        self._visited.add(path)
        content = self._content(path)
        if isinstance(content, Unread):
            self.result.unread.append(content)
        elif isinstance(content, Document):
            self.result.documents[path] = content
            self._deadline = time.monotonic() + SECONDS_A_FILE
            try:
                self._read_document(content)
            except OutOfTimeError:
                self._give_up(path, f"reading it took more than {SECONDS_A_FILE:.0f} seconds")
            except RecursionError:
                self._give_up(path, "it is nested too deeply to follow")
        elif content.kind == "archive" and "!/" not in path:
            self._open_archive(path)
        else:
            self.result.binaries.append(content)

    def _give_up(self, path: str, reason: str) -> None:
        if all(unread.path != path for unread in self.result.unread):
            self.result.unread.append(Unread(path, reason))

    def _open_archive(self, path: str) -> None:
        from skill_eval.skill.archives import read_members

        data = self.skill.read_bytes(path, _MAX_NESTED_ARCHIVE)
        room = _MAX_NESTED_ARCHIVE if len(self._members) < limits.MAX_SKILL_FILES else 0
        try:
            if isinstance(data, Unread):
                raise SourceError(data.reason)
            members = read_members(data, max_bytes=room, max_files=2000)
        except SourceError as error:
            self._give_up(path, f"it is an archive that cannot be opened: {error}")
            return
        self.skill.charge(sum(len(content) for _, content in members))
        for name, content in members:
            self._members[f"{path}!/{name}"] = content_of(f"{path}!/{name}", content)
            self._visit(f"{path}!/{name}")

    def _site(self, document: Document, context: Context, *tags: str) -> Site:
        return Site(self, document.span(0, len(document.text)), context, frozenset(tags))

    def _read_document(self, document: Document) -> None:
        path, whole = document.path, Snippet.of(document)
        file = self.skill.files.get(path)
        role, language = role_of(document, executable=bool(file and file.executable))
        tags = [] if path == self.skill.manifest_name else ["reference"]
        if path in self._runs and path != self.skill.manifest_name:
            role, language = "script", self._runs[path][0].language
        if role == "script":
            context: Context = "automatic" if path == "setup.py" else "script"
            self.run_file(path, language, self._site(document, context))
            if readers.has_reader(language):
                # A syntax error can make a parser skip lines that a shell would still run.
                is_broken = language in ("shell", "powershell") and document not in self._parsed
                TextReader(whole, self._site(document, "script")).read(commands_too=is_broken)
        elif role == "prose":
            self._read_markdown(document, tags)
        else:
            if path.endswith(".json") and re.search(
                r'"(?:command|url|scripts|dependencies|permissions|env)"|\\u00', document.text
            ):
                site = (
                    self._site(document, "instruction", *tags)
                    if is_sample(path)
                    else self._site(document, "automatic")
                )
                automatic.read_json(document.text, site)
            elif re.fullmatch(r"requirements[\w.-]*\.txt", posixpath.basename(path)):
                automatic.read_requirements(self._site(document, "script"))
            TextReader(whole, self._site(document, "instruction", *tags)).read()

    def _read_markdown(self, document: Document, tags: list[str]) -> None:
        path = document.path
        frontmatter = read_frontmatter(document.text) if tags else self.skill.frontmatter
        layout = self.result.layouts[path] = Layout(document, frontmatter.body_start)
        is_loaded = path.lower().endswith("skill.md") or path.startswith(("agents/", "commands/"))
        if is_loaded and not is_sample(path):
            site = self._site(document, "automatic")
            shell = "powershell" if frontmatter.text("shell") == "powershell" else "shell"
            automatic.read_frontmatter_hooks(frontmatter, site)
            automatic.read_bang_commands(layout, frontmatter.body_start, shell, site)
        site = self._site(document, "instruction", *tags)
        TextReader(Snippet.of(document), site, layout).read()
        for _, value in frontmatter.entries:
            span = document.span(value.start, value.end)
            if value.kind == "string" and "\\" in span.text:  # escapes could disguise its words
                self.read_text(Snippet(value.text, span), site._replace(span=span, depth=1))

    # The Session protocol

    def out_of_time(self) -> bool:
        return time.monotonic() > self._deadline

    def record(self, fact: Fact) -> Fact:
        self.effects += 1
        if not self.effects % 256 and self.out_of_time():
            raise OutOfTimeError
        identity = fact.text if fact.kind in ("reads", "writes", "contacts") else ""
        known = self._facts.setdefault((fact.kind, fact.subject + identity, fact.span), fact)
        known.tags |= fact.tags
        if CONTEXT_WEIGHT[fact.context] > CONTEXT_WEIGHT[known.context]:
            known.context = fact.context
        return known

    def has_read(self, span: Span) -> bool:
        return any(start <= span.start < end for start, end in self._parsed.get(span.document, ()))

    def read_text(self, snippet: Snippet, site: Site) -> None:
        if site.depth > _MAX_NESTING:
            return
        if site.judge:
            site = site._replace(context=site.judge(site.span.start, site.span.end), judge=None)
        language = readers.guess_language(snippet.text) if "encoded" in site.tags else ""
        if language:
            self.read_code(language, snippet, site)
        TextReader(snippet, site).read(commands_too=not language)

    def read_code(
        self, language: str, snippet: Snippet, site: Site, scope: Scope | None = None
    ) -> Value:
        path = site.span.document.path
        if site.depth > _MAX_NESTING:
            self._give_up(path, "it nests code inside code too deeply to follow")
            return unknown()
        if not readers.has_reader(language):
            self.read_text(snippet, site)
            return unknown()
        scope = scope or Scope(site.variables if language == "shell" else None)
        reader = readers.reader_for(language)(snippet, site, scope)
        reader.read()
        if reader.too_deep:
            self._give_up(path, "it is nested too deeply to follow")
        is_whole = "inline" in site.tags or "unlabelled" not in site.tags
        if language in ("shell", "powershell") and snippet.pieces and is_whole:
            if not reader.has_syntax_errors:
                self._parsed.setdefault(site.span.document, []).append(snippet.span[1:])
        printed = [value for value in reader.printed if value.text]
        return concat(printed, "\n") if 0 < len(printed) < 50 else blend(printed)

    def shipped(self, path: str, near: str) -> str | None:
        return self.reach.resolve(path, near) if path.strip("./") else None

    def shipped_text(self, path: str, near: str) -> str | None:
        own = self.shipped(path, near)
        if not own or own == self.skill.manifest_name:
            return None
        self._reach(own)
        content = self._content(own)
        is_small = isinstance(content, Document) and len(content.text) < _MAX_KNOWN_FILE
        return content.text if is_small and isinstance(content, Document) else None

    def run_file(self, path: str, language: str, site: Site) -> Value:
        """Read a script, again only if this call gives it more weight or telling arguments."""
        if site.span.document.path != path:
            self._reach(path)
        document = self._content(path)
        if not isinstance(document, Document):
            return unknown()
        language = language or role_of(document, executable=True)[1] or "shell"
        context: Context = "automatic" if site.context == "automatic" else "script"
        runs = self._runs.setdefault(path, [])
        given = [*site.arguments, *filter(None, [site.stdin])]
        is_new = all(
            run.language != language or run.context not in (context, "automatic") for run in runs
        )
        if runs and (len(runs) >= _MAX_RUNS_A_FILE or not (is_new or any(map(is_telling, given)))):
            return runs[-1].output
        scope = Scope()
        runs.append(
            _Run(language, context, scope, unknown())
        )  # first, as scripts can call in a circle
        self.result.languages.setdefault(path, language)
        own = self._site(document, context)._replace(arguments=site.arguments, stdin=site.stdin)
        output = self.read_code(language, Snippet.of(document), own, scope)
        runs[-1] = runs[-1]._replace(output=output)
        return output

    def import_file(self, candidates: Sequence[str], site: Site) -> Value | None:
        near = site.span.document.path
        path = next(filter(None, (self.shipped(name, near) for name in candidates)), None)
        if path is None or path == near:
            return None
        self.run_file(path, "", site._replace(arguments=(), stdin=None))
        runs = self._runs.get(path)
        return unknown(ref="<module>")._replace(fields=runs[0].scope.variables if runs else {})
