"""Where results and notes go: the standard streams, and the files that flags like `-o` name."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import wraps
from typing import TYPE_CHECKING, Any, NoReturn, TextIO, TypeVar

import click

from skill_eval.base.errors import SkillEvalError
from skill_eval.cli.streams import discard, enable_color, mask_writes, terminal_columns
from skill_eval.facts.scan.masking import mask_message
from skill_eval.render.backends.terminal import Style, printable
from skill_eval.store.atomic import is_stream, replacing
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


def rendered(document: object, blocks: Iterable["Block"], format_name: str) -> str:
    """The document for `--format json`, and the blocks for any other."""
    return json_text(document) if format_name == "json" else drawn(blocks, format_name)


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
def open_output(path: str | None, format_name: str = "") -> Iterator[TextIO]:
    """For a path that `guarded` has checked. `format_name` is given if --format chose the form."""
    if path is None or path == "-":
        yield sys.stdout
        return
    with replacing(path) as stream:
        yield mask_writes(stream)
    if format_name == "text" and path.lower().endswith(_NOT_TEXT):
        print_note(f"note: {path} holds plain text. --format chooses another form.")


def write_output(path: str, text: str) -> None:
    with open_output(path) as stream:
        stream.write(text)


def show(
    document: object, as_text: Callable[[Style], str], format_name: str, output: str | None = None
) -> None:
    """Write the document for `--format json`, and the text for any other."""
    with open_output(output, format_name) as stream:
        stream.write(json_text(document) if format_name == "json" else as_text(style_for(stream)))


def finish(text: str, errors: Sequence[object], exit_code: int = 0) -> NoReturn:
    """After an error, the exit code is at least 2."""
    sys.stdout.write(text)
    sys.stdout.flush()  # so that errors come last when both streams go to one log
    for error in errors:
        print_error(str(error))
    click.get_current_context().exit(max(exit_code, 2) if errors else exit_code)


def with_progress(items: Iterable[T], total: int, label: str) -> Iterable[T]:
    """Show a bar on a terminal while items arrive. It is gone before any output is."""
    if total < 2 or not sys.stderr.isatty():
        return items
    from rich.console import Console
    from rich.progress import track

    tracked = track(items, label, total, console=Console(stderr=True), transient=True)
    return list(tracked) if sys.stdout.isatty() else tracked


def guarded(command: Callable[..., Any]) -> Callable[..., Any]:
    """Check a command's output files before it starts."""

    @wraps(command)
    def checked(*args: Any, **given: Any) -> Any:
        for name in ("output", "csv_file"):
            check_destination(given.get(name), click.get_current_context().params)
        return command(*args, **given)

    return checked


def check_destination(path: str | None, given: Mapping[str, Any]) -> None:
    """As in a shell, the file that the user names is replaced, but never an input or a SKILL.md."""
    if path is None or path == "-":
        return
    from skill_eval.evals.inputs import Inputs
    from skill_eval.skill.folder import pick_manifest
    from skill_eval.store.guard import check_replaceable

    if not os.path.basename(path):
        raise SkillEvalError(f"`{path}` cannot be written: it does not end in a file's name.")
    if is_stream(path) and not os.path.isdir(path):
        return
    if pick_manifest([os.path.basename(each) for each in (path, os.path.realpath(path))]):
        raise SkillEvalError(
            f"{path} is a skill's SKILL.md, which is never replaced by output. Name another file."
        )
    check_replaceable(path, overwrite=True, is_input=Inputs(given).holds)
    if os.path.exists(path) and not os.access(path, os.W_OK):
        raise SkillEvalError(f"{path}: cannot be written: it is read-only.")


def text_marker(path: str | None, format_name: str = "text") -> str:
    """The first line of plain text that is saved in a skill, by which it is known as ours."""
    if path is None or path == "-" or format_name != "text":
        return ""
    from skill_eval.skill.discovery import enclosing_skill
    from skill_eval.store.markers import MARKER

    is_in_skill = not is_stream(path) and enclosing_skill(os.path.realpath(path))
    return f"{MARKER}\n" if is_in_skill else ""


@contextmanager
def saving_by_default() -> Iterator[None]:
    """A file that nobody asked for cannot fail the gate, as in a read-only checkout."""
    try:
        yield
    except SkillEvalError as error:
        print_note(f"The result is not saved. {str(error).rstrip('.')}. Use --output FILE.")
