"""Read a model's replies leniently: in a fence, among prose, or cut off at the token limit."""

import json
import re
from collections.abc import Iterator
from typing import Any

from skill_eval.evals.kinds.hub.labels import Labels
from skill_eval.evals.runner.questions import json_values

_ANSWER_KEYS = ("message", "reasoning", "response")
_CLOSINGS = ("", '"}', '"]}', "]}", "}")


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
