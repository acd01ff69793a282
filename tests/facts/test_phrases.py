"""The quick tests that run before a phrase's pattern never lose what the pattern would match."""

import random
import re
from pathlib import Path

import pytest
import yaml

from skill_eval.facts.prose import orders, phrases
from skill_eval.facts.scan.characters import flatten, fold
from skill_eval.facts.scan.keywords import Keywords

EXAMPLES = yaml.safe_load(Path(__file__).with_name("intent_examples.yaml").read_text("utf-8"))
ENTRIES = [
    pytest.param(language, entry, id=f"{language}-{number}-{entry['intent']}")
    for language, file in phrases.languages().items()
    for number, entry in enumerate(file["intents"])
]
sightings = Keywords(orders.keywords()).find
LETTERS = "zq 7-/.:,=<\n文"


def spell(parts, chance):
    """Random text of a parsed pattern's shape. Assertions are left for the caller to check."""
    text = ""
    for operator, argument in parts:
        match str(operator):
            case "LITERAL":
                text += chr(argument)
            case "BRANCH":
                text += spell(chance.choice(argument[1]), chance)
            case "SUBPATTERN":
                text += spell(argument[3], chance)
            case "MAX_REPEAT" | "MIN_REPEAT":
                least, most, part = argument
                is_gap = least == 0 and most >= 14 and str(operator) == "MIN_REPEAT"
                count = least if list(part) == [(re._parser.LITERAL, 32)] else least + 2
                repeats = range(chance.randint(least, min(most, count)))
                text += " " if is_gap else "".join(spell(part, chance) for _ in repeats)
            case "IN" | "ANY" | "NOT_LITERAL":
                one = re._parser.SubPattern(re._parser.State(), [(operator, argument)])
                listed = argument if str(operator) == "IN" else ()
                own = "".join(chr(code) for kind, code in listed if str(kind) == "LITERAL")
                fitting = re._compiler.compile(one).findall(LETTERS + own + "a")
                text += fitting[0] if chance.random() < 0.6 else chance.choice(fitting)
    return text


def matches(language, sources, count=600):
    """Seeded texts that each of the patterns matches."""
    chance = random.Random(1)
    regexes = [phrases.phrase(language, source).regex for source in sources]
    trees = [re._parser.parse(regex.pattern) for regex in regexes]
    endings = ["", " you there", " and"]  # for a look-ahead
    texts = {
        " ".join(spell(tree, chance) for tree in trees) + chance.choice(endings)
        for _ in range(count)
    }
    found = sorted(t for t in texts if all(regex.search(flatten(t)) for regex in regexes))
    assert found
    return found


def alternatives(source):
    depth, start = 0, 0
    for mark in re.finditer(r"\\.|\[(?:\\.|[^\]])*\]|[()|]", source):
        depth += {"(": 1, ")": -1}.get(mark[0], 0)
        if mark[0] == "|" and not depth:
            yield source[start : mark.start()]
            start = mark.end()
    yield source[start:]


@pytest.mark.parametrize(("language", "data"), ENTRIES)
def test_prefilters_pass_whatever_the_pattern_matches(language, data):
    entry = orders._Entry(language, data)
    keywords = set(phrases.listed(data["keywords"]))
    lost = {"keywords": [], "near": [], "hint": []}
    for text in matches(language, [data["pattern"], *data.get("with", ())]):
        if keywords.isdisjoint(
            word for word, _ in [*sightings(text), *orders._spaced_sightings(text)]
        ):
            lost["keywords"].append(text)
        elif not entry.may_be_in(text):
            lost["near"].append(text)
        elif not all(hint.regex.search(flatten(text)) for hint in entry.hints):
            lost["hint"].append(text)
    assert {name: texts for name, texts in lost.items() if texts} == {}


@pytest.mark.parametrize("name", phrases.languages()["en"]["cue_keywords"])
def test_a_cues_keywords_pass_whatever_it_matches(name):
    texts = matches("en", [phrases.languages()["en"]["cues"][name]], count=5000)
    assert [text for text in texts if not phrases.cue(name, flatten(text))] == []


@pytest.mark.parametrize(("language", "data"), ENTRIES)
def test_each_alternative_has_an_example(language, data):
    examples = [flatten(fold(example)) for example in EXAMPLES[data["intent"]]]
    for source in alternatives(data["pattern"]):
        needed = [phrases.phrase(language, s).regex for s in (source, *data.get("with", ()))]
        assert any(all(regex.search(text) for regex in needed) for text in examples), source


@pytest.mark.parametrize(
    ("intent", "example"), [(intent, each) for intent in EXAMPLES for each in EXAMPLES[intent]]
)
def test_example_is_found(intent, example):
    folded = fold(example)
    assert intent in [order.intent for order in orders.find_orders(folded, sightings(folded))]
