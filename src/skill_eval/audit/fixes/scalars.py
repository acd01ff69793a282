"""Work out what the author of a broken YAML value wrote, and the least edits that make it valid."""

import re
from typing import NamedTuple

from skill_eval.audit.fixes.model import TextEdit
from skill_eval.base import yamlio
from skill_eval.skill.document import Span

_INDENT = "  "
_LINE = re.compile(r"(?m)^([ \t\xa0]*+)(.*[^ \t\n])")  # pasted text brings no-break spaces
_BLOCK_HEADER = re.compile(r"[|>][-+]?(?:[ \t]+#.*)?")
_COMMENT_LINE = re.compile(r"#(?:[ \t#]|$|[\w-]+:)")
# As the reader judges it: in prose, a comment follows a finished sentence or a wide gap.
_PROSE_COMMENT = re.compile(
    r"(?<=[.!?]) # |(?<![ \t])(?:[ \t]{2,}+|\t)# | #\s?(?:skill-eval|pragma):"
)
_COMMENT = re.compile(r"(?<![ \t])[ \t]++#(?: |skill-eval:|pragma:)")


class ScalarLine(NamedTuple):
    """The part of one line that belongs to a value."""

    margin: int  # where the white space before the text starts
    start: int
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Mended(NamedTuple):
    edits: list[TextEdit]
    meant: str  # the words that YAML must then read


def words(text: str) -> list[str]:
    """Split only where YAML folds, so that a no-break space counts as part of its word."""
    return re.findall(r"[^ \t\n]+", text)


def quote_mark(text: str) -> str:
    """The mark that needs no backslashes."""
    return "'" if '"' in text or "\\" in text else '"'


def quoted(text: str) -> str:
    if "---" in text:  # where Claude Code ends the frontmatter, even inside quotes
        return '"' + re.sub(r'["\\]', r"\\\g<0>", text).replace("---", r"-\x2D-") + '"'
    mark = quote_mark(text)
    return mark + text.replace(mark, mark * 2) + mark


def value_lines(value: Span) -> list[ScalarLine]:
    """The lines of everything after a key's colon, less the comment lines that follow it."""
    lines = [
        ScalarLine(value.start + found.start(), value.start + found.start(2), found[2])
        for found in _LINE.finditer(value.text)
    ]
    in_block = bool(lines and _BLOCK_HEADER.fullmatch(lines[0].text))
    while lines and _COMMENT_LINE.match(lines[-1].text):
        if in_block and lines[-1].start > lines[-1].margin:
            break
        lines.pop()
    return lines


def mend(value: Span, is_prose: bool) -> Mended | None:
    """None if the text has more than one reading."""
    lines = value_lines(value)
    if not lines or (len(lines) > 1 and not is_prose):
        return None
    if _BLOCK_HEADER.fullmatch(lines[0].text):
        return _mend_block(value, lines[1:]) if is_prose else None
    if re.match(r"[|>][-+]?\s", lines[0].text) or _has_inner_comment(lines):
        return None
    lines[-1] = _without_comment(lines[-1], lines[0].text[0], is_prose)
    texts = [line.text for line in lines]
    unquoted = _unquoted("\n".join(texts))
    if unquoted is None or ("---" in unquoted and texts[0][0] == '"' and "\\" in unquoted):
        return None
    if _read("\n ".join(texts)) != words(unquoted) or "---" in unquoted:
        texts = quoted(unquoted).split("\n")
    edits = [
        TextEdit(line.margin, line.end, _margin(value, line) + text)
        for line, text in zip(lines, texts, strict=True)
    ]
    return Mended(edits, unquoted)


def _margin(value: Span, line: ScalarLine) -> str:
    margin = value.document.text[line.margin : line.start]
    if set(margin) == {" "}:
        return margin
    return " " if line.margin == value.start else _INDENT


def _mend_block(value: Span, lines: list[ScalarLine]) -> Mended | None:
    """The first line of a block sets the indent, and every other line must reach it."""
    if not lines or any(line.text[0] == "#" and line.start == line.margin for line in lines):
        return None
    indent = _margin(value, lines[0])
    edits = [
        TextEdit(line.margin, line.start, indent)
        for line in lines
        if not value.document.text.startswith(indent, line.margin)
    ]
    return Mended(edits, " ".join(line.text for line in lines))


def _has_inner_comment(lines: list[ScalarLine]) -> bool:
    """Inside quotes, a comment would become part of the text."""
    return any(line.text[0] == "#" for line in lines[1:]) or any(
        line.text.startswith("# ") or _PROSE_COMMENT.search(line.text) for line in lines[:-1]
    )


def _without_comment(last: ScalarLine, opener: str, is_prose: bool) -> ScalarLine:
    comment = (_PROSE_COMMENT if is_prose else _COMMENT).search(last.text)
    if opener in "'\"":
        if last.text.endswith(opener):
            return last
        comment = re.search(rf"(?<={opener})[ \t]+#(?: |[^{opener}]*$)", last.text) or comment
    return last._replace(text=last.text[: comment.start()].rstrip(" \t")) if comment else last


def _read(source: str) -> list[str] | None:
    """The words that YAML reads from a value, if it is one scalar."""
    try:
        pairs = yamlio.parse(f"key: {source}").pairs()
    except yamlio.YamlError:
        return None
    return words(pairs[0][1].text) if len(pairs) == 1 else None


def _unquoted(source: str) -> str | None:
    """The text inside the quotes that wrap a value, or all of it if they are part of the text."""
    mark = source[0]
    if mark not in "'\"":
        return source
    inner = source[1:-1]
    if len(source) == 1 or not source.endswith(mark):
        is_closed = re.search(rf"\S{mark}(?!\w)", source)
        return source if is_closed else None
    if _is_two_phrases(inner, mark):
        return source
    if mark == "'":
        return inner.replace("''", "'")
    escapes = set(re.findall(r"\\(.?)", inner))
    if "\\" in escapes and not escapes <= {"\\", '"'}:
        return None  # some backslashes are doubled and some are not
    return re.sub(r'\\(["\\])', r"\1", inner)


def _is_two_phrases(inner: str, mark: str) -> bool:
    """In `"this" or "that"`, the first inner mark closes a phrase and the last one opens one."""
    closes = re.match(rf"[^{mark}]*+(?<![\s\\]){mark}[\s,:;.]", inner)
    return bool(closes and re.search(rf"\s{mark}[^\s{mark}][^{mark}]*+$", inner))
