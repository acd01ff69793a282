"""An audit as a block of another report, drawn by the audit's own reporters."""

from skill_eval.audit.results.result import AuditResult
from skill_eval.render.audit.html_skill import skill_panel
from skill_eval.render.audit.markdown import finding_headline
from skill_eval.render.audit.text import TextOptions, silenced_notes
from skill_eval.render.backends.markup import markdown_text
from skill_eval.render.backends.terminal import Style
from skill_eval.render.blocks import Embedded


def audit_block(result: AuditResult) -> Embedded:
    notes = silenced_notes([result])

    def text(style: Style) -> list[str]:
        options = TextOptions(style)
        found = [x for f in options.shown(result) for x in options.paragraph(f, result.skill_path)]
        return [*found, *notes] if notes else found[:-1]  # a paragraph ends in a blank line

    def markdown() -> str:
        items = [*map(finding_headline, result.findings), *map(markdown_text, notes)]
        return "\n".join(f"- {item}" for item in items)

    return Embedded(text, markdown, lambda: skill_panel(result, "", bool(result.findings)))
