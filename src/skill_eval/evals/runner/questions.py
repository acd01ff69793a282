"""Ask a model for one reply, as text or in a given shape."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel

from skill_eval.agents.protocol import AgentError, Image, Model, Task, Transcript
from skill_eval.evals.records.record import fault_in
from skill_eval.evals.runner.calls import Caller
from skill_eval.evals.runner.workspace import throwaway_workspace
from skill_eval.evals.trials import DEFAULT_TIMEOUT

ReplyT = TypeVar("ReplyT", bound=BaseModel)

ATTEMPTS = 3
_MOST_STARTS = 200
_CUT_OFF = "it was too long, and was cut off"
# Providers refuse these in a strict schema. The reply is still held to them here.
_UNSUPPORTED = re.compile(r"default|title|pattern|(?:min|max|exclusiveM)[A-Za-z]+")


class Question(NamedTuple):
    purpose: str  # names the call in the run record
    model: Model
    system: str
    prompt: str
    timeout: float = DEFAULT_TIMEOUT  # unless the user gives a limit
    images: tuple[Image, ...] = ()


async def ask(
    caller: Caller,
    question: Question,
    shape: type[ReplyT],
    verify: Callable[[ReplyT], object] = lambda _: None,
) -> ReplyT:
    """A reply that does not fit, or on which `verify` raises ValueError, is asked for again."""
    schema, correction = strict_schema(shape.model_json_schema()), ""
    system = f"{question.system}\n\nReply with JSON alone, in this schema:\n{json.dumps(schema)}"
    for _ in range(ATTEMPTS):
        asked = question._replace(system=system, prompt=question.prompt + correction)
        reply = await caller.retrying(partial(_attempt, caller, asked, schema))
        try:
            if reply.ending == "token_limit":
                raise ValueError(_CUT_OFF)
            value = _parse(reply.text, shape)
            verify(value)
        except ValueError as error:
            fault = fault_in(error)
            correction = f"\n\nYour last reply could not be used ({fault}). Reply again."
        else:
            return value
    cause = f"{question.model.name} gave no usable reply in {ATTEMPTS} tries: {fault}"
    raise AgentError("bad_reply", cause + ". Raise --max-tokens." * (fault == _CUT_OFF))


async def ask_plainly(caller: Caller, question: Question) -> str:
    return (await caller.retrying(partial(_attempt, caller, question, None))).text


async def _attempt(
    caller: Caller, question: Question, schema: dict[str, Any] | None, is_last: bool
) -> Transcript:
    purpose, model, system, prompt, timeout, images = question
    most = caller.setup.options.max_tokens
    with throwaway_workspace({}) as workspace:
        task = Task(prompt, workspace, system=system, tools=False, schema=schema, max_tokens=most)
        task = replace(task, images=images)
        return (await caller.call(model, task, purpose, timeout, is_last)).transcript


def strict_schema(schema: dict[str, Any]) -> dict[str, Any]:
    """Every property is required, and no other is allowed."""
    strict = {key: value for key, value in schema.items() if not _UNSUPPORTED.fullmatch(key)}
    for key in strict.keys() & {"properties", "$defs"}:
        strict[key] = {name: strict_schema(inner) for name, inner in schema[key].items()}
    if "items" in schema:
        strict["items"] = strict_schema(schema["items"])
    if "anyOf" in schema:
        strict["anyOf"] = [strict_schema(inner) for inner in schema["anyOf"]]
    if "properties" in schema:
        strict |= {"required": list(schema["properties"]), "additionalProperties": False}
    return strict


def _parse(text: str, shape: type[ReplyT]) -> ReplyT:
    """The last value that fits: what a model quotes or drafts comes before what it means."""
    faults = []
    for value in reversed(list(json_values(text))):
        try:
            return shape.model_validate(value)
        except ValueError as error:
            faults.append(error)
    raise faults[0] if faults else ValueError("it holds no JSON")


def json_values(text: str) -> Iterator[Any]:
    """The outermost objects and arrays in a reply, which may have prose or a fence around them."""
    decoder, opening, position = json.JSONDecoder(strict=False), re.compile(r"[{\[]"), 0
    for _ in range(_MOST_STARTS):
        if not (found := opening.search(text, position)):
            return
        try:
            value, position = decoder.raw_decode(text, found.start())
        except (ValueError, RecursionError):
            position = found.end()
        else:
            yield value
