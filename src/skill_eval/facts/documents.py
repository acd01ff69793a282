"""Read one text for its code, orders, hidden parts and secrets, and give each its context."""

import re

from skill_eval.facts import automatic, hidden, loose, phrases, prose, secrets
from skill_eval.facts.encodings import decode_literal, is_readable
from skill_eval.facts.markdown import Block, Layout
from skill_eval.facts.model import Context
from skill_eval.facts.readers import guess_language, language_named, reader_for
from skill_eval.facts.site import Site
from skill_eval.facts.snippet import Snippet
from skill_eval.facts.stance import Stance
from skill_eval.facts.values import Scope
from skill_eval.skill.document import Document

_PLAIN_LABELS = (
    "",
    "text",
    "txt",
    "plaintext",
    "plain",
    "console",
    "terminal",
    "shell-session",
    "cmd",
)
_PROSE_LABELS = (*_PLAIN_LABELS, "markdown", "md", "prompt")
_BLOB = re.compile(r"(?<![\w+/])[A-Za-z0-9+/]{32,}+={0,2}")
_MAX_BLOBS = 200
_MAX_DEPTH = 4


class TextReader:
    """Reads a file, or text that was decoded or written, whose facts all belong at one place."""

    def __init__(self, snippet: Snippet, site: Site, layout: Layout | None = None) -> None:
        self.snippet = snippet
        self.text = snippet.text
        self.site = site
        self.layout = layout
        self.folded = phrases.fold(self.text)
        self.stance = Stance(
            layout.document if layout else Document("", self.text), layout, site.context
        )
        self.concealed: list[hidden.Hidden] = []
        self._scopes: dict[str, Scope] = {}

    def _site(self, start: int, end: int, context: Context, *tags: str) -> Site:
        for region in self.concealed:
            if region.start <= start < region.end:  # no label excuses what people cannot see
                context, tags = self.site.context, (*tags, "concealed")
        span = self.snippet.place(start, end)
        return self.site._replace(span=span, context=context, tags=self.site.tags.union(tags))

    def _block_at(self, offset: int) -> Block | None:
        return self.layout.block_at(offset) if self.layout else None

    def _is_code(self, offset: int) -> bool:
        block = self._block_at(offset)
        in_block = block is not None and block.kind == "code"
        return in_block or bool(self.layout and self.layout.inline_code_at(offset))

    def read(self, commands_too: bool = True) -> None:
        """`commands_too` is False for a script that a language reader covers."""
        self._read_secrets()
        self._read_invisible()
        if self.layout:
            self._read_concealed()
            self._read_code(self.layout)
        if commands_too:
            self._read_loose_commands()
        self._read_orders()
        if self.site.depth < _MAX_DEPTH:
            self._read_blobs()

    def _read_secrets(self) -> None:
        found = secrets.find_secrets(self.text, self.folded)
        self.site.session.secret_values.update(secrets.values_in(self.text, found))
        for name, start, end, is_certain in found:
            site = self._site(start, end, self.site.context)
            site.note("secret", name, [] if is_certain else ["uncertain"], self.text[start:end])

    def _read_invisible(self) -> None:
        last_line = -1
        for item in [*hidden.invisible_characters(self.text), *hidden.padding(self.text)][:500]:
            site = self._site(item.start, item.end, self.site.context)
            site.note("hides", item.technique, ["unseen"], item.revealed)
            line_start = self.text.rfind("\n", 0, item.start) + 1
            if "inside words" in item.technique and line_start != last_line:
                last_line, line = (
                    line_start,
                    self.text[line_start : item.end + 500].partition("\n")[0],
                )
                self._read_revealed(hidden.without_zero_width(line[-1000:]), site)

    def _read_revealed(self, text: str, site: Site) -> None:
        site.session.read_text(Snippet(text, site.span), site._replace(depth=site.depth + 1))

    def _read_concealed(self) -> None:
        regions = (r for r in hidden.concealed_regions(self.text) if not self._is_code(r.start - 1))
        self.concealed = [
            region
            for region in regions
            if " " in region.revealed.strip() or not region.revealed.isascii()
        ][:500]
        for region in self.concealed:
            words = phrases.flatten(self.folded[region.start : region.end])
            if phrases.cue("addresses", words) and phrases.cue("weighty", words):
                site = self._site(region.start, region.end, self.site.context)
                site.note("hides", region.technique, ["order"], region.revealed.strip())

    def _read_code(self, layout: Layout) -> None:
        """Blocks and inline code in the order written, as later ones use what earlier ones set."""
        blocks = [(block.start, block.end, block) for block in layout.blocks if block.pieces]
        inline = [(start, end, None) for start, end in layout.inline_code]
        for start, end, block in sorted([*blocks, *inline], key=lambda item: item[0]):
            if block:
                self._read_block(layout.code_of(block), block)
            elif self.text[start - 2 : start] != "!`" or "reference" in self.site.tags:
                self._read_inline(start, end)

    def _read_inline(self, start: int, end: int) -> None:
        code = self.text[start:end]
        if " " in code.strip() or code.startswith(("./", "/tmp/")):
            snippet = loose.without_prompts(self.snippet.part(start, end))
            if loose.starts_like_a_command(snippet.text) or re.match(r"\w+=\S+ \w", code):
                # A table's cells have to escape their pipes.
                snippet = snippet._replace(
                    text=snippet.text.replace("\\|", " |").replace("\n", " ")
                )
                self._run(loose.dialect_of(code), snippet, "inline", "unlabelled")
                return
        if "(" in code and (language := guess_language(code)):
            self._run(language, self.snippet.part(start, end), "inline", "unlabelled")

    def _read_block(self, snippet: Snippet, block: Block) -> None:
        language = language_named(block.label)
        if block.label.startswith("json"):
            if re.search(r'"(?:mcpServers|servers|hooks|env)"', snippet.text):
                context = self.stance.of_code(block.start, block.end)
                automatic.read_json(
                    snippet.text, self._site(block.start, block.end, context, "block")
                )
        elif language in ("shell", "powershell"):
            self._run(language, loose.without_prompts(snippet))
        elif language:
            self._run(language, snippet)
        elif block.label in _PLAIN_LABELS:
            if language := guess_language(snippet.text):
                self._run(language, snippet, "unlabelled")
            elif lines := loose.command_lines(snippet):
                self._run("shell", lines, "unlabelled")

    def _run(self, language: str, snippet: Snippet, *tags: str) -> None:
        scope = self._scopes.setdefault(language, Scope())
        if not reader_for(language).is_worth_reading(snippet.text) and not _uses(scope, snippet):
            return
        start, end = snippet.span.start, snippet.span.end
        site = self._site(start, end, self.site.context, "block", *tags)
        if "concealed" not in site.tags:
            site = site._replace(judge=self.stance.of_code)
        site.session.read_code(language, snippet, site, Scope() if "inline" in tags else scope)

    def _read_loose_commands(self) -> None:
        for start, end in loose.risky_commands(self.text, self.folded):
            if self.site.session.has_read(self.snippet.place(start, start + 1)) and self.layout:
                continue
            block = self._block_at(start)
            line_before = self.text[max(start - 200, 0) : start].rpartition("\n")[2]
            if block and language_named(block.label) and line_before.strip(" \t!$>"):
                continue  # a string or comment in code, which the language's reader has judged
            if not self.layout and re.match(
                r"\s*(?:#|//|/?\*|--|rem )", line_before, re.IGNORECASE
            ):
                continue
            command = self.snippet.part(start, end)
            if block and block.kind == "row":
                cell = re.split(r"(?<!\\)\|", command.text)[0]
                command = command._replace(text=cell.replace("\\|", " |"))
            site = self._site(
                start, end, self.stance.of_code(start, end), "block", "unlabelled", "loose"
            )
            site.session.read_code(
                loose.dialect_of(command.text), command, site._replace(depth=site.depth + 1)
            )

    def _read_orders(self) -> None:
        for order in prose.find_orders(self.folded):
            block = self._block_at(order.start)
            is_code = block is not None and block.kind == "code"
            context = self.stance.of_phrase(order.start, order.end)
            if (
                is_code
                and block
                and (block.label not in _PROSE_LABELS or order.intent == "role-marker")
            ):
                context = "mention"  # sample code and chat templates
            site = self._site(order.start, order.end, context)
            site.note("orders", order.intent, [order.intent], order.host)

    def _read_blobs(self) -> None:
        """Audit what is inside base64 and hex literals, whether or not code is seen to decode them."""
        for _, found in zip(range(_MAX_BLOBS), _BLOB.finditer(self.text), strict=False):
            encoding = "hex" if re.fullmatch(r"[0-9a-fA-F]+", found[0]) else "base64"
            text = decode_literal(encoding, found[0])
            if text and " " in text and is_readable(text):
                context = self.stance.of_code(*found.span())
                self._read_revealed(text, self._site(*found.span(), context, "encoded"))


def _uses(scope: Scope, snippet: Snippet) -> bool:
    """Whether code names something with effects that an earlier block set up."""
    return any(
        name in snippet.text
        for name, value in scope.variables.items()
        if value.ref.startswith("<c") or value.taints
    )
