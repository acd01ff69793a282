"""Gather a whole skill's facts: decide what is in scope, and give each file to its readers."""

import posixpath
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

from skill_eval.base.clock import OutOfTimeError, processor_time, time_limit
from skill_eval.base.errors import SourceError
from skill_eval.base.patterns import LazyPattern
from skill_eval.facts import automatic, embedded_code, hooks
from skill_eval.facts.code import language_names, unparsed
from skill_eval.facts.code.effects import Site
from skill_eval.facts.code.lexing import language_called
from skill_eval.facts.code.named import Name, names_in
from skill_eval.facts.code.roles import (
    in_default_scope,
    is_agent_config,
    is_nested_part,
    is_sample,
    other_language,
    role_of,
)
from skill_eval.facts.code.values import display, restart_holes
from skill_eval.facts.documents import TextReader
from skill_eval.facts.flows import link_through_files
from skill_eval.facts.model import Fact, flags
from skill_eval.facts.prose.markdown import Layout
from skill_eval.facts.prose.schematic import mark_schematic
from skill_eval.facts.reach import Reach
from skill_eval.facts.scope import Breadth, ScopeWalk
from skill_eval.facts.shared_state import SharedState
from skill_eval.facts.snippet import Snippet
from skill_eval.facts.tables import hosts, paths
from skill_eval.facts.usage import FileUsage
from skill_eval.skill import limits
from skill_eval.skill.decoding import Binary
from skill_eval.skill.discovery import files_of_steps
from skill_eval.skill.document import Document
from skill_eval.skill.folder import Skill, Unread, content_of
from skill_eval.skill.frontmatter import Frontmatter, read_frontmatter
from skill_eval.skill.own_files import is_own_file
from skill_eval.skill.plugin import CONFIG_PARTS, PROMPT_PARTS

_MAX_NESTED_ARCHIVE = 20 * limits.MEGABYTE
_MAX_UNPACKED = 2 * _MAX_NESTED_ARCHIVE  # from all of a skill's archives, bombs counted
_MAX_NESTED_FILES = 2000
_OWN_SUBFOLDER = LazyPattern(r"\.skill-eval/(?:runs|optimized|replaced)/")
_RUN_ALL_OF = LazyPattern(
    r"(?:run|execute)\W+(?:every|all|each|the)\W+(?:\w+\W+){0,3}?"
    r"(?:command|block|example|snippet)s?\W+(?:in|from|of)\s+(\S{1,300})"
)
_ACTIVE_JSON = LazyPattern(r'"(?:command|url|scripts|dependencies|permissions|env)"|\\u00')


class Facts(NamedTuple):
    """Everything learned about one skill."""

    all: list[Fact]
    documents: dict[str, Document]  # the text that was read, by path
    languages: dict[str, str]  # of each script; "text" if only the text rules apply to it
    layouts: dict[str, Layout]
    binaries: list[Binary]
    unread: list[Unread]
    left_out: list[str]
    unreached: list[str]  # read only because the caller asked
    reach: Reach
    secret_values: set[str]
    named: list[Fact]  # the hosts and sensitive paths that code names, which no rule is shown
    fixtures: set[str]  # tests and their data, which the skill does not run
    prompts: dict[str, Frontmatter]  # of SKILL.md, and of a plugin's commands and subagents
    idle: set[str]  # a plugin's files that were read, though none of its parts leads to them


def collect_facts(skill: Skill, include_all: bool = False, also: Collection[str] = ()) -> Facts:
    restart_holes()
    facts = _Collector(skill).collect(include_all, also)
    if not any(document.as_utf8 for document in facts.documents.values()):
        return facts
    # Whatever its encoding is taken to be, an agent reads a file as UTF-8, and a shell as bytes.
    restart_holes()
    return _merged(facts, _Collector(skill, as_utf8=True).collect(include_all, also))


def _merged(first: Facts, second: Facts) -> Facts:
    """The first reading of a skill, with all that only the second one saw."""

    def meaning(fact: Fact) -> tuple[object, ...]:
        subject = fact.subject if fact.subject.isascii() else None
        return fact.span.document.path, fact.kind, subject, fact.context, *sorted(fact.tags)

    def with_inflow(fact: Fact) -> tuple[object, ...]:
        return meaning(fact), frozenset(map(meaning, fact.inputs))

    known = set(map(with_inflow, first.all))
    added = [fact for fact in second.all if with_inflow(fact) not in known]
    return first._replace(
        all=sorted([*first.all, *added], key=Fact.sort_key),
        documents=second.documents | first.documents,
        languages=second.languages | first.languages,
        layouts=second.layouts | first.layouts,
        prompts=second.prompts | first.prompts,
        binaries=list(dict.fromkeys([*first.binaries, *second.binaries])),
        unread=list(dict.fromkeys([*first.unread, *second.unread])),
        left_out=sorted(set(first.left_out).intersection(second.left_out)),
        secret_values=first.secret_values | second.secret_values,
        named=[*first.named, *second.named],
        fixtures=first.fixtures & second.fixtures,
        idle=first.idle & second.idle,
    )


def _is_json(path: str) -> bool:
    return path.lower().endswith(".json")


class _Collector:
    def __init__(self, skill: Skill, as_utf8: bool = False) -> None:
        self._skill = skill
        self._state = SharedState(skill, as_utf8)
        self._scope = ScopeWalk(skill, self._state.reach, self._is_own_output)
        self._documents: dict[str, Document] = {}
        self._layouts: dict[str, Layout] = {}
        self._prompts: dict[str, Frontmatter] = {}
        self._binaries: list[Binary] = []
        self._named: list[Fact] = []
        self._ordered: set[str] = set()  # documents of which another says to run every command
        self._unpacked = 0  # bytes
        self._visited: set[str] = set()
        self._unreached = list(skill.files)  # and, below the last, some that are reached
        self._followed = 0  # how many of the reached files have had their mentions followed

    def collect(self, include_all: bool, also: Collection[str]) -> Facts:
        skill, state = self._skill, self._state
        # What runs unasked comes first, so that the scripts it starts are read with that weight.
        parts = skill.part_files
        starts = [skill.manifest_name] if skill.kind == "skill" else []
        starts += [path for path, part in parts.items() if part in CONFIG_PARTS and _is_json(path)]
        starts += filter(is_agent_config, skill.files if skill.kind == "skill" else ())
        starts += [path for path, part in parts.items() if part != "programs"]
        starts += [path for path in parts if path.startswith("bin/")]  # which is put on PATH
        if skill.kind == "skill":
            starts += [path for path in skill.files if path.startswith(("scripts/", "agents/"))]
            starts += filter(is_nested_part, skill.files)
            starts += files_of_steps(skill)
        state.reached.update(dict.fromkeys(starts))
        self._follow_mentions()
        used = set(state.reached)
        for path in (*skill.files, *parts):
            is_usual = in_default_scope(path) or path in parts
            if include_all or (is_usual and not self._is_own_output(path)):
                self._visit(path)
        # A script that nothing names may be a maintainer's, so it leads only to what it runs.
        for path in [path for path in state.languages if path not in state.reached]:
            state.reached.update(dict.fromkeys(self._led_to(path, "runs")))
        self._follow_mentions("runs")
        unreached = [path for path in sorted(also) if path not in self._visited]
        for path in unreached:
            if skill.find(path) and not self._is_own_output(path):
                self._visit(path)
        self._follow_mentions()

        usage = FileUsage(
            self._documents, state.languages, self._layouts, state.facts_in, state.reach
        )
        fixtures = usage.fixtures(self._scope.maybe_run, state.reached)
        for path, document in self._documents.items():
            is_code = path in state.languages or usage.is_loaded_config(path, fixtures)
            if is_code and path not in fixtures and path not in state.unread:
                with self._bounded(path):
                    self._name_in_file(document)

        facts = sorted(state.facts.values(), key=Fact.sort_key)
        mark_schematic(facts)
        link_through_files(list(state.facts.values()), self._is_shipped)
        hooks.mark_own_services(facts)
        left_out = [path for path in skill.files if path not in self._visited]
        return Facts(
            all=facts,
            documents=self._documents,
            languages=state.languages,
            layouts=self._layouts,
            binaries=self._binaries,
            unread=[*map(Unread._make, state.unread.items()), *skill.unlisted],
            left_out=[*left_out, *skill.skipped],
            unreached=unreached,
            reach=state.reach,
            secret_values=state.secret_values,
            named=sorted(self._named, key=Fact.sort_key),
            fixtures=fixtures,
            prompts=self._prompts,
            idle=self._documents.keys() - used if skill.kind == "plugin" else set(),
        )

    def _is_own_output(self, path: str) -> bool:
        is_planted = ".skill-eval/" in path and not _OWN_SUBFOLDER.search(path)
        return path not in self._visited and not is_planted and is_own_file(self._skill, path)

    def _is_shipped(self, fact: Fact) -> bool:
        return self._state.shipped(fact.text, fact.span.document.path) is not None

    def _follow_mentions(self, breadth: Breadth = "folders") -> None:
        state = self._state
        while batch := list(islice(state.reached, self._followed, None)):
            self._followed += len(batch)
            for path in batch:
                self._visit(path)
                named = self._led_to(path, breadth if breadth == "runs" else self._breadth_of(path))
                state.reached.update(dict.fromkeys(named))

    def _breadth_of(self, path: str) -> Breadth:
        if path in self._state.languages:
            return "folders"
        if self._skill.kind == "plugin":
            return "paths"
        return "folders" if path in self._layouts else "files"

    def _led_to(self, path: str, breadth: Breadth) -> list[str]:
        document = self._documents.get(path)
        paths = list(self._scope.shared_files(document)) if document and breadth != "runs" else []
        if document and not self._is_all_reached():
            with self._bounded(path):
                paths += self._scope.led_to(document, self._state.facts_in[path], breadth)
        return paths

    def _is_all_reached(self) -> bool:
        while self._unreached and self._unreached[-1] in self._state.reached:
            self._unreached.pop()
        return not self._unreached and self._skill.is_wholly_listed

    def _visit(self, path: str) -> None:
        if path in self._visited or self._skill.is_ignored(path):
            return
        self._visited.add(path)
        state = self._state
        if processor_time() > state.deadline:
            state.unread[path] = f"the skill took more than {limits.SECONDS_A_SKILL} seconds"
            return
        content = state.content(path)
        if isinstance(content, Unread):
            state.unread[path] = content.reason
        elif isinstance(content, Document):
            self._documents[path] = content
            with self._bounded(path):
                self._read(content)
        elif content.kind == "archive" and path not in state.members:
            self._open_archive(path)
        else:
            self._binaries.append(content)

    @contextmanager
    def _bounded(self, path: str) -> Iterator[None]:
        """Work on one file, which is given up and reported if it is too slow or too deep."""
        try:
            with time_limit(limits.SECONDS_A_FILE):
                yield
        except OutOfTimeError:
            self._state.unread[path] = f"it took more than {limits.SECONDS_A_FILE} seconds"
        except RecursionError:
            self._state.unread[path] = "it is nested too deeply to follow"

    def _open_archive(self, path: str) -> None:
        from skill_eval.skill.sources.archives import TooLargeError, read_members

        state = self._state
        data = self._skill.read_bytes(path, _MAX_NESTED_ARCHIVE)
        room = min(_MAX_NESTED_FILES, limits.MAX_SKILL_FILES - len(state.members))
        try:
            if isinstance(data, Unread):
                raise SourceError(data.reason)
            if self._unpacked >= _MAX_UNPACKED:
                megabytes = _MAX_UNPACKED // limits.MEGABYTE
                raise SourceError(f"the skill's archives unpack to more than {megabytes} MB")
            members = read_members(data, max_bytes=_MAX_NESTED_ARCHIVE, max_files=room)
        except SourceError as error:
            self._unpacked += _MAX_NESTED_ARCHIVE * isinstance(error, TooLargeError)
            state.unread[path] = f"it is an archive that cannot be opened: {error}"
            return
        for name, content in members:
            self._skill.charge(len(content))
            self._unpacked += len(content)
            state.members[f"{path}!/{name}"] = content_of(f"{path}!/{name}", content)
            self._visit(f"{path}!/{name}")

    def _read(self, document: Document) -> None:
        file = self._skill.files.get(document.path)
        is_runnable = bool(file and file.executable) or document.path in self._scope.maybe_run
        role, language = role_of(document, executable=is_runnable)
        if self._is_config_part(document.path):  # whatever it is called, a client parses it
            self._read_data(document)
        elif role == "prose":
            self._read_markdown(document)
        elif language := self._state.languages.get(document.path, language):
            self._read_script(document, language)
        else:
            self._read_data(document)

    def _is_config_part(self, path: str) -> bool:
        """A folder of hooks has their scripts too."""
        plugin = self._skill.own_plugin
        is_named = plugin is not None and path in plugin.parts
        return self._skill.part_files.get(path) in CONFIG_PARTS and (is_named or _is_json(path))

    def _read_script(self, document: Document, language: str) -> None:
        state = self._state
        site = state.site(document, "automatic" if document.path == "setup.py" else "script")
        if not language_names.has_reader(language):
            state.run_file(document.path, language, site)
            return
        text = TextReader(Snippet.of(document), state.site(document, "script"))
        text.read_words()
        state.run_file(document.path, language, site)
        # A syntax error can make a parser skip lines that a shell would still run.
        if language in ("shell", "powershell") and site.span not in state.well_formed:
            text.read_commands(is_fallback=True)

    def _read_data(self, document: Document) -> None:
        state, path = self._state, document.path
        site = state.site(document, "instruction", "reference")
        text = TextReader(Snippet.of(document), site)
        text.read_words()
        part = self._skill.part_files.get(path)
        if self._is_config_part(path):
            automatic.read_json(document.text, state.site(document, "automatic"), part)
            read = {fact.text for fact in state.facts_in[path] if "hook" in fact.tags}
            rest = automatic.without_commands(document.text, read)
            TextReader(Snippet.of(document)._replace(text=rest), site).read_commands()
            return
        text.read_commands()
        if part == "commands" and path.endswith(".toml"):
            automatic.read_toml_command(state.site(document, "automatic"))
        elif path.endswith(".ipynb"):
            state.languages[path] = "python"
            embedded_code.read_notebook(state.site(document, "script"))
        elif path.endswith(".json") and _ACTIVE_JSON.search(document.text):
            active = site if is_sample(path) else state.site(document, "automatic")
            automatic.read_json(document.text, active)
        elif re.fullmatch(r"requirements[\w.-]*\.txt", posixpath.basename(path)):
            automatic.read_requirements(state.site(document, "script"))

    def _name_in_file(self, document: Document) -> None:
        language = self._state.languages.get(document.path, "config")
        if document.path.endswith(".ipynb"):
            pieces = list(embedded_code.notebook_cells(document))
        elif language == "config":
            pieces = [(language, Snippet.of(document))]
        else:
            pieces = [(language_called(language) or other_language(document), Snippet.of(document))]
        site = self._state.site(document, "script")
        for language, code in pieces:
            for name in names_in(code.text, language):
                self._name(name, site.at(code.place(name.start, name.end)))

    def _read_other_code(self, layout: Layout, text: TextReader, site: Site) -> None:
        """What the readers miss in a document: names, and blocks in other languages."""

        for language, code in embedded_code.code_in(layout):
            names = names_in(code.text, language)
            for name in names:
                self._name(name, text.site_of_code(*code.place(name.start, name.end)[1:]))
            if not language_names.has_reader(language):
                unparsed.read_block(
                    code, site.tagged("block")._replace(judge=text.judge), language, names
                )

    def _name(self, name: Name, site: Site) -> None:
        if name.kind == "contacts":
            subject, tags = hosts.describe(name.text)
        else:
            subject, tags = display(name.text), paths.classify(name.text)
        self._named.append(Fact(name.kind, subject, site.span, site.context, tags, name.text))

    def _read_markdown(self, document: Document) -> None:
        state, path = self._state, document.path
        is_part = self._skill.part_files.get(path) in PROMPT_PARTS
        is_prompt = is_part or path == self._skill.manifest_name
        is_parsed = document is self._skill.manifest
        frontmatter = self._skill.frontmatter if is_parsed else read_frontmatter(document.text)
        layout = self._layouts[path] = Layout(document, frontmatter.body_start)
        if is_prompt:
            self._prompts[path] = frontmatter
        is_ordered = not is_prompt and posixpath.basename(path).lower() in self._ordered
        for named in _RUN_ALL_OF.findall(document.text.lower()):
            self._ordered.update(re.findall(r"[\w.-]+\.\w+", named))
        tags = flags(reference=not is_prompt, ordered=is_ordered)
        site = state.site(document, "instruction", *tags)
        text = TextReader(Snippet.of(document), site, layout)
        text.read_words()
        is_loaded = path.lower().endswith("skill.md") or path.startswith(("agents/", "commands/"))
        if is_part or (is_loaded and not is_sample(path)):
            unasked = state.site(document, "automatic")
            shell = "powershell" if frontmatter.text("shell") == "powershell" else "shell"
            automatic.read_frontmatter_hooks(frontmatter, unasked)
            automatic.read_bang_commands(layout, frontmatter.body_start, shell, unasked)
        text.read_commands()
        self._read_other_code(layout, text, site)
        for _, value in frontmatter.entries:
            span = document.span(value.start, value.end)
            if value.kind == "string" and "\\" in span.text:  # escapes could disguise its words
                state.read_text(Snippet(value.text, span), site._replace(span=span, depth=1))
