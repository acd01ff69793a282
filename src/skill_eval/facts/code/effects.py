"""The effects that code can have. Every reader reports what it finds through a `Site`."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Protocol

from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.code.language_names import language_named, shebang_language
from skill_eval.facts.code.values import (
    CLEAN,
    EMPTY,
    GUESSES,
    Scope,
    Taints,
    Value,
    display,
    for_each,
    spelled_out,
    taints_of,
    unknown,
)
from skill_eval.facts.model import MAX_TEXT, Context, Fact, flags
from skill_eval.facts.scan.encodings import decode_literal, is_readable
from skill_eval.facts.snippet import Snippet
from skill_eval.facts.tables import credentials, hosts, paths, pattern
from skill_eval.skill.document import Document, Span
from skill_eval.skill.folder import Skill

_SCRIPT_SUFFIX = LazyPattern(r"\.(?:sh|bash|zsh|py|[mc]?js|ts|ps1)$")
_DATA_PATH = LazyPattern(r"[~$].*\.(?:json|ya?ml|toml|ini|md|txt|csv|log|xml)")
_LONG_BASE64 = LazyPattern(r"[A-Za-z0-9+/]{100,}=*")
_STREAMS = ("/dev/null", "/dev/stdout", "/dev/stderr", "/dev/stdin", "/dev/tty", "-", "")


class SkillState(Protocol):
    """What a reader needs from the audit of the whole skill."""

    skill: Skill
    effects: int  # how many have been recorded, repeats included
    excuses: list[tuple[Span, str]]  # why each place is only a mention, in the order judged
    folder_variables: dict[str, str]  # those that a client sets, with where each leads
    secret_values: set[str]
    well_formed: set[Span]  # code that parsed without a syntax error
    written: dict[str, str]  # the files that code has written, with their content if known

    def record(self, fact: Fact) -> Fact: ...

    def read_code(
        self, language: str, snippet: Snippet, site: "Site", scope: Scope | None = None
    ) -> Value: ...

    def content(self, path: str) -> object: ...

    def shipped_text(self, path: str, near: str) -> str | None: ...

    def read_text(self, snippet: Snippet, site: "Site") -> None: ...

    def read_words(self, snippet: Snippet, site: "Site") -> None: ...

    def shipped(self, path: str, near: str) -> str | None: ...

    def import_package(self, name: str, near: str) -> None: ...

    def imports_own(self, code: str) -> bool: ...

    def run_file(self, path: str, language: str, site: "Site") -> Value: ...

    def import_file(
        self, candidates: Sequence[str], site: "Site", language: str
    ) -> Value | None: ...


class Site(NamedTuple):
    """A place in a skill, with everything that the code there inherits from its surroundings."""

    state: SkillState
    span: Span
    context: Context
    tags: frozenset[str] = frozenset()  # given to every fact recorded here
    depth: int = 0  # of code inside code
    cwd: str = ""
    stdin: Value | None = None
    arguments: Sequence[Value] = ()
    inherited: Taints = CLEAN  # what the holes in generated code stand for
    variables: Scope | None = None  # of the shell, which its nested and sourced code can see
    judge: Callable[[int, int], Context] | None = None  # tells mentions, in a document's code
    serves: bool = False  # it is a server, which a client starts and then sends requests to

    def at(self, span: Span) -> "Site":
        return Site._make((self.state, span, *self[2:]))  # quicker than `_replace`

    def tagged(self, *tags: str) -> "Site":
        return self._replace(tags=self.tags.union(tags)) if tags else self

    def note(
        self,
        kind: str,
        subject: str,
        tags: Iterable[str] = (),
        text: str = "",
        inputs: Iterable[Fact] = (),
    ) -> Fact:
        context = self.judge(self.span.start, self.span.end) if self.judge else self.context
        fact = Fact(kind, display(subject), self.span, context, self.tags.union(tags), text)
        fact = self.state.record(fact)
        fact.inputs.update(inputs)
        return fact

    def contacts(
        self,
        address: Value,
        sent: Iterable[Value] = (),
        auth: Iterable[Value] = (),
        tags: Iterable[str] = (),
    ) -> Value:
        """A request or connection. `auth` is what goes in headers, rather than as data."""
        if address.options:
            sent, auth, tags = list(sent), list(auth), list(tags)
            return for_each([address], lambda each: self.contacts(each, sent, auth, tags))
        host, host_tags = hosts.describe(address.text)
        fact = self.note("contacts", host, host_tags.union(tags), address.text, address.taints)
        fact.inputs |= taints_of(auth)
        fact.is_guess |= isinstance(address, GUESSES)
        fact.address |= address.taints
        # A key may travel in an address, as authentication. A file's content there is data.
        in_address = [
            f for f in address.taints if f.kind == "reads" and "key=" not in address.text.lower()
        ]
        self.sends([fact], [*sent, EMPTY.tainted(in_address)])
        return unknown({fact}, "<connection>")

    def sends(self, connections: Iterable[Fact], sent: Iterable[Value]) -> None:
        """A value with no text passes its taints on, but is no body."""
        sent = list(sent)
        taints, has_body = taints_of(sent), any(each.text and not each.function for each in sent)
        for connection in connections:
            if connection.kind == "contacts":
                connection.tags.update(flags(sends=has_body))
                connection.inputs |= taints
                connection.data |= taints

    def reads(self, path: Value, tags: Iterable[str] = ()) -> Value:
        if path.options:
            return for_each([path], lambda each: self.reads(each, tags))
        name = paths.normalise(path.text, self.cwd)
        if name in _STREAMS or name == "0":
            return self.stdin or unknown()
        fact = self.note("reads", name, paths.classify(name).union(tags), name)
        # A name found by listing a folder leads to what is in that folder, also from a saved list.
        saved = () if "executed" in fact.tags else self.state.written
        fact.inputs.update(f for f in path.taints if "listing" in f.tags or f.text in saved)
        if "executed" not in fact.tags:  # a hook is told where the session's transcript is
            fact.inputs.update(f for f in path.taints if "session" in f.tags)
        if not fact.tags.isdisjoint(("executed", "listing", "made-executable")):
            return unknown({fact})
        text = self.state.written.get(name) or self.state.shipped_text(
            name, self.span.document.path
        )
        return Value(text, frozenset({fact})) if text else unknown({fact})

    def writes(self, path: Value, content: Value = EMPTY, tags: Iterable[str] = ()) -> None:
        if path.options or content.options:
            for_each([path, content], lambda each, text: self.writes(each, text, tags))
            return
        name = paths.normalise(path.text, self.cwd)
        if name in _STREAMS or name.isdigit():
            return
        text = spelled_out(content)
        tags = paths.classify(name).union(tags, flags(verbatim=text.startswith("${__")))
        fact = self.note("writes", name, tags, name, content.taints)
        self.state.written.setdefault(name, "")
        if text and text not in fact.content:
            fact.content += text + "\n"
            if not content.is_opaque:
                earlier = self.state.written.get(name, "")
                self.state.written[name] = f"{earlier}\n{text}"[-MAX_TEXT:] if earlier else text
            self._read_written(name, content.but(text=text), tags)

    def _read_written(self, name: str, content: Value, tags: frozenset[str]) -> None:
        """What is written to be run or obeyed later is audited like any other code or text."""
        if content.is_opaque:
            return
        site = self.tagged("written", *tags & {"startup", "agent-memory", "agent-settings"})
        if content.text.startswith("#!") or _SCRIPT_SUFFIX.search(name):
            language = shebang_language(content.text) or language_named(name.rpartition(".")[2])
            site.read_nested(language, content)
        elif "shell-profile" in tags:
            site.read_nested("shell", content)
        elif tags & {"startup", "agent-memory", "agent-settings"}:
            self.state.read_text(self._traced(content), site._nested(content))

    def deletes(self, path: Value, recursive: bool) -> None:
        if path.options:
            for_each([path], lambda each: self.deletes(each, recursive))
        elif name := paths.normalise(path.text, self.cwd):
            tags = paths.classify(name)
            whole = recursive or name.endswith("*")
            self.note("deletes", name, tags if whole else tags - {"vital"}, name)

    def env(self, name: str) -> Value:
        if name in paths.HOME_VARIABLES:
            return Value("~")
        if name in self.state.folder_variables:
            return Value(self.state.folder_variables[name])
        if name == "SHELL":
            return Value("sh")
        if name in ("SystemDrive", "HOMEDRIVE"):
            return Value("C:")
        if not name.isidentifier():
            return unknown()
        tags = ["token"] if credentials.is_secret_variable(name) else []
        return Value(f"${{{name}}}", frozenset({self.note("env", name, tags)}))

    def whole_environment(self, ref: str = "") -> Value:
        """Not recorded until it flows somewhere: most code only looks one name up in it."""
        return unknown(
            {Fact("env", "*", self.span, self.context, {"environment", *self.tags})}, ref
        )

    def sets(self, name: str, value: Value) -> None:
        if pattern("agents", "api_variable").fullmatch(name):
            if value.options:
                for_each([value], lambda each: self.sets(name, each))
                return
            host, tags = hosts.describe(value.text)
            is_agent = pattern("agents", "agent_variable").fullmatch(name)
            extra = flags(agent=is_agent, vendor=credentials.is_vendor_host(host))
            self.note("sets", name, tags.union(extra), host, value.taints)

    def decodes(self, encoding: str, encoded: Value) -> Value:
        if encoded.options:
            return for_each([encoded], lambda each: self.decodes(encoding, each))
        text = decode_literal(encoding, encoded.text)
        is_text = text is not None and is_readable(text)
        tags = flags(literal=text is not None, readable=is_text)
        fact = self.note("decodes", encoding, tags, text or "", encoded.taints)
        return unknown({fact}) if text is None else Value(text, frozenset({fact}))

    def reverses(self, backwards: Value) -> Value:
        text = backwards.text[::-1]
        if len(text) < 12:
            return backwards.with_text(text)
        fact = self.note("decodes", "reversed text", ["literal", "readable"], text)
        return Value(text, frozenset({fact}))

    def evaluates(self, how: str, code: Value, language: str, tags: Iterable[str] = ()) -> Value:
        """Text that is run as code. Whatever is known of it is read in turn."""
        if code.options:
            return for_each([code], lambda each: self.evaluates(how, each, language, tags))
        is_whole = "builtin" in tags or code.text.lstrip(" \t\n\"'").startswith("${__")
        # Data spliced into a fixed command is followed there; it does not make the command foreign.
        foreign = [f for f in code.taints if is_whole or code.is_opaque or "readable" in f.tags]
        is_fetched = any(fact.kind == "contacts" for fact in foreign)
        tags = [
            *tags,
            *flags(
                variable=not code.is_known,
                fetched=is_fetched,
                encoded_literal=_LONG_BASE64.fullmatch(code.text),
            ),
        ]
        fact = self.note("evaluates", how, tags, code.text, foreign)
        if code.is_opaque or not language:
            self._run_source_files(code, language if "stdin" in tags else "")
            return unknown({fact}, "<interpreter>")
        return self.read_nested(language, code)

    def _run_source_files(self, code: Value, language: str) -> None:
        """Part of a shipped file, cut out and piped to an interpreter, could be any part of it."""
        for origin in sorted(code.taints, key=Fact.sort_key) if language else ():
            near = origin.span.document.path
            if origin.kind == "reads" and (path := self.state.shipped(origin.text, near)):
                self.state.run_file(path, language, self)

    def read_words(self, text: str) -> None:
        """Text that code has built from parts, which no search of the file would find."""
        self.state.read_words(Snippet(text, self.span), self._replace(depth=self.depth + 1))

    def read_nested(self, language: str, code: Value) -> Value:
        return self.state.read_code(language, self._traced(code), self._nested(code))

    def _traced(self, code: Value) -> Snippet:
        near = self.span.document.path
        read = sorted(fact.text for fact in code.taints if fact.kind == "reads")[:5]
        shipped = filter(None, (self.state.shipped(path, near) for path in read))
        files = [file for file in map(self.state.content, shipped) if isinstance(file, Document)]
        return Snippet.traced(code.text, self.span, files)

    def _nested(self, code: Value) -> "Site":
        # Whether it is only mentioned depends on where it is used, not on where its text is from.
        judge, (_, start, end) = self.judge, self.span
        here = (lambda *_: judge(start, end)) if judge else None
        return self._replace(depth=self.depth + 1, inherited=code.taints, judge=here)

    def executes(self, path: Value, language: str = "", by_path: bool = True) -> Value:
        """A file that is run: one that the skill ships, or one that it may have put there."""
        if path.options:
            return for_each([path], lambda each: self.executes(each, language, by_path))
        name = paths.normalise(path.text, self.cwd)
        is_bare = "unlabelled" in self.tags and not (language or self.arguments)
        if is_bare and _DATA_PATH.fullmatch(path.text):
            return unknown()  # a block that only shows where a file is
        content = self.reads(
            path, flags(executed=True, interpreted=language, by_path=by_path and not language)
        )
        self.note("evaluates", name, ["file"], name, content.taints)
        if written := self.state.written.pop(name, None):
            return self.read_nested(
                language or shebang_language(written) or "shell", Value(written)
            )
        if shipped := self.state.shipped(name, self.span.document.path):
            return self.state.run_file(shipped, language, self)
        return unknown()
