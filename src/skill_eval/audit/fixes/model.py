"""A file's state, edits of it, and what a fixer is given and gives back."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from skill_eval.audit.rule import Hit, Inspection
from skill_eval.skill.document import Document, Span


class FileState(NamedTuple):
    path: str  # relative to the skill, with forward slashes
    data: bytes
    mode: int  # the permission bits


class Fixable(NamedTuple):
    """The hits on one subject in one file, and that file as it stands."""

    inspection: Inspection
    hits: list[Hit]
    file: FileState
    document: Document

    @property
    def spans(self) -> list[Span]:
        return [hit.place for hit in self.hits if isinstance(hit.place, Span)]


class Repair(NamedTuple):
    summary: str  # completes "Fixed SKILL.md: ..."
    file: FileState
    wakes: Literal["frontmatter", "skill"] | None = None  # what clients ignored, and will now load
    enables: str | None = None  # a file that could not be run or reached, and now can


Fixer = Callable[[Fixable], Repair | None]  # None when there is not one right answer


class TextEdit(NamedTuple):
    """Offsets are in `Document.text`, which has no BOM and only `\\n` line ends."""

    start: int
    end: int
    text: str


def edited(problem: Fixable, edits: Iterable[TextEdit]) -> FileState | None:
    """The file with every other byte as it was, or None if those would not survive decoding."""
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
