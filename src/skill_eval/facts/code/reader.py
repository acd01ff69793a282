"""What every reader shares: parsing, positions, and dispatch by node type."""

import importlib.util
import threading
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from importlib.machinery import PathFinder
from itertools import islice
from typing import Any, ClassVar

from tree_sitter import Language, Node, Parser

from skill_eval.base.clock import check_time, is_out_of_time
from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.code import selection
from skill_eval.facts.code.effects import Site
from skill_eval.facts.code.relevance import is_relevant
from skill_eval.facts.code.values import (
    EMPTY,
    Scope,
    Value,
    alternatives,
    at_fork,
    blend,
    either,
    taints_of,
)
from skill_eval.facts.snippet import Snippet
from skill_eval.skill.limits import MAX_CODE_TOKENS

_NON_ASCII = LazyPattern(r"[^\x00-\x7f]")
_TOKEN = LazyPattern(r"\w+|\S")
_STEPS_BETWEEN_CLOCK_CHECKS = 2048
_CHUNK = 4096
_ERROR_KINDS = (0xFFFF, 0xFFFE)  # the same in every grammar
_MAX_LOOP_PASSES = 12
_MAX_ITEMS = 500

_Variables = dict[tuple[Scope, str], Value | None]
Way = Callable[[], Value]
Arm = tuple[Node | None, Sequence[Node]]  # a condition, unless it is `else`, and what it guards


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
        # What the variables that the current branch has set held before it.
        self._replaced: _Variables | None = None
        self._overwritten: list[tuple[Scope, str, Value]] | None = None
        self._steps = 0
        self._handlers = self._handlers_by_kind()

    @classmethod
    @cache
    def _handlers_by_kind(cls) -> dict[int, Callable[[Any, Node], Value]]:
        """By number, since asking a node for its type's name makes a new string each time."""
        by_name = {name[3:]: getattr(cls, name) for name in dir(cls) if name.startswith("on_")}
        by_name.update(dict.fromkeys(cls.ignored, cls._ignore))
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

    def fork(self, ways: Sequence[Way], is_complete: bool = False) -> Value:
        """Follow each way from the same start. A variable then holds what any of them left in it.

        Unless `is_complete`, there is also the way that does nothing.
        """
        outer, results = self._replaced, []
        outcomes: list[_Variables] = []
        before: _Variables = {}
        try:
            for way in ways:
                replaced = self._replaced = {}
                results.append(way())
                outcomes.append(
                    {key: key[0].variables[key[1]] for key in replaced} if replaced else {}
                )
                before.update(replaced)
                for (scope, name), value in replaced.items():
                    if value is None:
                        del scope.variables[name]
                    else:
                        scope.variables[name] = value
        finally:
            self._replaced = outer
        fork = object()
        if before:
            self._join(fork, before, outcomes, len(ways) + (not is_complete))
        if len(results) == 1:
            return results[0]
        said = [(index, result) for index, result in enumerate(results) if result is not EMPTY]
        return at_fork(fork, said) if len(said) > 1 else said[0][1] if said else EMPTY

    def _join(
        self, fork: object, before: _Variables, outcomes: list[_Variables], ways: int
    ) -> None:
        left: dict[tuple[Scope, str], list[tuple[object, Value]]] = {key: [] for key in before}
        for index, outcome in enumerate(outcomes):
            for key, value in outcome.items():
                if value:
                    left[key].append((index, value))
        for (scope, name), values in left.items():
            old = before[scope, name]
            if old and not any(_extends(value, old) for _, value in values):
                taken = {way for way, _ in values}
                # Two ways are enough to show that the old value belongs to none in particular.
                values += [
                    (way, old) for way in range(min(ways, len(taken) + 2)) if way not in taken
                ]
            if len(values) > 1:  # the name of a file that has been written is no bare unknown
                written = self.outer.state.written
                values = [
                    (
                        way,
                        v.but(ref="<path>")
                        if v.text in written and v.is_opaque and not v.ref
                        else v,
                    )
                    for way, v in values
                ]
            self._store(scope, name, at_fork(fork, values))

    def maybe(self, way: Way) -> Value:
        return self.fork([way])

    def interruptible(self, way: Way) -> Value:
        """A body that may stop at any statement, and leave a text that it would have replaced."""
        outer = self._overwritten
        overwritten = self._overwritten = []
        try:
            result = self.maybe(way)
        finally:
            self._overwritten = outer
        for scope, name, value in overwritten:
            if scope is self.scope:
                self.may_bind(name, value, scope)
        return result

    def may_bind(self, name: str, value: Value, scope: Scope) -> None:
        old = scope.variables.get(name)
        self.bind(name, either([old, value]) if old and not _extends(value, old) else value, scope)

    def choose(self, arms: Sequence[Arm]) -> Value:
        """An `if`, with its `elif` and `else`. Every condition is evaluated first."""
        answers = [self.condition(condition) if condition else EMPTY for condition, _ in arms]
        if len(arms) == 1 and not answers[0].ref:  # most of them, so the quick way
            return self.fork([self.guarded_by(EMPTY, arms[0][1])])
        rejecting = [answer for answer in answers if answer.ref == selection.REJECTS]
        is_complete = bool(arms) and arms[-1][0] is None
        if is_complete and rejecting:
            answers[-1] = selection.negated(rejecting[0])
        ways = [self.guarded_by(*arm) for arm in zip(answers, [b for _, b in arms], strict=True)]
        result = self.fork(ways, is_complete)
        if rejecting and answers[0] is rejecting[0] and self.skips_the_rest(arms[0][1]):
            self.assume(selection.negated(rejecting[0]), arms[0][1][0])
        return result

    def attempt(self, body: Sequence[Node], handlers: Sequence[Node]) -> Value:
        """A `try`, whose body may not finish, and whose handlers may not start."""
        result = self.interruptible(partial(self.eval_all, body))
        handled = self.fork([self.guarded_by(EMPTY, [handler]) for handler in handlers])
        return either([result, handled])

    def condition(self, node: Node) -> Value:
        return self.eval(node)

    def eval_all(self, nodes: Sequence[Node]) -> Value:
        result = EMPTY
        for node in nodes:
            result = self.eval(node)
        return result

    def guarded_by(self, answer: Value, body: Sequence[Node]) -> Way:
        def way() -> Value:
            was_in_branch, self._in_branch = self._in_branch, True
            try:
                if answer.ref and body:
                    return self.assuming(answer, body[0], partial(self.eval_all, body))
                return self.eval_all(body)
            finally:
                self._in_branch = was_in_branch

        return way

    def skips_the_rest(self, body: Sequence[Node]) -> bool:
        last = self.text(body[-1]).strip("{}; \t\r\n") if body else ""
        return last.endswith(("continue", "return"))

    def assume(self, answer: Value, node: Node) -> None:
        """Keep what a test says of the line or file that it has picked."""
        for name, value in selection.picked(self.site(node), answer, self.scope.variables).items():
            self._store(self.scope, name, value)

    def assuming(self, answer: Value, node: Node, way: Way) -> Value:
        if answer.ref != selection.SELECTS:
            return way()
        variables = self.scope.variables
        picked = selection.picked(self.site(node), answer, variables)
        before = {name: variables[name] for name in picked}
        variables.update(picked)
        result = way()
        variables.update({name: before[name] for name in picked if variables[name] is picked[name]})
        return result

    def loop(self, over: Value, step: Callable[[Value], Value | None]) -> list[Value]:
        """Run a loop's body once for each item that could matter, and once for all the others."""
        items = [item for each in alternatives(over) for item in self.items_of(each)]
        relevant: list[Value] = []
        plain: list[Value] = []
        for item in items[:_MAX_ITEMS]:
            (relevant if self.is_worth_a_pass(item) else plain).append(item)
        groups = [*(relevant[start::_MAX_LOOP_PASSES] for start in range(_MAX_LOOP_PASSES)), plain]
        unlisted = taints_of(items[_MAX_ITEMS:])
        results: list[Value] = []

        def run(item: Value) -> Value:
            results.append(step(item) or EMPTY)
            return EMPTY

        for group in filter(None, groups):
            self.interruptible(partial(run, either(group).tainted(unlisted)))
        return results

    def items_of(self, value: Value) -> Sequence[Value]:
        if value.ref == "<listing>":
            return [value.but(ref="<path>")]
        if not value.items:
            return [selection.one_entry(blend([value]))]
        rest = value.taints - taints_of(value.items)
        return [item.tainted(rest) for item in value.items] if rest else value.items

    def is_worth_a_pass(self, item: Value) -> bool:
        return is_relevant(item)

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
        scope = scope or self.scope
        if old := scope.variables.get(name):
            if value.taints and _is_collector(old):
                value = selection.every_entry(value)
            is_own = self._replaced is not None and (scope, name) in self._replaced
            if is_own and self._overwritten is not None and _is_given_up(old, value):
                self._overwritten.append((scope, name, old))
        self._store(scope, name, value)

    def _store(self, scope: Scope, name: str, value: Value) -> None:
        if self._replaced is not None:
            self._replaced.setdefault((scope, name), scope.variables.get(name))
        scope.variables[name] = value


def _extends(new: Value, old: Value) -> bool:
    """A list, or text of several lines, that has only grown still has all that it had."""
    if old.options or old.items is None:
        return not old.options and old.text.endswith("\n") and new.text.startswith(old.text)
    return new.items is not None and old.items == new.items[: len(old.items)]


def _is_given_up(old: Value, new: Value) -> bool:
    return not old.is_opaque and new.is_known and old.text not in new.text and is_relevant(old)


def _is_collector(value: Value) -> bool:
    return not value.text or value.items is not None or value.fields is not None
