"""Grade an answer: first by the checks that need no model, then by the judge."""

from collections.abc import Sequence
from dataclasses import replace

from skill_eval.agents.protocol import AgentError
from skill_eval.evals.cases import Case
from skill_eval.evals.checks import Criterion
from skill_eval.evals.checks.results import CheckResult, Work
from skill_eval.evals.records.record import Run
from skill_eval.evals.runner.calls import Caller
from skill_eval.evals.runner.judge import judge
from skill_eval.evals.runner.workspace import throwaway_workspace
from skill_eval.evals.trials import Failure, LocalCheck, TrialResult

_NOT_JUDGED = Failure("judge", "the run ended before the judge had answered")
_NOT_WHOLE = (
    "cannot be tried on the saved answer, from which a secret or a large file was left out. "
    "Run the case again."
)


async def grade_saved(
    caller: Caller, source: Run, result: TrialResult, case: Case, extra: Sequence[LocalCheck] = ()
) -> TrialResult:
    """Grade an answer from a record: this run's own, or another's."""
    assert result.transcript is not None
    produced = {path: source.blob(name) if name else b"" for path, name in result.files.items()}
    for path in (path for path, name in result.files.items() if name):
        caller.journal.keep(produced[path])
    # What was masked cannot be looked at again, so a check that has seen it stands.
    seen = [each for each in result.checks if result.is_altered and each.method != "llm"]
    settled = result.checks if source is caller.journal.run else seen
    with throwaway_workspace({**case.files, **produced}) as workspace:
        work = Work(result.transcript, workspace, tuple(produced))
        return await grade(caller, result, case, work, extra, settled, not result.is_altered)


async def grade(
    caller: Caller,
    result: TrialResult,
    case: Case,
    work: Work,
    extra: Sequence[LocalCheck] = (),
    settled: Sequence[CheckResult] = (),
    is_whole: bool = True,
) -> TrialResult:
    """Record the trial with its grades. `settled` are earlier ones that need no second look."""
    checks: list[LocalCheck | Criterion] = [*case.checks, *extra]
    masks = caller.journal.masks
    earlier: dict[str, list[CheckResult]] = {}  # two checks can be masked alike
    for each in settled:
        earlier.setdefault(masks(each.text), []).append(each)
    grades: dict[int, CheckResult] = {}
    by_material: dict[str, dict[int, Criterion]] = {}

    def record(error: Failure | None) -> TrialResult:
        ordered = tuple(grades[index] for index in sorted(grades))
        return caller.journal.add(replace(result, checks=ordered, error=error))

    try:
        for index, check in enumerate(checks):
            if alike := earlier and earlier.get(masks(check.text)):
                grades[index] = alike.pop(0)
            elif isinstance(check, Criterion):
                masked = replace(work, transcript=result.transcript or work.transcript)
                material = check.material(masked, masks)
                by_material.setdefault(material, {})[index] = check
            elif is_whole:
                grades[index] = check.run(work)
            else:
                raise AgentError("check", f"`{check.text}` {_NOT_WHOLE}")
    except AgentError as error:
        return record(Failure(error.kind, str(error)))
    for material, criteria in by_material.items():
        record(_NOT_JUDGED)  # the answer is paid for, whatever happens next
        try:
            verdicts = await judge(caller, case, list(criteria.values()), material)
        except AgentError as error:
            return record(Failure("judge", f"the judge failed ({error.kind}): {error}"))
        grades.update(zip(criteria, verdicts, strict=True))
    return record(None)
