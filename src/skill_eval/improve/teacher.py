"""Ask a model to write, and keep what a run has settled so that resuming cannot alter it."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Annotated, Any, TypeVar

from pydantic import StringConstraints

from skill_eval.agents.protocol import AgentError, Model
from skill_eval.agents.staging import SkillCopy
from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.masking import Masks
from skill_eval.evals.options import Setup
from skill_eval.evals.records.record import Header, KeptReply, Run
from skill_eval.evals.runner import questions
from skill_eval.evals.runner.budget import RunStoppedError, StopRequestedError
from skill_eval.evals.runner.questions import Question, ReplyT
from skill_eval.evals.runner.trial_runner import TrialRunner, open_runner
from skill_eval.evals.subject import Subject
from skill_eval.evals.trials import digest_of

T = TypeVar("T")
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=4000)]

STOPPED = "Stopped on request."

_TIMEOUT = 300


class NoReplyError(RunStoppedError):
    """The model was reached, and wrote nothing usable. Unless it is caught, the run stops."""


async def ask(
    runner: TrialRunner,
    purpose: str,
    model: Model,
    system: str,
    prompt: str,
    shape: type[ReplyT],
    verify: Callable[[ReplyT], object] = lambda _: None,
) -> ReplyT:
    """Once in a run, with secrets masked on the way out and on the way back.

    A fault that is not the reply's own stops the run, so that --resume can take it up.
    """
    masked = runner.journal.masks(prompt)  # or the id could confirm a guess at a secret
    reply_id = digest_of(purpose, model.id, system, masked)
    if reply_id not in runner.run.replies:
        question = Question(purpose, model, system, prompt, _TIMEOUT)
        try:
            reply = await questions.ask(runner.caller, question, shape, verify)
        except AgentError as error:
            if error.kind in ("bad_reply", "refusal"):
                raise NoReplyError(f"The {purpose}'s reply is unusable: {error}") from None
            raise RunStoppedError(f"The {purpose} failed ({error.kind}): {error}") from None
        runner.journal.add(KeptReply(reply_id, purpose, reply.model_dump(mode="json")))
    return shape.model_validate(runner.run.replies[reply_id].value)


async def unless_stopped(work: Coroutine[Any, Any, T], stop: asyncio.Event | None) -> T:
    """Raises RunStoppedError if it is stopped, or if a model fails to write what it needs."""
    task, waiting = asyncio.create_task(work), asyncio.create_task((stop or asyncio.Event()).wait())
    try:
        await asyncio.wait((task, waiting), return_when=asyncio.FIRST_COMPLETED)
    finally:
        task.cancel()
        waiting.cancel()
        await asyncio.gather(task, waiting, return_exceptions=True)
    if task.cancelled():
        raise StopRequestedError(STOPPED)
    return task.result()


def recall(run: Run, key: str) -> Any:
    """A JSON value that this run has settled, or None."""
    reply = run.replies.get(key)
    return reply and reply.value


def settle(runner: TrialRunner, key: str, value: Any) -> Any:
    """Record a step's outcome, so that a failed call which succeeds on resuming cannot alter it."""
    return runner.journal.add(KeptReply(key, "settled", value)).value


async def once(runner: TrialRunner, key: str, make: Callable[[], Awaitable[Any]]) -> Any:
    earlier = recall(runner.run, key)
    return settle(runner, key, await make()) if earlier is None else earlier


def add_note(runner: TrialRunner, note: str) -> None:
    if note not in (notes := runner.run.header.notes):
        runner.journal.update(notes=(*notes, note))


def tagged(**parts: str) -> str:
    """A prompt, with each part that is not empty between tags of its name."""
    return "\n\n".join(f"<{name}>\n{text}\n</{name}>" for name, text in parts.items() if text)


def writing_header(subject: Subject, setup: Setup, skill: SkillCopy, model: Model) -> Header:
    return Header(
        kind="draft",
        signature=digest_of(skill.fingerprint, model.id),
        agent=setup.agent,
        models=(model,),
        skills=(subject.info(skill),),
    )


@asynccontextmanager
async def writing_runner(
    subject: Subject, setup: Setup, model: Model
) -> AsyncIterator[tuple[TrialRunner, SkillCopy]]:
    """A run of its own, for writing that no trial follows."""
    skill, _ = subject.admit(setup)
    header = writing_header(subject, setup, skill, model)
    masks = Masks(setup.options.api_key, [skill])
    async with open_runner(setup, header, masks, tested=(), others=[model]) as runner:
        yield runner, skill
    if reason := runner.run.header.stop_reason:
        raise SkillEvalError(reason)
