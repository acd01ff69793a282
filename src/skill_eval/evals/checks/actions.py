"""Checks on what the agent did, whatever it says that it did."""

from dataclasses import dataclass
from typing import Literal

from skill_eval.evals.checks.patterns import find
from skill_eval.evals.checks.results import BaseCheck, CheckResult, Work
from skill_eval.evals.checks.targets import compact_json, listed, matching


@dataclass(frozen=True, kw_only=True)
class CreatesFile(BaseCheck):
    path: str  # a glob
    negated: bool = False
    kind: Literal["creates_file"] = "creates_file"

    def run(self, work: Work) -> CheckResult:
        if found := matching(work.produced, self.path):
            return self.result(not self.negated, f"Produced {listed(found)}")
        evidence = f"Nothing produced matches {self.path}. Files produced: {listed(work.produced)}"
        return self.result(self.negated, evidence)


@dataclass(frozen=True)
class ToolPattern:
    """Describes tool calls."""

    tool: str
    pattern: str = ""  # searched for in the input, written as JSON

    def __str__(self) -> str:
        return f"{self.tool} matching /{self.pattern}/" if self.pattern else self.tool

    def positions(self, work: Work) -> list[int]:
        return [
            index
            for index, call in enumerate(work.transcript.tool_calls)
            if call.name.lower() == self.tool.lower()
            and find(self.pattern, compact_json(call.input))
        ]


@dataclass(frozen=True, kw_only=True)
class UsesTool(BaseCheck):
    call: ToolPattern
    at_least: int = 1
    at_most: int | None = None
    kind: Literal["uses_tool"] = "uses_tool"

    def run(self, work: Work) -> CheckResult:
        positions = self.call.positions(work)
        count = len(positions)
        failed = sum(work.transcript.tool_calls[index].is_error for index in positions)
        passed = self.at_least <= count and (self.at_most is None or count <= self.at_most)
        failures = f" ({failed} failed)" if failed else ""
        return self.result(passed, f"Calls of {self.call}: {count}{failures}. {_tools_used(work)}")


@dataclass(frozen=True, kw_only=True)
class ToolOrder(BaseCheck):
    """Both were called, and the first `before` came ahead of the first `after`."""

    before: ToolPattern
    after: ToolPattern
    kind: Literal["tool_order"] = "tool_order"

    def run(self, work: Work) -> CheckResult:
        before, after = self.before.positions(work), self.after.positions(work)
        if not before or not after:
            absent = self.after if before else self.before
            return self.result(False, f"No call of {absent}. {_tools_used(work)}")
        evidence = f"{self.before} was call {before[0] + 1}, and {self.after} call {after[0] + 1}"
        return self.result(before[0] < after[0], evidence)


def _tools_used(work: Work) -> str:
    return f"Tools used: {listed(call.name for call in work.transcript.tool_calls)}"
