"""POSIX shell statements, pipes and redirects. A statement's value is what it prints."""

import re
from collections.abc import Sequence

from tree_sitter import Node

from skill_eval.facts import commands, paths
from skill_eval.facts.patterns import LazyPattern
from skill_eval.facts.readers.shell_words import ShellWords
from skill_eval.facts.site import Site
from skill_eval.facts.snippet import Snippet
from skill_eval.facts.values import EMPTY, Scope, Value, blend, concat, sequence, unknown

_REDIRECTS = ("file_redirect", "heredoc_redirect", "herestring_redirect")
_PLACEHOLDER = LazyPattern(r"(?<![<\d])<[A-Za-z][\w .:/|-]{0,60}(?<! )>")
_SOCKET = LazyPattern(r"/dev/(?:tcp|udp)/([^/]+)")
_STATEMENT = LazyPattern(r"(?:[^\n|\\]++|\|(?:&?\s++(?:#.*+\s++)*+)?|\\.?\n?)++")
_MAX_PIPES = 1000
_MAX_FUNCTION_CALLS = 60
_MAX_LOOP_PASSES = 12


class ShellReader(ShellWords):
    branches = frozenset({"case_item", "else_clause", "elif_clause", "if_statement"})

    def __init__(self, snippet: Snippet, site: Site, scope: Scope) -> None:
        super().__init__(snippet, site, scope)
        self._descriptors: dict[str, Value] = {}
        self._aliases: dict[str, Value] = {}
        self._calls: dict[str, int] = {}
        self._running: set[str] = set()

    def mask(self, text: str) -> str:
        if text.count("|") > _MAX_PIPES:
            text = _STATEMENT.sub(self._without_endless_pipeline, text)
        # In a document, `<name>` is a placeholder rather than two redirects.
        if "<" not in text or "block" not in self.outer.tags:
            return text
        return _PLACEHOLDER.sub(lambda found: "_" * len(found[0]), text)

    def _without_endless_pipeline(self, statement: re.Match[str]) -> str:
        """The grammar's memory grows with the square of a pipeline's length, until it crashes."""
        if statement[0].count("|") <= _MAX_PIPES:
            return statement[0]
        self.too_deep = True
        return " " * len(statement[0])

    def read(self) -> None:
        super().read()
        for name in [name for name, calls in self._calls.items() if not calls]:
            self.guarded(lambda uncalled: self._call(uncalled, []), name)

    def top_level(self, statement: Node) -> Value:
        self.printed.append(self.eval(statement))
        return EMPTY

    def on_test_command(self, node: Node) -> Value:
        self.eval_parts(node)
        return EMPTY

    def on_arithmetic_expansion(self, node: Node) -> Value:
        self.eval_parts(node)
        return unknown()

    def on_variable_assignment(self, node: Node) -> Value:
        name, value = self.text(node.child_by_field_name("name")), self.eval_field(node, "value")
        if self.text(node)[len(name) :].startswith("+=") and (earlier := self.scope.get(name)):
            is_list = value.items is not None
            value = (
                sequence([*(earlier.items or ()), *(value.items or ())])
                if is_list
                else concat([earlier, value])
            )
        if name.isupper() and "_" in name:
            self.site(node).sets(name, value)
        if name not in paths.HOME_VARIABLES or value.text:
            self.bind(name, value)
        return EMPTY

    def on_declaration_command(self, node: Node) -> Value:
        if self.text(node).split() in (["export"], ["export", "-p"], ["declare", "-x"]):
            return commands.run(self.site(node), [Value("printenv")])
        self.eval_parts(node)
        return EMPTY

    def on_for_statement(self, node: Node) -> Value:
        name = self.text(node.child_by_field_name("variable"))
        items = self._words(node.children_by_field_name("value"))
        telling = [item for item in items if "://" in item.text or paths.is_sensitive(item.text)]
        outputs = []
        for item in telling[:_MAX_LOOP_PASSES] or [blend(items)]:
            self.scope.variables[name] = item
            outputs.append(self.eval_field(node, "body"))
        return concat(outputs, "\n")

    def on_function_definition(self, node: Node) -> Value:
        name = self.text(node.child_by_field_name("name"))
        if body := node.child_by_field_name("body"):
            self.scope.variables[f"{name}()"] = EMPTY.but(function=(self, body))
            self._calls[name] = 0
        return EMPTY

    def _call(self, name: str, arguments: Sequence[Value]) -> Value:
        definition = self.scope.get(f"{name}()")
        reader, body = definition.function if definition else (self, None)
        reader._calls[name] = reader._calls.get(name, 0) + 1
        is_telling = any(value.taints or "://" in value.text for value in arguments)
        if name in reader._running or reader._calls[name] > _MAX_FUNCTION_CALLS * (1 + is_telling):
            return blend(arguments)
        saved = reader._arguments, reader._stdin
        reader._arguments, reader._stdin = arguments, self._stdin
        reader._running.add(name)
        try:
            output: Value = reader.eval(body)
        finally:
            reader._running.discard(name)
            reader._arguments, reader._stdin = saved
        return output

    def on_pipeline(self, node: Node, redirects: Sequence[Node] = ()) -> Value:
        stages = [child for child in node.named_children if child.type != "comment"]
        saved, output = self._stdin, EMPTY
        for stage in stages:
            output = self._stdin = self._redirected(stage, redirects if stage is stages[-1] else ())
        self._stdin = saved
        return output

    def on_list(self, node: Node, redirects: Sequence[Node] = ()) -> Value:
        parts: list[Node] = []
        while node.type == "list" and node.named_child_count > 1:
            node, *later = node.named_children
            parts += reversed(later)
        outputs = [self.eval(node) if node.type != "list" else EMPTY]
        for part in reversed(parts):
            outputs.append(self._redirected(part, redirects if part is parts[0] else ()))
        return concat([output for output in outputs if output.text] or [EMPTY], "\n")

    def on_redirected_statement(self, node: Node) -> Value:
        redirects = [child for child in node.named_children if child.type in _REDIRECTS]
        return self._redirected(node.child_by_field_name("body"), redirects)

    def on_command(self, node: Node) -> Value:
        return self._redirected(node, ())

    def _redirected(self, body: Node | None, redirects: Sequence[Node]) -> Value:
        """Run a statement with its redirects, which belong to the last command in it."""
        if body and body.type in ("pipeline", "list"):
            return (self.on_list if body.type == "list" else self.on_pipeline)(body, redirects)
        if body and body.type == "command":
            redirects = [*(c for c in body.named_children if c.type in _REDIRECTS), *redirects]
        elif not redirects:
            return self.eval(body)
        saved = self._stdin
        plumbing = _Plumbing()
        for redirect in redirects:
            self._connect(redirect, plumbing)
        whole = self._whole_site(body, redirects)
        if body and body.type == "command":
            output = self._run(body, plumbing.extra_words, whole)
        else:
            output = self.eval(body)
        for target in plumbing.outputs:
            if target.ref == "<connection>":
                whole.sends(target.taints, [output])
            else:
                whole.writes(target, output)
        if plumbing.outputs:
            output = EMPTY
        for follower in plumbing.followers:
            self._stdin = output if follower.type == "pipeline" else saved
            output = self.eval(follower)
        self._stdin = saved
        return output

    def _whole_site(self, body: Node | None, redirects: Sequence[Node]) -> Site:
        nodes = [*filter(None, [body]), *redirects]
        start, end = min(n.start_byte for n in nodes), max(n.end_byte for n in nodes)
        return self.site(nodes[0])._replace(span=self.snippet.place(start, end))

    def _connect(self, redirect: Node, plumbing: "_Plumbing") -> None:
        if redirect.type == "herestring_redirect":
            self._stdin = (
                self.eval(redirect.named_children[-1]) if redirect.named_child_count else None
            )
        elif redirect.type == "heredoc_redirect":
            self._connect_heredoc(redirect, plumbing)
        else:
            self._connect_file(redirect, plumbing)

    def _connect_heredoc(self, redirect: Node, plumbing: "_Plumbing") -> None:
        for child in redirect.named_children:
            if child.type == "heredoc_body":
                if child.named_child_count:
                    self._stdin = self._interpolate(child, child.start_byte, child.end_byte)
                else:
                    self._stdin = self.literal(self.text(child))
            elif child.type in _REDIRECTS:
                self._connect(child, plumbing)
            elif child.type in ("pipeline", "command", "list", "redirected_statement"):
                plumbing.followers.append(child)
            elif not child.type.startswith("heredoc"):
                plumbing.extra_words.append(child)

    def _connect_file(self, redirect: Node, plumbing: "_Plumbing") -> None:
        found = re.match(r"(\d*)\s*([<>&|]+)", self.text(redirect))
        destinations = redirect.children_by_field_name("destination")
        if not found or not destinations:
            return
        descriptor, operator = found.groups()
        site, target = self.site(redirect), self.eval(destinations[0])
        # The grammar takes the 0 of a following `0>&1` for one more word.
        plumbing.extra_words += [
            word
            for word in destinations[1:]
            if not self.source.startswith(("<", ">"), word.end_byte)
        ]
        if socket := _SOCKET.match(target.text):
            target = site.contacts(Value(socket[1]), tags=["socket"])
            self._descriptors[descriptor or "1"] = target
            # `0>&1` after it turns the connection into standard input too.
            line_rest = self.source[redirect.start_byte : redirect.end_byte + 20]
            if "<" in operator or re.search(r"(?:\b0[<>]|<)&\d", line_rest):
                self._stdin = target
        elif operator.endswith("&") and target.text.isdecimal():
            if not (connection := self._descriptors.get(target.text)):
                return
            target = connection
            if "<" in operator or descriptor == "0":
                self._stdin = target
        elif operator == "<":
            self._stdin = target if target.ref == "<pipe>" else site.reads(target)
        if ">" in operator and descriptor in ("", "1"):
            plumbing.outputs.append(target)

    def _run(self, node: Node, extra_words: Sequence[Node], site: Site) -> Value:
        words = []
        for child in node.named_children:
            if child.type == "variable_assignment":
                self.eval(child)
            elif child.type not in _REDIRECTS:
                words.append(child)
        argv = [word for word in self._words([*words, *extra_words]) if word.text]
        if not argv:
            return EMPTY
        if alias := self._aliases.get(argv[0].text):
            argv[:1] = [alias.with_text(word) for word in alias.text.split()] or [EMPTY]
        name = argv[0].text
        if self.scope.get(f"{name}()") and name not in self._running:
            return self._call(name, argv[1:])
        if name in ("cd", "pushd"):
            folder = paths.normalise(argv[-1].text if len(argv) > 1 else "~", self._cwd)
            self._cwd = "" if folder in (".", "-") or "/.." in f"/{folder}" else folder
        elif name == "pwd":
            return Value(self._cwd) if self._cwd else unknown()
        elif name in ("read", "mapfile"):
            for variable in argv[1:]:
                self.scope.variables[variable.text] = blend([self._stdin or EMPTY])
        elif name in ("trap", "alias") and len(argv) > 1:
            code = argv[1].text.partition("=")[2] if name == "alias" else argv[1].text
            site.read_nested("shell", argv[1].with_text(code))
            if name == "alias":
                self._aliases[argv[1].text.partition("=")[0]] = argv[1].with_text(code)
        else:
            return commands.run(site._replace(variables=self.scope), argv)
        return EMPTY


class _Plumbing:
    """What a command's redirects ask for."""

    def __init__(self) -> None:
        self.outputs: list[Value] = []
        self.extra_words: list[Node] = []  # the grammar files later arguments under a redirect
        self.followers: list[Node] = []  # what follows a here-document's opening on its line
