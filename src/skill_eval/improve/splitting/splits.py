"""Deal cases into training, validation and test, so that none gives another away."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle
from statistics import fmean
from typing import Literal

from skill_eval.evals.arms import ArmSummary
from skill_eval.evals.cases import Case, Query
from skill_eval.evals.kinds.trigger import query_id
from skill_eval.evals.trials import digest_of
from skill_eval.improve.splitting.answers import answers_among, sought
from skill_eval.improve.splitting.clusters import Clusters
from skill_eval.improve.splitting.overlap import gives_away, own_parts, plain

SplitName = Literal["training", "validation", "test"]

_FEWEST_FOR_THREE = 6
# Two fifths for the test, spread out so that the variations of one scenario reach every split.
_THREE_WAYS: tuple[SplitName, ...] = (
    *("training", "test", "validation", "test", "training"),
    *("validation", "test", "training", "test", "validation"),
)


@dataclass(frozen=True)
class Item:
    """A case or a trigger query, and where it came from."""

    case: Case
    scenario: str  # the id of the case that it is a variation of, or its own
    should_trigger: bool | None = None  # of a query

    @classmethod
    def of(cls, given: Case | Query) -> "Item":
        if isinstance(given, Case):
            return cls(given, given.id)
        return cls(Case(query_id(given), given.text, ()), query_id(given), given.should_trigger)


Group = tuple[Item, ...]  # near-duplicates, which stay together and count as one case


@dataclass(frozen=True)
class Split:
    groups: tuple[Group, ...] = ()

    def __len__(self) -> int:
        return len(self.groups)

    @property
    def items(self) -> list[Item]:
        return [item for group in self.groups for item in group]

    def means(self, scores: Mapping[str, float]) -> list[float]:
        """From each case's score, that of each group which has any."""
        known = ([scores[i.case.id] for i in group if i.case.id in scores] for group in self.groups)
        return [fmean(each) for each in known if each]

    def score(self, arm: ArmSummary) -> float | None:
        means = self.means(arm.case_means)
        return round(fmean(means), 10) if means else None


@dataclass(frozen=True)
class Splits:
    training: Split = Split()
    validation: Split = Split()
    test: Split = Split()

    @property
    def named(self) -> dict[SplitName, Split]:
        return {"training": self.training, "validation": self.validation, "test": self.test}

    @property
    def groups(self) -> list[Group]:
        return [group for split in self.named.values() for group in split.groups]

    @property
    def deciding(self) -> Split:
        """The cases on which an edit is kept or reverted."""
        return self.validation or self.training

    @property
    def folding(self) -> str:
        """A warning, if most cases count for nothing."""
        counted, total = len(self.groups), sum(map(len, self.groups))
        if 2 * counted >= total:
            return ""
        return (
            f"The {total} cases count as {counted}, as most repeat another's wording or answer. "
            "Write scenarios that differ in both."
        )


def three_ways(items: Sequence[Item], known: str) -> Splits:
    """`known` is what the analyst reads besides its cases. A handful leaves none for a test."""
    own = _own_parts(items)
    groups = _grouped(items, own, known)
    is_enough = len(groups) >= _FEWEST_FOR_THREE
    return _dealt(groups, own, known, _THREE_WAYS if is_enough else ("training", "validation"))


def dealt(items: Sequence[Item], known: str, order: Iterable[SplitName]) -> Splits:
    """In turn. A case that is quoted in `known` cannot be held out, and goes to training."""
    own = _own_parts(items)
    return _dealt(_grouped(items, own, known), own, known, order)


def _dealt(
    groups: list[Group], own: Mapping[str, str], known: str, order: Iterable[SplitName]
) -> Splits:
    hands: dict[SplitName, list[int]] = defaultdict(list)
    turns = cycle(order)
    for number, group in sorted(enumerate(groups), key=lambda each: _place(each[1])):
        prompts = [item.case.prompt for item in group]
        is_known = any(gives_away(known, prompt, own[prompt] or prompt) for prompt in prompts)
        hands["training" if is_known else next(turns)].append(number)
    return Splits(**{name: Split(tuple(groups[n] for n in sorted(h))) for name, h in hands.items()})


def _place(group: Group) -> tuple[bool, str, str]:
    """Each class and scenario together, and otherwise a fixed shuffle."""
    first = group[0]
    return not first.should_trigger, digest_of(first.scenario), digest_of(first.case.prompt)


def _grouped(items: Sequence[Item], own: Mapping[str, str], known: str) -> list[Group]:
    """A variation that keeps its scenario's answer is the same question in other words."""
    clusters = Clusters(len(items))
    first_with: dict[str, int] = {}
    for number, answers in enumerate(answers_of(items, known)):
        for answer in answers:
            clusters.join(number, first_with.setdefault(answer, number))
    prompts = {number: item.case.prompt for number, item in enumerate(items)}
    parts = {number: own[prompt] for number, prompt in prompts.items() if own[prompt]}
    clusters.join_near_duplicates(parts, anchors=parts)
    # What is a whole request in one of two is no template, so nothing is discounted.
    clusters.join_near_duplicates(prompts, anchors=prompts.keys() - parts.keys())
    groups = defaultdict(list)
    for number, item in enumerate(items):
        groups[clusters.leader(number)].append(item)
    return [tuple(group) for group in groups.values()]


def _own_parts(items: Sequence[Item]) -> dict[str, str]:
    prompts = [item.case.prompt for item in items]
    return dict(zip(prompts, own_parts(prompts, [item.scenario for item in items]), strict=True))


def answers_of(items: Sequence[Item], known: str) -> list[dict[str, str]]:
    """Each item's answers as they are written, by their `plain` form."""
    answers = answers_among([(item.scenario, item.case) for item in items], known)
    return [{plain(t): t for t in sought(item.case) if plain(t) in answers} for item in items]
