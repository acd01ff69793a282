"""Find the functional and trigger results for a skill's present content.

Most skills have none, so what reads them is imported only once there is something to read.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import Any

from skill_eval.agents.config import read_model_config
from skill_eval.audit.run import Job
from skill_eval.base.errors import SkillEvalError
from skill_eval.snapshots.evaluations import StoredEvaluation
from skill_eval.snapshots.stored_json import read_json
from skill_eval.store.markers import RESULT_FILES

_ABOUT = ("agent", "model", "timestamp")

_Found = tuple[str, dict[str, Any]]  # a kind, and the JSON of its result
_Fingerprint = Callable[[str | None], str]  # given where the tests were


def latest_evaluations(job: Job, runs_dir: str | None = None) -> list[StoredEvaluation]:
    """Newest first. A result for other content, or with errors left in it, is never among them."""
    if job.source.kind != "local":
        return []
    folder = Path(runs_dir or read_model_config(job.root, job.options.config).runs_dir)

    @cache
    def fingerprint(tests_path: str | None) -> str:
        from skill_eval.evals.subject import Subject

        hidden = filter(None, (tests_path, str(folder.absolute())))
        return Subject(job.root, job.source).copy(hidden).fingerprint

    evaluations = []
    for kind, result in (*_recorded(folder, fingerprint), *_saved(job.root, fingerprint)):
        with suppress(LookupError, TypeError, ValueError):  # a file that someone has edited
            if result["status"] != "error" and (scores := _scores(kind, result)):
                about = {key: str(result["metadata"][key]) for key in _ABOUT}
                is_pass = result["status"] == "passed"
                evaluations.append(
                    StoredEvaluation(kind=kind, passed=is_pass, scores=scores, **about)
                )
    return sorted(evaluations, key=lambda each: each.timestamp, reverse=True)


def _recorded(runs_dir: Path, fingerprint: _Fingerprint) -> Iterator[_Found]:
    if not runs_dir.is_dir():
        return
    from skill_eval.evals.kinds.report import RESULT_TYPES
    from skill_eval.evals.records.record import read_run, readable_headers

    seen = set()
    for folder, header in readable_headers(runs_dir):
        plan = header.signature or header.id
        if header.kind not in RESULT_TYPES or plan in seen:
            continue
        with suppress(SkillEvalError, LookupError):  # `skill-eval runs` reports a damaged record
            if header.skills[0].fingerprint == fingerprint(header.tests_path):
                run = read_run(folder)
                if run.is_complete:
                    seen.add(plan)
                    yield header.kind, RESULT_TYPES[header.kind](run).to_dict()


def _saved(root: str, fingerprint: _Fingerprint) -> Iterator[_Found]:
    """These travel with the skill, where run records stay in the folder that they were made in."""
    for kind, name in RESULT_FILES.items():
        usual = Path(root, "evals", name)
        for path in (usual, *sorted(usual.parent.glob(f"{usual.stem}.skill-eval*.json"))):
            with suppress(SkillEvalError, LookupError, TypeError):  # such as another tool's file
                result: Any = read_json(str(path)) if path.is_file() else {}
                if result["metadata"]["fingerprint"] == fingerprint(None):
                    yield kind, result


def _scores(kind: str, result: dict[str, Any]) -> dict[str, float]:
    if kind == "trigger":
        return {each["fingerprint"]: float(each["passed"]) for each in result["query_results"]}
    scores = defaultdict(list)
    for pair in result["runs"]:
        scores[pair["fingerprint"]].append(pair["with_skill"]["pass_rate"])
    return {name: round(fmean(each), 4) for name, each in scores.items()}
