"""A web page that needs nothing else, and can load nothing else."""

import base64
import hashlib
from collections.abc import Sequence
from importlib.resources import files

from markupsafe import Markup

from skill_eval.render.backends.elements import Content, tag
from skill_eval.render.backends.markup import MARKER


def asset(name: str) -> Markup:
    return Markup(
        (files("skill_eval.render.backends") / "assets" / name).read_text(encoding="ascii")
    )


def page(title: str, *body: Content, styles: Sequence[str], script: str | None = None) -> str:
    """`styles` and `script` name files in assets/. No `style` attribute has any effect."""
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
