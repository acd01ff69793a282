"""Checks on a piece of text: the answer, a file, the trace or the list of files."""

import json
import re
import unicodedata
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import partial
from typing import Literal

from skill_eval.agents.documents import kinds
from skill_eval.base.yamlio import NO_BREAK_SPACES
from skill_eval.evals.checks.patterns import find
from skill_eval.evals.checks.results import (
    LAST_REPLY,
    BaseCheck,
    CheckResult,
    UndecidedError,
    Work,
    results_until,
)
from skill_eval.evals.checks.targets import (
    Target,
    excerpt,
    file_content,
    gap_in,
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

    @property
    def seeks_phrase(self) -> bool:
        return False

    def stands(self, passed: bool) -> bool:
        """Whether that result on a part of the text holds, whatever the rest is."""
        return False

    def run(self, work: Work) -> CheckResult:
        if self.target != "file":
            produced = work.produced if self.target == "output" else ()
            is_wrapped = kinds.PDF in map(kinds.named_kind, produced)
            text, gap = text_of(work, self.target), gap_in(work, self.target)
            verdict = self._decide(text, gap, is_wrapped)
            # A question that came first is no part of an answer's form, such as how it starts.
            last = work.transcript.details.get(LAST_REPLY) if self.target == "answer" else None
            if last and not verdict[0] and not self.forbids:
                verdict = self.test(last)
            return self.result(*verdict)
        paths = workspace_files(work, self.path)
        runs = (partial(self._run_on_file, work, path) for path in paths)
        results = results_until(not self.forbids, runs)
        if not results:
            evidence = f"No file matches {self.path}. Files produced: {listed(work.produced)}"
            return self.result(False, evidence)
        return (min if self.forbids else max)(results, key=lambda result: result.passed)

    def _run_on_file(self, work: Work, path: str) -> CheckResult:
        content = file_content(work, path, images=False)
        if content.fault or (content.text is None and not content.gap):
            return self.result(False, f"{path}: {content.fault or 'It is not a text file'}")
        gap = content.gap and f"{path}: {content.gap}"
        if gap and not content.text:
            raise UndecidedError(self.text, gap)
        passed, evidence = self._decide(content.text or "", gap, content.kind == kinds.PDF)
        return self.result(passed, " ".join([f"{path}: {evidence}", *content.notices]))

    def _decide(self, text: str, gap: str, is_wrapped: bool) -> tuple[bool, str]:
        """In a PDF, the page's width breaks lines, so a phrase is looked for across them too."""
        passed, evidence = self.test(text)
        if is_wrapped and self.seeks_phrase and passed == self.forbids:
            joined = self.test(text.replace(" \n", " ").replace("\n", " "))
            passed, evidence = joined if joined[0] != passed else (passed, evidence)
        if gap and not self.stands(passed):
            raise UndecidedError(self.text, gap)
        return passed, evidence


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

    @property
    def seeks_phrase(self) -> bool:
        return True

    def stands(self, passed: bool) -> bool:
        return self.at == "anywhere" and passed != self.negated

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

    @property
    def seeks_phrase(self) -> bool:
        """Not with a wildcard, which would then run on into other lines."""
        return not self.count and not re.search(r"(?<!\\)(?:\.|\[\^)", self.pattern)

    def stands(self, passed: bool) -> bool:
        """A match does, unless the pattern speaks of an end or of what is absent."""
        is_local = not re.search(r"\(\?<?!|\\[AZz]|(?<![\\[])[$^]", self.pattern)
        return is_local and not self.count and passed != self.forbids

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

    def stands(self, passed: bool) -> bool:
        return passed

    def test(self, text: str) -> tuple[bool, str]:
        count = len(text.strip().splitlines())
        return count >= self.at_least, f"It has {count} line{'s' * (count != 1)}"
