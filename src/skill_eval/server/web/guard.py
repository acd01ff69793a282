"""What every request passes before it reaches a route: its host, its origin and its size."""

import asyncio
import re
from contextlib import suppress
from urllib.parse import urlsplit

from fastapi import Request
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from skill_eval.server.leaderboard.submission import MAX_SUBMISSION_BYTES
from skill_eval.server.refusals import RefusedError
from skill_eval.server.settings import Settings, as_ip, is_loopback
from skill_eval.server.web.responses import error_response
from skill_eval.server.workbench import unpacking
from skill_eval.skill.limits import MEGABYTE

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::\d{1,5})?")
_PUBLIC_READS = ("/api/leaderboard", "/api/skill/", "/api/result/")
_UPLOAD_ROUTES = ("/api/upload", "/api/upload-files")
_SECONDS_FOR_A_BODY = 120
_SECONDS_TO_LINGER = 2


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._settings = settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request = Request(scope)
        exchange = _Exchange(request, receive, send)
        app = self._app
        try:
            self._check_host(request)
            self._check_origin(request)
            exchange.check_size(int(request.headers.get("content-length", 0)))
        except RefusedError as refusal:
            app = error_response(request, refusal.status, str(refusal), is_page=False)
        if request.method == "HEAD":  # as monitors send. The body is dropped on the way out.
            scope = {**scope, "method": "GET"}
        return await app(scope, exchange.receive, exchange.send)

    def _check_host(self, request: Request) -> None:
        """A page whose own name has been pointed at this machine still sends that name."""
        settings, given = self._settings, request.headers.get("host", "").lower()
        host = next(filter(None, found.groups())) if (found := _HOST.fullmatch(given)) else ""
        names = (settings.host.lower(), urlsplit(settings.public_url or "").hostname)
        # No one else's page has this machine's IP address as its own.
        is_by_address = as_ip(host) is not None and not is_loopback(settings.host)
        if not (is_loopback(host) or host in names or is_by_address):
            raise RefusedError(
                403,
                f"This server does not answer to the Host `{given[:100]}`. "
                "If that name is its own, start it with --public-url.",
            )

    def _check_origin(self, request: Request) -> None:
        headers, path = request.headers, request.scope["path"]
        is_read = request.method in ("GET", "HEAD")
        if is_read and path.startswith("/badge/"):
            return
        own = (f"http://{headers['host'].lower()}", self._settings.public_url)
        if "origin" in headers and headers["origin"].lower() not in own:
            raise RefusedError(403, "This request's Origin is another site, so it is refused.")
        is_link = is_read and headers.get("sec-fetch-dest") == "document"
        is_foreign = headers.get("sec-fetch-site", "none") not in ("same-origin", "none")
        is_linkable = path.startswith(_PUBLIC_READS) or not path.startswith("/api/")
        if is_foreign and not (is_link and is_linkable):
            raise RefusedError(403, "Another site sent this request, so it is refused.")


class _Exchange:
    """Counts a request's body as it arrives, and adds the security headers to the response."""

    def __init__(self, request: Request, receive: Receive, send: Send) -> None:
        self._receive, self._send = receive, send
        self._path, headers = request.scope["path"], request.headers
        self._is_unread = (
            "transfer-encoding" in headers or headers.get("content-length", "0") != "0"
        )
        self._size = 0
        self._deadline = asyncio.get_running_loop().time() + _SECONDS_FOR_A_BODY

    def check_size(self, size: int) -> None:
        if self._path in _UPLOAD_ROUTES:
            unpacking.check_total_size(size - MEGABYTE)  # less the parts' own headers
        elif size > (limit := MAX_SUBMISSION_BYTES if self._path == "/api/results" else MEGABYTE):
            raise RefusedError(413, f"The request's body is over {limit // MEGABYTE} MB.")

    async def receive(self) -> Message:
        try:
            async with asyncio.timeout_at(self._deadline if self._is_unread else None):
                message = await self._receive()
        except TimeoutError:
            raise RefusedError(408, "The request's body took too long to arrive.") from None
        self._is_unread = message.get("more_body", False)
        self._size += len(message.get("body", b""))
        self.check_size(self._size)
        return message

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            for name, value in _HEADERS.items():
                headers.setdefault(name, value)
            if self._is_unread:
                headers["Connection"] = "close"
        elif self._is_unread and not message.get("more_body"):
            # Closing on a client that is still sending would lose it the reason for the refusal.
            await self._send({**message, "more_body": True})
            with suppress(TimeoutError):
                async with asyncio.timeout(_SECONDS_TO_LINGER):
                    while (await self._receive()).get("more_body"):
                        pass
            message = {"type": "http.response.body"}
        await self._send(message)
