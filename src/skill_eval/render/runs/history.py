"""The recorded runs, with each skill's latest results and their trends."""

from collections.abc import Callable, Iterator
from itertools import cycle
from typing import NamedTuple

from skill_eval.base.wording import plural
from skill_eval.evals.history.summaries import (
    CONTROLS,
    ArmFigures,
    History,
    Metric,
    RunSummary,
    labels_in,
)
from skill_eval.evals.history.views import Matrix, Track, matrix_of, tracks_of
from skill_eval.evals.records.record import read_run
from skill_eval.evals.trials import WITH_SKILL, WITHOUT_SKILL
from skill_eval.improve.result import recorded_result
from skill_eval.render import blocks as b
from skill_eval.render import figures
from skill_eval.render.backends.terminal import clipped, short_path
from skill_eval.render.runs import improve, parts, transcripts
from skill_eval.render.runs.kept_files import PAGE_BYTES, embedded
from skill_eval.render.runs.transcripts import arm_label, short_id, state_of, when

Address = Callable[[RunSummary], str | None]

_RUNS_IN_A_TREND = 30
_TRIALS_SHOWN = 200  # of each run, on a page of many


class Scale(NamedTuple):
    title: str
    show: Callable[[float | None], str]
    top: float | None = None


_SCALES: dict[Metric, Scale] = {
    "success": Scale("Success rate: trials that passed every check", figures.percent, 1),
    "tokens": Scale("Tokens for one trial", figures.number),
    "cost": Scale("Cost of one trial", figures.dollars),
}


def blocks(history: History, metric: Metric, limit: int) -> Iterator[b.Block]:
    """With the transcripts of the newest `limit` runs."""
    links = {run.folder: f"#run-{index}" for index, run in enumerate(history.runs[:limit])}
    yield b.Detail(
        [b.Title("Run history", "skill-eval runs:", small_print=transcripts.SMALL_PRINT)]
    )
    yield b.Paragraph(headline(history))
    if history.runs:
        hint = b.Paragraph("`skill-eval runs RUN` shows a run's transcripts.", "muted")
        yield b.Summary([b.Glance([hint])])
    yield from body(history, metric, lambda run: links.get(run.folder), limit)
    yield b.Detail([b.Chapter("Transcripts", _folds(history, limit))])


def headline(history: History) -> str:
    place = short_path(str(history.folder))
    if history.runs:
        total = len(history.runs) + len(history.passed_over)
        share = f"{len(history.runs):,} of " * bool(history.passed_over)
        return f"{share}{plural(total, 'run')} in {place}"
    if history.passed_over:
        skills = sorted({skill.name for each in history.passed_over for skill in each.skills})
        models = sorted({model.name for each in history.passed_over for model in each.models})
        known = [clipped(", ".join(names), 300) for names in (skills, models)]
        return f"No run in {place} matches. Skills: {known[0]}. Models: {known[1]}."
    if history.problems:
        return f"No run in {place} can be read."
    return f"No runs in {place}. Each command that calls a model records one there."


def body(
    history: History, metric: Metric, address: Address, limit: int | None = None
) -> Iterator[b.Block]:
    """`address` gives that of a run's transcripts. A glance lists only `limit` runs."""
    tracks, scale = tracks_of(history), _SCALES[metric]
    values = [arm.value(metric) or 0 for track in tracks for arm in track.latest.arms.values()]
    top = scale.top or max(values, default=0) or 1  # one scale, so that any two bars compare
    # `optimize` goes by pass rates, so its success rates would tell another story than its report.
    optimized = [track for track in tracks if track.kind == "optimize" and metric == "success"]
    charts = b.BarCharts([_chart(track, metric, top) for track in tracks if track not in optimized])
    tests = b.BarCharts([_test_chart(track) for track in optimized])
    head = "Run", "Started (UTC)", "Kind", "Skill", "Models", "Scored", "Cost", "State"
    labels = labels_in(history.runs)
    rows = [
        _row(run, address(run), labels[run.models[0], run.header.agent]) for run in history.runs
    ]
    older = len(rows) - len(rows[:limit])
    more = b.Paragraph(f"and {older:,} older, which --limit shows" * bool(older), "muted")
    yield b.Detail([b.Items("Problems", history.problems, "errors")])
    yield b.Summary([b.Chapter("Skills by model", _matrix(matrix_of(tracks), metric))])
    yield b.Summary([b.Chapter(scale.title, [charts])])
    yield b.Summary([b.Chapter("Pass rate in the held-out test of optimize", [tests])])
    yield b.Detail([b.Chapter("Runs", [b.Table(head, rows, (5, 6), look="long")])])
    yield b.Glance([b.Table(head, rows[:limit], (5, 6)), more])


def _row(run: RunSummary, address: str | None, first_model: str) -> list[b.Cell]:
    header, more = run.header, len(run.models) - 1
    return [
        b.LinkedId(short_id(header.id), address),
        when(header.timestamp),
        header.kind,
        clipped(run.subject, 32),
        clipped(first_model, 32) + f" +{more}" * bool(more),
        f"{run.scored:,}/{header.planned:,}",
        figures.dollars(run.cost_usd),
        improve.verdict_mark(header) or state_of(run),
    ]


def _matrix(matrix: Matrix, metric: Metric) -> Iterator[b.Block]:
    scale, models = _SCALES[metric], matrix.models

    def cell(skill: str, model: str) -> str:
        if not (found := matrix.cells.get((skill, model))):
            return "-"
        after, before = (scale.show(found.value(a, metric)) for a in (WITH_SKILL, WITHOUT_SKILL))
        return f"{after} ({before})" if WITHOUT_SKILL in found.arms else after

    if matrix.cells:
        rows = [[skill, *(cell(skill, model) for model in models)] for skill in matrix.skills]
        about = "with the skill (without it in brackets), in the latest complete run."
        yield b.Paragraph(f"{scale.title.partition(':')[0]} {about}", "muted")
        yield b.Table(["Skill", *models], rows, range(1, len(models) + 1))


def _chart(track: Track, metric: Metric, top: float) -> b.BarChart:
    scale, arms, header = _SCALES[metric], track.latest.arms, track.latest.run.header
    accents, count = cycle((0, 2, 3, 4, 5)), len(track.measurements)
    colors = {name: 1 if name in CONTROLS else next(accents) for name in arms}
    bars = [_bar(arm, metric)._replace(color=colors[name]) for name, arm in arms.items()]
    series = [b.Series(arm_label(a), list(_trend(track, a, metric)), color=colors[a]) for a in arms]
    title, trend = f"{track.subject} on {track.model}", None
    if any(len(each.points) > 1 for each in series):
        trend = b.LineChart(f"Trend of {title}", series, "Run, oldest first", scale.top, scale.show)
    source = f"{track.kind} {short_id(header.id)}, {when(header.timestamp)}"
    source += f", latest of {count:,}" * (count > 1)
    return b.BarChart(title, bars, top, scale.show, source, trend)


def _test_chart(track: Track) -> b.BarChart:
    run = track.latest.run
    result = recorded_result(read_run(run.folder))
    bars = [
        parts.rate_bar(name, result.rate(arm), int(name in CONTROLS))
        for name, arm in result.arms.items()
    ]
    source = f"Run {short_id(run.header.id)}, {when(run.header.timestamp)}"
    about = f"{improve.headline(result)} {source}"
    return b.BarChart(f"{track.subject} on {track.model}", bars, about=about)


def _bar(arm: ArmFigures, metric: Metric) -> b.Bar:
    if metric != "success" or not (rate := arm.success):
        return b.Bar(arm_label(arm.arm), arm.value(metric))
    note = f"{figures.interval(rate)}, {plural(rate.cases, 'case')}"
    pass_rate = figures.percent(arm.checks_passed)
    note += f"; pass rate {pass_rate}" * (pass_rate != figures.percent(rate.value))
    return b.Bar(arm_label(arm.arm), rate.value, rate.low, rate.high, note=note)


def _trend(track: Track, arm: str, metric: Metric) -> Iterator[b.Point]:
    for place, (run, arms) in list(enumerate(reversed(track.measurements), 1))[-_RUNS_IN_A_TREND:]:
        if arm in arms and (bar := _bar(arms[arm], metric)).value is not None:
            note = f"in {short_id(run.header.id)}, {when(run.answered_in[0])}"
            yield b.Point(place, bar.value, bar.low, bar.high, note)


def _folds(history: History, limit: int) -> Iterator[b.Block]:
    older = f"These are the newest {limit:,}. `skill-eval runs RUN` shows any other."
    yield b.Paragraph(older * (len(history.runs) > limit), "muted")
    for index, run in enumerate(history.runs[:limit]):
        room = PAGE_BYTES // min(limit, len(history.runs))
        name = f"{run.subject}: {run.header.kind}"
        about = f"{short_id(run.header.id)}  {when(run.header.timestamp)}"
        yield b.Chapter(name, _answers(run, room), about, state_of(run), f"run-{index}")


def _answers(run: RunSummary, room: int) -> Iterator[b.Block]:
    """As a generator, it reads a record only while that one is drawn."""
    record = read_run(run.folder)
    yield from transcripts.body(run, record, embedded(record, room), _TRIALS_SHOWN)
