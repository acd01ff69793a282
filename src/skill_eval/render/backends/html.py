"""Draw blocks as HTML: a page of their own, or a part of one of the server's."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import assert_never

from markupsafe import Markup

from skill_eval.agents.protocol import ToolCall
from skill_eval.base.wording import plural
from skill_eval.evals.arms import ArmSummary
from skill_eval.evals.checks.results import CheckResult
from skill_eval.evals.trials import TrialResult
from skill_eval.render import blocks as b
from skill_eval.render import figures
from skill_eval.render.backends.charts import bar_chart, line_chart
from skill_eval.render.backends.elements import Content, folded, lines, page, tag, verdict_mark
from skill_eval.render.backends.terminal import clipped

STYLES = ("report.css", "blocks.css", "charts.css")

_SCORE_TONES = {1.0: "good", 0.0: "bad", None: "muted"}
_MOST_CHARACTERS = 20_000
_MOST_OF_A_TOOL_CALL = 2000
_MOST_FILES = 200


def draw(blocks: Iterable[b.Block]) -> str:
    """A whole page, which the first block names if it is a Title."""
    shown = b.arranged(blocks)
    titles = [block for block in shown[:1] if isinstance(block, b.Title)]
    body = tag("main", fragment(shown[len(titles) :]))
    footer = [tag("footer", title.small_print) for title in titles]
    name = titles[0].name if titles else "report"
    return page(name, _parts(titles), body, footer, styles=STYLES)


def fragment(blocks: Iterable[b.Block]) -> Markup:
    """For a page that has STYLES."""
    return tag("div.sections", _parts(blocks))


def _parts(blocks: Iterable[b.Block]) -> list[Content]:
    return [part for block in b.arranged(blocks) for part in _drawn(block) if part]


def _drawn(block: b.Drawn) -> Iterator[Content]:
    match block:
        case b.Title(name, lead, place, about, has_failed):
            yield tag(
                "header.masthead",
                lead and tag("p.brand", lead.rstrip(":")),
                tag("h1", None if has_failed is None else verdict_mark(has_failed), name),
                [tag("p.muted", line) for line in (place, about) if line],
            )
        case b.Paragraph(text, tone, verdict):
            yield tag("p.strong", _cell(verdict), " ", text) if verdict else tag(f"p.{tone}", text)
        case b.FactList(values):
            yield tag("dl", [(tag("dt", k), tag("dd", v)) for k, v in values.items() if v])
        case b.Table(look="phases"):
            yield tag("div.columns.tiles", [_tile(*row) for row in block.rows])
        case b.Table():
            yield _table(block)
        case b.Items(_, items, "errors"):
            yield [tag("div.alert", lines(item) if "\n" in item else item) for item in items]
        case b.Items(_, items, "notes"):
            yield [tag("p.note", note) for note in items]
        case b.Items(title, items):
            listed = tag("ul.paths", [tag("li", item) for item in items])
            yield folded(f"{title} ({len(items):,})", listed)
        case b.Code(text):
            yield tag("div.said", lines(text))
        case b.LineChart():
            yield tag("div.card", line_chart(block))
        case b.BarCharts(charts):
            yield tag("div.charts", map(_chart_card, charts))
        case b.Transcripts(cases, downloads):
            yield [_case(case, downloads) for case in cases]
        case b.Embedded():
            yield Markup(block.html())
        case b.Chapter(heading, inner, about, status, anchor) if anchor:
            # A link to what is inside a closed panel opens it.
            yield _panel(heading, about, _cell(status), tag("div.run", _parts(inner), id=anchor))
        case b.Chapter(heading, inner):
            yield (parts := _parts(inner)) and [tag("h2", heading), parts]
        case b.Card(inner):
            yield (parts := _parts(inner)) and tag("div.card", parts)
        case _:
            assert_never(block)


def _cell(cell: b.Cell | None) -> Content:
    match cell:
        case b.Mark(text, tone):
            return tag(f"span.pill.{tone}", text)
        case b.LinkedId(text, address):
            return tag("a", tag("code", text), href=address) if address else tag("code", text)
    return cell


def _table(block: b.Table) -> Markup:
    """A wide table scrolls, by keyboard too."""

    def row(name: str, cells: Sequence[b.Cell]) -> Markup:
        kinds = (name + ".number" * (index in block.right) for index in range(len(cells)))
        return tag("tr", map(tag, kinds, map(_cell, cells)))

    body = tag("tbody", [row("td", cells) for cells in block.rows])
    whole = tag("div.scroll", tag("table", tag("thead", row("th", block.head)), body), tabindex=0)
    return tag(f"div.card.{block.look}", block.title and tag("h3", block.title), whole)


def _chart_card(chart: b.BarChart) -> Markup:
    heading, trend = chart.about and tag("h4", chart.title), chart.trend and line_chart(chart.trend)
    return tag("div.card.trend" if trend else "div.card", heading, bar_chart(chart), trend)


def _tile(*row: b.Cell) -> Markup:
    """Only the result has a colour, as it is the gate that passes or fails, and not the grade."""
    name, weight, score, grade, result, summary = map(_cell, row)
    head = tag(
        "header",
        grade and tag("span.grade", grade, title=f"Grade {grade}"),
        tag("div.name", tag("h2", name), weight and f"{weight} of the grade"),
        score and tag("span.score", tag("b", score), "/100"),
    )
    gate = tag("p", grade and "Gate: ", result)
    return tag("div.card.tile", head, gate, tag("p.muted", summary))


def _panel(name: str, about: str, pills: Content, body: Markup, is_open: bool = False) -> Markup:
    row = tag("summary", tag("div.name", tag("h2", name), tag("code", about)), pills)
    return tag("details.panel", row, body, open=is_open)


def _case(case: b.CaseAnswers, downloads: b.Downloads) -> Markup:
    """A row that opens to the arms' answers side by side, run by run."""
    runs = [
        tag("div.columns", [_trial(case, arm, run, downloads) for arm in case.arms])
        for run in case.runs
    ]
    body = tag("div.body", tag("div.prompt", tag("h3", "Prompt"), _said(case.prompt)), runs)
    pills = tag("span.pills", [_score(arm, label) for label, arm in case.arms.items()])
    return _panel(case.name, clipped(case.prompt, 200), pills, body, case.is_open)


def _score(arm: ArmSummary, label: str = "") -> Markup:
    rate = None if arm.error_count else arm.pass_rate
    tone = _SCORE_TONES.get(rate, "doubtful")
    return tag(f"span.pill.{tone}", f"{label} {figures.case_score(arm)}".strip())


def _trial(case: b.CaseAnswers, arm: str, run: int, downloads: b.Downloads) -> Markup:
    label = case.label(arm, run)
    if not (trial := next((x for x in case.arms[arm].results if x.run_index == run), None)):
        return tag("p.muted", f"{label}: not run")
    said, calls = trial.transcript, trial.transcript.tool_calls if trial.transcript else ()
    spent = tag("span.muted", figures.trial_spending(trial))
    return tag(
        "article.trial",
        tag("header", tag("h4", label), _score(ArmSummary([trial])), spent),
        tag("p.alert", f"{trial.error.kind}: {trial.error.message}") if trial.error else None,
        _said(said.text) if said else None,
        folded(plural(len(calls), "tool call"), map(_tool_call, calls)) if calls else None,
        _files(trial, downloads) if trial.files else None,
        tag("ul.checks", map(_check, trial.checks)) if trial.checks else None,
    )


def _files(trial: TrialResult, downloads: b.Downloads) -> Markup:
    def entry(path: str) -> Content:
        if not (found := downloads(trial, path)):
            return path, " (not kept)"
        link = tag("a", path, href=found.address, download=found.name)
        return link, found.remark and f" ({found.remark})"

    paths = list(trial.files)
    entries = [(", " * bool(n), entry(path)) for n, path in enumerate(paths[:_MOST_FILES])]
    more = len(paths) - len(entries)
    return tag("p.muted", "Files: ", entries, f" and {more:,} more" * bool(more))


def _said(text: str, most: int = _MOST_CHARACTERS) -> Markup:
    cut = len(text) - most
    shown = text[:most] + (f"\n[{cut:,} more characters are in the run record]" * (cut > 0))
    return tag("div.said", lines(shown) if text else tag("span.muted", "Nothing was said."))


def _tool_call(call: ToolCall) -> Markup:
    given = clipped(json.dumps(call.input, ensure_ascii=False), _MOST_OF_A_TOOL_CALL // 2)
    return _said(f"{call.name} {given}\n\n{call.output}".strip(), _MOST_OF_A_TOOL_CALL)


def _check(check: CheckResult) -> Markup:
    tone, sign, name = ("good", "✓", "pass") if check.passed else ("bad", "✕", "fail")
    judge = "Judge, unsure: " if check.uncertain else "Judge: " if check.method == "llm" else ""
    mark = tag("b", sign, role="img", aria_label=name)
    return tag(f"li.{tone}", mark, tag("span", check.text), tag("small", judge + check.evidence))
