"""JavaScript and TypeScript."""

import re
from collections.abc import Sequence

from tree_sitter import Node

from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.code import library, selection
from skill_eval.facts.code.languages.program import Function, ProgramReader
from skill_eval.facts.code.reader import Arm
from skill_eval.facts.code.values import (
    EMPTY,
    Value,
    blend,
    concat,
    either,
    mapping,
    sequence,
    unknown,
)
from skill_eval.facts.scan.encodings import unescape

_MAX_OPEN_ANGLES = 1000
_LEAVES = LazyPattern(r"\b(?:break|return|continue|throw)\b")
_DECLARATIONS = ("function_declaration", "generator_function_declaration")
_SUFFIXES = ("", ".js", ".mjs", ".cjs", ".ts", "/index.js", "/index.ts")


class JavaScriptReader(ProgramReader):
    grammar = ("tree_sitter_javascript", "language")
    dialect = "javascript"
    constructor = "constructor"
    ignored = frozenset(
        {"comment", "null", "undefined", "type_annotation", "type_arguments"}
        | {"interface_declaration", "type_alias_declaration", "hash_bang_line", "jsx_text"}
    )

    def read(self) -> None:
        exports = unknown(ref="<module>").but(fields=self.scope.variables)
        self.scope.variables["exports"] = exports
        self.scope.variables["module"] = unknown(ref="<module>").but(fields={"exports": exports})
        super().read()

    def prepare(self, block: Node) -> None:
        """Function declarations can be called from above."""
        for statement in block.named_children:
            declaration = statement.child_by_field_name("declaration") or statement
            if declaration.type in _DECLARATIONS:
                name = self.name(declaration.child_by_field_name("name"))
                self.scope.variables[name] = self.define(declaration)

    def on_statement_block(self, node: Node) -> Value:
        self.prepare(node)
        return self.eval_statements(node)

    def on_if_statement(self, node: Node) -> Value:
        arms: list[Arm] = []
        rest: Node | None = node
        while rest and rest.type == "if_statement":
            arms.append(
                (rest.child_by_field_name("condition"), rest.children_by_field_name("consequence"))
            )
            otherwise = rest.child_by_field_name("alternative")
            rest = (
                otherwise.named_children[-1] if otherwise and otherwise.named_child_count else None
            )
        self.choose([*arms, (None, [rest])] if rest else arms)
        return EMPTY

    def on_while_statement(self, node: Node) -> Value:
        self.eval_all(node.named_children[:-1])
        return self.interruptible(lambda: self.eval_field(node, "body"))

    on_for_statement = on_while_statement

    def on_do_statement(self, node: Node) -> Value:
        return self.interruptible(lambda: self.eval_parts(node))

    def on_update_expression(self, node: Node) -> Value:
        self.assign(node.child_by_field_name("argument"), value := blend([self.eval_parts(node)]))
        return value

    def on_try_statement(self, node: Node) -> Value:
        self.attempt(node.children_by_field_name("body"), node.children_by_field_name("handler"))
        return self.eval_field(node, "finalizer")

    def on_switch_statement(self, node: Node) -> Value:
        subject, body = self.eval_field(node, "value"), node.child_by_field_name("body")
        cases = body.named_children if body else []
        ways = []
        for index, case in enumerate(cases):
            statements = case.children_by_field_name("body")
            if statements and not _LEAVES.search(self.text(statements[-1])):  # it falls through
                statements += [
                    s
                    for c in cases[index + 1 : index + 2]
                    for s in c.children_by_field_name("body")
                ]
            answer = selection.compared(subject, "==", self.eval_field(case, "value"))
            ways.append(self.guarded_by(answer, statements))
        has_default = any(case.type == "switch_default" for case in cases)
        self.fork(
            [
                way
                for way, case in zip(ways, cases, strict=True)
                if case.child_by_field_name("body")
            ],
            has_default,
        )
        return EMPTY

    def on_regex(self, node: Node) -> Value:
        flags = "(?s)" * ("s" in self.text(node.child_by_field_name("flags")))
        return unknown().but(
            fields={"source": Value(flags + self.text(node.named_child(0)))}, ref="<regex>"
        )

    def on_function_declaration(self, node: Node) -> Value:
        return self.scope.get(self.name(node.child_by_field_name("name"))) or self.define(node)

    on_generator_function_declaration = on_function_declaration

    def on_arrow_function(self, node: Node) -> Value:
        return self.define(node)

    on_function_expression = on_generator_function = on_arrow_function

    def on_identifier(self, node: Node) -> Value:
        return self.lookup(self.name(node))

    on_this = on_super = on_import = on_shorthand_property_identifier = on_identifier

    def on_number(self, node: Node) -> Value:
        return Value(self.text(node))

    on_true = on_false = on_property_identifier = on_number

    def on_string(self, node: Node) -> Value:
        return self.literal(unescape(self.text(node)[1:-1]))

    def on_template_string(self, node: Node) -> Value:
        return concat(
            [
                self.eval_parts(child)
                if child.type == "template_substitution"
                else self.literal(unescape(self.text(child)))
                for child in node.named_children
            ]
        )

    def on_array(self, node: Node) -> Value:
        return sequence(self._spread(node))

    def _spread(self, node: Node) -> list[Value]:
        values: list[Value] = []
        for child in node.named_children:
            if child.type != "comment":
                value = self.eval(child)
                is_spread = child.type == "spread_element" and value.items
                values += (value.items or [])[:500] if is_spread else [value]
        return values

    def on_object(self, node: Node) -> Value:
        fields, rest = {}, []
        for child in node.named_children:
            if child.type == "pair":
                fields[self.eval_field(child, "key").text] = self.eval_field(child, "value")
            elif child.type == "method_definition":
                fields[self.name(child.child_by_field_name("name"))] = self.define(child)
            elif child.type == "shorthand_property_identifier":
                fields[self.name(child)] = self.eval(child)
            else:
                rest.append(self.eval(child))
                fields.update(rest[-1].fields or {})
        return mapping(fields, rest)

    def on_as_expression(self, node: Node) -> Value:
        return self.eval(node.named_child(0))

    on_satisfies_expression = on_as_expression

    def on_sequence_expression(self, node: Node) -> Value:
        return [EMPTY, *map(self.eval, node.named_children)][-1]

    def on_binary_expression(self, node: Node) -> Value:
        return self.binary(node)

    def on_unary_expression(self, node: Node) -> Value:
        return selection.negated(self.eval_parts(node))

    def on_ternary_expression(self, node: Node) -> Value:
        field = node.children_by_field_name
        condition = node.child_by_field_name("condition")
        return self.choose([(condition, field("consequence")), (None, field("alternative"))])

    def _parts(self, node: Node) -> tuple[Node | None, Value, Value]:
        """The object's node and value, and the key, of `a.b` or `a[b]`."""
        target = node.child_by_field_name("object")
        holder = self.eval(target)
        if node.type == "member_expression":
            return target, holder, Value(self.name(node.child_by_field_name("property")))
        return target, holder, self.eval_field(node, "index")

    def member(self, node: Node, value: Value, name: str) -> Value:
        if value.function and name == "constructor":  # which makes a function of any text
            return unknown(ref="Function")
        return super().member(node, value, name)

    def on_member_expression(self, node: Node) -> Value:
        _, holder, key = self._parts(node)
        return self.member(node, holder, key.text)

    def on_subscript_expression(self, node: Node) -> Value:
        return self.element(node, *self._parts(node)[1:])

    def on_call_expression(self, node: Node) -> Value:
        function = node.child_by_field_name("function") or node.child_by_field_name("constructor")
        method = None
        if function and function.type in ("member_expression", "subscript_expression"):
            target, receiver, key = self._parts(function)
            look_up = self.member if key.text == "constructor" else self.callable_member
            callee = look_up(function, receiver, key.text)
            method = (target, receiver, key.text)
        else:
            callee = self.eval(function)
        arguments = node.child_by_field_name("arguments")
        if arguments and arguments.type == "arguments":
            return self.call(node, callee, self._spread(arguments), {}, method)
        return self.call(node, callee, [self.eval(arguments)] if arguments else [], {}, method)

    on_new_expression = on_call_expression

    def on_variable_declarator(self, node: Node) -> Value:
        self.declare(node.child_by_field_name("name"), self.eval_field(node, "value"))
        return EMPTY

    def declare(self, target: Node | None, value: Value) -> None:
        if target is None:
            return
        if target.type == "object_pattern":
            for child in target.named_children:
                inner = child.child_by_field_name("value") or child
                key = self.name(
                    child.child_by_field_name("key") or child.child_by_field_name("left") or child
                )
                is_rest = child.type == "rest_pattern"
                self.declare(inner, value if is_rest else self.member(child, value, key))
        elif target.type == "array_pattern":
            self.unpack(target.named_children, value, self.declare)
        elif inner_target := target.child_by_field_name("pattern") or target.child_by_field_name(
            "left"
        ):
            default = target.child_by_field_name("value") or target.child_by_field_name("right")
            self.declare(inner_target, either([value, self.eval(default)]))
        else:
            self._store(self.scope, self.name(target).lstrip("."), value)

    on_assignment_expression = ProgramReader.assignment
    on_augmented_assignment_expression = ProgramReader.augmented_assignment
    on_return_statement = on_yield_expression = ProgramReader.return_statement

    def assign(self, target: Node | None, value: Value) -> None:
        if target is None:
            return
        if target.type == "identifier":
            name = self.name(target)
            self.rebind(name, value, self.scope.owner(name))
        elif target.type in ("member_expression", "subscript_expression"):
            holder_node, holder, key = self._parts(target)
            if changed := self.with_member(target, holder, key.text, value):
                self.assign(holder_node, changed)
        elif target.type.endswith("_pattern"):
            self.declare(target, value)

    def on_for_in_statement(self, node: Node) -> Value:
        def step(item: Value) -> None:
            self.declare(node.child_by_field_name("left"), item)
            self.eval_field(node, "body")

        self.loop(self.eval_field(node, "right"), step)
        return EMPTY

    def on_class_declaration(self, node: Node) -> Value:
        instance, body = self.new_class(), node.child_by_field_name("body")
        members = instance.fields if instance.fields is not None else {}
        self.scope.variables[self.name(node.child_by_field_name("name"))] = instance
        for heritage in node.named_children:
            if heritage.type == "class_heritage":
                members.update(self.eval(heritage).fields or {})
        inherited = dict(members)
        for child in body.named_children if body else ():
            name = self.name(
                child.child_by_field_name("name") or child.child_by_field_name("property")
            )
            if child.type == "method_definition":
                members[name] = self.define(child, instance, inherited)
            else:
                members[name] = self.eval(child.child_by_field_name("value") or child)
        return instance

    on_class = on_abstract_class_declaration = on_class_declaration

    def run_body(self, function: Function, args: Sequence[Value], named: dict[str, Value]) -> None:
        node = function.node
        listed, single = (
            node.child_by_field_name("parameters"),
            node.child_by_field_name("parameter"),
        )
        parameters = listed.named_children if listed else [single] if single else []
        if function.owner:
            self.scope.variables["this"] = function.owner
        for index, parameter in enumerate(parameters):
            if self.text(parameter).startswith("..."):
                self.declare(parameter, sequence(args[index:]))
            else:
                self.declare(parameter, args[index] if index < len(args) else unknown())
        body = node.child_by_field_name("body")
        result = self.eval(body)
        if body and body.type != "statement_block":
            self.returns(result)

    def on_import_statement(self, node: Node) -> Value:
        clause = node.named_child(0) if node.named_child_count else None
        source = node.child_by_field_name("source") or (
            clause and clause.child_by_field_name("source")
        )
        module = self.import_module(node, self.eval(source).text)
        for part in clause.named_children if clause and clause != source else ():
            if part.type == "named_imports":
                for specifier in part.named_children:
                    name = self.name(specifier.child_by_field_name("name"))
                    alias = self.name(specifier.child_by_field_name("alias"))
                    self.scope.variables[alias or name] = self.member(specifier, module, name)
            elif part.type == "namespace_import":
                self.scope.variables[self.name(part.named_child(0))] = module
            elif part.type == "identifier":
                self.scope.variables[self.name(part)] = (module.fields or {}).get("default", module)
        return EMPTY

    def on_export_statement(self, node: Node) -> Value:
        if source := node.child_by_field_name("source"):
            self.scope.variables.update(
                self.import_module(node, self.eval(source).text).fields or {}
            )
            return EMPTY
        value = self.eval_parts(node)
        if any(child.type == "default" for child in node.children):
            self.scope.variables["default"] = value
        return EMPTY

    def import_module(self, node: Node, name: str) -> Value:
        site = self.site(node)
        if name.startswith(("https://", "http://")):
            return site.evaluates("import", site.contacts(Value(name)), "")
        if not name.startswith((".", "${SKILL}")):
            site.state.import_package(name, site.span.document.path)
            return unknown(ref=name.removeprefix("node:").removesuffix("/promises"))
        stems = [name + suffix for suffix in _SUFFIXES] + [name.removesuffix(".js") + ".ts"]
        if name.endswith(".json"):
            return library.text.parsed_json(site.reads(Value(name))) or unknown()
        own = site.state.import_file(stems, site, self.dialect)
        if own is None:
            return blend([site.executes(Value(name), self.dialect)])
        module = (own.fields or {}).get("module")
        return (module.fields or {}).get("exports", own) if module else own


class TypeScriptReader(JavaScriptReader):
    grammar = ("tree_sitter_typescript", "language_typescript")

    def mask(self, text: str) -> str:
        """Each open `<` may start type arguments, and memory grows with the square of their number.

        So many can only be comparisons, and another operator has the same operands.
        """
        if text.count("<") <= _MAX_OPEN_ANGLES:
            return text
        depth = 0

        def capped(angle: re.Match[str]) -> str:
            nonlocal depth
            if angle[0] == "<" and depth == _MAX_OPEN_ANGLES:
                return "|"
            depth = max(depth + (1 if angle[0] == "<" else -1), 0)
            return angle[0]

        return re.sub(r"(?<!<)<(?![<=])|>", capped, text)


class TsxReader(TypeScriptReader):
    grammar = ("tree_sitter_typescript", "language_tsx")
