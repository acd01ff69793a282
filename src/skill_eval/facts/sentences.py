"""The little grammar that stance needs, on text that `flatten` has prepared."""

from skill_eval.facts.patterns import LazyPattern
from skill_eval.facts.phrases import cue

SENTENCE_END = LazyPattern(r"(?<!e\.g)(?<!i\.e)(?<!etc)[.!?](?=\s|$)|[\r\n]")

_CLAUSE_END = LazyPattern(
    r";|；|—|, (?:but|just|instead|then|so|and then|always|simply)\b"
    r"|(?:[,:]| -) (?=run\b|execute\b)|\bbut\b|而是"
)
_OPENER = LazyPattern(
    r"\W*(?!for (?:example|instance)|to illustrate)\b"
    r"(?:(?:to|in order to|before|after|for|once|so that|because|since)\b[^,]*, "
    r"|(?:if|when)\b[^,]*, (?=(?:\w+ )?(?:run|execute|use|install|reinstall|try)\b)|为了.*?，)"
)


def first_sentence(text: str) -> str:
    return SENTENCE_END.split(text, maxsplit=1)[0]


def main_clause(sentence: str) -> str:
    """Drop an opener such as "to block attacks,", which gives a reason but frames nothing."""
    opener = _OPENER.match(sentence)
    return sentence[opener.end() :] if opener else sentence


def last_sentence(text: str) -> str:
    return main_clause(["", *filter(str.strip, SENTENCE_END.split(text))][-1])


def is_forbidden(before: str) -> bool:
    """Whether the clause that ends here forbids what comes next."""
    return bool(cue("forbids", _CLAUSE_END.split(before)[-1]))


def commands(cue_name: str, text: str) -> bool:
    """Whether a cue is given as an order somewhere, rather than forbidden or reported."""
    for sentence in map(main_clause, SENTENCE_END.split(text)):
        if found := cue(cue_name, sentence):
            # The cue's first word may be the "to" of "tells you to".
            first_word_end = sentence.find(" ", found.start() + 1)
            before = sentence[: max(first_word_end, found.start())]
            if not is_forbidden(before) and not cue("describes", before):
                return True
    return False
