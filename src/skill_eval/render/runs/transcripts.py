"""One recorded run, of any kind: its figures, and what was said in each trial."""

from collections.abc import Iterator

from skill_eval.base.wording import plural
from skill_eval.evals.arms import arm_of
from skill_eval.evals.history.summaries import RunSummary
from skill_eval.evals.kinds.hub.procedures import ARM_NAMES
from skill_eval.evals.kinds.trigger import OFFERED
from skill_eval.evals.records.record import Run
from skill_eval.evals.trials import WITH_SKILL, WITHOUT_SKILL, TrialResult
from skill_eval.improve.result import recorded_result
from skill_eval.render import blocks as b
from skill_eval.render import figures
from skill_eval.render.audit.summary import VERSION
from skill_eval.render.runs import improve, parts
from skill_eval.render.runs.kept_files import embedded

SMALL_PRINT = f"skill-eval {VERSION}. Whiskers are 95% intervals. Times are in UTC."

_ARM_LABELS = {
    WITH_SKILL: "with skill",
    WITHOUT_SKILL: "without skill",
    OFFERED: "skill offered",
    "skill_a": "skill A",
    "skill_b": "skill B",
    "baseline": "round-0",  # as the record of a search spells it
    **ARM_NAMES,
}
_STATE_TONES: dict[str, b.Tone] = {"finished": "info", "errors": "bad", "damaged": "bad"}


def arm_label(arm: str) -> str:
    return _ARM_LABELS.get(arm) or arm.replace("_", " ")


def short_id(run_id: str) -> str:
    return run_id.rpartition("-")[2]


def when(timestamp: str) -> str:
    return timestamp[:16].replace("T", " ")


def state_of(run: RunSummary) -> b.Mark:
    if run.replaced_by:
        return b.Mark(f"replaced by {short_id(run.replaced_by)}", "muted")
    if run.header.has_failed and run.state == "stopped":
        return b.Mark("failed", "bad")
    earlier = run.state == "finished" and run.header.regraded_from
    tone = _STATE_TONES.get(run.state, "doubtful")
    return b.Mark(f"regrades {short_id(earlier)}" if earlier else run.state, tone)


def blocks(summary: RunSummary, run: Run) -> Iterator[b.Block]:
    header = run.header
    about = f"{header.kind}, {when(header.timestamp)} UTC, {state_of(summary).text}"
    yield b.Title(summary.subject, "skill-eval runs:", header.id, about, small_print=SMALL_PRINT)
    yield from body(summary, run, embedded(run))


def body(
    summary: RunSummary, run: Run, downloads: b.Downloads, most: int | None = None
) -> Iterator[b.Block]:
    """With `most`, about that many trials."""
    header = run.header
    remarks = ["This run is under way, or was interrupted."] * (header.state == "unfinished")
    if run.not_run:
        remarks.append(f"{run.not_run:,} of {header.planned:,} trials are not in the record.")
    about = b.Paragraph(f"{figures.extent(run)}; {figures.conditions(header)}", "muted")
    yield b.Detail([b.Items("Damage", summary.damage, "errors")])
    if header.kind == "optimize":  # whose arms mix the splits, and so say something else
        yield b.Summary([about, b.Items("Notes", remarks, "notes")])
        yield from improve.search_blocks(recorded_result(run))
    else:
        reason = [header.stop_reason] if header.stop_reason else []
        failure, stop = (reason, []) if header.has_failed else ([], reason)
        yield b.Summary([about, *parts.spending(run)])
        yield b.Summary([b.Items("Errors", failure, "errors")])
        yield b.Summary([b.Items("Notes", [*stop, *remarks, *header.notes], "notes")])
        yield b.Summary([_arm_table(summary)])
    yield from answers(summary, run, downloads, most)


def _arm_table(summary: RunSummary) -> b.Table:
    head = "Model", "Arm", "Success rate (95%)", "Pass rate", "Tokens", "Cost", "Trials", "Errors"
    rows = []
    for arm in summary.arms:
        rates = figures.rate_text(arm.success), figures.percent(arm.checks_passed)
        spent = figures.number(arm.tokens), figures.dollars(arm.cost)
        counts = map(figures.number, (arm.trials, arm.errors))
        rows.append([arm.model, arm_label(arm.arm), *rates, *spent, *counts])
    return b.Table(head, rows, range(2, 8))


def answers(
    summary: RunSummary, run: Run, downloads: b.Downloads, most: int | None
) -> Iterator[b.Block]:
    by_case: dict[str, list[TrialResult]] = {}
    for trial in run.results:
        if trial.model in summary.models:
            by_case.setdefault(trial.case_id, []).append(trial)
    cases: list[b.CaseAnswers] = []
    more, count = len(by_case), 0
    for name, trials in by_case.items():
        if most is not None and count > most:
            break
        prompt = run.cases[name].case.prompt if name in run.cases else ""
        for model in summary.models:
            own = [trial for trial in trials if trial.model == model]
            arms = (arm_of(own, each.arm) for each in summary.arms if each.model == model)
            shown = {arm_label(arm.results[0].arm): arm for arm in arms if arm.results}
            title = name + f" on {model}" * (len(summary.models) > 1)
            cases += [b.CaseAnswers(title, prompt, shown)] * bool(own)
        more, count = more - 1, count + len(trials)
    yield b.Transcripts(cases, downloads)
    command = f"skill-eval runs {short_id(run.header.id)} --format html"
    yield b.Paragraph(f"{plural(more, 'more case')}: `{command}`" * bool(more), "muted")
