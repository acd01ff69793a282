"""Talk to a leaderboard. This needs nothing from the `server` extra."""

import json
import urllib.error
import urllib.request
from http.client import HTTPException
from typing import Any
from urllib.parse import quote, urlencode

from skill_eval import __version__
from skill_eval.base.errors import SkillEvalError
from skill_eval.render.backends.terminal import clipped
from skill_eval.render.leaderboard import Entry, Ranking, Receipt, Success
from skill_eval.server.leaderboard.submission import MAX_SUBMISSION_BYTES, Submission
from skill_eval.server.refusals import RefusedError, Shape, parse_object, validated
from skill_eval.server.settings import is_loopback, web_address
from skill_eval.skill.limits import MEGABYTE

_TIMEOUT_SECONDS = 60


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *_: Any, **__: Any) -> None:
        return None


def _route(*steps: str, **query: str | int | None) -> str:
    path = "/".join(quote(step, safe="", errors="replace") for step in steps)
    given = urlencode({name: value for name, value in query.items() if value}, errors="replace")
    return f"{path}?{given}" if given else path


class LeaderboardClient:
    """Each call returns the reply as it came, and as checked."""

    def __init__(self, endpoint: str) -> None:
        parts = web_address(endpoint, "--endpoint")
        # skillmark's users write their endpoint with /api.
        self.url = parts.geturl().rstrip("/").removesuffix("/results").removesuffix("/api")
        self._is_local = is_loopback(parts.hostname or "")
        self.is_exposed = parts.scheme == "http" and not self._is_local

    def publish(self, submission: Submission, key: str) -> tuple[dict[str, Any], Receipt]:
        body = json.dumps(submission.to_payload()).encode()
        if len(body) > MAX_SUBMISSION_BYTES:
            limit = MAX_SUBMISSION_BYTES // MEGABYTE
            raise RefusedError(413, f"This result is over {limit} MB. Publish one with fewer runs.")
        return self._call("POST", "results", Receipt, key, body)

    def withdraw(self, result_id: str, key: str) -> tuple[dict[str, Any], Success]:
        return self._call("DELETE", _route("result", result_id), Success, key)

    def ranking(self, search: str, limit: int, offset: int) -> tuple[dict[str, Any], Ranking]:
        route = _route("leaderboard", q=search, limit=limit, offset=offset)
        return self._call("GET", route, Ranking)

    def skill(
        self, name: str, submitter: str | None, limit: int, offset: int
    ) -> tuple[dict[str, Any], Entry]:
        route = _route("skill", name, submitter=submitter, limit=limit, offset=offset)
        return self._call("GET", route, Entry)

    def _call(
        self, method: str, route: str, shape: type[Shape], key: str = "", body: bytes | None = None
    ) -> tuple[dict[str, Any], Shape]:
        headers = {"Accept": "application/json", "User-Agent": f"skill-eval/{__version__}"}
        if key:
            headers |= {"Content-Type": "application/json", "Authorization": f"Bearer {key}"}
        status, location, content = self._send(
            urllib.request.Request(f"{self.url}/api/{route}", body, headers, method=method)
        )
        if len(key) >= 8:  # a server may quote it back. A shorter one is part of many words.
            content, location = content.replace(key, "[key]"), location.replace(key, "[key]")
        if 300 <= status < 400:
            raise SkillEvalError(
                f"{self.url} redirects to {clipped(location, 200)}, and redirects are never "
                "followed. If you trust that address, give it as --endpoint."
            )
        try:
            reply = parse_object(content, "Its reply")
            if status < 300:
                return reply, validated(shape, reply)
        except SkillEvalError as error:
            raise SkillEvalError(
                f"{self.url} did not answer as a leaderboard does (HTTP {status}). {error}"
            ) from None
        cause = clipped(str(reply.get("error") or reply.get("detail") or "No cause given."), 500)
        raise RefusedError(status, f"{self.url} answered HTTP {status}: {cause}")

    def _send(self, request: urllib.request.Request) -> tuple[int, str, str]:
        # Through a proxy, a key for this machine would leave it.
        proxies = urllib.request.ProxyHandler({} if self._is_local else None)
        opener = urllib.request.build_opener(proxies, _NoRedirects)
        try:
            try:
                response = opener.open(request, timeout=_TIMEOUT_SECONDS)
            except urllib.error.HTTPError as refusal:
                response = refusal
            with response:
                content = response.read(MAX_SUBMISSION_BYTES).decode("utf-8", "replace")
                return response.status, response.headers.get("Location", ""), content
        except (OSError, HTTPException, ValueError) as error:
            cause = getattr(error, "reason", error)
            raise SkillEvalError(
                f"Cannot reach {self.url}: {getattr(cause, 'strerror', None) or cause}. "
                "Check --endpoint, and that the server is running."
            ) from None
