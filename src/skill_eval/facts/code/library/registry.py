"""A call into a library, and the tables of what such calls do."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, TypeVar

from skill_eval.facts.code.effects import Site
from skill_eval.facts.code.values import Scope, Value, unknown

if TYPE_CHECKING:
    from tree_sitter import Node


class CallingReader(Protocol):
    """What a model may ask of the reader that met the call."""

    dialect: ClassVar[str]
    source: str
    outer: Site
    scope: Scope
    quoted: set[str]

    def site(self, node: "Node") -> Site: ...
    def text(self, node: "Node | None") -> str: ...
    def eval(self, node: "Node | None") -> Value: ...
    def assign(self, target: "Node | None", value: Value) -> None: ...
    def prints(self, value: Value) -> None: ...
    def items_of(self, value: Value) -> Sequence[Value]: ...
    def loop(self, over: Value, step: Callable[[Value], Value | None]) -> list[Value]: ...
    def member(self, node: "Node", value: Value, name: str) -> Value: ...
    def with_member(self, node: "Node", holder: Value, name: str, value: Value) -> Value | None: ...
    def origin_of(self, value: Value, node: "Node") -> "Node": ...
    def import_module(self, node: "Node", name: str) -> Value: ...
    def call_function(
        self, function: Any, args: Sequence[Value], named: dict[str, Value]
    ) -> Value: ...
    def call(
        self,
        node: "Node",
        callee: Value,
        args: Sequence[Value],
        named: dict[str, Value],
        method: "tuple[Node | None, Value, str] | None" = None,
    ) -> Value: ...


class Call:
    __slots__ = (
        "args",
        "changed",
        "method",
        "named",
        "node",
        "reader",
        "receiver",
        "ref",
        "target",
    )

    def __init__(
        self,
        reader: CallingReader,
        node: "Node",
        ref: str,
        method: str,
        target: "Node | None",
        receiver: Value,
        args: Sequence[Value],
        named: dict[str, Value],
    ) -> None:
        self.reader = reader
        self.node = node
        self.ref = ref  # the dotted name of what is called, if it is known
        self.method = method  # in lower case
        self.target = target  # the expression that gave the receiver
        self.receiver = receiver
        self.args = args
        self.named = named
        self.changed: Value | None = None  # the receiver, if the call changes it

    def change_receiver(self, value: Value) -> None:
        self.changed = value
        self.reader.assign(self.target, value)

    @property
    def site(self) -> Site:
        return self.reader.site(self.node)

    @property
    def given(self) -> list[Value]:
        return [*self.args, *self.named.values()]

    def arg(self, index: int, *names: str) -> Value:
        if index < len(self.args):
            return self.args[index]
        for name in names:
            if name in self.named:
                return self.named[name]
        return unknown()

    def options(self) -> dict[str, Value]:
        """Keyword arguments, or the fields of an options object."""
        fields = {key: value for arg in self.args for key, value in (arg.fields or {}).items()}
        return self.named if self.reader.dialect == "python" else fields


Model = Callable[[Call], Value | None]
_M = TypeVar("_M", bound=Model)
FUNCTIONS: dict[str, Model] = {}  # by the name of its list in calls.yaml
METHODS: dict[str, list[Model]] = {}  # by method name; the first that returns a value wins


def function(name: str) -> Callable[[_M], _M]:
    def register(model: _M) -> _M:
        FUNCTIONS.update(dict.fromkeys(name.split(), model))
        return model

    return register


def method(names: str) -> Callable[[_M], _M]:
    def register(model: _M) -> _M:
        for name in names.split():
            METHODS.setdefault(name, []).append(model)
        return model

    return register
