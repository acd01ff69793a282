"""Charts as SVG. Colours come from classes in charts.css, so that they follow the theme."""

from collections.abc import Iterator, Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from markupsafe import Markup

from skill_eval.render.backends.elements import Content, asset, tag
from skill_eval.render.backends.terminal import clipped
from skill_eval.render.blocks import Bar, BarChart, LineChart, Series, Show

_COLORS = 6
_WIDTH, _HEIGHT = 520, 260
_LEFT, _RIGHT, _TOP, _BOTTOM = 58, 20, 12, 44
_MOST_X_TICKS = 8
_KEY_CHARACTERS = 52  # that fit across the chart, at a phone's size of text
# From a point's middle: a square, a diamond and a triangle, for series whose colour is taken.
_SHAPES = ("m-4 -4h8v8h-8z", "m0 -6l6 6l-6 6l-6 -6z", "m0 -6l6 10h-12z")


def _share(value: float, top: float) -> str:
    return f"{100 * min(max(value / top, 0), 1):.1f}%"


def bar_chart(chart: BarChart) -> Markup:
    """Horizontal bars with whiskers."""
    rows = [
        (
            tag("span.bar-label", bar.label),
            tag(f"svg.tone-{bar.color % _COLORS}", _bar(bar, chart.top), aria_hidden="true"),
            tag("span.bar-value", chart.figure(bar)),
        )
        for bar in chart.bars
    ]
    caption = chart.about or chart.title
    return tag("div.bars", tag("h3", caption), rows, role="group", aria_label=caption)


def _bar(bar: Bar, end: float) -> Iterator[Markup]:
    yield tag("rect.track", width="100%", height="100%", rx=3)
    yield tag("rect.fill", width=_share(bar.value or 0, end), height="100%", rx=3)
    if bar.low is not None and bar.high is not None:
        low, high = _share(bar.low, end), _share(bar.high, end)
        yield tag("line.whisker", x1=low, x2=high, y1="50%", y2="50%")
        for edge in (low, high):
            yield tag("line.whisker", x1=edge, x2=edge, y1="25%", y2="75%")


class _Frame(NamedTuple):
    first: float
    last: float
    top: float

    def x(self, value: float) -> int:
        share = (value - self.first) / (self.last - self.first) if self.last > self.first else 0.5
        return round(_LEFT + 12 + share * (_WIDTH - _LEFT - _RIGHT - 24))

    def y(self, value: float) -> int:
        return round(_HEIGHT - _BOTTOM - value / self.top * (_HEIGHT - _TOP - _BOTTOM))


def line_chart(chart: LineChart) -> Markup:
    """Points with whiskers, from zero up."""
    title, series, x_label, top, show, _ = chart
    points = [point for each in series for point in each.points]
    xs = sorted({point.x for point in points}) or [0]
    highest = max((point.high or point.y for point in points), default=0)
    frame = _Frame(xs[0], xs[-1], top or _round_up(highest))
    tones = [(i if s.color is None else s.color) % _COLORS for i, s in enumerate(series)]
    columns = 1 if any(len(each.name) > _KEY_CHARACTERS // 2 for each in series) else 2
    drawn = []
    for index, (tone, each) in enumerate(zip(tones, series, strict=True)):
        shape = tones[:index].count(tone) % (len(_SHAPES) + 1)
        marks = _marks(each, shape, frame, show), _key(each.name, shape, *divmod(index, columns))
        drawn.append(tag(f"g.tone-{tone}", marks))
    height = _HEIGHT + 18 * ceil(len(series) / columns) + 4
    return tag(
        "svg.chart",
        tag("title", title),
        _axes(frame, xs, show),
        _text(x_label, (_LEFT + _WIDTH - _RIGHT) // 2, _HEIGHT - 8),
        drawn,
        viewBox=f"0 0 {_WIDTH} {height}",
        role="img",
    )


def _round_up(value: float) -> float:
    unit: float = 10 ** floor(log10(value)) if value > 0 else 1
    return next(step * unit for step in (1, 2, 4, 6, 8, 10) if step * unit >= value)


def _text(words: str, x: int, y: int, anchor: str = "middle") -> Markup:
    return tag("text", words, x=x, y=y, text_anchor=anchor)


def _axes(frame: _Frame, xs: Sequence[float], show: Show) -> Iterator[Markup]:
    for value in (frame.top * quarter / 4 for quarter in range(5)):
        y = frame.y(value)
        yield tag("line.grid", x1=_LEFT, x2=_WIDTH - _RIGHT, y1=y, y2=y)
        yield _text(show(value), _LEFT - 8, y + 4, "end")
    free_from = 0.0
    for value in xs:
        words = f"{value:g}"
        half = max(len(words) * 4.5 + 4, _WIDTH / _MOST_X_TICKS / 8)
        if frame.x(value) - half >= free_from:
            yield _text(words, frame.x(value), _HEIGHT - _BOTTOM + 18)
            free_from = frame.x(value) + half


def _dot(shape: int, x: int, y: int, *hint: Markup) -> Markup:
    if shape:
        return tag("path.fill", hint, d=f"M{x} {y}{_SHAPES[shape - 1]}")
    return tag("circle.fill", hint, cx=x, cy=y, r=4)


def _marks(series: Series, shape: int, frame: _Frame, show: Show) -> Iterator[Content]:
    if series.joined:
        route = " ".join(f"{frame.x(point.x)},{frame.y(point.y)}" for point in series.points)
        yield tag("polyline.route", points=route)
    for point in series.points:
        x = frame.x(point.x)
        if point.low is not None and point.high is not None:
            yield tag("line.range", x1=x, x2=x, y1=frame.y(point.low), y2=frame.y(point.high))
        hint = tag("title", f"{series.name}: {show(point.y)} {point.note}".strip())
        yield _dot(shape, x, frame.y(point.y), hint)


def _key(name: str, shape: int, row: int, column: int) -> list[Markup]:
    x, y = _LEFT + column * (_WIDTH - _LEFT) // 2, _HEIGHT + 14 + row * 18
    return [_dot(shape, x + 4, y - 4), _text(clipped(name, _KEY_CHARACTERS), x + 14, y, "start")]


def svg_file(chart: LineChart) -> str:
    opening, rest = str(line_chart(chart)).split(">", 1)
    backdrop = tag("rect.backdrop", width="100%", height="100%")
    head = f'{opening} xmlns="http://www.w3.org/2000/svg" width="{_WIDTH * 1.4:.0f}">'
    return f"{head}{tag('style', asset('charts.css'))}{backdrop}{rest}\n"
