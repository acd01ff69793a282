"""Tell a model that fails from an edit that does not help, and say what went wrong."""

from collections import Counter

from skill_eval.base.wording import plural
from skill_eval.evals.arms import ArmSummary
from skill_eval.evals.records.record import ModelCall
from skill_eval.evals.runner.calls import TRIAL
from skill_eval.evals.runner.grading import JUDGE
from skill_eval.evals.runner.trial_runner import TrialRunner

_MOST_TIMEOUTS = 4  # in a row
_UP_TO_THE_PROMPT = ("refusal", "context")
_MOST_CHARACTERS = 400


class Watch:
    """Looks at the calls that a run makes from now on."""

    def __init__(self, runner: TrialRunner) -> None:
        self._run, self._start = runner.run, len(runner.run.calls)

    @property
    def _calls(self) -> list[ModelCall]:
        return [call for call in self._run.calls[self._start :] if not call.is_retried]

    @property
    def has_failed_calls(self) -> bool:
        return any(c.error and c.error.kind not in _UP_TO_THE_PROMPT for c in self._calls)

    @property
    def hang(self) -> str | None:
        """Why to wait for no more trials, each of which would take its whole time limit."""
        for purpose in (TRIAL, JUDGE):
            last = [call for call in self._calls if call.purpose == purpose][-_MOST_TIMEOUTS:]
            waits = [call.error for call in last if call.error and call.error.kind == "timeout"]
            if len(waits) == _MOST_TIMEOUTS:
                who = f"The judge, {last[0].model}," if purpose == JUDGE else last[0].model
                return f"{who} timed out {len(waits)} times in a row: {waits[-1].message}"
        return None


def unanswered(measured: ArmSummary) -> str:
    """How many of its trials failed, and the commonest cause, to end a sentence."""
    errors = [result.error for result in measured.results if result.error]
    count = f"{measured.error_count} of {plural(len(measured.results), 'trial')} failed"
    causes = Counter(error.message[:_MOST_CHARACTERS].rstrip(". ") for error in errors)
    return "".join([count, *(f": {cause}" for cause, _ in causes.most_common(1)), "."])
