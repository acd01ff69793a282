"""The `api` agent's file tools. They write only in the workspace, and follow no link out."""

import os
import re
import time
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import regex

from skill_eval.agents.bounded_regex import compiled
from skill_eval.agents.documents import kinds
from skill_eval.agents.documents.content import MOST_BYTES, Content, read_content
from skill_eval.agents.protocol import MOST_IMAGES, Image
from skill_eval.base.globs import matches_glob, without_braces
from skill_eval.skill.decoding import binary_kind, decode

_MAX_FILE_BYTES = 5 * 1024 * 1024
_MAX_OUTPUT = 30_000  # characters
_MAX_FILES = 20_000
_MAX_GLOBS = 64
_SEARCH_SECONDS = 5
_PARSING_SECONDS = 30  # for all the documents of one search


class ToolError(Exception):
    """A call that failed, in words for the model."""


def files_under(folder: Path) -> Iterator[Path]:
    """Regular files in a fixed order, without links."""
    for parent, folders, names in os.walk(folder):
        folders.sort()
        paths = (Path(parent, name) for name in sorted(names))
        yield from (path for path in paths if path.is_file() and not path.is_symlink())


def read_text(path: Path) -> str | None:
    """None for a file that is binary or too large."""
    if path.stat().st_size > _MAX_FILE_BYTES:
        return None
    data = path.read_bytes()
    return None if binary_kind(data) else decode(path.name, data).text


def _content(path: Path) -> Content:
    is_document = kinds.named_kind(path.name) is not None
    if path.stat().st_size > (MOST_BYTES if is_document else _MAX_FILE_BYTES):
        return Content(gap="it is too large" * is_document)
    return read_content(path.name, path.read_bytes())


class Files:
    def __init__(self, workspace: Path, readable: Sequence[Path]) -> None:
        self._workspace = Path(os.path.realpath(workspace))
        self._readable = [self._workspace, *(Path(os.path.realpath(each)) for each in readable)]
        self.images: list[Image] = []  # that `read` has opened

    def resolve(self, given: str, to_write: bool = False) -> Path:
        path = Path(os.path.realpath(self._workspace / given))
        # `realpath` gives up at a loop of links, and leaves those after it unresolved.
        is_resolved = not any(map(os.path.islink, (path, *path.parents)))
        roots = [self._workspace] if to_write else self._readable
        if not is_resolved or not any(map(path.is_relative_to, roots)):
            raise ToolError(f"{given} is outside the working folder. Use a relative path.")
        if path.exists() and not path.is_file() and not path.is_dir():
            raise ToolError(f"{given} is not a regular file.")  # a pipe would block for ever
        return path

    def read(self, file_path: str, offset: int = 1, limit: int = 2000) -> str:
        content = _content(self.resolve(file_path))
        if not content.outline and content.notices:
            raise ToolError(
                " ".join([f"{file_path} is not text that can be read.", *content.notices])
            )
        if content.text is None and not content.images:
            raise ToolError(f"{file_path} is not text, or is over 5 MB.")
        images = content.images if offset <= 1 else ()
        self.images += (shown := images[: MOST_IMAGES - len(self.images)])
        limited = [f"(Only {MOST_IMAGES} images can be shown in a task.)"] * (shown != images)
        lines = self._excerpt(content.outline, offset, limit)
        return "\n".join([*content.notices, *limited, lines])

    @staticmethod
    def _excerpt(text: str, offset: int, limit: int) -> str:
        lines, first = text.splitlines(keepends=True), max(offset, 1) - 1
        shown = "".join(lines[first : first + max(limit, 1)])
        last = first + len(shown[:_MAX_OUTPUT].splitlines())
        if last < len(lines) or len(shown) > _MAX_OUTPUT:
            note = f"[Cut at line {last} of {len(lines)}. Read on with `offset`.]"
            return f"{shown[:_MAX_OUTPUT]}\n{note}"
        return shown or f"[Nothing there: the file has {len(lines)} lines.]"

    def write(self, file_path: str, content: str) -> str:
        path = self.resolve(file_path, to_write=True)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode(errors="replace"))
        return f"Wrote {file_path}."

    def edit(
        self, file_path: str, old_string: str, new_string: str, replace_all: bool = False
    ) -> str:
        path = self.resolve(file_path, to_write=True)
        if path.stat().st_size > _MAX_FILE_BYTES:
            raise ToolError(f"{file_path} is over 5 MB.")
        data, old, new = path.read_bytes(), old_string.encode(), new_string.encode()
        if b"\r\n" in data:  # `read` showed these as plain newlines
            old, new = (re.sub(rb"\r?\n", b"\r\n", each) for each in (old, new))
        found = data.count(old) if old else 0
        if not found:
            raise ToolError(f"`old_string` is not in {file_path}.")
        if found > 1 and not replace_all:
            raise ToolError(
                f"`old_string` is there {found} times. Extend it, or set `replace_all`."
            )
        if len(data) + found * (len(new) - len(old)) > _MAX_FILE_BYTES:
            raise ToolError(f"{file_path} would grow to over 5 MB.")
        path.write_bytes(data.replace(old, new))
        return f"Edited {file_path}."

    def glob(self, pattern: str, path: str = ".") -> str:
        # The pattern's leading folders are a path, which may be absolute.
        folder = os.path.dirname(re.split(r"[*?[{]", pattern)[0])
        found = self._matching(os.path.join(path, folder), pattern[len(folder) :].lstrip("/"))
        return _bounded(map(self._name, found))

    def grep(self, pattern: str, path: str = ".", glob: str = "*") -> str:
        try:
            wanted = compiled(pattern)
        except ValueError as error:
            raise ToolError(f"The pattern is not valid: {error}.") from None
        try:
            return _bounded(self._lines_with(wanted, path, glob))
        except TimeoutError:
            raise ToolError("The search took too long. Use a simpler pattern.") from None

    def _lines_with(self, wanted: "regex.Pattern[str]", path: str, glob: str) -> Iterator[str]:
        deadline, target = time.monotonic() + _SEARCH_SECONDS, self.resolve(path)
        parsing = 0.0
        for file in [target] if target.is_file() else self._matching(path, f"**/{glob}"):
            if kinds.named_kind(file.name) not in kinds.READABLE:
                text = read_text(file) or ""
            elif parsing > _PARSING_SECONDS:
                yield f"[{self._name(file)} was not searched. Narrow the search.]"
                continue
            else:
                started, content = time.monotonic(), _content(file)
                text, parsing = content.outline, parsing + time.monotonic() - started
                if problem := content.gap or content.fault:
                    yield f"[{self._name(file)} was not searched in full: {problem}.]"
            for number, line in enumerate(text.splitlines(), 1):
                if (left := deadline + parsing - time.monotonic()) <= 0:
                    raise TimeoutError
                if wanted.search(line, timeout=left, concurrent=True):
                    yield f"{self._name(file)}:{number}:{line[:500]}"

    def _matching(self, folder: str, glob: str) -> Iterator[Path]:
        root = self.resolve(folder)
        globs = alternatives(glob)
        for file in islice(files_under(root), _MAX_FILES):
            path = file.relative_to(root).as_posix()
            if any(matches_glob(each, path) for each in globs):
                yield file

    def _name(self, path: Path) -> str:
        is_inside = path.is_relative_to(self._workspace)
        return (path.relative_to(self._workspace) if is_inside else path).as_posix()


def alternatives(glob: str) -> list[str]:
    return list(islice(without_braces(glob), _MAX_GLOBS))


def _bounded(lines: Iterator[str]) -> str:
    text = ""
    for line in lines:
        if len(text) + len(line) > _MAX_OUTPUT:
            return f"{text}[There is more. Narrow the search.]"
        text += f"{line}\n"
    return text.rstrip("\n") or "Nothing matches."
