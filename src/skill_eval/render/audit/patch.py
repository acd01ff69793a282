"""Planned fixes as a git patch."""

import difflib
import os
import re
from collections.abc import Callable, Iterator

from skill_eval.audit.fixes.model import FileState
from skill_eval.audit.fixes.plan import FileChange
from skill_eval.render.backends.terminal import Style, printable
from skill_eval.skill.decoding import decode

# What can act on a terminal, reorder a line or hide in it. Tabs, CRLF and BOMs cannot.
_UNSAFE = re.compile(
    "[\0-\x08\x0a-\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\U000e0000-\U000e007f]|\r(?!$)"
)
_COLORS = {"+": "green", "-": "red", "@": "cyan"}


def render_patch(
    change: FileChange, folder: str, mask: Callable[[str], str], style: Style, for_terminal: bool
) -> str:
    """`folder` leads to the skill from where the patch applies.

    A terminal is shown BOMs and CRs by name, since removing them is otherwise invisible.
    """
    before, after = change.before, change.after
    old, new = (mask(f"{folder}/{file.path}".removeprefix("./")) for file in (before, after))
    header, hunks = [*_header(old, new, before, after)], [*_hunks(_text(before), _text(after))]
    if hunks:
        header += [f"--- {_quoted('a/' + old)}", f"+++ {_quoted('b/' + new)}"]
    lead = ""
    if before.data != after.data and not _is_utf8(before.data):
        lead = "# "  # git would refuse the whole patch, but it skips comments
        header[1:1] = [f"{old} is not UTF-8, so only --fix can apply this:"]
        header[2:2] = [repair.text for repair in change.repairs]

    def shown(line: str, color: str | None) -> str:
        line = mask(line)
        line = printable(line) if for_terminal else _UNSAFE.sub(lambda c: printable(c[0]), line)
        return f"{lead}{style(line, color) if color else line}\n"

    lines = [shown(line, "bold") for line in header]
    return "".join([*lines, *(shown(line, _COLORS.get(line[0])) for line in hunks)])


def _header(old: str, new: str, before: FileState, after: FileState) -> Iterator[str]:
    yield f"diff --git {_quoted('a/' + old)} {_quoted('b/' + new)}"
    if _git_mode(before) != _git_mode(after):
        yield f"old mode {_git_mode(before)}"
        yield f"new mode {_git_mode(after)}"
    if before.path != after.path:
        yield f"rename from {_quoted(old)}"
        yield f"rename to {_quoted(new)}"


def _git_mode(file: FileState) -> str:
    return "100755" if file.mode & 0o100 else "100644"


def _quoted(path: str) -> str:
    """A path as git writes it: in C quotes, if it could otherwise be misread."""
    if path.isprintable() and not re.search(r'[ "\\]', path):
        return path
    letters = (
        letter
        if letter.isprintable() and letter not in '"\\'
        else "".join(f"\\{byte:03o}" for byte in os.fsencode(letter))
        for letter in path
    )
    return f'"{"".join(letters)}"'


def _is_utf8(data: bytes) -> bool:
    return b"\0" not in data and data.decode("utf-8", "ignore").encode() == data


def _text(file: FileState) -> str:
    if _is_utf8(file.data):
        return file.data.decode()
    document = decode(file.path, file.data)
    return document.text.replace("\n", document.newline)


def _hunks(old: str, new: str) -> Iterator[str]:
    # To git, only LF ends a line.
    old_lines, new_lines = (re.findall(r"[^\n]*\n|[^\n]+", text) for text in (old, new))
    for line in list(difflib.unified_diff(old_lines, new_lines))[2:]:
        yield line.removesuffix("\n")
        if not line.endswith("\n"):
            yield "\\ No newline at end of file"
