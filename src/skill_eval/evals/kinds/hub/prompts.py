"""What a model is told at each step. The arms differ by the skills' text alone."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from skill_eval.agents.builtin.prompts import paragraphs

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
