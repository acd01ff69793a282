"""PowerShell. Cmdlets go to the command models, and .NET calls to the library models."""

import re
from collections.abc import Sequence

from tree_sitter import Node

from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.code import commands, library, selection
from skill_eval.facts.code.effects import Site
from skill_eval.facts.code.languages.program import Function, ProgramReader
from skill_eval.facts.code.values import (
    EMPTY,
    Scope,
    Value,
    alternatives,
    blend,
    concat,
    either,
    for_each,
    mapping,
    sequence,
    unknown,
)
from skill_eval.facts.snippet import Snippet
from skill_eval.facts.tables import paths

_VARIABLE = LazyPattern(r"`.|\$\{[^}]*\}|\$(?:\w+:)?\w+")
# Bare words that the grammar cannot take: a variable with a path after it, and `--name=value`.
_AWKWARD_WORD = LazyPattern(
    r"(?<=\s)(?:\$(?:env:)?\w+[\\/]|--\w|@\w)[^\s;|(){}\"']*", re.IGNORECASE
)
# Such as the `<powershell>` around a cloud machine's start-up script, after which nothing parses.
_WRAPPING_TAG = LazyPattern(r"(?m)^[ \t]*</?[A-Za-z]+>(?=[ \t\r]*$)")
_COMPARISONS = {
    "-eq": "==",
    "-ne": "!=",
    "-like": "==",
    "-notlike": "!=",
    "-match": "=~",
    "-notmatch": "!=~",
    "-in": "in",
}
_FILTERS = ("?", "where-object", "where")
_BLOCK_RUNNERS = ("%", "foreach-object", "foreach", "invoke-command", *_FILTERS)


class PowerShellReader(ProgramReader):
    grammar = ("tree_sitter_powershell", "language")
    dialect = "powershell"
    ignored = frozenset({"comment", "command_argument_sep", "empty_statement", "attribute_list"})

    def __init__(self, snippet: Snippet, site: Site, scope: Scope) -> None:
        super().__init__(snippet, site, scope)
        self._stdin = site.stdin
        self._top: Node | None = None

    @classmethod
    def is_worth_reading(cls, text: str) -> bool:
        return True

    def mask(self, text: str) -> str:
        text = _WRAPPING_TAG.sub(lambda found: " " * len(found[0]), text)
        return _AWKWARD_WORD.sub(lambda found: "x" * len(found[0]), text)

    def name(self, node: Node | None) -> str:
        return self.text(node).strip().lower().replace("`", "")

    def prepare(self, block: Node) -> None:
        self._top = block.named_child(0) if block.named_child_count else None

    def on_statement_list(self, node: Node) -> Value:
        """A statement's value, if nothing takes it, is output."""
        values = [self.eval(child) for child in node.named_children]
        if node == self._top:
            self.printed += values
        return values[0] if len(values) == 1 else blend(values)

    def on_if_statement(self, node: Node) -> Value:
        others = [each for part in node.named_children for each in _clauses(part, "else")]
        return self.choose(
            [
                (
                    c.child_by_field_name("condition"),
                    [p for p in c.named_children if p.type in ("statement_block", "ERROR")],
                )
                for c in [node, *others]
            ]
        )

    def on_while_statement(self, node: Node) -> Value:
        return self.interruptible(lambda: self.eval_parts(node))

    on_for_statement = on_script_block_expression = on_while_statement

    def on_try_statement(self, node: Node) -> Value:
        handlers = [each for part in node.named_children for each in _clauses(part, "catch")]
        body = [
            part for part in node.named_children if not part.type.startswith(("catch", "finally"))
        ]
        result = self.attempt(body, handlers)
        self.eval_all([part for part in node.named_children if part.type == "finally_clause"])
        return result

    def on_switch_body(self, node: Node) -> Value:
        """The grammar often runs two clauses together, so each block is looked for by itself."""
        blocks, pending = [], node.named_children
        for part in pending:
            if part.type in ("switch_clauses", "switch_clause", "ERROR"):
                pending += part.named_children
            elif part.type == "statement_block":
                blocks.append(part)
            else:
                self.eval(part)
        return self.fork([self.guarded_by(EMPTY, [block]) for block in blocks])

    def on_element_access(self, node: Node) -> Value:
        if node.named_child_count != 2:
            return self.eval_parts(node)
        holder, key = map(self.eval, node.named_children)
        if key.is_known and key.text.lower() in (holder.fields or ()):
            key = Value(key.text.lower())
        return self.element(node, holder, key)

    def on_expression_with_unary_operator(self, node: Node) -> Value:
        value = self.eval_parts(node)
        return selection.negated(value) if self.name(node).startswith(("-not", "!")) else value

    def on_logical_expression(self, node: Node) -> Value:
        values = [self.eval(child) for child in node.named_children]
        if len(values) != 2:
            return values[0] if len(values) == 1 else blend(values)
        both = self.name(node.child(1)) == "-and"
        return selection.joined(values[0], values[1], both) or blend(values)

    def on_variable(self, node: Node) -> Value:
        return self._variable(node, self.text(node))

    def _variable(self, node: Node, spelling: str) -> Value:
        name = spelling.strip().strip("${}")
        prefix, _, bare = name.rpartition(":")
        if prefix.lower() == "env":
            return self.site(node).env(bare if bare == "SystemDrive" else bare.upper())
        if name.startswith("__"):
            return self.literal(f"${{{name}}}")
        if bare.lower() in ("psscriptroot", "pscommandpath"):
            path = f"{paths.SKILL_ROOT}/{self.outer.span.document.path}"
            return Value(path.rpartition("/")[0] if bare.lower() == "psscriptroot" else path)
        fixed = {"home": "~", "profile": "${PROFILE}", "null": ""}
        if bare.lower() in fixed:
            return Value(fixed[bare.lower()])
        return self.scope.get(bare.lower()) or self.lookup(bare.lower()).but(ref="")

    def _expand(self, node: Node, start: int, end: int) -> list[Value]:
        parts = []
        for found in _VARIABLE.finditer(self.source, start, end):
            parts.append(Value(self.source[start : found.start()]))
            if found[0].startswith("`"):
                parts.append(Value({"n": "\n", "r": "", "t": "\t"}.get(found[0][1], found[0][1])))
            else:
                parts.append(self._variable(node, found[0]))
            start = found.end()
        return [*parts, Value(self.source[start:end])]

    def on_expandable_string_literal(self, node: Node) -> Value:
        quote = 2 if self.text(node).startswith("@") else 1
        start, parts = node.start_byte + quote, []
        for child in node.named_children:
            if child.type == "sub_expression":
                parts += [*self._expand(node, start, child.start_byte), self.eval(child)]
                start = child.end_byte
        return concat([*parts, *self._expand(node, start, node.end_byte - quote)])

    on_expandable_here_string_literal = on_expandable_string_literal

    def on_generic_token(self, node: Node) -> Value:
        return concat(self._expand(node, node.start_byte, node.end_byte))

    def on_verbatim_string_characters(self, node: Node) -> Value:
        return self.literal(self.text(node).strip("@")[1:-1].replace("''", "'"))

    on_verbatim_here_string_characters = on_verbatim_string_characters

    def on_command_parameter(self, node: Node) -> Value:
        return Value(self.text(node).strip().replace("`", ""))

    on_simple_name = on_integer_literal = on_command_parameter
    on_path_command_name_token = on_command_parameter

    def on_command_name(self, node: Node) -> Value:
        is_rooted = self.name(node).startswith("$psscriptroot")
        return self.on_generic_token(node) if is_rooted else self.on_command_parameter(node)

    def on_type_literal(self, node: Node) -> Value:
        return unknown(ref=self.name(node).strip("[]").removeprefix("system."))

    def on_cast_expression(self, node: Node) -> Value:
        value = self.eval(node.named_children[-1])
        if self.name(node.named_child(0)) in ("[char]", "[char[]]"):
            return library.characters(self.site(node), value.items or [value])
        return value

    def on_array_literal_expression(self, node: Node) -> Value:
        values = [self.eval(child) for child in node.named_children]
        return values[0] if len(values) == 1 else sequence(values)

    def on_hash_literal_expression(self, node: Node) -> Value:
        entries = [entry for body in node.named_children for entry in body.named_children]
        return mapping(
            {
                self.name(entry.named_child(0)).strip("'\""): self.eval(entry.named_children[-1])
                for entry in entries
                if entry.named_child_count
            }
        )

    def on_additive_expression(self, node: Node) -> Value:
        parts = []
        while node.type == "additive_expression" and node.named_child_count == 2:
            node, right = node.named_children
            parts.append(right)
        return concat([self.eval_parts(node), *(self.eval(part) for part in reversed(parts))])

    on_additive_argument_expression = on_additive_expression

    def on_format_expression(self, node: Node) -> Value:
        values = [self.eval(child) for child in node.named_children]
        if len(values) < 3:
            return values[0] if values else EMPTY
        return library.fill(values[0], r"\{(\d+)\}", values[2].items or values[2:], {})

    def on_comparison_expression(self, node: Node) -> Value:
        values = [self.eval(child) for child in node.named_children]
        operator = self.name(node.named_child(1)) if len(values) == 3 else ""
        if operator == "-join":
            return concat(values[0].items or values[:1], values[2].text)
        if operator == "-replace" and values[0].is_known:
            old, new, *_ = [*(values[2].items or values[2:]), EMPTY]
            return values[0].with_text(
                values[0].text[:5000].replace(old.text or "\0", new.text[:50])
            )
        if operator in _COMPARISONS and selection.stores_in(values[0]):
            answer = selection.compared(values[0], _COMPARISONS[operator], values[2])
            matched = blend(values[:1])
            if keys := "=~" in _COMPARISONS[operator] and selection.keys_matched_by(values[2].text):
                matched = selection.narrowed(self.site(node), matched, keys)
            self.bind("matches", matched)
            # On several lines at once, these operators give those that match.
            return answer if answer.ref else matched if "not" not in operator else blend(values)
        return values[0] if len(values) == 1 else blend(values)

    def on_member_access(self, node: Node) -> Value:
        if self.name(node) in (
            "$myinvocation.mycommand.path",
            "$myinvocation.mycommand.definition",
        ):
            return self._variable(node, "$PSCommandPath")
        holder, name = node.named_child(0), self.name(node.named_children[-1])
        return self.member(node, self.eval(holder), name)

    def on_invokation_expression(self, node: Node) -> Value:
        parts = node.named_children
        if len(parts) < 3:
            return self.eval_parts(node)
        return self._call_method(node, parts[0], parts[1], parts[-1])

    def _call_method(self, node: Node, target: Node, member: Node, arguments: Node) -> Value:
        receiver, name = self.eval(target), self.name(member).strip("'\"")
        callee = receiver if name == "new" else self.callable_member(node, receiver, name)
        return self.call(node, callee, self._arguments(arguments), {}, (target, receiver, name))

    def _arguments(self, node: Node) -> list[Value]:
        return [self.eval(item) for group in node.named_children for item in group.named_children]

    def on_assignment_expression(self, node: Node) -> Value:
        target, value = node.named_child(0), self.eval_field(node, "value")
        if self.text(node.named_child(1)).strip() == "+=":
            value = self.operate("+", self.eval(target), value)
        self.assign(target, value)
        return EMPTY

    def assign(self, target: Node | None, value: Value) -> None:
        found = re.match(r"(?:\[.*?\]\s*)*\$(?:(\w+):)?(\w+)(.?)", self.text(target).strip())
        if not found or target is None:
            return
        name = found[2].lower()
        if (found[1] or "").lower() == "env":
            self.site(target).sets(found[2].upper(), value)
        elif found[3]:  # a member or element of it
            key = self.name(target).rpartition(name)[2].strip(".[]'\"")
            changed = self.with_member(target, self.lookup(name), key, value)
            self.bind(name, changed or value, self.scope.owner(name))
        else:
            self.rebind(name, value, self.scope.owner(name) if found[1] else None)

    def on_foreach_statement(self, node: Node) -> Value:
        if node.named_child_count < 3:
            return self.eval_parts(node)
        variable, over, body = node.named_children[-3:]

        def step(item: Value) -> None:
            self.assign(variable, item)
            self.eval(body)

        self.loop(self.eval(over), step)
        return EMPTY

    def on_flow_control_statement(self, node: Node) -> Value:
        return self.returns(self.eval_parts(node))

    def on_function_statement(self, node: Node) -> Value:
        self.scope.variables[f"{self.name(node.named_child(0))}()"] = self.define(node)
        return EMPTY

    def on_script_parameter(self, node: Node) -> Value:
        """A parameter of the script itself, whose default is all that is known."""
        parts = [child for child in node.named_children if child.type != "attribute_list"]
        if len(parts) > 1 and not self.scope.get(self.name(parts[0]).lstrip("$")):
            self.assign(parts[0], self.eval(parts[-1]))
        return EMPTY

    def run_body(self, function: Function, args: Sequence[Value], named: dict[str, Value]) -> None:
        remaining = list(args)
        pending = function.node.named_children[1:]
        for node in pending:
            if node.type == "script_parameter":
                variable = next((c for c in node.named_children if c.type == "variable"), None)
                name = self.name(variable).lstrip("$")
                if value := named.get(name) or (remaining.pop(0) if remaining else None):
                    self.scope.variables[name] = value
            elif node.type != "script_block_body":
                pending += node.named_children
        # Whatever a function's statements leave unassigned is its result.
        results = [self.eval(child) for child in function.node.named_children[1:]]
        self.returns(results[-1] if results and results[-1].options else blend(results))

    def on_pipeline_chain(self, node: Node) -> Value:
        saved, output = self._stdin, EMPTY
        for stage in node.named_children:
            if stage.type == "redirections":
                for redirection in stage.named_children:
                    self._redirect(node, redirection, output)
            else:
                output = self._stdin = self.eval(stage)
        self._stdin = saved
        return output

    def _redirect(self, node: Node, redirection: Node, output: Value) -> None:
        target = redirection.named_children[-1] if redirection.named_child_count > 1 else None
        if target and target.named_child_count:
            self.site(node).writes(self.eval(target.named_children[-1]), output)

    def on_command(self, node: Node) -> Value:
        program = self.eval_field(node, "command_name")
        program = self.scope.get(f"alias {program.text.lower()}") or program
        name = program.text.lower()
        elements = node.child_by_field_name("command_elements")
        parts = elements.named_children if elements else []
        if name in _BLOCK_RUNNERS:
            items = [
                item for each in alternatives(self._stdin or EMPTY) for item in self.items_of(each)
            ]
            self.scope.variables["_"] = item = either(items)
        args = self._command_arguments([part for part in parts if part.type != "redirection"])
        if name in _FILTERS and args and args[0].ref == selection.SELECTS:
            return selection.narrowed(self.site(node), item, args[0].fields or ())
        if name in _BLOCK_RUNNERS and name not in _FILTERS and selection.entries_in(item):
            return selection.every_entry(blend(args))
        if defined := self.scope.get(f"{name}()"):
            return self.call_function(defined.function, *_split_named(args))
        if name in ("set-alias", "new-alias", "sal", "nal"):
            words = [arg for arg in args if not arg.text.startswith("-")]
            self.scope.variables[f"alias {words[0].text.lower()}" if words else ""] = [
                EMPTY,
                *words,
            ][-1]
        if name in ("get-command", "gcm"):
            return [EMPTY, *args][-1]
        if name == "new-object":
            type_name, *rest = [arg for arg in args if not arg.text.startswith("-")] or [EMPTY]
            given = [item for arg in rest for item in arg.items or [arg]]
            callee = unknown(ref=type_name.text.lower().removeprefix("system."))
            return self.call(node, callee, given, {})
        site = self.site(node)._replace(stdin=self._stdin, variables=self.scope)
        if program.ref == "<interpreter>":  # a script block, already evaluated where it was made
            return program
        if name in ("curl", "wget") and any(
            arg.text.lower() in ("-uri", "-outfile") for arg in args
        ):
            program = Value("invoke-webrequest")
        output = for_each([program, *args], lambda *words: commands.run(site, words))
        for part in parts:
            if part.type == "redirection":
                self._redirect(node, part, output)
        return output

    def _command_arguments(self, parts: list[Node]) -> list[Value]:
        args: list[Value] = []
        for index, part in enumerate(parts):
            following = parts[index + 1] if index + 1 < len(parts) else None
            if part.type == "command_argument_sep":
                continue
            access = _innermost(part)
            if following and following.type == "argument_list" and access.type == "member_access":
                target, member = access.named_children[0], access.named_children[-1]
                args.append(self._call_method(part, target, member, following))
            elif splatted := self.text(part).startswith("@") and self.scope.get(
                self.name(part)[1:]
            ):
                for key, value in (splatted.fields or {}).items():
                    args += [Value(f"-{key}"), value]
                args += splatted.items or ()
            elif part.type != "argument_list":
                args.append(self.eval(part))
            elif _innermost(parts[index - 1]).type != "member_access":
                args += self._arguments(part)
        return args


def _clauses(node: Node, keyword: str) -> list[Node]:
    if not node.type.startswith(keyword):
        return []
    return node.named_children if node.type.endswith("clauses") else [node]


def _innermost(node: Node) -> Node:
    while node.named_child_count == 1:
        node = node.named_children[0]
    return node


def _split_named(args: list[Value]) -> tuple[list[Value], dict[str, Value]]:
    positional, named = [], {}
    remaining = iter(args)
    for arg in remaining:
        if arg.text.startswith("-"):
            named[arg.text[1:].lower()] = next(remaining, EMPTY)
        else:
            positional.append(arg)
    return positional, named
