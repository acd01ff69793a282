"""Where results and progress go."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NoReturn, TextIO, TypeVar

import click

from skill_eval.base.errors import SkillEvalError
from skill_eval.cli.streams import discard, enable_color, mask_writes, terminal_columns
from skill_eval.facts.scan.masking import mask_message
from skill_eval.render.backends.terminal import Style, printable
from skill_eval.store.atomic import replacing
from skill_eval.store.files import json_text

if TYPE_CHECKING:
    from skill_eval.render.blocks import Block

T = TypeVar("T")

_NOT_TEXT = (".html", ".json", ".jsonl", ".sarif", ".xml")


def style_for(stream: TextIO) -> Style:
    columns = terminal_columns(stream)
    is_forced = bool(os.environ.get("FORCE_COLOR")) and stream in (sys.stdout, sys.stderr)
    wants_color = (columns is not None and enable_color(stream)) or is_forced
    return Style(wants_color and not os.environ.get("NO_COLOR"), min(max(columns or 100, 60), 140))


def drawn(blocks: Iterable["Block"], format_name: str = "text", style: Style | None = None) -> str:
    """A report in a format for people. Without a `style`, text is for standard output."""
    from skill_eval.render.backends import html, markdown, text

    if format_name == "text":
        return text.draw(blocks, style or style_for(sys.stdout), fit=sys.stdout.isatty())
    return {"markdown": markdown.draw, "html": html.draw}[format_name](blocks)


def print_error(message: str) -> None:
    lines = "\n".join(map(printable, mask_message(message).split("\n")))
    _tell(f"{style_for(sys.stderr)('error:', 'red')} {lines}")


def print_note(message: str) -> None:
    _tell(printable(message))


def _tell(line: str) -> None:
    """A log that is full or closed must not cost the result, or change the exit code."""
    try:
        sys.stderr.write(line + "\n")
    except OSError:
        discard(sys.stderr)


@contextmanager
def open_output(path: str | None) -> Iterator[TextIO]:
    if path is None or path == "-":
        yield sys.stdout
    elif not os.path.basename(path):
        raise SkillEvalError(f"`{path}` cannot be written: it does not end in a file's name.")
    else:
        with replacing(path) as stream:
            yield mask_writes(stream)


def note_if_misnamed(path: str | None, format_name: str) -> None:
    if path and format_name == "text" and path.lower().endswith(_NOT_TEXT):
        print_note(f"note: {path} holds plain text. --format chooses another form.")


def write_output(path: str, text: str) -> None:
    with open_output(path) as stream:
        stream.write(text)


def show(
    document: object, as_text: Callable[[Style], str], format_name: str, output: str | None = None
) -> None:
    """Write the document for `--format json`, and the text for any other."""
    with open_output(output) as stream:
        stream.write(json_text(document) if format_name == "json" else as_text(style_for(stream)))
    note_if_misnamed(output, format_name)


def finish(text: str, errors: Iterable[object], exit_code: int) -> NoReturn:
    sys.stdout.write(text)
    sys.stdout.flush()  # so that errors come last when both streams go to one log
    for error in errors:
        print_error(str(error))
    click.get_current_context().exit(exit_code)


def with_progress(items: Iterable[T], total: int, label: str) -> Iterable[T]:
    """Show a bar on a terminal while items arrive. It is gone before any output is."""
    if total < 2 or not sys.stderr.isatty():
        return items
    from rich.console import Console
    from rich.progress import track

    tracked = track(items, label, total, console=Console(stderr=True), transient=True)
    return list(tracked) if sys.stdout.isatty() else tracked
