"""Skills' results as JUnit XML: a test case for each phase of each, which fails with its gate."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element, SubElement

from skill_eval.evals.kinds.report import Broken, Section, UnifiedReport, status_of
from skill_eval.render.audit.junit import add_text, document_of
from skill_eval.render.audit.places import repository_path
from skill_eval.render.backends import text
from skill_eval.render.backends.terminal import Style, printable
from skill_eval.render.runs import report

_TAGS = {"passed": "system-out", "failed": "failure", "error": "error"}


def render(reports: Sequence[UnifiedReport]) -> str:
    return document_of([case for each in reports for case in _cases(each)])


def _cases(each: UnifiedReport) -> Iterator[Element]:
    for phase, section in each.sections.items():
        name, folder = f"{each.skill_name}: {phase}", repository_path(each.skill_path)
        case = Element("testcase", classname=printable(folder), name=printable(name))
        summary = printable(report.summary(section))
        if status := status_of(section):
            message = {} if status == "passed" else {"message": summary}
            add_text(case, _TAGS[status], _details(section) or summary, **message)
        else:
            SubElement(case, "skipped", message=summary)
        yield case


def _details(section: Section) -> str:
    if isinstance(section, Broken):
        return section.error
    return text.draw(report.body(section), Style(color=False))
