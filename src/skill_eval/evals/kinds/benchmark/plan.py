"""Every case on every model, with the skill and without, and the queries of its trigger tests."""

import os
import re

from skill_eval.audit.options import AuditOptions
from skill_eval.evals.cases import Suite
from skill_eval.evals.kinds.trigger import query_id, trigger_notes, trigger_trials
from skill_eval.evals.options import Setup
from skill_eval.evals.runner.plan import Plan, cross
from skill_eval.evals.subject import Subject
from skill_eval.evals.trials import WITH_SKILL, WITHOUT_SKILL, Arm

KIND = "benchmark"

_USER = re.compile(r"^(\w+://)?[^/@]*@")


def plan_benchmark(
    subject: Subject, setup: Setup, suite: Suite, *, runs: int, has_control: bool, pass_mark: float
) -> Plan:
    suite = suite.ready(setup.shell)
    copy, notes = subject.admit(setup, suite.sources)
    notes += trigger_notes(subject, copy, setup.agent) if suite.queries else []
    is_judged = any(case.needs_judge for case in suite.cases)
    is_compared = len(setup.models) > 1 or setup.judge_agent
    if is_judged and is_compared and setup.judge in setup.models:
        notes.append(f"{setup.judge.name} judges its own answers too. See --judge-model.")
    arms = [Arm(WITH_SKILL, loaded=(copy,)), *([Arm(WITHOUT_SKILL)] if has_control else [])]
    trials = cross(setup, suite.cases, arms, runs)
    trials += trigger_trials(suite.queries, copy, (), setup.models, runs)
    details = {
        "baseline": has_control,
        "should_trigger": {query_id(query): query.should_trigger for query in suite.queries},
    }
    audit = subject.audit(AuditOptions())
    context = {
        "pass_mark": pass_mark,
        "audit": {"grade": audit.grade, "score": audit.score},
        "origin": origin_of(subject),
    }
    skills, notes = [subject.info(copy)], [*suite.notes, *notes]
    return Plan(KIND, setup, trials, skills, suite.path, notes, details, context)


def origin_of(subject: Subject) -> dict[str, str | None]:
    """Where the skill is from, fit to publish: it names no user, and no path on this machine."""
    source, folder = subject.source, os.path.basename(subject.root)
    if source.kind != "git" or os.path.isabs(source.label) or source.label.startswith("file:"):
        return {"folder": folder, "remote": None, "repository": None}

    def below_root(path: str | os.PathLike[str]) -> str:
        inner = os.path.relpath(path, source.root).replace(os.sep, "/")
        return "" if inner == "." else f"/{inner}"

    address = _USER.sub(r"\1", source.label)
    repository = address.removesuffix(below_root(source.path)).removesuffix(".git")
    return {
        "folder": folder,
        "remote": repository + below_root(subject.root),
        "repository": repository if repository.startswith("http") else None,
    }
