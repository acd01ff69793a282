"""Summaries kept beside the records, so that a large history is read in full only once."""

import json
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar

from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.records.record import HEADER_FILE, JOURNAL_FILE, from_json, to_json
from skill_eval.store.atomic import replacing_bytes

T = TypeVar("T")

CACHE_FILE = ".summaries.json"

_WORTH_SAVING_BYTES = 2_000_000


class Cache:
    """It only saves time, so one that is stale, damaged or read-only is passed over."""

    def __init__(self, runs_dir: Path) -> None:
        self._path = runs_dir / CACHE_FILE
        self._release = version("skill-eval")
        self._entries: dict[str, Any] = {}
        self._bytes_read = 0
        with suppress(OSError, ValueError, TypeError, RecursionError):
            if self._path.is_file():
                self._entries = dict(json.loads(self._path.read_bytes()))

    def get(self, folder: Path, kind: type[T], make: Callable[[], T]) -> T:
        try:
            header, journal = ((folder / name).stat() for name in (HEADER_FILE, JOURNAL_FILE))
        except OSError:
            return make()
        stamp = f"{self._release} {header.st_mtime_ns} {journal.st_mtime_ns} {journal.st_size}"
        with suppress(LookupError, ValueError, TypeError):
            return from_json(kind, self._entries[folder.name][stamp])
        value = make()
        self._entries[folder.name] = {stamp: to_json(value)}
        self._bytes_read += journal.st_size
        return value

    def save(self) -> None:
        if self._bytes_read >= _WORTH_SAVING_BYTES:
            with suppress(OSError, SkillEvalError), replacing_bytes(str(self._path)) as stream:
                names = {each.name for each in self._path.parent.iterdir()}
                kept = {name: entry for name, entry in self._entries.items() if name in names}
                stream.write(json.dumps(kept).encode())
