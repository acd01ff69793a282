"""Draw blocks for a terminal."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import assert_never

from skill_eval.evals.trials import TrialResult
from skill_eval.render import blocks as b
from skill_eval.render import figures
from skill_eval.render.backends.terminal import Style, as_text, clipped, printable, table, width

_COLORS = {"strong": "bold", "muted": "dim", "good": "green", "doubtful": "yellow", "bad": "red"}
_MOST_ITEMS = 8
_BAR_COLUMNS, _LABEL_COLUMNS, _PLOT_COLUMNS = 30, 24, 40
_LEAST_ELASTIC = 15


def draw(blocks: Iterable[b.Block], style: Style, *, fit: bool = False) -> str:
    """With `fit`, a table that is too wide, and has keys, is continued below itself."""
    return as_text(_lines(blocks, style, fit))


def _lines(blocks: Iterable[b.Block], style: Style, fit: bool) -> Iterator[str]:
    last = None
    for block in b.arranged(blocks, for_terminal=True):
        if lines := list(_drawn(block, style, fit)):
            runs_on = type(block) is last and last in (b.Title, b.Paragraph)
            yield from [""] * bool(last and not runs_on) + lines
            last = type(block)


def _drawn(block: b.Drawn, style: Style, fit: bool) -> Iterator[str]:
    match block:
        case b.Title(name, place=place, about=about):
            yield f"{_toned(name, 'strong', style)}  {_toned(place, 'muted', style)}".rstrip()
            yield from [_toned(about, "muted", style)] * bool(about)
        case b.Paragraph(text, tone, verdict):
            # What is muted holds paths and commands, which are there to be copied.
            words = printable(text) if tone == "muted" else style.wrap(printable(text), 0)
            words = style(words, _COLORS[tone]) if tone in _COLORS else words
            yield f"{words}: {_toned(*verdict, style)}" if verdict else words
        case b.FactList(values):
            yield from (style.wrap(printable(f"{k}: {v}"), 2) for k, v in values.items() if v)
        case b.Table():
            yield from _table(block, style, fit)
        case b.Items(_, items, "notes"):
            yield from (f"{style('note:', 'cyan')} {style.wrap(printable(n), 6)}" for n in items)
        case b.Items(title, items, rest=rest):
            more = len(items) - _MOST_ITEMS
            yield _toned(title, "strong", style)
            for item in items if more <= 1 else [*items[:_MOST_ITEMS], f"and {more:,} {rest}"]:
                yield "  " + style.wrap(printable(item), 4)
        case b.Code(text):
            yield from _quoted(text, "  | ")
        case b.LineChart():
            yield from plot_lines(block, style)
        case b.BarCharts(charts):
            yield from bar_lines(charts, style)
        case b.Transcripts(cases):
            for index, case in enumerate(cases):
                yield from [""] * bool(index) + list(_case(case, style))
        case b.Embedded():
            yield from block.text(style)
        case b.Chapter(heading, inner, about, status):
            if lines := list(_lines(inner, style, fit)):
                heading = ", ".join(filter(None, (heading, about, status and status.text)))
                yield from (_toned(f"== {heading} ==", "strong", style), *lines)
        case b.Card(inner):
            yield from _lines(inner, style, fit)
        case _:
            assert_never(block)


def _toned(text: str, tone: b.Tone, style: Style) -> str:
    return style(printable(text), _COLORS[tone]) if tone in _COLORS else printable(text)


def _quoted(text: str, margin: str) -> list[str]:
    """The margin keeps a model's words from passing for this tool's."""
    return [(margin + printable(line)).rstrip() for line in text.splitlines() or [""]]


def _table(block: b.Table, style: Style, fit: bool) -> Iterator[str]:
    lines, keys = block.lines, block.keys
    widths = [max(map(width, column)) + 2 for column in zip(*lines, strict=True)]
    if (elastic := block.elastic) is not None:
        room = max(_LEAST_ELASTIC, style.columns - sum(widths) + widths[elastic])
        for line in lines:
            line[elastic] = clipped(line[elastic], room)
    parts = [list(range(keys + 1))]
    for index in range(keys + 1, len(widths)):
        if fit and keys and sum(widths[each] for each in (*parts[-1], index)) - 2 > style.columns:
            parts.append(list(range(keys)))
        parts[-1].append(index)
    yield from [_toned(block.title, "strong", style)] * bool(block.title)
    for part in parts:
        head, *rows = ([line[index] for index in part] for line in lines)
        right = [place for place, index in enumerate(part) if index in block.right]
        yield from [""] * (part is not parts[0])
        yield from ("  " * bool(block.title) + line for line in table(head, rows, style, right))


def bar_lines(charts: Sequence[b.BarChart], style: Style) -> Iterator[str]:
    """The bars of all the charts line up."""
    labels = {x.label: printable(clipped(x.label, _LABEL_COLUMNS)) for c in charts for x in c.bars}
    label_width = max(map(width, labels.values()))
    figure_width = max(len(chart.figure(bar)) for chart in charts for bar in chart.bars)
    for chart in charts:
        yield f"{printable(chart.title)}  {_toned(chart.about, 'muted', style)}".rstrip()
        for bar in chart.bars:
            label = labels[bar.label] + " " * (label_width - width(labels[bar.label]))
            filled = round(_BAR_COLUMNS * (bar.value or 0) / chart.top)
            drawn = style("█" * filled, "cyan") + style("░" * (_BAR_COLUMNS - filled), "dim")
            figure, note = chart.figure(bar).rjust(figure_width), _toned(bar.note, "muted", style)
            yield f"  {label}  {drawn}  {figure}  {note}".rstrip()


def plot_lines(chart: b.LineChart, style: Style) -> Iterator[str]:
    """On its side: a dot for each point, on a line that spans its interval."""
    top = chart.top or max((p.high or p.y for s in chart.series for p in s.points), default=0) or 1
    yield _toned(chart.title, "strong", style)
    for series in chart.series:
        yield " " * 6 + printable(series.name)
        for point in series.points:
            ends = (point.y if end is None else end for end in (point.low, point.y, point.high))
            low, dot, high = (round(_PLOT_COLUMNS * end / top) for end in ends)
            marks = " " * low + "─" * (dot - low) + "●" + "─" * (high - dot)
            yield f"{point.x:>4g} │{style(marks.ljust(_PLOT_COLUMNS + 1), 'cyan')}│"
    quarter = _PLOT_COLUMNS // 4
    yield "     └" + ("─" * (quarter - 1)).join("┬" * 5) + "┘"
    yield " " * 6 + "".join(chart.show(top * n / 4).ljust(quarter) for n in range(5)).rstrip()


def _case(case: b.CaseAnswers, style: Style) -> Iterator[str]:
    yield _toned(f"== {case.name} ==", "strong", style)
    yield from _quoted(case.prompt, "> ") if case.prompt else ()
    for label, arm in case.arms.items():
        for trial in arm.results:
            yield from ("", *_trial(case.label(label, trial.run_index), trial, style))


def _trial(label: str, trial: TrialResult, style: Style) -> Iterator[str]:
    said, verdict = trial.transcript, "error" if trial.error else "failed"
    verdict = style("passed", "green") if trial.passed else style(verdict, "red")
    yield f"{printable(label)}: {verdict}  {style(figures.trial_spending(trial), 'dim')}".rstrip()
    for call in said.tool_calls if said else ():
        given = clipped(json.dumps(call.input, ensure_ascii=False), 200)
        outcome = "failed: " * call.is_error + clipped(call.output, 200)
        yield _toned(f"  {call.name} {given} → {outcome}", "muted", style)
    yield from _quoted(said.text, "  | ") if said and said.text else ()
    if trial.files:
        yield printable(f"  Files: {clipped(', '.join(trial.files), 300)}")
    for check in trial.checks:
        sign = style("✓", "green") if check.passed else style("✕", "red")
        words = check.text if check.passed else f"{check.text}. {check.evidence}"
        yield f"  {sign} {style.wrap(printable(clipped(words, 600)), 4)}"
    if trial.error:
        yield "  " + style.wrap(printable(f"{trial.error.kind}: {trial.error.message}"), 2)
