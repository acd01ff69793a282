"""Every back end draws every kind of block, and keeps its text as text."""

import secrets
from html.parser import HTMLParser
from typing import get_args

import pytest
from markdown_it import MarkdownIt
from support.rendering import MARKUP

from skill_eval.agents.protocol import ToolCall, Transcript
from skill_eval.evals.arms import ArmSummary
from skill_eval.evals.checks.results import CheckResult
from skill_eval.evals.trials import TrialResult
from skill_eval.render import blocks as b
from skill_eval.render.backends import html, markdown, text
from skill_eval.render.backends.terminal import Style
from skill_eval.render.runs.report import audit_block

SECRET = f"ghp_{secrets.token_hex(18)}"
HOSTILE = f"wanted {SECRET} {MARKUP} [a](b) \x1b[2J\n::error::forged"
BACK_ENDS = {
    "text": lambda blocks: text.draw(blocks, Style(False, 1000)),
    "markdown": markdown.draw,
    "html": html.draw,
}


def samples(x):
    """With `x` wherever a skill's or a model's words can go."""
    said = Transcript(text=x, tool_calls=(ToolCall(x, {x: x}, x),))
    checks = (CheckResult(x, False, x),)
    trial = TrialResult("id", x, x, x, 0, said, checks=checks, files={x: "digest"})
    mark, inner = b.Mark(x, "bad"), [b.Paragraph(x)]
    lines = b.LineChart(x, [b.Series(x, [b.Point(1, 0.5, 0.2, 0.8, x)])], x)
    return [
        b.Title(x, x, x, x, True, x),
        b.Paragraph(x, "good"),
        b.Paragraph(x, "muted", mark),
        b.FactList({x: x}),
        b.Table([x, x], [[mark, b.LinkedId(x, "#a")]], title=x),
        b.Table([x] * 6, [[x, x, x, "A", mark, x]], look="phases"),
        *(b.Items(x, [x], kind) for kind in ("list", "errors", "notes")),
        b.Code(x, "diff"),
        lines,
        lines._replace(file="chart.svg"),
        b.BarCharts([b.BarChart(x, [b.Bar(x, 0.5, 0.2, 0.8, note=x)], about=x, trend=lines)]),
        b.Transcripts([b.CaseAnswers(x, x, {x: ArmSummary([trial])})]),
        b.Chapter(x, inner),
        b.Chapter(x, inner, x, mark, "a"),
        b.Card(inner),
    ]


def tags_in(document):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda name, attributes: found.append((name, [*dict(attributes)]))
    parser.feed(document)
    return found


def as_read(name, block):
    drawn = BACK_ENDS[name]([block])
    return MarkdownIt("commonmark").enable("table").render(drawn) if name == "markdown" else drawn


@pytest.mark.parametrize("name", BACK_ENDS)
def test_every_block_is_drawn_and_its_text_stays_text(name):
    assert {b.Embedded, *map(type, samples(""))} == set(get_args(b.Drawn))
    for hostile, harmless in zip(samples(HOSTILE), samples("a\nb"), strict=True):
        drawn = as_read(name, hostile)
        assert "wanted" in drawn, hostile
        assert not any(part in drawn for part in (SECRET[4:14], "\x1b", "\n::error")), hostile
        assert name == "text" or tags_in(drawn) == tags_in(as_read(name, harmless)), hostile


@pytest.mark.parametrize("name", BACK_ENDS)
def test_an_audit_is_drawn_by_its_own_reporters(name, audit_skill):
    block = audit_block(audit_skill(frontmatter="allowed-tools: Bash"))
    assert "PERM-001" in BACK_ENDS[name]([block])


@pytest.mark.parametrize(
    ("name", "order"), [("text", "4 5 2 1"), ("markdown", "1 2 3 5"), ("html", "1 2 3 5")]
)
def test_a_terminal_ends_on_the_summary_and_leaves_out_the_detail(name, order):
    groups = b.Summary, b.Summary, b.Detail, b.Glance, b.Card
    blocks = [group([b.Paragraph(f"part{n}")]) for n, group in enumerate(groups, 1)]
    drawn = BACK_ENDS[name]([*blocks, b.Chapter("part6", [b.Items("part7", [])])])
    assert [rest[0] for rest in drawn.split("part")[1:]] == order.split()
