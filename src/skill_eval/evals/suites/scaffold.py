"""Start a skill's tests from its own name and description."""

import os
import re
import textwrap
from contextlib import suppress
from dataclasses import dataclass

from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.suites import read_cases, read_queries
from skill_eval.facts.scan.secrets import mask_secrets
from skill_eval.skill.folder import MANIFEST, Skill
from skill_eval.store.atomic import replacing
from skill_eval.store.files import evals_folder, json_text

_WHEN = re.compile(r"\b(?:use[ds]?|trigger\w*|activate\w*)\b[^.]{0,30}?\bwhen(?:ever)? (.+)", re.I)
_WHEN_NOT = re.compile(r"(?:do not|don['’]t|never|not for|skip)\b", re.I)
_LONGEST_PHRASE = 200


class NoSkillError(SkillEvalError):
    """The folder has no SKILL.md."""


@dataclass(frozen=True)
class Scaffolded:
    path: str
    contents: str  # in a few words
    written: bool  # False if a file was there already, and is kept
    displaces: str | None = None  # other tests, which were the default until now


def scaffold(root: str) -> list[Scaffolded]:
    """Write whichever of evals.json and eval_queries.json the skill lacks."""
    skill = Skill(root)
    if not os.path.isfile(os.path.join(root, skill.manifest_name)):
        raise NoSkillError(f"{root}: no {MANIFEST} here. Name the folder of one skill.")
    folder = evals_folder(root)
    topic = re.sub(r"[-_\s]+", " ", mask_secrets(skill.name))
    what, when = _purpose(mask_secrets(skill.description), topic)
    templates = (
        ("evals.json", "2 cases", _cases(what), read_cases),
        ("eval_queries.json", "4 trigger queries", _queries(topic, what, when), read_queries),
    )
    files = []
    for name, contents, items, read in templates:
        path, earlier = os.path.join(folder, name), None
        with suppress(SkillEvalError):
            earlier = read(root).path
        if written := not os.path.lexists(path):
            with replacing(path) as stream:
                stream.write(json_text(items, readable=True))
        files.append(Scaffolded(path, contents, written, earlier if written else None))
    return files


def _purpose(description: str, topic: str) -> tuple[str, str]:
    """What the skill does and when it applies, each as a phrase."""
    sentences = re.split(r"(?<=[.!?])\s+(?=[A-Z])|(?<=。)", " ".join(description.split()))
    sentences = [sentence for sentence in sentences if not _WHEN_NOT.match(sentence)]
    occasions = [found[1] for found in map(_WHEN.search, sentences) if found]
    actions = [sentence for sentence in sentences if sentence and not _WHEN.match(sentence)]

    def phrase(choices: list[str]) -> str:
        text = [*choices, topic][0].rstrip(".!?。")
        return textwrap.wrap(text, _LONGEST_PHRASE)[0] if text.strip() else topic

    return phrase(actions), phrase([*occasions, f"I have a {topic} task"])


def _cases(what: str) -> list[dict[str, object]]:
    return [
        {
            "id": "typical-request",
            "tip": "Replace the prompt with a real request, details and all. "
            "Check for what an agent gets wrong without the skill.",
            "prompt": f"Show me this on a small example that you make up: {what}.",
            "expected_output": "A finished example, made the way the skill describes.",
            "files": [],
            "assertions": [
                "has at least 3 lines",
                'does not contain "TODO" or "lorem ipsum"',
                "Gives a finished example, and not only advice on how to make one",
            ],
        },
        {
            "id": "missing-details",
            "tip": "Cover a hard case too. Checks such as contains, matches regex and creates "
            "file cost nothing. Any other sentence goes to a model judge.",
            "prompt": f"Do this for my project, which I have told you nothing about: {what}.",
            "expected_output": "A request for the input that the job needs.",
            "files": [],
            "assertions": [
                'contains "?" or matches regex /\\b(need|provide|share|send)\\b/i',
                "Names the input that it needs, and makes none of it up",
            ],
        },
    ]


def _queries(topic: str, what: str, when: str) -> list[dict[str, object]]:
    queries = (
        (f"Can you help me with this? {what}.", True, "Reword this as a user would type it."),
        (f"Here is my situation: {when}. What now?", True, "Ask without the description's words."),
        (
            f'Translate the words "{topic}" into French.',
            False,
            "A near miss, with the skill's words but another need, is the best negative.",
        ),
        ("Suggest a name for my goldfish.", False, "Replace this with a job for a similar skill."),
    )
    return [{"query": text, "should_trigger": fires, "tip": tip} for text, fires, tip in queries]
