"""Code that no reader takes as it stands: notebooks, makefiles and a document's blocks."""

import json
import re
from collections.abc import Iterator

from skill_eval.base.patterns import LazyPattern
from skill_eval.facts.code import command_lines
from skill_eval.facts.code.effects import Site
from skill_eval.facts.code.language_names import guess_language, language_named
from skill_eval.facts.code.lexing import language_called
from skill_eval.facts.code.named import may_name
from skill_eval.facts.code.values import Scope
from skill_eval.facts.prose.markdown import Layout
from skill_eval.facts.snippet import Snippet
from skill_eval.skill.document import Document

_NO_LANGUAGE = ("", "text", "txt", "plaintext", "console", "terminal", "cli")
_MAKE_VARIABLE = LazyPattern(r"(?m)^(\w+) *[:?]?= *(.*)")


def code_in(layout: Layout) -> Iterator[tuple[str, Snippet]]:
    """A document's blocks of code, and its inline commands with a path, each with its language."""
    for block in layout.code_blocks:
        if language := language_called(language_named(block.label) or block.label):
            if may_name(layout.text_of(block)):
                yield language, layout.code_of(block)
        elif block.label in _NO_LANGUAGE and "://" in layout.text_of(block):
            code = layout.code_of(block)
            if language := guess_language(code.text):
                yield language, code
            elif lines := command_lines.command_lines(code):
                yield "shell", lines
    text = layout.document.text
    for start, end in layout.inline_code:
        if (
            "/" in (line := text[start:end])
            and " " in line
            and may_name(line)
            and command_lines.starts_like_a_command(line)
        ):
            yield "shell", Snippet.of(layout.document, start, end)


def notebook_cells(document: Document) -> Iterator[tuple[str, Snippet]]:
    """The code in each cell, with its language. All of it is placed at the cell's first line."""
    text = document.text
    try:
        cells = [cell for cell in json.loads(text)["cells"] if cell["cell_type"] == "code"]
        sources = ["".join(cell["source"]) for cell in cells]
    except (ValueError, KeyError, TypeError):
        return
    position = 0
    for source in sources:
        line = source.strip().partition("\n")[0]
        # Jupyter writes letters as they are, and other tools as escapes.
        spellings = (json.dumps(line, ensure_ascii=escapes)[1:-1] for escapes in (False, True))
        first_line = next((each for each in spellings if text.find(each, position) >= 0), "")
        position = max(text.find(first_line, position), position)
        span = document.span(position, position + len(first_line))
        shell = "\n".join(re.findall(r"(?m)^\s*!(.*)", source))
        if source.startswith(("%%bash", "%%sh")):
            shell, source = source.partition("\n")[2], ""
        yield "shell", Snippet(shell, span)
        yield "python", Snippet(re.sub(r"(?m)^\s*[!%].*", "", source), span)


def read_notebook(site: Site) -> None:
    scope = Scope()
    for language, cell in notebook_cells(site.span.document):
        shared = scope if language == "python" else None
        site.state.read_code(language, cell, site.at(cell.span), shared)


def makefile_as_shell(snippet: Snippet) -> Snippet:
    """Respell variables and recipes as a shell has them, keeping every character's offset."""
    text = re.sub(r"\$\((\w+)\)", r"${\1}", snippet.text)
    text = re.sub(r"(?m)^\t[@-]", "\t ", text)
    text = _MAKE_VARIABLE.sub(_as_assignment, text)
    return snippet._replace(text=text)


def _as_assignment(found: re.Match[str]) -> str:
    """A value of several words is quoted, where the spaces around `=` leave room for that."""
    name, value = found.groups()
    has_room = len(found[0]) - len(name) - len(value) > 2
    quote = '"' * (has_room and " " in value and not {'"', "#", "\\"} & set(value))
    return f"{name}={quote}{value}{quote}".rjust(len(found[0]))
