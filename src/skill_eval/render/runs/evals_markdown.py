"""The unified report as Markdown, for a pull request or a job's summary."""

from collections.abc import Iterator

from skill_eval.audit.results.result import AuditResult
from skill_eval.evals.arms import ArmSummary
from skill_eval.evals.kinds.functional import FunctionalResult
from skill_eval.evals.kinds.outcome import Outcome
from skill_eval.evals.kinds.report import Section, UnifiedReport
from skill_eval.evals.kinds.trigger import TriggerResult
from skill_eval.render.audit.markdown import finding_headline
from skill_eval.render.audit.text import silenced_notes
from skill_eval.render.backends.markup import MARKER, bullets, markdown_table, markdown_text
from skill_eval.render.backends.terminal import clipped
from skill_eval.render.runs import figures, verdicts

_ANSWER_CHARACTERS = 300


def render(report: UnifiedReport) -> str:
    blocks = [
        MARKER,
        f"## skill-eval report: {markdown_text(report.skill_name)}",
        f"**{markdown_text(verdicts.overall(report))}**",
        markdown_table(verdicts.PHASE_HEAD, verdicts.phase_rows(report), right=(1, 2)),
    ]
    for name, section in report.sections.items():
        if body := list(filter(None, _section(section))):
            blocks += [f"### {name.capitalize()}", *body]
    return "\n\n".join(block.rstrip("\n") for block in blocks) + "\n"


def _section(section: Section) -> Iterator[str]:
    if isinstance(section, AuditResult):
        yield "".join(f"- {finding_headline(finding)}\n" for finding in section.findings)
        yield bullets(silenced_notes([section]))
    elif isinstance(section, Outcome):
        run = section.run
        yield markdown_text(f"Run with {figures.conditions(run.header)}; {figures.spending(run)}.")
        if run.trials and isinstance(section, TriggerResult):
            yield markdown_table(*verdicts.query_table(section))
            yield bullets(verdicts.trigger_rates(section))
        elif run.trials and isinstance(section, FunctionalResult):
            yield from _functional(section)
        yield bullets([*verdicts.errors_by_cause(run), *section.notes])


def _functional(result: FunctionalResult) -> Iterator[str]:
    after, before, lift = result.with_skill, result.without_skill, result.lift
    head = ["", "With skill", "Without", "Change"]
    yield markdown_table(head, figures.arm_rows(after, before, lift), right=(1, 2, 3))
    if lift:
        yield f"Lift: {figures.lift_text(lift)}: **{lift.verdict}**. {figures.lift_advice(lift)}"
    yield markdown_text(verdicts.cost_class(result))
    rows = [
        [name, _answer(after.of_case(name)), _answer(before.of_case(name))]
        for name in result.run.cases
    ]
    yield markdown_table(["Case", "With skill", "Without"], rows)
    if idle := bullets(f"{name}: {text}" for name, text in result.idle_checks):
        yield f"Passed in both arms, so no evidence for the skill:\n\n{idle}"


def _answer(arm: ArmSummary) -> str:
    """The case's score, and how its first answer starts."""
    starts = [clipped(each.text, _ANSWER_CHARACTERS) for each in arm.transcripts[:1]]
    return ": ".join([figures.case_score(arm), *starts])
