"""What a search keeps in its run's record, to be resumed from and shown again."""

from dataclasses import replace

from skill_eval.evals.records.record import Run, from_json, to_json
from skill_eval.evals.runner.trial_runner import TrialRunner
from skill_eval.improve.search.rounds import Ending, OriginalScores, Round
from skill_eval.improve.splitting.splits import Item, Split, Splits
from skill_eval.improve.teacher import recall, settle

ROUND_0 = "baseline"  # as run records spell it
ENDING = "ending"
SEALED = "sealed"  # the ending, once the test has begun

_SPLITS = "splits"


def round_key(number: int) -> str:
    return f"round-{number}"


def original_scores_in(run: Run) -> OriginalScores | None:
    stored = recall(run, ROUND_0)
    return from_json(OriginalScores, stored) if stored else None


def rounds_in(run: Run) -> list[Round]:
    rounds: list[Round] = []
    while stored := recall(run, round_key(len(rounds) + 1)):
        rounds.append(from_json(Round, stored))
    return rounds


def ending_in(run: Run) -> Ending | None:
    ending: Ending | None = recall(run, SEALED) or recall(run, ENDING)
    return ending


def splits_in(run: Run) -> Splits | None:
    stored = recall(run, _SPLITS)
    return from_json(Splits, stored) if stored else None


def store_splits(runner: TrialRunner, splits: Splits) -> None:
    """Without the cases' files."""

    def bare(item: Item) -> Item:
        return replace(item, case=replace(item.case, files={}))

    if not recall(runner.run, _SPLITS):
        hands = (tuple(tuple(map(bare, g)) for g in each.groups) for each in splits.named.values())
        settle(runner, _SPLITS, to_json(Splits(*map(Split, hands))))
