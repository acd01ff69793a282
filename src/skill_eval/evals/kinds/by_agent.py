"""One skill's benchmark or trigger queries on several agents, each in a run of its own."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.kinds.benchmark.folder import folder_name
from skill_eval.evals.kinds.benchmark.result import BenchmarkResult, ModelResult, cheapest_of
from skill_eval.evals.kinds.outcome import EXIT_CODES, OnNote, Outcome, Status, save_outcome
from skill_eval.evals.kinds.trigger import TriggerResult
from skill_eval.evals.lineup import Mismatch
from skill_eval.evals.records.journal import Journal
from skill_eval.evals.records.record import FORMAT_VERSION, Header, Run, total_cost
from skill_eval.evals.runner.estimate import ASSUMPTION, Estimate
from skill_eval.evals.runner.plan import Plan
from skill_eval.evals.runner.together import NOT_STARTED, run_together
from skill_eval.evals.runner.trial_runner import OnProgress
from skill_eval.evals.statistics import rounded


def label_of(header: Header) -> str:
    """Tells a run from the others of its command. A trigger run has one model."""
    return f"{header.agent}, {header.models[0].name}" if header.kind == "trigger" else header.agent


def notes_of(by_run: Sequence[tuple[Header, Sequence[str]]]) -> list[str]:
    """Each once, with the runs that it is about unless that is all of them."""
    labels: dict[str, list[str]] = {}
    for header, notes in by_run:
        for note in dict.fromkeys(notes):
            labels.setdefault(note, []).append(label_of(header))
    return [
        note if len(named) == len(by_run) else f"{'; '.join(named)}: {note}"
        for note, named in labels.items()
    ]


async def run_on_each(plans: Sequence[Plan], on_progress: OnProgress | None = None) -> list[Run]:
    """Raises only if none could start, as for want of a judge."""
    outcomes = await run_together(plans, on_progress)
    errors = [each for each in outcomes if isinstance(each, SkillEvalError)]
    if len(errors) == len(plans):
        raise errors[0]
    return [
        each if isinstance(each, Run) else _without_trials(plan, str(each or NOT_STARTED))
        for plan, each in zip(plans, outcomes, strict=True)
    ]


def _without_trials(plan: Plan, why: str) -> Run:
    journal = Journal(Run(plan.header), plan.masks)
    for case in plan.cases:
        journal.add_case(case)
    journal.update(state="stopped", stop_reason=why, planned=len(plan.trials))
    return journal.run


@dataclass(frozen=True)
class ByAgent(ABC):
    runs: Sequence[Run]
    skipped: Sequence[Mismatch]

    @property
    @abstractmethod
    def results(self) -> Sequence[Outcome]: ...

    @property
    @abstractmethod
    def meets_gate(self) -> bool: ...

    @abstractmethod
    def table_dict(self) -> dict[str, Any]: ...

    @property
    def errors(self) -> list[str]:
        problems = ((each.run.header, each.problem) for each in self.results)
        return [f"{label_of(header)}: {problem}" for header, problem in problems if problem]

    @property
    def notes(self) -> list[str]:
        return notes_of([(each.run.header, each.notes) for each in self.results])

    @property
    def status(self) -> Status:
        return "error" if self.errors else "passed" if self.meets_gate else "failed"

    @property
    def exit_code(self) -> int:
        return EXIT_CODES[self.status]

    def to_dict(self) -> dict[str, Any]:
        skill = self.runs[0].header.skills[0]
        return {
            "format_version": FORMAT_VERSION,
            "skill_name": skill.name,
            "skill_path": skill.path,
            "passed": self.status == "passed",
            "status": self.status,
            "error": "\n".join(self.errors) or None,
            "notes": self.notes,
            "total_cost": rounded(total_cost(run.cost_usd for run in self.runs), 6),
            "skipped": [each._asdict() for each in self.skipped],
            **self.table_dict(),
            "results": [each.to_dict() for each in self.results],
        }


class TriggerByAgent(ByAgent):
    @cached_property
    def results(self) -> list[TriggerResult]:
        return list(map(TriggerResult, self.runs))

    @property
    def meets_gate(self) -> bool:
        return all(each.meets_gate for each in self.results)

    def table_dict(self) -> dict[str, Any]:
        """A run that lacks any score has no rates: they would be of other queries than the rest."""
        return {
            "rows": [
                {
                    "agent": each.run.header.agent,
                    "model": each.run.header.models[0].name,
                    "status": each.status,
                    **{
                        name: each.summary[name] if each.is_finished else None
                        for name in ("recall", "precision")
                    },
                    "total_cost": rounded(each.run.cost_usd, 6),
                }
                for each in self.results
            ]
        }

    def save(self, skill_root: str, on_note: OnNote) -> None:
        for each in self.results:
            header = each.run.header
            names = header.agent, header.models[0].name
            save_outcome(skill_root, each, on_note, *map(folder_name, names))


class BenchmarkByAgent(ByAgent):
    @cached_property
    def results(self) -> list[BenchmarkResult]:
        return list(map(BenchmarkResult, self.runs))

    @property
    def rows(self) -> list[ModelResult]:
        return [model for each in self.results for model in each.models]

    @property
    def good_enough(self) -> list[ModelResult]:
        return [model for each in self.results for model in each.good_enough]

    @property
    def meets_gate(self) -> bool:
        return bool(self.good_enough)

    @property
    def cheapest(self) -> ModelResult | None:
        return cheapest_of(self.good_enough)

    def table_dict(self) -> dict[str, Any]:
        def names(row: ModelResult) -> dict[str, str]:
            return {"agent": row.run.header.agent, "model": row.name}

        return {
            "cheapest_good_enough": self.cheapest and names(self.cheapest),
            "rows": [
                {
                    **names(row),
                    "status": row.status,
                    "success_rate": rounded(row.with_skill.success_rate),
                    "lift": row.lift and row.lift.to_dict(),
                    "mean_cost": rounded(row.cost_usd, 6),
                }
                for row in self.rows
            ],
        }


@dataclass(frozen=True)
class EstimateByAgent:
    estimates: Sequence[Estimate]
    skipped: Sequence[Mismatch]

    @property
    def whole(self) -> Estimate:
        lines = tuple(line for each in self.estimates for line in each.lines)
        return replace(self.estimates[0], lines=lines)

    @property
    def notes(self) -> list[str]:
        return [
            *notes_of([(each.header, each.header.notes) for each in self.estimates]),
            ASSUMPTION,
        ]

    def to_dict(self) -> dict[str, Any]:
        return {
            **self.whole.to_dict(),
            "agent": None,
            "calls": [
                {"agent": each.header.agent, **line.to_dict()}
                for each in self.estimates
                for line in each.lines
            ],
            "notes": self.notes,
            "skipped": [each._asdict() for each in self.skipped],
        }
