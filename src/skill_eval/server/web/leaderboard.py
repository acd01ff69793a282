"""The leaderboard's routes and pages."""

import unicodedata
from itertools import cycle
from math import ceil
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, Query, Request, Response
from markupsafe import Markup

from skill_eval.base.wording import model_labels, plural
from skill_eval.render.backends.charts import line_chart
from skill_eval.render.backends.document import document
from skill_eval.render.blocks import LineChart, Point, Series
from skill_eval.render.leaderboard import badge, share
from skill_eval.server.leaderboard import board
from skill_eval.server.leaderboard.database import Database
from skill_eval.server.leaderboard.keys import submitter_of
from skill_eval.server.leaderboard.submission import read_submission
from skill_eval.server.refusals import RefusedError, parse_object
from skill_eval.server.web.responses import as_json, base_url, bearer_token, entry_path, page

router = APIRouter()

_MAX_LIMIT = 100
_PAGE_LENGTH = 50
_MOST_OF_A_REPORT = 200_000  # characters that are drawn, as anyone can ask for the page
_COLORS = (0, 2, 3, 4, 5, 1)  # grey comes last

Limit = Annotated[int, Query(ge=1)]
Offset = Annotated[int, Query(ge=0, le=10**12)]
Search = Annotated[str, Query(alias="q", max_length=200)]


async def _database(request: Request) -> Database:
    database: Database = request.app.state.database
    return database


Board = Annotated[Database, Depends(_database)]


def _submitter(request: Request, database: Board) -> str:
    with database.reading() as connection:
        return submitter_of(connection, bearer_token(request))


Submitter = Annotated[str, Depends(_submitter)]


async def _body(request: Request, _: Submitter) -> bytes:
    """Nothing is read from a stranger without a key."""
    return await request.body()


def _entry(
    name: str,
    database: Board,
    submitter: str | None = None,
    limit: Limit = board.HISTORY_LENGTH,
    offset: Offset = 0,
) -> board.Document:
    name = unicodedata.normalize("NFC", name)
    return board.skill(database, name, submitter, min(limit, _MAX_LIMIT), offset)


Entry = Annotated[board.Document, Depends(_entry)]


@router.post("/api/results")
def publish(request: Request, body: Annotated[bytes, Depends(_body)], database: Board) -> Response:
    submission = read_submission(parse_object(body, "The request's body"))
    receipt, entry = board.publish(database, bearer_token(request), submission)
    return as_json(
        {
            "success": True,
            "resultId": receipt.result_id,
            "leaderboardUrl": base_url(request) + entry_path(entry),
            "rank": entry["rank"],
            "submitter": entry["submitter"],
            "duplicate": receipt.is_duplicate,
            "attached": receipt.attached,
        }
    )


@router.post("/api/verify")
def verify(request: Request, database: Board) -> Response:
    try:
        return as_json({"valid": True, "submitter": _submitter(request, database)})
    except RefusedError as refusal:
        cause = str(refusal)
        return as_json({"valid": False, "error": cause, "detail": cause}, refusal.status)


@router.get("/api/leaderboard")
def ranking(
    database: Board, search: Search = "", limit: Limit = 20, offset: Offset = 0
) -> Response:
    return as_json(board.ranking(database, min(limit, _MAX_LIMIT), offset, search))


@router.get("/api/skill/{name:path}")
def skill(entry: Entry) -> Response:
    return as_json(entry)


@router.get("/api/result/{result_id}")
def result(result_id: str, database: Board) -> Response:
    return as_json(board.result(database, result_id))


@router.delete("/api/result/{result_id}")
def withdraw(request: Request, result_id: str, database: Board) -> Response:
    board.withdraw(database, bearer_token(request), result_id)
    return as_json({"success": True})


@router.get("/api/result/{result_id}/test-files")
def files_of_tests(result_id: str, database: Board) -> Response:
    return as_json({"files": board.attachment(database, result_id, "testFiles")})


@router.get("/api/result/{result_id}/report")
def report(result_id: str, database: Board) -> Response:
    markdown = board.attachment(database, result_id, "reportMarkdown")
    return Response(markdown.encode("utf-8", "replace"), media_type="text/plain")


@router.get("/badge/{name:path}.svg")
def grade_badge(entry: Entry) -> Response:
    headers = {"Cross-Origin-Resource-Policy": "cross-origin", "Cache-Control": "max-age=300"}
    image = badge(entry["bestAccuracy"], entry["latestAuditGrade"])
    return Response(image, headers=headers, media_type="image/svg+xml")


@router.get("/leaderboard")
def ranking_page(
    request: Request,
    database: Board,
    search: Search = "",
    number: Annotated[int, Query(alias="page", ge=1, le=10**9)] = 1,
) -> Response:
    found = board.ranking(database, _PAGE_LENGTH, (number - 1) * _PAGE_LENGTH, search)
    last = max(1, ceil(found["total"] / _PAGE_LENGTH))
    if number > last:
        raise RefusedError(404, f"The ranking ends on page {last:,}.")
    labels = model_labels((each["bestModel"], each["agent"]) for each in found["entries"])
    kept = {"q": search} if search else {}
    before, after = (
        f"?{urlencode({**kept, 'page': other})}" if 1 <= other <= last else None
        for other in (number - 1, number + 1)
    )
    pages = {"offset": (number - 1) * _PAGE_LENGTH, "before": before, "after": after}
    return page(request, "ranking.html", search=search.strip(), labels=labels, **pages, **found)


@router.get("/skill/{name:path}")
def skill_page(
    request: Request, entry: Entry, limit: Limit = board.HISTORY_LENGTH, offset: Offset = 0
) -> Response:
    total, end = entry["resultCount"], offset + len(entry["history"])
    if offset >= total:
        raise RefusedError(404, f"This skill's history ends at {plural(total, 'result')}.")
    labels = model_labels((each["model"], each["agent"]) for each in entry["history"])
    history = [{**each, "model": labels[each["model"], each["agent"]]} for each in entry["history"]]

    def starting_at(start: int) -> str:
        return f"{entry_path(entry)}&{urlencode({'limit': limit, 'offset': start})}#history"

    return page(
        request,
        "skill.html",
        entry={**entry, "history": history},
        chart=_chart(history, total - offset),
        offset=offset,
        before=offset and starting_at(max(offset - min(limit, _MAX_LIMIT), 0)),
        after=end < total and starting_at(end),
    )


@router.get("/result/{result_id}")
def result_page(request: Request, result_id: str, database: Board) -> Response:
    run, report = board.result_and_report(database, result_id)
    shown = (report or "")[:_MOST_OF_A_REPORT]
    is_cut = len(shown) < len(report or "")
    return page(request, "result.html", run=run, report=shown and document(shown), is_cut=is_cut)


def _chart(history: list[board.Document], newest: int) -> Markup | None:
    """A line for each model. `newest` is the first result's number in the whole history."""
    if len(history) < 2:
        return None
    by_model: dict[str, list[Point]] = {}
    for age, each in enumerate(history):
        low, high = map((each["interval"] or {}).get, ("low", "high"))
        point = Point(newest - age, each["accuracy"], low, high, each["timestamp"])
        by_model.setdefault(each["model"], []).append(point)
    lines = zip(by_model.items(), cycle(_COLORS))
    series = [Series(model, points, color=color) for (model, points), color in lines]
    return line_chart(LineChart("Pass rate", series, "Result, oldest first", 100, share))
