"""What the routes share: reading a request, and answering with JSON, a page or an error."""

import hmac
import json
from collections.abc import Mapping
from http import HTTPStatus
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

from fastapi import Request, Response
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from skill_eval import __version__
from skill_eval.base.wording import out_of_100, plural
from skill_eval.facts.scan.masking import mask_message, mask_output
from skill_eval.render import figures
from skill_eval.render.audit.html_skill import with_code_tags
from skill_eval.render.backends.elements import tag
from skill_eval.render.backends.terminal import printable
from skill_eval.render.leaderboard import SELF_REPORTED, SHORT_ID, share
from skill_eval.server.refusals import RefusedError
from skill_eval.server.settings import Settings


def _finalized(value: object) -> object:
    """Only what render/ has built passes as markup. Text has its hidden characters spelled out."""
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _prose(message: str) -> Markup:
    """A message with its lines kept, and what it quotes as code."""
    return tag("span.lines", [tag("span", with_code_tags(line)) for line in message.split("\n")])


def entry_path(entry: Mapping[str, Any], pattern: str = "/skill/{}") -> str:
    """The address of one submitter's skill, which no other's can take."""
    name, query = entry["skillName"], {"submitter": entry["submitter"]}
    return f"{pattern.format(quote(name, safe=''))}?{urlencode(query)}"


templates = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    finalize=_finalized,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.globals |= {"version": __version__, "entry_path": entry_path, "caveat": SELF_REPORTED}
templates.filters |= {
    "dollars": figures.dollars,
    "out_of_100": out_of_100,
    "number": figures.number,
    "percent": figures.percent,
    "plural": plural,
    "points": figures.points,
    "prose": _prose,
    "share": share,
    "short_id": lambda result_id: result_id[:SHORT_ID],
}


def settings_of(request: Request) -> Settings:
    settings: Settings = request.app.state.settings
    return settings


def base_url(request: Request) -> str:
    return settings_of(request).public_url or f"http://{request.headers['host']}"


def bearer_token(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def is_same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode("utf-8", "replace"), secret.encode())


def is_signed_in(request: Request) -> bool:
    settings = settings_of(request)
    name, value = settings.cookie
    return bool(settings.token) and is_same(request.cookies.get(name, ""), value)


def as_json(document: object, status: int = 200) -> Response:
    """In ASCII, which any string can be written in."""
    text = mask_output(json.dumps(document, allow_nan=False))
    return Response(text, status, media_type="application/json")


def as_download(archive: Path, skill_name: str) -> Response:
    if archive.is_symlink() or not archive.is_file():
        raise RefusedError(404, "The run's record holds no download.")
    name = "".join(c for c in skill_name if c.isascii() and (c.isalnum() or c in "-_"))[:64]
    saved_as = {"Content-Disposition": f'attachment; filename="{name or "skill"}-improved.zip"'}
    return Response(archive.read_bytes(), headers=saved_as, media_type="application/zip")


def page(request: Request, template: str, status: int = 200, /, **values: Any) -> Response:
    shown = {"has_workbench": not settings_of(request).leaderboard_only, **values}
    shown |= {"base_url": base_url(request), "is_signed_in": is_signed_in(request)}
    html = templates.get_template(template).render(shown)
    return Response(mask_output(html).encode("utf-8", "replace"), status, media_type="text/html")


def error_response(request: Request, status: int, cause: str, is_page: bool) -> Response:
    cause = mask_message(cause)
    if not is_page:  # skillmark's clients read `error`, and FastAPI's `detail`
        response = as_json({"error": cause, "detail": cause}, status)
    elif status == 401:
        asked = b"?".join(filter(None, map(request.scope.get, ("raw_path", "query_string"))))
        response = page(
            request, "login.html", status, is_wrong=False, wanted=asked.decode("latin-1")
        )
    else:
        title = HTTPStatus(status).phrase.capitalize()
        response = page(request, "error.html", status, code=status, title=title, cause=cause)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response
