"""The files that are kept, as under `evals/`: never reached through a link, never half written."""

import json
import os
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from datetime import UTC, datetime
from pathlib import Path

import click

from skill_eval.base.errors import SkillEvalError
from skill_eval.store.atomic import replacing, replacing_bytes


def timestamp() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def dated_label() -> str:
    return datetime.now(UTC).strftime("v%Y%m%d-%H%M%S")


def stored_path(root: str, *names: str) -> str:
    """The path of a file or folder under `evals/`, which need not exist."""
    path, expected = root, os.path.realpath(root)
    for name in ("evals", *names):
        if os.path.lexists(path) and not os.path.isdir(path):
            raise SkillEvalError(f"{path} is not a folder, so history cannot be kept in it.")
        path, expected = os.path.join(path, name), os.path.join(expected, name)
        # Even a link that stays inside the skill could make a write destroy another file.
        if os.path.islink(path) or _is_junction(path, expected):
            raise SkillEvalError(
                f"{path} is a link, and history is never read or written through one. "
                "Replace it with a real file or folder."
            )
    return path


def _is_junction(path: str, expected: str) -> bool:
    return os.path.normcase(os.path.realpath(path)) != os.path.normcase(expected)


def is_stored(path: str) -> bool:
    """Whether a file has been saved at a path. Reading a pipe in its place would hang."""
    if os.path.exists(path) and not os.path.isfile(path):
        raise SkillEvalError(f"{path} is not a regular file, so history cannot be kept in it.")
    return os.path.exists(path)


def evals_folder(root: str) -> str:
    """Where a skill's tests can be written, which need not exist."""
    folder = os.path.join(root, "evals")
    if os.path.islink(folder) or os.path.isfile(folder):
        raise SkillEvalError(f"{folder}: this is a link or a file. Make it an ordinary folder.")
    return folder


def refuse_newer(path: object, version: object, known: int) -> None:
    if isinstance(version, int) and version > known:
        raise SkillEvalError(
            f"{path} is in format {version}, and this skill-eval reads up to format {known}. "
            "Upgrade skill-eval."
        )


def json_text(value: object, *, readable: bool = False) -> str:
    """As ASCII, which any stream can take, unless a person is to read it."""
    return json.dumps(value, indent=2, ensure_ascii=not readable) + "\n"


def write_json(path: str, content: object) -> None:
    """Replace a file. The caller holds the skill's lock, and has read what is being replaced."""
    with replacing(path) as stream:
        stream.write(json_text(content))


def write_together(contents: Mapping[str, object]) -> None:
    """Replace several files, in this order, or none of them. All are written before any moves."""
    earlier = {path: _bytes_at(path) for path in contents}
    try:
        with ExitStack() as stack:
            for path in reversed(list(contents)):
                stream = stack.enter_context(replacing(path))
                stream.write(json_text(contents[path]))
                stream.flush()
    except BaseException:
        for path, data in earlier.items():
            with suppress(OSError):
                _put_back(path, data)
        raise


def _bytes_at(path: str) -> bytes | None:
    return Path(path).read_bytes() if os.path.isfile(path) else None


def _put_back(path: str, data: bytes | None) -> None:
    if data is None:
        Path(path).unlink(missing_ok=True)
    elif data != _bytes_at(path):
        with replacing_bytes(path) as stream:
            stream.write(data)


def config_folder() -> Path:
    """Where the user's own files are kept."""
    folder = Path(click.get_app_dir("skill-eval"))
    # A relative path would let the checkout that the user stands in bring its own files.
    return folder if folder.is_absolute() else Path.home() / ".config" / "skill-eval"
