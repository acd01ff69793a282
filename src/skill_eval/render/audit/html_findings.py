"""One finding as HTML: where it is, the source with the span marked, and what to do."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from skill_eval.audit.results.findings import Finding, Location
from skill_eval.base.wording import plural
from skill_eval.render.audit.places import with_line
from skill_eval.render.audit.summary import advice, code_spans
from skill_eval.render.backends.elements import Content, folded, tag
from skill_eval.render.backends.terminal import short_path

_OPEN_EXCERPTS = 3
_MAX_EXCERPTS = 50


def finding_card(finding: Finding) -> Markup:
    severity = finding.severity.lower()
    head = tag(
        "header",
        tag("span.badge", finding.severity.capitalize()),
        tag("h4", _prose(finding.title)),
        tag("span.rule", f"{finding.code} {finding.rule}"),
    )
    related = [tag("li", tag("code", short_path(path))) for path in finding.related_skills]
    notes = {"Hidden by": finding.suppressed_by, **advice(finding, explain=True)}
    return tag(
        f"article.finding.{severity}",
        head,
        [_excerpt(source, "source", "From") for source in finding.sources],
        _excerpts(finding.locations, "To" if finding.sources else ""),
        tag("ul.paths", related) if related else None,
        tag("dl", [(tag("dt", k), tag("dd", _prose(text))) for k, text in notes.items() if text]),
        data_severity=severity,
    )


def _prose(message: str) -> list[Content]:
    return [tag("code", part) if is_code else part for part, is_code in code_spans(message)]


def _excerpts(locations: Sequence[Location], end: str) -> Iterator[Content]:
    excerpts = [_excerpt(location, "site", end) for location in locations[:_MAX_EXCERPTS]]
    if cut := len(locations) - len(excerpts):
        excerpts.append(tag("p.muted", f"And {cut:,} more, which --format json lists."))
    yield excerpts[:_OPEN_EXCERPTS]
    if rest := excerpts[_OPEN_EXCERPTS:]:
        yield folded(plural(len(locations) - _OPEN_EXCERPTS, "more place"), rest)


def _excerpt(location: Location, kind: str, end: str) -> Markup:
    """`end` says which end of a flow this is, if it is one."""
    caption = tag(
        "figcaption",
        tag("b", end) if end else None,
        tag("code", with_line(location.path, location)),
        tag("span", location.label) if location.label else None,
        tag("span.context", location.context) if location.context else None,
    )
    has_source = bool(location.excerpt and location.excerpt.strip())
    source = tag("pre", tag("code", _marked(location)), data_line=location.line or "")
    return tag(f"figure.{kind}", caption, source if has_source else None)


def _marked(location: Location) -> list[Content]:
    line = location.excerpt or ""
    start = (location.column or 1) - location.excerpt_column
    is_one_line = location.end_line == location.line
    end = (location.end_column or 1) - location.excerpt_column if is_one_line else len(line)
    lead = "…" if location.excerpt_column > 1 else ""
    return [lead, line[:start].lstrip(" \t"), tag("mark", line[start:end]), line[end:]]
