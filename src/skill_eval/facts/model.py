"""Facts: what a skill does, said the same way for every language."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

from skill_eval.base.patterns import LazyPattern
from skill_eval.skill.document import Span

Context = Literal["automatic", "script", "instruction", "mention"]

CONTEXT_WEIGHT: dict[Context, int] = {"mention": 0, "instruction": 1, "script": 2, "automatic": 3}

# Every kind of fact, with what its subject is.
KINDS = {
    "runs": "a program",
    "evaluates": "the interpreter or function that runs text as code",
    "deserializes": "the function that builds objects from bytes",
    "imports": "the function that loads or generates code",
    "decodes": "an encoding",
    "reads": "a path",
    "writes": "a path",
    "deletes": "a path",
    "env": "an environment variable that is read, or * for all of them",
    "sets": "an environment variable that is set",
    "contacts": "a host",
    "listens": "the program or function that opens a port",
    "installs": "a package",
    "triggers": "what makes something run unasked",
    "orders": "the intent of a sentence",
    "hides": "how text is hidden",
    "secret": "the kind of secret",
}
# The kinds that other facts' data can flow into.
SINKS = ("runs", "evaluates", "deserializes", "decodes", "reads", "writes", "sets", "contacts")

MAX_TEXT = 256 * 1024  # of one value
HOLE = LazyPattern(r"\$\{\w+\}")  # an unknown part of a value


def flags(**conditions: object) -> list[str]:
    """The tags whose conditions hold. An underscore in a name becomes a hyphen."""
    return [name.replace("_", "-") for name, holds in conditions.items() if holds]


class Fact:
    """One thing that happens at one place. `inputs` are the facts whose data reaches it."""

    __slots__ = (
        *("address", "argvs", "content", "context", "data", "excuse", "inputs", "is_guess"),
        *("kind", "span", "subject", "tags", "text"),
    )

    def __init__(
        self,
        kind: str,
        subject: str,
        span: Span,
        context: Context,
        tags: Iterable[str] = (),
        text: str = "",
    ) -> None:
        self.kind = kind
        self.subject = subject
        self.span = span
        self.context = context
        self.excuse = ""  # for a mention, the evidence that it is no order
        self.tags = set(tags)
        self.text = text  # the whole command, URL or path, as far as it is known
        self.content = ""  # what is written, or the address in an order
        self.argvs: tuple[Sequence[Any], ...] = ()  # a program's values, each time that it is run
        self.is_guess = False  # its address may also be any other
        self.inputs: set[Fact] = set()
        self.data: set[Fact] = set()  # the inputs that a request carries in its body
        self.address: frozenset[Fact] = frozenset()  # and those that its address is made from

    def origins(self, data_only: bool = False) -> list["Fact"]:
        """Everything that flows here, through files and decoders, in source order."""
        found: set[Fact] = set()
        pending = list(self.data if data_only else self.inputs)
        while pending:
            fact = pending.pop()
            if fact not in found and fact is not self:
                found.add(fact)
                # A reply holds what the server sent, not what was sent to it.
                if fact.kind != "contacts":
                    pending += fact.inputs
        return sorted(found, key=Fact.sort_key)

    def sort_key(self) -> tuple[str, int, int, str, str]:
        return self.span.document.path, self.span.start, self.span.end, self.kind, self.subject

    def __repr__(self) -> str:
        return f"Fact({self.kind} {self.subject!r} {sorted(self.tags)} {self.context})"
