"""What the recorded runs show together: the latest results, their trends, and a matrix."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from skill_eval.evals.history.summaries import (
    FORMAT_VERSION,
    ArmFigures,
    History,
    Metric,
    RunSummary,
    labels_in,
    mixes_agents,
)
from skill_eval.evals.records.record import Run, to_json
from skill_eval.evals.statistics import rounded
from skill_eval.evals.trials import WITH_SKILL, WITHOUT_SKILL

# The arms that chose the edits of `optimize` and `generate`, and so overstate what those gain.
_SEARCH_ARM = re.compile(r"baseline|round-\d+")


class Measurement(NamedTuple):
    """One model's figures in one run."""

    run: RunSummary
    arms: dict[str, ArmFigures]

    def value(self, arm: str, metric: Metric) -> float | None:
        return self.arms[arm].value(metric) if arm in self.arms else None


@dataclass(frozen=True)
class Track:
    """One kind of run, of one skill, on one model and agent. Runs are never pooled."""

    subject: str
    model: str  # with its agent, if it ran under several
    kind: str
    measurements: list[Measurement]  # the newest first

    @property
    def latest(self) -> Measurement:
        return self.measurements[0]


def tracks_of(history: History) -> list[Track]:
    found: dict[tuple[str, str, str], list[Measurement]] = {}
    labels = labels_in(history.runs)
    for run in (each for each in history.counted if each.header.kind != "review"):
        results = [arm for arm in run.arms if arm.success and not _SEARCH_ARM.fullmatch(arm.arm)]
        for model in run.models:
            if arms := {each.arm: each for each in results if each.model == model}:
                key = run.subject, labels[model, run.header.agent], run.header.kind
                found.setdefault(key, []).append(Measurement(run, arms))
    return [Track(*key, found[key]) for key in sorted(found)]


@dataclass(frozen=True)
class Matrix:
    """The latest result of each skill on each model."""

    cells: dict[tuple[str, str], Measurement]

    @property
    def skills(self) -> list[str]:
        return sorted({skill for skill, _ in self.cells})

    @property
    def models(self) -> list[str]:
        return sorted({model for _, model in self.cells})


def matrix_of(tracks: Sequence[Track]) -> Matrix:
    found = [
        ((track.subject, track.model), each)
        for track in tracks
        for each in track.measurements
        if WITH_SKILL in each.arms
    ]
    return Matrix(dict(sorted(found, key=lambda pair: pair[1].run.answered_in)))


def history_dict(history: History, metric: Metric) -> dict[str, Any]:
    cells = matrix_of(tracks_of(history)).cells
    is_mixed = mixes_agents(history.runs)
    return {
        "format_version": FORMAT_VERSION,
        "runs_dir": str(history.folder),
        "metric": metric,
        "matrix": [
            {
                "skill": skill,
                "model": cell.arms[WITH_SKILL].model,
                **({"agent": cell.run.header.agent} if is_mixed else {}),
                "run_id": cell.run.header.id,
                **{arm: rounded(cell.value(arm, metric), 6) for arm in (WITH_SKILL, WITHOUT_SKILL)},
            }
            for (skill, _), cell in sorted(cells.items())
        ],
        "runs": [run.to_dict() for run in history.runs],
        "problems": history.problems,
    }


def run_dict(summary: RunSummary, run: Run) -> dict[str, Any]:
    return {
        "format_version": FORMAT_VERSION,
        "run": summary.to_dict(),
        "cases": [{"id": name, "prompt": each.case.prompt} for name, each in run.cases.items()],
        "trials": [
            {**to_json(trial), "score": rounded(trial.score)}
            for trial in run.results
            if trial.model in summary.models
        ],
        "problems": summary.damage,
    }
