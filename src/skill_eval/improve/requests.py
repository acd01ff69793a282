"""Have a model write distinct requests: for test cases, trigger queries and variations."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from pydantic import BaseModel

from skill_eval.agents.protocol import Model
from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.checks import parse_assertion
from skill_eval.evals.runner.questions import ReplyT
from skill_eval.evals.runner.trial_runner import TrialRunner
from skill_eval.improve.splitting.overlap import are_near_duplicates
from skill_eval.improve.teacher import NoReplyError, Text, ask, tagged

DRAFTER = "drafter"
BATCH = 10

Entries = list[dict[str, Any]]

_CHECK_FORMS = """\
A check is either a sentence that a judge can call true or false, or, for exact text alone, one of \
`contains "text"`, `does not contain "text"` and `starts with "text"`."""


class _Requests(BaseModel):
    requests: list[Text]


class _Case(BaseModel):
    request: Text
    checks: list[Text]


class _Cases(BaseModel):
    cases: list[_Case]


class _OneRequest(BaseModel):
    request: Text


class _OneCase(BaseModel):
    request: Text
    check: Text


def sound_checks(texts: Iterable[str]) -> list[str]:
    """Those that a test file could hold."""
    sound = []
    for text in dict.fromkeys(texts):
        with suppress(SkillEvalError):
            parse_assertion(text, prose=True)
            sound.append(text)
    return sound


class Drafter(NamedTuple):
    runner: TrialRunner
    model: Model
    system: str
    about: str
    with_checks: bool = False
    on_no_reply: Callable[[NoReplyError], None] = lambda _: None

    async def write(self, wanted: int, taken: Sequence[str] = ()) -> Entries:
        """Entries of a `prompt` and its `assertions`, none like another or any that is `taken`."""
        found: Entries = []
        try:
            await self._fill(found, wanted, taken, BATCH)
        except NoReplyError:
            try:  # a small model may never end a list, so spare it that
                await self._fill(found, wanted, taken, 1)
            except NoReplyError as error:
                self.on_no_reply(error)
        return found

    async def _fill(self, found: Entries, wanted: int, taken: Sequence[str], most: int) -> None:
        for _ in range(wanted // most + 2):
            if (before := len(found)) == wanted:
                return
            earlier = "\n".join(f"- {each['prompt'][:150]}" for each in found[-40:])
            count = f"Write {min(most, wanted - before)}."
            prompt = "\n\n".join(filter(None, (self.about, tagged(already_written=earlier), count)))
            for request, given in await self._batch(prompt, is_single=most == 1):
                checks, seen = sound_checks(given), (*taken, *(each["prompt"] for each in found))
                is_new = not any(are_near_duplicates(request, each) for each in seen)
                if is_new and len(found) < wanted and (checks or not self.with_checks):
                    found.append({"prompt": request, "assertions": checks})
            if len(found) == before:
                return

    async def _batch(self, prompt: str, *, is_single: bool) -> list[tuple[str, list[str]]]:
        async def reply(shape: type[ReplyT]) -> ReplyT:
            system = f"{self.system} {_CHECK_FORMS}" if self.with_checks else self.system
            return await ask(self.runner, DRAFTER, self.model, system, prompt, shape)

        if self.with_checks and is_single:
            one = await reply(_OneCase)
            return [(one.request, [one.check])]
        if self.with_checks:
            return [(each.request, each.checks) for each in (await reply(_Cases)).cases]
        if is_single:
            return [((await reply(_OneRequest)).request, [])]
        return [(request, []) for request in (await reply(_Requests)).requests]
