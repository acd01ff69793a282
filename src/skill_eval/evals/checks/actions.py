"""Checks on what the agent did, whatever it says that it did."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from skill_eval.agents.protocol import ToolCall
from skill_eval.base.wording import first_few
from skill_eval.evals.checks.patterns import find
from skill_eval.evals.checks.results import STORED_IF_USED, BaseCheck, CheckResult, Work
from skill_eval.evals.checks.targets import compact_json, listed, matching

# What other clients call Claude Code's tools.
_OTHER_NAMES = {
    "Bash": ("shell", "powershell", "terminal", "run_in_terminal", "run_shell_command"),
    "Read": ("view", "read_file"),
    "Write": ("create", "create_file", "write_file"),
    "Edit": ("edit_file", "str_replace", "apply_patch"),
    "Grep": ("rg",),
    "WebFetch": ("web_fetch", "fetch"),
    "WebSearch": ("web_search",),
}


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


@dataclass(frozen=True, kw_only=True)
class HasPaths(BaseCheck):
    """What is in the workspace at the end, whoever put it there."""

    path: str  # a glob
    of: Literal["files", "folders", "both"] = "files"
    at_least: int = 1
    at_most: int | None = None
    kind: Literal["has_paths"] = "has_paths"

    def run(self, work: Work) -> CheckResult:
        wanted = {"files": (False,), "folders": (True,), "both": (False, True)}[self.of]
        there = (path for path in work.workspace.rglob("*") if path.is_dir() in wanted)
        paths = sorted(path.relative_to(work.workspace).as_posix() for path in there)
        found = matching(paths, self.path)
        passed = _is_within(len(found), self.at_least, self.at_most)
        return self.result(passed, f"{len(found)} match {self.path}: {listed(found)}")


@dataclass(frozen=True)
class ToolPattern:
    """Describes tool calls."""

    tool: str
    pattern: str = ""  # searched for in the input, written as JSON
    # A regex to go by in place of `tool`, for formats that have other clients' names for tools.
    names: str = field(default="", metadata=STORED_IF_USED)
    arguments: dict[str, str] = field(default_factory=dict, metadata=STORED_IF_USED)  # regexes

    def __str__(self) -> str:
        return f"{self.tool} matching /{self.pattern}/" if self.pattern else self.tool

    def positions(self, work: Work) -> list[int]:
        return [index for index, call in enumerate(work.transcript.tool_calls) if self.fits(call)]

    def fits(self, call: ToolCall) -> bool:
        if self.names:
            is_named = any(find(self.names, name) for name in _names_of(call))
        else:
            is_named = call.name.lower() == self.tool.lower()
        return (
            is_named
            and bool(find(self.pattern, compact_json(call.input)))
            and all(
                key in call.input and find(pattern, as_text(call.input[key]))
                for key, pattern in self.arguments.items()
            )
        )


def as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _names_of(call: ToolCall) -> list[str]:
    """Its tool's, and those of the programs that it starts: authors list `rm` as a tool."""
    names = [call.name, *_OTHER_NAMES.get(call.name, ())]
    if call.name.startswith("mcp__"):
        server, _, tool = call.name.removeprefix("mcp__").partition("__")
        names += [tool, f"{server}-{tool}", f"{server}/{tool}"]
    command = as_text(call.input.get("command", "")) if call.name == "Bash" else ""
    return names + re.findall(r"(?:^|[;&|(\n]|\bsudo )[ \t]*+([\w.-]+)(?=\s|$)", command)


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
        passed = _is_within(count, self.at_least, self.at_most)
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


@dataclass(frozen=True, kw_only=True)
class ToolSequence(BaseCheck):
    """`exact`: these calls and no others. `only`: no others, but these need not be made."""

    calls: tuple[ToolPattern, ...]
    mode: Literal["exact", "in_order", "any_order", "only"]
    kind: Literal["tool_sequence"] = "tool_sequence"

    def run(self, work: Work) -> CheckResult:
        made = work.transcript.tool_calls
        order = first_few([call.name for call in made], 20) or "none"
        return self.result(self._holds(made), f"Calls, in order: {order}")

    def _holds(self, made: Sequence[ToolCall]) -> bool:
        if self.mode == "only":
            return all(any(wanted.fits(call) for wanted in self.calls) for call in made)
        if self.mode == "any_order":
            return all(sum(map(each.fits, made)) >= self.calls.count(each) for each in self.calls)
        rest = iter(made)
        is_in_order = all(any(map(wanted.fits, rest)) for wanted in self.calls)
        return is_in_order and (self.mode == "in_order" or len(made) == len(self.calls))


@dataclass(frozen=True, kw_only=True)
class Spends(BaseCheck):
    measure: Literal["tool calls", "tokens", "turns", "milliseconds"]
    at_least: int = 0
    at_most: int | None = None
    kind: Literal["spends"] = "spends"

    def run(self, work: Work) -> CheckResult:
        transcript = work.transcript
        if self.measure == "tokens" and transcript.details.get("usage_missing"):
            return self.result(False, "Not run: the server did not count its tokens")
        spent = {
            "tool calls": len(transcript.tool_calls),
            "tokens": transcript.usage.tokens_with_cache,
            "turns": transcript.turns,
            "milliseconds": round(1000 * work.seconds),
        }[self.measure]
        passed = _is_within(spent, self.at_least, self.at_most)
        return self.result(passed, f"{self.measure.capitalize()}: {spent:,}")


def _is_within(count: int, at_least: int, at_most: int | None) -> bool:
    return at_least <= count and (at_most is None or count <= at_most)


def _tools_used(work: Work) -> str:
    return f"Tools used: {listed(call.name for call in work.transcript.tool_calls)}"
