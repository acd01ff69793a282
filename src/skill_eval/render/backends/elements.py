"""Build HTML in which a plain string is always text.

Put text in by `tag` alone. Markup's own `+`, `%` and `join` escape it, but mask no secret.
"""

from collections.abc import Iterable
from html import escape  # not markupsafe's, whose quotes would change the bytes of every audit

from markupsafe import Markup

from skill_eval.render.backends.terminal import printable

_VOID = ("input", "meta")

Content = str | Iterable["Content"] | None


def tag(selector: str, /, *children: Content, **attributes: str | int | bool) -> Markup:
    """An element, named as in CSS: `tag("p.note", "Text", aria_live="polite")`."""
    name, *classes = selector.split(".")
    written = "".join(
        f" {key.replace('_', '-')}" + ("" if value is True else f'="{_markup(str(value))}"')
        for key, value in {"class": " ".join(classes) or False, **attributes}.items()
        if value is not False
    )
    closing = "" if name in _VOID else f"{_markup(children)}</{name}>"
    return Markup(f"<{name}{written}>{closing}")


def _markup(content: Content) -> str:
    if isinstance(content, Markup):
        return content
    if isinstance(content, str):
        return escape(printable(content))
    return "".join(map(_markup, content or ()))


def lines(text: str) -> Markup:
    return tag("pre", Markup("\n".join(map(_markup, text.split("\n")))))


def folded(summary: str, *children: Content) -> Markup:
    return tag("details.fold", tag("summary", summary), *children)
