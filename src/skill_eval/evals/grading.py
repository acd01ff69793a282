"""Grade an answer: first by the checks that need no model, then by the judge."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from skill_eval.agents.protocol import AgentError
from skill_eval.evals.calls import Caller
from skill_eval.evals.cases import Case
from skill_eval.evals.checks import Criterion
from skill_eval.evals.checks.results import CheckResult, Work
from skill_eval.evals.journal import Journal
from skill_eval.evals.judge import judge
from skill_eval.evals.record import Run
from skill_eval.evals.trials import Failure, LocalCheck, TrialResult
from skill_eval.evals.workspace import throwaway_workspace

_NOT_JUDGED = Failure("judge", "the run ended before the judge had answered")


@contextmanager
def restored_work(run: Run, result: TrialResult, given: Mapping[str, bytes]) -> Iterator[Work]:
    """What an agent left, as far as the record has it."""
    assert result.transcript is not None
    produced = {path: run.blob(name) if name else b"" for path, name in result.files.items()}
    with throwaway_workspace({**given, **produced}) as workspace:
        yield Work(result.transcript, workspace, tuple(produced))


@dataclass(frozen=True)
class Grader:
    caller: Caller
    journal: Journal

    async def grade(
        self,
        result: TrialResult,
        case: Case,
        work: Work,
        extra: Sequence[LocalCheck] = (),
        settled: Sequence[CheckResult] = (),
    ) -> TrialResult:
        """Record the trial with its grades. `settled` are earlier ones that need no second look."""
        checks: list[LocalCheck | Criterion] = [*case.checks, *extra]
        earlier = {grade.text: grade for grade in settled}
        grades: dict[int, CheckResult] = {}
        by_material: dict[str, dict[int, Criterion]] = {}

        def record(error: Failure | None) -> TrialResult:
            ordered = tuple(grades[index] for index in sorted(grades))
            return self.journal.add(replace(result, checks=ordered, error=error))

        try:
            for index, check in enumerate(checks):
                if grade := earlier.get(self.journal.masks(check.text) if earlier else ""):
                    grades[index] = grade
                elif isinstance(check, Criterion):
                    material = self.journal.masks(check.material(work))
                    by_material.setdefault(material, {})[index] = check
                else:
                    grades[index] = self._run(check, result, work)
        except AgentError as error:
            return record(Failure(error.kind, str(error)))
        for material, criteria in by_material.items():
            record(_NOT_JUDGED)  # the answer is paid for, whatever happens next
            try:
                verdicts = await judge(self.caller, case, list(criteria.values()), material)
            except AgentError as error:
                return record(Failure("judge", f"the judge failed ({error.kind}): {error}"))
            grades.update(zip(criteria, verdicts, strict=True))
        return record(None)

    @staticmethod
    def _run(check: LocalCheck, result: TrialResult, work: Work) -> CheckResult:
        """The verdict is on the real answer. An excerpt of that could hold half of a secret."""
        grade = check.run(work)
        if result.transcript is None or result.transcript == work.transcript:
            return grade
        masked = check.run(replace(work, transcript=result.transcript))
        is_same = masked.passed == grade.passed
        return replace(
            grade, evidence=masked.evidence if is_same else "It turns on a masked secret."
        )
