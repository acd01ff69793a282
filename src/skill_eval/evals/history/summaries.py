"""Every recorded run in a folder, summed up. Nothing here depends on the kind of a run."""

import json
import math
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from importlib.metadata import version
from pathlib import Path
from typing import Any, Literal

from skill_eval.base.errors import SkillEvalError
from skill_eval.base.wording import first_few, model_labels
from skill_eval.evals.arms import ArmSummary
from skill_eval.evals.kinds.benchmark.scores import Successes
from skill_eval.evals.kinds.hub.procedures import ALL_SKILLS, NO_SKILL, SELECTED
from skill_eval.evals.records.record import (
    HEADER_FILE,
    JOURNAL_FILE,
    Header,
    Run,
    from_json,
    read_header,
    read_run,
    run_folders,
    to_json,
)
from skill_eval.evals.statistics import Rate, rounded
from skill_eval.evals.trials import WITH_SKILL, WITHOUT_SKILL, TrialResult
from skill_eval.store.atomic import replacing_bytes

FORMAT_VERSION = 1

Metric = Literal["success", "tokens", "cost"]
State = Literal["finished", "errors", "stopped", "unfinished", "damaged"]

CONTROLS = (WITHOUT_SKILL, NO_SKILL, "original")

_FIRST_ARMS = (*CONTROLS, WITH_SKILL, ALL_SKILLS, SELECTED, "optimized")
_CACHE_FILE = ".summaries.json"
_WORTH_SAVING_BYTES = 2_000_000


@dataclass(frozen=True)
class Filter:
    """By a skill's name or folder, and a model's name or id. An empty part lets all through."""

    skills: Sequence[str] = ()
    models: Sequence[str] = ()

    def models_of(self, header: Header) -> list[str]:
        """Those of a run's models to show: none, if it is about another skill."""
        names = {name.casefold() for name in self.skills}
        paths = {os.path.abspath(path) for path in self.skills}
        if names and not any(s.name.casefold() in names or s.path in paths for s in header.skills):
            return []
        wanted = {name.casefold() for name in self.models}
        return [
            model.name
            for model in header.models
            if not wanted or wanted & {model.name.casefold(), model.id.casefold()}
        ]


@dataclass(frozen=True)
class ArmFigures:
    """One model in one arm. It has figures only if all of that model's trials have a score."""

    model: str
    arm: str
    trials: int
    errors: int
    success: Rate | None = None  # of the trials, those that passed every check
    checks_passed: float | None = None
    tokens: float | None = None  # of one trial
    cost: float | None = None

    def value(self, metric: Metric) -> float | None:
        if metric == "success":
            return self.success.value if self.success else None
        return self.tokens if metric == "tokens" else self.cost

    def to_dict(self) -> dict[str, Any]:
        return {
            "model": self.model,
            "arm": self.arm,
            "trials": self.trials,
            "errors": self.errors,
            "success": self.success and self.success.to_dict(),
            "checks_passed": rounded(self.checks_passed),
            "tokens": rounded(self.tokens, 1),
            "cost": rounded(self.cost, 6),
        }


@dataclass(frozen=True)
class RunSummary:
    """A run without its transcripts, which `read_run(summary.folder)` gives."""

    folder: Path
    header: Header
    models: Sequence[str]  # that passed the filter
    state: State
    damage: Sequence[str]
    scored: int
    cost_usd: float | None  # of every call
    arms: Sequence[ArmFigures]
    answered_in: tuple[str, str]  # the time and id of the run that called the agent
    replaced_by: str | None = None  # the run in which the same answers are counted

    @property
    def subject(self) -> str:
        """The skill, the two that were compared, or else the dataset."""
        names = [skill.name for skill in self.header.skills]
        if self.header.kind == "review":
            return first_few(names, 3)
        return " vs ".join(names) or os.path.basename(self.header.tests_path or "no skill")

    def to_dict(self) -> dict[str, Any]:
        header = self.header
        return {
            "id": header.id,
            "kind": header.kind,
            "timestamp": header.timestamp,
            "path": str(self.folder),
            "skills": [skill.name for skill in header.skills],
            "models": list(self.models),
            "agent": header.agent,
            "state": self.state,
            "stop_reason": header.stop_reason,
            "failed": header.has_failed,
            "regraded_from": header.regraded_from,
            "replaced_by": self.replaced_by,
            "planned": header.planned,
            "scored": self.scored,
            "total_cost": rounded(self.cost_usd, 6),
            "arms": [arm.to_dict() for arm in self.arms],
        }


@dataclass
class History:
    folder: Path
    runs: list[RunSummary] = field(default_factory=list)  # newest first
    problems: list[str] = field(default_factory=list)  # one for each record with a fault
    passed_over: list[Header] = field(default_factory=list)  # by the filter

    @property
    def counted(self) -> list[RunSummary]:
        """Each answer once, the newest first."""
        kept = (run for run in self.runs if not run.replaced_by)
        return sorted(kept, key=lambda run: run.answered_in, reverse=True)


def labels_in(runs: Iterable[RunSummary]) -> dict[tuple[str, str | None], str]:
    return model_labels((model, run.header.agent) for run in runs for model in run.models)


def mixes_agents(runs: Iterable[RunSummary]) -> bool:
    """Whether some model ran under more than one agent."""
    return any(label != model for (model, _), label in labels_in(runs).items())


def load_history(runs_dir: Path, wanted: Filter = Filter()) -> History:
    """A record that cannot be read is a problem, and never hides another."""
    history, cache = History(runs_dir), _Cache(runs_dir)
    for folder in [runs_dir] if (runs_dir / HEADER_FILE).exists() else run_folders(runs_dir):
        try:
            header = read_header(folder)
            if models := wanted.models_of(header):
                whole = cache.summary_of(folder)
                arms = [arm for arm in whole.arms if arm.model in models]
                history.runs.append(replace(whole, folder=folder, models=models, arms=arms))
                history.problems += whole.damage
            else:
                history.passed_over.append(header)
        except SkillEvalError as error:
            history.problems.append(str(error))
    cache.save()
    history.runs = _counted_once(history.runs)
    return history


def _read_summary(folder: Path) -> RunSummary:
    run = read_run(folder)
    return summarise(run, [model.name for model in run.header.models])


def _damage_of(run: Run) -> list[str]:
    """At most one message, however many lines cannot be read."""
    is_cut = run.header.state == "finished" and run.not_run and not run.header.regraded_from
    if is_cut and not run.damage:
        return [f"{run.folder} is damaged: it lacks {run.not_run:,} of its trials."]
    more = len(run.damage) - 1
    return [first + f" So are {more:,} more." * bool(more) for first in run.damage[:1]]


def _arms_of(results: Iterable[TrialResult]) -> dict[tuple[str, str], list[TrialResult]]:
    """By model and arm, with each control first."""
    arms = defaultdict(list)
    for result in results:
        arms[result.model, result.arm].append(result)

    return {key: arms[key] for key in sorted(arms, key=lambda key: _place(key[1]))}


def _place(arm: str) -> tuple[int, str]:
    """Round 2 comes before round 10."""
    rank = _FIRST_ARMS.index(arm) if arm in _FIRST_ARMS else len(_FIRST_ARMS)
    return rank, re.sub(r"\d+", lambda number: number[0].zfill(9), arm)


def summarise(run: Run, models: Sequence[str]) -> RunSummary:
    """For a run that was read from a folder."""
    assert run.folder is not None
    header, trials = run.header, run.results
    amounts = [check.weight for trial in trials for check in trial.checks]
    amounts += [trial.transcript.cost_usd or 0 for trial in trials if trial.transcript]
    if not all(0 <= amount < math.inf for amount in (*amounts, run.cost_usd or 0)):
        raise SkillEvalError(f"{run.folder} is damaged: it has a weight or cost that cannot be.")
    state, by_arm = _state(run), _arms_of(run.results)
    has_errors = {trial.model for trial in trials if trial.error}
    arms = [
        _figures(results, is_whole=state in ("finished", "errors") and name not in has_errors)
        for name in models
        for (model, _), results in by_arm.items()
        if model == name
    ]
    scored = sum(not trial.error for trial in trials)
    answered_in = header.timestamp, header.id
    return RunSummary(
        run.folder, header, models, state, _damage_of(run), scored, run.cost_usd, arms, answered_in
    )


def _state(run: Run) -> State:
    if _damage_of(run):
        return "damaged"
    if run.header.state != "finished":
        return run.header.state
    if run.not_run:  # it regrades a run that was cut short
        return "stopped"
    return "errors" if run.errors else "finished"


def _figures(results: list[TrialResult], *, is_whole: bool) -> ArmFigures:
    errors = sum(bool(result.error) for result in results)
    counts = results[0].model, results[0].arm, len(results), errors
    if not is_whole:
        return ArmFigures(*counts)
    arm = ArmSummary(results)
    return ArmFigures(
        *counts, Successes(results).rate, arm.pass_rate, arm.tokens_with_cache, arm.cost_usd
    )


def _counted_once(runs: list[RunSummary]) -> list[RunSummary]:
    """A run and its regradings hold the same answers. The newest that is most whole counts."""
    by_id = {run.header.id: run for run in runs}

    def first_id(run: RunSummary) -> str:
        chain = [run.header.id]
        while (link := by_id.get(chain[-1])) and (earlier := link.header.regraded_from):
            if earlier in chain:
                break
            chain.append(earlier)
        return chain[-1]

    families = defaultdict(list)
    for run in runs:
        families[first_id(run)].append(run)
    settled = []
    for name, family in families.items():
        best = max(family, key=lambda run: sum(bool(arm.success) for arm in run.arms))
        answered_in = by_id.get(name, family[-1]).answered_in
        for run in family:
            other = None if run is best else best.header.id
            settled.append(replace(run, answered_in=answered_in, replaced_by=other))
    return sorted(settled, key=lambda run: (run.header.timestamp, run.header.id), reverse=True)


class _Cache:
    """Spares reading a large history twice. If stale, damaged or read-only, it is passed over."""

    def __init__(self, runs_dir: Path) -> None:
        self._path = runs_dir / _CACHE_FILE
        self._release = version("skill-eval")
        self._entries: dict[str, Any] = {}
        self._bytes_read = 0
        with suppress(OSError, ValueError, TypeError, RecursionError):
            if self._path.is_file():
                self._entries = dict(json.loads(self._path.read_bytes()))

    def summary_of(self, folder: Path) -> RunSummary:
        try:
            header, journal = ((folder / name).stat() for name in (HEADER_FILE, JOURNAL_FILE))
        except OSError:
            return _read_summary(folder)
        stamp = f"{self._release} {header.st_mtime_ns} {journal.st_mtime_ns} {journal.st_size}"
        with suppress(LookupError, ValueError, TypeError):
            return from_json(RunSummary, self._entries[folder.name][stamp])
        value = _read_summary(folder)
        self._entries[folder.name] = {stamp: to_json(value)}
        self._bytes_read += journal.st_size
        return value

    def save(self) -> None:
        if self._bytes_read >= _WORTH_SAVING_BYTES:
            with suppress(OSError, SkillEvalError), replacing_bytes(str(self._path)) as stream:
                names = {each.name for each in self._path.parent.iterdir()}
                kept = {name: entry for name, entry in self._entries.items() if name in names}
                stream.write(json.dumps(kept).encode())
