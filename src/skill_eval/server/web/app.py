"""The application: its routes, its static files, and how its errors end."""

from pathlib import Path

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp

from skill_eval import __version__
from skill_eval.base.errors import SkillEvalError
from skill_eval.render.backends.html import STYLES
from skill_eval.render.backends.page import asset
from skill_eval.server.leaderboard.database import Database, DatabaseError
from skill_eval.server.refusals import RefusedError
from skill_eval.server.settings import Settings
from skill_eval.server.web import access, leaderboard, runs, workbench
from skill_eval.server.web.guard import Guard
from skill_eval.server.web.responses import as_json, error_response, templates
from skill_eval.server.workbench.bench import Workbench
from skill_eval.server.workbench.wording import INTERNAL_ERROR
from skill_eval.store.atomic import is_out_of_room

_STATIC = Path(__file__).with_name("static")
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_ROUTING_CAUSES = {
    404: "There is nothing at this address.",
    405: "This address takes another method.",
}


def create_app(settings: Settings, bench: Workbench | None) -> ASGIApp:
    app = FastAPI(openapi_url=None, redirect_slashes=False)  # FastAPI's docs load outside assets
    app.state.settings, app.state.bench = settings, bench
    app.state.database = Database(settings.db)
    app.include_router(_basics())
    app.include_router(leaderboard.router)
    if bench:
        app.include_router(access.router)
        for private in (workbench.router, runs.router):
            app.include_router(private, dependencies=[Depends(access.require_access)])
    else:
        app.get("/")(leaderboard.ranking_page)
    for kind in (
        SkillEvalError,
        HTTPException,
        RequestValidationError,
        ClientDisconnect,
        Exception,
    ):
        app.add_exception_handler(kind, _explain)
    for name in templates.list_templates():  # so that no request waits for one to compile
        templates.get_template(name)
    return Guard(app, settings)  # outermost, so that even a 500 has the security headers


def _basics() -> APIRouter:
    router = APIRouter()
    files = {path.name: path.read_bytes() for path in _STATIC.iterdir() if path.is_file()}
    files["report.css"] = "".join(map(asset, STYLES)).encode()

    @router.get("/health")
    async def health() -> Response:
        return as_json({"status": "ok", "version": __version__})

    @router.get("/static/{name}")
    async def static(name: str) -> Response:
        if name not in files:
            raise HTTPException(404)
        return Response(files[name], media_type=_MEDIA_TYPES[Path(name).suffix])

    return router


async def _explain(request: Request, error: Exception) -> Response:
    match error:
        case RefusedError():
            status, cause = error.status, str(error)
        case DatabaseError():
            status, cause = 503, f"The leaderboard's database cannot be used: {error.reason}."
        case OSError() if is_out_of_room(error):
            status, cause = 503, f"The server has no room for this: {error.strerror}."
        case SkillEvalError():
            status, cause = 400, str(error)
        case HTTPException():
            status, cause = error.status_code, _ROUTING_CAUSES.get(error.status_code, error.detail)
        case RequestValidationError():
            first = error.errors()[0]
            status, cause = 400, f"`{first['loc'][-1]}`: {first['msg'].lower()}."
        case ClientDisconnect():
            status, cause = 400, "The request was cut short."
        case _:
            status, cause = 500, INTERNAL_ERROR
    is_page = "text/html" in request.headers.get("accept", "")
    is_api = request.scope["path"].startswith("/api/")
    return error_response(request, status, cause, is_page and not is_api)
