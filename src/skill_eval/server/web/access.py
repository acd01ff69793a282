"""The access token, which stands between other machines and the workbench."""

import hashlib
import hmac
from urllib.parse import parse_qs

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from skill_eval.server.refusals import RefusedError
from skill_eval.server.web.responses import bearer_token, page, settings_of

router = APIRouter()

_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")


def _cookie(token: str) -> tuple[str, str]:
    """Its name and value. Servers on one host share their cookies, whatever the port."""
    digest = hmac.new(token.encode(), b"workbench cookie", hashlib.sha256).hexdigest()
    return f"skill_eval_{digest[:8]}", digest[8:]


def _is_same(given: str, expected: str) -> bool:
    return hmac.compare_digest(given.encode("utf-8", "replace"), expected.encode())


async def require_access(request: Request) -> None:
    token = settings_of(request).token
    if token is None:
        if any(name in request.headers for name in _PROXY_HEADERS):
            raise RefusedError(
                403,
                "This request came through a proxy, and the workbench has no access token. "
                "Start the server with --public-url.",
            )
        return
    name, value = _cookie(token)
    has_cookie = _is_same(request.cookies.get(name, ""), value)
    if not (has_cookie or _is_same(bearer_token(request), token)):
        raise RefusedError(
            401, "The workbench needs its access token, sent as `Authorization: Bearer TOKEN`."
        )


@router.api_route("/login", methods=["GET", "POST"])
async def log_in(request: Request) -> Response:
    """By the link that `serve` prints, or by the form."""
    settings, response = settings_of(request), RedirectResponse("/", 303)
    if settings.token is None:
        return response
    form = parse_qs((await request.body()).decode("utf-8", "replace"))
    given = form.get("token", [request.query_params.get("token", "")])[0].strip()
    if not _is_same(given, settings.token):
        return page(request, "login.html", 401, is_wrong=bool(given))
    is_https = (settings.public_url or "").startswith("https:")
    response.set_cookie(*_cookie(settings.token), httponly=True, samesite="lax", secure=is_https)
    return response
