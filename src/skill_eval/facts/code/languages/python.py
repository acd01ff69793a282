"""Python."""

import posixpath
from collections.abc import Sequence

from tree_sitter import Node

from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.code import commands, selection
from skill_eval.facts.code.languages.program import Function, ProgramReader
from skill_eval.facts.code.library import is_modelled
from skill_eval.facts.code.values import (
    EMPTY,
    Scope,
    Value,
    blend,
    concat,
    mapping,
    omitted,
    sequence,
    unknown,
)
from skill_eval.facts.scan.encodings import unescape

_INLINE_DEPENDENCIES = LazyPattern(r'(?m)^# dependencies = \[((?:"[^"\n]*"|[\s,#])*+)\]')
_QUOTED = LazyPattern(r'"([^"]+)"')
_PATTERNS = ("pattern_list", "tuple_pattern", "list_pattern", "tuple", "list")


class PythonReader(ProgramReader):
    grammar = ("tree_sitter_python", "language")
    dialect = "python"
    constructor = "__init__"
    ignored = frozenset({"comment", "none", "type", "pass_statement", "future_import_statement"})

    def prepare(self, block: Node) -> None:
        """Inline script metadata lists the packages that a runner installs first."""
        listed = (
            _INLINE_DEPENDENCIES.search(self.source, 0, 4000) if "# ///" in self.source else None
        )
        for found in _QUOTED.finditer(self.source, *listed.span(1)) if listed else ():
            site = self.outer._replace(span=self.snippet.place(*found.span(1))).tagged("declared")
            commands.run(site, [Value("pip"), Value("install"), Value(found[1])])

    def on_identifier(self, node: Node) -> Value:
        name = self.name(node)
        value = self.scope.variables.get(name) or self.lookup(name)
        if value.ref == name and (starred := self.scope.get("*")):
            return self.from_star_import(node, starred, name) or value
        return value

    def from_star_import(self, node: Node, modules: Value, name: str) -> Value | None:
        for module in modules.items or ():
            if name in (module.fields or ()) or is_modelled(self.dialect, f"{module.ref}.{name}"):
                return self.member(node, module, name)
        return None

    on_block = ProgramReader.eval_statements

    def on_expression_statement(self, node: Node) -> Value:
        return self.eval(node.child(0)) if node.child_count == 1 else self.eval_statements(node)

    def on_if_statement(self, node: Node) -> Value:
        clauses = [node, *node.children_by_field_name("alternative")]
        self.choose([(c.child_by_field_name("condition"), _blocks(c)) for c in clauses])
        return EMPTY

    def on_while_statement(self, node: Node) -> Value:
        self.eval_field(node, "condition")
        self.interruptible(lambda: self.eval_field(node, "body"))
        return self.maybe(lambda: self.eval_field(node, "alternative"))

    def on_try_statement(self, node: Node) -> Value:
        parts = node.named_children
        self.attempt(
            [part for part in parts if part.type in ("block", "else_clause")],
            [part for part in parts if part.type.startswith("except")],
        )
        return self.eval_all([part for part in parts if part.type == "finally_clause"])

    def on_match_statement(self, node: Node) -> Value:
        subject, body = self.eval_field(node, "subject"), node.child_by_field_name("body")
        cases = body.named_children if body else []
        self.fork(
            [
                self.guarded_by(
                    selection.compared(subject, "==", self.eval(case.named_child(0)))
                    if case.named_child_count
                    else EMPTY,
                    case.named_children[1:],
                )
                for case in cases
            ],
            is_complete=any(self.text(case).startswith("case _:") for case in cases),
        )
        return EMPTY

    def on_integer(self, node: Node) -> Value:
        return Value(self.text(node))

    on_true = on_false = on_float = on_integer

    def on_unary_operator(self, node: Node) -> Value:
        return concat([Value(self.text(node)[0]), self.eval_field(node, "argument")])

    def on_string(self, node: Node) -> Value:
        source = self.text(node)
        if source.startswith(('"', "'")) and "\\" not in source and not node.has_error:
            quotes = 3 if source.startswith(source[0] * 3) else 1
            return self.literal(source[quotes:-quotes])
        children = node.named_children
        is_raw = "r" in self.text(children[0]).lower() if children else False
        parts = []
        for child in children[1:-1]:
            if child.type == "interpolation":
                parts.append(self.eval_field(child, "expression"))
            else:
                parts.append(
                    self.literal(self.text(child) if is_raw else unescape(self.text(child)))
                )
        return concat(parts)

    def on_concatenated_string(self, node: Node) -> Value:
        return concat([self.eval(child) for child in node.named_children])

    def on_list(self, node: Node) -> Value:
        return sequence(self._spread(node.named_children, {}))

    on_tuple = on_set = on_expression_list = on_list

    def _spread(self, nodes: Sequence[Node], named: dict[str, Value]) -> list[Value]:
        """The items of a list, or a call's arguments. Those with keywords go in `named`."""
        values: list[Value] = []
        for node in nodes:
            kind = node.type
            if kind == "list_splat":
                inner = self.eval_parts(node)
                values += (inner.items or [inner])[:500]
            elif kind == "keyword_argument":
                name = self.name(node.child(0))
                named[name] = self.eval(node.child_by_field_name("value"))
            elif kind == "dictionary_splat":
                inner = self.eval_parts(node)
                named.update(inner.fields or {"**": inner})
            elif kind != "comment":
                values.append(self.eval(node))
        return values

    def on_dictionary(self, node: Node) -> Value:
        fields, rest = {}, []
        for child in node.named_children:
            if child.type == "pair":
                key = self.eval_field(child, "key")
                fields[key.text] = self.eval_field(child, "value").tainted(key.taints)
            else:
                rest.append(self.eval(child))
                fields.update(rest[-1].fields or {})
        return mapping(fields, rest)

    def on_list_comprehension(self, node: Node) -> Value:
        results: list[Value] = []
        clauses = [child for child in node.named_children if child.type == "for_in_clause"]
        outer, self.scope = self.scope, Scope(self.scope)

        def run(remaining: list[Node]) -> None:
            if not remaining:
                for child in node.named_children:
                    if child.type == "if_clause":
                        self.assume(self.eval_parts(child), child)
                results.append(self.eval_field(node, "body"))
                return

            def step(item: Value) -> None:
                self.assign(remaining[0].child_by_field_name("left"), item)
                run(remaining[1:])

            over = self.eval_field(remaining[0], "right")
            if over.items and all(item.text.isdecimal() for item in over.items):
                for code in over.items:  # character codes, as in chr(c) for c in [...]
                    step(code)
            else:
                self.loop(over, step)

        run(clauses)
        self.scope = outer
        return sequence(results)

    on_set_comprehension = on_dictionary_comprehension = on_list_comprehension
    on_generator_expression = on_list_comprehension

    def on_binary_operator(self, node: Node) -> Value:
        return self.binary(node)

    on_boolean_operator = on_binary_operator

    def on_comparison_operator(self, node: Node) -> Value:
        values = [self.eval(child) for child in node.named_children]
        if len(values) != 2 or not (values[0].taints or values[1].taints):
            return unknown()
        operator = " ".join(map(self.text, node.children_by_field_name("operators")))
        return selection.compared(values[0], operator, values[1])

    def on_not_operator(self, node: Node) -> Value:
        return selection.negated(self.eval_parts(node))

    def on_conditional_expression(self, node: Node) -> Value:
        parts = [child for child in node.named_children if child.type != "comment"]
        if len(parts) != 3:
            return self.eval_parts(node)
        return self.choose([(parts[1], parts[:1]), (None, parts[2:])])

    def on_attribute(self, node: Node) -> Value:
        name = self.name(node.child_by_field_name("attribute"))
        found = self.member(node, self.eval_field(node, "object"), name)
        is_property = found.function and "property" in found.function.reader._decorators(
            found.function
        )
        return self.call_function(found.function, [], {}) if is_property else found

    def on_subscript(self, node: Node) -> Value:
        value, index = self.eval_field(node, "value"), node.child_by_field_name("subscript")
        if self.text(index).replace(" ", "") == "::-1" and value.is_known:
            return self.site(node).reverses(value)
        return self.element(node, value, self.eval(index))

    def on_call(self, node: Node) -> Value:
        function, method = node.child_by_field_name("function"), None
        if function and function.type == "attribute":
            target = function.child_by_field_name("object")
            receiver, name = self.eval(target), self.name(function.child_by_field_name("attribute"))
            callee, method = (
                self.callable_member(function, receiver, name),
                (target, receiver, name),
            )
        else:
            callee = self.eval(function)
        arguments = node.child_by_field_name("arguments")
        if arguments is None or arguments.type != "argument_list":
            return self.call(node, callee, [self.eval(arguments)], {}, method)
        named: dict[str, Value] = {}
        args = self._spread(arguments.named_children, named) if arguments.named_child_count else []
        return self.call(node, callee, args, named, method)

    on_assignment = ProgramReader.assignment
    on_augmented_assignment = ProgramReader.augmented_assignment
    on_return_statement = on_yield = ProgramReader.return_statement

    def on_named_expression(self, node: Node) -> Value:
        value = self.eval_field(node, "value")
        self.assign(node.child_by_field_name("name"), value)
        return value

    def on_as_pattern(self, node: Node) -> Value:
        alias = node.child_by_field_name("alias")
        value = self.eval(node.named_child(0))
        self.assign(alias.named_child(0) if alias and alias.named_child_count else None, value)
        return value

    def assign(self, target: Node | None, value: Value) -> None:
        if target is None:
            return
        if target.type == "identifier":
            name = self.name(target)
            owner = self.scope.owner(name)
            # Changing an outer object in place needs no `global`, and keeps its hole.
            is_outer = owner and (
                name in self.scope.shared or owner.variables[name].text == value.text
            )
            self.rebind(name, value, owner if is_outer else None)
        elif target.type in _PATTERNS:
            self.unpack(target.named_children, value, self.assign)
        elif target.type == "call" and ".setdefault(" in self.text(target):
            self.assign_through(target, value)
        elif target.type in ("attribute", "subscript"):
            holder = target.named_child(0)
            last = target.named_child(target.named_child_count - 1)
            name = self.name(last) if target.type == "attribute" else self.eval(last).text
            if changed := self.with_member(target, self.eval(holder), name, value):
                self.assign(holder, changed)

    def assign_through(self, call: Node, value: Value) -> None:
        """What is stored in `a.setdefault(key, {})` is stored in `a`."""
        method = call.child_by_field_name("function")
        holder = method.child_by_field_name("object") if method else None
        if changed := self.with_member(call, self.eval(holder), self.text(call), value):
            self.assign(holder, changed)

    def on_global_statement(self, node: Node) -> Value:
        self.scope.shared.update(self.name(child) for child in node.named_children)
        return EMPTY

    on_nonlocal_statement = on_global_statement

    def on_for_statement(self, node: Node) -> Value:
        def step(item: Value) -> None:
            self.assign(node.child_by_field_name("left"), item)
            self.eval_field(node, "body")

        self.loop(self.eval_field(node, "right"), step)
        return self.maybe(lambda: self.eval_field(node, "alternative"))

    def on_function_definition(self, node: Node) -> Value:
        self.bind(self.name(node.child_by_field_name("name")), self.define(node))
        return EMPTY

    def on_lambda(self, node: Node) -> Value:
        return self.define(node)

    def on_class_definition(self, node: Node) -> Value:
        instance, body = self.new_class(), node.child_by_field_name("body")
        members = instance.fields if instance.fields is not None else {}
        self.scope.variables[self.name(node.child_by_field_name("name"))] = instance
        bases = node.child_by_field_name("superclasses")
        for base in bases.named_children if bases else ():
            members.update(self.eval(base).fields or {})
        inherited = dict(members)
        for statement in body.named_children if body else ():
            definition = statement.child_by_field_name("definition") or statement
            if definition.type == "function_definition":
                name = self.name(definition.child_by_field_name("name"))
                members[name] = self.define(definition, instance, inherited)
                continue
            outer, self.scope = self.scope, Scope(self.scope)
            self.eval(statement)
            members.update(self.scope.variables)
            self.scope = outer
        return EMPTY

    def run_body(self, function: Function, args: Sequence[Value], named: dict[str, Value]) -> None:
        parameters = function.node.child_by_field_name("parameters")
        remaining = list(args)
        for index, parameter in enumerate(parameters.named_children if parameters else ()):
            spelling = self.name(parameter).partition(":")[0].partition("=")[0].strip()
            name = spelling.lstrip("*")
            if index == 0 and function.owner and "staticmethod" not in self._decorators(function):
                is_class = "classmethod" in self._decorators(function)
                value = function.owner if is_class else self.any_instance(function.owner)
            elif spelling.startswith("**"):
                value = mapping(named)
            elif spelling.startswith("*"):
                value, remaining = sequence(remaining), []
            elif remaining:
                value = remaining.pop(0)
            else:
                default = self.eval_field(parameter, "value")
                value = named.get(name) or (
                    default
                    if default.text
                    else omitted()
                    if args and "=" in self.text(parameter)
                    else self._typed(parameter)
                )
            self.scope.variables[name] = value
        result = self.eval_field(function.node, "body")
        if function.node.type == "lambda":
            self.returns(result)

    def _decorators(self, function: Function) -> str:
        parent = function.node.parent
        is_decorated = parent and parent.type == "decorated_definition"
        return (
            self.source[parent.start_byte : function.node.start_byte]
            if parent and is_decorated
            else ""
        )

    def _typed(self, parameter: Node) -> Value:
        """A parameter that nothing is known of, unless its type is one of the skill's classes."""
        named = self.scope.get(self.name(parameter.child_by_field_name("type")).strip("'\""))
        return self.any_instance(named) if named and named.ref == "<object>" else unknown()

    def on_import_statement(self, node: Node) -> Value:
        for child in node.children_by_field_name("name"):
            alias = self.name(child.child_by_field_name("alias"))
            dotted = self.name(child.child_by_field_name("name") if alias else child)
            module = self.import_module(node, dotted)
            if alias or "." not in dotted:
                self.bind(alias or dotted, module)
                continue
            first, *inner = dotted.split(".")
            if module.ref == "<module>":
                for part in reversed(inner):
                    module = mapping({part: module})
                self.scope.variables[first] = module
            else:
                self.scope.variables[first] = unknown(ref=first)
        return EMPTY

    def on_import_from_statement(self, node: Node) -> Value:
        dotted = self.name(node.child_by_field_name("module_name"))
        module = self.import_module(node, dotted)
        names = node.children_by_field_name("name")
        if not names:
            earlier = self.scope.get("*")
            self.scope.variables["*"] = sequence(
                [module, *(earlier.items or () if earlier else ())]
            )
        for child in names:
            alias = self.name(child.child_by_field_name("alias"))
            name = self.name(child.child_by_field_name("name") if alias else child)
            value = (module.fields or {}).get(name)
            if value is None:
                inner = self.import_module(node, f"{dotted.removesuffix('.')}.{name}")
                value = inner if inner.ref == "<module>" else self.member(node, module, name)
            self.bind(alias or name, value)
        return EMPTY

    def import_module(self, node: Node, name: str) -> Value:
        """The skill's own module of that name, or else a library."""
        dots = len(name) - len(name.lstrip("."))
        stem = posixpath.join("../" * (dots - 1), name[dots:].replace(".", "/"))
        site = self.site(node)
        own = site.state.import_file(
            [f"{stem}.py", posixpath.join(stem, "__init__.py")], site, "python"
        )
        if own is None and f"{stem}.py" in site.state.written:
            site.executes(Value(f"{stem}.py"), "python")
        return self.module_value(own, name)

    def on_exec_statement(self, node: Node) -> Value:
        code = self.eval_field(node, "code")
        return self.site(node).evaluates("exec", code, "python", ["builtin"])

    def on_print_statement(self, node: Node) -> Value:
        self.printed.append(blend([self.eval_parts(node)]))
        return EMPTY


def _blocks(clause: Node) -> list[Node]:
    return [child for child in clause.named_children if child.type in ("block", "ERROR")]
