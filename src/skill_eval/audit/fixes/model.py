"""A file's state, and what a fixer is given and gives back."""

from collections.abc import Callable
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
