"""The run record: what a run was, and everything that happened in it.

A record is a folder. `run.json` describes the run, `journal.jsonl` gains a line as each thing
happens, and `files/` holds inputs and outputs by their SHA-256.
"""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import TypeAdapter, ValidationError

from skill_eval.agents.protocol import Model, Shell, Usage
from skill_eval.base.errors import SkillEvalError
from skill_eval.base.validation import explain
from skill_eval.evals.cases import Case
from skill_eval.evals.checks.results import STORED_IF_USED
from skill_eval.evals.trials import Failure, TrialResult
from skill_eval.store.files import refuse_newer

FORMAT_VERSION = 1
HEADER_FILE = "run.json"
JOURNAL_FILE = "journal.jsonl"
FILES_FOLDER = "files"

T = TypeVar("T")


@dataclass(frozen=True)
class SkillInfo:
    name: str
    path: str
    fingerprint: str  # of what an agent is given
    runs_commands: bool = field(default=False, metadata=STORED_IF_USED)


@dataclass(frozen=True, kw_only=True)
class Header:
    format_version: int = FORMAT_VERSION
    id: str = ""
    kind: str
    timestamp: str = ""
    signature: str  # the same for runs that can be resumed as one
    conditions: str = ""  # the same for runs that can lend each other answers
    agent: str
    models: tuple[Model, ...]
    judge: Model | None = None
    shell: Shell = "off"
    skills: tuple[SkillInfo, ...] = ()
    tests_path: str | None = None
    runs: int = 1  # of each case
    planned: int = 0  # trials, so far
    left_out: tuple[str, ...] = ()  # reruns that do not count, as their pair was not completed
    notes: tuple[str, ...] = ()
    details: dict[str, Any] = field(default_factory=dict)  # for this kind of run alone
    regraded_from: str | None = None
    borrows_from: str | None = None  # the run whose answers are used where they still apply
    state: Literal["unfinished", "stopped", "finished"] = "unfinished"
    stop_reason: str | None = None


@dataclass(frozen=True)
class StoredCase:
    case: Case  # without its files
    files: dict[str, str] = field(default_factory=dict)  # each one's blob


@dataclass(frozen=True)
class ModelCall:
    """One attempt at a model, whatever came of it."""

    purpose: str  # "trial", "judge", or the role of a model that writes
    model: str
    usage: Usage
    cost_usd: float | None
    error: Failure | None = None
    is_retried: bool = False
    uncounted_usd: float = 0  # the most that requests which were cut short can have cost besides


@dataclass(frozen=True)
class KeptReply:
    """The answer to a question outside any trial, kept so that a resumed run need not ask again."""

    id: str
    purpose: str
    value: Any


Entry = StoredCase | ModelCall | TrialResult | KeptReply
ENTRY_TYPES: dict[str, type[Entry]] = {
    "case": StoredCase,
    "call": ModelCall,
    "trial": TrialResult,
    "reply": KeptReply,
}


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def to_json(value: object) -> Any:
    kind: type = type(value)
    return _adapter(kind).dump_python(value, mode="json")


def from_json(kind: type[T], data: object) -> T:
    plain_kind: type = kind
    value: T = _adapter(plain_kind).validate_python(data)
    return value


def total_cost(costs: Iterable[float | None]) -> float | None:
    """None if any is unknown."""
    listed = list(costs)
    return None if None in listed else sum(filter(None, listed), 0.0)


@dataclass
class Run:
    """A record in memory. Results are computed from this alone, so any can be made again."""

    header: Header
    folder: Path | None = None  # None if the run is not logged
    cases: dict[str, StoredCase] = field(default_factory=dict)
    trials: dict[str, TrialResult] = field(default_factory=dict)
    calls: list[ModelCall] = field(default_factory=list)
    replies: dict[str, KeptReply] = field(default_factory=dict)
    damage: list[str] = field(default_factory=list)  # lines that could not be read

    def add(self, entry: Entry) -> None:
        """A later entry for a trial or a case replaces the earlier one."""
        match entry:
            case StoredCase():
                self.cases[entry.case.id] = entry
            case TrialResult():
                self.trials[entry.id] = entry
            case KeptReply():
                self.replies[entry.id] = entry
            case ModelCall():
                self.calls.append(entry)

    @property
    def results(self) -> list[TrialResult]:
        """In the order of the cases, whichever ended first."""
        order = {case_id: index for index, case_id in enumerate(self.cases)}
        return sorted(
            (each for each in self.trials.values() if each.id not in self.header.left_out),
            key=lambda each: (order.get(each.case_id, 0), each.run_index, each.model, each.arm),
        )

    @property
    def errors(self) -> list[TrialResult]:
        return [result for result in self.results if result.error]

    @property
    def not_run(self) -> int:
        return max(0, self.header.planned - len(self.results))

    @property
    def reruns(self) -> int:
        """How often a case was run, in its arms, beyond `--runs`."""
        return len(
            {(r.case_id, r.run_index) for r in self.results if r.run_index >= self.header.runs}
        )

    @property
    def is_complete(self) -> bool:
        return self.header.state == "finished" and not self.errors and not self.not_run

    @property
    def retries(self) -> Counter[str]:
        return Counter(call.error.kind for call in self.calls if call.error and call.is_retried)

    @property
    def cost_usd(self) -> float | None:
        """Of every call, those of the judge and those that failed included."""
        return total_cost(call.cost_usd for call in self.calls)

    @property
    def uncounted_usd(self) -> float:
        return sum(call.uncounted_usd for call in self.calls)

    def blob(self, name: str) -> bytes:
        if self.folder is None or not re.fullmatch("[0-9a-f]{64}", name):
            raise SkillEvalError(f"The run {self.header.id} holds no file `{name}`.")
        return _read(self.folder / FILES_FOLDER / name)


def _read(path: Path) -> bytes:
    if path.is_symlink() or not path.is_file():
        raise SkillEvalError(f"{path} is missing, or is not a regular file.")
    try:
        return path.read_bytes()
    except OSError as error:
        raise SkillEvalError(f"{path}: cannot be read: {error.strerror}") from None


def read_header(folder: Path) -> Header:
    path = folder / HEADER_FILE
    try:
        data = json.loads(_read(path))
        version = data.get("format_version") if isinstance(data, dict) else None
        refuse_newer(path, version, FORMAT_VERSION)
        header = from_json(Header, data)
    except (ValueError, RecursionError) as error:
        raise SkillEvalError(f"{path} is damaged: {fault_in(error)}.") from None
    if not header.models:
        raise SkillEvalError(f"{path} is damaged: it names no model.")
    return header


def read_run(folder: Path) -> Run:
    run, path = Run(read_header(folder), folder), folder / JOURNAL_FILE
    lines = _read(path).split(b"\n")
    if run.header.state == "unfinished":
        lines.pop()  # a kill can cut the last line short
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                run.add(_entry(json.loads(line)))
        except (ValueError, RecursionError) as error:
            run.damage.append(f"{path}:{number} is damaged: {fault_in(error)}.")
    return run


def _entry(data: object) -> Entry:
    kind = ENTRY_TYPES.get(str(data.get("type"))) if isinstance(data, dict) else None
    if kind is None:
        raise ValueError("it has no known `type`")
    return from_json(kind, data)


def fault_in(error: Exception) -> str:
    """What is wrong with some JSON, in a few words."""
    if isinstance(error, ValidationError):
        return explain(error.errors())
    return str(error) if type(error) is ValueError else "it is not valid JSON"


def run_folders(runs_dir: Path) -> list[Path]:
    """Newest first, as an id starts with its time."""
    found = runs_dir.iterdir() if runs_dir.is_dir() else ()
    files = (HEADER_FILE, JOURNAL_FILE)
    runs = (each for each in found if any((each / name).exists() for name in files))
    return sorted(runs, reverse=True)


def readable_headers(runs_dir: Path) -> Iterator[tuple[Path, Header]]:
    """Newest first, passing over damaged records."""
    for folder in run_folders(runs_dir):
        try:
            yield folder, read_header(folder)
        except SkillEvalError:
            continue
