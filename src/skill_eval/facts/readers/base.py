"""What every reader shares: parsing, positions, and dispatch by node type."""

import importlib.util
import threading
from collections.abc import Callable
from functools import cache, lru_cache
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
_ERROR_KINDS = (0xFFFF, 0xFFFE)  # the same in every grammar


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


@lru_cache(maxsize=32)
def _parser(grammar: tuple[str, str], thread: int) -> Parser:
    """Kept for its memory pools. It serves one parse at a time, so each thread has its own."""
    return Parser(_language(*grammar))


class Reader:
    """Evaluates a tree loosely. `on_<type>` handles a node type; others blend their parts."""

    grammar: ClassVar[tuple[str, str]]
    ignored: ClassVar[frozenset[str]] = frozenset({"comment"})
    branches: ClassVar[frozenset[str]] = frozenset()  # node types that may or may not run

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
        self._handlers = self._handlers_by_kind()

    @classmethod
    @cache
    def _handlers_by_kind(cls) -> dict[int, Callable[[Any, Node], Value]]:
        """By number, since asking a node for its type's name makes a new string each time."""
        by_name = {name[3:]: getattr(cls, name) for name in dir(cls) if name.startswith("on_")}
        by_name.update(dict.fromkeys(cls.ignored, cls._ignore))
        by_name.update(dict.fromkeys(cls.branches, cls._branch))
        language = _language(*cls.grammar)
        return {
            kind: by_name.get(language.node_kind_for_id(kind) or "", cls.eval_parts)
            for kind in (*range(language.node_kind_count), *_ERROR_KINDS)
        }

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
        parser = _parser(self.grammar, threading.get_ident())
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
        return self._handlers[node.kind_id](self, node)

    def eval_parts(self, node: Node) -> Value:
        if node.named_child_count == 1:
            return self.eval(node.named_child(0))
        return blend([self.eval(child) for child in node.named_children])

    def eval_statements(self, node: Node) -> Value:
        for statement in node.named_children:
            self.eval(statement)
        return EMPTY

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
