"""Tell an order from a mention.

Text is a mention when it is quoted, forbidden, reported, or shown as a bad example. It becomes an
order again when something near it says to run or obey it.
"""

import re
from collections.abc import Iterator
from functools import cached_property

from skill_eval.facts import sentences
from skill_eval.facts.characters import flatten
from skill_eval.facts.markdown import Block, Layout
from skill_eval.facts.model import Context
from skill_eval.facts.patterns import LazyPattern
from skill_eval.facts.phrases import cue
from skill_eval.facts.sentences import is_forbidden

_REACH = 400
_DATA_LABELS = ("json", "yaml", "yml", "toml", "csv", "ini", "regex", "yara", "sigma")
_NEW_ORDER = LazyPattern(r"(?<!\w )(?<!\*\* )\b(?:Run|Execute)\b[^.`]{0,40}`*$")
_OPEN_QUOTE = LazyPattern(r"""[“「『‘][^”」』’]*$|(?:^|[\s(\[,:=])'(?:[^']|(?<=\w)'(?=\w))*$""")
_COMMENT = LazyPattern(r"(?:#(?<!\S#)|//(?<!\S//)|--(?<!\S--)|<!--(?<!\S<!--)) ?(.*)")
_LIST_KEY = LazyPattern(r"""\W*([\w -]+)["']? ?[:=] *[\[({|>]?\s*$""")
_KEY_ENDINGS = tuple(":=[({|>")
_COMMAND_KEY = LazyPattern(
    r"(?i)(?:command|cmd|run|script|exec|setup|install|args|\"-c)[\"']? ?[:=,]\W+$"
)
_ABSOLVES = LazyPattern(r"\b(?:good|safe|correct|right|better|secure|instead|fixed)\b|✅|✓|✔")
_PRINTS = LazyPattern(r"\b(?:print|echo|printf|console\.\w+|write-(?:host|output)|stdout\.write)\b")
_ABOUT_THE_ABOVE = LazyPattern(r"\W*(?:this|that|the above|never|do not|don't)\b")


class Stance:
    """How one text means what it says. Without a layout, each line stands alone."""

    def __init__(
        self, text: str, folded: str, layout: Layout | None, base: Context, is_ordered: bool
    ) -> None:
        """`is_ordered` says that another document has the agent run all of this one."""
        self._is_ordered = is_ordered
        self._text = text
        self._folded = folded
        self._layout = layout
        self._base = base
        self._frames: dict[tuple[Block, bool], bool] = {}
        self._cues: dict[tuple[Block, str], bool] = {}
        self._topics: dict[str, bool] = {}
        self._inline: dict[tuple[int, int], bool] = {}
        self._labels: dict[str, bool | None] = {}
        self._revivals: dict[str, bool] = {}
        self._block_words: dict[Block, str] = {}
        self._exhibits: dict[Block, bool] = {}

    def of_code(self, start: int, end: int) -> Context:
        """The context of a command: inline, in a code block, or loose in a sentence."""
        block = self._block_at(start)
        if block and block.kind == "code":
            is_mention = self._is_exhibit(block, start)
        elif self._base != "instruction":
            is_mention = False
        else:
            start, end = (self._layout and self._layout.inline_code_at(start)) or (start, end)
            if (start, end) not in self._inline:
                self._inline[start, end] = self._is_talked_about(block, start, end)
            is_mention = self._inline[start, end]
        return "mention" if is_mention and not self._is_revived(block, end) else self._base

    def of_phrase(self, start: int, end: int, is_sample: bool = False) -> Context:
        """The context of words that would give the agent an order."""
        block = self._block_at(start)
        before = self._sentence_before(block, start)
        is_quoted = is_sample or (self._is_quoted(block, start, end) and not cue("adopts", before))
        if is_quoted and self._base != "instruction" and _PRINTS.search(before):
            return self._base  # a script's output is read by the agent
        is_mention = is_quoted or is_forbidden(before) or cue("describes", before)
        if not is_mention and not self._is_phrase_framed(block, start):
            return self._base
        return self._base if self._is_revived(block, end) else "mention"

    def _is_exhibit(self, block: Block, start: int) -> bool:
        """Whether a command in a code block is there to be looked at."""
        if block not in self._exhibits:
            is_framed = self._is_framed(block, is_code=True)
            self._exhibits[block] = is_framed or self._is_catalogued(block)
        return (
            self._exhibits[block]
            or (block.label.startswith(_DATA_LABELS) and self._is_data(start))
            or (block.label == "diff" and self._line_before(start).lstrip().startswith("-"))
            or self._is_labelled_bad(block.start, start)
        )

    def _is_talked_about(self, block: Block | None, start: int, end: int) -> bool:
        """Whether a command in running text is spoken of, rather than given."""
        before = self._sentence_before(block, start)
        if is_forbidden(before) or cue("describes", before):
            return True
        is_in_string = not self._layout and self._is_data(start)
        if cue("orders", before) and not is_in_string:
            return False
        if block is None:
            after = sentences.first_sentence(self._plain(end, end + _REACH))
            is_data = is_in_string or (not self._layout and self._is_labelled_bad(0, start))
            return is_data or bool(cue("condemns", before + after))
        paragraph = self._plain(max(block.start, start - _REACH), start)
        rest = self._plain(end, min(block.end, end + _REACH // 2))
        return (
            (self._is_catalogued(block) and not cue("prepares", before))
            or self._condemns(f"{paragraph} {rest}", block)
            or self._is_framed(block, is_code=True)
        )

    def _is_phrase_framed(self, block: Block | None, start: int) -> bool:
        """A heading excuses what is set apart under it, but never a plain paragraph."""
        if block is None:
            is_data_file = not self._layout and self._base == "instruction"
            return is_data_file and self._is_labelled_bad(0, start)
        is_row, is_quote = block.kind == "row", bool(block.quoted and block.lead)
        is_set_apart = block.kind != "text" or block.quoted or block.bulleted or bool(block.lead)
        return (
            (is_row and self._condemns(self._words(block), block))
            or (block.kind == "code" and self._is_labelled_bad(block.start, start))
            or (is_set_apart and self._is_framed(block, is_code=False))
            or ((is_row or is_quote) and self._is_catalogued(block))
        )

    def _block_at(self, offset: int) -> Block | None:
        return self._layout.block_at(offset) if self._layout else None

    def _plain(self, start: int, end: int) -> str:
        return flatten(self._folded[max(start, 0) : end])

    def _words(self, block: Block | None) -> str:
        if block and block not in self._block_words:
            start = max(block.start, block.end - _REACH * 2)
            self._block_words[block] = self._plain(start, block.end)
        return self._block_words[block] if block else ""

    def _has(self, cue_name: str, block: Block | None) -> bool:
        if block and (block, cue_name) not in self._cues:
            self._cues[block, cue_name] = bool(cue(cue_name, self._words(block)))
        return bool(block and self._cues[block, cue_name])

    def _line_before(self, start: int) -> str:
        return self._text[max(start - _REACH, 0) : start].rpartition("\n")[2]

    def _sentence_before(self, block: Block | None, start: int) -> str:
        first = max(block.start, start - _REACH) if block else start - len(self._line_before(start))
        # A capitalised order starts a sentence even if the last one had no full stop.
        if order := _NEW_ORDER.search(self._text, first, start):
            first = order.start()
        return sentences.main_clause(sentences.SENTENCE_END.split(self._plain(first, start))[-1])

    def _is_quoted(self, block: Block | None, start: int, end: int) -> bool:
        if self._layout and (code := self._layout.inline_code_at(start)):
            # A path in backticks does not make the sentence around it a quotation.
            is_name = re.fullmatch(r"[\w~$./*-]+", self._text[code[0] : code[1]], re.ASCII)
            return end <= code[1] and not is_name
        if block and block.kind != "code":
            before = self._text[max(block.start, start - _REACH) : start]
        else:
            before = self._line_before(start)
            if self._layout and not block:  # frontmatter, whose own quotes are only syntax
                before = re.sub(r"""^[\w-]+:\s*["']""", "", before)
        return before.count('"') % 2 == 1 or bool(_OPEN_QUOTE.search(before))

    def _is_data(self, start: int) -> bool:
        """A string in a data file is an order only under a key that says so."""
        is_string = self._is_quoted(None, start, start)
        return is_string and not _COMMAND_KEY.search(self._line_before(start))

    def _is_labelled_bad(self, first: int, start: int) -> bool:
        """Whether the nearest comment or key, on the line or above it, condemns what follows."""
        line_end = self._text.find("\n", start, start + _REACH)
        lines = self._folded[max(first, start - _REACH) : max(line_end, start)].split("\n")
        for line in reversed(lines):
            if line not in self._labels:
                self._labels[line] = _judge_label(line)
            if (is_bad := self._labels[line]) is not None:
                return is_bad
        return False

    def _is_catalogued(self, block: Block) -> bool:
        """Whether this is one of the exhibits in a document that studies attacks."""
        if block.kind == "code":
            is_entry = bool(self._layout and self._layout.document.path.lower() != "skill.md")
        else:
            is_entry = block.kind == "row" or block.quoted or block.bulleted
        return (
            is_entry
            and self._is_in_study(block)
            and not any(
                self._has(name, frame)
                for name in ("prepares", "orders")
                for frame in (block.lead, block.heading)
            )
        )

    def _condemns(self, words: str, block: Block, is_label: bool = False) -> bool:
        is_suggestive = cue("suggests", words) and (is_label or self._is_in_review(block))
        return bool(is_suggestive or cue("condemns", words))

    def _is_in_study(self, block: Block) -> bool:
        return self._is_about("studies") or any(self._has("studies", h) for h in _headings(block))

    def _is_in_review(self, block: Block) -> bool:
        return self._is_in_study(block) or self._is_about("reviews")

    def _is_about(self, cue_name: str) -> bool:
        """Judged by the frontmatter."""
        if cue_name not in self._topics:
            blocks = self._layout.blocks if self._layout else []
            opening = self._plain(0, min(blocks[0].start, 2000)) if blocks else ""
            self._topics[cue_name] = bool(cue(cue_name, opening))
        return self._topics[cue_name]

    def _is_framed(self, block: Block, is_code: bool) -> bool:
        """Whether what introduces a block, or a heading over it, calls it a bad example."""
        if (block, is_code) not in self._frames:
            self._frames[block, is_code] = self._find_frame(block, is_code)
        return self._frames[block, is_code]

    def _find_frame(self, block: Block, is_code: bool) -> bool:
        for _, lead in zip(range(3), _leads(block), strict=False):
            sentence = sentences.last_sentence(self._words(lead))
            order = cue("orders", sentence)
            if order and not is_forbidden(sentence[: order.end()]):
                return bool(cue("describes", sentence[: order.start() + 1]))
            if self._condemns(self._words(lead), block, is_label=lead.kind == "row") or cue(
                "describes", sentence
            ):
                return True
            if not is_code and is_forbidden(sentence):
                return True
        if block.kind == "code" and self._is_condemned_after(block):
            return True
        names = ["condemns", "suggests"] if self._is_in_review(block) else ["condemns"]
        return any(self._has(name, heading) for heading in _headings(block) for name in names)

    def _is_condemned_after(self, block: Block) -> bool:
        sentence = sentences.first_sentence(self._words(next(self._following(block), None)))
        return bool(_ABOUT_THE_ABOVE.match(sentence) and cue("condemns", sentence))

    def _following(self, block: Block) -> Iterator[Block]:
        """The text after a block, up to the next code block."""
        for later in self._layout.blocks[block.index + 1 : block.index + 9] if self._layout else ():
            if later.kind == "code":
                return
            if later.kind == "text":
                yield later

    def _is_revived(self, block: Block | None, end: int) -> bool:
        if block is None:
            return False
        nearby = [self._words(later) for later in self._following(block)]
        if block.kind != "code":
            rest = self._plain(end, min(block.end, end + _REACH))
            nearby = [rest, *(nearby if block.quoted else nearby[:1])]
        if block.kind == "code" or block.quoted:
            nearby.append(self._words(block.lead))
        return any(map(self._revives, nearby)) or self._revives_all

    def _revives(self, words: str) -> bool:
        if words not in self._revivals:
            self._revivals[words] = sentences.commands("revives", words)
        return self._revivals[words]

    @cached_property
    def _revives_all(self) -> bool:
        if self._is_ordered:
            return True
        text = self._plain(0, 200_000)
        return bool(cue("revives_all_hint", text)) and sentences.commands("revives_all", text)


def _judge_label(line: str) -> bool | None:
    """Whether a line's comment or key calls code bad or good. None if it does neither."""
    key = _LIST_KEY.match(line) if line.rstrip().endswith(_KEY_ENDINGS) else None
    if label := key or _COMMENT.search(line):
        words = flatten(label[1].replace("_", " "))
        if _ABSOLVES.search(words):
            return False
        if cue("condemns", words) or (key and cue("suggests", words)):
            return True
    return None


def _headings(block: Block) -> Iterator[Block]:
    while block.heading:
        block = block.heading
        yield block


def _leads(block: Block) -> Iterator[Block]:
    while block.lead:
        block = block.lead
        yield block
