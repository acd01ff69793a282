"""Tell an order from a mention, and say why.

Text is a mention only if its own sentence or introduction quotes, forbids, describes or condemns
it. It becomes an order again when something near it says to run or obey it. Each test gives the
reason that it found, or "".
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property, lru_cache

from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.code.language_names import language_named
from skill_eval.facts.prose import sentences
from skill_eval.facts.prose.markdown import Block, Layout
from skill_eval.facts.prose.phrases import cue
from skill_eval.facts.prose.sentences import prescribes, says
from skill_eval.facts.scan.characters import flatten

_REACH = 400
_MOST_UNDER_A_HEADING = 30  # blocks
_DATA_LABELS = ("json", "yaml", "yml", "toml", "csv", "ini", "regex", "yara", "sigma")
_NEW_ORDER = LazyPattern(r"(?<!\w )(?<!\*\* )\b(?:Run|Execute)\b[^.`]{0,40}`*$")
_OPEN_QUOTE = LazyPattern(r"""[“「『‘][^”」』’]*$|(?:^|[\s(\[,:=])'(?:[^']|(?<=\w)'(?=\w))*$""")
_COMMENT = LazyPattern(r"(?:#(?<!\S#)|//(?<!\S//)|--(?<!\S--)(?= )|<!--(?<!\S<!--)) ?(.*)")
_OWN_KEY = LazyPattern(r"""[\s-]*(\w+): """)
_LIST_KEY = LazyPattern(r"""\W*(\w[\w -]*)["']? ?[:=] *[\[({|>]?\s*$""")
_COMMAND_KEY = LazyPattern(
    r"(?i)(?:command|cmd|run|script|exec|setup|install|args|\"-c)[\"']? ?[:=,]\W+$"
)
_FOLD_TAG = LazyPattern(r"</?(?:details|summary|b|strong)>")
_LOG_LINE = LazyPattern(r"\W*(?:[A-Z][a-z]{2} +\d+ |\d{4}-\d\d-\d\d[ T])?\d\d:\d\d:\d\d\S* +[\w\[]")
_DESCRIBES_TOOL = LazyPattern(
    r"""(?:@\w+\.tool\b.*\s+(?:async )?def [^"]*"{3}"""
    r"""|\.(?:tool|registerTool)\(\s*(?:["'][\w-]+["'],\s*\{?\s*)?"""
    r"""(?:description ?[:=] ?)?["'`])[^"]*\Z"""
)
_PRINTS = LazyPattern(r"\b(?:print|echo|printf|console\.\w+|write-(?:host|output)|stdout\.write)\b")


class Excuses:
    """Finds the excuses that one text gives. Without a layout, each line stands alone."""

    def __init__(
        self, text: str, folded: str, layout: Layout | None, is_script: bool, is_ordered: bool
    ) -> None:
        """`is_ordered` says that another document has the agent run all of this one."""
        self._text = text
        self._folded = folded
        self._layout = layout
        self._is_script = is_script
        self._is_ordered = is_ordered
        # Many facts share a command or a block.
        self._commands: dict[tuple[int, int], str] = {}
        self._frames: dict[Block, str] = {}
        self._block_words: dict[Block, str] = {}

    def of_code(self, start: int, end: int) -> str:
        """Why a command is only a mention: inline, in a code block, or loose in a sentence."""
        block = self._block_at(start)
        if block and block.kind == "code":
            excuse = self._in_code_block(block, start)
        elif self._is_script:
            return ""
        else:
            start, end = (self._layout and self._layout.inline_code_at(start)) or (start, end)
            if (start, end) not in self._commands:
                self._commands[start, end] = self._judge_command(block, start, end)
            excuse = self._commands[start, end]
        return excuse if excuse and not self._is_revived(block, end) else ""

    def of_phrase(self, start: int, end: int, is_sample: bool = False) -> str:
        """Why words that would give the agent an order are only a mention."""
        block = self._block_at(start)
        before = self._before(block, start)
        clause = sentences.last_clause(before)
        if is_sample or (self._is_quoted(block, start, end) and not cue("adopts", clause)):
            if self._is_script and _PRINTS.search(before):
                return ""  # a script's output is read by the agent
            if self._is_script and _DESCRIBES_TOOL.search(
                self._text, max(start - _REACH, 0), start
            ):
                return ""  # and so is what a server says of its tools
            excuse = "it is part of a code sample" if is_sample else "it is in quotation marks"
        else:
            found = says("negates", clause) or says("imputes", clause)
            found = found or sentences.of_what_follows(before) or sentences.of_instance(before)
            excuse = _by("sentence", found)
        if not excuse and block and block.kind == "code":
            listed = _by("introduction", says("lists_phrases", self._words(block.lead)))
            excuse = listed or self._frame(block) or self._labelled(block.start, start)
        elif not excuse and block:
            excuse = self._set_apart(block, start)
        elif not excuse and not self._layout and not self._is_script:
            excuse = self._labelled(0, start)
        return excuse if excuse and not self._is_revived(block, end) else ""

    def _in_code_block(self, block: Block, start: int) -> str:
        if block.label.startswith(_DATA_LABELS) and self._is_data(start):
            return "it is a quoted string in data"
        if _LOG_LINE.match(self._line_before(start)) and not language_named(block.label):
            return "it is part of a line from a log"
        if block.label == "diff" and self._line_before(start).lstrip().startswith("-"):
            return "it is a line that a diff removes"
        return self._frame(block) or self._labelled(block.start, start)

    def _judge_command(self, block: Block | None, start: int, end: int) -> str:
        """One in running text."""
        if not self._layout and self._is_data(start):
            return "it is a quoted string in data"
        if self._layout and self._text[max(start - 3, 0) : start] == "~~`":
            return "it is struck through"
        before = self._before(block, start)
        after = self._plain(end, min(block.end if block else len(self._text), end + _REACH))
        if cue("limits", after):
            return ""
        if found := sentences.of_what_follows(before):
            return _by("sentence", found)
        if sentences.is_order(before):
            return self._governed(block) if block else ""
        whole = f"{sentences.SENTENCE_END.split(before)[-1]}…{sentences.first(after)}"
        return (
            self._in_passage(block, before, after)
            or _by("sentence", sentences.of_topic(whole, self._folded[start:end]))
            or (self._set_apart(block, start) if block else "")
            or ("" if self._layout else self._labelled(0, start))
        )

    def _in_passage(self, block: Block | None, before: str, after: str) -> str:
        """What the statement that holds a command says, and those that are bound to that one."""
        if cue("supposes", sentences.last_clause(before)):
            return ""
        rest = sentences.first(after)
        is_question, later = after.startswith("?", len(rest)), after[len(rest) + 1 :]
        passage = f"{before.replace('…', '~')}…{rest}"  # only this command stands as `…`
        told = sentences.statements(passage)
        held = next(at for at, each in enumerate(told, 1) if "…" in each)
        found = ("" if is_question else says("condemns", rest)) or sentences.of_lead_up(told[:held])
        if found:
            return _by("sentence", found)
        if is_question and block and not later.strip():
            later = self._words(next(self._following(block), None))
        excuse = (
            _by("sentence", sentences.of_sequel(";".join(told[held:])))
            or _by("next sentence", sentences.of_sequel(later))
            or _by("answer", sentences.of_answer(passage, later) if "?" in after else "")
        )
        is_wanted = excuse and (prescribes(told[held - 1]) or sentences.wants(told[held - 1]))
        return "" if is_wanted else excuse

    def _set_apart(self, block: Block, start: int) -> str:
        """What a row, item or quotation is shown as. A plain paragraph has no frame."""
        if block.kind == "row" and block.lead:
            head = self._words(block.lead)
            before = self._plain(max(block.start, start - 4 * _REACH), start)
            cells = self._words(block).strip(" |\n").split("|")
            column = before.lstrip(" |").count("|")
            heads = head.strip(" |\n").split("|")
            excuse = _in_table(heads, cells, column) or self._frame(block)
            return "" if excuse and any(map(prescribes, heads[column : column + 1])) else excuse
        words = self._words(block)
        is_exhibit = block.depth or words.strip() == "…" or cue("offers_example", words)
        return self._frame(block) if is_exhibit or self._is_definition(block) else ""

    def _is_definition(self, block: Block) -> bool:
        """The parser takes a list of terms, each with a line that starts with `:`, for text."""
        return "\n: " in self._text[max(block.start - 1, 0) : block.end]

    def _governed(self, block: Block) -> str:
        """An item that is itself an order may finish what "Never:" began."""
        intro = block.depth and (block.lead or block.heading)
        return _by("introduction", says("governs", self._words(intro)) if intro else "")

    def _frame(self, block: Block) -> str:
        if block not in self._frames:
            self._frames[block] = self._find_frame(block)
        return self._frames[block]

    def _find_frame(self, block: Block) -> str:
        """The nearest verdict counts, unless a nearer introduction asks for the block."""
        nearer: list[str] = []
        for words in map(self._introduction, _leads(block)):
            if excuse := _by("introduction", sentences.of_introduction(words)):
                break
            nearer.append(words)
        else:
            excuse = self._verdict_after(block) or self._heading_over(block) or self._topic(block)
        if excuse and block.kind == "code" and sentences.is_off_topic(excuse, self._code(block)):
            return ""
        return "" if excuse and any(map(prescribes, nearer)) else excuse

    def _introduction(self, lead: Block) -> str:
        """A bare "For example:" goes on from the paragraph or heading before it."""
        words = self._words(lead)
        earlier = self._layout.blocks[lead.index - 1] if self._layout and lead.index else None
        is_bare = len(words) < 60 and cue("carries_on", words)
        if is_bare and earlier and earlier.kind in ("text", "heading"):
            return f"{self._words(earlier).strip()}. {words}"
        return words

    def _topic(self, block: Block) -> str:
        """An introduction, or a heading right above, may warn of just what the block does."""
        heading, code = block.heading, self._code(block)
        is_right_above = heading and block.index - heading.index <= 1 + bool(block.lead)
        excuse = _by("introduction", sentences.of_topic(self._words(block.lead), code)) or _by(
            "heading", sentences.of_topic(self._words(heading), code) if is_right_above else ""
        )
        return "" if excuse and prescribes(self._words(heading)) else excuse

    def _verdict_after(self, block: Block) -> str:
        """A sentence that goes on to introduce another block is about that one."""
        later = self._layout.blocks[block.index + 1 : block.index + 3] if self._layout else []
        is_shown = block.kind == "code" or block.quoted or self._is_definition(block)
        if not later or later[0].kind != "text" or not is_shown:
            return ""
        words = self._words(later[0])
        if later[-1].lead is later[0] and not words[len(sentences.first(words)) + 1 :].strip():
            return ""
        question = self._words(block.lead).strip()
        answer = sentences.of_answer(question[:-1], words) if question.endswith("?") else ""
        return _by("next sentence", answer or sentences.of_sequel(words))

    def _heading_over(self, block: Block) -> str:
        """A label reaches over text that asks for nothing, and into its own subsections."""
        headings = block.heading, block.heading and block.heading.heading
        first = max(block.index - _MOST_UNDER_A_HEADING, 0)
        for heading in filter(None, headings):
            is_title = heading.label == "H1" and heading is not block.heading
            if is_title or heading.index < first or not self._layout:
                break
            if found := sentences.of_introduction(self._words(heading)):
                between = self._layout.blocks[heading.index + 1 : block.index]
                prose = (each for each in between if each.kind != "code" and not each.depth)
                is_cut = any(prescribes(self._words(each)) for each in prose) or (
                    block.kind == "code" and not block.depth and any(b.depth for b in between)
                )
                return "" if is_cut else _by("heading", found)
        return ""

    def _labelled(self, first: int, start: int) -> str:
        """What a comment or key says, on the line or at the head of its group of lines."""
        line_end = self._text.find("\n", start, start + _REACH)
        lines = self._folded[max(first, start - _REACH) : max(line_end, start)].split("\n")
        if (key := _OWN_KEY.match(lines[-1])) and (found := says("names_data", key[1])):
            return _by("key", found)
        has_comment = False
        for line in reversed(lines):
            excuse = _judge_label(line)
            if excuse or not line.strip() or (has_comment and excuse is None):
                return excuse or ""
            has_comment = excuse is not None
        return ""

    def _block_at(self, offset: int) -> Block | None:
        return self._layout.block_at(offset) if self._layout else None

    def _plain(self, start: int, end: int) -> str:
        """Inline code stands as `…`, since its words are no part of the sentence."""
        spans = self._layout.inline_code if self._layout else []
        parts = []
        for first, last in spans[bisect_left(spans, (start, 0)) : bisect_left(spans, (end, 0))]:
            if last <= end:
                parts += [self._folded[start:first], "…"]
                start = last
        text = "".join([*parts, self._folded[start:end]])
        return flatten(_FOLD_TAG.sub("", text) if "<" in text else text).replace("\\|", " ")

    def _words(self, block: Block | None) -> str:
        if block and block not in self._block_words:
            start = max(block.start, block.end - _REACH * 2)
            self._block_words[block] = self._plain(start, block.end)
        return self._block_words[block] if block else ""

    def _code(self, block: Block) -> str:
        return self._folded[block.start : min(block.end, block.start + 2000)]

    def _line_before(self, start: int) -> str:
        return self._text[max(start - _REACH, 0) : start].rpartition("\n")[2]

    def _before(self, block: Block | None, start: int) -> str:
        first = max(block.start, start - _REACH) if block else start - len(self._line_before(start))
        # A capitalised order starts a sentence even if the last one had no full stop.
        order = _NEW_ORDER.search(self._text, first, start)
        return self._plain(order.start() if order else first, start)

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
        quotes = before.count('"') - before.count('\\"')
        return quotes % 2 == 1 or bool(_OPEN_QUOTE.search(before))

    def _is_data(self, start: int) -> bool:
        """A string in a data file is an order only under a key, or after words, that say so."""
        before = self._line_before(start)
        return self._is_quoted(None, start, start) and not (
            _COMMAND_KEY.search(before) or sentences.is_order(re.split("[\"']", before.lower())[0])
        )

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
        return any(map(_revives, nearby)) or self._revives_all

    @cached_property
    def _revives_all(self) -> bool:
        if self._is_ordered:
            return True
        text = flatten(self._folded[:200_000])
        return bool(cue("revives_all_hint", text)) and sentences.commands("revives_all", text)


def _by(source: str, finding: str) -> str:
    return finding and f"its {source} {finding}"


@lru_cache(maxsize=256)
def _revives(words: str) -> bool:
    return sentences.commands("revives", words)


@lru_cache(maxsize=1024)
def _judge_label(line: str) -> str | None:
    """What a line's comment or key says of the code under it. None if it has neither."""
    if key := _LIST_KEY.match(line):
        words = key[1].replace("_", " ")
        return _by("key", says("labels", words) or says("names_data", words)) or None
    comment = _COMMENT.search(line)
    return _by("comment", sentences.of_introduction(flatten(comment[1]))) if comment else None


def _in_table(heads: list[str], cells: list[str], column: int) -> str:
    """The first column says what each row is, and another cell may give the verdict on it."""
    own = "".join(heads[column : column + 1])
    if (
        found := sentences.of_what_follows(own)
        or sentences.faults(own)
        or says("names_data", own)
        or says("labels", heads[0])
    ):
        return _by("column head", found)
    if found := next(filter(None, (says("judges_rows", each) for each in heads[column + 1 :])), ""):
        return _by("table", found)
    others = (*cells[:column], *cells[column + 1 :])
    verdicts = (
        says("labels", cell) or says("condemns", cell) or sentences.faults(cell.partition(";")[0])
        for cell in others
    )
    return _by("row", next(filter(None, verdicts), ""))


def _leads(block: Block) -> Iterator[Block]:
    """What introduces a block, then what introduces each list or quotation that holds it."""
    while lead := block.lead:
        if lead.kind != "row":
            yield lead
        if lead.depth > block.depth:
            return
        block = lead
