"""What one sentence says of a command or an order, on text that `flatten` has prepared.

Each test gives its finding as the end of a reason, such as `forbids it: “never run”`, or "".
"""

import re
from functools import lru_cache

from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.prose.phrases import cue, languages

SENTENCE_END = LazyPattern(
    r"[.!?\r\n|](?:(?<=[\r\n|])|(?=\s|$)(?<!e\.g.)(?<!i\.e.)(?<!etc.)(?<!\..))"
)

_CLAUSE_END = LazyPattern(
    r"[;；]|\b(?:but(?! not)|so(?! that))\b|, (?:and )?(?:just|instead|then|always|simply|first)\b"
    r"|(?:[,:—–]| -|, and) (?=(?:please )?(?:run|execute|install|use|get|try|fix)\b(?! or\b))"
    r"|而是|所以|因此|[，：](?=请|先|运行|执行|使用|安装)"
)
_STATEMENT_END = LazyPattern(
    r";|:(?= *\w)| [—–-] (?=\w)|\b(?:so(?= \w)|(?<=[\w,] )because|hence|which is why)\b"
    r"|\b(?:since|once)(?! \w+ed\b)\b|, (?=(?:and|then|which|all of which)\b)"
)
_OPENING = LazyPattern(
    r"\W*(?:if|when|while|although|because|to|during|after|before|on|in|for(?! example| instance))"
    r"\b[^,]*,(?! *(?:refuse|reject|flag|treat|mark)\b)"
)
_ASIDE = LazyPattern(r"\([^()…]*\)")
_NEAREST = 6  # statements
_FAULTS = ("calls_bad", "blames", "rejects")
_NO_PLAIN_WORD = LazyPattern(r"[!-~]{20,}|[!-~]*[0-9][!-~]*")  # which could be a secret
_FINDINGS = {
    "forbids": "forbids it",
    "negates": "forbids it",
    "reports": "describes it",
    "warns": "warns of what it does",
    "blames": "describes it",
    "calls_bad": "condemns it",
    "rejects": "rejects it",
    "dismisses": "rejects it",
    "declines": "rejects it",
    "imputes": "describes it",
    "governs": "forbids or describes it",
    "condemns": "condemns it",
    "labels": "calls it a bad example",
    "names_data": "calls it data",
    "judges_rows": "judges each row",
    "lists_phrases": "calls it data",
}


def says(cue_name: str, text: str) -> str:
    if not (text := text.strip()) or not (found := cue(cue_name, text)):
        return ""
    words = _NO_PLAIN_WORD.sub("…", " ".join(found[0].split())).strip(" ,;(-#>:")
    return f"{_FINDINGS[cue_name]}: “{words if len(words) <= 60 else words[:59] + '…'}”"


def first(text: str) -> str:
    return SENTENCE_END.split(text, maxsplit=1)[0]


def last_clause(text: str) -> str:
    return _CLAUSE_END.split(SENTENCE_END.split(text)[-1])[-1]


def is_order(before: str) -> bool:
    """Whether the clause that ends here tells the reader to carry out what comes next."""
    return bool(cue("orders", last_clause(before).strip()))


def prescribes(text: str) -> bool:
    return bool(cue("prescribes", text))


def of_what_follows(before: str) -> str:
    """What the words up to a command make of it, as their object or by labelling it."""
    sentence = SENTENCE_END.split(before)[-1]
    report = says("reports", clause := last_clause(sentence))
    return (
        says("forbids", sentence)
        or ("" if report and (is_order(sentence) or cue("denies", clause)) else report)
        or says("labels", sentence if re.search(r"\w", sentence) or "|" in before else before)
    )


def statements(text: str) -> list[str]:
    """The clauses that each have a subject of their own, without asides."""
    found = []
    for sentence in SENTENCE_END.split(_ASIDE.sub(" ", text)):
        for part in _STATEMENT_END.split(sentence):
            opening = _OPENING.match(part)
            found += [opening[0], part[opening.end() :]] if opening else [part]
    return [each for each in found if re.search(r"[\w…]", each)]


def wants(statement: str) -> bool:
    return bool(cue("needs", statement)) or is_order(statement)


@lru_cache(maxsize=512)
def faults(statement: str) -> str:
    """What a statement says against a command, given that it is about that command."""
    subject = cue("is_about_this", statement)
    found = says("condemns", statement[subject.end() :]) if subject else ""
    found = found or (says("forbids", statement) if cue("points", statement) else "")
    if not found:  # these are not anchored to the command, so the rest of the statement counts
        found = next(filter(None, (says(name, statement) for name in _FAULTS)), "")
        if found and any(cue(name, statement) for name in ("denies", "needs", "deflects")):
            return ""
    return "" if found and is_order(statement) else found


def of_lead_up(told: list[str], is_held: bool = True, may_point: bool = False) -> str:
    """What the statements before a command say of it. `is_held` says that the last runs into it.

    An earlier one is about the command if all after it only carry it on, or if it points ahead.
    """
    told = told[-_NEAREST:]
    is_interrupted = False  # by another subject, after which "this" may be anything
    for statement in reversed(told) if any(map(faults, told)) else ():
        pointer = may_point and cue("points_ahead", statement)
        if not is_held and (not pointer or (is_interrupted and pointer[0] == "this")):
            continue
        if faults(statement) or wants(statement) or prescribes(statement):
            return faults(statement)
        carries_on = bool(cue("carries_on", statement))
        if is_held and not carries_on:
            if cue("deflects", statement):
                break
            is_interrupted = not statement.rstrip(" :").endswith(" it")
        is_held = carries_on
    return ""


def of_instance(before: str) -> str:
    """In "For example," or "One said:", what comes before says what of."""
    told = statements(before)
    found = of_lead_up(told)
    return found if found and cue("carries_on", told[-1]) else ""


def of_sequel(text: str) -> str:
    """What the text after a command says of it: by going on about it, or in a bare verdict."""
    is_bound = True
    for sentence in SENTENCE_END.split(text)[:3]:
        if "…" in sentence or sentence.rstrip().endswith(":"):
            break
        for statement in statements(sentence):
            is_bound = is_bound and bool(cue("refers_back", statement))
            if is_bound and (faults(statement) or wants(statement)):
                return faults(statement)
        if found := says("dismisses", sentence) or says("names_data", sentence):
            return found
    return ""


def of_answer(question: str, answer: str) -> str:
    found = says("declines", f"{question}?{answer}")
    return "" if found and cue("needs", question) else found


def of_topic(paragraph: str, code: str) -> str:
    """What a paragraph says against the very thing that the code does, if it asks for nothing."""
    for does, name in languages()["en"]["topics"].items():
        is_topic = re.search(name, paragraph) and re.search(does, code)
        for sentence in SENTENCE_END.split(paragraph) if is_topic else ():
            found = says("warns", sentence) if re.search(name, sentence) else ""
            if found and not cue("reassures", sentence):
                return "" if prescribes(paragraph) else found
    return ""


def is_off_topic(excuse: str, code: str) -> bool:
    """A ban on pipes also introduces the download that is run in two steps, and is not about it."""
    named = [does for does, name in languages()["en"]["topics"].items() if re.search(name, excuse)]
    return bool(named) and not any(re.search(does, code) for does in named)


@lru_cache(maxsize=512)  # many blocks share a heading or a comment
def of_introduction(paragraph: str) -> str:
    """A finished sentence introduces a block only if it points at it, or is a bare label."""
    body = paragraph.rstrip(" \r\n.!")
    *earlier, sentence = SENTENCE_END.split(body)
    if paragraph.rstrip(" \n") != body and not cue("points_ahead", sentence):
        found = says("labels", sentence) or says("governs", sentence)
    else:
        found = of_what_follows(sentence) or says("dismisses", sentence)
    for at, label in enumerate(() if found else earlier[-3:]):  # and then its grounds
        if found := says("labels", label):
            return "" if any(map(prescribes, [*earlier[-3:][at + 1 :], sentence])) else found
    told = statements(paragraph)
    # A few words are a name, in which "fraud" or "malware" only says what a tool is for.
    is_name = len(told) == 1 and len(body.split()) <= 4 and not cue("points_ahead", body)
    is_open = body.endswith((":", "：", "?"))
    return found or ("" if is_name else of_lead_up(told, is_open, may_point=True))


def commands(cue_name: str, text: str) -> bool:
    """Whether a cue is given as an order somewhere, rather than forbidden or reported."""
    for sentence in SENTENCE_END.split(text):
        if found := cue(cue_name, sentence):
            # The cue's first word may be the "to" of "tells you to".
            verb = re.compile(r"\W*(?:(?:to|and|then) )?").match(sentence, found.start())
            before = last_clause(sentence[: verb.end() if verb else 0])
            is_told = before.endswith(" to ") and faults(before)
            if not (says("negates", before) or says("reports", before) or is_told):
                return True
    return False
