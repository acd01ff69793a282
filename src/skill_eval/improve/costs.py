"""The most that a search should call and cost, worked out before its cases exist."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil

from skill_eval.agents.protocol import Model, Usage
from skill_eval.agents.staging import SkillCopy
from skill_eval.evals.cases import Case
from skill_eval.evals.checks import Criterion
from skill_eval.evals.options import Setup
from skill_eval.evals.runner.estimate import EstimateLine, estimate
from skill_eval.evals.runner.plan import Plan
from skill_eval.improve.requests import BATCH, DRAFTER
from skill_eval.improve.scenarios import CRITERIA
from skill_eval.improve.search.advice import ANALYST, MUTATOR
from skill_eval.improve.search.loop import Executor
from skill_eval.improve.splitting.splits import Item
from skill_eval.skill.document import estimate_tokens

TYPICAL_CASE = Item.of(Case("typical", "word " * 60, (Criterion("word " * 12),) * CRITERIA))

_BRIEF_TOKENS = 400
_FAILURE_TOKENS = 3000
_ADVICE_TOKENS = 300
_CASE_TOKENS = 150


def asking(purpose: str, model: Model, calls: int, given: int, written: int) -> list[EstimateLine]:
    requests = [Usage(_BRIEF_TOKENS + given, written)] * calls
    return [EstimateLine.of(purpose, model, requests)] if calls else []


def drafting_lines(model: Model, batches: Sequence[int], given: int) -> list[EstimateLine]:
    calls = sum(ceil(count / BATCH) for count in batches)
    return asking(DRAFTER, model, calls, given, _CASE_TOKENS * sum(batches) // max(1, calls))


def search_lines(
    setup: Setup,
    executor: Executor,
    teacher: Model,
    skill: SkillCopy,
    samples: Sequence[Item],
    case_runs: int,
    rounds: int,
) -> Iterator[EstimateLine]:
    """`case_runs` is how often any case is put to any version."""
    trials = executor.trials({"sample": skill}, samples)
    times = case_runs / len(samples)
    for line in estimate(Plan("sample", setup, trials, ())).lines:
        usage = Usage(ceil(line.usage.input_tokens * times), ceil(line.usage.output_tokens * times))
        cost = line.cost_usd and line.cost_usd * times
        yield replace(line, calls=ceil(line.calls * times), usage=usage, cost_usd=cost)
    size = estimate_tokens(skill.manifest)
    yield from asking(ANALYST, teacher, rounds, size + _FAILURE_TOKENS, _ADVICE_TOKENS)
    yield from asking(MUTATOR, teacher, rounds, size + _ADVICE_TOKENS, _ADVICE_TOKENS)
