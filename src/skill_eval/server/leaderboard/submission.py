"""A published result: skillmark's flat payload, or a `result.json` as it is."""

import json
import unicodedata
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    model_validator,
)
from pydantic.alias_generators import to_camel

from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.masking import Masks
from skill_eval.facts.scan.secrets import mask_secrets, masked_name
from skill_eval.server.refusals import parse_object, validated
from skill_eval.skill.limits import MEGABYTE

MAX_SUBMISSION_BYTES = 10 * MEGABYTE
OWN_FIGURES = ("auditGrade", "auditScore", "caseCount", "interval", "agent")  # not skillmark's

_FORMAT_VERSION = 1  # of the newest result.json that this reads


def _one_line(text: str) -> str:
    if not text.isprintable():
        raise ValueError("it holds a control or invisible character")
    return unicodedata.normalize("NFC", text).strip()


def _has_a_letter(text: str) -> str:
    if not any(map(str.isalnum, text)):
        raise ValueError("it needs a letter or a digit")
    return text


def _web_address(url: str | None) -> str | None:
    """Anything else is dropped, as it would become a link."""
    url = url or ""
    try:
        parts = urlsplit(url)
    except ValueError:
        return None
    is_plain = bool(parts.hostname) and "@" not in parts.netloc and not {" ", "\\"} & set(url)
    return url if is_plain and url.startswith(("https://", "http://")) else None


def _plausible(moment: datetime) -> datetime:
    known = moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    if known.year < 1970:
        raise ValueError("it is not a plausible time")
    if known > datetime.now(UTC) + timedelta(days=1):
        raise ValueError("it is more than a day ahead. Check the clock where the result was made")
    return known


def _in_utc(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"


def _inner(key: str) -> BeforeValidator:
    """In a result.json, a score is inside an object of the same name."""
    return BeforeValidator(lambda value: value.get(key) if isinstance(value, dict) else value)


Name = Annotated[
    str,
    Field(max_length=200),
    AfterValidator(_one_line),
    AfterValidator(_has_a_letter),
    AfterValidator(masked_name),
]
Address = Annotated[
    str, Field(max_length=2000), AfterValidator(_one_line), AfterValidator(mask_secrets)
]
Percent = Annotated[float, Field(ge=0, le=100, strict=True)]
Amount = Annotated[float, Field(ge=0, le=10**12, strict=True)]
Count = Annotated[int, Field(ge=0, le=10**9, strict=True)]


class _Shape(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, frozen=True)


class Interval(_Shape):
    low: Percent
    high: Percent

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.low > self.high:
            raise ValueError("`low` is above `high`")
        return self


class Figures(_Shape):
    """What the leaderboard shows of one run."""

    skill_id: Name
    skill_name: Name
    hash: Name
    model: Name
    accuracy: Percent
    security_score: Annotated[Percent | None, _inner("securityScore")] = None
    trigger_score: Annotated[Percent | None, _inner("triggerScore")] = None
    tokens_total: Amount | None = None
    duration_ms: Amount | None = None
    cost_usd: Amount | None = None
    runs: Annotated[Count, Field(ge=1)] = 1
    timestamp: Annotated[datetime, AfterValidator(_plausible), PlainSerializer(_in_utc)] | None = (
        None
    )
    source: Address | None = None
    repo_url: Annotated[Address | None, AfterValidator(_web_address)] = None
    audit_grade: Literal["A", "B", "C", "D", "F"] | None = None
    audit_score: Percent | None = None
    case_count: Count | None = None
    interval: Interval | None = None
    agent: Name | None = None


class _TestFile(_Shape):
    name: Name
    content: str


class _Attachments(_Shape):
    test_files: list[_TestFile] | None = Field(None, max_length=1000)
    report_markdown: str | None = None


@dataclass(frozen=True)
class Submission:
    """Both parts are under the keys of the flat payload, with secrets masked."""

    figures: dict[str, Any]
    attachments: dict[str, Any]  # `rawJson` is the whole result.json, parsed

    def to_payload(self) -> dict[str, Any]:
        payload = {**self.figures, **self.attachments}
        if "rawJson" in payload:
            payload["rawJson"] = json.dumps(payload["rawJson"])
        return {key: value for key, value in payload.items() if value is not None}


def read_submission(posted: dict[str, Any], report: str | None = None) -> Submission:
    if "aggregatedMetrics" in posted:
        whole, metrics = posted, posted["aggregatedMetrics"]
        if not isinstance(metrics, dict):
            raise SkillEvalError("`aggregatedMetrics` must be an object that holds `accuracy`.")
        if posted.get("caseCount") == 0 and metrics.get("accuracy") is None:
            raise SkillEvalError(
                "This benchmark had only trigger queries, so it has no pass rate to rank by."
            )
        given = {"source": posted.get("skillSource"), **posted, **metrics}
    else:
        raw = posted.get("rawJson") or {}
        whole = raw if isinstance(raw, dict) else parse_object(str(raw), "`rawJson`")
        # skillmark's client knows nothing of these, but passes on the file that holds them.
        given = {**{key: whole.get(key) for key in OWN_FIGURES}, **posted}
    for document in (posted, whole):
        _check_usable(document)
    given |= {"reportMarkdown": report} if report else {}
    given = {key: value for key, value in given.items() if value is not None}
    figures = validated(Figures, given)
    attachments = validated(_Attachments, given).model_dump(by_alias=True) | {"rawJson": whole}
    shown = figures.model_dump(by_alias=True)
    return Submission(shown, Masks()({key: each for key, each in attachments.items() if each}))


def _check_usable(result: dict[str, Any]) -> None:
    version = result.get("format_version")
    if isinstance(version, int) and version > _FORMAT_VERSION:
        raise SkillEvalError(
            f"This result is in a format newer than {_FORMAT_VERSION}. Upgrade skill-eval."
        )
    if result.get("status") == "error":
        raise SkillEvalError(
            'This result\'s `status` is "error": some of its trials never ran, so it is no score. '
            "Finish it with `skill-eval benchmark --resume`."
        )
