"""POSIX shell words: quoting, variables and substitutions."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from tree_sitter import Node

from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.code.effects import Site
from skill_eval.facts.code.reader import Reader
from skill_eval.facts.code.values import (
    EMPTY,
    Scope,
    Value,
    blend,
    concat,
    either,
    for_each,
    sequence,
    unbound,
    unknown,
)
from skill_eval.facts.scan.encodings import unescape
from skill_eval.facts.snippet import Snippet
from skill_eval.facts.tables import paths

_QUIET_COMMANDS = LazyPattern(r"\A(?:\$\{__\d+\}\n)++(?=.)")


def _substituted(output: Value) -> Value:
    """Unknown commands that come before an answer, and handle no data, most likely print none."""
    text = output.text.rstrip("\n")
    if all(fact.kind == "env" for fact in output.taints):
        text = _QUIET_COMMANDS.sub("", text)
    return Value(text, output.taints) if text else blend([output])


class ShellWords(Reader):
    grammar = ("tree_sitter_bash", "language")

    def __init__(self, snippet: Snippet, site: Site, scope: Scope) -> None:
        super().__init__(snippet, site, scope)
        self._arguments = site.arguments
        self._stdin = site.stdin
        self._cwd = site.cwd
        self._is_captured = False  # whether what is printed becomes a value

    def site(self, node: Node) -> Site:
        span = self.snippet.place(node.start_byte, node.end_byte)
        return self.outer._replace(span=span, cwd=self._cwd, stdin=self._stdin)

    def eval_parts(self, node: Node) -> Value:
        return self.eval_all(node.named_children)

    def eval_all(self, nodes: Sequence[Node]) -> Value:
        outputs = [self.eval(node) for node in nodes]
        return concat([output for output in outputs if output.text] or [EMPTY], "\n")

    def captured(self, run: Callable[[], Value]) -> Value:
        was_captured, self._is_captured = self._is_captured, True
        try:
            return run()
        finally:
            self._is_captured = was_captured

    def on_subshell(self, node: Node) -> Value:
        cwd = self._cwd
        is_grouped = node.type == "subshell"  # what it sets is gone afterwards
        output = self.maybe(partial(self.eval_parts, node)) if is_grouped else self.eval_parts(node)
        self._cwd = cwd
        return output

    def on_command_name(self, node: Node) -> Value:
        return self.eval(node.named_child(0)) if node.named_child_count else EMPTY

    def on_word(self, node: Node) -> Value:
        text = self.text(node)
        return Value(re.sub(r"\\\n|\\([^\w.]|(?<=^\\)\w)", r"\1", text) if "\\" in text else text)

    on_number = on_regex = on_extglob_pattern = on_brace_expression = on_word

    def on_raw_string(self, node: Node) -> Value:
        return self.literal(self.text(node)[1:-1])

    def on_ansi_c_string(self, node: Node) -> Value:
        return Value(unescape(self.text(node)[2:-1]))

    def on_string(self, node: Node) -> Value:
        return self._interpolate(node, node.start_byte + 1, node.end_byte - 1)

    def _interpolate(self, node: Node, start: int, end: int) -> Value:
        parts = []
        for child in node.named_children:
            if child.type not in ("string_content", "heredoc_content"):
                # The grammar sometimes gives an expansion the white space before it.
                text = self.text(child)
                own_start = child.start_byte + len(text) - len(text.lstrip())
                parts += [self._quoted(start, own_start), self.eval(child)]
                start = child.end_byte
        parts.append(self._quoted(start, end))
        return concat([part for part in parts if part.text or part.items is not None] or [EMPTY])

    def _quoted(self, start: int, end: int) -> Value:
        text = self.source[start:end]
        return Value(re.sub(r'\\\n|\\([$`"\\])', r"\1", text) if "\\" in text else text)

    def on_concatenation(self, node: Node) -> Value:
        return concat([self.eval(c) if c.is_named else Value(self.text(c)) for c in node.children])

    def on_array(self, node: Node) -> Value:
        return sequence(self._words(node.named_children))

    def on_simple_expansion(self, node: Node) -> Value:
        return self._variable(node, self.text(node).strip()[1:])

    def on_expansion(self, node: Node) -> Value:
        found = re.match(r"\s*\$\{([#!]?)(\w+|[@*])(\[[^\]]*\])?(:?[-=?+]|.?)", self.text(node))
        if not found or found[1]:
            self._evaluate_inside(node)
            return unknown()
        value, operator = self._variable(node, found[2]), found[4]
        rest = self._evaluate_inside(node)
        if found[3] and found[3] not in ("[@]", "[*]"):
            value = self._element(value, found[3][1:-1].strip("'\""))
        if operator[-1:] in ("-", "="):
            value = either([value, concat(rest or [EMPTY])])
            if operator.endswith("="):
                self.bind(found[2], value)
            return value
        if operator.endswith("+") and rest:
            return either([concat(rest), Value("")])
        if self.text(node).endswith("%/*}") and found[2] in ("0", "BASH_SOURCE"):
            return value.with_text(value.text.rpartition("/")[0])
        return value if operator == "}" or operator.endswith("?") else blend([value])

    def _element(self, array: Value, key: str) -> Value:
        def pick(each: Value) -> Value:
            items = each.items or [each]
            if key.isdecimal() and len(key) < 4 and int(key) < len(items):
                return items[int(key)]
            named = {
                item.text[1:].partition("]=")[0]: item.with_text(item.text.partition("]=")[2])
                for item in items
                if item.text.startswith("[")
            }
            return named.get(key) or either([*named.values()] or items)

        return for_each([array], pick)

    def _evaluate_inside(self, node: Node) -> list[Value]:
        return [self.eval(child) for child in node.named_children[1:]]

    def _variable(self, node: Node, name: str) -> Value:
        if value := self.scope.get(name):
            return value
        if name in ("@", "*"):
            whole = concat([*self._arguments] or [unknown()], " ")
            return Value(whole.text, whole.taints, items=self._arguments or None)
        if name in ("0", "BASH_SOURCE"):
            return Value(f"{paths.SKILL_ROOT}/{self.outer.span.document.path}")
        if name.isdecimal() and len(name) < 4 and 0 < int(name) <= len(self._arguments):
            return self._arguments[int(name) - 1]
        if name == "IFS":
            return Value(" ")
        if name.startswith("__"):
            return self.literal(f"${{{name}}}")
        if name.isupper() and name not in ("PWD", "RANDOM", "SECONDS", "ARGUMENTS", "OPTARG"):
            return self.site(node).env(name)
        return Value(unbound(self.outer.span.document.path, re.sub("[^A-Za-z0-9]", "_", name)))

    def on_command_substitution(self, node: Node) -> Value:
        redirect = node.child_by_field_name("redirect")
        if redirect and node.named_child_count == 1:
            return self.site(node).reads(self.eval_field(redirect, "destination"))
        return for_each([self.captured(lambda: self.on_subshell(node))], _substituted)

    def on_process_substitution(self, node: Node) -> Value:
        return self.captured(lambda: self.on_subshell(node)).but(ref="<pipe>")

    def _words(self, nodes: Sequence[Node]) -> list[Value]:
        """Evaluate words, splitting those that an unquoted expansion makes several of."""
        words: list[Value] = []
        for node in nodes:
            value = self.eval(node)
            if value.options:
                # Each alternative may be another number of words, so they stay together for now.
                word = for_each([value], partial(self._as_one, node))
                words += [word] if word.options else word.items or [word]
            elif value.items or " " in value.text:
                words += self._split(node, value)
            elif node.type != "comment":
                words.append(value)
        return words

    def _as_one(self, node: Node, value: Value) -> Value:
        words = self._split(node, value)
        return words[0] if len(words) == 1 else sequence(words)

    def _split(self, node: Node, value: Value) -> Sequence[Value]:
        if value.items:
            return value.items[:500]
        if " " in value.text and self._is_split(node):
            return [value.with_text(word) for word in value.text.split()[:500]]
        return [value]

    def _is_split(self, node: Node) -> bool:
        parts = node.named_children if node.type in ("concatenation", "command_name") else [node]
        return any(
            part.type.endswith(("expansion", "command_substitution"))
            or (part.type == "concatenation" and self._is_split(part))
            for part in parts
        )
