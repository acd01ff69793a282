"""Draft a handful of scenarios for a skill, and then variations of them."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from pydantic import BaseModel, Field

from skill_eval.agents.protocol import Model
from skill_eval.agents.staging import SkillCopy
from skill_eval.errors import SkillEvalError
from skill_eval.evals.cases import Case
from skill_eval.evals.checks import Check, Concepts, parse_assertion
from skill_eval.evals.readers.fields import Fields
from skill_eval.evals.session import Session
from skill_eval.improve.asking import NoReplyError, Text, ask, once, shortened, tagged
from skill_eval.improve.overlap import are_near_duplicates
from skill_eval.improve.splits import Item

DRAFTER = "drafter"
BATCH = 10
SCENARIOS, CRITERIA = 4, 5
CHECK_FORMS = """\
A check is either a sentence that a judge can call true or false, or, for exact text alone, one of \
`contains "text"`, `does not contain "text"` and `starts with "text"`."""

_MOST_SKILL_CHARACTERS = 24_000
_MOST_FILE_CHARACTERS = 2000
_SCENARIOS = f"""\
You write tests for an AI agent's skill. Write {SCENARIOS} scenarios: different requests as a user \
would type them, each with all the details and data needed to answer it. Then write {CRITERIA} \
criteria: short statements that are true of a good answer to every one of the scenarios, and that \
a judge can call true or false."""
_VARIATIONS = """\
You write variations of a test request for an AI agent. Each is a new request of the same kind, \
as a user would type it, with another subject, other details and other wording. Do not paraphrase: \
the right answer must differ. Each must be complete in itself."""
_WITH_CHECKS = f"Give each its own checks, like those of the request. {CHECK_FORMS}"
_CLASSES = {True: "Each must need the skill.", False: "None may need the skill."}


@dataclass(frozen=True)
class Draft:
    """Requests, and yes/no criteria that the answer to each of them is held to."""

    scenarios: tuple[str, ...]
    criteria: tuple[str, ...]

    @classmethod
    def from_dict(cls, data: object) -> "Draft":
        """From what a user has edited. Raises SkillEvalError if it could not be run."""
        fields = Fields(data, "the draft")
        fields.allow_only(("scenarios", "criteria"))
        scenarios, criteria = (
            tuple(dict.fromkeys(map(str.strip, fields.texts(key))))
            for key in ("scenarios", "criteria")
        )
        if not scenarios or not criteria:
            raise SkillEvalError("At least one scenario and one criterion are needed. Add them.")
        draft = cls(scenarios, criteria)
        draft.cases()
        return draft

    def to_dict(self) -> dict[str, list[str]]:
        return {"scenarios": list(self.scenarios), "criteria": list(self.criteria)}

    def cases(self) -> list[Case]:
        checks = tuple(parse_assertion(text, prose=True) for text in self.criteria)
        return [Case(f"scenario-{n}", text, checks) for n, text in enumerate(self.scenarios, 1)]


class _Scenarios(BaseModel):
    scenarios: list[Text] = Field(min_length=1)
    criteria: list[Text] = Field(min_length=1)


class _Requests(BaseModel):
    requests: list[Text]


class _Variation(BaseModel):
    request: Text
    checks: list[Text]


class _Variations(BaseModel):
    variations: list[_Variation]


def skill_brief(session: Session, skill: SkillCopy) -> str:
    return tagged(skill=shortened(session.journal.masks(skill.manifest), _MOST_SKILL_CHARACTERS))


def sound_checks(texts: Iterable[str]) -> list[str]:
    """Those that a test file could hold."""
    sound = []
    for text in dict.fromkeys(texts):
        with suppress(SkillEvalError):
            parse_assertion(text, prose=True)
            sound.append(text)
    return sound


async def write_scenarios(session: Session, model: Model, skill: SkillCopy) -> Draft:
    def verify(reply: _Scenarios) -> None:
        if not sound_checks(reply.criteria):
            raise ValueError("no criterion can be checked")

    brief = skill_brief(session, skill)
    reply = await ask(session, DRAFTER, model, _SCENARIOS, brief, _Scenarios, verify)
    scenarios = tuple(dict.fromkeys(reply.scenarios))
    return Draft(scenarios[: 2 * SCENARIOS], tuple(sound_checks(reply.criteria)[: 2 * CRITERIA]))


async def collect(
    wanted: int,
    taken: Sequence[str],
    batch: Callable[[str], Awaitable[list[dict[str, Any]]]],
) -> list[dict[str, Any]]:
    """Up to `wanted` entries, each with a new `prompt`. `batch` is given the end of its prompt."""
    found: list[dict[str, Any]] = []
    seen = list(taken)
    for _ in range(wanted // BATCH + 2):
        before = len(found)
        if before == wanted:
            break
        written = tagged(already_written="\n".join(f"- {e['prompt'][:150]}" for e in found[-40:]))
        try:
            entries = await batch(f"{written}\n\nWrite {min(BATCH, wanted - before)}.".lstrip())
        except NoReplyError:
            break
        for entry in entries:
            is_new = not any(are_near_duplicates(entry["prompt"], each) for each in seen)
            if is_new and len(found) < wanted:
                found.append(entry)
                seen.append(entry["prompt"])
        if len(found) == before:
            break
    return found


def shares(scenarios: int, total: int) -> list[int]:
    """How many variations each scenario gets."""
    each, spare = divmod(max(0, total - scenarios), scenarios)
    return [each + (index < spare) for index in range(scenarios)]


async def with_variations(
    session: Session, model: Model, skill: SkillCopy, seeds: Sequence[Item], total: int
) -> list[Item]:
    """The scenarios, each followed by its variations. A weak model gives fewer than `total`."""
    # Checks that every scenario has hold for a variation too. Others are written anew.
    shared = [c for c in seeds[0].case.checks if all(c in s.case.checks for s in seeds)]
    shared, room = shared * (len(seeds) > 1), asyncio.Semaphore(session.setup.options.jobs)

    async def vary(seed: Item, wanted: int) -> list[dict[str, Any]]:
        async with room:
            return await _vary(session, model, skill, seed, shared, wanted)

    async def make() -> list[list[dict[str, Any]]]:
        work = map(vary, seeds, shares(len(seeds), total))
        drafted = []
        for outcome in await asyncio.gather(*work, return_exceptions=True):
            if isinstance(outcome, BaseException):
                raise outcome
            drafted.append(outcome)
        return drafted

    items, ids = [], {seed.case.id for seed in seeds}
    for seed, entries in zip(seeds, await once(session, "variations", make), strict=True):
        items.append(seed)
        for number, entry in enumerate(entries, 1):
            case_id = f"{seed.case.id}~{number}"
            while case_id in ids:
                case_id += "~"
            items.append(replace(seed, case=_varied(seed.case, case_id, entry, shared)))
    return items


def _wording(check: Check) -> str:
    return f"Covers: {'; '.join(check.concepts)}" if isinstance(check, Concepts) else check.text


def _varied(seed: Case, case_id: str, entry: dict[str, Any], shared: Sequence[Check]) -> Case:
    kept = {_wording(check): check for check in seed.checks}
    own = [kept.get(text) or parse_assertion(text, prose=True) for text in entry["checks"]]
    checks = (*shared, *(check for check in own if check not in shared))
    return replace(seed, id=case_id, prompt=entry["prompt"], checks=checks, expected_output="")


async def _vary(
    session: Session,
    model: Model,
    skill: SkillCopy,
    seed: Item,
    shared: Sequence[Check],
    wanted: int,
) -> list[dict[str, Any]]:
    case = seed.case
    own = [_wording(check) for check in case.checks if check not in shared]
    files = "\n".join(
        f"{path}:\n{data.decode(errors='replace')}" for path, data in case.files.items()
    )
    about = tagged(
        skill=skill.description,
        request=case.prompt,
        files_for_every_request=shortened(session.journal.masks(files), _MOST_FILE_CHARACTERS),
        checks="\n".join(own),
        every_answer_must_meet="\n".join(map(_wording, shared)),
    )

    async def batch(ending: str) -> list[dict[str, Any]]:
        prompt = f"{about}\n\n{ending}"
        if own:
            system = f"{_VARIATIONS} {_WITH_CHECKS}"
            reply = await ask(session, DRAFTER, model, system, prompt, _Variations)
            entries = [(each.request, sound_checks(each.checks)) for each in reply.variations]
            return [{"prompt": text, "checks": checks} for text, checks in entries if checks]
        system = _VARIATIONS
        system += "" if seed.should_trigger is None else f" {_CLASSES[seed.should_trigger]}"
        requests = (await ask(session, DRAFTER, model, system, prompt, _Requests)).requests
        return [{"prompt": text, "checks": []} for text in requests]

    return await collect(wanted, [case.prompt], batch)
