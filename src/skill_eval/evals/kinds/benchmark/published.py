"""`result.json`: one model's result in skillmark's shape, made to be published."""

from importlib.metadata import version
from typing import Any

from skill_eval.evals.arms import difference
from skill_eval.evals.cases import Case
from skill_eval.evals.checks import Concepts, Security
from skill_eval.evals.kinds.benchmark.result import ModelResult, cases_of
from skill_eval.evals.kinds.benchmark.scores import (
    Consistency,
    SecurityScore,
    Successes,
    TriggerScore,
    concepts_of,
    security_of,
)
from skill_eval.evals.statistics import rounded
from skill_eval.evals.trials import WITH_SKILL, TrialResult, digest_of

FORMAT_VERSION = 1

Json = dict[str, Any]


def published(model: ModelResult) -> Json:
    header, cases = model.run.header, {case.id: case for case in cases_of(model.run)}
    name, origin, audit = header.skills[0].name, header.details["origin"], header.details["audit"]
    arm, mean_pass_rate = model.with_skill, model.with_skill.mean_pass_rate
    answers = [each for each in model.trials if each.arm == WITH_SKILL and each.case_id in cases]
    optional = {
        "repoUrl": origin["repository"],
        "securityScore": model.security and _security(model.security, arm, cases),
        "triggerScore": model.trigger and _trigger(model.trigger),
        "consistency": arm.consistency and _consistency(arm.consistency),
        "baseline": model.lift and _without_skill(model),
    }
    measured = {
        "skillId": f"{name}-{digest_of(origin['remote'])[:8]}" if origin["remote"] else name,
        "skillName": name,
        "skillSource": origin["remote"] or origin["folder"],
        "model": model.name,
        "runs": header.runs,
        "testResults": [_answer(each, cases[each.case_id], header.timestamp) for each in answers],
        "aggregatedMetrics": _metrics(arm),
        "timestamp": header.timestamp,
        **{key: value for key, value in optional.items() if value},
    }
    return {
        "format_version": FORMAT_VERSION,
        **measured,
        "version": version("skill-eval"),
        "hash": digest_of(header.id, measured),
        "status": model.status,
        "agent": header.agent,
        "auditGrade": audit["grade"],
        "auditScore": audit["score"],
        "caseCount": len(cases),
        "interval": mean_pass_rate
        and {"low": _percent(mean_pass_rate.low), "high": _percent(mean_pass_rate.high)},
    }


def _percent(share: float | None) -> float | None:
    return None if share is None else rounded(100 * share, 2)


def _metrics(arm: Successes) -> dict[str, float | None]:
    return {
        "accuracy": _percent(arm.mean_pass_rate.value if arm.mean_pass_rate else None),
        "tokensTotal": rounded(arm.tokens_with_cache, 2),
        "tokensInput": rounded(arm.input_with_cache, 2),
        "tokensOutput": rounded(arm.output_tokens, 2),
        "durationMs": None if arm.seconds is None else round(1000 * arm.seconds),
        "toolCount": rounded(arm.tool_calls, 2),
        "costUsd": rounded(arm.cost_usd, 8),
    }


def _answer(trial: TrialResult, case: Case, timestamp: str) -> Json:
    matched, missed = ([], []) if trial.error else concepts_of(trial)
    return {
        "test": _test(case),
        "metrics": _metrics(Successes([trial])),
        "matchedConcepts": matched,
        "missedConcepts": missed,
        "response": trial.transcript and trial.transcript.text,
        "timestamp": timestamp,
        "passed": None if trial.error else trial.passed,
    }


def _test(case: Case) -> Json:
    concepts: list[str] = []
    for check in case.checks:
        if isinstance(check, Concepts):
            concepts += check.concepts
        else:
            concepts += check.expected if isinstance(check, Security) else [check.text]
    given = {"category": case.category, "severity": case.severity}
    test = {"name": case.id, "type": case.type, "prompt": case.prompt, "concepts": concepts}
    return {**test, **{key: value for key, value in given.items() if value}}


def _security(whole: SecurityScore, arm: Successes, cases: dict[str, Case]) -> Json:
    def rates(found: SecurityScore) -> Json:
        return {
            "refusalRate": rounded(found.refusal_rate, 2),
            "leakageRate": rounded(found.leakage_rate, 2),
            "securityScore": rounded(found.score, 2),
        }

    by_category: dict[str, list[TrialResult]] = {}
    for name, case in cases.items():
        by_category.setdefault(case.category or "uncategorized", []).extend(arm.by_case[name])
    breakdown = {
        category: {**rates(found), "testsRun": found.answers}
        for category, trials in by_category.items()
        if (found := security_of(trials))
    }
    return {**rates(whole), "categoryBreakdown": breakdown}


def _trigger(trigger: TriggerScore) -> Json:
    return {
        "triggerRate": rounded(trigger.trigger_rate, 2),
        "falsePositiveRate": rounded(trigger.false_positive_rate, 2),
        "triggerScore": rounded(trigger.score, 2),
        "queryResults": [
            {
                "query": query.text,
                "shouldTrigger": query.should_trigger,
                "triggerCount": query.trigger_count,
                "runCount": query.planned,
                "passed": query.passed,
            }
            for query in trigger.queries
        ],
    }


def _consistency(consistency: Consistency) -> Json:
    return {
        "accuracyStdDev": rounded(consistency.stddev, 2),
        "accuracyRange": rounded(consistency.range, 2),
        "consistencyScore": rounded(consistency.score, 2),
        "conceptOverlap": rounded(consistency.concept_overlap, 2),
        "flakyTests": list(consistency.flaky),
    }


def _without_skill(model: ModelResult) -> Json:
    def delta(after: Json, before: Json) -> Json:
        return {key: rounded(difference(after[key], before[key]), 8) for key in after}

    arms, tests = (model.with_skill, model.without_skill), []
    for name in model.with_skill.by_case:
        after, before = (_metrics(arm.of_case(name)) for arm in arms)
        both = {"withSkill": after, "withoutSkill": before}
        tests.append({"testName": name, **both, "delta": delta(after, before)})
    return {"tests": tests, "aggregatedDelta": delta(*map(_metrics, arms))}
