"""Seeded suites of cases in several shapes, to time and to test how they are split."""

import random
from itertools import accumulate

from skill_eval.evals.cases import Case
from skill_eval.evals.checks import parse_assertion
from skill_eval.improve.splitting.splits import Item

SHAPES = ("distinct", "long", "shared template", "short template", "near-duplicates", "mixed")

_SYLLABLES = [first + second for first in "bcdfghklmnprstvw" for second in "aeiou"]


def items_of(shape, count, seed):
    rng = random.Random(f"{shape} {seed}")
    vocabulary = ["".join(rng.choices(_SYLLABLES, k=rng.randint(1, 4))) for _ in range(5000)]
    weights = list(accumulate(1 / rank for rank in range(1, 5001)))  # as in a language

    def text(length):
        return " ".join(rng.choices(vocabulary, cum_weights=weights, k=length))

    def edited(prompt):
        words = prompt.split()
        for _ in range(rng.randint(0, 4)):
            words[rng.randrange(len(words))] = text(1)
        return " ".join(words)

    template, originals, prompts = text(40), [text(20) for _ in range(5)], []
    makers = {
        "distinct": lambda: text(rng.randint(10, 30)),
        "long": lambda: text(rng.randint(200, 400)),
        "shared template": lambda: f"{template} {text(rng.randint(5, 15))}",
        "short template": lambda: "When does the {} ferry leave {} for the {} harbour?".format(
            *rng.sample(vocabulary, 3)
        ),
        "near-duplicates": lambda: edited(rng.choice(originals)),
    }
    mixed = [
        *(make for name, make in makers.items() if name != "long"),
        lambda: text(rng.randint(1, 5)),
        lambda: template,
        lambda: edited(rng.choice(prompts or originals)),
        lambda: f"{text(10)} {rng.choice(prompts or originals)} {text(10)}",
    ]
    for _ in range(count):
        prompts.append((makers.get(shape) or rng.choice(mixed))())
    checks = (
        parse_assertion(f'contains "{rng.randrange(count * 5)}"', prose=True) for _ in prompts
    )
    return [Item.of(Case(f"case-{n}", each, (next(checks),))) for n, each in enumerate(prompts)]
