"""An audit as JUnit XML: a test case for each skill, which fails when the skill fails the gate."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from skill_eval.audit.results.result import AuditResult
from skill_eval.base.wording import plural
from skill_eval.render.audit.places import SkillPlaces
from skill_eval.render.audit.summary import Report
from skill_eval.render.audit.text import TextOptions, skill_report
from skill_eval.render.audit.wording import shown_name
from skill_eval.render.backends.terminal import Style, printable
from skill_eval.store.markers import MARKER


def render(report: Report) -> str:
    cases = list(_cases(report, report.options._replace(style=Style(color=False))))
    return document_of(cases, "\n".join(report.notes) + report.approvals.text())


def document_of(cases: list[Element], notes: str = "") -> str:
    failures, errors, skipped = (
        str(sum(case.find(tag) is not None for case in cases))
        for tag in ("failure", "error", "skipped")
    )
    attributes = {"name": "skill-eval", "tests": str(len(cases))}
    attributes |= {"failures": failures, "errors": errors}
    root = Element("testsuites", attributes)
    suite = SubElement(root, "testsuite", attributes, skipped=skipped)
    suite.extend(cases)
    if notes:
        add_text(suite, "system-out", notes)
    indent(root)
    # As ASCII, the document is what it declares whatever the encoding of standard output.
    body = tostring(root, encoding="us-ascii").decode()
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{MARKER}\n{body}\n'


def _cases(report: Report, options: TextOptions) -> Iterator[Element]:
    for result in report.results:
        yield _skill_case(result, report.why_failed(result), options)
    if report.shared:
        lines = [line for finding in report.shared for line in options.paragraph(finding, "")]
        failure = f"{plural(len(report.shared), 'finding')} with --fail-on-collection"
        case = Element("testcase", classname="skill-eval", name="collection")
        yield _with_outcome(case, failure if report.collection_failed else "", "\n".join(lines))
    for number, error in enumerate(report.errors, start=1):
        case = Element("testcase", classname="skill-eval", name=f"error {number}")
        add_text(case, "error", error, message=printable(error.partition("\n")[0]))
        yield case


def _skill_case(result: AuditResult, failure: str, options: TextOptions) -> Element:
    places = SkillPlaces(result)
    case = Element(
        "testcase",
        classname=printable(places.folder),
        name=printable(shown_name(result.skill_name, result.kind)),
        file=printable(places.path(places.manifest)),
    )
    return _with_outcome(case, failure, skill_report(result, options))


def _with_outcome(case: Element, failure: str, text: str) -> Element:
    if failure:
        add_text(case, "failure", text, message=failure)
    else:
        add_text(case, "system-out", text)
    return case


def add_text(parent: Element, tag: str, text: str, **attributes: str) -> None:
    # Every character that XML forbids is one that `printable` spells out.
    SubElement(parent, tag, attributes).text = "\n".join(map(printable, text.split("\n")))
