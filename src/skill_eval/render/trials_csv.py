"""Recorded trials as CSV, one to a row."""

import csv
import re
from collections.abc import Sequence
from typing import TextIO

from skill_eval.evals.history.summaries import RunSummary, mixes_agents
from skill_eval.evals.kinds.compare import SIDES
from skill_eval.evals.records.record import JOURNAL_FILE, Run, read_run
from skill_eval.evals.statistics import rounded
from skill_eval.evals.trials import WITHOUT_SKILL, TrialResult
from skill_eval.render.backends.terminal import clipped, printable

_UPSKILL_COLUMNS = (
    "batch_id run_number model task timestamp passed assertions_passed assertions_total "
    "input_tokens output_tokens total_tokens conversation_span_ms llm_time_ms tool_time_ms turns "
    "tool_calls tool_errors mcp_calls execute_calls error_message session_id session_history_file"
)
_OWN_COLUMNS = "kind skill_name run_type case_id cost_usd borrowed_from"
COLUMNS = (*_UPSKILL_COLUMNS.split(), *_OWN_COLUMNS.split())

_LONGEST_CELL = 1000
# Where the list separator is a semicolon, a spreadsheet starts a new cell at each one.
_FORMULA = re.compile(r'(^|;)(?=[ "]*[=+\-@＝＋－＠])')


def safe_cell(text: str) -> str:
    return _FORMULA.sub(r"\1'", printable(clipped(text, _LONGEST_CELL)))


def write_csv(stream: TextIO, runs: Sequence[RunSummary]) -> None:
    """Records are read one at a time, so any number of them fits in memory."""
    columns = (*COLUMNS, "agent") if mixes_agents(runs) else COLUMNS
    writer = csv.DictWriter(stream, columns, extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    for summary in runs:
        run = read_run(summary.folder)
        for trial in run.results:
            if trial.model in summary.models:
                row = _row(summary, run, trial).items()
                writer.writerow({k: safe_cell(v) if isinstance(v, str) else v for k, v in row})


def _row(summary: RunSummary, run: Run, trial: TrialResult) -> dict[str, object]:
    """What was not measured is left empty."""
    header, stored, transcript = run.header, run.cases.get(trial.case_id), trial.transcript
    sides = {side: skill.name for side, skill in zip(SIDES, header.skills, strict=False)}
    row: dict[str, object] = {
        "batch_id": header.id,
        "run_number": trial.run_index + 1,
        "model": trial.model,
        "task": stored and stored.case.prompt,
        "timestamp": header.timestamp,
        "error_message": trial.error and f"{trial.error.kind}: {trial.error.message}",
        "session_id": trial.id,
        "session_history_file": str(summary.folder / JOURNAL_FILE),
        "kind": header.kind,
        "skill_name": sides.get(trial.arm, summary.subject),
        "run_type": "baseline" if trial.arm == WITHOUT_SKILL else trial.arm,
        "case_id": trial.case_id,
        "borrowed_from": trial.borrowed_from,
        "agent": header.agent,
    }
    if trial.score is not None:
        row["passed"], row["assertions_total"] = trial.passed, len(trial.checks)
        row["assertions_passed"] = sum(check.passed for check in trial.checks)
    if transcript:
        calls, usage = transcript.tool_calls, transcript.usage
        row |= {
            "conversation_span_ms": rounded(1000 * trial.seconds, 1),
            "turns": transcript.turns,
            "tool_calls": len(calls),
            "tool_errors": sum(call.is_error for call in calls),
            "mcp_calls": sum(call.name.startswith("mcp__") for call in calls),
            "execute_calls": sum(call.name == "Bash" for call in calls),
            "cost_usd": 0 if trial.borrowed_from else rounded(transcript.cost_usd, 8),
        }
        if not transcript.details.get("usage_missing"):
            row["input_tokens"] = usage.tokens_with_cache - usage.output_tokens
            row["output_tokens"], row["total_tokens"] = usage.output_tokens, usage.tokens_with_cache
    return row
