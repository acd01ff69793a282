"""Review many skills in one run, whose trials are their parts."""

import os
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from skill_eval.agents.protocol import Usage
from skill_eval.audit.results.result import AuditResult
from skill_eval.audit.results.review import Review
from skill_eval.base.errors import SkillEvalError
from skill_eval.base.wording import first_few, plural
from skill_eval.evals.cases import Case
from skill_eval.evals.masking import Masks
from skill_eval.evals.options import Setup
from skill_eval.evals.records.record import Header, Run, SkillInfo
from skill_eval.evals.runner.budget import Budget
from skill_eval.evals.runner.estimate import ANSWER_TOKENS, Estimate, EstimateLine
from skill_eval.evals.runner.trial_runner import OnProgress, open_runner
from skill_eval.evals.trials import Arm, Trial, digest_of
from skill_eval.facts.scan.masking import mask_message
from skill_eval.review.prompts import INSTRUCTIONS, prompt_for
from skill_eval.review.reading import Reading
from skill_eval.review.replies import Claims

KIND = "review"

_TIMEOUT = 300
_NAMED = 5
_ASSUMPTION = f"This assumes a usable reply of {ANSWER_TOKENS} tokens to each first request."


class _Part(NamedTuple):
    trial: Trial
    claims: Claims
    files: tuple[str, ...]


class Reviewer:
    def __init__(self, setup: Setup) -> None:
        self._setup, self._masks = setup, Masks(setup.options.api_key)
        self._parts: dict[Reading, list[_Part]] = {}
        self._trials: list[Trial] = []
        self._budget = Budget(setup.options.max_cost)
        self.record: Run | None = None  # once a model has been asked

    def add(self, reading: Reading) -> None:
        self._parts[reading] = list(self._parts_of(reading))
        self._trials += (part.trial for part in self._parts[reading])

    def _parts_of(self, reading: Reading) -> Iterator[_Part]:
        place = digest_of(reading.result.skill_path)[:6]  # two skills can share a name
        for index, rows in enumerate(reading.parts):
            name = f"{reading.result.skill_name} ({place}), part {index + 1}"
            case = Case(name, prompt_for(reading, index), (), system=INSTRUCTIONS, timeout=_TIMEOUT)
            claims = Claims([*rows, *reading.heading])
            trial = Trial(case, Arm(KIND, solver=claims.solve), self._setup.model, checks=(claims,))
            yield _Part(trial, claims, tuple(dict.fromkeys(row.name for row in rows)))

    def _header(self, notes: Sequence[str] = ()) -> Header:
        skills = [
            SkillInfo(
                x.result.skill_name, x.result.skill_path, digest_of([p.trial.id for p in own])
            )
            for x, own in self._parts.items()
        ]
        # Nobody elsewhere can know the folder's number, so no skill can ship a record to resume.
        conditions = digest_of(self._setup.conditions, os.stat(os.curdir).st_ino)
        return Header(
            kind=KIND,
            signature=digest_of(conditions, [each.fingerprint for each in skills]),
            conditions=conditions,
            agent=self._setup.agent,
            models=self._setup.models,
            skills=tuple(skills),
            notes=(*self._setup.config.notes, *notes),
        )

    def estimate(self) -> Estimate:
        cases = [trial.case for trial in self._trials]
        usages = [Usage(len(f"{c.system}{c.prompt}".encode()) // 4, ANSWER_TOKENS) for c in cases]
        header = self._header([*_unread_notes({each: each.unread for each in self._parts})])
        lines = (EstimateLine.of(KIND, self._setup.model, usages),)
        return Estimate(header, lines, {case.id: case.prompt for case in cases}, 0, _ASSUMPTION)

    async def run(self, on_progress: OnProgress | None = None) -> list[AuditResult]:
        """A result for each reading. Whatever fails, each keeps its audit and says what did."""
        setup, stop = self._setup, None
        try:
            if self._trials:
                async with open_runner(
                    setup,
                    self._header(),
                    self._masks,
                    tested=setup.models,
                    on_progress=on_progress,
                    budget=self._budget,
                ) as runner:
                    self.record = runner.run
                    await runner.run_trials(self._trials)
                stop = runner.run.header.stop_reason
        except (SkillEvalError, OSError) as error:
            stop = mask_message(str(error), setup.options.api_key)
        return [self._result(reading, stop) for reading in self._parts]

    def _result(self, reading: Reading, stop: str | None) -> AuditResult:
        parts, record, model = self._parts[reading], self.record, self._setup.model.name
        unread, error = dict(reading.unread), reading.shortfall
        for part in parts:
            if fault := self._fault(part, stop):
                is_unpaid = fault == stop and self._budget.has_run_out
                unread |= dict.fromkeys(part.files, "over budget" if is_unpaid else "review failed")
                error = error or fault
        read = {name: None for part in parts for name in part.files if name not in unread}
        run_id = record.header.id if record and record.folder else None
        found = [reading.finding(*each, model) for part in parts for each in part.claims.verified]
        review = Review(model, tuple(read), unread, len(parts), error, run_id)
        return reading.result_with(found, review)

    def _fault(self, part: _Part, stop: str | None) -> str | None:
        done = self.record.trials.get(part.trial.id) if self.record else None
        if done and done.error:
            return f"{done.model}: {done.error.message}"
        if not (done and done.transcript):
            return stop or "It was not run."
        # An answer that --resume took from a record is verified like any other.
        fault = None if part.claims.is_answered else part.claims.take(done.transcript.text)
        return fault and f"The recorded reply is unusable: {fault}. Run without --resume."

    def notes(self, results: Sequence[AuditResult]) -> Iterator[str]:
        """What the model did and did not read, for every format."""
        reviews = {x: y.review for x, y in zip(self._parts, results, strict=True) if y.review}
        yield from self.record.header.notes if self.record else self._setup.config.notes
        files = plural(sum(len(review.read) for review in reviews.values()), "file")
        changes = "the changes in " * any(each.is_update for each in self._parts)
        if reviews:
            yield f"A model ({self._setup.model.name}) read {changes}{files}."
        yield from _unread_notes({each: review.unread for each, review in reviews.items()})


def failures(results: Sequence[AuditResult]) -> Iterator[SkillEvalError]:
    """One for each cause."""
    names: dict[str, list[str]] = {}
    for result in results:
        if result.review and result.review.error:
            names.setdefault(result.review.error, []).append(result.skill_name)
    for cause, listed in names.items():
        yield SkillEvalError(f"The review of {first_few(listed, _NAMED)} failed. {cause}")


def _unread_notes(unread: Mapping[Reading, Mapping[str, str]]) -> Iterator[str]:
    paths: dict[str, list[str]] = {}
    for reading, reasons in unread.items():
        owner = f" of {reading.result.skill_name}" * (len(unread) > 1)
        for path, why in reasons.items():
            paths.setdefault(why, []).append(path + owner)
    for why, listed in paths.items():
        yield f"Not read by the model ({why}): {first_few(listed, _NAMED)}"
