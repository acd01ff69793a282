"""One grade from three phases: the audit, the functional cases and the trigger queries."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from skill_eval.audit.options import AuditOptions
from skill_eval.audit.results.findings import Severity
from skill_eval.audit.results.result import AuditResult, grade_for
from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.cases import Filter
from skill_eval.evals.kinds.functional import FunctionalResult, plan_functional
from skill_eval.evals.kinds.gate import Gate
from skill_eval.evals.kinds.outcome import EXIT_CODES, Outcome, Status
from skill_eval.evals.kinds.trigger import Rivals, TriggerResult, plan_trigger
from skill_eval.evals.options import RunOptions, Setup, set_up
from skill_eval.evals.records.record import FORMAT_VERSION, Run
from skill_eval.evals.runner.estimate import Estimate, estimate
from skill_eval.evals.runner.plan import Plan
from skill_eval.evals.runner.together import NOT_STARTED, run_together
from skill_eval.evals.runner.trial_runner import OnProgress
from skill_eval.evals.statistics import rounded
from skill_eval.evals.subject import Neighbours, Subject
from skill_eval.evals.suites import NoTestsError
from skill_eval.facts.scan.masking import mask_message
from skill_eval.facts.scan.secrets import masked_name
from skill_eval.skill.folder import Skill
from skill_eval.store.files import timestamp

WEIGHTS = {"audit": 0.4, "functional": 0.4, "trigger": 0.2}

RESULT_TYPES: dict[str, Callable[[Run], FunctionalResult | TriggerResult]] = {
    "functional": FunctionalResult,
    "trigger": TriggerResult,
}


@dataclass(frozen=True, kw_only=True)
class Phases:
    """Each is the flag of the same name."""

    skip_audit: bool = False
    skip_functional: bool = False
    skip_trigger: bool = False
    include_all: bool = False
    trust: bool = False
    runs_functional: int = 1
    runs_trigger: int = 3
    rivals: tuple[str, ...] = ()
    min_pass_rate: float | None = Gate.min_pass_rate
    max_reruns: int = Gate.max_reruns

    def audit(self, subject: Subject, config: str | None) -> "dict[str, Section]":
        wishes = AuditOptions(config=config, include_all=self.include_all, trust=self.trust)
        return {} if self.skip_audit else {"audit": subject.audit(wishes)}


@dataclass(frozen=True)
class Skipped:
    reason: str


@dataclass(frozen=True)
class Broken:
    """A phase that could not be started."""

    error: str


Section = AuditResult | FunctionalResult | TriggerResult | Estimate | Skipped | Broken


def score_of(section: Section) -> float | None:
    """From 0 to 1, or None for a phase that has no verdict."""
    match section:
        case AuditResult():
            return section.score / 100
        case FunctionalResult():
            return section.overall
        case TriggerResult() if section.run.is_complete and section.pass_rate:
            return rounded(section.pass_rate.value)
    return None


def status_of(section: Section) -> Status | None:
    """None for a phase that was not meant to run."""
    match section:
        case AuditResult():
            return "failed" if section.exit_code() else "passed"
        case Outcome():
            return section.status
        case Broken():
            return "error"
    return None


def grade_of(score: float | None) -> str | None:
    return None if score is None else grade_for(round(score * 100, 6))


@dataclass(frozen=True)
class UnifiedReport:
    skill_name: str
    skill_path: str
    sections: dict[str, Section]  # without those that the user skipped
    timestamp: str = field(default_factory=timestamp)

    @classmethod
    def of(cls, subject: Subject, sections: dict[str, Section]) -> "UnifiedReport":
        return cls(masked_name(Skill(subject.root).name), masked_name(subject.shown_as), sections)

    @property
    def is_dry_run(self) -> bool:
        return any(isinstance(section, Estimate) for section in self.sections.values())

    @property
    def is_empty(self) -> bool:
        return all(isinstance(section, Skipped) for section in self.sections.values())

    @property
    def errors(self) -> list[str]:
        errors = []
        for name, section in self.sections.items():
            if isinstance(section, Broken):
                errors.append(f"{name}: {section.error}")
            elif isinstance(section, Outcome) and section.problem:
                errors.append(f"{name}: {section.problem}")
        if self.is_empty:
            errors.append("Every phase was skipped, so there is nothing to report.")
        return errors

    @property
    def status(self) -> Status:
        statuses = set(map(status_of, self.sections.values()))
        return "error" if self.errors else "failed" if "failed" in statuses else "passed"

    @property
    def exit_code(self) -> int:
        return EXIT_CODES[self.status]

    @property
    def passed(self) -> bool | None:
        return None if self.is_dry_run else self.status == "passed"

    @property
    def overall_score(self) -> float | None:
        if self.errors or self.is_dry_run:
            return None
        scores = {name: score_of(section) for name, section in self.sections.items()}
        weighed = [(WEIGHTS[name], score) for name, score in scores.items() if score is not None]
        total = sum(weight * score for weight, score in weighed)
        return rounded(total / sum(weight for weight, _ in weighed))

    @property
    def overall_grade(self) -> str | None:
        return grade_of(self.overall_score)

    def to_dict(self) -> dict[str, Any]:
        return {
            "format_version": FORMAT_VERSION,
            "skill_name": self.skill_name,
            "skill_path": self.skill_path,
            "timestamp": self.timestamp,
            "overall_score": self.overall_score,
            "overall_grade": self.overall_grade,
            "passed": self.passed,
            "status": "dry_run" if self.is_dry_run and not self.errors else self.status,
            "sections": {name: _section_dict(each) for name, each in self.sections.items()},
        }

    def phase_dict(self, phase: str) -> dict[str, Any]:
        """As that phase's own command gives it, in a list of several skills."""
        section = self.sections[phase]
        about = {"skill_name": self.skill_name, "skill_path": self.skill_path}
        rest = {"passed": False, "status": "error", **_section_dict(section)}
        own = section.to_dict() if isinstance(section, Outcome | Estimate) else rest
        return {"format_version": FORMAT_VERSION, **about, **own}


def _section_dict(section: Section) -> dict[str, Any]:
    score = score_of(section)
    verdict = {"grade": grade_of(score), "passed": status_of(section) == "passed"}
    match section:
        case Skipped():
            return {"skipped": True, "reason": section.reason}
        case Broken():
            return {"error": section.error}
        case Estimate():
            return {"skipped": True, "reason": "dry run", **section.to_dict()}
        case AuditResult():
            counts = {severity.lower(): section.count(severity) for severity in Severity}
            return {
                "score": section.score,
                **verdict,
                "normalized": score,
                **counts,
                **section.silenced_dict(),
            }
    common = section.common_dict()
    about = {key: common[key] for key in ("metadata", "trials", "notes")}
    if section.problem:
        return {"error": section.problem, **about, "errors": common["errors"]}
    if isinstance(section, TriggerResult):
        kept = ("total_queries", "precision", "recall", "estimated_cost")
        summary = section.summary
        return {"pass_rate": score, **verdict, **{key: summary[key] for key in kept}, **about}
    efficiency = section.cost_efficiency
    return {
        "overall": score,
        **verdict,
        "scores": section.scores,
        **section.gate_dict(),
        **({"cost_efficiency": efficiency} if efficiency else {}),
        "estimated_cost": section.estimated_cost,
        **about,
    }


Planner = Callable[[Subject, Setup], Plan]
Planned = dict[str, Plan | Skipped | Broken]


def planners_for(phases: Phases, found: Sequence[Subject], wanted: Filter) -> dict[str, Planner]:
    planners: dict[str, Planner] = {}
    if not phases.skip_functional:
        gate = Gate(min_pass_rate=phases.min_pass_rate, max_reruns=phases.max_reruns)
        planners["functional"] = partial(
            plan_functional,
            evals=None,
            runs=phases.runs_functional,
            gate=gate,
            wanted=wanted,
            neighbours=Neighbours(found),
        )
    if not phases.skip_trigger:
        rivals = Rivals(phases.rivals, [each.root for each in found])
        planners["trigger"] = partial(
            plan_trigger, queries=None, runs=phases.runs_trigger, rivals=rivals, wanted=wanted
        )
    return planners


def plan_phases(subject: Subject, options: RunOptions, planners: Mapping[str, Planner]) -> Planned:
    plans: Planned = {}
    for name, planner in planners.items():
        try:
            plans[name] = planner(subject, set_up(options, subject.local_root))
        except NoTestsError as error:
            plans[name] = Skipped(mask_message(str(error)))
        except SkillEvalError as error:
            plans[name] = Broken(mask_message(str(error)))
    # Nothing is paid for a skill of which one phase is known to be broken.
    obstacle = next((name for name, plan in plans.items() if isinstance(plan, Broken)), None)
    held = [name for name, plan in plans.items() if obstacle and isinstance(plan, Plan)]
    return plans | dict.fromkeys(held, _after(obstacle))


def _after(obstacle: str | None) -> Skipped:
    return Skipped(f"not run, as the {obstacle} phase has an error")


async def run_phases(
    planned: Sequence[Planned], *, dry_run: bool = False, on_progress: OnProgress | None = None
) -> list[dict[str, Section]]:
    """The sections of each skill's report."""
    plans = [plan for phases in planned for plan in phases.values() if isinstance(plan, Plan)]
    outcomes = iter(_estimates(plans) if dry_run else await run_together(plans, on_progress))
    reports = []
    for phases in planned:
        sections: dict[str, Section] = {}
        for name, plan in phases.items():
            sections[name] = _section(next(outcomes), sections) if isinstance(plan, Plan) else plan
        reports.append(sections)
    return reports


def _estimates(plans: Sequence[Plan]) -> Iterator[Estimate]:
    asked: set[str] = set()
    for plan in plans:
        yield estimate(plan, asked)
        asked.update(trial.id for trial in plan.trials if plan.can_borrow_from(plan))


def _section(
    outcome: Run | Estimate | SkillEvalError | None, before: dict[str, Section]
) -> Section:
    match outcome:
        case Run():
            return RESULT_TYPES[outcome.header.kind](outcome)
        case Estimate():
            return outcome
        case SkillEvalError():
            return Broken(mask_message(str(outcome)))
    if obstacle := next((name for name in before if status_of(before[name]) == "error"), None):
        return _after(obstacle)
    return Broken(NOT_STARTED)
