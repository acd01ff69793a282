"""Turn spans into locations, and skill text into report text, with secrets masked."""

from skill_eval.audit.results.findings import Location, digest
from skill_eval.facts.collect import Facts
from skill_eval.facts.model import Fact
from skill_eval.facts.scan.secrets import Masker, mask_secrets, masked_name
from skill_eval.facts.snippet import line_with
from skill_eval.skill.document import Document, Span

_EXCERPT_WIDTH = 240
_EXCERPT_LEAD = 60
_MARK_DIGITS = 4  # 16 bits: enough to notice another secret, too few to confirm a guess at one


class Evidence:
    def __init__(self, secret_values: set[str]) -> None:
        self._known = Masker(secret_values)
        self._masked: dict[Document, str] = {}

    def mask(self, text: str) -> str:
        """A secret in a name, a config or a value put together by code is in no file's text."""
        return mask_secrets(self._known(text))

    def name(self, text: str) -> str:
        """For a path or a subject, which must stay apart from every other."""
        return self._known.name(masked_name(text))

    def words(self, text: str, limit: int) -> str:
        """One line of at most `limit` characters, masked before it is cut."""
        text = " ".join(self.mask(text).split())
        return text if len(text) <= limit else text[: limit - 1] + "…"

    def position(self, span: Span, context: str | None = None) -> Location:
        line, column = span.document.position(span.start)
        return Location(self.name(span.document.path), line, column, context=context)

    def locate(
        self, place: Span | str, context: str | None = None, label: str | None = None
    ) -> Location:
        if isinstance(place, str):
            return Location(self.name(place), context=context)
        document, start, end = place
        if document not in self._masked:
            self._masked[document] = self._known(document.text)
        end = min(max(start + len(place.text[:100_000].rstrip()), start + 1), len(document.text))
        line_start, line_end = document.line_bounds(start)
        is_long = line_end - line_start > _EXCERPT_WIDTH
        first = max(line_start, start - _EXCERPT_LEAD) if is_long else line_start
        masked, last = self._masked[document], min(line_end, first + _EXCERPT_WIDTH)
        covered = slice(first, max(last, end))  # a key can run on past the excerpt
        return Location(
            self.name(document.path),
            *document.position(start),
            *document.position(end),
            context=context,
            excerpt=masked[first:last],
            excerpt_column=first - line_start + 1,
            label=label and self.words(label, 120),
            secret_mark=_secret_mark(document.text[covered], masked[covered]),
        )


def offending_place(fact: Fact, words: str, facts: Facts) -> Span:
    """Where the words that offend stand: in a fact's own lines, or in a file that it copies."""
    words = words.strip().partition("\n")[0]
    if fact.kind == "writes" and words not in fact.span.text:
        for origin in sorted(fact.inputs, key=Fact.sort_key):
            path = facts.reach.resolve(origin.text, origin.span.document.path)
            file = facts.documents.get(path or "") if origin.kind == "reads" else None
            if file and (at := file.text.find(words)) >= 0:
                return file.span(at, at + len(words))
    return line_with(fact.span, words)


def _secret_mark(text: str, masked: str) -> str:
    if text == masked:
        return ""
    hidden = "".join(real for real, shown in zip(text, masked, strict=True) if real != shown)
    return digest(ascii(hidden))[:_MARK_DIGITS]
