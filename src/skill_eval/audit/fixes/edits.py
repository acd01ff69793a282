"""Apply edits of a document's text to its file, leaving every other byte as it was."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from typing import NamedTuple

from skill_eval.audit.fixes.model import FileState, Fixable


class TextEdit(NamedTuple):
    """Offsets are in `Document.text`, which has no BOM and only `\\n` line ends."""

    start: int
    end: int
    text: str


def edited(problem: Fixable, edits: Iterable[TextEdit]) -> FileState | None:
    """The file after the edits, or None if its bytes would not survive being decoded."""
    file, encoding = problem.file, problem.document.encoding
    try:
        saved = file.data.decode(encoding)
        if saved.encode(encoding) != file.data or "\0" in saved:
            return None
    except (UnicodeError, LookupError):
        return None
    marks = len(saved) - len(saved.lstrip("\ufeff"))
    crlfs = [found.start() - marks - n for n, found in enumerate(re.finditer("\r\n", saved))]

    def in_saved(offset: int) -> int:
        return marks + offset + bisect_left(crlfs, offset)

    parts, done = [], 0
    for start, end, text in sorted(edits):
        parts += [saved[done : in_saved(start)], text]
        done = in_saved(end)
    try:
        return file._replace(data="".join([*parts, saved[done:]]).encode(encoding))
    except UnicodeError:
        return None
