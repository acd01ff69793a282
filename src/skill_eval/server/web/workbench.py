"""The workbench's routes and pages."""

import json
from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Depends, Header, Request, Response
from fastapi.responses import StreamingResponse
from markupsafe import Markup

from skill_eval.facts.scan.masking import mask_output
from skill_eval.render.audit.html_skill import skill_panel
from skill_eval.render.audit.wording import NO_PROOF
from skill_eval.render.backends.charts import line_chart
from skill_eval.render.blocks import LineChart, Point, Series
from skill_eval.server.refusals import RefusedError, parse_object, validated
from skill_eval.server.web.multipart import read_files
from skill_eval.server.web.responses import as_download, as_json, page
from skill_eval.server.workbench import unpacking
from skill_eval.server.workbench.bench import Workbench
from skill_eval.server.workbench.choices import Wishes
from skill_eval.server.workbench.live_run import LiveRun
from skill_eval.server.workbench.upload import Upload

router = APIRouter()


async def _bench(request: Request) -> Workbench:
    bench: Workbench = request.app.state.bench
    return bench


Bench = Annotated[Workbench, Depends(_bench)]


async def _upload(session_id: str, bench: Bench) -> Upload:
    return bench.find(session_id)


async def _wishes(request: Request) -> Wishes:
    return validated(Wishes, parse_object(await request.body() or b"{}", "The request's body"))


Found = Annotated[Upload, Depends(_upload)]
Body = Annotated[Wishes, Depends(_wishes)]


def _run_of(upload: Upload) -> LiveRun:
    if upload.run is None:
        raise RefusedError(409, "No run has been started on this upload.")
    return upload.run


@router.post("/api/upload")
async def upload_zip(request: Request, bench: Bench) -> Response:
    ((name, data),) = await read_files(request, is_zip=True)
    return as_json((await bench.add(lambda: unpacking.files_of_zip(name, data))).to_dict())


@router.post("/api/upload-files")
async def upload_files(request: Request, bench: Bench) -> Response:
    files = await read_files(request, is_zip=False)
    return as_json((await bench.add(lambda: unpacking.files_of_folder(files))).to_dict())


@router.get("/api/examples")
async def list_examples() -> Response:
    listed = [{"name": name, "description": about} for name, about in unpacking.examples().items()]
    return as_json({"examples": listed})


@router.post("/api/examples/{name}/load")
async def load_example(name: str, bench: Bench) -> Response:
    return as_json((await bench.add(lambda: unpacking.files_of_example(name))).to_dict())


@router.post("/api/analyze")
@router.post("/api/regenerate")
async def draft(wishes: Body, bench: Bench) -> Response:
    upload = bench.find(wishes.session_id)
    await bench.draft(upload, wishes)
    return as_json({"session_id": upload.id, **upload.choices.draft_dict()})


@router.post("/api/update-config")
async def configure(wishes: Body, bench: Bench) -> Response:
    upload = bench.find(wishes.session_id)
    estimate = (await bench.configure(upload, wishes)).to_dict()
    cost = {"calls": estimate["total_calls"], "cost": estimate["estimated_cost"]["total_cost"]}
    return as_json({"session_id": upload.id, **upload.choices.to_dict(), "estimate": cost})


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
async def download(upload: Found) -> Response:
    run = _run_of(upload)
    if run.outcome and run.outcome.archive:
        return as_download(run.outcome.archive, upload.audit.skill_name)
    advice = "Wait for it to end, or stop it." if run.state == "running" else run.error
    if upload.earlier:
        advice = f"{advice}\nThe earlier result is at /runs/{upload.earlier[0].run_id}/download"
    raise RefusedError(409, f"The run has nothing to download. {advice}")


@router.get("/")
async def home_page(request: Request) -> Response:
    return page(
        request,
        "home.html",
        examples=unpacking.examples(),
        limits=unpacking.LIMITS,
        litter=unpacking.LITTER,
    )


@router.get("/workbench/{session_id}")
async def upload_page(request: Request, upload: Found, bench: Bench) -> Response:
    return page(
        request,
        "workbench.html",
        upload=upload,
        audit=skill_panel(upload.audit, "", is_open=upload.run is None),
        no_proof=NO_PROOF,
        models=bench.models,
        most_cost=bench.setup.options.max_cost,
        chart=upload.run and _chart(upload.run),
    )


@router.get("/workbench/{session_id}/run")
async def run_fragment(request: Request, upload: Found) -> Response:
    return page(request, "run.html", upload=upload, chart=_chart(_run_of(upload)))


def _chart(run: LiveRun) -> Markup | None:
    if run.original_scores is None:
        return None
    if run.outcome:
        return line_chart(run.outcome.chart)
    best = [
        Point(0, run.original_scores.score),
        *(Point(each.number, each.best) for each in run.rounds),
    ]
    lost = [Point(r.number, r.score) for r in run.rounds if r.score is not None and not r.kept]
    series = [Series("Best so far", best), Series("Reverted edit", lost, joined=False)]
    return line_chart(LineChart("Score by round", [s for s in series if s.points], "Round"))
