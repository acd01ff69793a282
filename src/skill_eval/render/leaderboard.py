"""A leaderboard's replies as blocks, and an entry as a badge."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from skill_eval.audit.results.result import grade_for
from skill_eval.base.wording import model_labels, out_of_100, plural
from skill_eval.render import blocks as b
from skill_eval.render.backends.elements import tag
from skill_eval.render.backends.terminal import clipped
from skill_eval.render.figures import UNKNOWN, dollars, number

SELF_REPORTED = "Results are self-reported: submitters choose and run their own tests."
SHORT_ID = 8  # characters of a result's id, which are enough to name it

_BADGE_COLORS = {"A": "#17733d", "B": "#0b6e78", "C": "#8a6100", "D": "#b04300", "F": "#bd2130"}
_LETTER_WIDTHS = {**dict.fromkeys(" .·-ilt", 3.8), "%": 11}  # in pixels; any other takes 7
_STORED = {  # by whether the result was there already, and whether a report was taken
    (False, False): "now, with no report",
    (False, True): "now, with its report",
    (True, False): "earlier",
    (True, True): "earlier, and this report now",
}


class _Reply(BaseModel):
    """Any server may have sent it, so little is required."""

    model_config = ConfigDict(alias_generator=to_camel, frozen=True)


class Bounds(_Reply):
    low: float
    high: float


class _Measured(_Reply):
    composite_score: float | None = None
    interval: Bounds | None = None
    case_count: int | None = None
    result_id: str = ""
    agent: str | None = None


class Result(_Measured):
    audit_grade: str | None = None
    timestamp: str = ""
    model: str = ""
    pass_rate: float | None = Field(None, alias="accuracy")
    security_score: float | None = None
    trigger_score: float | None = None
    tokens_total: float | None = None
    cost_usd: float | None = None


class Namesake(_Reply):
    submitter: str


class Entry(_Measured):
    skill_name: str
    rank: int | None = None
    submitter: str = ""
    best_model: str | None = None
    best_pass_rate: float | None = Field(None, alias="bestAccuracy")
    best_security: float | None = None
    best_trigger: float | None = None
    latest_audit_grade: str | None = None
    result_count: int | None = None
    history: list[Result] = Field(default_factory=list)
    namesakes: list[Namesake] = Field(default_factory=list)


class Ranking(_Reply):
    entries: list[Entry]
    total: int | None = None


class Success(_Reply):
    success: Literal[True]


class Receipt(Success):
    leaderboard_url: str = ""
    rank: int | None = None
    duplicate: bool = False
    result_id: str = ""
    attached: list[str] = Field(default_factory=list)


def share(value: float | None) -> str:
    """Of a figure that is in percent already."""
    return UNKNOWN if value is None else f"{out_of_100(value, decimals=1)}%"


def _cells(measured: _Measured, pass_rate: float | None, *scores: float | None) -> list[str]:
    bounds = measured.interval
    return [
        number(measured.composite_score, 1),
        share(pass_rate) + (f" ({bounds.low:.0f} to {bounds.high:.0f})" if bounds else ""),
        *map(share, scores),
        number(measured.case_count),
    ]


_MEASURES = ("Score", "Pass rate", "Security", "Trigger", "Cases", "Audit")


def _extent(shown: int, offset: int, total: int | None, noun: str) -> str:
    """Which part of a list is shown, and how to get the next."""
    last = offset + shown
    if not shown:
        return f"--offset {offset} is past the end, at {plural(total or 0, noun)}."
    more = f" For the next, add --offset {last}." * (last < (total or 0))
    return f"{offset + 1:,} to {last:,} of {plural(total or last, noun)}.{more}"


def ranking_blocks(ranking: Ranking, search: str, offset: int) -> list[b.Block]:
    if not (ranking.entries or ranking.total):
        nothing = f"No skill matches `{search}`." if search else "Nothing has been published yet."
        return [b.Paragraph(nothing)]
    labels = model_labels((each.best_model or "", each.agent) for each in ranking.entries)
    rows = [
        [
            str(entry.rank or rank),
            clipped(entry.skill_name, 40),
            clipped(entry.submitter, 20),
            clipped(labels[entry.best_model or "", entry.agent], 30),
            *_cells(entry, entry.best_pass_rate, entry.best_security, entry.best_trigger),
            entry.latest_audit_grade or UNKNOWN,
        ]
        for rank, entry in enumerate(ranking.entries, offset + 1)
    ]
    table = b.Table(("#", "Skill", "By", "Model", *_MEASURES), rows, (0, 4, 6, 7, 8))
    extent = _extent(len(rows), offset, ranking.total, "matching skill" if search else "skill")
    return [table, b.Paragraph(extent), b.Paragraph(SELF_REPORTED, "muted")]


def entry_blocks(entry: Entry, offset: int = 0) -> Iterator[b.Block]:
    pairs = [
        (entry.best_model or UNKNOWN, entry.agent),
        *((x.model, x.agent) for x in entry.history),
    ]
    labels = model_labels(pairs)
    name = entry.skill_name + (f" by {entry.submitter}" if entry.submitter else "")
    best = f"a score of {number(entry.composite_score, 1)} on {labels[pairs[0]]}"
    ranked = f", in result {entry.result_id[:SHORT_ID]}" * bool(entry.result_id)
    yield b.Title(name, about=f"Rank {number(entry.rank)}, with {best}{ranked}.")
    rows = [
        [
            each.result_id[:SHORT_ID],
            each.timestamp[:10],
            clipped(labels[each.model, each.agent], 30),
            *_cells(each, each.pass_rate, each.security_score, each.trigger_score),
            each.audit_grade or UNKNOWN,
            number(each.tokens_total),
            dollars(each.cost_usd),
        ]
        for each in entry.history
    ]
    head = "Result", "Tested", "Model", *_MEASURES, "Tokens", "Cost"
    yield b.Table(head, rows, (3, 5, 6, 7, 9, 10), keys=1)
    yield b.Paragraph(_extent(len(rows), offset, entry.result_count, "result"))
    if others := ", ".join(each.submitter for each in entry.namesakes):
        yield b.Paragraph(f"Also published under this name by {others}. See --submitter.")
    yield b.Paragraph(SELF_REPORTED, "muted")


def receipt_blocks(receipts: Sequence[tuple[Mapping[str, Any], Receipt]]) -> Iterator[b.Block]:
    """Each with the figures that were sent, all for one skill. The last has its rank now."""
    if not receipts:
        return
    figures, last = receipts[-1]
    name, is_new = figures["skillName"], not all(each.duplicate for _, each in receipts)
    these = "these results" if receipts[1:] else "this result"
    done = f"Published {name}" if is_new else f"{name} has {these} already"
    yield b.Paragraph(done + (f": it ranks {last.rank:,}." if last.rank else "."))
    labels = model_labels((sent["model"], sent["agent"]) for sent, _ in receipts)
    rows = [
        [
            receipt.result_id[:SHORT_ID],
            labels[sent["model"], sent["agent"]],
            share(sent["accuracy"]),
            _STORED[receipt.duplicate, "reportMarkdown" in receipt.attached],
        ]
        for sent, receipt in receipts
    ]
    yield b.Table(("Result", "Model", "Pass rate", "Stored"), rows, (2,))
    yield b.Paragraph(last.leaderboard_url)


def badge(pass_rate: float, audit_grade: str | None) -> str:
    """The pass rate, graded on the audit's scale, and then the audit's own grade."""
    grade = grade_for(pass_rate)
    segments = [("skill-eval", "#444c56"), (f"{grade} · {share(pass_rate)}", _BADGE_COLORS[grade])]
    if audit_grade:
        segments.append((f"audit {audit_grade}", _BADGE_COLORS[audit_grade]))
    boxes, words, left = [], [], 0
    for text, color in segments:
        length = round(sum(_LETTER_WIDTHS.get(letter, 7) for letter in text))
        boxes.append(tag("rect", x=left, width=length + 12, height=20, fill=color))
        boxes.append(tag("rect", x=left, width=int(left > 0), height=20, fill="#fff", opacity=".4"))
        # `textLength` fits the words to their box in whichever font is found.
        words.append(tag("text", text, x=left + 6, y=14, textLength=length))
        left += length + 12
    audited = f", audit grade {audit_grade}" if audit_grade else ""
    label = f"skill-eval: grade {grade}, {share(pass_rate)} pass rate{audited} (self-reported)"
    return tag(
        "svg",
        tag("title", label),
        tag("clipPath", tag("rect", width=left, height=20, rx=3), id="round"),
        tag("g", boxes, clip_path="url(#round)"),
        tag("g", words, fill="#fff", font_family="Verdana,DejaVu Sans,sans-serif", font_size=11),
        xmlns="http://www.w3.org/2000/svg",
        width=left,
        height=20,
        role="img",
        aria_label=label,
    )
