"""The access token, which stands between other machines and the workbench."""

import re
from urllib.parse import parse_qsl

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from skill_eval.server.refusals import RefusedError
from skill_eval.server.web.responses import bearer_token, is_same, is_signed_in, page, settings_of

router = APIRouter()

_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")
# A browser takes `//host` and `/\host` for another site, even with a tab or line break in them.
_OWN_PAGE = re.compile(r"/(?![/\\])[!-~]*")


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
    if not (is_signed_in(request) or is_same(bearer_token(request), token)):
        raise RefusedError(
            401, "The workbench needs its access token, sent as `Authorization: Bearer TOKEN`."
        )


@router.api_route("/login", methods=["GET", "POST"])
async def log_in(request: Request) -> Response:
    """By the link that `serve` prints, or by the form. It leads on to the page in `next`."""
    form = parse_qsl((await request.body()).decode("utf-8", "replace"))
    settings, fields = settings_of(request), {**request.query_params, **dict(form)}
    given, wanted = fields.get("token", "").strip(), fields.get("next", "")
    wanted = wanted if _OWN_PAGE.fullmatch(wanted) else "/"
    response = RedirectResponse(wanted, 303)
    if settings.token is None or (is_signed_in(request) and not given):
        return response
    if not is_same(given, settings.token):
        return page(request, "login.html", 401, is_wrong=bool(given), wanted=wanted)
    is_https = (settings.public_url or "").startswith("https:")
    response.set_cookie(*settings.cookie, httponly=True, samesite="lax", secure=is_https)
    return response


@router.post("/logout")
async def log_out(request: Request) -> Response:
    response = RedirectResponse("/login", 303)
    response.delete_cookie(settings_of(request).cookie[0])
    return response
