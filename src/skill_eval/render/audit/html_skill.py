"""One skill as HTML: a row that opens to its findings, capabilities and coverage."""

from collections.abc import Iterable, Iterator, Sequence

from markupsafe import Markup

from skill_eval.audit.results.findings import Capability, Finding, Location, Severity
from skill_eval.audit.results.result import AuditResult, Coverage
from skill_eval.base.wording import plural
from skill_eval.render.audit.changes import change_lines
from skill_eval.render.audit.places import with_line
from skill_eval.render.audit.wording import (
    CAPABILITY_LABELS,
    NO_CAPABILITIES,
    TEXT_ONLY,
    advice,
    capability_groups,
    capability_name,
    code_spans,
    left_out,
    shown_name,
)
from skill_eval.render.backends.elements import Content, folded, lines, tag
from skill_eval.render.backends.terminal import Style, short_path

_OPEN_CAPABILITIES = 12
_MAX_PATHS = 200
_OPEN_EXCERPTS = 3
_MAX_EXCERPTS = 50


def skill_panel(result: AuditResult, failure: str, is_open: bool) -> Markup:
    body = tag(
        "div.body",
        tag("p.description", result.description) if result.description else None,
        tag("p.alert", f"Fails the gate: {failure}.") if failure else None,
        tag("div.main", _findings(result)),
        tag("div.side", _facts(result)) if result.is_skill else None,
    )
    row = _row(result, bool(failure))
    return tag("details.panel.skill", row, body, data_grade=result.grade, open=is_open)


def severity_pills(findings: Sequence[Finding]) -> Iterator[Markup]:
    for severity in Severity:
        if count := sum(finding.severity is severity for finding in findings):
            name = severity.lower()
            text = plural(count, name) if severity is Severity.WARNING else f"{count:,} {name}"
            yield tag(f"span.pill.{name}", text)


def _row(result: AuditResult, failed: bool) -> Markup:
    # A hidden CRITICAL is worth seeing without opening the row.
    hidden = sum(finding.severity is Severity.CRITICAL for finding in result.suppressed)
    return tag(
        "summary",
        tag(f"span.grade.grade-{result.grade}", result.grade, title=f"Grade {result.grade}"),
        tag(
            "div.name",
            tag("h2", shown_name(result.skill_name, result.kind)),
            tag("code", short_path(result.skill_path)),
        ),
        tag(
            "span.pills",
            tag("span.pill.failed", "Failed") if failed else None,
            tag("span.pill", f"Verdict: {result.verdict}"),
            severity_pills(result.findings),
            tag("span.pill", f"{hidden} critical suppressed") if hidden else None,
        ),
        tag("span.score", tag("b", str(result.score)), "/100"),
    )


def _section(title: str, *children: Content) -> Markup:
    return tag("section", tag("h3", title), *children)


def _findings(result: AuditResult) -> Iterator[Markup]:
    title = "New findings" if result.change else "Findings"
    cards = [*map(finding_card, result.findings)] or [tag("p.muted", f"No {title.lower()}.")]
    yield _section(title, cards)
    if result.change:
        heading, *rows = change_lines(result.change, Style(color=False, columns=84))
        yield _section(heading, lines("\n".join(rows)))
    if result.suppressed:
        yield _section("Suppressed", tag("div.unscored", map(finding_card, result.suppressed)))
    for what, findings in (("excused", result.excused), ("already known", result.known)):
        if findings:
            unscored = tag("div.unscored", map(finding_card, findings))
            yield tag("section", folded(f"{plural(len(findings), 'finding')} {what}", unscored))


def _facts(result: AuditResult) -> Iterator[Markup]:
    kinds = []
    for kind, remark, entries in capability_groups(result):
        label = CAPABILITY_LABELS[kind].capitalize() + (remark and f" ({remark})")
        kinds += [tag("dt", label), tag("dd", _capabilities(kind, entries))]
    nothing = tag("p.muted", NO_CAPABILITIES)
    yield _section("What it can do", tag("dl.capabilities", kinds) if kinds else nothing)
    yield _section("Coverage", _coverage(result.coverage), tag("p.muted", " ".join(_about(result))))


def _capabilities(kind: str, entries: Sequence[Capability]) -> Iterator[Content]:
    chips = [
        tag(
            "code",
            capability_name(kind, entry),
            title=", ".join(with_line(p.path, p) for p in entry.locations[:3]),
        )
        for entry in entries
    ]
    yield chips[:_OPEN_CAPABILITIES]
    if rest := chips[_OPEN_CAPABILITIES:]:
        yield folded(f"{len(rest):,} more", rest)


def _coverage(coverage: Coverage) -> Iterable[Markup]:
    groups = {
        "read": coverage.read,
        TEXT_ONLY: coverage.text_only,
        "binary": coverage.binary,
        "unreadable": [f"{path}: {reason}" for path, reason in coverage.unreadable.items()],
        "left out": left_out(coverage),
    }
    for what, paths in groups.items():
        items = [tag("li", tag("code", path)) for path in paths[:_MAX_PATHS]]
        if cut := len(paths) - len(items):
            items.append(tag("li", f"and {cut:,} more"))
        if items:
            yield folded(f"{plural(len(paths), 'file')} {what}", tag("ul.paths", items))


def _about(result: AuditResult) -> Iterator[str]:
    if result.kind == "skill":
        yield f"SKILL.md takes about {result.tokens:,} tokens."
    if result.target:
        yield f"Checked for {result.target}."
    if result.untrusted:
        yield "Audited as untrusted, so its own config and suppressions are ignored."


def finding_card(finding: Finding) -> Markup:
    """Where it is, the source with the span marked, and what to do."""
    severity = finding.severity.lower()
    head = tag(
        "header",
        tag("span.badge", finding.severity.capitalize()),
        tag("h4", with_code_tags(finding.title)),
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
        tag(
            "dl",
            [(tag("dt", k), tag("dd", with_code_tags(text))) for k, text in notes.items() if text],
        ),
        data_severity=severity,
    )


def with_code_tags(message: str) -> list[Content]:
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
