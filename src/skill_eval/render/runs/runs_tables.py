"""The run history's words and tables, the same in the terminal and on a page."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from skill_eval.base.wording import plural
from skill_eval.evals.history.summaries import History, Metric, RunSummary
from skill_eval.evals.history.views import Matrix, Track
from skill_eval.evals.kinds.functional import WITH_SKILL, WITHOUT_SKILL
from skill_eval.evals.kinds.hub.procedures import ARM_NAMES
from skill_eval.evals.kinds.trigger import OFFERED
from skill_eval.evals.records.record import Run
from skill_eval.evals.trials import TrialResult
from skill_eval.render.backends.terminal import clipped, short_path
from skill_eval.render.runs import figures

RUN_HEAD = ("Run", "Started (UTC)", "Kind", "Skill", "Models", "Scored", "Cost", "State")
ARM_HEAD = ("Model", "Arm", "Success (95%)", "Checks passed", "Tokens", "Cost", "Trials", "Errors")
MATRIX_TITLE = "With the skill (baseline in brackets)"

_ARM_LABELS = {
    WITH_SKILL: "with skill",
    WITHOUT_SKILL: "baseline",
    OFFERED: "trigger",
    "skill_a": "skill A",
    "skill_b": "skill B",
    "baseline": "round-0",
    **ARM_NAMES,
}


class Scale(NamedTuple):
    title: str
    show: Callable[[float | None], str]
    top: float | None = None


SCALES: dict[Metric, Scale] = {
    "success": Scale("Success: trials that passed every check", figures.percent, 1),
    "tokens": Scale("Tokens for one trial", figures.number),
    "cost": Scale("Cost of one trial", figures.dollars),
}


def arm_label(arm: str) -> str:
    return _ARM_LABELS.get(arm) or arm.replace("_", " ")


def short_id(run_id: str) -> str:
    return run_id.rpartition("-")[2]


def when(timestamp: str) -> str:
    return timestamp[:16].replace("T", " ")


def state_of(run: RunSummary) -> str:
    if run.replaced_by:
        return f"replaced by {short_id(run.replaced_by)}"
    if (earlier := run.header.regraded_from) and run.state == "finished":
        return f"regrades {short_id(earlier)}"
    return run.state


def run_row(run: RunSummary) -> list[str]:
    header, more = run.header, len(run.models) - 1
    return [
        short_id(header.id),
        when(header.timestamp),
        header.kind,
        clipped(run.subject, 32),
        clipped(run.models[0], 32) + f" +{more}" * bool(more),
        f"{run.scored:,}/{header.planned:,}",
        figures.dollars(run.cost_usd),
        state_of(run),
    ]


def arm_rows(run: RunSummary) -> Iterator[list[str]]:
    for arm in run.arms:
        counts = map(figures.number, (arm.trials, arm.errors))
        rates = figures.rate_text(arm.success), figures.percent(arm.checks_passed)
        spent = figures.number(arm.tokens), figures.dollars(arm.cost)
        yield [arm.model, arm_label(arm.arm), *rates, *spent, *counts]


def matrix_rows(matrix: Matrix, metric: Metric) -> Iterator[list[str]]:
    def cell(skill: str, model: str) -> str:
        if not (found := matrix.cells.get((skill, model))):
            return "-"
        after, before = (
            SCALES[metric].show(found.value(a, metric)) for a in (WITH_SKILL, WITHOUT_SKILL)
        )
        return f"{after} ({before})" if WITHOUT_SKILL in found.arms else after

    models = matrix.models
    return ([skill, *(cell(skill, model) for model in models)] for skill in matrix.skills)


def full_bar(tracks: Sequence[Track], metric: Metric) -> float:
    """One scale for all, so that any two bars can be compared."""
    values = (arm.value(metric) or 0 for track in tracks for arm in track.latest.arms.values())
    return SCALES[metric].top or max(values) or 1


def track_source(track: Track) -> str:
    """Which run the bars are from."""
    header, count = track.latest.run.header, len(track.measurements)
    earlier = f", latest of {count:,}" * (count > 1)
    return f"{track.kind} {short_id(header.id)}, {when(header.timestamp)}{earlier}"


def headline(history: History) -> str:
    place = short_path(str(history.folder))
    if history.runs:
        total = len(history.runs) + len(history.passed_over)
        share = f"{len(history.runs):,} of " * bool(history.passed_over)
        return f"{share}{plural(total, 'run')} in {place}"
    if history.passed_over:
        skills = sorted({skill.name for each in history.passed_over for skill in each.skills})
        models = sorted({model.name for each in history.passed_over for model in each.models})
        known = [clipped(", ".join(names), 300) for names in (skills, models)]
        return f"No run in {place} matches. Skills: {known[0]}. Models: {known[1]}."
    if history.problems:
        return f"No run in {place} can be read."
    return f"No runs in {place}. Each command that calls a model records one there."


def remarks(run: Run) -> list[str]:
    """What to know before reading a run's trials."""
    header, found = run.header, []
    if header.state == "unfinished":
        found.append("This run is under way, or was interrupted.")
    if run.not_run:
        found.append(f"{run.not_run:,} of {header.planned:,} trials are not in the record.")
    return [*filter(None, [header.stop_reason]), *found, *header.notes]


def trials_by_case(summary: RunSummary, run: Run) -> dict[str, list[TrialResult]]:
    """In the order of the table of arms."""
    order = {(arm.model, arm.arm): index for index, arm in enumerate(summary.arms)}
    cases: dict[str, list[TrialResult]] = {}
    for trial in run.results:
        if (trial.model, trial.arm) in order:
            cases.setdefault(trial.case_id, []).append(trial)
    for trials in cases.values():
        trials.sort(key=lambda each: order[each.model, each.arm])
    return cases
