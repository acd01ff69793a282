"""The run history, and one run's transcripts, as text for people."""

import json
from collections.abc import Iterator, Sequence

from skill_eval.base.wording import plural
from skill_eval.evals.history.summaries import ArmFigures, History, Metric, RunSummary
from skill_eval.evals.history.views import Track, matrix_of, tracks_of
from skill_eval.evals.records.record import Run
from skill_eval.evals.trials import TrialResult
from skill_eval.render.backends.terminal import Style, as_text, clipped, printable, table, width
from skill_eval.render.runs import figures
from skill_eval.render.runs import runs_tables as tables
from skill_eval.render.runs.evals_text import note_lines, record_line

_BAR_COLUMNS = 30
_LABEL_COLUMNS = 24


def history_text(history: History, metric: Metric, limit: int, style: Style) -> str:
    lines = [style.wrap(printable(tables.headline(history)), 0), ""]
    if not history.runs:
        return as_text(lines)
    rows = map(tables.run_row, history.runs[:limit])
    lines += table(tables.RUN_HEAD, rows, style, right=(5, 6))
    if (older := len(history.runs) - limit) > 0:
        lines.append(style(f"and {older:,} older, which --limit shows", "dim"))
    if tracks := tracks_of(history):
        lines += ["", style(f"== {tables.SCALES[metric].title} ==", "bold")]
        lines += _bars(tracks, metric, style)
    if (matrix := matrix_of(tracks)).cells:
        head, numbers = ["Skill", *matrix.models], range(1, len(matrix.models) + 1)
        lines += ["", style(f"== {tables.MATRIX_TITLE} ==", "bold")]
        lines += table(head, tables.matrix_rows(matrix, metric), style, right=numbers)
    return as_text([*lines, "", style("`skill-eval runs RUN` shows a run's transcripts.", "dim")])


def _bars(tracks: Sequence[Track], metric: Metric, style: Style) -> Iterator[str]:
    scale, arms = tables.SCALES[metric], [a for each in tracks for a in each.latest.arms.values()]
    top = tables.full_bar(tracks, metric)
    labels = {a.arm: printable(clipped(tables.arm_label(a.arm), _LABEL_COLUMNS)) for a in arms}
    label_width = max(map(width, labels.values()))
    value_width = max(len(scale.show(arm.value(metric))) for arm in arms)
    for track in tracks:
        title = printable(f"{track.subject} on {track.model}")
        yield f"{title}  {style(printable(tables.track_source(track)), 'dim')}"
        for arm in track.latest.arms.values():
            label, value = labels[arm.arm], arm.value(metric)
            filled = round(_BAR_COLUMNS * (value or 0) / top)
            bar = style("█" * filled, "cyan") + style("░" * (_BAR_COLUMNS - filled), "dim")
            figure = scale.show(value).rjust(value_width)
            aside = style(_aside(arm), "dim") if metric == "success" else ""
            yield f"  {label}{' ' * (label_width - width(label))}  {bar}  {figure}{aside}"


def _aside(arm: ArmFigures) -> str:
    checks = figures.percent(arm.checks_passed)
    differs = checks != figures.percent(arm.value("success"))
    cases = plural(arm.success.cases if arm.success else 0, "case")
    return f"  {figures.interval(arm.success)}, {cases}" + f"; {checks} of checks" * differs


def run_text(summary: RunSummary, run: Run, style: Style) -> str:
    header = run.header
    about = f"{header.kind}, {tables.when(header.timestamp)} UTC, {tables.state_of(summary)}"
    lines = [
        f"{style(printable(summary.subject), 'bold')}  {style(printable(header.id), 'dim')}",
        style(printable(f"{about}; {figures.conditions(header)}"), "dim"),
        "",
    ]
    for name, trials in tables.trials_by_case(summary, run).items():
        lines.append(style(f"== {printable(name)} ==", "bold"))
        lines += _quoted(run.cases[name].case.prompt, "> ") if name in run.cases else []
        for trial in trials:
            label = f"{trial.model}, " * (len(summary.models) > 1) + tables.arm_label(trial.arm)
            label += f", run {trial.run_index + 1}" * (header.runs > 1)
            lines += ["", *_trial(label, trial, style)]
        lines.append("")
    if summary.arms:
        lines += [*table(tables.ARM_HEAD, tables.arm_rows(summary), style, range(2, 8)), ""]
    return as_text([*lines, *note_lines(tables.remarks(run), style), record_line(run, style)])


def _quoted(text: str, margin: str) -> list[str]:
    """The margin keeps a model's words from passing for this tool's."""
    return [(margin + printable(line)).rstrip() for line in text.splitlines() or [""]]


def _trial(label: str, trial: TrialResult, style: Style) -> Iterator[str]:
    transcript = trial.transcript
    verdict = "error" if trial.error else "passed" if trial.passed else "failed"
    spent = f"  {figures.trial_spending(trial)}".rstrip()
    color = "green" if trial.passed else "red"
    yield f"{printable(label)}: {style(verdict, color)}{style(spent, 'dim')}"
    for call in transcript.tool_calls if transcript else ():
        given = clipped(json.dumps(call.input, ensure_ascii=False), 200)
        outcome = "failed: " * call.is_error + clipped(call.output, 200)
        yield style(printable(f"  {call.name} {given} → {outcome}"), "dim")
    yield from _quoted(transcript.text, "  | ") if transcript and transcript.text else ()
    if trial.files:
        yield printable(f"  Files: {clipped(', '.join(trial.files), 300)}")
    for check in trial.checks:
        sign = style("✓", "green") if check.passed else style("✕", "red")
        words = check.text if check.passed else f"{check.text}. {check.evidence}"
        yield f"  {sign} {style.wrap(printable(clipped(words, 600)), 4)}"
    if trial.error:
        yield "  " + style.wrap(printable(f"{trial.error.kind}: {trial.error.message}"), 2)
