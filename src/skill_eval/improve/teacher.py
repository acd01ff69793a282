"""What the steps that ask a model to write have in common."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, StringConstraints

from skill_eval.agents.protocol import AgentError, Model
from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.records.record import Reply
from skill_eval.evals.runner.budget import RunStoppedError
from skill_eval.evals.runner.questions import Question
from skill_eval.evals.runner.trial_runner import Session

Shape = TypeVar("Shape", bound=BaseModel)
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=4000)]

STOPPED = "Stopped on request."

_TIMEOUT = 300


class NoReplyError(SkillEvalError):
    """The model was reached, and wrote nothing that could be used."""


async def ask(
    session: Session,
    purpose: str,
    model: Model,
    system: str,
    prompt: str,
    shape: type[Shape],
    verify: Callable[[Shape], object] = lambda _: None,
) -> Shape:
    """A fault that is not the reply's own stops the run, so that --resume can take it up."""
    try:
        return await session.ask(Question(purpose, model, system, prompt, _TIMEOUT), shape, verify)
    except AgentError as error:
        if error.kind in ("bad_reply", "refusal"):
            raise NoReplyError(f"The {purpose}'s reply is unusable: {error}") from None
        raise RunStoppedError(f"The {purpose} failed ({error.kind}): {error}") from None


async def unless_stopped(work: Coroutine[Any, Any, None], stop: asyncio.Event | None) -> None:
    """Raises RunStoppedError if it is stopped, or if a model fails to write what it needs."""
    task, waiting = asyncio.create_task(work), asyncio.create_task((stop or asyncio.Event()).wait())
    try:
        await asyncio.wait((task, waiting), return_when=asyncio.FIRST_COMPLETED)
    finally:
        task.cancel()
        waiting.cancel()
        await asyncio.gather(task, waiting, return_exceptions=True)
    if task.cancelled():
        raise RunStoppedError(STOPPED)
    try:
        task.result()
    except NoReplyError as error:
        raise RunStoppedError(str(error)) from None


def recall(session: Session, key: str) -> Any:
    """A JSON value that this run has settled, or None."""
    reply = session.run.replies.get(key)
    return reply and reply.value


def settle(session: Session, key: str, value: Any) -> Any:
    """Record a step's outcome, so that a failed call which succeeds on resuming cannot alter it."""
    return session.journal.add(Reply(key, "settled", value)).value


async def once(session: Session, key: str, make: Callable[[], Awaitable[Any]]) -> Any:
    earlier = recall(session, key)
    return settle(session, key, await make()) if earlier is None else earlier


def add_note(session: Session, note: str) -> None:
    if note not in (notes := session.run.header.notes):
        session.journal.update(notes=(*notes, note))


def tagged(**parts: str) -> str:
    """A prompt, with each part that is not empty between tags of its name."""
    return "\n\n".join(f"<{name}>\n{text}\n</{name}>" for name, text in parts.items() if text)
