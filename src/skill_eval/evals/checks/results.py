"""What a check looks at, and what it finds."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from operator import not_
from pathlib import Path
from typing import Any, Literal

from skill_eval.agents.protocol import AgentError, Toolkit, Transcript

# For a field's `metadata`. Records leave such a field out while it is unused, so that a case keeps
# the fingerprint that stored baselines know it by.
STORED_IF_USED = {"exclude_if": not_}
# In a transcript's details, if the user spoke again after the prompt.
USER_MESSAGES, LAST_REPLY = "user_messages", "last_reply"


@dataclass(frozen=True)
class Work:
    """All that an agent left behind."""

    transcript: Transcript
    workspace: Path  # holds regular files only: the case's own, and those produced
    produced: tuple[str, ...] = ()  # the files that were made or changed, with forward slashes
    seconds: float = 0
    toolkit: Toolkit = field(default_factory=Toolkit)
    links: Mapping[str, str] = field(default_factory=dict)  # taken out, and put back for commands
    not_kept: tuple[str, ...] = ()  # of saved work: produced files that are here in name only


@dataclass(frozen=True)
class CheckResult:
    text: str
    passed: bool
    evidence: str
    method: Literal["deterministic", "llm"] = "deterministic"
    confidence: float = 1.0
    weight: float = 1.0
    details: Mapping[str, Any] = field(default_factory=dict)  # JSON, such as the concepts missed

    @property
    def uncertain(self) -> bool:
        return self.confidence < 0.5


class UndecidedError(AgentError):
    """The result depends on a part of a file that was not read."""

    def __init__(self, check: str, gap: str) -> None:
        super().__init__("check", f"`{check}` cannot be decided. {gap}.")


def results_until(decisive: bool, runs: Iterable[Callable[[], CheckResult]]) -> list[CheckResult]:
    """Up to the first whose `passed` is `decisive`. Failing that, one that is undecided raises."""
    results, undecided = [], None
    for run in runs:
        try:
            results.append(run())
        except UndecidedError as error:
            undecided = undecided or error
        else:
            if results[-1].passed == decisive:
                return results
    if undecided:
        raise undecided
    return results


@dataclass(frozen=True)
class BaseCheck:
    """What every check has. Checks are stored in run records, so they hold JSON values only."""

    text: str  # as it is shown to the user
    weight: float = field(default=1.0, kw_only=True)

    def result(self, passed: bool, evidence: str, **details: Any) -> CheckResult:
        return CheckResult(self.text, passed, evidence, weight=self.weight, details=details)


@dataclass(frozen=True, kw_only=True)
class NotRun(BaseCheck):
    """Stands in for a check that is not understood, so that a case cannot pass without it."""

    reason: str
    kind: Literal["not_run"] = "not_run"

    def run(self, work: Work) -> CheckResult:
        return self.result(False, f"Not run: {self.reason}")
