"""Build HTML in which a plain string is always text, and pages of it.

Put text in by `tag` alone. Markup's own `+`, `%` and `join` escape it, but mask no secret.
"""

import base64
import hashlib
from collections.abc import Iterable, Sequence
from html import escape  # not markupsafe's, whose quotes would change the bytes of every audit
from importlib.resources import files

from markupsafe import Markup

from skill_eval.render.backends.terminal import printable
from skill_eval.store.markers import MARKER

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


def text_lines(text: str) -> Markup:
    """Text whose line breaks are kept, and not spelled out."""
    return Markup("\n".join(map(_markup, text.split("\n"))))


def lines(text: str) -> Markup:
    return tag("pre", text_lines(text))


def folded(summary: str, *children: Content) -> Markup:
    return tag("details.fold", tag("summary", summary), *children)


def asset(name: str) -> Markup:
    return Markup(
        (files("skill_eval.render.backends") / "assets" / name).read_text(encoding="ascii")
    )


def page(title: str, *body: Content, styles: Sequence[str], script: str | None = None) -> str:
    """A page that needs nothing else, and can load nothing else.

    `styles` and `script` name files in assets/. No `style` attribute has any effect.
    """
    style, code = Markup("".join(map(asset, styles))), script and asset(script)
    allowed = _hash(code) if code else "'none'"
    policy = (
        f"default-src 'none'; style-src {_hash(style)}; script-src {allowed};"
        " base-uri 'none'; form-action 'none'"
    )
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=policy),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", f"skill-eval: {title}"),
        tag("style", style),
    )
    html = tag("html", head, tag("body", *body, tag("script", code) if code else None), lang="en")
    # As ASCII, the page is what it declares whatever the encoding of standard output.
    return f"<!doctype html>\n{MARKER}\n{html}\n".encode("ascii", "xmlcharrefreplace").decode()


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def verdict_mark(has_failed: bool) -> Markup:
    verdict, sign = ("failed", "✕") if has_failed else ("passed", "✓")
    return tag(f"span.verdict.{verdict}", sign, role="img", aria_label=verdict)
