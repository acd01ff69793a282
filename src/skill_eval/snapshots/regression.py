"""Has a skill got worse since its baseline?"""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from skill_eval.audit.policy import POLICY_RULES
from skill_eval.audit.results.findings import Finding, Severity
from skill_eval.audit.results.result import PENALTY, AuditResult
from skill_eval.audit.run import AuditRun, Job
from skill_eval.base.errors import SkillEvalError
from skill_eval.changes.new_findings import Renames, carried_over, former_names, new_findings
from skill_eval.snapshots import upstream
from skill_eval.snapshots.baselines import Baseline, StoredFinding, baseline_at, find_baseline
from skill_eval.snapshots.evaluations import EvaluationChange, changes_since, latest_evaluations
from skill_eval.snapshots.score_history import Event, ScoreLog
from skill_eval.snapshots.selection import audited, carrying_on
from skill_eval.snapshots.snapshot import declared_version
from skill_eval.snapshots.stored_json import FORMAT_VERSION
from skill_eval.store.files import dated_label, timestamp, write_json
from skill_eval.store.lock import locked

ALLOWED_DROP = 5


@dataclass(frozen=True)
class Regression:
    """An audit, set against a baseline."""

    result: AuditResult
    baseline: Baseline
    regressions: list[Finding]
    improvements: list[StoredFinding]
    evaluations: Sequence[EvaluationChange] = ()

    @property
    def unchanged(self) -> int:
        return len(self.result.findings) - len(self.regressions)

    @property
    def accepted(self) -> list[Finding]:
        """The CRITICAL findings that pass because the baseline has them."""
        critical = (each for each in self.result.findings if each.severity is Severity.CRITICAL)
        return [each for each in critical if each not in self.regressions]

    @property
    def drop(self) -> int:
        """The points lost. Those that only reflect stricter rules than upstream's do not count."""
        drop = self.baseline.score - self.result.score
        if not self.baseline.is_upstream:
            return drop
        comparable = filter(upstream.could_have_reported, self.regressions)
        return min(drop, sum(PENALTY[finding.severity] for finding in comparable))

    @property
    def reasons(self) -> list[str]:
        """Why the check fails, if it does."""
        reasons = []
        if critical := sum(each.severity is Severity.CRITICAL for each in self.regressions):
            reasons.append(f"{critical} new critical finding{'s' * (critical > 1)}")
        if self.drop > ALLOWED_DROP:
            lost = self.baseline.score - self.result.score
            reasons.append(f"the score fell by {lost} points ({ALLOWED_DROP} are allowed)")
        return reasons + [change.reason for change in self.evaluations if change.reason]

    @property
    def passed(self) -> bool:
        return not self.reasons

    @property
    def message(self) -> str:
        return "No regression." if self.passed else f"Regression: {', and '.join(self.reasons)}."

    @property
    def exit_code(self) -> int:
        return int(not self.passed)

    def to_dict(self) -> dict[str, Any]:
        result = self.result
        return {
            "format_version": FORMAT_VERSION,
            "skill_name": result.skill_name,
            "skill_path": result.skill_path,
            "passed": self.passed,
            "current_score": result.score,
            "baseline_score": self.baseline.score,
            "current_grade": result.grade,
            "baseline_grade": self.baseline.grade,
            "baseline_version": self.baseline.version,
            "regressions": [finding.to_dict() for finding in self.regressions],
            "improvements": [stored.to_dict(result.skill_path) for stored in self.improvements],
            "unchanged": self.unchanged,
            "accepted": [finding.to_dict() for finding in self.accepted],
            "suppressed": len(result.suppressed),
            **result.silenced_dict(),
            "evaluations": [change.to_dict() for change in self.evaluations],
            "message": self.message,
        }


def compare(
    job: Job, result: AuditResult, baseline: Baseline, runs_dir: str | None = None
) -> Regression:
    current = latest_evaluations(job, runs_dir) if baseline.evaluations else ()
    changes = changes_since(baseline.evaluations, current)
    new, gone = _new_and_gone(result, baseline)
    # A baseline comes with the skill, so it cannot accept a breach of policy.
    breaches = [each for each in result.findings if each.code in POLICY_RULES]
    new = [*breaches, *(each for each in new if each.code not in POLICY_RULES)]
    return Regression(result, baseline, new, gone, changes)


def _new_and_gone(
    result: AuditResult, baseline: Baseline
) -> tuple[list[Finding], list[StoredFinding]]:
    earlier = baseline.findings
    present = (*result.findings, *result.suppressed)  # hiding a finding does not fix it
    if baseline.is_upstream:
        return upstream.unmatched(earlier, result.findings), upstream.gone(earlier, present)
    stored = {each.identity.fingerprint: each for each in earlier if each.identity}
    paths = {mark: path for each in earlier for mark, path in each.paths.items()}
    back = Renames(former_names(result, paths))
    pairs = [(back.finding(now), now) for now in present]
    known = [
        carried_over(was.identity, then, now)
        for then, now in pairs[: len(result.findings)]
        if (was := stored.get(then.fingerprint)) and was.identity
    ]
    remaining = {then.fingerprint for then, _ in pairs}
    gone = [each for fingerprint, each in stored.items() if fingerprint not in remaining]
    return new_findings(known, result.findings), gone


def check_regressions(
    run: AuditRun, baseline: str | None = None, *, record: bool = True, runs_dir: str | None = None
) -> Iterator[Regression]:
    """Check each skill. `baseline` is a path, or else a version that each skill has saved."""
    given = _given_baseline(run, baseline) if baseline and os.path.exists(baseline) else None
    for job, result in audited(run):
        with carrying_on(run, job):
            is_local = job.source.kind == "local"
            if not is_local and not given:  # a stranger's skill does not vouch for itself
                raise SkillEvalError(f"{job.shown_as}: the baseline {baseline} does not exist.")
            regression = compare(job, result, given or find_baseline(job.root, baseline), runs_dir)
            if record and is_local:
                run.notes += record_check(job.root, regression)
            yield regression


def _given_baseline(run: AuditRun, path: str) -> Baseline:
    if len(run.jobs) > 1:
        raise SkillEvalError(
            f"{path} is the baseline of one skill, but {len(run.jobs)} skills were found. "
            "Name one skill, or give --baseline a version that each has saved."
        )
    return baseline_at(path)


def record_check(root: str, regression: Regression) -> list[str]:
    """Returns notes for the user."""
    version = declared_version(root) or dated_label()
    event: Event = "passed" if regression.passed else "failed"
    with locked(root):
        log = ScoreLog(root)
        write_json(log.path, log.extended(regression.result, version, timestamp(), event))
    return log.notes
