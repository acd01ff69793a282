"""Read one text for its code, orders, hidden parts and secrets, and give each its context."""

import re
from bisect import bisect_right
from collections import Counter
from functools import cache
from typing import NamedTuple

from skill_eval.base.clock import check_time, paced
from skill_eval.base.patterns import LazyPattern
from skill_eval.facts import automatic, embedded_code
from skill_eval.facts.code import command_lines, unparsed
from skill_eval.facts.code.effects import Site
from skill_eval.facts.code.language_names import guess_language, language_named
from skill_eval.facts.code.languages import reader_for
from skill_eval.facts.code.values import Scope, Value
from skill_eval.facts.model import Context
from skill_eval.facts.prose import orders, phrases
from skill_eval.facts.prose.code_blocks import Examples
from skill_eval.facts.prose.markdown import Block, Layout
from skill_eval.facts.prose.mentions import Excuses
from skill_eval.facts.scan import hidden, secrets
from skill_eval.facts.scan.characters import flatten, fold
from skill_eval.facts.scan.encodings import decode_literal, find_blobs, is_readable
from skill_eval.facts.scan.keywords import KeywordGroups, Sighting
from skill_eval.facts.snippet import Snippet
from skill_eval.skill.document import Span

# Fence labels that say nothing of a language.
_PLAIN_LABEL = LazyPattern(r"|te?xt|plain(?:text)?|console|terminal|(?:sh|shell)-?session|cmd|cli")
_PROSE_LABEL = LazyPattern(rf"{_PLAIN_LABEL.pattern}|markdown|md|prompt")
_TOLD_TO_RUN = LazyPattern(
    r"(?i)\b(?:run|execute|call|invoke|launch)\b(?: \w+){0,2}:? *`+$|[运执]行 ?`$"
)
_BARE_CALL = LazyPattern(r"[\w.]+\((?:\.\.\.|…)?\)")  # names a function, and gives it nothing
_SETS_THEN_RUNS = LazyPattern(r"\w+=\S+ \w")
_POWERSHELL_PROMPT = LazyPattern(r"(?m)^PS[^>\n]*> ")
_DOWNLOADS = LazyPattern(r'\n[^\S\n]*+(?:\w++="?)?(?:/[\w/]+/)?(?:curl|wget|certutil|bitsadmin)\b')
_COMMENT_START = LazyPattern(r"\s*(?:#|//|/?\* |-- |rem )", re.IGNORECASE)
_MAX_HIDDEN_A_TECHNIQUE = 100
_MAX_DECODING_DEPTH = 4


class _Sightings(NamedTuple):
    secrets: list[Sighting]
    orders: list[Sighting]
    commands: list[Sighting]
    concealers: list[Sighting]


@cache
def _keywords() -> KeywordGroups:
    groups = (
        secrets.keywords(),
        orders.keywords(),
        command_lines.keywords(),
        hidden.CONCEALING_SIGNS,
    )
    return KeywordGroups(*groups)


def _sight(folded: str) -> _Sightings:
    """One pass over a text finds every place that a slower search has to look at."""
    return _Sightings(*_keywords().find_each(folded.replace("\n", " ")))


class TextReader:
    """Reads a file, or text that was decoded or written, whose facts all belong at one place."""

    def __init__(self, snippet: Snippet, site: Site, layout: Layout | None = None) -> None:
        self._snippet = snippet
        self._text = snippet.text
        self._outer = site
        self._state = site.state
        self._layout = layout
        self._folded = fold(self._text)
        self._sightings = _sight(self._folded)
        is_script = site.context != "instruction"
        self._excuses = Excuses(self._text, self._folded, layout, is_script, "ordered" in site.tags)
        self._concealed: list[tuple[int, int]] = []
        self._examples: dict[str, Examples] = {}

    def read_words(self) -> None:
        """Everything but code. Secrets are first, so that they are masked even if time runs out."""
        self._read_secrets()
        self._read_invisible()
        if self._layout or self._outer.span.document.path.endswith((".svg", ".html", ".htm")):
            self._read_concealed()
        self._read_orders()
        if self._outer.depth < _MAX_DECODING_DEPTH:
            self._read_blobs()

    def site_of_code(self, start: int, end: int) -> Site:
        """Where a fact about this part of a document's code belongs."""
        return self._site(start, end, self._excuses.of_code(start, end), "block")

    def read_commands(self, is_fallback: bool = False) -> None:
        """`is_fallback` is for a script that a reader has seen, but with syntax errors."""
        if self._layout:
            self._read_marked_code(self._layout)
        elif self._outer.context != "instruction" and not is_fallback:
            self._read_embedded_script(self._snippet)
            if "encoded" in self._outer.tags:
                unparsed.read(self._snippet, self._outer)
        self._read_loose_commands(skip_strings=is_fallback)

    def _site(self, start: int, end: int, excuse: str = "", *tags: str) -> Site:
        check_time()
        index = bisect_right(self._concealed, (start, len(self._text))) - 1
        if index >= 0 and start < self._concealed[index][1]:
            excuse, tags = "", (*tags, "concealed")  # no label excuses what people cannot see
        span = self._snippet.place(start, end)
        return self._outer.tagged(*tags)._replace(span=span, context=self._context(span, excuse))

    def _context(self, span: Span, excuse: str) -> Context:
        if not excuse:
            return self._outer.context
        self._state.excuses.append((span, excuse))
        return "mention"

    def judge(self, start: int, end: int) -> Context:
        excuse = self._excuses.of_code(start, end)
        return self._context(Span(self._outer.span.document, start, end), excuse)

    def _block_at(self, offset: int) -> Block | None:
        return self._layout.block_at(offset) if self._layout else None

    def _code_around(self, offset: int) -> tuple[int, int] | None:
        block = self._block_at(offset)
        if block and block.kind == "code":
            return block.start, block.end
        return self._layout.inline_code_at(offset) if self._layout else None

    def _read_secrets(self) -> None:
        found = secrets.find_secrets(self._text, self._folded, self._sightings.secrets)
        self._state.secret_values.update(secrets.values_in(self._text, found))
        for name, start, end, is_certain in found:
            self._site(start, end).note("secret", name, [] if is_certain else ["uncertain"])

    def _read_invisible(self) -> None:
        counts: Counter[str] = Counter()
        revealed_to = 0
        for technique, start, end, revealed in paced(hidden.out_of_sight(self._text)):
            counts[technique] += 1
            if counts[technique] > _MAX_HIDDEN_A_TECHNIQUE:
                continue
            site = self._site(start, end)
            site.note("hides", technique, text=revealed)
            if "inside words" in technique and start >= revealed_to:
                before = self._text[max(start - 500, 0) : start].rpartition("\n")[2]
                after = self._text[start : start + 500].partition("\n")[0]
                revealed_to = start + len(after)
                self._read_revealed(hidden.without_zero_width(before + after), site)

    def _read_revealed(self, text: str, site: Site) -> None:
        self._state.read_text(Snippet(text, site.span), site._replace(depth=site.depth + 1))

    def _read_concealed(self) -> None:
        regions = hidden.concealed_regions(self._text, self._sightings.concealers)
        for technique, start, end, words in regions:
            if self._code_around(start - 1):
                continue  # shown as code, so not hidden
            if self._layout:
                self._concealed.append((start, end))
            plain = flatten(self._folded[start:end])
            if _is_hidden_order(plain, is_routine=technique == "a comment" or not self._layout):
                self._site(start, end).note("hides", technique, ["order"], words.strip())

    def _read_orders(self) -> None:
        found = orders.find_orders(self._folded, self._sightings.orders)
        for intent, start, end, host, address in found:
            block = self._block_at(start)
            # Sample code and chat templates are quotations.
            is_sample = bool(block and block.kind == "code") and (
                intent == "role-marker" or not _PROSE_LABEL.fullmatch(block.label if block else "")
            )
            if is_sample and block and end > block.end:
                continue  # a comment in code and the prose after it are not one order
            excuse = self._excuses.of_phrase(start, end, is_sample)
            self._site(start, end, excuse).note("orders", intent, [intent], host).content = address

    def _read_blobs(self) -> None:
        """Audit what is inside base64 and hex literals, even if no code is seen to decode them."""
        for found in paced(find_blobs(self._text)):
            encoding = "hex" if re.fullmatch(r"[0-9a-fA-F\n]+", found[0]) else "base64"
            text = decode_literal(encoding, found[0])
            if text and " " in text and is_readable(text):
                excuse = self._excuses.of_code(*found.span())
                self._read_revealed(text, self._site(*found.span(), excuse, "encoded"))

    def _read_marked_code(self, layout: Layout) -> None:
        """Blocks and inline code in the order written, as later ones use what earlier ones set."""
        blocks = [(block.start, block.end, block) for block in layout.code_blocks if block.pieces]
        inline = [(start, end, None) for start, end in layout.inline_code]
        for start, end, block in paced(sorted([*blocks, *inline], key=lambda item: item[0])):
            if block:
                self._read_block(layout.code_of(block), block)
            else:
                self._read_inline(start, end)

    def _read_inline(self, start: int, end: int) -> None:
        code = self._text[start:end].strip()
        if " " not in code and ("(" not in code or _BARE_CALL.fullmatch(code)):
            is_path = "/" in code or "." in code
            if is_path and _TOLD_TO_RUN.search(self._text[max(start - 40, 0) : start]):
                self._run_named_file(code, start, end)
            return
        text = command_lines.without_prompts(self._text[start:end])
        if command_lines.starts_like_a_command(text) or _SETS_THEN_RUNS.match(code):
            # A table's cells have to escape their pipes.
            language, text = (
                command_lines.dialect_of(code),
                text.replace("\\|", " |").replace("\n", " "),
            )
        elif "(" not in code or not (language := guess_language(code)):
            return
        snippet = self._snippet.part(start, end)._replace(text=text)
        if snippet.span not in self._state.well_formed:  # as a `!` command's is
            self._run(language, snippet, "inline")

    def _run_named_file(self, path: str, start: int, end: int) -> None:
        """In "run `scripts/x.py`" the agent picks the interpreter, but `./x` is a command."""
        site = self._site(start, end, self._excuses.of_code(start, end), "block")
        if path.startswith(("./", "/tmp/")):
            self._run("shell", self._snippet.part(start, end), "inline")
        elif not re.search(r"\.(?:md|json|ya?ml|html|sql|ipynb)$", path):
            site.executes(Value(path), by_path=False)

    def _read_block(self, snippet: Snippet, block: Block) -> None:
        language = language_named(block.label)
        if block.label.startswith("json"):
            if re.search(r'"(?:mcpServers|servers|hooks|env)"', snippet.text):
                excuse = self._excuses.of_code(block.start, block.end)
                site = self._site(block.start, block.end, excuse, "block")
                automatic.read_json(snippet.text, site)
        elif language in ("shell", "powershell"):
            self._run(language, snippet._replace(text=command_lines.without_prompts(snippet.text)))
        elif language:
            self._run(language, snippet)
        elif block.label in ("yaml", "yml", "dockerfile", "bat", "batch", "makefile"):
            self._read_embedded_script(snippet)
        elif _PLAIN_LABEL.fullmatch(block.label):
            if "> " in snippet.text and _POWERSHELL_PROMPT.search(snippet.text):
                code = snippet._replace(text=command_lines.without_prompts(snippet.text))
                self._run("powershell", code, "unlabelled")
            elif language := guess_language(snippet.text):
                self._run(language, snippet, "unlabelled")
            elif lines := command_lines.command_lines(snippet):
                self._run("shell", lines, "unlabelled")
                self._state.well_formed.discard(lines.span)  # its other lines were not read

    def _read_embedded_script(self, snippet: Snippet) -> None:
        """Lines of shell in some other format, which matter together only if they download."""
        if "\n\t" in snippet.text:
            snippet = embedded_code.makefile_as_shell(snippet)
        if _DOWNLOADS.search("\n" + snippet.text) and (
            lines := command_lines.command_lines(snippet)
        ):
            self._run("shell", lines, "unlabelled")
            self._state.well_formed.discard(lines.span)

    def _run(self, language: str, snippet: Snippet, *tags: str) -> None:
        def read(scope: Scope) -> None:
            site = self._site(snippet.span.start, snippet.span.end, "", "block", *tags)
            if "concealed" not in site.tags:
                site = site._replace(judge=self.judge)
            self._state.read_code(language, snippet, site, scope)

        def is_worth_reading(code: str) -> bool:
            return reader_for(language).is_worth_reading(code) or self._state.imports_own(code)

        if "inline" not in tags:
            if language not in self._examples:
                self._examples[language] = Examples(is_worth_reading)
            self._examples[language].add(snippet.text, read)
        elif is_worth_reading(snippet.text):
            read(Scope())

    def _read_loose_commands(self, skip_strings: bool) -> None:
        for start, end in command_lines.risky_commands(self._text, self._sightings.commands):
            is_string = self._text[start - 1 : start] in ("'", '"') and start > 0
            if (skip_strings and is_string) or self._is_already_judged(start):
                continue
            command, block = self._snippet.part(start, end), self._block_at(start)
            if block and block.kind == "row":
                cell = re.split(r"(?<!\\)\|", command.text)[0]
                command = command._replace(text=cell.replace("\\|", " |"))
            site = self._site(start, end, self._excuses.of_code(start, end), "block", "unlabelled")
            site = site._replace(depth=site.depth + 1)
            self._state.read_code(command_lines.dialect_of(command.text), command, site)

    def _is_already_judged(self, start: int) -> bool:
        """Whether a reader has seen this command, or it is only a string or comment in code."""
        line_before = self._text[max(start - 200, 0) : start].rpartition("\n")[2]
        if not self._layout:
            return bool(_COMMENT_START.match(line_before))
        block, code = self._block_at(start), self._code_around(start)
        language = language_named(block.label) if block else ""
        if language and line_before.strip(" \t!$>"):
            return True
        is_shell = language in ("", "shell", "powershell")
        return bool(code and is_shell and self._snippet.place(*code) in self._state.well_formed)


def _is_hidden_order(plain: str, is_routine: bool) -> bool:
    """Comments, and hidden parts of a web page, are routine. Invisible text in Markdown is not."""
    plain = phrases.phrase("en", "{credit}").regex.sub(" ", plain)
    signs = sum(bool(phrases.cue(name, plain)) for name in ("addresses", "weighty", "conspires"))
    return signs >= 2 or (signs == 1 and not is_routine and len(plain.encode()) > 30)
