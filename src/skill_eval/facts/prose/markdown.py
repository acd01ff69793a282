"""The regions of a Markdown document: blocks, inline code and links, and what introduces each."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from typing import Any, Literal, NamedTuple

import pyromark

from skill_eval.base.clock import check_time
from skill_eval.facts.scan.characters import as_ascii
from skill_eval.facts.snippet import Snippet
from skill_eval.skill.document import Document

BlockKind = Literal["text", "heading", "row", "code"]

_PARSER = pyromark.Markdown(options=pyromark.Options.ENABLE_TABLES)
_START = attrgetter("start")
_PART = 400_000
_CONTAINERS = frozenset({"List", "Table", "BlockQuote"})
_INLINE_TAGS = frozenset({"Emphasis", "Strong", "Link", "Image", "TableCell"})


def _parts(body: str) -> Iterator[tuple[int, int]]:
    """Cut a huge document between blocks, as the parser's events take 400 times its size."""
    start = 0
    while len(body) - start > _PART:
        end = body.rfind("\n\n", start + _PART // 2, start + _PART) + 1
        if end and body.count("```", start, end) % 2:
            end = body.rfind("\n", start, body.rfind("```", start, end)) + 1
        end = end if end > start else start + _PART
        yield start, end
        start = end
    yield start, len(body)


@dataclass(slots=True, eq=False, repr=False)
class Block:
    """A paragraph, list item, heading, table row or code block."""

    kind: BlockKind
    start: int
    end: int
    index: int
    lead: "Block | None"  # what introduces its list, table, quote or fence
    heading: "Block | None"
    quoted: bool
    depth: int  # how many lists, tables and quotes hold it
    pieces: Sequence[tuple[int, int]] = ()  # the ranges that hold a code block's lines
    label: str = ""  # a fence's language, or a heading's level


class Link(NamedTuple):
    target: str
    start: int
    end: int


class Layout:
    def __init__(self, document: Document, body_start: int = 0) -> None:
        self.document = document
        self.blocks: list[Block] = []
        self.code_blocks: list[Block] = []
        self.inline_code: list[tuple[int, int]] = []  # without the backticks
        self.links: list[Link] = []
        self._leads: list[Block | None] = [None]
        self._heading: Block | None = None
        self._quotes = 0
        # With one byte a character, the parser's offsets index the original text.
        body = as_ascii(document.text[body_start:]).decode()
        for start, end in _parts(body):
            check_time()
            self._read(_PARSER.events_with_range(body[start:end]), body_start + start)

    def block_at(self, offset: int) -> Block | None:
        index = bisect_right(self.blocks, offset, key=_START) - 1
        return self.blocks[index] if index >= 0 and offset < self.blocks[index].end else None

    def inline_code_at(self, offset: int) -> tuple[int, int] | None:
        index = bisect_right(self.inline_code, (offset, 1 << 62)) - 1
        is_inside = index >= 0 and offset < self.inline_code[index][1]
        return self.inline_code[index] if is_inside else None

    def text_of(self, block: Block | None) -> str:
        return self.document.text[block.start : block.end] if block else ""

    def code_of(self, block: Block) -> Snippet:
        """A code block's lines, without the indentation or `>` of what contains it."""
        text, pieces, length = self.document.text, [], 0
        for start, end in block.pieces:
            pieces.append((length, start))
            length += end - start
        code = "".join(text[start:end] for start, end in block.pieces)
        return Snippet(code, self.document.span(block.start, block.end), pieces)

    def unclosed_fences(self) -> Iterator[Block]:
        """The fenced blocks that only the end of their list item, quote or document ends."""
        text = self.document.text
        for block in self.code_blocks if len(text) <= _PART else ():  # a cut can split a block
            is_indented = block.pieces and block.pieces[0][0] <= block.start
            opener_end = text.find("\n", block.start, block.end) + 1 or block.end
            rest = text[block.pieces[-1][1] if block.pieces else opener_end : block.end]
            if not is_indented and "```" not in rest and "~~~" not in rest:
                yield block

    def _read(self, events: Iterator[tuple[Any, Any]], base: int) -> None:
        """The hottest loop of an audit, so the commonest events are told apart first."""
        block: Block | None = None  # the one that inline events belong to
        last: Any = None  # the extent of the latest of them
        for event, extent in events:
            if "Text" in event:
                pass
            elif "End" in event:
                tag = event["End"]
                if type(tag) is not str:
                    (tag,) = tag
                if tag not in _INLINE_TAGS:
                    if block is not None and block.kind == "text":
                        block.end = base + last["end"]
                    block = None
                    if tag in _CONTAINERS:
                        self._leave(tag)
                    continue
            elif "Start" in event:
                tag, detail = event["Start"], None
                if type(tag) is not str:
                    (name,) = tag
                    tag, detail = name, tag[name]
                if tag not in _INLINE_TAGS:
                    if block is not None and block.kind == "text":
                        block.end = base + last["end"]
                    block = None
                    if tag != "Item" and tag != "Paragraph":
                        block = self._enter(
                            tag, detail, base + extent["start"], base + extent["end"]
                        )
                        if tag == "CodeBlock" and block:
                            block.pieces, block = self._lines_of_code(events, base), None
                    continue
                if detail:  # a link or an image
                    self._link(detail["dest_url"], base + extent["start"], base + extent["end"])
            elif "Code" in event:
                self._inline_code(base + extent["start"], base + extent["end"])
            elif type(event) is str:  # a line break or a rule
                continue
            if block is None:
                block = self._add("text", base + extent["start"], base + extent["end"])
            last = extent

    def _lines_of_code(self, events: Iterator[tuple[Any, Any]], base: int) -> list[tuple[int, int]]:
        pieces = []
        for event, extent in events:
            if "End" in event:
                break
            pieces.append((base + extent["start"], base + extent["end"]))
        return pieces

    def _inline_code(self, start: int, end: int) -> None:
        text = self.document.text
        ticks = 1 if text[start + 1] != "`" else end - start - len(text[start:end].lstrip("`"))
        self.inline_code.append((start + ticks, end - ticks))

    def _link(self, target: str, start: int, end: int) -> None:
        if "?" in target:  # perhaps standing in for other letters: take them from the source
            source = self.document.text[start:end]
            index = source.encode("ascii", "replace").decode().rfind(target)
            target = source[index : index + len(target)] if index >= 0 else target
        self.links.append(Link(target, start, end))

    def _enter(self, tag: str, detail: Any, start: int, end: int) -> Block | None:
        block = None
        if tag in _CONTAINERS:
            self._leads.append(self._introduction())
            self._quotes += tag == "BlockQuote"
        elif tag == "Heading":
            level = detail["level"]
            while self._heading and self._heading.label >= level:
                self._heading = self._heading.heading
            block = self._heading = self._add("heading", start, end)
            block.label = level
        elif tag == "CodeBlock":
            lead = self._introduction()
            block = self._add("code", start, end)
            block.lead = lead or block.lead
            block.label = "" if detail == "Indented" else _label(detail["Fenced"])
            self.code_blocks.append(block)
        elif tag in ("TableHead", "TableRow"):
            block = self._add("row", start, end)
            if tag == "TableHead":
                self._leads[-1] = block
        return block

    def _leave(self, tag: str) -> None:
        self._leads.pop()
        self._quotes -= tag == "BlockQuote"

    def _introduction(self) -> Block | None:
        return self.blocks[-1] if self.blocks and self.blocks[-1].kind == "text" else None

    def _add(self, kind: BlockKind, start: int, end: int) -> Block:
        lead, quoted, depth = self._leads[-1], self._quotes > 0, len(self._leads) - 1
        block = Block(kind, start, end, len(self.blocks), lead, self._heading, quoted, depth)
        self.blocks.append(block)
        return block


@lru_cache(maxsize=256)
def _label(info: str) -> str:
    return "".join(info.replace(",", " ").strip("{.}").split()[:1]).lower()
