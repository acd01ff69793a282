"""The result of a dataset benchmark: its summary, and a row for each trial."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from skill_eval.evals.arms import lift_between
from skill_eval.evals.kinds.hub import trimming
from skill_eval.evals.kinds.hub.labels import UNKNOWN
from skill_eval.evals.kinds.hub.procedures import MOST_DISCOVERY_ROUNDS, NO_SKILL, pool_arm
from skill_eval.evals.kinds.hub.records import Sample
from skill_eval.evals.kinds.hub.scores import Scores, predicted_label, was_trimmed
from skill_eval.evals.kinds.outcome import Outcome
from skill_eval.evals.masking import Masks
from skill_eval.evals.records.record import FORMAT_VERSION
from skill_eval.evals.statistics import Lift, rounded
from skill_eval.evals.trials import TrialResult


def case_id(sample: Sample) -> str:
    return f"record-{sample.index}"


@dataclass(frozen=True)
class ModelScores:
    model: str
    arms: dict[str, Scores]
    pools: dict[int, Scores]  # by size

    def lift(self, arm: str) -> Lift | None:
        """Over no skill, on the samples that both arms have scored."""
        if arm == NO_SKILL or NO_SKILL not in self.arms:
            return None
        return lift_between(self.arms[arm], self.arms[NO_SKILL])

    def to_dict(self) -> dict[str, Any]:
        arms = {}
        for arm, scores in self.arms.items():
            lift = self.lift(arm)
            arms[arm] = {**scores.to_dict(), "lift": lift and lift.to_dict()}
        pools = [{"pool_size": size, **each.selection_dict()} for size, each in self.pools.items()]
        return {"model": self.model, "arms": arms, "pools": pools}


@dataclass(frozen=True)
class HubResult(Outcome):
    samples: Sequence[Sample]
    masks: Masks

    @property
    def meets_gate(self) -> bool:
        """A measurement has no pass mark."""
        return True

    @property
    def details(self) -> dict[str, Any]:
        return self.run.header.details

    @cached_property
    def _truth(self) -> dict[str, str]:
        return {case_id(sample): sample.record.label for sample in self.samples}

    def _scores(self, results: Sequence[TrialResult]) -> Scores:
        return Scores(results, self._truth, self.details["expected_skill"])

    @cached_property
    def models(self) -> list[ModelScores]:
        results = self.run.results

        def scores(model: str, arm: str) -> Scores:
            return self._scores(
                [each for each in results if (each.model, each.arm) == (model, arm)]
            )

        return [
            ModelScores(
                model.name,
                {arm: scores(model.name, arm) for arm in self.details["arms"]},
                {size: scores(model.name, pool_arm(size)) for size in self.details["pool_sizes"]},
            )
            for model in self.run.header.models
        ]

    @property
    def commonest(self) -> tuple[str, float]:
        """A label, and the accuracy of always answering with it."""
        label, count = Counter(sorted(self._truth.values())).most_common(1)[0]
        return label, count / len(self.samples)

    @property
    def notes(self) -> list[str]:
        every = self._scores(self.run.results)
        counts = {
            "Trials with a reply that was read only up to the token limit": every.cut_off,
            "Selections that listed no skill of the hub, and are misses": every.empty_selections,
            f"Trials whose discovery was stopped after {MOST_DISCOVERY_ROUNDS} rounds": (
                every.discovery_capped
            ),
        }
        notes = [*super().notes, *(f"{what}: {n:,}." for what, n in counts.items() if n)]
        if every.trimmed():
            parts = ", ".join(f"{part} in {every.trimmed(part):,}" for part in ("record", "skills"))
            notes.append(f"Trials trimmed: {every.trimmed():,} ({parts}). {trimming.RULE}")
        return notes

    @property
    def _opening(self) -> dict[str, Any]:
        """The keys by which a file is known as ours: one not to audit, and safe to replace."""
        skill, task = self.details["expected_skill"], self.details["task"]
        return {"format_version": FORMAT_VERSION, "skill_name": skill, "task": task}

    def to_dict(self) -> dict[str, Any]:
        details = self.details
        return {
            **self._opening,
            "dataset": {
                "path": self.run.header.tests_path,
                "records": details["records"],
                "samples": len(self.samples),
                "seed": details["seed"],
                "majority_accuracy": rounded(self.commonest[1]),
            },
            "hub": {"skills": details["hub_size"], "fingerprint": details["hub_fingerprint"]},
            "models": [model.to_dict() for model in self.models],
            "total_cost": rounded(self.run.cost_usd, 6),
            **self.common_dict(),
        }

    def rows(self) -> Iterator[dict[str, Any]]:
        """One for each sample, model and arm that was run. What an error left unknown is null."""
        for sample, result in self._trials(self.details["arms"]):
            is_scored = result.score is not None
            predicted = predicted_label(result) if is_scored else None
            facts = result.transcript.details if result.transcript else {}
            yield self._row(
                sample,
                result,
                true_label=self.masks(sample.record.label),
                predicted_label=predicted or UNKNOWN if is_scored else None,
                unparseable=predicted is None if is_scored else None,
                correct=result.passed if is_scored else None,
                new_skills_discovered=facts.get("discovered", []) if is_scored else None,
                discovery_rounds=facts.get("discovery_rounds", 0) if is_scored else None,
            )

    def pool_rows(self) -> Iterator[dict[str, Any]]:
        sizes = {pool_arm(size): size for size in self.details["pool_sizes"]}
        for sample, result in self._trials(list(sizes)):
            pool = result.transcript and result.transcript.details["pool"]
            yield self._row(sample, result, pool_size=sizes[result.arm], pool=pool)

    def _trials(self, arms: Sequence[str]) -> Iterator[tuple[Sample, TrialResult]]:
        by_place = {(each.case_id, each.model, each.arm): each for each in self.run.trials.values()}
        for sample in sorted(self.samples, key=lambda sample: sample.index):
            for model in self.run.header.models:
                found = (by_place.get((case_id(sample), model.name, arm)) for arm in arms)
                yield from ((sample, result) for result in found if result)

    def _row(self, sample: Sample, result: TrialResult, **own: Any) -> dict[str, Any]:
        said, expected = result.transcript, self.details["expected_skill"]
        facts = said.details if said else {}
        selected = facts.get("selected")
        usage = said.usage if said and not facts.get("usage_missing") else None
        return {
            **self._opening,
            "index": sample.index,
            "task_type": result.arm,
            "model": result.model,
            **own,
            "selected_skills_step1": said and (selected or []),
            "hit_target_skill": expected in selected if expected and selected is not None else None,
            "raw_response": said and said.text,
            "trimmed": said and (was_trimmed(facts, "record") or was_trimmed(facts, "skills")),
            "input_tokens": usage and usage.tokens_with_cache - usage.output_tokens,
            "output_tokens": usage and usage.output_tokens,
            "elapsed_seconds": said and rounded(result.seconds, 3),
            "timestamp": facts.get("timestamp", self.run.header.timestamp),
            "error": result.error and result.error.to_dict(),
            "source": self.masks(sample.record.place),
            "inputs": self.masks({"input": dict(sample.record.fields)})["input"],  # as free JSON
            "chat_history": facts.get("chat_history"),
        }
