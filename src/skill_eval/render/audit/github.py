"""An audit as GitHub Actions workflow commands, which become annotations."""

from collections.abc import Iterator

from skill_eval.audit.results.findings import Finding, Location, Severity
from skill_eval.audit.results.result import AuditResult
from skill_eval.render.audit.changes import hiding_notes
from skill_eval.render.audit.places import SkillPlaces, repository_path, with_line
from skill_eval.render.audit.summary import Report
from skill_eval.render.audit.wording import advice, shown_name
from skill_eval.render.backends.terminal import printable

_COMMANDS = {Severity.CRITICAL: "error", Severity.WARNING: "warning", Severity.INFO: "notice"}
_DATA_ESCAPES = str.maketrans({"%": "%25", "\n": "%0A"})
_PROPERTY_ESCAPES = str.maketrans({"%": "%25", ":": "%3A", ",": "%2C"})


def render(report: Report) -> str:
    lines = [_plain(note) for note in (*report.notes, *hiding_notes(report.results))]
    lines += [_command("error", error.split("\n"), title="skill-eval") for error in report.errors]
    # GitHub keeps only a step's first few annotations, so no finding repeats until all have one.
    repeats: list[str] = []
    for result in report.results:
        places = SkillPlaces(result)
        for finding in report.options.shown(result):
            first, *rest = _annotations(finding, places, report)
            lines.append(first)
            repeats += rest
        lines += _gate_lines(result, places, report)
    for finding, result in report.shared.items():
        if report.collection_failed or report.options.is_shown(finding):
            lines += _annotations(finding, SkillPlaces(result), report)
    summary = _plain(f"{report.headline} ({report.totals})")
    if approvals := report.approvals.text().strip():
        repeats.append(_command("notice", approvals.split("\n"), title="skill-eval"))
    return "\n".join([*lines, *repeats, summary, ""])


def _annotations(finding: Finding, places: SkillPlaces, report: Report) -> Iterator[str]:
    details = [f"{with_line(places.path(each), each)}: {each.label}" for each in finding.sources]
    details += [f"- {repository_path(skill)}" for skill in finding.related_skills]
    details += [f"{k}: {text}" for k, text in advice(finding, report.options.explain).items()]
    for location in places.of(finding):
        path = places.path(location)
        # The log shows the message alone, so it names the place too.
        message = [f"{with_line(path, location)}: {finding.title}", *details]
        title = f"{finding.code} {finding.rule}"
        yield _command(
            _COMMANDS[finding.severity], message, file=path, **_span(location), title=title
        )


def _span(location: Location) -> dict[str, int | None]:
    lines = {"line": location.line, "endLine": location.end_line}
    if location.end_line != location.line:  # GitHub allows columns only within one line
        return lines
    return {**lines, "col": location.column, "endColumn": location.end_column}


def _gate_lines(result: AuditResult, places: SkillPlaces, report: Report) -> Iterator[str]:
    """Why a skill fails, and what was kept from failing it."""
    name = shown_name(result.skill_name, result.kind)
    if result.passed and report.fails(result):
        message = f"{name} fails the gate: {report.why_failed(result)}"
        yield _command("error", [message], file=places.path(places.manifest), title="skill-eval")
    if not result.passed:
        yield _plain(f"{name} has the verdict {result.verdict}")
    for finding in report.options.named_suppressions(result):
        location = places.of(finding)[0]
        yield _plain(
            f"Suppressed {finding.severity} {finding.code} {finding.title}"
            f" at {with_line(places.path(location), location)}, by {finding.suppressed_by}"
        )


def _command(name: str, message: list[str], **properties: str | int | None) -> str:
    pairs = ",".join(
        f"{key}={printable(str(value)).translate(_PROPERTY_ESCAPES)}"
        for key, value in properties.items()
        if value
    )
    data = "\n".join(map(printable, message)).translate(_DATA_ESCAPES)
    return f"::{name} {pairs}::{data}"


def _plain(text: str) -> str:
    """The prefix keeps the line from starting with `::`."""
    return f"skill-eval: {printable(text)}"
