"""What a report is made of. Every string is plain text, which each back end escapes in its way."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from skill_eval.evals.arms import ArmSummary
from skill_eval.evals.trials import TrialResult
from skill_eval.render.figures import percent

Tone = Literal["plain", "strong", "muted", "good", "doubtful", "bad", "info"]
Show = Callable[[float], str]


class Mark(NamedTuple):
    """A status in a word or two."""

    text: str
    tone: Tone


class LinkedId(NamedTuple):
    """An id, which a page links to its address."""

    text: str
    address: str | None


Cell = str | Mark | LinkedId


class Title(NamedTuple):
    name: str
    lead: str = ""  # the kind of report, to be read before the name, as in "Benchmark of"
    place: str = ""  # Markdown is written to be shared, so it leaves this out
    about: str = ""
    has_failed: bool | None = None
    small_print: str = ""  # at the foot of a page


class Paragraph(NamedTuple):
    text: str
    tone: Tone = "plain"
    verdict: Mark | None = None


class FactList(NamedTuple):
    values: Mapping[str, str]  # by label; one that is empty is left out


class Table(NamedTuple):
    head: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    right: Container[int] = ()  # the columns that hold numbers
    title: str = ""
    keys: int = 0  # if it can be continued below itself, how many columns each part repeats
    look: Literal["plain", "long", "phases"] = "plain"  # on a page: a line a row, or as tiles
    elastic: int | None = None  # a column of prose, which a terminal cuts short to fit

    @property
    def lines(self) -> list[list[str]]:
        """The head, and then each row, as plain text."""
        rows = (self.head, *self.rows)
        return [[cell if isinstance(cell, str) else cell.text for cell in row] for row in rows]


class Items(NamedTuple):
    """A list, of which a terminal shows the start and counts the `rest`."""

    title: str
    items: Sequence[str]
    kind: Literal["list", "errors", "notes"] = "list"
    rest: str = "more"


class Code(NamedTuple):
    text: str
    language: str


class Bar(NamedTuple):
    label: str
    value: float | None  # None for what was not measured
    low: float | None = None
    high: float | None = None
    color: int = 0  # 0 is the accent, and 1 the grey of a control
    note: str = ""  # for where the interval cannot be drawn


class Point(NamedTuple):
    x: float
    y: float
    low: float | None = None
    high: float | None = None
    note: str = ""  # shown on hover


class Series(NamedTuple):
    name: str
    points: Sequence[Point]
    joined: bool = True
    color: int | None = None  # by default, its place in the list


class LineChart(NamedTuple):
    title: str
    series: Sequence[Series]
    x_label: str
    top: float | None = 1  # with None, a round number above the points
    show: Show = percent
    file: str = ""  # where it is saved as an image, beside the report


class BarChart(NamedTuple):
    title: str
    bars: Sequence[Bar]
    top: float = 1  # the value of a full bar
    show: Show = percent
    about: str = ""
    trend: LineChart | None = None  # of the same figures, for a page

    def figure(self, bar: Bar) -> str:
        return "n/a" if bar.value is None else self.show(bar.value)


class BarCharts(NamedTuple):
    charts: Sequence[BarChart]


class Download(NamedTuple):
    address: str
    name: str  # to save it under
    remark: str = ""


Downloads = Callable[[TrialResult, str], Download | None]  # of a produced file, if it is kept


class CaseAnswers(NamedTuple):
    name: str
    prompt: str
    arms: Mapping[str, ArmSummary]  # by the label to show, each with this case's trials alone
    is_open: bool = False

    @property
    def runs(self) -> list[int]:
        return sorted({trial.run_index for arm in self.arms.values() for trial in arm.results})

    def label(self, arm: str, run: int) -> str:
        return arm if self.runs == [0] else f"{arm}, run {run + 1}"


class Transcripts(NamedTuple):
    cases: Sequence[CaseAnswers]
    downloads: Downloads = lambda trial, path: None


class Embedded(NamedTuple):
    """What has reporters of its own, as an audit does. Each returns what is escaped already."""

    text: Callable[..., Iterable[str]]  # given the terminal's Style
    markdown: Callable[[], str]
    html: Callable[[], str]


class Chapter(NamedTuple):
    """A heading over blocks. It is left out if they draw nothing."""

    heading: str
    blocks: Iterable["Block"]
    about: str = ""
    status: Mark | None = None
    anchor: str = ""  # with one, a page keeps it folded until it is clicked or linked to


@dataclass(frozen=True)
class _Group:
    blocks: Iterable["Block"]  # a generator is run only if it is drawn


class Card(_Group):
    """Blocks that belong together."""


class Summary(_Group):
    """Yielded first, as a page is read from its top. A terminal shows these last, in reverse."""


class Detail(_Group):
    """More than a terminal has room for."""


class Glance(_Group):
    """For a terminal alone: the short form of a Detail, or a hint about this machine."""


Words = Title | Paragraph | FactList | Table | Items | Code | Transcripts
Drawn = Words | LineChart | BarCharts | Embedded | Chapter | Card
Block = Drawn | Summary | Detail | Glance


def arranged(blocks: Iterable[Block], *, for_terminal: bool = False) -> list[Drawn]:
    """The blocks to draw, in their order. A report may yield empty ones, which are dropped."""
    first: list[Drawn] = []
    last: list[Drawn] = []
    for block in blocks:
        match block:
            case Summary(inner) if for_terminal:
                last[:0] = arranged(inner, for_terminal=True)
            case Summary(inner) | Detail(inner) | Glance(inner):
                if not isinstance(block, Detail if for_terminal else Glance):
                    first += arranged(inner, for_terminal=for_terminal)
            case Paragraph("") | Code("") | Table(rows=[]) | Items(items=[]):
                pass
            case BarCharts([]) | Transcripts([]):
                pass
            case _:
                first.append(block)
    return first + last
