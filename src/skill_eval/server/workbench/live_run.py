"""One optimisation, as the workbench follows it: its events so far, and then its outcome."""

import asyncio
import logging
import stat
import time
import zipfile
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal

from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.runner.trial_runner import Progress
from skill_eval.improve.optimize import Event, OptimizePlan, OptimizeResult, optimize
from skill_eval.improve.search.rounds import OriginalScores, Round
from skill_eval.render.blocks import LineChart
from skill_eval.render.optimize_files import output_files
from skill_eval.render.runs import improve
from skill_eval.server.workbench.wording import INTERNAL_ERROR, reworded
from skill_eval.store.atomic import replacing_bytes

State = Literal["running", "complete", "stopped", "error"]
Notice = dict[str, Any]

ARCHIVE_FILE = "improved.zip"  # in the run's record, which outlasts the upload

_SECONDS_BETWEEN_HEARTBEATS = 15


@dataclass(frozen=True)
class KeptResult:
    """What is kept of a result. The result itself holds the run's key, and is let go."""

    document: dict[str, Any]
    headline: str
    remarks: list[str]
    chart: LineChart
    run_id: str
    archive: Path | None  # None if the run failed before the original was measured


class LiveRun:
    def __init__(self, model: str, max_rounds: int, first_id: int) -> None:
        self.model, self.max_rounds = model, max_rounds
        self.state: State = "running"
        self.progress: Progress | None = None
        self.original_scores: OriginalScores | None = None
        self.rounds: list[Round] = []
        self.outcome: KeptResult | None = None
        self.error: str | None = None
        self.stop = asyncio.Event()
        self.next_id = first_id
        self._notices: dict[int, Notice] = {}
        self._changed = asyncio.Event()
        self._announce("started", "The run has started.", {"max_rounds": max_rounds})

    async def play(self, plan: OptimizePlan) -> None:
        key = plan.setup.options.api_key
        try:
            result = await optimize(
                plan, on_event=self._on_event, on_progress=self._on_progress, stop=self.stop
            )
            has_failed = not (result.is_finished or self.stop.is_set())
            self.outcome = await asyncio.to_thread(_keep, result, has_failed)
            self.state = "complete" if result.is_finished else "error" if has_failed else "stopped"
            self.error = reworded(result.problem or "", key) if has_failed else None
        except Exception as error:  # no request is waiting to be told
            cause = str(error)
            if not isinstance(error, SkillEvalError | OSError):
                logging.getLogger("skill_eval").error("a run failed", exc_info=True)
                cause = INTERNAL_ERROR
            self.state, self.error = "error", reworded(cause, key)
        words = self.error or (self.outcome.headline if self.outcome else "")
        self._announce(self.state, words, self.to_dict())

    def _on_event(self, event: Event) -> None:
        if isinstance(event, OriginalScores):
            self.original_scores = event
            self._announce("baseline", improve.event_line(event), event.to_dict())
        elif isinstance(event, Round):
            self.rounds.append(event)
            self._announce("round", improve.event_line(event), event.to_dict())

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
        return {
            "status": self.state,
            "progress": self.progress and asdict(self.progress),
            "baseline": self.original_scores and self.original_scores.to_dict(),
            "rounds": [each.to_dict() for each in self.rounds],
            "result": self.outcome and self.outcome.document,
            "error": self.error,
        }


def _keep(result: OptimizeResult, has_failed: bool) -> KeptResult:
    archive = None
    if result.run.folder and (result.original_scores or not has_failed):
        _write_archive(result, archive := result.run.folder / ARCHIVE_FILE)
    ending = [improve.ending_text(result)] if result.original_scores else []
    # The caveats come first, as they speak of the headline.
    remarks = [*improve.caveats(result), *ending, *result.notes]
    return KeptResult(
        result.to_dict(),
        improve.headline(result),
        list(filter(None, map(reworded, remarks))),
        improve.score_chart(result),
        result.run.header.id,
        archive,
    )


def _write_archive(result: OptimizeResult, path: Path) -> None:
    with replacing_bytes(str(path), 0o600) as stream, zipfile.ZipFile(stream, "w") as archive:
        for name, file in output_files(result).items():
            info = zipfile.ZipInfo(name, time.localtime()[:6])
            info.external_attr = (stat.S_IFREG | (0o755 if file.executable else 0o644)) << 16
            archive.writestr(info, file.data, zipfile.ZIP_DEFLATED)
