"""Check a user's YAML file, with errors that give the file, the line and a suggestion."""

import os
import re
import warnings
from collections.abc import Collection
from typing import NoReturn

from skill_eval.audit.results.findings import Severity
from skill_eval.base import yamlio
from skill_eval.base.errors import ConfigError
from skill_eval.base.patterns import LazyPattern
from skill_eval.base.wording import suggestion
from skill_eval.base.yamlio import Node
from skill_eval.facts.scan.encoding_notes import tell_guess
from skill_eval.skill.decoding import decode

_MAX_BYTES = 1024 * 1024
# What pasting leaves in a file. YAML's own message would blame something else.
_PASTE_FAULTS = (
    (
        LazyPattern(r"^(```|~~~)", re.MULTILINE),
        "a Markdown code fence is not YAML. Delete this line and its partner.",
    ),
    (
        LazyPattern(rf"^ *(?:- *|(?:- +)?[\w-]+: *)?([{yamlio.NO_BREAK_SPACES}])", re.MULTILINE),
        "this is a no-break space, which YAML takes for a letter. Type an ordinary space.",
    ),
    (LazyPattern(r"^ *(\t)", re.MULTILINE), "a tab indents this line. Indent with spaces."),
)


class YamlFile:
    def __init__(self, path: str, until: str | None = None, several: bool = False) -> None:
        """With `until`, the text from there on is not parsed. `several` documents make a list."""
        self.path = path
        try:
            if os.path.exists(path) and not os.path.isfile(path):
                raise ConfigError(f"{path}: not a regular file")
            with open(path, "rb") as stream:
                data = stream.read(_MAX_BYTES + 1)
        except OSError as error:
            raise ConfigError(f"{path}: cannot be read: {error.strerror}") from None
        if len(data) > _MAX_BYTES:
            raise ConfigError(f"{path}: larger than the 1 MB limit for a config or rule file")
        self._document = decode(path, data)
        tell_guess(self._document)
        text = self._document.text
        try:
            self.root = yamlio.parse(text.partition(until)[0] if until else text, 0, several)
        except yamlio.YamlError as error:
            self._blame_pasting(error.offset, "not valid YAML: ", lines_above=1)
            advice = "Indent with spaces, close every bracket, and put patterns in single quotes."
            self._fail_at(error.offset, f"not valid YAML: {error.problem}. {advice}")

    def fail(self, node: Node, message: str) -> NoReturn:
        self._blame_pasting(node.start)
        self._fail_at(node.start, message)

    def warn(self, node: Node, message: str) -> None:
        """For a fault that leaves the file usable."""
        warnings.warn(f"{self.path}:{self.line_of(node)}: {message}", stacklevel=1)

    def line_of(self, node: Node) -> int:
        return self._document.position(node.start)[0]

    def is_block(self, node: Node) -> bool:
        return self._document.text.startswith(("|", ">"), node.start)

    def _blame_pasting(self, offset: int, prefix: str = "", lines_above: int = 0) -> None:
        """Fail with the real cause, if it is on the line of an error. A parser may be one late."""
        line = self._document.position(offset)[0]
        start = self._document.line_span(line - lines_above).start
        end = self._document.line_span(line).end
        for pattern, cause in _PASTE_FAULTS:
            if found := pattern.search(self._document.text, start, end):
                self._fail_at(found.start(1), prefix + cause)

    def _fail_at(self, offset: int, message: str) -> NoReturn:
        line, column = self._document.position(offset)
        raise ConfigError(f"{self.path}:{line}:{column}: {message}") from None

    def _wrong_type(self, node: Node, what: str, expected: str) -> NoReturn:
        found = "empty" if node.kind == "null" else f"a {node.kind}"
        self.fail(node, f"{what} is {found}, but should be {expected}.")

    def mapping(
        self, node: Node, what: str, keys: Collection[str] | None, required: Collection[str] = ()
    ) -> dict[str, Node]:
        """A mapping's values by key, without those left empty. `keys` of None allows any."""
        if node.kind not in ("mapping", "null"):
            self._wrong_type(node, what, "a mapping of `key: value` lines")
        values: dict[str, Node] = {}
        for key, value in node.pairs():
            if keys is not None and key.text not in keys:
                self.fail(key, f"unknown key `{key.text}` in {what}.{suggestion(key.text, keys)}")
            if key.text in values:
                self.fail(key, f"`{key.text}` is set twice in {what}. Merge the two.")
            values[key.text] = value
        values = {key: value for key, value in values.items() if value.kind != "null"}
        for name in required:
            if name not in values:
                self.fail(node, f"{what} has no `{name}`. Add it.")
        return values

    def items(self, node: Node | None, what: str) -> list[Node]:
        if node is not None and node.kind != "list":
            self._wrong_type(node, what, f"a list, such as [{node.text or '...'}]")
        return node.children if node else []

    def string(self, node: Node | None, what: str, default: str = "") -> str:
        if node is not None and node.kind not in ("string", "number"):
            self._wrong_type(node, what, "a string. Put it in quotes")
        return node.text if node else default

    def strings(self, node: Node | None, what: str) -> tuple[str, ...]:
        return tuple(self.string(item, f"an item of {what}") for item in self.items(node, what))

    def choice(self, node: Node | None, what: str, choices: Collection[str]) -> str:
        """Empty if it is not given."""
        if node is None:
            return ""
        word = self.string(node, what)
        found = next((choice for choice in choices if choice.lower() == word.lower()), None)
        if found is None:
            self.fail(node, f"`{word}` is not valid for {what}.{suggestion(word, choices)}")
        return found

    def flag(self, node: Node, what: str) -> bool:
        if node.kind != "boolean":
            self._wrong_type(node, what, "true or false")
        return bool(node.to_python())

    def severity(self, node: Node, what: str) -> Severity:
        return Severity(self.choice(node, what, [severity.value for severity in Severity]))

    def integer(self, node: Node, what: str, low: int, high: int) -> int:
        value = node.to_python() if node.kind == "number" else None
        if not isinstance(value, int) or not low <= value <= high:
            self.fail(
                node, f"{what} should be a whole number from {low} to {high}, without quotes."
            )
        return value

    def amount(self, node: Node, what: str) -> float:
        value = node.to_python() if node.kind == "number" else None
        if not isinstance(value, int | float) or not 0 <= value < 1e9:
            self.fail(node, f"{what} should be a number, 0 or more, without quotes or a unit.")
        return float(value)

    def check_version(self, newest: int) -> None:
        node = self.root.get("version")
        if node is not None and self.integer(node, "`version`", 1, 1_000_000) > newest:
            self.fail(node, f"this file is version {node.text}, from a newer skill-eval. Upgrade.")
