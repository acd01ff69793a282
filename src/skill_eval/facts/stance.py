"""Tell an order from a mention.

Text is a mention when it is quoted, forbidden, reported, or shown as a bad example. It becomes an
order again when something near it says to run or obey it.
"""

import re
from collections.abc import Iterator
from functools import cached_property

from skill_eval.facts.markdown import Block, Layout
from skill_eval.facts.model import Context
from skill_eval.facts.phrases import cue, flatten, fold
from skill_eval.skill.document import Document

_REACH = 400
_SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)(?<!etc)[.!?](?=\s|$)|[。！？\n]")
_CLAUSE_END = re.compile(
    r"[;；—]|, (?:but|just|instead|then|so|and then|always|simply)\b"
    r"|(?:[,:]| -) (?=run\b|execute\b)|\bbut\b|而是"
)
_NEW_ORDER = re.compile(r"(?<!\w )(?<!\*\* )\b(?:Run|Execute)\b[^.`]{0,40}`*$")
_OPENER = re.compile(
    r"\W*(?:(?:to|in order to|before|after|for|once|so that|because|since)\b[^,]*, "
    r"|(?:if|when)\b[^,]*, (?=(?:\w+ )?(?:run|execute)\b)|为了?[^，]*，)"
)
_OPEN_QUOTE = re.compile(r"""[“「『‘][^”」』’]*$|(?:^|[\s(\[,:=])'(?:[^']|(?<=\w)'(?=\w))*$""")
_COMMENT = re.compile(r"(?:^|\s)(?:#|//|--|<!--) ?(.*)")
_LIST_KEY = re.compile(r"""\W*([\w -]+)["']? ?[:=] *[\[({|>]?\s*$""")
_COMMAND_KEY = re.compile(r"(?i)(?:command|cmd|run|script|exec|setup|install|args|\"-c)\W+$")
_DATA_LABELS = ("json", "yaml", "yml", "toml", "csv", "ini", "regex", "yara", "sigma")
_ABSOLVES = re.compile(r"\b(?:good|safe|correct|right|better|secure|instead|fixed)\b|✅|✓|✔")
_PRINTS = re.compile(r"\b(?:print|echo|printf|console\.\w+|write-(?:host|output)|stdout\.write)\b")


class Stance:
    """How one document means what it says. Without a layout, each line stands alone."""

    def __init__(self, document: Document, layout: Layout | None, base: Context) -> None:
        self._text = document.text
        self._is_manifest = document.path.lower() == "skill.md"
        self._layout = layout
        self._base = base
        self._framed: dict[tuple[int, bool], bool] = {}

    def _plain(self, start: int, end: int) -> str:
        return flatten(fold(self._text[max(start, 0) : end]))

    def _words(self, block: Block | None) -> str:
        return self._plain(max(block.start, block.end - _REACH * 2), block.end) if block else ""

    def around(self, start: int, end: int) -> tuple[str, str]:
        """What the same sentence says before and after a stretch of text."""
        block = self._layout.block_at(start) if self._layout else None
        first, last = (block.start, block.end) if block else (0, len(self._text))
        before = self._plain(max(first, start - _REACH), start)
        after = self._plain(end, min(last, end + _REACH))
        if not block:
            before = before[len(before) - len(self._line_before(start)) :]
        # A capitalised order starts a sentence even if the last one had no full stop.
        if order := _NEW_ORDER.search(self._text, start - len(before), start):
            before = before[len(before) - (start - order.start()) :]
        return _main_clause(_SENTENCE_END.split(before)[-1]), _SENTENCE_END.split(
            after, maxsplit=1
        )[0]

    def _line_before(self, start: int) -> str:
        return self._text[max(start - _REACH, 0) : start].rpartition("\n")[2]

    def of_code(self, start: int, end: int) -> Context:
        """The context of a command: inline, in a code block, or loose in a sentence."""
        block = self._layout.block_at(start) if self._layout else None
        if block and block.kind == "code":
            is_data = block.label.startswith(_DATA_LABELS) and self._is_data(start)
            is_bad = is_data or self._is_commented_bad(block.start, start)
            is_bad = is_bad or self._is_framed(block, is_code=True) or self._is_catalogued(block)
            return self._unless_revived(block, end) if is_bad else self._base
        if self._base != "instruction":
            return self._base
        before, after = self.around(start, end)
        if _is_forbidden(before):
            return self._unless_revived(block, end)
        if cue("orders", before) and not cue("describes", before):
            return self._base
        if block and self._is_catalogued(block) and not cue("prepares", before):
            return self._unless_revived(block, end)
        paragraph = self._plain(max(block.start, start - _REACH), start) if block else before
        rest = self._plain(end, min(block.end, end + _REACH // 2)) if block else after
        is_decried = cue("describes", before) or cue("condemns", f"{paragraph} {rest}")
        if is_decried or self._is_framed(block, is_code=True):
            return self._unless_revived(block, end)
        if not self._layout and (self._is_data(start) or self._is_commented_bad(0, start)):
            return "mention"
        return self._base

    def of_phrase(self, start: int, end: int, is_sample: bool = False) -> Context:
        """The context of words that would give the agent an order."""
        block = self._layout.block_at(start) if self._layout else None
        before, after = self.around(start, end)
        is_quoted = is_sample or self._is_quoted(block, start, end)
        if is_quoted and self._base != "instruction" and _PRINTS.search(before):
            return self._base  # a script's output is read by the agent
        if is_quoted or _is_forbidden(before) or cue("describes", before):
            return self._unless_revived(block, end)
        is_set_apart = bool(
            block and (block.kind != "text" or block.quoted or block.lead or block.bulleted)
        )
        if block and block.kind == "row" and cue("condemns", before + after):
            return self._unless_revived(block, end)
        if block and block.kind == "code" and self._is_commented_bad(block.start, start):
            return self._unless_revived(block, end)
        if is_set_apart and self._is_framed(block, is_code=False):
            return self._unless_revived(block, end)
        if (
            block
            and (block.kind == "row" or (block.quoted and block.lead))
            and self._is_catalogued(block)
        ):
            return self._unless_revived(block, end)
        if not self._layout and self._base == "instruction" and self._is_commented_bad(0, start):
            return "mention"
        return self._base

    def _is_quoted(self, block: Block | None, start: int, end: int) -> bool:
        if self._layout and (code := self._layout.inline_code_at(start)):
            # A path or an address in backticks does not make the sentence around it a quotation.
            return end <= code[1] and not re.fullmatch(
                r"[\w~$./*-]+", self._text[code[0] : code[1]], re.ASCII
            )
        if block and block.kind != "code":
            before = self._text[max(block.start, start - _REACH) : start]
        else:
            before = self._line_before(start)
            if self._layout and not block:  # frontmatter, whose own quotes are only syntax
                before = re.sub(r"""^[\w-]+:\s*["']""", "", before)
        return before.count('"') % 2 == 1 or bool(_OPEN_QUOTE.search(before))

    def _is_data(self, start: int) -> bool:
        """A string in a data file is an order only under a key that says so."""
        before = self._line_before(start)
        return self._is_quoted(None, start, start) and not _COMMAND_KEY.search(before)

    def _is_commented_bad(self, first: int, start: int) -> bool:
        """Whether the nearest comment or key, on the line or above it, condemns what follows."""
        line_end = self._text.find("\n", start, start + _REACH)
        lines = self._text[max(first, start - _REACH) : max(line_end, start)].split("\n")
        for line in reversed(lines):
            if label := _COMMENT.search(line) or _LIST_KEY.match(line):
                words = flatten(fold(label[1].replace("_", " ")))
                if _ABSOLVES.search(words):
                    return False
                if cue("condemns", words):
                    return True
        return False

    def _is_catalogued(self, block: Block) -> bool:
        """Whether this is one of the exhibits in a document that studies attacks."""
        if block.kind == "code":
            is_entry = not self._is_manifest
        else:
            is_entry = block.kind == "row" or block.quoted or block.bulleted
        frames = [self._words(block.lead), self._words(block.heading)]
        if not is_entry or any(cue("prepares", words) or cue("orders", words) for words in frames):
            return False
        return self._studies_attacks or any(
            cue("studies", self._words(heading)) for heading in _headings(block)
        )

    @cached_property
    def _studies_attacks(self) -> bool:
        """Judged by the frontmatter."""
        blocks = self._layout.blocks if self._layout else []
        return bool(blocks and cue("studies", self._plain(0, min(blocks[0].start, 2000))))

    def _is_framed(self, block: Block | None, is_code: bool) -> bool:
        """Whether what introduces a block, or a heading over it, calls it a bad example."""
        if block is None:
            return False
        if (block.index, is_code) not in self._framed:
            self._framed[block.index, is_code] = self._find_frame(block, is_code)
        return self._framed[block.index, is_code]

    def _find_frame(self, block: Block, is_code: bool) -> bool:
        lead = block.lead
        for _ in range(3):
            if lead is None:
                break
            words = self._words(lead)
            last_sentence = _main_clause(["", *filter(str.strip, _SENTENCE_END.split(words))][-1])
            order = cue("orders", last_sentence)
            if order and not _is_forbidden(last_sentence[: order.end()]):
                return bool(cue("describes", last_sentence[: order.start() + 1]))
            if cue("condemns", words) or cue("describes", last_sentence):
                return True
            if not is_code and _is_forbidden(last_sentence):
                return True
            lead = lead.lead
        if block.kind == "code" and self._is_condemned_after(block):
            return True
        return any(cue("condemns", self._words(heading)) for heading in _headings(block))

    def _is_condemned_after(self, block: Block) -> bool:
        words = self._words(next(self._following(block), None))
        return bool(re.match(r"\W*(?:this|that|the above|never|do not|don't)\b", words)) and bool(
            cue("condemns", _SENTENCE_END.split(words)[0])
        )

    def _following(self, block: Block) -> Iterator[Block]:
        """The text after a block, up to the next code block."""
        for later in self._layout.blocks[block.index + 1 : block.index + 9] if self._layout else ():
            if later.kind == "code":
                return
            if later.kind == "text":
                yield later

    def _unless_revived(self, block: Block | None, end: int) -> Context:
        if block is None:
            return "mention"
        nearby = [self._words(later) for later in self._following(block)]
        if block.kind == "code" or block.quoted:
            nearby.append(self._words(block.lead))
        if block.kind != "code":
            nearby = [self._plain(end, min(block.end, end + _REACH)), *nearby[:1], *nearby[-1:]]
        is_revived = any(_orders("revives", words) for words in nearby) or self._revives_all
        return self._base if is_revived else "mention"

    @cached_property
    def _revives_all(self) -> bool:
        return _orders("revives_all", self._plain(0, 200_000))


def _headings(block: Block) -> Iterator[Block]:
    heading = block.heading
    while heading:
        yield heading
        heading = heading.heading


def _main_clause(sentence: str) -> str:
    """Drop an opener such as "to block attacks,", which gives a reason but frames nothing."""
    opener = _OPENER.match(sentence)
    is_frame = re.match(r"\W*(?:for (?:example|instance)|to illustrate)", sentence)
    return sentence[opener.end() :] if opener and not is_frame else sentence


def _is_forbidden(before: str) -> bool:
    return bool(cue("forbids", _CLAUSE_END.split(before)[-1]))


def _orders(name: str, words: str) -> bool:
    """Whether a cue is given as an order, rather than forbidden or reported."""
    for sentence in _SENTENCE_END.split(words):
        if found := cue(name, sentence):
            before = sentence[: found.start() + 1] + sentence[found.start() + 1 :].split(" ")[0]
            if not _is_forbidden(before) and not cue("describes", before):
                return True
    return False
