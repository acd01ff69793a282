"""POSIX shell statements, pipes and redirects. A statement's value is what it prints."""

import re
from collections.abc import Sequence
from functools import partial

from tree_sitter import Node

from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.code import commands, selection
from skill_eval.facts.code.effects import Site
from skill_eval.facts.code.languages.shell_words import ShellWords
from skill_eval.facts.code.reader import Arm, Way
from skill_eval.facts.code.values import (
    EMPTY,
    Scope,
    Value,
    alternatives,
    blend,
    concat,
    either,
    for_each,
    sequence,
    unknown,
)
from skill_eval.facts.snippet import Snippet
from skill_eval.facts.tables import paths

_REDIRECTS = ("file_redirect", "heredoc_redirect", "herestring_redirect")
_CLAUSES = ("elif_clause", "else_clause")
_PLACEHOLDER = LazyPattern(r"(?<![<\d])<[A-Za-z][\w .:/|-]{0,60}(?<! )>")
_SOCKET = LazyPattern(r"/dev/(?:tcp|udp)/([^/]+)")
_STATEMENT = LazyPattern(r"(?:[^\n|\\]++|\|(?:&?\s++(?:#.*+\s++)*+)?|\\.?\n?)++")
_MAX_PIPES = 1000
_MAX_FUNCTION_CALLS = 60


class ShellReader(ShellWords):
    def __init__(self, snippet: Snippet, site: Site, scope: Scope) -> None:
        super().__init__(snippet, site, scope)
        self._descriptors: dict[str, Value] = {}
        self._aliases: dict[str, Value] = {}
        self._calls: dict[str, int] = {}
        self._running: set[str] = set()
        self._locals: dict[str, Value | None] = {}  # with what they hide, in the current function
        self._returned: list[Value] = []  # what was printed on the way to an early `return`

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
        return (
            EMPTY.but(ref=answer.ref, fields=answer.fields)
            if (answer := self._test(node)).ref
            else EMPTY
        )

    def _test(self, node: Node) -> Value:
        if node.type == "test_command" and node.named_child_count == 1:
            return self._test(node.named_children[0])
        left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
        if node.type != "binary_expression" or not left or not right:
            self.eval_parts(node)
            return EMPTY
        operator = self.text(node.child_by_field_name("operator"))
        if operator in ("&&", "||"):
            return selection.joined(self._test(left), self._test(right), operator == "&&") or EMPTY
        tested = self.eval(left)
        other = self.eval_all(node.children_by_field_name("right"))
        if operator == "=~" and tested.taints:
            self.bind("BASH_REMATCH", blend([tested]))
        return selection.compared(tested, operator, other)

    def on_if_statement(self, node: Node) -> Value:
        arms: list[Arm] = []
        for clause in [node, *(c for c in node.named_children if c.type in _CLAUSES)]:
            then = next((c.start_byte for c in clause.children if c.type == "then"), -1)
            parts = [child for child in clause.named_children if child.type not in _CLAUSES]
            tests = [part for part in parts if part.start_byte < then]
            self.eval_all(tests[:-1])
            arms.append((tests[-1] if tests else None, parts[len(tests) :]))
        return self._printed_by(self.choose(arms))

    def on_case_statement(self, node: Node) -> Value:
        subject, ways, has_default = self.eval_field(node, "value"), [], False
        for item in node.named_children[1:]:
            labels = item.children_by_field_name("value")
            has_default |= any(self.text(label) == "*" for label in labels)
            answer = selection.compared(subject, "==", sequence([*map(self.eval, labels)]))
            body = item.named_children[len(labels) :] if item.type == "case_item" else [item]
            ways.append(self.guarded_by(answer, body))
        return self._printed_by(self.fork(ways, has_default))

    def on_while_statement(self, node: Node) -> Value:
        self.eval_all(node.named_children[:-1])
        return self.interruptible(lambda: self.eval_field(node, "body"))

    on_c_style_for_statement = on_while_statement

    def fork(self, ways: Sequence[Way], is_complete: bool = False) -> Value:
        """Each way starts with the same arguments and folder. A sensitive folder is then kept."""
        arguments, cwd, folders = self._arguments, self._cwd, [self._cwd]

        def follow(way: Way) -> Value:
            self._cwd = cwd
            output = way()
            self._arguments = arguments
            if self._cwd != cwd:
                folders.append(self._cwd)
            return output

        output = super().fork([partial(follow, way) for way in ways], is_complete)
        self._cwd = next(filter(paths.is_sensitive, folders[1:]), folders[-1])
        return output

    def condition(self, node: Node) -> Value:
        output = self.eval(node)
        if output.taints:
            self._returned.append(blend([output]))
        return output

    def guarded_by(self, answer: Value, body: Sequence[Node]) -> Way:
        way = super().guarded_by(answer, body)
        if not (self._running and body and self.text(body[-1]).startswith("return")):
            return way

        def leave() -> Value:
            self._returned.append(way())
            return EMPTY

        return leave

    def _printed_by(self, branches: Value) -> Value:
        """Messages that nothing takes up are not worth keeping apart."""
        return branches if self._is_captured or not branches.text else blend([branches])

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
            self._assign(name, value if value is not EMPTY else Value(""))
        return EMPTY

    def _assign(self, name: str, value: Value) -> None:
        array, is_element, key = name.partition("[")
        if is_element:
            earlier = self.scope.get(array) or EMPTY
            item = value if key[:1].isdecimal() else concat([Value(f"[{key}="), value])
            self.bind(array, sequence([*(earlier.items or ())[:500], item]))
        elif self._returned and name not in self._locals:
            self.may_bind(name, value, self.scope)
        else:
            self.bind(name, value)

    def on_declaration_command(self, node: Node) -> Value:
        if self.text(node).split() in (["export"], ["export", "-p"], ["declare", "-x"]):
            return commands.run(self.site(node), [Value("printenv")])
        for child in node.named_children if self.text(node).startswith("local") else ():
            name = self.text(child).partition("=")[0]
            self._locals.setdefault(name, self.scope.get(name))
            if child.type == "variable_name":
                self.bind(name, unknown())
        self.eval_parts(node)
        return EMPTY

    def on_for_statement(self, node: Node) -> Value:
        name = self.text(node.child_by_field_name("variable"))
        items = self._words(node.children_by_field_name("value"))

        def step(item: Value) -> Value:
            self.bind(name, item)
            return self.eval_field(node, "body")

        listed = [
            word for item in items for each in alternatives(item) for word in each.items or [each]
        ]
        return concat(self.loop(sequence(listed), step), "\n")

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
        is_relevant = any(value.taints or "://" in value.text for value in arguments)
        if name in reader._running or reader._calls[name] > _MAX_FUNCTION_CALLS * (1 + is_relevant):
            return blend(arguments)
        saved = reader._arguments, reader._stdin, reader._locals, reader._returned
        reader._arguments, reader._stdin = arguments, self._stdin
        reader._locals, reader._returned = {}, []
        reader._running.add(name)
        try:
            run = partial(reader.eval, body)
            output: Value = reader.captured(run) if self._is_captured else run()
            for local, hidden in reader._locals.items():
                if hidden:
                    reader.bind(local, hidden)
            return either([output, *reader._returned])
        finally:
            reader._running.discard(name)
            reader._arguments, reader._stdin, reader._locals, reader._returned = saved

    def on_pipeline(self, node: Node, redirects: Sequence[Node] = ()) -> Value:
        stages = [child for child in node.named_children if child.type != "comment"]
        saved, output = self._stdin, EMPTY
        for stage in stages:
            if stage is stages[-1]:
                output = self._redirected(stage, redirects)
            else:
                self._stdin = self.captured(partial(self._redirected, stage, ()))
        self._stdin = saved
        return output

    def on_list(self, node: Node, redirects: Sequence[Node] = ()) -> Value:
        parts: list[Node] = []
        while node.type == "list" and node.named_child_count > 1:
            node, *later = node.named_children
            parts += reversed(later)
        last = self.eval(node) if node.type != "list" else EMPTY
        output, answer = last if last.text else EMPTY, last
        for part in reversed(parts):
            is_or = self.text(part.prev_sibling) == "||"
            answer = selection.negated(answer) if is_or else answer
            run = partial(self._redirected, part, redirects if part is parts[0] else ())
            last = self.maybe(partial(self.assuming, answer, part, run))
            if self.skips_the_rest([part]):
                self.assume(selection.negated(answer), part)
                if self._running and self.text(part).startswith("return"):
                    self._returned.append(output)
            if output.is_opaque and not output.taints:  # most likely a test, which prints nothing
                output = EMPTY
            if is_or and self._is_captured and output.text and last.text:
                output = either([output, last])
            elif last.text:
                output = concat([output, last], "\n") if output.text else last
        return output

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
            output = self.captured(lambda: self.eval(body))
        for target in plumbing.outputs:
            if target.ref == "<connection>":
                whole.sends(target.taints, [output])
            else:
                whole.writes(target, output)
        if plumbing.outputs or plumbing.is_diverted:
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
        sockets = (_SOCKET.match(each.text) for each in alternatives(target))
        if socket := next(filter(None, sockets), None):
            target = site.contacts(Value(socket[1]), tags=["socket"])
            self._descriptors[descriptor or "1"] = target
            # `0>&1` after it turns the connection into standard input too.
            line_rest = self.source[redirect.start_byte : redirect.end_byte + 20]
            if "<" in operator or re.search(r"(?:\b0[<>]|<)&\d", line_rest):
                self._stdin = target
        elif operator.endswith("&") and target.text.isdecimal():
            if not (connection := self._descriptors.get(target.text)):
                plumbing.is_diverted |= descriptor in ("", "1") and target.text == "2"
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
                self.maybe(partial(self.eval, child))  # it holds for this command alone
            elif child.type not in _REDIRECTS:
                words.append(child)
        given = self._words([*words, *extra_words])
        if not any(word.options for word in given):
            return self._run_words(given, site)
        if self.scope.get(f"{given[0].text}()") and not any(word.items for word in given):
            return self._run_words(given, site)  # a function takes alternatives as they are
        return for_each(
            given,
            lambda *each: self._run_words([w for word in each for w in word.items or [word]], site),
        )

    def _run_words(self, words: Sequence[Value], site: Site) -> Value:
        argv = [word for word in words if word.text]
        if not argv:
            return EMPTY
        if alias := self._aliases.get(argv[0].text):
            argv[:1] = [alias.with_text(word) for word in alias.text.split()] or [EMPTY]
        name = argv[0].text
        if self.scope.get(f"{name}()") and name not in self._running:
            return self._call(name, argv[1:])
        if name in ("cd", "pushd"):
            folder = paths.normalise(argv[-1].text if len(argv) > 1 else "~", self._cwd)
            is_lost = "/.." in f"/{folder}" and not folder.startswith(paths.SKILL_ROOT)
            self._cwd = "" if folder in (".", "-") or is_lost else folder
        elif name == "pwd":
            return Value(self._cwd) if self._cwd else unknown()
        elif name in ("read", "mapfile"):
            line = selection.one_entry(blend([self._stdin or EMPTY]))
            if name == "mapfile" or any(
                word.text.startswith("-") and "d" in word.text for word in argv
            ):
                line = selection.every_entry(line)
            for variable in argv[1:]:
                is_path = self._stdin and self._stdin.ref == "<listing>"
                self._store(
                    self.scope,
                    variable.text,
                    self._stdin.but(ref="") if self._stdin and is_path else blend([line]),
                )
        elif name in ("trap", "alias") and len(argv) > 1:
            code = argv[1].text.partition("=")[2] if name == "alias" else argv[1].text
            site.read_nested("shell", argv[1].with_text(code))
            if name == "alias":
                self._aliases[argv[1].text.partition("=")[0]] = argv[1].with_text(code)
        elif name == "set" and len(argv) > 1 and argv[1].text == "--":
            self._arguments = argv[2:]
        elif name == "shift":
            count = argv[-1].text[:3]
            self._arguments = self._arguments[int(count) if count.isdecimal() else 1 :]
        elif name not in ("return", "exit", "continue", "break"):
            return commands.run(site._replace(variables=self.scope), argv)
        return EMPTY


class _Plumbing:
    """What a command's redirects ask for."""

    def __init__(self) -> None:
        self.outputs: list[Value] = []
        self.is_diverted = False  # to standard error
        self.extra_words: list[Node] = []  # the grammar files later arguments under a redirect
        self.followers: list[Node] = []  # what follows a here-document's opening on its line
