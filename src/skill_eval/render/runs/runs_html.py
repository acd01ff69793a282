"""The run history as HTML. Only `history_page` and `run_page` are whole pages."""

from collections.abc import Callable, Iterator
from itertools import cycle

from skill_eval.base.wording import plural
from skill_eval.evals.arms import arm_of
from skill_eval.evals.cases import Case
from skill_eval.evals.history.summaries import CONTROLS, ArmFigures, History, Metric, RunSummary
from skill_eval.evals.history.views import Track, matrix_of, tracks_of
from skill_eval.evals.records.record import Run, read_run
from skill_eval.evals.trials import TrialResult
from skill_eval.render.audit.summary import VERSION
from skill_eval.render.backends.charts import Bar, Point, Series, bar_chart, line_chart
from skill_eval.render.backends.elements import Content, Html, tag
from skill_eval.render.backends.page import RESULT_STYLES, page
from skill_eval.render.runs import figures
from skill_eval.render.runs import runs_tables as tables
from skill_eval.render.runs.html_trials import case_panel, html_table

STYLES = (*RESULT_STYLES, "runs.css")

Link = Callable[[RunSummary], str | None]

_RUNS_IN_A_TREND = 30
_TRIALS_SHOWN = 200  # of each run, on a page of many
_STATE_TONES = {"finished": "info", "errors": "error", "damaged": "error"}
_FOOTER = f"skill-eval {VERSION}. Whiskers are 95% intervals. Times are in UTC."


def history_page(history: History, metric: Metric, limit: int) -> str:
    """With the transcripts of the newest `limit` runs."""
    shown = history.runs[:limit]
    anchors = {run.folder: f"run-{index}" for index, run in enumerate(shown)}

    def link(run: RunSummary) -> str | None:
        return f"#{anchors[run.folder]}" if run.folder in anchors else None

    older = f"These are the newest {limit:,}. `skill-eval runs RUN` shows any other."
    transcripts = [
        tag("h2", "Transcripts"),
        tag("p.muted", older) if len(history.runs) > limit else None,
        [_run_panel(run, anchors[run.folder]) for run in shown],
    ]
    body = history_sections(history, metric, link), transcripts if shown else None
    return _page("Run history", tables.headline(history), body)


def run_page(summary: RunSummary, run: Run) -> str:
    return _page(summary.subject, run.header.id, run_sections(summary, run))


def _page(title: str, subtitle: str, body: Content) -> str:
    brand = tag("p.brand", "skill-eval runs")
    masthead = tag("header.masthead", brand, tag("h1", title), tag("p.muted", subtitle))
    return page(title, masthead, tag("main", body), tag("footer", _FOOTER), styles=STYLES)


def history_sections(history: History, metric: Metric, link: Link) -> Iterator[Content]:
    """For inside a `main`, under STYLES. `link` gives the address of a run's transcripts."""
    tracks, title = tracks_of(history), tables.SCALES[metric].title
    yield [tag("p.alert", problem) for problem in history.problems]
    if (matrix := matrix_of(tracks)).cells:
        numbers = range(1, len(matrix.models) + 1)
        grid = html_table(["Skill", *matrix.models], tables.matrix_rows(matrix, metric), numbers)
        yield tag("h2", "Skills by model")
        yield tag("p.muted", f"{title}. {tables.MATRIX_TITLE}, in the latest complete run.")
        yield tag("div.card", grid)
    if tracks:
        yield tag("h2", "Latest results and trends")
        yield tag("p.muted", f"{title}.")
        top = tables.full_bar(tracks, metric)
        yield tag("div.tracks", [_track_card(track, metric, top) for track in tracks])
    if history.runs:
        rows = [_run_row(run, link(run)) for run in history.runs]
        yield tag("h2", "Runs")
        yield tag("div.card.runs", html_table(tables.RUN_HEAD, rows, right=(5, 6)))


def _state_pill(run: RunSummary) -> Html:
    tone = "neutral" if run.replaced_by else _STATE_TONES.get(run.state, "inconclusive")
    return tag(f"span.pill.{tone}", tables.state_of(run))


def _run_row(run: RunSummary, address: str | None) -> list[Content]:
    name, *cells, _ = tables.run_row(run)
    code = tag("code", name)
    return [tag("a", code, href=address) if address else code, *cells, _state_pill(run)]


def _measured(arm: ArmFigures, metric: Metric) -> tuple[float | None, float | None, float | None]:
    """A value, and the ends of its interval."""
    rate = arm.success if metric == "success" else None
    return (rate.value, rate.low, rate.high) if rate else (arm.value(metric), None, None)


def _track_card(track: Track, metric: Metric, top: float) -> Html:
    scale, arms = tables.SCALES[metric], track.latest.arms
    colours = cycle((0, 2, 3, 4, 5))
    tones = {name: 1 if name in CONTROLS else next(colours) for name in arms}
    bars = [
        Bar(tables.arm_label(name), *_measured(arm, metric), tones[name])
        for name, arm in arms.items()
    ]
    series = [Series(tables.arm_label(a), _trend(track, a, metric), tone=tones[a]) for a in arms]
    title, trend = f"{track.subject} on {track.model}", None
    if any(len(each.points) > 1 for each in series):
        about = "Run, oldest first"
        trend = line_chart(
            f"Trend of {title}", series, x_label=about, top=scale.top, show=scale.show
        )
    latest = bar_chart(tables.track_source(track), bars, top=top, show=scale.show)
    return tag("div.card.trend" if trend else "div.card", tag("h4", title), latest, trend)


def _trend(track: Track, arm: str, metric: Metric) -> list[Point]:
    points = []
    for place, (run, arms) in list(enumerate(reversed(track.measurements), 1))[-_RUNS_IN_A_TREND:]:
        value, low, high = _measured(arms[arm], metric) if arm in arms else (None, None, None)
        if value is not None:
            note = f"in {tables.short_id(run.header.id)}, {tables.when(run.answered_in[0])}"
            points.append(Point(place, value, low, high, note))
    return points


def _run_panel(summary: RunSummary, anchor: str) -> Html:
    header = summary.header
    about = f"{tables.short_id(header.id)}  {tables.when(header.timestamp)}"
    name = tag("div.name", tag("h2", f"{summary.subject}: {header.kind}"), tag("code", about))
    # A link to what is inside a closed panel opens it.
    body = tag("div.run", run_sections(summary, read_run(summary.folder), _TRIALS_SHOWN), id=anchor)
    return tag("details.panel", tag("summary", name, _state_pill(summary)), body)


def run_sections(summary: RunSummary, run: Run, most: int | None = None) -> Iterator[Content]:
    """One run's figures and transcripts, under STYLES. With `most`, about that many trials."""
    about = f"{figures.extent(run)}; {figures.conditions(run.header)}; {figures.spending(run)}"
    yield tag("p.muted", about)
    yield [tag("p.alert", problem) for problem in summary.damage]
    yield [tag("p.note", remark) for remark in tables.remarks(run)]
    if summary.arms:
        yield tag("div.card", html_table(tables.ARM_HEAD, tables.arm_rows(summary), range(2, 8)))
    by_case, room = tables.trials_by_case(summary, run), most and most // len(summary.models)
    for model in summary.models:
        own = {name: [t for t in trials if t.model == model] for name, trials in by_case.items()}
        yield tag("h3.model", f"Answers of {model}") if any(own.values()) else None
        yield _cases(run, {name: trials for name, trials in own.items() if trials}, room)


def _cases(run: Run, by_case: dict[str, list[TrialResult]], room: int | None) -> Iterator[Html]:
    shown = 0
    for index, (name, trials) in enumerate(by_case.items()):
        if room is not None and shown > room:
            command = tag("code", f"skill-eval runs {tables.short_id(run.header.id)} --format html")
            yield tag("p.muted", f"{plural(len(by_case) - index, 'more case')}: ", command)
            return
        arms = dict.fromkeys(trial.arm for trial in trials)
        case = run.cases[name].case if name in run.cases else Case(name, "", ())
        yield case_panel(case, {tables.arm_label(arm): arm_of(trials, arm) for arm in arms})
        shown += len(trials)
