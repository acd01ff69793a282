"""One optimisation, as the workbench follows it: its events so far, and then its outcome."""

import asyncio
import logging
import stat
import time
import zipfile
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any, Literal

from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.records.record import read_run
from skill_eval.evals.runner.trial_runner import Progress
from skill_eval.improve.optimize import Event, OptimizePlan, OptimizeResult, optimize
from skill_eval.improve.result import Measured, recorded_result
from skill_eval.improve.search.rounds import OriginalScores, Round
from skill_eval.improve.teacher import STOPPED
from skill_eval.render.optimize_files import output_files
from skill_eval.render.runs import improve
from skill_eval.server.workbench.wording import INTERNAL_ERROR, reworded
from skill_eval.store.atomic import replacing_bytes

State = Literal["running", "complete", "stopped", "error"]
Notice = dict[str, Any]

ARCHIVE_FILE = "improved.zip"  # in the run's record, whatever its result

_INTERRUPTED = "The server was shut down during the run."
_SECONDS_BETWEEN_HEARTBEATS = 15


class LiveRun:
    """Its result comes from the run's record, as under Runs, and so holds no key."""

    def __init__(self, model: str, max_rounds: int, first_id: int = 1) -> None:
        self.model, self.max_rounds = model, max_rounds
        self.state: State = "running"
        self.progress: Progress | None = None
        self.result: Measured | None = None  # so far
        self.error: str | None = None
        self.next_id = first_id
        self._notices: dict[int, Notice] = {}
        self._changed = asyncio.Event()
        self._announce("started", "The run has started.", {"max_rounds": max_rounds})

    @classmethod
    def recorded_in(cls, folder: Path, max_rounds: int) -> "LiveRun":
        """One that has ended, or that an earlier server did not see to its end."""
        result = recorded_result(read_run(folder))
        run = cls(result.run.header.models[0].name, max_rounds)
        run.result, is_cut = result, result.run.header.state == "unfinished"
        run._end(_INTERRUPTED if is_cut else result.problem, None)
        return run

    async def play(
        self, plan: OptimizePlan, stop: asyncio.Event, on_step: Callable[[OptimizeResult], None]
    ) -> None:
        def step(so_far: OptimizeResult) -> None:
            self.result = recorded_result(so_far.run)
            on_step(so_far)
            if so_far.rounds and so_far.rounds[-1].kept:  # so that a kill loses no edit
                _write_archive(so_far)

        try:
            result = await optimize(
                plan,
                on_event=self._on_event,
                on_progress=self._on_progress,
                on_step=step,
                stop=stop,
            )
            if result.original_scores or stop.is_set():
                await asyncio.to_thread(_write_archive, result)
            self.result, cause = recorded_result(result.run), result.problem
        except Exception as error:  # no request is waiting to be told
            cause = str(error)
            if not isinstance(error, SkillEvalError | OSError):
                logging.getLogger("skill_eval").error("a run failed", exc_info=True)
                cause = INTERNAL_ERROR
        self._end(cause, plan.setup.options.api_key)

    def _end(self, cause: str | None, key: str | None) -> None:
        self.error = reworded(cause, key) if cause and cause != STOPPED else None
        self.state = "error" if self.error else "stopped" if cause else "complete"
        words = self.error or (improve.headline(self.result) if self.result else "")
        self._announce(self.state, words, self.to_dict())

    @property
    def can_resume(self) -> bool:
        return self.state != "running" and self.result is not None and not self.result.is_finished

    def _on_event(self, event: Event) -> None:
        if isinstance(event, OriginalScores | Round):
            kind = "round" if isinstance(event, Round) else "baseline"
            self._announce(kind, reworded(improve.event_line(event)), event.to_dict())

    def _on_progress(self, progress: Progress) -> None:
        self.progress = progress
        self._wake()

    def _announce(self, kind: str, message: str, data: dict[str, Any]) -> None:
        self._notices[self.next_id] = {"type": kind, "message": message, "data": data}
        self.next_id += 1
        self._wake()

    def _wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def follow(self, seen: int) -> AsyncIterator[tuple[int | None, Notice | None]]:
        """Each notice after the id `seen`, to the end of the run.

        Progress has no id, as only the latest matters. None says that the run is still going.
        """
        shown = None
        while True:
            changed = self._changed
            if unseen := [number for number in self._notices if number > seen]:
                seen = unseen[0]
                yield seen, self._notices[seen]
            elif self.state != "running":
                return
            elif self.progress and self.progress is not shown:
                shown = self.progress
                yield None, {"type": "progress", "data": asdict(shown)}
            else:
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), _SECONDS_BETWEEN_HEARTBEATS)
                if not changed.is_set():
                    yield None, None

    def to_dict(self) -> dict[str, Any]:
        result = self.result
        return {
            "status": self.state,
            "progress": self.progress and asdict(self.progress),
            "baseline": result and result.original_scores and result.original_scores.to_dict(),
            "rounds": [each.to_dict() for each in result.rounds] if result else [],
            "result": result.to_dict() if result and self.state != "running" else None,
            "error": self.error,
        }


def archive_of(result: Measured) -> Path | None:
    path = result.run.folder and result.run.folder / ARCHIVE_FILE
    return path if path and path.is_file() and not path.is_symlink() else None


def _write_archive(result: OptimizeResult) -> None:
    """Unless a resumed run has yet to catch up with its record."""
    if not result.run.folder or result.kept != recorded_result(result.run).kept:
        return
    path = str(result.run.folder / ARCHIVE_FILE)
    with replacing_bytes(path, 0o600) as stream, zipfile.ZipFile(stream, "w") as archive:
        for name, file in output_files(result).items():
            info = zipfile.ZipInfo(name, time.localtime()[:6])
            info.external_attr = (stat.S_IFREG | (0o755 if file.executable else 0o644)) << 16
            archive.writestr(info, file.data, zipfile.ZIP_DEFLATED)
