"""What a plan would call and cost, worked out without a model."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from typing import Any

from skill_eval.agents.clients.catalog import CLIENTS
from skill_eval.agents.protocol import Model, Usage
from skill_eval.evals.checks import Criterion
from skill_eval.evals.records.record import FORMAT_VERSION, Header, total_cost
from skill_eval.evals.runner.calls import TRIAL
from skill_eval.evals.runner.grading import JUDGE, JUDGE_INSTRUCTIONS
from skill_eval.evals.runner.plan import Plan
from skill_eval.evals.runner.session import USER
from skill_eval.evals.statistics import rounded
from skill_eval.evals.trials import Trial
from skill_eval.skill.document import estimate_tokens

ANSWER_TOKENS = 500
ASSUMPTION = (
    f"This assumes one turn and an answer of {ANSWER_TOKENS} tokens a call. "
    "An agent that uses tools costs several times as much: --max-cost sets a limit."
)
_VERDICT_TOKENS = 80
# Of its own instructions and tools.
_AGENT_TOKENS = {"claude": 4500, **{name: each.own_tokens for name, each in CLIENTS.items()}}
_OTHER_AGENT_TOKENS = 500


@dataclass(frozen=True)
class EstimateLine:
    """All of the calls to one model for one purpose."""

    purpose: str
    model: Model
    calls: int
    usage: Usage
    cost_usd: float | None

    @classmethod
    def of(cls, purpose: str, model: Model, requests: list[Usage]) -> "EstimateLine":
        cost = sum(map(model.cost_of_request, requests)) if model.price else None
        return cls(purpose, model, len(requests), sum(requests, Usage()), cost)

    def to_dict(self) -> dict[str, Any]:
        return {
            "purpose": self.purpose,
            "model": self.model.name,
            "calls": self.calls,
            "input_tokens": self.usage.input_tokens,
            "output_tokens": self.usage.output_tokens,
            "cost": rounded(self.cost_usd, 6),
        }


@dataclass(frozen=True)
class Estimate:
    header: Header
    lines: tuple[EstimateLine, ...]
    prompts: dict[str, str]  # by case
    rerun_share: float = 0  # the most trials that may be added, for each that is planned
    assumption: str = ASSUMPTION

    @property
    def rerun_calls(self) -> int:
        return round(self.calls * self.rerun_share)

    @property
    def rerun_cost_usd(self) -> float | None:
        return self.cost_usd and self.cost_usd * self.rerun_share

    @property
    def calls(self) -> int:
        return sum(line.calls for line in self.lines)

    @property
    def cost_usd(self) -> float | None:
        return total_cost(line.cost_usd for line in self.lines)

    def to_dict(self) -> dict[str, Any]:
        header = self.header
        return {
            "format_version": FORMAT_VERSION,
            "dry_run": True,
            "command": header.kind,
            "skills": [{"name": skill.name, "path": skill.path} for skill in header.skills],
            "agent": header.agent,
            "cases": [{"id": name, "prompt": prompt} for name, prompt in self.prompts.items()],
            "runs_per_case": header.runs,
            "total_calls": self.calls,
            "calls": [line.to_dict() for line in self.lines],
            "estimated_cost": {"total_cost": rounded(self.cost_usd, 6), "currency": "USD"},
            "reruns_at_most": {"calls": self.rerun_calls, "cost": rounded(self.rerun_cost_usd, 6)},
            "notes": [*header.notes, self.assumption],
        }


def estimate(plan: Plan, borrowed: Container[str] = ()) -> Estimate:
    """`borrowed` has the ids of trials that another plan pays for."""
    calls: dict[tuple[str, Model], list[Usage]] = {}
    for trial in (trial for trial in plan.trials if trial.id not in borrowed):
        for purpose, model, tokens in _calls_of(plan, trial):
            calls.setdefault((purpose, model), []).append(tokens)
    lines = tuple(EstimateLine.of(*kind, usages) for kind, usages in calls.items())
    prompts = {case.id: plan.masks(case.prompt) for case in plan.cases}
    most = plan.reruns.most if plan.reruns else 0
    return Estimate(plan.header, lines, prompts, most / len(plan.trials))


def _calls_of(plan: Plan, trial: Trial) -> Iterator[tuple[str, Model, Usage]]:
    case, arm = trial.case, trial.arm
    texts = [case.prompt, case.system, *(skill.body for skill in arm.loaded)]
    texts += [skill.name + skill.description for skill in arm.offered]
    overhead = _AGENT_TOKENS.get(plan.setup.agent, _OTHER_AGENT_TOKENS)
    for _ in range(case.session.most_calls if case.session else 1):
        yield TRIAL, trial.model, Usage(overhead + sum(map(estimate_tokens, texts)), ANSWER_TOKENS)
    for _ in range(case.session.most_replies if case.session else 0):
        yield USER, plan.setup.judge, Usage(_OTHER_AGENT_TOKENS + ANSWER_TOKENS, _VERDICT_TOKENS)
    if criteria := [check.text for check in case.checks if isinstance(check, Criterion)]:
        texts = [JUDGE_INSTRUCTIONS, case.prompt, case.expected_output, *criteria]
        given = ANSWER_TOKENS + sum(map(estimate_tokens, texts))
        yield JUDGE, plan.setup.judge, Usage(given, _VERDICT_TOKENS * len(criteria))
