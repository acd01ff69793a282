"""An approval settles the verdict `review`, in `audit` too."""

import os
from dataclasses import replace
from typing import TYPE_CHECKING

from skill_eval.audit.options import AuditOptions
from skill_eval.audit.results.result import AuditResult
from skill_eval.audit.run import AuditRun, Job
from skill_eval.base.errors import SkillEvalError

if TYPE_CHECKING:  # which most audits never need
    from skill_eval.installed.verify import Survey


class SettlingRun(AuditRun):
    """Not for `--since`, where a change could bring the approval that passes it."""

    def __init__(self, options: AuditOptions) -> None:
        super().__init__(options)
        self._surveys: dict[str, Survey] = {}  # by the folder whose project is meant

    def audit_one(self, job: Job) -> AuditResult:
        result = super().audit_one(job)
        if result.verdict != "review" or job.options.untrusted:
            return result
        from skill_eval.installed.places import LOCK_NAME

        survey = self._survey_for(job.root)
        for item, inner in survey.inventory.around(job.root).items():
            new = {each.fingerprint for each in survey.unapproved(item, {inner: result})[inner]}
            settled = [f for f in result.findings if f.verdict == "review"]
            settled = [f for f in settled if f.fingerprint not in new]
            by = LOCK_NAME if item.scope == "project" else "your approval"
            result = replace(
                result,
                findings=tuple(each for each in result.findings if each not in settled),
                suppressed=(*result.suppressed, *(replace(f, suppressed_by=by) for f in settled)),
            )
        return result

    def _survey_for(self, root: str) -> "Survey":
        from skill_eval.installed.places import start_for
        from skill_eval.installed.verify import Survey

        if (start := os.path.abspath(start_for([root]))) not in self._surveys:
            survey = self._surveys[start] = Survey(self.options.trust, [root])
            self.errors += map(SkillEvalError, survey.approvals.damaged.values())
        return self._surveys[start]
