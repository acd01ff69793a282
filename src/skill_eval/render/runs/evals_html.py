"""The unified report as one web page."""

from collections.abc import Iterator

from skill_eval.audit.results.result import AuditResult
from skill_eval.base.wording import plural
from skill_eval.evals.kinds.functional import FunctionalResult
from skill_eval.evals.kinds.outcome import Outcome
from skill_eval.evals.kinds.report import Section, UnifiedReport
from skill_eval.evals.kinds.trigger import TriggerResult
from skill_eval.evals.statistics import Lift, Rate
from skill_eval.render.audit.html_skill import skill_panel
from skill_eval.render.audit.summary import VERSION
from skill_eval.render.audit.text import NO_PROOF
from skill_eval.render.backends.charts import Bar, bar_chart
from skill_eval.render.backends.elements import Content, Html, folded, lines, tag
from skill_eval.render.backends.page import page, verdict_mark
from skill_eval.render.runs import figures, verdicts
from skill_eval.render.runs.html_trials import case_panel, html_table

_OPEN_CASES = 2
_STATUS_TONES = {"passed": "pass", "failed": "fail", "error": "error"}


def render(report: UnifiedReport) -> str:
    mark = None if report.is_dry_run else verdict_mark(not report.passed)
    masthead = tag(
        "header.masthead",
        tag("p.brand", "skill-eval report"),
        tag("h1", mark, report.skill_name),
        tag("p.muted", verdicts.overall(report)),
        [tag("div.alert", lines(error)) for error in report.errors],
    )
    tiles = tag("div.columns.tiles", [_tile(*row) for row in verdicts.phase_rows(report)])
    sections = [_section(name, section) for name, section in report.sections.items()]
    footer = f"skill-eval {VERSION}, {report.timestamp}. Whiskers are 95% intervals. {NO_PROOF}"
    return page(report.skill_name, masthead, tag("main", tiles, sections), tag("footer", footer))


def _tile(name: str, weight: str, score: str, grade: str, status: str, summary: str) -> Html:
    head = tag(
        "header",
        tag(f"span.grade.grade-{grade}", grade, title=f"Grade {grade}") if grade else None,
        tag("div.name", tag("h2", name), f"{weight} of the grade" if weight else None),
        tag(f"span.pill.{_STATUS_TONES.get(status, 'neutral')}", status.capitalize()),
        tag("span.score", tag("b", score), "/100") if score else None,
    )
    return tag("div.card.tile", head, tag("p.muted", summary))


def _section(name: str, section: Section) -> Iterator[Content]:
    if isinstance(section, AuditResult):
        yield tag("h2", "Audit")
        yield skill_panel(section, "", is_open=bool(section.findings))
    elif isinstance(section, Outcome):
        run = section.run
        extent = figures.extent(run, "query" if name == "trigger" else "case")
        yield tag("h2", name.capitalize())
        yield tag("p.muted", f"{extent}; {figures.conditions(run.header)}; {figures.spending(run)}")
        yield [tag("p.alert", error) for error in verdicts.errors_by_cause(run)]
        yield [tag("p.note", note) for note in section.notes]
        if run.trials:
            yield _trigger(section) if isinstance(section, TriggerResult) else _functional(section)


def rate_bar(label: str, rate: Rate | None, tone: int = 0) -> Bar:
    return Bar(label, rate.value, rate.low, rate.high, tone) if rate else Bar(label, None)


def lift_headline(lift: Lift) -> Html:
    return tag(
        "p",
        tag(f"span.pill.{lift.verdict}", lift.verdict.capitalize()),
        tag("b", f" Lift: {figures.lift_text(lift)}. "),
        figures.lift_advice(lift),
    )


def _functional(result: FunctionalResult) -> Iterator[Content]:
    after, before, lift = result.with_skill, result.without_skill, result.lift
    arms = {"With skill": after, "Without": before}
    tones = list(enumerate(arms.items()))
    charts = [
        bar_chart("Pass rate", [rate_bar(label, arm.rate, tone) for tone, (label, arm) in tones]),
        bar_chart(
            "Tokens a trial",
            [Bar(label, arm.tokens_with_cache, tone=tone) for tone, (label, arm) in tones],
            top=None,
            show=figures.number,
        ),
    ]
    table = html_table(["", *arms, "Change"], figures.arm_rows(after, before, lift), (1, 2, 3))
    idle = [tag("li", f"{case_id}: {text}") for case_id, text in result.idle_checks]
    no_evidence = f"{plural(len(idle), 'check')} passed in both arms: no evidence for the skill"
    yield tag(
        "div.card",
        lift_headline(lift) if lift else None,
        tag("div.columns", charts),
        table,
        tag("p.muted", verdicts.cost_class(result)) if result.cost_efficiency else None,
        folded(no_evidence, tag("ul.paths", idle)) if idle else None,
    )
    # The cases that the skill fails are the ones to read.
    opened = sorted(result.run.cases, key=lambda name: after.case_means.get(name, 0))[:_OPEN_CASES]
    for name, stored in result.run.cases.items():
        yield case_panel(stored.case, arms, is_open=name in opened)


def _trigger(result: TriggerResult) -> Html:
    bars = [rate_bar("Precision", result.precision), rate_bar("Recall", result.recall)]
    head, rows = verdicts.query_table(result)
    tones = {"pass": "pass", "FAIL": "fail"}
    marked = [
        [tag(f"span.pill.{tones.get(verdict, 'neutral')}", verdict.capitalize()), *rest]
        for verdict, *rest in rows
    ]
    explained = tag("div", [tag("p.muted", line) for line in verdicts.trigger_rates(result)])
    overview = tag("div.columns", bar_chart("Triggering", bars), explained)
    return tag("div.card", overview, html_table(head, marked))
