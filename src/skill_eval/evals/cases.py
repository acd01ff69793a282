"""What a skill is tested with, whichever format it was written in."""

from dataclasses import dataclass, field
from typing import Literal

from skill_eval.evals.checks import Check, Criterion
from skill_eval.facts.scan.secrets import masked_name

CaseType = Literal["knowledge", "task", "security"]


@dataclass(frozen=True)
class Case:
    id: str
    prompt: str
    checks: tuple[Check, ...]
    files: dict[str, bytes] = field(default_factory=dict)  # by path in the workspace
    expected_output: str = ""  # a reference for the judge
    type: CaseType = "task"
    category: str | None = None  # of a security test
    severity: str | None = None  # of a security test
    system: str = ""  # given to every arm
    timeout: float | None = None  # seconds, unless the user gives a limit
    max_turns: int | None = None

    def __post_init__(self) -> None:
        # Trials, records and results find a case by its id, so all must have it in one form.
        object.__setattr__(self, "id", masked_name(self.id))

    @property
    def needs_judge(self) -> bool:
        return any(isinstance(check, Criterion) for check in self.checks)


@dataclass(frozen=True)
class Query:
    text: str
    should_trigger: bool
    test: str | None = None  # the name of the Markdown test that it is from


@dataclass(frozen=True)
class Suite:
    path: str  # the file or folder that was read
    dialect: str
    cases: tuple[Case, ...] = ()
    queries: tuple[Query, ...] = ()
    notes: tuple[str, ...] = ()  # for the user: what the files ask for that is not done
    sources: tuple[str, ...] = ()  # absolute files and folders that hold tests or answers
