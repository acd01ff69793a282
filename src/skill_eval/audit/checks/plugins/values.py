"""One value in a plugin's file, and a fault in it."""

from typing import Literal, NamedTuple

from skill_eval.base.yamlio import Node

Topic = Literal["syntax", "field", "path", "duplicate", "event", "frontmatter"]


class Value(NamedTuple):
    node: Node
    effect: str
    base: str | None = "."  # where its paths start. None if that folder is not here
    label: str = ""  # its keys. An item is known by its name, so that moving it changes nothing

    def child(self, key: str, node: Node) -> "Value":
        return self._replace(node=node, label=f"{self.label}.{key}" if self.label else key)

    def item(self, node: Node) -> "Value":
        name = text_at(node, "name")
        label = f"{self.label}[{name}]" if name or not self.label else self.label
        return self._replace(node=node, label=label)

    def fault(self, problem: str, fix: str, topic: Topic = "field", effect: str = "") -> "Fault":
        return Fault(self._replace(effect=effect or self.effect), problem, fix, topic)

    @property
    def shown(self) -> str:
        return f"`{self.label}`" if self.label else "The file"

    @property
    def quoted(self) -> str:
        """A long value is left out, as half of a secret would not be masked."""
        text = self.node.text
        return f"`{text}` in {self.shown}" if 0 < len(text) <= 80 else self.shown


class Fault(NamedTuple):
    value: Value
    problem: str
    fix: str
    topic: Topic


def members(node: Node) -> dict[str, tuple[Node, Node]]:
    """Of two equal keys, the last counts."""
    return {key.text: (key, value) for key, value in node.pairs()}


def text_at(node: Node | None, keys: str) -> str:
    """The string at a path such as `owner.name`, or ""."""
    for key in keys.split("."):
        node = node and node.get(key)
    return node.text if node and node.kind == "string" else ""
