"""Does a skill help? Each case is run with its body already loaded, and without it."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from statistics import fmean
from typing import Any

from skill_eval.agents.protocol import Model
from skill_eval.base.wording import first_few
from skill_eval.evals.arms import (
    ArmSummary,
    always_passing,
    arm_of,
    difference,
    lift_between,
    ratio,
)
from skill_eval.evals.cases import ALL, Case, Filter, Session
from skill_eval.evals.kinds.gate import Gate, Standing
from skill_eval.evals.kinds.outcome import Outcome, lifts_dict
from skill_eval.evals.options import Setup
from skill_eval.evals.records.record import from_json, to_json, total_cost
from skill_eval.evals.runner.plan import Plan, Reruns, cross
from skill_eval.evals.statistics import Lift, RunMean, lift_on_cases, rounded
from skill_eval.evals.subject import Neighbours, Subject
from skill_eval.evals.suites import filtered, read_cases
from skill_eval.evals.trials import WITH_SKILL, WITHOUT_SKILL, Arm, Trial, TrialResult

_RAW_OUTPUT_CHARACTERS = 2000
_SCORES = ("outcome", "process", "style", "efficiency", "overall")
_COST_CLASSES = {
    "REJECT": ("🔴", "The pass rate was 5 points or more lower with the skill"),
    "PARETO_BETTER": ("🟢", "The skill does at least as well, for no more tokens"),
    "TRADEOFF": ("🟡", "The skill does better, for more tokens"),
    "CHEAPER_BUT_WEAKER": ("🟠", "The skill saves tokens, and does a little worse"),
    "PARETO_WORSE": ("🔴", "The skill does no better, and saves no tokens"),
}


def plan_functional(
    subject: Subject,
    setup: Setup,
    evals: str | None,
    runs: int,
    gate: Gate,
    wanted: Filter = ALL,
    neighbours: Neighbours | None = None,
) -> Plan:
    suite = filtered(read_cases(subject.root, evals), wanted, cases=True)
    suite = suite.ready(setup.shell)
    copy, notes = subject.admit(setup, suite.sources)
    arms = Arm(WITH_SKILL, loaded=(copy,)), Arm(WITHOUT_SKILL)
    shared = [f"`{case.id}`" for case in suite.cases if case.is_for_plugin]
    plugin = neighbours.around(subject, setup) if shared and neighbours else []
    whole = Arm(WITH_SKILL, offered=tuple(plugin)) if plugin[1:] else None
    if whole:
        notes.append(
            f"These cases name no skill, so they are run once with the plugin's {len(plugin)} "
            f"skills offered, and count for each: {first_few(shared, 8)}."
        )

    def placed(trial: Trial) -> Trial:
        """A plugin's trial is the same for each of its skills, so only the first pays."""
        if not (whole and trial.case.is_for_plugin):
            return trial
        case = replace(trial.case, session=replace(trial.case.session or Session(), preloads=False))
        return replace(trial, case=case, arm=whole if trial.arm.loaded else trial.arm)

    return Plan(
        "functional",
        setup,
        list(map(placed, cross(setup, suite.cases, arms, runs))),
        [subject.info(copy)],
        suite.path,
        [*suite.notes, *notes],
        context={"gate": asdict(gate), "cases_left_out": list(suite.left_out)},
        reruns=reruns_for(gate, suite.cases, arms, setup.model, runs, placed),
        is_shared=whole is not None,
    )


def reruns_for(
    gate: Gate,
    cases: Sequence[Case],
    arms: Sequence[Arm],
    model: Model,
    runs: int,
    placed: Callable[[Trial], Trial] = lambda trial: trial,
) -> Reruns:
    by_id = {case.id: case for case in cases}

    def after(results: Sequence[TrialResult]) -> list[Trial]:
        scores = (arm_of(results, name).scores_by_case for name in (WITH_SKILL, WITHOUT_SKILL))
        wanted = Standing(gate, next(scores), next(scores), runs).next_reruns()
        return [placed(Trial(by_id[case], arm, model, at)) for case, at in wanted for arm in arms]

    return Reruns(after, gate.max_reruns * len(arms))


def cost_class(quality_change: float, token_change: float) -> str:
    if quality_change <= -0.05:
        return "REJECT"
    if quality_change >= 0 and token_change <= 0:
        return "PARETO_BETTER"
    if quality_change > 0:
        return "TRADEOFF"
    return "CHEAPER_BUT_WEAKER" if token_change < 0 else "PARETO_WORSE"


@dataclass(frozen=True)
class FunctionalResult(Outcome):
    @cached_property
    def with_skill(self) -> ArmSummary:
        return arm_of(self.run.results, WITH_SKILL)

    @cached_property
    def without_skill(self) -> ArmSummary:
        return arm_of(self.run.results, WITHOUT_SKILL)

    @cached_property
    def lift(self) -> Lift | None:
        """On requests like the cases."""
        return lift_between(self.with_skill, self.without_skill)

    @cached_property
    def lift_on_these_cases(self) -> RunMean | None:
        scores = self.with_skill.scores_by_case, self.without_skill.scores_by_case
        return lift_on_cases(*scores, self.run.reruns > 0)

    @cached_property
    def gate(self) -> Gate:
        """A run that was recorded with none had no reruns."""
        return from_json(Gate, self.run.header.details.get("gate", {"max_reruns": 0}))

    @cached_property
    def standing(self) -> Standing:
        """For a run that is complete."""
        scores = self.with_skill.scores_by_case, self.without_skill.scores_by_case
        return Standing(self.gate, *scores, self.run.header.runs)

    @property
    def _rates(self) -> tuple[float, float]:
        """With and without, for a run that is complete."""
        return self.with_skill.pass_rate or 0, self.without_skill.pass_rate or 0

    @property
    def meets_gate(self) -> bool:
        return not self.standing.has_dropped and not self.standing.is_under_mark

    @property
    def notes(self) -> list[str]:
        if not (self.passed and self.standing.lift.value < 0 and self.standing.doubts):
            return super().notes
        if self.standing.reruns >= self.standing.gate.max_reruns:
            advice = "More --max-reruns could settle it"
        elif self.run.header.regraded_from:
            advice = "`functional --resume` makes the reruns that could settle it"
        else:
            advice = "--max-cost ended the reruns that could settle it. Raise it, and add --resume"
        return [*super().notes, f"The drop on these cases could be chance. {advice}."]

    @property
    def cases_left_out(self) -> list[str]:
        """Those of the suite that could not be run."""
        return list(self.run.header.details.get("cases_left_out", ()))

    def gate_dict(self) -> dict[str, Any]:
        return {
            **lifts_dict(self.lift, self.lift_on_these_cases),
            "min_pass_rate": self.standing.gate.mark,
            "reruns": self.run.reruns,
            "cases_left_out": self.cases_left_out,
        }

    @property
    def idle_checks(self) -> list[tuple[str, str]]:
        return always_passing(self.with_skill, self.without_skill)

    @property
    def overall(self) -> float | None:
        """The pass rate with the skill, less any points by which it trails no skill."""
        after, before = self._rates
        return rounded(max(0, after - max(0, before - after))) if self.run.is_complete else None

    @property
    def scores(self) -> dict[str, float | None]:
        """The replaced tool's, for programs that read them. They reward tool calls."""
        if not self.run.is_complete:
            return dict.fromkeys(_SCORES)
        (after, before), arms = self._rates, (self.with_skill, self.without_skill)
        process = min(1, (arms[0].tool_calls or 0) / max(1, arms[1].tool_calls or 0))
        if before:
            gain = after / before * (ratio(arms[1].total_tokens, arms[0].total_tokens) or 1)
            efficiency = min(1, 2 * gain / (1 + gain))
        else:
            efficiency = 1 if after else 0.5
        parts = after, process, after, efficiency
        return dict(zip(_SCORES, map(rounded, (*parts, fmean(parts))), strict=True))

    @property
    def cost_efficiency(self) -> dict[str, Any] | None:
        tokens = ratio(self.with_skill.tokens_with_cache, self.without_skill.tokens_with_cache)
        if tokens is None or not self.run.is_complete:
            return None
        quality, change = round(self._rates[0] - self._rates[1], 8), round(100 * (tokens - 1), 8)
        name = cost_class(quality, change)
        return {
            "quality_delta": rounded(quality),
            "cost_delta_pct": rounded(change, 1),
            "classification": name,
            "emoji": _COST_CLASSES[name][0],
            "description": _COST_CLASSES[name][1],
        }

    @property
    def estimated_cost(self) -> dict[str, Any]:
        pair = total_cost((self.with_skill.cost_usd, self.without_skill.cost_usd))
        return {
            "with_skill_per_run": self.cost_of_one(self.with_skill),
            "without_skill_per_run": self.cost_of_one(self.without_skill),
            "per_eval_pair": rounded(pair, 6),
            **self.cost_in_all(),
        }

    def to_dict(self) -> dict[str, Any]:
        run, efficiency = self.run, self.cost_efficiency
        return {
            **self.skill_dict(),
            "eval_count": len(run.cases),
            "runs_per_eval": run.header.runs,
            **self.gate_dict(),
            "scores": self.scores,
            "run_summary": {
                WITH_SKILL: _summary(self.with_skill),
                WITHOUT_SKILL: _summary(self.without_skill),
                "delta": _delta(self.with_skill, self.without_skill),
                **({"cost_efficiency": efficiency} if efficiency else {}),
                "estimated_cost": self.estimated_cost,
            },
            "passes_in_both_arms": [
                {"eval_id": case_id, "text": text} for case_id, text in self.idle_checks
            ],
            "runs": self._pairs(),
        }

    def _pairs(self) -> list[dict[str, Any]]:
        found = {(each.case_id, each.run_index, each.arm): each for each in self.run.results}
        pairs = []
        for case_id, fingerprint in self.case_fingerprints().items():
            indexes = {index for case, index, _ in found if case == case_id}
            for index in sorted({*indexes, *range(self.run.header.runs)}):
                after = found.get((case_id, index, WITH_SKILL))
                before = found.get((case_id, index, WITHOUT_SKILL))
                change = difference(after.score, before.score) if after and before else None
                pairs.append(
                    {
                        "eval_id": case_id,
                        "run_index": index,
                        WITH_SKILL: after and _graded_dict(after),
                        WITHOUT_SKILL: before and _graded_dict(before),
                        "delta_pass_rate": rounded(change),
                        "fingerprint": fingerprint,
                    }
                )
        return pairs


def _summary(arm: ArmSummary) -> dict[str, Any]:
    return {
        "mean_pass_rate": rounded(arm.pass_rate),
        "stddev_pass_rate": rounded(arm.stddev),
        "pass_rate_interval": arm.rate and arm.rate.to_dict(),
        "mean_tokens": rounded(arm.output_tokens, 1),
        "mean_input_tokens": rounded(arm.input_tokens, 1),
        "mean_output_tokens": rounded(arm.output_tokens, 1),
        "mean_total_tokens": rounded(arm.total_tokens, 1),
        "mean_tokens_with_cache": rounded(arm.tokens_with_cache, 1),
        "mean_tool_calls": rounded(arm.tool_calls, 1),
        "mean_seconds": rounded(arm.seconds, 2),
    }


def _delta(after: ArmSummary, before: ArmSummary) -> dict[str, float | None]:
    return {
        "pass_rate": rounded(difference(after.pass_rate, before.pass_rate)),
        "tokens": rounded(difference(after.output_tokens, before.output_tokens), 1),
        "total_tokens": rounded(difference(after.total_tokens, before.total_tokens), 1),
        "input_tokens": rounded(difference(after.input_tokens, before.input_tokens), 1),
        "tool_calls": rounded(difference(after.tool_calls, before.tool_calls), 1),
        "seconds": rounded(difference(after.seconds, before.seconds), 2),
    }


def _graded_dict(result: TrialResult) -> dict[str, Any]:
    transcript, passed = result.transcript, sum(check.passed for check in result.checks)
    return {
        "eval_id": result.case_id,
        "run_index": result.run_index,
        "assertion_results": [
            {**to_json(check), "uncertain": check.uncertain} for check in result.checks
        ],
        "pass_rate": rounded(result.score),
        "summary": f"error: {result.error.message}"
        if result.error
        else f"{passed}/{len(result.checks)} assertions passed",
        "error": result.error and to_json(result.error),
        "execution_metrics": transcript
        and {"tool_calls": len(transcript.tool_calls), "token_counts": to_json(transcript.usage)},
        "timing": {"elapsed_seconds": transcript and rounded(result.seconds, 2)},
        "raw_output": transcript and transcript.text[:_RAW_OUTPUT_CHARACTERS],
    }
