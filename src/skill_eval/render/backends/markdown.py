"""Draw blocks as Markdown, for a file, a pull request or a job's summary."""

from collections.abc import Iterable, Iterator
from typing import assert_never

from skill_eval.render import blocks as b
from skill_eval.render import figures
from skill_eval.render.backends.markup import markdown_block, markdown_table, markdown_text
from skill_eval.render.backends.terminal import Style, clipped
from skill_eval.render.backends.text import bar_lines, plot_lines
from skill_eval.store.markers import MARKER

_ANSWER_CHARACTERS = 300


def draw(blocks: Iterable[b.Block]) -> str:
    return MARKER + "\n" + "\n\n".join(_parts(blocks, "##")) + "\n"


def _parts(blocks: Iterable[b.Block], level: str) -> list[str]:
    return [p.rstrip("\n") for block in b.arranged(blocks) for p in _drawn(block, level) if p]


def _drawn(block: b.Drawn, level: str) -> Iterator[str]:
    match block:
        case b.Title(name, lead, about=about):
            yield from (f"# {markdown_text(f'{lead} {name}')}", markdown_text(about))
        case b.Paragraph(text, tone, verdict):
            words = markdown_text(text)
            words = words if tone in ("plain", "muted") else f"**{words}**"
            yield f"{words}: **{markdown_text(verdict.text)}**" if verdict else words
        case b.FactList(values):
            yield _bullets(f"{label}: {value}" for label, value in values.items() if value)
        case b.Table():
            head, *rows = block.lines
            yield block.title and f"**{markdown_text(block.title)}**"
            yield markdown_table(head, rows, block.right)
        case b.Items(title, items):
            yield from (f"**{markdown_text(title)}**", _bullets(items))
        case b.Code(text, language):
            yield markdown_block(text, language)
        case b.LineChart() if block.file:
            yield f"![{markdown_text(block.title)}]({block.file})"
        case b.LineChart():
            yield markdown_block("\n".join(plot_lines(block, Style(False))))
        case b.BarCharts(charts):
            yield markdown_block("\n".join(bar_lines(charts, Style(False))))
        case b.Transcripts(cases):
            labels = list(dict.fromkeys(label for case in cases for label in case.arms))
            yield markdown_table(["Case", *labels], (_answers(case, labels) for case in cases))
        case b.Embedded():
            yield block.markdown()
        case b.Chapter(heading, inner, about, status):
            if parts := _parts(inner, f"{level}#"):
                heading = ", ".join(filter(None, (heading, about, status and status.text)))
                yield from (f"{level} {markdown_text(heading)}", *parts)
        case b.Card(inner):
            yield from _parts(inner, level)
        case _:
            assert_never(block)


def _bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {markdown_text(item)}" for item in items)


def _answers(case: b.CaseAnswers, labels: list[str]) -> list[str]:
    """Each arm's score, and how its first answer starts. Whole, they would not fit in a comment."""
    cells = dict.fromkeys(labels, "")
    for label, arm in case.arms.items():
        starts = (clipped(said.text, _ANSWER_CHARACTERS) for said in arm.transcripts[:1])
        cells[label] = ": ".join([figures.case_score(arm), *starts])
    return [case.name, *cells.values()]
