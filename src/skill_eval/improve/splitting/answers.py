"""What a case's checks look for, and whether that is its answer or a convention to be taught."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import regex

from skill_eval.evals.cases import Case
from skill_eval.evals.checks import AnyOf, Check, Concepts, Contains, Criterion, Matches
from skill_eval.improve.splitting.overlap import plain, words

Request = tuple[str, Case]  # a case, after the id of its scenario

_DIGIT = regex.compile(r"\d")
_NAME = regex.compile(r"(?<=[^\s.!?:] +)\p{Lu}\p{Ll}+\b")  # a capital that no sentence explains
_SMALL_WORD = regex.compile("[a-z]{1,3}")
_QUOTED = regex.compile(r"""["][^"\n]+"|“[^”\n]+”|`[^`\n]+`|(?<!\w)'[^'\n]+'(?!\w)""")
_NUMBER = regex.compile(r"\b\w*\d\w*(?:[.,:/-]\d+)*")
_FORM = regex.compile(
    r"(?im)\b\d[\d,]*(?:(?:-| to )\d+)?[ -](?:char|word|sentence|line|paragraph|bullet)\w*"
    r"|^ *\d+[.)] "
)
_PIECE = regex.compile(
    r"(?s)\(\?a:\\b\)|\(\?<?![^)]*\)|\(\?(?:P?<\w+>|<?=|[a-z-]*[:)])"
    r"|(\\(?:[pPN]\{[^}]*\}|x\w\w|u\w{4}|U\w{8}|.)|\[\^?\]?(?:\\.|[^\]\\])*\]|.)"
    r"([?*+]|\{[\d,]+\})?[?+]?"
)
_GAP = regex.compile(r"\\[sWnt]|\\?[^\w()|^$]|\[(?:\\[sWnt]|\\?\W|_)+\]")


def sought(case: Case) -> list[str]:
    found = (text for check in case.checks for text in _sought_by(check))
    return [*found, *_facts(case.expected_output)]


def _sought_by(check: Check) -> Iterator[str]:
    match check:
        case Contains(negated=False):  # how a reply starts or ends is its form, if not a figure
            yield from (v for v in check.values if check.at == "anywhere" or _DIGIT.search(v))
        case Matches(forbids=False):
            yield from _literal_runs(check.pattern)
        case Concepts():
            yield from check.concepts
        case Criterion():
            yield from _facts(check.text)
        case AnyOf():
            for option in check.options:
                yield from _sought_by(option)


def _facts(prose: str) -> list[str]:
    """Quoted text and numbers, but for lengths ("50 words") and the numbers of a list."""
    quoted = (text[1:-1] for text in _QUOTED.findall(prose))
    return [*quoted, *_NUMBER.findall(_FORM.sub(" ", prose))]


def _literal_runs(pattern: str) -> Iterator[str]:
    """Read twice: with all that is optional, and with none of it."""
    pieces = _PIECE.findall(pattern)
    for left_out in ((), ("?", "*")):
        text = "".join(_literal(atom) for atom, repeat in pieces if repeat not in left_out)
        yield from (run.strip() for run in text.split("\0") if any(map(str.isalnum, run)))


def _literal(atom: str) -> str:
    """The character that it stands for, a space for any separator, or a NUL to end the run."""
    if len(atom) == 1 and atom not in ".()|^$":
        return atom
    if _GAP.fullmatch(atom) or (atom[:1] == "\\" and not atom[1].isalnum()):
        return " "
    is_either_case = len(atom) == 4 and atom[0] == "[" and atom[1].swapcase() == atom[2]
    return atom[1] if is_either_case else "\0"


def answers_among(requests: Sequence[Request], known: str) -> set[str]:
    """The sought text, as `plain` gives it, that is no convention. All that `known` says is one."""
    seekers: dict[str, list[Request]] = defaultdict(list)
    subjects: dict[str, set[str]] = {}
    for scenario, case in sorted(requests, key=lambda each: (each[0] != each[1].id, each[1].id)):
        subjects.setdefault(scenario, set(words(case.prompt)))
        for text in set(map(plain, sought(case))):
            seekers[text].append((scenario, case))
    uses = Counter(word for each in subjects.values() for word in each)
    common = {word for word, count in uses.items() if count > max(1, len(subjects) / 2)}

    def is_convention(text: str) -> bool:
        scenarios = len({scenario for scenario, _ in seekers[text]})
        if _DIGIT.search(text):  # two questions can have the same figure for an answer by chance
            return scenarios > 2 or scenarios == len(subjects) == 2
        first, *others = (case.prompt for _, case in seekers[text])
        moved_on = sum(not _keeps_subject(first, other, common) for other in others)
        return scenarios > 1 or 2 * moved_on >= max(1, len(others))

    return {text for text in seekers if text not in plain(known) and not is_convention(text)}


def _keeps_subject(scenario: str, variation: str, common: set[str]) -> bool:
    """It is a rewording if it keeps a name, or most of the words that set its scenario apart."""
    own, kept = set(words(scenario)) - common, set(words(variation))
    names = {word for name in _NAME.findall(f"{scenario}\n{variation}") for word in words(name)}
    telling = {word for word in own if not _SMALL_WORD.fullmatch(word)}
    return bool(own & kept & names) or 2 * len(telling & kept) > len(telling)
