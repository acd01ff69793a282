"""An audit as one web page, with filters."""

from collections import Counter
from collections.abc import Iterator

from markupsafe import Markup

from skill_eval.audit.results.findings import Severity
from skill_eval.render.audit.html_skill import finding_card, severity_pills, skill_panel
from skill_eval.render.audit.summary import VERSION, Report
from skill_eval.render.audit.wording import NO_PROOF, counted
from skill_eval.render.backends.elements import lines, page, tag, verdict_mark

_OPEN_PANELS = 3


def render(report: Report) -> str:
    return page(
        report.headline,
        _masthead(report),
        tag("main", _filters(report), panels(report), _approvals(report))
        if report.results
        else None,
        tag("footer", f"skill-eval {VERSION}. Nothing in a skill was run. {NO_PROOF}"),
        styles=["report.css"],
        script="report.js",
    )


def _masthead(report: Report) -> Markup:
    return tag(
        "header.masthead",
        tag("p.brand", "skill-eval audit"),
        tag("h1", verdict_mark(report.failed), report.headline.capitalize()),
        tag("p.muted", report.totals),
        _grade_bar(report) if len(report.results) > 1 else None,
        [tag("p.note", note) for note in report.notes],
        [tag("div.alert", lines(error)) for error in report.errors],
    )


def _grades(report: Report) -> dict[str, int]:
    counts = Counter(result.grade for result in report.results)
    return {grade: counts[grade] for grade in "ABCDF"}


def _grade_bar(report: Report) -> Markup:
    """Drawn as SVG, since the page's policy allows no `style` attribute to set a width."""
    grades, parts, left = _grades(report), [], 0
    for grade, count in grades.items():
        parts.append(tag(f"rect.grade-{grade}", x=left, width=count, height=1))
        left += count
    bar = tag("svg", parts, viewBox=f"0 0 {left} 1", preserveAspectRatio="none", aria_hidden="true")
    spread = ", ".join(counted(grades))
    return tag("p.spread", bar, f"Grades: {spread}")


def _filters(report: Report) -> Markup:
    """Hidden until the script runs: without it, the page still shows everything."""
    counts = report.counts + Counter(finding.severity for finding in report.shared)
    severities = [
        _choice("severity", severity.lower(), severity.lower(), counts[severity])
        for severity in Severity
    ]
    grades = [_choice("grade", g, f"grade-{g}", count) for g, count in _grades(report).items()]
    hint = "Search skills, findings, hosts"
    return tag(
        "form",
        tag("input", type="search", name="text", placeholder=hint, aria_label=hint),
        tag("fieldset", tag("legend", "Severity"), severities),
        tag("fieldset", tag("legend", "Grade"), grades) if len(report.results) > 1 else None,
        tag(
            "div.status",
            tag("output", name="count"),
            tag("button", "Clear filters", type="reset", name="clear"),
            tag("button", "Expand all", type="button", name="expand"),
            tag("button", "Collapse all", type="button", name="collapse"),
        ),
        id="filters",
        role="search",
        autocomplete="off",
        hidden=True,
    )


def _choice(name: str, value: str, tone: str, count: int) -> Markup:
    box = tag("input", type="checkbox", name=name, value=value, disabled=not count)
    return tag(f"label.{tone}", box, tag("b", value.capitalize()), f" {count:,}")


def panels(report: Report) -> Iterator[Markup]:
    if report.shared:
        yield _collection_panel(report)
    for index, result in enumerate(report.results):
        is_notable = report.fails(result) or len(report.results) <= _OPEN_PANELS
        yield skill_panel(result, report.why_failed(result), is_notable and index < _OPEN_PANELS)
    yield tag("p.muted", "Nothing matches these filters.", id="nothing", hidden=True)


def _approvals(report: Report) -> Markup | None:
    steps = [(tag("p", advice), lines(text)) for advice, text in report.approvals.steps()]
    return tag("section.approvals", tag("h2", "To approve"), steps) if steps else None


def _collection_panel(report: Report) -> Markup:
    findings = list(report.shared)
    failed = tag("span.pill.failed", "Failed") if report.collection_failed else None
    row = tag(
        "summary",
        tag("div.name", tag("h2", "Across the collection"), tag("span", "Not part of any score")),
        tag("span.pills", failed, severity_pills(findings)),
    )
    body = tag("div.body", tag("div.main", map(finding_card, findings)))
    return tag("details.panel.collection", row, body, open=report.collection_failed)
