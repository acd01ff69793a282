"""A skill's functional and trigger results: found, kept in a baseline, and compared with it.

Most skills have none, so what reads them is imported only once there is something to read.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from skill_eval.agents.config import read_model_config
from skill_eval.audit.run import Job
from skill_eval.base.errors import SkillEvalError
from skill_eval.base.validation import Shape, expecting
from skill_eval.base.wording import figure
from skill_eval.evals.statistics import Lift, lift_of, rounded
from skill_eval.skill.json_file import read_json
from skill_eval.store.markers import RESULT_FILES

KINDS = ("functional", "trigger")

_ABOUT = ("agent", "model", "timestamp")

_Share = Annotated[float, Field(ge=0, le=1)]
_Found = tuple[Path, str, dict[str, Any]]  # where a result is kept, its kind and its JSON
_Fingerprint = Callable[[str | None], str]  # given where the tests were


class StoredEvaluation(Shape):
    """A run that was complete."""

    kind: str
    agent: str
    model: str
    timestamp: str
    passed: Annotated[bool, BeforeValidator(lambda value: value is True)] = False
    # Of each case with the skill, or query, by its fingerprint.
    scores: Annotated[dict[str, _Share], expecting("an object of numbers from 0 to 1", len)]

    @property
    def pass_rate(self) -> float:
        return fmean(self.scores.values())

    def to_dict(self) -> dict[str, Any]:
        return {**self.model_dump(), "pass_rate": rounded(self.pass_rate)}


def newest_of_each_kind(evaluations: Sequence[StoredEvaluation]) -> list[StoredEvaluation]:
    """From a list that has the newest first."""
    newest = {each.kind: each for each in reversed(evaluations)}
    return [newest[kind] for kind in KINDS if kind in newest]


@dataclass(frozen=True)
class EvaluationChange:
    before: StoredEvaluation
    after: StoredEvaluation | None  # None if no run of this content has a case in common with it

    @property
    def _pairs(self) -> list[tuple[float, float]]:
        before, after = self.before.scores, self.after.scores if self.after else {}
        return [(before[name], after[name]) for name in before if name in after]

    @property
    def rates(self) -> tuple[float, float | None]:
        """Before and after, on the cases that both have."""
        if not (pairs := self._pairs):
            return self.before.pass_rate, None
        return fmean(was for was, _ in pairs), fmean(now for _, now in pairs)

    @property
    def lift(self) -> Lift | None:
        return lift_of([now - was for was, now in self._pairs])

    @property
    def reason(self) -> str | None:
        """Why this is a regression. A drop that chance explains is none, or the gate would flap."""
        before, after, lift = self.before, self.after, self.lift
        if after and lift and lift.value < 0 and before.passed and not after.passed:
            return f"{before.kind} passed, and now fails"
        if lift and lift.verdict == "worse":
            return f"the {before.kind} pass rate fell by {figure(-100 * lift.value, 0)} points"
        return None

    def to_dict(self) -> dict[str, Any]:
        before, after, lift = self.before, self.after, self.lift
        return {
            "kind": before.kind,
            "agent": before.agent,
            "model": before.model,
            "status": "not_measured" if not after else "regressed" if self.reason else "passed",
            "baseline_pass_rate": rounded(self.rates[0]),
            "current_pass_rate": rounded(self.rates[1]),
            "change": lift and lift.to_dict(),
        }


def changes_since(
    baseline: Sequence[StoredEvaluation], current: Sequence[StoredEvaluation]
) -> list[EvaluationChange]:
    """`current` has the newest first."""
    return [EvaluationChange(was, _most_like(was, current)) for was in baseline]


def _most_like(
    was: StoredEvaluation, current: Sequence[StoredEvaluation]
) -> StoredEvaluation | None:
    """Another model's result shows nothing, and a few easy cases must not stand for them all."""

    def shared(now: StoredEvaluation) -> int:
        is_alike = (now.kind, now.agent, now.model) == (was.kind, was.agent, was.model)
        return len(now.scores.keys() & was.scores.keys()) * is_alike

    return max(filter(shared, current), key=shared, default=None)


def latest_evaluations(job: Job, runs_dir: str | None) -> list[StoredEvaluation]:
    """For the skill's present content, newest first. None has errors left in it."""
    if job.source.kind != "local":
        return []
    folder = Path(runs_dir or read_model_config(job.root, job.options.config).runs_dir)

    @cache
    def fingerprint(tests_path: str | None) -> str:
        from skill_eval.evals.subject import Subject

        hidden = filter(None, (tests_path, str(folder.absolute())))
        return Subject(job.root, job.source).copy(hidden).fingerprint

    evaluations = []
    found = (*_recorded(folder, fingerprint), *_saved(job.root, fingerprint))
    # Timestamps are in seconds, so the files' own times decide between equals.
    for _, kind, result in sorted(found, key=lambda each: -each[0].stat().st_mtime_ns):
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
                    yield folder, header.kind, RESULT_TYPES[header.kind](run).to_dict()


def _saved(root: str, fingerprint: _Fingerprint) -> Iterator[_Found]:
    """These travel with the skill, where run records stay in the folder that they were made in."""
    for kind, name in RESULT_FILES.items():
        usual = Path(root, "evals", name)
        for path in (usual, *sorted(usual.parent.glob(f"{usual.stem}.*.json"))):
            with suppress(SkillEvalError, LookupError, TypeError):  # such as another tool's file
                result: Any = read_json(str(path)) if path.is_file() else {}
                if result["metadata"]["fingerprint"] == fingerprint(None):
                    yield path, kind, result


def _scores(kind: str, result: dict[str, Any]) -> dict[str, float]:
    if kind == "trigger":
        return {each["fingerprint"]: float(each["passed"]) for each in result["query_results"]}
    scores = defaultdict(list)
    for pair in result["runs"]:
        scores[pair["fingerprint"]].append(pair["with_skill"]["pass_rate"])
    return {name: round(fmean(each), 4) for name, each in scores.items()}
