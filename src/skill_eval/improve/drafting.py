"""Draft test cases and trigger queries, and save them. Tests that a skill has come first."""

import asyncio
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from skill_eval.agents.protocol import Model
from skill_eval.agents.staging import SkillCopy
from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.cases import Case
from skill_eval.evals.checks import parse_assertion
from skill_eval.evals.options import Setup
from skill_eval.evals.records.record import Run
from skill_eval.evals.runner.estimate import Estimate
from skill_eval.evals.runner.trial_runner import TrialRunner
from skill_eval.evals.subject import Subject
from skill_eval.evals.suites import NoTestsError, read_cases, read_queries
from skill_eval.improve.costs import drafting_lines
from skill_eval.improve.requests import Drafter, Entries
from skill_eval.improve.scenarios import Draft, skill_brief, write_scenarios
from skill_eval.improve.teacher import (
    NoReplyError,
    add_note,
    tagged,
    unless_stopped,
    writing_header,
    writing_runner,
)
from skill_eval.skill.document import estimate_tokens
from skill_eval.store.atomic import replacing
from skill_eval.store.files import evals_folder, json_text
from skill_eval.store.guard import check_replaceable

CASES_FILE, QUERIES_FILE = "evals.json", "eval_queries.json"
CASES = 10
QUERIES_OF_A_CLASS = 8
ONE_CLASS = "All of the trigger queries are of one class, so mistakes of the other go unseen."

_CASES = """\
You write test cases for an AI agent. Each has a `request` as a user would type it, with all the \
details and data needed to answer it, and 2 to 4 `checks` that a good answer meets. Make the \
requests differ, and include hard ones. Never put the answer or the rules in a request."""
_QUERIES = {
    True: "You write requests that need this skill, as different users would type them. Give each "
    "concrete details. Most should not use the skill's name or the words of its description.",
    False: "You write near misses for this skill: requests, as users would type them, that share "
    "its words or its subject but need something else, so that the skill must not be used.",
}


@dataclass(frozen=True)
class DraftedTests:
    cases: Entries  # as in evals.json
    queries: Entries  # as in eval_queries.json
    run: Run

    @property
    def cases_file(self) -> dict[str, Any]:
        return cases_file(self.run.header.skills[0].name, self.cases)


def drafter_for(setup: Setup, name: str | None, fallback: Model | None = None) -> Model:
    config = setup.config
    return config.resolve(name or config.model_for("test_gen", (fallback or setup.model).name))


async def write_cases(runner: TrialRunner, model: Model, about: str, count: int) -> Entries:
    entries = await Drafter(runner, model, _CASES, about, with_checks=True).write(count)
    if not entries:
        raise _nothing("test case", model)
    return [{"id": f"case-{number}", **each} for number, each in enumerate(entries, 1)]


async def write_queries(runner: TrialRunner, model: Model, skill: SkillCopy) -> Entries:
    about = tagged(skill=f"{skill.name}: {skill.description}")
    queries: Entries = []
    for is_wanted, system in _QUERIES.items():
        taken = [each["query"] for each in queries]
        found = await Drafter(runner, model, system, about).write(QUERIES_OF_A_CLASS, taken)
        queries += [{"query": each["prompt"], "should_trigger": is_wanted} for each in found]
    if not queries:
        raise _nothing("trigger query", model)
    if len({each["should_trigger"] for each in queries}) == 1:
        add_note(runner, ONE_CLASS)
    return queries


def _nothing(what: str, model: Model) -> NoReplyError:
    return NoReplyError(f"{model.name} wrote no usable {what}. Try another --test-gen-model.")


def as_cases(entries: Entries) -> list[Case]:
    return [
        Case(e["id"], e["prompt"], tuple(parse_assertion(t, prose=True) for t in e["assertions"]))
        for e in entries
    ]


def as_entries(cases: Sequence[Case]) -> Entries:
    return [
        {"id": case.id, "prompt": case.prompt, "assertions": [check.text for check in case.checks]}
        for case in cases
    ]


def cases_file(skill_name: str, entries: Entries) -> dict[str, Any]:
    """Wrapped, since that is the dialect in which a check without quotes is prose."""
    return {"skill_name": skill_name, "evals": entries}


async def draft_scenarios(
    subject: Subject, setup: Setup, model: str | None = None, stop: asyncio.Event | None = None
) -> Draft:
    """Each call drafts anew, unless the options say to resume."""
    drafter = drafter_for(setup, model)
    async with writing_runner(subject, setup, drafter) as (runner, skill):
        return await unless_stopped(write_scenarios(runner, drafter, skill), stop)


async def draft_tests(
    subject: Subject, setup: Setup, model: Model, *, cases: int = CASES, queries: bool = True
) -> DraftedTests:
    """If the cases are drafted and the queries fail, the run's header says why."""
    drafted: Entries = []
    asked: Entries = []
    try:
        async with writing_runner(subject, setup, model) as (runner, skill):
            if cases:
                drafted = await write_cases(runner, model, skill_brief(runner, skill), cases)
            if queries:
                asked = await write_queries(runner, model, skill)
    except SkillEvalError:
        if not drafted:
            raise
    return DraftedTests(drafted, asked, runner.run)


def estimate_drafting(subject: Subject, setup: Setup, model: Model) -> Estimate:
    """Of the cases alone."""
    skill, _ = subject.admit(setup)
    note = f"The skill has no tests. This covers drafting {CASES} cases, and not running them."
    header = replace(writing_header(subject, setup, skill, model), notes=(note,))
    lines = drafting_lines(model, [CASES], estimate_tokens(skill.manifest))
    return Estimate(header, tuple(lines), {})


def existing_tests(root: str, name: str) -> str | None:
    """Where the skill has tests of the kind that this file holds. Raises if they are unsound."""
    try:
        return (read_cases if name == CASES_FILE else read_queries)(root).path
    except NoTestsError:
        return None


def place_for_tests(subject: Subject, name: str, *, overwrite: bool = False) -> str:
    """Raises, before any draft is paid for, if it could not be saved."""
    if subject.local_root is None:
        raise SkillEvalError(
            f"Tests cannot be saved in {subject.shown_as}. Use a local copy of it."
        )
    path = os.path.join(evals_folder(subject.local_root), name)
    refusal = "exists, and is kept. `skill-eval init --generate --overwrite` replaces it."
    check_replaceable(path, refusal, overwrite=overwrite, digests=())
    return path


def save_tests(path: str, tests: object, *, overwrite: bool = False) -> None:
    refusal = "was made while tests were drafted, and is kept."
    check_replaceable(path, refusal, overwrite=overwrite, digests=())
    with replacing(path) as stream:
        stream.write(json_text(tests, readable=True))
