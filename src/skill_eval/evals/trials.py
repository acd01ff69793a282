"""One case, put to one model, in one arm, once; and how that went."""

import hashlib
import json
from collections.abc import Awaitable, Callable
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any, Protocol

from skill_eval.agents.protocol import ErrorKind, Model, Task, Transcript
from skill_eval.agents.staging import SkillCopy
from skill_eval.evals.cases import Case
from skill_eval.evals.checks.results import STORED_IF_USED, CheckResult, Work
from skill_eval.facts.scan.secrets import masked_name

DEFAULT_TIMEOUT = 120.0
WITH_SKILL, WITHOUT_SKILL = "with_skill", "without_skill"  # the names of arms

Attempt = Callable[[Task], Awaitable[Transcript]]
Solver = Callable[[Attempt, Task], Awaitable[Transcript]]


def digest_of(*parts: object) -> str:
    """Of JSON values."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:24]


def blob_name(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


class LocalCheck(Protocol):
    """A check that needs no model."""

    @property
    def text(self) -> str: ...

    def run(self, work: Work) -> CheckResult: ...


@dataclass(frozen=True)
class Arm:
    name: str
    loaded: tuple[SkillCopy, ...] = ()
    offered: tuple[SkillCopy, ...] = ()
    solver: Solver | None = None  # for a procedure of several calls, in place of a single one
    choice_only: bool = False  # the trial is about which skill is loaded, and needs no answer

    @cached_property
    def identity(self) -> str:
        skills = [[skill.fingerprint for skill in each] for each in (self.loaded, self.offered)]
        return digest_of(self.name, skills)


@dataclass(frozen=True)
class Trial:
    case: Case
    arm: Arm
    model: Model
    run_index: int = 0
    checks: tuple[LocalCheck, ...] = ()  # besides the case's own

    @cached_property
    def id(self) -> str:
        """The same for a trial that would be run the same way, so that none is paid for twice."""
        case, model = self.case, self.model
        files = {path: blob_name(data) for path, data in case.files.items()}
        asked = case.id, case.prompt, case.system, files, *map(asdict, filter(None, [case.session]))
        asked += case.executable
        return digest_of(asked, self.arm.identity, model.name, model.id, self.run_index)


@dataclass(frozen=True)
class Failure:
    """Why a call or a trial gave nothing to score."""

    kind: ErrorKind
    message: str


NOT_JUDGED = Failure("judge", "the run ended before the judge had answered")


@dataclass(frozen=True)
class TrialResult:
    """A trial passes, fails or errors. One that only its grading failed has a transcript too."""

    id: str
    case_id: str
    arm: str
    model: str  # as the user gave it
    run_index: int
    transcript: Transcript | None = None
    checks: tuple[CheckResult, ...] = ()
    error: Failure | None = None
    seconds: float = 0
    files: dict[str, str | None] = field(default_factory=dict)  # produced: each one's blob, if kept
    is_altered: bool = False  # a secret was masked, or a file was too large to keep
    borrowed_from: str | None = None  # the run that paid for the answer, if it is another
    executable: tuple[str, ...] = field(default=(), metadata=STORED_IF_USED)  # in the workspace
    # The blobs of the documents that were read whole, and so are known to hold no secret.
    searched: tuple[str, ...] = field(default=(), metadata=STORED_IF_USED)

    def __post_init__(self) -> None:
        object.__setattr__(self, "case_id", masked_name(self.case_id))  # as a Case's own

    @property
    def score(self) -> float | None:
        """The share of its checks that passed, by weight."""
        total = sum(check.weight for check in self.checks)
        if self.error or not total:
            return None
        return sum(check.weight for check in self.checks if check.passed) / total

    @property
    def passed(self) -> bool:
        return self.score == 1

    def error_dict(self) -> dict[str, Any]:
        place = {"eval_id": self.case_id, "arm": self.arm, "run_index": self.run_index}
        return {**place, "model": self.model, **(asdict(self.error) if self.error else {})}
