"""The result of a dataset benchmark: each arm's scores, a summary, and a row for each trial."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from skill_eval.evals.arms import ArmSummary, lift_between
from skill_eval.evals.kinds.hub.labels import UNKNOWN
from skill_eval.evals.kinds.hub.procedures import (
    MOST_DISCOVERY_ROUNDS,
    NO_SKILL,
    TRIMMING_RULE,
    pool_arm,
)
from skill_eval.evals.kinds.hub.sampling import Sample
from skill_eval.evals.kinds.outcome import Outcome
from skill_eval.evals.masking import Masks
from skill_eval.evals.records.record import FORMAT_VERSION, to_json
from skill_eval.evals.statistics import Lift, Rate, mean, rate_of, rounded
from skill_eval.evals.trials import TrialResult


def predicted_label(result: TrialResult) -> str | None:
    label: str | None = result.checks[0].details.get("predicted_label")
    return label


def was_trimmed(details: Mapping[str, Any], part: str) -> bool:
    """`part` is `record` or `skills`."""
    steps = [step for step in details["chat_history"] if step["trims"]]
    return any(step[f"{part}_kept"] < 1 for step in steps)


class Scores(ArmSummary):
    """Of one model in one arm. A trial that errored counts in none of them."""

    def __init__(
        self, results: Iterable[TrialResult], truth: Mapping[str, str], expected: str | None
    ) -> None:
        """`truth` is each case's label, and `expected` the skill that should be selected."""
        super().__init__(results)
        self._truth = truth
        self._expected = expected
        self._details = [transcript.details for transcript in self.transcripts]

    @cached_property
    def confusion(self) -> Counter[tuple[str, str | None]]:
        """By true label and predicted label, which is None for an unparseable answer."""
        return Counter((self._truth[each.case_id], predicted_label(each)) for each in self.scored)

    @property
    def labels(self) -> list[str]:
        """Those that were true or predicted."""
        return sorted({label for pair in self.confusion for label in pair if label is not None})

    @property
    def unparseable(self) -> int:
        return sum(count for (_, given), count in self.confusion.items() if given is None)

    @property
    def macro_f1(self) -> float | None:
        """An unparseable answer is a miss for its true label, and no class of its own."""
        totals = Counter[str | None]()
        for (true, given), count in self.confusion.items():
            totals[true] += count
            totals[given] += count
        return mean(2 * self.confusion[label, label] / totals[label] for label in self.labels)

    def _all(self, key: str) -> list[Any]:
        return [details[key] for details in self._details if key in details]

    @property
    def hit_rate(self) -> Rate | None:
        hits = [float(self._expected in names) for names in self._all("selected")]
        return rate_of(hits) if self._expected else None

    @property
    def skills_selected(self) -> float | None:
        return mean(map(len, self._all("selected")))

    @property
    def empty_selections(self) -> int:
        return self._all("selected").count([])

    @property
    def skills_discovered(self) -> float | None:
        return mean(map(len, self._all("discovered")))

    @property
    def discovery_rounds(self) -> float | None:
        return mean(self._all("discovery_rounds"))

    @property
    def discovery_capped(self) -> int:
        return sum(self._all("discovery_capped"))

    def trimmed(self, *parts: str) -> int:
        """Trials in which one of these parts was."""
        wanted = parts or ("record", "skills")
        return sum(any(was_trimmed(each, part) for part in wanted) for each in self._details)

    @property
    def cut_off(self) -> int:
        histories = self._all("chat_history")
        return sum(any(step["ending"] == "token_limit" for step in steps) for steps in histories)

    def selection_dict(self) -> dict[str, Any]:
        return {
            "scored": len(self.scored),
            "errors": self.error_count,
            "selection_hit_rate": self.hit_rate and self.hit_rate.to_dict(),
            "mean_skills_selected": rounded(self.skills_selected),
            "trimmed": self.trimmed(),
            "mean_input_tokens": rounded(self.input_with_cache, 1),
            "mean_output_tokens": rounded(self.output_tokens, 1),
            "mean_seconds": rounded(self.seconds, 3),
            "mean_cost": rounded(self.cost_usd, 6),
        }

    def to_dict(self) -> dict[str, Any]:
        labels = self.labels
        return {
            "accuracy": self.rate and self.rate.to_dict(),
            "macro_f1": rounded(self.macro_f1),
            "unparseable": self.unparseable,
            **self.selection_dict(),
            "mean_discovery_rounds": rounded(self.discovery_rounds),
            "mean_skills_discovered": rounded(self.skills_discovered),
            "confusion_matrix": {
                "labels": labels,
                "counts": [[self.confusion[true, given] for given in labels] for true in labels],
                "unparseable": [self.confusion[true, None] for true in labels],
            },
        }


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
    def details(self) -> dict[str, Any]:
        return self.run.header.details

    @cached_property
    def _truth(self) -> dict[str, str]:
        return {case_id(sample): sample.record.label for sample in self.samples}

    def _scores(self, results: Iterable[TrialResult]) -> Scores:
        return Scores(results, self._truth, self.details["expected_skill"])

    @cached_property
    def models(self) -> list[ModelScores]:
        results = self.run.results

        def scores(model: str, arm: str) -> Scores:
            return self._scores(each for each in results if (each.model, each.arm) == (model, arm))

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
            notes.append(f"Trials trimmed: {every.trimmed():,} ({parts}). {TRIMMING_RULE}")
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
            "error": result.error and to_json(result.error),
            "source": self.masks(sample.record.place),
            "inputs": self.masks({"input": dict(sample.record.fields)})["input"],  # as free JSON
            "chat_history": facts.get("chat_history"),
        }
