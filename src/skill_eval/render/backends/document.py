"""A stranger's Markdown as part of a page. Only the elements named here are ever written."""

from collections.abc import Iterator
from itertools import chain, cycle
from typing import Any

import pyromark
from markupsafe import Markup

from skill_eval.render.backends.elements import tag, text_lines
from skill_eval.store.markers import MARKER

_OPTIONS = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_STRIKETHROUGH
_ELEMENTS = {
    "Paragraph": "p",
    "BlockQuote": "blockquote",
    "CodeBlock": "pre.said",
    "HtmlBlock": "pre.said",
    "Item": "li",
    "TableHead": "tr",
    "TableRow": "tr",
    "Emphasis": "em",
    "Strong": "strong",
    "Strikethrough": "del",
}
_BREAKS = {"SoftBreak": "\n", "HardBreak": "<br>", "Rule": "<hr>"}


def document(markdown: str) -> Markup:
    """HTML in it stays text, an image is its description, and only web addresses are links."""
    text = markdown.removeprefix(MARKER).encode("utf-8", "replace").decode()
    return Markup("".join(_pieces(text)))


def _pieces(markdown: str) -> Iterator[str]:
    """In a flat sequence, so that no depth of nesting costs more than its length."""
    closings: list[str] = []
    cells: Iterator[str] = iter(())
    for event in pyromark.events(markdown, options=_OPTIONS):
        kind, content = _unpacked(event)
        if kind == "Start":
            name, detail = _unpacked(content)
            if name == "Table":
                kinds = [".number" * (alignment == "Right") for alignment in detail]
                cells = chain([f"th{each}" for each in kinds], cycle(f"td{each}" for each in kinds))
            element = str(tag(next(cells)) if name == "TableCell" else _element(name, detail))
            middle = element.index("</")
            closings.append(element[middle:])
            yield element[:middle]
        elif kind == "End":
            yield closings.pop()
        elif kind == "Code":
            yield tag("code", content)
        else:
            yield _BREAKS.get(kind) or text_lines(content)


def _unpacked(event: Any) -> tuple[str, Any]:
    """The parser gives a bare name, or a name with its details."""
    return (event, None) if isinstance(event, str) else next(iter(event.items()))


def _element(name: str, detail: Any) -> Markup:
    match name:
        case "Heading":  # below the page's own
            return tag(f"h{min(int(detail['level'][1]) + 2, 6)}")
        case "List":
            return tag("ul") if detail is None else tag("ol", start=detail)
        case "Table":
            return tag("div.scroll", tag("table"), tabindex=0)
        case "Link" if detail["dest_url"].startswith(("https://", "http://")):
            return tag("a", href=detail["dest_url"], rel="nofollow noreferrer ugc")
    return tag(_ELEMENTS.get(name, "span"))
