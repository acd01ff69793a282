"""What one model's trials in one arm add up to. A trial that errored counts in none of it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from skill_eval.evals.arms import ArmSummary
from skill_eval.evals.statistics import Rate, mean, rate_of, rounded
from skill_eval.evals.trials import TrialResult


def predicted_label(result: TrialResult) -> str | None:
    label: str | None = result.checks[0].details.get("predicted_label")
    return label


def was_trimmed(details: Mapping[str, Any], part: str) -> bool:
    """`part` is `record` or `skills`."""
    steps = [step for step in details["chat_history"] if step["trims"]]
    return any(step[f"{part}_kept"] < 1 for step in steps)


def _dict_of(rate: Rate | None) -> dict[str, Any] | None:
    return rate.to_dict() if rate else None


class Scores(ArmSummary):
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
            "selection_hit_rate": _dict_of(self.hit_rate),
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
            "accuracy": _dict_of(self.rate),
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
