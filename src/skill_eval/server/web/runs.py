"""The pages that browse the recorded runs."""

from pathlib import Path
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Depends, Request, Response

from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.history.summaries import Filter, Metric, RunSummary, load_history, summarise
from skill_eval.evals.records.record import Run, read_header, read_run, run_folders
from skill_eval.evals.trials import TrialResult
from skill_eval.improve.result import recorded_result
from skill_eval.render import blocks as b
from skill_eval.render.backends.html import fragment
from skill_eval.render.runs import transcripts
from skill_eval.render.runs.history import body, headline
from skill_eval.render.runs.kept_files import saved_name
from skill_eval.server.refusals import RefusedError
from skill_eval.server.web.responses import page
from skill_eval.server.web.results import RunView, upload_of, version_download
from skill_eval.server.web.workbench import Bench

router = APIRouter()

_TRIALS_SHOWN = 1000


def _link(run: RunSummary) -> str:
    return f"/runs/{quote(run.folder.name, safe='', errors='replace')}"


@router.get("/runs")
def history_page(
    request: Request, bench: Bench, metric: Metric = "success", skill: str = "", model: str = ""
) -> Response:
    wanted = Filter(*([name.strip()] if name.strip() else [] for name in (skill, model)))
    history = load_history(bench.setup.runs_dir, wanted)
    headers = [*history.passed_over, *(run.header for run in history.runs)]
    return page(
        request,
        "runs.html",
        busy=bench.busy,
        history=history,
        headline=headline(history),
        sections=fragment(body(history, metric, _link)),
        chosen={"skill": skill, "model": model, "metric": metric},
        skills=sorted({each.name for header in headers for each in header.skills}),
        models=sorted({each.name for header in headers for each in header.models}),
    )


def _folder(name: str, bench: Bench) -> Path:
    # Matched against the listing, so that a request never supplies a path.
    folder = next((each for each in run_folders(bench.setup.runs_dir) if each.name == name), None)
    if folder is None:
        raise RefusedError(404, "No recorded run has this id.")
    return folder


Folder = Annotated[Path, Depends(_folder)]


@router.get("/runs/{name}")
def run_page(request: Request, folder: Folder, bench: Bench) -> Response:
    run = read_run(folder)
    summary = summarise(run, Filter().models_of(run.header))

    def served(trial: TrialResult, path: str) -> b.Download | None:
        if not (blob := trial.files[path]):
            return None
        name = quote(path.rpartition("/")[2], safe="", errors="replace")
        return b.Download(f"{_link(summary)}/files/{quote(blob, safe='')}/{name}", "")

    if run.header.kind != "optimize":
        view, blocks = None, transcripts.body(summary, run, served, _TRIALS_SHOWN)
    else:
        view = RunView.of_record(run)
        answers = transcripts.answers(summary, run, served, _TRIALS_SHOWN)
        blocks = iter(
            [b.Items("Damage", summary.damage, "errors"), b.Chapter("Transcripts", answers)]
        )
    return page(
        request,
        "recorded_run.html",
        summary=summary,
        view=view,
        upload_id=(upload_id := upload_of(bench, folder.name)),
        busy=[each for each in bench.busy if each.id == upload_id],
        sections=fragment(blocks),
    )


@router.get("/runs/{name}/files/{blob}/{file_name}")
def produced_file(folder: Folder, blob: str, file_name: str) -> Response:
    """Always to be saved: a page or an SVG that an agent wrote must not run as this site."""
    try:
        data = Run(read_header(folder), folder).blob(blob)
    except SkillEvalError:
        raise RefusedError(404, "The run's record holds no such file.") from None
    saved_as = quote(saved_name(file_name, data), safe="", errors="replace")
    headers = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{saved_as}",
        "Content-Security-Policy": "default-src 'none'; sandbox allow-downloads",
    }
    return Response(data, headers=headers, media_type="application/octet-stream")


@router.get("/runs/{name}/download")
def download(folder: Folder) -> Response:
    return version_download(recorded_result(read_run(folder)))
