"""Keep a skill's text from acting as Markdown, as in a pull request's comment."""

import re
from collections.abc import Container, Iterable, Sequence

from skill_eval.render.backends.terminal import printable

_SYNTAX = re.compile(r"[\\`*_\[\]|~$#]|^[-+=]|^\d+[.)](?= |$)")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
# GitHub links these after it has undone escapes and entities, so only a code span stops it.
_SELF_LINKING = re.compile(r"((?<!\S)\S*?(?:://|\bwww\.|@\w|#\d|\bGH-\d)\S*)", re.IGNORECASE)


def markdown_text(text: str) -> str:
    """One line for prose or a table cell. Addresses, @mentions and #references become code."""
    pieces = _SELF_LINKING.split(_one_line(text))
    return "".join(
        markdown_code(piece) if index % 2 else _escape(piece) for index, piece in enumerate(pieces)
    )


def markdown_code(text: str) -> str:
    """A code span that no content can end, and that does not end a table cell."""
    # Parsers disagree on whether a backslash before `\|` undoes its escape, so part the two.
    text = _one_line(text).replace("\\|", "\\ |").replace("|", "\\|")
    if not text:
        return ""
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"


def _one_line(text: str) -> str:
    return printable(re.sub(r"\s*\n\s*", " ", text)).strip()


def _escape(text: str) -> str:
    return _SYNTAX.sub(lambda mark: f"{mark[0][:-1]}\\{mark[0][-1]}", text).translate(_ENTITIES)


def markdown_table(
    head: Sequence[str], rows: Iterable[Sequence[str]], right: Container[int] = ()
) -> str:
    """Of plain text. Columns whose index is in `right` are aligned that way."""
    rule = ["--:" if index in right else "---" for index in range(len(head))]
    lines = [map(markdown_text, head), rule, *(map(markdown_text, row) for row in rows)]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


def markdown_block(text: str, language: str = "text") -> str:
    """A fenced block that no content can end."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return "\n".join([fence + language, *map(printable, text.split("\n")), fence])
