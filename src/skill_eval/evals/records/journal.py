"""Write a run record as the run goes, with secrets masked."""

import json
import os
import secrets
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from operator import attrgetter
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.cases import Case
from skill_eval.evals.masking import Masks
from skill_eval.evals.records import record
from skill_eval.evals.records.record import Entry, Header, Run, StoredCase, from_json, to_json
from skill_eval.evals.trials import blob_name
from skill_eval.store.atomic import is_out_of_room, replacing_bytes
from skill_eval.store.files import timestamp, write_json
from skill_eval.store.lock import locked

T = TypeVar("T")
E = TypeVar("E", bound=Entry)

_TYPE_NAMES: dict[type, str] = {kind: name for name, kind in record.ENTRY_TYPES.items()}


class Journal:
    """`run` always holds what reading the record back would give."""

    def __init__(self, run: Run, masks: Masks, stream: BinaryIO | None = None) -> None:
        self.run = run
        self.masks = masks
        self.lenders: list[Run] = []  # earlier runs, whose answers may be graded into this one
        self._stream = stream

    def masked(self, value: T) -> T:
        return from_json(type(value), self.masks(to_json(value)))

    def add(self, entry: E) -> E:
        """Returns the entry as it is stored."""
        data = self.masks(to_json(entry))
        if self._stream:
            line = json.dumps({**data, "type": _TYPE_NAMES[type(entry)]})
            self._stream.write(line.encode() + b"\n")
            self._stream.flush()
        stored = from_json(type(entry), data)
        self.run.add(stored)
        return stored

    def add_case(self, case: Case) -> None:
        files = {path: self.keep(self.masks.file(data, path)) for path, data in case.files.items()}
        entry = self.masked(StoredCase(replace(case, files={}), files))
        if self.run.cases.get(case.id) != entry:
            self.add(entry)

    def keep(self, masked_data: bytes) -> str:
        """Store a file's content, and return the name of its blob."""
        name = blob_name(masked_data)
        path = self.run.folder and self.run.folder / record.FILES_FOLDER / name
        if path and not path.exists():
            path.parent.mkdir(exist_ok=True)
            with replacing_bytes(str(path)) as stream:
                stream.write(masked_data)
        return name

    def update(self, **changes: Any) -> None:
        """Change the header."""
        self.run.header = self.masked(replace(self.run.header, **changes))
        if self.run.folder:
            write_json(str(self.run.folder / record.HEADER_FILE), to_json(self.run.header))


@contextmanager
def open_journal(
    header: Header,
    runs_dir: Path | None,
    masks: Masks,
    *,
    resume: bool = False,
    resumed_id: str | None = None,
) -> Iterator[Journal]:
    """A new record, or with `resume` the newest of the same plan. With no folder, none is kept."""
    folder = resumable(header, runs_dir, resumed_id) if resume and runs_dir else None
    if resume and runs_dir and not folder:
        header = _borrowing(header, runs_dir)
    is_new = folder is None
    header = replace(header, id=_new_id(header.kind), timestamp=timestamp())
    if runs_dir is None:
        yield Journal(Run(header), masks)
        return
    folder = folder or make_folder(runs_dir, header.id)
    with (
        _short_of_room(folder, is_new),
        locked(str(folder), patience=1),
        open(folder / record.JOURNAL_FILE, "a+b") as stream,
    ):
        _drop_cut_line(stream)
        journal = Journal(Run(header, folder) if is_new else record.read_run(folder), masks, stream)
        journal.lenders = list(_lenders_of(journal.run.header, runs_dir))
        done = len(journal.run.trials)
        under_way = {"state": "unfinished", "stop_reason": None, "has_failed": False}
        journal.update(**under_way, models=header.models, planned=done, left_out=())
        yield journal
        os.fsync(stream.fileno())


@contextmanager
def _short_of_room(folder: Path, is_new: bool) -> Iterator[None]:
    """Say what a full disk has left. A record that never got its header is removed."""
    try:
        yield
    except OSError as error:
        if not is_out_of_room(error):
            raise
        raise SkillEvalError(
            f"The run stopped, as a file cannot be written: {error.strerror}. "
            f"Finished trials are in {folder}. Make room, and add --resume."
        ) from None
    finally:
        if is_new and not (folder / record.HEADER_FILE).exists():
            shutil.rmtree(folder, ignore_errors=True)


def resumable(header: Header, runs_dir: Path, run_id: str | None = None) -> Path | None:
    """The record that --resume continues."""
    alike = (folder for folder, _ in _alike(header, runs_dir, attrgetter("signature")))
    return next((folder for folder in alike if run_id in (None, folder.name)), None)


def _borrowing(header: Header, runs_dir: Path) -> Header:
    """For a run that has none to continue, and takes what answers it can from the newest."""
    lender = next((folder.name for folder, _ in _able_to_lend(header, runs_dir)), None)
    note = (
        f"The tests or settings differ from those of run {lender}. Its answers are used "
        "where they still apply, and are not counted in this run's cost."
        if lender
        else "No earlier run has this skill and these settings, so this one is new."
    )
    return replace(header, borrows_from=lender, notes=(*header.notes, note))


def _lenders_of(header: Header, runs_dir: Path) -> Iterator[Run]:
    """A lender may have stopped before it took all of its own lender's answers."""
    wanted = header.borrows_from
    for folder, earlier in _able_to_lend(header, runs_dir) if wanted else ():
        if folder.name == wanted:
            with suppress(SkillEvalError):  # its answers can be had again
                yield record.read_run(folder)
            if not earlier.borrows_from or earlier.state == "finished":
                return
            wanted = earlier.borrows_from


def _able_to_lend(header: Header, runs_dir: Path) -> Iterator[tuple[Path, Header]]:
    return _alike(header, runs_dir, attrgetter("conditions"))


def _alike(
    header: Header, runs_dir: Path, mark: Callable[[Header], str]
) -> Iterator[tuple[Path, Header]]:
    """The records of the same kind and mark, newest first."""
    for folder, earlier in record.readable_headers(runs_dir) if mark(header) else ():
        is_same = (earlier.kind, mark(earlier)) == (header.kind, mark(header))
        is_alike = is_same and not _has_a_changed_alias(earlier, header)
        if is_alike and not (folder / record.JOURNAL_FILE).is_symlink():
            yield folder, earlier


def _has_a_changed_alias(earlier: Header, header: Header) -> bool:
    """A trial's id holds its model's name and id, but not the provider or the effort."""
    return any(
        (old.name, old.id) == (new.name, new.id)
        and (old.provider, old.effort) != (new.provider, new.effort)
        for old in earlier.models
        for new in header.models
    )


def _new_id(kind: str) -> str:
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"[:-3] + f"-{kind}-{secrets.token_hex(3)}"


def make_folder(runs_dir: Path, name: str) -> Path:
    folder = runs_dir.absolute() / name
    try:
        is_first = not runs_dir.exists()
        folder.mkdir(parents=True)
        if is_first:  # transcripts are seldom meant to be committed
            (runs_dir / ".gitignore").write_text("*\n", encoding="utf-8")
    except OSError as error:
        raise SkillEvalError(
            f"Cannot record the run in {runs_dir}: {error.strerror}. "
            "Give --runs-dir or --no-log-runs."
        ) from None
    return folder


def _drop_cut_line(stream: BinaryIO) -> None:
    stream.seek(0)
    stream.truncate(sum(len(line) for line in stream if line.endswith(b"\n")))
