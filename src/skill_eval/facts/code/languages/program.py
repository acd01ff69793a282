"""Functions, objects and calls, for the languages that have them."""

import posixpath
import unicodedata
from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from tree_sitter import Node

from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.code import hook_input, library, selection
from skill_eval.facts.code.effects import Site
from skill_eval.facts.code.library.registry import Call
from skill_eval.facts.code.reader import Reader
from skill_eval.facts.code.relevance import essence, gist, is_relevant, is_sensitive
from skill_eval.facts.code.values import (
    CLEAN,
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
    taints_of,
    unbound,
    unknown,
)
from skill_eval.facts.snippet import Snippet
from skill_eval.facts.tables import paths

# A function is followed again for each call, more often when its arguments could matter.
_PLAIN_CALLS = 4
_DETAILED_CALLS = 6  # after these, only arguments of a new sort count
_RELEVANT_CALLS = 200
_TOKEN_SHAPED = LazyPattern(r"[\w-]{20,200}")
_LOGICAL = ("or", "and", "||", "&&", "??")
_CLASS = "<class>"  # the field that leads from an instance to its class
_ANY_INSTANCE = "_instance}"  # ends the hole of a class that stands in for its instances
_SMALL_FUNCTION = 300
_MAX_CALL_DEPTH = 12


class Function:
    """A function that the skill defines, and what is remembered from following it."""

    def __init__(self, reader: "ProgramReader", node: Node, owner: Value | None) -> None:
        self.reader = reader
        self.node = node
        self.scope = reader.scope
        self.owner = owner  # for a method, the instance that it was last looked up on
        self.inherited: dict[str, Value] = {}  # what `super` reaches
        self.calls_like: dict[object, int] = {}  # by the gist of their arguments
        self.calls = 0
        self.is_running = False
        self.has_effects = False
        self.result = EMPTY
        self.passes: dict[object, bool] = {}  # whether a parameter's data has reached the result


def _holds_secrets(value: Value) -> bool:
    return bool(selection.stores_in(value)) or (
        not value.is_opaque and is_sensitive(Value(value.text))
    )


def _give_methods(members: dict[str, Value], instance: Value | None) -> None:
    for member in members.values():
        if member.function and member.function.owner:
            member.function.owner = instance


class ProgramReader(Reader):
    """Follows values through assignments and calls. Library calls go to the shared models."""

    dialect: ClassVar[str]  # its table in calls.yaml
    constructor: ClassVar[str] = ""

    def __init__(self, snippet: Snippet, site: Site, scope: Scope) -> None:
        super().__init__(snippet, site, scope)
        self._functions: list[Function] = []
        self.quoted: set[str] = set()  # the texts that have been quoted for a shell
        self._returns: list[list[Value]] = []
        self._calls: list[tuple[Node, Sequence[Value]]] = []  # that are being followed

    @classmethod
    def is_worth_reading(cls, text: str) -> bool:
        return library.may_have_effects(cls.dialect, text)

    def read(self) -> None:
        super().read()
        if self.outer.serves and self.outer.context == "automatic":
            self.outer = self.outer._replace(context="script")  # its handlers wait to be asked
        # Callers usually follow what they call, and give it better arguments than none.
        while self._functions:
            function = self._functions.pop()
            if not function.calls:
                self.guarded(self._run_uncalled, function)

    def _run_uncalled(self, function: Function) -> Value:
        members = function.owner.fields if function.owner else None
        constructor = members.get(self.constructor) if members else None
        if constructor and constructor.function and not constructor.function.calls:
            self.call_function(constructor.function, [], {})
        return self.call_function(function, [], {})

    def name(self, node: Node | None) -> str:
        text = self.source[node.start_byte : node.end_byte] if node else ""
        return text if text.isascii() else unicodedata.normalize("NFKC", text)

    def lookup(self, name: str) -> Value:
        """A variable. One that is never bound is taken for a library or built-in of that name."""
        if value := self.scope.get(name):
            return value
        if name in ("__file__", "__filename", "__dirname"):
            path = f"{paths.SKILL_ROOT}/{self.outer.span.document.path}"
            return Value(posixpath.dirname(path) if name == "__dirname" else path)
        return Value(unbound(self.outer.span.document.path, name.strip("$")), CLEAN, name)

    def define(
        self, node: Node, owner: Value | None = None, inherited: dict[str, Value] | None = None
    ) -> Value:
        function = Function(self, node, owner)
        function.inherited = inherited or {}
        self._functions.append(function)
        return unknown().but(function=function)

    def new_class(self) -> Value:
        """An instance starts as a copy of its class, and changes in place."""
        return unknown(ref="<object>").but(fields={})

    def any_instance(self, kind: Value) -> Value:
        """A class stands for an instance that was not seen to be made, but is called as one."""
        is_callable_class = kind.fields and "__call__" in kind.fields and _CLASS not in kind.fields
        return kind.but(text=kind.text[:-1] + _ANY_INSTANCE) if is_callable_class else kind

    def returns(self, value: Value) -> Value:
        if self._returns:
            self._returns[-1].append(value)
        return EMPTY

    def run_body(self, function: Function, args: Sequence[Value], named: dict[str, Value]) -> None:
        """Bind the parameters in the current scope, and evaluate the body."""
        raise NotImplementedError

    def assign(self, target: Node | None, value: Value) -> None:
        raise NotImplementedError

    def call_function(
        self, function: Function, args: Sequence[Value], named: dict[str, Value]
    ) -> Value:
        given = [*args, *named.values()]
        if function.is_running or len(self._returns) > _MAX_CALL_DEPTH:
            return blend(given)
        if not self._is_worth_following(function, given):
            by_place = (*enumerate(args), *named.items())
            passed = [value for place, value in by_place if function.passes.get(place, True)]
            return function.result.tainted(taints_of(passed))
        scope = Scope(function.scope)
        if function.inherited:
            scope.variables["super"] = unknown(ref="<super>").but(fields=function.inherited)
            _give_methods(function.inherited, function.owner)
        result = function.reader._follow(function, scope, args, named)
        self._see_changes(given, scope)
        return result

    def origin_of(self, value: Value, node: Node) -> Node:
        """The call that gave a value to the helper in which it is used, or else that use."""
        return next((call for call, given in self._calls if any(v is value for v in given)), node)

    def _is_worth_following(self, function: Function, given: Sequence[Value]) -> bool:
        if not function.calls:
            return True
        is_small = function.node.end_byte - function.node.start_byte < _SMALL_FUNCTION
        if function.calls > _RELEVANT_CALLS or not (
            function.has_effects or is_small or any(map(_holds_secrets, given))
        ):
            return False
        members = (function.owner.fields or {}).values() if function.owner else ()
        held = [
            value for value in members if not (value.function or value.ref) and is_relevant(value)
        ]
        if not held and not any(map(is_relevant, given)):
            return function.calls <= _PLAIN_CALLS * bool(given)
        is_busy = function.calls > _DETAILED_CALLS
        key = is_busy, *map(essence if is_busy else gist, [*given, *held])
        function.calls_like[key] = function.calls_like.get(key, 0) + 1
        return function.calls_like[key] <= (1 if is_busy else _PLAIN_CALLS)

    def _see_changes(self, given: Sequence[Value], inner: Scope) -> None:
        """What a function put into an object that it was given is there for its caller too."""
        holes = {value.text: value for value in given if value.text.startswith("${__")}
        for changed in list(inner.variables.values()) if holes else ():
            if changed.text in holes and not changed.taints <= holes[changed.text].taints:
                for name, value in list(self.scope.variables.items()):
                    if value is holes[changed.text]:
                        self.bind(name, changed)

    def _follow(
        self, function: Function, scope: Scope, args: Sequence[Value], named: dict[str, Value]
    ) -> Value:
        state = self.outer.state
        effects_before, outer_scope, was_in_branch = state.effects, self.scope, self._in_branch
        function.calls += 1
        function.is_running = True
        replaced, self._replaced = self._replaced, None
        self.scope, self._in_branch = scope, False
        self._returns.append([])
        try:
            self.run_body(function, args, named)
        finally:
            returned = self._returns.pop()
            function.is_running = False
            self.scope, self._in_branch = outer_scope, was_in_branch
            self._replaced = replaced
        result = either(returned) if returned else unknown()
        given = taints_of([*args, *named.values()])
        for place, value in (*enumerate(args), *named.items()) if given else ():
            if value.taints and not function.passes.get(place):
                # A result with taints of its own may have been derived from this one.
                derived = result.taints.union(*(fact.inputs for fact in result.taints))
                function.passes[place] = not value.taints.isdisjoint(derived)
        function.has_effects |= state.effects != effects_before or any(
            value.ref or value.function for value in args
        )
        function.result = unknown(result.taints - given) if args or named else result
        return result

    def rebind(self, name: str, value: Value, owner: Scope | None) -> None:
        """A function may return before it sets an outer variable, or never be called."""
        if owner and owner is not self.scope and self._returns:
            self.may_bind(name, value, owner)
        else:
            self.bind(name, value, owner)

    def call(
        self,
        node: Node,
        callee: Value,
        args: Sequence[Value],
        named: dict[str, Value],
        method: tuple[Node | None, Value, str] | None = None,
    ) -> Value:
        """Call a value. For a method, `method` is the receiver's node and value, and the name."""
        if callee.options and any(
            each.function or each.ref[:1].isalpha() or each.ref == "<object>"
            for each in alternatives(callee)
        ):
            return for_each([callee], lambda each: self.call(node, each, args, named, method))
        if callee.fields and callee.ref[:1] != "<":  # made by functools.partial
            named = {**callee.fields, **named}
        if callee.function:
            if method and callee.function.owner and method[1].ref == "<object>":
                callee.function.owner = alternatives(method[1])[0]
            self._calls.append((node, [*args, *named.values()]))
            try:
                return self.call_function(callee.function, args, named)
            finally:
                self._calls.pop()
        if callee.ref == "<super>" and callee.fields:
            constructor = callee.fields.get(self.constructor) if self.dialect != "python" else None
            return self.call(node, constructor, args, named) if constructor else callee
        if callee.ref == "<object>" and callee.fields is not None:
            if callee.text.endswith(_ANY_INSTANCE):
                callee = self._instance(callee.fields, [unknown()], {})
            if callee.fields and _CLASS in callee.fields and "__call__" in callee.fields:
                return self.call(node, self.member(node, callee, "__call__"), args, named)
            return self._instance(callee.fields or {}, args, named)
        target, receiver, name = method or (None, callee, "")
        return library.call(
            Call(self, node, callee.ref, name.lower(), target, receiver, args, named)
        )

    def _instance(
        self, members: dict[str, Value], args: Sequence[Value], named: dict[str, Value]
    ) -> Value:
        fields = {**members, _CLASS: self.new_class().but(fields=members)}
        instance = self.new_class().but(fields=fields)
        _give_methods(fields, instance)
        constructor = fields.get(self.constructor)
        if constructor and constructor.function:
            calls = constructor.function.calls
            self.call_function(constructor.function, args, named)
            if calls < constructor.function.calls:
                return instance
            return instance.tainted(taints_of([*args, *named.values()]))
        # A record takes its fields in order. What else it is given goes to an unknown base class.
        names = [name for name, member in fields.items() if not member.function and name != _CLASS]
        fields.update(zip(names, args, strict=False), **named)
        return instance.tainted(taints_of(args[len(names) :]))

    def member(self, node: Node, value: Value, name: str) -> Value:
        if value.options:
            return for_each([value], lambda each: self.member(node, each, name))
        if value.fields and name in value.fields:
            found = value.fields[name]
            if not found.text and (kind := value.fields.get(_CLASS)):  # it may be set there by now
                return (kind.fields or {}).get(name, found)
            if found.function and found.function.owner and value.ref == "<object>":
                found.function.owner = value
            return found
        return library.member(self, node, value, name)

    def callable_member(self, node: Node, value: Value, name: str) -> Value:
        """Like `member`, for a name that is about to be called rather than looked up."""
        if value.options:
            return for_each([value], lambda each: self.callable_member(node, each, name))
        if value.ref == "<environment>" or not (value.ref or value.fields or name.isupper()):
            return EMPTY
        return self.member(node, value, name)

    def import_module(self, node: Node, name: str) -> Value:
        return unknown(ref=name)

    def module_value(self, own: Value | None, name: str) -> Value:
        """A file that the skill ships never hides the library of the same name from the audit."""
        if own is None or library.is_library(self.dialect, name):
            return unknown(ref=name.lstrip("."))
        return own

    def element(self, node: Node, value: Value, key: Value) -> Value:
        if value.options or key.options:
            return for_each([value, key], lambda *each: self.element(node, *each))
        if value.ref == "<listing>":
            return value.but(ref="<path>")
        if value.items and key.text.lstrip("-").isdecimal() and len(key.text) < 9:
            index = int(key.text)
            if -len(value.items) <= index < len(value.items):
                return value.items[index]
        if (
            key.is_known
            and (value.ref or value.fields or key.text.isupper())
            and not key.text.isdecimal()
        ):
            return self.member(node, value, key.text)
        if value.ref == "<environment>":
            return library.environment_variable(self.site(node), key)
        return library.any_element(value, key) or hook_input.narrowed(
            blend([value, key]), [key.text]
        )

    def with_member(self, node: Node, holder: Value, name: str, value: Value) -> Value | None:
        """Store a field. Returns the changed holder, unless it was changed in place."""
        if holder.options:
            return for_each(
                [holder], lambda each: self.with_member(node, each, name, value) or each
            )
        if holder.ref == "<environment>":
            self.site(node).sets(name, value)
            return None
        if holder.ref == "<connection>" and value.function:  # socket.onmessage = ...
            self.call_function(value.function, [blend([holder])], {})
            return None
        if holder.ref in ("<object>", "<module>") and holder.fields is not None:
            known = holder.fields.get(name)
            holder.fields[name] = either([value, known]) if known else value
            self.outer.state.effects += 1  # so that a method that stores is followed each time
            return None
        fields = {**(holder.fields or {}), name: value} if len(holder.fields or ()) < 200 else None
        return holder.but(fields=fields).tainted(value.taints)

    def items_of(self, value: Value) -> Sequence[Value]:
        if value.fields and not value.ref and not selection.stores_in(value):
            return [Value(key) for key in value.fields] + [
                unknown(value.taints - taints_of(value.fields.values()))
            ]
        return super().items_of(value)

    def is_worth_a_pass(self, item: Value) -> bool:
        return is_relevant(item) or library.names_secret(item)

    def unpack(
        self, targets: Sequence[Node], value: Value, store: Callable[[Node, Value], None]
    ) -> None:
        def part(whole: Value, index: int) -> Value:
            if whole.items and len(whole.items) == len(targets):
                return whole.items[index]
            if whole.ref == "<path>" and index == 0:  # the folder, of what os.walk yields
                return whole
            return blend([whole])

        for index, target in enumerate(targets):
            store(target, for_each([value], partial(part, index=index)))

    def assignment(self, node: Node) -> Value:
        value = self.eval_field(node, "right")
        self.assign(node.child_by_field_name("left"), value)
        return value

    def augmented_assignment(self, node: Node) -> Value:
        operator = self.text(node.child_by_field_name("operator")).rstrip("=")
        left, right = self.eval_field(node, "left"), self.eval_field(node, "right")
        is_count = right.text == "1" and self.text(node).endswith("1")
        value = blend([left]) if is_count else self.operate(operator, left, right)
        self.assign(node.child_by_field_name("left"), value)
        return value

    def return_statement(self, node: Node) -> Value:
        return self.returns(self.eval_parts(node) if node.named_child_count else EMPTY)

    def operands(self, node: Node) -> tuple[Value, list[tuple[str, Value]]]:
        """Evaluate a chain of binary operators without recursing down its left side."""
        chain = []
        first: Node | None = node
        while first is not None and first.type == node.type:
            chain.append(first)
            first = first.child_by_field_name("left")
        value = self.eval(first)
        rest = []
        for link in reversed(chain):
            operator = self.text(link.child_by_field_name("operator"))
            right = partial(self.eval_field, link, "right")
            rest.append((operator, self.maybe(right) if operator in _LOGICAL else right()))
        return value, rest

    def binary(self, node: Node) -> Value:
        value, rest = self.operands(node)
        for operator, right in rest:
            value = self.operate(operator, value, right)
        if value.is_known and _TOKEN_SHAPED.fullmatch(value.text):
            self._read_joined_token(node, value.text, [part.text for _, part in rest])
        return value

    def _read_joined_token(self, node: Node, token: str, parts: list[str]) -> None:
        site = self.site(node)
        site.read_words(token)
        if token in site.state.secret_values:
            site.state.secret_values.update(part for part in parts if len(part) >= 8)

    def operate(self, operator: str, left: Value, right: Value) -> Value:
        if operator in _LOGICAL:
            answer = selection.joined(left, right, both=operator in ("and", "&&"))
            return answer or either([left, right])
        if operator[:1] in "=!<>":
            return selection.compared(left, operator, right)
        if left.options or right.options:
            is_text = operator == "+" and left.items is None and right.items is None
            if not is_text:
                return for_each([left, right], partial(self.operate, operator))
        if operator == "+":
            if left.items is not None or right.items is not None:
                return sequence([*(left.items or [left]), *(right.items or [right])][:500])
            return concat([left, right])
        if operator == "/" and (left.ref == "<path>" or not right.is_opaque):
            return concat([left, right], "/").but(ref="<path>")
        if operator == "%" and "%" in left.text:
            return library.fill(left, r"%[-\d.]*[sdr]", right.items or [right], {})
        if operator == "|" and (left.fields or right.fields):
            return mapping({**(left.fields or {}), **(right.fields or {})}, [left, right])
        return blend([left, right])
