"""The blocks that the reports of several kinds of run share."""

from collections.abc import Iterable, Iterator, Mapping

from skill_eval.base.wording import plural
from skill_eval.evals.arms import ArmSummary
from skill_eval.evals.kinds.outcome import Outcome
from skill_eval.evals.records.record import Header, Run
from skill_eval.evals.statistics import Lift, Rate, RunMean
from skill_eval.render import blocks as b
from skill_eval.render import figures
from skill_eval.render.backends.terminal import clipped, short_path

NO_VERDICT = "ERROR: the run is incomplete, so it has no verdict."

_CASES_NAMED = 3
_LIFT_TONES: dict[str, b.Tone] = {"better": "good", "worse": "bad", "inconclusive": "doubtful"}


def titles(header: Header, extent: str, lead: str = "") -> Iterator[b.Title]:
    """One for each skill, of which `generate` has none at first. The last says how they ran."""
    named = [(skill.name, short_path(skill.path)) for skill in header.skills] or [("", "")]
    for index, (name, place) in enumerate(named, 1):
        about = f"{extent}; {figures.conditions(header)}" * (index == len(named))
        yield b.Title(f"{'AB'[index - 1]}: " * (len(named) == 2) + name, lead, place, about)


def outcome_report(
    outcome: Outcome, extent: str, verdict: str, body: Iterable[b.Block]
) -> Iterator[b.Block]:
    """`verdict` is shown only if the run is complete."""
    yield from titles(outcome.run.header, extent)
    yield b.Summary([conclusion(outcome, verdict), *spending(outcome.run)])
    yield b.Summary(troubles(outcome.run, outcome.notes))
    yield from body


def conclusion(outcome: Outcome, verdict: str) -> b.Paragraph:
    words = NO_VERDICT if outcome.status == "error" else verdict
    return b.Paragraph(words, "good" if outcome.passed else "bad")


def has_scores(run: Run) -> bool:
    return any(result.score is not None for result in run.trials.values())


def spending(run: Run) -> Iterator[b.Block]:
    kept = f". Recorded in {short_path(str(run.folder))}" if run.folder else ""
    yield b.Glance([b.Paragraph(figures.spending(run) + kept, "muted")])
    yield b.Detail([b.Paragraph(figures.spending(run), "muted")])


def troubles(run: Run, notes: Iterable[str], title: str = "Errors") -> Iterator[b.Block]:
    places: dict[str, list[str]] = {}
    for result in run.errors:
        if result.error:
            cause = f"{result.error.kind}: {clipped(result.error.message, 300)}"
            places.setdefault(cause, []).append(f"{result.case_id} {result.arm}")
    errors = []
    for cause, found in places.items():
        distinct = list(dict.fromkeys(found))
        named = ", ".join(distinct[:_CASES_NAMED]) + ", …" * (len(distinct) > _CASES_NAMED)
        errors.append(f"{plural(len(found), 'trial')} ({named}), {cause}")
    yield b.Items(title, errors, "errors")
    yield b.Items("Notes", list(notes), "notes")


def lift_verdict(
    label: str, on_these_cases: RunMean | None, lift: Lift | None
) -> Iterator[b.Paragraph]:
    if lift and on_these_cases:
        for where, each in (("these cases", on_these_cases), ("requests like them", lift)):
            verdict = b.Mark(each.verdict, _LIFT_TONES[each.verdict])
            yield b.Paragraph(f"{label} on {where}: {figures.lift_text(each)}", verdict=verdict)
        yield b.Paragraph(figures.lift_advice(lift))


def rate_bar(label: str, rate: Rate | None, color: int = 0) -> b.Bar:
    return b.Bar(label, rate.value, rate.low, rate.high, color) if rate else b.Bar(label, None)


def case_scores(run: Run, arms: Mapping[str, ArmSummary]) -> b.Table:
    rows = [
        [clipped(name, 50), *(figures.case_score(arm.of_case(name)) for arm in arms.values())]
        for name in run.cases
    ]
    return b.Table(["Case", *arms], rows, (1, 2))


def failed_checks(arm: ArmSummary) -> b.Items:
    failures: dict[tuple[str, str], list[str]] = {}
    for result in arm.scored:
        for check in result.checks:
            if not check.passed:
                failures.setdefault((result.case_id, check.text), []).append(check.evidence)
    items = []
    for (case_id, text), evidence in failures.items():
        runs = len(arm.scores_by_case[case_id])
        often = f" ({len(evidence)} of {runs} runs)" if runs > 1 else ""
        items.append(f"{case_id}: {clipped(text, 150)}{often}. {clipped(evidence[0], 200)}")
    return b.Items("Failed with the skill", items)
