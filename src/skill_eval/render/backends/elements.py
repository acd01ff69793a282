"""Build HTML in which a plain string is always text."""

from collections.abc import Iterable
from html import escape

from skill_eval.render.backends.terminal import printable

_VOID = ("input", "meta")


class Html(str):
    """Markup, as opposed to text that has yet to be escaped."""


Content = str | Iterable["Content"] | None


def tag(selector: str, /, *children: Content, **attributes: str | int | bool) -> Html:
    """An element, named as in CSS: `tag("p.note", "Text", aria_live="polite")`."""
    name, *classes = selector.split(".")
    written = "".join(
        f" {key.replace('_', '-')}" + ("" if value is True else f'="{_markup(str(value))}"')
        for key, value in {"class": " ".join(classes) or False, **attributes}.items()
        if value is not False
    )
    closing = "" if name in _VOID else f"{_markup(children)}</{name}>"
    return Html(f"<{name}{written}>{closing}")


def _markup(content: Content) -> str:
    if isinstance(content, Html):
        return content
    if isinstance(content, str):
        return escape(printable(content))
    return "".join(map(_markup, content or ()))


def lines(text: str) -> Html:
    return tag("pre", Html("\n".join(map(_markup, text.split("\n")))))


def folded(summary: str, *children: Content) -> Html:
    return tag("details.fold", tag("summary", summary), *children)
