"""The workbench's routes and pages."""

import asyncio
import json
from collections.abc import AsyncIterator
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Header, Request, Response
from fastapi.responses import StreamingResponse

from skill_eval.facts.scan.masking import mask_output
from skill_eval.improve.optimize import SCENARIOS_FILE
from skill_eval.render.audit.html import panels
from skill_eval.render.audit.html_skill import skill_panel
from skill_eval.render.audit.wording import NO_PROOF
from skill_eval.server.refusals import RefusedError, parse_object, validated
from skill_eval.server.web.multipart import read_files
from skill_eval.server.web.responses import as_download, as_json, page
from skill_eval.server.web.results import RunView, earlier_runs, saved_uploads, version_download
from skill_eval.server.workbench import scenario_files, unpacking
from skill_eval.server.workbench.bench import Workbench
from skill_eval.server.workbench.choices import NO_ROWS, Pick, Wishes
from skill_eval.server.workbench.live_run import LiveRun, archive_of
from skill_eval.server.workbench.unpacking import Archive
from skill_eval.server.workbench.upload import Upload
from skill_eval.skill.folder import ARCHIVE_SUFFIXES

router = APIRouter()


async def _bench(request: Request) -> Workbench:
    bench: Workbench = request.app.state.bench
    return bench


Bench = Annotated[Workbench, Depends(_bench)]


async def _upload(session_id: str, bench: Bench) -> Upload:
    return await bench.find(session_id)


async def _fields(request: Request) -> dict[str, Any]:
    return parse_object(await request.body() or b"{}", "The request's body")


async def _wishes(request: Request) -> Wishes:
    return validated(Wishes, await _fields(request))


Found = Annotated[Upload, Depends(_upload)]
Body = Annotated[Wishes, Depends(_wishes)]


def _run_of(upload: Upload) -> LiveRun:
    if upload.run is None:
        raise RefusedError(409, "No run has been started on this upload.")
    return upload.run


@router.post("/api/upload")
async def upload_archive(request: Request, bench: Bench) -> Response:
    ((name, data),) = await read_files(request, is_single=True)
    return as_json((await bench.add(lambda: Archive.named(name, data))).to_dict())


@router.post("/api/upload-files")
async def upload_files(request: Request, bench: Bench) -> Response:
    files = await read_files(request, is_single=False)
    return as_json((await bench.add(lambda: Archive.of_folder(files))).to_dict())


@router.post("/api/pick/{session_id}")
async def pick(request: Request, upload: Found, bench: Bench) -> Response:
    picked = validated(Pick, await _fields(request)).skill
    return as_json((await bench.pick(upload, picked)).to_dict())


@router.post("/api/remove/{session_id}")
async def remove(session_id: str, bench: Bench) -> Response:
    await bench.remove(session_id)
    return as_json({"session_id": session_id})


@router.get("/api/examples")
async def list_examples() -> Response:
    listed = [{"name": name, "description": about} for name, about in unpacking.examples().items()]
    return as_json({"examples": listed})


@router.post("/api/examples/{name}/load")
async def load_example(name: str, bench: Bench) -> Response:
    return as_json((await bench.add(lambda: unpacking.example(name))).to_dict())


@router.post("/api/analyze")
@router.post("/api/regenerate")
async def draft(wishes: Body, bench: Bench) -> Response:
    upload = await bench.find(wishes.session_id)
    await bench.draft(upload, wishes)
    return as_json({"session_id": upload.id, **upload.choices.draft_dict()})


@router.post("/api/update-config")
async def configure(wishes: Body, bench: Bench) -> Response:
    upload = await bench.find(wishes.session_id)
    estimate = (await bench.configure(upload, wishes)).to_dict()
    cost = {"calls": estimate["total_calls"], "cost": estimate["estimated_cost"]["total_cost"]}
    return as_json({"session_id": upload.id, **upload.choices.to_dict(), "estimate": cost})


@router.get("/api/scenarios/{session_id}")
async def export_scenarios(upload: Found) -> Response:
    text = scenario_files.exported(upload.name, upload.choices.draft or NO_ROWS)
    return as_download(text.encode(), upload.name, SCENARIOS_FILE, "application/json")


@router.post("/api/scenarios/{session_id}")
async def import_scenarios(request: Request, upload: Found, bench: Bench) -> Response:
    ((name, data),) = await read_files(request, is_single=True)
    draft, note = await asyncio.to_thread(scenario_files.imported, name, data)
    bench.add_rows(upload, draft)
    return as_json({"session_id": upload.id, **upload.choices.draft_dict(), "note": note})


@router.post("/api/resume/{session_id}")
async def resume(upload: Found, wishes: Body, bench: Bench) -> Response:
    await bench.resume(upload, wishes)
    return as_json(upload.to_dict())


@router.post("/api/start/{session_id}")
async def start(upload: Found, wishes: Body, bench: Bench) -> Response:
    await bench.start(upload, wishes)
    return as_json(upload.to_dict())


@router.post("/api/stop/{session_id}")
async def stop(upload: Found, bench: Bench) -> Response:
    if not upload.job:
        _run_of(upload)
    await bench.stop(upload)
    return as_json(upload.to_dict())


@router.get("/api/status/{session_id}")
async def status(upload: Found) -> Response:
    return as_json(upload.to_dict())


@router.get("/api/stream/{session_id}")
async def stream(upload: Found, last_event_id: Annotated[int, Header(ge=0)] = 0) -> Response:
    run = _run_of(upload)
    seen = min(last_event_id, run.next_id - 1)
    if run.state != "running" and seen == run.next_id - 1:
        return Response(status_code=204)  # which tells a browser not to connect again

    async def events() -> AsyncIterator[str]:
        yield "retry: 1000\n\n"
        async for number, notice in run.follow(seen):
            label = f"id: {number}\n" if number else ""
            data = mask_output(json.dumps(notice))
            yield f"{label}data: {data}\n\n" if notice else ": running\n\n"

    unbuffered = {"X-Accel-Buffering": "no"}  # for nginx
    return StreamingResponse(events(), headers=unbuffered, media_type="text/event-stream")


@router.get("/api/download/{session_id}")
async def download(upload: Found, bench: Bench) -> Response:
    run = _run_of(upload)
    if run.state != "running" and run.result and archive_of(run.result):
        return version_download(run.result)
    advice = "Wait for it to end, or stop it." if run.state == "running" else run.error
    for run_id, _ in earlier_runs(upload, bench.setup.runs_dir)[:1]:
        advice = f"{advice}\nThe earlier result is at /runs/{run_id}/download"
    raise RefusedError(409, f"The run has nothing to download. {advice}")


@router.get("/")
async def home_page(request: Request, bench: Bench) -> Response:
    return page(
        request,
        "home.html",
        busy=bench.busy,
        saved=saved_uploads(bench),
        examples=unpacking.examples(),
        unpacking=unpacking,
        suffixes=ARCHIVE_SUFFIXES,
    )


@router.get("/workbench/{session_id}")
async def upload_page(request: Request, upload: Found, bench: Bench) -> Response:
    is_single = len(upload.report.results) == 1
    return page(
        request,
        "workbench.html",
        upload=upload,
        view=upload.run and RunView.of_live(upload.run),
        earlier=earlier_runs(upload, bench.setup.runs_dir),
        audits=[skill_panel(upload.audit, "", is_open=upload.run is None)]
        if is_single
        else panels(upload.report),
        no_proof=NO_PROOF,
        models=bench.models,
        most_cost=bench.setup.options.max_cost,
    )


@router.get("/workbench/{session_id}/run")
async def run_fragment(request: Request, upload: Found) -> Response:
    return page(request, "run.html", upload=upload, view=RunView.of_live(_run_of(upload)))
