"""Checks on a piece of text: the answer, a file, the trace or the list of files."""

import json
import re
import unicodedata
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Literal

from skill_eval.base.yamlio import NO_BREAK_SPACES
from skill_eval.evals.checks.patterns import find
from skill_eval.evals.checks.results import LAST_REPLY, BaseCheck, CheckResult, Work
from skill_eval.evals.checks.targets import (
    Target,
    excerpt,
    file_text,
    listed,
    text_of,
    workspace_files,
)


def plain_spaces(text: str) -> str:
    return re.sub(f"[{NO_BREAK_SPACES}]", " ", text)


def folded(text: str) -> str:
    """For comparing without regard to case, or how an accent, space or line end is encoded."""
    return unicodedata.normalize("NFC", plain_spaces(text).replace("\r\n", "\n").casefold())


@dataclass(frozen=True, kw_only=True)
class TextCheck(BaseCheck, ABC):
    target: Target = "answer"
    path: str = ""  # a glob, for the target `file`

    @abstractmethod
    def test(self, text: str) -> tuple[bool, str]:
        """Whether the text passes, and the evidence."""

    @property
    def forbids(self) -> bool:
        """Whether every file that matches `path` has to pass, and not just one."""
        return False

    def run(self, work: Work) -> CheckResult:
        if self.target != "file":
            verdict = self.test(text_of(work, self.target))
            # A question that came first is no part of an answer's form, such as how it starts.
            last = work.transcript.details.get(LAST_REPLY) if self.target == "answer" else None
            if last and not verdict[0] and not self.forbids:
                verdict = self.test(last)
            return self.result(*verdict)
        results = [self._run_on_file(work, path) for path in workspace_files(work, self.path)]
        if not results:
            evidence = f"No file matches {self.path}. Files produced: {listed(work.produced)}"
            return self.result(False, evidence)
        return (min if self.forbids else max)(results, key=lambda result: result.passed)

    def _run_on_file(self, work: Work, path: str) -> CheckResult:
        text = file_text(work, path)
        passed, evidence = (False, "It is not a text file") if text is None else self.test(text)
        return self.result(passed, f"{path}: {evidence}")


@dataclass(frozen=True, kw_only=True)
class Contains(TextCheck):
    """One of `values` is there, in any letter case; or, if `negated`, none is."""

    values: tuple[str, ...]
    at: Literal["anywhere", "start", "end"] = "anywhere"
    negated: bool = False
    kind: Literal["contains"] = "contains"

    @property
    def forbids(self) -> bool:
        return self.negated

    def test(self, text: str) -> tuple[bool, str]:
        text = text if self.at == "anywhere" else text.strip()
        haystack = folded(text)
        for value in map(folded, self.values):
            if self.at == "start" and haystack.startswith(value.strip()):
                return not self.negated, f"It starts with {excerpt(text)}"
            if self.at == "end" and haystack.endswith(value.strip()):
                return not self.negated, f"It ends with {excerpt(text, len(text))}"
            if self.at == "anywhere" and value in haystack:
                return not self.negated, f"Found in {excerpt(text, haystack.index(value))}"
        if self.at == "anywhere":
            return self.negated, f"Not found: {listed(map(excerpt, self.values))}"
        seen = excerpt(text, len(text) if self.at == "end" else 0)
        return self.negated, f"It {self.at}s with {seen}"


@dataclass(frozen=True, kw_only=True)
class Matches(TextCheck):
    pattern: str  # in Python's syntax, with any flags inline
    count: int | None = None  # exactly this many matches, if not just any
    kind: Literal["matches"] = "matches"

    @property
    def forbids(self) -> bool:
        return self.count == 0

    def test(self, text: str) -> tuple[bool, str]:
        found = find(self.pattern, text, (self.count or 0) + 1)
        passed = bool(found) if self.count is None else len(found) == self.count
        if not found:
            return passed, f"No match in {excerpt(text)}"
        first = excerpt(text, found[0].start())
        if not self.count:
            return passed, f"Matched in {first}"
        number = f"over {self.count}" if len(found) > self.count else len(found)
        return passed, f"Matches: {number}, the first in {first}"


@dataclass(frozen=True, kw_only=True)
class ValidJson(TextCheck):
    kind: Literal["valid_json"] = "valid_json"

    def test(self, text: str) -> tuple[bool, str]:
        try:
            json.loads(text.strip(), parse_int=str, parse_constant=refuse_constant)
        except (ValueError, RecursionError) as error:
            problem = "it is in a code fence" if text.lstrip().startswith("```") else error
            return False, f"Not JSON ({problem}): {excerpt(text)}"
        return True, "It parses as JSON"


def refuse_constant(name: str) -> None:
    raise ValueError(f"{name} is not a JSON value")


@dataclass(frozen=True, kw_only=True)
class HasLines(TextCheck):
    at_least: int
    kind: Literal["lines"] = "lines"

    def test(self, text: str) -> tuple[bool, str]:
        count = len(text.strip().splitlines())
        return count >= self.at_least, f"It has {count} line{'s' * (count != 1)}"
