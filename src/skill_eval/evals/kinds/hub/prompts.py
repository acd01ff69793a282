"""What a model is told at each step, and how its reply is read.

The arms differ by the skills' text alone. A reply may be in a fence, among prose, or cut off.
"""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from skill_eval.agents.api.prompts import paragraphs
from skill_eval.evals.kinds.hub.labels import Labels
from skill_eval.evals.runner.questions import json_values

_BASE = "You are a helpful assistant."
_FOLLOW = "Follow any of these skills that fit the task."
_AS_MESSAGE = 'If you reply in JSON, put your answer under the key "Message".'
_AS_SKILLS = 'Reply as JSON, with the list of their names under the key "Skills". It may be empty.'
_SKILLS = {
    "type": "object",
    "properties": {"Skills": {"type": "array", "items": {"type": "string"}}},
    "required": ["Skills"],
    "additionalProperties": False,
}

_ANSWER_KEYS = ("message", "reasoning", "response")
_CLOSINGS = ("", '"}', '"]}', "]}", "}")


@dataclass(frozen=True)
class Step:
    name: str
    schema: Mapping[str, Any] | None
    write: Callable[[str, str], tuple[str, str]]  # from the task and the skills: system and user
    shows_bodies: bool = True

    def skills_text(self, texts: Mapping[str, str]) -> str:
        if self.shows_bodies:
            return paragraphs(
                *(f'<skill name="{n}">\n{text}\n</skill>' for n, text in texts.items())
            )
        return "\n".join(f"- {name}: {text}" for name, text in texts.items())


def _select(task: str, skills: str) -> tuple[str, str]:
    question = f"Do not do the task. Which of the skills would help with it? {_AS_SKILLS}"
    return _BASE, paragraphs(f"Skills:\n{skills}", f"<task>\n{task}\n</task>", question)


def _discover(_: str, skills: str) -> tuple[str, str]:
    question = f"Which other skills does the text above refer to? {_AS_SKILLS}"
    return _BASE, paragraphs(skills, question)


def _execute(task: str, skills: str) -> tuple[str, str]:
    return paragraphs(_BASE, _AS_MESSAGE, skills and _FOLLOW, skills), task


def _execute_pasted(task: str, skills: str) -> tuple[str, str]:
    return paragraphs(_BASE, _AS_MESSAGE), paragraphs(_FOLLOW, skills, task)


SELECT = Step("select", _SKILLS, _select, shows_bodies=False)
DISCOVER = Step("discover", _SKILLS, _discover)
# Held to a schema, a very small model copies the record into it and gives no answer.
EXECUTE = Step("execute", None, _execute)
EXECUTE_PASTED = Step("execute", None, _execute_pasted)


def _objects(reply: str) -> Iterator[dict[str, Any]]:
    """With their keys in lower case. The last comes first, since a draft precedes the answer."""
    for closing in _CLOSINGS:
        text = reply.rstrip(", \n\\") + closing
        for value in reversed(list(json_values(text))):
            if isinstance(value, dict):
                yield {key.lower(): item for key, item in value.items()}


def label_in(reply: str, labels: Labels) -> str | None:
    """A field that is just a label outranks the model's reasoning, but not its `Message`."""
    for found in _objects(reply):
        said = [found[key] for key in _ANSWER_KEYS if found.get(key) not in (None, "")]
        fields = [key if item is True else item for key, item in found.items()]
        given = {labels.of_word(each) for each in fields if isinstance(each, str)} - {None}
        if len(given) == 1 and found.get("message") in (None, ""):
            return given.pop()
        if said:
            text = said[0] if isinstance(said[0], str) else json.dumps(said[0], ensure_ascii=False)
            return labels.in_answer(text)
    return labels.in_answer(reply)


def names_in(reply: str) -> list[str]:
    """What may be the names of skills. Prose gives none, unless it is a plain list of them."""
    lists = [value for value in json_values(reply) if isinstance(value, list)]
    given = next((found["skills"] for found in _objects(reply) if "skills" in found), None)
    if given is None:
        given = lists[-1] if lists else reply
    if isinstance(given, str):
        return [re.sub(r"^\W*(?:\d+[.)] \W*)?|\W+$", "", each) for each in re.split("[,\n]", given)]
    items = given if isinstance(given, list) else [given]
    return [str(item.get("name") if isinstance(item, dict) else item) for item in items]
