"""The rounds: find a cause, make an edit, and keep it only if cases that it never saw agree."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean

from skill_eval.agents.protocol import Model, Usage
from skill_eval.agents.staging import SkillCopy
from skill_eval.evals.arms import ArmSummary
from skill_eval.evals.cases import Query
from skill_eval.evals.kinds.trigger import trigger_trials
from skill_eval.evals.records.record import from_json, to_json
from skill_eval.evals.runner.budget import RunStoppedError
from skill_eval.evals.runner.calls import TRIAL
from skill_eval.evals.runner.grading import JUDGE
from skill_eval.evals.runner.plan import repeats
from skill_eval.evals.runner.trial_runner import TrialRunner
from skill_eval.evals.trials import Arm, Trial
from skill_eval.improve import vetting
from skill_eval.improve.edits import unified_diff
from skill_eval.improve.search.advice import (
    ANALYST,
    MUTATOR,
    PASTED,
    REPEATED,
    Adviser,
    failures_in,
)
from skill_eval.improve.search.failures import Watch, unanswered
from skill_eval.improve.search.rounds import Decision, Ending, OriginalScores, Round
from skill_eval.improve.search.stored import (
    ENDING,
    ROUND_0,
    SEALED,
    original_scores_in,
    round_key,
    rounds_in,
)
from skill_eval.improve.splitting.splits import Item, Split, Splits
from skill_eval.improve.teacher import NoReplyError, add_note, recall, settle

Versions = Mapping[str, SkillCopy | None]  # by the name of the arm; None is no skill

_RIVAL = "round-0"  # the arm of the original, which a rewrite of it has to beat
_MOST_IDLE_ROUNDS = 3
_MARGIN = 1.25  # an edited skill is longer, and so may its answers be
_NO_RESERVE = (
    "--max-cost does not cover one round and the test, so nothing is kept back for the test."
)


@dataclass(frozen=True)
class Executor:
    """Plans the trials of versions: each is loaded for a case, or offered for a query."""

    model: Model
    runs: int = 1
    tunes_description: bool = False
    rivals: Sequence[SkillCopy] = ()

    def trials(self, versions: Versions, items: Sequence[Item]) -> list[Trial]:
        """Arms of a case are neighbours, so that a stop leaves pairs."""
        return [
            self._trial(item, arm, skill, index)
            for index in repeats(self.runs)
            for item in items
            for arm, skill in versions.items()
        ]

    def _trial(self, item: Item, arm: str, skill: SkillCopy | None, index: int) -> Trial:
        if item.should_trigger is None or skill is None:
            return Trial(item.case, Arm(arm, loaded=(skill,) if skill else ()), self.model, index)
        query = Query(item.case.prompt, item.should_trigger)
        (trial,) = trigger_trials([query], skill, self.rivals, [self.model], 1)
        case = replace(trial.case, id=item.case.id)
        return replace(trial, case=case, arm=replace(trial.arm, name=arm), run_index=index)


@dataclass
class Search:
    """Each finished round is in the run record, so a resumed search goes on from the same place."""

    runner: TrialRunner
    executor: Executor
    teacher: Model
    original: SkillCopy
    splits: Splits
    on_event: Callable[[OriginalScores | Round], None]
    original_scores: OriginalScores | None = None
    rounds: list[Round] = field(default_factory=list)
    ending: Ending | None = None
    _has_reserve: bool = False
    _measured: dict[tuple[str, str], ArmSummary] = field(default_factory=dict)

    @property
    def best(self) -> SkillCopy:
        return self._versions()[0]

    @property
    def _best_arm(self) -> str:
        return next((f"round-{r.number}" for r in reversed(self.rounds) if r.kept), ROUND_0)

    def _versions(self) -> tuple[SkillCopy, set[str]]:
        """The best so far, and the text of every version that has been judged."""
        best, tried = self.original.manifest, {self.original.manifest}
        for each in self.rounds:
            if each.edit and not each.has_failed:
                tried.add(edited := each.edit.apply(best))
                best = edited if each.kept else best
        return replace(self.original, manifest=best), tried

    async def run(self, target: float, max_rounds: int) -> None:
        notes = self.runner.run.header.notes  # a resumed run may have another limit
        self.runner.journal.update(notes=tuple(note for note in notes if note != _NO_RESERVE))
        self.original_scores = await self._measure_original()
        self.on_event(self.original_scores)
        if self.original_scores.warning:
            add_note(self.runner, self.original_scores.warning)
        run = self.runner.run
        rounds, sealed = rounds_in(run), recall(run, SEALED)
        while rounds and rounds[-1].has_failed and not sealed:  # which resuming plays again
            settle(self.runner, round_key(rounds.pop().number), None)
        for earlier in rounds:
            self._add(earlier)
        if sealed:
            self.ending = sealed
            if sealed in ("max_cost", "max_rounds") and len(self.rounds) < max_rounds:
                note = "This run's test cases are spent, so --resume makes no more edits."
                add_note(self.runner, f"{note} To go further, start from the saved skill.")
            return
        settle(self.runner, ENDING, None)
        score = self.rounds[-1].best if self.rounds else self.original_scores.score
        while not (ending := self._reason_to_end(score, target, max_rounds)):
            training, trained = await self._measure_best(self.splits.training)
            if all(result.passed for result in training.scored):
                ending = "no_failures"
                break
            played = replace(await self._play(training, score), training=trained)
            stored = settle(self.runner, round_key(played.number), to_json(played))
            self._add(from_json(Round, stored))
            score = played.best
        self.ending = settle(self.runner, ENDING, ending)

    async def test(self, versions: Versions) -> None:
        """Ends the search for good: a choice that could follow the test would make it worthless."""
        if not recall(self.runner.run, SEALED):
            settle(self.runner, SEALED, self.ending or "stopped")
        tested = await self._run(versions, self.splits.test, "held-out test", Watch(self.runner))
        if tested.error_count:
            raise self._failure("The held-out test has no result", tested)

    def check_that_it_ended_well(self) -> None:
        """For a search with nothing to test. Rounds that failed do not show that no edit helps."""
        if self.rounds and (last := self.rounds[-1]).has_failed:
            raise RunStoppedError(f"Round {last.number} failed. {last.why}{self._how_to_go_on}")

    async def objection_from(self, rival: SkillCopy) -> str:
        """Why the best version should not replace another. Empty if it is surely no worse."""
        split = self.splits.deciding
        ours, score = await self._measure_best(split)
        theirs = await self._measure_against(ours, rival, _RIVAL)
        if (decision := _decide(split, ours, theirs)) == "undecided":
            raise self._failure("The original cannot be measured", theirs)
        return f"{score:.0%} against {split.score(theirs):.0%}" if decision == "kept" else ""

    def _add(self, played: Round) -> None:
        self.rounds.append(played)
        self.on_event(played)

    @property
    def _how_to_go_on(self) -> str:
        return " --resume repeats only what failed." if self.runner.run.folder else ""

    def _failure(self, what: str, measured: ArmSummary) -> RunStoppedError:
        return RunStoppedError(f"{what}, as {unanswered(measured)}{self._how_to_go_on}")

    async def _run(self, versions: Versions, split: Split, label: str, watch: Watch) -> ArmSummary:
        def stop_if_hung() -> None:
            if cause := watch.hang:
                raise RunStoppedError(f"{cause}{self._how_to_go_on}")

        trials = self.executor.trials(versions, split.items)
        return ArmSummary(await self.runner.run_trials(trials, label, stop_if_hung))

    async def _measure(
        self, skill: SkillCopy, arm: str, split: Split, is_enough: Callable[[ArmSummary], bool]
    ) -> tuple[ArmSummary, bool]:
        """Unless the answers are enough, the trials that gave none are run once more.

        Also says whether a call failed on that second try.
        """
        name = "training" if split is self.splits.training else "validation"
        label = f"{'original' if arm == ROUND_0 else arm.replace('-', ' ')}, {name}"
        if (arm, name) not in self._measured:
            self._measured[arm, name] = await self._run(
                {arm: skill}, split, label, Watch(self.runner)
            )
        watch = Watch(self.runner)
        if not is_enough(self._measured[arm, name]):
            self._measured[arm, name] = await self._run({arm: skill}, split, label, watch)
        return self._measured[arm, name], watch.has_failed_calls

    async def _measure_against(self, best: ArmSummary, skill: SkillCopy, arm: str) -> ArmSummary:
        """An edit can spoil some answers, and is then undecided. Any other failure ends the run."""
        split = self.splits.deciding

        def is_decided(measured: ArmSummary) -> bool:
            return _decide(split, best, measured) != "undecided"

        measured, has_failed_calls = await self._measure(skill, arm, split, is_decided)
        if not is_decided(measured) and (has_failed_calls or not measured.scored):
            version = "The original" if arm == _RIVAL else f"The edit of {arm.replace('-', ' ')}"
            raise self._failure(f"{version} cannot be measured", measured)
        return measured

    async def _measure_best(self, split: Split) -> tuple[ArmSummary, float]:
        arm = self._best_arm

        def is_enough(measured: ArmSummary) -> bool:
            """An original that passes wherever it answers would end the search as faultless."""
            seems_faultless = arm == ROUND_0 and all(each.passed for each in measured.scored)
            return measured.error_count <= (0 if seems_faultless else 2 * len(measured.scored))

        measured, _ = await self._measure(self.best, arm, split, is_enough)
        if (score := split.score(measured)) is None or not is_enough(measured):
            version = "The original" if arm == ROUND_0 else "The best version"
            raise self._failure(f"{version} cannot be measured", measured)
        return measured, score

    async def _measure_original(self) -> OriginalScores:
        if stored := original_scores_in(self.runner.run):
            return stored
        splits = self.splits
        _, training = await self._measure_best(splits.training)
        _, score = await self._measure_best(splits.deciding)
        counts: dict[str, int] = {name: len(split) for name, split in splits.named.items()}
        original_scores = OriginalScores(score, training, counts, splits.folding)
        settle(self.runner, ROUND_0, to_json(original_scores))
        return original_scores

    def _reason_to_end(self, score: float, target: float, max_rounds: int) -> Ending | None:
        last = self.rounds[-_MOST_IDLE_ROUNDS:]
        if score >= target:
            return "target"
        if len(self.rounds) >= max_rounds:
            return "max_rounds"
        if sum(r.has_failed or r.why == REPEATED for r in last) == _MOST_IDLE_ROUNDS:
            return "stalled"
        if self._leaves_enough(for_a_round=True):
            self._has_reserve = True
            return None
        if self._has_reserve or (self.rounds and self._leaves_enough(for_a_round=False)):
            return "max_cost"
        add_note(self.runner, _NO_RESERVE)
        return None

    def _leaves_enough(self, *, for_a_round: bool) -> bool:
        """For the test, going by what trials and advice have cost so far."""
        run, limit = self.runner.run, self.runner.setup.options.max_cost
        if limit is None or not self.splits.test:
            return True

        def costs(*purposes: str) -> list[float]:
            return [call.cost_usd or 0 for call in run.calls if call.purpose in purposes]

        trial = sum(costs(TRIAL, JUDGE)) / max(1, len(run.trials))
        advice = sum(max(costs(purpose), default=trial) for purpose in (ANALYST, MUTATOR))
        splits, runs = self.splits, self.executor.runs
        needed = 2 * len(splits.test.items) * runs * trial
        if for_a_round:
            needed += advice + len(splits.training.items + splits.validation.items) * runs * trial
        # The test's last request, too, must have room for its worst case.
        longest = Usage(output_tokens=self.runner.setup.options.max_tokens)
        models = self.executor.model, self.runner.setup.judge
        spent = (run.cost_usd or 0) + run.uncounted_usd
        return spent + _MARGIN * needed + max(m.cost_of_request(longest) for m in models) <= limit

    async def _play(self, training: ArmSummary, score: float) -> Round:
        best, tried = self._versions()
        tunes, masks = self.executor.tunes_description, self.runner.journal.masks
        failures = failures_in(self.splits.training, training.results, masks)
        adviser = Adviser(self.runner, self.teacher, best, failures, self.rounds, tunes)
        played = Round(number=len(self.rounds) + 1, decision="no_edit", why="", best=score)
        try:
            diagnosis = await adviser.diagnose()
            played = replace(played, strategy=diagnosis.strategy, reason=diagnosis.cause)
            edit, summary = await adviser.propose(diagnosis)
            candidate = replace(best, manifest=edit.apply(best.manifest))
        except NoReplyError as error:
            return replace(played, why=f"{str(error).rstrip('.')}.")
        except ValueError as error:  # masking has changed it since it was checked
            return replace(played, why=f"The edit cannot be made: {error}.")
        masked = masks([best.manifest, candidate.manifest])
        played = replace(played, edit=edit, summary=summary, diff=unified_diff(*masked))
        objection = REPEATED if candidate.manifest in tried else await self._objection(candidate)
        if objection:
            return replace(played, decision="rejected", why=objection)
        return await self._try(candidate, played)

    async def _objection(self, candidate: SkillCopy) -> str | None:
        if risk := await asyncio.to_thread(vetting.risk_of, self.original, candidate):
            return f"It {risk}."
        before, after = self.original.manifest, candidate.manifest
        pasted = vetting.pasted_text(before, after, self.splits.groups)
        return pasted and f'{PASTED}: "{pasted}".'

    async def _try(self, candidate: SkillCopy, played: Round) -> Round:
        split = self.splits.deciding
        before, _ = await self._measure_best(split)
        after = await self._measure_against(before, candidate, f"round-{played.number}")
        decision, score = _decide(split, before, after), split.score(after)
        name = "Validation" if self.splits.validation else "Training"
        why = _reason_for(decision, name, split, before, after)
        played = replace(played, decision=decision, why=why)
        if decision == "undecided" or score is None:
            return played
        return replace(played, score=score, best=score if played.kept else played.best)


def _gain(split: Split, before: ArmSummary, after: ArmSummary, unscored: float) -> float | None:
    """On the cases that `before` has, if each failed trial of `after` had scored `unscored`."""

    def mean_of(case_id: str) -> float:
        scores: Sequence[float | None] = [each.score for each in after.of_case(case_id).results]
        return fmean(unscored if score is None else score for score in scores)

    gains = split.means({name: mean_of(name) - old for name, old in before.case_means.items()})
    return round(fmean(gains), 10) if gains else None


def _decide(split: Split, before: ArmSummary, after: ArmSummary) -> Decision:
    """A decision must stand whatever the trials that gave no answer would have scored."""
    least, most = (_gain(split, before, after, unscored) for unscored in (0, 1))
    if least is None or most is None or not after.scored:
        return "undecided"
    return "kept" if least > 0 else "reverted" if most <= 0 else "undecided"


def _reason_for(
    decision: Decision, name: str, split: Split, before: ArmSummary, after: ArmSummary
) -> str:
    if decision == "undecided":
        return f"It cannot be judged, as {unanswered(after)}"
    shared = before.case_means.keys() & after.case_means.keys()
    old, new = (
        f"{fmean(split.means({k: arm.case_means[k] for k in shared}) or [0]):.0%}"
        for arm in (before, after)
    )
    if old == new and decision == "reverted":
        return f"{name} stayed at {old}."
    return f"{name} {'rose' if decision == 'kept' else 'fell'} from {old} to {new}."
