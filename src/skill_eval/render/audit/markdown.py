"""An audit as Markdown for a job summary or a pull request's comment."""

from collections.abc import Iterator, Sequence

from skill_eval.audit.results.findings import Finding, Location, Severity
from skill_eval.audit.results.result import AuditResult
from skill_eval.base.wording import plural
from skill_eval.render.audit.changes import change_markdown
from skill_eval.render.audit.places import SkillPlaces, repository_path, with_line
from skill_eval.render.audit.summary import Report
from skill_eval.render.audit.text import has_news
from skill_eval.render.audit.wording import (
    CAPABILITY_LABELS,
    NO_CAPABILITIES,
    NO_PROOF,
    advice,
    capability_groups,
    capability_name,
    code_spans,
    shown_name,
)
from skill_eval.render.backends.elements import tag
from skill_eval.render.backends.markup import markdown_block, markdown_code, markdown_text
from skill_eval.render.backends.terminal import printable
from skill_eval.store.markers import MARKER

# GitHub refuses a comment of over 65,536 characters. Sizes here are in bytes, which are never
# fewer, and leave room for a line that a workflow adds.
MAX_BYTES = 65_000

_LIST_BYTES = 8_000  # for each list and table ahead of the skills' own sections
_SECTION_BYTES = 8_000  # the least that one skill may take, however many there are
_SLACK_BYTES = 200  # for a heading and a note of what was cut
_TABLE_ROWS = 25
_EXCERPTS = 3
_EXCERPT_WIDTH = 300
_CAPABILITIES = 20
_TABLE_HEAD = (
    "| Gate | Verdict | Skill | Score | Critical | Warning | Info | Path |\n|-|-|-|-:|-:|-:|-:|-|\n"
)


def render(report: Report) -> str:
    remarks = [f"- **Error:** {markdown_text(error)}\n" for error in report.errors]
    remarks += [f"- {markdown_text(note)}\n" for note in report.notes]
    if any(result.untrusted and result.passed for result in report.results):
        remarks.append(f"- {NO_PROOF}\n")
    top = _paragraphs(
        f"{MARKER}\n## {'❌' if report.failed else '✅'} skill-eval: {report.headline}\n",
        f"{report.totals}.\n",
        _fit(remarks, _LIST_BYTES, "note"),
        _table(report),
        _suppressed(report),
        _collection(report),
    )
    steps = [
        f"\n{_prose(advice)}\n\n{markdown_block(lines)}\n"
        for advice, lines in report.approvals.steps()
    ]
    ending = _fit(steps, _LIST_BYTES, "way to approve")
    return _paragraphs(top, _sections(report, MAX_BYTES - _size(top + ending) - 1)) + ending


def _size(text: str) -> int:
    return len(text.encode())


def _paragraphs(*blocks: str) -> str:
    return "\n".join(filter(None, blocks))


def _fit(blocks: Sequence[str], room: int, noun: str) -> str:
    """The whole blocks that fit, and how many did not. A huge one does not hide those after it."""
    kept = []
    for block in blocks:
        if (size := _size(block)) <= room - _SLACK_BYTES:
            kept.append(block)
            room -= size
    if cut := len(blocks) - len(kept):
        kept.append(f"\n*Cut to fit: {plural(cut, f'more {noun}')}. See `--format html`.*\n")
    return "".join(kept)


def _details(summary: str, body: str, is_open: bool) -> str:
    return f"<details{' open' * is_open}>\n{summary}\n\n{body}\n</details>\n"


def _table(report: Report) -> str:
    limit = None if report.options.verbose else max(_TABLE_ROWS, report.failed_skills)
    rows = [_row(result, report.fails(result)) for result in report.results[:limit]]
    table = _TABLE_HEAD + _fit(rows, 2 * _LIST_BYTES, "row") if rows else ""
    if rest := report.results[len(rows) :]:
        table += f"\nAnd {len(rest):,} more that passed, from {rest[0].score} up.\n"
    return table


def _row(result: AuditResult, failed: bool) -> str:
    cells = [
        "**Failed**" if failed else "Passed",
        result.verdict,
        markdown_text(shown_name(result.skill_name, result.kind)),
        f"{result.score} ({result.grade})",
        *(str(result.count(severity) or "–") for severity in Severity),
        markdown_code(repository_path(result.skill_path)),
    ]
    return f"| {' | '.join(cells)} |\n"


def _suppressed(report: Report) -> str:
    named = [
        (f, result) for result in report.results for f in report.options.named_suppressions(result)
    ]
    items = []
    for finding, result in sorted(named, key=lambda pair: pair[0].severity != Severity.CRITICAL):
        places = SkillPlaces(result)
        place = _place(places.of(finding)[0], places)
        items.append(
            f"- {finding_headline(finding)} at {place}, by {_prose(finding.suppressed_by or '')}\n"
        )
    return f"### Suppressed\n\n{_fit(items, _LIST_BYTES, 'suppressed finding')}" if items else ""


def _collection(report: Report) -> str:
    blocks = [_finding(f, SkillPlaces(result), report) for f, result in report.shared.items()]
    if not blocks:
        return ""
    summary = tag("summary", f"Across the collection: {plural(len(blocks), 'finding')}, not scored")
    return _details(summary, _fit(blocks, _LIST_BYTES, "finding"), report.collection_failed)


def _sections(report: Report, room: int) -> str:
    notable = [result for result in report.results if has_news(result, report.options)]
    share = max(room // max(len(notable), 1), _SECTION_BYTES) - 2 * _SLACK_BYTES
    sections = (_section(result, report, share) for result in notable)
    return _fit([section for section in sections if section], room, "skill")


def _section(result: AuditResult, report: Report, room: int) -> str:
    failure = report.why_failed(result)
    score = f" {result.score}/100 ({result.grade})" + (f": {failure}" if failure else "")
    summary = tag("summary", tag("code", shown_name(result.skill_name, result.kind)), score)
    change = change_markdown(result.change).splitlines(keepends=True) if result.change else []
    is_vetted = result.is_skill and (result.untrusted or report.options.verbose)
    context = _paragraphs(
        _fit(change, room // 3, "change"),
        _fit(_capabilities(result), room // 3, "kind") if is_vetted else "",
    )
    places = SkillPlaces(result)
    shown = [*report.options.shown(result), *report.options.excused(result)]
    findings = [_finding(each, places, report) for each in shown]
    body = _paragraphs(_fit(findings, room - _size(summary) - _size(context), "finding"), context)
    is_open = len(report.results) == 1 or (bool(failure) and report.failed_skills <= 3)
    return body and _details(summary, body, is_open)


def _capabilities(result: AuditResult) -> list[str]:
    items = []
    for kind, remark, entries in capability_groups(result):
        values = [markdown_code(capability_name(kind, entry)) for entry in entries[:_CAPABILITIES]]
        if rest := len(entries) - len(values):
            values.append(f"and {rest:,} more")
        label = CAPABILITY_LABELS[kind] + (remark and f" ({remark})")
        items.append(f"- {label}: {', '.join(values)}\n")
    nothing = f"{NO_CAPABILITIES}\n"
    return ["**What it can do**\n\n", *(items or [nothing])]


def _finding(finding: Finding, places: SkillPlaces, report: Report) -> str:
    lines = [f"- {finding_headline(finding)}", *_evidence(finding, places)]
    lines += [f"- {markdown_code(repository_path(skill))}" for skill in finding.related_skills]
    notes = advice(finding, report.options.explain)
    lines += [f"*{label}:* {_prose(text)}" for label, text in notes.items()]
    return "\n\n  ".join(line.replace("\n", "\n  ") for line in lines) + "\n\n"


def _evidence(finding: Finding, places: SkillPlaces) -> Iterator[str]:
    for location in (*finding.locations[:_EXCERPTS], *finding.sources[:_EXCERPTS]):
        label = f": {markdown_text(location.label)}" if location.label else ""
        yield _place(location, places) + label + _excerpt(location)
    if rest := finding.locations[_EXCERPTS:]:
        yield f"And {plural(len(rest), 'more place')}."


def _excerpt(location: Location) -> str:
    line = printable(location.excerpt or "").strip()
    if len(line) > _EXCERPT_WIDTH:  # spelt out, a line of invisible characters is very long
        line = line[:_EXCERPT_WIDTH] + "…"
    return f"\n{markdown_block(line)}" if line else ""


def finding_headline(finding: Finding) -> str:
    return f"**{finding.severity} {markdown_text(finding.code)}** {_prose(finding.title)}"


def _place(location: Location, places: SkillPlaces) -> str:
    return markdown_code(with_line(places.path(location), location))


def _prose(message: str) -> str:
    # `markdown_text` drops the spaces at either end, which here part the words.
    return "".join(
        _code(part)
        if is_code
        else " " * part.startswith(" ") + markdown_text(part) + " " * part.endswith(" ")
        for part, is_code in code_spans(message)
    )


def _code(text: str) -> str:
    """As a tag, which unlike backticks cannot merge with a code span right next to it."""
    return f"<code>{markdown_text(text)}</code>"
