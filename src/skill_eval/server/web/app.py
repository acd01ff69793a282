"""The application: its routes, its static files and how its errors end, and serving it."""

import gc
import socket
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path

import uvicorn
from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp

from skill_eval import __version__
from skill_eval.base.errors import SkillEvalError
from skill_eval.base.validation import explain
from skill_eval.render.backends.elements import asset
from skill_eval.render.backends.html import STYLES
from skill_eval.server.leaderboard.database import Database, DatabaseError
from skill_eval.server.refusals import RefusedError
from skill_eval.server.settings import Settings
from skill_eval.server.web import access, leaderboard, runs, workbench
from skill_eval.server.web.guard import Guard
from skill_eval.server.web.responses import as_json, error_response, templates
from skill_eval.server.workbench.bench import Workbench
from skill_eval.server.workbench.wording import INTERNAL_ERROR
from skill_eval.store.atomic import is_out_of_room

_EXPLAINED = (SkillEvalError, HTTPException, RequestValidationError, ClientDisconnect, Exception)
_STATIC = Path(__file__).with_name("static")
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_ROUTING_CAUSES = {
    404: "There is nothing at this address.",
    405: "This address takes another method.",
}
_MAX_CONNECTIONS = 256
_SECONDS_TO_FINISH = 5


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
    for kind in _EXPLAINED:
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
            faults = [each | {"loc": each["loc"][1:]} for each in error.errors()]  # less "query"
            status, cause = 400, f"In the address, {explain(faults)}."
        case ClientDisconnect():
            status, cause = 400, "The request was cut short."
        case _:
            status, cause = 500, INTERNAL_ERROR
    is_page = "text/html" in request.headers.get("accept", "")
    is_api = request.scope["path"].startswith("/api/")
    return error_response(request, status, cause, is_page and not is_api)


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, bench: Workbench | None) -> None:
        super().__init__(config)
        self._bench = bench

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        if self._bench:  # or its event streams would hold their connections open
            await self._bench.stop_all()
        await super().shutdown(sockets)


def serve(settings: Settings, port: int, on_ready: Callable[[str], None]) -> None:
    """Until a signal. `on_ready` is given the address, once a request to it will be answered."""
    with ExitStack() as stack:
        listener = stack.enter_context(_listen(settings.host, port))
        bench = (
            None if settings.leaderboard_only else stack.enter_context(closing(Workbench(settings)))
        )
        config = uvicorn.Config(
            create_app(settings, bench),
            access_log=False,  # an address can hold the access token, or an upload's id
            log_level="warning",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            limit_concurrency=_MAX_CONNECTIONS,
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
        gc.freeze()  # or a request would now and then wait for a pass over every imported object
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
        on_ready(f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}")
        _Server(config, bench).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=_MAX_CONNECTIONS)
    except (OSError, TypeError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise SkillEvalError(
            f"Cannot listen on {host}, port {port}: {cause}. Give another --host or --port."
        ) from None
    # Connections inherit this. Without it, a small response waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
