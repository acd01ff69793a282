"""Tell the user of each file whose encoding had to be guessed, so that they can check the guess."""

import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from skill_eval.facts.scan.secrets import mask_secrets
from skill_eval.skill.document import Document

_MOST_NAMED = 5  # of a folder's files in one encoding
_SHOWN, _LEAD = 100, 40  # characters of a line, and how many come before the first that matters


def tell_guess(document: Document, lines_above: int = 0) -> None:
    """`lines_above` is for a document that is a part of its file."""
    if not (place := document.doubtful):
        return
    number, column = document.position(place.start)
    line, start = mask_secrets(document.line_span(number).text), max(column - 1 - _LEAD, 0)
    shown = "…" * bool(start) + line[start : start + _SHOWN] + "…" * (len(line) > start + _SHOWN)
    _warn(
        f"{document.path} is not Unicode, and was read as {document.encoding}. If line "
        f"{lines_above + number} does not look right, save the file as UTF-8: {shown.strip()}"
    )


@contextmanager
def telling_guesses(folder: str) -> Iterator[Callable[[Document], None]]:
    """For what may be thousands of files: the first few are named, and the rest counted."""
    counts: Counter[str] = Counter()

    def tell(document: Document) -> None:
        counts[document.encoding] += bool(document.doubtful)
        if counts[document.encoding] <= _MOST_NAMED:
            tell_guess(document)

    yield tell
    for encoding, count in counts.items():
        if count > _MOST_NAMED:
            _warn(f"In all, {count:,} files in {folder} were read as {encoding}.")


def _warn(message: str) -> None:
    """A program gets a warning, which the command shows as a note."""
    harmless = re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", mask_secrets(message))
    warnings.warn(harmless, UnicodeWarning, stacklevel=1)
