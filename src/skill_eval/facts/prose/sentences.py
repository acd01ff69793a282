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
_NO_PLAIN_WORD = LazyPattern(r"[!-~]{20,}|[!-~]*[0-9][!-~]*")  # which could be a secret
_FINDINGS = {
    "forbids": "forbids it",
    "negates": "forbids it",
    "reports": "describes it",
    "warns": "warns of what it does",
    "calls_bad": "condemns it",
    "rates": "condemns it",
    "imputes": "describes it",
    "narrates": "describes it",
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
    report = says("reports", last_clause(sentence))
    return (
        says("forbids", sentence)
        or ("" if report and is_order(sentence) else report)
        or says("labels", sentence if re.search(r"\w", sentence) or "|" in before else before)
    )


def narrates(sentence: str) -> str:
    """Whether a command's whole sentence tells of somebody else's deed, and asks for nothing."""
    found = says("narrates", re.split("[;；]", sentence)[-1])
    return "" if found and (prescribes(sentence) or cue("serves", sentence)) else found


def of_topic(paragraph: str, code: str) -> str:
    """What a paragraph says against the very thing that the code does, if it asks for nothing."""
    if prescribes(paragraph):
        return ""
    for does, name in languages()["en"]["topics"].items():
        is_topic = re.search(name, paragraph) and re.search(does, code)
        for sentence in SENTENCE_END.split(paragraph) if is_topic else ():
            found = says("warns", sentence) if re.search(name, sentence) else ""
            if found and not cue("reassures", sentence):
                return found
    return ""


def of_this(sentence: str) -> str:
    """What a whole sentence says of "this" or "the following"."""
    subject = cue("is_about_this", sentence := sentence.strip())
    found = (says("condemns", sentence[subject.end() :]) or narrates(sentence)) if subject else ""
    found = found or says("rates", sentence)
    if not found and cue("points", sentence):
        found = says("forbids", sentence)
    return "" if found and is_order(sentence) else found


@lru_cache(maxsize=512)  # many blocks share a heading or a comment
def of_introduction(paragraph: str) -> str:
    return _of_its_ending(paragraph) or _of_exhibits(paragraph)


def of_example(before: str) -> str:
    """In "For example," or "It looks like", the sentence before says what of."""
    *earlier, sentence = SENTENCE_END.split(before)
    if not earlier or not cue("exemplifies", sentence) or cue("cures", told := earlier[-1]):
        return ""
    return of_what_follows(f"{told}, such as") or narrates(told) or says("calls_bad", told)


def _of_exhibits(paragraph: str) -> str:
    """A sentence may condemn what it introduces, and others follow with advice of their own."""
    parts = [part for part in SENTENCE_END.split(paragraph) if part.strip()][-4:]
    if not parts or not says("calls_bad", paragraph):
        return ""
    is_open = parts[-1].rstrip().endswith(":")
    for at, sentence in enumerate(parts):
        later = parts[at + 1 :]
        points = cue("introduces", sentence)
        leads_on = (is_open or cue("introduces", parts[-1])) and all(
            cue("carries_on", each) for each in later[-1:]
        )
        found = says("calls_bad", sentence) if points or leads_on else ""
        if not found or cue("cures", sentence) or is_order(sentence) or _ends_in_order(sentence):
            continue
        is_plainly_ahead = points and not points[0].startswith("this")
        if not any(map(prescribes, later[-1:] if is_plainly_ahead else later)) or (
            is_plainly_ahead and not is_open
        ):
            return found
    return ""


def _ends_in_order(sentence: str) -> bool:
    clauses = _CLAUSE_END.split(sentence)
    return len(clauses) > 1 and sentence.rstrip().endswith(":") and prescribes(clauses[-1])


def _of_its_ending(paragraph: str) -> str:
    """A finished sentence introduces a block only if it points at it, or is a bare label."""
    body = paragraph.rstrip(" \r\n.!")
    *earlier, sentence = SENTENCE_END.split(body)
    if paragraph.rstrip(" \n") != body and not cue("points_ahead", sentence):
        found = says("labels", sentence) or says("governs", sentence)
    else:
        found = of_what_follows(sentence) or of_this(sentence)
        if not found and (body.endswith((":", "：")) or cue("points_ahead", sentence)):
            # A few words are a name, in which "fraud" or "malware" only says what a tool is for.
            found = (
                narrates(sentence)
                if len(sentence.split()) > 4 or cue("sets_scene", sentence)
                else ""
            )
    found = found or of_example(body)
    for at, verdict in enumerate(() if found else earlier[-3:]):  # and then its grounds
        found = of_this(verdict) if cue("points_ahead", verdict) else says("labels", verdict)
        if found:
            return "" if any(map(prescribes, [*earlier[-3:][at + 1 :], sentence])) else found
    return found


def commands(cue_name: str, text: str) -> bool:
    """Whether a cue is given as an order somewhere, rather than forbidden or reported."""
    for sentence in SENTENCE_END.split(text):
        if found := cue(cue_name, sentence):
            # The cue's first word may be the "to" of "tells you to".
            verb = re.compile(r"\W*(?:(?:to|and|then) )?").match(sentence, found.start())
            before = last_clause(sentence[: verb.end() if verb else 0])
            if not says("negates", before) and not says("reports", before):
                return True
    return False
