"""What there is to publish at a path: one result, or those of a benchmark's folder."""

from pathlib import Path
from typing import NamedTuple

from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.kinds.benchmark.folder import (
    REPORT_FILE,
    RESULT_FILE,
    of_latest_benchmark,
    results_in,
)
from skill_eval.server.leaderboard.submission import Submission, read_submission
from skill_eval.server.refusals import parse_object
from skill_eval.skill.decoding import decode


class Outbox(NamedTuple):
    submissions: dict[Path, Submission]
    errors: list[str]  # of the results that cannot be sent, which hold no other back
    leftovers: list[Path]


def read_outbox(path: Path, report: Path | None) -> Outbox:
    is_folder, markdown = path.is_dir(), _text(report) if report else ""
    if report and not markdown.strip():
        raise SkillEvalError(f"{report} is empty, so there is no report to send.")
    if not (files := results_in(path) if is_folder else [path]):
        raise SkillEvalError(
            f"{path} holds no {RESULT_FILE}. Name the folder that `skill-eval benchmark` wrote."
        )
    results, submissions, errors = {}, {}, []
    for file in files:
        try:
            results[file] = parse_object(file.read_bytes(), str(file))
        except SkillEvalError as error:
            errors.append(str(error))
    latest = of_latest_benchmark(path, results) if is_folder else list(results)
    for file in latest:
        beside = file.with_name(REPORT_FILE)
        own = _text(beside) if is_folder and not report and beside.exists() else markdown
        try:
            submissions[file] = read_submission(results[file], own)
        except SkillEvalError as error:
            errors.append(f"{file} cannot be published. {error}")
    return Outbox(submissions, errors, [file for file in results if file not in latest])


def _text(path: Path) -> str:
    return decode(str(path), path.read_bytes()).text
