"""What the pages show of a run of `optimize`: the same in the workbench and under Runs."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from fastapi import Response
from markupsafe import Markup

from skill_eval.base.errors import SkillEvalError
from skill_eval.base.wording import plural
from skill_eval.evals.records.record import Header, Run, read_header
from skill_eval.improve.result import Measured, recorded_result
from skill_eval.improve.search.rounds import Round
from skill_eval.improve.teacher import STOPPED
from skill_eval.render import blocks as b
from skill_eval.render.backends.charts import line_chart
from skill_eval.render.runs import improve
from skill_eval.render.runs.transcripts import when
from skill_eval.server.refusals import RefusedError
from skill_eval.server.web.responses import as_download
from skill_eval.server.workbench.bench import Workbench
from skill_eval.server.workbench.live_run import ARCHIVE_FILE, LiveRun, archive_of
from skill_eval.server.workbench.shelf import Work
from skill_eval.server.workbench.upload import Upload
from skill_eval.server.workbench.wording import reworded


@dataclass(frozen=True)
class RunView:
    result: Measured | None  # None until the run has a record
    model: str
    error: str | None
    is_running: bool = False
    max_rounds: int | None = None

    @classmethod
    def of_live(cls, run: LiveRun) -> "RunView":
        return cls(run.result, run.model, run.error, run.state == "running", run.max_rounds)

    @classmethod
    def of_record(cls, run: Run) -> "RunView":
        result = recorded_result(run)
        is_told = run.header.state != "unfinished" and result.problem != STOPPED
        error = reworded(result.problem) if is_told and result.problem else None
        return cls(result, run.header.models[0].name, error)

    @property
    def heading(self) -> b.Mark:
        result = self.result
        if not result:
            return b.Mark("Failed: the run could not start.", "bad")
        if result.is_finished or result.has_failed:
            return b.Mark(improve.headline(result), improve.tone(result))
        how = "Stopped" if result.run.header.state == "stopped" else "Unfinished"
        kept = plural(len(result.kept), "edit")
        return b.Mark(f"{how}, with {kept} kept and no test result", "doubtful")

    @property
    def remarks(self) -> list[str]:
        """The caveats come first, as they speak of the heading."""
        if not (result := self.result):
            return []
        ending = [improve.ending_text(result)] * result.is_finished
        return list(filter(None, map(reworded, [*improve.caveats(result), *ending, *result.notes])))

    @staticmethod
    def why(played: Round) -> str:
        return reworded(played.why) if played.has_failed else played.why

    @property
    def version(self) -> str | None:
        """What its download is, if it has one."""
        result = self.result
        return improve.VERSIONS[result.version_name] if result and archive_of(result) else None

    @property
    def test_state(self) -> str:
        """Of a held-out test that has no result."""
        result = self.result
        if self.is_running:
            return "runs once, at the end"
        if not result or not (begun := len(result.before.results + result.after.results)):
            return "not run"
        if not result.test_errors:
            return "not finished"
        return f"{result.test_errors} of {plural(begun, 'trial')} failed"

    @property
    def deciding(self) -> str:
        return improve.deciding_name(self.result) if self.result else "Validation"

    @property
    def chart(self) -> Markup | None:
        result = self.result
        return (
            line_chart(improve.score_chart(result)) if result and result.original_scores else None
        )


def version_download(result: Measured) -> Response:
    if not (archive := archive_of(result)):
        raise RefusedError(404, "The run's record holds no download.")
    name, ending = result.run.header.skills[0].name, f"{result.version_name}.zip"
    return as_download(archive.read_bytes(), name, ending, "application/zip")


def _mark(header: Header) -> b.Mark:
    """How a run that is not under way has ended."""
    if header.has_failed:
        return b.Mark("Failed", "bad")
    return improve.verdict_mark(header) or b.Mark(header.state.capitalize(), "doubtful")


def _marks(runs_dir: Path, run_ids: tuple[str, ...]) -> list[tuple[str, b.Mark]]:
    marks = []
    for run_id in run_ids:
        with suppress(SkillEvalError):  # its record was removed, or Runs tells of its damage
            marks.append((run_id, _mark(read_header(runs_dir / run_id))))
    return marks


def earlier_runs(upload: Upload, runs_dir: Path) -> list[tuple[str, b.Mark]]:
    """Those with a download, newest first."""
    shown = upload.run and upload.run.result and upload.run.result.run.header.id
    ids = (each for each in upload.work.runs if (runs_dir / each / ARCHIVE_FILE).is_file())
    return _marks(runs_dir, tuple(each for each in ids if each != shown))


def saved_uploads(bench: Workbench) -> list[tuple[str, str, str, b.Mark | None]]:
    """The id, name and contents of each that is idle, and how its newest run ended."""
    busy, rows = {each.id for each in bench.busy}, list[tuple[str, str, str, b.Mark | None]]()
    for upload_id, work in bench.shelf.listing():
        if not isinstance(work, Work):
            rows.append((upload_id, "An upload", str(work), b.Mark("Unreadable", "bad")))
        elif upload_id not in busy:
            scenarios = len(work.choices.draft_dict()["scenarios"])
            about = f"{plural(scenarios, 'scenario')}, {plural(len(work.runs), 'run')}"
            about += f", saved {when(work.timestamp)} UTC"
            newest = dict(_marks(bench.setup.runs_dir, work.runs[:1])).values()
            rows.append((upload_id, work.name, about, next(iter(newest), None)))
    return rows


def upload_of(bench: Workbench, run_id: str) -> str | None:
    """The one whose newest run this is."""
    saved = ((name, work) for name, work in bench.shelf.listing() if isinstance(work, Work))
    return next((name for name, work in saved if work.runs[:1] == (run_id,)), None)
