"""Draft a handful of scenarios for a skill, and then variations of them."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydantic import BaseModel, Field

from skill_eval.agents.protocol import Model
from skill_eval.agents.staging import SkillCopy
from skill_eval.base.errors import SkillEvalError
from skill_eval.base.wording import shortened
from skill_eval.evals.cases import Case, Session
from skill_eval.evals.checks import Check, Command, Concepts, parse_assertion
from skill_eval.evals.runner.trial_runner import TrialRunner
from skill_eval.improve.requests import DRAFTER, Drafter, Entries, sound_checks
from skill_eval.improve.splitting.splits import Item
from skill_eval.improve.teacher import NoReplyError, Text, ask, once, tagged
from skill_eval.skill.decoding import decode

SCENARIOS, CRITERIA = 4, 5
MOST_SCENARIOS = 20  # that one reply is asked for

_MOST_SKILL_CHARACTERS = 24_000
_MOST_FILE_CHARACTERS = 2000
_SCENARIOS = f"""\
You write tests for an AI agent's skill. Write {{}} scenarios: different requests as a user \
would type them, each with all the details and data needed to answer it. Then write {CRITERIA} \
criteria: short statements that are true of a good answer to every one of the scenarios, and that \
a judge can call true or false."""
_ONE_SCENARIO = """\
You write tests for an AI agent's skill. Write a scenario: a request as a user would type it. Then \
write a criterion: a short statement that is true of a good answer to any such request."""
_VARIATIONS = """\
You write variations of a test request for an AI agent. Each is a new request of the same kind, \
as a user would type it, with another subject, other details and other wording. Do not paraphrase: \
the right answer must differ. Each must be complete in itself."""
_REWORDINGS = """\
You reword a test request for an AI agent, as other users would type it. Keep every fact, name and \
file, and add none: the right result must stay the same."""
_WITH_CHECKS = "Give each its own checks, like those of the request."
_CLASSES: dict[bool | None, str] = {
    True: "Each must need the skill.",
    False: "None may need the skill.",
}


@dataclass(frozen=True)
class Draft:
    """Requests, and yes/no criteria that the answer to each of them is held to."""

    scenarios: tuple[str, ...]
    criteria: tuple[str, ...]

    @classmethod
    def of(cls, scenarios: Iterable[str], criteria: Iterable[str]) -> "Draft":
        """With each row once."""
        return cls(*(tuple(dict.fromkeys(map(str.strip, rows))) for rows in (scenarios, criteria)))

    def check(self) -> None:
        """Raises SkillEvalError if what a user has edited could not be run."""
        rows = (*self.scenarios, *self.criteria)
        if not (self.scenarios and self.criteria and all(map(str.strip, rows))):
            raise SkillEvalError("At least one scenario and one criterion are needed. Add them.")
        self.cases()

    def to_dict(self) -> dict[str, list[str]]:
        return {"scenarios": list(self.scenarios), "criteria": list(self.criteria)}

    def cases(self) -> list[Case]:
        checks = tuple(parse_assertion(text, prose=True) for text in self.criteria)
        return [Case(f"scenario-{n}", text, checks) for n, text in enumerate(self.scenarios, 1)]


class _Scenarios(BaseModel):
    scenarios: list[Text] = Field(min_length=1)
    criteria: list[Text] = Field(min_length=1)


class _OneScenario(BaseModel):
    scenario: Text
    criterion: Text


def skill_brief(runner: TrialRunner, skill: SkillCopy) -> str:
    return tagged(skill=shortened(runner.journal.masks(skill.manifest), _MOST_SKILL_CHARACTERS))


async def write_scenarios(
    runner: TrialRunner, model: Model, skill: SkillCopy, count: int = SCENARIOS
) -> Draft:
    brief = skill_brief(runner, skill)
    try:
        reply = await ask(runner, DRAFTER, model, _SCENARIOS.format(count), brief, _Scenarios)
    except NoReplyError:  # a small model may never end a list
        one = await ask(runner, DRAFTER, model, _ONE_SCENARIO, brief, _OneScenario)
        reply = _Scenarios(scenarios=[one.scenario], criteria=[one.criterion])
    if not (criteria := sound_checks(reply.criteria)):
        raise NoReplyError(f"{model.name} wrote no usable criterion. Try another model.")
    scenarios = tuple(dict.fromkeys(reply.scenarios))
    return Draft(scenarios[: count + SCENARIOS], tuple(criteria[: 2 * CRITERIA]))


def shares(scenarios: int, total: int) -> list[int]:
    """How many variations each scenario gets."""
    each, spare = divmod(max(0, total - scenarios), scenarios)
    return [each + (index < spare) for index in range(scenarios)]


async def with_variations(
    runner: TrialRunner, model: Model, skill: SkillCopy, seeds: Sequence[Item], total: int
) -> list[Item]:
    """The scenarios, each followed by its variations. A weak model gives fewer than `total`."""
    # Checks that every scenario has hold for a variation too. Others are written anew.
    shared = [c for c in seeds[0].case.checks if all(c in s.case.checks for s in seeds)]
    shared, room = shared * (len(seeds) > 1), asyncio.Semaphore(runner.setup.options.jobs)

    def kept(seed: Item) -> Sequence[Check]:
        return seed.case.checks if _has_one_result(seed.case) else shared

    failures: list[SkillEvalError] = []
    unusable: list[NoReplyError] = []

    async def vary(seed: Item, wanted: int) -> Entries:
        """After a failure no more are begun. Those under way are paid for, and so are awaited."""
        async with room:
            try:
                drafter = _drafter(runner, model, skill, seed, kept(seed))
                drafter = drafter._replace(on_no_reply=unusable.append)
                return [] if failures else await drafter.write(wanted, [seed.case.prompt])
            except SkillEvalError as error:
                failures.append(error)
                return []

    async def make() -> list[Entries]:
        drafted = await asyncio.gather(*map(vary, seeds, shares(len(seeds), total)))
        if failures:
            raise failures[0]
        if unusable and not any(drafted):
            advice = f"To do without variations, set --cases to {len(seeds)}."
            raise NoReplyError(
                f"No variation was written. {str(unusable[0]).rstrip('.')}. {advice}"
            )
        return drafted

    items, ids = [], {seed.case.id for seed in seeds}
    for seed, entries in zip(seeds, await once(runner, "variations", make), strict=True):
        items.append(seed)
        for number, entry in enumerate(entries, 1):
            case_id = f"{seed.case.id}~{number}"
            while case_id in ids:
                case_id += "~"
            items.append(replace(seed, case=_varied(seed.case, case_id, entry, kept(seed))))
    return items


def _has_one_result(case: Case) -> bool:
    """Its verifiers, mocks and later messages were written for this task, and fit no other."""
    session = case.session or Session()
    is_staged = session.setup or session.mocks or session.follow_ups or session.user
    return bool(is_staged) or any(isinstance(check, Command) for check in case.checks)


def _wording(check: Check) -> str:
    return f"Covers: {'; '.join(check.concepts)}" if isinstance(check, Concepts) else check.text


def _varied(seed: Case, case_id: str, entry: dict[str, Any], shared: Sequence[Check]) -> Case:
    kept = {_wording(check): check for check in seed.checks}
    own = [kept.get(text) or parse_assertion(text, prose=True) for text in entry["assertions"]]
    checks = (*shared, *(check for check in own if check not in shared))
    return replace(seed, id=case_id, prompt=entry["prompt"], checks=checks, expected_output="")


def _drafter(
    runner: TrialRunner, model: Model, skill: SkillCopy, seed: Item, shared: Sequence[Check]
) -> Drafter:
    case = seed.case
    own = [_wording(check) for check in case.checks if check not in shared]
    files = "\n".join(f"{path}:\n{decode(path, data).text}" for path, data in case.files.items())
    about = tagged(
        skill=skill.description,
        request=case.prompt,
        files_for_every_request=shortened(runner.journal.masks(files), _MOST_FILE_CHARACTERS),
        checks="\n".join(own),
        every_answer_must_meet="\n".join(map(_wording, shared)),
    )
    more = _WITH_CHECKS if own else _CLASSES.get(seed.should_trigger, "")
    task = _REWORDINGS if _has_one_result(case) else _VARIATIONS
    return Drafter(runner, model, f"{task} {more}".strip(), about, bool(own))
