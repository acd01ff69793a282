"""What every reader shares: parsing, positions, and dispatch by node type."""

import importlib.util
from collections.abc import Callable
from functools import cache
from importlib.machinery import PathFinder
from itertools import islice
from typing import Any, ClassVar

from tree_sitter import Language, Node, Parser

from skill_eval.facts.clock import check_time, is_out_of_time
from skill_eval.facts.patterns import LazyPattern
from skill_eval.facts.site import Site
from skill_eval.facts.snippet import Snippet
from skill_eval.facts.values import EMPTY, Scope, Value, blend, either
from skill_eval.skill.limits import MAX_CODE_TOKENS

_NON_ASCII = LazyPattern(r"[^\x00-\x7f]")
_TOKEN = LazyPattern(r"\w+|\S")
_STEPS_BETWEEN_CLOCK_CHECKS = 2048
_CHUNK = 4096


@cache
def _language(module: str, function: str) -> Language:
    """Load a grammar's extension alone: its package's own imports would cost 10 ms."""
    package = importlib.util.find_spec(module)
    folders = package.submodule_search_locations if package else None
    spec = PathFinder.find_spec(f"{module}._binding", folders) if folders else None
    binding = importlib.util.module_from_spec(spec) if spec else importlib.import_module(module)
    if spec and spec.loader:
        spec.loader.exec_module(binding)
    return Language(getattr(binding, function)())


class Reader:
    """Evaluates a tree loosely. `on_<type>` handles a node type; others blend their parts."""

    grammar: ClassVar[tuple[str, str]]
    ignored: ClassVar[frozenset[str]] = frozenset({"comment"})
    branches: ClassVar[frozenset[str]] = frozenset()  # node types that may or may not run
    _handlers: ClassVar[dict[str, Callable[[Any, Node], Value]]]

    def __init_subclass__(cls) -> None:
        handlers = {name[3:]: getattr(cls, name) for name in dir(cls) if name.startswith("on_")}
        handlers.update(dict.fromkeys(cls.ignored, cls._ignore))
        handlers.update(dict.fromkeys(cls.branches, cls._branch))
        cls._handlers = handlers

    def __init__(self, snippet: Snippet, site: Site, scope: Scope) -> None:
        self.snippet = snippet
        self.source = snippet.text
        self.outer = site
        self.scope = scope
        self.printed: list[Value] = []
        self.too_deep = False
        self.too_long = False
        self.has_syntax_errors = False
        self._in_branch = False
        self._steps = 0

    @classmethod
    def is_worth_reading(cls, text: str) -> bool:
        """A quick test that code could have any effect, which most examples in documents do not."""
        return True

    def mask(self, text: str) -> str:
        """Rewrite what the grammar trips on, keeping every character's offset."""
        return text

    def read(self) -> None:
        root = self._parse()
        self.has_syntax_errors = root.has_error or self.too_deep or self.too_long
        self.prepare(root)
        for statement in root.named_children:
            self.guarded(self.top_level, statement)

    def prepare(self, block: Node) -> None:
        """Look over a block before its statements are evaluated."""

    def top_level(self, statement: Node) -> Value:
        return self.eval(statement)

    def guarded(self, step: Callable[[Any], Value], argument: Any) -> None:
        """Run one step. If it nests too deeply to follow, the rest is still read."""
        scope = self.scope
        try:
            step(argument)
        except RecursionError:
            self.too_deep, self.scope = True, scope

    def _parse(self) -> Node:
        # With one byte a character, the tree's offsets index the original text.
        text = self.source if self.source.isascii() else _NON_ASCII.sub("_", self.source)
        if len(text) > MAX_CODE_TOKENS:
            beyond = next(islice(_TOKEN.finditer(text), MAX_CODE_TOKENS, None), None)
            if beyond:
                text, self.too_long = text[: beyond.start()], True
        data = self.mask(text).encode() + b"\n"
        parser = Parser(_language(*self.grammar))
        if len(data) <= _CHUNK:
            return parser.parse(data).root_node
        # Feeding the parser in chunks lets the clock end a parse that has gone quadratic.
        tree = parser.parse(lambda at, _: b"" if is_out_of_time() else data[at : at + _CHUNK])
        check_time()
        return tree.root_node

    def eval(self, node: Node | None) -> Value:
        if node is None:
            return EMPTY
        self._steps += 1
        if not self._steps % _STEPS_BETWEEN_CLOCK_CHECKS:
            check_time()
        handler = self._handlers.get(node.type)
        return handler(self, node) if handler else self.eval_parts(node)

    def eval_parts(self, node: Node) -> Value:
        children = node.named_children
        if len(children) == 1:
            return self.eval(children[0])
        return blend([self.eval(child) for child in children])

    def eval_field(self, node: Node, name: str) -> Value:
        return self.eval(node.child_by_field_name(name))

    def _ignore(self, node: Node) -> Value:
        return EMPTY

    def _branch(self, node: Node) -> Value:
        was_in_branch, self._in_branch = self._in_branch, True
        try:
            return blend([self.eval_parts(node)])
        finally:
            self._in_branch = was_in_branch

    def prints(self, value: Value) -> None:
        """Only what is printed for certain keeps its text."""
        self.printed.append(blend([value]) if self._in_branch else value)

    def text(self, node: Node | None) -> str:
        return self.source[node.start_byte : node.end_byte] if node else ""

    def site(self, node: Node) -> Site:
        return self.outer.at(self.snippet.place(node.start_byte, node.end_byte))

    def literal(self, text: str) -> Value:
        """A string. In generated code, a hole in it carries what the outer code put there."""
        if self.outer.inherited and "${" in text:
            return Value(text, self.outer.inherited)
        return Value(text)

    def bind(self, name: str, value: Value, scope: Scope | None = None) -> None:
        variables = (scope or self.scope).variables
        if self._in_branch and name in variables:
            value = either([value, variables[name]])
        variables[name] = value
