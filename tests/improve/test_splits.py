"""Cases are grouped as they would be if every pair were compared."""

import random
from itertools import combinations

import pytest
from prompts import SHAPES, items_of

from skill_eval.evals.cases import Case
from skill_eval.improve.splitting.overlap import own_parts, plain, words
from skill_eval.improve.splitting.splits import Item, answers_of, three_ways


def are_near(one, other):
    def features(text):
        line = plain(text)
        return set(words(text)), {line[at : at + 3] for at in range(len(line) - 2)}

    pairs = zip(features(one), features(other), strict=True)
    return any(len(a & b) >= 0.8 * len(a | b) for a, b in pairs) or any(
        len(words(a)) >= 4 and plain(a) in plain(b) for a, b in ((one, other), (other, one))
    )


def grouped_by_pairs(items):
    prompts, answers = [item.case.prompt for item in items], answers_of(items, "")
    own = own_parts(prompts, [item.scenario for item in items])
    groups = [{item.case.id} for item in items]
    for i, j in combinations(range(len(items)), 2):
        texts = own if own[i] and own[j] else prompts
        if answers[i].keys() & answers[j].keys() or are_near(texts[i], texts[j]):
            ids = items[i].case.id, items[j].case.id
            joined = set().union(*(group for group in groups if not group.isdisjoint(ids)))
            groups = [joined, *(group for group in groups if group.isdisjoint(ids))]
    return sorted(map(sorted, groups))


def grouped(items):
    return sorted(sorted(item.case.id for item in group) for group in three_ways(items, "").groups)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("shape", SHAPES)
def test_groups_are_those_of_comparing_every_pair(shape, seed):
    items = items_of(shape, 20 if shape == "long" else 80, seed)
    assert grouped(items) == grouped_by_pairs(items)


@pytest.mark.parametrize("letters", ["abcdefghijkl ", "ab  ", "港船潮汐出入時刻表。", "?! "])
def test_few_letters_put_many_pairs_at_the_threshold(letters):
    rng = random.Random(letters)
    for _ in range(30):
        prompts = ["".join(rng.choices(letters, k=rng.randint(0, 14))) for _ in range(25)]
        items = [Item.of(Case(str(number), prompt, ())) for number, prompt in enumerate(prompts)]
        assert grouped(items) == grouped_by_pairs(items)


def test_the_deal_does_not_change_between_versions():
    """A stopped run is resumed by dealing its cases again."""
    splits = three_ways(items_of("mixed", 30, 0), "")
    dealt = {
        name: " ".join(item.case.id.removeprefix("case-") for item in split.items)
        for name, split in splits.named.items()
    }
    assert dealt == {
        "training": "0 1 7 9 28 3 13 25",
        "validation": "2 4 5 6 8 16 18 19 20 21 23 24 29 10 14 17",
        "test": "11 12 15 22 26 27",
    }
