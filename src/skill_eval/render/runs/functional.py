"""A skill's cases, with the skill and without it."""

from collections.abc import Iterator

from skill_eval.evals.kinds.functional import FunctionalResult
from skill_eval.render import blocks as b
from skill_eval.render import figures
from skill_eval.render.runs import parts
from skill_eval.render.runs.kept_files import embedded

_OPEN_CASES = 2


def blocks(result: FunctionalResult) -> Iterator[b.Block]:
    verdict = f"{result.status.upper()}: {summary(result)}." if result.is_finished else ""
    yield from parts.outcome_report(result, figures.extent(result.run), verdict, body(result))
    yield answers(result)


def pass_rates(result: FunctionalResult) -> list[str]:
    """With the skill, and without it."""
    arms = result.with_skill, result.without_skill
    return [figures.percent(arm.pass_rate or 0, result.gate.mark) for arm in arms]


def summary(result: FunctionalResult) -> str:
    after, before = result.with_skill.pass_rate or 0, result.without_skill.pass_rate or 0
    standing, mark, remarks = result.standing, result.gate.mark, []
    rates = "{} with the skill, {} without".format(*pass_rates(result))
    if after < before:
        remarks.append(f"a drop that {'is beyond' if standing.has_dropped else 'could be'} chance")
    if after < mark:
        needed = f"{100 * mark:g}%"
        remarks.append(
            f"{needed} is needed" if standing.is_under_mark else f"within chance of {needed}"
        )
    if lacking := len(result.cases_left_out):
        remarks.append(f"{lacking} of {lacking + len(result.run.cases)} cases could not be run")
    return rates + f" ({'; '.join(remarks)})" * bool(remarks)


def body(result: FunctionalResult) -> Iterator[b.Block]:
    if not parts.has_scores(result.run):
        return
    after, before, found = result.with_skill, result.without_skill, result.cost_efficiency
    arms = {"With skill": after, "Without": before}
    cost_class = f"Cost class: {found['classification']}. {found['description']}." if found else ""
    colored = [(label, arm, color) for color, (label, arm) in enumerate(arms.items())]
    rates = [parts.rate_bar(label, arm.rate, color) for label, arm, color in colored]
    tokens = [b.Bar(label, arm.tokens_with_cache, color=color) for label, arm, color in colored]
    top = max(bar.value or 1 for bar in tokens)
    charts = (
        b.BarChart("Pass rate", rates, show=lambda rate: figures.percent(rate, result.gate.mark)),
        b.BarChart("Tokens a trial", tokens, top, figures.number),
    )
    rows = figures.arm_rows(after, before, result.lift, result.gate.mark)
    means = b.Table(["", *arms, "Change"], rows, (1, 2, 3))
    idle = [f"{case_id}: {' '.join(text.split())}" for case_id, text in result.idle_checks]
    lifts = parts.lift_verdict("Lift", result.lift_on_these_cases, result.lift)
    yield b.Card(
        [
            b.Summary([*lifts, b.Paragraph(cost_class)]),
            b.Summary([b.Detail([b.BarCharts(charts)]), means]),
            b.Glance([parts.case_scores(result.run, arms)]),
            parts.failed_checks(after),
            b.Items("Passed in both arms, so no evidence for the skill", idle),
        ]
    )


def answers(result: FunctionalResult) -> b.Detail:
    """The cases that the skill fails are the ones to read, so those are open."""
    run, arms = result.run, {"With skill": result.with_skill, "Without": result.without_skill}
    worst = sorted(run.cases, key=lambda n: result.with_skill.case_means.get(n, 0))[:_OPEN_CASES]
    cases = [
        b.CaseAnswers(n, stored.case.prompt, {k: v.of_case(n) for k, v in arms.items()}, n in worst)
        for n, stored in run.cases.items()
    ]
    return b.Detail([b.Transcripts(cases if run.trials else [], embedded(run))])
