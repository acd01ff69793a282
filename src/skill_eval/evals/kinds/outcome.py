"""What the result of every kind of run has: a status, its errors, its cost and its file."""

import os
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from skill_eval.agents.protocol import Usage
from skill_eval.evals.arms import ArmSummary
from skill_eval.evals.kinds.shortfalls import listing_gaps, shortfalls
from skill_eval.evals.records.record import FORMAT_VERSION, Run, to_json, total_cost
from skill_eval.evals.runner.calls import TRIAL
from skill_eval.evals.statistics import Lift, RunMean, rounded
from skill_eval.evals.trials import digest_of
from skill_eval.store.atomic import replacing
from skill_eval.store.files import json_text, stored_path
from skill_eval.store.guard import free_place, moved_note
from skill_eval.store.markers import RESULT_FILES

Status = Literal["passed", "failed", "error"]

EXIT_CODES = {"passed": 0, "failed": 1, "error": 2}

OnNote = Callable[[str], None]


@dataclass(frozen=True)
class Outcome(ABC):
    run: Run

    @property
    def is_finished(self) -> bool:
        return self.run.is_complete

    @property
    def meets_gate(self) -> bool:
        """Asked only of a run that is finished. One that only measures or compares has no gate."""
        return True

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """The object that `--format json` prints."""

    @property
    def status(self) -> Status:
        return "error" if not self.is_finished else "passed" if self.meets_gate else "failed"

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    @property
    def exit_code(self) -> int:
        return EXIT_CODES[self.status]

    @property
    def notes(self) -> list[str]:
        run, results = self.run, self.run.results
        checks = [check for result in results for check in result.checks]
        counts = {
            "Verdicts that the judge was unsure of": sum(check.uncertain for check in checks),
            "Verdicts on work that the judge saw only in part, as it was long or binary": sum(
                "seen_in_part" in check.details for check in checks
            ),
            "Trials in which the model had no tools, so could not open or write a file": sum(
                "without_tools" in each.transcript.details for each in results if each.transcript
            ),
        }
        doubts = [f"{what}: {count}." for what, count in counts.items() if count]
        return [*run.header.notes, *doubts, *listing_gaps(run), *shortfalls(run), *run.damage]

    @property
    def problem(self) -> str | None:
        """Why the run has no verdict."""
        run = self.run
        if run.is_complete:
            return None
        if run.header.stop_reason:
            return run.header.stop_reason
        kinds = Counter[str](result.error.kind for result in run.errors if result.error)
        kinds["not run"] = run.not_run
        listed = ", ".join(f"{count} {kind}" for kind, count in kinds.items() if count)
        advice = " --resume tries those again." if run.folder else ""
        return f"{kinds.total()} of {run.header.planned} trials have no score ({listed}).{advice}"

    def common_dict(self) -> dict[str, Any]:
        run, header = self.run, self.run.header
        return {
            "format_version": FORMAT_VERSION,
            "status": self.status,
            "error": self.problem,
            "metadata": {
                "timestamp": header.timestamp,
                "agent": header.agent,
                "model": header.models[0].name,
                "model_id": header.models[0].id,
                "judge_model": header.judge and header.judge.name,
                "shell": header.shell,
                "run_id": header.id if run.folder else None,
                "fingerprint": header.skills[0].fingerprint if header.skills else None,
            },
            "trials": {
                "planned": header.planned,
                "scored": len(run.results) - len(run.errors),
                "errors": len(run.errors),
                "not_run": run.not_run,
                "retries": dict(run.retries),
            },
            "errors": [result.error_dict() for result in run.errors],
            "notes": self.notes,
        }

    def skill_dict(self) -> dict[str, Any]:
        """How the result for one skill starts."""
        skill = self.run.header.skills[0]
        about = {"skill_name": skill.name, "skill_path": skill.path, "passed": self.passed}
        return {"format_version": FORMAT_VERSION, **about, **self.common_dict()}

    def case_fingerprints(self) -> dict[str, str]:
        """The same in two runs only for a case that was asked and graded in the same way."""
        header = self.run.header
        setting = header.shell, header.details.get("rivals")
        return {
            name: digest_of(
                to_json(stored),
                header.judge.id if header.judge and stored.case.needs_judge else None,
                header.details.get("should_trigger", {}).get(name),
                setting,
            )
            for name, stored in self.run.cases.items()
        }

    def cost_of_one(self, arm: ArmSummary) -> dict[str, Any]:
        """The mean cost of an arm's answers."""
        model, count = self.run.header.models[0], len(arm.transcripts)
        of_input = of_output = None
        if model.price and arm.cost_usd is not None:
            # A record from an earlier version has only the tokens.
            each_output = (
                each.output_cost_usd or model.price.output_cost(Usage(0, each.usage.output_tokens))
                for each in arm.transcripts
            )
            of_output = sum(each_output) / count
            of_input = max(arm.cost_usd - of_output, 0)
        return {
            "input_cost": rounded(of_input, 6),
            "output_cost": rounded(of_output, 6),
            "total_cost": rounded(arm.cost_usd, 6),
            "model": model.name,
            "currency": "USD",
        }

    def cost_in_all(self) -> dict[str, Any]:
        run = self.run
        judging = total_cost(call.cost_usd for call in run.calls if call.purpose != TRIAL)
        return {
            "total_runs": len(run.cases) * run.header.runs + run.reruns,
            "total_cost": rounded(run.cost_usd, 6),
            "uncounted_cost": rounded(run.uncounted_usd, 6),
            "judge_cost": rounded(judging, 6),
            "model": run.header.models[0].name,
            "currency": "USD",
        }


def lifts_dict(lift: Lift | None, on_these_cases: RunMean | None) -> dict[str, Any]:
    lifts = {"lift": lift, "lift_on_these_cases": on_these_cases}
    return {key: each and each.to_dict() for key, each in lifts.items()}


def save_by_default(wanted: str, text: str, on_note: OnNote) -> str:
    """At a path that the user did not name, or else beside it. Returns which."""
    path = free_place(wanted)
    with replacing(path) as stream:
        stream.write(text)
    if path != wanted:
        on_note(moved_note(wanted, path))
    return path


def save_in_evals(skill_root: str, name: str, text: str, on_note: OnNote) -> str:
    folder = stored_path(skill_root)
    return save_by_default(os.path.join(folder, name), text, on_note)


def save_outcome(skill_root: str, outcome: Outcome, on_note: OnNote, *labels: str) -> None:
    """A run with no score at all, as from a bad key or an outage, leaves the last result alone.

    `labels` go in the file's name, to keep it from the other results of one command.
    """
    run = outcome.run
    if run.header.kind in RESULT_FILES and len(run.errors) < len(run.trials):
        name = ".".join([RESULT_FILES[run.header.kind].removesuffix(".json"), *labels, "json"])
        save_in_evals(skill_root, name, json_text(outcome.to_dict()), on_note)
