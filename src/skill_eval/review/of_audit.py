"""`audit --review`: which of an audit's skills the model reads, and what becomes of the results."""

from collections.abc import Iterable

from skill_eval.audit.jobs import Job
from skill_eval.audit.results.result import AuditResult
from skill_eval.audit.run import AuditRun
from skill_eval.evals.options import RunOptions
from skill_eval.evals.runner.trial_runner import OnProgress
from skill_eval.review.reading import Past, Reading, inspect
from skill_eval.review.reviewer import Reviewer, failures
from skill_eval.review.settings import review_setup


class AuditReview:
    def __init__(self, run: AuditRun, results: Iterable[AuditResult], options: RunOptions) -> None:
        """`results` are those of `run.results()`, which are read once the settings are sound."""
        jobs, shard = run.jobs_in_shard(), run.options.shard
        roots = [*(job.root for job in run.jobs), *run.excluded]
        setup = review_setup(options, run.options, roots)
        self._run, self._results = run, list(results)
        audited = [*zip(jobs, self._results[len(run.failures) :], strict=True)]
        # Without trust, `exclude` hides no CRITICAL security finding, and so not a model's.
        self._excluded = [
            (job, result)
            for job, result in run.excluded_without_trust
            if result.is_skill and (not shard or shard.holds(job.portable_name))
        ]
        self.reviewer = Reviewer(setup)
        for job, result in (*audited, *self._excluded):
            if result.is_skill:
                self.reviewer.add(Reading(job, result, self._past(job, result), options.api_key))

    def _past(self, job: Job, result: AuditResult) -> Past | None:
        """A file that the skill has only now begun to reach is new to it."""
        if not (old := self._run.old_version(job)):
            return None
        then = inspect(old.with_options(also_read=frozenset(result.coverage.unreached)))
        return Past({path: each.text for path, each in then.facts.documents.items()})

    async def results(self, on_progress: OnProgress | None = None) -> list[AuditResult]:
        """The run gains the notes and errors."""
        reviewed = await self.reviewer.run(on_progress)
        self._run.notes += self.reviewer.notes(reviewed)
        self._run.errors += failures(reviewed)
        rest = iter(reviewed)
        results = [next(rest) if each.is_skill else each for each in self._results]
        for (job, before), result in zip(self._excluded, rest, strict=True):
            if result.findings != before.findings or result.review_error:
                self._run.excluded.remove(job.root)
                results.append(result)
        return results
