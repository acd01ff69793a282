"""What a server's error means. Servers agree on few codes, so their words count too."""

import json
import math
import re
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

from skill_eval.agents.protocol import AgentError, ErrorKind, Model
from skill_eval.agents.providers.endpoints import Endpoint

_MAX_MESSAGE = 400

# An error in the middle of a stream has a type, but no status.
_STATUS_OF_TYPE = {
    "invalid_request_error": 400,
    "authentication_error": 401,
    "billing_error": 402,
    "permission_error": 403,
    "not_found_error": 404,
    "invalid_prompt": 400,
    "request_too_large": 413,
    "rate_limit_error": 429,
    "rate_limit_exceeded": 429,
}
# These come as a 400 or a 429, though neither another request nor waiting would help.
_NO_CREDIT = re.compile(
    r"spend[_ ]limit|insufficient_quota|billing_hard_limit|credit balance|API usage limits"
    r"|usage[_ ]limit[_ ]reached",
    re.I,
)
_DAILY_QUOTA = re.compile(r"quota(Id|_limit)\W+[\w-]*(PerDay|Daily)")  # Gemini
# Gemini's RetryInfo, and the words of Gemini and OpenAI.
_WAIT = re.compile(r"(?:retryDelay\W+|(?:retry|try again) in )(?:(\d+)m)?(\d+(?:\.\d+)?)(m?s)\b")
_BAD_KEY = re.compile(r"API_KEY_INVALID|API key (not valid|expired)|pass a valid API key", re.I)
_OVERFLOW = re.compile(
    r"prompt (is )?too long"  # Anthropic, Ollama
    r"|context_length_exceeded|maximum (context|model) length"  # OpenAI, vLLM
    r"|input token count.*exceeds"  # Gemini
    r"|exceed\w*[ _].{0,30}context[ _](size|length|window|limit)"  # llama.cpp, Ollama, Anthropic
    r"|context (size|length|window) (has been |is |was )?exceeded|context length is only"
    r"|longer than the context",
    re.I,
)
_FILTERED = re.compile(
    r"content_filter|policy_violation|bio_policy|(content filtering|our usage) policy", re.I
)
_FOR_RESPONSES = re.compile(r"\b(use|only|requires?)\b[^.]{0,60}(/responses|responses API)\b", re.I)
_NO_MODEL = re.compile(r"model_not_found|invalid model|not a valid model", re.I)


def reported_failure(
    model: Model, endpoint: Endpoint, status: int | None, body: Any, headers: Mapping[str, str]
) -> AgentError:
    """`status` is None for an error that came inside a 200."""
    error = _unwrap(body)
    said = " ".join(endpoint.hide_key(str(error.get("message") or body or "")).split())
    whole = json.dumps(body, default=str)[:10_000]
    kind = _kind(status or _implied_status(error), whole)
    advice = {
        "auth": f" Check {endpoint.provider.key_variable}, and the account's credit and limits.",
        "setup": f" Check the model's name (`{model.id}`) and {endpoint.url_variable}.",
        "context": " Shorten the skill or the input, or give the model a larger context.",
    }.get(kind, "")
    if _DAILY_QUOTA.search(whole):
        advice = " The daily quota is used up. Raise it, or add --resume once it is renewed."
    elif model.provider != "openai" and _FOR_RESPONSES.search(said):
        advice = " For that API, name the model openai.MODEL, and set OPENAI_API_BASE."
    what = f"answered {status}" if status else "sent an error"
    message = f"{endpoint.address} {what}: {said[:_MAX_MESSAGE].rstrip('.') or 'no reason given'}."
    return AgentError(kind, message + advice, retry_after=asked_wait(headers, whole))


def is_out_of_credit(said: str) -> bool:
    return bool(_NO_CREDIT.search(said) or _DAILY_QUOTA.search(said))


def asks_for_responses(error: AgentError) -> bool:
    """Whether the server says that this model needs OpenAI's Responses API."""
    return error.kind in ("request", "setup") and bool(_FOR_RESPONSES.search(str(error)))


def _unwrap(body: Any) -> Mapping[str, Any]:
    if isinstance(body, list) and body:  # Gemini
        return _unwrap(body[0])
    if isinstance(body, dict):
        return _unwrap(body["error"]) if body.get("error") else body
    return {"message": body}


def _implied_status(error: Mapping[str, Any]) -> int:
    code = str(error.get("code"))
    if re.fullmatch(r"[45][0-9][0-9]", code):
        return int(code)
    return _STATUS_OF_TYPE.get(code) or _STATUS_OF_TYPE.get(str(error.get("type")), 500)


def _kind(status: int, text: str) -> ErrorKind:
    if status in (401, 402, 403) or is_out_of_credit(text) or _BAD_KEY.search(text):
        return "auth"
    if status == 429:
        return "rate_limit"
    if status == 413 or _OVERFLOW.search(text):
        return "context"
    if _FILTERED.search(text):
        return "refusal"
    if status in (404, 405) or status < 400 or _NO_MODEL.search(text):
        return "setup"
    return "server" if status >= 500 or status in (408, 409) else "request"


def asked_wait(headers: Mapping[str, str], body: str = "") -> float | None:
    """In seconds."""
    readers: tuple[Callable[[], float], ...] = (
        lambda: float(headers["retry-after-ms"]) / 1000,
        lambda: float(headers["retry-after"]),
        lambda: parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time(),
    )
    for read in readers:
        with suppress(KeyError, ValueError):
            if math.isfinite(seconds := read()):
                return max(seconds, 0)
    waits = (
        60 * float(minutes or 0) + float(amount) / (1000 if unit == "ms" else 1)
        for minutes, amount, unit in _WAIT.findall(body)
    )
    return max(waits, default=None)
