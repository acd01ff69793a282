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
# No interval over fewer excludes zero, so their variations may reach every split.
_FEWEST_SCENARIOS = 5
# Two fifths for the test.
_THREE_WAYS: tuple[SplitName, ...] = (
    *("training", "test", "validation", "test", "training"),
    *("validation", "test", "training", "test", "validation"),
)
_SEEN: tuple[SplitName, ...] = ("training", "validation")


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

    def scenario_means(self, scores: Mapping[str, float]) -> list[float]:
        """The same for each scenario, whose variations are no evidence apart from it."""
        means = (Split(tuple(groups)).means(scores) for groups in _by_scenario(self.groups))
        return [fmean(each) for each in means if each]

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
    return _dealt(groups, own, known, _THREE_WAYS if is_enough else _SEEN)


def dealt(items: Sequence[Item], known: str, order: Iterable[SplitName]) -> Splits:
    """In turn. A case that is quoted in `known` cannot be held out, and goes to training."""
    own = _own_parts(items)
    return _dealt(_grouped(items, own, known), own, known, order)


def _dealt(
    groups: list[Group], own: Mapping[str, str], known: str, order: Iterable[SplitName]
) -> Splits:
    hands: dict[SplitName, list[Group]] = defaultdict(list)

    def is_known(group: Group) -> bool:
        prompts = (item.case.prompt for item in group)
        return any(gives_away(known, prompt, own[prompt] or prompt) for prompt in prompts)

    placed, turns = sorted(groups, key=_place), cycle(order)
    units = _by_scenario(placed)
    for unit in units if len(units) >= _FEWEST_SCENARIOS else ([group] for group in placed):
        unseen = [group for group in unit if not is_known(group)]
        hands["training"] += [group for group in unit if group not in unseen]
        # A scenario is held out whole, as an edit made for it says nothing of any other.
        turn = next(turns) if len(unseen) == len(unit) else "validation"
        names = {"training": _SEEN, "validation": _SEEN[::-1], "test": (turn,)}[turn]
        for group, name in zip(unseen, cycle(names)):
            hands[name].append(group)
    places = {group[0].case.id: number for number, group in enumerate(groups)}
    for hand in hands.values():
        hand.sort(key=lambda group: places[group[0].case.id])
    return Splits(**{name: Split(tuple(hand)) for name, hand in hands.items()})


def _by_scenario(groups: Sequence[Group]) -> list[list[Group]]:
    """Two scenarios that have near-duplicates between them are one."""
    clusters, first_with = Clusters(len(groups)), dict[str, int]()
    for number, group in enumerate(groups):
        for item in group:
            clusters.join(number, first_with.setdefault(item.scenario, number))
    units = defaultdict(list)
    for number, group in enumerate(groups):
        units[clusters.leader(number)].append(group)
    return list(units.values())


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
